"""Asking what an object is, and turning it into something else."""

import math
from collections.abc import Callable

from lisp.common.compiler.evaluation import evaluate
from lisp.common.compiler.image import Image
from lisp.common.library.arithmetic import integer, number
from lisp.common.library.characters import to_character
from lisp.common.library.classes import Class, ancestors, is_class
from lisp.common.library.equality import eql
from lisp.common.library.sequences import elements, of_type
from lisp.common.runtime.data import (
    Array,
    Bits,
    Character,
    HashTable,
    Printable,
    String,
    Structure,
    Symbol,
    T,
    Value,
    Vector,
    WrongType,
    code,
    expect,
    head_name,
    intern,
    is_keyword,
    items,
    name_of,
    truth,
)
from lisp.common.runtime.errors import ProgramError, unsupported
from lisp.common.runtime.numeric import (
    FIXNUMS,
    NUMBERS,
    Double,
    Ratio,
    Single,
    double,
    single,
)
from lisp.common.runtime.operators import function, standard_name
from lisp.common.runtime.packages import standard_names
from lisp.common.runtime.printer import brief
from lisp.common.runtime.streams import Stream
from lisp.common.runtime.world import World

# Each type, the functions that test for it, and the test. An object's class is the first that fits.
_TYPES: list[tuple[str, str, Callable[[Value], object]]] = [
    ("NULL", "", lambda x: x is None),
    ("SYMBOL", "SYMBOLP", lambda x: x is None or type(x) is Symbol),
    ("CONS", "CONSP", lambda x: type(x) is list),
    ("INTEGER", "INTEGERP", lambda x: type(x) is int),
    ("RATIO", "", lambda x: type(x) is Ratio),
    ("FLOAT", "FLOATP", lambda x: isinstance(x, float)),
    ("CHARACTER", "CHARACTERP", lambda x: type(x) is Character),
    ("STRING", "STRINGP", lambda x: type(x) is String),
    ("BIT-VECTOR", "BIT-VECTOR-P", lambda x: type(x) is Bits),
    ("VECTOR", "VECTORP", lambda x: isinstance(x, Vector)),
    ("ARRAY", "ARRAYP", lambda x: isinstance(x, Vector | Array)),
    ("HASH-TABLE", "HASH-TABLE-P", lambda x: type(x) is HashTable),
    ("FUNCTION", "FUNCTIONP", callable),
    ("T", "", lambda x: True),
    ("NIL", "", lambda x: False),
    ("ATOM", "ATOM", lambda x: type(x) is not list),
    ("LIST", "LISTP", lambda x: x is None or type(x) is list),
    ("SEQUENCE", "", lambda x: x is None or isinstance(x, list | Vector)),
    ("NUMBER", "NUMBERP", lambda x: type(x) in NUMBERS),
    ("REAL", "REALP", lambda x: type(x) in NUMBERS),
    ("RATIONAL", "RATIONALP", lambda x: type(x) in (int, Ratio)),
    ("BOOLEAN", "", lambda x: x is None or x is T),
    ("KEYWORD", "KEYWORDP", is_keyword),
    ("SINGLE-FLOAT SHORT-FLOAT", "", lambda x: type(x) is Single),
    ("DOUBLE-FLOAT LONG-FLOAT", "", lambda x: type(x) is Double),
    ("BASE-CHAR", "", lambda x: type(x) is Character),
    (
        "STANDARD-CHAR",
        "",
        lambda x: type(x) is Character and (" " <= x.text <= "~" or x.text == "\n"),
    ),
    (
        "SIMPLE-STRING SIMPLE-BASE-STRING",
        "SIMPLE-STRING-P",
        lambda x: type(x) is String and _is_simple(x),
    ),
    ("BASE-STRING", "", lambda x: type(x) is String),
    ("SIMPLE-VECTOR", "SIMPLE-VECTOR-P", lambda x: type(x) is Vector and _is_simple(x)),
    ("SIMPLE-ARRAY", "", lambda x: type(x) is Array or (isinstance(x, Vector) and _is_simple(x))),
    ("STREAM", "STREAMP", lambda x: isinstance(x, Stream)),
    ("PACKAGE", "PACKAGEP", lambda x: isinstance(x, Printable) and x.kind == "PACKAGE"),
    ("PATHNAME", "PATHNAMEP", lambda x: isinstance(x, Printable) and x.kind == "PATHNAME"),
    (
        "RANDOM-STATE",
        "RANDOM-STATE-P",
        lambda x: isinstance(x, Printable) and x.kind == "RANDOM-STATE",
    ),
    ("FIXNUM", "", lambda x: type(x) is int and x in FIXNUMS),
    ("BIGNUM", "", lambda x: type(x) is int and x not in FIXNUMS),
    ("COMPLEX", "COMPLEXP", lambda x: False),
]
_TESTS = {name: test for names, _, test in _TYPES for name in names.split()}


