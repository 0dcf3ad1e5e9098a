"""`in_any_direction` in machine code, where integers become the lanes of one vector register."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import (
    intrinsic,
    lower_builtin,
    models,
    overload,
    register_model,
    type_callable,
)

from pysearch.engine.backends.native.toolchain.frontend import implements

from . import bitboards

INT32, INT64 = ir.IntType(32), ir.IntType(64)

INSTRUCTIONS = {
    operator.and_: "and_",
    operator.or_: "or_",
    operator.xor: "xor",
    operator.lshift: "shl",
    operator.rshift: "ashr",
    operator.add: "add",
    operator.sub: "sub",
    operator.mul: "mul",
}


class Lanes(types.Type):  # type: ignore[misc]
    """The type of a vector of 64-bit integers."""

    def __init__(self, count: int) -> None:
        self.vector = ir.VectorType(INT64, count)
        super().__init__(f"Lanes({count})")


@register_model(Lanes)
class LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, lanes.vector)


@implements(bitboards.in_any_direction)
def in_any_direction(function: Any, steps: Any, *boards: Any) -> Any:
    return union(function(*boards, spread(steps)))


def vector_of(builder: Any, values: list[Any]) -> Any:
    vector = ir.Constant(ir.VectorType(INT64, len(values)), ir.Undefined)
    for lane, value in enumerate(values):
        vector = builder.insert_element(vector, value, INT32(lane))
    return vector


@intrinsic
def spread(_: Any, steps: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return vector_of(
            builder, [builder.extract_value(arguments[0], i) for i in range(len(steps))]
        )

    return Lanes(len(steps))(types.UniTuple(types.int64, len(steps))), generate


@intrinsic
def union(_: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        name = f"llvm.vector.reduce.or.v{lanes.vector.count}i64"
        shape = ir.FunctionType(INT64, [lanes.vector])
        return builder.call(builder.module.declare_intrinsic(name, fnty=shape), arguments)

    return types.int64(lanes), generate


def define(operation: Any, instruction: str) -> None:
    """Let an operator take two vectors, or a vector and an integer that stands in every lane."""

    @type_callable(operation)
    def result_type(_: Any) -> Any:
        return lambda a, b: next((kind for kind in (a, b) if isinstance(kind, Lanes)), None)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        count = signature.return_type.vector.count
        operands = [
            value
            if isinstance(kind, Lanes)
            else vector_of(builder, [context.cast(builder, value, kind, types.int64)] * count)
            for value, kind in zip(arguments, signature.args, strict=True)
        ]
        return getattr(builder, instruction)(*operands)

    for kinds in (Lanes, Lanes), (Lanes, types.Integer), (types.Integer, Lanes):
        lower_builtin(operation, *kinds)(generate)


for operation, instruction in INSTRUCTIONS.items():
    define(operation, instruction)
    define(getattr(operator, f"i{operation.__name__.rstrip('_')}"), instruction)


@overload(operator.invert, jit_options={"forceinline": True})
def invert(lanes):  # type: ignore[no-untyped-def]
    return (lambda lanes: lanes ^ -1) if isinstance(lanes, Lanes) else None
