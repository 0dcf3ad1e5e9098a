"""Squares, sets of them, and what a piece attacks. A square is 8 × rank + file, from 0 at a1.

A move is its origin, its target times 64, and the kind that a pawn promotes to times 4096.
Castling is the king's move.
"""

WHITE, BLACK = 0, 1
NOTHING, PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(7)
LETTERS = " PNBRQK"
NAMES = tuple(file + rank for rank in "12345678" for file in "abcdefgh")

BOARD = (1 << 64) - 1
RANKS = tuple(255 << 8 * rank for rank in range(8))
FILES = tuple(0x01_01_01_01_01_01_01_01 << file for file in range(8))
BACK_RANKS = RANKS[0] | RANKS[7]
DARK = 0xAA_55_AA_55_AA_55_AA_55
NOT_A, NOT_H = BOARD ^ FILES[0], BOARD ^ FILES[7]


def last(squares: int) -> int:
    """The highest square of a set."""
    return squares.bit_length() - 1


def _ray(square: int, across: int, up: int, length: int = 7) -> list[int]:
    rank, file = divmod(square, 8)
    cells = [(file + across * step, rank + up * step) for step in range(1, length + 1)]
    return [8 * y + x for x, y in cells if 0 <= x < 8 and 0 <= y < 8]


def _reach(ways: list[tuple[int, int]], length: int = 7) -> tuple[int, ...]:
    return tuple(
        sum(1 << target for x, y in ways for target in _ray(square, x, y, length))
        for square in range(64)
    )


def _between(square: int) -> tuple[int, ...]:
    row = [0] * 64
    for across, up in _AROUND:
        passed = 0
        for target in _ray(square, across, up):
            row[target], passed = passed, passed | 1 << target
    return tuple(row)


_AROUND = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
KING_ATTACKS = _reach(_AROUND, 1)
KNIGHT_ATTACKS = _reach([(x, y) for x in (-2, -1, 1, 2) for y in (2 // x, -2 // x)], 1)
PAWN_ATTACKS = _reach([(-1, 1), (1, 1)], 1), _reach([(-1, -1), (1, -1)], 1)  # for each colour
# The other squares of the four lines through each square.
RANK, FILE, DIAGONAL, ANTIDIAGONAL = (
    _reach([(x, y), (-x, -y)]) for x, y in [(1, 0), (0, 1), (1, 1), (-1, 1)]
)
BETWEEN = tuple(map(_between, range(64)))  # two squares, or nothing if no line joins them


def slide(square: int, line: int, occupied: int) -> int:
    """The squares of a line up to the nearest piece each way.

    Taking the nearest piece below from those above borrows through just the bits between them.
    """
    blockers = line & occupied
    above = blockers & -1 << square
    return line & (above ^ (above - (1 << last(blockers ^ above | 1))))


def bishop_attacks(square: int, occupied: int) -> int:
    return slide(square, DIAGONAL[square], occupied) | slide(square, ANTIDIAGONAL[square], occupied)


def rook_attacks(square: int, occupied: int) -> int:
    return slide(square, RANK[square], occupied) | slide(square, FILE[square], occupied)


def attacks(kind: int, square: int, occupied: int) -> int:
    """What a knight, bishop, rook or queen attacks."""
    if kind == KNIGHT:
        return KNIGHT_ATTACKS[square]
    diagonal = 0 if kind == ROOK else bishop_attacks(square, occupied)
    return diagonal if kind == BISHOP else diagonal | rook_attacks(square, occupied)


def ahead(squares: int, colour: int) -> int:
    """The squares one step on, as that colour's pawns go."""
    return squares >> 8 if colour else squares << 8 & BOARD


def in_front(squares: int, colour: int) -> int:
    """All the squares that lie further on, as that colour's pawns go."""
    for step in 8, 16, 32:
        squares |= squares >> step if colour else squares << step & BOARD
    return ahead(squares, colour)


def beside(squares: int) -> int:
    """The squares one step to either side."""
    return (squares & NOT_H) << 1 | (squares & NOT_A) >> 1


def line_through(square: int, other: int) -> int:
    """The line that joins two squares, less the first."""
    for line in RANK[square], FILE[square], DIAGONAL[square]:
        if line >> other & 1:
            return line
    return ANTIDIAGONAL[square]
