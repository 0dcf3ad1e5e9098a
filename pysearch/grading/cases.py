"""The calls on which a solution is graded, in named groups.

Each group but `random` varies one thing, so the groups that a solution fails point at its bug.
Trees are small and nodes narrow, since a right solution may repeat every search that it makes.
"""

import math
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from itertools import count, islice
from random import Random
from typing import Any, NamedTuple

from lisp.tree import Leaf, checked
from pysearch.errors import Error
from pysearch.grading.answers import FUNCTIONS, Call
from pysearch.grading.shapes import Tree, depths, fill, frozen, magnitude, relabel, widths
from pysearch.trees.generators import leaves, uniform
from pysearch.trees.stepper import Conventions, Read, steps

BOUND = 999  # so that a solution which takes 999 for infinity fails one group only
LARGE = 10**9
OWN = "own"  # the group of the instructor's trees
MAX_OWN_DEPTH = 100
MAX_OWN_LEAVES = 10_000

# Branching and depth.
HANDOUT = [(2, 2), (2, 3), (2, 4), (2, 5), (2, 6), (3, 2), (3, 3), (3, 4), (4, 2), (4, 3)]
HANDOUT += [(5, 2), (5, 3), (6, 2)]
SMALL = [(2, 1), (3, 1), (2, 2), (2, 2), (3, 2), (3, 2), (2, 3), (2, 3), (4, 2), (2, 4)]


class Case(NamedTuple):
    group: str
    call: Call
    expected: tuple[Leaf, int]
    size: int  # in leaves

    @classmethod
    def of(cls, group: str, call: Call) -> "Case":
        return cls(group, call, call.expected(), len(leaves(call.tree)))


def has_full_window(call: Call) -> bool:
    """Is the window one that stands for infinity?"""
    return call.beta == -call.alpha >= BOUND


def traits(call: Call) -> set[str]:
    """The groups whose subject a call touches on."""
    values = leaves(call.tree)
    shape = widths(call.tree)
    found = {
        "ties": len({*values, call.alpha, call.beta}) < len(values) + 2,
        "ragged": len(depths(call.tree)) > 1 or len(shape) > 1 or shape == {1},
        "negative": min(values) < 0 or call.beta < 0,
        "large": call.beta > BOUND,
        "windows": not has_full_window(call),
    }
    return {name for name, present in found.items() if present}


def fair(call: Call, skip: Collection[str]) -> bool:
    """Does a call keep off the subjects of the skipped groups?"""
    return not skip or traits(call).isdisjoint(skip)


def cases(skip: Collection[str] = (), own: Iterable[Any] = ()) -> list[Case]:
    """Every case, with the instructor's own trees last."""
    if unknown := sorted({*skip} - {*GROUPS}):
        raise Error(f"there is no group named {unknown[0]}; the groups are {', '.join(GROUPS)}")
    groups = [_group(name) for name in GROUPS if name not in skip]
    chosen = [case for group in groups for case in group if fair(case.call, skip)]
    chosen += [Case.of(OWN, call) for tree in own for call in _own(tree)]
    if not chosen:
        raise Error("every group is skipped, so there is nothing to grade")
    return chosen


@cache
def _group(name: str) -> list[Case]:
    calls = dict.fromkeys(GROUPS[name](Random(name)))
    return [Case.of(name, call) for call in calls]


def _own(given: Any) -> Iterator[Call]:
    tree = frozen(checked(given))
    if not isinstance(tree, tuple):
        raise Error("a tree to grade on must be a list: the assignment leaves a bare leaf open")
    values = leaves(tree)
    if len(values) > MAX_OWN_LEAVES or max(depths(tree)) > MAX_OWN_DEPTH:
        limits = f"{MAX_OWN_LEAVES:,} leaves and {MAX_OWN_DEPTH} levels"
        raise Error(f"a tree to grade on may have at most {limits}")
    if (largest := magnitude(tree)) == math.inf:
        raise Error("a tree to grade on must have finite leaves")
    return _both(tree, max(BOUND, math.floor(largest) + 1))


def _both(tree: Tree, bound: int = BOUND) -> Iterator[Call]:
    return (Call(function, tree, -bound, bound) for function in FUNCTIONS)


def _mirror_pair(tree: Tree) -> Iterator[Call]:
    """MAXIMIN on a tree, and MINIMAX on one whose order is upside down: the same search."""
    values = leaves(tree)
    total = min(values) + max(values)
    yield Call("maximin", tree, -BOUND, BOUND)
    yield Call("minimax", relabel(tree, lambda value: total - value), -BOUND, BOUND)


def _distinct(random: Random, shape: Tree, values: range) -> Tree:
    return fill(shape, random.sample(values, len(leaves(shape))))


def _uniform(branching: int, depth: int) -> Tree:
    return frozen(uniform(branching, depth))


