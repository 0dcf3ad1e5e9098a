"""The calls on which a solution is graded, in named groups.

Each group but `random` varies one thing, so the groups that a solution fails point at its bug.
Trees are small and nodes narrow, since a right solution may repeat every search that it makes.
"""

import math
from collections.abc import Callable, Collection, Iterable, Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import count, islice, pairwise
from random import Random
from typing import Any, NamedTuple

from lisp.tree import leaves
from pysearch.errors import Error
from pysearch.grading.assignment import CHANCE, OWN, PAIR, Assignment
from pysearch.grading.judge.calls import Call, Expected, Key
from pysearch.grading.judge.shapes import (
    Chance,
    Tree,
    depths,
    fill,
    frozen,
    magnitude,
    relabel,
    widths,
)
from pysearch.trees.exercises.generators import uniform
from pysearch.trees.stepper import Conventions

BOUND = 999  # so that a solution which takes 999 for infinity fails one group only
LARGE = 10**9
MAX_OWN_DEPTH = 100
MAX_OWN_LEAVES = 10_000

# Branching and depth.
HANDOUT = [(2, 2), (2, 3), (2, 4), (2, 5), (2, 6), (3, 2), (3, 3), (3, 4), (4, 2), (4, 3)]
HANDOUT += [(5, 2), (5, 3), (6, 2)]
SMALL = [(2, 1), (3, 1), (2, 2), (2, 2), (3, 2), (3, 2), (2, 3), (2, 3), (4, 2), (2, 4)]


class Case(NamedTuple):
    group: str
    call: Call
    expected: Expected
    size: int  # in leaves


def has_full_window(call: Call) -> bool:
    """Is the window one that stands for infinity?"""
    return call.beta == -call.alpha >= BOUND


@lru_cache(maxsize=4096)
def traits(call: Call) -> set[str]:
    """The groups whose subject a call touches on."""
    values = leaves(call.tree)
    shape = widths(call.tree)
    found = {
        "ties": len({*values, call.alpha, call.beta}) < len(values) + 2,
        "ragged": len(depths(call.tree)) > 1 or len(shape) > 1 or shape == {1},
        "negative": min(values) <= 0 or call.beta <= 0,
        "large": call.beta > BOUND,
        "windows": not has_full_window(call) or magnitude(call.tree) >= call.beta,
    }
    return {name for name, present in found.items() if present}


def fair(call: Call, skip: Collection[str]) -> bool:
    """Does a call keep off the subjects of the skipped groups?"""
    return not skip or traits(call).isdisjoint(skip)


def answer_key(assignment: Assignment) -> Key:
    """The right answers, under an assignment's conventions."""

    def key(call: Call) -> Expected:
        value, count = call.expected(assignment.conventions)
        if call.function == CHANCE:  # which is not asked to prune
            return value, len(leaves(call.tree)) if assignment.counts else None
        value = call.clamp(value) if assignment.fail == "hard" else value
        return value, count if assignment.counts else None

    return key


def cases(assignment: Assignment) -> list[Case]:
    """Every case, with the instructor's own trees last."""
    skipped, key = assignment.skipped, answer_key(assignment)
    subjects = avoided(assignment)
    chosen = [
        (name, call)
        for name in MAKERS
        if name not in skipped
        for call in _group(name)
        if name == "chance" or fair(call, subjects)
    ]
    if OWN not in skipped:
        chosen += [(OWN, call) for tree in assignment.trees for call in _own(tree)]
    if not chosen:
        raise Error("every group is skipped, so there is nothing to grade")
    return [Case(name, call, key(call), len(leaves(call.tree))) for name, call in chosen]


def avoided(assignment: Assignment) -> frozenset[str]:
    """The subjects that cases are to keep off. Without pruning, equal leaves are no subject."""
    harmless = {"chance", OWN, "deep-cuts", *(["ties"] * (not assignment.conventions.pruning))}
    return assignment.skipped - harmless


@cache
def _group(name: str) -> list[Call]:
    return [*dict.fromkeys(MAKERS[name](Random(name)))]


def _own(given: Any) -> Iterator[Call]:
    tree = frozen(given)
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
    return (Call(function, tree, -bound, bound) for function in PAIR)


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
        call = Call("maximin", tree, -BOUND, BOUND)
        return call.expected(wrong)[1] != call.expected()[1]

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
        for function in PAIR:
            alpha = random.randrange(0, 54, 3)
            beta = alpha + random.choice([1, 3, 9, 21])
            alpha, beta = random.choice([(alpha, beta)] * 3 + [(-BOUND, beta), (alpha, BOUND)])
            yield Call(function, tree, alpha, beta)


def _random(random: Random) -> Iterator[Call]:
    """Everything at once, down to leaves that equal a bound."""
    for function in PAIR * 100:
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


def _chance(random: Random) -> Iterator[Call]:
    """Odds are in eighths, so that floats give exact values too."""

    def grow(depth: int, after_chance: bool) -> Tree:
        if depth == 0 or (depth < 3 and random.random() < 0.15):
            return random.randint(1, 99)
        width = random.choice([2, 2, 3])
        if after_chance or random.random() < 0.3:
            return tuple(grow(depth - 1, False) for _ in range(width))
        node = Chance(grow(depth - 1, True) for _ in range(width))
        ends = [0, *sorted(random.sample(range(1, 8), width - 1)), 8]
        node.odds = tuple(Fraction(high - low, 8) for low, high in pairwise(ends))
        return node

    for depth in [1, 2, 2, 3, 3] * 8:
        yield Call(CHANCE, tuple(grow(depth, False) for _ in range(2)), -BOUND, BOUND)


MAKERS: dict[str, Callable[[Random], Iterator[Call]]] = {
    "handout": _handout,
    "ties": _ties,
    "deep-cuts": _deep_cuts,
    "ragged": _ragged_trees,
    "negative": _negative,
    "large": _large,
    "windows": _windows,
    "random": _random,
    "chance": _chance,
}
