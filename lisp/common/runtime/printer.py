"""Lisp's objects to text, as CLISP prints them."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lisp.common.runtime import data
from lisp.common.runtime.data import (
    Array,
    Bits,
    Character,
    HashTable,
    Printable,
    String,
    Structure,
    Symbol,
    Value,
    Vector,
)
from lisp.common.runtime.numeric import Double, Ratio, decimal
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


class Group(NamedTuple):
    """An object that holds others. A part is a Lisp object, a `str` of punctuation, or a group."""

    opening: str
    parts: list[Value]
    closing: str = ")"


class Printer:
    """Prints on one line, and by no variable's value. The library's printer builds on it."""

    length: int | None = None  # the most items to show of a list
    level: int | None = None  # the most lists to show within each other

    def __init__(self, escape: bool = True) -> None:
        self.escape = escape

    def text(self, value: Value) -> str:
        pieces: list[str] = []
        self.write(value, pieces)
        return "".join(pieces)

    def write(self, value: Value, out: list[str], depth: int = 0) -> None:
        if type(value) is int and value.bit_length() < 64:
            return out.append(str(value))
        shape = self.shape(value, depth)
        if isinstance(shape, str):
            return out.append(shape)
        out.append(shape.opening)
        depth += bool(shape.closing)
        for index, part in enumerate(shape.parts):
            if index:
                out.append(" ")
            self.write(part, out, depth)
        return out.append(shape.closing)

    def shape(self, value: Value, depth: int) -> str | Group:
        """An atom's text, or the parts of anything else."""
        if type(value) is Symbol:
            return self.symbol(value)
        group = value if type(value) is Group else self.group(value)
        if group is None:
            return self.atom(value)
        if group.closing and self.level is not None and depth >= self.level:
            return "#"
        if group.closing and self.length is not None and len(group.parts) > self.length:
            is_dot = group.parts[self.length] == "."
            return group if is_dot else group._replace(parts=[*group.parts[: self.length], "..."])
        return group

    def group(self, value: Value) -> Group | None:
        kind = type(value)
        if kind is list:
            head, rest = value
            mark = type(head) is Symbol and _ABBREVIATIONS.get(head)
            if mark and type(rest) is list and rest[1] is None:
                return Group(mark, [rest[0]], "")
            parts, end = self.items(value)
            return Group("(", parts if end is None else [*parts, ".", end])
        if kind is Vector:
            return Group("#(", value.active)
        if kind is Array:
            return Group(
                f"#{len(value.dimensions)}A", [_rows(value.dimensions, iter(value.flat))], ""
            )
        if kind is HashTable:
            entries = [[*entry] for entry in reversed(value.entries.values())]
            return Group("#S(", ["HASH-TABLE", ":TEST", f"FASTHASH-{value.test}", *entries])
        if isinstance(value, Structure):
            layout = value.layout
            slots = zip(layout.slots, value.fields, strict=True)
            pairs = [Group("", [f":{slot.name}", field], "") for slot, field in slots]
            opening, closing = ("#S(", ")") if layout.constructor else ("#<", ">")
            return Group(opening, [layout.name, *pairs], closing)
        return None

    def items(self, cell: Value) -> tuple[list[Value], Value]:
        """As many of a list's items as may be shown, and what follows them."""
        if self.length is None:
            return data.split(cell)
        found: list[Value] = []
        while type(cell) is list and len(found) <= self.length:
            item, cell = cell
            found.append(item)
        return found, cell

    def symbol(self, symbol: Symbol) -> str:
        return self.prefix(symbol) + escaped(symbol.name) if self.escape else symbol.name

    def prefix(self, symbol: Symbol) -> str:
        return _PACKAGES.get(symbol.package, f"{symbol.package}::")

    def atom(self, value: Value) -> str:
        match value:
            case None:
                return "NIL"
            case int() | Ratio():
                return show_rational(value)
            case str():
                return value
            case float():
                return _float(value)
            case String(text=text):
                return quoted(text) if self.escape else text
            case Character(text=text):
                return "#\\" + CHARACTER_NAMES.get(text, text) if self.escape else text
            case Bits(active=bits):
                return "#*" + "".join(map(brief, bits))
            case Printable():
                return value.printed(self.escape)
        return f"#<FUNCTION {value.__qualname__}>" if callable(value) else "#<SYSTEM-OBJECT>"


def show(value: Value, escape: bool = True) -> str:
    """The text that PRIN1 writes, or PRINC without `escape`."""
    return Printer(escape).text(value)


def brief(value: Value, width: int = 80) -> str:
    """The start of a value's text, fit for a message however large or circular the value is."""
    printer, pieces = Printer(), _Bounded(width)
    printer.length = width
    try:
        printer.write(value, pieces)
    except _Full:
        return printable("".join(pieces)[:width]) + "..."
    return printable("".join(pieces))


class _Full(Exception):
    pass


class _Bounded(list[str]):
    def __init__(self, space: int) -> None:
        self.space = space

    def append(self, piece: str) -> None:
        super().append(piece)
        self.space -= len(piece)
        if self.space < 0:
            raise _Full


def _rows(dimensions: list[int], flat: Iterator[Value]) -> Value:
    if not dimensions:
        return next(flat)
    return Group("(", [_rows(dimensions[1:], flat) for _ in range(dimensions[0])])


def quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


@lru_cache(maxsize=4096)
def escaped(name: str) -> str:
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
