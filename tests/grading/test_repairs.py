"""Bugs that are named by trying the edit which would mend them, and other hints from the source."""

import pytest

from pysearch import check
from pysearch.grading import check_text
from tests.grading import struggling
from tests.grading.samples import GOOD, HARD, PYTHON, RIGHT, TIES
from tests.grading.students import altered, with_bugs

# One for each kind of edit and for each newer model of a count. The rest run by hand.
CHOSEN = "01 02 04 05 11 15 17 19 20 22 24 25 30 33 35 36 37 39 41 44 54 57 60 71 75 83 89"
STRUGGLING = [each for each in struggling.solutions() if each[0][:2] in CHOSEN.split()]


@pytest.mark.parametrize(("name", "text", "right"), STRUGGLING, ids=[s[0] for s in STRUGGLING])
def test_a_struggling_students_mistake_is_named(name, text, right):
    assert set(check_text(text, name).bugs) in right


@pytest.mark.parametrize(
    ("name", "bugs"),
    [
        ("swapped-window", ("swapped-window",)),
        ("global-setq", ("shared-variables",)),
        ("two-bugs", ("ties", "end-of-list")),
        ("atom-before-null", ("atom-before-null",)),
        ("swallowed-clause", ("swallowed-clause",)),
    ],
)
def test_the_shared_cases(graded, data, name, bugs):
    assert graded((data / f"cases/solutions/{name}.lsp").read_text()).bugs == bugs


def test_a_repair_gives_its_line_and_changes_no_mark(graded):
    text = PYTHON.replace("best = min(best, value)", "best = min(best, read)", 1)
    assert "no known bug fits" in graded(text, name="hw5.py", trust=True).diagnosis
    report = graded(HARD.replace("(min beta", "(max beta"))
    assert report.diagnosis == "hw5.lsp:20 has max where min is needed"
    assert report.marks.values < 0.1


def test_a_repair_that_never_ends_costs_nothing(graded):
    text = "(defun wait (x) (loop until (>= x 0)) x)"  # which loops once its test is turned round
    text += GOOD.replace("(list tree 1)", "(list (+ tree (wait 7)) 1)")
    report = graded(text, seconds=2)
    assert (report.verdict, report.bugs) == ("failed", ())


@pytest.mark.parametrize(
    "path", [path for path in RIGHT if "\t" not in path.read_text()], ids=lambda path: path.stem
)
def test_indentation_finds_the_line_of_a_lost_or_an_extra_parenthesis(path):
    lines = path.read_text().split("\n")
    ends = [n for n, line in enumerate(lines) if line.endswith("))") and ";" not in line]
    for number in ends[::4]:
        for line, words in (lines[number][:-1], "lacks a )"), (lines[number] + ")", "a ) too many"):
            text = "\n".join([*lines[:number], line, *lines[number + 1 :]])
            fault = check_text(text).fault
            assert (fault.line, words in fault.message) == (number + 1, True), text


def test_with_no_indentation_there_is_no_guess():
    flat = "\n".join(
        line.strip() for line in GOOD.replace("(list tree 1)", "(list tree 1", 1).split("\n")
    )
    assert "indentation" not in check_text(flat).diagnosis


def test_the_leaf_that_should_have_been_cut_is_named_only_if_it_was_read():
    assert check_text(TIES).counterexample.lines["it read"] == "leaf 3 (the 2), which should be cut"
    assert "it read" in check(*with_bugs("no-pruning")).counterexample.lines
    miscounting = altered(lambda value, leaves, _: [value, leaves + (leaves > 3)])
    assert "it read" not in check(*miscounting).counterexample.lines
