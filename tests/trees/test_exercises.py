from dataclasses import replace
from itertools import permutations

import pytest

import pysearch
from lisp.tree import leaves
from pysearch.trees.exercises.generators import uniform
from pysearch.trees.exercises.hill_climbing import Request, UnmetError, exercises, most_cuts
from pysearch.trees.stepper import DEFAULT, Conventions, Cut, steps
from tests.trees.strategies import leaf_paths


def cuts(tree, maximizing=True, rules=DEFAULT):
    return sum(isinstance(event, Cut) for event in steps(tree, maximizing, conventions=rules))


def read(tree, **options):
    return pysearch.explain(tree, **options).leaves


def test_by_default_trees_differ_and_have_a_cut_and_no_ties():
    found = exercises(Request(2, 2), 30, seed=1)
    assert len({str(tree) for tree in found}) == 30
    for tree in found:
        assert pysearch.maximin(tree).leaves == 3
        assert len(set(leaves(tree))) == 4
        assert all(type(leaf) is int and 1 <= leaf <= 20 for leaf in leaves(tree))


def test_a_seed_fixes_the_trees():
    request = Request(3, 3, ragged=True, tie=True)
    assert exercises(request, 5, seed=7)[:2] == exercises(request, 2, seed=7)
    assert len({str(exercises(request, 1, seed)) for seed in (7, -7, 8)}) == 3


@pytest.mark.parametrize("ragged", [False, True])
@pytest.mark.parametrize("first", ["max", "min"])
@pytest.mark.parametrize("ordering", ["random", "best"])
def test_wishes_are_met_together(ragged, first, ordering):
    request = Request(3, 4, ragged, 7, True, True, ordering, first == "max")
    for tree in exercises(request, 3, seed=2):
        count = read(tree, first=first)
        assert cuts(tree, first == "max") >= 7
        assert read(tree, first=first, deep_cuts=False) > count
        assert read(tree, first=first, ties="keep") > count
        paths = leaf_paths(tree)
        assert (max(map(len, paths)), max(map(max, paths))) == (4, 2)
        assert (len(paths) < 81) == ragged


@pytest.mark.parametrize(("b", "d"), [(2, 2), (4, 4), (60, 2), (2, 10)])
@pytest.mark.parametrize("ordering", ["random", "best"])
@pytest.mark.parametrize("ties", ["cut", "keep"])
def test_a_tie_is_found_in_any_size_of_tree(b, d, ordering, ties):
    request = Request(b, d, tie=True, ordering=ordering, conventions=Conventions(ties))
    [tree] = exercises(request, 1, seed=3)
    assert read(tree, ties="keep") > read(tree)
    assert ordering == "random" or read(tree) == 2 * b ** (d // 2) - 1


@pytest.mark.parametrize("order", ["left", "right"])
@pytest.mark.parametrize(("ordering", "count"), [("best", 17), ("worst", 81)])
def test_orderings(order, ordering, count):
    request = Request(3, 4, ordering=ordering, conventions=Conventions(order=order))
    assert [read(tree, order=order) for tree in exercises(request, 3, seed=0)] == [count] * 3


def test_the_most_cuts_is_what_trying_every_tree_finds():
    assert max(cuts(uniform(2, 3, values)) for values in permutations(range(8))) == most_cuts(2, 3)


@pytest.mark.parametrize(("b", "d"), [(2, 2), (2, 5), (3, 4), (6, 2), (2, 9), (3, 6), (16, 3)])
@pytest.mark.parametrize(("maximizing", "deep"), [(True, True), (False, True), (True, False)])
def test_the_most_cuts_can_be_had_and_one_more_cannot(b, d, maximizing, deep):
    rules, most = Conventions(deep_cuts=deep), most_cuts(b, d, deep)
    request = Request(b, d, cuts=most, maximizing=maximizing, conventions=rules)
    [tree] = exercises(request, 1, seed=1)
    assert cuts(tree, maximizing, rules) == most
    with pytest.raises(UnmetError, match=f"the most is {most}"):
        exercises(replace(request, cuts=most + 1), 1, seed=1)


def test_the_most_cuts_go_with_every_other_wish():
    [tree] = exercises(Request(2, 8, True, most_cuts(2, 8), deep_cut=True, tie=True), 1, seed=1)
    assert (cuts(tree), len(leaf_paths(tree)) < 256) == (85, True)
    assert min(read(tree, ties="keep"), read(tree, deep_cuts=False)) > read(tree)


@pytest.mark.parametrize(
    ("wish", "count", "message"),
    [
        (Request(1, 3), 1, "at least 2"),
        (Request(2, 0), 1, "at least 1"),
        (Request(3, 3, deep_cut=True), 1, "depth of at least 4"),
        (Request(3, 1, tie=True), 1, "tie needs a depth"),
        (Request(3, 1, ragged=True), 1, "ragged tree needs a depth"),
        (Request(3, 3, cuts=1, ordering="worst"), 1, "nothing is cut"),
        (Request(3, 3, cuts=6, ordering="best"), 1, "found no such tree"),
        (Request(2, 1), 381, "found only 380"),  # 20 × 19 ways to fill two leaves
        (Request(4097, 1), 1, "limit of 4,096"),
        (Request(9, 10**12), 1, "limit of 4,096"),
        (Request(10, 3), 101, "limit of 100,000"),
    ],
)
def test_what_cannot_be_met_is_refused(wish, count, message):
    with pytest.raises(UnmetError, match=message):
        exercises(wish, count, seed=1)


def test_the_limits_themselves_are_allowed():
    assert len(leaf_paths(exercises(Request(2, 12), 1, seed=1)[0])) == 4096
    assert len(exercises(Request(10, 3), 100, seed=1)) == 100
