"""Teaching Numba the methods, properties and constants of named tuples, which it does not know."""

from collections.abc import Callable
from functools import cache
from inspect import signature
from typing import Any, NamedTuple

from numba import types
from numba.core.imputils import impl_ret_borrowed
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate
from numba.extending import infer_getattr, lower_builtin, lower_getattr


class Method(NamedTuple):
    function: Any


class Property(NamedTuple):
    function: Any


class Constant(NamedTuple):
    value: Any


Member = Method | Property | Constant

# An owner is a named tuple's class, or the compiled constructor that stands for it.
MEMBERS: dict[tuple[Any, str], Member] = {}


def teach(owner: Any, name: str, member: Member) -> None:
    """Let compiled code use one member of one class."""
    MEMBERS[owner, name] = member
    if not isinstance(member, Method):
        generate_reading(name)


def member_of(kind: Any, name: str) -> Member | None:
    owner = kind.instance_class if isinstance(kind, types.BaseNamedTuple) else kind.dispatcher
    return MEMBERS.get((owner, name))


class Members(AttributeTemplate):  # type: ignore[misc]
    """The type of `position.name` and of `Game.name`."""

    def generic_resolve(self, kind: Any, name: str) -> Any:
        match member_of(kind, name):
            case Method(function):
                return types.BoundFunction(method_template(function), kind)
            case Property(function):
                return call_type(self.context, function, (kind,), {}).return_type
            case Constant(value):
                return self.context.resolve_value_type(value)
        return None


for owners in types.BaseNamedTuple, types.Dispatcher:
    infer_getattr(type("Members", (Members,), {"key": owners}))


def call_type(typing: Any, function: Any, arguments: tuple[Any, ...], keywords: Any) -> Any:
    return types.Dispatcher(function).get_call_type(typing, arguments, keywords)


def generate_call(context: Any, builder: Any, function: Any, kinds: Any, values: Any) -> Any:
    compiled = function.overloads[tuple(kinds)]
    context.add_linking_libs([compiled.library])
    return context.call_internal(builder, compiled.fndesc, compiled.signature, values)


@cache
def method_template(function: Any) -> type:
    """How a call to one method is typed and generated."""

    class Call(AbstractTemplate):  # type: ignore[misc]
        key = (function, "method")
        this: Any

        def generic(self, arguments: tuple[Any, ...], keywords: Any) -> Any:
            found = call_type(self.context, function, (self.this, *arguments), keywords)
            return found.replace(pysig=signature(function.py_func)).as_method()

    def generate(context: Any, builder: Any, called: Any, values: Any) -> Any:
        return generate_call(context, builder, function, called.args, values)

    lower_builtin(Call.key, types.VarArg(types.Any))(generate)
    return Call


@cache
def generate_reading(name: str) -> Callable[..., Any]:
    """How a property or a constant of this name is read, in whichever class has one."""

    def generate(context: Any, builder: Any, kind: Any, value: Any) -> Any:
        match member_of(kind, name):
            case Property(function):
                return generate_call(context, builder, function, [kind], [value])
            case Constant(constant):
                result = context.typing_context.resolve_value_type(constant)
                found = context.get_constant_generic(builder, result, constant)
            case _:  # in this class, the name is a field's
                result = kind[kind.fields.index(name)]
                found = builder.extract_value(value, kind.fields.index(name))
        return impl_ret_borrowed(context, builder, result, found)

    for owners in types.BaseNamedTuple, types.Dispatcher:
        lower_getattr(owners, name)(generate)
    return generate
