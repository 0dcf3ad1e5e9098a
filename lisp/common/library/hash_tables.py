"""Hash tables. A key's fingerprint is a Python value that is equal when the keys are the same."""

from collections.abc import Callable, Hashable
from typing import TypeAlias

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
    from_items,
    split,
    truth,
)
from lisp.common.runtime.numeric import NUMBERS
from lisp.common.runtime.operators import function, setter
from lisp.common.runtime.world import World

Fingerprint: TypeAlias = Callable[[Value], Hashable]

_PLAIN = {int, Symbol, type(None)}  # their own fingerprints under every test


def _eql(key: Value) -> Hashable:
    kind = type(key)
    if kind in _PLAIN:
        return key  # type: ignore[no-any-return]
    return kind.__name__, key if kind in NUMBERS else id(key)


def _flatten(tree: Value, atom: Fingerprint, flat: list[Hashable]) -> list[Hashable]:
    """Add a tree to a flat list, since Python would hash nested tuples on the C stack.

    The classes `list` and `tuple` stand for a list's opening and for the dot before its end.
    """
    parts, end = split(tree)
    flat.append(list)
    if _PLAIN.issuperset(map(type, parts)):
        flat += parts
    else:
        for part in parts:
            _flatten(part, atom, flat) if type(part) is list else flat.append(atom(part))
    flat += tuple, end if end is None else atom(end)
    return flat


def _equal(key: Value) -> Hashable:
    if type(key) is list:
        return tuple(_flatten(key, _equal, []))
    if isinstance(key, Bits):
        return Bits, *key.active
    return key.text if type(key) is String else key if isinstance(key, Printable) else _eql(key)


def _equalp(key: Value) -> Hashable:
    match key:
        case list():
            return tuple(_flatten(key, _equalp, []))
        case Character():
            return key.text.upper()
        case Vector():
            return Vector, _equalp(from_items(key.active))
        case Array():
            return *key.dimensions, _equalp(from_items(key.flat))
        case Structure():
            return key.layout, _equalp(from_items(key.fields))
    return key if type(key) in NUMBERS else _eql(key)


_FINGERPRINTS = {"EQ": _eql, "EQL": _eql, "EQUAL": _equal, "EQUALP": _equalp}


def _test_name(env: World, test: Value) -> str | None:
    wanted = env.function(code("%EQL") if test is None else test)
    for name in _FINGERPRINTS:
        if wanted is env.function(code(f"%{name}")):
            return name
    return None


def fingerprinter(env: World, test: Value) -> Fingerprint | None:
    """The fingerprint that goes with a :TEST, if it is one of the four that have one."""
    return _FINGERPRINTS.get(_test_name(env, test) or "")


def _table(value: Value) -> HashTable:
    if type(value) is not HashTable:
        raise WrongType(value, "a hash table")
    return value


@function("MAKE-HASH-TABLE")
def make_hash_table(
    env: World,
    *,
    test: Value = None,
    size: Value = None,
    rehash_size: Value = None,
    rehash_threshold: Value = None,
) -> Value:
    if not (name := _test_name(env, test)):
        raise WrongType(test, "EQ, EQL, EQUAL or EQUALP")
    return HashTable(name, _FINGERPRINTS[name])


@function("GETHASH", multivalued=True)
def gethash(env: World, key: Value, table: Value, default: Value = None) -> Value:
    entry = _table(table).entries.get(table.fingerprint(key))
    return env.values(entry[1], T) if entry else env.values(default, None)


@setter("GETHASH")
def set_gethash(new: Value, key: Value, table: Value, default: Value = None) -> Value:
    entries, fingerprint = _table(table).entries, table.fingerprint(key)
    entries[fingerprint] = entries[fingerprint][0] if fingerprint in entries else key, new
    return new


@function("REMHASH")
def remhash(key: Value, table: Value) -> Value:
    return truth(_table(table).entries.pop(table.fingerprint(key), None))


@function("CLRHASH")
def clrhash(table: Value) -> Value:
    _table(table).entries.clear()
    return table


@function("HASH-TABLE-COUNT")
def hash_table_count(table: Value) -> Value:
    return len(_table(table).entries)


@function("%ENTRIES")
def entries(table: Value) -> Value:
    """An association list of the entries, newest first as CLISP has them."""
    return from_items([[*entry] for entry in reversed(_table(table).entries.values())])


@function("MAPHASH")
def maphash(env: World, f: Value, table: Value) -> Value:
    f = env.function(f)
    for key, value in split(entries(table))[0]:
        f(key, value)
    return None
