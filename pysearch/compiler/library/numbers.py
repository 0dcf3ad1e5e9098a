"""The methods of int and float that the compiler does not emit itself, and the builtins on them."""

from ..primitives import (
    MISSING,
    Value,
    from_payload,
    has_method,
    implements,
    machine,
    methods,
    payload,
    shared,
    trap,
)
from .objects import integer

MODULUS = (1 << 61) - 1  # a number's hash is its residue by this prime
INFINITY = float("inf")
EXACT = 1 << 53  # floats hold every int up to this


def is_finite(x: float) -> bool:
    return x - x == 0


def is_negative(x: float) -> bool:
    """Whether the sign bit is set, as it is in -0.0."""
    return payload(x) < 0


def significand(x: float) -> int:
    """With `exponent`, the size of a finite float as `significand * 2**exponent`."""
    bits = payload(x)
    return bits & (1 << 52) - 1 | (1 << 52 if bits >> 52 & 0x7FF else 0)


def exponent(x: float) -> int:
    return (payload(x) >> 52 & 0x7FF or 1) - 1075


def nearest(numerator: int, denominator: int) -> int:
    """The nearest int to a fraction, and the even one of two."""
    quotient, twice_the_rest = numerator // denominator, numerator % denominator * 2
    return quotient + (twice_the_rest + (quotient & 1) > denominator)


def scaled(x: float, digits: int) -> int:
    """The size of a finite float times `10**digits`, exactly rounded."""
    product: int = significand(x) * 10**digits
    if exponent(x) >= 0:
        return product << exponent(x)
    return 0 if -exponent(x) > product.bit_length() + 1 else nearest(product, 1 << -exponent(x))


@shared
def rounded(number: int) -> Value:
    """The float nearest to an int that has more bits than a float holds."""
    spare = number.bit_length() - 53
    return machine("float", nearest(number, 1 << spare)) * machine("exp2", machine("float", spare))


def power(base: int, times: int) -> int:
    if base == 2:
        return 1 << times
    if times == 2:
        return base * base
    result = 1
    while times:
        if times & 1:
            result *= base
        times >>= 1
        if times:
            base *= base
    return result


def float_power(base: float, times: float) -> Value:
    if base == 0 and times < 0 and is_finite(times):
        raise ZeroDivisionError
    result = machine("pow", base, times)
    if not is_finite(result) and is_finite(base) and is_finite(times):
        trap("takes a power that is complex or too large")
    return result


def float_modulo(x: float, y: float) -> Value:
    if y == 0:
        raise ZeroDivisionError
    rest = machine("fmod", x, y)
    if rest == 0:
        return -0.0 if y < 0 else 0.0
    return rest + y if (y < 0) != (rest < 0) else rest


def float_quotient(x: float, y: float) -> Value:
    if y == 0:
        raise ZeroDivisionError
    rest = machine("fmod", x, y)
    quotient = (x - rest) / y
    if rest != 0 and (y < 0) != (rest < 0):
        quotient -= 1.0
    if quotient == 0:
        return -0.0 if is_negative(x / y) else 0.0
    whole = machine("floor", quotient)
    return whole + 1.0 if quotient - whole > 0.5 else whole


def is_real(value: Value) -> bool:
    """Whether float's operators take this. NumPy's float64 is a float, but has its own."""
    return type(value) is float or isinstance(value, int)


@methods(int, float)
class Real:
    @property
    def real(self: Value) -> Value:
        return +self

    def conjugate(self: Value) -> Value:
        return +self

    def __divmod__(self: Value, other: Value) -> Value:
        return self // other, self % other


@methods(int)
class Integer:
    def __index__(self: Value) -> Value:
        return self + 0

    __int__ = __trunc__ = __floor__ = __ceil__ = __index__

    def __float__(self: Value) -> Value:
        return machine("float", self + 0) if -EXACT <= self <= EXACT else rounded(self + 0)

    def __abs__(self: Value) -> Value:
        return -self if self < 0 else self + 0

    def __hash__(self: Value) -> Value:
        if -MODULUS < self < MODULUS:
            return -2 if self == -1 else self + 0
        residue = self % MODULUS if self > 0 else -(-self % MODULUS)
        return -2 if residue == -1 else residue

    def __pow__(self: Value, times: Value) -> Value:
        if not isinstance(times, int):
            return NotImplemented
        return power(self + 0, times + 0) if times >= 0 else float_power(float(self), float(times))

    def __round__(self: Value, digits: Value = None) -> Value:
        if digits is None or integer(digits) >= 0:
            return self + 0
        unit = power(10, -integer(digits))
        return nearest(self, unit) * unit

    def bit_count(self: Value) -> Value:
        size = abs(self)
        return machine("ctpop", size) + machine("ctpop", size >> 64)

    def bit_length(self: Value) -> Value:
        size = abs(self)
        return 128 - machine("ctlz", size >> 64) if size >> 64 else 64 - machine("ctlz", size)

    def as_integer_ratio(self: Value) -> Value:
        return self + 0, 1

    @property
    def numerator(self: Value) -> Value:
        return self + 0

    @property
    def denominator(self) -> int:
        return 1

    @property
    def imag(self) -> int:
        return 0


