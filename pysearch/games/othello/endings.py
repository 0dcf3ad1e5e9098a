"""What can be told of the result without a search. Leads are for the player to move."""

from .bitboards import (
    BOARD,
    CORNERS,
    INNER,
    INNER_COLUMNS,
    INNER_ROWS,
    NOT_A,
    NOT_H,
    flips,
)

ILLEGAL = -65  # below any lead


def final_lead(mine: int, theirs: int) -> int:
    """The lead if nobody moves again. The empty squares go to the winner."""
    lead, empties = mine.bit_count() - theirs.bit_count(), 64 - (mine | theirs).bit_count()
    return lead + empties if lead > 0 else lead and lead - empties


def with_one_left(mine: int, theirs: int, square: int) -> int:
    """The final lead when one square is empty."""
    if turned := flips(mine, theirs, square):
        return 2 * (mine | turned).bit_count() - 62
    if turned := flips(theirs, mine, square):
        return 2 * (mine ^ turned).bit_count() - 64
    return final_lead(mine, theirs)


def with_two_left(mine: int, theirs: int, empty: int) -> int:
    """The final lead when two squares are empty."""
    first = empty.bit_length() - 1
    second = (empty ^ 1 << first).bit_length() - 1
    lead = max(taking(mine, theirs, first, second), taking(mine, theirs, second, first))
    if lead > ILLEGAL:
        return lead
    lead = max(taking(theirs, mine, first, second), taking(theirs, mine, second, first))
    return -lead if lead > ILLEGAL else final_lead(mine, theirs)


def taking(mine: int, theirs: int, square: int, other: int) -> int:
    """The final lead after a move on one of the last two squares, or ILLEGAL."""
    if turned := flips(mine, theirs, square):
        return -with_one_left(theirs ^ turned, mine | turned | 1 << square, other)
    return ILLEGAL


def with_three_left(mine: int, theirs: int, legal: int, empty: int) -> int:
    """The final lead when three squares are empty, and the player may take at least one."""
    best = ILLEGAL
    while legal:
        square = legal.bit_length() - 1
        legal ^= 1 << square
        turned, rest = flips(mine, theirs, square), empty ^ 1 << square
        best = max(best, -with_two_left(theirs ^ turned, mine | turned | 1 << square, rest))
    return best


def stable(mine: int, theirs: int) -> int:
    """Discs that can never be turned. On each of its four lines, such a disc is on the rim, or the
    line is full, or another such disc of its colour is beside it."""
    discs = mine | theirs
    if not discs & CORNERS:  # then there are seldom any
        return 0
    empty = BOARD ^ discs
    across = BOARD ^ along(empty, 1, NOT_A, NOT_H) & INNER_COLUMNS
    down = BOARD ^ along(empty, 8, BOARD, BOARD) & INNER_ROWS
    left = BOARD ^ along(empty, 7, NOT_H, NOT_A) & INNER
    right = BOARD ^ along(empty, 9, NOT_A, NOT_H) & INNER
    both = 0
    for own in mine, theirs:
        found, before = own & across & down & left & right, 0
        while found != before:
            before = found
            found = own & (across | before << 1 | before >> 1) & (down | before << 8 | before >> 8)
            found &= (left | before << 7 | before >> 7) & (right | before << 9 | before >> 9)
        both |= found
    return both


def along(squares: int, step: int, rising: int, falling: int) -> int:
    """The whole lines through some squares. The masks are where a step each way can end."""
    up = down = squares
    for _ in range(3):
        up, down = up | up << step & rising, down | down >> step & falling
        rising, falling, step = rising & rising << step, falling & falling >> step, 2 * step
    return up | down
