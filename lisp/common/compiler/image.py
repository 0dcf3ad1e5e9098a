"""A world, with what the compiler records about its code so that errors can be explained."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from lisp.common.compiler.nodes import Origin, Site
from lisp.common.compiler.templates import GLOBALS
from lisp.common.runtime.data import Value
from lisp.common.runtime.operators import Operator
from lisp.common.runtime.watchdog import ALARM
from lisp.common.runtime.world import World
from lisp.reader.source import Source

SITES = "#sites"  # marks the globals of compiled code


class Replay(NamedTuple):
    """How to make a template's call again. An operand is a constant, an identifier or a replay."""

    function: Operator
    operands: list[Value]


class Image(World, ABC):
    """Each place where compiled code can fail has a line number of its own."""

    def __init__(self) -> None:
        super().__init__()
        self.serials = count()
        self.sites: list[Site | None] = [None, None]  # by line number
        self.replays: dict[int, Replay] = {}  # by line number
        self.callees: dict[int, str] = {}  # by line number, the identifier of what is called
        self.origins: dict[int, Origin] = {}  # by the id of a list
        self.variable_names: set[str] = set()
        self.absences: dict[Value, str] = {}  # why some functions are not defined
        self.loading: list[Source] = []
        self.last_loaded: Source | None = None
        self.globals |= GLOBALS | {SITES: self.sites, ALARM: None, "Function": self.function}

    @abstractmethod
    def load(self, source: Source, document: bool = False) -> None:
        """What LOAD does with a file that it has found."""

    @abstractmethod
    def apply(self, function: Value, arguments: Sequence[object]) -> list[Value]:
        """All the values of a call, with Python's data in and out."""

    def symbol(self, name: str) -> Value:
        """The symbol that a name from Python stands for, in whichever package gave it a meaning."""
        for package in self.package, *self.packages.values():
            symbol = package.find(name)
            if symbol in self.defined or symbol in self.assigned:
                return symbol
        return self.package.intern(name)
