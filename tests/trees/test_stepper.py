"""The stepper, held to the Hy pair, to plain minimax and to published counts."""

import warnings
from dataclasses import replace
from math import inf
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lisp.search
import pysearch
from pysearch.trees.exercises.generators import mirrored, uniform
from pysearch.trees.stepper import DEFAULT, Conventions, Cut, Enter, Improve, Read, Return, steps
from tests.trees.strategies import conventions, plain, subtree, trees, windows

FIXTURES = Path(__file__).parents[2] / "fixtures"
PI = "314159265358979323846264338327950288419716939937510582097494459230781640628620899"
KNUTH = uniform(3, 4, map(int, PI))
WIKIPEDIA = [[[[5, 6], [7, 4, 5]], [[3]]], [[[6], [6, 9]], [[7]]], [[[5]], [[9, 8], [6]]]]
PAIR = {True: lisp.search.maximin, False: lisp.search.minimax}


def answer(tree, maximizing=True, window=(-inf, inf), rules=DEFAULT):
    events = list(steps(tree, maximizing, *window, rules))
    return [events[-1].value, sum(isinstance(event, Read) for event in events)]


def test_the_events_of_a_small_search():
    assert list(steps([[3], [2, 4, 6]])) == [
        Enter((), True, -inf, inf),
        Enter((0,), False, -inf, inf),
        Read((0, 0), 3),
        Improve((0,), 3, -inf, 3),
        Return((0,), 3, "="),
        Improve((), 3, 3, inf),
        Enter((1,), False, 3, inf),
        Read((1, 0), 2),
        Improve((1,), 2, 3, 2),
        Cut((1,), 2, 3, (), range(1, 3)),
        Return((1,), 2, "<="),
        Return((), 3, "="),
    ]


@pytest.mark.parametrize(
    "path", sorted([*FIXTURES.glob("*.lsp"), *FIXTURES.glob("*.txt")]), ids=lambda path: path.name
)
def test_it_equals_the_hy_pair_on_fixtures(path):
    with warnings.catch_warnings(action="ignore"):
        found = pysearch.load_trees(path)
    for tree in found.values():
        for maximizing, search in PAIR.items():
            for window in (-inf, inf), (0, 10), (5, 6):
                assert answer(tree, maximizing, window) == search(tree, *window)


@given(trees(), st.booleans(), windows)
def test_it_equals_the_hy_pair_on_random_trees(tree, maximizing, window):
    expected = PAIR[maximizing](tree, *window)
    assert answer(tree, maximizing, window) == expected
    assert answer(mirrored(tree), maximizing, window, Conventions(order="right")) == expected


@pytest.mark.parametrize(
    ("tree", "rules", "expected"),
    [
        (KNUTH, {}, [2, 31]),
        (KNUTH, {"deep_cuts": False}, [2, 36]),
        (KNUTH, {"ties": "keep"}, [2, 50]),
        (KNUTH, {"pruning": False}, [2, 81]),
        (WIKIPEDIA, {}, [6, 9]),
        (WIKIPEDIA, {"ties": "keep"}, [6, 10]),
        ([[5, 5], [5, 5]], {"ties": "keep"}, [5, 4]),
    ],
)
def test_known_counts(tree, rules, expected):
    assert answer(tree, rules=Conventions(**rules)) == expected


def test_fail_hard_stays_in_the_window():
    assert answer([[11, 12], [13, 14]], window=(0, 10)) == [11, 2]
    assert answer([[11, 12], [13, 14]], window=(0, 10), rules=Conventions(fail="hard")) == [10, 2]


@given(trees(), st.booleans(), windows)
def test_fail_hard_reads_what_fail_soft_reads(tree, maximizing, window):
    hard = answer(tree, maximizing, window, replace(DEFAULT, fail="hard"))
    assert hard[1] == answer(tree, maximizing, window)[1]


@given(trees(), st.booleans(), windows, conventions)
def test_all_that_it_claims_is_true_under_any_conventions(tree, maximizing, window, rules):
    def truth(path):
        return plain(subtree(tree, path), maximizing == (len(path) % 2 == 0))

    events = list(steps(tree, maximizing, *window, rules))
    assert sorted([*window, events[-1].value])[1] == sorted([*window, truth(())])[1]
    for event in events:
        if isinstance(event, Return):
            real, value = truth(event.path), event.value
            assert {"=": real == value, "<=": real <= value, ">=": real >= value}[event.relation]
        elif isinstance(event, Cut) and event.cause is not None:
            # The cause is the other player's, it is above, and it really can get the bound.
            above = len(event.path) - len(event.cause)
            assert event.path[:-above] == event.cause
            assert above % 2 == 1 if rules.deep_cuts else above == 1
            if maximizing == (len(event.cause) % 2 == 0):
                assert truth(event.cause) >= event.bound >= event.value
            else:
                assert truth(event.cause) <= event.bound <= event.value
        elif isinstance(event, Cut):
            assert event.bound in (*window, -inf, inf)


def test_a_deep_cut_names_the_ancestor_that_set_the_bound():
    [cut] = [event for event in steps([5, [[[4, 9], 1]]]) if isinstance(event, Cut)]
    assert cut == Cut((1, 0, 0), 4, 5, (), range(1, 2))


def test_a_misspelt_convention_is_refused():
    with pytest.raises(ValueError, match="ties must be 'cut' or 'keep', not 'Keep'"):
        Conventions(ties="Keep")
