import os
import sys
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[2] / "fixtures"


def answers(cli, text, *files, cwd=None):
    done = cli("repl", *files, input=text, cwd=cwd)
    assert done.returncode == 0
    return done.stdout.splitlines(), done.stderr


def test_a_session(cli):
    printed, complaints = answers(
        cli,
        """(MAXIMIN tree22 -100 100)
        (minimax TREE22)
        (DEFCONSTANT Mine ’((1/3 2)
        https://example.edu/handout.txt 2/2
        (−1 4)))
        (maximin '(1 ()))
        (load "missing.lsp")
        (maximin mine)
        (+ "H" "y")
        """,
        FIXTURES / "cs161.lsp",
    )
    assert printed == ["(3 4)", "(2 3)", "(1/3 3)", '"Hy"']
    assert "empty list" in complaints
    assert "missing.lsp" in complaints


def test_load_takes_programs_handouts_and_bare_lists(cli, tmp_path):
    (tmp_path / "hw.lsp").write_text("(defconstant n 5) (defun my-size () (+ n (length warm-up)))")
    (tmp_path / "bare.lsp").write_text("(0.123456789012 0)")
    text = '(load "hw.lsp")\n(my-size)\nN\n(load "bare.lsp")\n(maximin tree1)\n'
    printed, _ = answers(cli, text, FIXTURES / "handout.txt", "--pair", cwd=tmp_path)
    assert printed == ["7", "5", "(0.123456789012 2)"]


def test_a_programs_variables_are_shared(cli, tmp_path):
    (tmp_path / "hw.lsp").write_text("(defvar *count* 0) (defun visit () (incf *count*) nil)")
    text = "(load 'hw.lsp)\n(visit)\n*count*\n(setv *COUNT* 10)\n(visit)\n*count*\n"
    assert answers(cli, text, cwd=tmp_path)[0] == ["[]", "1", "[]", "11"]


def test_common_lisp_is_sent_to_the_other_prompt(cli):
    text = "(defun f (x)\n (if x 1))\n(SETQ a 1)\n(print (car [1]))\n(max 1 2)\n"
    printed, complaints = answers(cli, text)
    assert printed == ["2"]
    assert ["--lisp" in line for line in complaints.strip().splitlines()] == [True] * 3


@pytest.mark.parametrize("first", ['(load "hw.lsp")', "(defn minimax [tree] 0)"])
def test_the_pair_is_dropped_for_ones_own_unless_it_is_asked_for(cli, tmp_path, first):
    (tmp_path / "hw.lsp").write_text("(defun maxmin (tree) 0)")
    printed, complaints = answers(cli, text := f"{first}\n(maximin [1 2])\n", cwd=tmp_path)
    assert (printed, "--pair" in complaints) == ([], True)
    assert answers(cli, text, "--pair", cwd=tmp_path)[0] == ["(2 2)"]


def test_chance_and_several_players(cli):
    text = (
        "(defconstant t1 '(A 1 2))\nt1\n(expectiminimax '((chance 2 4) 1))\n(maxn '((1 2) (4 3)))"
    )
    assert answers(cli, text)[0] == ["(A 1 2)", "(3 3)", "((4 3) 2)"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_completion_history_and_errors_on_a_terminal(tmp_path):
    import pexpect

    env = {**os.environ, "HOME": str(tmp_path), "XDG_STATE_HOME": str(tmp_path), "TERM": "xterm"}
    env["PROMPT_TOOLKIT_NO_CPR"] = "1"

    def session(*exchanges):
        command = ["-m", "pysearch", "repl", str(FIXTURES / "ragged.lsp")]
        terminal = pexpect.spawn(sys.executable, command, env=env, encoding="utf-8", timeout=60)
        for keys, reply in exchanges:
            terminal.expect_exact("=>")
            for part in keys.split("|"):
                terminal.send(part)
                terminal.expect(r"\S")
            terminal.expect_exact(reply)
        terminal.expect_exact("=>")
        terminal.sendeof()
        terminal.expect(pexpect.EOF)

    session(("(nonsense)\r", "NameError"), ("(maximin wikipe\t|)\r", "(6 9)"))
    session(("\x1b[A|\r", "(6 9)"))
