"""Max-n one step at a time, with Korf's shallow pruning where the payoffs' sum is bounded."""

from collections.abc import Generator, Iterator
from math import inf
from typing import NamedTuple, TypeAlias, cast

from lisp.preparation import for_players, player_count
from lisp.tree import AnyTree, Leaf, Payoffs, RichTree
from pysearch.trees import stepper
from pysearch.trees.positions import CHANCE
from pysearch.trees.stepper import DEFAULT, Add, Conventions, Cut, Path, Read, Return


class Turn(NamedTuple):
    """The search comes to a node of this player's, counted from 0, or of CHANCE."""

    path: Path
    player: int


class Prefer(NamedTuple):
    """A child gives the player at a node the best payoff so far."""

    path: Path
    value: Payoffs


Event: TypeAlias = Turn | Read[Payoffs] | Prefer | Cut | Add[Payoffs] | Return[Payoffs]
_Search: TypeAlias = Generator[Event, None, Payoffs]


def any_steps(
    tree: AnyTree,
    maximizing: bool = True,
    alpha: Leaf = -inf,
    beta: Leaf = inf,
    conventions: Conventions = DEFAULT,
) -> Iterator[Event | stepper.Event]:
    """The steps of whichever search a tree calls for. With payoffs, MIN is the second player."""
    if player_count(tree):
        return steps(tree, 1 if maximizing else 2, conventions)
    return stepper.steps(tree, maximizing, alpha, beta, conventions)


def steps(tree: AnyTree, first: int = 1, conventions: Conventions = DEFAULT) -> Iterator[Event]:
    """Every step of a search. In a cut, the value is the mover's payoff alone.

    A node that is cut returns with ">=": its player's payoff is at least the one shown.
    """
    ready = for_players(tree, None, conventions.sum, first)
    total = ready.inward(conventions.sum)

    def search(node: RichTree, path: Path, taken: Leaf) -> _Search:
        """`taken` is what the player above can already get."""
        if not node.children:
            yield Read(path, cast(Payoffs, node.value))
            return cast(Payoffs, node.value)
        if node.kind == "chance":
            return (yield from average(node, path))
        me = cast(int, node.kind)
        yield Turn(path, me)
        best: Payoffs = ()
        order = conventions.in_order(len(node.children))
        for done, index in enumerate(order):
            if best and total and conventions.cuts(True, best[me], -inf, total - taken):
                yield Cut(path, best[me], total - taken, path[:-1] if taken else None, order[done:])
                yield Return(path, best, ">=" if taken else "=")
                return best
            child = node.children[index]
            mine = best[me] if best and child.kind != me else 0
            payoffs = yield from search(child, (*path, index), mine)
            if not best or payoffs[me] > best[me]:
                yield Prefer(path, best := payoffs)
        yield Return(path, best, "=")
        return best

    def average(node: RichTree, path: Path) -> _Search:
        yield Turn(path, CHANCE)
        totals: Payoffs = (0,) * player_count(node)
        for index in conventions.in_order(len(node.children)):
            child = node.children[index]
            payoffs = yield from search(child, (*path, index), 0)
            odds = cast(Leaf, child.odds)
            totals = tuple(so_far + odds * p for so_far, p in zip(totals, payoffs, strict=True))
            yield Add(path, index, payoffs, totals)
        yield Return(path, totals, "=")
        return totals

    return stepper.outward(search(ready.tree, (), 0), ready)
