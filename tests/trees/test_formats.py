"""Trees as people write them, and the trees that later code changes."""

import json
import warnings
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pysearch
from lisp import Notice
from lisp.notation import MAX_RICH_DEPTH, rich, write
from lisp.reader.source import Source
from lisp.tree import RichTree, checked
from pysearch.trees.formats.reading import Reading
from pysearch.trees.loading import read_trees
from tests.trees.strategies import rich_trees

pytestmark = pytest.mark.filterwarnings("error")

TREE = [[3, 12], [2, -4]]
NAMED = "(A (B 3 12) (C 2 -4))"
CS188 = '''# A comment
class: "GraphGameTreeTest"
alg: "MinimaxAgent"
depth: "{depth}"
diagram: """
  tree = [ (drawn) ]
"""
num_agents: "{agents}"
start_state: "a"
win_states: "e"
lose_states: "f g"
successors: """
a Left b
a Right e
b Down c
c Left f
c Right g
"""
evaluation: """
c 1.5
e 0.0
f 2.0
g 7.0
"""
'''


def trees(text, **options):
    return read_trees(Source(text), Reading(**options))


def only(text, **options):
    [tree] = trees(text, **options).values()
    return tree


@pytest.mark.parametrize(
    "text",
    [
        "((3 . (12 . nil)) . ((2 -4)))",
        "((3, 12), (2, -4))",
        "tree = [[3, 12], [2, -4]]",
        "import math\n# A tree.\ndepth = 2\ntree: list = [\n  (3, 12),\n  (2, -4),\n]\nprint(tree)",
        "if __name__ == '__main__':\n    tree = [[3, 12], [2, -4]]\n    print(search(tree))",
        '{"children": [{"children": [{"value": 3}, 12]}, {"value": null, "children": [2, -4]}]}',
        '{"tree": [[3, 12], [2, -4]]}',
        "```json\n// From the notes\n[[3, 12], [2, -4]]\n```",
        "seen = []\ndef f(t):\n  out = []\n  out.append(t)\n  seen.append(t)\n"
        "tree = [[3, 12], [2, -4]]\nf(tree)\nf(tree)",
        "  [[3, 12],  # B\n   [2, −4]]",
    ],
)
def test_plain_trees_load_as_plain_lists(text):
    assert only(text) == TREE


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (NAMED, NAMED),
        (f"(setq game '{NAMED})", NAMED),
        ("'(Top (left 1) (|two words| 2))", '(Top (left 1) ("two words" 2))'),
        ('(A :moves (a1 "go on" 7 (0 2)) 1 2 3 4)', '(A :moves (a1 "go on" 7 "(0 2)") 1 2 3 4)'),
        ("(D CHANCE :P (1/4 .75) 1 ?)", "(chance D :p (1/4 0.75) 1 ?)"),
        ("['A', ['B', 3, 12], ('C', 2, -4)]", NAMED),
        ("[‘A’, [‘B’, 3, 12], [‘C’, 2, −4]]", NAMED),
        ("('A', ('B', 3, 12), ('C', 2, -4))", NAMED),
        ('{"B": [3, 12], "A": ["B", "C"], "C": [2, -4]}', NAMED),
        ('{"A": {"B": [3, 12], "C": [2, -4]}}', NAMED),
        ('{"root": "A", "tree": {"A": ["x"], "x": 1, "y": 2}}', "(A (x 1))"),
        (
            "edges = {'A': {'l': 'x', 'r': 'y'}}\nvalues = {'x': 1, 'y': 2}",
            "(A :moves (l r) (x 1) (y 2))",
        ),
        ("g = {0: [1, 2], 1: [], 2: []}\nv = {1: 5, 2: 6}", "(:name 0 (:name 1 5) (:name 2 6))"),
        ('{"root": "MIN", "tree": [1, "1/3", -Infinity]}', "(min 1 1/3 -inf)"),
        ('["chance", ":p", [1/4, "3/4"], 1, "?"]', "(chance :p (1/4 3/4) 1 ?)"),
        (
            '{"name": "\\ud83c\\udfb2", "children": [{"p": 1, "move": "m", "value": 2}]}',
            '(chance :name "🎲" :moves (m) :p (1) 2)',
        ),
    ],
)
def test_rich_trees(text, expected):
    assert write(only(text)) == expected


def test_names_join_trees_in_lisp_and_in_python():
    lisp = trees("(setq b '(B 3 12)) (setq a (list b '(2 -4)))")
    python = trees("b = ['B', 3, 12]\na = [b, [2, -4]]")
    assert write(lisp["a"]) == write(python["a"]) == "((B 3 12) (2 -4))"


