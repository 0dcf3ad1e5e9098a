"""Pig, a game with a die. Play it with `pysearch play examples/pig.py:Pig`.

Roll as often as you dare, and then hold to bank what you rolled. A 1 ends your turn with nothing.
"""

from typing import NamedTuple

import pysearch


class Pig(NamedTuple):
    goal: int = 100
    scores: tuple[int, int] = (0, 0)
    player: int = 0
    at_stake: int = 0  # rolled in this turn
    is_rolling: bool = False

    def turn(self):
        return pysearch.CHANCE if self.is_rolling else self.player

    def moves(self):
        if max(self.scores) >= self.goal:
            return []
        if self.is_rolling:
            return [1, 2, 3, 4, 5, 6]
        if self.scores[self.player] + self.at_stake >= self.goal:
            return ["hold"]
        return ["roll", "hold"] if self.at_stake else ["roll"]

    def odds(self):
        return [1 / 6] * 6

    def play(self, move):
        goal, (first, second), player, at_stake, _ = self
        if move == "roll":
            return Pig(goal, self.scores, player, at_stake, True)
        if move == "hold":
            scores = (first, second + at_stake) if player else (first + at_stake, second)
            return Pig(goal, scores, 1 - player)
        if move == 1:
            return Pig(goal, self.scores, 1 - player)
        return Pig(goal, self.scores, player, at_stake + move)

    def result(self):
        return 1 if self.scores[0] >= self.goal else -1

    def estimate(self):  # on the scale of the results; what is at stake could be banked
        lead = self.scores[0] - self.scores[1] + (-self.at_stake if self.player else self.at_stake)
        return lead / (self.goal + 6)

    def value_range(self):  # optional: lets the search skip some throws
        return -1, 1

    def __str__(self):
        first, second = self.scores
        return f"Scores: {first} and {second}, of {self.goal}. At stake: {self.at_stake}."
