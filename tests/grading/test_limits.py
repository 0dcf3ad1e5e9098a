"""Programs that break, run away or reach too far."""

import psutil
import pytest

from tests.grading.samples import GOOD, SOLUTIONS, TIES, doing


@pytest.fixture(autouse=True)
def no_process_is_left():
    before = set(psutil.Process().children())
    yield
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize(
    ("form", "verdict"),
    [
        ("(car 5)", "error"),
        ("(read)", "error"),
        ("(quit)", "error"),
        ("(list (maximin tree alpha beta))", "endless recursion"),
        ("(loop (setq tree (reverse tree)))", "out of time"),
        ("(loop (print tree))", "floods its output"),
        ("(loop (push (make-array 100000) tree))", "out of memory"),
        ("#<tree>", "does not parse"),
        ('(with-open-file (in "answers") (read in))', "error"),
        ("(restart-case 1)", "not graded"),
    ],
)
def test_trouble_in_the_pair_is_its_verdict_with_the_line(graded, form, verdict):
    report = graded(doing(form), seconds=5 if "memory" in verdict else 0.6, megabytes=64)
    assert (report.verdict, report.fault.line) == (verdict, 2)
    assert "hw5.lsp:2:" in report.diagnosis
    assert not report


def test_a_loop_on_one_kind_of_tree_is_shown_with_that_tree(graded):
    stuck = "(if (equal tree '((1 2) (3 4))) (loop))"
    report = graded(GOOD.replace("beta)\n", f"beta) {stuck}\n", 1), seconds=0.5)
    assert (report.verdict, report.fault.line) == ("out of time", 3)
    assert report.counterexample[:2] == ("maximin", [[1, 2], [3, 4]])
    assert 0 < report.score < 0.5


@pytest.mark.parametrize("sample", ["two-lets", "fail-hard"])
def test_a_right_solution_has_room_to_recurse_on_the_largest_trees_allowed(graded, sample):
    deep = 1
    for level in range(100):
        deep = [level, deep]
    text = (SOLUTIONS / f"right/{sample}.lsp").read_text()
    assert graded(text, own=[list(range(10_000)), deep]).passed


def test_one_huge_operation_is_stopped_too(graded):
    report = graded(doing("(let ((n 7)) (loop (setq n (* n n))))"), seconds=0.1)
    assert report.verdict in ("out of time", "error")


def test_an_unclosed_form_is_shown_where_it_should_close(graded):
    report = graded(GOOD.rstrip()[:-1])
    assert (report.verdict, report.score) == ("does not parse", 0.45)
    assert report.fault.line == len(GOOD.splitlines())


@pytest.mark.parametrize(
    "form",
    [
        "(print (maximin tree22 -99 99))",
        "(assert (equal 1 2))",
        '(load "trees.lsp")',
        "(read)",
        "(labels ((down () (1+ (down)))) (down))",
        "(loop)",
        "(loop (print 1))",
    ],
)
def test_trouble_at_top_level_is_a_warning_and_loading_goes_on(graded, form):
    report = graded(f"\n{form}\n{GOOD}", seconds=1.2)
    assert report.passed
    assert [warning[:9] for warning in report.warnings] == ["hw5.lsp:2"]


def test_a_program_reads_its_own_files_and_writes_only_to_memory(graded, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = '(defvar *least* (with-open-file (in "least.txt") (read in)))'
    text += '(with-open-file (out "log" :direction :output) (print 1 out))'
    text += GOOD.replace("most-negative-fixnum", "*least*")
    report = graded({"hw5.lsp": text, "least.txt": "-9999999999"})
    assert (report.verdict, report.warnings, [*tmp_path.rglob("log")]) == ("passed", [], [])


def test_a_definition_after_a_form_that_was_stopped_still_takes_effect(graded):
    text = GOOD.replace("most-negative-fixnum", "*least*") + "(defun least () -9999999999)"
    report = graded(text + "(loop (least))\n(defparameter *least* (least))", seconds=0.4)
    assert (report.passed, len(report.warnings)) == (True, 1)


def test_quitting_at_the_end_and_sleeping_do_no_harm(graded):
    report = graded(f"{GOOD} (sleep 1000) (quit)")
    assert (report.passed, report.warnings) == (True, [])


def test_test_calls_that_never_end_are_not_each_waited_for(graded):
    report = graded(doing("(loop)") + "(print (maximin '(1 2) 0 9))\n" * 30, seconds=0.6)
    assert (report.verdict, report.counterexample.function) == ("out of time", "maximin")
    assert len(report.warnings) == 1


def test_lisp_that_pysearch_lacks_is_never_called_wrong(graded):
    report = graded(f"(handler-bind () 1)\n{TIES}")
    assert (report.verdict, report.score, report.counterexample) == ("not graded", None, None)
    assert "HANDLER-BIND" in report.diagnosis.upper()


def test_lisp_that_pysearch_lacks_does_no_harm_if_it_is_never_reached(graded):
    assert graded(f"(defun save () (restart-case 1))\n{TIES}").bugs == ("ties",)


def test_random_is_seeded(graded):
    text = doing("(list (random 1000000 (make-random-state t)) (random 1000000))")
    assert graded(text).as_json() == graded(text).as_json()


def test_a_students_text_cannot_command_the_terminal(graded):
    report = graded(doing('(error "\x1b[2J\x07~%passed")'), name="\x1b[31m.lsp")
    assert all(line.isprintable() for line in str(report).split("\n"))
    assert "\n" not in report.diagnosis
