"""Gomoku on 15×15, won by five or more in a row. A move is 15 × row + column, from 0 at a1."""

from typing import NamedTuple

from pysearch.games import diagrams
from pysearch.games.notation import replay

from .lines import (
    CROSSINGS,
    EMPTY,
    FIELD,
    MARGIN,
    POINTS,
    SIZE,
    WINDOWS,
    empties,
    gaps,
    tallies,
    windows,
)
from .notation import LETTERS, NOTATION

NAMES = "Black", "White"
DECISIVE = 10_000  # the estimate's size when a five cannot be stopped, or has not been yet


class Gomoku(NamedTuple):
    """A position. Black is player 0. Make one with `Gomoku()` or `parse`."""

    lines: tuple[int, ...] = EMPTY
    plies: int = 0
    mine: int = WINDOWS  # the tally of the player to move, as `lines.py` defines one
    theirs: int = WINDOWS

    # The rules

    def turn(self) -> int:
        return self.plies & 1

    def moves(self) -> list[int]:
        moves = []
        if not self.over():
            for row in range(SIZE):
                free = empties(self.lines[row])
                while free:
                    moves.append(SIZE * row + lowest(free))
                    free &= free - 1
        return moves

    def play(self, move: int) -> "Gomoku":
        lines, (mine, theirs) = list(self.lines), self.stakes(move)
        for crossing in CROSSINGS[move]:
            lines[crossing >> 5] |= 1 << MARGIN + (crossing & 31) + self.turn()
        # The mover's windows over the point each gain a stone, and the opponent's are closed.
        grown = self.mine - mine + (mine << FIELD)
        return Gomoku(tuple(lines), self.plies + 1, self.theirs - theirs, grown)

    def result(self) -> int:
        if not windows(self.theirs, 5):
            return 0
        return 1 if self.turn() else -1

    def over(self) -> bool:
        return self.plies == POINTS or windows(self.theirs, 5) > 0

    # Hooks for the engine

    def estimate(self) -> int:
        """Black's lead in open windows, of which the fuller count for more."""
        if windows(self.mine, 4):
            lead = DECISIVE
        elif windows(self.theirs, 4):  # so the search never rests here, but tries the block
            lead = -DECISIVE
        else:  # the player to move gets to use theirs first
            lead = worth(self.mine, 1, 7, 30) - worth(self.theirs, 1, 5, 18)
        return -lead if self.turn() else lead

    def noisy_moves(self) -> list[int]:
        """A five; or else the block of one; or else a move that makes two fours at once."""
        if windows(self.mine, 4):
            return gaps(self.lines, self.turn(), 4)[:1]
        if windows(self.theirs, 4):
            return gaps(self.lines, 1 - self.turn(), 4)[:1]
        if windows(self.mine, 3) < 2:
            return []
        points = gaps(self.lines, self.turn(), 3)
        return [point for point in points if windows(self.stakes(point)[0], 3) >= 2]

    def priority(self, move: int) -> int:
        """The worth of the windows that a move adds to and spoils. A threat's is above 0."""
        mine, theirs = self.stakes(move)
        fives = 2 * windows(mine, 4) + windows(theirs, 4)
        return DECISIVE * fives + worth(mine, 3, 14, 50) + worth(theirs, 2, 10, 45) - 80

    def stakes(self, move: int) -> tuple[int, int]:
        """The tallies of the windows over a point: the mover's, and the opponent's."""
        black = white = 0
        for crossing in CROSSINGS[move]:
            blacks, whites = tallies(self.lines[crossing >> 5], crossing & 31)
            black, white = black + blacks, white + whites
        turn = self.turn()
        return white if turn else black, black if turn else white

    def playout_move(self, random: int) -> int:
        """Any empty point alike, found by counting those in each row."""
        index, row = random % (POINTS - self.plies), 0
        while index >= (free := empties(self.lines[row])).bit_count():
            index, row = index - free.bit_count(), row + 1
        for _ in range(index):
            free &= free - 1
        return SIZE * row + lowest(free)

    def key(self) -> tuple[int, ...]:
        """The rows, two to a number."""
        rows = [(self.lines[row] ^ EMPTY[row]) >> MARGIN for row in range(SIZE)]
        return (*[rows[row] << 2 * SIZE | rows[row + 1] for row in range(0, 14, 2)], rows[14])

    def max_margin(self) -> int:
        return 1

    def futility_margin(self) -> int:
        return 80

    # For people

    @classmethod
    def parse(cls, text: str) -> "Gomoku":
        """The position after some moves, such as `h8 i9`."""
        return replay(cls(), text, NOTATION)

    def move(self, name: str) -> int:
        """The legal move on a point, such as `h8`."""
        return int(NOTATION.move(self, name))

    def name(self, move: int) -> str:
        """A move's name."""
        return NOTATION.name(move)

    def owner(self, column: int, row: int) -> int | None:
        """The player whose stone is on a point, counting from 0 at a1."""
        return (None, 0, 1)[self.lines[row] >> MARGIN + 2 * column & 3]

    def __str__(self) -> str:
        marks, span = {None: ".", 0: "X", 1: "O"}, range(SIZE)
        rows = [[f"{y + 1:2}", *(marks[self.owner(x, y)] for x in span)] for y in reversed(span)]
        return "\n".join(map(" ".join, [*rows, ["  ", *LETTERS]]))

    def _repr_svg_(self) -> str:
        span, last = range(SIZE), SIZE - 1
        shapes = [diagrams.tile(x, y, "#e0b66a", "#e0b66a") for x in span for y in span]
        for index in span:
            shapes.append(diagrams.rule((0, index), (last, index)))
            shapes.append(diagrams.rule((index, 0), (index, last)))
        for column, row in ((x, y) for x in span for y in span):
            if (owner := self.owner(column, row)) is not None:
                shapes.append(diagrams.disc(column, last - row, diagrams.STONES[owner], 0.9))
        title = diagrams.standing(NAMES, self.turn(), self.result() if self.over() else None)
        return diagrams.diagram(LETTERS, [str(row + 1) for row in reversed(span)], shapes, title)


def lowest(points: int) -> int:
    """The place of the first of a line's points."""
    return (points & -points).bit_length() - MARGIN >> 1


def worth(tally: int, one: int, two: int, three: int) -> int:
    """A tally's windows of one, two and three stones, at these prices."""
    return one * windows(tally, 1) + two * windows(tally, 2) + three * windows(tally, 3)
