"""The Royal Game of Ur, by Finkel's rules. Play it with `pysearch play examples/ur.py:Ur`.

Each side races along 14 squares, of which 5 to 12 are shared, and leaves by an exact throw of four
two-sided dice. To land on an opponent sends them back. A rosette is safe, and gives another throw.
A move is the square of the piece to move, with 0 for a new piece.
"""

from typing import NamedTuple

import pysearch

START, HOME = 0, 15
SHARED, ROSETTES = range(5, 13), (4, 8, 14)
UNTHROWN = -1


class Ur(NamedTuple):
    mine: tuple[int, ...] = (START,) * 7  # the squares of the mover's pieces, in order
    theirs: tuple[int, ...] = (START,) * 7
    player: int = 0
    throw: int = UNTHROWN

    def turn(self):
        return pysearch.CHANCE if self.throw == UNTHROWN else self.player

    def moves(self):
        if self.theirs[0] == HOME:
            return []
        if self.throw == UNTHROWN:
            return [0, 1, 2, 3, 4]
        return [at for at in range(HOME) if at in self.mine and self.may_move(at)] or ["pass"]

    def may_move(self, square):
        target = square + self.throw
        is_guarded = target in SHARED and target in ROSETTES and target in self.theirs
        return target == HOME or (target < HOME and target not in self.mine and not is_guarded)

    def odds(self):
        return [1 / 16, 4 / 16, 6 / 16, 4 / 16, 1 / 16]

    def play(self, move):
        if self.throw == UNTHROWN:
            return Ur(self.mine, self.theirs, self.player, move)
        if move == "pass":
            return Ur(self.theirs, self.mine, 1 - self.player)
        target = move + self.throw
        mine, theirs = moved(self.mine, move, target), self.theirs
        if target in SHARED and target in theirs:
            theirs = moved(theirs, target, START)
        if target in ROSETTES:
            return Ur(mine, theirs, self.player)
        return Ur(theirs, mine, 1 - self.player)

    def result(self):  # whoever has just moved has won
        return 1 if self.player else -1

    def estimate(self):  # the lead in the race, on the scale of the results
        lead = (sum(self.mine) - sum(self.theirs)) / (HOME * len(self.mine))
        return -lead if self.player else lead

    def value_range(self):  # optional: lets the search skip some throws
        return -1, 1

    def __str__(self):
        first, second = (self.theirs, self.mine) if self.player else (self.mine, self.theirs)

        def row(squares, xs, os):
            return "".join(f"{mark(square, xs, os):>4}" for square in squares)

        def side(xs, os):
            pieces = xs or os
            counts = f"   {pieces.count(START)} to start, {pieces.count(HOME)} home"
            return row([4, 3, 2, 1], xs, os) + " " * 8 + row([14, 13], xs, os) + counts

        return "\n".join([side(first, ()), row(SHARED, first, second), side((), second)])


def moved(pieces, start, end):
    squares = list(pieces)
    squares[squares.index(start)] = end
    return tuple(sorted(squares))


def mark(square, xs, os):
    if square in xs or square in os:
        return f"{'X' if square in xs else 'O'}{square}"
    return "*" if square in ROSETTES else "."
