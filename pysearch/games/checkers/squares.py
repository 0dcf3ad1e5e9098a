"""The 32 dark squares as bits, and moves as paths over them.

Squares 1 to 32 take bits 0 to 34, with a bit left out after every eighth. Then each diagonal step
is a shift by 4 or by 5, and a step off the side of the board lands on a bit that is no square.

A move is the squares that its piece stands on in turn, six bits each, with the first lowest. Each
is stored as its bit's number plus 1, so that the path ends where the integer does.
"""

BITS = tuple(bit for bit in range(35) if bit % 9 != 8)  # of squares 1 to 32
BOARD = sum(1 << bit for bit in BITS)
ROWS = tuple(sum(1 << bit for bit in BITS[4 * row : 4 * row + 4]) for row in range(8))
CROWNING = ROWS[7], ROWS[0]  # for Black, who starts on squares 1 to 12, and for White


def squares(*numbers: int) -> int:
    """The set of the squares with these numbers."""
    return sum(1 << BITS[number - 1] for number in {*numbers})


def numbers(bits: int) -> list[int]:
    """The numbers of the squares in a set."""
    return [number for number, bit in enumerate(BITS, 1) if bits >> bit & 1]


def path(move: int) -> list[int]:
    """The numbers of the squares that a move goes by."""
    return [BITS.index((move >> shift & 63) - 1) + 1 for shift in range(0, move.bit_length(), 6)]


def number_at(column: int, row: int) -> int | None:
    """A square's number, counting from 0 at the top left with Black above. A light one has none."""
    return 4 * row + column // 2 + 1 if (column + row) % 2 else None


def steps(risers: int, fallers: int) -> int:
    """The bits one step on from some pieces that move to higher squares, and some to lower."""
    return risers << 4 | risers << 5 | fallers >> 4 | fallers >> 5


def jumpers(risers: int, fallers: int, prey: int, empty: int) -> int:
    """Those of the pieces that can jump."""
    above = (empty >> 4 & prey) >> 4 | (empty >> 5 & prey) >> 5
    below = (empty << 4 & prey) << 4 | (empty << 5 & prey) << 5
    return risers & above | fallers & below


def add_steps(moves: list[int], targets: int, step: int) -> None:
    """Add the moves that reach the targets by one step."""
    while targets:
        place = targets.bit_length()
        targets ^= 1 << place - 1
        moves.append(place - step | place << 6)


def add_jumps(moves: list[int], move: int, ways: tuple[int, ...], prey: int, empty: int) -> None:
    """Add every way to finish a move's jumps. A man stops where it is crowned, having no way on."""
    shift = (move.bit_length() + 5) // 6 * 6
    at, finished = (move >> shift - 6) - 1, True
    for step in ways:
        if at + 2 * step >= 0 and prey >> at + step & empty >> at + 2 * step & 1:
            longer = move | at + 2 * step + 1 << shift
            add_jumps(moves, longer, ways, prey ^ 1 << at + step, empty)
            finished = False
    if finished:
        moves.append(move)
