"""Alpha-beta one step at a time, under the conventions of whichever textbook you use.

Where a tree has chance, this is expectiminimax. Max-n is in `maxn_stepper`.
"""

from collections.abc import Generator, Iterator
from math import inf
from typing import Any, Generic, Literal, NamedTuple, TypeAlias, TypeVar, cast

from lisp.preparation import Prepared, for_two
from lisp.tree import NODE, AnyTree, Leaf, Payoffs, RichTree
from pysearch.trees.conventions import DEFAULT as DEFAULT
from pysearch.trees.conventions import Conventions as Conventions

# Where a node is: (1, 0) is tree[1][0], and () is the root.
Path: TypeAlias = tuple[int, ...]
# How a node's true value stands to the value that it returned.
Relation: TypeAlias = Literal["=", "<=", ">="]
Window: TypeAlias = tuple[Leaf, Leaf]
Value = TypeVar("Value", Leaf, Payoffs)
AnyEvent = TypeVar("AnyEvent", bound=tuple[object, ...])

IN_WORDS: dict[Relation, str] = {"=": "", "<=": "at most ", ">=": "at least "}


class Enter(NamedTuple):
    """The search comes to an inner node, with this window."""

    path: Path
    maximizing: bool
    alpha: Leaf
    beta: Leaf


class Read(NamedTuple, Generic[Value]):
    """The search reads a leaf."""

    path: Path
    value: Value


class Improve(NamedTuple):
    """A child gives a node its best value so far, which leaves the node with this window."""

    path: Path
    value: Leaf
    alpha: Leaf
    beta: Leaf


class Cut(NamedTuple):
    """A node's best value has reached a bound, so these children of it stay unread.

    The cause is the ancestor that set the bound, or None if the search began with it. A chance
    node's value here is the most or the least that its average can still come to.
    """

    path: Path
    value: Leaf
    bound: Leaf
    cause: Path | None
    children: range


class Return(NamedTuple, Generic[Value]):
    """An inner node is done. The relation is "=" when the leaves read prove its value."""

    path: Path
    value: Value
    relation: Relation


class Roll(NamedTuple):
    """The search comes to a chance node, with this window."""

    path: Path
    alpha: Leaf
    beta: Leaf


class Add(NamedTuple, Generic[Value]):
    """A chance node adds a child's value, times its odds, to its total so far."""

    path: Path
    child: int
    value: Value
    total: Value


Event: TypeAlias = Enter | Read[Leaf] | Improve | Cut | Return[Leaf] | Roll | Add[Leaf]
# A search returns a node's value, then the least and the most that its true value can be.
_Search: TypeAlias = Generator[Event, None, tuple[Leaf, Leaf, Leaf]]


def steps(
    tree: AnyTree,
    maximizing: bool = True,
    alpha: Leaf = -inf,
    beta: Leaf = inf,
    conventions: Conventions = DEFAULT,
) -> Iterator[Event]:
    """Every step of a search. The last one holds its value. A plain tree must be valid."""
    if not (isinstance(tree, RichTree) or conventions.range):
        return _Stepper(conventions, None).search(tree, (), maximizing, (alpha, beta), None, None)
    ready = for_two(tree, "max" if maximizing else "min", conventions.range)
    stepper = _Stepper(conventions, ready.inward(conventions.range))
    window = ready.inward((alpha, beta))
    return outward(stepper.search(ready.tree, (), maximizing, window, None, None), ready)


def outward(events: Iterator[AnyEvent], ready: Prepared) -> Iterator[AnyEvent]:
    """Events with their numbers as the tree has them, and not as its search does."""
    if not ready.adds:
        return events
    return (cast(Any, type(event))(*map(ready.outward, event)) for event in events)


class _Stepper:
    def __init__(self, conventions: Conventions, limits: Window | None) -> None:
        self.conventions, self.limits = conventions, limits

    def search(
        self,
        node: AnyTree,
        path: Path,
        maximizing: bool,
        window: Window,
        alpha_from: Path | None,
        beta_from: Path | None,
    ) -> _Search:
        children: Any = node
        if type(node) is RichTree:
            if node.kind == "chance" and node.children:
                return (yield from self.average(node, path, window, alpha_from, beta_from))
            children, maximizing = node.children or node.value, node.kind == "max"
        if not isinstance(children, NODE):
            yield Read(path, children)
            return children, children, children

        conventions, (alpha, beta) = self.conventions, window
        yield Enter(path, maximizing, alpha, beta)
        better = max if maximizing else min
        best: Leaf = -inf if maximizing else inf
        least = most = best
        order = conventions.in_order(len(children))
        for done, index in enumerate(order):
            if conventions.cuts(maximizing, best, alpha, beta):
                bound, cause = (beta, beta_from) if maximizing else (alpha, alpha_from)
                yield Cut(path, best, bound, cause, order[done:])
                low, high = self.limits or (-inf, inf)
                least, most = (least, high) if maximizing else (low, most)
                break
            below = conventions.window(maximizing, best, alpha, beta)
            value, low, high = yield from self.search(
                children[index],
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
        yield _return(path, value, least, most)
        return value, least, most

    def average(
        self,
        node: RichTree,
        path: Path,
        window: Window,
        alpha_from: Path | None,
        beta_from: Path | None,
    ) -> _Search:
        """A chance node, pruned by Star1 if the leaves have limits."""
        conventions, (alpha, beta) = self.conventions, window
        yield Roll(path, alpha, beta)
        total: Leaf = 0
        least = most = total
        left: Leaf = 1  # the odds of the children not yet searched
        order = conventions.in_order(len(node.children))
        for done, index in enumerate(order):
            child = node.children[index]
            below: Window = -inf, inf
            odds = cast(Leaf, child.odds)
            if self.limits and conventions.pruning:
                low, high = self.limits
                floor, ceiling = total + left * low, total + left * high
                is_low = conventions.cuts(False, ceiling, alpha, beta)
                if is_low or conventions.cuts(True, floor, alpha, beta):
                    total, bound = (ceiling, alpha) if is_low else (floor, beta)
                    yield Cut(path, total, bound, alpha_from if is_low else beta_from, order[done:])
                    least, most = least + left * low, most + left * high
                    break
                if odds:
                    below = (
                        max(low, high - (ceiling - max(alpha, floor)) / odds),
                        min(high, low + (min(beta, ceiling) - floor) / odds),
                    )
            value, low, high = yield from self.search(
                child, (*path, index), True, below, path, path
            )
            total, least, most = total + odds * value, least + odds * low, most + odds * high
            left -= odds
            yield Add(path, index, value, total)

        value = conventions.returned(True, total, *window)
        yield _return(path, value, least, most)
        return value, least, most


def _return(path: Path, value: Leaf, least: Leaf, most: Leaf) -> Return[Leaf]:
    return Return(path, value, "=" if least == value == most else "<=" if most <= value else ">=")