def test_several_trees_in_one_file():
    assert trees('{"One": [1, 2], "two": [[3], 4]}') == {"one": [1, 2], "two": [[3], 4]}
    assert trees('{"name": "x", "tree": [1]}\n{"name": "y", "tree": [2]}') == {"x": [1], "y": [2]}
    assert list(trees(f"{NAMED}\n(1 2)\n(print 5)")) == ["tree1", "tree2"]


def test_the_pair_searches_a_tree_that_only_has_names_and_turns():
    assert pysearch.maximin(only(NAMED)) == (3, 3)
    assert pysearch.minimax(only("(max (max 1 2) (min 3 4))")) == (3, 4)


@pytest.mark.parametrize(
    ("depth", "agents", "expected"),
    [
        (1, 2, "(max a :moves (Left Right) (min b :moves (Down) (c 1.5)) (e 0))"),
        (2, 2, "(max c :moves (Left Right) (f 2) (g 7))"),
        (1, 3, "(min c :moves (Left Right) (f 2) (g 7))"),
    ],
)
def test_cs188_counts_depth_in_rounds(depth, agents, expected):
    assert expected in write(only(CS188.format(depth=depth, agents=agents)))


def test_cs188s_expectimax_has_chance():
    with pytest.warns(Notice, match="by chance"):
        tree = only(CS188.format(depth=1, agents=3).replace("Minimax", "Expectimax"))
    assert pysearch.expectiminimax(tree).value == Fraction(9, 2)


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        *[
            (text, {"branching": 2}, "((3 12) (2 -4))")
            for text in ("3 12\n2 -4", "3, 12, 2, -4", "(3 12 2 -4)")
        ],
        ("(1 2 ? 4)", {"branching": 2}, "((1 2) (? 4))"),
        ("(((1 2) 3) 4)", {"levels": ["min", "chance"]}, "(min (chance (min 1 2) 3) 4)"),
        ("((max 1 2) (3 4))", {"levels": ["min"]}, "(min (max 1 2) (min 3 4))"),
        ("((a 1 2) (b (3 4)))", {"players": 2}, "((a (1 2)) (b (3 4)))"),
        ("1 2 3 4 5 6 7 8", {"players": 2, "branching": 2}, "(((1 2) (3 4)) ((5 6) (7 8)))"),
    ],
)
def test_options_shape_a_tree(text, options, expected):
    assert write(only(text, **options)) == expected


@pytest.mark.parametrize(
    ("text", "options", "culprit", "message"),
    [
        ("(1 (chance :p (1/2 1/3) 1 2))", {}, "(1/2", "sum to 5/6"),
        ("(chance :p (.333 .333 .333) 1 2 3)", {}, "(.333", "sum to 0.999"),
        ("(chance :p (3/2 -1/2) 1 2)", {}, "(3/2", "from 0 to 1"),
        ("(chance :p (1) 1 2)", {}, "(1)", "1 odds for 2"),
        ("(A :p (1) 1)", {}, "(1)", "only a chance node"),
        ("(A :moves (x) 1 2)", {}, "(x)", "1 moves for 2"),
        ("(A :colour red 1 2)", {}, ":colour", "takes :moves"),
        ("(A (B 1 x))", {}, "x", r"looks like \(\(3 12\)"),
        *[(f"(({word} 1) 2)", {}, word, "not a number") for word in ("inf", "1O", "-", "1..5")],
        ("(A '(1 2))", {}, "'(1", "a quote goes before"),
        ('["1", 2]', {}, '"1"', "not a number"),
        ("[“é”, [“B”, 1], true]", {}, "true", "not a number"),
        ("[1, true]", {}, "true", "not a number"),
        ("tree = [[1, 2], [3, 4]", {}, "[[1", "never closed.*looks like"),
        ("['A', [['B', 1], ['C', 2]]]", {}, "[['B'", "one child or a list of them"),
        ('{"é": ["B"], "B": ["C"], "C": ["B"]}', {}, '"B"]}', "cycle.*B → C → B"),
        ('{"A": ["B"], "B": ["A"]}', {}, '"A"]', "cycle"),
        ('{"A": ["x"], "x": 1, "B": ["B"]}', {}, '"B"]', "cycle"),
        ('{"A": ["B", "C"], "B": 1}', {}, '"C"', "C has no children or value"),
        ('{"A": ["B"], "B": 1, "C": 2}', {}, "2", "A and C are both nobody's child"),
        ('{"A": [1], "A": [2]}', {}, '"A": [2', "given twice"),
        ('{"children": [{"name": "x", "children": []}]}', {}, '{"name"', "neither children nor"),
        ('{"root": "Alice", "tree": [1]}', {}, '"Alice"', "who moves"),
        (CS188.format(depth=9, agents=2).replace("c Left f", "c Left a"), {}, "c Left a", "cycle"),
        (CS188.format(depth=1, agents=1), {}, "a Left b", "b, which has no evaluation"),
        (CS188.format(depth=1, agents=2).replace("b Down c", "b c"), {}, "b c", "a Left b"),
        ("((1 2 3)\n (4 5))", {"players": 3}, "(4 5)", r"as in \(1 2 3\)"),
    ],
)
def test_an_error_has_its_place(text, options, culprit, message):
    with pytest.raises(pysearch.Error, match=message) as caught:
        trees(text, **options)
    assert text[caught.value.place.offset :].startswith(culprit)


