"""Expectiminimax and max-n: the Hy, held to unpruned search, and the stepper held to the Hy."""

from dataclasses import replace
from fractions import Fraction
from math import inf

import hy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pysearch
from lisp.notation import rich
from lisp.preparation import with_payoffs
from pysearch.trees.maxn_stepper import any_steps
from pysearch.trees.stepper import Conventions, Read, Return
from tests.trees.strategies import conventions, payoff_trees, rich_trees, trees, unpruned

# Russell and Norvig's exercise on pruning with chance, and Korf's figure for shallow pruning.
BOUNDED = "((chance (2 2) (1 2)) (chance (0 2) (-1 0)))"
KORF = [[[3, 3, 3], [4, 2, 3], [3, 1, 5]], [[1, 7, 1], [9, 0, 0]], [[1, 6, 2], [9, 0, 0]]]

movers = st.sampled_from(["max", "min"])
ranges = st.sampled_from([None, (-4, 4), (-4, 4), (-9, 5)])
windows = st.sampled_from([(-inf, inf), (-inf, inf), (0, 1), (Fraction(-1, 2), 3), (4, 7)])


def answer(events):
    events = list(events)
    return events[-1].value, sum(type(event) is Read for event in events)


def clamped(value, window):
    return sorted([*window, value])[1]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        (BOUNDED, {}, (Fraction(3, 2), 8)),
        (BOUNDED, {"range": (-2, 2)}, (Fraction(3, 2), 5)),
        (
            "((chance :p (9/10 1/10) (2 2) (3 3)) (chance :p (9/10 1/10) (1 1) (4 4)))",
            {},
            (Fraction(21, 10), 8),
        ),
        ("(chance (1 2) (3 4))", {}, (3, 4)),
        ("(chance (1 2) (3 4))", {"first": "min"}, (2, 4)),
        ("(max (max 1 2) (min 3 4))", {"first": "min"}, (3, 4)),
        ("(MIN (Min (1 2) 5) 9)", {}, (2, 4)),
    ],
)
def test_known_answers(text, options, expected):
    result = pysearch.expectiminimax(hy.read(text), **options)
    assert result == expected
    assert type(result.value) is type(expected[0])


def test_floats_are_averaged_as_the_decimals_that_they_show():
    assert pysearch.expectiminimax(["chance", ":p", [0.1, 0.9], 3, 0]).value == 0.3
    tie = [0.3, ["chance", ":p", [0.9, 0.1], 0, 3]]
    assert pysearch.expectiminimax(tie, range=(0, 3)) == (0.3, 2)
    assert pysearch.expectiminimax(["chance", ":p", [0.3333333333] * 3, 3, 3, 3]).value == 3


def test_korfs_figure():
    assert pysearch.maxn(KORF) == ((3, 3, 3), 7)
    assert pysearch.maxn(KORF, sum=9) == ((3, 3, 3), 5)
    assert pysearch.maxn(hy.read("((a 1 2) (b (1 3)))"), 2, first=2) == ((1, 3), 2)


@settings(max_examples=200)
@given(rich_trees(), movers, windows, ranges)
def test_star1_changes_no_value_and_the_stepper_agrees(tree, first, window, limits):
    result = pysearch.expectiminimax(tree, *window, first=first, range=limits)
    assert clamped(result.value, window) == clamped(unpruned(tree, first), window)
    rules = Conventions(range=limits)
    assert answer(any_steps(rich(tree), first == "max", *window, rules)) == result


@given(trees(), movers)
def test_without_chance_it_is_the_pair(tree, first):
    pair = pysearch.maximin if first == "max" else pysearch.minimax
    assert pysearch.expectiminimax(tree, first=first) == pair(tree)


@settings(max_examples=300)
@given(rich_trees(), movers, windows, ranges, conventions)
def test_all_that_it_claims_is_true_under_any_conventions(tree, first, window, limits, rules):
    truth = {}
    unpruned(tree, first, truth)
    events = list(any_steps(rich(tree), first == "max", *window, replace(rules, range=limits)))
    assert clamped(events[-1].value, window) == clamped(truth[()], window)
    for event in events:
        if type(event) is Return:
            real, value = truth[event.path], event.value
            assert {"=": real == value, "<=": real <= value, ">=": real >= value}[event.relation]


@settings(max_examples=200)
@given(payoff_trees, st.sampled_from([1, 2]), st.sampled_from([None, 6, 6, 7]))
def test_shallow_pruning_changes_no_value_and_the_stepper_agrees(tree, first, total):
    truth = {}
    result = pysearch.maxn(tree, 3, first=first, sum=total)
    assert result.value == unpruned(tree, first - 1, truth)
    rules = Conventions(sum=total)
    events = list(any_steps(with_payoffs(rich(tree)), first == 1, conventions=rules))
    assert answer(events) == result
    exact = [event for event in events if type(event) is Return and event.relation == "="]
    assert all(event.value == truth[event.path] for event in exact)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pysearch.maximin(rich(["chance", 1, 2])), "needs expectiminimax"),
        (lambda: pysearch.maximin(with_payoffs(rich(KORF))), "needs max-n"),
        (lambda: pysearch.expectiminimax([1, 5], range=(0, 4)), "5 is outside the range 0 to 4"),
        (lambda: pysearch.expectiminimax([1], range=(4, 0)), "the lower first"),
        (lambda: pysearch.expectiminimax([1], first="both"), "first must be"),
        (lambda: pysearch.expectiminimax(["chance", inf, -inf]), "infinite"),
        (lambda: pysearch.expectiminimax([1, "?"]), "unknown"),
        (lambda: pysearch.expectiminimax([":player", 2, 1]), "player 2 moves here"),
        (lambda: pysearch.expectiminimax([]), "empty list"),
        (lambda: pysearch.expectiminimax(None), "not a number"),
        (lambda: pysearch.maxn(KORF, sum=8), r"\(3 3 3\) break the sum"),
        (lambda: pysearch.maxn([[-1, 2], [1, 1]], sum=8), "0 or more"),
        (lambda: pysearch.maxn([[1, 2], [1, 2, 3]]), "each of the 2 players"),
        (lambda: pysearch.maxn([[1, 2], 3]), "each of the 2 players"),
        (lambda: pysearch.maxn(KORF, first=4), "from 1 to 3"),
        (lambda: pysearch.maxn(["min", [1, 2]]), "MIN moves here"),
        (lambda: pysearch.maxn(KORF, "3"), "whole number"),
    ],
)
def test_what_cannot_be_searched(call, message):
    with pytest.raises(pysearch.Error, match=message):
        call()
