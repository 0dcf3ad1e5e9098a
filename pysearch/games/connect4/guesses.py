"""What stones and threats seem to be worth. No exact result depends on anything here.

Ordering moves by the threats that they make comes from the work of Victor Allis and Christophe
Steininger. The weights for ordering were fitted to make the solver's searches small.
"""

from .bitboards import (
    ACROSS,
    BOARD,
    FALLING,
    RISING,
    STEPS,
    UP,
    WIDTH,
    above,
    fours,
    in_any_direction,
)

# Regions about the centre, where a stone lies on the most lines.
CORE, INNER, HEART, CENTRE = 0x003F3F3F3F3F00, 0x00003F3F3F0000, 0x00001E1E1E0000, 0x0000003F000000


def strength(stones: int, threats: int, rows: int) -> int:
    """A side's share of the estimate. Threats count most on the rows that it gets by follow-up."""
    centrality = (stones & CENTRE).bit_count() + (stones & INNER).bit_count() * 2
    centrality += (stones & HEART).bit_count() * 2 + (stones & CORE).bit_count()
    return centrality + 6 * threats.bit_count() + 12 * (threats & rows).bit_count()


def placing(index: int) -> int:
    """What a cell is worth by itself: more on many lines, central, high, and on an even row."""
    column, row = divmod(index, ACROSS)
    starts = [(index - back * step, step) for step in STEPS for back in range(4)]
    lines = sum(fours(BOARD, step) >> start & 1 for start, step in starts if start >= 0)
    return 7 * lines - 20 * abs(column - 3) + 6 * row + 28 * (row % 2)


PLACING = tuple(map(placing, range(WIDTH * ACROSS)))


def cell_worth(cell: int, own_fourths: int) -> int:
    """The worth of playing in a cell, which is low if it lets a threat be blocked."""
    return PLACING[cell.bit_length() - 1] - 280 * (cell << UP & own_fourths != 0)


def pressure(threats: int, opposing: int, playable: int) -> int:
    """The worth of one side's threats."""
    threats &= ~(opposing << UP)  # a threat just above one of the opponent's is never reached
    return (
        68 * threats.bit_count()
        + 55 * (threats & ~above(threats | opposing)).bit_count()  # the lowest of a column
        + 81 * (threats & playable << UP).bit_count()  # it bars the opponent from a column
        + 120 * (threats & threats >> UP).bit_count()  # two in a row cannot both be blocked
    )


def prospects(stones: int, room: int) -> int:
    """About how many lines hold two of these stones or more, and have room for the rest."""
    steps = (ACROSS, RISING, FALLING)
    return (in_any_direction(begun, steps, stones & BOARD, room) & BOARD).bit_count()


def begun(stones: int, room: int, step: int) -> int:
    second, third, fourth = stones >> step, stones >> 2 * step, stones >> 3 * step
    two = stones & second | third & fourth | (stones | second) & (third | fourth)
    # Directions are marked at different cells of the line, so that fewer coincide.
    return (fours(stones | room, step) & two) << (step & 1) * step
