"""The estimate, in hundredths of a pawn.

Each term has two weights, for the middlegame and for the endgame, packed into one integer so that
they are summed together. The pieces that are left decide how the two sums are blended.
"""

from typing import TYPE_CHECKING, NamedTuple

from . import weights
from .squares import (
    BISHOP,
    BLACK,
    BOARD,
    DARK,
    FILE,
    FILES,
    KING,
    KING_ATTACKS,
    KNIGHT,
    KNIGHT_ATTACKS,
    PAWN,
    QUEEN,
    ROOK,
    WHITE,
    ahead,
    attacks,
    beside,
    bishop_attacks,
    last,
    rook_attacks,
)

if TYPE_CHECKING:
    from . import Chess

OPENING = 24  # the phase with every piece on the board
# For each colour and square, the squares in front of it on its file.
FRONT = (
    tuple(FILE[square] >> square << square for square in range(64)),
    tuple(FILE[square] & (1 << square) - 1 for square in range(64)),
)


class Reach(NamedTuple):
    """The squares that one side attacks."""

    pawns: int
    knights: int
    diagonal: int  # with bishops and queens
    straight: int  # with rooks and queens
    minors: int
    rooks: int
    every: int


def lead(position: "Chess") -> int:
    """How much better White stands."""
    middlegame, endgame = weights.unpacked(terms(position))
    share = min(phase(position, BOARD), OPENING)
    total = middlegame * share + endgame * (OPENING - share)
    leader = WHITE if total > 0 else BLACK
    size = abs(total) // OPENING
    if share <= 8:
        size = in_ending(position, leader, size)
    return -size if leader else size


def terms(position: "Chess") -> int:
    """The sum of White's weights, less Black's."""
    white, by_white = activity(position, WHITE)
    black, by_black = activity(position, BLACK)
    white += pawn_structure(position, WHITE, by_black) + threats(
        position, WHITE, by_white, by_black
    )
    black += pawn_structure(position, BLACK, by_white) + threats(
        position, BLACK, by_black, by_white
    )
    white += shelter(position, WHITE)
    black += shelter(position, BLACK)
    return white - black + (-weights.TEMPO[0] if position.player else weights.TEMPO[0])


def phase(position: "Chess", squares: int) -> int:
    """A count of the pieces on some squares: 1 for a minor piece, 2 for a rook, 4 for a queen."""
    minors = (position.knights | position.diagonal) & squares
    majors = position.straight & squares
    return minors.bit_count() + 2 * majors.bit_count() + (minors & majors).bit_count()


def placement(kind: int, square: int, colour: int) -> int:
    """A piece on a square. The tables hold the queen's side of the board, as White sees it."""
    file = min(square & 7, 7 - (square & 7))
    return weights.PLACEMENT[32 * (kind - PAWN) + 4 * rank_of(square, colour) + file]


def rank_of(square: int, colour: int) -> int:
    """A square's rank, counted from 0 on that colour's side."""
    return square >> 3 ^ 7 * colour


def distance(square: int, other: int) -> int:
    """The moves that a king needs from one square to another."""
    return max(abs((square >> 3) - (other >> 3)), abs((square & 7) - (other & 7)))


def activity(position: "Chess", colour: int) -> tuple[int, Reach]:
    """What one side's pieces are worth where they stand, and the squares that it attacks."""
    own, other, occupied = position.side(colour), position.side(1 - colour), position.occupied()
    pawns, their_pawns = position.pawns & own, position.pawns & other
    guarded, unsafe = beside(ahead(pawns, colour)), beside(ahead(their_pawns, 1 - colour))
    room = BOARD & ~(pawns | own & position.kings | unsafe)
    zone = KING_ATTACKS[last(position.kings & other)]
    score = pressure = knights = bishops = rooks = queens = 0
    for kind in KNIGHT, BISHOP, ROOK, QUEEN:
        pieces, attacked = position.pieces(kind) & own, 0
        while pieces:
            square = last(pieces)
            pieces ^= 1 << square
            targets = attacks(kind, square, occupied)
            attacked |= targets
            pressure += (targets & zone).bit_count() + (targets & zone != 0)
            freedom = (targets & room).bit_count() >> (kind == QUEEN)
            score += weights.MATERIAL[kind - PAWN] + placement(kind, square, colour)
            score += weights.MOBILITY[15 * (kind - KNIGHT) + freedom]
            if kind == ROOK and not FILE[square] & pawns:
                score += weights.OPEN_FILE[FILE[square] & their_pawns == 0]
            elif kind == BISHOP:
                shade = DARK if DARK >> square & 1 else BOARD ^ DARK
                score += weights.PAWN_IN_THE_WAY[0] * (pawns & shade).bit_count()
            elif kind == KNIGHT and guarded >> square & 1 and rank_of(square, colour) >= 3:
                score += weights.OUTPOST[beside(FRONT[colour][square]) & their_pawns == 0]
        knights, bishops, rooks, queens = bishops, rooks, queens, attacked
    if (position.pieces(BISHOP) & own).bit_count() >= 2:
        score += weights.BISHOP_PAIR[0]
    score += weights.KING_PRESSURE[12 * (queens != 0) + min(pressure, 11)]
    minors = knights | bishops
    every = guarded | minors | rooks | queens | KING_ATTACKS[last(position.kings & own)]
    return score, Reach(guarded, knights, bishops | queens, rooks | queens, minors, rooks, every)


