"""Generic functions, with the standard combination of their methods."""

from collections.abc import Sequence
from types import FunctionType

from lisp.common.compiler.special_forms import function_name
from lisp.common.library.classes import ancestors, find_class, forget_classes
from lisp.common.library.equality import eql
from lisp.common.library.objects import Instance
from lisp.common.library.types import class_name
from lisp.common.runtime.calls import Arity, Function, named, spread
from lisp.common.runtime.data import (
    Printable,
    Symbol,
    Value,
    expect,
    from_items,
    intern,
    items,
    name_of,
    natural,
)
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.operators import FUNCTIONS, find, function
from lisp.common.runtime.printer import brief
from lisp.common.runtime.world import World


class Method(Printable):
    """`make` takes the next method, or NIL, and gives the function.

    A specializer is the name of a class, or a list of the one object that it accepts.
    """

    kind = "STANDARD-OBJECT"

    def __init__(self, qualifier: Value, specializers: list[Value], make: Function) -> None:
        self.qualifier, self.specializers, self.make = name_of(qualifier), specializers, make
        self.classes: list[Value] = []

    def parts(self) -> list[Value]:
        qualifiers = [] if self.qualifier == "NIL" else [f":{self.qualifier}"]
        return ["STANDARD-METHOD", *qualifiers, from_items(self.classes)]

    def replaces(self, other: "Method") -> bool:
        pairs = zip(self.specializers, other.specializers, strict=True)
        return self.qualifier == other.qualifier and all(
            eql(a[0], b[0]) if type(a) is type(b) is list else a is b for a, b in pairs
        )


class Generic:
    """`function` is what a program calls. A standard function is the method of last resort."""

    def __init__(self, env: World, name: Symbol, count: int) -> None:
        self.env, self.name, self.count = env, name, count
        self.methods: list[Method] = []
        self.objects: list[Value] = []  # those that EQL specializers name
        standard = find(FUNCTIONS, name)
        self.fallback = standard and env.as_value(standard)
        known = env.table("effective methods")

        def dispatch(*arguments: Value) -> Value:
            key = (self, *[x.of if type(x) is Instance else type(x) for x in arguments[:count]])
            if self.objects:
                key += tuple([eql(x, one) for x in arguments[:count] for one in self.objects])
            if key not in known:
                known[key] = self._effective(arguments)
                env.single(None)
            return spread(known[key], arguments)

        self.function = named(brief(name), dispatch)

    def _applicable(self, arguments: Sequence[Value]) -> list[Method]:
        """The methods that accept some arguments, with the most specific first."""
        orders = [ancestors(self.env, class_name(x)) for x in arguments[: self.count]]
        ranked: list[tuple[list[int | None], int, Method]] = []
        for method in self.methods:
            ranks = [
                (-1 if eql(wanted[0], x) else None)
                if type(wanted) is list
                else (order.index(wanted) if wanted in order else None)
                for wanted, x, order in zip(method.specializers, arguments, orders, strict=False)
            ]
            if None not in ranks:
                ranked.append((ranks, len(ranked), method))
        return [method for _, _, method in sorted(ranked)]

    def _effective(self, arguments: Sequence[Value]) -> Function:
        if len(arguments) < self.count:
            raise Arity(self.count, None).error(brief(self.name), len(arguments))
        methods = self._applicable(arguments)
        primary = _chained([m for m in methods if m.qualifier == "NIL"], self.fallback)
        if primary is None:
            shown = " ".join(map(brief, arguments))
            raise ProgramError(f"{brief(self.name)} has no method for the arguments {shown}")
        before = [m.make(None) for m in methods if m.qualifier == "BEFORE"]
        after = [m.make(None) for m in reversed(methods) if m.qualifier == "AFTER"]

        def combined(*arguments: Value) -> Value:
            for f in before:
                spread(f, arguments)
            results = self.env.receive(primary, arguments)
            for f in after:
                spread(f, arguments)
            return self.env.values(*results)

        inner = combined if before or after else primary
        return _chained([m for m in methods if m.qualifier == "AROUND"], inner) or inner


def _chained(methods: list[Method], last: Function | None) -> Function | None:
    for method in reversed(methods):
        last = method.make(last)
    return last


def _generic(env: World, name: Value, count: int) -> Generic:
    """The generic function of a name, which takes the place of any other kind of function."""
    symbol, generics = function_name(name), env.table("generic functions")
    if symbol not in generics or symbol not in env.defined or env.defined[symbol]:
        generics[symbol] = Generic(env, symbol, count)
        env.define(symbol, generics[symbol].function)
    generic: Generic = generics[symbol]
    if generic.methods and generic.count != count:
        message = f"the methods of {brief(name)} have {generic.count} required parameters"
        raise ProgramError(f"{message}, not {count}", kind="PROGRAM-ERROR")
    return generic


@function("%DEFINE-GENERIC")
def define_generic(env: World, name: Value, count: Value) -> Value:
    return _generic(env, name, natural(count)).function


@function("%DEFINE-METHOD")
def define_method(
    env: World, name: Value, qualifier: Value, specializers: Value, make: Value
) -> Value:
    method = Method(qualifier, items(specializers), expect(make, FunctionType, "a function"))
    for wanted in method.specializers:
        is_eql = type(wanted) is list
        method.classes.append([intern("EQL"), wanted] if is_eql else find_class(env, wanted))
    generic = _generic(env, name, len(method.specializers))
    generic.methods = [old for old in generic.methods if not method.replaces(old)] + [method]
    generic.objects += [wanted[0] for wanted in method.specializers if type(wanted) is list]
    forget_classes(env)
    return method


@function("%NO-NEXT-METHOD")
def no_next_method(name: Value) -> Value:
    raise ProgramError(f"CALL-NEXT-METHOD: {brief(name)} has no next method")