def _ragged(random: Random, budget: int, depth: int, choices: tuple[int, ...]) -> Tree:
    """A shape with about `budget` leaves, whose nodes' widths are drawn from the choices."""
    width = random.choice(choices)
    shares = random.choices(range(width), [random.random() + 0.1 for _ in range(width)], k=budget)
    return tuple(
        _ragged(random, shares.count(child), depth - 1, choices)
        if depth > 1 and shares.count(child) > 1
        else 0
        for child in range(width)
    )


def _telling(trees: Iterable[Tree], wrong: Conventions, number: int) -> Iterator[Call]:
    """Calls on the first few trees whose count would differ under other conventions."""

    def tells(tree: Tree) -> bool:
        read = sum(type(event) is Read for event in steps(tree, conventions=wrong))
        return read != Call("maximin", tree, -BOUND, BOUND).expected()[1]

    for tree in islice(filter(tells, trees), number):
        yield from _mirror_pair(tree)


def _handout(random: Random) -> Iterator[Call]:
    for shape in HANDOUT:
        yield from _both(_uniform(*shape))


def _ties(random: Random) -> Iterator[Call]:
    yield from _mirror_pair(((5, 5), (5, 5)))
    shapes = (_uniform(*random.choice(SMALL[2:])) for _ in count())
    trees = (relabel(shape, lambda _: random.randint(1, 4)) for shape in shapes)
    yield from _telling(trees, Conventions(ties="keep"), 19)


def _deep_cuts(random: Random) -> Iterator[Call]:
    for depth, number in (4, 10), (5, 3):
        shape = _uniform(2, depth)
        trees = (_distinct(random, shape, range(1, 100)) for _ in count())
        yield from _telling(trees, Conventions(deep_cuts=False), number)


def _ragged_trees(random: Random) -> Iterator[Call]:
    for tree in (1,), ((1,),), (2, (1, 3)), ((1, 3), 2), (3, (2, 9), ((4, 1), 8)):
        yield from _mirror_pair(tree)
    for choices in [(2,), (2, 3, 4), (1, 2, 2, 3), (1, 1, 2)] * 6:
        shape = _ragged(random, random.randint(4, 9), 6, choices)
        yield from _both(_distinct(random, shape, range(1, 100)))


def _negative(random: Random) -> Iterator[Call]:
    for values in range(-99, 0), range(-10, 10):
        for shape in SMALL:
            yield from _both(_distinct(random, _uniform(*shape), values))


def _large(random: Random) -> Iterator[Call]:
    # A stand-in for infinity shows only where every child of a node lies beyond it.
    for sign in 1, -1:
        yield from _both((sign * LARGE, sign * LARGE), LARGE)
        for size in 2000, 200_000, 20_000_000, LARGE:
            values = range(sign * (size - 20), sign * size, sign)
            for shape in (2, 1), random.choice(SMALL[2:]):
                yield from _both(_distinct(random, _uniform(*shape), values), LARGE)
    for shape in SMALL[2::2]:
        yield from _both(_distinct(random, _uniform(*shape), range(1 - LARGE, LARGE)), LARGE)


def _windows(random: Random) -> Iterator[Call]:
    for shape in SMALL * 3:
        tree = _distinct(random, _uniform(*shape), range(2, 60, 3))  # between the bounds below
        for function in FUNCTIONS:
            alpha = random.randrange(0, 54, 3)
            beta = alpha + random.choice([1, 3, 9, 21])
            alpha, beta = random.choice([(alpha, beta)] * 3 + [(-BOUND, beta), (alpha, BOUND)])
            yield Call(function, tree, alpha, beta)


def _random(random: Random) -> Iterator[Call]:
    """Everything at once, down to leaves that equal a bound."""
    for function in FUNCTIONS * 100:
        if random.random() < 0.25:
            shape = _uniform(*random.choice(SMALL))
        else:
            choices = random.choice([(2,), (2, 3), (1, 2, 3), (1, 2, 2, 3, 4, 5)])
            shape = _ragged(random, random.randint(3, 12), 6, choices)
        values = random.choice([range(3), range(-3, 4), range(1, 10), range(1, BOUND)])
        values = random.choice([values] * 4 + [range(1 - BOUND, BOUND)])
        tree = fill(shape, random.choices(values, k=len(leaves(shape))))
        alpha, beta = sorted(random.sample(values, 2)) if random.random() < 0.4 else (-BOUND, BOUND)
        yield Call(function, tree, alpha, beta)


GROUPS: dict[str, Callable[[Random], Iterator[Call]]] = {
    "handout": _handout,
    "ties": _ties,
    "deep-cuts": _deep_cuts,
    "ragged": _ragged_trees,
    "negative": _negative,
    "large": _large,
    "windows": _windows,
    "random": _random,
}
