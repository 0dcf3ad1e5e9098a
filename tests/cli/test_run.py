import sys
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[2] / "fixtures"
SOLUTION = FIXTURES / "solutions/wrong/no-pruning.lsp"


def test_files_load_in_order_and_forms_are_printed(cli):
    forms = ["-e", "(maximin tree23 -999 999)", "-e", '(princ "a") (floor 7 2)']
    assert cli("run", FIXTURES / "cs161.lsp", *forms).stdout == '(6 6)\na\n"a"\n3 ;\n1\n'
    assert cli("run", SOLUTION, FIXTURES / "cs161.lsp", *forms[:2]).stdout == "(6 8)\n"


def test_the_handout_gives_its_definitions(cli, data):
    done = cli("run", data / "handout/assignment5.txt", "-e", "(length tree34)")
    assert done.stdout == "3\n"
    assert "note:" in done.stderr


def test_a_lisp_file_is_read_strictly(cli, tmp_path):
    (tmp_path / "hw.lsp").write_text("(print 1)\nSome prose\n(print 2)")
    done = cli("run", "hw.lsp", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "\n1 \n")
    assert done.stderr.startswith("error: hw.lsp:2:1: the variable SOME has no value")


def test_a_script_runs_and_rich_text_is_named(cli):
    assert cli("run", "-", input="#!/usr/bin/clisp\n(princ 1)").stdout == "1\n"
    assert "saved as rich text" in cli("run", "-", input=r"{\rtf1\ansi (princ 1)}").stderr


def test_a_text_file_with_no_prose_is_a_program(cli, tmp_path):
    (tmp_path / "hw.txt").write_text("(defun f (x) x)\n(princ (f 1))")
    assert cli("run", tmp_path / "hw.txt").stdout == "1\n"


def test_load_looks_in_the_working_directory_first(cli, tmp_path):
    (tmp_path / "sub").mkdir()
    files = {"sub/main": '(load "a") (load "b")', "a": "(princ 1)", "sub/a": "(princ 2)"}
    for name, text in (files | {"sub/b": "(princ 3)"}).items():
        (tmp_path / f"{name}.lsp").write_text(text)
    assert cli("run", "sub/main.lsp", cwd=tmp_path).stdout == "13\n"


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["-e", "(quit) (car 1)"], 0),
        (["-e", "(exit 3)"], 3),
        (["-e", "(bye t)"], 1),
        (["-e", "(car 1)"], 1),
        (["-e", "(car"], 2),
        (["missing.lsp"], 2),
        ([], 2),
    ],
)
def test_exit_status(cli, arguments, status):
    assert cli("run", *arguments).returncode == status


def test_a_program_reads_standard_input(cli):
    assert (
        cli("run", "-e", "(list (read) (read-line))", input="(1\n2) b\n").stdout == '((1 2) " b")\n'
    )


def test_the_listener_goes_on_after_errors(cli):
    text = "(car 1)\n(defun f (x)\n  (* x x)) (f 3)\n)\n(+ * 1)\ntree22\n(list"
    done = cli("repl", "--lisp", FIXTURES / "cs161.lsp", input=text)
    assert (done.returncode, done.stdout) == (0, "F\n9\n10\n((1 2) (3 4))\n")
    assert done.stderr.count("error:") == 3


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_the_listener_completes_and_can_be_interrupted(tmp_path, monkeypatch):
    import pexpect

    for name, value in {
        "XDG_STATE_HOME": tmp_path,
        "TERM": "xterm",
        "PROMPT_TOOLKIT_NO_CPR": 1,
    }.items():
        monkeypatch.setenv(name, str(value))
    terminal = pexpect.spawn(sys.executable, ["-m", "pysearch", "repl", "--lisp"], timeout=60)
    for keys, reply in [
        ("", "lisp>"),
        ("(progn (print (* 6 7)) (terpri) (loop))\r", "42"),
        ("\x03", "interrupted"),
        ("", "lisp>"),
        ("(string-capit\t", "alize"),
        (" 'word)\r", '"Word"'),
    ]:
        terminal.send(keys)
        terminal.expect_exact(reply)
    terminal.close()
