"""Kalah with numbered endgames, so that a table takes a byte or two for each position.

An endgame is the seeds that are still in the pits, and player 0's lead in the stores. An index
is the player to move, and the rank of the pits among all the ways to spread those seeds.
"""

from math import comb
from typing import NamedTuple

MOST_SEEDS = 8  # in the pits
OFFSET = 100  # more than any lead, as an endgame is never negative
# WAYS[pits][seeds] is how many ways there are to spread some seeds over some pits.
WAYS = [[0] * (MOST_SEEDS + 1)] + [
    [comb(seeds + pits - 1, seeds) for seeds in range(MOST_SEEDS + 1)] for pits in range(1, 14)
]


def endgame_of(seeds, lead):
    return 100 * (lead + OFFSET) + seeds


class Kalah(NamedTuple):
    pits: tuple[int, ...] = (4,) * 12  # the six of the player to move, and then the opponent's
    lead: int = 0  # player 0's, in the stores
    player: int = 0

    def turn(self):
        return self.player

    def moves(self):
        return [move for move in range(1, 7) if self.pits[move - 1]] if any(self.pits[6:]) else []

    def play(self, move):
        pits, pit = [*self.pits[:6], 0, *self.pits[6:]], move - 1  # with an empty store
        hand, pits[pit] = pits[pit], 0
        for _ in range(hand):
            pit = (pit + 1) % 13
            pits[pit] += 1
        if pit < 6 and pits[pit] == 1 and pits[12 - pit]:  # a capture
            pits[6] += 1 + pits[12 - pit]
            pits[pit] = pits[12 - pit] = 0
        lead = self.lead + (-pits[6] if self.player else pits[6])
        if pit == 6:  # an extra turn
            return Kalah(tuple(pits[:6] + pits[7:]), lead, self.player)
        return Kalah(tuple(pits[7:] + pits[:6]), lead, 1 - self.player)

    def result(self):
        rest = sum(self.pits[:6]) - sum(self.pits[6:])
        return self.lead + (-rest if self.player else rest)

    def estimate(self):
        return self.lead

    def endgame(self):
        seeds = sum(self.pits)
        return endgame_of(seeds, self.lead) if 0 < seeds <= MOST_SEEDS else None

    def endgame_size(self, endgame):
        return 2 * WAYS[12][endgame % 100]

    def endgame_index(self):
        rank, after = 0, 0
        for pits in range(1, 12):  # from the last pit backwards
            after += self.pits[12 - pits]
            rank += WAYS[pits + 1][after - 1] if after else 0
        return 2 * rank + self.player

    def endgame_position(self, endgame, index):
        rank, left, spread = index // 2, endgame % 100, []
        for pits in range(11, 0, -1):
            after = 0
            while after < left and WAYS[pits + 1][after] <= rank:
                after += 1
            rank -= WAYS[pits + 1][after - 1] if after else 0
            spread.append(left - after)
            left = after
        return Kalah((*spread, left), endgame // 100 - OFFSET, index % 2)

    def smaller_endgames(self, endgame):
        seeds, lead = endgame % 100, endgame // 100 - OFFSET
        gains = [gain for gain in range(1 - seeds, seeds) if gain]
        return [endgame_of(seeds - abs(gain), lead + gain) for gain in gains]
