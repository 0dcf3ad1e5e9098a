from collections import Counter
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pysearch
from pysearch.games import TicTacToe
from pysearch.games.tictactoe.bitboards import board
from tests.games import slow_tictactoe as slow

SIZES = range(3, 8)


def test_the_known_counts_of_3x3():
    @cache
    def census(position):
        if not position.moves():
            return Counter({"nodes": 1, position.result(): 1})
        return sum((census(position.play(move)) for move in position.moves()), Counter(nodes=1))

    assert census(TicTacToe()) == {"nodes": 549_946, 100: 131_184, -100: 77_904, 0: 46_080}
    assert census.cache_info().currsize == 5_478


@pytest.mark.parametrize(("size", "runs"), [(5, 28), (6, 54), (7, 88)])
def test_the_known_counts_of_runs(size, runs):
    assert TicTacToe(size, board(size), 0).points() == (runs, 0)


@pytest.mark.parametrize("size", SIZES)
@settings(max_examples=25)
@given(seed=st.integers(0))
def test_random_games_follow_the_slow_rules(size, seed):
    game = slow.random_game(size, Random(seed))
    assert slow.board_of(game[0]) == "." * size**2
    for position in game:
        cells = slow.board_of(position)
        children = slow.children(cells)
        assert position.moves() == [*children]
        assert position.over() == (not children)
        assert "XO"[position.turn()] == slow.mover(cells)
        assert position.points() == (slow.owned(cells, "X", 4), slow.owned(cells, "O", 4))
        for move in [*children][:: size * 2]:
            assert slow.board_of(position.play(move)) == children[move]
    assert position.result() == slow.result(cells)


def test_a_line_outranks_a_lead_on_points():
    position = TicTacToe.parse(
        "a1,a7,b1,b7,c1,c7,d1,d7,a2,e7,b2,f7,c2,g3,d2,g4,e1,g5,e2,a5,f1,g7", 7
    )
    assert position.points() == (5, 4)
    assert position.result() == -100


def test_every_3x3_position_is_solved_as_by_plain_minimax():
    for position in slow.every_3x3_position():
        cells, solution = slow.board_of(position), pysearch.solve(position)
        expected = slow.rank(slow.outcome(cells))
        assert slow.rank((solution.value, solution.plies)) == expected
        if position.moves():
            assert slow.rank(slow.outcomes(cells)[solution.move]) == expected


def test_the_default_move_is_a_best_one_in_every_3x3_position():
    for seed, position in enumerate(slow.every_3x3_position()):
        if position.moves():
            cells, move = slow.board_of(position), pysearch.best_move(position, seed=seed)
            assert slow.rank(slow.outcomes(cells)[move]) == slow.rank(slow.outcome(cells))


def test_the_default_move_keeps_the_value_on_4x4():
    for seed in range(4):
        for position in slow.random_game(4, Random(seed))[:-1]:
            move = pysearch.best_move(position, seed=seed)
            assert -pysearch.solve(position.play(move)).value == pysearch.solve(position).value


def test_4x4_is_a_draw_with_the_solver_and_without():
    assert pysearch.solve(TicTacToe(4)).value == 0
    analysis = pysearch.analyze(TicTacToe(4), depth=16)
    assert (analysis.exact, set(analysis.values.values())) == (True, {0})


@pytest.mark.parametrize("size", [2, 8, 0, -1])
def test_other_sizes_are_refused(size):
    with pytest.raises(pysearch.Error, match="from 3 to 7"):
        TicTacToe(size).moves()
    with pytest.raises(pysearch.Error, match="from 3 to 7"):
        TicTacToe.parse("", size)
    with pytest.raises(pysearch.Error, match="from 3 to 7"):
        pysearch.solve(TicTacToe(size))


def test_squares_are_named_as_in_chess():
    position = TicTacToe.parse("a1,c2")
    assert str(position) == "3 . . .\n2 . . O\n1 X . .\n  a b c"
    assert position.square(position.move("b3")) == "b3"
    assert position.play(position.move("b3")).owner(1, 2) == 0


@pytest.mark.parametrize("size", [5, 6, 7])
def test_the_estimate_beats_having_none(size):
    class Blind(TicTacToe):
        estimate = key = priority = None

    lead = 0
    for seed in range(4):
        position, seeing = TicTacToe(size), seed % 2
        while position.moves():
            if position.turn() == seeing:
                move = pysearch.best_move(position, depth=2, seed=seed)
            else:
                move = pysearch.best_move(Blind(*position), depth=2, seed=seed, interpret=True)
            position = position.play(move)
        lead += (position.result() > 0) - (position.result() < 0) == (-1 if seeing else 1)
    assert lead >= 3
