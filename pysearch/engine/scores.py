"""Scores: outcomes and estimates as integers, so that the better one is the greater.

An estimate's score is its floating-point bit pattern, which orders as the numbers do. Wins lie
above them all, in one band for each margin, and within a band the plies count down. Negating a
score gives the other player's view. Inside a search, plies are counted from its root.
"""

import math
import struct
from functools import lru_cache

from .errors import GameError

WON = 0x7000 << 48
BAND = 4096
LARGEST = 2.0**768  # a number beyond this counts as infinite

# Python has the room for margins in fixed point, and machine code for whole ones only.
UNIT = 1 << 128
INFINITY = 1 << 1000


def outcome_score(result: float, plies: int) -> int:
    """The score of a result that comes after some plies."""
    size = margin(result)
    return (int(result > 0) - int(result < 0)) * (WON + size * BAND - plies)


def delayed(score: int, plies: int) -> int:
    """The score of the same outcome, some plies later."""
    return score - plies * ((score > WON) - (score < -WON))


def plies_of(score: int) -> int:
    """The plies to a win or a loss, and 0 for any other score."""
    return -abs(score) & (BAND - 1) if abs(score) > WON else 0


def margin(result: float) -> int:
    """The size of a result, in units."""
    try:
        size = min(abs(result), LARGEST)
        return math.ceil((size if isinstance(size, int) else float(size)) * UNIT)
    except (TypeError, ValueError):
        raise GameError(f"result() must return a number, not {result!r}") from None


@lru_cache(maxsize=4096)
def estimate_score(estimate: float) -> int:
    """The score of an estimate."""
    try:
        size = float(min(abs(estimate), LARGEST))
    except TypeError:
        size = math.nan
    if math.isnan(size):
        raise GameError(f"estimate() must return a number, not {estimate!r}")
    bits = int.from_bytes(struct.pack(">d", size))
    return bits if estimate > 0 else -bits


@lru_cache(maxsize=4096)
def meaning(score: int, unit: int) -> tuple[float, int | None]:
    """A score as a value in the game's units, and its plies if it is a win or a loss."""
    if score == 0:
        return 0, None
    size: float
    if abs(score) > WON:
        units, plies = divmod(WON - abs(score), BAND)
        size = -units / unit if units % unit else -units // unit
    else:
        (size,), plies = struct.unpack(">d", abs(score).to_bytes(8)), None
        size = int(size) if size % 1 == 0 and size < 2**53 else size
    if size >= LARGEST:
        size = math.inf
    return size if score > 0 else -size, plies
