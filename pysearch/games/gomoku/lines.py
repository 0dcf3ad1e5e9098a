"""The board as its 72 lines of five points or more, each an integer with two bits for a point.

A point holds 0 if it is empty, 1 for Black and 2 for White. Beyond a line's ends are walls, of 3.

A *window* is five points in a row. It is *open* to a player if the other has no stone in it. A
*tally* counts a player's open windows by the stones in them, in one field for each of 0 to 5.
"""

SIZE = 15
POINTS = SIZE * SIZE
FIELD = 10  # bits in each of a tally's counts
MARGIN = 8  # the bits of the four walls below a line's first point
LOW_BITS = sum(1 << MARGIN + 2 * place for place in range(SIZE))  # of each point


def _lines(across: int, up: int) -> list[tuple[int, ...]]:
    def on_board(column: int, row: int) -> bool:
        return 0 <= column < SIZE and 0 <= row < SIZE

    starts = [(x, y) for y in range(SIZE) for x in range(SIZE) if not on_board(x - across, y - up)]
    cells = [[(x + across * step, y + up * step) for step in range(SIZE)] for x, y in starts]
    lines = [tuple(SIZE * y + x for x, y in line if on_board(x, y)) for line in cells]
    return [line for line in lines if len(line) >= 5]


def _crossings() -> tuple[tuple[int, ...], ...]:
    found: list[list[int]] = [[] for _ in range(POINTS)]
    for index, line in enumerate(LINES):
        for place, point in enumerate(line):
            found[point].append(32 * index + 2 * place)
    return tuple((*each, *[32 * (len(LINES) - 1)] * (4 - len(each))) for each in found)


def _reach(points: list[int], player: int) -> int:
    """A player's stones among some points, up to the first that blocks, as bits after a 1."""
    reach = 1
    for point in points:
        if point >> 1 - player & 1:
            break
        reach = 2 * reach + (point != 0)
    return reach


def _reaches(shifts: tuple[int, ...]) -> tuple[int, ...]:
    """For any four points, read outward by these shifts: Black's reach, and above it White's."""
    fours = ([bits >> shift & 3 for shift in shifts] for bits in range(256))
    return tuple(_reach(four, 0) | _reach(four, 1) << 10 for four in fours)


def _tally(below: int, above: int) -> int:
    row = f"{below:b}"[:0:-1] + "0" + f"{above:b}"[1:]
    return sum(1 << FIELD * row.count("1", start, start + 5) for start in range(len(row) - 4))


# The rows come first. The last line has no points, and stands in for each diagonal that is short.
LINES = (*_lines(1, 0), *_lines(0, 1), *_lines(1, 1), *_lines(-1, 1), ())
EMPTY = tuple((1 << 2 * (MARGIN + SIZE)) - 1 ^ (1 << 2 * len(line)) - 1 << MARGIN for line in LINES)
WINDOWS = sum(len(line) - 4 for line in LINES if line)
# For each point and the four lines through it: 32 times the line's index, plus twice the place.
CROSSINGS = _crossings()

# The tally of the windows over an empty point depends only on a player's reach each way.
BELOW, ABOVE = _reaches((6, 4, 2, 0)), _reaches((0, 2, 4, 6))
TALLIES = tuple(_tally(below, above) for below in range(32) for above in range(32))


def tallies(line: int, shift: int) -> tuple[int, int]:
    """Black's and White's tallies of the windows over an empty point, given as twice its place."""
    around = line >> shift
    reaches = BELOW[around & 255] << 5 | ABOVE[around >> MARGIN + 2 & 255]
    return TALLIES[reaches & 1023], TALLIES[reaches >> 10]


def windows(tally: int, stones: int) -> int:
    """How many of a tally's windows hold this many stones."""
    return tally >> FIELD * stones & (1 << FIELD) - 1


def empties(line: int) -> int:
    """The lower bit of each of a line's empty points."""
    return LOW_BITS & ~(line | line >> 1)


def gaps(lines: tuple[int, ...], player: int, held: int) -> list[int]:
    """The empty points of a player's open windows that hold this many stones."""
    points = []
    for index, line in enumerate(lines):
        if ((line ^ EMPTY[index]) >> player & LOW_BITS).bit_count() >= held:
            for place, point in enumerate(LINES[index]):
                is_gap = windows(tallies(line, 2 * place)[player], held) > 0
                if is_gap and not line >> MARGIN + 2 * place & 3 and point not in points:
                    points.append(point)
    return points
