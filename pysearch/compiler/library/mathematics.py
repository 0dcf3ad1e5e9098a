"""`math`. Python and the machine code call the same C library, so the last digits agree."""

import math

from ..primitives import MISSING, Value, has_method, implements, inline, machine, trap
from .numbers import EXACT, INFINITY, is_finite, is_negative, real
from .objects import integer


def checked(result: float, x: float) -> float:
    """What a function gave for `x`, unless Python would call that an error."""
    if result != result and x == x:
        raise ValueError
    if not is_finite(result) and is_finite(x):
        trap("calls a function of `math` where it is infinite")
    return result


implements(math.sqrt)(lambda x, /: checked(machine("sqrt", real(x)), real(x)))
implements(math.exp)(lambda x, /: checked(machine("exp", real(x)), real(x)))
implements(math.exp2)(lambda x, /: checked(machine("exp2", real(x)), real(x)))
implements(math.expm1)(lambda x, /: checked(machine("expm1", real(x)), real(x)))
implements(math.log2)(lambda x, /: checked(machine("log2", real(x)), real(x)))
implements(math.log10)(lambda x, /: checked(machine("log10", real(x)), real(x)))
implements(math.log1p)(lambda x, /: checked(machine("log1p", real(x)), real(x)))
implements(math.cbrt)(lambda x, /: checked(machine("cbrt", real(x)), real(x)))
implements(math.sin)(lambda x, /: checked(machine("sin", real(x)), real(x)))
implements(math.cos)(lambda x, /: checked(machine("cos", real(x)), real(x)))
implements(math.tan)(lambda x, /: checked(machine("tan", real(x)), real(x)))
implements(math.asin)(lambda x, /: checked(machine("asin", real(x)), real(x)))
implements(math.acos)(lambda x, /: checked(machine("acos", real(x)), real(x)))
implements(math.atan)(lambda x, /: checked(machine("atan", real(x)), real(x)))
implements(math.sinh)(lambda x, /: checked(machine("sinh", real(x)), real(x)))
implements(math.cosh)(lambda x, /: checked(machine("cosh", real(x)), real(x)))
implements(math.tanh)(lambda x, /: checked(machine("tanh", real(x)), real(x)))
implements(math.erf)(lambda x, /: checked(machine("erf", real(x)), real(x)))
implements(math.fabs)(lambda x, /: abs(real(x)))
implements(math.isnan)(lambda x, /: real(x) != real(x))
implements(math.isinf)(lambda x, /: abs(real(x)) == INFINITY)
implements(math.isfinite)(lambda x, /: is_finite(real(x)))
implements(math.degrees)(lambda x, /: real(x) * (180.0 / math.pi))
implements(math.radians)(lambda x, /: real(x) * (math.pi / 180.0))
implements(math.atan2)(lambda y, x, /: machine("atan2", real(y), real(x)))


@implements(math.floor)
def floor(x: Value, /) -> Value:
    return x.__floor__() if has_method(x, "__floor__") else real(x).__floor__()


@implements(math.ceil)
def ceil(x: Value, /) -> Value:
    return x.__ceil__() if has_method(x, "__ceil__") else real(x).__ceil__()


@implements(math.trunc)
def trunc(x: Value, /) -> Value:
    if not has_method(x, "__trunc__"):
        raise TypeError
    return x.__trunc__()


@implements(math.log)
def log(x: Value, base: Value = MISSING, /) -> Value:
    if real(x) <= 0 or (base is not MISSING and real(base) <= 0):
        raise ValueError
    result = machine("log", real(x))
    return result if base is MISSING else result / machine("log", real(base))


@implements(math.pow)
def pow_(x: Value, y: Value, /) -> Value:
    result = machine("pow", real(x), real(y))
    return checked(result, 0.0) if is_finite(real(x)) and is_finite(real(y)) else result


@implements(math.fmod)
def fmod(x: Value, y: Value, /) -> Value:
    result = machine("fmod", real(x), real(y))
    return checked(result, real(x)) if real(y) == real(y) else result


@implements(math.copysign)
def copysign(x: Value, y: Value, /) -> Value:
    return -abs(real(x)) if is_negative(real(y)) else abs(real(x))


@implements(math.hypot)
def hypot(*coordinates: Value) -> Value:
    """Exact where the sum of the squares is, as for distances on a board."""
    total = 0.0
    for each in coordinates:
        if not (real(each).is_integer() and abs(real(each)) < 1024):
            trap("takes a distance that is not between squares of a board")
        total += real(each) * real(each)
    return machine("sqrt", total)


@implements(math.dist)
def dist(p: Value, q: Value, /) -> Value:
    return hypot(*[real(a) - real(b) for a, b in zip(p, q, strict=True)])


@implements(math.isclose)
def isclose(a: Value, b: Value, *, rel_tol: Value = 1e-09, abs_tol: Value = 0.0) -> Value:
    a, b = real(a), real(b)
    if rel_tol < 0 or abs_tol < 0:
        raise ValueError
    if a == b or not (is_finite(a) and is_finite(b)):
        return a == b
    return abs(a - b) <= max(abs(rel_tol * a), abs(rel_tol * b), real(abs_tol))


@implements(math.prod)
@inline
def prod(iterable: Value, /, *, start: Value = 1) -> Value:
    total = start
    for each in iterable:
        total = total * each
    return total


@implements(math.gcd)
def gcd(*integers: Value) -> Value:
    divisor = 0
    for each in integers:
        other = abs(integer(each))
        while other:
            divisor, other = other, divisor % other
    return divisor


@implements(math.lcm)
def lcm(*integers: Value) -> Value:
    multiple = 1
    for each in integers:
        other = abs(integer(each))
        multiple = multiple // gcd(multiple, other) * other if other else 0
    return multiple


@implements(math.isqrt)
def isqrt(n: Value, /) -> Value:
    n = integer(n)
    if n < 0:
        raise ValueError
    root = int(machine("sqrt", float(n))) + 1 if n < EXACT else 1 << (n.bit_length() + 1) // 2
    while root and root > n // root:
        root = (root + n // root) // 2
    return root


@implements(math.perm)
def perm(n: Value, k: Value = None, /) -> Value:
    n, k = integer(n), integer(n if k is None else k)
    if n < 0 or k < 0:
        raise ValueError
    return prod(range(n - k + 1, n + 1)) if k <= n else 0


@implements(math.factorial)
def factorial(n: Value, /) -> Value:
    return perm(n)


@implements(math.comb)
def comb(n: Value, k: Value, /) -> Value:
    n, k = integer(n), integer(k)
    if n < 0 or k < 0:
        raise ValueError
    ways = 1 if k <= n else 0
    for i in range(min(k, n - k)):
        ways = ways * (n - i) // (i + 1)
    return ways
