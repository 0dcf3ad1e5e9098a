"""Expectiminimax, max-n and paranoid search, held to plain versions on random graphs."""

import math
import pickle
import re
from fractions import Fraction
from random import Random
from typing import NamedTuple

import pytest

import pysearch
from pysearch import CHANCE
from pysearch.engine import GameError, LimitError, roll
from tests.engine.dice_graphs import (
    CappedGraph,
    DiceGraph,
    PartyGraph,
    RangedGraph,
    RegularGraph,
    reference,
    unfinished,
    worths,
)
from tests.engine.graphs import TREE, trait

GAMES = [DiceGraph, RangedGraph, RegularGraph, PartyGraph, CappedGraph]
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


def test_a_timed_search_of_a_small_game_ends_exact(game, way):
    for position in unfinished(game, 6):
        analysis = pysearch.analyze(position, seconds=60, **way)
        assert (analysis.exact, analysis.values) == (True, worths(position))


@pytest.mark.parametrize("game", [RangedGraph, RegularGraph])
def test_threads_that_really_share_a_search_agree(game):
    for position in unfinished(MARKED[game], 3, level=22, width=150):
        analysis = pysearch.analyze(position, 12, threads=2)
        assert analysis.values == worths(position, 12)


def test_ties_in_max_n_go_to_the_first_move_unless_there_is_a_seed():
    ties = 0
    for position in unfinished(CappedGraph, 60):
        expected = worths(position, 2)
        best = [move for move in expected if expected[move] == max(expected.values())]
        if position.turn() != CHANCE and len(best) > 1:
            ties += 1
            assert pysearch.best_move(position, 2, interpret=True) == best[0]
            seeded = {pysearch.best_move(position, 2, seed=n, interpret=True) for n in range(30)}
            assert seeded == set(best)
    assert ties


def test_paranoid_search_has_everyone_else_minimise(way):
    game = PartyGraph if "interpret" in way else MARKED[PartyGraph]
    for position in unfinished(game, 20):
        player = max(position.turn(), 0)
        analysis = pysearch.analyze(position, 4, method="paranoid", **way)
        assert (analysis.method, analysis.values) == ("paranoid", worths(position, 4, player))
        solution = pysearch.solve(position, method="paranoid", **way)
        assert solution.value == reference(position, None, player)[player]


class Sober(PartyGraph):
    """The same with no dice, so that the search begins as alpha-beta."""

    odds = None

    def turn(self):
        return trait(self, 3, 3)


class Blind(Sober):
    estimate = None


@pytest.mark.parametrize("game", [Sober, Blind])
def test_a_search_that_meets_payoffs_starts_again(game):
    for position in unfinished(game, 12):
        solution = pysearch.Engine().solve(position, interpret=True)
        assert (solution.method, solution.value) == ("maxn", reference(position)[position.turn()])
        fearful = pysearch.Engine().solve(position, method="paranoid", interpret=True)
        assert fearful.value == reference(position, None, position.turn())[position.turn()]


@pytest.mark.parametrize(("plain", "pruned"), [(DiceGraph, RangedGraph), (PartyGraph, CappedGraph)])
def test_a_promise_saves_nodes(plain, pruned):
    def nodes(game):
        return sum(pysearch.solve(p, interpret=True).nodes for p in unfinished(game, 20, 10, TREE))

    assert nodes(pruned) < 0.95 * nodes(plain)


def test_a_range_is_not_trusted_for_another_estimate():
    class Bolder(DiceGraph):
        def estimate(self):
            return 100 * DiceGraph.estimate(self)

    for position in unfinished(RangedGraph, 20):
        analysis = pysearch.analyze(position, 3, estimate=Bolder.estimate, interpret=True)
        assert analysis.values == worths(Bolder(*position), 3)


class Bet(NamedTuple):
    """Player 0 may stay, for nothing, or bet on a throw."""

    chances: tuple = (0.25, 0.75)
    prizes: tuple = (8, -2)
    stage: object = "choose"

    def turn(self):
        return CHANCE if self.stage == "bet" else 0

    def moves(self):
        return {"choose": ["stay", "bet"], "bet": [0, 1]}.get(self.stage, [])

    def odds(self):
        return self.chances

    def play(self, move):
        return self._replace(stage=move)

    def result(self):
        return 0 if self.stage == "stay" else self.prizes[self.stage]


def test_one_player_maximises_the_average():
    assert pysearch.solve(Bet())[:3] == (0.5, "bet", None)
    assert pysearch.solve(Bet((Fraction(1, 8), Fraction(7, 8))))[:2] == (0, "stay")
    assert pysearch.analyze(Bet(stage="bet"))[:4] == (None, 0.5, [], {0: 8, 1: -2})
    assert pysearch.solve(Bet(stage=1))[:3] == (-2, None, None)
    assert pysearch.best_move(Bet()) == "bet"


