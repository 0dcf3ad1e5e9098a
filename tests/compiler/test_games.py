"""Games in many styles compile unchanged, and are searched to the values that Python finds."""

import random

import pytest

import pysearch
from pysearch.engine import prepare
from tests.compiler.games import HELD_OUT, TUNING, start
from tests.compiler.library.tables import THOROUGH

GAMES = HELD_OUT + (TUNING if THOROUGH else ["connect_four", "checkers", "reversi", "boxes"])


@pytest.mark.parametrize("name", GAMES)
def test_a_game_has_the_same_values_compiled(name):
    position, chance = start(name), random.Random(name)
    assert prepare(position)
    for _ in range(8):
        position = position.play(chance.choice(list(position.moves())[-3:]))
        if position.turn() == pysearch.CHANCE:
            position = position.play(2)
        if len(position.moves()) < 2:
            position = start(name)
    depth = 2 if len(position.moves()) < 50 else 1
    compiled = pysearch.analyze(position, depth=depth, threads=2)
    interpreted = pysearch.analyze(position, depth=depth, interpret=True)
    assert compiled.compiled and not interpreted.compiled
    assert compiled.values == interpreted.values
