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
    KING,
    KING_ATTACKS,
    KNIGHT,
    KNIGHT_ATTACKS,
    PAWN,
    QUEEN,
    RANKS,
    ROOK,
    WHITE,
    ahead,
    attacks,
    beside,
    bishop_attacks,
    in_front,
    last,
    rook_attacks,
)

if TYPE_CHECKING:
    from . import Chess

OPENING = 24  # the phase with every piece on the board
OUTPOSTS = sum(RANKS[3:6]), sum(RANKS[2:5])  # for each colour
CAMP = 0x3C_3C_3C_00, 0x3C_3C_3C_00 << 24  # the four middle files, on ranks 2 to 4


def _bearing(king: int, square: int) -> int:
    up, across = (square >> 3) - (king >> 3), abs((square & 7) - (king & 7))
    return 5 * (max(-4, min(up, 4)) + 4) + min(across, 4)


# Where a square lies from a king, as a place in nine ranks of five files.
BEARING = tuple(tuple(_bearing(king, square) for square in range(64)) for king in range(64))
# The squares beside a king, which is taken to be off the rim.
ZONE = tuple(
    KING_ATTACKS[centre] | 1 << centre
    for rank in (1, 1, 2, 3, 4, 5, 6, 6)
    for centre in (8 * rank + file for file in (1, 1, 2, 3, 4, 5, 6, 6))
)


class Reach(NamedTuple):
    """The squares that one side attacks."""

    pawns: int
    knights: int
    bishops: int
    rooks: int
    queens: int
    every: int
    twice: int


class View(NamedTuple):
    """The board as one side's tables see it: from its own end, with its king on the right."""

    flip: int  # what turns a square's number that way, by exclusive or
    king: int
    rival: int


def view_of(position: "Chess", colour: int) -> View:
    own = position.side(colour)
    king, rival = last(position.kings & own), last(position.kings & ~own)
    flip = (56 if colour else 0) | (0 if king & 4 else 7)
    return View(flip, king ^ flip, rival ^ flip)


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
    white += pawn_structure(position, WHITE, by_white, by_black)
    black += pawn_structure(position, BLACK, by_black, by_white)
    white += threats(position, WHITE, by_white, by_black)
    black += threats(position, BLACK, by_black, by_white)
    return white - black + (-weights.TEMPO[0] if position.player else weights.TEMPO[0])


def phase(position: "Chess", squares: int) -> int:
    """A count of the pieces on some squares: 1 for a minor piece, 2 for a rook, 4 for a queen."""
    minors = (position.knights | position.diagonal) & squares
    majors = position.straight & squares
    return minors.bit_count() + 2 * majors.bit_count() + (minors & majors).bit_count()


def distance(square: int, other: int) -> int:
    """The moves that a king needs from one square to another."""
    return max(abs((square >> 3) - (other >> 3)), abs((square & 7) - (other & 7)))


