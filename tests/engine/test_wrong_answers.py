"""Games that once got a wrong answer in silence. Each now gets the right one, or is refused."""

import copy
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lisp
import pysearch
from pysearch.engine import GameError
from pysearch.games import Connect4
from tests.engine.test_protocol import Choice


class Misere(NamedTuple):
    stones: int
    player: int

    def turn(self):
        return self.player

    def moves(self):
        return [take for take in (1, 2, 3) if take <= self.stones]

    def play(self, take):
        return type(self)(self.stones - take, 1 - self.player)

    def result(self):
        return -1 if self.player else 1


class Normal(Misere):
    def result(self):
        return 1 if self.player else -1

    def estimate(self):
        return 7


class Choosing(Misere):
    def moves(self):
        return ["misere", "normal"]

    def play(self, move):
        return (Misere if move == "misere" else Normal)(self.stones, 1)


@pytest.mark.parametrize("is_compiled", [False, True])
def test_each_phase_of_a_game_has_its_own_entries_and_its_own_estimate(is_compiled):
    """From eight stones the mover loses if the last one wins, and wins if it loses."""
    game = type("Phases", (Choosing,), {})
    position = (pysearch.compiled(game) if is_compiled else game)(8, 0)
    for _ in range(2):  # the first call has yet to meet the other classes
        assert pysearch.analyze(position, 2).values == {"misere": 0, "normal": 7}
        analysis = pysearch.analyze(position, 10)
        assert analysis.values == {"misere": -1, "normal": 1}
    assert analysis.compiled == is_compiled
    assert pysearch.solve(position)[:2] == (1, "normal")


def menu(*numbers, ends=True):
    return Choice(tuple((move, ends, number) for move, number in enumerate(numbers)))


@given(st.lists(st.floats(allow_nan=False), min_size=2, max_size=4), st.booleans())
def test_every_float_keeps_its_value_and_its_order(numbers, ends):
    analysis = pysearch.analyze(menu(*numbers, ends=ends), 1)
    assert list(analysis.values.values()) == numbers
    assert analysis.best == [move for move, number in enumerate(numbers) if number == max(numbers)]


@pytest.mark.parametrize(
    "pair",
    [
        (1e-45, 2e-45),
        (1e250, 2e250),
        (10**30, 10**30 + 1),
        (np.int8(-128), np.int8(-1)),
        (np.float32(1), np.float32(2)),
        (np.False_, np.True_),
        (Fraction(1, 3), Fraction(1, 3) + Fraction(1, 10**30)),
    ],
)
def test_the_greater_result_is_chosen(pair):
    solution = pysearch.solve(menu(*pair))
    assert (solution.move, solution.value) == (1, pytest.approx(float(pair[1]), rel=1e-15, abs=0))


@pytest.mark.parametrize("number", [10**400, Fraction(1, 10**400)])
def test_a_result_beyond_the_floats_is_refused(number):
    with pytest.raises(GameError, match="within the range of a float"):
        pysearch.solve(menu(0, number))


class Row:
    def __init__(self):
        self.cells, self.player = [None] * 6, 0

    def turn(self):
        return self.player

    def moves(self):
        return [index for index, cell in enumerate(self.cells) if cell is None]

    def result(self):
        return 1

    def fill(self, move):
        self.cells[move], self.player = self.player, 1 - self.player
        return self


@pytest.mark.parametrize(
    "play",
    [
        Row.fill,
        lambda self, move: copy.copy(self).fill(move),
        lambda self, move: (copy.deepcopy(self) if self.cells[0] is None else self).fill(move),
    ],
    ids=["in place", "a shallow copy", "only later"],
)
def test_a_play_that_changes_its_position_is_refused_and_harms_nothing(play):
    position = type("Changing", (Row,), {"play": play})()
    with pytest.raises(GameError, match="must leave its position as it was"):
        pysearch.solve(position)
    assert vars(position) == vars(Row())


@pytest.mark.parametrize("name", ["estimate", "result", "stones_worth", "_worth"])
def test_a_subclass_that_its_own_moves_would_lose_is_refused(name):
    class Base(Misere):
        _worth = 0

        def play(self, take):
            return Base(self.stones - take, 1 - self.player)

    with pytest.raises(GameError, match=rf"Variant\.{name} would be ignored.*type\(self\)"):
        pysearch.analyze(type("Variant", (Base,), {name: lambda self: 1})(9, 0), 2)
    opening = type("Opening", (Base,), {"moves": lambda self: [1]})
    assert pysearch.solve(opening(6, 0))[:2] == (1, 1)  # it leaves five, which lose


def test_a_subclass_of_a_built_in_game_has_its_own_estimate():
    class Flat(Connect4):
        def estimate(self):
            return 3

    assert set(pysearch.analyze(Flat(), 2).values.values()) == {3}


def test_moves_may_be_lists():
    class Listed(Misere):
        def moves(self):
            return [[take] for take in super().moves()]

        def play(self, move):
            return super().play(move[0])

    analysis = pysearch.analyze(Listed(4, 0))
    assert list(analysis.values.items()) == [([1], -1), ([2], -1), ([3], 1)]
    assert (analysis.move, analysis.values[[3]], analysis.plies[[3]]) == ([3], 1, 2)


def test_a_timed_line_reaches_its_depth():
    position = Connect4.parse("1")
    for step in range(40):
        analysis = pysearch.analyze(position, 40, 0.01 + step / 2000, interpret=True)
        assert len(analysis.line) == analysis.depth


def test_one_error_catches_both_packages():
    with pytest.raises(pysearch.Error) as caught:
        pysearch.maximin([])
    assert isinstance(caught.value, lisp.TreeError)
    assert all(issubclass(error, pysearch.Error) for error in (lisp.LispError, lisp.ReadError))
