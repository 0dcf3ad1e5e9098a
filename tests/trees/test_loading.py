import io
import warnings
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lisp.reader.source
from lisp import Error, Notice, ReadError, TreeError
from lisp.reader.source import Source
from lisp.tree import MAX_DEPTH
from pysearch import load_trees
from pysearch.trees.loading import read_trees

pytestmark = pytest.mark.filterwarnings("error")

CLEAN = "; café\n(defconstant a '((1 -2)\n  (3 4)))\n(defvar b '(5 6))\n"
TREES = {"a": [[1, -2], [3, 4]], "b": [5, 6]}
A = "(defconstant a '(1 2))"


def trees(text):
    return read_trees(Source(text))


@pytest.mark.parametrize(
    "saved",
    [
        *[CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "latin-1")],
        ("\ufeff" + CLEAN).encode("utf-16-be"),
        *[
            CLEAN.replace(old, new).encode()
            for old, news in {
                "\n": ["\r\n", "\r", "\n\f\n", "\n\n"],
                " ": ["\t", "\xa0", "  "],
                "'": ["' ", "’", "‘", "`"],
                "-": ["−", "–"],
            }.items()
            for new in news
        ],
        CLEAN.replace("'", "’").replace("-", "–").replace(" ", "\xa0").encode("cp1252"),
        CLEAN.upper().encode(),
        CLEAN.rstrip().encode(),
        CLEAN.encode() + b"\x1a",
        f"Some trees:\n```lisp\n{CLEAN}```\n".encode(),
    ],
)
def test_files_as_people_save_them(tmp_path, saved):
    (tmp_path / "trees.lsp").write_bytes(saved)
    assert load_trees(tmp_path / "trees.lsp") == TREES


@pytest.mark.parametrize(
    "text",
    [
        *[f"({word} a '(1 2))" for word in ("defparameter", "defvar", "setq", "setf")],
        *[f'({word} a \'(1 2) "Doc.")' for word in ("defconstant", "setq")],
        "(defconstant a (quote (1 2)))",
        "(defconstant a (list 1 '2))",
        f"(progn {A})",
        f"(defun f (x)\n(setq b '(3 4)))\n{A}\n(print (f a))",
        f"(let ((x 1))\n(setq b '(3 4)))\n{A}(setf (gethash 1 table) a)",
        f"; (defvar b '(3))\n#| x\n(defvar c '(3))\n3/13/2019\n|#\n#+nil\n(defvar d '(3))\n{A}",
        f"Intro.\n; (defvar b '(3))\nAnd #| (defvar c '(3)) |# so on.\n{A}",
        f"It's a \"tree, like (3 4) or\n((5 6) 7)\n1) one :) (two\n{A}\n2) Next.",
        f"Title\n(see below\n{A}\nand step 1) too",
        f"(Due soon, really)\nWrite (defun f (tree) ...) and try {A} on it.",
        "(defconstant a '(1 ; from https://example.com on 3/13/2019\n2 ; Page 1 of 2\n))",
        '(defconstant a \'(\n1\n2\n)\n"See https://example.com")',
        "(defconstant a '(1 #| by\nhttps://example.com |#\n2))",
        f"7\n\f{A}\n8\n\f",
    ],
)
def test_ways_to_define_one_tree(text):
    assert trees(text) == {"a": [1, 2]}


def test_names_lists_and_order():
    found = trees("(setq Z '(1 2) y z) (defvar *X* (list z (list y '3) 4))")
    assert [*found.items()] == [("z", [1, 2]), ("y", [1, 2]), ("*x*", [[1, 2], [[1, 2], 3], 4])]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(1 2)\n; note\n'((3) 4)", {"tree1": [1, 2], "tree2": [[3], 4]}),
        ("5\n", {"tree1": 5}),
        ("[[1, 2],\n [3,4]]\n", {"tree1": [[1, 2], [3, 4]]}),
        ("For example:\n(1 2)", {}),
        ("", {}),
    ],
)
def test_bare_lists(text, expected):
    assert trees(text) == expected


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("(defvar b '(1 x))", "1:15: skipped b: a leaf is not a number: x"),
        ("(defvar b '(1 ()))", "skipped b: .*empty list"),
        ("(defvar b nil)", "skipped b: .*empty list"),
        ("(defvar b ((1 2)))", "skipped b: it needs a quote"),
        ("(defvar b (make 3))", "skipped b: only running it"),
        ("(defvar b c)", "skipped b: c is not an earlier tree"),
        ("(defvar b)", "skipped b: it has no value"),
        ("(setq b)", "skipped b: it has no value"),
        ("(defvar b 0)", "skipped b: it is a number"),
        ("(defvar b '(1 . 2))", "skipped b"),
        ("(defvar '(1 2))", "has no name"),
        ("(setq b '(1)) (setq b (cdr b))", "skipped b"),
        ("(when x (defvar b '(1)))", "skipped b: it is inside another form"),
        ("(defconstnat b '(1))", "skipped b: defconstnat is not known"),
        ("(3 4)", "list with no name"),
        ("(setq a '(9))", "this a replaces the earlier one"),
    ],
)
def test_nothing_is_dropped_in_silence(text, notice):
    with pytest.warns(Notice, match=notice):
        assert trees(f"{text}\n{A}") == {"a": [1, 2]}


