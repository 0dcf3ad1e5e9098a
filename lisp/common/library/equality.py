"""The four tests of sameness, and the tests that :TEST, :TEST-NOT and :KEY ask for."""

from collections.abc import Callable
from types import MethodType
from typing import Any, TypeAlias

from lisp.common.runtime.calls import Function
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
    truth,
)
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.numeric import FIXNUMS, NUMBERS
from lisp.common.runtime.operators import FUNCTIONS, function
from lisp.common.runtime.world import World

Predicate: TypeAlias = Callable[..., Value]

_SATISFIES: Any = object()  # as a :TEST, it says that the item is itself a predicate


@function("EQ")
def eq(a: Value, b: Value) -> Value:
    """As in CLISP, only a small integer is sure to be the same object as another like it."""
    return T if a is b or (type(a) is type(b) is int and a == b and a in FIXNUMS) else None


@function("EQL")
def eql(a: Value, b: Value) -> Value:
    return T if a is b or (type(a) is type(b) and type(a) in NUMBERS and a == b) else None


@function("EQUAL")
def equal(a: Value, b: Value) -> Value:
    while type(a) is list:
        if a is b:
            return T
        if type(b) is not list:
            return None
        x, a = a
        y, b = b
        if x is not y:
            kind = type(x)
            if (
                kind is not type(y)
                or kind is Symbol
                or (x != y if kind is int else not equal(x, y))
            ):
                return None
    if a is b or type(a) is not type(b):
        return T if a is b else None
    return T if (a.active == b.active if type(a) in (String, Bits) else a == b) else None


@function("EQUALP")
def equalp(a: Value, b: Value) -> Value:
    while type(a) is list and type(b) is list and a is not b:
        if not equalp(a[0], b[0]):
            return None
        a, b = a[1], b[1]
    if a is b or (type(a) in NUMBERS and type(b) in NUMBERS):
        return truth(a is b or a == b)
    match a, b:
        case Character(), Character():
            return truth(a.text.upper() == b.text.upper())
        case Vector(), Vector():
            return _all_equalp(a.active, b.active)
        case Array(), Array() if a.dimensions == b.dimensions:
            return _all_equalp(a.flat, b.flat)
        case Structure(), Structure() if a.layout is b.layout:
            return _all_equalp(a.fields, b.fields)
        case HashTable(), HashTable() if a.test == b.test and a.entries.keys() == b.entries.keys():
            theirs = [b.entries[key][1] for key in a.entries]
            return _all_equalp([value for _, value in a.entries.values()], theirs)
    return equal(a, b) if isinstance(a, Printable) else None


def _all_equalp(these: list[Value], those: list[Value]) -> Value:
    if len(these) != len(those):
        return None
    for a, b in zip(these, those, strict=True):
        if not equalp(a, b):
            return None
    return T


@function("TREE-EQUAL")
def tree_equal(env: World, a: Value, b: Value, *, test: Value = None) -> Value:
    while type(a) is list and type(b) is list:
        if tree_equal(env, a[0], b[0], test=test) is None:
            return None
        a, b = a[1], b[1]
    return truth(list not in (type(a), type(b)) and comparer(env, test)(a, b) is not None)


def identity(value: Value) -> Value:
    return value


def same_when_equal(item: Value, test: Value) -> bool:
    """Will `x == item and type(x) is type(item)` do for this :TEST?"""
    if test is None or test is _EQL:
        return type(item) is not list
    return (test is EQUAL and type(item) in _SIMPLE) or (test is _EQ and type(item) is Symbol)


_EQ, _EQL, EQUAL = [FUNCTIONS[name].function for name in ("EQ", "EQL", "EQUAL")]
_SIMPLE = {*NUMBERS, Symbol, Character, type(None)}


def keyer(env: World, key: Value) -> Callable[[Value], Value]:
    return identity if key is None else env.function(key)


def comparer(env: World, test: Value, test_not: Value = None) -> Predicate:
    if test_not is None:
        return eql if test is None else env.function(test)
    if test is not None:
        raise ProgramError(":TEST and :TEST-NOT cannot go together")
    return _unless(env.function(test_not))


def matcher(env: World, item: Value, test: Value, test_not: Value, key: Value) -> Predicate | None:
    """A Lisp predicate that says whether an element is the one that is being looked for.

    It is None where `x == item and type(x) is type(item)` will do, which saves a call for each.
    """
    if key is not None:
        return _by_key(env.function(key), item, matcher(env, item, test, test_not, None))
    if test_not is None and same_when_equal(item, test):
        return None
    if test is _SATISFIES:
        return env.function(item)
    if test_not is _SATISFIES:
        return _unless_one(env.function(item))
    same = comparer(env, test, test_not)
    return _with_nil(same) if item is None else MethodType(same, item)  # saves a frame


# These stand apart because a function with a lambda in it makes cells at every call.


def _unless(differ: Predicate) -> Predicate:
    return lambda a, b: T if differ(a, b) is None else None


def _unless_one(holds: Predicate) -> Predicate:
    return lambda x: T if holds(x) is None else None


def _with_nil(same: Predicate) -> Predicate:
    return lambda x: same(None, x)


def _by_key(part: Predicate, item: Value, matches: Predicate | None) -> Predicate:
    return (lambda x: matches(part(x))) if matches else lambda x: eql(item, part(x))


def family(names: str, **fixed: Value) -> Callable[[Function], Function]:
    """Define a function that looks for an item, together with its -IF and -IF-NOT forms."""

    def register(original: Function) -> Function:
        for name in names.split():
            function(name, **fixed)(original)
            function(f"{name}-IF", test=_SATISFIES, test_not=None, **fixed)(original)
            function(f"{name}-IF-NOT", test=None, test_not=_SATISFIES, **fixed)(original)
        return original

    return register
