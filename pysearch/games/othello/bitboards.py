"""Sets of squares as integers: bit 8 × row + column, counted from 0 at a1."""

BOARD = (1 << 64) - 1
CORNERS = 0x81_00_00_00_00_00_00_81
INNER_COLUMNS = 0x7E_7E_7E_7E_7E_7E_7E_7E
INNER_ROWS = 0x00_FF_FF_FF_FF_FF_FF_00
INNER = INNER_COLUMNS & INNER_ROWS
NOT_A, NOT_H = 0xFE_FE_FE_FE_FE_FE_FE_FE, 0x7F_7F_7F_7F_7F_7F_7F_7F


def _ray(square: int, across: int, down: int) -> int:
    row, column = divmod(square, 8)
    cells = [(column + across * step, row + down * step) for step in range(1, 8)]
    return sum(1 << 8 * y + x for x, y in cells if 0 <= x < 8 and 0 <= y < 8)


# From each square, the four rays toward the higher bits, and the four toward the lower.
_WAYS = (1, 0), (-1, 1), (0, 1), (1, 1)
RISING = tuple(tuple(_ray(square, x, y) for x, y in _WAYS) for square in range(64))
FALLING = tuple(tuple(_ray(square, -x, -y) for x, y in _WAYS) for square in range(64))
QUADRANT = tuple(0x0F_0F_0F_0F << (square & 0b100100) for square in range(64))


def legal_squares(mine: int, theirs: int) -> int:
    """The empty squares from which a disc of mine would enclose some of theirs."""
    # A disc on the rim cannot be enclosed from across it, which also stops rows wrapping round.
    beyond = (
        beyond_runs(mine, theirs & INNER_COLUMNS, 1)
        | beyond_runs(mine, theirs & INNER_ROWS, 8)
        | beyond_runs(mine, theirs & INNER, 7)
        | beyond_runs(mine, theirs & INNER, 9)
    )
    return beyond & ~(mine | theirs)


def beyond_runs(starts: int, runs: int, step: int) -> int:
    """The squares one step on from every part of a run that touches a start, both ways."""
    pairs = runs & runs >> step
    up, down = runs & starts << step, runs & starts >> step
    up |= runs & up << step
    down |= runs & down >> step
    for _ in range(2):  # a run is at most six long
        up |= (pairs & up << step) << step
        down |= pairs & down >> 2 * step
    return up << step | down >> step


def flips(mine: int, theirs: int, square: int) -> int:
    """The discs that a move turns: on each ray, those before the first square not theirs."""
    turned = 0
    for ray in RISING[square]:
        stops = ray & ~theirs
        through_first = stops ^ (stops - 1)
        turned |= ray & through_first if through_first & stops & mine else 0
    for ray in FALLING[square]:
        first = (ray & ~theirs | 1).bit_length() - 1
        through_first = ray & -1 << first
        turned |= through_first if through_first & mine else 0
    return turned & theirs


def neighbours(squares: int) -> int:
    """The squares, with those next to them in any direction."""
    row = squares | (squares & NOT_H) << 1
    row |= squares >> 1 & NOT_H
    return (row | row << 8 | row >> 8) & BOARD
