"""The page's options, which are text, as the arguments of reading and searching.

Links carry these names and values, so they never change.
"""

import re
from collections.abc import Mapping
from math import inf
from typing import TypeAlias

from lisp.literal import parse_leaf
from lisp.reader.layout import plain_typography
from lisp.tree import Leaf, window
from pysearch.errors import Error
from pysearch.trees.formats.reading import Reading
from pysearch.trees.stepper import Conventions

Options: TypeAlias = Mapping[str, str]


def reading(options: Options) -> Reading:
    return Reading(
        branching=_count(options, "branching"),
        levels=tuple(_words(options.get("levels", "").lower())),
        players=_count(options, "players"),
        range=_range(options),
        sum=_number(options, "sum"),
    )


def conventions(options: Options) -> Conventions:
    return Conventions(
        ties="keep" if options.get("ties") == "keep" else "cut",
        fail="hard" if options.get("fail") == "hard" else "soft",
        order="right" if options.get("order") == "right" else "left",
        deep_cuts=options.get("deep-cuts") != "no",
        pruning=options.get("pruning") != "no",
        range=_range(options),
        sum=_number(options, "sum"),
    )


def options_of(rules: Conventions) -> dict[str, str]:
    """The options that give a textbook's conventions."""
    answers = {"deep-cuts": rules.deep_cuts, "pruning": rules.pruning}
    choices = {"ties": rules.ties, "fail": rules.fail, "order": rules.order}
    return choices | {name: "yes" if answer else "no" for name, answer in answers.items()}


def maximizing(options: Options) -> bool:
    return options.get("first") != "min"


def starting_window(options: Options) -> tuple[Leaf, Leaf]:
    alpha, beta = _number(options, "alpha"), _number(options, "beta")
    return window(-inf if alpha is None else alpha, inf if beta is None else beta)


def numbers(text: str) -> list[Leaf]:
    """The numbers in what was typed into one box."""
    return [_leaf(word) for word in _words(text)]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,()\[\]]+", plain_typography(text))


def _leaf(word: str) -> Leaf:
    if (value := parse_leaf(word)) is None:
        raise Error(f"{word[:40]} is not a number")
    return value


def _number(options: Options, name: str) -> Leaf | None:
    found = numbers(options.get(name, ""))
    if len(found) > 1:
        raise Error(f"{name} takes one number")
    return found[0] if found else None


def _count(options: Options, name: str) -> int | None:
    count = _number(options, name)
    if count is None or (isinstance(count, int) and count >= 2):
        return count
    raise Error(f"{name} takes a whole number from 2")


def _range(options: Options) -> tuple[Leaf, Leaf] | None:
    found = numbers(options.get("range", ""))
    if len(found) not in (0, 2):
        raise Error("a range is two numbers, such as 0 10")
    return (found[0], found[1]) if found else None
