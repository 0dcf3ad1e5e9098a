import csv
import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from pysearch.cli.commands.check import command
from pysearch.grading.assignment import GROUPS
from pysearch.grading.reports.spreadsheet import as_text
from tests.grading.samples import GOOD, SOLUTIONS, TIES, doing

CLASS = {
    "=1+1.lsp": doing('(error "=HYPERLINK(1)")'),
    "ada.lsp": GOOD,
    "bo.lsp": TIES,
    "cy.lsp": doing("(loop)"),
    "di.pdf": "%PDF",
    "Zoë/hw5.lsp": GOOD,
}
VERDICTS = ["error", "passed", "failed", "out of time", "not graded", "passed"]


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return folder


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_pass_is_one_line(cli):
    done = cli("check", "fail-hard.lsp", cwd=SOLUTIONS / "right")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == "fail-hard.lsp: passed all 494 cases\n"


def test_the_command_shown_with_a_failure_draws_the_expected_answer(cli):
    done = cli("check", SOLUTIONS / "wrong/ties.lsp")
    assert done.returncode == 1
    assert "expected  (1 2)\n  got       (1 3)" in done.stdout
    arguments = shlex.split(done.stdout.partition("draw it")[2])
    [drawn] = records(cli(*arguments[1:], "--json"))
    assert (drawn["value"], drawn["leaves"]) == (1, 2)


def test_a_class_as_json_and_csv(cli, tmp_path):
    write(tmp_path, CLASS)
    done = cli("check", ".", "--json", "--csv", "grades.csv", "--seconds", 0.7, cwd=tmp_path)
    reports = records(done)
    assert done.returncode == 1
    assert [report["file"] for report in reports] == [name.partition("/")[0] for name in CLASS]
    assert [report["verdict"] for report in reports] == VERDICTS
    assert [report["passed"] for report in reports] == [v == "passed" for v in VERDICTS]
    ties = reports[2]
    rates = [group["passed"] / group["cases"] for group in ties["groups"].values()]
    assert ties["score"] == pytest.approx(1 / 2 + sum(rates) / 16)
    assert [*ties["counterexample"]] == ["function", "tree", "alpha", "beta", "expected", "got"]
    assert ties["counterexample"]["tree"].startswith("(1 (1 ")

    with open(tmp_path / "grades.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["verdict"] for row in rows] == VERDICTS
    assert (rows[0]["file"], rows[5]["file"]) == ("'=1+1.lsp", "Zoë")
    assert not any(cell.startswith("=") for row in rows for cell in row.values())
    assert [rows[n]["score"] for n in (1, 4)] == ["1.0", ""]
    assert (rows[2]["handout"], rows[2]["ties"]) == ("1.0", "0.0")


@pytest.mark.parametrize("cell", ["=A1", "+1", "-x", "@a", " =1", "\t=1", "007", "3-12", "(5)"])
def test_text_that_a_spreadsheet_would_interpret_is_marked(cell):
    assert as_text(cell).startswith("'")


def test_other_text_is_left_alone():
    assert [as_text(cell) for cell in ("ada-1.lsp", "(3 4)", "")] == ["ada-1.lsp", "(3 4)", ""]
    assert as_text("a;=1") == "a;'=1"


def test_a_class_as_a_table(cli, tmp_path):
    done = cli("check", ".", cwd=write(tmp_path, {"ada.lsp": GOOD, "bo.lsp": TIES}))
    lines = done.stdout.splitlines()
    assert lines[1].split() == ["ada.lsp", "passed", "100%"]
    assert "ties are not cut" in lines[2]
    assert lines[-2:] == ["2 submissions: 1 passed, 1 failed", "bugs found: 1 ties"]


def test_a_terminal_gets_a_progress_bar_and_a_table_that_fits(tmp_path):
    pexpect = pytest.importorskip("pexpect")
    write(tmp_path, {"ada.lsp": GOOD, "bo.lsp": TIES})
    line = shlex.join([sys.executable, "-m", "pysearch", "check", str(tmp_path)])
    shown, status = pexpect.run(
        line, withexitstatus=True, env={**os.environ, "TERM": "xterm", "COLUMNS": "80"}
    )
    assert status == 1
    assert b"Grading" in shown
    assert b"0 of 2" in shown
    assert b"ties are not cut: cut as soon as\r\n" + b" " * 28 + b"alpha" in shown


def test_a_console_that_lacks_a_students_letters_still_gets_the_table(cli, tmp_path):
    write(tmp_path, {"李伟.lsp": GOOD, "bo.lsp": ""})
    done = cli("check", tmp_path, env={"PYTHONIOENCODING": "cp1252"})
    assert done.stdout.splitlines()[2].split() == ["??.lsp", "passed", "100%"]


def test_gradescope(cli, tmp_path):
    folder = write(tmp_path, {"in/hw5.lsp": TIES, "in/README.md": "Done."})
    refused = cli("check", "in", "--gradescope", "results.json", cwd=folder)
    assert (refused.returncode, "--single" in refused.stderr) == (2, True)
    cli("check", "in", "--single", "--gradescope", "results.json", "--points", 16, cwd=folder)
    results = json.loads((folder / "results.json").read_text())
    tests = {test["name"]: test for test in results["tests"]}
    assert (tests["handout"]["score"], tests["ties"]["score"], tests["ties"]["max_score"]) == (
        2,
        1,
        2,
    )
    assert results["score"] == pytest.approx(sum(t["score"] for t in tests.values()), abs=1e-3)
    assert "ties are not cut" in results["output"]


def test_own_trees_and_skipped_groups(cli, tmp_path):
    write(
        tmp_path, {"hw5.lsp": TIES, "own.lsp": "(defconstant a '((1/2 2.5) (1/2 7))) (defvar b '5)"}
    )
    assert cli("check", "hw5.lsp", "--skip", "ties", cwd=tmp_path).returncode == 0
    done = cli("check", "hw5.lsp", "--skip=ties", "--trees=own.lsp", "--json", cwd=tmp_path)
    [report] = records(done)
    assert report["groups"]["own"] == {"cases": 2, "passed": 1, "values": 2, "counts": 1}
    assert "ties" not in report["groups"]
    assert "skipped b" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--csv", "a.lsp", "b.lsp"], "a.lsp holds code"),
        (["a.lsp", "--csv", "no/grades.csv"], "folder does not exist"),
        (["a.lsp", "--skip", "tie"], "no group named tie"),
        (["a.lsp", "--seconds", "nan"], "not a number"),
        (["c.lsp"], "does not exist"),
    ],
)
def test_bad_requests_are_refused_and_nothing_is_lost(cli, tmp_path, arguments, words):
    done = cli("check", *arguments, cwd=write(tmp_path, {"a.lsp": GOOD, "b.lsp": GOOD}))
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr
    assert (tmp_path / "a.lsp").read_text() == GOOD