def _is_simple(vector: Vector) -> bool:
    return vector.fill is None and not vector.adjustable


def _define_predicate(names: str, test: Callable[[Value], object]) -> None:
    function(names)(lambda value: T if test(value) else None)


for _, _names, _test in _TYPES:
    _define_predicate(_names, _test)


function("NULL NOT")(lambda value: T if value is None else None)


def class_name(value: Value) -> Value:
    """The name of the narrowest class that an object belongs to."""
    if isinstance(value, Structure):
        return value.layout.name
    if isinstance(value, Printable):
        return value.class_name()
    return intern(next(name for name, test in _TESTS.items() if test(value)))


@function("TYPE-OF")
def type_of(value: Value) -> Value:
    if type(value) is int:
        least, most = FIXNUMS[0], FIXNUMS[-1]
        if value < 0:
            return code(("INTEGER", least, (0,)) if value >= least else ("INTEGER", "*", (least,)))
        return code(
            "BIT" if value < 2 else ("INTEGER", 0, most) if value <= most else ("INTEGER", (most,))
        )
    if type(value) is Array:
        return code(("SIMPLE-ARRAY", T, (*value.dimensions,)))
    if isinstance(value, Vector):
        simple, other = _VECTOR_TYPES[type(value)]
        return code((*(simple if _is_simple(value) else other), len(value.cells)))
    narrower = "BOOLEAN", "KEYWORD", "SINGLE-FLOAT", "DOUBLE-FLOAT", "STANDARD-CHAR", "BASE-CHAR"
    names = [name for name in narrower if value is not None and _TESTS[name](value)]
    return intern(names[0]) if names else class_name(value)


_VECTOR_TYPES = {
    Vector: (["SIMPLE-VECTOR"], ["VECTOR", "T"]),
    String: (["SIMPLE-BASE-STRING"], ["BASE-STRING"]),
    Bits: (["SIMPLE-BIT-VECTOR"], ["BIT-VECTOR"]),
}


@function("%DEFINE-TYPE")
def define_type(env: World, name: Value, expander: Value) -> Value:
    env.table("types")[expect(name, Symbol, "a name")] = env.function(expander)
    return name


def expanded(env: World, kind: Value) -> Value:
    """A type, with what DEFTYPE has named written out."""
    form = kind if type(kind) is list else [kind, None]
    expander = type(form[0]) is Symbol and env.table("types").get(form[0])
    return expanded(env, expander(form, None)) if expander else kind


def integer_range(kind: Value) -> tuple[float, float] | None:
    """The least and the greatest integer of a type that is a range of them."""
    name, *limits = items(kind) if type(kind) is list else [kind]
    bits = limits[0] if limits and type(limits[0]) is int else math.inf
    match name_of(name):
        case "BIT":
            return 0, 1
        case "FIXNUM":
            return FIXNUMS[0], FIXNUMS[-1]
        case "MOD":
            return 0, bits - 1
        case "UNSIGNED-BYTE":
            return 0, 2 ** min(bits, 4096) - 1
        case "SIGNED-BYTE":
            return -(2 ** min(bits - 1, 4096)), 2 ** min(bits - 1, 4096) - 1
        case "INTEGER":
            low, high, *_ = *limits, None, None
            return _end(low, 1), _end(high, -1)
    return None


