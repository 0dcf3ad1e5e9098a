"""The legal moves. Checks and pins are worked out first, so that no move has to be tried."""

from typing import TYPE_CHECKING

from .squares import (
    ANTIDIAGONAL,
    BACK_RANKS,
    BETWEEN,
    BISHOP,
    BOARD,
    DIAGONAL,
    FILE,
    KING_ATTACKS,
    KNIGHT,
    NOT_A,
    NOT_H,
    PAWN_ATTACKS,
    QUEEN,
    RANK,
    RANKS,
    ROOK,
    ahead,
    attacks,
    last,
    line_through,
)

if TYPE_CHECKING:
    from . import Chess


def legal_moves(position: "Chess", quiet: bool = True) -> list[int]:
    """The moves, whether or not a rule has drawn the game. Without `quiet`, they are only the
    captures and the promotions to a queen."""
    moves: list[int] = []
    king, checkers = position.king(), position.checkers
    wanted = BOARD ^ position.mine if quiet else position.theirs
    if checkers.bit_count() < 2:
        allowed = checkers | BETWEEN[king][last(checkers)] if checkers else BOARD
        pinned = pinned_pieces(position)
        add_piece_moves(moves, position, wanted & allowed, pinned)
        pawns = position.pawns & position.mine
        add_pawn_moves(moves, position, pawns & ~pinned, allowed, quiet)
        pawns &= pinned
        while pawns:
            pawn = 1 << last(pawns)
            pawns ^= pawn
            add_pawn_moves(moves, position, pawn, allowed & line_through(king, last(pawn)), quiet)
        if position.en_passant:
            add_en_passant(moves, position)
    if quiet and position.castling & position.mine and not checkers:
        add_castling(moves, position)
    targets, others = KING_ATTACKS[king] & wanted, position.occupied() ^ 1 << king
    while targets:
        target = last(targets)
        targets ^= 1 << target
        if not position.threats(target, others):
            moves.append(king | target << 6)
    return moves


def can_move(position: "Chess") -> bool:
    """Whether there is a legal move. A pawn or a king can usually show so at little cost."""
    king, occupied = position.king(), position.occupied()
    lines = RANK[king] | DIAGONAL[king] | ANTIDIAGONAL[king]  # a pin on a file stops no push
    pushes = ahead(position.pawns & position.mine & ~lines, position.player) & ~occupied
    if pushes and not position.checkers:
        return True
    targets = KING_ATTACKS[king] & ~position.mine
    if targets and not position.threats(last(targets), occupied ^ 1 << king):
        return True
    return len(legal_moves(position)) > 0


def pinned_pieces(position: "Chess") -> int:
    """The pieces that stand alone between the mover's king and a line piece of the opponent's."""
    king, pinned = position.king(), 0
    snipers = position.diagonal & (DIAGONAL[king] | ANTIDIAGONAL[king])
    snipers = position.theirs & (snipers | position.straight & (RANK[king] | FILE[king]))
    while snipers:
        sniper = last(snipers)
        snipers ^= 1 << sniper
        shields = BETWEEN[king][sniper] & position.occupied()
        if shields.bit_count() == 1:
            pinned |= shields
    return pinned


def add_piece_moves(moves: list[int], position: "Chess", allowed: int, pinned: int) -> None:
    """Add the moves of knights, and those along diagonals and along ranks and files."""
    for kind, both_sides in (
        (KNIGHT, position.knights & ~pinned),
        (BISHOP, position.diagonal),
        (ROOK, position.straight),
    ):
        pieces = both_sides & position.mine
        while pieces:
            origin = last(pieces)
            pieces ^= 1 << origin
            targets = attacks(kind, origin, position.occupied()) & allowed
            if pinned >> origin & 1:
                targets &= line_through(position.king(), origin)
            while targets:
                target = last(targets)
                targets ^= 1 << target
                moves.append(origin | target << 6)


def add_pawn_moves(
    moves: list[int], position: "Chess", pawns: int, allowed: int, quiet: bool
) -> None:
    """Add some pawns' moves to the allowed squares, but for en passant."""
    colour, empty, prey = position.player, BOARD ^ position.occupied(), position.theirs & allowed
    step, front = 8 - 16 * colour, ahead(pawns, colour)
    add_arrivals(moves, (front & NOT_A) >> 1 & prey, step - 1, quiet)
    add_arrivals(moves, (front & NOT_H) << 1 & prey, step + 1, quiet)
    add_arrivals(moves, front & empty & allowed & (BOARD if quiet else BACK_RANKS), step, quiet)
    if quiet:
        leaps = ahead(front & empty & RANKS[2 + 3 * colour], colour)
        add_arrivals(moves, leaps & empty & allowed, 2 * step, quiet)


def add_arrivals(moves: list[int], targets: int, step: int, quiet: bool) -> None:
    """Add the pawn moves that reach the targets by one step."""
    while targets:
        target = last(targets)
        targets ^= 1 << target
        move = target - step | target << 6
        if not BACK_RANKS >> target & 1:
            moves.append(move)
        else:
            for kind in range(QUEEN, KNIGHT - 1 if quiet else ROOK, -1):
                moves.append(move | kind << 12)


def add_en_passant(moves: list[int], position: "Chess") -> None:
    """Two pawns leave one rank, which no pin foresees, so look at the board that is left."""
    target = position.en_passant
    victim = ahead(1 << target, 1 - position.player)
    pawns = PAWN_ATTACKS[1 - position.player][target] & position.pawns & position.mine
    while pawns:
        origin = last(pawns)
        pawns ^= 1 << origin
        occupied = position.occupied() ^ 1 << origin ^ 1 << target ^ victim
        if not position.threats(position.king(), occupied) & ~victim:
            moves.append(origin | target << 6)


def add_castling(moves: list[int], position: "Chess") -> None:
    king, occupied = position.king(), position.occupied()
    for rook, step in (king + 3, 1), (king - 4, -1):
        if (
            position.castling >> rook & 1
            and not BETWEEN[king][rook] & occupied
            and not position.threats(king + step, occupied)
            and not position.threats(king + 2 * step, occupied)
        ):
            moves.append(king | king + 2 * step << 6)
