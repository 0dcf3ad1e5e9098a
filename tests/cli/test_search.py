import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import lisp.search
from pysearch.cli import COMMANDS, main
from pysearch.trees import mirror

FIXTURES = Path(__file__).parents[2] / "fixtures"
CS161 = str(FIXTURES / "cs161.lsp")


def search(*arguments, input=None):
    return CliRunner().invoke(main, ["search", *arguments], input=input, catch_exceptions=False)


def test_the_table():
    assert search(CS161, "--tree", "TREE53", "--tree", "tree22").stdout == (
        "tree    size  MAXIMIN   MINIMAX\n"
        "tree22     4  (3 4)     (2 3)\n"
        "tree53   125  (105 45)  (21 45)\n"
    )


def test_json():
    first, *rest = search(CS161, "--json").stdout.splitlines()
    assert first == '{"name": "tree22", "size": 4, "maximin": [3, 4], "minimax": [2, 3]}'
    assert len(rest) == 12


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        (["((1 2) (3 4))"], [3, 4]),
        (["'((1 2) (3 4))"], [3, 4]),
        (["'((1 2) (3 4))'"], [3, 4]),
        (["[[1, 2], [3,4]]"], [3, 4]),
        (["((1, 2), (3, 4))"], [3, 4]),
        (["(defvar a '(1 2))"], [2, 2]),
        (["-"], [8, 2]),
        (["5"], [5, 1]),
        (["(1/3 0.25)"], ["1/3", 2]),
        ([f"({' '.join(['1'] * 5000)})"], [1, 5000]),
        (["((11 12) (13 14))", "--alpha", "0", "--beta", "10"], [11, 2]),
        (["(1 2)", "--alpha", "-inf", "--beta", "1/2"], [1, 1]),
    ],
)
def test_sources_and_windows(arguments, answer):
    record = json.loads(search(*arguments, "--first", "max", "--json", input="(7 8)").stdout)
    assert record["maximin"] == answer
    assert "minimax" not in record


def test_notices_go_to_standard_error(cli):
    done = cli("search", FIXTURES / "handout.txt", "--json")
    assert [json.loads(line)["name"] for line in done.stdout.splitlines()] == [
        "warm-up",
        "across-pages",
    ]
    assert "lines 15, 16, 22" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["missing.lsp"], "missing.lsp: No such file"),
        ([str(FIXTURES)], "fixtures: "),
        (["(1 (2 3)"], "<argument>:1:1: this form is missing a )"),
        (["(1 2) (3 4)"], "outer parentheses"),
        (["[1, []]"], "empty list, which has no value\n    [1, []]\n        ^"),
        (["(1 nan)"], "not a number: nan"),
        (["(1,000 2)"], "comma"),
        (["-"], "no trees in standard input"),
        (["5", "--alpha", "2", "--beta", "2"], "alpha must be less than beta"),
        (["5", "--alpha", "nan"], "not a number"),
        ([CS161, "--tree", "tree99"], "no tree named tree99; try tree22"),
    ],
)
def test_bad_input(arguments, complaint):
    result = search(*arguments, input="")
    assert (result.exit_code, result.stdout) == (2, "")
    assert complaint in result.stderr


def test_cross_check_fails_only_when_the_pairs_differ(monkeypatch):
    assert search(CS161, "--cross-check").exit_code == 0
    monkeypatch.setattr(mirror, "minimax", mirror.maximin)
    result = search("(1 2)", "--cross-check")
    assert result.exit_code == 1
    assert "minimax of tree1: Hy (1 2), Python (2 2)" in result.stderr


def test_names_cannot_drive_the_terminal():
    assert "\x1b" not in search("-", input="(setq |\x1b]0;x\a| '(1)) (setq |\x1bc| x)").output


def test_a_console_that_is_not_utf8(cli):
    done = cli("search", "-", input="(setq 木 '(1))", env={"PYTHONIOENCODING": "cp437"})
    assert done.returncode == 0
    assert "(1 1)" in done.stdout


def test_ctrl_c_ends_quietly(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(lisp.search, "maximin", interrupt)
    result = search("5")
    assert (result.exit_code, result.output) == (130, "")


def test_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-m", "pysearch", "search", "-", "--json"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as process:
        process.stdout.close()
        process.stdin.write(b"(1 2)\n" * 100)
        process.stdin.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example(name):
    assert (
        f"pysearch {name}" in CliRunner().invoke(main, [name, "--help"]).stdout.split("Example")[1]
    )


@pytest.mark.parametrize(
    ("arguments", "answers"),
    [
        (["(A (B 3 12) (C 2 4))"], [[3, 3], [4, 4]]),
        (['{"A": ["x", "y"], "x": 1, "y": 2}'], [[2, 2], [1, 2]]),
        (["4 9 1 7", "--branching", "2"], [[4, 3], [7, 4]]),
        (["((chance 1 2) 1)"], [["3/2", 3], [1, 3]]),
        (["((4 4) (0 2))", "--levels", "max,chance", "--range", "-1", "5"], [[4, 3], [4, 3]]),
        (
            ["(((2 1) (2 0)) ((0 3) (3 0)))", "--players", "2", "--sum", "3"],
            [[[2, 1], 3], [[2, 1], 4]],
        ),
        (["((5 5) (5 5))", "--ties", "keep"], [[5, 4], [5, 4]]),
        (["((3 4) (9 1))", "--order", "right"], [[3, 4], [4, 4]]),
        (["((3 4) (1 9))", "--no-pruning"], [[3, 4], [4, 4]]),
        (["((11 12) (13 14))", "--beta", "10", "--fail", "hard"], [[10, 2], [10, 2]]),
        (["((1 2) (3 4))", "--reorder", "best"], [[3, 3], [2, 3]]),
    ],
)
def test_every_kind_of_tree_keeps_the_keys(arguments, answers):
    result = search(*arguments, "--json", "--cross-check")
    record = json.loads(result.stdout)
    assert (result.exit_code, list(record)) == (0, ["name", "size", "maximin", "minimax"])
    assert [record["maximin"], record["minimax"]] == answers


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["(1 (2 9))", "--range", "0", "5"], "<argument>:1:7: the leaf 9 is outside"),
        (["((1 2) (4 4))", "--players", "2", "--sum", "5"], "<argument>:1:8: the payoffs (4 4)"),
        (["(1 2)", "--sum", "5"], "give the number of players"),
        (["((1 2))", "--players", "2", "--alpha", "0"], "max-n has no window"),
        (["(1 ?)"], "`pysearch explain` gives"),
        (["(1 2)", "--levels", "max,luck"], "such as max,chance,min"),
    ],
)
def test_options_that_do_not_fit_the_tree(arguments, complaint):
    result = search(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert complaint in result.stderr
