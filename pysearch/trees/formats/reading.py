"""What a tree's text leaves unsaid, and the options say: its shape, its levels, its players."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from lisp.errors import TreeError
from lisp.notation import KINDS, rich
from lisp.preparation import with_payoffs
from lisp.tree import MAX_DEPTH, NODE, AnyTree, Leaf, RichTree


@dataclass(frozen=True)
class Reading:
    """How to take the trees in a text. With a range or a sum, each leaf keeps its place."""

    branching: int | None = None  # folds a flat list of leaves
    levels: Sequence[str] = ()  # the kinds of node, repeated from the root down, or "max,chance"
    players: int | None = None  # makes the innermost lists payoffs
    range: tuple[Leaf, Leaf] | None = None
    sum: Leaf | None = None

    def __post_init__(self) -> None:
        if self.branching is not None and (type(self.branching) is not int or self.branching < 2):
            raise TreeError("a branching is a whole number from 2")
        if isinstance(self.levels, str):
            object.__setattr__(self, "levels", tuple(self.levels.lower().replace(",", " ").split()))
        if not set(self.levels) <= set(KINDS):
            raise TreeError("levels are max, min and chance, such as max,chance,min")

    @property
    def placed(self) -> bool:
        """Whether a leaf may yet be refused, so that its place is needed."""
        return any(option is not None for option in (self.players, self.range, self.sum))

    def shaped(self, tree: AnyTree) -> AnyTree:
        if self.players is not None:
            tree = with_payoffs(self._grouped(rich(tree), self.players), self.players)
        if self.branching is not None:
            tree = _folded(tree, self.branching)
        return with_levels(rich(tree), self.levels) if self.levels else tree

    def _grouped(self, tree: RichTree, players: int) -> RichTree:
        """A flat list of numbers, which is to be folded, is cut into payoffs first."""
        numbers = tree.children
        if self.branching is None or any(child.children for child in numbers):
            return tree
        groups = [numbers[start : start + players] for start in range(0, len(numbers), players)]
        return replace(tree, children=tuple(RichTree(g, place=g[0].place) for g in groups))


PLAIN = Reading()


def with_levels(tree: RichTree, levels: Sequence[str], depth: int = 0) -> RichTree:
    """The tree with these kinds repeated down it, wherever it states none of its own."""
    if not tree.children:
        return tree
    kind = KINDS[levels[depth % len(levels)]] if tree.kind is None else tree.kind
    children = tuple([with_levels(child, levels, depth + 1) for child in tree.children])
    return replace(tree, children=children, kind=kind)


def _folded(tree: AnyTree, branching: int) -> AnyTree:
    """A flat list of leaves as a uniform tree."""
    place = tree.place if isinstance(tree, RichTree) else None
    row: Sequence[Any]
    row = tree.children if isinstance(tree, RichTree) else tree if isinstance(tree, NODE) else ()
    if not row or any(isinstance(item, NODE) or getattr(item, "children", ()) for item in row):
        raise TreeError("a branching folds a flat list of leaves, such as (4 9 1 7)", place)
    power = next(n for d in range(1, MAX_DEPTH) if (n := branching**d) >= len(row))
    if power != len(row):
        fits = f"{power // branching} or {power}" if power > branching else f"{power}"
        message = f"{len(row)} leaves do not fill a tree of branching {branching}; {fits} would"
        raise TreeError(message, place)
    while len(row) > branching:
        groups = [row[start : start + branching] for start in range(0, len(row), branching)]
        row = [RichTree(tuple(g)) if isinstance(tree, RichTree) else g for g in groups]
    top: list[Any] = list(row)
    return replace(tree, children=tuple(top)) if isinstance(tree, RichTree) else top
