"""A program after analysis: no macros, and every name resolved."""

from collections.abc import Collection
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from lisp.common.runtime.data import Sketch, Symbol, Value
from lisp.reader import forms
from lisp.reader.source import Place


class Origin:
    """Where a list was written. It keeps the list alive, since it is filed under the list's id."""

    __slots__ = ("cell", "place", "written")

    def __init__(self, place: Place, written: forms.Form = None, cell: Value = None) -> None:
        self.place, self.written, self.cell = place, written, cell

    def of(self, symbol: Symbol) -> Place:
        """Where the list mentions a variable, or else where it starts."""
        lists = [self.written]
        for form in lists:  # outermost first, and a COND clause's test is its first item
            if isinstance(form, forms.List):
                for index, item in enumerate(form):
                    is_operator = index == 0 and form is self.written
                    if type(item) is forms.Symbol and item.name == symbol.name and not is_operator:
                        return Place(self.place.source, form.starts[index])
                lists += form
        return self.place


class Kind(IntEnum):
    """What is known of a value. Each is a part of the one before."""

    ANY = 0
    NUMBER = 1
    INTEGER = 2
    NATURAL = 3


class Variable:
    """A lexical variable or a local function. Analysis learns how it is used as it goes."""

    def __init__(self, serial: int, owner: "Lambda", in_loop: bool, first: "Node | None") -> None:
        self.serial, self.owner, self.in_loop = serial, owner, in_loop
        self.values = [first]  # None if that is not known, and then each value that is assigned
        self.captured = False
        self.kind: Kind | None = None  # what `inference` has made of its values

    @property
    def assigned(self) -> bool:
        return len(self.values) > 1

    @property
    def boxed(self) -> bool:
        """Python has one cell a call, but each turn of a loop must bind a variable afresh."""
        return self.in_loop and self.captured and self.assigned

    @property
    def identifier(self) -> str:
        return f"{'y' if self.assigned and self.captured else 'x'}{self.serial}"

    @property
    def original(self) -> str:
        """The identifier under which a parameter's first value is kept, for a backtrace."""
        return f"o{self.serial}" if self.assigned else self.identifier


class Lambda:
    """A function. One with no name is left out of backtraces."""

    def __init__(self, name: str, parent: "Lambda | None" = None) -> None:
        self.name, self.parent = name, parent
        self.required: list[Variable] = []
        self.optional: list[Variable] = []
        self.rest: Variable | None = None
        self.body: Node = NIL
        self.source: Sketch = None  # what follows FUNCTION when it is printed
        self.free: dict[Variable, None] = {}  # an ordered set
        self.calls_out = False  # to a function that is not standard, so that it may recurse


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
    value: "Node"


class If(NamedTuple):
    test: "Node"
    then: "Node"
    otherwise: "Node"


class Or(NamedTuple):
    first: "Node"
    second: "Node"


class Progn(NamedTuple):
    steps: "list[Node]"  # at least one


class Let(NamedTuple):
    """Binds in parallel. A symbol is bound dynamically."""

    targets: list[Variable | Symbol]
    values: "list[Node]"
    body: "Node"


class Call(NamedTuple):
    function: "Node | Symbol"
    arguments: "list[Node]"
    site: Site


class Receive(NamedTuple):
    """Makes a list of all of a form's values."""

    form: "Node"


class While(NamedTuple):
    test: "Node"
    body: "Node"
    site: Site


class Block:
    """`tag` holds the catch tag by which an inner function returns from it, if one does."""

    def __init__(self, tag: Variable) -> None:
        self.tag, self.is_left = tag, False
        self.body: Node = NIL


class Leave(NamedTuple):
    """Returns from a block of the same function."""

    block: Block
    value: "Node"


class Catch(NamedTuple):
    tag: "Node"
    body: "Node"
    site: Site


class Protect(NamedTuple):
    body: "Node"
    cleanup: Lambda
    site: Site


Node: TypeAlias = (Constant | Variable | Global | Lambda | Call | Assign | Receive) | (
    If | Or | Progn | Let | While | Block | Leave | Catch | Protect
)
NIL = Constant(None)