def _end(limit: Value, inward: int) -> float:
    if type(limit) is list:
        return int(integer(limit[0]) + inward)
    return limit if type(limit) is int else -inward * math.inf


@function("TYPEP")
def typep(env: World, value: Value, kind: Value, within: Value = None) -> Value:
    if type(kind) is Symbol and kind in env.layouts:
        return truth(isinstance(value, Structure) and kind in value.layout.kinds)
    kind = expanded(env, kind.name if isinstance(kind, Class) else kind)
    if test := _TESTS.get(standard_name(kind) if kind else "NIL"):
        return truth(test(value))
    if is_class(env, kind):
        return truth(kind in ancestors(env, class_name(value)))
    if ends := integer_range(kind):
        return truth(type(value) is int and ends[0] <= value <= ends[1])
    match head_name(kind), items(kind[1]) if type(kind) is list else []:
        case "OR", kinds:
            return truth(T in [typep(env, value, other) for other in kinds])
        case "AND", []:
            return T
        case "AND", [first, *_]:
            return typep(env, value, first) and typep(env, value, [kind[0], kind[1][1]])
        case "NOT", [other]:
            return truth(not typep(env, value, other))
        case "MEMBER" | "EQL", members:
            return truth(any(eql(value, member) for member in members))
        case "SATISFIES", [predicate]:
            return truth(env.function(predicate)(value) is not None)
        case "RATIONAL" | "REAL" | "FLOAT" | "SINGLE-FLOAT" | "DOUBLE-FLOAT", limits:
            signed = zip((1, -1), limits, strict=False)
            return truth(typep(env, value, kind[0]) and all(_within(value, *s) for s in signed))
        case "CONS", parts:
            sides = zip(value, parts, strict=False) if type(value) is list else [(value, None)]
            return truth(None not in [typep(env, x, k) for x, k in sides if name_of(k) != "*"])
        case ("STRING" | "SIMPLE-STRING" | "SIMPLE-VECTOR", [shape]) | (
            "VECTOR" | "ARRAY" | "SIMPLE-ARRAY",
            [_, shape],
        ):
            return typep(env, value, kind[0]) and truth(_has_shape(value, kind[0].name, shape))
    if type(kind) is Symbol and kind.name not in standard_names():
        raise ProgramError(f"{brief(kind)} is not a type")
    raise unsupported(f"the type {brief(kind)}")


def _has_shape(array: Value, kind: str, shape: Value) -> bool:
    sizes = array.dimensions if type(array) is Array else [len(array.cells)]
    if type(shape) is not list:
        return name_of(shape) == "*" or shape == (len(sizes) if "ARRAY" in kind else sizes[0])
    pairs = zip(items(shape), sizes, strict=False)
    return len(items(shape)) == len(sizes) and all(a == b or name_of(a) == "*" for a, b in pairs)


@function("SUBTYPEP", multivalued=True)
def subtypep(env: World, kind: Value, other: Value) -> Value:
    kind, other = expanded(env, kind), expanded(env, other)
    inner, outer = integer_range(kind), integer_range(other)
    if inner and outer:
        return env.values(truth(outer[0] <= inner[0] and inner[1] <= outer[1]), T)
    kind = intern("INTEGER") if inner else kind
    if not is_class(env, kind) or not is_class(env, other):
        raise unsupported(f"SUBTYPEP of {brief(kind)} and {brief(other)}")
    return env.values(truth(other in ancestors(env, kind)), T)


def _within(value: Value, sign: int, limit: Value) -> bool:
    """A limit is a number, a list of a number that is left out, or * for none."""
    if type(limit) is list:
        return bool(sign * value > sign * number(limit[0]))
    return name_of(limit) == "*" or bool(sign * value >= sign * number(limit))


@function("COERCE")
def coerce(env: Image, value: Value, kind: Value) -> Value:
    name = name_of(kind := expanded(env, kind))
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
            return evaluate(env, value) if head_name(value) == "LAMBDA" else env.function(value)
    if not _TESTS["SEQUENCE"](value):
        raise WrongType(value, f"something that can become {brief(kind)}")
    return of_type(kind, elements(value))
