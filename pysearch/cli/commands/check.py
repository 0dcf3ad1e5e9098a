"""`pysearch check`: grade solutions, and name their bugs."""

import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pysearch.cli.console import json_option, notice, print_json

if TYPE_CHECKING:
    from lisp.tree import Tree
    from pysearch.grading import Report

OUTPUT = click.Path(dir_okay=False, writable=True, path_type=Path)


@click.command("check", epilog="Example: pysearch check hw5.lsp")
@click.argument(
    "solutions",
    metavar="SOLUTION...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, readable=False, path_type=Path),
)
@click.option(
    "--trees",
    metavar="FILE",
    multiple=True,
    type=click.Path(),
    help="Grade on the trees in this file too, as the group 'own'.",
)
@click.option(
    "--skip",
    metavar="GROUP",
    multiple=True,
    help="Leave out a group: handout, ties, deep-cuts, ragged, negative, large, windows or random.",
)
@click.option("--single", is_flag=True, help="Take a folder as one submission, and not as a class.")
@click.option(
    "--seconds",
    type=click.FloatRange(0, 86_400, min_open=True),
    metavar="S",
    default=10,
    show_default=True,
    help="The processor time that each submission may take.",
)
@click.option(
    "--memory",
    type=click.IntRange(16),
    metavar="MB",
    default=512,
    show_default=True,
    help="The memory that each submission may take.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1),
    metavar="N",
    help="Grade this many at once.  [default: one for each core]",
)
@click.option("--details", is_flag=True, help="For a class, print every report in full as well.")
@json_option
@click.option("--csv", "csv_file", type=OUTPUT, help="Write the grades for a spreadsheet.")
@click.option("--gradescope", type=OUTPUT, help="Write one submission's results.json.")
@click.option(
    "--points",
    type=click.FloatRange(0, 1_000_000, min_open=True),
    metavar="N",
    default=100,
    show_default=True,
    help="Full marks on Gradescope.",
)
def command(
    solutions: tuple[Path, ...],
    trees: tuple[str, ...],
    skip: tuple[str, ...],
    single: bool,
    seconds: float,
    memory: int,
    jobs: int | None,
    details: bool,
    as_json: bool,
    csv_file: Path | None,
    gradescope: Path | None,
    points: float,
) -> None:
    """Grade MAXIMIN and MINIMAX in Lisp files, and name their bugs.

    A SOLUTION is a file, or a class's folder in which each file or subfolder is one submission.
    The exit status is 0 only if all pass.
    """
    from pysearch.grading import exports
    from pysearch.grading.cases import cases
    from pysearch.grading.classroom import Exam, grading
    from pysearch.grading.processes import Limits
    from pysearch.grading.submissions import find_submissions

    if seconds != seconds or points != points:  # which a range lets through
        raise click.UsageError("nan is not a number")
    outputs = [path for path in (csv_file, gradescope) if path]
    for output in outputs:
        exports.check_destination(output, [*solutions, *map(Path, trees)])
    paths = solutions if single else find_submissions(solutions, [*outputs, *map(Path, trees)])
    if gradescope and len(paths) > 1:
        advice = "add --single if they are one student's files"
        raise click.UsageError(f"--gradescope takes one submission, not {len(paths)}; {advice}")
    skipped = [group.strip().lower() for groups in skip for group in groups.split(",")]
    exam = Exam(cases(skipped, _own_trees(trees)), skipped, Limits(seconds, memory))

    reports = []
    with grading(paths, exam, jobs) as coming:
        # Lines of JSON on the terminal are a progress report in themselves.
        watched = len(paths) > 1 and sys.stderr.isatty() and not (as_json and sys.stdout.isatty())
        for report in _with_progress(coming, len(paths)) if watched else coming:
            reports.append(report)
            if as_json and not outputs:
                print_json(report.as_json())

    # The files come first, so that a closed pipe cannot lose them.
    if csv_file:
        exports.write_csv(csv_file, reports, [*dict.fromkeys(case.group for case in exam.cases)])
    if gradescope:
        exports.write_gradescope(gradescope, reports[0], points)
    if not as_json:
        _print(reports, details)
    elif outputs:
        for report in reports:
            print_json(report.as_json())
    sys.exit(0 if all(reports) else 1)


def _print(reports: list["Report"], details: bool) -> None:
    if details or len(reports) == 1:
        click.echo("\n\n".join(map(str, reports)))
    if len(reports) > 1:
        from pysearch.grading.summary import summary

        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
        click.echo("\n" * details + summary(reports, width))


def _own_trees(files: Iterable[str]) -> Iterator["Tree"]:
    from pysearch.cli.sources import trees_in

    for file in files:
        for name, tree in trees_in(file).items():
            if isinstance(tree, list):
                yield tree
            else:
                notice(f"skipped {name}: the assignment does not say that a root may be a leaf")


def _with_progress(reports: Iterable["Report"], total: int) -> Iterator["Report"]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    # No refreshing thread, since this process may be forking sandboxes.
    with Progress(
        *columns,
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    ) as progress:
        yield from progress.track(reports, total, description="Grading")
