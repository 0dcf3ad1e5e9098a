"""One activation of a scope, as it is written: its variables, and where its jumps lead."""

import ast
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from ..codegen import memory
from ..codegen.control import Join, Site, raises
from ..codegen.emitter import Emitter
from ..codegen.ir import Operand
from ..codegen.values import ANY, Constant, Type, Value
from ..frontend.functions import Code
from ..frontend.snapshot import ABSENT
from ..runtime import layout
from ..runtime.tags import UNSET_VALUE

F = TypeVar("F", bound=Callable[..., Any])
LOWERINGS: dict[type, Callable[[Any, "Frame"], Any]] = {}


def lowers(*nodes: type) -> Callable[[F], F]:
    """Register what writes the code for a kind of expression or statement."""

    def register(function: F) -> F:
        LOWERINGS.update(dict.fromkeys(nodes, function))
        return function

    return register


@dataclass(eq=False)
class Variable:
    key: tuple[Code, str]
    site: Site
    volatile: bool  # it may change at any call, so nothing is remembered of it
    fixed: Value | None = None  # a parameter that is never assigned needs no slot
    slot: str | None = None
    is_cell: bool = False  # whether the slot holds the address of a cell that closures share


class Consumer(NamedTuple):
    """The loop into which a generator has been fused."""

    take: Callable[[Value], None]  # writes the loop's body, for one item
    assigned: Sequence[Variable]
    node: ast.AST | None  # the loop whose body `take` writes, if that may be copied


class Rewrite(Exception):
    """The function must be written again, with what the module has just learnt."""


