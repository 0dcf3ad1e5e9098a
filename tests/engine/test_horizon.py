"""Quiescence and repetition against plain versions, on random graphs with cycles."""

from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pysearch
from pysearch.engine.protocol import MAX_QUIESCENCE
from tests.engine.graphs import Worth, noise

MODES = {"python": {"interpret": True}, "compiled": {"threads": 1}, "threads": {"threads": 2}}


@pysearch.compiled
class Maze(NamedTuple):
    """Rooms on levels. A quiet move stays on its level, so it may repeat, and a noisy one drops."""

    seed: int
    width: int
    level: int
    room: int = 0
    quiet: int = 0  # the plies since the last drop

    def trait(self, salt, kinds):
        return noise(noise(self.seed + 1000 * self.level, 0) ^ self.room, salt) % kinds

    def turn(self):
        return self.trait(3, 2)

    def moves(self):
        return [] if self.level == 0 or self.trait(1, 12) == 0 else [*range(1 + self.trait(2, 3))]

    def noisy_moves(self):
        return [move for move in self.moves() if self.trait(10 + move, 3) == 0]

    def must_move(self):
        return self.trait(6, 5) == 0

    def play(self, move):
        room = self.trait(20 + move, self.width)
        if self.must_move() or move in self.noisy_moves():
            return type(self)(self.seed, self.width, self.level - 1, room, 0)
        return type(self)(self.seed, self.width, self.level, room, self.quiet + 1)

    def result(self):
        return self.trait(4, 5) - 2

    def estimate(self):
        return (self.trait(5, 41) - 20) / 4

    def key(self):
        return self.seed, self.width, self.level, self.room

    def repetition_limit(self):
        return 3


class CountedMaze(Maze):
    """The same, with every hook that lets the table and a timed search do more."""

    def reversible_plies(self):
        return self.quiet

    def priority(self, move):
        return int(move in self.noisy_moves())

    def max_margin(self):
        return 2

    def null_move(self):
        return None

    def futility_margin(self):
        return 1


def plain(position, depth, earlier, noisy_plies=MAX_QUIESCENCE):
    """What a position that some moves have led to is worth, given the keys of those before it."""
    sign = -1 if position.turn() else 1
    if not position.moves():
        result = sign * position.result()
        return Worth((result > 0) - (result < 0), result, 0)
    if position.key() in earlier:
        return Worth(0, 0, 0)
    if depth:
        return max(worths(position, position.moves(), depth, earlier).values())
    standing = Worth(0, sign * position.estimate(), 0)
    if not noisy_plies:
        return standing
    if position.must_move():
        return max(worths(position, position.moves(), 0, (), noisy_plies - 1).values())
    noisy = worths(position, position.noisy_moves(), 0, (), noisy_plies - 1)
    return max([standing, *noisy.values()])


def worths(position, moves, depth, earlier, noisy_plies=MAX_QUIESCENCE):
    found = {}
    for move in moves:
        child = position.play(move)
        line = (*earlier, position.key()) if depth else ()
        worth = plain(child, max(depth - 1, 0), line, noisy_plies)
        sign, value, haste = worth if child.turn() == position.turn() else (-x for x in worth)
        found[move] = Worth(sign, value, haste - sign)
    return found


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("game", [Maze, CountedMaze])
@given(st.integers(0, 10**6), st.sampled_from([3, 6, 40]), st.integers(1, 4), st.randoms())
def test_a_fixed_depth_equals_plain_minimax(game, mode, seed, width, level, random):
    """Each position of a game is asked about with its past, after a timed search of the table."""
    position, past = game(seed, width, level), []
    while position.moves() and len(past) < 4:
        options = {"history": past, **MODES[mode]}
        pysearch.best_move(position, seconds=0.002, **options)
        depth = random.randint(1, 6)
        right = worths(position, position.moves(), depth, [each.key() for each in past])
        analysis = pysearch.analyze(position, depth, **options)
        assert analysis.values == {move: worth.value for move, worth in right.items()}
        assert analysis.plies == {move: worth.plies for move, worth in right.items() if worth.sign}
        assert right[pysearch.best_move(position, depth, **options)] == max(right.values())
        past, position = [*past, position], position.play(random.choice(position.moves()))


class Shuttle(NamedTuple):
    """The players may pass a token to and fro, or give up."""

    player: int = 0
    has_resigned: bool = False

    def turn(self):
        return self.player

    def moves(self):
        return [] if self.has_resigned else ["resign", "pass"]

    def play(self, move):
        return Shuttle(1 - self.player, move == "resign")

    def result(self):
        return -1 if self.player else 1

    def estimate(self):
        return 5

    def repetition_limit(self):
        return 3


def test_only_the_games_own_count_makes_a_repeat_exact():
    first = pysearch.analyze(Shuttle(), 1, history=[Shuttle(1)])
    second = pysearch.analyze(Shuttle(), 1, history=[Shuttle(1), Shuttle(0), Shuttle(1)])
    assert first.values == second.values == {"resign": -1, "pass": 0}
    assert (first.solved, second.solved) == (["resign"], ["resign", "pass"])
    assert pysearch.analyze(Shuttle(), 1).values["pass"] == 5
