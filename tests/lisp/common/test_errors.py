"""What a program is told when it goes wrong, and how deep and far it can go."""

import io
from contextlib import suppress

import pytest

from lisp.common import DepthError, Environment, UnsupportedError
from lisp.common.runtime import watchdog
from lisp.errors import Error, LispError
from tests.lisp.common.nonsense import nonsense
from tests.lisp.common.running import evaluate


def complaint(text, kind=LispError):
    with pytest.raises(kind) as caught:
        evaluate(text)
    return caught.value


def test_an_error_has_its_place_its_line_and_the_calls_that_led_there():
    text = '(defun f (n) (+ 1 (g n)))\n(defun g (n)\n  (if (= n 0) (car "abc") (g (1- n))))\n(f 3)'
    assert str(complaint(text)).splitlines() == [
        'test.lsp:3:15: CAR: "abc" is not a list',
        '      (if (= n 0) (car "abc") (g (1- n))))',
        "                  ^",
        "  in (G 0), called at test.lsp:3:27",
        "  in 2 more calls from there",
        "  in (G 3), called at test.lsp:1:19",
        "  in (F 3), called at test.lsp:4:1",
    ]


@pytest.mark.parametrize("wrap", ["{}", "((lambda () {}))"])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(let ((alpha 1) (beta 2)) (>alpha beta))", "is a space missing, as in (> ALPHA ...)?"),
        ("(mapcarr #'car nil)", "did you mean MAPCAR?"),
        ("(let ((alpha 1)) alhpa)", "ALHPA has no value; did you mean ALPHA?"),
        ("(let ((tree 1)) (tree))", "it is a variable"),
        ("(mapcar car nil)", "to pass it #'CAR"),
        ("(print ‘a)", "type it as 'A"),
        ("(!= 1 2)", "Lisp spells it /="),
        ("(cond (else 1))", "Lisp spells it T"),
        ("(+ t 1)", "+: T is not a number"),
        ("(let ((x '(1 (a)))) (- (1+ (car x)) (caadr x)))", "-: A is not a number"),
        ("(let ((x (list 'a))) (flet ((f () (setf (car x) 1))) (+ (car x) (f))))", "+: A is not"),
        ("(multiple-value-bind (q) (floor 'a 2) q)", "FLOOR: A is not a number"),
        ("(aref (make-array '(2 3)) 0 (+ 1 2))", "AREF: 3 is not an index below 3"),
        ("(max 1 2 nil)", "MAX: NIL is not a number"),
        ("(< '(1) '(2))", "<: (1) is not a number"),
        ("(let ((x 'a)) (incf x))", "INCF: A is not a number"),
        ("(dolist (x 5))", "DOLIST: 5 is not a list"),
        ("(aref (vector 1) 1)", "AREF: 1 is not an index below 1"),
        ("(/ 1 0)", "division by zero"),
        ("(length nil nil)", "LENGTH takes 1 argument, but was given 2"),
        ("(member 1)", "MEMBER takes at least 2 arguments, but was given 1"),
        ("(flet ((f (a &optional b))) (f))", "F takes 1 to 2 arguments, but was given 0"),
        ("(mapcar (lambda (a b) a) '(1))", "LAMBDA takes 2 arguments, but was given 1"),
        ("(apply #'cons (make-list 70))", "CONS takes 2 arguments, but was given 70"),
        ("(progn (defstruct n a) (n-a 5))", "N-A: 5 is not a N"),
        ("(list (1 2))", "is a quote missing"),
        ("(assert (equal (+ 1 1) 3))", "(EQUAL (+ 1 1) 3) failed: it compared 2 with 3"),
        ('(error "Bad ~A~C[2J" 1 (code-char 27))', "Bad 1?[2J"),
        ("(let ((l (list 1))) (setf (cdr l) l) (print l))", "circular"),
        ("(make-array 134217729)", "limit of 134,217,728"),
        ("(expt 10 (expt 10 10))", "too large"),
    ],
)
def test_messages(text, message, wrap):
    assert message in complaint(wrap.format(text)).message


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("(cond (nil 0)\n      (t reslt))", "2:10"),
        ("(print\n (1 2 3))", "2:2"),
        ("(defmacro m (a b) a)\n(m 1)", "2:1"),
        ("(defstruct n a)\n(n-a 5)", "2:1"),
    ],
)
def test_the_place_is_that_of_the_culprit(text, place):
    assert str(complaint(text).place) == f"test.lsp:{place}"


def test_a_call_is_shown_with_the_arguments_that_it_was_given():
    assert "in (F 1)," in str(complaint("(defun f (n) (setq n (list n)) (+ n 1)) (f 1)"))


