"""The board as its 72 lines of five points or more, each an integer with a bit for each stone.

A *window* is five points in a row. It is *open* to a player if the other has no stone in it. A
*tally* counts a player's open windows by the stones in them, in one field for each of 1 to 5.
"""

SIZE = 15
POINTS = SIZE * SIZE
WHITE = 16  # how far above Black's bits a line keeps White's
SIDE = (1 << WHITE) - 1
FIELD = 10  # bits in each of a tally's counts
ONE_WINDOW = (0, *(1 << FIELD * stones for stones in range(5)))  # by the stones in it


def _lines(across: int, up: int) -> list[tuple[int, ...]]:
    def on_board(column: int, row: int) -> bool:
        return 0 <= column < SIZE and 0 <= row < SIZE

    starts = [(x, y) for y in range(SIZE) for x in range(SIZE) if not on_board(x - across, y - up)]
    cells = [[(x + across * step, y + up * step) for step in range(SIZE)] for x, y in starts]
    lines = [tuple(SIZE * y + x for x, y in line if on_board(x, y)) for line in cells]
    return [line for line in lines if len(line) >= 5]


def _crossings() -> tuple[tuple[tuple[int, int, int], ...], ...]:
    found: list[list[tuple[int, int, int]]] = [[] for _ in range(POINTS)]
    for index, line in enumerate(LINES):
        for place, point in enumerate(line):
            found[point].append((index, place, STARTS[index] & (31 << place >> 4)))
    return tuple(map(tuple, found))


LINES = (*_lines(1, 0), *_lines(0, 1), *_lines(1, 1), *_lines(-1, 1))  # the rows come first
STARTS = tuple((1 << len(line) - 4) - 1 for line in LINES)  # the places where a window can start
# For each point, the lines through it, its place on each, and the starts of the windows over it.
CROSSINGS = _crossings()


def stones(line: int, player: int) -> int:
    """One player's stones on a line."""
    return line >> WHITE * player & SIDE


def unblocked(starts: int, other: int) -> int:
    """Those of the windows that hold none of the other player's stones."""
    pairs = other | other >> 1
    return starts & ~(pairs | pairs >> 2 | other >> 4)


def tally(own: int, other: int, starts: int) -> int:
    """The tally of the windows that begin at some places on a line."""
    total, starts = 0, unblocked(starts, other) & ~unblocked(starts, own)
    while starts:
        start = starts.bit_length() - 1
        starts ^= 1 << start
        total += ONE_WINDOW[(own >> start & 31).bit_count()]
    return total


def windows(tally: int, stones: int) -> int:
    """How many of a tally's windows hold this many stones."""
    return tally >> FIELD * (stones - 1) & (1 << FIELD) - 1


def gaps(lines: tuple[int, ...], player: int, held: int) -> list[int]:
    """The empty points of a player's open windows that hold this many stones."""
    points = []
    for index in range(len(LINES)):
        own, places = stones(lines[index], player), 0
        if own.bit_count() < held:
            continue
        starts = unblocked(STARTS[index], stones(lines[index], 1 - player))
        for start in range(starts.bit_length()):
            if starts >> start & 1 and (own >> start & 31).bit_count() == held:
                places |= 31 << start & ~own
        while places:
            place = places.bit_length() - 1
            places ^= 1 << place
            if LINES[index][place] not in points:
                points.append(LINES[index][place])
    return points
