"""Tables and the searches on real numbers, under rules that draw a game: repetition and a clock."""

from functools import cache
from random import Random
from typing import NamedTuple

import pytest

import pysearch
from pysearch import CHANCE
from pysearch.engine import GameError, RepetitionError
from pysearch.games import Chess
from tests.tables.loops import Loop, trait

WAYS = [{"interpret": True}, {"threads": 2}]


class Duel(NamedTuple):
    """A small graph with cycles, in which a third occurrence is a draw."""

    seed: int
    node: int = 0

    turn, result = Loop.turn, Loop.result

    def moves(self):
        return [0, 1] if self.node < 4 else []

    def play(self, move):
        return type(self)(self.seed, trait(self, 10 + move, 6))

    def estimate(self):
        return self.result()

    def repetition_limit(self):
        return 3


@pysearch.compiled
class Dicey(Duel):
    def turn(self):
        return trait(self, 1, 3) - 1

    def odds(self):
        return [0.25, 0.75]


@pysearch.compiled
class Party(Duel):
    def turn(self):
        return trait(self, 1, 3)

    def result(self):
        return trait(self, 4, 9), trait(self, 5, 9), trait(self, 6, 9)


def lines(game, count):
    """Random games so far, with a choice to make at their end."""
    for seed in range(count):
        random, line = Random(seed), (game(seed),)
        for _ in range(6):
            if not is_over(longer := (*line, line[-1].play(random.randrange(2)))):
                line = longer
        if line[-1].turn() != CHANCE:
            yield line


def is_over(line):
    return not line[-1].moves() or line.count(line[-1]) == 3


@cache
def payoffs(kind, line, depth):
    """Max-n over whole lines, which between two opposed players is expectiminimax."""
    position = line[-1]
    if is_over(line) or depth == 0:
        result = position.result()
        result = result if isinstance(result, tuple) else (result, -result)
        return (0, 0, 0)[: len(result)] if line.count(position) == 3 else result
    turn = position.turn()
    below = [payoffs(kind, (*line, position.play(m)), depth - (turn != CHANCE)) for m in (0, 1)]
    if turn == CHANCE:
        return tuple(0.25 * first + 0.75 * second for first, second in zip(*below, strict=True))
    return max(below, key=lambda each: each[turn])


def worths(line, depth=99):
    position = line[-1]
    children = {move: (*line, position.play(move)) for move in (0, 1)}
    return {m: payoffs(type(position), c, depth - 1)[position.turn()] for m, c in children.items()}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("game", [Dicey, Party])
def test_chance_and_payoffs_follow_the_rule_on_repetition(game, way):
    for *past, position in lines(game, 40):
        for depth in 2, 4, 99:
            analysis = pysearch.analyze(position, depth, history=past, **way)
            assert analysis.values == worths((*past, position), depth)
        assert analysis.exact
        solution = pysearch.solve(position, **way)
        assert solution.value == max(worths((position,)).values())


def test_paranoid_search_follows_it_too():
    *past, position = next(
        line for line in lines(Party, 40) if line.count(line[-1].play(0)) == 2
    )  # fmt: skip
    analysis = pysearch.analyze(position, 1, method="paranoid", history=past, interpret=True)
    assert analysis.values[0] == 0 != position.play(0).result()[position.turn()]


@pytest.mark.parametrize("way", WAYS)
def test_what_monte_carlo_search_solves_is_true_under_the_rule(way):
    solved = 0
    for *past, position in lines(Dicey, 40):
        analysis = pysearch.analyze(position, simulations=300, history=past, **way)
        for move in analysis.solved:
            solved += position.play(move) in past
            assert analysis.values[move] == pytest.approx(worths((*past, position))[move])
    assert solved > 10


def test_a_table_with_dice_is_refused_under_the_rule():
    with pytest.raises(GameError, match="repetition_limit"):
        pysearch.tabulate(Dicey(1))


def test_what_a_table_solves_is_true_after_any_history():
    changed = doubted = 0
    for *past, position in lines(Duel, 300):
        table = pysearch.tabulate(position, interpret=True)
        analysis = pysearch.analyze(position, history=past, table=table)
        expected = worths((*past, position))
        assert all(analysis.values[move] == expected[move] for move in analysis.solved)
        changed += max(expected.values()) != table[position].value
        doubted += not analysis.exact
        if analysis.exact:
            assert expected[pysearch.best_move(position, history=past, table=table)] == max(
                expected.values()
            )
    assert changed > 5 and doubted < 100


def with_clock(board, clock):
    return Chess.parse(f"{board} - - {clock} 99")


def test_a_mate_stands_only_if_it_comes_within_the_fifty_moves():
    board = "8/8/8/4k3/8/8/1R6/K7 w"
    plies = pysearch.solve(with_clock(board, 0)).plies
    assert pysearch.solve(with_clock(board, 100 - plies)).plies == plies
    late = pysearch.analyze(with_clock(board, 101 - plies))
    assert not late.exact and late.move not in late.solved and not late.plies
    assert pysearch.solve(with_clock(board, 96))[::2][:2] == (0, None)
    with pytest.raises(RepetitionError, match="count at 0"):
        pysearch.Engine(memory=8 << 20).solve(with_clock(board, 101 - plies))


def test_a_pawn_moves_in_time_to_keep_its_win():
    start = with_clock("8/8/8/8/8/k7/6P1/6K1 w", 99)
    assert start.play(pysearch.solve(start).move).clock == 0
    assert pysearch.solve(start).value == 1


def test_a_search_does_not_look_up_a_win_that_comes_too_late():
    engine, start = pysearch.Engine(), Chess.parse("8/8/8/4k3/8/8/8/4K2R w K - 95 99")
    table = engine.tabulate(start._replace(castling=0))
    assert engine.analyze(start._replace(clock=0), 2, table=table).plies
    assert not engine.analyze(start, 2, table=table).plies
    assert not engine.analyze(start, 2, table=table, interpret=True).plies
