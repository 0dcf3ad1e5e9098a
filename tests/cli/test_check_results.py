"""The files that `check` and `autograder` write, and those that they must leave alone."""

import csv
import json
import os
import shutil
import subprocess
import sys
import time
import zipfile

import pytest

from tests.grading.downloads import CANVAS, GRADESCOPE, MOODLE, write, zipped
from tests.grading.samples import ASSIGNMENTS, GOOD, TIES, doing

CANVAS_BOOK = """\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 4 (77),Homework 5 (78),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,20.00,(read only)
"Lovelace, Ada",1001,007,ada@example.edu,A,9.00,,90.00
"Turing, Alan",1002,1002,alan,A,8.00,3.00,80.00
"Shannon, Claude",1003,1003,claude,A,7.00,,70.00
"Hopper, Grace",1005,,grace@example.edu,A,7.00,EX,70.00
"Student, Test",1999,,test,A,,,
"""
WORKSHEET = """\
\ufeffIdentifier,"Full name",Status,Grade,"Maximum grade","Last modified (grade)"
"Participant 501","Ada Lovelace",Submitted,,10.00,-
"Participant 502","Alan Turing",Submitted,,10.00,-
"Participant 509","Alan Turing","No submission",,10.00,-
"""
MOODLE_BOOK = """\
"First name";"Last name";"ID number";"Email address";"Assignment: Homework 5 (Real)";"Total"
Ada;Lovelace;502;ada@example.edu;-;9,50
Alan;Turing;1;alan@example.edu;-;8,00
Alan;Turing;2;alan2@example.edu;-;8,00
"""


def table(path, delimiter=","):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def test_from_canvas_to_its_gradebook(cli, tmp_path):
    write(tmp_path, {"submissions.zip": zipped(CANVAS), "book.csv": CANVAS_BOOK})
    write(tmp_path, {"hw5.toml": 'title = "Homework 5"\npenalties.late = 0.2'})
    options = ["--gradebook=book.csv", "--assignment=hw5.toml", "--csv=all.csv", "--feedback=pages"]
    done = cli("check", "submissions.zip", *options, "--json", cwd=tmp_path)
    late = json.loads(done.stdout.splitlines()[-1])
    assert (late["student"], late["id"], late["late"]) == ("turingalan", "1002", True)
    old, new = table(tmp_path / "book.csv"), table(tmp_path / "book-graded.csv")
    assert [row.pop(6) for row in new][3:] == ["20.00", "14.28", "", "EX", ""]
    assert new == [row[:6] + row[7:] for row in old]
    for remark in [
        "2 grades out of 20",
        "shannonclaude (1003) is not graded",
        "müllerzoë (1004) is not in the gradebook",
        "hopper_grace (1005) is excused",
        "turingalan (1002) had 3.00",
        "Student, Test has no submission",
    ]:
        assert remark in done.stderr
    row = dict(zip(*table(tmp_path / "all.csv")[::5], strict=True))
    assert [row[name] for name in ("id", "values", "counts", "score")] == [
        "1002",
        "1.0",
        "0.8281",
        "0.714",
    ]
    assert len(list((tmp_path / "pages").iterdir())) == 5
    page = (tmp_path / "pages/turingalan_1002.html").read_text(encoding="utf-8")
    assert all(
        part in page for part in ["14.28 of 20 points", "ties are not cut", "<svg", "for lateness"]
    )


@pytest.mark.parametrize(
    ("files", "book", "column", "grades", "remark"),
    [
        (MOODLE, WORKSHEET, 3, ["10.00", "9.14", ""], "Alan Turing has no submission"),
        (MOODLE, MOODLE_BOOK, 4, ["100,00", "-", "-"], "Alan Turing (502) cannot be told"),
        (GRADESCOPE, CANVAS_BOOK, 5, ["10.00", "9.14", "7.00", "10.00", ""], "is not graded"),
    ],
    ids=["worksheet", "moodle", "gradescope"],
)
def test_other_gradebooks(cli, tmp_path, files, book, column, grades, remark):
    write(tmp_path, {"class.zip": zipped(files), "book.csv": book})
    options = ["--column=homework 4"] * (book is CANVAS_BOOK)
    done = cli(
        "check", "class.zip", "--gradebook=book.csv", "-o", "new.csv", *options, cwd=tmp_path
    )
    rows = table(tmp_path / "new.csv", ";" if book is MOODLE_BOOK else ",")
    assert [row[column] for row in rows[-len(grades) :]] == grades
    assert remark in done.stderr


@pytest.mark.parametrize(
    ("clean", "typed"), [(" ", "\xa0"), (" ", "  "), ("(78)", "\uff0878\uff09")]
)
def test_full_marks_are_found_however_the_gradebook_is_typed(cli, tmp_path, clean, typed):
    write(tmp_path, {"class.zip": zipped(CANVAS), "book.csv": CANVAS_BOOK.replace(clean, typed)})
    cli("check", "class.zip", "--gradebook=book.csv", "--column=Homework 5", cwd=tmp_path)
    assert table(tmp_path / "book-graded.csv")[3][6] == "20.00"


def test_full_marks_that_canvas_has_lost_are_not_guessed(cli, tmp_path):
    book = "".join(line for line in CANVAS_BOOK.splitlines(True) if "Possible" not in line)
    write(tmp_path, {"class.zip": zipped(CANVAS), "book.csv": book})
    command = "check", "class.zip", "--gradebook=book.csv", "--column=Homework 5"
    done = cli(*command, cwd=tmp_path)
    assert (done.returncode, "no Points Possible" in done.stderr) == (2, True)
    cli(*command, "--points=20", cwd=tmp_path)
    assert table(tmp_path / "book-graded.csv")[2][6] == "20.00"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, file names are always Unicode")
