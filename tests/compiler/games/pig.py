"""Pig, a dice game, with floats, `match` and `dataclasses.replace`."""

import math
from dataclasses import dataclass, replace

import pysearch

GOAL = 30


@dataclass(frozen=True)
class Pig:
    scores: tuple = (0, 0)
    pot: int = 0
    player: int = 0
    rolling: bool = False

    def turn(self):
        return pysearch.CHANCE if self.rolling else self.player

    def moves(self):
        if max(self.scores) >= GOAL:
            return []
        if self.rolling:
            return range(1, 7)
        return ("roll", "hold") if self.pot else ("roll",)

    def odds(self):
        return [1 / 6] * 6

    def play(self, move):
        match move:
            case "roll":
                return replace(self, rolling=True)
            case "hold":
                scores = list(self.scores)
                scores[self.player] += self.pot
                return Pig(tuple(scores), player=1 - self.player)
            case 1:
                return Pig(self.scores, player=1 - self.player)
            case int(face):
                return replace(self, pot=self.pot + face, rolling=False)
        raise ValueError(f"{move!r} is no move")

    def result(self):
        return 1.0 if self.scores[0] >= GOAL else -1.0

    def estimate(self):
        lead = self.scores[0] - self.scores[1] + (0.5 - self.player) * self.pot
        return math.tanh(lead / GOAL)
