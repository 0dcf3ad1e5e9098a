"""Lisp's objects at run time.

NIL is `None`, and a cons is a Python list of two items, which Python builds and reads faster than
any class. Nothing but a cons takes a subscript and nothing but a number takes a unary `+`, so
Python's own errors do the type checks of compiled code.
"""

from collections.abc import Callable, Hashable, Reversible
from functools import cache, lru_cache
from itertools import count
from typing import Any, ClassVar, TypeAlias

from lisp.common.runtime.errors import ProgramError

Value: TypeAlias = Any
Sketch: TypeAlias = Any  # see `code`

MISSING: Any = object()  # an argument that was not given, or a variable with no value
SHORT = range(1 << 16)  # conses, past which a list is checked for a cycle
MAX_SIZE = 1 << 27  # of a sequence that is made in one call
_serials = count()


class Symbol:
    """A name. Each environment keeps its value and its function, under two identifiers.

    Its package is None if it is standard or belongs to CL-USER, and "#" if it is uninterned.
    """

    __slots__ = ("function_id", "name", "package", "value_id")

    def __init__(self, name: str, package: str | None = "#") -> None:
        serial = next(_serials)
        self.name, self.package = name, package
        self.value_id, self.function_id = f"v{serial}", f"f{serial}"


@cache
def _interned(name: str, package: str | None) -> Symbol:
    return Symbol(name, package)


def intern(name: str, package: str | None = None) -> Value:
    return None if name == "NIL" and package is None else _interned(name, package)


def keyword(name: str) -> Value:
    return _interned(name, "KEYWORD")


def is_keyword(value: Value) -> bool:
    return type(value) is Symbol and value.package == "KEYWORD"


def name_of(value: Value) -> str | None:
    """A symbol's name, or None for anything else."""
    return value.name if type(value) is Symbol else "NIL" if value is None else None


def head_name(form: Value) -> str | None:
    return name_of(form[0]) if type(form) is list else None


T = intern("T")
QUOTE = intern("QUOTE")
FUNCTION = intern("FUNCTION")
LAMBDA = intern("LAMBDA")


def truth(condition: object) -> Value:
    return T if condition else None


class Character:
    """There is one for each code: get it from `character`."""

    __slots__ = ("text",)

    def __init__(self, text: str) -> None:
        self.text = text


character = cache(Character)


class Vector:
    """An array of one dimension, whose `cells` may go on past a fill pointer."""

    __slots__ = ("adjustable", "cells", "fill")

    def __init__(self, cells: list[Value], fill: int | None = None) -> None:
        self.cells, self.fill, self.adjustable = cells, fill, False

    @property
    def active(self) -> list[Value]:
        return self.cells if self.fill is None else self.cells[: self.fill]


class String(Vector):
    """A vector of characters."""

    __slots__ = ()

    @property
    def text(self) -> str:
        return "".join([cell.text for cell in self.active])


class Bits(Vector):
    """A vector of zeros and ones."""

    __slots__ = ()


def string(text: str) -> String:
    return String([*(_spelling(text) if len(text) < 40 else map(character, text))])


@lru_cache(maxsize=4096)
def _spelling(text: str) -> tuple[Character, ...]:
    return (*map(character, text),)


class Array:
    """An array of any other rank, in rows along its last axis. With rank 2 they are a `matrix`."""

    __slots__ = ("dimensions", "matrix", "rows")

    def __init__(self, dimensions: list[int], flat: list[Value]) -> None:
        width = dimensions[-1] if dimensions and flat else 1
        self.dimensions = dimensions
        self.rows = [flat[start : start + width] for start in range(0, len(flat), width)]
        if len(dimensions) == 2:
            self.matrix = self.rows

    @property
    def flat(self) -> list[Value]:
        return [value for row in self.rows for value in row]


class HashTable:
    """Its `entries` hold a (key, value) pair under each key's fingerprint."""

    __slots__ = ("entries", "fingerprint", "test")

    def __init__(self, test: str, fingerprint: Callable[[Value], Hashable]) -> None:
        self.test, self.fingerprint = test, fingerprint
        self.entries: dict[Hashable, tuple[Value, Value]] = {}


class Structure:
    """Each DEFSTRUCT makes a subclass, with an attribute for each slot."""

    __slots__ = ()
    layout: ClassVar["Layout"]

    @property
    def fields(self) -> list[Value]:
        return [getattr(self, attribute) for attribute in self.layout.attributes]


class Slot:
    """A slot as the accessors of one kind of structure know it."""

    def __init__(self, kind: Symbol, attribute: str) -> None:
        self.kind, self.attribute = kind, attribute


