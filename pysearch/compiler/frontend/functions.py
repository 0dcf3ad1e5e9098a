"""What the names in a user's program stand for: its functions, globals and class attributes."""

import os
import sys
from dataclasses import dataclass
from functools import cache
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from ..primitives import METHODS, REPRESENTATIONS
from ..runtime import protocols
from ..runtime.tags import is_standard, is_written_in_python
from . import generated, source
from .scopes import Scope, mangled
from .snapshot import ABSENT, Snapshot

PACKAGE = __name__.rpartition(".frontend")[0] + "."
MIXINS = {"collections.abc", "_collections_abc"}  # of Python's own modules, these are compiled
# These follow from other methods, which the library has.
IMPLIED: dict[type, set[str]] = {range: {"__bool__", "__reversed__"}}
NOT_METHODS = {"__dict__", "__doc__", "__module__", "__slots__", "__weakref__", "lift", "lower"}


@dataclass(frozen=True)
class Code:
    """A scope, and the function object in which it stands and whose globals it sees."""

    scope: Scope
    function: FunctionType

    @property
    def is_library(self) -> bool:
        return is_library(self.function)

    def inner(self, node: Any) -> "Code":
        return Code(self.scope.children[node], self.function)

    def place(self, line: int) -> str:
        return f"{os.path.basename(self.function.__code__.co_filename)}, line {line}:"


class Member(NamedTuple):
    """A class attribute, and the class in which it was found."""

    value: Any
    owner: type


def is_library(function: FunctionType) -> bool:
    return str(function.__globals__.get("__name__")).startswith(PACKAGE)


class Resolver:
    """Looks names up as Python would, and notes each answer in a snapshot."""

    def __init__(self) -> None:
        self.snapshot = Snapshot()
        self._codes: dict[FunctionType, Code | None] = {}
        self._members: dict[tuple[type, str, type | None], Member | None] = {}
        self._own: dict[tuple[type, str], object] = {}

    def code(self, function: FunctionType) -> Code | None:
        """None if a function has no source, or is Python's own and so works on Python's terms."""
        if function not in self._codes:
            scope = self._scope(function)
            self._codes[function] = Code(scope, function) if scope else None
        return self._codes[function]

    def _scope(self, function: FunctionType) -> Scope | None:
        if tree := getattr(function, generated.TREE, None):
            return Scope(tree)
        module = function.__globals__.get("__name__")
        if is_standard(module) and module not in MIXINS:
            return None
        if is_library(function):
            return _library_scope(function)
        self.snapshot.function(function)
        found = source.find(function, trusted=False)
        return Scope(mangled(*found)) if found else None

    def outer(self, function: FunctionType, name: str) -> Any:
        """What a name that is no variable means in a function, or ABSENT."""
        snapshot = Snapshot() if is_library(function) else self.snapshot
        if name in function.__code__.co_freevars and function.__closure__:
            return snapshot.cell(function.__closure__[function.__code__.co_freevars.index(name)])
        value = snapshot.name(function.__globals__, function.__globals__, name)
        if value is ABSENT:
            builtins = getattr(function, "__builtins__")  # noqa: B009 (only some stubs have it)
            value = snapshot.name(builtins, builtins, name)
        return value

    def in_module(self, module: ModuleType, name: str) -> Any:
        # A package may import its parts lazily, which must not then look like a change.
        value = getattr(module, name, sys.modules.get(f"{module.__name__}.{name}", ABSENT))
        self.snapshot.name(vars(module), vars(module), name)
        return value

    def member(self, cls: type, name: str, after: type | None = None) -> Member | None:
        """A class attribute, by the method resolution order; `after` is as for `super`."""
        key = cls, name, after
        if key not in self._members:
            order = cls.__mro__[cls.__mro__.index(after) + 1 if after else 0 :]
            found = (Member(self._own_member(base, name), base) for base in order)
            self._members[key] = next((each for each in found if each.value is not ABSENT), None)
        return self._members[key]

    def _own_member(self, cls: type, name: str) -> object:
        if (cls, name) not in self._own:
            value = _library_member(cls, name)
            if value is ABSENT and is_written_in_python(cls):
                self.snapshot.attribute(cls, "__bases__")
                value = self.snapshot.name(cls, vars(cls), name)
                value = generated.replacement(cls, name, value)
            elif value is ABSENT and name not in IMPLIED.get(cls, ()):
                value = vars(cls).get(name, ABSENT)
            self._own[cls, name] = value
        return self._own[cls, name]


@cache
def _library_scope(function: FunctionType) -> Scope | None:
    found = source.find(function, trusted=True)
    return Scope(found.node) if found else None


@cache
def _library_member(cls: type, name: str) -> object:
    # Each of NumPy's scalar types repeats the methods that the library gives to their bases.
    alike = [each for each in cls.__mro__ if each.__module__ == cls.__module__ == "numpy"] or [cls]
    holders = [holder for each in alike for holder in METHODS.get(each, ())]
    for holder in *holders, REPRESENTATIONS.get(cls, object):
        for base in holder.__mro__[:-1]:
            value = vars(base).get(name)
            if value is not None and (name not in NOT_METHODS or isinstance(value, FunctionType)):
                return value
    if name == "__ne__" and (equal := _library_member(cls, "__eq__")) is not ABSENT:
        return protocols.negated(equal)
    return ABSENT