@methods(float)
class Float:
    def __float__(self: Value) -> Value:
        return self

    def __int__(self: Value) -> Value:
        if not is_finite(self):
            raise ValueError if self != self else OverflowError
        return machine("int", self)

    __trunc__ = __int__

    def __floor__(self) -> int:
        return int(machine("floor", self))

    def __ceil__(self) -> int:
        return int(machine("ceil", self))

    def __abs__(self) -> Value:
        return from_payload(float, payload(self) & (1 << 63) - 1)

    def __hash__(self: Value) -> Value:
        if self != self:
            trap("hashes a NaN")
        residue = (significand(self) << exponent(self) % 61) % MODULUS
        if not is_finite(self):
            residue = 314159
        return residue if self > 0 else -2 if residue == 1 else -residue

    def __pow__(self: Value, other: Value) -> Value:
        return float_power(self, float(other)) if is_real(other) else NotImplemented

    def __rpow__(self: Value, other: Value) -> Value:
        return float_power(float(other), self) if is_real(other) else NotImplemented

    def __mod__(self: Value, other: Value) -> Value:
        return float_modulo(self, float(other)) if is_real(other) else NotImplemented

    def __rmod__(self: Value, other: Value) -> Value:
        return float_modulo(float(other), self) if is_real(other) else NotImplemented

    def __floordiv__(self: Value, other: Value) -> Value:
        return float_quotient(self, float(other)) if is_real(other) else NotImplemented

    def __rfloordiv__(self: Value, other: Value) -> Value:
        return float_quotient(float(other), self) if is_real(other) else NotImplemented

    def __round__(self: Value, digits: Value = None) -> Value:
        if digits is None:
            return int(machine("rint", self))
        digits = integer(digits)
        if not is_finite(self) or (digits >= 0 and exponent(self) >= 0):
            return self
        if digits < 0 and self.is_integer():
            size = float(abs(round(int(self), digits)))
        elif 0 <= digits <= 18 and scaled(self, digits) <= EXACT:
            size = float(scaled(self, digits)) / float(10**digits)
        else:
            trap("rounds a float to an unusual number of digits")
        return -size if is_negative(self) else size

    def is_integer(self: Value) -> Value:
        return is_finite(self) and machine("floor", self) == self

    def as_integer_ratio(self: Value) -> Value:
        if not is_finite(self) or self.is_integer():
            return int(self), 1
        zeros = machine("cttz", significand(self))
        size = significand(self) >> zeros
        return -size if self < 0 else size, 1 << -exponent(self) - zeros

    @property
    def imag(self) -> float:
        return 0.0


@implements(int)
def int_(value: Value = 0, /, base: Value = MISSING) -> Value:
    if isinstance(value, str):
        return value._as_int(10 if base is MISSING else integer(base))  # type: ignore[attr-defined]
    if base is not MISSING:
        raise TypeError
    return value.__int__() if has_method(value, "__int__") else integer(value)


def real(value: Value) -> Value:
    """A number as a float."""
    return value.__float__() if has_method(value, "__float__") else integer(value).__float__()


@implements(float)
def float_(value: Value = 0.0, /) -> Value:
    if isinstance(value, str):
        return value._as_float()  # type: ignore[attr-defined]
    return real(value)


@implements(abs)
def abs_(value: Value, /) -> Value:
    if not has_method(value, "__abs__"):
        raise TypeError
    return value.__abs__()


@implements(round)
def round_(number: Value, ndigits: Value = None) -> Value:
    if not has_method(number, "__round__"):
        raise TypeError
    return number.__round__() if ndigits is None else number.__round__(ndigits)


@implements(divmod)
def divmod_(a: Value, b: Value, /) -> Value:
    if not has_method(a, "__divmod__"):
        trap("calls divmod on what is not a number")
    return a.__divmod__(b)


@implements(pow)
def pow_(base: Value, exp: Value, mod: Value = None) -> Value:
    if mod is None:
        return base**exp
    if not (type(base) is int and type(exp) is int and type(mod) is int and exp >= 0 and mod):
        trap("takes an unusual modular power")
    result = 1 % mod
    while exp:
        base %= mod
        if exp & 1:
            result = result * base % mod
        base, exp = base * base, exp >> 1
    return result
