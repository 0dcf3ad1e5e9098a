"""Kalah written for the solver, which takes some seconds to find that the first player wins by 10.

    pysearch solve examples/kalah_solver.py:Kalah --value-only --memory 1024

This has the rule of Irving, Donkers and Uiterwijk, by which a capture needs no seeds opposite.
A player's six pits are the bytes of one integer, so that sowing is an addition.
"""

from typing import NamedTuple

ONES = 0x010101010101
STORE, MOST_SEEDS, LONGEST = 6, 72, 1000


def sown(pit, hand):
    """What a hand adds to the sower's pits, to their store, and to the opponent's pits."""
    seeds = [0] * 13
    for step in range(1, hand + 1):
        seeds[(pit + step) % 13] += 1
    return int.from_bytes(seeds[:6], "little"), seeds[STORE], int.from_bytes(seeds[7:], "little")


def worth(pit, seeds):
    """Roughly what a pit will bring its owner. Seeds that would cross over add little."""
    room = STORE - pit
    return 0 if not seeds else seeds + 1 if seeds <= room else room - 2 + seeds // 6


SOWN = [[sown(pit, hand) for hand in range(MOST_SEEDS + 1)] for pit in range(6)]
WORTH = [[worth(pit, seeds) for seeds in range(MOST_SEEDS + 1)] for pit in range(6)]


def seeds_in(pits, pit):
    return pits >> 8 * pit & 255


def total(pits):
    return pits % 255  # as 256 leaves a remainder of 1


def prospects(pits):
    return sum(WORTH[pit][seeds_in(pits, pit)] for pit in range(6))


class Kalah(NamedTuple):
    mine: int = 4 * ONES  # the pits of the player to move
    theirs: int = 4 * ONES
    lead: int = 0  # the mover's, in the stores
    player: int = 0

    def turn(self):
        return self.player

    def over(self):
        return not self.mine or not self.theirs

    def moves(self):
        return [] if self.over() else [pit + 1 for pit in range(6) if seeds_in(self.mine, pit)]

    def play(self, move):
        pit = move - 1
        hand = seeds_in(self.mine, pit)
        near, gain, far = SOWN[pit][hand]
        mine, theirs = (self.mine & ~(255 << 8 * pit)) + near, self.theirs + far
        last = (pit + hand) % 13
        if last == STORE:  # an extra turn
            return Kalah(mine, theirs, self.lead + gain, self.player)
        if last < STORE and seeds_in(mine, last) == 1:  # a capture
            gain += 1 + seeds_in(theirs, 5 - last)
            mine, theirs = mine & ~(255 << 8 * last), theirs & ~(255 << 8 * (5 - last))
        return Kalah(theirs, mine, -self.lead - gain, 1 - self.player)

    def result(self):
        lead = self.lead + total(self.mine) - total(self.theirs)
        return -lead if self.player else lead

    # The rest only makes the search quicker.

    def banked(self):  # the stores have no bearing on what is still to be won
        return -self.lead if self.player else self.lead, (self.mine, self.theirs)

    def haul(self, pit):
        """Some seeds that a move from a pit is sure to store."""
        hand = seeds_in(self.mine, pit)
        if pit + hand >= STORE:
            return 1
        is_capture = hand and not seeds_in(self.mine, pit + hand)
        return 1 + seeds_in(self.theirs, 5 - pit - hand) if is_capture else 0

    def bounds(self):  # at best a player gets all the seeds that are left, and at worst one haul
        left = total(self.mine + self.theirs)
        worst = self.lead - left + 2 * max(self.haul(pit) for pit in range(6))
        best = self.lead + left
        return (worst, LONGEST if worst > 0 else 0), (best, 0 if best > 0 else LONGEST)

    def priority(self, move):
        after = self.play(move)
        if after.player == self.player:  # extra turns go first, from the pit nearest the store
            return 10_000 + move
        given = max(0, seeds_in(self.mine, move - 1) + move - 7)
        gain = -after.lead - self.lead
        merit = 6 * gain + move - given + prospects(after.theirs) - prospects(after.mine)
        return 8 * merit + move
