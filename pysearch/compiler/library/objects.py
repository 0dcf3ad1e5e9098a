"""What every value has: identity, equality and a hash."""

import enum
import operator

from ..primitives import (
    Value,
    has_method,
    identical,
    implements,
    is_instance_with_fields,
    machine,
    methods,
    payload,
    trap,
)


def same(a: Value, b: Value) -> bool:
    """Whether a container takes the two for equal, which it does of any object and itself."""
    if type(a) is int and type(b) is int:
        return a == b
    if isinstance(a, float) and a != a:
        trap("compares a NaN inside a container")  # only its identity would tell
    return identical(a, b) or bool(a == b)


@implements(operator.index)
def integer(value: Value) -> Value:
    """The int that a value stands for as an index."""
    if type(value) is int:
        return value
    if not has_method(value, "__index__"):
        raise TypeError
    return value.__index__()


@implements(hash)
def hash_(value: Value) -> Value:
    """CPython's own hash for numbers, and for tuples and frozensets of them. It is never -1."""
    if not has_method(value, "__hash__"):
        raise TypeError
    code = value.__hash__()
    if not isinstance(code, int):
        raise TypeError
    if not -(1 << 63) <= code < 1 << 63:
        return code.__hash__()
    return -2 if code == -1 else code + 0


def rotated(bits: int, by: int) -> Value:
    """The 64 bits, turned to the left."""
    return machine("shl", bits, by) | machine("lshr", bits, 64 - by)


@implements(id)
def id_(value: Value) -> int:
    if not (type(value) is list or is_instance_with_fields(value)):
        trap("takes the id of an immutable value")
    return payload(value)


@implements(bool)
def bool_(value: Value = False, /) -> bool:
    return not not value  # noqa: SIM208


@methods(object, enum.Enum)
class Identity:
    def __hash__(self) -> int:
        return payload(self)
