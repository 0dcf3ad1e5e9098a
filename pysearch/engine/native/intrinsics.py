"""The few machine operations that Numba lacks, written in LLVM's intermediate language.

Each function takes the types of its arguments, and gives a signature and a code generator.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload_method

BYTE_POINTER = ir.IntType(8).as_pointer()
INT32 = ir.IntType(32)


@intrinsic
def view(_: Any, address: Any, layout: Any) -> Any:
    """The record or pointer of the given type at an address."""
    kind = layout.instance_type if hasattr(layout, "instance_type") else layout

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(kind))

    return kind(types.int64, layout), generate


@intrinsic
def preload(_: Any, record: Any) -> Any:
    """Start to bring a record into the processor's cache."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        shape = ir.FunctionType(ir.VoidType(), [BYTE_POINTER, INT32, INT32, INT32])
        function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        for_reading, to_keep, as_data = INT32(0), INT32(3), INT32(1)
        pointer = builder.bitcast(arguments[0], BYTE_POINTER)
        builder.call(function, [pointer, for_reading, to_keep, as_data])

    return types.void(record), generate


# A record that threads share starts with a 32-bit version, which is odd while it is being written.


def version_in(builder: Any, arguments: Any) -> Any:
    return builder.bitcast(arguments[0], INT32.as_pointer())


@intrinsic
def read_version(_: Any, record: Any) -> Any:
    """A record's version, read after all that comes before it and before all that follows."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.fence("acquire")
        return builder.load_atomic(version_in(builder, arguments), "acquire", 4)

    return types.uint32(record), generate


@intrinsic
def try_lock(_: Any, record: Any) -> Any:
    """Make a record's version odd, and say whether it was even, which grants the right to write."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        before = builder.atomic_rmw("or", version_in(builder, arguments), INT32(1), "acquire")
        builder.fence("release")
        return builder.icmp_unsigned("==", builder.and_(before, INT32(1)), INT32(0))

    return types.boolean(record), generate


@intrinsic
def unlock(_: Any, record: Any) -> Any:
    """Publish what was written, under the next even version."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        version = version_in(builder, arguments)
        following = builder.add(builder.load_atomic(version, "monotonic", 4), INT32(1))
        builder.store_atomic(following, version, "release", 4)

    return types.void(record), generate


@intrinsic
def words(_: Any, value: Any) -> Any:
    """An integer, or a tuple of them, as a plain tuple of 64-bit words."""
    parts = list(value) if isinstance(value, types.BaseTuple) else [value]
    if not all(
        isinstance(part, types.Integer | types.Boolean | types.IntEnumMember) for part in parts
    ):
        return None
    result = types.UniTuple(types.int64, len(parts))

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if isinstance(value, types.BaseTuple):
            arguments = cgutils.unpack_tuple(builder, arguments[0])
        pairs = zip(arguments, parts, strict=True)
        cast = [context.cast(builder, part, kind, types.int64) for part, kind in pairs]
        return context.make_tuple(builder, result, cast)

    return result(value), generate


@intrinsic
def count_ones(_: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), generate


@intrinsic
def count_digits(_: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        zeros = builder.ctlz(arguments[0], cgutils.false_bit)
        return builder.sub(zeros.type(64), zeros)

    return types.int64(types.int64), generate


# Python's own methods for bitboards. As in Python, they ignore the sign.


@overload_method(types.Integer, "bit_count", jit_options={"forceinline": True})
def bit_count(number):  # type: ignore[no-untyped-def]
    return lambda number: count_ones(abs(number))


@overload_method(types.Integer, "bit_length", jit_options={"forceinline": True})
def bit_length(number):  # type: ignore[no-untyped-def]
    return lambda number: count_digits(abs(number))
