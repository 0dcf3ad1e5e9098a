"""`pysearch check`: grade solutions, and name their bugs."""

import shutil
import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pysearch.cli.console import json_option, notice, print_json
from pysearch.cli.grading.options import INPUT, OUTPUT, chosen_assignment, grading_options
from pysearch.cli.outputs import force_option
from pysearch.cli.status import Status

if TYPE_CHECKING:
    from pysearch.grading import Report


@click.command("check", epilog="Example: pysearch check hw5.lsp")
@click.argument(
    "solutions",
    metavar="SOLUTION...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, readable=False, path_type=Path),
)
@click.option("--single", is_flag=True, help="Take a folder as one submission, and not as a class.")
@grading_options
@click.option(
    "-n",
    "--threads",
    "--jobs",
    type=click.IntRange(1),
    metavar="N",
    help="Grade this many at once.  [default: one for each core]",
)
@click.option("--details", is_flag=True, help="For a class, print every report in full as well.")
@json_option
@click.option("--csv", "csv_file", type=OUTPUT, help="Write the grades for a spreadsheet.")
@click.option(
    "--feedback",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write a page for each student in this folder.",
)
@click.option(
    "--gradebook",
    "gradebook_file",
    type=INPUT,
    help="Fill in a copy of this CSV export from Canvas or Moodle.",
)
@click.option("--column", metavar="NAME", help="The gradebook's column, if it has several.")
@click.option(
    "-o", "--output", type=OUTPUT, help="The new gradebook.  [default: the old name, with -graded]"
)
@click.option("--gradescope", type=OUTPUT, help="Write one submission's results.json.")
@force_option
def command(
    solutions: tuple[Path, ...],
    single: bool,
    assignment_file: Path | None,
    trees: tuple[str, ...],
    skip: tuple[str, ...],
    points: float | None,
    seconds: float,
    memory: int,
    trust: bool,
    threads: int | None,
    details: bool,
    as_json: bool,
    csv_file: Path | None,
    feedback: Path | None,
    gradebook_file: Path | None,
    column: str | None,
    output: Path | None,
    gradescope: Path | None,
    force: bool,
) -> None:
    """Grade MAXIMIN and MINIMAX in Lisp, Python or Hy, and name their bugs.

    A SOLUTION is a file, a download from Canvas, Moodle or Gradescope, or a class's folder in which
    each file or subfolder is one submission. The exit status is 0 only if all pass.
    """
    from pysearch.cli.grading.results import Results
    from pysearch.grading.classroom import Exam, grading
    from pysearch.grading.reports.gradebook import Gradebook
    from pysearch.grading.runners.guest.limits import Limits
    from pysearch.grading.submissions.downloads import find_submissions

    if (column or output) and not gradebook_file:
        raise click.UsageError("--column and --output are for --gradebook")
    assignment = chosen_assignment(assignment_file, trees, skip, points)
    gradebook = None
    if gradebook_file:
        gradebook = Gradebook(gradebook_file, column, assignment.title)
        assignment = replace(assignment, points=points or gradebook.points() or assignment.points)
        output = output or gradebook_file.with_name(f"{gradebook_file.stem}-graded.csv")
    exam = Exam.of(assignment, Limits(seconds, memory), trust)

    inputs = [*assignment.files, *map(Path, trees), *filter(None, [gradebook_file])]
    results = Results(exam, csv_file, feedback, gradebook, output, gradescope)
    ours = [*inputs, *results.earlier_feedback()]
    submissions = find_submissions(solutions, assignment.names.values(), single, ours)
    if gradescope and len(submissions) > 1:
        advice = "add --single if they are one student's files"
        raise click.UsageError(
            f"--gradescope takes one submission, not {len(submissions)}; {advice}"
        )
    results.prepare(submissions, solutions, [*map(str, inputs)], force)

    reports: dict[int, Report] = {}
    printed = 0
    with ExitStack() as stack:
        stack.enter_context(results)
        coming = stack.enter_context(grading(submissions, exam, threads))
        # Lines of JSON on the terminal are a progress report in themselves.
        if not (as_json and sys.stdout.isatty()):
            status = stack.enter_context(Status(patience=0))
            coming = status.track("Grading", coming, len(submissions))
        for index, report in coming:
            reports[index] = report
            results.add(index, report)
            # Where there are files they come first, so that a closed pipe cannot lose them.
            while as_json and not results.files and printed in reports:
                print_json(reports[printed].as_json())
                printed += 1
        ordered = [reports[index] for index in sorted(reports)]
        notices = results.finish(ordered)

    if as_json:
        for report in ordered[printed:]:
            print_json(report.as_json())
    else:
        _print(ordered, details)
    for text in notices:
        notice(text)
    sys.exit(0 if all(ordered) else 1)


def _print(reports: list["Report"], details: bool) -> None:
    if details or len(reports) == 1:
        click.echo("\n\n".join(map(str, reports)))
    if len(reports) > 1:
        from pysearch.grading.reports.summary import summary

        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
        click.echo("\n" * details + summary(reports, width))
