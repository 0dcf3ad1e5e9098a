"""Trees made to order: uniform, random, in the best or the worst order, and full of cuts."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor
from random import Random
from typing import Any

from lisp.errors import TreeError
from lisp.tree import Leaf, Payoffs, RichTree, Tree, leaves
from pysearch.trees.formats.reading import with_levels

EARLY_LEAF = 0.25  # the chance that a branch of a ragged tree stops short


def uniform(branching: int, depth: int, values: Iterable[Leaf] | None = None) -> Tree:
    """A uniform tree whose leaves, from the left, are the values: 1, 2, 3 and so on by default."""
    supply = iter(range(1, branching**depth + 1) if values is None else values)
    if depth == 0:
        return next(supply)
    return [uniform(branching, depth - 1, supply) for _ in range(branching)]


def random_tree(random: Random, branching: int, depth: int, ragged: bool = False) -> Tree:
    """A tree of random leaves from 0 to 1. If ragged, its branching and depth are only limits."""
    if depth == 0:
        return random.random()
    width = random.randint(2, branching) if ragged else branching
    depths = [0 if ragged and random.random() < EARLY_LEAF else depth - 1 for _ in range(width)]
    return [random_tree(random, branching, below, ragged) for below in depths]


def relabelled(tree: Tree, label: Callable[[Leaf], Leaf]) -> Tree:
    """A tree of the same shape, with a label in place of each leaf."""
    return label(tree) if isinstance(tree, Leaf) else [relabelled(child, label) for child in tree]


def enriched(
    tree: Tree,
    levels: Sequence[str],
    players: int | None,
    limits: tuple[Leaf, Leaf] | None,
    total: Leaf | None,
) -> RichTree:
    """A tree of random floats as one of small integers or payoffs, with odds that are easy sums.

    Each float is the seed of its own leaf, so a change to one subtree leaves the rest as it was.
    """
    low, high = (ceil(limits[0]), floor(limits[1])) if limits else (0, 20)
    if low >= high or (total is not None and total < 1):
        raise TreeError("the leaves of an exercise are whole numbers, so they need more room")

    def value(seed: float) -> Leaf | Payoffs:
        if not players:
            return low + floor(Fraction(seed) * (high - low + 1))
        random = Random(str(seed))  # a float's own hash depends on the machine
        if total is None:
            return tuple(random.randint(0, 9) for _ in range(players))
        ends = sorted(random.randint(0, floor(total)) for _ in range(players - 1))
        return tuple(end - start for start, end in pairwise([0, *ends, floor(total)]))

    def grow(node: Tree, depth: int) -> RichTree:
        if isinstance(node, Leaf):
            return RichTree(value=value(float(node)))
        children = [grow(child, depth + 1) for child in node]
        if levels and levels[depth % len(levels)] == "chance":
            random, width = Random(f"{leaves(node)[0]} {depth}"), len(node)
            parts = random.choice([n for n in (2, 4, 5, 10) if n >= width] or [width])
            ends = [0, *sorted(random.sample(range(1, parts), width - 1)), parts]
            odds = [Fraction(end - start, parts) for start, end in pairwise(ends)]
            children = [replace(c, odds=p) for c, p in zip(children, odds, strict=True)]
        return RichTree(tuple(children))

    return with_levels(grow(tree, 0), levels) if levels else grow(tree, 0)


def mirrored(tree: Any) -> Any:
    """The tree, plain or rich, with left and right exchanged."""
    if isinstance(tree, RichTree):
        return replace(tree, children=tuple(mirrored(tree.children)))
    return tree if isinstance(tree, Leaf) else [mirrored(child) for child in reversed(tree)]


def best_ordered(tree: Tree, maximizing: bool = True) -> Tree:
    """The same tree with every node's children in order, from its player's best to its worst."""

    def order(node: Tree, maximizing: bool) -> tuple[Leaf, Tree]:
        if isinstance(node, Leaf):
            return node, node
        ranked = [order(child, not maximizing) for child in node]
        ranked.sort(key=lambda pair: pair[0], reverse=maximizing)
        return ranked[0][0], [child for _, child in ranked]

    return order(tree, maximizing)[1]


def worst_ordered(tree: Tree, maximizing: bool = True) -> Tree:
    """The same shape, with its leaves dealt out so that, if they all differ, nothing is cut.

    Sorting children is not enough, as that still allows deep cuts. Here every leaf of a child
    is better, for the player who chooses, than every leaf of the child before it.
    """

    def deal(node: Tree, values: list[Leaf], maximizing: bool) -> Tree:
        if isinstance(node, Leaf):
            return values[0]
        supply = iter(sorted(values, reverse=not maximizing))
        return [
            deal(child, [next(supply) for _ in leaves(child)], not maximizing) for child in node
        ]

    return deal(tree, leaves(tree), maximizing)


def most_cut(
    random: Random, branching: int, depth: int, ragged: bool, maximizing: bool, deep: bool
) -> Tree:
    """A tree with as many cuts as there can be, with or without `deep` ones.

    A cut high up hides the many below it, so cuts are made just above the leaves, and a node
    higher up that must reach its bound does so with its last child. Leaves are numbered as they
    are made, and each takes a random place in `order` on the side of the window that is needed.
    """
    order = [-1, -2]  # which stand for the two infinities
    below, inside, above = -1, 0, 1

    def grow(depth: int, sign: int, side: int, own: int, other: int) -> tuple[Tree, int]:
        """A tree on this side of the window, as its mover sees it, and its value if inside."""
        may_stop = ragged and depth == 1 and side != above
        if depth == 0 or (may_stop and random.random() < EARLY_LEAF):
            places = [0, *sorted([order.index(own), order.index(other)]), len(order) - 1]
            low, high = places[1 + side * sign :][:2]
            order.insert(random.randint(low + 1, high), leaf := len(order))
            return leaf, leaf
        children = []
        reach = random.randrange(branching - 1) if depth == 1 else branching - 1
        gains = depth <= 2 or (deep and depth % 2 == 0)  # by children that fail low
        for index in range(branching):
            can_fail_low = own >= 0 and (index > 0 or side != inside)
            wanted = below if side == below or (gains and can_fail_low) else inside
            wanted = above if (side, index) == (above, reach) else wanted
            child, found = grow(depth - 1, -sign, -wanted, other, own)
            children.append(child)
            if wanted == inside:
                own = found
        return children, own

    sign, *window = (1, -1, -2) if maximizing else (-1, -2, -1)
    tree, _ = grow(depth, sign, inside, *window)
    ranks: dict[Leaf, Leaf] = {leaf: rank / len(order) for rank, leaf in enumerate(order)}
    return relabelled(tree, ranks.__getitem__)
