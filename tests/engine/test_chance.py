"""Expectiminimax, max-n and paranoid search, held to plain versions on random graphs."""

import pytest

import pysearch
from pysearch import CHANCE

from .dice_graphs import (
    CappedGraph,
    DiceGraph,
    PartyGraph,
    RangedGraph,
    reference,
    unfinished,
    worths,
)

GAMES = [DiceGraph, RangedGraph, PartyGraph, CappedGraph]
MARKED = {game: pysearch.compiled(type(game.__name__, (game,), {})) for game in GAMES}
WAYS = {"python": {"interpret": True}, "compiled": {"threads": 1}, "threaded": {"threads": 2}}


@pytest.fixture(params=WAYS)
def way(request):
    return WAYS[request.param]


@pytest.fixture(params=GAMES)
def game(request, way):
    return request.param if "interpret" in way else MARKED[request.param]


def test_values_at_a_depth_are_those_of_the_plain_search(game, way):
    for position in unfinished(game, 30):
        for depth in 3, 1, 4:
            analysis = pysearch.analyze(position, depth, **way)
            expected = worths(position, depth)
            assert analysis.values == expected
            assert analysis.value == reference(position, depth)[max(position.turn(), 0)]
            assert analysis.compiled == ("interpret" not in way)
            if position.turn() != CHANCE:
                assert analysis.best == [m for m in expected if expected[m] == analysis.value]
                assert expected[pysearch.best_move(position, depth, **way)] == analysis.value


def test_solve_gives_the_expected_result(game, way):
    for position in unfinished(game, 30, level=12):
        solution = pysearch.solve(position, **way)
        assert solution.value == reference(position)[max(position.turn(), 0)]
        assert solution.plies is None
        if position.turn() == CHANCE:
            assert solution.move is None
        else:
            assert worths(position)[solution.move] == solution.value
