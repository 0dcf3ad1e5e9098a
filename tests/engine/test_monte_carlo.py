"""Monte Carlo tree search: its proofs against plain searches, and its promises about play."""

import random
import threading
import time
from typing import NamedTuple

import pytest

import pysearch
from pysearch import CHANCE
from pysearch.engine import GameError, prepare
from pysearch.engine.searcher import Searcher
from pysearch.games import Connect4, Gomoku
from tests.engine import dice_graphs, graphs
from tests.engine.dice_graphs import DiceGraph, PartyGraph, unfinished


class Duel(graphs.Graph):
    def play(self, move):
        return type(self)(*graphs.step(self, move))


GAMES = [Duel, DiceGraph, PartyGraph]
MARKED = {game: pysearch.compiled(type(game.__name__, (game,), {})) for game in GAMES}
WAYS = [{"interpret": True}, {"threads": 1}, {"threads": 2}]


def sign(number):
    return (number > 0) - (number < 0)


@pytest.mark.parametrize("way", WAYS)
def test_proven_wins_and_losses_are_true(way):
    proofs = 0
    for position in unfinished(Duel if "interpret" in way else MARKED[Duel], 40, level=10):
        analysis = pysearch.analyze(position, simulations=150, **way)
        expected = graphs.worths(graphs.Graph(*position))
        for move, plies in analysis.plies.items():
            proofs += plies > 2
            assert sign(analysis.values[move]) == expected[move].sign
        for move in analysis.solved:
            worth = expected[move]
            assert (analysis.values[move], analysis.plies.get(move)) == (worth.value, worth.plies)
    assert proofs > 20


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("game", [DiceGraph, PartyGraph])
def test_a_small_game_with_dice_or_payoffs_ends_exact(game, way):
    solved = 0
    for position in unfinished(game if "interpret" in way else MARKED[game], 30, level=3):
        analysis = pysearch.analyze(position, simulations=300, **way)
        expected = dice_graphs.worths(position)
        for move in analysis.solved:
            solved += bool(position.play(move).moves())
            assert analysis.values[move] == pytest.approx(expected[move])
    assert solved > 10


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_gives_the_same_search_as_python_and_as_machine_code(game):
    for position in unfinished(MARKED[game], 8, level=14):
        options = {"simulations": 100, "seed": 7, "threads": 1}
        ours, theirs = (pysearch.analyze(position, **options, interpret=way) for way in (0, 1))
        assert (ours.compiled, theirs.compiled) == (True, False)
        assert (ours[:-1], ours.visits) == (theirs[:-1], theirs.visits)


@pytest.mark.parametrize("way", WAYS)
def test_every_simulation_is_counted_and_no_mean_is_exact(way):
    prepare(Connect4(), method="mcts")
    first, second = (pysearch.analyze(Connect4(), simulations=301, seed=n, **way) for n in (1, 2))
    assert sum(first.visits.values()) == 301
    assert first.visits != second.visits
    assert (first.exact, first.solved, first.plies, first.method) == (False, [], {}, "mcts")
    assert first.visits[first.move] == max(first.visits.values())


def test_means_are_those_of_random_play():
    class Throws(NamedTuple):
        """The sum of thirty loaded coins, each worth 1 with odds of a fifth."""

        left: int = 30
        heads: int = 0

        def turn(self):
            return CHANCE

        def moves(self):
            return [0, 1] if self.left else []

        def odds(self):
            return [0.8, 0.2]

        def play(self, move):
            return Throws(self.left - 1, self.heads + move)

        def result(self):
            return self.heads

    analysis = pysearch.analyze(Throws(), simulations=1000, interpret=True)
    assert analysis.value == pytest.approx(6, abs=0.3)
    assert analysis.values == pytest.approx({0: 5.8, 1: 6.8}, abs=0.6)
    assert 160 < analysis.visits[1] < 240


class Blind(NamedTuple):
    """Connect 4 by the four methods alone."""

    board: Connect4

    def turn(self):
        return self.board.turn()

    def moves(self):
        return self.board.moves()

    def play(self, move):
        return type(self)(self.board.play(move))

    def result(self):
        return self.board.result()


class Shuffled(Blind):
    def moves(self):
        return random.sample(moves := self.board.moves(), len(moves))


class Shared(Blind):
    def result(self):
        return 1 + self.board.result(), 1 - self.board.result()


@pytest.mark.parametrize("game", [Blind, Shuffled, Shared])
@pytest.mark.parametrize("limit", [{"seconds": 1e-6}, {"simulations": 1}, {"simulations": 60}])
def test_a_win_in_one_is_taken_and_a_loss_in_one_is_avoided(game, limit):
    for seed in range(4):
        options = {**limit, "seed": seed, "interpret": True}
        assert pysearch.Engine().best_move(game(Connect4.parse("616161")), **options) == 6
        assert pysearch.Engine().best_move(game(Connect4.parse("61616")), **options) == 6


