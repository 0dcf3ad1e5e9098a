"""`pysearch autograder`: write a Gradescope autograder."""

from pathlib import Path

import click

from lisp.reader.source import printable
from pysearch.cli.console import notice
from pysearch.cli.grading.options import OUTPUT, chosen_assignment, grading_options
from pysearch.cli.outputs import force_option, write_outputs


@click.command("autograder", epilog="Example: pysearch autograder --assignment hw5.toml")
@click.option(
    "-o", "--output", type=OUTPUT, default="autograder.zip", show_default=True, help="The zip."
)
@grading_options
@force_option
def command(
    output: Path,
    assignment_file: Path | None,
    trees: tuple[str, ...],
    skip: tuple[str, ...],
    points: float | None,
    seconds: float,
    memory: int,
    trust: bool,
    force: bool,
) -> None:
    """Write a Gradescope autograder, as a zip to upload.

    It grades as `check` does with the same options.
    """
    from pysearch.grading.autograder import autograder
    from pysearch.grading.judge.cases import cases

    assignment = chosen_assignment(assignment_file, trees, skip, points)
    cases(assignment)  # so that a fault shows now, and not when a student submits
    options = [f"--seconds={seconds}", f"--memory={memory}", *["--trust"] * trust]
    write_outputs({output: autograder(assignment, options)}, [*assignment.files, *trees], force)
    notice(f"wrote {printable(str(output))}")
    if not trust:
        notice("Python and Hy are not graded if the container forbids a sandbox; --trust runs them")
