"""Lisp solutions, right and wrong, with CLISP as the judge of which is which."""

import shutil

import pytest

from tests.grading import mutants
from tests.grading.samples import GOOD, RIGHT, SOLUTIONS, WRONG, doing

needs_clisp = pytest.mark.skipif(not shutil.which("clisp"), reason="clisp is not installed")


@pytest.mark.parametrize("path", RIGHT, ids=lambda path: path.stem)
def test_a_right_solution_passes(graded, path):
    report = graded(path.read_text())
    assert (report.verdict, report.warnings) == ("passed", [])


@pytest.mark.parametrize("path", WRONG, ids=lambda path: path.stem)
def test_a_wrong_solution_has_the_bug_that_it_is_named_for(graded, path):
    assert graded(path.read_text()).bugs == (path.stem,)


@needs_clisp
def test_clisp_agrees_about_the_samples(tmp_path):
    mutants.write_cases(tmp_path / "cases", 150)
    assert len(RIGHT) >= 8
    assert [path for path in RIGHT + WRONG if mutants.is_right(path, tmp_path / "cases")] == RIGHT


@needs_clisp
def test_no_wrong_mutant_passes(tmp_path):
    reports, missed = mutants.trial(tmp_path, every=211, number=2000)
    assert missed == []
    assert {"passed", "failed", "error"} <= {report["verdict"] for report in reports}


@pytest.mark.parametrize(
    ("sample", "old", "new", "bug"),
    [
        ("fail-hard", "(>= alpha beta)", "(> alpha beta)", "ties"),
        ("fail-hard", "((<= beta alpha) (list alpha 0))", "", "no-pruning"),
        (
            "fail-hard",
            "(minimax (car tree) alpha beta)",
            "(minimax (car tree) alpha 1d99)",
            "no-deep-cuts",
        ),
        ("fail-hard", "(minimax (car tree)", "(maximin (car tree)", "same-player"),
        ("fail-soft", "(setq alpha (max alpha best))", "", "no-pruning"),
        ("fail-soft", "(leaves 0)", "(leaves 1)", "inner-nodes"),
        ("fail-soft", "most-negative-fixnum", "0", "sentinel"),
        ("fail-soft", "(child tree)", "(child (list (car tree) (cadr tree)))", "two-children"),
        ("global-counter", "(setq count 0)", "", "no-reset"),
        ("global-counter", "(>= value beta)", "(> value beta)", "ties"),
        (
            "global-counter",
            "(dolist (child tree",
            "(dolist (child (if (atom (car tree)) (mapcar #'+ tree) tree)",
            "uniform-depth",
        ),
        ("two-lets", "(list alpha 0)", "(list alpha 1)", "end-of-list"),
        ("loop", "while (< alpha beta)", "while (<= alpha beta)", "ties"),
        ("negamax", "(>= alpha beta)", "(> alpha beta)", "ties"),
    ],
)
def test_one_edit_to_a_right_solution_is_diagnosed(graded, sample, old, new, bug):
    text = (SOLUTIONS / f"right/{sample}.lsp").read_text()
    assert old in text
    assert graded(text.replace(old, new)).bugs == (bug,)


def test_a_bound_that_comes_back_is_not_taken_for_a_sentinel(graded):
    text = (SOLUTIONS / "right/two-lets.lsp").read_text()
    report = graded(text.replace("((null tree) (list alpha 0))", ""))
    assert report.bugs == ("no-base-case",)


@pytest.mark.parametrize(
    ("result", "got"),
    [
        ("(first r)", "1"),
        ("(cons (first r) (second r))", "(1 . 1)"),
        ("(vector (first r) (second r))", "#(1 1)"),
        ("(values (first r) (second r))", "(values 1 1)"),
        ("(append r '(0))", "(1 1 0)"),
        ("(list r)", "((1 1))"),
        ("(list* (first r) (second r) 0)", "(1 1 . 0)"),
        ('(format nil "~A" r)', '"(1 1)"'),
        ('(format t "~A" r)', "NIL"),
    ],
)
def test_the_wrong_shape_is_shown_as_lisp_prints_it(graded, result, got):
    text = GOOD.replace("maximin", "best").replace("minimax", "worst")
    for name, helper in ("maximin", "best"), ("minimax", "worst"):
        text += f"(defun {name} (tree a b) (let ((r ({helper} tree a b))) {result}))"
    report = graded(text)
    assert (report.bugs, report.counterexample.got) == (("shape",), got)


def test_a_circular_result_is_only_misshapen(graded):
    assert "shape" in graded(doing("(let ((r (list 1 2))) (setf (cddr r) r) r)")).bugs


def test_plain_minimax_of_one_argument_hears_how_far_it_has_come(graded):
    report = graded("""
        (defun maximin (tree) (if (atom tree) tree (apply #'max (mapcar #'minimax tree))))
        (defun minimax (tree) (if (atom tree) tree (apply #'min (mapcar #'maximin tree))))""")
    assert report.diagnosis.startswith("all values right when called with the tree alone")
    assert report.score == 0.5


def test_nothing_is_predefined(graded):
    report = graded(GOOD[: GOOD.index("(defun minimax")])
    assert (report.verdict, report.bugs) == ("function missing", ("missing",))
    assert "MINIMAX" in report.diagnosis
    assert graded("").score == 0


def test_a_missing_function_is_reported_with_those_that_are_there(graded):
    report = graded(GOOD.replace("maximin", "max-player").replace("minimax", "min-player"))
    assert "MAX-PLAYER" in report.diagnosis


@pytest.mark.parametrize(
    "text",
    [
        GOOD.replace("leaves))))", "leaves)))", 1) + ")",
        GOOD.replace("minimax (tree alpha beta)", "minimax tree alpha beta"),
    ],
    ids=["nested", "malformed"],
)
def test_a_definition_that_does_not_take_effect_is_pointed_at(graded, text):
    report = graded(text)
    assert report.verdict == "function missing"
    assert "hw5.lsp:15:1: the DEFUN of MINIMAX" in report.diagnosis


def test_the_handouts_trees_may_be_pasted_in(graded):
    assert graded((SOLUTIONS.parent / "cs161.lsp").read_text() * 2 + GOOD)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.upper().replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: f"; José\n\f{text}".encode("latin-1"),
    ],
)
def test_however_it_was_saved(graded, save):
    assert graded(save(GOOD))