class Frame:
    def __init__(self, g: Emitter, code: Code, context: Site, parent: "Frame | None") -> None:
        self.g, self.code, self.context, self.parent = g, code, context, parent
        self.returns = Join(g)
        self.breaks: Join | None = None
        self.continues: Join | None = None
        self.consumer: Consumer | None = None
        self.suspend: Callable[[Value], None] | None = None  # how a real generator yields
        self.caught: Callable[[], Operand] | None = None  # the reason that a bare `raise` repeats
        self._start = g.placeholder()
        self._cleared: set[Variable] = set()
        scope = code.scope
        self.variables = {
            name: Variable(
                (code, name), context + g.unit.site((scope, name)), name in scope.volatile
            )
            for name in scope.locals
        }

    def enter(self, arguments: Sequence[Value]) -> None:
        """Bind the parameters."""
        g, scope = self.g, self.code.scope
        given = dict(zip(scope.parameters, arguments, strict=True))
        for name in scope.locals:
            variable = self.variables[name]
            never_changes = name in given and name not in scope.assigned and not variable.volatile
            if never_changes and g.frame_cells is None:
                variable.fixed = g.observe(given.pop(name), variable.site)
            elif variable.key in g.module.cells if g.optimising else name in scope.escaping:
                self.share(variable, memory.allocate_cells(g, [Constant(UNSET_VALUE)], "variable"))
        for name, value in given.items():
            self.write(self.variables[name], value)

    def leave(self) -> None:
        for variable in self.variables.values():
            self.g.facts.pop(variable, None)

    def evaluate(self, node: ast.expr) -> Value:
        g = self.g
        lowering = LOWERINGS.get(type(node))
        if lowering is None:
            g.trap(f"uses {type(node).__name__}, which is not compiled")
        here, g.here = g.here, self.site(node)
        value: Value = lowering(node, self)
        g.here = here
        return value

    def execute(self, statements: Iterable[ast.stmt]) -> None:
        g = self.g
        for node in statements:
            self.mark(node)
            lowering = LOWERINGS.get(type(node))
            if lowering is None:
                g.trap(f"has a `{type(node).__name__.lower()}` statement, which is not compiled")
            here, g.here = g.here, self.site(node)
            lowering(node, self)
            g.here = here

    def mark(self, node: ast.AST) -> None:
        """Note the line that is running, for the message if it fails."""
        g = self.g
        if g.line and hasattr(node, "lineno"):
            number = g.unit.places.setdefault(self.code.place(node.lineno), len(g.unit.places))
            g.do(f"store i64 {number}, ptr {g.line}")

    def site(self, node: ast.AST) -> Site:
        return self.context + self.g.unit.site(node)

    def variable(self, name: str) -> Variable | None:
        if name in self.code.scope.globals:
            return None
        return self.variables.get(name) or (self.parent.variable(name) if self.parent else None)

    def get(self, name: str) -> Value:
        if variable := self.variable(name):
            return self.read(variable)
        value = self.g.unit.names.outer(self.code.function, name)
        return self.g.throw(NameError) if value is ABSENT else Constant(value)

    def set(self, name: str, value: Value) -> None:
        variable = self.variable(name)
        if variable is None:
            self.g.trap(f"changes the variable `{name}`, which outlives the call")
        self.write(variable, value)

    def read(self, variable: Variable) -> Value:
        g = self.g
        fact = g.facts.get(variable) or variable.fixed
        if isinstance(fact, Value):
            return fact
        if variable.fixed:  # paths that narrowed it have met, and it has no cell to read
            return variable.fixed
        value = memory.load_cell(g, self._cell(variable), _kind(variable), fact or ANY)
        if fact is None:
            self._clear(variable)
            value = g.observe(value) if variable.volatile else g.coerce(value, self.usual(variable))
            tags = g.type_of(value).tags
            if tags is None or g.tags.unset in tags:
                bound = g.compare("ne", g.tag_of(g.real(value)), layout.UNSET)
                g.require(bound, raises(UnboundLocalError))
        self.remember(variable, value)
        return value

    def write(self, variable: Variable, value: Value) -> None:
        g = self.g
        real = g.real(value)
        g.record(real, variable.site)
        if not isinstance(value, Constant):
            value = g.observe(real, variable.site) if g.optimising else real
            real = g.real(value)
        memory.store_cell(g, self._cell(variable), real, _kind(variable))
        self.remember(variable, value)

    def remember(self, variable: Variable, value: Value) -> None:
        if not variable.volatile:
            in_registers = self.g.frame_cells is None  # which do not survive a yield
            self.g.facts[variable] = value if in_registers else self.g.type_of(value)

    def usual(self, variable: Variable) -> Type:
        """The type of all that the profile has seen assigned to a variable."""
        seen = self.g.seen(variable.site)
        return seen.type if seen and seen.type else ANY

    def keep(self, value: Value) -> Callable[[], Value]:
        """A way to get a value again later, even after a yield."""
        g = self.g
        if g.frame_cells is None or isinstance(value, Constant):
            return lambda: value
        slot, real = g.slot(), g.real(value)
        memory.store_cell(g, slot, real)
        return lambda: memory.load_cell(g, slot, "", real.type)

    def share(self, variable: Variable, address: Operand) -> None:
        """Keep a variable in a cell of the arena."""
        variable.slot, variable.is_cell = self.g.slot(), True
        memory.store(self.g, variable.slot, address)

    def cell_address(self, variable: Variable) -> Operand:
        """The address of a cell in the arena by which a closure can see a variable."""
        if variable.fixed:
            return memory.allocate_cells(self.g, [variable.fixed], "variable")
        if not variable.is_cell:
            self.g.module.cells.add(variable.key)
            raise Rewrite
        assert variable.slot
        return memory.load(self.g, variable.slot)

    def _cell(self, variable: Variable) -> str:
        variable.slot = variable.slot or self.g.slot()
        if variable.is_cell:
            return memory.pointer(self.g, memory.load(self.g, variable.slot))
        return variable.slot

    def _clear(self, variable: Variable) -> None:
        """Have a variable start unset, now that something may read it before it is assigned."""
        if variable.key[0] != self.code and self.parent:
            self.parent._clear(variable)
        elif not variable.is_cell and variable not in self._cleared:
            self._cleared.add(variable)
            self._start.append(f"store i64 {layout.UNSET}, ptr {variable.slot}")


def _kind(variable: Variable) -> str:
    return "variable" if variable.is_cell else ""
