"""Where a command's trees come from, and the window to search them in."""

import math
import os
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from difflib import get_close_matches
from typing import Any, TypeVar

import click

from lisp.reader.atoms import number
from lisp.reader.layout import plain_typography
from lisp.reader.literal import parse_tree
from lisp.reader.source import Source, printable
from lisp.tree import Leaf, Tree, leaf
from pysearch.errors import Error
from pysearch.trees.loading import load_trees, read_trees

Command = TypeVar("Command", bound=Callable[..., Any])


def trees_in(source: str) -> dict[str, Tree]:
    """The trees in a file, in standard input (`-`), or typed out."""
    if source == "-":
        trees = read_trees(Source.read(sys.stdin.buffer, "<stdin>"))
    elif is_typed(source):
        # The Windows prompt hands over the quotes that a shell would remove.
        typed = Source(re.sub(r"^'(.*)'$", r"\1", source), "<argument>")
        is_definition = re.match(r"\s*\((def|set)", source, re.IGNORECASE)
        trees = read_trees(typed) if is_definition else {"tree1": parse_tree(typed)}
    else:
        trees = load_trees(source)
    if not trees:
        where = "standard input" if source == "-" else printable(source)
        raise Error(f"found no trees in {where}; one looks like (defconstant a '((1 2) (3 4)))")
    return trees


def is_typed(source: str) -> bool:
    looks_typed = re.match(r"\s*['`]?\s*[(\[]|[-+]?[\d.][\d./eEdD+-]*$", plain_typography(source))
    return bool(looks_typed) and not os.path.exists(source)


def select(trees: dict[str, Tree], names: Iterable[str]) -> dict[str, Tree]:
    """The named trees, in any letter case, or all of them if none is named."""
    wanted = [name.lower() for name in names]
    for name in wanted:
        if name not in trees:
            near = [*trees] if len(trees) <= 20 else get_close_matches(name, trees, 5, cutoff=0)
            raise Error(f"there is no tree named {printable(name)}; try {', '.join(near)}")
    return {name: trees[name] for name in wanted} or trees


def _bound(text: str | float) -> Leaf:
    if not isinstance(text, str):
        return text
    text = plain_typography(text).strip()
    if re.fullmatch(r"[-+]?inf(inity)?", text, re.IGNORECASE):
        return float(text)
    with suppress(ValueError):
        if (value := number(text)) is not None:
            return leaf(value)
    raise click.BadParameter(f"{printable(text)} is not a number that a tree can hold")


def window_options(command: Command) -> Command:
    """Add --alpha and --beta."""
    for name, default, meaning in (
        ("--beta", math.inf, "The most that MIN need allow."),
        ("--alpha", -math.inf, "The least that MAX need accept."),
    ):
        option = click.option(
            name, type=_bound, default=default, metavar="NUMBER", show_default=True, help=meaning
        )
        command = option(command)
    return command
