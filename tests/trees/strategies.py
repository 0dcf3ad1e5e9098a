"""Random searches, and plain minimax to judge them by."""

import math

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