@pytest.mark.parametrize("text", ["((1 2)\n ((3 9) 4))", "[[1, 2], [[3, 9], 4]]", "t = [1, [9]]"])
def test_a_leaf_outside_the_range_has_its_place(text):
    with pytest.raises(pysearch.Error, match="outside the range") as caught:
        pysearch.expectiminimax(only(text, range=(0, 5)), range=(0, 5))
    assert text[caught.value.place.offset] == "9"


@pytest.mark.parametrize(
    ("text", "message"), [("(1 2 3)", "2 or 4 would"), ("((1 2) (3 4))", "a flat list")]
)
def test_what_cannot_be_folded(text, message):
    with pytest.raises(pysearch.Error, match=message):
        trees(text, branching=2)


def test_python_is_never_run(tmp_path):
    mark = tmp_path / "ran"
    with pytest.warns(Notice, match="only running this"):
        assert trees(f"tree = [open({str(mark)!r}, 'w')]") == {}
    assert not mark.exists()


def test_limits_from_both_sides():
    def chain(length):
        return json.dumps({f"n{i}": [f"n{i + 1}"] for i in range(length)} | {f"n{length}": 1})

    assert pysearch.explain(only(chain(MAX_RICH_DEPTH))).value == 1
    doubling = "a = [1, 1]\n" + "a = [a, a]\n" * 40
    diamonds = json.dumps({f"n{i}": [f"n{i + 1}"] * 2 for i in range(40)} | {"n40": 1})
    nested, long = "a = [1]\n" + "a = [a]\n" * 1000, "t = [" + "1, " * 400_000 + "]"
    brackets = '{"children": [' * 101 + "1" + "]}" * 101
    for text in chain(MAX_RICH_DEPTH + 1), doubling, diamonds, nested, long, brackets:
        with pytest.raises(pysearch.Error, match="limit"), warnings.catch_warnings(action="ignore"):
            trees(text)


labels = st.sampled_from(["", "a", "Max", "nil", "3", "1/2", ":p", "?", 'x "y" \\', "é", "(b"])


@given(rich_trees(depth=3), st.data())
def test_writing_then_reading_gives_the_tree_back(data, draws):
    def named(node):
        children = tuple(map(named, node.children))
        name, move = draws.draw(labels), draws.draw(labels) if node is not root else ""
        return RichTree(children, node.value, name, node.kind, move, node.odds)

    tree = named(root := rich(data))
    assert rich(only(f"(setq a '{write(tree, 40)})")) == tree


A = "(setq a '((1 2) (3 4)))\n"


@pytest.mark.parametrize(
    "code",
    [
        *["(push '(9 9) a)", "(pop a)", "(pushnew 9 a)", "(set 'a '(9))", "(psetq a 9)"],
        *["(setf (car a) 9)", "(setf (nth 0 (cadr a)) 9)", "(incf (caar a))", "(rplacd a nil)"],
        *["(nconc a '(9))", "(nreverse a)", "(sort (car a) #'>)", "(rotatef (car a) (cadr a))"],
        *["(apply #'nconc a)", "(nsubst 9 1 (copy-list a))", "(setf (symbol-value 'a) 9)"],
        "(when t (let ((x 1)) (setq a (list x))))",
        "(setq b (pop a))",
        "(setq b (car a)) (setf (car b) 9)",
        "(setq b (list a 5)) (setf (caar b) 9)",
        "(dolist (row a) (setf (car row) 9))",
        "(let ((row nil)) (setq row (car a)) (setf (car row) 9))",
        "(defun grow () (push 9 a)) (defun main () (grow)) (main)",
        "(defun zap (x) (setf (car x) 9)) (mapc #'zap a)",
        "(defmacro grow (x) `(push 9 ,x)) (grow a)",
        "(defmacro grow (x) (list 'push 9 x)) (grow a)",
        "(eval '(pop a))",
        "(pop a) (defvar a '(1 2))",
    ],
)
def test_a_tree_that_lisp_changes_is_not_answered(code):
    with pytest.warns(Notice) as notices:
        found = trees(f"(setq other '(5 6)) {A}{code}")
    assert "a" not in found
    assert found["other"] == [5, 6]
    assert any("skipped a: this may change it" in str(notice.message) for notice in notices)