def test_the_help_names_every_group():
    [skip] = [option for option in command.params if option.name == "skip"]
    assert all(group in skip.help for group in GROUPS)


def test_without_fork_the_grades_are_the_same(cli, tmp_path):
    """As on Windows and macOS. A new hash seed in every process also shows that grades repeat."""
    write(tmp_path, {name: CLASS[name] for name in ("ada.lsp", "bo.lsp", "cy.lsp")})
    arguments = ["check", tmp_path, "--json", "--seconds=0.7", "--jobs=2"]
    spawned = cli(*arguments, env={"PYTHONPATH": str(Path(__file__).parents[1] / "foreign")})
    assert [report["verdict"] for report in records(spawned)] == VERDICTS[1:4]
    assert records(spawned) == records(cli(*arguments))


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_no_process_outlives_the_grader(tmp_path, ending):
    write(tmp_path, {f"{n}.lsp": doing("(loop)") for n in range(5)})
    arguments = ["-m", "pysearch", "check", tmp_path, "--jobs=2", "--seconds=100"]
    grader = psutil.Popen([sys.executable, *arguments], stderr=subprocess.PIPE)
    while len(family := grader.children(recursive=True)) < 4:
        assert grader.poll() is None
        time.sleep(0.05)
    grader.send_signal(getattr(signal, ending))
    assert grader.communicate(timeout=30)[1] == b""  # it ends when the last holder of the pipe does
    assert grader.returncode == (130 if ending == "SIGINT" else -9)
    _, alive = psutil.wait_procs(family, timeout=0.5)
    assert {process.status() for process in alive} <= {psutil.STATUS_ZOMBIE}
