"""Random games, each grown from a seed, and plain minimax to say what they are worth."""

from functools import cache
from typing import NamedTuple

import pysearch

TREE = 1 << 28  # with levels this wide, lines almost never meet
WIDEST = 3


def noise(number, salt):
    """Thirty-one bits that look random, and that Python and machine code agree on."""
    for _ in range(2):
        number = (number * 1103515245 + salt * 12345 + 1) % 2147483647
        number ^= number >> 13
    return number


def trait(place, salt, kinds):
    return noise(noise(place.seed + 1000 * place.level, 0) ^ place.node, salt) % kinds


def fan(place):
    """How many moves there are. Some games end early."""
    return 0 if place.level <= 0 or trait(place, 1, 9) == 0 else 1 + trait(place, 2, 4)


def step(place, move):
    """A move may skip a level, so one position turns up at different plies."""
    level = place.level - 1 - (trait(place, 10 + move, 4) == 0)
    return place.seed, place.width, level, trait(place, 20 + move, place.width)


class Graph(NamedTuple):
    """Levels of `width` positions, with turns that fall at random."""

    seed: int
    width: int
    level: int
    node: int = 0

    def turn(self):
        return trait(self, 3, 2)

    def moves(self):
        return list(range(fan(self)))

    def play(self, move):
        return Graph(*step(self, move))

    def result(self):
        return trait(self, 4, 2 * WIDEST + 1) - WIDEST

    def estimate(self):
        return (trait(self, 5, 41) - 20) / 4


class HookedGraph(NamedTuple):
    """The same games, with hooks that see one ply ahead."""

    seed: int
    width: int
    level: int
    node: int = 0

    turn, moves, result, estimate = Graph.turn, Graph.moves, Graph.result, Graph.estimate

    def play(self, move):
        return HookedGraph(*step(self, move))

    def move_mask(self):
        return (1 << fan(self)) - 1

    def key(self):
        return self.seed << 32 | self.width, (self.level + 1) << 32 | self.node

    def priority(self, move):
        return trait(self, 30 + move, 3)

    def max_margin(self):
        return WIDEST

    def nearly_over(self):
        return self.level < 3

    def best_finish(self):
        """The best result that one move can end the game with, and that move."""
        best, best_move = -WIDEST, 0
        for move in range(fan(self)):
            child = self.play(move)
            result = -child.result() if self.turn() else child.result()
            if fan(child) == 0 and result > best:
                best, best_move = result, move
        return best, best_move

    def candidates(self):
        result, move = self.best_finish()
        return 1 << move if result == WIDEST else self.move_mask()

    def bounds(self):
        result, _ = self.best_finish()
        return (result, 1), (WIDEST, 1 if result == WIDEST else 2)


GRAPHS = [pysearch.compiled(Graph), pysearch.compiled(HookedGraph)]


class Worth(NamedTuple):
    """An outcome for the player to move. Tuples order as the protocol says that outcomes do."""

    sign: int  # 1 for a win, -1 for a loss, and 0 for a draw or an estimate
    value: float
    haste: int  # less the plies for a win, and the plies for a loss

    @property
    def plies(self):
        return abs(self.haste) if self.sign else None


@cache
def minimax(position, depth=None):
    sign = -1 if position.turn() else 1
    if not position.moves():
        result = sign * position.result()
        return Worth((result > 0) - (result < 0), result, 0)
    if depth == 0:
        return Worth(0, sign * position.estimate(), 0)
    return max(worths(position, depth).values())


def worths(position, depth=None):
    """What each move is worth to the player who makes it."""
    found = {}
    for move in position.moves():
        child = position.play(move)
        worth = minimax(child, depth and depth - 1)
        sign, value, haste = worth if child.turn() == position.turn() else (-x for x in worth)
        found[move] = Worth(sign, value, haste - sign)
    return found
