"""Lisp from Python, and what a program can and cannot reach."""

import io
import os
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lisp
from lisp.common import Environment, Quit, within
from lisp.common.runtime.recursion_limit import on_a_long_stack
from lisp.errors import PysearchError
from tests.lisp.common.running import evaluate

FIXTURES = Path(__file__).parents[3] / "fixtures"


@pytest.fixture
def program(tmp_path):
    def load(text, **options):
        (tmp_path / "hw.lsp").write_text(text)
        return lisp.load(tmp_path / "hw.lsp", **options)

    return load


def test_a_solution_and_its_trees():
    hw = lisp.load(FIXTURES / "solutions/right/fail-soft.lsp", FIXTURES / "cs161.lsp")
    assert hw.maximin([[1, 2], [3, 4]], -99, 99) == [3, 4]
    assert hw.tree22 == hw.TREE22 == [[1, 2], [3, 4]]


def test_names(program):
    hw = program(
        "(defvar *leaf-count* 3) (defun Add-To (x &key (step 1)) (+ x step)) (defun ok? ())"
    )
    assert (hw.add_to(1), hw.ADD_TO(1, step=5), hw.leaf_count, hw["ok?"]()) == (2, 6, 3, [])
    with pytest.raises(AttributeError, match="did you mean add_to"):
        hw.addto  # noqa: B018


def test_variables_can_be_set(program):
    hw = program("(defvar *tree* 1) (defconstant k 1) (defun look () (list *tree* new-one))")
    hw.tree, hw["new-one"] = [5, 6], "s"
    assert hw.look() == [[5, 6], "s"]
    with pytest.raises(lisp.LispError, match="K is a constant"):
        hw.k = 2


atoms = st.integers() | st.fractions() | st.floats(allow_nan=False) | st.text() | st.just(True)


@given(st.recursive(atoms, st.lists, max_leaves=10))
def test_data_goes_there_and_back(value):
    assert Environment().call("identity", value) == value


def test_numbers_strings_and_functions_are_lisps_own(program):
    hw = program("(defun f (g x s) (list (/ (funcall g x) 4) 0.1 (string-upcase s) (quote a)))")
    ratio, single, text, symbol = hw.f(lambda x: x + 1, 1, "ab")
    assert (ratio, single, text, repr(symbol)) == (Fraction(1, 2), 0.1, "AB", "A")


def test_environments_share_nothing():
    changes = """(defvar x 1) (defun f ()) (defun last (l) 'mine) (defmacro m ()) (defstruct s)
        (setf (get 'a 'b) 1) (setq *print-base* 2 *gensym-counter* 50)"""
    with pytest.raises(lisp.LispError):
        evaluate(changes)
    look = """(list (boundp 'x) (fboundp 'f) (fboundp 'm) (fboundp 's-p) (last '(5)) (get 'a 'b)
        (gensym))"""
    assert evaluate(look) == ["(NIL NIL NIL NIL (5) NIL #:G1)"]


def test_pythons_limits_are_left_as_they_were():
    before = sys.getrecursionlimit()
    with pytest.raises(lisp.LispError):
        evaluate("(car 1)")
    assert sys.getrecursionlimit() == before


def test_the_pair_is_predefined_until_a_program_has_either():
    assert evaluate("(defun other ()) (minimax '((1 2) (1/2 4.5)) -99 99)") == ["(2 4)"]
    text = "(defun maximin (a b c) 'mine) (list (maximin 1 2 3) (minimax 5 0 9))"
    assert evaluate(text, Environment(pair=True)) == ["(MINE (5 1))"]
    with pytest.raises(lisp.LispError, match=r"MINIMAX is not defined.*pair=True"):
        evaluate(text)


@pytest.mark.parametrize(
    "text",
    [
        "(defun maxmin (tree) 0)",
        "(setq early (ignore-errors (maximin 5))) (DEFUN helper ())",
        "(let ((n 0)) (defun count-up () (incf n)))",
        "(defmacro def (name) `(defun ,name ())) (def maxmin)",
    ],
)
def test_a_file_that_defines_a_function_gets_no_pair(program, text):
    hw = program(text)
    with pytest.raises(AttributeError, match="pair=True"):
        hw.maximin  # noqa: B018
    assert getattr(hw, "early", []) == []
    assert program(text, pair=True).maximin([1, 2]) == [2, 2]


def test_tracing_the_pair_is_not_defining_it():
    env = Environment(output=io.StringIO())
    assert evaluate("(trace maximin) (untrace) (trace maximin) (minimax 5)", env) == ["(5 1)"]
    assert evaluate("(defun maximin ()) (fboundp 'minimax)", env) == ["NIL"]


