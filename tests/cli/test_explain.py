import json
import subprocess
import sys
from pathlib import Path

import pytest

import pysearch

AIMA = "((3 12 8) (2 4 6) (14 5 2))"
CS161 = Path(__file__).parents[2] / "fixtures/cs161.lsp"


def test_text_and_steps(cli):
    explanation = pysearch.explain([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
    assert cli("explain", AIMA).stdout == f"{explanation}\n"
    assert "10.     Read the leaf 2.\n" in cli("explain", AIMA, "--steps").stdout


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ([AIMA], [3, 7, [4, 5]]),
        ([AIMA, "--no-pruning"], [3, 9, []]),
        (["((0 9 1) (2 3))", "--order", "right"], [2, 3, [0, 1]]),
        (["((5 5) (5 5))", "--ties", "keep"], [5, 4, []]),
        (["(5 (((4 9) 6)))", "--no-deep-cuts"], [6, 4, []]),
        (["((11 12) (13 14))", "--alpha", 0, "--beta", 10, "--fail", "hard"], [10, 2, [2, 3]]),
        ([CS161, "--tree", "TREE22", "--first", "min"], [2, 3, [3]]),
        (["(1/3 1/4)"], ["1/3", 2, []]),
    ],
)
def test_json(cli, arguments, expected):
    data = json.loads(cli("explain", *arguments, "--json").stdout)
    assert [data["value"], data["leaves"], data["pruned"]] == expected


def test_a_cut_in_json(cli):
    events = json.loads(cli("explain", "-", "--json", input="(3 (2 4))").stdout)["events"]
    assert events[0]["alpha"] == "-inf"
    assert [event for event in events if event["event"] == "cut"] == [
        {
            "event": "cut",
            "node": "B",
            "path": [1],
            "value": 2,
            "bound": 3,
            "cause": [],
            "children": [1],
            "text": "MIN node B already has 2, and MAX can get 3 at A, "
            "so B's other leaf cannot matter.",
        }
    ]


def test_several_trees_are_listed(cli):
    done = cli("explain", CS161)
    assert (done.returncode, done.stdout) == (2, "")
    assert "--tree: tree22, tree23," in done.stderr


def test_a_console_without_unicode(cli, tmp_path):
    ascii_only = {"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0", "LC_ALL": "C"}
    done = cli("explain", AIMA, "--steps", "-o", tmp_path / "a.svg", env=ascii_only)
    assert "+- MIN C <= 2   alpha=3 beta=inf" in done.stdout
    assert "≤2" in (tmp_path / "a.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("output", "message"),
    [("trees.txt", "is an input"), ("old.gif", "end its name in"), ("old.svg", "limit is 5,000")],
)
def test_a_refusal_loses_nothing(cli, tmp_path, output, message):
    source = f"(defconstant wide '({'1 ' * 6000}))"
    for name in "trees.txt", output:
        (tmp_path / name).write_text(source)
    done = cli("explain", "trees.txt", "-o", output, cwd=tmp_path)
    assert done.returncode == 2
    assert message in done.stderr
    assert (tmp_path / output).read_text() == source


def test_standard_input_is_not_overwritten(tmp_path):
    handout = tmp_path / "handout.txt"
    handout.write_text(AIMA)
    command = [sys.executable, "-m", "pysearch", "explain", "-", "-o", handout, "--force"]
    with handout.open() as stdin:
        done = subprocess.run(command, stdin=stdin, capture_output=True, text=True)
    assert (done.returncode, handout.read_text()) == (2, AIMA)
    assert "is an input" in done.stderr


def test_code_is_replaced_only_by_force(cli, tmp_path):
    (homework := tmp_path / "hw5.txt").write_text("(defun maximin (tree a b) 0)")
    assert "--force" in cli("explain", AIMA, "-o", homework).stderr
    assert homework.read_text().startswith("(defun")
    cli("explain", AIMA, "-o", homework, "--force")
    assert homework.read_text().startswith("MAX moves first")


def test_chance_and_players_in_json(cli):
    done = cli("explain", "(3 (chance :moves (h t) 1 4))", "--range", 0, 4, "--json")
    events = json.loads(done.stdout)["events"][3:]
    assert [{k: v for k, v in event.items() if k != "text"} for event in events[:4]] == [
        {"event": "enter", "node": "B", "path": [1], "alpha": 3, "beta": "inf", "chance": True},
        {"event": "read", "node": None, "path": [1, 0], "value": 1, "move": "h", "odds": "1/2"},
        {"event": "add", "node": "B", "path": [1], "child": 0, "value": 1, "total": "1/2"},
        {
            "event": "cut",
            "node": "B",
            "path": [1],
            "value": "5/2",
            "bound": 3,
            "cause": [],
            "children": [1],
        },
    ]
    data = json.loads(cli("explain", "((1 2) (3 0))", "--players", 2, "--json").stdout)
    assert (data["value"], data["events"][0]["player"]) == ([3, 0], 0)


def test_an_unknown_leaf_and_a_new_order_in_json(cli):
    cases = json.loads(cli("explain", "(3 (? 4))", "--json").stdout)["cases"]
    assert [(case["if"], case["value"], case["pruned"]) for case in cases] == [
        ("? ≤ 3", "3", [2]),
        ("3 < ? ≤ 4", "?", []),
        ("? > 4", "4", []),
    ]
    data = json.loads(cli("explain", AIMA, "--reorder", "best", "--json").stdout)
    assert (data["tree"], data["leaves"]) == ("((3 8 12) (2 4 6) (2 5 14))", 5)
