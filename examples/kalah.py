"""Kalah. Play it with `pysearch play examples/kalah.py:Kalah`."""

from typing import NamedTuple

import pysearch

# A side of the board is one integer: a byte for each of its six pits, and a seventh for its store.
PITS, STORE = 6, 6
ONE_EACH = 0x010101010101


def seeds(side, pit):
    return side >> 8 * pit & 255


def in_pits(side):
    return sum([seeds(side, pit) for pit in range(PITS)])


@pysearch.compiled
class Kalah(NamedTuple):
    mine: int = 4 * ONE_EACH  # the side of the player to move
    theirs: int = 4 * ONE_EACH
    player: int = 0

    def turn(self):
        return self.player

    def moves(self):
        mask = self.move_mask()
        return [move for move in range(1, PITS + 1) if mask >> move & 1]

    def move_mask(self):  # optional: the same moves as bits, so that the search builds no lists
        mask = 0
        for pit in range(PITS):
            mask |= (seeds(self.mine, pit) > 0) << pit + 1
        return 0 if self.over() else mask

    def play(self, move):
        pit = move - 1
        hand = seeds(self.mine, pit)
        mine, theirs = self.mine - (hand << 8 * pit), self.theirs
        for _ in range(hand):  # 0 to 5 are my pits, 6 is my store, and 7 to 12 are their pits
            pit = (pit + 1) % 13
            if pit <= STORE:
                mine += 1 << 8 * pit
            else:
                theirs += 1 << 8 * (pit - 7)
        if pit == STORE:
            return Kalah(mine, theirs, self.player)  # an extra turn
        if pit < STORE and seeds(mine, pit) == 1 and seeds(theirs, 5 - pit):
            prize = seeds(theirs, 5 - pit)  # a capture
            mine += ((prize + 1) << 8 * STORE) - (1 << 8 * pit)
            theirs -= prize << 8 * (5 - pit)
        return Kalah(theirs, mine, 1 - self.player)

    def over(self):
        return self.mine & 255 * ONE_EACH == 0 or self.theirs & 255 * ONE_EACH == 0

    def estimate(self):
        lead = seeds(self.mine, STORE) - seeds(self.theirs, STORE)
        return -lead if self.player else lead

    def result(self):
        left = in_pits(self.mine) - in_pits(self.theirs)
        return self.estimate() + (-left if self.player else left)

    def __str__(self):
        south, north = (self.theirs, self.mine) if self.player else (self.mine, self.theirs)
        top = "".join(f"{seeds(north, pit):3}" for pit in reversed(range(PITS)))
        bottom = "".join(f"{seeds(south, pit):3}" for pit in range(PITS))
        stores = f"{seeds(north, STORE):2}{seeds(south, STORE):21}"
        return f"  {top}   Player 1: pits 6 to 1\n{stores}\n  {bottom}   Player 0: pits 1 to 6"
