"""RANDOM, which gives the numbers that CLISP gives."""

import copy
import os

from lisp.common.runtime.data import Printable, T, Value, WrongType, expect, intern
from lisp.common.runtime.numeric import Single, float_format
from lisp.common.runtime.operators import function
from lisp.common.runtime.world import World

_MULTIPLIER = 6364136223846793005  # Knuth's, for a linear congruential generator of 64 bits
_FIRST_STATE = 0x15C2A07E0AC29A66  # that of Debian's CLISP 2.49.93, at every start
_STATE = intern("*RANDOM-STATE*")


class RandomState(Printable):
    kind = "RANDOM-STATE"

    def __init__(self, seed: int = 0) -> None:
        self.state = _FIRST_STATE ^ seed

    def bits(self, words: int) -> int:
        """Each word is the middle 32 bits of the next state."""
        result = 0
        for _ in range(words):
            self.state = (self.state * _MULTIPLIER + 1) % 2**64
            result = result << 32 | self.state >> 16 & 0xFFFFFFFF
        return result


def _state(env: World, state: Value) -> RandomState:
    found: RandomState = expect(
        env.value(_STATE) if state is None else state, RandomState, "a random state"
    )
    return found


@function("RANDOM")
def random(env: World, limit: Value, state: Value = None) -> Value:
    if not isinstance(limit, int | float) or limit <= 0:
        raise WrongType(limit, "a positive integer or float")
    if type(limit) is int:
        return _state(env, state).bits(limit.bit_length() // 32 + 2) % limit
    words, scale = (1, 2**24) if type(limit) is Single else (2, 2**53)
    result = float_format(limit)(_state(env, state).bits(words) % scale / scale * float(limit))
    return result if result < limit else float_format(limit)(0)


@function("MAKE-RANDOM-STATE")
def make_random_state(env: World, state: Value = None) -> Value:
    """A copy of a state, or for T a new one, which only the environment's seed makes repeatable."""
    if state is not T:
        return copy.copy(_state(env, state))
    return RandomState(
        int.from_bytes(os.urandom(8)) if env.seed is None else _state(env, None).bits(2)
    )
