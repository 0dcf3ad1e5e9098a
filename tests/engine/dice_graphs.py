"""Random games with dice or payoffs, and plain searches, with no pruning, to say their worth."""

from functools import cache
from typing import NamedTuple

from pysearch import CHANCE
from tests.engine.graphs import fan, step, trait

TOTAL = 6


class DiceGraph(NamedTuple):
    """Two players and dice, which sometimes have an outcome that never comes."""

    seed: int
    width: int
    level: int
    node: int = 0

    def turn(self):
        return trait(self, 3, 3) - 1

    def moves(self):
        return list(range(fan(self)))

    def odds(self):
        weights = [trait(self, 40 + move, 5) + (move == 0) for move in range(fan(self))]
        return [weight / sum(weights) for weight in weights]

    def play(self, move):
        return type(self)(*step(self, move))

    def result(self):
        return trait(self, 4, 7) - 3

    def estimate(self):
        return (trait(self, 5, 41) - 20) / 7


class RangedGraph(DiceGraph):
    def value_range(self):
        return -3, 3


class RegularGraph(RangedGraph):
    """Dice mostly come between the two players' moves, which is what Star2 needs."""

    def turn(self):
        return (0, CHANCE, 1, CHANCE)[self.level % 4]


class PartyGraph(DiceGraph):
    """Three players and dice. Payoffs often tie, and now and then one player takes all."""

    def turn(self):
        return max(trait(self, 3, 7) // 2 - 1, -1) if self.seed % 2 else trait(self, 3, 3)

    def shares(self, salt):
        first = trait(self, salt, TOTAL + 1)
        second = trait(self, salt + 1, TOTAL + 1 - first)
        shares = [first, second, TOTAL - first - second]
        shift = trait(self, salt + 2, 3)
        return tuple(shares[shift:] + shares[:shift])

    def result(self):
        return self.shares(50)

    def estimate(self):
        return self.shares(60)


class CappedGraph(PartyGraph):
    def max_total(self):
        return TOTAL


def payoffs(value):
    return value if isinstance(value, tuple) else (value, -value)


def reference(position, depth=None, fearful=None):
    """Every player's value by max-n, which between two opposed players is expectiminimax.

    If one is `fearful`, the others minimise that player's payoff.
    """
    return _reference(type(position), position, depth, fearful)


@cache
def _reference(kind, position, depth, fearful):
    if not position.moves():
        return payoffs(position.result())
    if depth == 0:
        return payoffs(position.estimate())
    turn, below = position.turn(), list(children(position, depth, fearful).values())
    if turn == CHANCE:
        odds = position.odds()
        return tuple(
            sum_in_order(p * value for p, value in zip(odds, values, strict=True))
            / sum_in_order(odds)
            for values in zip(*below, strict=True)
        )
    if fearful in (None, turn):
        return max(below, key=lambda values: values[turn])
    return min(below, key=lambda values: values[fearful])


def sum_in_order(numbers):
    """Python's own `sum` compensates for rounding, and a last digit can decide a tie in max-n."""
    total = 0.0
    for number in numbers:
        total += number
    return total


def children(position, depth=None, fearful=None):
    left = depth if position.turn() == CHANCE else depth and depth - 1
    return {move: reference(position.play(move), left, fearful) for move in position.moves()}


def worths(position, depth=None, fearful=None):
    """Each move's value to the mover, or to player 0 at a chance node."""
    player = max(position.turn(), 0)
    return {move: values[player] for move, values in children(position, depth, fearful).items()}


def unfinished(game, count, level=8, width=6):
    positions = (game(seed, width, level) for seed in range(count))
    return [position for position in positions if position.moves()]