def activity(position: "Chess", colour: int) -> tuple[int, Reach]:
    """What one side's pieces are worth where they stand, and the squares that it attacks."""
    own, (flip, king, _) = position.side(colour), view_of(position, colour)
    pawns, their_pawns = position.pawns & own, position.pawns & ~own
    guarded, unsafe = beside(ahead(pawns, colour)), beside(ahead(their_pawns, 1 - colour))
    room = BOARD & ~(pawns | own & position.kings | unsafe)
    solid = position.occupied() & ~(own & position.pieces(QUEEN))  # a queen backs up a line
    every, twice = KING_ATTACKS[king ^ flip] | guarded, KING_ATTACKS[king ^ flip] & guarded
    score = weights.PLACEMENT[64 * (KING - PAWN) + king]
    knights = bishops = rooks = queens = 0
    for kind in KNIGHT, BISHOP, ROOK, QUEEN:
        pieces, attacked = position.pieces(kind) & own, 0
        worth = weights.MATERIAL[kind - PAWN]
        worth += weights.AMONG_PAWNS[kind - KNIGHT] * (position.pawns.bit_count() - 8)
        score += weights.PAIR[kind - KNIGHT] * (pieces.bit_count() > 1)
        while pieces:
            square = last(pieces)
            pieces ^= 1 << square
            targets = attacks(kind, square, solid)
            attacked, every, twice = attacked | targets, every | targets, twice | every & targets
            freedom = (targets & room).bit_count() >> (kind == QUEEN)
            score += worth + weights.PLACEMENT[64 * (kind - PAWN) + (square ^ flip)]
            score += weights.MOBILITY[15 * (kind - KNIGHT) + freedom]
            if kind == ROOK:
                file = FILE[square]
                score += weights.ROOK_FILE[2 * (file & pawns == 0) + (file & their_pawns == 0)]
            elif kind == BISHOP:
                shade = DARK if DARK >> square & 1 else BOARD ^ DARK
                score += weights.PAWN_IN_THE_WAY[0] * (pawns & shade).bit_count()
                stuck = pawns & shade & ahead(position.occupied(), 1 - colour)
                score += weights.PAWN_IN_THE_WAY[1] * stuck.bit_count()
        knights, bishops, rooks, queens = bishops, rooks, queens, attacked
    return score, Reach(guarded, knights, bishops, rooks, queens, every, twice)


def pawn_structure(position: "Chess", colour: int, ours: Reach, theirs: Reach) -> int:
    """What one side's pawns are worth, and the squares that they hold."""
    own, (flip, king, rival) = position.side(colour), view_of(position, colour)
    pawns, their_pawns = position.pawns & own, position.pawns & ~own
    score, left, abreast = 0, pawns, beside(pawns)
    while left:
        square = last(left)
        left ^= 1 << square
        links = 2 * (abreast >> square & 1) + (ours.pawns >> square & 1)
        square ^= flip
        score += weights.MATERIAL[0] + weights.PLACEMENT[square]
        score += weights.LINKED[4 * (square >> 3) + links]
        score += weights.SHELTER[BEARING[king][square]] + weights.STORM[BEARING[rival][square]]

    front, behind = in_front(pawns, colour), in_front(pawns, 1 - colour)
    opposed = in_front(their_pawns, 1 - colour)
    isolated = pawns & ~beside(pawns | front | behind)
    backward = pawns & ~(beside(pawns | front) | isolated) & ahead(theirs.pawns, 1 - colour)
    score += weights.DOUBLED[0] * (pawns & behind).bit_count()
    score += weights.ISOLATED[0] * (isolated & opposed).bit_count()
    score += weights.ISOLATED[1] * (isolated & ~opposed).bit_count()
    score += weights.BACKWARD[0] * (backward & opposed).bit_count()
    score += weights.BACKWARD[1] * (backward & ~opposed).bit_count()

    outposts = own & OUTPOSTS[colour] & ours.pawns & ~beside(opposed)
    score += weights.OUTPOST[0] * (outposts & position.knights).bit_count()
    score += weights.OUTPOST[1] * (outposts & position.pieces(BISHOP)).bit_count()
    score += weights.SPACE[0] * (CAMP[colour] & behind & ~theirs.every).bit_count()
    home = position.kings & own
    score += weights.BARE_FILE[0] * ((home | beside(home)) & ~behind).bit_count()
    score += weights.CASTLING[(position.castling & own).bit_count()]
    passed = pawns & ~(opposed | beside(opposed) | behind)
    return score + passers(position, colour, passed, ours, theirs) if passed else score


