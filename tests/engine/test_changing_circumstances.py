"""Answers stay right when the estimate, the settings, the rules or the time change under them."""

import math
from threading import Event
from typing import NamedTuple

import pytest

import pysearch
from pysearch.adapters import from_mutable
from pysearch.engine.algorithms.solver import solver
from pysearch.engine.backends.interface import Expired, Found
from pysearch.engine.game import Game
from pysearch.engine.scores import UNIT, outcome_score
from pysearch.engine.searcher import Searcher
from pysearch.games import Chess, Connect4


class Nim(NamedTuple):
    stones: int
    most: int = 3
    player: int = 0

    def turn(self):
        return self.player

    def moves(self):
        return [take for take in range(1, self.most + 1) if take <= self.stones]

    def play(self, take):
        return type(self)(self.stones - take, self.most, 1 - self.player)

    def result(self):
        return 1 if self.player else -1


class Heaps(NamedTuple):
    left: int
    right: int
    player: int = 0

    def turn(self):
        return self.player

    def moves(self):
        return [0, 1] if self.left and self.right else []

    def play(self, side):
        return Heaps(self.left - 1 + side, self.right - side, 1 - self.player)

    def result(self):
        return 0

    def key(self):
        return min(self.left, self.right), max(self.left, self.right), self.player


def lopsided(heaps):
    return heaps.left


@pytest.mark.parametrize("interpret", [True, False])
def test_a_lopsided_estimate_parts_mirror_images(interpret):
    engine = pysearch.Engine()
    assert interpret or engine.prepare(Heaps(9, 9), estimate=lopsided)
    analysis = engine.analyze(Heaps(9, 9), 4, estimate=lopsided, interpret=interpret)
    # Player 1 takes twice from the left, and player 0 does so only if the first move does.
    assert (analysis.values, analysis.compiled) == ({0: 6, 1: 7}, not interpret)


def test_another_estimate_is_not_pruned_by_the_games_own_margin():
    assert Game(Chess, None).traits.has_futility_margin
    assert not Game(Chess, lopsided).traits.has_futility_margin


def test_a_built_in_game_takes_an_estimate_that_cannot_be_compiled():
    seen = []

    def estimate(position):
        seen.append(position)
        return 5

    assert pysearch.analyze(Connect4.parse("44"), 2, estimate=estimate).value == 5
    assert seen


class KeyedNim(Nim):
    __slots__ = ()

    def key(self):
        return self.stones


def test_a_key_may_leave_out_a_setting_even_once_the_game_is_compiled():
    engine = pysearch.Engine()
    assert engine.prepare(KeyedNim(20), method="alphabeta")
    for most in 3, 2, 4, 5:
        solution = engine.solve(KeyedNim(20, most))
        assert (solution.value, solution.compiled) == (1 if 20 % (most + 1) else -1, True)


class Heap:
    def __init__(self, stones, most):
        self.stones, self.most, self.player = stones, most, 0

    def turn(self):
        return self.player

    def moves(self):
        return list(range(1, min(self.stones, self.most) + 1))

    def make(self, move):
        self.stones, self.player = self.stones - move, 1 - self.player

    def result(self):
        return 1 if self.player else -1

    def key(self):
        return self.stones


def test_so_may_the_key_of_a_board_that_is_changed_in_place():
    engine = pysearch.Engine()
    assert engine.prepare(from_mutable(Heap(20, 3)), method="alphabeta")
    for most in 3, 2, 4, 5:
        solution = engine.solve(from_mutable(Heap(20, most)))
        assert (solution.value, solution.compiled) == (1 if 20 % (most + 1) else -1, True)


class Partisan:
    """One player takes one or two stones, and the other one or three."""

    def __init__(self, stones, player=0):
        self.stones, self.player = stones, player

    def turn(self):
        return self.player

    def moves(self):
        return [take for take in (1, 2 + self.player) if take <= self.stones]

    def play(self, take):
        return Partisan(self.stones - take, 1 - self.player)

    def result(self):
        return 1 if self.player else -1

    def __eq__(self, other):
        return self.stones == other.stones

    def __hash__(self):
        return self.stones


def wins(position):
    return not all(wins(position.play(move)) for move in position.moves())


def test_an_equality_may_leave_out_the_turn():
    for position in map(Partisan, range(1, 20)):
        assert pysearch.solve(position).value == (1 if wins(position) else -1)
        assert pysearch.tabulate(position)[position].value == (1 if wins(position) else -1)


def test_a_second_game_through_one_adapter_is_compiled_too():
    class Pairs(Heap):
        def moves(self):
            return [2] * (self.stones > 1)

    engine = pysearch.Engine()
    for board, value in (Heap(20, 3), -1), (Pairs(6, 2), 1):
        assert engine.prepare(from_mutable(board), method="alphabeta")
        solution = engine.solve(from_mutable(board))
        assert (solution.value, solution.compiled) == (value, True)


class Party(NamedTuple):
    stones: int
    players: int
    player: int = 0

    def turn(self):
        return self.player

    def moves(self):
        return [1, 0] if self.stones else []

    def play(self, take):
        return Party(self.stones - take, self.players, (self.player + 1) % self.players)

    def result(self):
        if self.players == 2:
            return 1 if self.player else -1
        return tuple(int(seat == self.player) for seat in range(self.players))


