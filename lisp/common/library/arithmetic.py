"""Sums, comparisons and rounding."""

import math
import operator
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import pairwise
from typing import Any

from lisp.common.runtime.data import T, Value, WrongType, expect, truth
from lisp.common.runtime.numeric import NUMBERS, Ratio, float_format
from lisp.common.runtime.operators import function
from lisp.common.runtime.world import World


def number(value: Value) -> Value:
    if type(value) not in NUMBERS:
        raise WrongType(value, "a number")
    return value


def numbers(many: Sequence[Value]) -> Sequence[Value]:
    return many if NUMBERS.issuperset(map(type, many)) else [*map(number, many)]


def integer(value: Value) -> Value:
    return expect(value, int, "an integer")


def exact(value: Value) -> Value:
    return expect(value, (int, Ratio), "a rational number")


@function("+")
def add(a: Value = 0, b: Value = 0, *others: Value) -> Value:
    if type(a) is type(b) is int and not others:
        return a + b
    return reduce(operator.add, numbers((a, b, *others)))


@function("*")
def multiply(*factors: Value) -> Value:
    return math.prod(numbers(factors))


@function("-")
def subtract(first: Value, *others: Value) -> Value:
    return reduce(operator.sub, numbers((first, *others))) if others else -number(first)


def _quotient(a: Value, b: Value) -> Value:
    return (Ratio(a, b) if a % b else a // b) if type(a) is type(b) is int else a / b


@function("/")
def divide(first: Value, *others: Value) -> Value:
    return reduce(_quotient, numbers((first, *others) if others else (1, first)))


def define_order(name: str, holds: Callable[[Any, Any], bool], ranks: Callable[..., Any]) -> None:
    """Define a comparison of any number of arguments, by the Python values that `ranks` gives."""

    @function(name)
    def in_order(first: Value, *others: Value) -> Value:
        if ranks is numbers and len(others) == 1 and type(first) is type(others[0]) is int:
            return T if holds(first, others[0]) else None
        ranked = ranks((first, *others))
        if holds is operator.ne:
            return truth(len(set(ranked)) == len(ranked))
        return truth(all(holds(a, b) for a, b in pairwise(ranked)))


# Each comparison's sign, and the word for it in the names of functions that ignore letter case.
ORDERS = [
    ("=", "EQUAL", operator.eq),
    ("/=", "NOT-EQUAL", operator.ne),
    ("<", "LESSP", operator.lt),
    (">", "GREATERP", operator.gt),
    ("<=", "NOT-GREATERP", operator.le),
    (">=", "NOT-LESSP", operator.ge),
]
for _sign, _, _holds in ORDERS:
    define_order(_sign, _holds, numbers)

function("MAX")(lambda first, *others: max(numbers((first, *others))))
function("MIN")(lambda first, *others: min(numbers((first, *others))))
function("1+")(lambda x: number(x) + 1)
function("1-")(lambda x: number(x) - 1)
function("ABS")(lambda x: abs(number(x)))
function("ZEROP")(lambda x: truth(number(x) == 0))
function("PLUSP")(lambda x: truth(number(x) > 0))
function("MINUSP")(lambda x: truth(number(x) < 0))
function("EVENP")(lambda x: truth(integer(x) % 2 == 0))
function("ODDP")(lambda x: truth(integer(x) % 2))
function("GCD")(lambda *many: math.gcd(*map(integer, many)))
function("LCM")(lambda *many: math.lcm(*map(integer, many)))
function("NUMERATOR")(lambda x: exact(x).numerator)
function("DENOMINATOR")(lambda x: exact(x).denominator)


@function("SIGNUM")
def signum(x: Value) -> Value:
    sign = (number(x) > 0) - (x < 0)
    return type(x)(sign) if isinstance(x, float) else sign


def _divided(x: Value, divisor: Value, rounding: Callable[[Any], int]) -> tuple[int, Value]:
    """The quotient, rounded, and the remainder."""
    if (
        type(x) is type(divisor) is int
        and x >= 0 < divisor
        and rounding in (math.floor, math.trunc)
    ):
        return divmod(x, divisor)
    quotient = divide(x, divisor)
    whole = rounding(quotient)
    return whole, (quotient - whole) * divisor if isinstance(
        quotient, float
    ) else x - whole * divisor


def _define_rounding(name: str, rounding: Callable[[Any], int]) -> None:
    @function(name, multivalued=True)
    def to_integer(env: World, x: Value, divisor: Value = 1) -> Value:
        whole, remainder = _divided(x, divisor, rounding)
        return env.values(whole, remainder)

    @function(f"F{name}", multivalued=True)
    def to_float(env: World, x: Value, divisor: Value = 1) -> Value:
        whole, remainder = _divided(x, divisor, rounding)
        return env.values(float_format(x, divisor)(whole), remainder)


_define_rounding("FLOOR", math.floor)
_define_rounding("CEILING", math.ceil)
_define_rounding("TRUNCATE", math.trunc)
_define_rounding("ROUND", round)
function("MOD")(lambda x, divisor: _divided(x, divisor, math.floor)[1])
function("REM")(lambda x, divisor: _divided(x, divisor, math.trunc)[1])
