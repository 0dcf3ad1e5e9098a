"""Forms to nodes: expanding macros, and finding what each name means where it stands."""

from collections.abc import Sequence

from lisp.common.compiler.errors import FAULTS, reworded
from lisp.common.compiler.image import Image
from lisp.common.compiler.nodes import (
    NIL,
    Call,
    Constant,
    Global,
    Lambda,
    Node,
    Origin,
    Progn,
    Site,
    Variable,
)
from lisp.common.runtime import operators
from lisp.common.runtime.calls import spread
from lisp.common.runtime.data import (
    LAMBDA,
    MISSING,
    Sketch,
    Symbol,
    T,
    Value,
    code,
    head_name,
    is_keyword,
    items,
    split,
)
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.operators import FUNCTIONS, MACROS, OPEN_CODERS, SPECIAL_FORMS, Operator
from lisp.common.runtime.printer import brief

MAX_NESTING = 1500


class Scope:
    """What is known at one point of a program.

    `names` is keyed by a namespace and a symbol. A "variable" is a `Variable`, the symbol itself
    where it is declared special, or a symbol macro's expansion in a tuple. A "function" is a
    `Variable`, or a local macro's expander. There are also "block" and "tag", and "not nil" has
    each `Variable` that a test on the way here found so.

    `mentioned` gains each symbol whose global meaning is relied on, and `expansions` each call of
    a program's own macro with what it came to, under the call's id.
    """

    def __init__(
        self,
        env: Image,
        function: Lambda,
        origin: Origin | None,
        mentioned: set[Symbol] | None = None,
        expansions: dict[int, tuple[Value, Value]] | None = None,
    ) -> None:
        self.env, self.function, self.origin = env, function, origin
        self.mentioned = set() if mentioned is None else mentioned
        self.expansions = {} if expansions is None else expansions
        self.names: dict[tuple[str, Value], Value] = {}
        self.loops = 0  # around this point, in the same function
        self.depth = 0

    def inner(self) -> "Scope":
        """A copy, for the caller to change."""
        scope = Scope(self.env, self.function, self.origin, self.mentioned, self.expansions)
        scope.names, scope.loops, scope.depth = self.names, self.loops, self.depth
        return scope

    @property
    def site(self) -> Site:
        return Site(self.origin, self.function)

    def having(self, namespace: str, meanings: dict[Value, Value]) -> "Scope":
        scope = self.inner()
        scope.names = self.names | {(namespace, name): new for name, new in meanings.items()}
        return scope

    def new_variable(self, value: Node | None = None) -> Variable:
        return Variable(next(self.env.serials), self.function, self.loops > 0, value)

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

    def sketch(self, *parts: Sketch) -> Node:
        return self.analyze(code(parts))

    def analyze(self, form: Value) -> Node:
        """A form that is malformed or not supported becomes code that says so when reached."""
        if type(form) is Symbol:
            return self._variable(form)
        if type(form) is not list:
            return Constant(form)
        scope = self.inner()
        scope.origin = self.env.origins.get(id(form), self.origin)
        scope.depth += 1
        try:
            return scope._compound(form)
        except RecursionError:
            raise
        except FAULTS as error:
            return scope.call("%FAIL", Constant(scope.failure(error, form)))

    def failure(self, error: Exception, form: Value) -> ProgramError:
        """What went wrong in making sense of a form, in Lisp's terms."""
        return reworded(error, self.env, Site(self.origin, self.function, brief(form[0]))).copy()

    def _variable(self, symbol: Symbol) -> Node:
        meaning = self.names.get(("variable", symbol))
        if isinstance(meaning, Variable):
            return self.use(meaning)
        if isinstance(meaning, tuple):
            return self.sketch("PROGN", meaning[0])
        if symbol is T or is_keyword(symbol):
            return Constant(symbol)
        if symbol in self.env.constants and self.function.parent:
            self.mentioned.add(symbol)
            return Constant(self.env.value(symbol))
        return Global(symbol, Site(self.origin, self.function, names=self.names))

    def _compound(self, form: Value) -> Node:
        if self.depth > MAX_NESTING:
            raise ProgramError("this form is nested too deeply, or is a macro that never ends")
        head, rest = form
        if type(head) is not Symbol:
            if type(head) is list and head[0] is LAMBDA:
                return Call(self.analyze(head), self._arguments(form), self.site)
            hint = "; is a quote missing, or is there a ( too many?"
            raise ProgramError(f"{brief(head)} is not a function name{hint}", kind="PROGRAM-ERROR")
        local = self.names.get(("function", head))
        if isinstance(local, Variable):
            self.function.calls_out = True
            return Call(self.use(local), self._arguments(form), self.site)
        special = operators.find(SPECIAL_FORMS, head)
        if special and local is None and head not in self.env.macros:
            node: Node = _apply(special, head, self, rest)
            return node
        expansion = self.expand_once(form)
        if expansion is not form or (expansion := self._open_coded(head, rest)) is not MISSING:
            return self.analyze(expansion)
        written = self.origin and self.origin.cell if head.package == "SYSTEM" else form
        site = Site(self.origin, self.function, head_name(written) or "", self.names)
        call = Call(head, self._arguments(form), site)
        standard = head not in self.env.defined and operators.find(FUNCTIONS, head)
        self.function.calls_out |= not standard or head.name in ("FUNCALL", "APPLY")
        if operators.is_lacking(head) and head not in self.env.defined and "(" not in head.name:
            # It may be a macro, so say that it is missing before its parts are taken for calls.
            return Progn([self.call("%CALLABLE", Constant(head)), call])
        return call

    def _arguments(self, form: Value) -> list[Node]:
        return [self.analyze(argument) for argument in items(form[1])]

    def _open_coded(self, head: Symbol, rest: Value) -> Value:
        """A faster form that does what a call of a function does, or MISSING."""
        if own := self.env.open_coders.get(head):
            return code(own(items(rest)))
        standard = head not in self.env.defined and operators.find(OPEN_CODERS, head)
        if standard and standard.arity.accepts(len(items(rest))):
            return code(_apply(standard, head, self, rest))
        return MISSING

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
            if id(form) not in self.expansions:
                self.expansions[id(form)] = form, meaning(form, self)
            return self.expansions[id(form)][1]
        standard = operators.find(MACROS, head)
        if standard and meaning is None and head not in self.env.defined:
            return code(_apply(standard, head, self, form[1]))
        return form


def _apply(operator: Operator, name: Symbol, scope: Scope, rest: Value) -> Value:
    parts, end = split(rest)
    if end is not None:
        raise ProgramError(f"this {name.name} form has a dot in it")
    if not operator.arity.accepts(len(parts)):
        raise operator.arity.error(name.name, len(parts))
    return spread(operator.function, [scope, *parts] if operator.takes_env else parts)
