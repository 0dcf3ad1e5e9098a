"""Copies of functions in which some global names have other values."""

import os
from collections.abc import Callable, Iterator, Mapping
from types import CellType, CodeType, FunctionType
from typing import Any

ENGINE = os.path.join(os.path.dirname((lambda: None).__code__.co_filename), "")


class Copier:
    """Copies a function and every function that it calls, each with globals of its own.

    `overrides` gives new values to names in the engine's own functions.
    """

    def __init__(self, overrides: Mapping[str, Any]) -> None:
        self.overrides = overrides
        self.copies: dict[FunctionType, Any] = {}

    def code_of(self, function: FunctionType) -> CodeType:
        """The code that a function's copy should run."""
        return function.__code__

    def wrap(self, copy: FunctionType) -> Callable[..., Any]:
        """What other copies should call in place of this one."""
        return copy

    def convert(self, value: Any, names: list[str]) -> Any:
        """What a copy that uses these names should see in place of a global's value."""
        return self.copy(value) if isinstance(value, FunctionType) and is_ours(value) else value

    def copy(self, function: Any) -> Any:
        """The function's one copy."""
        if function in self.copies:
            return self.copies[function]
        names = list(dict.fromkeys(names_in(function.__code__)))
        # Numba's cache imports a function's module by name, and a user's may not be importable.
        scope = {"__name__": __name__, "__builtins__": __builtins__}
        cells = tuple(CellType() for _ in function.__closure__ or ())
        copy = FunctionType(self.code_of(function), scope, None, function.__defaults__, cells)
        copy.__kwdefaults__ = function.__kwdefaults__
        self.copies[function] = self.wrap(copy)  # before its callees, as it may be one of them
        overrides = self.overrides if is_ours(function) else {}
        for name in names:
            if name in function.__globals__:
                scope[name] = self.convert(overrides.get(name, function.__globals__[name]), names)
        for cell, original in zip(cells, function.__closure__ or (), strict=True):
            cell.cell_contents = self.convert(original.cell_contents, names)
        return self.copies[function]


def is_ours(function: FunctionType) -> bool:
    """Whether a function is the engine's, and not a game's or a library's."""
    return function.__code__.co_filename.startswith(ENGINE)


def names_in(code: CodeType) -> Iterator[str]:
    """The globals and attributes that code names, its comprehensions and lambdas included."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)
