"""`pysearch.explain`: its text, its data and its files."""

import io
import json
import subprocess
import sys
from fractions import Fraction
from math import inf
from pathlib import Path
from xml.etree import ElementTree

import hy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pysearch
from lisp.tree import MAX_DEPTH
from pysearch.render.formats import WRITTEN, Look, render
from pysearch.trees.record import Record
from tests.trees.strategies import conventions, trees, windows

AIMA = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


def test_the_text():
    assert str(pysearch.explain(AIMA, name="aima")).splitlines() == [
        "aima: MAX moves first.",
        "",
        "MAX A = 3      α=-∞ β=∞",
        "├─ MIN B = 3   α=-∞ β=∞   3 12 8",
        "├─ MIN C ≤ 2   α=3 β=∞    2 [unread: 4 6]",
        "└─ MIN D = 2   α=3 β=∞    14 5 2",
        "",
        "MIN node C already has 2, and MAX can get 3 at A, so C's other 2 leaves cannot matter.",
        "",
        "The value is 3, with 7 of 9 leaves read.",
        "The principal variation is A, B, 3.",
    ]


@pytest.mark.parametrize(
    ("tree", "options", "words"),
    [
        ([3, [4, 1]], {"first": "min"}, "MAX node B already has 4, and MIN can get 3 at A"),
        ([5, [5, 1]], {}, "B's other leaf cannot matter (a tie)."),
        ([5, [[[5, 9], 6]]], {}, "5 at A, so D's other leaf cannot matter (a deep cut, on a tie)."),
        ([11, [1, 2]], {"beta": 10}, "the search began with β=10, so A's other 2 leaves"),
        ([11, [1, 2]], {"beta": 10}, "The value is at least 11"),
        ([11, 12], {"beta": 10, "fail": "hard"}, "A returns 10, as fail-hard keeps its best, 11,"),
        ([inf, 1], {}, "already has ∞, and nothing can beat that"),
        ([[6, 2], 3], {"order": "right"}, "[unread: 6] 2"),
        ([1, [0] * 300], {}, "0 [unread: 299 leaves]"),
        (AIMA, {"pruning": False}, "Enter MIN node C.\n"),
        (Fraction(1, 3), {}, "The value is 1/3, with 1 of 1 leaf read."),
    ],
)
def test_sentences(tree, options, words):
    assert words in pysearch.explain(tree, **options).text(steps=True)


def test_it_prints_where_there_is_no_unicode(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(output := io.BytesIO(), "cp1252"))
    print(pysearch.explain(AIMA, name="é日"), flush=True)
    assert output.getvalue().startswith(b"\xe9?: MAX")
    assert b"+- MIN C <= 2" in output.getvalue()


def test_its_answers_for_a_quoted_hy_tree():
    explanation = pysearch.explain(hy.read("((3 12 8) (2 4 6) (14 5 2))"))
    assert (explanation.value, explanation.leaves, explanation.pruned) == (3, 7, [4, 5])


@pytest.mark.parametrize(
    ("tree", "options", "message"),
    [
        ([1, [0, []]], {}, "empty list"),
        ([1, "2"], {}, "not a number"),
        ([1], {"alpha": 2, "beta": 2}, "alpha must be less"),
        ([1], {"first": "both"}, "first must be"),
    ],
)
def test_bad_arguments(tree, options, message):
    with pytest.raises(ValueError, match=message):
        pysearch.explain(tree, **options)


def test_it_saves_by_suffix(tmp_path):
    explanation = pysearch.explain(AIMA)
    starts = {
        "SVG": "<svg",
        "tex": "\\documentclass",
        "html": "<!DOCTYPE",
        "txt": "MAX",
        "json": "{",
    }
    for suffix, start in starts.items():
        explanation.save(tmp_path / f"tree.{suffix}")
        assert (tmp_path / f"tree.{suffix}").read_text(encoding="utf-8").startswith(start)
    with pytest.raises(pysearch.Error, match=r"end its name in \.png"):
        explanation.save(tmp_path / "tree.gif")
    assert not (tmp_path / "tree.gif").exists()
    with pytest.raises(pysearch.Error, match="No such file"):
        explanation.save(tmp_path / "missing/tree.svg")


def test_a_notebook_gets_a_picture_or_else_the_text():
    assert ElementTree.fromstring(pysearch.explain(AIMA)._repr_svg_()).tag.endswith("svg")
    large = pysearch.explain([0] * 6000)
    assert large._repr_svg_() is None
    assert "6,000 of 6,000" in repr(large)


@settings(max_examples=40)
@given(trees(4), st.booleans(), windows, conventions)
def test_any_search_renders_and_its_json_is_strict(tree, maximizing, window, rules):
    record = Record(tree, maximizing, *window, rules)
    files = {suffix: render([record], suffix, Look(steps=True)) for suffix in WRITTEN}
    ElementTree.fromstring(files[".svg"])
    assert files[".tex"].isascii()
    data = json.loads(files[".json"], parse_constant=pytest.fail)
    assert [event["event"] for event in data["events"]].count("read") == data["leaves"]
    assert all(event["text"] in files[".txt"] for event in data["events"])


def test_the_deepest_tree_renders():
    tree = 10**5000
    for _ in range(MAX_DEPTH):
        tree = [tree]
    explanation = pysearch.explain(tree)
    for text in str(explanation), explanation.svg(), explanation.tikz(), explanation.html():
        assert "10000000000000000000" in text
        assert "0" * 100 not in text


def test_it_loads_nothing_heavy():
    script = "import sys, pysearch; pysearch.explain([1]).html(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"hy", "numba", "numpy", "rich", "typst"} & set(loaded)


def test_the_picture_in_the_readme_is_current():
    tree = [[[4, 7], [9, 2, 6]], [[3, 1], [8, [6, 5]]], [[[2, 9], 8], [8, 3]]]
    picture = Path(__file__).parents[2] / "docs/tree.svg"
    command = f"pysearch explain '{tree}' -o docs/tree.svg"
    assert picture.read_text(encoding="utf-8") == pysearch.explain(tree).svg(), f"run: {command}"


def test_saved_json_can_be_read_back_whatever_the_length_of_a_leaf(tmp_path):
    for digits, value in (4300, int("9" * 4300)), (4301, "9" * 4301):
        pysearch.explain([1, 10**digits - 1]).save(tmp_path / "long.json")
        assert json.loads((tmp_path / "long.json").read_text())["value"] == value
