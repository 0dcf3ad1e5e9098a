"""The requests that the playground makes of Python, without a browser."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pysearch.site.browser import respond
from pysearch.site.samples import EXAMPLES


def ask(request, /, **parameters):
    return json.loads(respond(json.dumps({"name": request, "parameters": parameters})))


def edit(text, operation, path, value="", name="", **options):
    return ask(
        "edit", text=text, options=options, name=name, operation=operation, path=path, value=value
    )


@pytest.mark.parametrize(
    ("before", "operation", "path", "value", "after"),
    [
        ("((1 2) 3)", "child", [0], "", "((1 2 0) 3)"),
        ("((1 2) 3)", "child", [1], "", "((1 2) (3))"),
        ("5", "child", [], "", "(5)"),
        ("((1 2) 3)", "sibling", [0, 0], "", "((1 0 2) 3)"),
        ("((1 2) 3)", "remove", [0], "", "(3)"),
        ("((1) 3)", "remove", [0, 0], "", "(1 3)"),
        ("[[1, 2], 3]", "value", [1], "−7/2", "((1 2) -7/2)"),
        ("((1 2) 3)", "value", [1], "?", "((1 2) ?)"),
        ("((1 2) 3)", "kind", [0], "chance", "((chance 1 2) 3)"),
        ("((max 1 2) 3)", "kind", [0], "min", "((1 2) 3)"),
        ("(chance :p (1/4 3/4) 1 2)", "kind", [], "min", "(min 1 2)"),
        ("(chance :p (0.25 0.75) 1 2)", "child", [], "", "(chance :p (1/6 1/2 1/3) 1 2 0)"),
        ("(chance :p (1/2 1/8 3/8) 1 2 3)", "remove", [0], "", "(chance :p (1/4 3/4) 2 3)"),
        ("(A :moves (l m r) 1 2 3)", "remove", [1], "", "(A :moves (l r) 1 3)"),
    ],
)
def test_an_edit(before, operation, path, value, after):
    assert edit(before, operation, path, value)["text"] == after


def test_an_edit_keeps_a_texts_other_trees():
    text = edit("(setq a '(1 2)) (setq b '(3 4))", "remove", [0], name="b")["text"]
    assert " ".join(text.split()) == "(defconstant a '(1 2)) (defconstant b '(4))"


def test_an_edit_spells_out_what_the_options_made():
    done = edit("4 9 1 7", "value", [0, 0], "5", branching="2", ties="keep")
    assert (done["text"], done["options"]) == ("((5 9) (1 7))", {"ties": "keep"})


@pytest.mark.parametrize(
    ("text", "value", "options", "message"),
    [
        ("(1 2)", "x", {}, "x is not a number"),
        ("(1 2)", "", {}, "a leaf is one number"),
        ("((1 2 3) (4 5 6))", "1 2", {"players": "3"}, "each of the 3 players"),
        ("(chance 1 2)", "11", {"range": "0 10"}, "range"),
    ],
)
def test_a_bad_value_is_refused(text, value, options, message):
    assert message in edit(text, "value", [0], value, **options)["error"]["message"]


def test_the_root_stays():
    assert "one root" in edit("(1 2)", "remove", [])["error"]["message"]


@settings(max_examples=40)
@given(st.sampled_from(EXAMPLES), st.data())
def test_text_and_picture_stay_in_step(example, data):
    text, options = example["text"], example["options"]
    for _ in range(4):
        outline = ask("draw", text=text, options=options)["panels"][0]["outline"]
        node = data.draw(st.sampled_from(outline))
        operations = ["child", *["sibling", "remove"] * bool(node["path"])]
        operation = data.draw(st.sampled_from(operations))
        done = edit(text, operation, node["path"], **options)
        text, options = done["text"], done["options"]
        after = ask("draw", text=text, options=options)["panels"][0]["outline"]
        below = [n for n in outline if n["path"][: len(node["path"])] == node["path"]]
        assert len(after) - len(outline) == (-len(below) if operation == "remove" else 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"alpha": "3", "beta": "2"}, "alpha must be less than beta"),
        ({"alpha": "1/0"}, "not a number"),
        ({"branching": "1.5"}, "whole number"),
        ({"range": "3"}, "two numbers"),
        ({"levels": "max,luck"}, "max, min and chance"),
    ],
)
def test_bad_options_are_named(options, message):
    assert message in ask("draw", text="(1 2)", options=options)["error"]["message"]


@pytest.mark.parametrize("text", ["(1 #.(+ 1 2))", "tree = [1, __import__('os').getpid()]"])
def test_a_trees_text_is_never_run(text):
    assert "panels" not in ask("draw", text=text, options={})


def test_a_text_with_no_tree_says_what_was_skipped():
    drawn = ask("draw", text="(setq a (f 1))", options={})
    assert "no tree" in drawn["error"]["message"] and "skipped a" in drawn["notices"][0]


def test_a_tree_too_large_to_draw_still_has_its_answer():
    drawn = ask("draw", text=str(list(range(6000))), options={})
    assert drawn["answer"].startswith("The value is 5999")
    assert "the limit is 5,000" in drawn["error"]["message"]


def test_an_exercise_is_the_commands_for_its_seed(cli):
    done = cli("exercise", "--branching", 3, "--depth", 2, "--seed", 7, "--json")
    leaves = [str(leaf) for child in json.loads(done.stdout)["tree"] for leaf in child]
    nodes = ask("exercise", seed=7, options={"branching": "3", "depth": "2"})["tree"]["nodes"]
    assert [node["label"] for node in nodes[4:]] == leaves


@pytest.mark.parametrize(
    ("name", "text", "expression", "printed"),
    [
        ("s.lsp", "(defun f (x) (princ 1) (cadr x))", "(f My-Tree)", "1\n(3 4)\n"),
        ("s.lsp", "(defconstant my-tree 5)", "my-tree", "5\n"),
        ("s.py", "def f(x): print(1); return x[1]", "f(my_tree)", "1\n[3, 4]\n"),
        ("s.hy", "(defn f [x] (get x 1))", "(f my-tree)", "[3 4]\n"),
        ("s.py", "print(1); exit()", "", "1\n"),
    ],
)
def test_running(capsys, name, text, expression, printed):
    drafts = [{"text": "(2 (3 4))", "title": "my-tree"}, {"text": "((("}]
    assert ask("run", text=text, name=name, expression=expression, drafts=drafts) == {}
    assert capsys.readouterr().out == printed


@pytest.mark.parametrize(
    ("name", "text", "expression", "line"),
    [
        ("s.lsp", "(defun f (x)\n  (car x))", "(f 1)", 2),
        ("s.lsp", "", "(f 1)", None),
        ("s.py", "def f(x):\n    return x[0]", "f(1)", 2),
        ("s.py", "\n\ndef f(:", "", 3),
        ("s.py", "", "f(", None),
        ("s.hy", "(defn f [x]\n  (get x 0))", "(f 1)", 2),
    ],
)
def test_an_error_has_a_line_only_in_the_solution(name, text, expression, line):
    error = ask("run", text=text, name=name, expression=expression, drafts=[])["error"]
    assert error["message"] and error.get("line") == line
