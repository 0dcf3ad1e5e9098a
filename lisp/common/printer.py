"""Lisp's objects to text, as CLISP prints them when *PRINT-PRETTY* is NIL."""

import math
import re
from collections.abc import Iterator
from typing import Any

from lisp.common import data
from lisp.common.data import Array, Character, HashTable, String, Structure, Symbol, Value, Vector
from lisp.common.numeric import Double, Ratio, decimal
from lisp.reader import atoms
from lisp.reader.printer import show as show_rational
from lisp.reader.source import printable

_PLAIN_NAME = re.compile(r"(?!#|\.+$)[^\s()'`,\";|\\:]+")
_PACKAGES = {None: "", "KEYWORD": ":", "#": "#:"}
_ABBREVIATIONS = {
    data.QUOTE: "'",
    data.FUNCTION: "#'",
    data.code("%BACKQUOTE"): "`",
    data.code("%UNQUOTE"): ",",
    data.code("%SPLICE"): ",@",
}
CHARACTER_NAMES = {char: name.title() for name, char in reversed(atoms.CHARACTER_NAMES.items())}


def show(value: Value, escape: bool = True) -> str:
    """The text that PRIN1 writes, or PRINC without `escape`."""
    pieces: list[str] = []
    _write(value, escape, pieces)
    return "".join(pieces)


def brief(value: Value, room: int = 80) -> str:
    """The start of a value's text, fit for a message however large or circular the value is."""
    pieces = _Bounded(room)
    try:
        _write(value, True, pieces)
    except _Full:
        return printable("".join(pieces)[:room]) + "..."
    return printable("".join(pieces))


class _Full(Exception):
    pass


class _Bounded(list[str]):
    def __init__(self, room: int) -> None:
        self.room = room

    def append(self, piece: str) -> None:
        super().append(piece)
        self.room -= len(piece)
        if self.room < 0:
            raise _Full


def _write(value: Value, escape: bool, out: list[str]) -> None:
    kind = type(value)
    if kind is int and value.bit_length() < 64:
        return out.append(str(value))
    if kind is list:
        head, rest = value
        mark = type(head) is Symbol and _ABBREVIATIONS.get(head)
        if mark and type(rest) is list and rest[1] is None:
            out.append(mark)
            return _write(rest[0], escape, out)
        parts, end = _first_items(value, out.room) if type(out) is _Bounded else data.split(value)
        return _write_all("(", parts if end is None else [*parts, ".", end], escape, out)
    if kind is Vector:
        return _write_all("#(", value.active, escape, out)
    if kind is Array:
        out.append(f"#{len(value.dimensions)}A")
        return _write(_nested(value.dimensions, iter(value.flat)), escape, out)
    if kind is Structure:
        parts = [value.layout.name]
        for slot, content in zip(value.layout.slots, value.fields, strict=True):
            parts += f":{slot.name}", content
        return _write_all("#S(", parts, escape, out)
    if kind is HashTable:
        parts = [[*entry] for entry in reversed(value.entries.values())]
        return _write_all("#S(", [f"HASH-TABLE :TEST FASTHASH-{value.test}", *parts], escape, out)
    return out.append(_atom(value, escape))


def _write_all(opening: str, parts: list[Value], escape: bool, out: list[str]) -> None:
    out.append(opening)
    for index, part in enumerate(parts):
        if index:
            out.append(" ")
        _write(part, escape, out)
    out.append(")")


def _first_items(cell: Value, most: int) -> tuple[list[Value], Value]:
    found: list[Value] = []
    while type(cell) is list and len(found) <= most:
        item, cell = cell
        found.append(item)
    return found, cell


def _nested(dimensions: list[int], flat: Iterator[Value]) -> Value:
    if not dimensions:
        return next(flat)
    return data.from_items([_nested(dimensions[1:], flat) for _ in range(dimensions[0])])


def _atom(value: Any, escape: bool) -> str:
    match value:
        case None:
            return "NIL"
        case int() | Ratio():
            return show_rational(value)
        case Symbol(name=name, package=package):
            return _PACKAGES.get(package, f"{package}::") + _escaped(name) if escape else name
        case str():  # punctuation from `_write`
            return value
        case float():
            return _float(value)
        case String(text=text):
            return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"' if escape else text
        case Character(text=text):
            return "#\\" + CHARACTER_NAMES.get(text, text) if escape else text
    if callable(value):
        return f"#<FUNCTION {function_name(value)}>"
    return f"#<{re.sub('(?<=.)(?=[A-Z])', '-', type(value).__name__).upper()}>"


def function_name(function: Any) -> str:
    """Every Lisp function's `__qualname__` is its Lisp name, a space, and how it is called."""
    return str(function.__qualname__).rpartition(" ")[0]


def _escaped(name: str) -> str:
    try:
        plain = _PLAIN_NAME.fullmatch(name) and atoms.number(name) is None
    except ValueError:
        plain = False
    if plain and all(char == char.upper() or len(char.upper()) > 1 for char in name):
        return name
    return "|" + re.sub(r"[|\\]", r"\\\g<0>", name) + "|"


def _float(value: float) -> str:
    if not math.isfinite(value):  # only Python can pass one in
        return f"#<{float.__repr__(value).upper()}>"
    is_double = type(value) is Double
    if value == 0 or 1e-3 <= abs(value) < 1e7:
        return with_point(f"{decimal(value):f}") + "d0" * is_double
    mantissa, _, power = f"{decimal(value).normalize():e}".partition("e")
    return f"{with_point(mantissa)}{'d' if is_double else 'E'}{int(power)}"


def with_point(digits: str) -> str:
    return digits if "." in digits else digits + ".0"
