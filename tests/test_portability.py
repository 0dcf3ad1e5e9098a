"""Systems without POSIX or UTF-8, what loads at start-up, and completion in real shells."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from pysearch.cli import COMMANDS

ROOT = Path(__file__).parent.parent
WITHOUT_POSIX = {"PYTHONPATH": str(ROOT / "tests" / "foreign")}
SOLUTION = str(ROOT / "fixtures" / "solutions" / "right" / "fail-soft.lsp")
TREE = "((1 2) (0 4))"
SEARCH = f"(maximin '{TREE} -9 9)"

# Arguments, standard input, and something that the output must hold.
TREE_SESSIONS = [
    (["--help"], "", "Example:"),
    (["search", "-"], TREE, "(1 3)"),
    (["explain", TREE, "--steps"], "", "3 of 4 leaves"),
    (["run", SOLUTION, "-e", SEARCH], "", "(1 3)"),
    (["repl"], SEARCH + "\n", "(1 3)"),
    (["repl", "--lisp"], SEARCH + "\n", "(1 3)"),
    (["exercise", "--branching", "2", "--depth", "2"], "", "(defconstant"),
    (["check", SOLUTION], "", "passed"),
]
SESSIONS = [
    *TREE_SESSIONS,
    (["check", SOLUTION, SOLUTION.replace("soft", "hard"), "--jobs", "2"], "", "passed"),
    (["play", "tictactoe", "a1,a2,b1,b2"], "hint\nc1\n", "Position: a1,a2,b1,b2,c1"),
    (["play", "connect4", "-2", "121212"], "1\n", "Position: 1212121"),
    (["analyze", "tictactoe", "a1,a2,b1,b2"], "", "Best line: c1"),
    (["solve", "tictactoe", "--file", "-"], "b2\r\na1\r\n", "a1: O to move, draw"),
    (["match", "tictactoe", "-a", "depth=9", "-b", "random", "-g", "2"], "", "of 2 games"),
    (["tabulate", "tictactoe", "a1,a2,b1,b2"], "", "win in 1 ply"),
    (["uci"], "uci\nquit\n", "uciok"),
    (["site", "playground"], "", "wrote the site"),
    (["autograder", "-o", "autograder.zip"], "", "wrote autograder.zip"),
]


def each(sessions):
    names = ["-".join(filter(re.compile(r"[-\w]+").fullmatch, words[:2])) for words, *_ in sessions]
    return pytest.mark.parametrize(("arguments", "typed", "expected"), sessions, ids=names)


def python(*arguments, typed="", encoding="utf-8", env=()):
    """Run Python on a console that takes only the characters of one encoding."""
    return subprocess.run(
        [sys.executable, *arguments],
        input=typed,
        env={**os.environ, "PYTHONIOENCODING": f"{encoding}:strict", **dict(env)},
        capture_output=True,
        encoding=encoding,
        timeout=300,
    )


def test_every_command_has_a_session():
    assert {arguments[0] for arguments, *_ in SESSIONS} >= {*COMMANDS}


@pytest.mark.parametrize(
    "code", ["import resource", "import os; os.sched_getaffinity", "from signal import SIGALRM"]
)
def test_posix_is_really_hidden(code):
    done = python("-c", f"__name__ = 'pysearch.new'; {code}", env=WITHOUT_POSIX)
    assert re.search("Windows has no|cannot import name 'SIGALRM'", done.stderr)


def run_session(arguments, typed, expected, encoding):
    done = python("-m", "pysearch", *arguments, typed=typed, encoding=encoding, env=WITHOUT_POSIX)
    assert done.returncode == 0, done.stderr
    assert expected in (done.stderr if expected.startswith("wrote") else done.stdout)
    assert "?" not in done.stdout + done.stderr  # which stands for a character that was lost


@each(SESSIONS)
def test_commands_need_neither_posix_nor_utf8(arguments, typed, expected, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_session(arguments, typed, expected, "ascii")


@pytest.mark.parametrize("encoding", ["cp437", "cp1252"])
@each([session for session in SESSIONS if session[0][0] in ("explain", "play", "analyze")])
def test_drawings_suit_code_pages_that_have_only_some_signs(arguments, typed, expected, encoding):
    run_session(arguments, typed, expected, encoding)


def test_a_name_that_the_console_cannot_show_is_still_reported():
    done = python("-m", "pysearch", "search", "дерево.lsp", encoding="cp1252")
    assert done.returncode == 2
    assert done.stderr.startswith("error: ??????.lsp: ")


@pytest.mark.skipif(not shutil.which("sh"), reason="it needs a shell that can close a stream")
@pytest.mark.parametrize("words", ["search -", "run -", "repl --lisp", "solve tictactoe -f -"])
def test_closed_input_is_empty_input(words):
    closed, empty = (
        subprocess.run(
            f'"{sys.executable}" -m pysearch {words} {end}', shell=True, capture_output=True
        )
        for end in ("<&-", "</dev/null")
    )
    assert (closed.returncode, closed.stdout) == (empty.returncode, empty.stdout)
    assert b"Traceback" not in closed.stderr


def heavy_imports(*arguments, typed=""):
    done = python("-X", "importtime", *arguments, typed=typed)
    assert done.returncode == 0, done.stderr
    return {*re.findall(r"\| +(numba|numpy|rich)\b", done.stderr)}


def test_importing_loads_nothing_heavy():
    assert not heavy_imports("-c", "import lisp, pysearch; pysearch.maximin, pysearch.load_trees")
    assert heavy_imports("-c", "import pysearch.cli.screen") == {"rich"}


@each(TREE_SESSIONS)
def test_the_tree_commands_load_nothing_heavy(arguments, typed, expected):
    assert not heavy_imports("-m", "pysearch", *arguments, typed=typed)


SHELLS = {
    "bash": (["--norc"], 'eval "$(_PYSEARCH_COMPLETE=bash_source pysearch)"'),
    "zsh": (
        ["-f"],
        'autoload compinit; compinit -u; eval "$(_PYSEARCH_COMPLETE=zsh_source pysearch)"',
    ),
    "fish": (["--no-config"], "_PYSEARCH_COMPLETE=fish_source pysearch | source"),
}
COMPLETIONS = {
    "expl": "explain",
    "search --cro": "search --cross-check",
    "search --first b": "search --first both",
    "search hom": "search homework.lsp",
    "play conn": "play connect4",
}


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_commands_options_choices_and_files(shell, tmp_path):
    if sys.platform == "win32" or not shutil.which(shell):
        pytest.skip(f"it needs {shell} and a pseudo-terminal")
    import pexpect

    (tmp_path / "homework.lsp").touch()
    options, setup = SHELLS[shell]
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    env = {"PATH": path, "HOME": str(tmp_path), "TERM": "vt100", "LANG": "C.UTF-8"}
    with pexpect.spawn(shell, options, env=env, cwd=tmp_path, encoding="utf-8", timeout=60) as tty:
        tty.sendline(setup)
        for typed, completed in COMPLETIONS.items():
            # Ctrl-A goes to the start of the line, to print its words instead of running them.
            tty.sendline(f"pysearch {typed}\t\x01printf '%s:' ")
            tty.expect_exact(":".join(["pysearch", *completed.split(), ""]))
