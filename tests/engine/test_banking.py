"""Solving for the value in games of points, where positions share entries whatever is banked."""

from typing import NamedTuple

import pytest

import pysearch
from tests.engine.graphs import Graph, fan, minimax, step, trait, worths


@pysearch.compiled
class Scored(NamedTuple):
    """A random graph in which each move wins or loses some points."""

    seed: int
    width: int
    level: int
    node: int = 0
    lead: float = 0.0

    turn, moves = Graph.turn, Graph.moves

    def play(self, move):
        return type(self)(*step(self, move), self.lead + trait(self, 70 + move, 9) / 2 - 2)

    def result(self):
        return self.lead + Graph.result(self)

    def banked(self):
        return self.lead, (self.seed, self.width, self.level, self.node)


class Bounded(Scored):
    def bounds(self):
        lead, reach = -self.lead if self.turn() else self.lead, 2 * self.level + 4
        return (lead - reach, 0), (lead + reach, 0 if lead + reach > 0 else 99)


@pytest.mark.parametrize("way", [{"interpret": True}, {"threads": 1}, {"threads": 2}])
@pytest.mark.parametrize("game", [Scored, pysearch.compiled(Bounded)])
def test_values_are_those_of_minimax_and_plies_are_still_found(game, way):
    for position in filter(fan, (game(seed, 4, 8) for seed in range(25))):
        solution, expected = pysearch.solve(position, plies=False, **way), minimax(position)
        assert solution.value == expected.value == worths(position)[solution.move].value
        assert pysearch.solve(position, **way).plies == expected.plies


def test_it_saves_nodes():
    class Unbanked(Scored):
        banked = None

    fewer, more = (
        pysearch.solve(game(3, 30, 24), plies=False, interpret=True) for game in (Scored, Unbanked)
    )
    assert fewer.value == more.value and fewer.nodes < more.nodes


def test_a_wrong_bank_is_found():
    class Doubled(Scored):
        _pysearch_compiled = False

        def banked(self):
            return 2 * self.lead, self[:4]

    assert pysearch.check_game(Scored(3, 4, 6), 5) == []
    assert "banked() has the same key" in str(*pysearch.check_game(Doubled(3, 4, 6), 5))
