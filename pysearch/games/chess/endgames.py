"""Numbering the endgames of up to four men, which is what their tables need.

The side with the best piece is *strong*, or if they are level, the side to move. An endgame's three
digits are the kinds of that piece, of the strong side's other one, and of the weak side's. An index
is read from a board that is turned so that White is strong and its king is in one corner's share.
A pawn that can be taken en passant counts as standing on its own first rank, where no other can.
"""

from typing import TYPE_CHECKING

from .squares import (
    BACK_RANKS,
    BISHOP,
    BLACK,
    BOARD,
    KING,
    KING_ATTACKS,
    KNIGHT,
    NOTHING,
    PAWN,
    QUEEN,
    RANKS,
    ROOK,
    WHITE,
    ahead,
    attacks,
    last,
)

if TYPE_CHECKING:
    from . import Chess

# Where the strong king may be: in the triangle a1, d1, d4; or with pawns, on the queen's side.
TRIANGLE = tuple(8 * rank + file for rank in range(4) for file in range(rank, 4))
HOMES = TRIANGLE + tuple(s for s in range(64) if s & 7 < 4 and s not in TRIANGLE)
HOME_OF = tuple(HOMES.index(square) if square in HOMES else 0 for square in range(64))


def ranked(position: "Chess") -> tuple[int, int, int]:
    """The endgame, the square of its best piece, and that of the other or else the same again."""
    men = position.occupied() ^ position.kings
    first, second = last(men), last(men & -men)
    best, other = position.kind(first), position.kind(second)
    if first == second:
        return 100 * best, first, first
    if other > best or (other == best and position.mine >> second & 1):
        first, second, best, other = second, first, other, best
    is_ally = position.mine >> first & 1 == position.mine >> second & 1
    return 100 * best + (10 * other if is_ally else other), first, second


def endgame_of(position: "Chess") -> int | None:
    if position.occupied().bit_count() > 4 or position.castling or position.is_dead():
        return None
    return ranked(position)[0]


def kinds_in(endgame: int) -> tuple[int, int, int]:
    return endgame // 100, endgame // 10 % 10, endgame % 10


def size_of(endgame: int) -> int:
    best, ally, enemy = kinds_in(endgame)
    homes = len(HOMES if PAWN in (best, ally, enemy) else TRIANGLE)
    return homes * 64 ** (3 if ally or enemy else 2) * (1 if best == enemy else 2)


def index_of(position: "Chess") -> int:
    endgame, first, second = ranked(position)
    waits = position.theirs >> first & 1
    strong = position.theirs if waits else position.mine
    king, rival = last(position.kings & strong), last(position.kings & ~strong)
    if position.en_passant:  # so each side has a pawn, and the second is the one that has leapt
        second = position.en_passant + (16 if position.player == WHITE else -16)
    if position.pawns:
        turn = 56 if position.player ^ waits == BLACK else 0
    else:
        turn = 56 if king & 32 else 0
    turn |= 7 if king & 4 else 0
    king, rival, first, second = king ^ turn, rival ^ turn, first ^ turn, second ^ turn
    if position.pawns or king >> 3 < king & 7:
        return digits(endgame, waits, king, rival, first, second)
    across = digits(endgame, waits, flipped(king), flipped(rival), flipped(first), flipped(second))
    if king >> 3 > king & 7:
        return across
    return min(across, digits(endgame, waits, king, rival, first, second))


def flipped(square: int) -> int:
    """A square's image in the long diagonal."""
    return square >> 3 | (square & 7) << 3


def digits(endgame: int, waits: int, king: int, rival: int, first: int, second: int) -> int:
    best, ally, enemy = kinds_in(endgame)
    index = HOME_OF[king] << 6 | rival
    if ally == best:
        index = index << 12 | min(first, second) << 6 | max(first, second)
    else:
        index = index << 12 | first << 6 | second if ally or enemy else index << 6 | first
    return index if best == enemy else 2 * index + waits


