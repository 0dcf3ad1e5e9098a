"""Lisp files as a Python object, with their functions and variables as its attributes."""

import os
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from lisp.common.conversion import LispFunction, Opaque, to_python
from lisp.common.environment import Environment
from lisp.common.runtime.data import Symbol
from lisp.common.runtime.files import is_document
from lisp.errors import ArgumentError, UnknownNameError
from lisp.reader.source import Source


def _spellings(env: Environment, name: str) -> list[Symbol]:
    hyphenated = name.replace("_", "-")
    symbols = [env.symbol(text.upper()) for text in (name, hyphenated, f"*{hyphenated}*")]
    return [symbol for symbol in symbols if symbol is not None]


class Program:
    """`program.best_move` is the function BEST-MOVE, or else the variable, or else *BEST-MOVE*.

    `program["null?"]` reaches any name, and iterating gives those that the files defined.
    """

    _env: Environment

    def __init__(self, env: Environment) -> None:
        vars(self)["_env"] = env

    def __getitem__(self, name: str) -> Any:
        env = self._env
        for symbol in _spellings(self._env, name):
            if symbol in env.defined:
                return LispFunction(symbol, env)
            if env.is_bound(symbol):
                return env.enter(lambda: to_python(env.value(symbol), env))  # noqa: B023
        for symbol in _spellings(self._env, name):
            if env.link(symbol) in env.globals:
                return LispFunction(symbol, env)
        why = env.absences.get(env.symbol(name.upper()), "")
        raise UnknownNameError(f"the Lisp program does not define {name}{why}")

    def __setitem__(self, name: str, value: Any) -> None:
        """Set a variable, which is made if there is none."""
        known = [symbol for symbol in _spellings(self._env, name) if self._env.is_bound(symbol)]
        self._env.call(
            "set", Opaque((known or [self._env.symbol(name.upper().replace("_", "-"))])[0]), value
        )

    __setattr__ = __setitem__

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            return self[name]
        except UnknownNameError as error:
            near = get_close_matches(name.lower(), dir(self), 1)
            hint = f"; did you mean {near[0]}?" if near else ""
            raise UnknownNameError(f"{error}{hint}") from None

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys([*self._env.functions(), *self._env.variables()]))

    def __dir__(self) -> list[str]:
        names = {name.strip("*").replace("-", "_") for name in self}
        return [name for name in names if name.isidentifier()]

    def __repr__(self) -> str:
        return f"<Lisp program: {' '.join(self) or 'nothing defined'}>"


def load(*paths: str | os.PathLike[str], into: Program | None = None, **options: Any) -> Program:
    """Load Lisp files in order: into a new `Environment` with these options, or an old one."""
    if into is not None and options:
        raise ArgumentError("options are for a new environment, so they cannot go with `into`")
    program = Program(Environment(**options)) if into is None else into
    program._env.load_all([(Source.open(path), is_document(path)) for path in paths])
    return program
