"""Scores that can be defended: what each kind of solution earns, and what skipping forgives."""

import pytest

from pysearch import check
from tests.grading.samples import GOOD, HARD, TIES, wrapped
from tests.grading.students import STYLES, altered, student, with_bugs

VALUES_ONLY = altered(lambda value, *_: value, with_bugs("no-pruning"))
STRICT = HARD.replace("(>= alpha beta)", "(> alpha beta)").replace("(<= beta", "(< beta")


def first_leaf(tree):
    return first_leaf(tree[0]) if isinstance(tree, list) else tree


def test_right_values_alone_earn_half():
    report = check(*VALUES_ONLY)
    assert (report.score, report.marks.values, report.marks.counts) == (0.5, 1, 0)


@pytest.mark.parametrize(
    "stub",
    [
        lambda tree, alpha, beta: None,
        lambda tree, alpha, beta: 0,
        lambda tree, alpha, beta: [0, 0],
        lambda tree, alpha, beta: [1, 1],
        lambda tree, alpha, beta: [alpha, 1],
        lambda tree, alpha, beta: [beta, len(tree)],
        lambda tree, alpha, beta: [first_leaf(tree), len(tree)],
    ],
)
def test_a_stub_earns_about_nothing(stub):
    assert check(stub, stub).score <= 0.03


@pytest.mark.parametrize(
    "pair",
    [
        with_bugs("swapped"),
        with_bugs("same-player"),
        with_bugs("two-children"),
        altered(lambda value, leaves, _: [0, leaves]),
        altered(lambda value, leaves, _: [value + 1, leaves]),
    ],
)
def test_lucky_hits_do_not_lift_wrong_values_above_right_ones(pair):
    assert check(*pair).score < 0.5


def test_the_table_and_the_adjustments_add_up_to_the_score(graded):
    strict, soft = graded(STRICT), graded(TIES)
    assert strict.groups["handout"].counts < soft.groups["handout"].counts == 26
    assert strict.score == pytest.approx(soft.score)
    rates = [tally.counts / tally.cases for tally in strict.groups.values()]
    [(reason, change)] = strict.marks.adjustments.items()
    assert strict.score == pytest.approx(0.5 + sum(rates) / 16 + change)
    assert f"{change:+.0%} {reason}" in str(strict)


@pytest.mark.parametrize(
    "text",
    [
        wrapped("(reverse r)"),
        wrapped("(values-list r)"),
        wrapped("(values-list (reverse r))"),
        wrapped("(cons (first r) (second r))"),
        wrapped("r", arguments="a b tree"),
        wrapped("(reverse r)", names=("maximin", "mini-max"))
        .replace("worst", "w")
        .replace("best", "b1"),
        GOOD.replace("maximin", "alpha-value").replace("minimax", "beta-value"),
        "(defvar *n* 0) (defvar *big* 99)" + wrapped("(incf *n* (second r)) (first r)"),
    ],
    ids=["reversed", "values", "both", "dotted", "arguments", "misspelt", "names", "counter"],
)
def test_another_interface_is_graded_through_for_a_tenth(graded, text):
    report = graded(text)
    assert (report.verdict, report.score) == ("failed", 0.9)
    assert all(tally.values == tally.counts == tally.cases for tally in report.groups.values())


def test_a_bug_is_still_found_behind_another_interface(graded):
    report = graded(TIES.replace("maximin", "max-value").replace("minimax", "min-value"))
    assert report.bugs == ("ties", "names")
    assert report.score == pytest.approx(graded(TIES).score - 0.1)
    assert report.counterexample.call.startswith(("(max-value", "(min-value"))


def test_a_stub_or_a_helper_is_not_taken_for_a_missing_function(graded):
    rest = (
        "(defun minmax (tree a b) (list 0 0)) (defun least (tree a b) (list (apply #'min tree) 1))"
    )
    assert graded(GOOD[: GOOD.index("(defun minimax")] + rest).verdict == "function missing"


def open_window(style):
    return [lambda tree, *_, f=f: f(tree, -1e30, 1e30) for f in student(style)]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("group", "pair"),
    [
        ("ties", lambda style: with_bugs("ties", style=style)),
        ("deep-cuts", lambda style: with_bugs("no-deep-cuts", style=style)),
        ("deep-cuts", lambda style: student(style, in_min=["no-deep-cuts"])),
        ("windows", open_window),
        ("ragged", lambda style: with_bugs("uniform-depth", style=style)),
        ("large", lambda style: with_bugs("sentinel", style=style, sentinel=999)),
    ],
)
def test_skipping_a_group_forgives_its_subject_in_every_style(group, pair, style):
    assert not check(*pair(style))
    report = check(*pair(style), skip=group)
    assert (report.passed, report.score) == (True, 1)


def test_skipping_negative_forgives_starting_from_zero(graded):
    for text in (
        GOOD.replace("most-negative-fixnum", "0"),
        HARD.replace("(max alpha (car child))", "(max 0 alpha (car child))"),
    ):
        assert (graded(text).passed, graded(text, skip=["negative"]).passed) == (False, True)


def test_two_groups_forgive_two_faults():
    assert check(*with_bugs("ties", "no-deep-cuts", style="hard"), skip=["ties", "deep-cuts"])


@pytest.mark.parametrize("group", ["ties", "deep-cuts", "windows"])
def test_skipping_forgives_nothing_else(group):
    assert check(*student(), skip=group)
    assert check(*with_bugs("no-pruning"), skip=group).bugs == ("no-pruning",)


def test_a_forgiven_fault_is_neither_named_nor_charged_beside_another():
    report = check(*with_bugs("ties", "no-deep-cuts", style="hard-alpha"), skip="ties")
    assert report.bugs == ("no-deep-cuts",)
    assert report.score == pytest.approx(
        check(*with_bugs("no-deep-cuts"), skip="ties").score, abs=0.05
    )


@pytest.mark.parametrize(
    ("name", "score", "bugs"),
    [
        ("strict-failhard", 0.91, ("ties",)),
        ("values-only", 0.5, ("shape",)),
        ("reversed", 0.9, ("shape",)),
        ("value-and-counter", 0.9, ("names", "shape")),
        ("slow-top-level", 1, ()),
    ],
)
def test_the_shared_cases(graded, data, name, score, bugs):
    report = graded((data / f"cases/solutions/{name}.lsp").read_text(), seconds=2)
    assert (round(report.score, 2), report.bugs) == (score, bugs)
