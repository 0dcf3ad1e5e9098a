"""Forms to nodes: expanding macros, and finding what each name means where it stands."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from lisp.common import operators
from lisp.common.backtrace import reworded
from lisp.common.calls import spread
from lisp.common.data import (
    LAMBDA,
    Symbol,
    T,
    Value,
    WrongType,
    code,
    head_name,
    is_keyword,
    items,
    split,
)
from lisp.common.errors import ProgramError
from lisp.common.nodes import NIL, Call, Constant, Global, Lambda, Node, Progn, Site, Variable
from lisp.common.operators import MACROS, SPECIAL_FORMS, Operator, wrong_count
from lisp.common.printer import brief
from lisp.common.reading import Origin, UnsupportedSyntax

if TYPE_CHECKING:
    from lisp.common.world import World

MAX_NESTING = 1500


@dataclass(slots=True)
class Scope:
    """What is known at one point of a program.

    `names` is keyed by a namespace and a symbol. A "variable" is a `Variable`, the symbol itself
    where it is declared special, or a symbol macro's expansion in a tuple. A "function" is a
    `Variable`, or a local macro's expander. There are also "block" and "tag", and "not nil" has
    each `Variable` that a test on the way here found so.
    """

    env: "World"
    function: Lambda
    origin: Origin | None
    mentioned: set[Symbol] = field(default_factory=set)  # whose global meaning has been relied on
    names: dict[tuple[str, Value], Any] = field(default_factory=dict)
    in_loop: bool = False
    depth: int = 0

    @property
    def site(self) -> Site:
        return Site(self.origin, self.function)

    def having(self, namespace: str, meanings: dict[Value, Any]) -> "Scope":
        added = {(namespace, name): meaning for name, meaning in meanings.items()}
        return replace(self, names=self.names | added)

    def new_variable(self, value: Node = None) -> Variable:
        return Variable(next(self.env.serials), self.function, self.in_loop, [value])

    def use(self, variable: Variable) -> Variable:
        function: Lambda | None = self.function
        while function and function is not variable.owner:
            variable.captured = True
            function.free[variable] = None
            function = function.parent
        return variable

    def redefines(self, name: Symbol) -> bool:
        """Has the program given this name a function or a macro of its own?"""
        env = self.env
        return name in env.defined or name in env.macros or ("function", name) in self.names

    def call(self, name: str, *arguments: Node) -> Call:
        return Call(code(name), [*arguments], self.site)

    def progn(self, forms: Sequence[Value]) -> Node:
        steps = [self.analyze(form) for form in forms]
        return Progn(steps) if len(steps) > 1 else steps[0] if steps else NIL

    def sketch(self, *parts: Any) -> Node:
        return self.analyze(code(parts))

    def analyze(self, form: Value) -> Node:
        """A form that is malformed or not supported becomes code that says so when reached."""
        if type(form) is Symbol:
            return self._variable(form)
        if type(form) is UnsupportedSyntax:
            return self.call("%FAIL", Constant(form.error))
        if type(form) is not list:
            return Constant(form)
        origin = self.env.origins.get(id(form), self.origin)
        scope = Scope(
            self.env,
            self.function,
            origin,
            self.mentioned,
            self.names,
            self.in_loop,
            self.depth + 1,
        )
        try:
            return scope._compound(form)
        except (ProgramError, WrongType, TypeError, NameError) as error:
            return scope.call("%FAIL", Constant(reworded(error, self.env, brief(form[0]))))

    def _variable(self, symbol: Symbol) -> Node:
        meaning = self.names.get(("variable", symbol))
        if isinstance(meaning, Variable):
            return self.use(meaning)
        if isinstance(meaning, tuple):
            return self.sketch("PROGN", meaning[0])
        if symbol is T or is_keyword(symbol):
            return Constant(symbol)
        return Global(symbol, Site(self.origin, self.function, names=self.names))

    def _compound(self, form: Value) -> Node:
        if self.depth > MAX_NESTING:
            raise ProgramError("this form is nested too deeply, or is a macro that never ends")
        head, rest = form
        if type(head) is not Symbol:
            if type(head) is list and head[0] is LAMBDA:
                return Call(self.analyze(head), self._arguments(form), self.site)
            hint = "; is a quote missing, or is there a ( too many?"
            raise ProgramError(f"{brief(head)} is not a function name{hint}")
        local = self.names.get(("function", head))
        if isinstance(local, Variable):
            return Call(self.use(local), self._arguments(form), self.site)
        special = operators.find(SPECIAL_FORMS, head)
        if special and local is None and head not in self.env.macros:
            return _apply(special, head, self, rest)
        expansion = self.expand_once(form)
        if expansion is not form:
            return self.analyze(expansion)
        written = self.origin and self.origin.cell if head.package == "SYSTEM" else form
        site = Site(self.origin, self.function, head_name(written) or "", self.names)
        call = Call(head, self._arguments(form), site)
        if operators.is_lacking(head) and head not in self.env.defined and "(" not in head.name:
            # It may be a macro, so say that it is missing before its parts are taken for calls.
            return Progn([self.call("%CALLABLE", Constant(head)), call])
        return call

    def _arguments(self, form: Value) -> list[Node]:
        return [self.analyze(argument) for argument in items(form[1])]

    def expand(self, form: Value) -> Value:
        """Expand a form until it is no longer a macro call."""
        for _ in range(MAX_NESTING):
            if (expansion := self.expand_once(form)) is form:
                return form
            form = expansion
        raise ProgramError("this macro never ends")

    def expand_once(self, form: Value) -> Value:
        """A macro call's expansion. Any other form comes back as it is."""
        if type(form) is Symbol:
            meaning = self.names.get(("variable", form))
            return meaning[0] if isinstance(meaning, tuple) else form
        if type(form) is not list or type(head := form[0]) is not Symbol:
            return form
        self.mentioned.add(head)
        meaning = self.names.get(("function", head)) or self.env.macros.get(head)
        if callable(meaning):
            return meaning(form)
        standard = operators.find(MACROS, head)
        if standard and meaning is None and head not in self.env.defined:
            return code(_apply(standard, head, self, form[1]))
        return form


def _apply(operator: Operator, name: Symbol, scope: Scope, rest: Value) -> Any:
    parts, end = split(rest)
    if end is not None:
        raise ProgramError(f"this {name.name} form has a dot in it")
    if not operator.accepts(len(parts)):
        raise wrong_count(name.name, len(parts), operator.least, operator.most)
    return spread(operator.bound(scope), parts)
