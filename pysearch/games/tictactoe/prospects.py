"""What one player may still make of a board.

A *line* is a whole row, column or main diagonal, and a *run* is four squares in a straight row.
Either is *open* to a player while it is unfinished and holds none of the opponent's marks. Its
*chance* is 2**-n when it lacks n squares: the odds of finishing it if coins filled the board.
"""

from typing import NamedTuple

from .bitboards import STEPS, line, starts

CERTAIN = 128  # chances are counted in 128ths, as the longest line has seven squares
NEVER = 99  # more squares than any line lacks, and more points than any board has
MOST_POINTS = 88  # the runs on 7×7


class Lines(NamedTuple):
    """A player's open lines."""

    chances: int  # summed
    fewest: int  # the squares that the nearest one lacks, or NEVER
    wins: int  # the squares that would finish one
    needs: int  # the empty squares on any of them


def open_lines(own: int, empty: int, size: int, moves_left: int) -> Lines:
    """Leaves out the dead ones: a line that lacks more squares than there are moves left."""
    chances, fewest, wins, needs = 0, NEVER, 0, 0
    for index in range(2 * size + 2):
        lacking = line(size, index) & ~own
        count = lacking.bit_count()
        if lacking & ~empty == 0 and count <= moves_left:
            chances += CERTAIN >> count
            fewest = min(fewest, count)
            wins |= lacking if count == 1 else 0
            needs |= lacking
    return Lines(chances, fewest, wins, needs)


def run_chances(own: int, empty: int, through: int) -> int:
    """The summed chances of a player's open runs that pass through any of some squares."""
    sixteenths = 0
    for step in STEPS:
        # Each mask below holds runs of this direction, by their first squares.
        a, b, c, d = own, own >> step, own >> 2 * step, own >> 3 * step
        touching = through | through >> step | through >> 2 * step | through >> 3 * step
        runs = starts(own | empty, step, 4) & touching & ~(a & b & c & d)
        one_mark = runs & (a | b | c | d)
        two_marks = runs & (a & b | c & d | (a | b) & (c | d))
        three_marks = runs & (a & b & (c | d) | c & d & (a | b))
        # A run is in every mask up to its number of marks, so these add up to 1, 2, 4 or 8.
        sixteenths += runs.bit_count() + one_mark.bit_count()
        sixteenths += 2 * two_marks.bit_count() + 4 * three_marks.bit_count()
    return sixteenths * (CERTAIN // 16)


def run_needs(own: int, empty: int) -> int:
    """The empty squares on any of a player's open runs."""
    needs = 0
    for step in STEPS:
        runs = starts(own | empty, step, 4)
        needs |= runs | runs << step | runs << 2 * step | runs << 3 * step
    return needs & empty


def most_new_points(lines: int, runs: int, size: int) -> int:
    """The most that a player with these chances can add against a blocker who moves first.

    Gives NEVER instead if the blocker cannot be shown to stop every line too.

    This is Erdős and Selfridge's argument. Let the blocker always take the square with the
    greatest sum of chances through it. That sum is lost, and the reply doubles a sum that is no
    greater. So the total never grows, and whatever gets finished counts 1 in it. The same holds
    if each line's chance is multiplied by a weight w. Take w just above runs / (1 − lines): the
    total, runs + w × lines, is then less than w, too little for one line or for w runs.
    """
    if size >= 5 and runs < CERTAIN:
        return 0  # block the runs alone: the move that fills a line would finish a run too
    if lines >= CERTAIN:
        return NEVER
    return min(runs // (CERTAIN - lines), MOST_POINTS)
