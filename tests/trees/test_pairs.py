"""The Hy pair and its mirror, held to each other, to known answers and to plain minimax."""

import math
import warnings
from fractions import Fraction
from pathlib import Path

import hy
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lisp.search
import pysearch
from lisp import TreeError
from lisp.tree import MAX_DEPTH
from tests.trees.strategies import leaves, plain, trees, windows

FIXTURES = Path(__file__).parents[2] / "fixtures"
FILES = sorted([*FIXTURES.glob("*.lsp"), *FIXTURES.glob("*.txt")])
WINDOWS = [(-math.inf, math.inf), (-999, 999), (0, 10), (5, 6), (Fraction(1, 3), 20.5), (-9, -8)]
both = pytest.mark.parametrize("pair", [lisp.search, pysearch], ids=["hy", "python"])


def mapped(function, tree):
    return [mapped(function, t) for t in tree] if isinstance(tree, list) else function(tree)


def load(path):
    with warnings.catch_warnings(action="ignore"):
        return pysearch.load_trees(path)


@both
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_fixtures_give_their_answers(pair, path):
    found = load(path)
    lines = path.with_suffix(".answers").read_text().splitlines()
    answers = [line.split() for line in lines if not line.startswith(";")]
    assert list(dict.fromkeys(name for name, *_ in answers)) == list(found)
    for name, function, alpha, beta, value, read in answers:
        result = getattr(pair, function)(found[name], float(alpha), float(beta))
        assert list(result) == [Fraction(value), int(read)], (name, function)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
@pytest.mark.parametrize(("alpha", "beta"), WINDOWS)
def test_the_pairs_agree_on_fixtures(path, alpha, beta):
    for tree in load(path).values():
        for name, truth in ("maximin", plain(tree)), ("minimax", plain(tree, False)):
            value, read = getattr(lisp.search, name)(tree, alpha, beta)
            assert getattr(pysearch, name)(tree, alpha, beta) == (value, read)
            assert sorted([alpha, value, beta])[1] == sorted([alpha, truth, beta])[1]


def test_the_real_handout_has_the_same_trees_as_the_fixture(data):
    with pytest.warns(lisp.Notice, match="lines 56, 57") as notices:
        found = pysearch.load_trees(data / "handout/assignment5.txt")
    assert list(found.items()) == list(load(FIXTURES / "cs161.lsp").items())
    assert len(notices) == 1


@both
@given(trees(), windows)
def test_the_value_is_minimax_or_a_bound_on_it(pair, tree, window):
    assert pair.maximin(tree)[0] == plain(tree)
    assert pair.minimax(tree)[0] == plain(tree, False)
    (alpha, beta), truth = window, plain(tree)
    value, _ = pair.maximin(tree, alpha, beta)
    assert value == truth or truth <= value <= alpha or beta <= value <= truth


@both
@given(trees(), windows)
def test_negating_the_tree_swaps_the_players(pair, tree, window):
    alpha, beta = window
    value, read = pair.maximin(tree, alpha, beta)
    assert list(pair.minimax(mapped(lambda x: -x, tree), -beta, -alpha)) == [-value, read]


@both
@given(trees(), leaves)
def test_unread_leaves_do_not_matter(pair, tree, other):
    seen = set()

    class Watched(Fraction):
        def __gt__(self, other):
            seen.add(id(self))
            return Fraction(self) > other

        def __lt__(self, other):
            seen.add(id(self))
            return Fraction(self) < other

    watched = mapped(lambda x: Watched(max(-99, min(x, 99))), [tree])
    answer = pair.maximin(watched)
    changed = mapped(lambda x: Fraction(x) if id(x) in seen else other, watched)
    assert len(seen) == answer[1]
    assert pair.maximin(changed) == answer


@both
@given(st.integers(1, 5), st.integers(0, 5))
def test_best_ordered_trees_take_knuth_and_moores_count(pair, b, d):
    def best_first(value, depth, sign):
        if depth == 0:
            return value
        return [best_first(value - sign * worse, depth - 1, -sign) for worse in range(b)]

    expected = [0, b ** math.ceil(d / 2) + b ** (d // 2) - 1]
    assert list(pair.maximin(best_first(0, d, 1))) == expected
    assert list(pair.minimax(best_first(0, d, -1))) == expected


@both
def test_wide_deep_and_other_shapes(pair):
    assert list(pair.maximin(list(range(1_000_000)))) == [999_999, 1_000_000]
    assert list(pair.maximin(((1, 2), (3, 4)), beta=100)) == [3, 4]
    value, _ = pair.maximin(hy.read("((1/3 2) (0.25 4))"), hy.read("-9"), hy.read("9"))
    assert value == Fraction(1, 3)
    assert type(pair.minimax(hy.read("(7 8)"))[0]) is int
    deep = 7
    for _ in range(MAX_DEPTH):
        deep = [deep]
    assert list(pair.minimax(deep)) == [7, 1]


def test_the_results_have_the_promised_types():
    assert lisp.search.maximin([[1, 2], [3, 4]]) == [3, 4]
    assert pysearch.minimax([[1, 2], [3, 4]])._asdict() == {"value": 2, "leaves": 3}


@both
@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([[]], "empty list"),
        ([[1, [(), 2]]], "empty list"),
        ([[1, "2"]], "not a number: '2'"),
        ([[None]], "not a number: None"),
        ([[True]], "not a number: True"),
        ([[1j]], "not a number: 1j"),
        ([hy.read("(1 x)")], "not a number: 'x'"),
        ([[1, math.nan]], "a leaf is NaN"),
        ([1, math.nan], "alpha is NaN"),
        ([1, 0, "9"], "beta is not a number"),
        ([1, 3, 3], "alpha must be less than beta"),
        ([1, 4, 3], "alpha must be less than beta"),
    ],
)
def test_errors_say_which(pair, arguments, complaint):
    for search in pair.maximin, pair.minimax:
        with pytest.raises(TreeError, match=complaint):
            search(*arguments)


@both
def test_a_list_inside_itself_is_refused(pair):
    loop = []
    loop.append(loop)
    with pytest.raises(TreeError, match="nested past the limit"):
        pair.maximin(loop)
