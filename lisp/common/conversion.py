"""Between Python's data and Lisp's."""

import numbers
import sys
from collections.abc import Callable
from fractions import Fraction
from importlib import import_module
from typing import Any

from lisp.common.compiler.image import Image
from lisp.common.runtime import data
from lisp.common.runtime.calls import named
from lisp.common.runtime.data import String, T, Value, WrongType
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.numeric import NUMBERS, Double, Ratio, Single, decimal, rational
from lisp.common.runtime.printer import brief
from lisp.errors import ArgumentError, TreeError


class Opaque:
    """A Lisp object that Python has no type for. It prints as in Lisp, and can be passed back."""

    def __init__(self, value: Value) -> None:
        self.value = value

    def __repr__(self) -> str:
        return brief(self.value, 200)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Opaque) and self.value is other.value

    def __hash__(self) -> int:
        return id(self.value)


class LispFunction(Opaque):
    """A Lisp function, or the name of one, for Python to call."""

    def __init__(self, value: Value, env: Image) -> None:
        self.value, self.env = value, env

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        for name, value in keywords.items():
            arguments += Opaque(data.keyword(name.upper().replace("_", "-"))), value
        return (self.env.apply(self.value, arguments) or [[]])[0]


def to_lisp(value: Any, env: Image) -> Value:
    if type(value) is int:
        return value
    if models := sys.modules.get("hy.models"):  # which a caller with such objects has imported
        if isinstance(value, models.Symbol):
            return env.symbol(value.upper())
        if isinstance(value, models.Keyword):
            return data.keyword(value.name.upper())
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
        case str():
            return data.string(value)
        case Opaque():
            return value.value
    if not callable(value):
        raise ArgumentError(f"Lisp has nothing like a Python {type(value).__name__}")

    def callback(*arguments: Value) -> Value:
        return env.single(to_lisp(value(*[to_python(x, env) for x in arguments]), env))

    return named("PYTHON", callback)


def to_python(value: Value, env: Image) -> Any:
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


def _atom_to_python(value: Value, env: Image) -> Any:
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
    return True if value is T else LispFunction(value, env) if callable(value) else Opaque(value)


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
            value, leaves = getattr(import_module("lisp.search"), name)(
                convert(tree), *map(convert, window)
            )
        except TreeError as error:
            raise ProgramError(f"{name.upper()}: {error.message}") from None
        return [value if type(value) is int else originals[value], [leaves, None]]

    return named(name.upper(), run)
