"""What the reader makes of text: plain Python data wherever Python has the type.

| Lisp                | Python                                          |
| ------------------- | ----------------------------------------------- |
| `5`, `1/3`, `1d0`   | `int`, `Fraction`, `float`                      |
| `1.5`               | `Single`                                        |
| `"text"`, `#\\a`     | `str`, `Char`                                   |
| `a`, `:a`, `nil`    | `Symbol`                                        |
| `(a b)`, `()`       | `List`; a tree of numbers alone may be a `list` |
| `(a . b)`, `#(a b)` | `Dotted`, `Vector`                              |
| `'a`, `#'a`, `` `a``| a `List` of `QUOTE`, `FUNCTION`… and the form   |
"""

from dataclasses import dataclass, field
from typing import Any, TypeAlias

Form: TypeAlias = Any


@dataclass(frozen=True, slots=True)
class Symbol:
    """A name, folded to upper case unless escaped. `:a` is in "KEYWORD", and `#:a` in "#".

    `cl:a` and `cl-user::a` have no package, as `a` has none. The qualifier is as it was written.
    """

    name: str
    package: str | None = None
    qualifier: str = field(default="", compare=False, repr=False)


class Single(float):
    """A float written in single format. It keeps every digit: rounding is the runner's job."""


@dataclass(frozen=True, slots=True)
class Char:
    """A character."""

    char: str


class List(list[Form]):
    """A list that knows the offsets in its source at which it and each of its items start."""

    __slots__ = ("start", "starts")
    start: int
    starts: list[int]


@dataclass(frozen=True, slots=True)
class Dotted:
    """A list with a dot before its tail."""

    items: list[Form]
    tail: Form


@dataclass(frozen=True, slots=True)
class Vector:
    """A `#(…)` literal."""

    items: list[Form]


@dataclass(frozen=True, slots=True)
class Sharp:
    """Other `#` syntax that takes a form, left undone: `#2A(…)`, `#S(…)`, `#P"…"`, `#.x`."""

    dispatch: str
    form: Form


QUOTE = Symbol("QUOTE")
FUNCTION = Symbol("FUNCTION")
BACKQUOTE = Symbol("BACKQUOTE", "SYSTEM")
UNQUOTE = Symbol("UNQUOTE", "SYSTEM")
SPLICE = Symbol("SPLICE", "SYSTEM")
