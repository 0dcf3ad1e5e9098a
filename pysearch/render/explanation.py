"""`explain`, and the explanation that it returns."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import Any, Literal, cast

from lisp.errors import FileError, MissingFileError, TreeError
from lisp.notation import rich
from lisp.tree import TOO_DEEP, AnyTree, Leaf, Payoffs, RichTree, checked, is_position, window
from pysearch.render.formats import SOLVED, Look, Search, files, format_of, render
from pysearch.render.formats.text import for_console
from pysearch.trees.formats.reading import Reading
from pysearch.trees.positions import Position, Proven, game_tree
from pysearch.trees.record import Event, Record, TooLargeError
from pysearch.trees.reordering import Goal, reordered
from pysearch.trees.stepper import Conventions
from pysearch.trees.unknown import Case, Cases, has_unknown


class Explanation:
    """A search, which prints as text, saves itself to a file, and draws itself in a notebook.

    If a leaf is unknown, there is no one search: `cases` has each range of it, with an example.
    """

    def __init__(self, search: Search, look: Look = SOLVED) -> None:
        self._search, self._look = search, look
        self.cases: list[tuple[Case, Explanation]] = []
        if isinstance(search, Cases):
            examples = [Explanation(example, look) for example in search.examples]
            self.cases = list(zip(search.cases, examples, strict=True))

    @property
    def _record(self) -> Record:
        if isinstance(self._search, Cases):
            raise TreeError("the search depends on the unknown leaf; see `cases`")
        return self._search

    @property
    def tree(self) -> AnyTree:
        """The tree as it was searched, after any reordering."""
        return self._record.tree

    @property
    def value(self) -> Leaf | Payoffs:
        value = self._record.value
        return value.result if isinstance(value, Proven) else value

    @property
    def leaves(self) -> int:
        return self._record.leaves

    @property
    def events(self) -> list[Event]:
        return self._record.events

    @property
    def pruned(self) -> list[int]:
        """The unread leaves, counted from 0 at the left."""
        return self._record.pruned()

    def text(self, steps: bool = False) -> str:
        """The tree and the reason for each cut or, with `steps`, the whole walk."""
        return render([self._search], ".txt", replace(self._look, steps=steps)).removesuffix("\n")

    def svg(self) -> str:
        return render([self._search], ".svg", self._look)

    def tikz(self) -> str:
        return render([self._search], ".tex", self._look)

    def html(self) -> str:
        return render([self._search], ".html", self._look)

    def files(self, path: str | os.PathLike[str], steps: bool = False) -> dict[Path, str | bytes]:
        """What `save` would write, by the name of each file."""
        format_of(Path(path))
        return files([self._search], Path(path), replace(self._look, steps=steps))

    def save(self, path: str | os.PathLike[str], steps: bool = False) -> None:
        """Write a .svg, .png, .pdf, .tex, .html, .txt or .json file, with `steps` a frame each."""
        for name, content in self.files(path, steps).items():
            try:
                name.write_bytes(content.encode() if isinstance(content, str) else content)
            except OSError as error:
                kind = MissingFileError if isinstance(error, FileNotFoundError) else FileError
                raise kind(error.errno, error.strerror, str(name)) from None

    def __repr__(self) -> str:
        return for_console(self.text())

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except TooLargeError:
            return None  # the notebook shows the text


def explain(
    tree: object,
    alpha: Leaf = -inf,
    beta: Leaf = inf,
    *,
    first: Literal["max", "min"] = "max",
    ties: Literal["cut", "keep"] = "cut",
    fail: Literal["soft", "hard"] = "soft",
    order: Literal["left", "right"] = "left",
    deep_cuts: bool = True,
    pruning: bool = True,
    range: tuple[Leaf, Leaf] | None = None,
    sum: Leaf | None = None,
    branching: int | None = None,
    levels: Sequence[str] = (),
    players: int | None = None,
    reorder: Goal | None = None,
    depth: int | None = None,
    move_name: Callable[[Any], str] = str,
    intervals: bool = False,
    caption: bool = True,
    name: str = "",
) -> Explanation:
    """Search a tree, or a game's position to a `depth`, keeping every step and every reason.

    With the default conventions, the value and the leaves are those of `maximin`, or of `minimax`
    if MIN goes first. The name is the explanation's heading.
    """
    if first not in ("max", "min"):
        raise TreeError(f"first must be 'max' or 'min', not {first!r}")
    if reorder not in (None, "best", "worst"):
        raise TreeError(f"reorder must be 'best' or 'worst', not {reorder!r}")
    conventions = Conventions(ties, fail, order, deep_cuts, pruning, range, sum)
    if depth is None:
        whole = Reading(branching, levels, players).shaped(_valid(tree))
    elif is_position(tree):
        whole = game_tree(cast(Position, tree), depth, move_name)
    else:
        raise TreeError("a depth is for a game's position; a tree is searched to its leaves")
    found = searched(whole, first == "max", *window(alpha, beta), conventions, reorder, name=name)
    return Explanation(found, Look(intervals=intervals, caption=caption))


def searched(
    tree: AnyTree,
    maximizing: bool,
    alpha: Leaf,
    beta: Leaf,
    conventions: Conventions,
    reorder: Goal | None = None,
    *,
    name: str = "",
    title: str = "",
    fold: bool = True,
) -> Search:
    """The record of a tree's search or, if a leaf is unknown, its cases."""
    search = maximizing, alpha, beta, conventions
    if has_unknown(tree):
        if reorder:
            raise TreeError("a tree with an unknown leaf has no one best or worst order")
        return Cases(tree, *search, name=name, title=title)
    tree = reordered(tree, reorder, *search) if reorder else tree
    return Record(tree, *search, name=name, title=title, fold=fold)


def _valid(tree: object) -> AnyTree:
    """Plain lists, where that is all that a tree needs."""
    try:
        lists = None if isinstance(tree, RichTree) else checked(tree)
    except TreeError as error:
        if error.message == TOO_DEEP:
            raise
        lists = None
    return rich(tree) if lists is None else lists
