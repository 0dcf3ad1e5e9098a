import json
import subprocess
import sys
from fractions import Fraction

import hy
import numpy as np
import pytest

import lisp
import pysearch
from lisp import search
from pysearch import check
from tests.grading.samples import doing
from tests.grading.students import altered, student, with_bugs


@pytest.mark.parametrize("module", [pysearch, search])
def test_the_projects_own_pairs_pass(module):
    report = check(module.maximin, module.minimax)
    assert report
    assert (report.score, report.diagnosis, report.counterexample) == (1, None, None)


@pytest.mark.parametrize(
    "change",
    [
        lambda value, leaves, _: (value, leaves),
        lambda value, leaves, _: [float(value), float(leaves)],
        lambda value, leaves, _: [Fraction(value), np.int64(leaves)],
        lambda value, leaves, _: np.array([value, leaves]),
        lambda value, leaves, _: hy.as_model([value, leaves]),
        lambda value, leaves, tree: tree.clear() or [value, leaves],
    ],
)
def test_any_pair_of_numbers_will_do_and_the_tree_may_be_spoilt(change):
    assert check(*altered(change))


def test_values_and_counts_are_each_half_of_the_score():
    report = check(*altered(lambda value, leaves, tree: [value, leaves + (len(tree) == 6)]))
    assert report.groups["handout"] == (26, 24, 26, 24)  # tree62, for each player
    assert report.score == pytest.approx(1 / 2 + (7 + 24 / 26) / 16)
    assert report.percent == "99%"


def test_the_handout_alone_misses_a_tie():
    report = check(*with_bugs("ties"))
    assert (report.groups["handout"].rate, report.groups["ties"].rate) == (1, 0)


@pytest.mark.parametrize(
    ("pair", "group"),
    [
        (with_bugs("ties"), "ties"),
        (with_bugs("sentinel", sentinel=999), "large"),
        (with_bugs("uniform-depth"), "ragged"),
    ],
)
def test_skipping_a_group_forgives_its_bug(pair, group):
    assert not check(*pair)
    assert check(*pair, skip=group)


def test_an_error_is_the_verdict_with_its_line():
    def broken(tree, alpha, beta):
        return json.loads("{")

    report = check(broken, student()[1])
    assert report.verdict == "error"
    assert f"{__file__}:{broken.__code__.co_firstlineno + 1}: JSONDecodeError" in report.diagnosis


def test_endless_recursion_and_exit_are_verdicts():
    def endless(tree, alpha, beta):  # Python 3.15.1 never stops a recursion through f(*arguments)
        return endless(tree, alpha, beta)

    assert check(endless, endless).verdict == "endless recursion"
    assert check(lambda *_: sys.exit(), student()[1]).verdict == "error"


def test_a_missing_function_leaves_the_other_its_marks():
    report = check(student()[0], None)
    assert (report.bugs, report.score) == (("missing",), 0.5)
    assert "minimax" in report.diagnosis


def test_a_failing_call_can_be_shown_in_lisp():
    example = check(*with_bugs("ties"), notation="lisp").counterexample
    assert example.call == "(maximin '(1 (1 2)) -999 999)"


def test_answers_that_change_are_remarked_on():
    calls = []
    pair = altered(lambda value, leaves, _: calls.append(0) or [value, len(calls)])
    assert "different answers" in str(check(*pair))


def test_it_drops_into_pytest(tmp_path):
    test = "import pysearch as p\ndef test_pair(): assert p.check(p.minimax, p.maximin)"
    (tmp_path / "test_homework.py").write_text(test)
    command = [sys.executable, "-m", "pytest", "-q"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert "MAX and MIN are swapped; try m" in done.stdout


def test_an_error_in_loaded_lisp_is_shown_at_its_own_line(tmp_path):
    (file := tmp_path / "hw5.lsp").write_text(doing("(car alpha)"))
    program = lisp.load(file)
    report = check(program.maximin, program.minimax)
    assert (report.fault.file, report.fault.line) == (str(file), 2)
    assert "environment.py" not in str(report)