@pytest.mark.parametrize(
    "code",
    [
        "(defun grow () (push 9 a))",
        "(defun f (a) (pop a) (setq a 1)) (print (f a))",
        "(let ((a (cdr a))) (push 1 a))",
        "(defun f (x) (let (out) (dolist (y x) (push y out)) (nreverse out))) (f a)",
        "(defun f (x) (let ((r (list 0 0))) (incf (second r)) (setf (car r) x) r)) (f a)",
        "(print (sort (copy-tree a) #'< :key #'car))",
        f"(pop a) {A}",
    ],
)
def test_a_tree_that_lisp_only_reads_is_kept(code):
    with warnings.catch_warnings(action="ignore"):
        assert trees(A + code)["a"] == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    "code",
    [
        *["a.append(9)", "a[0][1] = 9", "a += [9]", "del a[0]", "a = a[1:]", "random.shuffle(a)"],
        *["b = a[0]\nb.pop()", "for row in a:\n  row.reverse()", "a, b = 1, 2"],
        "def grow(t):\n  t.append(9)\ngrow(a)",
        "def grow(t):\n  row = []\n  row = t[0]\n  row.append(9)\ngrow(a)",
        "b = []\nb.append(a)\nb[0].append(9)",
        "def grow(t, more):\n  t += more\ngrow(a, [9])",
        "def cut():\n  global a\n  a = [9]\ncut()",
    ],
)
def test_a_tree_that_python_changes_is_not_answered(code):
    with pytest.warns(Notice, match="skipped a"):
        assert trees(f"other = [5, 6]\na = [[1, 2], [3, 4]]\n{code}") == {"other": [5, 6]}


@pytest.mark.parametrize(
    "between",
    [
        "https://example.edu/hw\n\n1/2\n\n11/5/2019",
        "11/5/2019\n2\nwww.example.edu",
        "https://example.edu/hw\n- 2 -",
        "Page 2\n\n11/5/2019",
        "11/5/2019\n2 of 3",
    ],
)
def test_a_page_number_that_is_plainly_furniture_is_skipped(between):
    with pytest.warns(Notice, match="page headers"):
        assert trees(f"(defconstant a '((1 2)\n{between}\n(3 4)))") == {"a": [[1, 2], [3, 4]]}


@pytest.mark.parametrize("form", ["(defconstant a '((7 8)\n{}\n(3 4)))", "[[7, 8],\n{}\n,[3, 4]]"])
@pytest.mark.parametrize("between", ["11/5/2019\n\n2", "1/2\n11/5/2019", "1/1/19\n1\n2\n1/1/19"])
def test_one_that_could_be_a_leaf_is_refused(form, between):
    with pytest.warns(Notice), pytest.raises(pysearch.Error, match="a leaf or a page number"):
        trees(form.format(between))


SAMPLES = [
    "(max A :moves (l r) (chance :p (1/4 3/4) (B 1 ?) 2) (:player 2 (1 2)))",
    '{"A": ["B", "C"], "B": {"x": "C"}, "C": [1, 2]}',
    '{"root": "min", "tree": {"name": "A", "children": [{"p": 1, "value": 2}]}}',
    "n = 1\ntree = ['A', ('b', n), [1/2, float('inf')]]\ntree[0] = 3",
    CS188.format(depth=2, agents=2),
]
MARKS = [*"()[]{}'\",:?\n -", "", "[]", "{}", "null", '"A"', "chance", ":p", "0", "é", "1e999"]


@settings(max_examples=300)
@given(
    st.sampled_from(SAMPLES),
    st.lists(st.tuples(st.integers(0, 300), st.integers(0, 4), st.sampled_from(MARKS)), max_size=3),
)
def test_damage_gives_trees_or_an_error(text, edits):
    for at, length, mark in edits:
        at %= len(text)
        text = text[:at] + mark + text[at + length :]
    try:
        with warnings.catch_warnings(action="ignore"):
            found = trees(text)
    except pysearch.Error as error:
        assert error.place.offset <= len(text)
    else:
        assert all(isinstance(tree, RichTree) or checked(tree) == tree for tree in found.values())


def test_the_shared_cases(data):
    for path in (data / "cases/trees").iterdir():
        with warnings.catch_warnings(action="ignore"):
            found = pysearch.load_trees(path, branching=2 if path.stem == "flat" else None)
        expected = {"pushed": [], "page-number": [(3, 4)]}.get(path.stem, [(4, 3)])
        assert [pysearch.maximin(tree) for tree in found.values()] == expected, path.name
