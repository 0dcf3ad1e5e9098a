"""The estimate's weights, each for the middlegame and for the endgame, in hundredths of a pawn.

`tests/tuning/chess_weights.py` fits them to the scores of shallow searches by Stockfish.
"""

HALF = 1 << 19


def packed(pairs: list[tuple[int, int]]) -> tuple[int, ...]:
    """Each pair as one integer. A sum of these is the pair of the sums."""
    return tuple(middlegame + 2 * HALF * endgame for middlegame, endgame in pairs)


def unpacked(weight: int) -> tuple[int, int]:
    endgame = (weight + HALF) // (2 * HALF)
    return weight - 2 * HALF * endgame, endgame


# fmt: off

# A pawn, a knight, a bishop, a rook and a queen.
MATERIAL = packed([
    (  98,  124), ( 383,  342), ( 409,  379), ( 473,  652), (1028, 1239),
])
# For each of those and then the king: ranks 1 to 8, of files a to d.
PLACEMENT = packed([
    (   0,    0), (   0,    0), (   0,    0), (   0,    0),
    ( -23,  -11), (   1,   -3), ( -11,    3), ( -36,    8),
    ( -23,  -22), (  -9,  -19), ( -16,  -19), ( -23,  -15),
    ( -17,  -17), ( -17,   -9), (   7,  -25), (   5,  -30),
    (  -7,   -1), (   2,   -5), (   7,   -5), (  22,  -30),
    (  11,   14), (  29,   20), (  30,   23), (  38,   12),
    (  -9,   17), (  -3,   32), (  20,   47), (  22,   35),
    (   0,    0), (   0,    0), (   0,    0), (   0,    0),
    ( -20,  -14), ( -13,   -5), ( -24,   20), (   0,    3),
    (  -9,   -7), (   0,   -3), (   0,    5), (   4,   -2),
    ( -22,   10), (  12,   -2), (   7,    8), (  13,   27),
    (  11,   11), (   6,    4), (  21,   25), (  15,   16),
    (  32,   -1), (  20,    8), (  16,   18), (  26,   27),
    ( -14,  -11), (  30,  -17), (  14,   15), (  54,   -1),
    (   0,   -4), (  -8,   -8), (  -2,   -8), ( -16,    1),
    ( -99,  -60), (  -8,  -25), ( -32,  -19), ( -12,  -11),
    (  -6,   -1), (  15,   -2), ( -17,   -1), (  -3,   -9),
    (  17,    2), (  20,  -16), (   6,   -1), (  -3,   -4),
    (  -1,   -5), (  20,    5), (   7,   18), (   2,   16),
    (  21,   -7), (  -3,   12), (   9,    6), (  14,   23),
    (  -9,   -2), (  15,   12), (   7,    7), (  16,   21),
    (   0,    5), (  24,   -1), (  13,   12), (  26,  -11),
    ( -17,  -30), ( -33,   11), ( -12,  -13), (  -9,   -9),
    ( -30,   -8), ( -23,   -9), ( -42,   -2), ( -24,  -19),
    ( -17,  -27), ( -22,  -12), (  -5,   -8), (  12,  -22),
    ( -41,  -11), ( -21,  -14), ( -15,   -7), (  -5,   -9),
    ( -31,   -5), (   2,  -12), ( -17,   -3), (  -8,  -14),
    ( -24,    1), (  -2,   -5), (  -4,  -10), (  -7,   -4),
    ( -13,   12), (   1,   11), (  16,    0), (  11,    3),
    (   0,    2), (  32,  -12), (   5,    5), (  19,   -5),
    (   7,   10), (   3,   15), (  44,    5), (  30,   11),
    (   3,   25), (  17,   23), (  11,   24), (  19,   34),
    ( -10,  -17), (   0,  -20), (  -2,  -22), (   6,  -49),
    (  11,   -4), (  15,  -23), (  14,  -45), (  15,  -31),
    (  -8,    6), (   5,    7), (  -2,    5), (  -1,    2),
    (   2,    0), ( -18,   14), (  -2,   24), ( -17,   39),
    (   6,   15), (   1,   20), (  -8,   16), (  -8,   23),
    ( -17,   12), (  12,   10), (  13,   18), (  17,    0),
    (   2,    0), ( -14,   15), (  20,   17), ( -13,    7),
    ( -10,   -8), (   0,  -10), (   1,  -10), (  -8,  -11),
    (  43,  -65), (  46,  -52), (  17,  -44), (  -7,  -43),
    (  21,  -31), (  28,  -31), ( -14,  -14), ( -23,  -11),
    (  -9,  -29), (   1,  -18), ( -29,   -5), ( -54,    7),
    (  -9,  -27), (  -7,  -12), (  -7,   11), ( -30,   14),
    ( -12,   -9), (  -2,   20), (  -1,   31), (   0,   24),
    (   0,    1), (   9,   56), (   7,   48), (  11,   47),
    (  -1,  -13), (   2,   40), (   8,   36), (   2,   32),
    (   1,    3), (   1,   11), (   4,   19), (   2,    3),
])
# For a knight, a bishop, a rook and a queen: 0 to 14 safe squares, of which a queen's count half.
MOBILITY = packed([
    ( -38,  -27), ( -19,  -46), ( -13,   -5), (  -9,    6), (   2,    9),
    (   9,   23), (  15,   20), (  21,   18), (  31,    1), (   0,    0),
    (   0,    0), (   0,    0), (   0,    0), (   0,    0), (   0,    0),
    ( -36,  -62), ( -28,  -22), ( -14,  -11), (  -9,   -1), (  -2,   12),
    (   2,   15), (   6,   20), (  10,   16), (  12,   16), (  17,    9),
    (  18,   15), (  17,   -4), (   5,    5), (   1,   -8), (   0,    0),
    ( -60,  -20), ( -26,  -50), ( -17,  -29), ( -17,   -7), (  -9,   -4),
    (  -4,   -3), (  -2,    9), (   6,    7), (   9,   10), (   6,   15),
    (  16,   13), (  22,   14), (  26,   18), (  30,   19), (  21,    9),
    ( -32,   -1), ( -16,  -11), ( -10,  -31), (  -4,  -25), (   1,   -2),
    (   3,    8), (   3,   24), (   5,   30), (  12,   23), (  19,   10),
    (  14,   -8), (  10,   -3), (  -5,  -15), (   1,    1), (   0,    0),
])