def passers(position: "Chess", colour: int, passed: int, ours: Reach, theirs: Reach) -> int:
    """What one side's passed pawns are worth beyond other pawns."""
    score, (flip, king, rival) = 0, view_of(position, colour)
    while passed:
        square = last(passed)
        passed ^= 1 << square
        stop, rank = square + 8 - 16 * colour, (square ^ flip) >> 3
        path = in_front(1 << square, colour)
        blocked, watched = position.occupied() >> stop & 1, theirs.every >> stop & 1
        is_clear = path & (theirs.every | position.occupied()) == 0
        score += weights.PASSED[4 * rank + (0 if blocked else 2 - watched + is_clear)]
        score += weights.HELPED[rank] * (ours.every >> stop & 1)
        score += weights.ESCORT[rank] * distance(stop ^ flip, king)
        score += weights.PURSUIT[rank] * distance(stop ^ flip, rival)
        if not position.occupied() & ~(position.side(colour) | position.pawns | position.kings):
            chase = distance(square ^ flip | 56, rival) - (colour != position.player)
            score += weights.RUNAWAY[0] * (chase > min(7 - rank, 5))
    return score


def threats(position: "Chess", colour: int, ours: Reach, theirs: Reach) -> int:
    """One side's attacks on greater or unguarded pieces, and on the other king."""
    own, other, occupied = position.side(colour), position.side(1 - colour), position.occupied()
    pieces, minors = other & ~(position.pawns | position.kings), ours.knights | ours.bishops
    weak = ours.every & ~theirs.every | ours.twice & ~(theirs.twice | theirs.pawns)
    pushed = ahead(position.pawns & own, colour) & ~(occupied | theirs.pawns)
    score = 0
    for threat, victims in enumerate((
        pieces & ours.pawns,
        pieces & minors & ~position.straight,
        pieces & minors & position.straight,
        pieces & ours.rooks & position.pieces(QUEEN),
        pieces & ours.every & ~theirs.every,
        pieces & weak,
        other & position.pawns & ours.every & ~theirs.every,
        other & position.pawns & weak,
        pieces & beside(ahead(pushed, colour)),
        ours.every & theirs.every & ~theirs.pawns,
    )):  # fmt: skip
        score += weights.THREAT[2 * threat + (colour != position.player)] * victims.bit_count()

    king, with_queen = last(position.kings & other), ours.queens != 0
    zone = ZONE[king]
    # Squares that at most the king guards, and those from which a check could safely be given.
    holes = ours.every & ~theirs.twice & (~theirs.every | KING_ATTACKS[king])
    safe = ~own & (~theirs.every | holes & ours.twice)
    diagonal, straight = bishop_attacks(king, occupied) & safe, rook_attacks(king, occupied) & safe
    danger = (zone & minors).bit_count() + (zone & ours.rooks).bit_count()
    danger += (zone & ours.queens).bit_count() + (zone & holes).bit_count()
    score += weights.HOLES[6 * with_queen + min((zone & holes).bit_count(), 5)]
    attackers = 0
    for kind, (reach, checks) in enumerate((
        (ours.knights, KNIGHT_ATTACKS[king] & safe),
        (ours.bishops, diagonal),
        (ours.rooks, straight),
        (ours.queens, diagonal | straight),
    )):  # fmt: skip
        may_check = reach & checks != 0
        score += weights.CHECK[4 * with_queen + kind] * may_check
        danger += 3 * may_check
        attackers += reach & zone != 0
    score += weights.ATTACKERS[5 * with_queen + attackers]
    return score + weights.DANGER[20 * with_queen + min(danger, 19)]


def in_ending(position: "Chess", leader: int, size: int) -> int:
    """A lead, scaled by how often it wins, and more as a king with no pawns is driven to mate."""
    own, other = position.side(leader), position.side(1 - leader)
    force, resistance = phase(position, own), phase(position, other)
    if not position.pawns & own:
        two_knights = force == 2 == (position.knights & own).bit_count()
        if force - resistance <= 1 or two_knights:
            return size // 8
    if force == resistance == 0:  # with no piece left, a small lead is usually enough
        return size * 3 // 2
    bishops, pawns = position.diagonal, (position.pawns & own).bit_count()
    if force == resistance == 1 and bishops.bit_count() == 2 and (bishops & DARK).bit_count() == 1:
        return size // 2 if pawns > 1 else size // 8
    if force <= resistance and pawns == 1:
        return size * 5 // 8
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
