"""Sets of cells as integers: a byte to a column, from the left, and a bit to a row, from below.

The two spare bits of each byte keep lines from wrapping into the next column. Rows are numbered
from 1. Masking with BOARD also shows the compiler that no sign is involved, which speeds shifts.
"""

from collections.abc import Callable

WIDTH, HEIGHT, CELLS = 7, 6, 42
COLUMN = 0b111111
BOTTOM = 0x01010101010101
BOARD = BOTTOM * COLUMN
ODD_ROWS, EVEN_ROWS = BOTTOM * 0b010101, BOTTOM * 0b101010
UP, ACROSS, RISING, FALLING = 1, 8, 9, 7  # the step from one cell of a line to the next
STEPS = (UP, ACROSS, RISING, FALLING)


def in_any_direction(function: Callable[..., int], steps: tuple[int, ...], *boards: int) -> int:
    """The union of `function(*boards, step)` over the steps.

    Inlined, it is one call on a vector of all the steps (see `lanes`). So the function may use only
    the operators `& | ^ ~ << >> + - *`, and other functions that do the same.
    """
    union = 0
    for step in steps:
        union |= function(*boards, step)
    return union


def fours(cells: int, step: int) -> int:
    """The first cell of each four that runs in one direction."""
    pairs = cells & cells >> step
    return pairs & pairs >> 2 * step


def has_four(cells: int) -> bool:
    return in_any_direction(fours, STEPS, cells & BOARD) != 0


def fourths(stones: int) -> int:
    """The cells that make four with three of these stones."""
    return BOARD & in_any_direction(gaps, STEPS, stones & BOARD)


def gaps(stones: int, step: int) -> int:
    """The cells with two stones on one side, and a third beyond them or on the other side."""
    before, after = stones << step, stones >> step
    two_before, two_after = before & stones << 2 * step, after & stones >> 2 * step
    return two_before & (stones << 3 * step | after) | two_after & (stones >> 3 * step | before)


def above(cells: int) -> int:
    """The cells over any of these. Subtracting 1 flips a column's bits up to its lowest."""
    guarded = cells | BOTTOM << HEIGHT  # a bit in every column keeps the borrows within it
    return BOARD & ~(guarded ^ (guarded - BOTTOM))


def feet(cells: int) -> int:
    """The bottom cell of each column that holds any of these: only such a column carries out."""
    return (cells + BOARD) >> HEIGHT & BOTTOM


def columns_of(cells: int) -> int:
    """The mask of the moves whose columns hold any of these cells."""
    flags = feet(cells)
    flags |= flags >> 7  # each shift gathers twice as many columns' flags into the lowest byte
    flags |= flags >> 14
    flags |= flags >> 28
    return (flags & 0b1111111) << 1


def mirrored(cells: int) -> int:
    """The columns in reverse order. The compiler sees that this is one swap of bytes."""
    image = 0
    for column in range(WIDTH):
        image = image << ACROSS | cells >> ACROSS * column & 0xFF
    return image
