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
    ( 104,  122), ( 385,  344), ( 411,  371), ( 476,  660), (1048, 1217),
])
# For each of those and then the king: ranks 1 to 8, of files a to d.
PLACEMENT = packed([
    (   0,    0), (   0,    0), (   0,    0), (   0,    0),
    ( -23,  -18), (  -7,   -7), ( -18,    4), ( -41,   11),
    ( -20,  -32), ( -13,  -23), ( -23,  -12), ( -26,  -16),
    ( -19,  -23), ( -26,   -9), (   1,  -23), (   0,  -23),
    (  -8,  -11), (  -6,   -8), (   5,   -8), (  17,  -37),
    (  19,   20), (  53,   22), (  37,   21), (  29,  -17),
    (  -9,   45), (  17,   38), (  28,   45), (  33,   62),
    (   0,    0), (   0,    0), (   0,    0), (   0,    0),
    (  -6,  -47), ( -13,   -2), ( -19,   20), (  -2,    1),
    (  -6,  -29), (   0,    0), (   6,    9), (   8,  -11),
    ( -20,    5), (  17,   -3), (  12,    8), (  19,   34),
    (  10,   11), (  13,    0), (  26,   27), (  17,   21),
    (  38,  -17), (  26,   10), (  19,   27), (  28,   27),
    ( -70,    9), (  38,   -1), (   8,   24), (  52,   -3),
    (  16,    5), (   4,   -1), (   4,  -38), ( -34,   35),
    (-125,  -56), (   8,  -72), ( -47,   -6), ( -28,   17),
    (   2,   -4), (  40,  -25), ( -13,    0), (  -3,    3),
    (  22,  -12), (  20,  -17), (  10,    0), (   1,   -5),
    (   2,   -2), (  23,    5), (  15,    8), (   7,   15),
    (  26,    1), ( -12,   21), (  10,    9), (  25,   24),
    (  -6,  -22), (  16,   16), (  14,   16), (  22,   13),
    (  13,   -5), (  58,  -10), (  25,   -1), (  26,    2),
    ( -32,  -25), ( -50,   25), (   6,  -26), (  -7,  -32),
    (   1,   16), ( -85,   48), (-136,   -5), ( -39,  -31),
    ( -22,  -25), ( -28,   -2), ( -15,   -5), (   4,  -15),
    ( -53,   -6), ( -29,   -2), ( -14,  -26), (   8,  -24),
    ( -35,  -19), (  -5,    9), ( -24,   -7), ( -21,  -11),
    ( -29,    1), (  12,  -16), (   0,  -23), ( -21,   -1),
    ( -15,   25), (   3,   11), (  34,   -5), (  31,  -14),
    (  -2,   15), (  34,  -10), (  17,   -1), (   7,    4),
    (  14,   16), (   2,   28), (  45,   -2), (  47,    5),
    ( -37,   24), (  52,   26), ( -16,   31), (  57,   19),
    ( -16,    2), (  -2,  -39), (   3,  -35), (   7,  -82),
    (  29,  -51), (  12,  -16), (  17,  -57), (  14,  -41),
    ( -23,   40), (   6,   15), (  -7,   -3), (   0,    8),
    (  -2,   -8), ( -26,   16), ( -14,   65), ( -23,   70),
    (   7,   14), (  -3,   23), ( -11,   42), ( -16,   39),
    ( -35,   43), (   9,   50), (  -5,    7), (  45,    3),
    (  -2,   -6), ( -13,   -5), (  26,   25), (   9,  -24),
    ( -20,  -15), ( -21,  -40), (   3,  -27), (  54,  -14),
    (  62,  -77), (  58,  -50), (  29,  -42), (  -2,  -44),
    (  42,  -29), (  49,  -39), (  -6,   -5), ( -16,   -4),
    (   4,  -21), (   7,  -16), ( -43,    9), ( -55,   11),
    (  47,  -31), ( -33,    6), (  -4,   27), ( -79,   38),
    ( -20,   -4), ( -39,   31), (  30,   33), (  -7,   16),
    ( -21,   -1), (  23,   59), ( -28,   34), (  11,   59),
    (  -9,  -69), (   1,   41), (  13,   72), ( -24,   63),
    ( -19,  -59), (   8,   -8), (   2,  -16), (  18,   20),
])
# For a knight, a bishop, a rook and a queen: 0 to 14 safe squares, of which a queen's count half.
MOBILITY = packed([
    ( -35,  -54), ( -14,  -31), (  -9,    1), (  -5,   10), (   1,    7),
    (   7,   27), (  11,   24), (  19,   14), (  26,    3), (   0,    0),
    (   0,    0), (   0,    0), (   0,    0), (   0,    0), (   0,    0),
    ( -32,  -84), ( -25,  -30), ( -12,  -17), (  -5,   -2), (   1,   10),
    (   7,   15), (  10,   19), (  11,   21), (  20,   16), (  19,   10),
    (  21,   21), (  11,    8), ( -42,   25), (  15,  -12), (   0,    0),
    (-113,  -19), ( -24,  -59), ( -15,  -27), ( -15,    1), (  -6,    3),
    (  -3,   -2), (  -4,   14), (   3,    8), (  -1,   13), (  10,   11),
    (   9,   19), (  28,   12), (  28,   14), (  39,   18), (  62,   -6),
    ( -45,    4), ( -29,  -14), ( -22,  -25), ( -17,   -8), ( -12,   11),
    ( -11,   32), (  -7,   34), (  -3,   31), (   9,   45), (  21,    3),
    (  56,  -48), (  51,  -19), (   8,  -48), (   3,    2), (   0,    0),
])

