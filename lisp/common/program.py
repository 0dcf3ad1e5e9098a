"""Lisp files as a Python object, with their functions and variables as its attributes."""

import os
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from lisp.common.conversion import Function, Opaque, to_python
from lisp.common.data import Symbol, intern
from lisp.common.environment import Environment


def _spellings(name: str) -> list[Symbol]:
    hyphenated = name.replace("_", "-")
    symbols = [intern(text.upper()) for text in (name, hyphenated, f"*{hyphenated}*")]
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
        for symbol in _spellings(name):
            if symbol in env.defined:
                return Function(symbol, env)
            if env.is_bound(symbol):
                return env.enter(lambda: to_python(env.value(symbol), env))  # noqa: B023
        for symbol in _spellings(name):
            if env.link(symbol) in env.globals:
                return Function(symbol, env)
        raise KeyError(name)

    def __setitem__(self, name: str, value: Any) -> None:
        """Set a variable, which is made if there is none."""
        known = [symbol for symbol in _spellings(name) if self._env.is_bound(symbol)]
        self._env.call("set", Opaque((known or [intern(name.upper().replace("_", "-"))])[0]), value)

    __setattr__ = __setitem__

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            return self[name]
        except KeyError:
            near = get_close_matches(name.lower(), dir(self), 1)
            hint = f"; did you mean {near[0]}?" if near else ""
            raise AttributeError(f"the Lisp program does not define {name}{hint}") from None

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
        raise TypeError("options are for a new environment, so they cannot go with `into`")
    program = Program(Environment(**options)) if into is None else into
    for path in paths:
        program._env.load_file(path)
    return program
