"""A program after analysis: no macros, and every name resolved."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from lisp.common.data import Symbol, Value
from lisp.common.reading import Origin

Node: TypeAlias = Any


@dataclass(eq=False)
class Variable:
    """A lexical variable or a local function. Analysis learns how it is used as it goes."""

    serial: int
    owner: "Lambda"
    in_loop: bool
    values: list[Node]  # its first, which is None if that is not known, and then each assigned
    captured: bool = False
    kind: int | None = None  # what `inference` has made of its values

    @property
    def assigned(self) -> bool:
        return len(self.values) > 1

    @property
    def boxed(self) -> bool:
        """Python has one cell a call, but each turn of a loop must bind a variable afresh."""
        return self.in_loop and self.captured and self.assigned


@dataclass(eq=False)
class Lambda:
    name: str
    parent: "Lambda | None" = None
    required: list[Variable] = field(default_factory=list)
    optional: list[Variable] = field(default_factory=list)
    rest: Variable | None = None
    body: Node = None
    free: dict[Variable, None] = field(default_factory=dict)  # an ordered set
    is_simple: bool = True  # runs straight through, so that it is not worth compiling


class Site(NamedTuple):
    """Where something can go wrong."""

    origin: Origin | None
    function: Lambda
    operator: str = ""
    names: Collection[tuple[str, Value]] = ()  # those of its scope


class Constant(NamedTuple):
    value: Value


class Global(NamedTuple):
    """A variable that is not lexical, or whatever is in the place of a global function."""

    symbol: Symbol
    site: Site
    is_function: bool = False


class Assign(NamedTuple):
    target: Variable | Symbol
    value: Node


class If(NamedTuple):
    test: Node
    then: Node
    otherwise: Node


class Or(NamedTuple):
    first: Node
    second: Node


class Progn(NamedTuple):
    steps: list[Node]  # at least one


class Let(NamedTuple):
    """Binds in parallel. A symbol is bound dynamically."""

    targets: list[Variable | Symbol]
    values: list[Node]
    body: Node


class Call(NamedTuple):
    function: Node  # or the symbol of a global function
    arguments: list[Node]
    site: Site


class While(NamedTuple):
    test: Node
    body: Node
    site: Site


@dataclass(eq=False)
class Block:
    """`tag` holds the catch tag by which an inner function returns from it, if one does."""

    tag: Variable
    body: Node = None
    is_left: bool = False


class Leave(NamedTuple):
    """Returns from a block of the same function."""

    block: Block
    value: Node


class Catch(NamedTuple):
    tag: Node
    body: Node
    site: Site


class Protect(NamedTuple):
    body: Node
    cleanup: Lambda
    site: Site


NIL = Constant(None)
