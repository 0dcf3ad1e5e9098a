from fractions import Fraction
from types import ModuleType

import hy
import pytest

from lisp import Error

PRELUDE = "(import lisp.search [maximin minimax]) (require lisp.macros *)\n"


def evaluate(text):
    return hy.eval(hy.read_many(PRELUDE + text), module=ModuleType("pasted"))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("(defconstant t '((1 2)\n(3 4))) (maximin t)", [3, 4]),
        ('(defconstant t \'((1 2) (3 4)) "Doc.") (minimax T -100 100)', [2, 3]),
        ("(defconstant T22 '(1/3 5. 2d0 ; é\n .5)) t22", [Fraction(1, 3), 5, 2.0, 0.5]),
        ("(defvar a '(1)) (defparameter *b* (list a 1/2 '(3))) *b*", [[1], Fraction(1, 2), [3]]),
        ("(defmacro mine [] '(defconstant t '(1/2 3))) (mine) t", [Fraction(1, 2), 3]),
        ("(maximin '((1/3 2) (1/4 4)))", [Fraction(1, 3), 3]),
    ],
)
def test_pasted_definitions(text, value):
    assert repr(evaluate(text)) == repr(value)


@pytest.mark.parametrize("tree", ["(1 x)", "(1 ())", "(1_000)", "(1,000)", "(NaN)"])
def test_what_lisp_would_not_take_as_a_tree(tree):
    with pytest.raises(Error, match=r":2:\d+: "):
        evaluate(f"(defconstant t '{tree})")


def test_a_slipped_parenthesis():
    with pytest.raises(Exception, match="definition of t goes on after its value"):
        evaluate("(defconstant t '((1 2)) (3 4))")
