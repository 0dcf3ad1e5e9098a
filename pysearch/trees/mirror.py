"""The pair in `lisp/search.hy`, line for line in Python.

Each returns (value, leaves): the tree's value, and how many leaves it read to find it.
A value strictly between alpha and beta is exact. Any other is a bound: the true value
is at least as far outside the window. Either way, it is the value of some leaf.
"""

from math import inf
from typing import NamedTuple

from lisp.tree import NODE, Leaf, Tree, children, entry, leaf


class Result(NamedTuple):
    """A tree's value, and the number of leaves examined."""

    value: Leaf
    leaves: int


@entry
def maximin(tree: Tree, alpha: Leaf = -inf, beta: Leaf = inf) -> Result:
    """Search a tree with MAX to move."""
    if not isinstance(tree, NODE):
        return Result(leaf(tree), 1)
    best: Leaf = -inf
    leaves = 0
    for child in children(tree):
        value, read = minimax(child, max(alpha, best), beta)
        best = max(best, value)
        leaves += read
        if best >= beta:  # MIN has as good a choice above, and will never come here
            break
    return Result(best, leaves)


@entry
def minimax(tree: Tree, alpha: Leaf = -inf, beta: Leaf = inf) -> Result:
    """Search a tree with MIN to move."""
    if not isinstance(tree, NODE):
        return Result(leaf(tree), 1)
    best: Leaf = inf
    leaves = 0
    for child in children(tree):
        value, read = maximin(child, alpha, min(beta, best))
        best = min(best, value)
        leaves += read
        if best <= alpha:  # MAX has as good a choice above, and will never come here
            break
    return Result(best, leaves)
