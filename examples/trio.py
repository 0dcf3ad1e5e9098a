"""A game for three. Play it with `pysearch play examples/trio.py:Trio`.

In turn, each takes the coin at one end of a row, and wants the most money.
"""

from typing import NamedTuple


class Trio(NamedTuple):
    coins: tuple[int, ...] = (3, 9, 1, 2, 7, 4, 8, 1, 6, 5, 2, 9)
    purses: tuple[int, int, int] = (0, 0, 0)
    player: int = 0

    def turn(self):
        return self.player

    def moves(self):
        return ["left", "right"][: len(self.coins)]

    def play(self, move):
        coins, purses = list(self.coins), list(self.purses)
        purses[self.player] += coins.pop(0 if move == "left" else -1)
        return Trio(tuple(coins), tuple(purses), (self.player + 1) % 3)

    def result(self):  # a payoff for each player
        return self.purses

    def estimate(self):  # as if the rest were shared equally
        return tuple(purse + sum(self.coins) / 3 for purse in self.purses)

    def max_total(self):  # optional: lets the search skip some moves
        return sum(self.coins) + sum(self.purses)

    def __str__(self):
        return f"Coins: {' '.join(map(str, self.coins))}. Purses: {self.purses}."
