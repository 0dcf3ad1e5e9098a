"""What Connect 4 knows, against a solver that knows only the rules."""

import os
from collections import Counter
from random import Random
from typing import NamedTuple

import pysearch
from pysearch.games import Connect4

GAMES = 100_000 if "PYSEARCH_FULL" in os.environ else 600


@pysearch.compiled
class Ignorant(NamedTuple):
    """Connect 4 with no bounds, no candidates and no mirror."""

    mine: int
    theirs: int
    my_fourths: int
    their_fourths: int

    def rules(self):
        return Connect4(self.mine, self.theirs, self.my_fourths, self.their_fourths)

    def turn(self):
        return self.rules().turn()

    def moves(self):
        return self.rules().moves()

    def move_mask(self):
        return self.rules().move_mask()

    def play(self, move):
        return Ignorant(*self.rules().play(move))

    def result(self):
        return self.rules().result()

    def priority(self, move):
        return self.rules().priority(move)

    def max_margin(self):
        return 1


def rank(value, plies):
    """Outcomes in order, from the soonest loss to the soonest win."""
    return value * (100 - (plies or 0))


def truth(position):
    solution = pysearch.solve(Ignorant(*position), threads=1)
    return rank(solution.value, solution.plies)


def long_game(random):
    """The positions of a game whose players avoid ending it, so that threats pile up."""
    position = Connect4()
    while position.moves():
        yield position
        children = [position.play(move) for move in position.moves()]
        quiet = [each for each in children if not each.playable() & each.my_fourths]
        position = random.choice([each for each in quiet if not each.over()] or children)


def test_bounds_candidates_and_sequels_are_sound():
    random, seen = Random(0), Counter()
    for _ in range(GAMES):
        for position in long_game(random):
            worst, best = (rank(*outcome) for outcome in position.bounds())
            # Early positions are slow to solve, so they are tried only where much is claimed.
            if position.stones() < (20 if best <= 0 else 28):
                continue
            right = truth(position)
            assert worst <= right <= best, position
            moves = [move for move in position.moves() if position.candidates() >> move & 1]
            assert max(later(-truth(position.play(move)), 1) for move in moves) == right, position
            sequel, plies = position.sequel()
            assert later((-1) ** plies * truth(sequel), plies) == right, position
            if worst < best <= 0:
                seen[position.turn(), best < 0, best == right] += 1
    # The follow-up bound was met exactly: as a draw, and as a loss for each player.
    assert min(seen[0, False, True], seen[0, True, True], seen[1, True, True]) > 20


def later(ranking, plies):
    return ranking - plies * ((ranking > 0) - (ranking < 0))


def test_only_mirror_images_share_a_key():
    level, by_key = {Connect4()}, {}
    positions = {each for seed in range(100) for each in long_game(Random(seed))}
    for _ in range(5):
        level = {position.play(move) for position in level for move in position.moves()}
        positions |= level
    for position in positions:
        columns = tuple(tuple(position.owner(c, row) for row in range(6)) for c in range(7))
        assert by_key.setdefault(position.key(), columns) in (columns, columns[::-1])
    assert Connect4.parse("1223").key() == Connect4.parse("7665").key()
