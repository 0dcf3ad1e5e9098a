"""What the estimate looks at. Each thing that it can see has a number, which is its weight's place.

A *pattern* is a fixed group of squares, whose contents are read as a number in base three. The
method is Michael Buro's, from Logistello.
"""

from pysearch.games.symmetry import transposed, upside_down

from .bitboards import neighbours

TERNARY = tuple(int(f"{bits:b}", 3) for bits in range(1 << 10))

# Where each table starts.
EDGE = 0  # with the two squares that lie diagonally in from its corners
CORNER = EDGE + 3**10  # a block of 3×3
SECOND_ROW = CORNER + 3**9
THIRD_ROW = SECOND_ROW + 3**8
DIAGONAL = THIRD_ROW + 3**8
MY_MOVES = DIAGONAL + 3**8
THEIR_MOVES = MY_MOVES + 64
MY_FRONTIER = THEIR_MOVES + 64  # discs beside an empty square
THEIR_FRONTIER = MY_FRONTIER + 64
EMPTIES = THEIR_FRONTIER + 64
FEATURES = EMPTIES + 64


def turned(squares: int) -> int:
    """A set of squares after a quarter turn of the board."""
    return transposed(upside_down(squares))


def patterns(mine: int, theirs: int) -> tuple[int, int, int, int, int]:
    """The features along row 1 and at a1. Turning the board gives the rest."""
    return (
        EDGE + contents(edge(mine), edge(theirs)),
        CORNER + contents(corner(mine), corner(theirs)),
        SECOND_ROW + contents(mine >> 8 & 255, theirs >> 8 & 255),
        THIRD_ROW + contents(mine >> 16 & 255, theirs >> 16 & 255),
        DIAGONAL + contents(diagonal(mine), diagonal(theirs)),
    )


def counts(mine: int, theirs: int, my_moves: int, their_moves: int) -> tuple[int, ...]:
    """The features of the whole board."""
    empty = ~(mine | theirs) & 0xFF_FF_FF_FF_FF_FF_FF_FF
    frontier = neighbours(empty)
    return (
        MY_MOVES + my_moves.bit_count(),
        THEIR_MOVES + their_moves.bit_count(),
        MY_FRONTIER + (mine & frontier).bit_count(),
        THEIR_FRONTIER + (theirs & frontier).bit_count(),
        EMPTIES + empty.bit_count(),
    )


def contents(mine: int, theirs: int) -> int:
    return TERNARY[mine] + 2 * TERNARY[theirs]


def edge(squares: int) -> int:
    return squares & 0xFF | squares >> 1 & 0x100 | squares >> 5 & 0x200


def corner(squares: int) -> int:
    return squares & 0o7 | squares >> 5 & 0o70 | squares >> 10 & 0o700


def diagonal(squares: int) -> int:
    """Each of its squares has a column to itself, so the rows can be laid on one another."""
    squares &= 0x80_40_20_10_08_04_02_01
    squares |= squares >> 32
    squares |= squares >> 16
    return (squares | squares >> 8) & 255
