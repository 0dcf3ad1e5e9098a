"""Scores: outcomes and estimates as integers, so that the better one is the greater.

An estimate's score is its floating-point bit pattern, which orders as the numbers do. Wins lie
above them all, in one band for each margin, and within a band the plies count down. Negating a
score gives the other player's view. Inside a search, plies are counted from its root.

A margin is a whole number of *units*. Python's unit is the least float, so every result has a band
of its own. Machine code has a coarser one, and leaves to Python any result that does not fit.
"""

import math
import struct
from fractions import Fraction
from functools import lru_cache
from typing import SupportsFloat, SupportsIndex

from .errors import GameError, NotZeroSumError

WON = 0x7FF1 << 48  # just above the bits of an infinite float
LOST = -WON
BAND = 4096

UNIT = 1 << 1074
INFINITE_MARGIN = UNIT << 1024
INFINITY = 2 * INFINITE_MARGIN * BAND


def outcome_score(units: int, plies: int) -> int:
    """The score of a result, given in units, that comes after some plies."""
    return (1 if units > 0 else -1 if units < 0 else 0) * (WON + abs(units) * BAND - plies)


def delayed(score: int, plies: int) -> int:
    """The score of the same outcome, some plies later."""
    return score - plies if score > WON else score + plies if score < LOST else score


def plies_of(score: int) -> int:
    """The plies to a win or a loss, and 0 for any other score."""
    return -abs(score) & (BAND - 1) if abs(score) > WON else 0


def margin_of(score: int) -> int:
    """The units by which an outcome is won, or else less those by which it is lost."""
    return (int(score > 0) - int(score < 0)) * ((abs(score) + plies_of(score) - WON) // BAND)


def band_of(score: int) -> tuple[int, int]:
    """The least and the greatest score of the same value, whatever the plies."""
    if abs(score) <= WON:
        return score, score
    soonest = abs(score) + plies_of(score)
    return (soonest - BAND + 1, soonest) if score > 0 else (-soonest, BAND - 1 - soonest)


def units_of(result: object) -> int:
    """A result in Python's units."""
    if type(result) is int and result.bit_length() <= 1024:  # the usual case
        return result * UNIT
    number = _number(result, "result")
    if abs(number) == math.inf:
        return INFINITE_MARGIN if number > 0 else -INFINITE_MARGIN
    return _finite_units(number)


@lru_cache(maxsize=4096)
def _finite_units(number: float | Fraction) -> int:
    size = abs(Fraction(number)) * UNIT
    if size >= INFINITE_MARGIN or 0 < size < 1:
        raise GameError("result() must return a number within the range of a float")
    return round(size) if number > 0 else -round(size)


def as_float(value: object, method: str = "estimate") -> float:
    """What a method has given, as the float that it counts as."""
    try:
        return float(value if type(value) is int else _number(value, method))
    except OverflowError:
        raise GameError(f"{method}() must return a number within the range of a float") from None


def _number(value: object, method: str) -> float | Fraction:
    """One of Python's own numbers in place of any other, whose arithmetic may wrap or round."""
    if type(value) is int or (type(value) is float and value == value):
        return value
    if isinstance(value, tuple | list):
        raise NotZeroSumError(f"{method}() gives {value!r}", len(value))
    try:
        if isinstance(value, SupportsFloat) and not math.isnan(value):
            if hasattr(value, "as_integer_ratio") and math.isfinite(value):
                return Fraction(*value.as_integer_ratio())
            is_whole = isinstance(value, SupportsIndex) and float(value).is_integer()
            return int(value) if is_whole else float(value)  # type: ignore[call-overload]
    except (TypeError, OverflowError):
        pass
    raise GameError(f"{method}() must return a number, not {value!r}")


@lru_cache(maxsize=4096)
def estimate_score(estimate: float) -> int:
    """The score of an estimate."""
    bits = int.from_bytes(struct.pack(">d", abs(estimate)))
    return bits if estimate > 0 else -bits


@lru_cache(maxsize=4096)
def meaning(score: int, unit: int = UNIT) -> tuple[float, int | None]:
    """A score as a value on the game's own scale, and its plies if it is a win or a loss."""
    if score == 0:
        return 0, None
    size: float
    if abs(score) > WON:
        plies = plies_of(score)
        units = (abs(score) + plies - WON) // BAND
        size = units / unit if units % unit else units // unit
        size = math.inf if units >= INFINITE_MARGIN else size
        return size if score > 0 else -size, plies
    (size,) = struct.unpack(">d", abs(score).to_bytes(8))
    size = int(size) if size % 1 == 0 and size < 2**53 else size
    return size if score > 0 else -size, None
