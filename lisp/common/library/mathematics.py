"""Powers, logarithms, trigonometry, bits, and floats."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import reduce

from lisp.common.library.arithmetic import divide, integer, number, numbers
from lisp.common.runtime.data import MISSING, Value, expect, natural, truth
from lisp.common.runtime.errors import unsupported
from lisp.common.runtime.numeric import decimal, float_format, rational, single
from lisp.common.runtime.operators import function

MAX_BITS = 1 << 21  # in an integer from EXPT or ASH; CLISP's own limit is about the same


def _real(compute: Callable[..., float], *arguments: Value) -> Value:
    """Apply one of Python's functions, and round to the format that the arguments call for."""
    try:
        return float_format(*arguments)(compute(*map(number, arguments)))
    except ValueError:
        raise unsupported("a complex number") from None


def _root(x: Fraction, degree: int) -> Fraction | None:
    """The exact root of a positive rational, if it has one."""
    if x < 0 or degree > 64:
        return None
    roots = [
        math.isqrt(n) if degree == 2 else round(n ** (1 / degree)) for n in x.as_integer_ratio()
    ]
    return Fraction(*roots) if Fraction(*roots) ** degree == x else None


def _by_squaring(base: Value, power: int) -> Value:
    """A float's power, with each product rounded as CLISP rounds it."""
    result = 1
    for bit in f"{power:b}"[:0:-1]:
        result, base = result * base if bit == "1" else result, base * base
    return result * base


@function("EXPT")
def expt(base: Value, power: Value) -> Value:
    numbers((base, power))
    if type(power) is int and power == 0:
        return 1
    if base == 0:
        return base if power > 0 else divide(base)
    if isinstance(base, float) and type(power) is int:
        return _by_squaring(base, power) if power > 0 else divide(_by_squaring(base, -power))
    if isinstance(base, float) or isinstance(power, float):
        return _real(math.pow, base, power)
    root = Fraction(base) if type(power) is int else _root(Fraction(base), power.denominator)
    if root is None:
        return _real(math.pow, base, power)
    if (max(abs(root.numerator), root.denominator).bit_length() - 1) * abs(
        power.numerator
    ) > MAX_BITS:
        raise OverflowError
    return rational(root**power.numerator)


@function("SQRT")
def sqrt(x: Value) -> Value:
    root = None if isinstance(number(x), float) else _root(Fraction(x), 2)
    return _real(math.sqrt, x) if root is None else rational(root)


@function("LOG")
def log(x: Value, base: Value = MISSING) -> Value:
    if number(x) == 0:
        raise ZeroDivisionError
    if base is MISSING:
        return 0 if type(x) is int and x == 1 else _real(math.log, x)
    result = _real(math.log, x, base)
    is_exact = not isinstance(x, float) and not isinstance(base, float)
    return round(result) if is_exact and expt(base, round(result)) == x else result


def _define_analytic(compute: Callable[[float], float], at: int = 0) -> None:
    """CLISP gives an exact result for the one exact argument that has one."""

    @function(compute.__name__.upper())
    def analytic(x: Value) -> Value:
        return int(compute(at)) if type(x) is int and x == at else _real(compute, x)


for _compute in math.exp, math.sin, math.cos, math.tan, math.asin, math.sinh, math.cosh, math.tanh:
    _define_analytic(_compute)
_define_analytic(math.acos, at=1)


@function("ATAN")
def atan(y: Value, x: Value = 1) -> Value:
    return 0 if type(y) is int and y == 0 and number(x) > 0 else _real(math.atan2, y, x)


@function("FLOAT")
def float_(x: Value, model: Value = MISSING) -> Value:
    if model is MISSING:
        return x if isinstance(x, float) else single(number(x))
    return float_format(expect(model, float, "a float"))(number(x))


@function("RATIONALIZE")
def rationalize(x: Value) -> Value:
    """The simplest ratio that rounds to a float."""
    if not isinstance(number(x), float):
        return x
    low, high = 0, Fraction(decimal(x)).denominator
    while high - low > 1:
        middle = (low + high) // 2
        fits = float_format(x)(Fraction(x).limit_denominator(middle)) == x
        low, high = (low, middle) if fits else (middle, high)
    return rational(Fraction(x).limit_denominator(high))


@function("ASH")
def ash(x: Value, count: Value) -> Value:
    if integer(x) and integer(count) > MAX_BITS:
        raise OverflowError
    return x << count if count >= 0 else x >> -count


function("RATIONAL")(lambda x: rational(Fraction(number(x))))
function("ISQRT")(lambda n: math.isqrt(natural(n)))
function("LOGAND")(lambda *many: reduce(operator.and_, map(integer, many), -1))
function("LOGIOR")(lambda *many: reduce(operator.or_, map(integer, many), 0))
function("LOGXOR")(lambda *many: reduce(operator.xor, map(integer, many), 0))
function("LOGNOT")(lambda x: ~integer(x))
function("LOGTEST")(lambda a, b: truth(integer(a) & integer(b)))
function("LOGBITP")(lambda index, x: truth(integer(x) >> natural(index) & 1))
function("LOGCOUNT")(lambda x: max(integer(x), ~x).bit_count())
function("INTEGER-LENGTH")(lambda x: max(integer(x), ~x).bit_length())


function("BYTE")(lambda width, position: [natural(width), natural(position)])


@function("LDB")
def ldb(byte: Value, x: Value) -> Value:
    width, position = expect(byte, list, "a byte specifier")
    return integer(x) >> natural(position) & ash(1, natural(width)) - 1