def test_a_file_of_trees_keeps_the_pair(program):
    hw = program("; Write (defun maximin ...) yourself.\n(defconstant tree '(1 2))")
    assert hw.maximin(hw.tree) == [2, 2]


@pytest.mark.parametrize(
    ("act", "kind"),
    [
        (lambda hw: hw.quit(3), Quit),
        (lambda hw: hw["nothing"], KeyError),
        (lambda hw: hw.nothing, AttributeError),
        (lambda hw: hw.identity({}), TypeError),
        (lambda hw: lisp.load("no such file"), FileNotFoundError),
        (lambda hw: lisp.load("."), OSError),
        (lambda hw: lisp.load(into=hw, seed=1), TypeError),
    ],
)
def test_every_error_is_pysearchs(act, kind):
    with pytest.raises(PysearchError) as caught:
        act(lisp.load())
    assert isinstance(caught.value, kind)


def test_a_function_is_found_in_the_programs_own_package(program):
    hw = program("(defpackage :hw (:use :cl)) (in-package :hw) (defun twice (x) (* 2 x))")
    assert (hw.twice(4), [*hw]) == (8, ["twice"])


def test_running_needs_no_thread_and_no_hy():
    script = """if True:
        import sys, threading
        def refuse(self): raise RuntimeError("can't start new thread")
        threading.Thread.start = refuse
        sys.modules.update(psutil=None, ctypes=None, hy=None)
        from lisp.common import DepthError, Environment
        from lisp.common.runtime import watchdog
        from lisp.reader.source import Source
        watchdog.MEMORY = 50 << 20
        text = "(defun f (path) (if (< (length path) 9000) (f (append path '(1))))) (f nil)"
        try:
            Environment().load(Source(text))
        except DepthError:
            print("stopped", "lisp.common.macros.objects" in sys.modules)
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "stopped False\n", done.stderr


@pytest.mark.parametrize(
    "name",
    ["__import__", "os.getpid", "type", "Put", "hy.eval", "x0", "f1", "__builtins__", "py", "."],
)
def test_a_python_name_is_only_a_lisp_symbol(name):
    symbol = f"|{name}|"
    for use in f"({symbol} 1)", symbol, f"(funcall '{symbol})", f'(eval (list (intern "{name}")))':
        with pytest.raises(lisp.LispError, match=r"not defined|has no value"):
            evaluate(f"(defun f (x) {use}) (f 1)")
    own = f"(defun {symbol} ({symbol}) (if (atom {symbol}) 1 2)) ({symbol} 0)"
    assert evaluate(own) == ["1"]


def test_load_can_be_confined_or_turned_off(tmp_path):
    (inside := tmp_path / "inside").mkdir()
    (inside / "own.lsp").write_text("(princ 'own)")
    (outside := tmp_path / "other.lsp").write_text("(princ 'other)")
    names = ["../other.lsp", outside.as_posix()]
    if os.name == "posix":
        (inside / "link.lsp").symlink_to(outside)
        names.append("link.lsp")
    env = Environment(find=within(inside), output=(printed := io.StringIO()))
    evaluate("(load 'own)", env)
    for name in names:
        with pytest.raises(lisp.LispError, match="no such file"):
            evaluate(f'(load "{name}")', env)
    with pytest.raises(lisp.LispError, match="turned off"):
        evaluate(f'(load "{outside.as_posix()}")', Environment(find=None))
    assert printed.getvalue() == "OWN"


def test_random_gives_the_numbers_of_a_fresh_clisp():
    limits = "100 100 1.0 1d0 (expt 2 31) (expt 2 40) 10.0 7 1 1000"
    numbers = "(8 94 0.907968 0.5017705660240203d0 1229520187 103405872343 3.2488232 6 0 60)"
    assert evaluate(f"(mapcar #'random (list {limits}))") == [numbers]
    assert evaluate(f"(mapcar #'random (list {limits}))", Environment(seed=1)) != [numbers]


@pytest.mark.skipif(sys.platform != "linux", reason="counts page faults")
def test_a_long_stack_still_spares_python_its_chunks():
    import resource

    def down(n):
        return n and down(n - 1)

    def page_faults():
        before = resource.getrusage(resource.RUSAGE_THREAD).ru_minflt
        for _ in range(300):
            down(600)
        return resource.getrusage(resource.RUSAGE_THREAD).ru_minflt - before

    assert on_a_long_stack(page_faults) * 10 < page_faults()
