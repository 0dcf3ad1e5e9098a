"""Asking what an object is, and turning it into something else."""

from collections.abc import Callable
from random import Random

from lisp.common.data import (
    Array,
    Character,
    HashTable,
    String,
    Structure,
    Symbol,
    T,
    Value,
    Vector,
    WrongType,
    head_name,
    intern,
    is_keyword,
    items,
    name_of,
    truth,
)
from lisp.common.errors import unsupported
from lisp.common.library.arithmetic import number
from lisp.common.library.characters import to_character
from lisp.common.library.equality import eql
from lisp.common.library.sequences import elements, of_type
from lisp.common.numeric import CONSTANTS, NUMBERS, Double, Ratio, Single, double, single
from lisp.common.operators import function
from lisp.common.printer import brief
from lisp.common.world import World

_FIXNUMS = range(CONSTANTS["MOST-NEGATIVE-FIXNUM"], CONSTANTS["MOST-POSITIVE-FIXNUM"] + 1)

# Each type, the functions that test for it, and the test. TYPE-OF names the first that fits.
_TYPES: list[tuple[str, str, Callable[[Value], object]]] = [
    ("NULL", "", lambda x: x is None),
    ("BOOLEAN", "", lambda x: x is None or x is T),
    ("KEYWORD", "KEYWORDP", is_keyword),
    ("SYMBOL", "SYMBOLP", lambda x: x is None or type(x) is Symbol),
    ("CONS", "CONSP", lambda x: type(x) is list),
    ("INTEGER", "INTEGERP", lambda x: type(x) is int),
    ("RATIO", "", lambda x: type(x) is Ratio),
    ("SINGLE-FLOAT", "", lambda x: type(x) is Single),
    ("DOUBLE-FLOAT", "", lambda x: type(x) is Double),
    ("CHARACTER", "CHARACTERP", lambda x: type(x) is Character),
    ("STRING", "STRINGP", lambda x: type(x) is String),
    ("SIMPLE-VECTOR", "SIMPLE-VECTOR-P", lambda x: type(x) is Vector and x.fill is None),
    ("VECTOR", "VECTORP", lambda x: isinstance(x, Vector)),
    ("ARRAY", "ARRAYP", lambda x: isinstance(x, Vector | Array)),
    ("HASH-TABLE", "HASH-TABLE-P", lambda x: type(x) is HashTable),
    ("RANDOM-STATE", "RANDOM-STATE-P", lambda x: type(x) is Random),
    ("FUNCTION", "FUNCTIONP", callable),
    ("T", "", lambda x: True),
    ("NIL", "", lambda x: False),
    ("ATOM", "ATOM", lambda x: type(x) is not list),
    ("LIST", "LISTP", lambda x: x is None or type(x) is list),
    ("SEQUENCE", "", lambda x: x is None or isinstance(x, list | Vector)),
    ("NUMBER", "NUMBERP", lambda x: type(x) in NUMBERS),
    ("REAL", "REALP", lambda x: type(x) in NUMBERS),
    ("RATIONAL", "RATIONALP", lambda x: type(x) in (int, Ratio)),
    ("FLOAT", "FLOATP", lambda x: isinstance(x, float)),
    ("FIXNUM", "", lambda x: type(x) is int and x in _FIXNUMS),
    ("BIGNUM", "", lambda x: type(x) is int and x not in _FIXNUMS),
    ("COMPLEX", "COMPLEXP", lambda x: False),
]
_TESTS = {name: test for name, _, test in _TYPES}


def _define_predicate(names: str, test: Callable[[Value], object]) -> None:
    function(names)(lambda value: T if test(value) else None)


for _, _names, _test in _TYPES:
    _define_predicate(_names, _test)


function("NULL NOT")(lambda value: T if value is None else None)


@function("TYPE-OF")
def type_of(value: Value) -> Value:
    if type(value) is Structure:
        return value.layout.name
    return intern(next(name for name, test in _TESTS.items() if test(value)))


@function("TYPEP")
def typep(env: World, value: Value, kind: Value) -> Value:
    if type(kind) is Symbol and kind in env.layouts:
        return truth(type(value) is Structure and kind in value.layout.kinds)
    if test := _TESTS.get(name_of(kind) or ""):
        return truth(test(value))
    match head_name(kind), items(kind[1]) if type(kind) is list else []:
        case "OR", kinds:
            return truth(T in [typep(env, value, other) for other in kinds])
        case "AND", kinds:
            return truth(
                not kinds
                or (typep(env, value, kinds[0]) and typep(env, value, [kind[0], kind[1][1]]))
            )
        case "NOT", [other]:
            return truth(not typep(env, value, other))
        case "MEMBER" | "EQL", members:
            return truth(any(eql(value, member) for member in members))
        case "SATISFIES", [predicate]:
            return truth(env.function(predicate)(value) is not None)
        case "INTEGER" | "RATIONAL" | "REAL" | "FLOAT", limits if len(limits) <= 2:
            signed = zip((1, -1), limits, strict=False)
            return truth(typep(env, value, kind[0]) and all(_within(value, *s) for s in signed))
    raise unsupported(f"the type {brief(kind)}")


def _within(value: Value, sign: int, limit: Value) -> bool:
    """A limit is a number, a list of a number that is left out, or * for none."""
    if type(limit) is list:
        return bool(sign * value > sign * number(limit[0]))
    return name_of(limit) == "*" or bool(sign * value >= sign * number(limit))


@function("COERCE")
def coerce(env: World, value: Value, kind: Value) -> Value:
    name = name_of(kind)
    if name in _TESTS and _TESTS[name](value):
        return value
    match name:
        case "FLOAT" | "SHORT-FLOAT" | "SINGLE-FLOAT":
            return single(number(value))
        case "DOUBLE-FLOAT" | "LONG-FLOAT":
            return double(number(value))
        case "CHARACTER":
            return to_character(value)
        case "FUNCTION":
            return env.evaluate(value) if head_name(value) == "LAMBDA" else env.function(value)
    if not _TESTS["SEQUENCE"](value):
        raise WrongType(value, f"something that can become {brief(kind)}")
    return of_type(kind, elements(value))
