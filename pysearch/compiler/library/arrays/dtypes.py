"""The types of an array's cells, and how numbers are converted between them.

A type is represented by its zero, such as `np.int8(0)`, since the compiler specialises code on the
kinds of values. "" stands for strings of one character, and None for objects.
"""

import numpy as np

from ...primitives import (
    Value,
    from_payload,
    has_method,
    is_character,
    machine,
    methods,
    payload,
    trap,
)

BOOL, INT64, FLOAT32, FLOAT64 = np.False_, np.int64(0), np.float32(0), np.float64(0)
INT8, INT16, INT32 = np.int8(0), np.int16(0), np.int32(0)
UINT8, UINT16, UINT32, UINT64 = np.uint8(0), np.uint16(0), np.uint32(0), np.uint64(0)
NUMBERS = (BOOL, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, FLOAT32, FLOAT64)

# NumPy 1 chose the type of a result by the values of scalars, and its Windows builds had 32 bits.
PROMOTES_BY_TYPE = int(np.__version__.partition(".")[0]) >= 2
WIDE_BY_DEFAULT = np.dtype(int) == np.int64


def describe(zero: Value) -> None:
    """Give a NumPy scalar's class what compiled code needs to know of it."""
    dtype = zero.dtype
    facts = {
        "_bits": 1 if dtype.kind == "b" else 8 * dtype.itemsize,
        "_signed": dtype.kind in "if",
        "_floating": dtype.kind == "f",
    }
    methods(type(zero))(type("Facts", (), facts))


for each in NUMBERS:
    describe(each)


def is_scalar(value: Value) -> bool:
    return has_method(value, "_bits")


def is_number(value: Value) -> bool:
    return is_scalar(value) or type(value) is int or type(value) is float or type(value) is bool


def plain(value: Value) -> Value:
    """A NumPy scalar as one of Python's numbers. Anything else is left alone."""
    if not has_method(value, "_bits"):
        return value
    if value._floating:
        return from_payload(float, payload(value))
    if value._bits == 1:
        return payload(value) != 0
    return payload(value) & (1 << 64) - 1 if type(value) is np.uint64 else payload(value)


def wrapped(zero: Value, number: Value) -> Value:
    """One of Python's numbers as a scalar, keeping only the low bits of an int."""
    if zero._floating:
        real = float(number)
        if zero._bits == 32 and type(number) is int and abs(number) > 1 << 53:
            trap("rounds a huge integer to float32")
        return from_payload(
            type(zero), payload(machine("float32", real) if zero._bits == 32 else real)
        )
    if zero._bits == 1:
        return from_payload(type(zero), 1 if number else 0)
    spare = 64 - zero._bits
    high = machine("shl", number + 0, spare)
    return from_payload(type(zero), high >> spare if zero._signed else machine("lshr", high, spare))


def converted(zero: Value, value: Value) -> Value:
    """A value as it is stored in a cell, where it must fit."""
    if is_scalar(value) and type(value) is type(zero):
        return value
    if not is_scalar(zero):
        return unconverted(zero, value)
    if is_character(value) and zero._bits > 1 and "0" <= value <= "9":
        return wrapped(zero, ord(value) - ord("0"))  # as when `bin` unpacks a bitboard
    if not is_number(value):
        trap("puts what is not a number into an array of numbers")
    if zero._floating or zero._bits == 1:
        return wrapped(zero, plain(value))
    number = int(plain(value))
    result = wrapped(zero, number)
    if plain(result) != number:
        trap("puts a number into an array whose type cannot hold it")
    return result


def unconverted(zero: Value, value: Value) -> Value:
    """A value for an array of objects or of characters."""
    if isinstance(value, (list, tuple, np.ndarray)) or is_scalar(value):
        trap("puts a sequence or a NumPy scalar into an array that is not of numbers")
    if zero is not None and not (type(value) is str and len(value) < 2 and value != "\0"):
        trap("puts what is not a character into an array of characters")
    return value


def cast(zero: Value, value: Value) -> Value:
    """A cell as `astype` converts it, with wraparound between integer types."""
    if is_scalar(zero) and is_scalar(value) and not value._floating:
        return wrapped(zero, plain(value))
    return converted(zero, value)


def zero_of(value: Value) -> Value:
    """The type that NumPy gives a value by itself."""
    if is_scalar(value):
        return from_payload(type(value), 0)
    if type(value) is int:
        return default_integer()
    if type(value) is float or type(value) is bool:
        return FLOAT64 if type(value) is float else BOOL
    if isinstance(value, (int, str)) and type(value) is not str:
        trap("makes an array of the members of an IntEnum or StrEnum")
    return "" if type(value) is str else None


def default_integer() -> Value:
    if not WIDE_BY_DEFAULT:
        trap("uses NumPy's default integer, which has 32 bits here")
    return INT64


def promoted(a: Value, b: Value) -> Value:
    """The smallest type that holds both."""
    if type(a) is type(b):
        return a
    if not (is_scalar(a) and is_scalar(b)):
        if a is not None and b is not None:
            trap("mixes numbers and strings in an array")
        return None
    if a._floating or b._floating:
        return FLOAT32 if fits_float32(a) and fits_float32(b) else FLOAT64
    wide, narrow = (a, b) if a._bits > b._bits else (b, a)
    if narrow._bits == 1 or a._signed == b._signed or (wide._signed and a._bits != b._bits):
        return wide
    if wide._bits == 64:
        return FLOAT64
    return INT16 if wide._bits == 8 else INT32 if wide._bits == 16 else INT64


def fits_float32(zero: Value) -> Value:
    return zero._bits <= (32 if zero._floating else 16)


def with_plain(zero: Value, value: Value) -> Value:
    """The type of an operation with a Python value, which adapts where it is of the same sort."""
    if is_scalar(zero) and type(value) is int and zero._bits > 1:
        return zero
    if is_scalar(zero) and type(value) is float and zero._floating:
        return zero
    return promoted(zero, zero_of(value))


def checked(zero: Value) -> Value:
    """The type of an operation on a scalar, unless this version of NumPy might choose another."""
    if not (
        PROMOTES_BY_TYPE
        or type(zero) is np.int64
        or type(zero) is np.float64
        or type(zero) is np.bool_
    ):
        trap("mixes narrow types, which NumPy 1 does by other rules")
    return zero


def named(dtype: Value) -> Value:
    """The type that a `dtype` argument names."""
    if type(dtype) is str:
        return spelt(dtype)
    if isinstance(dtype, DType):
        return dtype._zero
    if dtype is int or dtype is float or dtype is bool:
        return default_integer() if dtype is int else FLOAT64 if dtype is float else BOOL
    if dtype is object:
        return None
    for zero in NUMBERS:
        if type(zero) is dtype:
            return zero
    trap("uses an unusual dtype")


def spelt(name: Value) -> Value:
    if name == "int" or name == "int64" or name == "int8" or name == "int32":
        return INT8 if name == "int8" else INT32 if name == "int32" else default_integer()
    if name == "float" or name == "float64" or name == "float32":
        return FLOAT32 if name == "float32" else FLOAT64
    if name == "bool" or name == "uint8" or name == "int16":
        return BOOL if name == "bool" else UINT8 if name == "uint8" else INT16
    trap("names an unusual dtype")


class DType:
    """What an array gives as its `dtype`."""

    __slots__ = ("_zero",)

    def __init__(self, zero: Value) -> None:
        self._zero = zero

    def __eq__(self, other: Value) -> bool:
        return type(self._zero) is type(named(other))
