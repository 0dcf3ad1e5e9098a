"""The options that `search`, `explain` and `exercise` share."""

import math
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeAlias

import click

from lisp.literal import parse_leaf
from lisp.reader.source import printable
from lisp.tree import Leaf
from pysearch.trees.conventions import CHOICES, Conventions
from pysearch.trees.formats.reading import Reading

Command: TypeAlias = Callable[..., None]
Option: TypeAlias = Callable[[Command], Command]

FILE = click.Path(dir_okay=False, readable=False, path_type=Path)


def choice(name: str, choices: tuple[str, ...], meaning: str) -> Option:
    """An option that takes one of some words, the first by default."""
    words = click.Choice(choices, case_sensitive=False)
    return click.option(
        f"--{name}", type=words, default=choices[0], show_default=True, help=meaning
    )


def _number(text: str | float) -> Leaf:
    if (value := parse_leaf(str(text))) is None:
        raise click.BadParameter(f"{printable(str(text))} is not a number that a tree can hold")
    return value


def _together(*options: Option) -> Option:
    def add(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add


def _bound(name: str, default: float, meaning: str) -> Option:
    return click.option(
        name, type=_number, default=default, metavar="NUMBER", show_default=True, help=meaning
    )


def _gathered(command: Command) -> Command:
    """Hand a command its `reading` and its `conventions`, in place of their many options."""

    @wraps(command)
    def run(*, no_deep_cuts: bool, no_pruning: bool, levels: str, **options: Any) -> None:
        limits, total = options.pop("range"), options.pop("sum")
        ties, fail, order = map(options.pop, CHOICES)
        rules = Conventions(ties, fail, order, not no_deep_cuts, not no_pruning, limits, total)
        reading = Reading(options.pop("branching"), levels, options.pop("players"), limits, total)
        command(reading=reading, conventions=rules, **options)

    return run


first_option = choice("first", ("max", "min"), "Who moves first. In max-n, MIN is player 2.")
window_options = _together(
    _bound("--alpha", -math.inf, "The least that MAX need accept."),
    _bound("--beta", math.inf, "The most that MIN need allow."),
)
tree_options = _together(
    click.option(
        "--branching", type=int, metavar="B", help="Children of each node; folds a flat list."
    ),
    click.option(
        "--levels", default="", metavar="KINDS", help="Repeat these down the tree: max,chance,min."
    ),
    click.option(
        "--players", type=click.IntRange(1, 100), metavar="N", help="Leaves are N payoffs (max-n)."
    ),
    click.option(
        "--range",
        type=_number,
        nargs=2,
        metavar="LOW HIGH",
        help="The leaves' range: prune chance.",
    ),
    click.option("--sum", type=_number, metavar="N", help="The most payoffs sum to: prune max-n."),
    choice("ties", CHOICES["ties"], "Whether a value that only equals a bound cuts."),
    choice("fail", CHOICES["fail"], "Whether a node may return a value outside its window."),
    choice("order", CHOICES["order"], "The side from which children are searched."),
    click.option("--no-deep-cuts", is_flag=True, help="Cut by the parent's bound alone."),
    click.option("--no-pruning", is_flag=True, help="Plain minimax: read every leaf."),
    click.option(
        "--reorder",
        type=click.Choice(["best", "worst"], case_sensitive=False),
        help="Rearrange the tree for the most pruning, or the least.",
    ),
    _gathered,
)
intervals_option = click.option(
    "--intervals", is_flag=True, help="Show the values that each node can have, not its window."
)
