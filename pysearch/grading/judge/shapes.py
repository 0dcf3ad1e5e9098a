"""Trees as nested tuples, which can be keys: their measures, and copies with parts changed."""

from collections.abc import Callable, Iterable, Iterator, Set
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

from lisp.tree import NODE, Leaf, leaves

Node: TypeAlias = tuple["Tree", ...]
Tree: TypeAlias = Leaf | Node


def frozen(tree: Any) -> Tree:
    return tuple([frozen(child) for child in tree]) if isinstance(tree, NODE) else tree


def nodes(tree: Tree) -> Iterator[tuple[Tree, int]]:
    """Every subtree with its depth, leaves included, parents first."""
    pending = [(tree, 0)]
    while pending:
        node, depth = pending.pop()
        yield node, depth
        if isinstance(node, tuple):
            pending += [(child, depth + 1) for child in reversed(node)]


def magnitude(tree: Tree) -> Leaf:
    """How far the farthest leaf is from zero."""
    values = leaves(tree)
    return max(max(values), -min(values))


@lru_cache(maxsize=4096)  # every diagnosis asks about the same cases
def depths(tree: Tree) -> Set[int]:
    """The depths at which there are leaves."""
    return {depth for node, depth in nodes(tree) if not isinstance(node, tuple)}


@lru_cache(maxsize=4096)
def widths(tree: Tree) -> Set[int]:
    """The numbers of children that nodes have."""
    return {len(node) for node, _ in nodes(tree) if isinstance(node, tuple)}


def relabel(tree: Tree, label: Callable[[Leaf], Leaf]) -> Tree:
    """The same shape with each leaf replaced, from left to right."""
    if isinstance(tree, tuple):
        return tuple([relabel(child, label) for child in tree])
    return label(tree)


def fill(shape: Tree, values: Iterable[Leaf]) -> Tree:
    """The same shape with these leaves."""
    supply = iter(values)
    return relabel(shape, lambda _: next(supply))


def rebuild(tree: Tree, maximizing: bool, change: Callable[[Node, bool], Tree]) -> Tree:
    """A tree with every node changed, children first. `change` is told if MAX is to move."""
    if isinstance(tree, tuple):
        return change(tuple([rebuild(child, not maximizing, change) for child in tree]), maximizing)
    return tree


def levelled(tree: Tree, depth: int) -> Tree:
    """The same game with every leaf at one depth: shallow ones hang on chains of only children."""
    if depth == 0:
        return tree
    children = tree if isinstance(tree, tuple) else (tree,)
    return tuple([levelled(child, depth - 1) for child in children])


class Chance(tuple[Tree, ...]):
    """A node at which chance moves. Its children are the outcomes."""

    odds: tuple[Fraction, ...]


def written(tree: Tree) -> Any:
    """A tree with each chance node as a program is given it: `(chance :p (1/4 3/4) 8 0)`."""
    if not isinstance(tree, tuple):
        return tree
    children = tuple(map(written, tree))
    return ("chance", ":p", tree.odds, *children) if isinstance(tree, Chance) else children
