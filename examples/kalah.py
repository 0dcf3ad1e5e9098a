"""Kalah with six pits of four seeds. Try `pysearch play examples/kalah.py:Kalah`."""

from typing import NamedTuple

STORE = 6


class Kalah(NamedTuple):
    # The six pits and the store of the player to move, and then those of the opponent.
    pits: list[int] = [4, 4, 4, 4, 4, 4, 0] * 2
    player: int = 0

    def turn(self):
        return self.player

    def moves(self):
        if self.over():
            return []
        return [move for move in range(1, 7) if self.pits[move - 1]]

    def play(self, move):
        pits, pit = self.pits.copy(), move - 1
        hand, pits[pit] = pits[pit], 0
        for _ in range(hand):
            pit = (pit + 1) % 13  # which skips the opponent's store
            pits[pit] += 1
        if pit == STORE:  # an extra turn
            return type(self)(pits, self.player)
        if pit < STORE and pits[pit] == 1 and pits[12 - pit]:  # a capture
            pits[STORE] += 1 + pits[12 - pit]
            pits[pit] = pits[12 - pit] = 0
        return type(self)(pits[7:] + pits[:7], 1 - self.player)

    def over(self):  # optional: it saves listing the moves
        return not any(self.pits[:6]) or not any(self.pits[7:13])

    def estimate(self):
        lead = self.pits[6] - self.pits[13]
        return -lead if self.player else lead

    def result(self):
        lead = sum(self.pits[:7]) - sum(self.pits[7:])
        return -lead if self.player else lead

    def __str__(self):
        pits = self.pits[7:] + self.pits[:7] if self.player else self.pits
        top = "".join(f"{seeds:3}" for seeds in reversed(pits[7:13]))
        bottom = "".join(f"{seeds:3}" for seeds in pits[:6])
        stores = f"{pits[13]:2}{pits[6]:21}"
        return f"  {top}   Player 1: pits 6 to 1\n{stores}\n  {bottom}   Player 0: pits 1 to 6"
