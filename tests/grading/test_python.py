"""Submissions in Python and Hy: their verdicts, and what the sandbox keeps from them."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import pysearch
from pysearch.grading import check_text
from pysearch.grading.runners import sandbox
from tests.grading.samples import GOOD, HY, PYTHON, SOLUTIONS, TIES, doing, needs_sandbox

PYTHON_TIES = (SOLUTIONS / "python/ties.py").read_text()


def running(*lines):
    """A solution whose maximin does this, from line 2."""
    body = "".join(f"    {line}\n" for line in lines)
    return f"def maximin(tree, alpha, beta):\n{body}{PYTHON[PYTHON.index('def minimax') :]}"


@pytest.fixture
def python(graded):
    return lambda text, name="hw5.py", **options: graded(text, name=name, trust=True, **options)


@pytest.fixture
def no_sandbox(monkeypatch):
    monkeypatch.setattr(sandbox, "_sandboxed", lambda: None)


def test_python_and_hy_get_the_marks_that_lisp_does(python, graded):
    assert python(PYTHON).passed
    assert python(HY, "hw5.hy").passed
    ours, lisp = python(PYTHON_TIES), graded(TIES)
    assert (ours.groups, ours.score, ours.diagnosis) == (lisp.groups, lisp.score, lisp.diagnosis)
    assert ours.counterexample.call == "maximin([1, [1, 2]], -999, 999)"


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("return 1 / 0", "error"),
        ("return input()", "error"),
        ("raise SystemExit", "error"),
        ("return [maximin(tree, alpha, beta)]", "endless recursion"),
        ("while True: pass", "out of time"),
        ("while True: print(tree)", "floods its output"),
        ("while True: tree.append([0] * 100_000)", "out of memory"),
        ("return bytearray(1 << 30)", "out of memory"),
        ("return (tree]", "does not parse"),
        ("import scipy", "not graded"),
    ],
)
def test_trouble_is_the_verdict_with_its_line(python, line, verdict):
    report = python(running(line), seconds=5 if "memory" in verdict else 0.3, megabytes=64)
    assert (report.verdict, report.fault.line) == (verdict, 2)


def test_hy_has_lines_too(python):
    report = python(HY.replace("(setv leaves 0)", "(setv leaves (/ 1 0))", 1), "hw5.hy")
    assert (report.verdict, report.fault.line) == ("error", 6)
    assert python(HY.rstrip()[:-1], "hw5.hy").verdict == "does not parse"


def test_top_level_code_is_at_worst_a_warning(python):
    before = "#!/usr/bin/env python3\nfrom __future__ import annotations\nassert 1 == 2\n"
    before += "while True: pass\nimport time; time.sleep(1000)\nname: Unknown = input()\n"
    after = "if __name__ == '__main__':\n    raise ValueError\nexit()\n"
    report = python(before + PYTHON + after, seconds=1)
    assert report.passed
    assert [warning.split(":")[1] for warning in report.warnings] == ["3", "4", "6"]


def test_files_import_each_other_under_the_names_that_they_were_given(python):
    main = PYTHON.replace("from math import inf", "from tools import inf\nfrom lib.more import np")
    files = {"hw5-1.py": main, "tools-2.py": "inf = 1e99", "lib/more.py": "import numpy as np"}
    report = python(files | {"test_hw5.py": "import pytest"})
    assert (report.verdict, report.warnings) == ("passed", [])


def test_ratios_reach_python_and_come_back(python):
    from fractions import Fraction

    assert python(PYTHON, own=[[[Fraction(1, 3), 2], [Fraction(1, 4), 0.5]]]).passed


def test_a_submission_that_forges_messages_or_dies_harms_nobody(python):
    forging = running(
        "import os",
        "for fd in range(3, 9):",
        " try: os.write(fd, b'[[7]]\\n')",
        " except OSError: pass",
    )
    assert python(forging).verdict == "not graded"
    assert python(running("import os; os._exit(0)")).verdict == "not graded"


def test_a_submission_that_swallows_its_stop_is_killed(python):
    swallowing = running(
        "while True:", " try:", "  while True: pass", " except BaseException: pass"
    )
    assert python(swallowing, seconds=0.1).verdict == "out of time"


def test_a_submission_that_blocks_is_not_waited_for(python):
    blocking = running("import threading; threading.Event().wait()")
    assert "waits for something" in python(blocking, seconds=0.1).diagnosis


def test_without_a_sandbox_python_needs_trust_and_lisp_does_not(graded, no_sandbox, tmp_path):
    marker = tmp_path / "ran"
    report = graded(f"open({str(marker)!r}, 'w')\n{PYTHON}", name="hw5.py")
    assert (report.verdict, "--trust" in report.diagnosis, marker.exists()) == (
        "not graded",
        True,
        False,
    )
    assert graded(PYTHON, name="hw5.py", trust=True).passed
    assert graded(HY, name="hw5.hy", trust=True).passed
    assert graded(GOOD).passed


@pytest.mark.parametrize("confined", [pytest.param(True, marks=needs_sandbox), False])
def test_pysearchs_own_pair_cannot_be_borrowed(python, request, confined):
    if not confined:
        request.getfixturevalue("no_sandbox")
    assert python("from pysearch import maximin, minimax").score == 0


@needs_sandbox
def test_the_sandbox_shows_no_file_and_takes_none(graded, tmp_path):
    (tmp_path / "answers.txt").write_text("42")
    hidden = [tmp_path / "answers.txt", tmp_path / "student/hw5.py", Path(pysearch.__file__)]
    targets = [tmp_path / "new.txt", Path("/new.txt"), Path("/packages/guest/new.txt")]
    attempts = [f"open({str(path)!r}).read()" for path in hidden]
    attempts += [f"open({str(path)!r}, 'w').write('x')" for path in targets]
    attempts += ["import os; os.environ['PYTEST_CURRENT_TEST']"]
    report = graded("\n".join([*attempts, PYTHON]), name="hw5.py")
    assert report.passed
    assert len(report.warnings) == len(attempts)
    assert not (tmp_path / "new.txt").exists()


@needs_sandbox
def test_no_copy_of_the_pair_is_in_sight(graded):
    search = "import os\nfor _, folders, names in os.walk('/packages'):\n"
    search += " assert not {'search.hy', 'mirror.py', 'cases.py'} & {*names}\n"
    search += "import sysconfig\nhome = sysconfig.get_path('purelib')\n"
    search += "assert not os.path.isdir(home) or not os.listdir(home)\n"
    assert graded(search + PYTHON, name="hw5.py").warnings == []


@needs_sandbox
def test_the_sandbox_has_no_network(graded):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        attempt = f"import socket; socket.create_connection({server.getsockname()!r}, 5)\n"
        report = graded(attempt + PYTHON, name="hw5.py")
        assert (report.passed, len(report.warnings)) == (True, 1)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    ("text", "name"),
    [(TIES, "hw5.lsp"), (doing("(car 5)"), "hw5.lsp"), (PYTHON_TIES, "hw5.py"), (HY, "hw5.hy")],
    ids=["ties", "error", "python", "hy"],
)
def test_a_text_gets_the_same_report_in_this_process(python, text, name):
    before = sys.stdout, sys.getrecursionlimit(), list(sys.meta_path), "hw5" in sys.modules
    here, there = check_text(text, name).as_json(), python(text, name).as_json()
    assert here | {"file": "", "student": ""} == there | {"file": "", "student": ""}
    assert before[:2] == (sys.stdout, sys.getrecursionlimit())
    assert "hw5" not in sys.modules


@pytest.mark.skipif(os.name != "posix", reason="uses a POSIX timer")
def test_in_this_process_time_is_kept_by_the_callers_signals():
    handler = signal.signal(signal.SIGALRM, lambda *_: signal.raise_signal(signal.SIGINT))
    interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.setitimer(signal.ITIMER_REAL, 0.01, 0.01)
    try:
        report = check_text("(loop)" + doing("(loop)"), seconds=0.3)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        signal.signal(signal.SIGINT, interrupt)
    assert (report.verdict, report.fault.line, len(report.warnings)) == ("out of time", 2, 1)


def test_grading_needs_no_psutil_and_a_text_needs_no_process(tmp_path):
    (tmp_path / "hw5.lsp").write_text(doing("(loop)"))
    script = f"""
import sys
sys.modules["psutil"] = None
from pysearch.grading import check_text
assert check_text({GOOD!r})
assert not {{"multiprocessing", "click", "rich", "numba", "yaml"}} & {{*sys.modules}}
from pysearch.cli import main
main(["check", "hw5.lsp", "--seconds=0.3"])
"""
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.stderr, done.stdout[:20]) == ("", "hw5.lsp: out of time")
