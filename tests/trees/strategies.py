"""Random searches, and plain minimax to judge them by."""

import math
from fractions import Fraction
from operator import mul

from hypothesis import strategies as st

from pysearch.trees.stepper import Conventions

leaves = st.integers(-3, 3) | st.integers() | st.fractions(-3, 3) | st.floats(allow_nan=False)
windows = st.just([-math.inf, math.inf]) | st.lists(
    leaves, min_size=2, max_size=2, unique=True
).map(sorted)
conventions = st.builds(Conventions, ties=..., fail=..., order=..., deep_cuts=..., pruning=...)


@st.composite
def trees(draw, depth=5):
    """Bushy enough for deep cuts, with a few values shared out so that ties are common."""
    values = draw(st.lists(leaves, min_size=2, max_size=12))
    random = draw(st.randoms(use_true_random=True))

    def grow(room):
        if room == 0 or random.random() < 0.12:
            return random.choice(values)
        return [grow(room - 1) for _ in range(random.choice([1, 2, 2, 3, 3]))]

    return grow(depth)


def plain(tree, maximizing=True):
    if not isinstance(tree, list):
        return tree
    return (max if maximizing else min)(plain(child, not maximizing) for child in tree)


def subtree(tree, path):
    return subtree(tree[path[0]], path[1:]) if path else tree


def leaf_paths(tree, path=()):
    if not isinstance(tree, list):
        return [path]
    return [found for i, child in enumerate(tree) for found in leaf_paths(child, (*path, i))]


def _odds(random, width):
    weights = [random.choice([0, 1, 1, 2, 3, 5]) for _ in range(width - 1)] + [1]
    random.shuffle(weights)
    return [Fraction(weight, sum(weights)) for weight in weights]


@st.composite
def rich_trees(draw, leaf=lambda random: random.randint(-4, 4), kinds=("max", "min"), depth=4):
    """Python lists in the rich notation: some nodes are chance's, and some say who moves."""
    random = draw(st.randoms(use_true_random=True))

    def grow(levels):
        if levels == 0 or (levels < depth and random.random() < 0.12):
            return leaf(random)
        children = [grow(levels - 1) for _ in range(random.choice([1, 2, 2, 3, 3]))]
        match random.choice([None, None, None, "chance", "odds", *kinds]):
            case None:
                return children
            case "odds":
                return ["chance", ":p", _odds(random, len(children)), *children]
            case int(player):
                return [":player", player, *children]
            case kind:
                return [kind, *children]

    return grow(depth)


def payoffs(random, total=6):
    first = random.randint(0, total)
    second = random.randint(0, total - first)
    return tuple(random.sample([first, second, random.choice([0, total - first - second])], 3))


payoff_trees = rich_trees(payoffs, kinds=(1, 2))


def parts(node):
    """A node of `rich_trees` as its stated kind, its odds and its children."""
    match node:
        case ["chance", ":p", odds, *children]:
            return "chance", odds, children
        case ["chance", *children]:
            return "chance", [Fraction(1, len(children))] * len(children), children
        case [":player", player, *children]:
            return player - 1, None, children
        case [str(kind), *children]:
            return kind, None, children
    return None, None, node


def unpruned(tree, mover="max", found=None, path=()):
    """Expectiminimax, or max-n if the mover is a number. `found` gets every node's value."""
    value = tree
    if isinstance(tree, list):
        kind, odds, children = parts(tree)
        kind = mover if kind is None else kind
        after = mover if odds else {"max": "min", "min": "max", 0: 1, 1: 2, 2: 0}[kind]
        values = [unpruned(child, after, found, (*path, i)) for i, child in enumerate(children)]
        if odds and isinstance(mover, int):
            value = tuple(sum(map(mul, odds, column)) for column in zip(*values, strict=True))
        elif odds:
            value = sum(map(mul, odds, values))
        elif isinstance(kind, int):
            value = max(values, key=lambda choice: choice[kind])
        else:
            value = {"max": max, "min": min}[kind](values)
    if found is not None:
        found[path] = value
    return value
