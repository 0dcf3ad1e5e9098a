"""Each piece of knowledge against a search that has none."""

from fractions import Fraction
from functools import cache
from random import Random

import pytest

import pysearch
from pysearch.games import TicTacToe
from tests.games import slow_tictactoe as slow

SIZES = range(3, 8)


@cache
def sample(size):
    """Unfinished positions that plain minimax can solve, with many of those below them."""
    if size == 3:
        found = set(slow.every_3x3_position())
    else:
        found = set(slow.endings(size, 6, 24, Random(size)))
        for _ in range(3):
            found |= {position.play(move) for position in found for move in position.moves()[::2]}
    return [(position, slow.board_of(position)) for position in sorted(found) if position.moves()]


@pytest.mark.parametrize("size", SIZES)
def test_the_bounds_hold_the_true_outcome(size):
    tight = 0
    for position, cells in sample(size):
        worst, best = map(slow.rank, position.bounds())
        assert worst <= slow.rank(slow.outcome(cells)) <= best, position
        tight += worst == best
    assert tight > len(sample(size)) / 20


@pytest.mark.parametrize("size", SIZES)
def test_the_candidates_hold_a_best_move(size):
    narrowed = 0
    for position, cells in sample(size):
        outcomes, candidates = slow.outcomes(cells), position.candidates()
        assert candidates & ~position.move_mask() == 0
        kept = [slow.rank(outcome) for move, outcome in outcomes.items() if candidates >> move & 1]
        assert max(kept) == slow.rank(slow.outcome(cells)), position
        narrowed += len(kept) < len(outcomes)
    assert narrowed > len(sample(size)) / 20


@pytest.mark.parametrize("size", [4, 5, 6, 7])
def test_the_solver_agrees_with_a_search_to_the_end(size):
    """A search to a fixed depth uses neither bounds nor candidates."""
    for threads, position in enumerate(slow.endings(size, 11, 150, Random(size))):
        solution = pysearch.solve(position, threads=1 + threads % 2)
        plain = pysearch.analyze(position, depth=11, threads=1)
        assert (solution.value, solution.plies) == (plain.value, plain.plies.get(plain.move))
        assert solution.move in plain.best


def images(position):
    """The eight rotations and reflections, made square by square."""
    last = position.size - 1
    cells = [(c, r, position.owner(c, r)) for c in range(last + 1) for r in range(last + 1)]
    for _ in range(4):
        cells = [(last - r, c, owner) for c, r, owner in cells]
        for image in cells, [(r, c, owner) for c, r, owner in cells]:
            sides = (sum(1 << 8 * r + c for c, r, owner in image if owner == p) for p in (0, 1))
            yield TicTacToe(position.size, *sides)


@pytest.mark.parametrize("size", SIZES)
def test_positions_share_a_key_only_with_their_images_and_share_their_estimate(size):
    for position in slow.random_game(size, Random(size))[:-1]:
        family = set(images(position))
        assert {image.key() for image in family} == {position.key()}
        assert {image.estimate() for image in family} == {position.estimate()}
        x, o = position.key()
        assert TicTacToe(o >> 56, x, o % 2**56) in family


def test_3x3_has_its_known_765_positions_up_to_symmetry():
    assert len({position.key() for position in slow.every_3x3_position()}) == 765


@pytest.mark.parametrize("size", [5, 6, 7])
def test_the_chances_of_runs_are_those_of_tossing_coins(size):
    for position in slow.random_game(size, Random(size))[:-1]:
        cells = slow.board_of(position)
        runs = ["".join(cells[cell] for cell in run) for run in slow.straights(size, 4)]
        expected = [
            sum(
                Fraction(128, 2 ** run.count("."))
                for run in runs
                if "." in run and rival not in run
            )
            for rival in ("OX" if slow.mover(cells) == "X" else "XO")
        ]
        assert [*position.runs(position.empty())] == expected


def test_the_key_does_not_overflow_in_machine_code():
    for position in slow.random_game(7, Random(0)):
        assert all(0 <= word < 2**63 for word in position.key())
