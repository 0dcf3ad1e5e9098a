"""Alpha-beta one step at a time, under the conventions of whichever textbook you use."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from math import inf
from typing import Literal, NamedTuple, TypeAlias, cast

from lisp.errors import TreeError
from lisp.tree import NODE, Leaf, Tree

# Where a node is: (1, 0) is tree[1][0], and () is the root.
Path: TypeAlias = tuple[int, ...]
# How a node's true value stands to the value that it returned.
Relation: TypeAlias = Literal["=", "<=", ">="]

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

    def __post_init__(self) -> None:
        for name, (one, other) in CHOICES.items():
            if (choice := getattr(self, name)) not in (one, other):
                raise TreeError(f"{name} must be {one!r} or {other!r}, not {choice!r}")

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


class Enter(NamedTuple):
    """The search comes to an inner node, with this window."""

    path: Path
    maximizing: bool
    alpha: Leaf
    beta: Leaf


class Read(NamedTuple):
    """The search reads a leaf."""

    path: Path
    value: Leaf


class Improve(NamedTuple):
    """A child gives a node its best value so far, which leaves the node with this window."""

    path: Path
    value: Leaf
    alpha: Leaf
    beta: Leaf


class Cut(NamedTuple):
    """A node's best value has reached a bound, so these children of it stay unread.

    The cause is the ancestor that set the bound, or None if the search began with it.
    """

    path: Path
    value: Leaf
    bound: Leaf
    cause: Path | None
    children: range


class Return(NamedTuple):
    """An inner node is done. The relation is "=" when the leaves read prove its value."""

    path: Path
    value: Leaf
    relation: Relation


Event: TypeAlias = Enter | Read | Improve | Cut | Return


def steps(
    tree: Tree,
    maximizing: bool = True,
    alpha: Leaf = -inf,
    beta: Leaf = inf,
    conventions: Conventions = DEFAULT,
) -> Iterator[Event]:
    """Every step of the search of a plain, valid tree. The last one holds its value."""

    def search(
        node: Tree,
        path: Path,
        maximizing: bool,
        window: tuple[Leaf, Leaf],
        alpha_from: Path | None,
        beta_from: Path | None,
    ) -> Generator[Event, None, tuple[Leaf, Leaf, Leaf]]:
        """Return the node's value, then the least and the most that its true value can be."""
        if not isinstance(node, NODE):
            leaf = cast(Leaf, node)
            yield Read(path, leaf)
            return leaf, leaf, leaf

        alpha, beta = window
        yield Enter(path, maximizing, alpha, beta)
        better = max if maximizing else min
        best: Leaf = -inf if maximizing else inf
        least = most = best
        order = range(len(node))[:: 1 if conventions.order == "left" else -1]
        for done, index in enumerate(order):
            if conventions.cuts(maximizing, best, alpha, beta):
                bound, cause = (beta, beta_from) if maximizing else (alpha, alpha_from)
                yield Cut(path, best, bound, cause, order[done:])
                least, most = (least, inf) if maximizing else (-inf, most)
                break
            below = conventions.window(maximizing, best, alpha, beta)
            value, low, high = yield from search(
                node[index],
                (*path, index),
                not maximizing,
                below,
                alpha_from if below[0] == alpha else None,
                beta_from if below[1] == beta else None,
            )
            least, most = better(least, low), better(most, high)
            if done == 0 or better(best, value) != best:
                best = value
                if maximizing and best > alpha:
                    alpha, alpha_from = best, path
                elif not maximizing and best < beta:
                    beta, beta_from = best, path
                yield Improve(path, best, alpha, beta)

        value = conventions.returned(maximizing, best, *window)
        yield Return(
            path, value, "=" if least == value == most else "<=" if most <= value else ">="
        )
        return value, least, most

    return search(tree, (), maximizing, (alpha, beta), None, None)
