"""Games as people write them, run as Python."""

import math
import subprocess
import sys
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import product
from operator import xor
from typing import NamedTuple

import hy
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pysearch
from pysearch.engine import GameError, GameOverError


@dataclass(frozen=True)
class Nim:
    heaps: tuple
    player: int = 0

    def turn(self):
        return self.player

    def moves(self):
        return [(heap, left) for heap, size in enumerate(self.heaps) for left in range(size)]

    def play(self, move):
        heap, left = move
        return Nim((*self.heaps[:heap], left, *self.heaps[heap + 1 :]), 1 - self.player)

    def result(self):
        return 1 if self.player else -1


def test_nim_is_won_exactly_when_the_heaps_xor_is_not_zero():
    for heaps in product(range(1, 5), repeat=3):
        solution = pysearch.solve(Nim(heaps))
        assert solution.value == (1 if reduce(xor, heaps) else -1)
        assert solution.value < 0 or reduce(xor, Nim(heaps).play(solution.move).heaps) == 0


def test_a_game_in_hy():
    game = hy.eval(
        hy.read_many("""
            (import typing [NamedTuple])
            (defclass Pile [NamedTuple]
              (setv #^ int stones 7  #^ int player 0)
              (defn turn [self] self.player)
              (defn moves [self] (cut [:one :two] self.stones))
              (defn play [self move]
                (Pile (- self.stones (if (= move :one) 1 2)) (- 1 self.player)))
              (defn result [self] (if self.player 1 -1)))
            Pile"""),
        {"__name__": __name__, "hy": hy},
    )
    one = hy.models.Keyword("one")
    assert pysearch.solve(game())[:3] == (1, one, 5)
    assert pysearch.best_move(game()) == one
    assert pysearch.analyze(game()).best == [one]


class Choice(NamedTuple):
    """Player 0 picks from a menu of `(move, ends, number)`: a result if it ends, or an estimate."""

    menu: tuple
    picked: int = -1

    def turn(self):
        return int(self.picked >= 0)

    def moves(self):
        if self.picked < 0:
            return [move for move, _, _ in self.menu]
        return [] if self.menu[self.picked][1] else ["wait"]

    def play(self, move):
        return self if self.picked >= 0 else self._replace(picked=self.moves().index(move))

    def result(self):
        return self.menu[self.picked][2]

    estimate = result


@pytest.mark.parametrize("move", [None, False, "", (), frozenset({1}), -1, 2.5, 10**30, Nim((1,))])
def test_a_move_is_any_hashable_value(move):
    position = Choice((("lose", True, -1), (move, True, 1), ("draw", True, 0)))
    assert pysearch.solve(position).move == move
    assert pysearch.best_move(position) == move
    assert pysearch.analyze(position).values == {"lose": -1, move: 1, "draw": 0}


@given(st.lists(st.floats(-1e200, 1e200), min_size=2, max_size=5))
def test_float_estimates_come_back_exactly(numbers):
    position = Choice(tuple((move, False, number) for move, number in enumerate(numbers)))
    analysis = pysearch.analyze(position, 1)
    assert list(analysis.values.values()) == numbers
    assert analysis.value == max(numbers)


def test_wins_outrank_estimates_which_outrank_losses():
    ladder = [(True, -math.inf), (True, -2), (True, -0.5), (False, -math.inf), (False, -1e-300)]
    ladder += [(True, 0), (False, Fraction(1, 4)), (False, math.inf), (True, 0.001), (True, 10**30)]
    for top in range(2, len(ladder) + 1):
        position = Choice(tuple((move, *rung) for move, rung in enumerate(ladder[:top])))
        analysis = pysearch.analyze(position, 1)
        assert (analysis.best, analysis.value) == ([top - 1], ladder[top - 1][1])


def test_a_finished_game_has_a_value_but_no_move():
    over = Nim((0,), 1)
    assert pysearch.solve(over)[:3] == (-1, None, 0)
    assert pysearch.analyze(over)[:4] == (None, -1, [], {})
    with pytest.raises(GameOverError):
        pysearch.best_move(over)


def flawed(**methods):
    return type("Flawed", (Nim,), methods)((1, 2))


@pytest.mark.parametrize(
    ("position", "message"),
    [
        (Nim, "Nim is a class: call it"),
        ("4453", r"needs a method turn\(\), which str lacks"),
        (flawed(result=None), r"needs a method result\(\)"),
        (flawed(turn=lambda self: "X"), r"turn\(\) must return a player's number.* not 'X'"),
        (flawed(moves=lambda self: iter([])), r"moves\(\) must return a list"),
        (Choice((("a", False, math.nan), ("b", False, 0))), r"estimate\(\) must return a number"),
        (Choice((("a", False, None), ("b", False, 0))), r"estimate\(\) must return a number"),
        (Choice((("a", True, math.nan), ("b", True, 0))), r"result\(\) must return a number"),
        (Choice((("a", True, None), ("b", True, 0))), r"result\(\) must return a number"),
    ],
)
def test_a_flawed_game_is_told_what_is_wrong(position, message):
    with pytest.raises(GameError, match=message):
        pysearch.best_move(position, 1)


def test_a_python_game_never_loads_numba():
    script = """if True:
        import sys, pysearch
        pysearch.best_move(pysearch.games.Connect4(), 2, interpret=True)
        assert not {"numba", "numpy"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("method", "gives", "message"),
    [
        ("moves", lambda self: [1] if self.stones else None, "never None"),
        ("bounds", lambda self: (4, 2), r"bounds\(\) must return two pairs; .* rename it"),
        ("candidates", lambda self: [(0, 0)], r"candidates\(\) must return a mask; .* rename it"),
        ("turn", 0, "Slip.turn is not one"),
    ],
)
def test_a_common_slip_is_named(method, gives, message):
    class Slip:
        def __init__(self, stones=9):
            self.stones = stones

        def turn(self):
            return self.stones % 2

        def moves(self):
            return [1] if self.stones else []

        def play(self, move):
            return Slip(self.stones - move)

        def result(self):
            return 1

    setattr(Slip, method, gives)
    with pytest.raises(pysearch.engine.GameError, match=message):
        pysearch.solve(Slip())


@pytest.mark.parametrize("option", ["estimate", "watch", "stop"])
def test_an_option_of_the_wrong_kind_is_refused(option):
    with pytest.raises(pysearch.engine.LimitError, match=f"{option} must be a "):
        pysearch.best_move(pysearch.games.Connect4(), 1, **{option: True})