@pytest.mark.parametrize(
    ("limit", "value", "step"),
    [("MEMORY", 50 << 20, "(append path (list 1))"), ("SECONDS", 0.3, "(cons (length path) path)")],
)
def test_recursion_that_grows_costlier_is_stopped_early(limit, value, step, monkeypatch):
    monkeypatch.setattr(watchdog, limit, value)
    monkeypatch.setattr(watchdog, "VERY_DEEP", 3000)
    env = Environment()
    with pytest.raises(DepthError):
        evaluate(f"(setq n 0) (defun f (path) (if (> (incf n) 25000) 0 (f {step}))) (f nil)", env)
    assert int(evaluate("n", env)[0]) > 2000


def test_only_a_variable_in_scope_is_suggested():
    assert complaint("(defun f (tree) tree) (f 1) (f tree22)").message.endswith("has no value")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (
            "(with-hash-table-iterator (next h) (let ((y (next))) y))",
            "WITH-HASH-TABLE-ITERATOR",
        ),
        ("(handler-bind ((error #'print)) (dotimes (i 2)))", "HANDLER-BIND"),
        ("(defclass a () () (:metaclass b))", ":METACLASS"),
        ("(sb-ext:exit)", "SB-EXT"),
        ("(ignore-errors (restart-case 1))", "RESTART-CASE"),
        ('(ext:shell "true")', "SHELL"),
        ('(format nil "~E" 1.5)', "~E"),
        ("(write 1 :base 2)", ":BASE"),
        ("(let ((*print-base* 2)) (print '(1 2 3)))", "*PRINT-BASE*"),
        ("(setq *read-default-float-format* 'double-float)", "*READ-DEFAULT-FLOAT-FORMAT*"),
        ("(let ((*read-base* 2)) 1)", "*READ-BASE*"),
        ("*macroexpand-hook*", "*MACROEXPAND-HOOK*"),
        ("#*101", "#*"),
        ("(sqrt -1)", "complex"),
        ("#C(1 2)", "#C"),
        (
            """(progn (set-macro-character #\\! #'list) (read-from-string "!a"))""",
            "macro character",
        ),
    ],
)
def test_what_is_not_supported_is_named_when_it_is_reached(text, name):
    assert evaluate(f"(defun unused () {text}) 1") == ["1"]
    assert name in complaint(f"(defun used () {text}) (used)", UnsupportedError).message


@pytest.mark.parametrize(
    "step",
    [
        "(1+ (f (1- n)))",
        "(1+ (apply 'f (list (1- n))))",
        "(1+ (car (mapcar (lambda (x) (f x)) (list (1- n)))))",
        "(multiple-value-bind (x) (f (1- n)) (1+ x))",
        "(and (find-if (lambda (x) (f x)) (list (1- n))) n)",
        "(catch 'a (let ((*special* n)) (1+ (f (1- n)))))",
    ],
)
def test_recursion_goes_50000_deep_and_no_further_than_a_clean_error(step):
    program = f"(defvar *special*) (defun f (n) (if (= n 0) 0 {step}))"
    assert evaluate(f"{program} (f 50000)") == ["50000"]
    assert len(str(complaint(f"{program} (f -1)", DepthError))) < 1000


def test_runaway_recursion_with_very_many_arguments():
    complaint("(defun f (&rest a) (apply #'f a)) (apply #'f (make-list 40))", DepthError)


@pytest.mark.parametrize("grow", ["(cons i l)", "(list l)"])
def test_long_and_deep_lists(grow):
    text = f"""(let (l (h (make-hash-table :test 'equalp))) (dotimes (i 20000) (setq l {grow}))
      (setf (gethash l h) 1)
      (list (equal l (copy-tree l)) (gethash (copy-tree l) h)
            (> (length (prin1-to-string l)) 40000)))"""
    assert evaluate(text) == ["(T 1 T)"]


@pytest.mark.parametrize("form", ["(1+ {})", "(if t {} 0)", "(let ((x {})) x)", "((lambda () {}))"])
def test_deeply_nested_code_runs(form):
    text = "0"
    for _ in range(80):
        text = form.format(text)
    assert evaluate(f"(defun f () {text}) (f)") == ["80" if "1+" in form else "0"]


def test_nonsense_gets_an_answer_or_a_lisp_error():
    env = Environment(output=io.StringIO(), errors=io.StringIO(), find=None, depth=100)
    answered = 0
    for text in nonsense(seed=1, count=1500):
        with suppress(Error):
            evaluate(text, env)
            answered += 1
    assert answered > 50
