"""The rules of a search: the points on which textbooks differ, and what is known of the leaves."""

from dataclasses import dataclass
from math import inf
from typing import Literal, TypeAlias

from lisp.errors import TreeError
from lisp.preparation import checked_range, checked_sum, player_count
from lisp.tree import AnyTree, Leaf

Indexes: TypeAlias = range  # which, inside the class, is the name of a field

CHOICES = {"ties": ("cut", "keep"), "fail": ("soft", "hard"), "order": ("left", "right")}


@dataclass(frozen=True)
class Conventions:
    """The points on which textbooks differ. The defaults are those of the Hy pair.

    The search takes its three decisions from the methods, so a subclass can model other rules.
    """

    ties: Literal["cut", "keep"] = "cut"
    fail: Literal["soft", "hard"] = "soft"
    order: Literal["left", "right"] = "left"
    deep_cuts: bool = True
    pruning: bool = True
    range: tuple[Leaf, Leaf] | None = None  # of the leaves, which lets chance nodes prune
    sum: Leaf | None = None  # the most that a leaf's payoffs add up to, which lets max-n prune

    def __post_init__(self) -> None:
        for name, (one, other) in CHOICES.items():
            if (choice := getattr(self, name)) not in (one, other):
                raise TreeError(f"{name} must be {one!r} or {other!r}, not {choice!r}")
        object.__setattr__(self, "range", checked_range(self.range))
        object.__setattr__(self, "sum", checked_sum(self.sum))

    def in_order(self, children: int) -> Indexes:
        """The indexes of a node's children, in the order in which they are searched."""
        return Indexes(children)[:: 1 if self.order == "left" else -1]

    def cuts(self, maximizing: bool, best: Leaf, alpha: Leaf, beta: Leaf) -> bool:
        """Whether a node gives up its remaining children. It is asked before each of them."""
        if not self.pruning:
            return False
        if self.ties == "cut":
            return best >= beta if maximizing else best <= alpha
        return best > beta if maximizing else best < alpha

    def window(self, maximizing: bool, best: Leaf, alpha: Leaf, beta: Leaf) -> tuple[Leaf, Leaf]:
        """The window that a node hands to its next child, given its own as improved so far."""
        if not self.pruning:
            return -inf, inf
        if self.deep_cuts:
            return alpha, beta
        return (alpha, inf) if maximizing else (-inf, beta)

    def returned(self, maximizing: bool, best: Leaf, alpha: Leaf, beta: Leaf) -> Leaf:
        """The value that a node returns, given the window with which it was entered."""
        return best if self.fail == "soft" else max(alpha, min(best, beta))


DEFAULT = Conventions()


def refuse_mismatch(tree: AnyTree, window: tuple[Leaf, Leaf], conventions: Conventions) -> None:
    """Refuse options that mean nothing to the search that a tree calls for."""
    if not player_count(tree):
        if conventions.sum is not None:
            raise TreeError("a sum bounds payoffs, so give the number of players too")
    elif window != (-inf, inf) or conventions.range or conventions.fail == "hard":
        raise TreeError("max-n has no window, range or fail-hard; it prunes by the payoffs' sum")
