"""`explain`, and the explanation that it returns."""

import os
from math import inf
from pathlib import Path
from typing import Literal

from lisp.errors import TreeError
from lisp.tree import Leaf, Tree, checked, window
from pysearch.render.formats import format_of, render
from pysearch.render.text import for_console, text
from pysearch.trees.record import Record, TooLargeError
from pysearch.trees.stepper import Conventions


class Explanation:
    """A search, which prints as text, saves itself to a file, and draws itself in a notebook."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self.value = record.value
        self.leaves = record.leaves
        self.events = record.events

    @property
    def pruned(self) -> list[int]:
        """The unread leaves, counted from 0 at the left."""
        return self._record.pruned()

    def text(self, steps: bool = False) -> str:
        """The tree and the reason for each cut or, with `steps`, the whole walk."""
        return text(self._record, steps)

    def svg(self) -> str:
        return render([self._record], ".svg")

    def tikz(self) -> str:
        return render([self._record], ".tex")

    def html(self) -> str:
        return render([self._record], ".html")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file whose name ends in .svg, .tex, .html, .txt or .json."""
        path = Path(path)
        path.write_text(render([self._record], format_of(path)), encoding="utf-8")

    def __repr__(self) -> str:
        return for_console(self.text())

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except TooLargeError:
            return None  # the notebook shows the text


def explain(
    tree: Tree,
    alpha: Leaf = -inf,
    beta: Leaf = inf,
    *,
    first: Literal["max", "min"] = "max",
    ties: Literal["cut", "keep"] = "cut",
    fail: Literal["soft", "hard"] = "soft",
    order: Literal["left", "right"] = "left",
    deep_cuts: bool = True,
    pruning: bool = True,
    name: str = "",
) -> Explanation:
    """Search a tree with alpha-beta, keeping every step and the reason for every cut.

    With the default conventions, the value and the leaves are those of `maximin`, or of `minimax`
    if MIN goes first. The name is the explanation's heading.
    """
    if first not in ("max", "min"):
        raise TreeError(f"first must be 'max' or 'min', not {first!r}")
    conventions = Conventions(ties, fail, order, deep_cuts, pruning)
    alpha, beta = window(alpha, beta)
    return Explanation(Record(checked(tree), first == "max", alpha, beta, conventions, name=name))
