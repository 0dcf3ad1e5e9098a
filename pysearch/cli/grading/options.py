"""The options that `check` and `autograder` share."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from pysearch.cli.console import notice

if TYPE_CHECKING:
    from lisp.tree import Tree
    from pysearch.grading import Assignment

Command = TypeVar("Command", bound=Callable[..., Any])

INPUT = click.Path(exists=True, dir_okay=False, path_type=Path)
OUTPUT = click.Path(dir_okay=False, path_type=Path)


def _not_nan(context: click.Context, option: click.Parameter, value: float | None) -> float | None:
    if value != value:  # which a range lets through
        raise click.BadParameter("nan is not a number")
    return value


OPTIONS: list[Callable[[Any], Any]] = [
    click.option(
        "--assignment",
        "assignment_file",
        type=INPUT,
        help="A TOML file that says what was asked for.  [default: the CS161 handout]",
    ),
    click.option(
        "--trees",
        metavar="FILE",
        multiple=True,
        type=click.Path(),
        help="Grade on the trees in this file too, as the group 'own'.",
    ),
    click.option(
        "--skip",
        metavar="GROUP",
        multiple=True,
        help="Leave out a group: handout, ties, deep-cuts, ragged, negative, large, windows or "
        "random.",
    ),
    click.option(
        "--points",
        type=click.FloatRange(0, 1_000_000, min_open=True),
        callback=_not_nan,
        metavar="N",
        help="Full marks.  [default: the gradebook's, the assignment's, or 100]",
    ),
    click.option(
        "--seconds",
        type=click.FloatRange(0, 86_400, min_open=True),
        callback=_not_nan,
        metavar="S",
        default=10,
        show_default=True,
        help="The processor time that each submission may take.",
    ),
    click.option(
        "--memory",
        type=click.IntRange(16, 1 << 30),
        metavar="MB",
        default=512,
        show_default=True,
        help="The memory that each submission may take.",
    ),
    click.option(
        "--trust", is_flag=True, help="Where there is no sandbox, run Python and Hy without one."
    ),
]


def grading_options(command: Command) -> Command:
    for option in reversed(OPTIONS):
        command = option(command)
    return command


def chosen_assignment(
    file: Path | None, trees: Iterable[str], skip: Iterable[str], points: float | None
) -> "Assignment":
    """The assignment as the other options amend it."""
    from pysearch.grading import Assignment

    assignment = Assignment.load(file) if file else Assignment()
    skipped = [group.strip().lower() for groups in skip for group in groups.split(",")]
    assignment = assignment.amended(skipped, _own_trees(trees))
    return replace(assignment, points=points or assignment.points)


def _own_trees(files: Iterable[str]) -> Iterator["Tree"]:
    for file in files:
        from lisp.tree import checked
        from pysearch.cli.sources import trees_in

        for name, given in trees_in(file).items():
            if isinstance(tree := checked(given), list):
                yield tree
            else:
                notice(f"skipped {name}: the assignment does not say that a root may be a leaf")
