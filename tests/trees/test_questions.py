"""Exam questions: an unknown leaf, and the best and the worst order."""

import warnings
from fractions import Fraction
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pysearch
from lisp import Notice
from lisp.notation import write
from lisp.tree import leaves
from pysearch.trees.exercises.generators import uniform
from pysearch.trees.reordering import reordered
from pysearch.trees.stepper import Read, steps
from pysearch.trees.unknown import condition
from tests.trees.strategies import conventions, parts, plain, rich_trees


def test_the_ranges_of_an_unknown_leaf():
    assert str(pysearch.explain([[3, 12], ["?", 4, 6]])).splitlines()[-4:] == [
        "if          the value is   leaves read   unread",
        "? ≤ 3       3              3 of 5        4 6 under C",
        "3 < ? ≤ 4   ?              5 of 5        none",
        "? > 4       4              5 of 5        none",
    ]


@pytest.mark.parametrize(
    ("tree", "options", "expected"),
    [
        ([[3, 12], ["?", 4]], {"ties": "keep"}, ["? < 3", "3 ≤ ? ≤ 4", "? > 4"]),
        ([3, [2, "?"]], {}, ["any ?"]),
        ([0.1, ["?", 0.2]], {}, ["? ≤ 0.1", "0.1 < ? ≤ 0.2", "? > 0.2"]),
        ([2, ["chance", "?", 1]], {"range": (0, 3)}, ["0 ≤ ? ≤ 1", "1 < ? ≤ 3"]),
    ],
)
def test_conditions(tree, options, expected):
    found = [condition(case) for case, _ in pysearch.explain(tree, **options).cases]
    assert found == expected


def with_leaf(tree, choices, value):
    if not isinstance(tree, list):
        return value
    children = parts(tree)[2]
    index = len(tree) - len(children) + choices[0] % len(children)
    return [*tree[:index], with_leaf(tree[index], choices[1:], value), *tree[index + 1 :]]


@settings(max_examples=40)
@given(rich_trees(depth=3), st.lists(st.integers(0, 2), min_size=3, max_size=3), st.booleans())
def test_every_value_of_the_leaf_falls_in_one_case_that_is_right(tree, choices, bounded):
    limits = (-5, 5) if bounded else None
    cases = pysearch.explain(with_leaf(tree, choices, "?"), range=limits).cases
    ends = {end for case, _ in cases for end in case[:2] if abs(end) <= 5}
    for value in ends | {Fraction(n, 2) for n in range(-10, 11)}:
        [(case, example)] = [
            (c, example)
            for c, example in cases
            if c.low < value < c.high or (value, True) in ((c.low, c.has_low), (c.high, c.has_high))
        ]
        truth = pysearch.explain(with_leaf(tree, choices, value), range=limits)
        assert (case.constant + case.slope * value, example.pruned) == (truth.value, truth.pruned)


@pytest.mark.parametrize(
    ("tree", "options", "message"),
    [
        (["?", "?"], {}, "only one leaf"),
        (["?", 1], {"reorder": "best"}, "no one best"),
        (["?", *range(256)], {}, "at most 256"),
        ([["?", 1], [2, 3]], {"players": 2}, "a payoff for each"),
    ],
)
def test_unknowns_that_are_refused(tree, options, message):
    with pytest.raises(pysearch.Error, match=message):
        pysearch.explain(tree, **options)


def orders(tree):
    if not isinstance(tree, list):
        return [tree]
    return [list(o) for children in product(*map(orders, tree)) for o in permutations(children)]


small = st.recursive(st.integers(0, 5), lambda t: st.lists(t, min_size=1, max_size=3), max_leaves=8)


@settings(max_examples=150)
@given(small, st.booleans(), conventions)
def test_no_order_is_better_than_the_best_or_worse_than_the_worst(tree, maximizing, rules):
    def cost(tree):
        return sum(type(event) is Read for event in steps(tree, maximizing, conventions=rules))

    every = orders(tree)
    for goal, extreme in ("best", min), ("worst", max):
        found = reordered(tree, goal, maximizing, conventions=rules)
        assert found in every
        assert cost(found) == extreme(map(cost, every))


@pytest.mark.parametrize(("branching", "depth", "fewest"), [(3, 4, 17), (5, 3, 29), (2, 6, 15)])
def test_the_best_order_reads_knuth_and_moores_count(branching, depth, fewest):
    tree = uniform(branching, depth, (n * 37 % 131 for n in range(1, 131)))
    explanation = pysearch.explain(tree, reorder="best")
    assert (explanation.value, explanation.leaves) == (plain(tree), fewest)
    assert sorted(leaves(explanation.tree)) == sorted(leaves(tree))


def test_labels_and_odds_move_with_their_subtrees():
    tree = [":moves", ["l", "r"], ["chance", ":p", ["1/4", "3/4"], 4, 0], ["B", 3, 5]]
    with pytest.warns(Notice, match="best order found"):
        explanation = pysearch.explain(tree, reorder="best", range=(0, 5))
    assert write(explanation.tree) == "(:moves (r l) (B 3 5) (chance :p (3/4 1/4) 0 4))"
    assert explanation.leaves == 3


def test_a_tree_with_too_many_orders_is_sorted():
    with warnings.catch_warnings(action="ignore"):
        assert pysearch.explain(uniform(20, 2), reorder="best").leaves == 39