class Layout:
    """What DEFSTRUCT defines.

    A slot has one attribute for its own structure, and an alias for each that it includes. So
    reading an attribute also checks that the object is of the right kind.
    """

    def __init__(
        self, name: Symbol, slots: dict[Symbol, list[Value]], parent: "Layout | None"
    ) -> None:
        self.name = name
        self.slots = slots  # each with its default form and then its options
        self.lineage: list[Layout] = [self, *(parent.lineage if parent else ())]
        self.kinds = {layout.name for layout in self.lineage}
        self.printer: Value = parent and parent.printer
        self.constructor: Value = None  # the one that takes keywords, for #S
        self.attributes = [f"{name.value_id}_{index}" for index in range(len(slots))]
        self.make = type("Structure", (Structure,), {"__slots__": self.attributes, "layout": self})
        for included in self.lineage[1:]:
            for alias, attribute in zip(included.attributes, self.attributes, strict=False):
                setattr(self.make, alias, getattr(self.make, attribute))


class Printable:
    """Any other object that a program can hold. Its `kind` is the name of its type."""

    __slots__ = ()
    kind: ClassVar[str]

    def class_name(self) -> Value:
        return intern(self.kind)

    def parts(self) -> list[Value]:
        """What it shows between #< and >, if that has other objects in it."""
        return []

    def printed(self, escape: bool) -> str:
        return f"#<{self.kind}>"


def from_items(values: Reversible[Value], tail: Value = None) -> Value:
    """A Lisp list of these values."""
    for value in reversed(values):
        tail = [value, tail]
    return tail


def split(cell: Value) -> tuple[list[Value], Value]:
    """A list's items, and the atom that ends it."""
    found: list[Value] = []
    for _ in SHORT:
        if type(cell) is not list:
            return found, cell
        item, cell = cell
        found.append(item)
    mark, lap = None, len(SHORT)
    while type(cell) is list:  # Brent's test: a cycle comes back to a mark that moves ever less
        if len(found) == lap:
            mark, lap = cell, lap * 2
        item, cell = cell
        found.append(item)
        if cell is mark and mark is not None:
            raise ProgramError("this list is circular")
    return found, cell


class WrongType(Exception):
    """An argument of the wrong kind. The backtrace words it, knowing which function it was for."""

    def __init__(self, value: Value, wanted: str) -> None:
        self.value, self.wanted = value, wanted


def items(value: Value) -> list[Value]:
    """A proper list's items."""
    found, cell = [], value
    for _ in SHORT:  # the start of `split` again, since much of the library waits on this
        if type(cell) is not list:
            break
        item, cell = cell
        found.append(item)
    if cell is None:
        return found
    found, end = split(value)
    if end is not None:
        raise WrongType(value, "a proper list" if found else "a list")
    return found


class Undefined(Exception):
    """A symbol with no function, or no value. The backtrace words it, and adds a hint."""

    def __init__(self, symbol: Symbol, is_function: bool) -> None:
        self.symbol, self.is_function = symbol, is_function


def expect(value: Value, kind: Any, wanted: str) -> Value:
    if not isinstance(value, kind):
        raise WrongType(value, wanted)
    return value


def natural(value: Value) -> int:
    if type(value) is not int or value < 0:
        raise WrongType(value, "a non-negative integer")
    return value


def size(value: Value) -> int:
    if natural(value) > MAX_SIZE:
        raise WrongType(value, f"a size within the limit of {MAX_SIZE:,}")
    return int(value)


def contents(value: Value) -> str:
    """The text of what must be a string."""
    text: str = expect(value, String, "a string").text
    return text


def text_of(value: Value) -> str:
    """The text of a string, a symbol or a character."""
    if type(value) is Symbol or value is None:
        return value.name if value else "NIL"
    text: str = expect(value, (String, Character), "a string, symbol or character").text
    return text


def code(sketch: Sketch) -> Value:
    """Lisp code from a sketch in which a tuple is a list and a `str` is a symbol.

    "%CAR" is the standard CAR, even in a program that defines its own.
    """
    if type(sketch) is tuple:
        cell = None
        for part in sketch[::-1]:
            cell = [code(part), cell]
        return cell
    return _sketched_symbol(sketch) if type(sketch) is str else sketch


@cache
def _sketched_symbol(text: str) -> Value:
    package = {"%": "SYSTEM", ":": "KEYWORD"}.get(text[0])
    return intern(text[1:], package) if package else intern(text)