def test_a_name_that_the_locale_cannot_spell_gets_a_message(cli, tmp_path):
    write(tmp_path, {"class.zip": zipped(CANVAS)})
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = cli("check", "class.zip", "--feedback=pages", cwd=tmp_path, env=ascii_only)
    assert (done.returncode, "set PYTHONUTF8=1" in done.stderr) == (2, True)


def test_a_students_text_stays_text_in_their_page(cli, tmp_path):
    write(tmp_path, {"<b>.lsp": doing('(error "<script>alert(1)</script>")'), "_b_.lsp": GOOD})
    for _ in range(2):  # the first run's pages are not a student's
        done = cli("check", ".", "--feedback", "pages", "--csv", "grades.csv", cwd=tmp_path)
        assert "2 submissions" in done.stdout
    assert sorted(os.listdir(tmp_path / "pages")) == ["b-2.html", "b.html"]
    page = (tmp_path / "pages/b.html").read_text(encoding="utf-8")
    assert ("<script" in page, "<b>" in page, "&lt;script&gt;alert" in page) == (False, False, True)


FILES = {
    "class/a.txt": GOOD,
    "class/b.txt": TIES,
    "class/0.txt": "I did not finish.",
    "class/one/hw5.txt": GOOD,
    "class/one/data.csv": "1,2",
    "book.csv": CANVAS_BOOK,
    "hw5.toml": "points = 5",
}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--csv class/a.txt class/b.txt", "holds code"),
        ("--csv class/0.txt class/a.txt class/b.txt", "looks like a submission"),
        ("class --csv class/a.txt --force", "is an input"),
        ("class --csv class/one/hw5.txt --force", "inside an input"),
        ("class --csv class/one/data.csv --force", "inside an input"),
        ("class --assignment hw5.toml --csv hw5.toml --force", "is an input"),
        ("class --gradebook book.csv --column Homework_5 --csv new.csv", "no one column"),
        ("class --gradebook book.csv", "name one with --column"),
        ("class --gradebook hw5.toml", "not a gradebook"),
        ("class/a.txt --csv new.csv --gradescope class/b.txt", "holds code"),
        ("class/a.txt --csv new.csv --gradescope new.csv", "two outputs"),
        ("class --csv new.csv --feedback no/pages", "folder does not exist"),
    ],
)
def test_nothing_is_written_if_any_output_would_do_harm(cli, tmp_path, arguments, words):
    done = cli("check", *arguments.split(), cwd=write(tmp_path, FILES))
    assert (done.returncode, words in done.stderr) == (2, True)
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {path.relative_to(tmp_path).as_posix(): path.read_text() for path in files} == FILES


def test_force_replaces_code_that_is_no_input(cli, tmp_path):
    cli("check", "class/a.txt", "--csv", "class/b.txt", "--force", cwd=write(tmp_path, FILES))
    assert table(tmp_path / "class/b.txt")[1][:3] == [
        os.path.join("class", "a.txt"),
        "True",
        "passed",
    ]


def test_a_run_that_is_killed_keeps_the_rows_that_were_finished(tmp_path):
    write(tmp_path, {"class/a.lsp": doing("(loop)"), "class/b.lsp": GOOD})
    arguments = ["check", "class", "--csv=grades.csv", "--jobs=2", "--seconds=100"]
    with subprocess.Popen([sys.executable, "-m", "pysearch", *arguments], cwd=tmp_path) as grader:
        deadline, sheet = time.monotonic() + 60, tmp_path / "grades.csv"
        while time.monotonic() < deadline and not (sheet.exists() and len(table(sheet)) == 2):
            time.sleep(0.05)
        grader.kill()
    assert table(sheet)[1][1:4] == ["True", "passed", "1.0"]


@pytest.mark.skipif(not shutil.which("bash"), reason="Gradescope runs bash")
def test_the_autograder_grades_with_its_own_copy_of_everything(cli, tmp_path):
    cli("autograder", "--assignment", ASSIGNMENTS / "berkeley.toml", "--points=16", cwd=tmp_path)
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        archive.extractall(tmp_path / "source")
        assert all(
            archive.getinfo(name).external_attr >> 16 & 0o100
            for name in ("setup.sh", "run_autograder")
        )
        assert b"numba" not in archive.read("requirements.txt")
    subprocess.run(["bash", "-n", tmp_path / "source/setup.sh"], check=True)
    # This stands for the environment that setup.sh makes, which needs the network.
    write(
        tmp_path,
        {"venv/bin/python": f'#!/bin/sh\nexec "{sys.executable}" "$@"', "submission/hw5.lsp": GOOD},
    )
    (tmp_path / "venv/bin/python").chmod(0o755)
    environment = {"AUTOGRADER": str(tmp_path), "PATH": os.environ["PATH"]}
    subprocess.run(["bash", tmp_path / "source/run_autograder"], env=environment, check=True)
    results = json.loads((tmp_path / "results/results.json").read_text())
    tests = {test["name"]: test for test in results["tests"]}
    assert (tests["ties"]["max_score"], "own" in tests, "large" in tests) == (
        round(32 / 9, 4),
        True,
        False,
    )
    assert "ties are cut" in results["output"]
    assert (tmp_path / "source/pysearch/grading/__pycache__").exists()