TEMPO = packed([(37, 24)])
BISHOP_PAIR = packed([(35, 59)])
PAWN_IN_THE_WAY = packed([(-2, -4)])  # of a bishop, by standing on its shade
OUTPOST = packed([(0, 17), (33, 17)])  # a knight that a pawn may yet drive off, and a safe one
OPEN_FILE = packed([(21, 19), (38, 1)])  # a rook's: half open, and open

DOUBLED = packed([(-19, -16)])
ISOLATED = packed([(-8, -1), (-18, 0)])  # behind an opposing pawn, and on a half-open file
# A pawn that is beside another or guarded by one, by its rank.
LINKED = packed([
    (   0,    0), (   6,   -2), (  15,    8), (  11,   10),
    (  17,   24), (  51,   73), (  54,  124), (   0,    0),
])
# A passed pawn by its rank: free to advance, and then not.
PASSED = packed([
    (   0,    0), ( -38,   60), (   2,   34), ( -59,   82),
    ( -59,  122), (  46,  107), (  61,  178), (   0,    0),
    (   0,    0), ( -41,   50), (  19,   18), ( -26,   49),
    ( -31,   75), (  43,   44), (   8,   11), (   0,    0),
])
# For each step from its own king to the square in front of it, and from the other king.
ESCORT = packed([
    (   0,    0), (  -7,    5), (  10,   -8), (  20,  -23),
    (  18,  -24), (  -1,  -15), (   3,  -13), (   0,    0),
])
PURSUIT = packed([
    (   0,    0), (  10,  -14), ( -20,    6), ( -14,   17),
    ( -15,   24), ( -19,   38), (   6,   54), (   0,    0),
])

# For each piece that a lesser one attacks, and each that is attacked and unguarded: when the
# attacker is to move, and when not.
ATTACKED = packed([(95, 200), (65, 32)])
LOOSE = packed([(30, 60), (14, 39)])

CASTLING = packed([(41, 2)])  # still having the right
SHIELD = packed([(24, -6), (4, 2), (-11, -4)])  # a pawn one rank ahead, two, and none
CHECK = packed([(63, 6), (14, 45), (47, 19)])  # by a knight, a diagonal, a rank or file
# By 0 to 11 attacks and attackers beside the other king: without a queen, and then with one.
KING_PRESSURE = packed([
    ( -30,  -13), (   0,    0), ( -38,  -17), ( -28,  -24), ( -33,   -4), ( -53,    1),
    (  14,  -42), (  23,  -23), (  12,   14), (  14,   18), (  65,   48), (  42,   38),
    ( -68,  -81), (   0,    0), ( -67,  -48), ( -68,   -7), ( -40,  -25), ( -25,    7),
    (  -3,    3), (   9,   19), (  66,   33), (  53,   25), (  65,   56), (  91,   23),
])