def test_what_a_result_says_of_itself_survives_pickling():
    analysis = pickle.loads(pickle.dumps(pysearch.analyze(Bet(), simulations=9)))
    assert (len(analysis), analysis.method, set(analysis.visits)) == (11, "mcts", {"stay", "bet"})
    assert repr(analysis).startswith("Analysis(move='bet'")


def test_roll_follows_the_odds():
    random = Random(0)
    assert 200 < [roll(Bet(stage="bet"), random) for _ in range(1000)].count(0) < 300


class Reroll(NamedTuple):
    """A 2 is thrown again, for as long as it takes. Then 0 is worth 3, and 1 is worth 0."""

    face: int = 2

    def turn(self):
        return CHANCE

    def moves(self):
        return [0, 1, 2] if self.face == 2 else []

    def odds(self):
        return [1 / 6, 1 / 3, 1 / 2]

    def play(self, move):
        return Reroll(move)

    def result(self):
        return 3 - 3 * self.face


def test_dice_that_can_be_thrown_for_ever_still_have_a_value():
    assert pysearch.analyze(Reroll(), 1).value == pytest.approx(1, abs=1e-12)


def flawed(base=Bet, *fields, **methods):
    return type("Flawed", (base,), methods)(*fields)


FLAWS = [
    (Bet((0.5, 0.6)), "odds", "add up to 1.1"),
    (Bet((1.5, -0.5)), "odds", "negative"),
    (Bet((math.nan, 1)), "odds", "add up to nan"),
    (Bet((1,)), "odds", "one (probability )?for each"),
    (flawed(odds=None), "turn", "odds"),
    (flawed(value_range=lambda self: (-1, 1)), "bounds", "value_range"),
    (Bet(prizes=((1, 2), 3)), "protocol", "result"),
    (flawed(Sober, 1, 6, 8, result=lambda self: 1, estimate=None), "turn", r"turn\(\) \w+ 2"),
    (flawed(Sober, 1, 6, 8, max_total=lambda self: 5), "bounds", "max_total"),
]


@pytest.mark.parametrize(("position", "kind", "message"), FLAWS)
def test_a_flaw_is_an_error_and_check_game_finds_it(position, kind, message):
    with pytest.raises(GameError, match=message):
        pysearch.solve(position)
    (fault,) = pysearch.check_game(position)
    assert fault.kind == kind
    assert re.search(message, fault.problem)


def test_check_game_finds_a_play_that_rolls_its_own_dice():
    random = Random(0)
    position = flawed(play=lambda self, move: self._replace(stage=random.randrange(2)))
    (fault,) = pysearch.check_game(position)
    assert "dice belong in a chance node" in fault.problem


def test_check_game_finds_a_key_that_hides_a_difference():
    position = flawed(DiceGraph, 1, 6, 8, key=lambda self: self.level)
    assert [fault.kind for fault in pysearch.check_game(position, 5)] == ["key"]


@pytest.mark.parametrize("game", [RangedGraph, CappedGraph, Blind])
def test_check_game_passes_a_sound_game(game):
    assert pysearch.check_game(game(1, 6, 8), 10) == []


@pytest.mark.parametrize(
    ("position", "options", "error", "message"),
    [
        (Bet(), {"method": "minimax"}, LimitError, "one of alphabeta, expectiminimax"),
        (Bet(), {"method": "alphabeta"}, GameError, "with chance"),
        (Sober(1, 6, 8), {"method": "alphabeta"}, GameError, "with payoffs"),
        (Bet(), {"method": "maxn", "simulations": 5}, LimitError, "for the method mcts"),
        (Bet(), {"simulations": 0}, LimitError, "whole number"),
        (Bet(), {"method": "mcts", "depth": 2}, LimitError, "no depth"),
        (Bet(), {"method": "mcts", "seconds": math.inf}, LimitError, "finite time"),
        (Bet(stage="bet"), {}, GameError, "the dice decide"),
        (Bet(prizes=(math.inf, -math.inf)), {}, GameError, "no average"),
        (flawed(result=lambda self: (0,) * 17), {}, GameError, "at most 16 players"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(position, options, error, message):
    with pytest.raises(error, match=message):
        pysearch.best_move(position, **options)


@pytest.mark.parametrize(("throws", "is_exact"), [(64, True), (65, False)])
def test_a_value_that_stops_short_of_the_last_throw_is_not_exact(throws, is_exact):
    class Run(NamedTuple):
        left: int

        def turn(self):
            return CHANCE if self.left else 0

        def moves(self):
            return [0] * (self.left > 0)

        def odds(self):
            return [1]

        def play(self, move):
            return Run(self.left - 1)

        def result(self):
            return 1

    analysis = pysearch.analyze(Run(throws), 1)
    assert analysis.exact == is_exact == (analysis.value == 1)
