"""Teaching Numba this package's plain functions, its structs, and the methods of its classes.

Whatever rests on Numba's internals, and not on `numba.extending`, is in this file.
"""

from collections.abc import Callable
from dis import get_instructions
from functools import cache
from inspect import signature
from types import FunctionType
from typing import Any

from llvmlite import ir
from numba import njit, types
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate
from numba.extending import (
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    typeof_impl,
)

from ...interface import Algorithm
from ..structs import fields, layout
from ..worker import UNSUITED

OPTIONS = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
WORD = ir.IntType(64)

IMPLEMENTATIONS: dict[object, Any] = {}


def implements(function: Callable[..., Any]) -> Callable[[Any], Any]:
    """Have machine code use a function or an intrinsic in place of another function."""
    return lambda implementation: IMPLEMENTATIONS.setdefault(function, implementation)


# Functions


@typeof_impl.register(FunctionType)
def type_of_function(function: FunctionType, context: Any) -> Any:
    found = IMPLEMENTATIONS.get(function, function)
    if not isinstance(found, FunctionType):
        return cpu_target.typing_context.resolve_value_type(found)
    return types.Dispatcher(compiled(found)) if found.__module__.startswith("pysearch.") else None


@cache
def compiled(function: FunctionType) -> Any:
    """A function as machine code, which is inlined unless it calls itself."""
    loads = (step.argval for step in get_instructions(function) if step.opname == "LOAD_GLOBAL")
    dispatcher = njit(function, forceinline=function.__name__ not in loads, **OPTIONS)
    # Numba would compile a function again for each constant that it is called with.
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda arguments, keywords: template(
        tuple(map(types.unliteral, arguments)), keywords
    )
    return dispatcher


# Structs


class StructType(types.Type):  # type: ignore[misc]
    """The address of a Struct."""

    def __init__(self, kind: type) -> None:
        self.instance_class = kind
        super().__init__(kind.__name__)

    def field_type(self, name: str) -> Any:
        held = fields(self.instance_class)[name]
        if isinstance(held, int):
            return types.CPointer(types.int64)
        return StructType(held) if held else types.int64

    def field_address(self, builder: Any, struct: Any, name: str) -> Any:
        offset = getattr(layout(self.instance_class), name).offset
        return builder.gep(struct, [WORD(offset // 8)], inbounds=True)


@register_model(StructType)
class StructModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: StructType) -> None:
        super().__init__(manager, kind, WORD.as_pointer())


@lower_getattr_generic(StructType)
def read_field(context: Any, builder: Any, kind: StructType, struct: Any, name: str) -> Any:
    address = kind.field_address(builder, struct, name)
    return builder.load(address) if kind.field_type(name) == types.int64 else address


@lower_setattr_generic(StructType)
def write_field(context: Any, builder: Any, called: Any, arguments: Any, name: str) -> None:
    (kind, given), (struct, value) = called.args, arguments
    word = context.cast(builder, value, given, types.int64)
    builder.store(word, kind.field_address(builder, struct, name))


# Methods


class Members(AttributeTemplate):  # type: ignore[misc]
    """The type of a Struct's field or method, or of a method of a named tuple or an integer."""

    def generic_resolve(self, kind: Any, name: str) -> Any:
        method = getattr(getattr(kind, "instance_class", int), name, None)
        method = IMPLEMENTATIONS.get(method) if isinstance(kind, types.Integer) else method
        if isinstance(method, FunctionType):
            return types.BoundFunction(method_template(compiled(method)), kind)
        if isinstance(kind, StructType) and name in fields(kind.instance_class):
            return kind.field_type(name)
        return None


for owners in StructType, types.BaseNamedTuple, types.Integer:
    infer_getattr(type("Members", (Members,), {"key": owners}))


@cache
def method_template(function: Any) -> type:
    """How a call to one method is typed and generated."""

    class Call(AbstractTemplate):  # type: ignore[misc]
        key = (function, "method")
        this: Any

        def generic(self, arguments: tuple[Any, ...], keywords: Any) -> Any:
            found = types.Dispatcher(function).get_call_type(
                self.context, (self.this, *arguments), keywords
            )
            return found.replace(pysig=signature(function.py_func)).as_method()

    def generate(context: Any, builder: Any, called: Any, values: Any) -> Any:
        result = function.overloads[tuple(called.args)]
        context.add_linking_libs([result.library])
        return context.call_internal(builder, result.fndesc, result.signature, values)

    lower_builtin(Call.key, types.VarArg(types.Any))(generate)
    return Call


# The way in

WRAPPER = """
define i64 @{entry}(ptr %rules) {{
  %score = alloca i64
  %exception = alloca ptr
  %status = call i32 @"{start}"(ptr %score, ptr %exception, ptr %rules)
  %raised = icmp ne i32 %status, 0
  br i1 %raised, label %fail, label %done
fail:
  %fault = getelementptr i8, ptr %rules, i64 {fault}
  store i64 {unsuited}, ptr %fault
  ret i64 0
done:
  %value = load i64, ptr %score
  ret i64 %value
}}
"""


def entry_module(algorithm: Algorithm, rules_class: type, entry: str) -> str:
    """An LLVM module with the C function `int64 entry(rules *)`, which needs nothing of Python."""

    def start(rules: Any) -> int:
        rules.worker.begin()
        return algorithm(rules.worker, rules)

    arguments = (StructType(rules_class),)
    function = njit(types.int64(*arguments), **OPTIONS)(start)
    worker = fields(rules_class)["worker"]
    fault = layout(rules_class).worker.offset + layout(worker).fault.offset
    name = function.overloads[arguments].fndesc.llvm_func_name
    wrapper = WRAPPER.format(entry=entry, start=name, fault=fault, unsuited=UNSUITED)
    return f"{function.inspect_llvm(arguments)}{wrapper}"
