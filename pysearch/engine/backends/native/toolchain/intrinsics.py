"""The primitives, and the methods of `int` that Numba lacks, in LLVM's intermediate language.

Each function takes the types of its arguments, and gives a signature and a code generator.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from .. import primitives
from .frontend import WORD, implements

BYTE_POINTER = ir.IntType(8).as_pointer()
HALF_WORD = ir.IntType(32)
FALSE = ir.IntType(1)(0)


def emitting(signature: Any, emit: Callable[..., Any]) -> Any:
    """What an intrinsic gives, for one whose code needs only a builder and the arguments."""
    return signature, lambda context, builder, _, arguments: emit(builder, *arguments)


def pointer(signature: Any) -> Any:
    """The same, for one that takes its last argument for the address of its result."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[-1], context.get_value_type(signature.return_type))

    return signature, generate


@implements(primitives.words)
@intrinsic
def words(_: Any, address: Any) -> Any:
    return pointer(types.CPointer(types.int64)(types.int64))


@implements(primitives.half_words)
@intrinsic
def half_words(_: Any, address: Any) -> Any:
    return pointer(types.CPointer(types.uint32)(types.int64))


@implements(primitives.as_reals)
@intrinsic
def as_reals(_: Any, array: Any) -> Any:
    reals = ir.DoubleType().as_pointer()
    return emitting(
        types.CPointer(types.float64)(array), lambda builder, x: builder.bitcast(x, reals)
    )


@implements(primitives.array_of)
@intrinsic
def array_of(_: Any, example: Any, address: Any) -> Any:
    return pointer(types.CPointer(example)(example, types.int64))


@implements(primitives.struct_like)
@intrinsic
def struct_like(_: Any, example: Any, address: Any) -> Any:
    return pointer(example(example, types.int64))


@implements(primitives.float_bits)
@intrinsic
def float_bits(_: Any, number: Any) -> Any:
    return emitting(types.int64(types.float64), lambda builder, x: builder.bitcast(x, WORD))


@implements(primitives.bits_float)
@intrinsic
def bits_float(_: Any, bits: Any) -> Any:
    double = ir.DoubleType()
    return emitting(types.float64(types.int64), lambda builder, x: builder.bitcast(x, double))


@implements(primitives.call)
@intrinsic
def call(_: Any, function: Any, arena: Any, first: Any, second: Any, third: Any) -> Any:
    def emit(builder: Any, address: Any, *arguments: Any) -> Any:
        shape = ir.FunctionType(WORD, [WORD] * len(arguments))
        return builder.call(builder.inttoptr(address, shape.as_pointer()), arguments)

    return emitting(types.int64(*[types.int64] * 5), emit)


@implements(primitives.preload)
@intrinsic
def preload(_: Any, address: Any) -> Any:
    def emit(builder: Any, address: Any) -> None:
        shape = ir.FunctionType(ir.VoidType(), [BYTE_POINTER, HALF_WORD, HALF_WORD, HALF_WORD])
        function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=shape)
        for_reading, to_keep, as_data = HALF_WORD(0), HALF_WORD(3), HALF_WORD(1)
        place = builder.inttoptr(address, BYTE_POINTER)
        builder.call(function, [place, for_reading, to_keep, as_data])

    return emitting(types.void(types.int64), emit)


def version_at(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, HALF_WORD.as_pointer())


@implements(primitives.read_version)
@intrinsic
def read_version(_: Any, address: Any) -> Any:
    def emit(builder: Any, address: Any) -> Any:
        builder.fence("acquire")
        return builder.load_atomic(version_at(builder, address), "acquire", 4)

    return emitting(types.uint32(types.int64), emit)


@implements(primitives.try_lock)
@intrinsic
def try_lock(_: Any, address: Any) -> Any:
    def emit(builder: Any, address: Any) -> Any:
        before = builder.atomic_rmw("or", version_at(builder, address), HALF_WORD(1), "acquire")
        builder.fence("release")
        return builder.icmp_unsigned("==", builder.and_(before, HALF_WORD(1)), HALF_WORD(0))

    return emitting(types.boolean(types.int64), emit)


@implements(primitives.unlock)
@intrinsic
def unlock(_: Any, address: Any) -> Any:
    def emit(builder: Any, address: Any) -> None:
        version = version_at(builder, address)
        following = builder.add(builder.load_atomic(version, "monotonic", 4), HALF_WORD(1))
        builder.store_atomic(following, version, "release", 4)

    return emitting(types.void(types.int64), emit)


# Python's own methods for bitboards. As in Python, they ignore the sign.


@intrinsic
def count_ones(_: Any, number: Any) -> Any:
    return emitting(types.int64(types.int64), lambda builder, x: builder.ctpop(x))


@intrinsic
def count_digits(_: Any, number: Any) -> Any:
    return emitting(
        types.int64(types.int64), lambda builder, x: builder.sub(WORD(64), builder.ctlz(x, FALSE))
    )


@implements(int.bit_count)
def bit_count(number: int) -> Any:
    return count_ones(abs(number))


@implements(int.bit_length)
def bit_length(number: int) -> Any:
    return count_digits(abs(number))
