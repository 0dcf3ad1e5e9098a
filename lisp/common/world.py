"""What one Lisp program has defined, and the evaluation of forms against it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import count
from random import Random
from types import MethodType
from typing import Any

from lisp.common import backtrace, evaluation, open_coding, operators
from lisp.common.analysis import Scope
from lisp.common.calls import SITES, spread, transparent
from lisp.common.data import (
    MISSING,
    Layout,
    Symbol,
    T,
    Value,
    WrongType,
    head_name,
    is_keyword,
    items,
)
from lisp.common.errors import ProgramError, unsupported
from lisp.common.finishing import Replay
from lisp.common.nodes import Lambda, Site
from lisp.common.operators import FUNCTIONS
from lisp.common.reading import Origin


@dataclass(eq=False)
class Definition:
    """A top-level function, compiled at its first call and again if a name in it changes kind."""

    form: Value
    origin: Origin | None
    function: Callable[..., Value] | None = None
    mentioned: set[Symbol] = field(default_factory=set)


class World:
    """Compiled code reads `globals` directly, so a redefinition reaches every caller at once."""

    def __init__(self) -> None:
        self.sites: list[Site | None] = [None]  # by half the line number of compiled code
        self.globals: dict[str, Any] = {"__builtins__": {}, SITES: self.sites}
        self.globals |= open_coding.globals_for_templates()
        self.defined: dict[Symbol, Definition | None] = {}  # the program's own functions
        self.macros: dict[Symbol, Callable[[Value], Value]] = {}
        self.specials: set[Symbol] = set()
        self.constants: set[Symbol] = {T}
        self.assigned: set[Symbol] = set()
        self.catchers: list[list[Value]] = []
        self.properties: dict[Value, Value] = {}
        self.layouts: dict[Symbol, Layout] = {}
        self.entropy = Random()
        self.serials = count()
        self.lambdas: dict[str, Lambda] = {}  # by identifier, while they are being compiled
        # The rest serves error messages.
        self.origins: dict[int, Origin] = {}
        self.symbols: dict[str, Symbol] = {}  # by identifier
        self.variable_names: set[str] = set()
        self.replays: dict[int, Replay] = {}

    @transparent
    def evaluate(self, form: Value, origin: Origin | None = None) -> Value:
        """Evaluate a top-level form. What one part of a PROGN defines, the next can use."""
        origin = self.origins.get(id(form), origin)
        top = Lambda("")
        scope = Scope(self, top, origin)
        if head_name(form) == "PROGN" and (steps := items(form[1])):
            [self.evaluate(step, origin) for step in steps[:-1]]  # in a frame that drops values
            return self.evaluate(steps[-1], origin)
        top.body = scope.analyze(form)
        if top.is_simple:
            return evaluation.interpret(top.body, self, {})
        return evaluation.compiled(top, self)()

    def value(self, symbol: Value, in_scope: Iterable[tuple[str, Value]] = ()) -> Value:
        if symbol is None or symbol is T or is_keyword(symbol):
            return symbol
        value = self.globals.get(symbol.value_id, MISSING)
        if value is MISSING:
            raise backtrace.unbound_variable(symbol, self, in_scope)
        return value

    def is_bound(self, symbol: Value) -> bool:
        return symbol in (None, T) or is_keyword(symbol) or symbol.value_id in self.globals

    def check_settable(self, symbol: Symbol) -> None:
        if symbol in self.constants:
            raise ProgramError(f"{symbol.name} is a constant, so it cannot be set or bound")
        is_setting = symbol.name.startswith(("*PRINT-", "*READ")) and operators.is_lacking(symbol)
        if is_setting and symbol not in self.specials:
            raise unsupported(symbol.name)

    def set_value(self, symbol: Symbol, value: Value) -> None:
        self.assigned.add(symbol)
        self.globals[symbol.value_id] = value

    def bind(self, pairs: list[Value]) -> list[tuple[str, Value]]:
        """Give special variables values, from a list of symbols and values in turn."""
        saved = []
        for index in range(0, len(pairs), 2):
            name = pairs[index].value_id
            saved.append((name, self.globals.get(name, MISSING)))
            self.globals[name] = pairs[index + 1]
        return saved

    def unbind(self, saved: list[tuple[str, Value]]) -> None:
        for name, value in reversed(saved):
            if value is MISSING:
                self.globals.pop(name, None)
            else:
                self.globals[name] = value

    def link(self, symbol: Symbol) -> str:
        """The identifier of a global function. A standard one is installed when first named."""
        name = symbol.function_id
        if name not in self.globals:
            self.symbols[name] = symbol
            if symbol not in self.macros and (standard := operators.find(FUNCTIONS, symbol)):
                self.globals[name] = standard.bound(self)
        return name

    def function(self, designator: Value) -> Callable[..., Value]:
        """The function that a symbol names, or the function itself."""
        found: Callable[..., Value] | None = designator
        if callable(found):
            return found
        if type(designator) is not Symbol:
            raise WrongType(designator, "a function")
        definition = self.defined.get(designator)
        if definition and not definition.function:
            self.globals[designator.function_id] = self._realize(definition)
        if (name := self.link(designator)) not in self.globals:
            raise backtrace.undefined_function(designator, self)
        linked: Callable[..., Value] = self.globals[name]
        return linked

    def _realize(self, definition: Definition) -> Callable[..., Value]:
        scope = Scope(self, Lambda(""), definition.origin, definition.mentioned)
        node = scope.analyze(definition.form)
        if not isinstance(node, Lambda):
            evaluation.interpret(node, self, {})  # which raises what is wrong with it
        definition.function = evaluation.compiled(node, self)
        return definition.function

    def define(self, symbol: Symbol, meaning: Definition | Callable[..., Value]) -> None:
        was_ordinary = symbol in self.defined or not operators.is_standard(symbol)
        if self.macros.pop(symbol, None) or not was_ordinary:
            self.reconsider(symbol)
        self.defined[symbol] = meaning if isinstance(meaning, Definition) else None
        pending = isinstance(meaning, Definition)
        self.globals[symbol.function_id] = self._stand_in(symbol) if pending else meaning

    def define_macro(self, symbol: Symbol, expander: Callable[[Value], Value]) -> None:
        if symbol in self.macros:  # a function keeps the macro that it was defined under
            for name, definition in [*self.defined.items()]:
                if definition and _mentions(definition.form, symbol):
                    self.function(name)
        else:
            self.reconsider(symbol)
        self.undefine(symbol)
        self.macros[symbol] = expander

    def undefine(self, symbol: Symbol) -> None:
        self.defined.pop(symbol, None)
        self.macros.pop(symbol, None)
        self.globals.pop(symbol.function_id, None)

    def declare_special(self, symbol: Symbol) -> None:
        if symbol not in self.specials:
            self.specials.add(symbol)
            self.reconsider(symbol)

    def reconsider(self, changed: Symbol) -> None:
        """CLISP interprets, so a later macro or DEFVAR changes the functions that came before."""
        for symbol, definition in self.defined.items():
            if definition and changed in definition.mentioned:
                definition.function, definition.mentioned = None, set()
                self.globals[symbol.function_id] = self._stand_in(symbol)

    def _stand_in(self, symbol: Symbol) -> Callable[..., Value]:
        """What a call reaches until the function is compiled. Its type sets it apart."""
        return MethodType(_first_call, (self, symbol))


@transparent
def _first_call(target: tuple[World, Symbol], *arguments: Value) -> Value:
    return spread(target[0].function(target[1]), arguments)


def _mentions(form: Value, symbol: Symbol) -> bool:
    while type(form) is list:
        head, form = form
        if _mentions(head, symbol):
            return True
    return form is symbol