def test_a_game_that_shuffles_its_moves_gets_true_proofs():
    analysis = pysearch.analyze(Shuffled(Connect4.parse("44553")), simulations=2000, interpret=True)
    assert set(analysis.plies) == set(range(1, 8))  # 2 and 6 cannot both be blocked
    assert set(analysis.values.values()) == {-1}


def test_with_no_estimate_a_proof_comes_first_and_then_simulations(monkeypatch):
    ran, run = [], Searcher.run

    def spy(self, algorithm, task):
        ran.append(algorithm.__name__)
        return run(self, algorithm, task)

    monkeypatch.setattr(Searcher, "run", spy)
    assert pysearch.best_move(Blind(Connect4.parse("4455")), seconds=3, interpret=True) in (3, 6)
    assert set(ran) == {"alphabeta"}
    pysearch.best_move(Blind(Connect4()), seconds=0.1, interpret=True)
    assert ran[-1] == "mcts"


def test_one_player_goes_on_past_a_score_above_zero():
    class Climb(NamedTuple):
        height: int = 0
        has_stopped: bool = False

        def turn(self):
            return 0

        def moves(self):
            return [] if self.has_stopped or self.height == 4 else ["stop", "climb"]

        def play(self, move):
            return Climb(self.height + (move == "climb"), move == "stop")

        def result(self):
            return 1 + self.height

    assert pysearch.best_move(Climb(), simulations=200) == "climb"
    assert pysearch.analyze(Climb(), simulations=200).value == 5


def test_a_full_tree_stops_growing_and_the_search_goes_on():
    engine = pysearch.Engine(threads=1, memory=1 << 20)
    assert engine.prepare(Connect4(), method="mcts")
    analysis = engine.analyze(Connect4(), simulations=50_000)
    assert (sum(analysis.visits.values()), analysis.move) == (50_000, 4)


@pytest.mark.parametrize("way", WAYS)
def test_a_watcher_sees_the_best_move_so_far_and_can_stop_it(way):
    prepare(Connect4(), method="mcts")
    stop, seen, started = threading.Event(), [], time.perf_counter()

    def watch(progress):
        seen.append(progress)
        stop.set()

    move = pysearch.best_move(Connect4(), None, 60, method="mcts", watch=watch, stop=stop, **way)
    assert {move, seen[0].move} <= set(range(1, 8))
    assert -1 < seen[0].value < 1
    assert time.perf_counter() - started < 10


def test_an_error_in_compiled_rules_reaches_the_user():
    @pysearch.compiled
    class Loaded(DiceGraph):
        def odds(self):
            return [0.3] * len(self.moves())

    with pytest.raises(GameError, match="add up to"):
        pysearch.analyze(Loaded(1, 6, 12), simulations=100)


def test_gomoku_picks_each_empty_point_once():
    position = Gomoku.parse("h8 a1 o15 o1 b1 a15")
    moves = position.moves()
    assert sorted(map(position.playout_move, range(len(moves)))) == moves


def test_playouts_use_the_games_own_pick_and_check_game_tries_it():
    class Leftmost(Blind):
        def playout_move(self, random):
            return self.moves()[0]

    class Illegal(Blind):
        def playout_move(self, random):
            return 8

    def by_the_left(position):
        while position.moves():
            position = position.play(position.moves()[0])
        return position.result()

    start = Leftmost(Connect4())
    expected = {move: by_the_left(start.play(move)) for move in start.moves()}
    assert pysearch.analyze(start, simulations=7, interpret=True).values == expected
    assert [fault.kind for fault in pysearch.check_game(Illegal(Connect4()), 1)] == ["hook"]


def test_the_trees_count_in_the_engines_memory_for_as_long_as_they_live():
    engine, used = pysearch.Engine(threads=1, memory=8 << 20), []
    assert engine.prepare(Connect4()) and engine.prepare(Connect4(), method="mcts")
    engine.solve(Connect4.parse("4455"))
    engine.analyze(Connect4(), 4)

    def watch(progress):
        used.append(engine._memory.used())

    engine.analyze(Connect4(), seconds=0.3, method="mcts", watch=watch)
    assert max(used) <= 8 << 20 and max(used) - engine._memory.used() == 2 << 20


def test_a_tree_with_no_room_for_the_first_moves_is_refused():
    class Wide(Duel):
        def moves(self):
            return list(range(self.width * (self.level == 1)))

    engine = pysearch.Engine(memory=1 << 20)
    assert sum(engine.analyze(Wide(1, 4000, 1), simulations=1).visits.values()) == 1
    with pytest.raises(pysearch.engine.LimitError, match="5,000 moves"):
        engine.analyze(Wide(1, 5000, 1), simulations=1)
