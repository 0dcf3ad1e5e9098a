"""What one Lisp program has defined, and what it can reach."""

import time
from collections.abc import Callable, Sequence
from types import FunctionType, MethodType

from lisp.common.runtime import operators
from lisp.common.runtime.calls import Function, Throw, named, spread
from lisp.common.runtime.data import (
    MISSING,
    Layout,
    Symbol,
    T,
    Undefined,
    Value,
    WrongType,
    expect,
    from_items,
    intern,
    is_keyword,
)
from lisp.common.runtime.errors import ProgramError, unsupported
from lisp.common.runtime.files import Finder, Store
from lisp.common.runtime.operators import FUNCTIONS, Operator
from lisp.common.runtime.packages import Package, Packages
from lisp.common.runtime.streams import OutputStream, StringOutputStream

# The global that holds all the values of the last call, if it did not have exactly one. Code that
# has passed over some values empties it before it returns, so it is never out of date.
REGISTER = "Values"
PACKAGE = intern("*PACKAGE*")


class Definition:
    """A top-level function, compiled at its first call and again if a name in it changes kind.

    `compile` is given a set, to which it adds the names whose meaning it relies on.
    """

    def __init__(self, compile: Callable[[set[Symbol]], Function]) -> None:
        self.compile = compile
        self.function: Function | None = None
        self.mentioned: set[Symbol] = set()


