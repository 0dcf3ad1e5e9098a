"""One mistake costs the same, within five points, in every style and language."""

import re

import pytest

from pysearch import check
from pysearch.grading import Assignment, check_text
from tests.grading import struggling
from tests.grading.samples import GOOD, HY, PYTHON
from tests.grading.students import STYLES, student, with_bugs

REST = """
(defun maximin (tree alpha beta)
  (cond ((null tree) (list alpha 0))
        ((numberp tree) (list tree 1))
        ((>= alpha beta) (list beta 0))
        (t (let* ((head (minimax (car tree) alpha beta))
                  (tail (maximin (cdr tree) (max alpha (car head)) beta)))
             (list (car tail) (+ (cadr head) (cadr tail)))))))

(defun minimax (tree alpha beta)
  (cond ((null tree) (list beta 0))
        ((numberp tree) (list tree 1))
        ((>= alpha beta) (list alpha 0))
        (t (let* ((head (maximin (car tree) alpha beta))
                  (tail (minimax (cdr tree) alpha (min beta (car head)))))
             (list (car tail) (+ (cadr head) (cadr tail)))))))
"""
WRITTEN = {name: text for name, text, _ in struggling.solutions()}
SHARED = PYTHON.replace("    if not", "    global best, leaves\n    if not")


def spoilt(name, text, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return name, text


MISTAKES = {
    "shared-variables": [
        ("11.lsp", WRITTEN["11.lsp"]),  # all of whose values are right
        ("69.lsp", WRITTEN["69.lsp"]),
        ("a.py", SHARED),
        spoilt("a.hy", HY, "(setv leaves 0)", "(global leaves) (setv leaves 0)"),
    ],
    "bare-leaf": [
        spoilt("a.lsp", REST, "(list tree 1)", "tree"),
        spoilt("a.py", PYTHON, "return tree, 1", "return tree"),
        spoilt("a.hy", HY, "[tree 1]", "tree"),
    ],
    "wrong-bound": [
        ("24.py", WRITTEN["24.py"]),
        spoilt("a.hy", HY, "(setv beta (min beta value))", "(setv alpha (min alpha value))"),
    ],
    "last-value": [
        spoilt("a.py", PYTHON, "return best,", "return value,"),
        spoilt("a.hy", HY, "[alpha leaves]", "[value leaves]", "[beta leaves]", "[value leaves]"),
    ],
    "wrong-extreme": [
        spoilt("a.lsp", GOOD, "most-positive-fixnum", "most-negative-fixnum"),
        spoilt("a.py", PYTHON, "= inf, 0", "= float('-inf'), 0"),
    ],
    "only-ties": [
        spoilt("a.lsp", REST, "(>= alpha", "(= alpha"),
        spoilt("a.py", PYTHON, ">=", "==", "<=", "=="),
    ],
    "dropped-count": [
        spoilt("a.py", PYTHON, "break", "return best, 0"),
        spoilt("b.py", PYTHON, "break", "return best, read"),
    ],
}


@pytest.mark.parametrize("bug", MISTAKES)
def test_in_every_language(bug):
    reports = [check_text(text, name) for name, text in MISTAKES[bug]]
    assert {report.bugs for report in reports} == {(bug,)}
    scores = [report.score for report in reports]
    assert max(scores) - min(scores) <= 0.05 + 1e-9
    for report in reports:
        has_values = all(tally.values == tally.cases for tally in report.groups.values())
        assert report.score >= 0.5 if has_values else report.score < 0.5
        # What is printed adds up, give or take its rounding.
        values, counts = re.search(r"values earn (\d+)% and counts (\d+)%", str(report)).groups()
        changes = map(int, re.findall(r"(?m)^  ([-+]\d+)% ", str(report)))
        total = (int(values) + int(counts)) / 2 + sum(changes)
        assert total == pytest.approx(100 * report.score, abs=1.5)


@pytest.mark.parametrize(
    "bug",
    [
        *("ties", "no-deep-cuts", "no-pruning", "right-to-left", "inner-nodes"),
        *("swapped", "same-player", "sentinel", "two-children", "uniform-depth"),
    ],
)
def test_in_every_style(bug):
    scores = [check(*with_bugs(bug, style=style)).score for style in STYLES]
    assert max(scores) - min(scores) <= 0.05


def test_a_slip_is_paid_for_beside_what_else_is_wrong():
    plain = check(*with_bugs("no-pruning")).score
    report = check(*with_bugs("swapped", "no-pruning"))
    assert report.bugs == ("swapped", "no-pruning")
    assert report.score == pytest.approx(0.45 * plain)


def test_a_lost_parenthesis_costs_the_same_whether_or_not_it_is_made_up_later():
    lost = REST.replace("(list tree 1))", "(list tree 1) ; a leaf (", 1)
    made_up = lost.replace(")\n\n", "))\n\n")
    reports = [check_text(text) for text in (lost, made_up)]
    assert [(each.verdict, each.score) for each in reports] == [
        ("does not parse", 0.45),
        ("error", 0.45),
    ]
    assert check_text(HY.replace("(+= leaves read)", "(+= leaves read", 1), "a.hy").score == 0.45
    assert check_text("(defun maximin (tree a b)\n  (list 0 0)\n").score == 0


def test_a_slip_that_few_trees_reach_keeps_its_marks():
    wide = "    if isinstance(tree, list) and len(tree) == 6:\n"
    wide += "        return maximin([tree[0], [tree[1:]]], beta, alpha)\n"
    text = PYTHON.replace("    best, leaves = -inf", wide + "    best, leaves = -inf")
    report = check_text(text, "a.py")
    assert (report.bugs, report.marks.adjustments) == (("swapped-window",), {})
    assert report.score > 0.9


@pytest.mark.parametrize(("penalty", "score"), [(0.2, 0.8), (1, 0)])
def test_the_assignment_sets_what_a_slip_costs(penalty, score):
    assignment = Assignment.parse(f"[penalties]\nslip = {penalty}")
    assert check(*student()[::-1], assignment=assignment).score == pytest.approx(score, abs=0.01)
