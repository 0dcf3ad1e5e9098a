"""Each known bug is named, none is taken for another, and an unknown one is not guessed at."""

import pytest

from pysearch import check
from tests.grading.students import STYLES, altered, student, with_bugs

WORDS = {
    "ties": "ties are not cut",
    "no-deep-cuts": "no deep cuts",
    "no-pruning": "no pruning",
    "swapped": "MAX and MIN are swapped",
    "same-player": "do not alternate",
    "inner-nodes": "inner nodes are counted",
    "sentinel": "in place of infinity",
    "uniform-depth": "uniform depth is assumed",
    "two-children": "two children are assumed",
}


@pytest.mark.parametrize("style", STYLES)
def test_every_style_passes_without_a_bug(style):
    assert check(*student(style))


@pytest.mark.parametrize("where", ["both", "MAXIMIN", "MINIMAX"])
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("bug", WORDS)
def test_a_bug_is_named_and_no_other(bug, style, where):
    in_max, in_min = ([bug] if where in ("both", name) else [] for name in ("MAXIMIN", "MINIMAX"))
    report = check(*student(style, in_max, in_min))
    assert not report
    assert report.bugs == (bug,)
    assert [name for name, words in WORDS.items() if words in report.diagnosis] == [bug]
    if where == "both":
        assert "alone" not in report.diagnosis
    elif bug not in ("sentinel", "uniform-depth", "two-children"):
        assert f"in {where} alone" in report.diagnosis


@pytest.mark.parametrize("bug", WORDS)
def test_a_bug_is_named_when_the_functions_do_not_call_each_other(bug):
    report = check(student()[0], with_bugs(bug)[1])
    assert report.bugs == (bug,)
    assert report.counterexample.function == "minimax"


@pytest.mark.parametrize("sentinel", [0, 1, 100, 999, 10_000, 999_999_999])
def test_a_sentinel_is_given_by_its_value(sentinel):
    report = check(*with_bugs("sentinel", sentinel=sentinel))
    assert f"MAX starts from {-sentinel} and MIN starts from {sentinel}" in report.diagnosis


def test_a_sentinel_past_every_leaf_is_as_good_as_infinity():
    assert check(*with_bugs("sentinel", sentinel=10**9))


def test_a_sentinel_does_not_hide_a_bug_in_the_counts():
    assert check(*with_bugs("sentinel", "ties")).bugs == ("sentinel", "ties")


@pytest.mark.parametrize("style", ["soft", "hard-alpha"])
@pytest.mark.parametrize("other", ["inner-nodes", "no-deep-cuts"])
def test_two_bugs_at_once(other, style):
    assert check(*with_bugs("ties", other, style=style)).bugs == ("ties", other)


def test_right_to_left():
    assert check(*with_bugs("right-to-left")).bugs == ("right-to-left",)


def test_a_window_that_is_ignored():
    pair = [lambda tree, *_, f=f: f(tree, -1e30, 1e30) for f in student()]
    assert check(*pair).bugs == ("window-ignored",)


def test_a_counter_that_is_never_reset():
    counts = [7]
    report = check(*altered(lambda value, leaves, _: counts.append(leaves) or [value, sum(counts)]))
    assert report.bugs == ("no-reset",)


def test_the_stages_of_the_work_are_told_apart():
    plain = altered(lambda value, *_: value, with_bugs("no-pruning"))
    stages = [
        ([lambda tree, f=f: f(tree, -1e30, 1e30) for f in plain], "with the tree alone"),
        (plain, "a value with no count yet"),
        (altered(lambda value, *_: [value, 0]), "the count is always 0"),
        (with_bugs("no-pruning"), "all values right; the counts are those of no pruning"),
    ]
    for pair, words in stages:
        report = check(*pair)
        assert not report
        assert report.diagnosis.startswith("all values right")
        assert words in report.diagnosis


@pytest.mark.parametrize(
    "change",
    [
        lambda value, leaves, _: [leaves, value],
        lambda value, leaves, _: [value, leaves, 0],
        lambda value, leaves, _: [[value], leaves],
        lambda value, leaves, _: [value],
        lambda value, leaves, _: {"value": value, "leaves": leaves},
        lambda value, leaves, _: f"({value} {leaves})",
        lambda value, leaves, _: [value, True] if leaves == 1 else [value, leaves],
        lambda value, leaves, _: [float("nan"), leaves],
        lambda value, leaves, _: None,
    ],
)
def test_the_wrong_shape(change):
    report = check(*altered(change))
    assert not report
    assert report.bugs == ("shape",)


@pytest.mark.parametrize(
    "pair",
    [
        altered(lambda value, leaves, _: [value, leaves + 1]),
        altered(lambda value, leaves, _: [value, leaves * 2]),
        altered(lambda value, leaves, _: [value + 1, leaves]),
        altered(lambda value, leaves, _: [-value, leaves]),
        altered(lambda value, leaves, _: [abs(value), leaves]),
        altered(lambda value, leaves, _: [0, leaves]),
        altered(lambda value, leaves, _: [value, min(leaves, 20)]),
        altered(lambda value, leaves, tree: [value + (len(tree) == 6), leaves]),
        altered(lambda value, leaves, tree: [value + (tree == [2, [1, 3]]), leaves]),
        altered(lambda value, leaves, _: [value, leaves + (value == 61)], with_bugs("ties")),
        student("soft", ["ties"], ["no-pruning"]),
    ],
)
def test_an_unknown_bug_is_not_guessed_at(pair):
    report = check(*pair)
    assert not report
    assert report.bugs == ()
    assert "no known bug fits" in report.diagnosis


def test_a_few_cases_name_nothing():
    groups = list(check(*student()).groups)
    report = check(*with_bugs("ties"), trees=[[[5, 5], [5, 5]]], skip=groups)
    assert report.bugs == ()
    assert not report
