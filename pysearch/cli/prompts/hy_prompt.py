"""Hy's own REPL, with the pair and Lisp's ways of naming and loading trees."""

import builtins
import os
import re
import sys
import warnings
from contextlib import suppress
from itertools import product
from typing import Any

import click
import hy
from hy.completer import Completer
from hy.reader.exceptions import LexException, PrematureEndOfInput

import lisp
from lisp import notation
from lisp.chance import expectiminimax
from lisp.common import NO_PAIR, Environment, Program, operator_names
from lisp.players import maxn
from lisp.reader.document import ASSIGNMENTS, DECLARATIONS, operator, scan
from lisp.reader.layout import plain_typography, without_furniture
from lisp.reader.printer import show
from lisp.reader.source import Source
from lisp.search import maximin, minimax
from lisp.tree import RichTree, checked
from pysearch.cli import describe
from pysearch.cli.prompts.line_reader import line_reader
from pysearch.errors import Error
from pysearch.trees.loading import read_trees

MACROS = "(require lisp.macros [{}])".format(
    " ".join(f"{name.lower()} {name.lower()} :as {name}" for name in DECLARATIONS)
)
_DATA = {None, "QUOTE", *DECLARATIONS, *ASSIGNMENTS}
_DEFINITION = re.compile(rf"\s*\(({'|'.join(DECLARATIONS)})\s", re.IGNORECASE)
_OPERATOR = re.compile(r"\s*\(([^\s()]+)")
_LISP_LET = re.compile(r"\s*\(let\s+\(")
_NOT_HY = "{} is Common Lisp, and this prompt speaks Hy; `pysearch repl --lisp` is the Lisp prompt"
_PAIR = {"maximin": maximin, "minimax": minimax}


def shown(value: object) -> str:
    """Trees, and so answers, in Lisp's notation. Anything else as Hy prints it."""
    if isinstance(value, RichTree):
        return notation.write(value)
    with suppress(lisp.TreeError):
        if not isinstance(value, tuple):
            return show(checked(value))
    return str(hy.repr(value))


def _is_unfinished(text: str) -> bool:
    try:
        list(hy.read_many(text))
    except LexException as error:
        return isinstance(error, PrematureEndOfInput)
    return False


def _complain(message: str) -> None:
    click.echo(f"error: {message}", err=True)


class HyPrompt(hy.REPL):  # type: ignore[misc]
    def __init__(self, env: Environment) -> None:
        super().__init__(output_fn=shown)
        self._env = env
        self._program = Program(self._env)
        self._has_pair = True
        self._taken: dict[str, Any] = {}
        self._read_line = line_reader(
            "hy", lambda: Completer(self.locals).global_matches(""), _is_unfinished
        )
        self._bind(_PAIR | {"expectiminimax": expectiminimax, "maxn": maxn, "load": self.load})
        self.runsource(MACROS)

    def load(self, path: str | os.PathLike[str]) -> None:
        """Take in a Lisp file's functions and variables, or the trees of a handout."""
        if isinstance(path, hy.models.Expression):  # which is how Hy reads 'hw5.lsp
            path = hy.repr(path).removeprefix("'")
        source = Source.open(path)
        with warnings.catch_warnings(action="ignore"):
            only_data = {operator(found.form) for found in scan(source).forms} <= _DATA
        try:
            lisp.load(path, into=self._program)
        except lisp.Error:
            if not only_data:
                raise
            self._bind(read_trees(source))  # bare lists, say, are trees but not a program
            return
        finally:
            self._follow_pair()
        self._take_from_lisp()
        if only_data:
            with warnings.catch_warnings(action="ignore"):
                self._bind(read_trees(source))  # with every digit of their floats

    def runcode(self, code: Any) -> None:
        """After each entry, a Lisp program's variables are made the same on both sides."""
        before = dict(self.locals)
        super().runcode(code)
        self._follow_pair()
        if self._env.functions():
            for name, spelling in product(self._env.variables(), (str.lower, str.upper)):
                key = hy.mangle(spelling(name))
                if key in before and self.locals.get(key, before[key]) is not before[key]:
                    with suppress(lisp.LispError, TypeError):  # a constant, or no value of Lisp's
                        self._program[name] = self.locals[key]
            self._take_from_lisp()

    def _follow_pair(self) -> None:
        """The predefined pair leaves Hy and Lisp together, once either has one of its own."""
        names = [spelling(name) for name in _PAIR for spelling in (str.lower, str.upper)]
        predefined = [name for name in names if self.locals.get(name) is _PAIR[name.lower()]]
        if predefined != names:
            self._env.drop_pair()
        if self._env.pair is False and self._has_pair:
            self._has_pair = False
            for name in predefined:
                del self.locals[name]

    def runsource(self, source: str, filename: str = "<stdin>", symbol: str = "exec") -> bool:
        """An entry that starts as Common Lisp may not even compile as Hy."""
        head = _OPERATOR.match(source)
        if not head or not (self._is_only_lisp(head[1]) or _LISP_LET.match(source)):
            return bool(super().runsource(source, filename, symbol))
        if not (is_unfinished := _is_unfinished(source)):
            _complain(_NOT_HY.format("this let" if head[1] == "let" else head[1]))
        return is_unfinished

    def _is_only_lisp(self, name: str) -> bool:
        key = hy.mangle(name) if re.fullmatch(r"[\w*+<>=/-]+", name) else ""
        macros = {**vars(builtins).get("_hy_macros", {}), **self.locals.get("_hy_macros", {})}
        if not key or key in self.locals or key in macros or key in vars(builtins):
            return False
        return any(name.upper() in names for names in operator_names().values())

    def _take_from_lisp(self) -> None:
        """Bind whatever Lisp has defined or changed since the last time."""
        before, self._taken = self._taken, {name: self._program[name] for name in self._program}
        self._bind(
            {name: new for name, new in self._taken.items() if before.get(name, self) != new}
        )

    def _bind(self, values: dict[str, Any]) -> None:
        """Lisp ignores letter case and Hy does not, so each name gets both spellings."""
        for name, value in values.items():
            self.locals[hy.mangle(name)] = self.locals[hy.mangle(name.upper())] = value

    def raw_input(self, prompt: str = "") -> str:
        """A definition pasted from a handout is rid of typeset marks and page headers."""
        line = self._read_line(prompt)
        if _DEFINITION.match([*self.buffer, line][0]):
            return without_furniture(Source(plain_typography(line), "<stdin>")).text
        return line

    def showtraceback(self) -> None:
        """A complaint about a tree or a file needs no Python traceback."""
        error = sys.exception()
        name = hy.unmangle(error.name) if isinstance(error, NameError) and error.name else ""
        if isinstance(error, Error | OSError):
            _complain(describe(error))
        elif name.lower() in _PAIR and not self._has_pair:
            _complain(f"{name} is not defined{NO_PAIR}")
        elif name and self._is_only_lisp(name):
            _complain(_NOT_HY.format(name))
        else:
            super().showtraceback()

    def interact(self, banner: str | None = None) -> None:
        super().interact(banner, exitmsg="")

    def banner(self) -> str:
        if not sys.stdin.isatty():
            return ""
        return f'{super().banner()}\nTry (maximin \'((1 2) (3 4))), or (load "file"). (quit) ends.'