def position_at(example: "Chess", endgame: int, index: int) -> "Chess | None":
    best, ally, enemy = kinds_in(endgame)
    player, other, second, passed = WHITE, ally or enemy, 0, 0
    if best != enemy:
        index, player = index >> 1, index & 1
    if other:
        index, second = index >> 6, 1 << (index & 63)
    first, rival, king = 1 << (index & 63), 1 << (index >> 6 & 63), 1 << HOMES[index >> 12]
    if best == enemy == PAWN and second & RANKS[7]:
        second, passed = second >> 24, last(second) - 16
    occupied = first | second | king | rival
    pawns = (first if best == PAWN else 0) | (second if other == PAWN else 0)
    is_crowded = occupied.bit_count() < (4 if other else 3) or (passed and occupied & 257 << passed)
    if is_crowded or pawns & BACK_RANKS:
        return None
    white = king | first | (second if ally else 0)
    mine = occupied ^ white if player else white
    position = type(example)(
        pawns,
        (first if best == KNIGHT else 0) | (second if other == KNIGHT else 0),
        (first if best in (BISHOP, QUEEN) else 0) | (second if other in (BISHOP, QUEEN) else 0),
        (first if best in (ROOK, QUEEN) else 0) | (second if other in (ROOK, QUEEN) else 0),
        king | rival, mine, occupied ^ mine, 0, 0, player, passed, 0, 1,
    )  # fmt: skip
    if not is_possible(position):
        return None
    position = with_checks(position)
    return position.without_idle_en_passant() if passed else position


def is_possible(position: "Chess") -> bool:
    """Whether the side that has just moved is out of check."""
    king = last(position.kings & position.theirs)
    return not position.attackers(king, position.occupied()) & position.mine


def with_checks(position: "Chess") -> "Chess":
    return position._replace(checkers=position.threats(position.king(), position.occupied()))


def smaller_than(endgame: int) -> list[int]:
    """The endgames after a capture, a promotion or both, but for those where no mate is left."""
    best, ally, enemy = kinds_in(endgame)
    other, found = ally or enemy, set()
    for first in _fates(best):
        for second in _fates(other):
            high, low = max(first, second), min(first, second)
            is_one_move = first in (best, NOTHING) or second in (other, NOTHING)
            if is_one_move and (low or high in (PAWN, ROOK, QUEEN)):
                found.add(100 * high + (10 * low if ally else low))
    return sorted(found - {endgame})


def _fates(kind: int) -> list[int]:
    return list(range(KING)) if kind == PAWN else [kind, NOTHING]


def predecessors(position: "Chess") -> list["Chess"]:
    """The positions that lead to this one by a move that neither captures nor promotes."""
    found: list[Chess] = []
    pieces = position.theirs & position.pawns if position.en_passant else position.theirs
    while pieces:
        target = last(pieces)
        pieces ^= 1 << target
        origins = origins_of(position, target)
        while origins:
            origin = last(origins)
            origins ^= 1 << origin
            before = taken_back(position, origin, target)
            if not is_possible(before):
                continue
            before = with_checks(before)
            if not before.pawns & before.mine or not before.pawns & before.theirs:
                found.append(before)
            elif before.play(origin | target << 6).en_passant == position.en_passant:
                found.append(before)
                add_after_leap(found, before)
    return found


def origins_of(position: "Chess", target: int) -> int:
    """The squares from which the piece on one may have come."""
    kind, empty = position.kind(target), BOARD ^ position.occupied()
    if kind == KING:
        return KING_ATTACKS[target] & empty
    if kind != PAWN:
        return attacks(kind, target, position.occupied()) & empty
    step = ahead(1 << target, position.player) & empty & ~BACK_RANKS
    return step | ahead(step, position.player) & empty & RANKS[6 - 5 * position.player]


def taken_back(position: "Chess", origin: int, target: int) -> "Chess":
    both = 1 << origin | 1 << target

    def moved(squares: int) -> int:
        return squares ^ both if squares >> target & 1 else squares

    return type(position)(
        moved(position.pawns), moved(position.knights), moved(position.diagonal),
        moved(position.straight), moved(position.kings), position.theirs ^ both, position.mine,
        0, 0, 1 - position.player, 0, 0, 1,
    )  # fmt: skip


def add_after_leap(found: list["Chess"], position: "Chess") -> None:
    """Add the same position with a right to take en passant, if it could have one."""
    passed = ahead(position.pawns & position.theirs & RANKS[4 - position.player], position.player)
    if passed and not (passed | ahead(passed, position.player)) & position.occupied():
        position = position._replace(en_passant=last(passed)).without_idle_en_passant()
        if position.en_passant:
            found.append(position)