def test_a_search_for_three_players_does_not_change_a_later_one_for_two():
    engine = pysearch.Engine()
    assert engine.analyze(Party(2, 3), 4).method == "maxn"
    assert engine.analyze(Party(9, 2), 1).method == "alphabeta"


PRIZE = 1


class PrizeNim(Nim):
    __slots__ = ()

    def result(self):
        return PRIZE if self.player else -PRIZE


def test_rules_that_changed_while_they_were_compiled_are_not_run(monkeypatch):
    engine, start = pysearch.Engine(), PrizeNim(9)
    game = engine._game(start, None, 0)
    game.compile(solver, start)
    finished, game.native = game.native, None
    monkeypatch.setitem(globals(), "PRIZE", 7)
    run = Searcher.run

    def run_once_the_compiler_is_done(searcher, algorithm, task):
        game.native = finished
        return run(searcher, algorithm, task)

    monkeypatch.setattr(Searcher, "run", run_once_the_compiler_is_done)
    assert engine.solve(start).value == 7


def test_a_tuples_attributes_are_part_of_its_key():
    class Pile(tuple):
        def __new__(cls, stones, player):
            pile = super().__new__(cls, [stones])
            pile.player = player
            return pile

        def turn(self):
            return self.player

        def moves(self):
            return [take for take in (1, 2) if take <= self[0]]

        def play(self, take):
            return Pile(self[0] - take, 1 - self.player)

        def result(self):
            return 1

    assert pysearch.analyze(Pile(7, 0), 20).values == {1: 1, 2: 1}


def test_playing_a_move_may_write_on_it():
    class Take:
        def __init__(self, count):
            self.count = count

    class Noting(Nim):
        def moves(self):
            return [*map(Take, super().moves())]

        def play(self, take):
            take.before = self.stones
            return super().play(take.count)

    assert pysearch.best_move(Noting(10)).count == 2
    assert sum(take.count for take in pysearch.analyze(Noting(10)).line) == 10


def test_a_move_may_be_a_function():
    class Acting(Nim):
        def moves(self):
            return [lambda take=take: Nim.play(self, take) for take in super().moves()]

        def play(self, action):
            return action()

    assert pysearch.solve(Acting(10)).move().stones == 8


class Maze(NamedTuple):
    """From room 0, player 0 can draw at 3, or go to 1, where player 1's only move loses."""

    room: int

    def turn(self):
        return int(self.room == 1)

    def moves(self):
        return {0: [1, 3], 1: [2]}.get(self.room, [])

    def play(self, room):
        return Maze(room)

    def result(self):
        return int(self.room == 2)

    def repetition_limit(self):
        return 2


def test_perfect_play_heeds_the_history():
    assert pysearch.analyze(Maze(0), seconds=math.inf).values == {1: 1, 3: 0}
    assert pysearch.analyze(Maze(0), seconds=math.inf, history=[Maze(1)]).values == {1: 0, 3: 0}


def solver_expires_once(monkeypatch, score, move):
    run, pending = Searcher.run, [Expired(score, move)]

    def running(searcher, algorithm, task):
        if algorithm is solver and pending:
            raise pending.pop()
        return run(searcher, algorithm, task)

    monkeypatch.setattr(Searcher, "run", running)


class Solvable(Nim):
    def worth_solving(self):
        return True


def test_a_win_that_is_not_the_soonest_has_a_line(monkeypatch):
    monkeypatch.setattr("pysearch.engine.methods.iterative_deepening.LONGEST_GLANCE", 0)
    solver_expires_once(monkeypatch, outcome_score(UNIT, 9), 2)
    analysis = pysearch.analyze(Solvable(10), seconds=60, interpret=True)
    assert (analysis.move, sum(analysis.line)) == (2, 10)


def test_a_win_that_the_solver_proves_early_is_bettered_while_there_is_time(monkeypatch):
    monkeypatch.setattr("pysearch.engine.methods.iterative_deepening.LONGEST_GLANCE", 0)
    solver_expires_once(monkeypatch, outcome_score(UNIT, 9), 1)
    position = pysearch.games.Connect4.parse("4455")  # 3 or 6 wins in three plies
    assert pysearch.best_move(position, seconds=60, interpret=True) in (3, 6)


def test_an_unfinished_solver_does_not_replace_a_wider_win(monkeypatch):
    class Wide(Solvable):
        def moves(self):
            return [1, self.stones] if self.stones > 1 else super().moves()

        def result(self):
            return 5 * super().result()

    monkeypatch.setattr("pysearch.engine.methods.iterative_deepening.LONGEST_GLANCE", 0)
    solver_expires_once(monkeypatch, outcome_score(UNIT, 9), 1)
    assert pysearch.best_move(Wide(30), seconds=60, interpret=True) == 30


@pytest.mark.parametrize(("first", "best"), [(1, 2), (2, 1)])
def test_half_a_depth_counts_only_if_it_began_with_the_last_best_move(monkeypatch, first, best):
    def run(searcher, algorithm, task):
        if task.depth == 1:
            return Found(0, 2, False)
        raise Expired(-5, 1, first)

    monkeypatch.setattr(Searcher, "run", run)
    assert pysearch.best_move(Nim(10), depth=3, stop=Event()) == best
