"""Conditionals, sequencing, multiple values and checks."""

from collections.abc import Callable, Sequence

from lisp.common.runtime.data import Sketch, Symbol, T, Value, head_name, items, name_of, split
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.operators import macro
from lisp.common.runtime.printer import brief

macro("WHEN")(lambda test, *body: ("IF", test, ("PROGN", *body)))
macro("UNLESS")(lambda test, *body: ("IF", test, None, ("PROGN", *body)))
macro("RETURN")(lambda form=None: ("RETURN-FROM", None, form))
macro("THROW")(lambda tag, form: ("%THROW-LIST", tag, ("%MULTIPLE-VALUE-LIST", form)))
macro("THE")(lambda kind, form: form)
macro("LOAD-TIME-VALUE")(lambda form, is_constant=None: form)
macro("LOCALLY")(lambda *body: ("LET", None, *body))
macro("TIME")(lambda form: ("%TIMED", ("%THUNK", form)))
macro("TRACE")(lambda *names: ("%START-TRACING", ("QUOTE", names)))
macro("UNTRACE")(lambda *names: ("%STOP-TRACING", ("QUOTE", names)))


@macro("AND")
def and_(*forms: Value) -> Sketch:
    *tests, expansion = forms or [T]
    for test in reversed(tests):
        expansion = ("IF", test, expansion)
    return expansion


def _clause(owner: str, clause: Value) -> list[Value]:
    if type(clause) is not list:
        raise ProgramError(f"{brief(clause)} is not a clause of {owner}; is a ( missing?")
    return items(clause)


@macro("COND")
def cond(*clauses: Value) -> Sketch:
    expansion: Sketch = None
    for test, *body in reversed([_clause("COND", clause) for clause in clauses]):
        if not body:
            expansion = ("OR", test, expansion)
        else:
            expansion = ("PROGN", *body) if test is T else ("IF", test, ("PROGN", *body), expansion)
    return expansion


def _define_case(name: str, fits: Callable[[Symbol, Value], Sketch], kind: str) -> None:
    """Define a choice by some test of a key, and its E form, for which no choice is an error."""

    def expand(form: Value, clauses: Sequence[Value], exhaustive: bool) -> Sketch:
        key, parsed = Symbol("KEY"), [_clause(name, clause) for clause in clauses]
        expansion: Sketch = None
        if exhaustive:
            choices = [x for c in parsed for x in (_keys(c[0]) if kind == "MEMBER" else c[:1])]
            expansion = ("%WRONG-TYPE", key, ("QUOTE", (kind, *choices)))
        elif parsed and name_of(parsed[-1][0]) in ("T", "OTHERWISE"):
            expansion = ("PROGN", *parsed.pop()[1:])
        for choice, *body in reversed(parsed):
            if name_of(choice) in ("T", "OTHERWISE") and kind == "MEMBER":
                raise ProgramError(f"the {brief(choice)} clause of a CASE must be its last")
            expansion = ("IF", fits(key, choice), ("PROGN", *body), expansion)
        return ("LET", ((key, form),), expansion)

    macro(name)(lambda form, *clauses: expand(form, clauses, False))
    macro(f"E{name}")(lambda form, *clauses: expand(form, clauses, True))


def _keys(choice: Value) -> list[Value]:
    keys, end = split(choice)
    return keys if end is None else [end]


_define_case(
    "CASE",
    lambda key, choice: ("OR", *[("%EQL", key, ("QUOTE", k)) for k in _keys(choice)]),
    "MEMBER",
)
_define_case("TYPECASE", lambda key, kind: ("%TYPEP", key, ("QUOTE", kind)), "OR")


@macro("PROG1")
def prog1(first: Value, *others: Value) -> Sketch:
    return ("LET", ((kept := Symbol("FIRST"), first),), ("PROGN", *others), kept)


macro("PROG2")(lambda first, *others: ("PROGN", first, ("%PROG1", *others)))
macro("PROGV")(
    lambda names, values, *body: ("%CALL-WITH", names, values, ("%THUNK", ("PROGN", *body)))
)
macro("NTH-VALUE")(lambda index, form: ("%NTH", index, ("%MULTIPLE-VALUE-LIST", form)))


@macro("MULTIPLE-VALUE-BIND")
def multiple_value_bind(names: Value, form: Value, *body: Value) -> Sketch:
    rest = Symbol("VALUES")
    bindings = [(name, ("%POP", rest)) for name in items(names)]
    return ("LET*", ((rest, ("%MULTIPLE-VALUE-LIST", form)), *bindings), *body)


@macro("MULTIPLE-VALUE-SETQ")
def multiple_value_setq(names: Value, form: Value) -> Sketch:
    return ("%VALUES", ("%SETF", ("VALUES", *items(names)), form))


@macro("MULTIPLE-VALUE-CALL")
def multiple_value_call(f: Value, *forms: Value) -> Sketch:
    return ("%APPLY", f, ("%APPEND", *[("%MULTIPLE-VALUE-LIST", form) for form in forms]))


@macro("MULTIPLE-VALUE-PROG1")
def multiple_value_prog1(first: Value, *others: Value) -> Sketch:
    return ("%VALUES-LIST", ("%PROG1", ("%MULTIPLE-VALUE-LIST", first), *others))


@macro("ASSERT")
def assert_(test: Value, places: Value = None, *message: Value) -> Sketch:
    """A comparison that fails says what its two sides were."""
    if message:
        return ("%UNLESS", test, ("%ERROR", *message))
    if head_name(test) in ("=", "EQ", "EQL", "EQUAL", "EQUALP") and len(parts := items(test)) == 3:
        a, b = Symbol("A"), Symbol("B")
        check = ("%UNLESS", (parts[0], a, b), ("%ASSERTION-FAILED", ("QUOTE", test), a, b))
        return ("LET", ((a, parts[1]), (b, parts[2])), check)
    return ("%UNLESS", test, ("%ASSERTION-FAILED", ("QUOTE", test)))


@macro("CHECK-TYPE")
def check_type(place: Value, kind: Value, description: Value = None) -> Sketch:
    return ("%ETYPECASE", place, (kind, None))


@macro("HANDLER-CASE")
def handler_case(form: Value, *clauses: Value) -> Sketch:
    kinds, handlers = [], []
    for kind, *rest in [_clause("HANDLER-CASE", clause) for clause in clauses]:
        if not rest:
            raise ProgramError("a clause of HANDLER-CASE looks like (type (variable) ...)")
        if name_of(kind) == "NO-ERROR":
            done, failed = Symbol("DONE"), Symbol("FAILED")
            others = [clause for clause in clauses if clause[0] is not kind]
            tried = ("%HANDLER-CASE", ("RETURN-FROM", done, form), *others)
            results = ("BLOCK", done, ("RETURN-FROM", failed, tried))
            return ("BLOCK", failed, ("%MULTIPLE-VALUE-CALL", ("%LAMBDA", *rest), results))
        kinds.append(kind)
        handlers.append(("%LAMBDA", rest[0] or (Symbol("CONDITION"),), *rest[1:]))
    return ("%TRY", ("%THUNK", form), ("QUOTE", (*kinds,)), *handlers)


@macro("IGNORE-ERRORS")
def ignore_errors(*body: Value) -> Sketch:
    error = Symbol("ERROR")
    return ("%HANDLER-CASE", ("PROGN", *body), ("ERROR", (error,), ("%VALUES", None, error)))
