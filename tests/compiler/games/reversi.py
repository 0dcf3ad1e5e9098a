"""Reversi on textbook bitboards, which use all 64 bits and shift past them before masking."""

from functools import reduce
from operator import or_

FULL = (1 << 64) - 1
NOT_A, NOT_H = 0xFEFEFEFEFEFEFEFE, 0x7F7F7F7F7F7F7F7F
RAYS = [(1, NOT_A), (9, NOT_A), (8, FULL), (7, NOT_H)]
RAYS += [(-1, NOT_H), (-9, NOT_H), (-8, FULL), (-7, NOT_A)]


def shift(bits, step, mask):
    return (bits << step if step > 0 else bits >> -step) & mask


def run(start, through, step, mask):
    found = shift(start, step, mask) & through
    for _ in range(5):
        found |= shift(found, step, mask) & through
    return found


def legal(mine, theirs):
    ends = (shift(run(mine, theirs, *ray), *ray) for ray in RAYS)
    return reduce(or_, ends) & ~(mine | theirs)


class Reversi:
    __slots__ = ("mine", "player", "theirs")

    def __init__(self, mine=0x0000000810000000, theirs=0x0000001008000000, player=0):
        self.mine, self.theirs, self.player = mine, theirs, player

    def turn(self):
        return self.player

    def moves(self):
        squares, bits = [], legal(self.mine, self.theirs)
        while bits:
            squares.append((bits & -bits).bit_length() - 1)
            bits &= bits - 1
        return squares or (["pass"] if legal(self.theirs, self.mine) else [])

    def play(self, square):
        if square == "pass":
            return Reversi(self.theirs, self.mine, self.player ^ 1)
        disc, flipped = 2**square, 0
        for step, mask in RAYS:
            line = run(disc, self.theirs, step, mask)
            if shift(line, step, mask) & self.mine:
                flipped |= line
        return Reversi(self.theirs ^ flipped, self.mine | flipped | disc, self.player ^ 1)

    def result(self):
        return (-1) ** self.player * (bin(self.mine).count("1") - bin(self.theirs).count("1"))

    def estimate(self):
        lead = legal(self.mine, self.theirs).bit_count() - legal(self.theirs, self.mine).bit_count()
        return -lead if self.player else lead
