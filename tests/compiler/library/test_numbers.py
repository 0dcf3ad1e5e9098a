from tests.compiler.library.tables import faults, table

SMALL = [0, 1, -1, 2, -2, 3, 7, -7, 25, -150, True, False]
WIDE = [
    2**53 + 1,
    2**61 - 1,
    2**61,
    -(2**61),
    2**63,
    -(2**63),
    1 << 63 | 1,
    2**64 - 1,
    -(2**64),
    2**100 + 5,
]
INTS = SMALL + WIDE
FINITE = [0.0, -0.0, 0.5, -0.5, 1.0, 1.5, 2.5, -2.5, 0.1, 2.675, -7.0, 1234.5678, 1e15]
FLOATS = [*FINITE, float("inf"), float("-inf"), float("nan")]
EXTREMES = [1e300, 5e-324, -1e19, 2.0**63, 1e-30]
BINARY = (
    "add sub mul truediv floordiv mod pow lshift rshift and_ or_ xor eq ne lt le gt ge iadd ior"
)
FUNCTIONS = (
    "sqrt exp exp2 expm1 log log2 log10 log1p cbrt sin cos tan asin acos atan sinh cosh tanh erf"
)

TABLES = [
    *table(
        """
        a.bit_count(), a.bit_length(), a.numerator, a.denominator, a.as_integer_ratio()
        math.isqrt(a)
        operator.index(a), operator.invert(a), operator.inv(a)
        """,
        INTS,
    ),
    *table(
        """
        abs(a), bool(a), a.real, a.imag, a.conjugate(), operator.neg(a), operator.pos(a)
        int(a), round(a), math.floor(a), math.ceil(a), math.trunc(a)
        operator.not_(a), operator.truth(a), operator.abs(a)
        """,
        [*INTS, *FLOATS, None],
    ),
    *table("hash(a)", INTS + FLOATS[:-1] + EXTREMES),
    *table(
        "float(a) \n int(), float(), bool(), str(), list(), tuple()",
        [*INTS, 2**54 + 2, 2**54 + 6, *FLOATS, None],
    ),
    *table("~ int(a) \n ~ round(a, 2) \n ~ math.floor(a)", WIDE + EXTREMES + [1]),
    *table("a.is_integer() \n a.as_integer_ratio()", FLOATS),
    *table("round(a, b)", INTS + FLOATS[:-4], [None, 0, 1, 2, 5]),
    *table("round(a, b)", [*INTS, 25.0, -350.0, -4.0], [-1, -2]),
    *table("divmod(a, b)", INTS, INTS),
    *table("a // b \n a % b \n divmod(a, b) \n b // a \n b % a", FLOATS, SMALL + FLOATS),
    *table("a**b \n pow(a, b)", SMALL, [0, 1, 2, 3, 9, -1, -3, True]),
    *table("~ a**b \n ~ math.pow(a, b)", INTS + FLOATS, [*SMALL, 64, 117, 200, *FLOATS]),
    *table("pow(a, b, c)", SMALL[:-2], [0, 1, 5, 1000], [1, 7, -7, 10**9 + 7, 0]),
    *table("math.gcd(a, b), math.gcd(a), math.lcm(a, b), math.gcd(a, b, 6)", INTS, SMALL),
    *table("math.comb(a, b) \n math.perm(a, b) \n math.factorial(a)", SMALL, SMALL),
    *table("\n".join(f"~ math.{name}(a)" for name in FUNCTIONS.split()), SMALL + FLOATS),
    *table(
        """
        math.fabs(a), math.isnan(a), math.isinf(a)
        math.isfinite(a), math.degrees(a), math.radians(a)
        math.copysign(a, b), math.atan2(a, b), math.isclose(a, b), math.isclose(a, b, abs_tol=0.6)
        math.fmod(a, b)
        math.log(a, b)
        ~ math.hypot(a, b), math.dist((a, 1), (2, b))
        """,
        SMALL + FLOATS,
        SMALL + FLOATS,
    ),
    *table("math.hypot(a, b)", range(-12, 20), range(20)),
    *table("\n".join(f"operator.{name}(a, b)" for name in BINARY.split()), [-7, 0, 5], [0, 2, 3]),
]


def test_numbers_agree_with_cpython():
    assert faults(TABLES) == []
