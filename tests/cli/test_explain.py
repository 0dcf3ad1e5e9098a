import json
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
