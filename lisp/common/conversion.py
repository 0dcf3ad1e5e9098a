"""Between Python's data and Lisp's."""

import numbers
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from hy import models

from lisp import search
from lisp.common import data
from lisp.common.data import String, T, Value, WrongType
from lisp.common.errors import ProgramError
from lisp.common.numeric import NUMBERS, Double, Ratio, Single, decimal, rational
from lisp.common.operators import qualified
from lisp.common.printer import brief
from lisp.errors import TreeError

if TYPE_CHECKING:
    from lisp.common.environment import Environment


@dataclass(frozen=True, eq=False)
class Opaque:
    """A Lisp object that Python has no type for. It prints as in Lisp, and can be passed back."""

    value: Value

    def __repr__(self) -> str:
        return brief(self.value, 200)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Opaque) and self.value is other.value

    def __hash__(self) -> int:
        return id(self.value)


@dataclass(frozen=True, eq=False, repr=False)
class Function(Opaque):
    """A Lisp function, or the name of one, for Python to call."""

    env: "Environment"

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        for name, value in keywords.items():
            arguments += Opaque(data.keyword(name.upper().replace("_", "-"))), value
        return (self.env.apply(self.value, arguments) or [[]])[0]


def to_lisp(value: Any, env: "Environment") -> Value:
    if type(value) is int:
        return value
    match value:
        case list() | tuple() | range():
            return data.from_items([x if type(x) is int else to_lisp(x, env) for x in value])
        case None | bool():
            return data.truth(value)
        case numbers.Integral():
            return int(value)
        case Fraction():
            return rational(value)
        case numbers.Real():
            return Double(value)
        case models.Symbol():
            return data.intern(value.upper())
        case models.Keyword():
            return data.keyword(value.name.upper())
        case str():
            return data.string(value)
        case Opaque():
            return value.value
    if not callable(value):
        raise TypeError(f"Lisp has nothing like a Python {type(value).__name__}")

    def callback(*arguments: Value) -> Value:
        return to_lisp(value(*[to_python(argument, env) for argument in arguments]), env)

    callback.__qualname__ = qualified("PYTHON", 0, None)
    return callback


def to_python(value: Value, env: "Environment") -> Any:
    converted: dict[int, Any] = {}  # so that a shared list is converted once
    unfinished: set[int] = set()

    def convert(value: Value) -> Any:
        if type(value) is not list:
            return _atom_to_python(value, env)
        if id(value) in unfinished:
            raise ProgramError("this list is circular")
        if id(value) not in converted:
            unfinished.add(id(value))
            parts, end = data.split(value)
            converted[id(value)] = [convert(x) for x in parts] if end is None else Opaque(value)
            unfinished.remove(id(value))
        return converted[id(value)]

    try:
        return convert(value)
    except ProgramError:
        return Opaque(value)


def _atom_to_python(value: Value, env: "Environment") -> Any:
    match value:
        case int():
            return value
        case None:
            return []
        case Ratio():
            return Fraction(value)
        case Single():
            return float(decimal(value))  # 0.1 as it prints, and not 0.10000000149
        case float():
            return float(value)
        case String():
            return value.text
    return True if value is T else Function(value, env) if callable(value) else Opaque(value)


def searcher(name: str) -> Callable[..., Value]:
    """One of the Hy pair as a Lisp function."""

    def run(tree: Value, *window: Value) -> Value:
        originals: dict[Any, Value] = {}  # the search hands back Python's numbers

        def convert(node: Value) -> Any:
            if node is None or type(node) is list:
                return [x if type(x) is int else convert(x) for x in data.items(node)]
            if type(node) not in NUMBERS:
                raise WrongType(node, "a number")
            if type(node) is not int:
                originals.setdefault(node, node)
            return node

        if len(window) > 2:
            raise ProgramError(f"{name.upper()} takes a tree, alpha and beta, and no more")
        try:
            value, leaves = getattr(search, name)(convert(tree), *map(convert, window))
        except TreeError as error:
            raise ProgramError(f"{name.upper()}: {error.message}") from None
        return [value if type(value) is int else originals[value], [leaves, None]]

    run.__qualname__ = qualified(name.upper(), 1, 3)
    return run