TEMPO = packed([(37, 23)])
BISHOP_PAIR = packed([(43, 46)])
PAWN_IN_THE_WAY = packed([(-3, -5)])  # of a bishop, by standing on its shade
OUTPOST = packed([(1, 2), (27, 18)])  # a knight that a pawn may yet drive off, and a safe one
OPEN_FILE = packed([(18, 24), (39, 0)])  # a rook's: half open, and open

DOUBLED = packed([(-14, -29)])
ISOLATED = packed([(-6, -1), (-15, -1)])  # behind an opposing pawn, and on a half-open file
# A pawn that is beside another or guarded by one, by its rank.
LINKED = packed([
    (   0,    0), (   5,   -6), (  15,    5), (  11,    9),
    (  18,   17), (  51,   49), (  35,   61), (   0,    0),
])
# A passed pawn by its rank: free to advance, and then not.
PASSED = packed([
    (   0,    0), (  -1,   25), (  -2,   49), ( -22,   53),
    (  -7,   83), (  12,   91), (  30,  139), (   0,    0),
    (   0,    0), (   5,    6), (   3,   36), (  -3,   32),
    (  14,   50), (   6,   35), (   1,   -8), (   0,    0),
])
# For each step from its own king to the square in front of it, and from the other king.
ESCORT = packed([
    (   0,    0), (  -3,    2), (   2,   -8), (  10,  -14),
    (   8,  -17), (   5,  -15), (   5,   -7), (   0,    0),
])
PURSUIT = packed([
    (   0,    0), (   0,   -6), (  -8,   -1), ( -11,   14),
    ( -12,   23), ( -13,   39), (   7,   53), (   0,    0),
])

# For each piece that a lesser one attacks, and each that is attacked and unguarded: when the
# attacker is to move, and when not.
ATTACKED = packed([(99, 132), (65, 28)])
LOOSE = packed([(31, 51), (15, 36)])

CASTLING = packed([(35, -1)])  # still having the right
SHIELD = packed([(24, -5), (6, 2), (-14, -2)])  # a pawn one rank ahead, two, and none
CHECK = packed([(66, 4), (15, 40), (48, 18)])  # by a knight, a diagonal, a rank or file
# By 0 to 11 attacks and attackers beside the other king: without a queen, and then with one.
KING_PRESSURE = packed([
    ( -10,  -14), (   0,    0), ( -19,  -11), ( -14,  -18), ( -16,   -2), ( -16,    2),
    (   9,  -15), (   9,   -7), (  12,   17), (  12,   12), (  16,   16), (  15,   17),
    ( -53,  -63), (   0,    0), ( -54,  -33), ( -52,   -5), ( -28,  -14), ( -15,    7),
    (  13,   20), (  31,   23), (  55,   26), (  40,   16), (  33,   16), (  32,    9),
])
