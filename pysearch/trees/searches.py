"""The Hy searches for chance and for more players, with results that suit Python."""

from math import inf
from typing import Literal, NamedTuple, cast

import lisp.chance
import lisp.players
from lisp.tree import Leaf, Payoffs
from pysearch.trees.mirror import Result


class MaxnResult(NamedTuple):
    """Each player's payoff, and the number of leaves examined."""

    value: Payoffs
    leaves: int


def expectiminimax(
    tree: object,
    alpha: Leaf = -inf,
    beta: Leaf = inf,
    *,
    first: Literal["max", "min"] = "max",
    range: tuple[Leaf, Leaf] | None = None,
) -> Result:
    """Search a tree with chance, such as `[["chance", 2, 4], ["chance", ":p", [0.1, 0.9], 8, 0]]`.

    With the `range` of its leaves, chance nodes prune too.
    """
    value, leaves = lisp.chance.expectiminimax(tree, alpha, beta, first=first, range=range)
    return Result(value, int(leaves))


def maxn(
    tree: object, players: int | None = None, *, first: int = 1, sum: Leaf | None = None
) -> MaxnResult:
    """Search a tree whose innermost lists are payoffs, one for each player in turn.

    With the most that a leaf's payoffs can `sum` to, it prunes.
    """
    payoffs, leaves = lisp.players.maxn(tree, players, first=first, sum=sum)
    return MaxnResult(cast(Payoffs, payoffs), cast(int, leaves))