def pawn_structure(position: "Chess", colour: int, theirs: Reach) -> int:
    """What one side's pawns are worth."""
    own, other = position.side(colour), position.side(1 - colour)
    pawns, their_pawns = position.pawns & own, position.pawns & other
    linked = beside(pawns) | beside(ahead(pawns, colour))
    score, left = 0, pawns
    while left:
        square = last(left)
        left ^= 1 << square
        rank, front = rank_of(square, colour), FRONT[colour][square]
        score += weights.MATERIAL[0] + placement(PAWN, square, colour)
        if linked >> square & 1:
            score += weights.LINKED[rank]
        elif not beside(FILES[square & 7]) & pawns:
            score += weights.ISOLATED[front & their_pawns == 0]
        if front & pawns:
            score += weights.DOUBLED[0]
        elif not (front | beside(front)) & their_pawns:
            stop = square + 8 - 16 * colour
            hindered = (position.occupied() | theirs.every) >> stop & 1
            score += weights.PASSED[8 * hindered + rank]
            score += weights.ESCORT[rank] * distance(stop, last(position.kings & own))
            score += weights.PURSUIT[rank] * distance(stop, last(position.kings & other))
    return score


def shelter(position: "Chess", colour: int) -> int:
    """Where one side's king stands, and the pawns in front of it."""
    own = position.side(colour)
    king, pawns = last(position.kings & own), position.pawns & own
    near = ahead(1 << king | beside(1 << king), colour)
    score = placement(KING, king, colour)
    score += weights.SHIELD[0] * (pawns & near).bit_count()
    score += weights.SHIELD[1] * (pawns & ahead(near, colour)).bit_count()
    if not pawns & FRONT[colour][king]:
        score += weights.SHIELD[2]
    return score + weights.CASTLING[0] * (position.castling & own != 0)


def threats(position: "Chess", colour: int, ours: Reach, theirs: Reach) -> int:
    """One side's attacks on greater or unguarded pieces, and the checks that it can safely give."""
    own, other = position.side(colour), position.side(1 - colour)
    pieces, king = other & ~(position.pawns | position.kings), last(position.kings & other)
    attacked = pieces & (
        ours.pawns | ours.minors & position.straight | ours.rooks & position.pieces(QUEEN)
    )
    loose = other & ours.every & ~theirs.every
    waiting = colour != position.player  # so that the opponent can still answer
    score = weights.ATTACKED[waiting] * attacked.bit_count()
    score += weights.LOOSE[waiting] * loose.bit_count()
    safe, occupied = BOARD & ~(own | theirs.every), position.occupied()
    score += weights.CHECK[0] * (KNIGHT_ATTACKS[king] & ours.knights & safe != 0)
    score += weights.CHECK[1] * (bishop_attacks(king, occupied) & ours.diagonal & safe != 0)
    return score + weights.CHECK[2] * (rook_attacks(king, occupied) & ours.straight & safe != 0)


def in_ending(position: "Chess", leader: int, size: int) -> int:
    """A lead, less where it seldom wins, and more as a king with no pawns is driven to be mated."""
    own, other = position.side(leader), position.side(1 - leader)
    force, resistance = phase(position, own), phase(position, other)
    if not position.pawns & own:
        two_knights = force == 2 == (position.knights & own).bit_count()
        if force - resistance <= 1 or two_knights:
            return size // 8
    bishops = position.diagonal
    if force == resistance == 1 and bishops.bit_count() == 2 and (bishops & DARK).bit_count() == 1:
        return size // 2
    if not position.pawns & other and force - resistance > 1:
        return size + corner(position, leader)
    return size


def corner(position: "Chess", leader: int) -> int:
    """How far the losing king has been driven, to a corner in which a lone bishop can mate."""
    own = position.side(leader)
    king, prey = last(position.kings & own), last(position.kings & ~own)
    rank, file = prey >> 3, prey & 7
    driven = 10 * (abs(2 * rank - 7) + abs(2 * file - 7))
    if (
        not (position.straight | position.pawns) & own
        and (position.diagonal & own).bit_count() == 1
    ):
        driven = 40 * abs(rank + file - 7 if position.diagonal & own & DARK else rank - file)
    return 200 + driven - 15 * distance(king, prey)