class World:
    """Compiled code reads `globals` directly, so a redefinition reaches every caller at once."""

    def __init__(self) -> None:
        self.globals: dict[str, Value] = {"__builtins__": {}, REGISTER: None}
        self.symbols: dict[str, Symbol] = {}  # by identifier, for error messages
        self.packages = Packages()
        self.defined: dict[Symbol, Definition | None] = {}  # the program's own functions
        self.macros: dict[Symbol, Function] = {}
        self.open_coders: dict[Symbol, Function] = {}  # for the functions that DEFSTRUCT defines
        self.specials: set[Symbol] = set()
        self.constants: set[Symbol] = {T}
        self.assigned: set[Symbol] = set()
        self.layouts: dict[Symbol, Layout] = {}
        self.properties: dict[Value, Value] = {}
        self.catchers: list[list[Value]] = []
        self._tables: dict[str, dict[Value, Value]] = {}
        # The embedding sets the rest.
        self.output: OutputStream = StringOutputStream()
        self.find: Finder | None = None
        self.store: Store | None = None  # None if no stream may be opened on a file
        self.unsaved: set[OutputStream] = set()  # open files, to be flushed when Lisp stops
        self.sleep: Callable[[float], object] = time.sleep
        self.seed: int | None = None

    def table(self, name: str) -> dict[Value, Value]:
        """Where a topic of the library keeps what the program has told it."""
        return self._tables.setdefault(name, {})

    @property
    def package(self) -> Package:
        current: Package = expect(self.value(PACKAGE), Package, "a package")
        return current

    # Multiple values

    def values(self, *results: Value) -> Value:
        """Put some values in the register, and give the first. The caller must return it."""
        self.globals[REGISTER] = results
        return results[0] if results else None

    def single(self, result: Value) -> Value:
        """Give one value, having called functions that may have had more."""
        self.globals[REGISTER] = None
        return result

    def received(self, first: Value) -> Value:
        """A Lisp list of the values of the call that has just returned `first`."""
        results = self.globals[REGISTER]
        return [first, None] if results is None else from_items(results)

    def receive(self, f: Function, arguments: Sequence[Value] = ()) -> Sequence[Value]:
        """Call a function for all of its values."""
        self.globals[REGISTER] = None
        first = spread(f, arguments)
        results: Sequence[Value] | None = self.globals[REGISTER]
        return (first,) if results is None else results

    def call_last(self, f: Function, arguments: Sequence[Value] = ()) -> Value:
        """Call a function whose values the caller will return, having passed over others."""
        self.globals[REGISTER] = None
        return spread(f, arguments)

    def clean_up(self, cleanup: Function) -> None:
        """Run an UNWIND-PROTECT's cleanup, and keep the values that are on their way out."""
        results = self.globals[REGISTER]
        cleanup()
        self.globals[REGISTER] = results

    def caught(self, throw: Throw, catcher: list[Value]) -> Value:
        if throw.catcher is not catcher:
            raise throw
        return self.values(*throw.results)

    # Variables

    def value(self, symbol: Value) -> Value:
        value = symbol and self.globals.get(symbol.value_id, MISSING)
        if value is not MISSING:
            return value
        if symbol is T or is_keyword(symbol):
            return symbol
        raise Undefined(symbol, is_function=False)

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

    def bind(self, identifier: str, value: Value) -> Value:
        """Give a special variable a value, or MISSING, and return the one that it had."""
        old = self.globals.get(identifier, MISSING)
        self.globals[identifier] = value
        if value is MISSING:
            del self.globals[identifier]
        return old

    def call_with(self, bindings: dict[Symbol, Value], f: Function) -> Value:
        """Call a function with some special variables bound."""
        saved = [(name.value_id, self.bind(name.value_id, new)) for name, new in bindings.items()]
        try:
            return self.call_last(f)
        finally:
            for identifier, old in saved:
                self.bind(identifier, old)

    def declare_special(self, symbol: Symbol) -> None:
        if symbol not in self.specials:
            self.specials.add(symbol)
            self.reconsider(symbol)

    # Functions

    def link(self, symbol: Symbol) -> str:
        """The identifier of a global function. A standard one is installed when first named."""
        name = symbol.function_id
        if name not in self.globals:
            self.symbols[name] = symbol
            if symbol not in self.macros and (standard := operators.find(FUNCTIONS, symbol)):
                self.globals[name] = self.as_value(standard)
        return name

    def as_value(self, operator: Operator) -> Function:
        """A standard function as one that any code may call, knowing nothing of it."""
        if not operator.takes_env:
            return operator.function
        method = MethodType(operator.function, self)
        if operator.multivalued:
            return method

        return named(method.__qualname__, lambda *arguments: self.single(spread(method, arguments)))

    def function(self, designator: Value) -> Function:
        """The function that a symbol names, or the function itself."""
        found: Function | None = designator
        if callable(found):
            return found
        if type(designator) is not Symbol:
            raise WrongType(designator, "a function")
        if type(found := self.globals.get(designator.function_id)) is FunctionType:
            return found
        definition = self.defined.get(designator)
        if definition and not definition.function:
            results = self.globals[REGISTER]  # which a macro may change
            definition.function = definition.compile(definition.mentioned)
            self.globals[designator.function_id] = definition.function
            self.globals[REGISTER] = results
        if (name := self.link(designator)) not in self.globals:
            raise Undefined(designator, is_function=True)
        linked: Function = self.globals[name]
        return linked

    def define(self, symbol: Symbol, meaning: Definition | Function) -> None:
        was_ordinary = symbol in self.defined or not operators.is_standard(symbol)
        if self.macros.pop(symbol, None) or self.open_coders.pop(symbol, None) or not was_ordinary:
            self.reconsider(symbol)
        pending = isinstance(meaning, Definition)
        self.defined[symbol] = meaning if isinstance(meaning, Definition) else None
        self.globals[symbol.function_id] = self._stand_in(symbol) if pending else meaning

    def define_macro(self, symbol: Symbol, expander: Function) -> None:
        self.undefine(symbol)
        self.macros[symbol] = expander

    def undefine(self, symbol: Symbol) -> None:
        self.defined.pop(symbol, None)
        self.macros.pop(symbol, None)
        self.open_coders.pop(symbol, None)
        self.globals.pop(symbol.function_id, None)
        self.reconsider(symbol)

    def reconsider(self, changed: Symbol) -> None:
        """CLISP interprets, so a later macro or DEFVAR changes the functions that came before."""
        for symbol, definition in self.defined.items():
            if definition and changed in definition.mentioned:
                definition.function, definition.mentioned = None, set()
                self.globals[symbol.function_id] = self._stand_in(symbol)

    def _stand_in(self, symbol: Symbol) -> Function:
        """What a call reaches until the function is compiled. Its type sets it apart."""
        return MethodType(_first_call, (self, symbol))


def _first_call(target: tuple[World, Symbol], *arguments: Value) -> Value:
    return spread(target[0].function(target[1]), arguments)
