"""NumPy's scalars as numbers. Their operators are in `ufuncs`."""

import numpy as np

from ...primitives import Value, implements, methods, payload, trap
from .dtypes import NUMBERS, DType, cast, is_scalar, named, plain, zero_of


def define_constructor(zero: Value) -> None:
    implements(type(zero))(lambda value=0, /: cast(zero, value))


for each in NUMBERS:
    define_constructor(each)


@methods(np.generic)
class Scalar:
    def __bool__(self: Value) -> bool:
        return bool(plain(self)) if self._floating else payload(self) != 0

    def __int__(self) -> int:
        return int(plain(self))

    def __float__(self) -> float:
        return float(plain(self))

    def __hash__(self) -> int:
        return hash(plain(self))

    def __divmod__(self: Value, other: Value) -> Value:
        return self // other, self % other

    def __repr__(self) -> Value:
        trap("writes the repr of a NumPy scalar")

    def __str__(self: Value) -> Value:
        if type(self) is np.float32:
            trap("writes a float32")
        return str(plain(self))

    def __format__(self, spec: Value) -> Value:
        return format(plain(self), spec) if spec else str(self)

    def item(self) -> Value:
        return plain(self)

    tolist = item

    def copy(self) -> Value:
        return self

    max = min = copy

    def any(self: Value) -> Value:
        return self != 0

    all = any

    def astype(self, dtype: Value) -> Value:
        if not is_scalar(named(dtype)):
            trap("converts a NumPy scalar to what is not a number")
        return cast(named(dtype), self)

    @property
    def dtype(self) -> Value:
        return DType(zero_of(self))


@methods(np.integer)
class Integer:
    def __index__(self) -> Value:
        return plain(self)

    def __round__(self) -> Value:
        return plain(self)


@methods(np.floating)
class Floating:
    def __round__(self, digits: Value = None) -> Value:
        if digits is not None:
            trap("rounds a NumPy float to some digits")
        return round(plain(self))

    def __floor__(self) -> Value:
        return plain(self).__floor__()

    def __ceil__(self) -> Value:
        return plain(self).__ceil__()

    def is_integer(self) -> Value:
        return plain(self).is_integer()
