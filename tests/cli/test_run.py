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


def test_a_misspelt_name_is_not_answered_by_the_predefined_pair(cli, tmp_path):
    (tmp_path / "hw.lsp").write_text(
        "(defun maximin (tree a b) (minimax (car tree) a b)) (defun minmax (tree a b) 0)"
    )
    arguments = "run", tmp_path / "hw.lsp", "-e", "(maximin '((1 2)) -9 9)"
    done = cli(*arguments)
    assert (done.returncode, done.stdout) == (1, "")
    assert "MINIMAX is not defined; did you mean MINMAX?" in done.stderr
    assert "--pair" in done.stderr
    assert cli(*arguments, "--pair").stdout == "(1 2)\n"


def test_a_test_file_that_comes_first_gets_no_pair_either(cli, tmp_path):
    (tmp_path / "tests.lsp").write_text("(print (maximin 5 -9 9))")
    done = cli("run", tmp_path / "tests.lsp", SOLUTION)
    assert (done.returncode, done.stdout) == (1, "")


def test_arguments_follow_two_hyphens(cli):
    assert cli("run", "-e", "*args*", "--", "a b", "-e").stdout == '("a b" "-e")\n'


def test_writing_needs_a_folder_and_spares_the_programs_own_files(cli, tmp_path):
    text = '(with-open-file (out (car *args*) :direction :output) (princ "new" out))'
    for name in "hw.lsp", "other.lsp":
        (tmp_path / name).write_text(text)

    def write(name, *options):
        return cli("run", "hw.lsp", *options, "--", name, cwd=tmp_path).stderr

    assert "--write DIR" in write("out.txt")
    assert not (tmp_path / "out.txt").exists()
    assert "is an input" in write("hw.lsp", "--write", ".", "--force")
    assert "--force" in write("other.lsp", "--write", ".")
    assert (tmp_path / "hw.lsp").read_text() == (tmp_path / "other.lsp").read_text() == text
    assert write("other.lsp", "--write", ".", "--force") == ""
    assert (tmp_path / "other.lsp").read_text() == "new"


def test_the_listener_helps_checks_explains_and_indents(cli):
    text = """(help) (check) (explain '(A (B 3 12) (C 2 4)))
        (defun down (n) (if (= n 0) 0 (down (1- n)))) (trace down) (down 1)"""
    done = cli("repl", "--lisp", FIXTURES / "solutions/wrong/ties.lsp", input=text)
    assert done.stderr == ""
    for part in "(explain tree)", "tie", "\nNIL\n", "\n(3 3)\n", "\n  2. Trace: (DOWN '0)\n":
        assert part in done.stdout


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
        ("(+ 1000\r234)\r", "1234"),
        ("", "lisp>"),
        ("\x1b[A", "1000"),
        ("\r", "1234"),
    ]:
        terminal.send(keys)
        terminal.expect_exact(reply)
    terminal.close()
