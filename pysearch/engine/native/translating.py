"""Handing plain Python to Numba: a function, and all the helpers, classes and constants it uses.

The originals stay as they are, and still run as Python. Numba gets copies.
"""

import sys
from collections.abc import Mapping
from hashlib import sha256
from inspect import getattr_static, unwrap
from pathlib import Path
from types import CodeType, FunctionType, MethodDescriptorType, ModuleType
from typing import Any

import numpy as np
from numba import njit, types

from ..lines import in_any_direction
from ..specialising import Copier, names_in
from . import lanes
from .idioms import Pipeline, without_generators
from .intrinsics import words
from .members import Constant, Method, Property, teach

GENERATED = "<generated>"
INLINED = {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}

Binding = tuple[Mapping[str, Any], str, Any, Any]  # a scope, a name, its value, and its contents


class Translator(Copier):
    """Makes compiled copies, and a digest of all that goes into them."""

    def __init__(self, game: type, overrides: Mapping[str, Any]) -> None:
        super().__init__(overrides)
        self.game = game
        self.constructors: dict[type, Any] = {}
        self.names: set[str] = set()
        self.taught: set[tuple[type, str]] = set()
        self.bindings: list[Binding] = []
        self.digest = sha256()

    def code_of(self, function: FunctionType) -> CodeType:
        if not str(function.__module__).startswith("pysearch."):
            for name in names_in(function.__code__):
                self.watch(function.__globals__, name)
        return without_generators(function)

    def watch(self, scope: Mapping[str, Any], name: str) -> None:
        """Remember what one of the user's names stands for, as machine code cannot follow it."""
        if name in scope:
            value = scope[name]
            self.bindings.append((scope, name, value, contents(value)))

    def wrap(self, copy: FunctionType) -> Any:
        self.names.update(names_in(copy.__code__))
        self.note(copy.__code__, copy.__defaults__, copy.__kwdefaults__)
        function = njit(copy, pipeline_class=Pipeline, **INLINED)
        # Numba would compile a function again for each constant that it is called with.
        template = function.get_call_template
        function.get_call_template = lambda arguments, keywords: template(
            tuple(map(types.unliteral, arguments)),
            {name: types.unliteral(kind) for name, kind in keywords.items()},
        )
        return function

    def convert(self, value: Any, names: list[str]) -> Any:
        if value is in_any_direction:
            return self.copy(lanes.in_any_direction)
        if isinstance(value, type) and issubclass(value, tuple) and hasattr(value, "_fields"):
            return self.constructor(value)
        if isinstance(value, ModuleType) and not is_known(value.__name__):
            return self.module(value, names)
        function = unwrap(getattr(value, "py_func", value)) if is_decorated(value) else value
        if isinstance(function, FunctionType) and not is_known(function.__module__):
            return self.copy(function)
        if isinstance(value, list | tuple | set | frozenset):
            items = [self.convert(item, names) for item in value]
            self.note(type(value).__name__, len(items))
            if hasattr(value, "_fields"):
                self.constructor(type(value))
                return type(value)(*items)
            return as_table(items)
        self.note(value)
        return value

    def module(self, module: ModuleType, names: list[str]) -> ModuleType:
        """A stand-in for a user's module, with the attributes that a function may want of it."""
        copy = ModuleType(module.__name__)
        for name in names:
            if name in vars(module):
                self.watch(vars(module), name)
                others = [other for other in names if other != name]
                setattr(copy, name, self.convert(vars(module)[name], others))
        return copy

    def constructor(self, kind: Any) -> Any:
        """What stands for a named tuple's class. Unlike Numba's own, it knows the defaults."""
        if kind not in self.constructors:
            fields = ", ".join(kind._fields)
            # A position always has the same type, though a field be given a bool.
            values = f"*_words(({fields},))" if kind is self.game else fields
            self.note(kind.__name__, kind._fields)
            self.constructors[kind] = self.generated(
                f"lambda {fields}: _kind({values})",
                {"_kind": kind, "_words": words},
                kind.__new__.__defaults__,
            )
        return self.constructors[kind]

    def replacer(self, kind: Any) -> Any:
        """A named tuple's `_replace`."""
        values = ", ".join(f"_old.{name} if {name} is None else {name}" for name in kind._fields)
        return self.generated(
            f"lambda _old, {', '.join(kind._fields)}: _new({values})",
            {"_new": self.constructor(kind)},
            (None,) * len(kind._fields),
        )

    def generated(self, source: str, scope: dict[str, Any], defaults: Any) -> Any:
        """A compiled function whose parameters depend on a class, as in `namedtuple` itself."""
        function = eval(compile(source, GENERATED, "eval"), {"__name__": __name__, **scope})
        function.__defaults__ = defaults
        self.copies[function] = self.wrap(function)
        return self.copies[function]

    def finish(self) -> str:
        """Translate the members that the code so far may use, and give the digest of it all."""
        while wanted := [
            (kind, name)
            for kind in self.constructors
            for name in sorted(self.names)
            if (kind, name) not in self.taught
        ]:
            self.taught.update(wanted)
            for kind, name in wanted:
                self.member(kind, name)
        digest = self.digest.hexdigest()[:20]
        # Machine code is linked and cached by name, so no two versions may share one.
        for index, function in enumerate(self.copies.values()):
            function.py_func.__qualname__ = f"{function.py_func.__name__}_{digest}_{index}"
        return digest

    def member(self, kind: Any, name: str) -> None:
        if name == "_replace":
            teach(kind, name, Method(self.replacer(kind)))
        elif hasattr(kind, name) and name not in kind._fields and not name.startswith("__"):
            self.note(name)
            if not kind.__module__.startswith("pysearch."):
                self.watch(next(vars(base) for base in kind.__mro__ if name in vars(base)), name)
            match getattr_static(kind, name):
                case FunctionType() as function:
                    teach(kind, name, Method(self.copy(function)))
                    teach(self.constructor(kind), name, Constant(self.copy(function)))
                case property(fget=FunctionType() as function):
                    teach(kind, name, Property(self.copy(function)))
                case classmethod(__func__=FunctionType() as function) if name != "_make":
                    teach(self.constructor(kind), name, Method(self.copy(function)))
                case classmethod() | MethodDescriptorType():
                    pass  # the tuple's own, which Numba knows or refuses by name
                case _:
                    constant = Constant(self.convert(getattr(kind, name), []))
                    teach(kind, name, constant)
                    teach(self.constructor(kind), name, constant)

    def note(self, *values: Any) -> None:
        """Add to the digest. It reads bytecode, since a notebook's code has no file."""
        for value in values:
            if isinstance(value, CodeType):
                self.note(value.co_code, value.co_names, value.co_varnames, value.co_argcount)
                self.note(value.co_exceptiontable, *value.co_consts)
            elif isinstance(value, np.ndarray):
                self.note(value.dtype, value.shape, value.tobytes())
            elif isinstance(value, frozenset):
                self.note(sorted(map(repr, value)))
            elif isinstance(value, type) and hasattr(value, "__members__"):
                self.note(*value.__members__.items())
            elif isinstance(value, types.Type):
                continue  # made from the game's fields and key, which are noted by themselves
            else:
                self.digest.update(repr(value).partition(" at 0x")[0].encode() + b"\0")

    def note_engine(self) -> None:
        """Add this package's files to the digest, for the code that they generate."""
        for path in sorted(Path(__file__).parent.glob("*.py")):
            self.digest.update(path.read_bytes())


