"""Domineering with a set of free squares, and a class for a move."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Domino:
    x: int
    y: int
    upright: bool

    @property
    def squares(self):
        return {(self.x, self.y), (self.x + (not self.upright), self.y + self.upright)}


class Domineering:
    def __init__(self, free=None, upright=True):
        self.free = {(x, y) for x in range(6) for y in range(6)} if free is None else free
        self.upright = upright

    def __eq__(self, other):
        return (self.free, self.upright) == (other.free, other.upright)

    def __hash__(self):
        return hash((frozenset(self.free), self.upright))

    def turn(self):
        return 0 if self.upright else 1

    def places(self, upright):
        dominoes = (Domino(x, y, upright) for x, y in self.free)
        return [domino for domino in dominoes if domino.squares <= self.free]

    def moves(self):
        return self.places(self.upright)

    def play(self, domino):
        return Domineering(self.free - domino.squares, not self.upright)

    def result(self):
        return -1 if self.upright else 1

    def estimate(self):
        return len(self.places(True)) - len(self.places(False))
