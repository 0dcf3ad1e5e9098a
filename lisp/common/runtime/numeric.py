"""Ratios and floats whose Python operators follow Lisp's rules, so compiled code can use `+`."""

import math
import operator
import struct
import sys
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from lisp.common.runtime.errors import ProgramError

_SINGLE = struct.Struct("<f")
_LEAST_SINGLE = 2.0**-126


class Ratio(Fraction):
    """A fraction that is never whole."""

    __slots__ = ()


class Single(float):
    """A float with 24 bits of precision."""

    __slots__ = ()


class Double(float):
    """A float with 53 bits of precision."""

    __slots__ = ()


NUMBERS = frozenset({int, Ratio, Single, Double})


def rational(value: Fraction | int) -> Any:
    return value.numerator if value.denominator == 1 else Ratio(value)


def _to_24_bits(value: Any) -> float:
    try:
        return float(_SINGLE.unpack(_SINGLE.pack(float(value)))[0])
    except OverflowError:
        return math.inf


def single(value: Any) -> Single:
    rounded = _to_24_bits(value)
    if value and not _LEAST_SINGLE <= abs(rounded) < math.inf:
        raise _out_of_range(value)
    return Single(rounded)


def double(value: Any) -> Double:
    if value and not sys.float_info.min <= abs(value) <= sys.float_info.max:
        raise _out_of_range(value)
    return Double(value)


def _out_of_range(value: Any) -> ProgramError:
    return ProgramError(
        f"floating point {'underflow' if -1 < value < 1 else 'overflow'}", kind="ARITHMETIC-ERROR"
    )


def float_format(*numbers: Any) -> Callable[[Any], Any]:
    """The format of a result. As in CLISP, it is that of the least precise float among these."""
    kinds = set(map(type, numbers))
    return double if Double in kinds and Single not in kinds else single


def decimal(value: float) -> Decimal:
    """The shortest decimal that reads back as this float. As in CLISP, no tie is rounded up."""
    if not math.isfinite(value):  # only Python can pass one in
        return Decimal(value)
    bits, rounded = (24, _to_24_bits) if type(value) is Single else (53, float)
    size = abs(float(value))
    gap = math.ldexp(1, math.frexp(size)[1] - bits)
    for digits in range(bits * 3 // 10 - 1, 18):  # all decimals with fewer digits read back
        near = Decimal(f"{size:.{digits}g}")
        if rounded(float(near)) == size and (gap < 2 or 2 * (int(size) - int(near)) != gap):
            break
    return near.copy_sign(-1 if value < 0 else 1)


def _exact(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def apply(a: Any, b: Any) -> Any:
        if isinstance(a, float) or isinstance(b, float):
            return NotImplemented
        if type(a) not in NUMBERS or type(b) not in NUMBERS:
            return NotImplemented
        return rational(operation(Fraction(a), Fraction(b)))

    return apply


def _inexact(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    scales = operation in (operator.mul, operator.truediv)

    def apply(a: Any, b: Any) -> Any:
        first, second = type(a), type(b)
        if first not in NUMBERS or second not in NUMBERS:
            return NotImplemented
        convert = single if first is Single or second is Single else double
        x = float(a if isinstance(a, float) else convert(a))
        y = float(b if isinstance(b, float) else convert(b))
        result = operation(x, y)
        if scales and not result:
            if x and y:
                raise _out_of_range(0)
            if (first is int and not a) or (second is int and not b):
                return 0  # CLISP keeps an exact zero exact
        return convert(result or 0.0)  # and has no negative zero

    return apply


def _usual_first(
    kind: type, method: str, general: Callable[[Any, Any], Any]
) -> Callable[[Any, Any], Any]:
    """Put a short way before the general one, for operands and a result that need no care."""
    plain, pack, unpack = getattr(float, method), _SINGLE.pack, _SINGLE.unpack

    def apply(a: Any, b: Any) -> Any:
        if type(b) is kind or (type(b) is int and -16_000_000 < b < 16_000_000):
            result = plain(a, b)
            if 1e-37 < abs(result) < 1e38:
                return kind(unpack(pack(result))[0] if kind is Single else result)
        return general(a, b)

    return apply


def _give_arithmetic(kind: type, make: Callable[..., Any], negate: Callable[[Any], Any]) -> None:
    def reflected(apply: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
        return lambda b, a: apply(a, b)

    for name in "add", "sub", "mul", "truediv":
        apply = make(getattr(operator, name))
        for method, general in (f"__{name}__", apply), (f"__r{name}__", reflected(apply)):
            setattr(kind, method, general if kind is Ratio else _usual_first(kind, method, general))
    for name, unary in (("pos", lambda x: x), ("neg", negate)):
        setattr(kind, f"__{name}__", unary)
    setattr(kind, "__abs__", lambda x: negate(x) if x < 0 else x)  # noqa: B010


_give_arithmetic(Ratio, _exact, lambda x: Ratio(-x.numerator, x.denominator))
_give_arithmetic(Single, _inexact, lambda x: Single(0.0 - float(x)))
_give_arithmetic(Double, _inexact, lambda x: Double(0.0 - float(x)))


def _limits(kind: str, most: float, least: float, epsilon: float, make: type) -> dict[str, Any]:
    return {
        f"MOST-POSITIVE-{kind}-FLOAT": make(most),
        f"MOST-NEGATIVE-{kind}-FLOAT": make(-most),
        f"LEAST-POSITIVE-{kind}-FLOAT": make(least),
        f"LEAST-NEGATIVE-{kind}-FLOAT": make(-least),
        f"{kind}-FLOAT-EPSILON": make(epsilon),
    }


FIXNUMS = range(-(2**48), 2**48)
CONSTANTS: dict[str, Any] = {
    "MOST-POSITIVE-FIXNUM": FIXNUMS[-1],
    "MOST-NEGATIVE-FIXNUM": FIXNUMS[0],
    "INTERNAL-TIME-UNITS-PER-SECOND": 1_000_000,
}
for _kind in "SHORT", "SINGLE":
    CONSTANTS |= _limits(_kind, 2.0**128 - 2.0**104, _LEAST_SINGLE, 2.0**-24 + 2.0**-47, Single)
for _kind in "DOUBLE", "LONG":
    CONSTANTS |= _limits(
        _kind, sys.float_info.max, sys.float_info.min, 2.0**-53 + 2.0**-105, Double
    )