def contents(value: Any) -> Any:
    """A snapshot of a constant that could be changed in place."""
    if isinstance(value, np.ndarray):
        return value.tobytes()
    return repr(value) if isinstance(value, list | set) else None


def have_changed(bindings: list[Binding]) -> bool:
    """Whether a helper or a constant has been defined again, as happens in a notebook."""
    return any(
        scope.get(name) is not value or (before is not None and contents(value) != before)
        for scope, name, value, before in bindings
    )


def is_known(module: str | None) -> bool:
    """Whether Numba has its own versions of a module's functions, if it has any."""
    name = str(module).partition(".")[0]
    if name in sys.stdlib_module_names:  # though a user may have a `queue.py` of their own
        file = getattr(sys.modules.get(name), "__file__", None) or sys.base_prefix
        return file.startswith((sys.prefix, sys.base_prefix))
    return name in {"numba", "numpy"}


def is_decorated(value: Any) -> bool:
    """Whether this is a function under `functools.cache` or `njit`, which mean nothing here."""
    return callable(value) and (hasattr(value, "cache_info") or hasattr(value, "py_func"))


def as_table(items: list[Any]) -> Any:
    """A constant list or tuple as Numba can hold it. Its tuples stop at 1000 items."""
    if len(items) > 1000 and all(type(item) is int for item in items):
        return np.array(items, np.int64)
    return tuple(items)
