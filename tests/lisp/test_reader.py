from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lisp.errors import ReadError, UnfinishedError
from lisp.literal import parse_tree
from lisp.reader import forms
from lisp.reader.atoms import MAX_DIGITS
from lisp.reader.forms import Char, Dotted, Sharp, Single, Symbol, Vector
from lisp.reader.parser import MAX_NESTING, read
from lisp.reader.printer import show
from lisp.reader.source import Source

A, B = Symbol("A"), Symbol("B")


def forms_in(text):
    return [found.form for found in read(Source(text))]


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("+5", 5),
        ("5.", 5),
        ("007", 7),
        ("-2/6", Fraction(-1, 3)),
        ("4/2", 2),
        ("#xFF", 255),
        ("#b-101", -5),
        ("#36rZ", 35),
        (".5", Single(0.5)),
        ("1e3", Single(1000)),
        ("1.E3", Single(1000)),
        ("1d0", 1.0),
        *[
            (name, Symbol(name.upper()))
            for name in ["inf", "nan", "1_000", "1+", "-", "1e", "1/", "a.b", "a#b", "٣"]
        ],
        ("|a b|c", Symbol("a bC")),
        (r"\1", Symbol("1")),
        (":key", Symbol("KEY", "KEYWORD")),
        ("#:g", Symbol("G", "#")),
        ("cl:car", Symbol("CAR")),
        ("ext::quit", Symbol("QUIT", "EXT")),
        (r'"a \"b\" ; \\"', 'a "b" ; \\'),
        (r"#\a", Char("a")),
        (r"#\(", Char("(")),
        (r"#\SPACE", Char(" ")),
        ("(a . b)", Dotted([A], B)),
        ("#(1 a)", Vector([1, A])),
        ("#2a((1 2))", Sharp("#2A", [[1, 2]])),
        ("; (\n #| ( #| ) |# |# a", A),
        ("#+clisp a #-clisp b", A),
        ("#+sbcl (x:y:z 1e999 ,b) a", A),
        ("#+nil #+nil b b a", A),
        ("#+(or sbcl (and clisp (not ccl))) a", A),
    ],
)
def test_forms(text, form):
    [found] = forms_in(text)
    assert (found, type(found)) == (form, type(form))


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("()", []),
        ("(a(b)a)", [A, [B], A]),
        ("(a . (b))", [A, B]),
        ("' (a)", [forms.QUOTE, [A]]),
        ("#'a", [forms.FUNCTION, A]),
        ("`(,a ,@b)", [forms.BACKQUOTE, [[forms.UNQUOTE, A], [forms.SPLICE, B]]]),
        ("(a #+sbcl b)", [A]),
        ("(1-2 3)", [Symbol("1-2"), 3]),
        ("(1.5.2 -0 01)", [Symbol("1.5.2"), 0, 1]),
        ("((1 2)(3 -4.5 )( 6))", [[1, 2], [3, -4.5], [6]]),
    ],
)
def test_lists(text, form):
    assert forms_in(text) == [form]


@pytest.mark.parametrize(
    ("text", "line", "column", "complaint"),
    [
        ("a\n  (defun f (x)\n (a b)", 2, 3, "definition of f is missing a \\)"),
        ("(defun f (x)))", 1, 14, "closes nothing: the definition of f"),
        ('(a "b)', 1, 4, "string is never closed"),
        ("#| #| |#", 1, 1, "comment is never closed"),
        ("(a, b)", 1, 3, "comma"),
        ("`(,,a)", 1, 4, "comma"),
        ("(. a)", 1, 2, "a dot goes"),
        ("(a . b c)", 1, 8, "a dot goes"),
        ("(a ')", 1, 5, "a form is missing"),
        ("1e999", 1, 1, "out of range"),
        ("1e-999", 1, 1, "out of range"),
        ("1/0", 1, 1, "divides by zero"),
        ("#b12", 1, 1, "base 2"),
        (r"#\nonsense", 1, 1, "no character"),
        ("#<thing>", 1, 1, "not supported"),
        ("#+5 a", 1, 1, "feature test"),
    ],
)
def test_errors_show_where(text, line, column, complaint):
    with pytest.raises(ReadError, match=complaint) as caught:
        forms_in(text)
    assert (caught.value.place.line, caught.value.place.column) == (line, column)
    assert str(caught.value).endswith("\n    " + " " * (column - 1) + "^")


@pytest.mark.parametrize("text", ["(a", "'", '"a', "#|", "|a", "#+sbcl", "(a . "])
def test_text_that_more_could_finish(text):
    with pytest.raises(UnfinishedError):
        forms_in(text)


def test_forms_before_a_fault_are_read_with_their_offsets():
    found = read(Source(" (a  b) )"))
    form, start, end = next(found)
    assert (form.starts, start, end) == ([2, 5], 1, 7)
    with pytest.raises(ReadError):
        next(found)


def test_limits_from_both_sides():
    assert forms_in("(" * MAX_NESTING + "a" + ")" * MAX_NESTING)
    assert forms_in("9" * MAX_DIGITS) == [10**MAX_DIGITS - 1]
    for text in "(" * (MAX_NESTING + 1), "'" * 10**5, "9" * (MAX_DIGITS + 1), "#+" * 10**5:
        with pytest.raises(ReadError, match=r"limit|too deeply"):
            forms_in(text)


leaves = st.one_of(
    st.integers(),
    st.integers(0, 5000).map(lambda power: -(10**power)),
    st.fractions().filter(lambda ratio: ratio.denominator > 1),
    st.floats(allow_nan=False, allow_infinity=False),
)


@given(st.recursive(leaves, lambda tree: st.lists(tree, min_size=1, max_size=4)))
def test_printing_then_reading_gives_the_tree_back(tree):
    again = parse_tree(Source(show(tree)))
    assert again == tree
    assert show(again) == show(tree)


@given(st.lists(st.sampled_from([*"(()) \n", "0", "1", "-", ".", "23", " 4 ", "e"])).map("".join))
def test_the_shortcut_for_numbers_changes_no_meaning(text):
    def outcome(text):
        try:
            return repr(forms_in(text))
        except ReadError as error:
            return error.message

    assert outcome(f"({text})") == outcome(f"({text})".replace("(", "(\f"))