def test_defvar_keeps_the_first_value():
    with pytest.warns(Notice, match="defvar keeps"):
        assert trees(f"{A}(defvar a '(3))") == {"a": [1, 2]}


@pytest.mark.parametrize(
    "furniture",
    [
        "https://example.edu/a%205.txt 2/2",
        "file:///C:/Users/me/hw.txt 1/2",
        "  www.example.edu/hw 2",
        "3/13/2019",
        '3/13/19, 10:42 PM Bob\'s "homework"',
        "2019-03-13 2",
        "13.03.2019",
        "March 13, 2019",
        "13 Mar 2019 CS161",
        "Page 1 of 2",
        "\fPAGE 2 OF 2",
    ],
)
def test_page_furniture_is_skipped_wherever_it_falls(furniture):
    lines = ["(defconstant", "a", "'(1", "2 3", "1/2 4", ")", ")"]
    for at in range(len(lines) + 1):
        with pytest.warns(Notice, match=f"on line {at + 1}$"):
            found = trees("\n".join([*lines[:at], furniture, *lines[at:]]))
        assert found == {"a": [1, 2, 3, 0.5, 4]}


@pytest.mark.parametrize("gap", ["\n2\n\f", "\n2\n\n\f\n", "\n\f2\n", "\n\f\n 2\n", "\n1/2\f\n"])
def test_a_lone_number_beside_a_form_feed_is_refused(gap):
    with pytest.raises(ReadError, match="leaf or a page number") as caught:
        trees(f"(defconstant a '((7 8){gap}(3 4)))")
    assert caught.value.place.source.text[caught.value.place.offset] in "12"
    assert trees("(defconstant a '((7 8)\n1 2\n\f(3 4)))") == {"a": [[7, 8], 1, 2, [3, 4]]}


@pytest.mark.parametrize("word", ["defconstant", "setq"])
@pytest.mark.parametrize("before", ["", "Read this (twice).\n"])
@pytest.mark.parametrize(
    "after", ["", A, "Then rest.\n", "1) Rest, then\n", "Question 1)\n", f"Smile :)\n{A}", "; end"]
)
def test_every_slipped_parenthesis_is_caught(word, before, after):
    text = f"({word} slip\n'(((1 2) 3)\n4 5\n(6 7)))\n"
    gaps = [i for i in range(text.index("\n"), len(text) - 1) if text[i] in " \n()"]
    slips = [text[:i] + text[i + 1 :] for i in range(len(text)) if text[i] in "()"]
    slips += [text[:i] + extra + text[i:] for i in gaps for extra in "()"]
    for slip in [*slips, f"({text}"]:
        with pytest.raises(ReadError, match=r"<text>:\d+:\d+: .*definition of slip.*\n.*\n *\^"):
            trees(before + slip + after)


@pytest.mark.parametrize("text", ["((1 2) (3 4)", "((1 2)) (3 4))", "(1 2) 3", "(1 (2 x))", "()"])
def test_bad_bare_lists_are_errors(text):
    with pytest.raises(Error, match="<text>:1:"):
        trees(text)


def test_limits_from_both_sides(monkeypatch):
    def nested(depth):
        return f"(defvar a '{'(' * depth}1{')' * depth})"

    def doubled(times):
        return "(setq t0 '1)" + "".join(f"(setq t{n + 1} (list t{n} t{n}))" for n in range(times))

    assert "a" in trees(nested(MAX_DEPTH))
    assert "t23" in trees(doubled(23))
    for text in nested(MAX_DEPTH + 1), nested(MAX_DEPTH) + "(defvar b (list a))", doubled(24):
        with pytest.raises(TreeError, match="limit"):
            trees(text)
    monkeypatch.setattr(lisp.reader.source, "MAX_BYTES", 5)
    assert Source.read(io.BytesIO(b"(1 2)"), "f").text == "(1 2)"
    with pytest.raises(ReadError, match="limit"):
        Source.read(io.BytesIO(b"(1 23)"), "f")


@pytest.mark.parametrize("saved", [b"PK\3\4\0\0", CLEAN.encode("utf-16")[:-1]])
def test_files_that_are_not_text(saved):
    with pytest.raises(ReadError, match=r"not a plain text file|damaged"):
        Source.read(io.BytesIO(saved), "f")


HANDOUT = (Path(__file__).parents[2] / "fixtures/handout.txt").read_text()
MARKS = [*"()'`,\";|\\.#\n\f ", "#|", "|#", "#+", "(setq ", "(defvar ", "(list ", "(progn ", "1/0"]


@given(st.lists(st.tuples(st.integers(0, len(HANDOUT)), st.sampled_from(MARKS)), max_size=6))
def test_damage_gives_trees_or_a_placed_error(edits):
    text = HANDOUT
    for at, mark in edits:
        text = text[:at] + mark + text[at:]
    try:
        with warnings.catch_warnings(action="ignore"):
            assert isinstance(trees(text), dict)
    except Error as error:
        assert error.place.line <= text.count("\n") + 1
