"""Faster ways to write some calls: MAPCAR of a LAMBDA as a loop, say.

Each gives MISSING for a call that it cannot improve, which is then made as it is written.
"""

from collections.abc import Callable, Sequence

from lisp.common.compiler.analysis import Scope
from lisp.common.runtime.data import (
    FUNCTION,
    LAMBDA,
    MISSING,
    QUOTE,
    Sketch,
    Symbol,
    T,
    Value,
    intern,
    keyword,
    split,
)
from lisp.common.runtime.operators import MACROS, SPECIAL_FORMS, find, open_coder, standard_name

_SYMBOL_NAME = intern("SYMBOL-NAME")
MAX_LOOPS = 4  # within each other, since Python allows only twenty in one function


def _may_loop(scope: Scope) -> bool:
    """Is this code that may run often, with room for another loop?"""
    return scope.loops < MAX_LOOPS and bool(scope.loops or scope.function.parent)


def _known(scope: Scope, f: Value, count: int) -> Callable[..., Sketch] | None:
    """How to call a function that is written out, without making it."""
    if not _may_loop(scope):
        return None
    if type(f) is list and f[0] is FUNCTION and len(split(f)[0]) == 2:
        f = f[1][0]
        if type(f) is Symbol and not _is_syntax(scope, f):
            return lambda *arguments: (f, *arguments)
    if type(f) is not list or f[0] is not LAMBDA or type(f[1]) is not list:
        return None
    (names, end), (body, last) = split(f[1][0]), split(f[1][1])
    plain = {name for name in names if type(name) is Symbol and name.name[:1] != "&"}
    if not len(names) == len(plain) == count or end is not None or last is not None:
        return None
    return lambda *arguments: ("LET", (*zip(names, arguments, strict=True),), *body)


def _is_syntax(scope: Scope, name: Symbol) -> bool:
    is_own = name in scope.env.macros or callable(scope.names.get(("function", name)))
    return is_own or bool(find(MACROS, name) or find(SPECIAL_FORMS, name))


def _each(forms: Sequence[Sketch], step: Callable[..., Sketch]) -> tuple[Sketch, Sketch]:
    """The bindings and the loop that give `step` the elements of some lists, in turn."""
    rests = [Symbol("REST") for _ in forms]
    moves = [("SETQ", rest, ("%TAIL", rest)) for rest in rests]
    loop = ("%WHILE", ("%AND", *rests), step(*[("%HEAD", rest) for rest in rests]), *moves)
    return (*zip(rests, forms, strict=True),), loop


@open_coder("MAPCAR")
def mapcar(scope: Scope, f: Value, first: Value, *others: Value) -> Sketch:
    if not (call := _known(scope, f, 1 + len(others))):
        return MISSING
    start, last, new = Symbol("START"), Symbol("LAST"), Symbol("NEW")

    def step(*elements: Sketch) -> Sketch:
        link = ("%(SETF CDR)", new, last), ("SETQ", last, new)
        return ("LET", ((new, ("%LIST", call(*elements))),), *link)

    bindings, loop = _each([first, *others], step)
    return ("LET*", (*bindings, (start, ("%LIST", None)), (last, start)), loop, ("%TAIL", start))


@open_coder("MAPC")
def mapc(scope: Scope, f: Value, first: Value) -> Sketch:
    if not (call := _known(scope, f, 1)):
        return MISSING
    whole = Symbol("LIST")
    return ("LET", ((whole, first),), ("LET", *_each([whole], call)), whole)


def _define_search(
    name: str, stop: Callable[[Sketch, Symbol], tuple[Sketch, Sketch]], otherwise: Value
) -> None:
    """`stop` takes variables for a result and its element, and gives a test and what to return."""

    @open_coder(name)
    def search(scope: Scope, f: Value, sequence: Value) -> Sketch:
        if not (call := _known(scope, f, 1)):
            return MISSING
        whole, x, result, done = Symbol("SEQUENCE"), Symbol("X"), Symbol("RESULT"), Symbol("DONE")
        test, value = stop(result, x)
        check = ("IF", test, ("RETURN-FROM", done, value))
        listed = ("IF", ("%LISTP", whole), whole, ("%COERCE", whole, ("QUOTE", "LIST")))
        loop = _each([listed], lambda head: ("LET*", ((x, head), (result, call(x))), check))
        return ("LET", ((whole, sequence),), ("BLOCK", done, ("LET", *loop), otherwise))


_define_search("SOME", lambda result, x: (result, result), None)
_define_search("EVERY", lambda result, x: (("%NOT", result), None), T)
_define_search("NOTANY", lambda result, x: (result, None), T)
_define_search("FIND-IF", lambda result, x: (result, x), None)


@open_coder("APPEND")
def append(first: Value, second: Value, *others: Value) -> Sketch:
    return (
        ("%PREPEND", first, append(second, *others) if others else second)
        if len(others) < 9
        else MISSING
    )


def _test(scope: Scope, options: Sequence[Value]) -> str | None:
    """The name of the standard test that is all that some keyword arguments ask for."""
    match options:
        case []:
            return "EQL"
        case [key, [mark, [Symbol() as test, None]]] if key is keyword("TEST") and mark in (
            QUOTE,
            FUNCTION,
        ):
            scope.mentioned.add(test)
            return None if scope.redefines(test) else standard_name(test)
    return None


def _tails(form: Value) -> dict[Symbol, Value] | None:
    """For a quoted list of symbols, the tail that starts with each."""
    if type(form) is not list or form[0] is not QUOTE or len(split(form)[0]) != 2:
        return None
    tails: dict[Symbol, Value] = {}
    cell = form[1][0]
    for name in split(cell)[0]:
        if type(name) is not Symbol:
            return None
        tails.setdefault(name, cell)
        cell = cell[1]
    return tails if cell is None else None


open_coder("REMOVE-IF")(lambda f, sequence: ("%FILTER", f, sequence, None))
open_coder("REMOVE-IF-NOT")(lambda f, sequence: ("%FILTER", f, sequence, T))
open_coder("ADJOIN")(lambda item, whole: ("%ADJOIN-EQL", item, whole))
open_coder("REMOVE")(lambda item, sequence: ("%REMOVE-EQL", item, sequence))


@open_coder("MEMBER")
def member(scope: Scope, item: Value, whole: Value, *options: Value) -> Sketch:
    test = _test(scope, options)
    if test in ("EQ", "EQL", "EQUAL") and (tails := _tails(whole)):
        return ("%AMONG", item, tails)
    return (f"%MEMBER-{test}", item, whole) if test in ("EQL", "EQUAL") else MISSING


@open_coder("ELT CHAR SCHAR")
def letter_of_name(scope: Scope, sequence: Value, index: Value) -> Sketch:
    """Pattern matchers ask this of every symbol, to see whether it starts with a question mark."""
    match sequence:
        case [Symbol() as head, [name, None]] if head is _SYMBOL_NAME and not scope.redefines(head):
            scope.mentioned.add(head)
            return ("%LETTER-OF-NAME", name, index)
    return MISSING


@open_coder("ASSOC")
def assoc(scope: Scope, item: Value, whole: Value, *options: Value) -> Sketch:
    test = _test(scope, options)
    return (f"%ASSOC-{test}", item, whole) if test in ("EQL", "EQUAL") else MISSING
