"""Sets of squares as integers: bit 8 × row + column, counted from 0 at a1.

No board is eight wide, so the last bit of each row is never set and nothing wraps around.
"""

from pysearch.errors import Error
from pysearch.games.symmetry import transposed, upside_down

STEPS = (1, 8, 9, 7)  # to the next square along a row, a column and the two diagonals

COLUMN_A = 0x01_01_01_01_01_01_01
A1_TO_G7 = 0x40_20_10_08_04_02_01
A7_TO_G1 = 0x01_02_04_08_10_20_40


def board(size: int) -> int:
    """Every square."""
    if not 3 <= size <= 7:
        raise Error("the size of a tic-tac-toe board is from 3 to 7")
    return (COLUMN_A >> 8 * (7 - size)) * ((1 << size) - 1)


def line(size: int, index: int) -> int:
    """One of the 2 × size + 2 winning lines: the rows, then the columns, then the diagonals."""
    unused = 7 - size
    if index < size:
        return ((1 << size) - 1) << 8 * index
    if index < 2 * size:
        return (COLUMN_A >> 8 * unused) << (index - size)
    return A1_TO_G7 >> 9 * unused if index == 2 * size else A7_TO_G1 >> 8 * unused


def starts(squares: int, step: int, length: int) -> int:
    """The first square of each straight stretch of 3 to 7 that lies wholly within a set."""
    pairs = squares & (squares >> step)
    reached = min(length, 4)
    longer = pairs & (pairs >> (reached - 2) * step)
    return longer & (longer >> (length - reached) * step)


def stretches(squares: int, length: int) -> int:
    """How many straight stretches of a length lie wholly within a set, overlapping or not."""
    count = 0
    for step in STEPS:
        count += starts(squares, step, length).bit_count()
    return count


def lowest(squares: int) -> int:
    """The first square of a set, as a set."""
    return squares & -squares


def canonical(x: int, o: int, size: int) -> tuple[int, int]:
    """The least of a board's eight rotations and reflections."""
    least, unused = (x, o), 8 * (8 - size)
    # Two reflections whose axes are 45° apart, taken in turn, pass through all eight.
    for _ in range(4):
        x, o = transposed(x), transposed(o)
        least = (x, o) if (x, o) < least else least
        x, o = upside_down(x) >> unused, upside_down(o) >> unused
        least = (x, o) if (x, o) < least else least
    return least
