"""Static exchange evaluation: what comes of both sides capturing on one square while it pays."""

from typing import TYPE_CHECKING

from .squares import KING, PAWN, last

if TYPE_CHECKING:
    from . import Chess

WORTH = 0, 1, 3, 3, 5, 9, 100  # by kind, in pawns


def loses_material(position: "Chess", move: int) -> bool:
    """Whether a move comes out behind, when each side retakes with its least piece or stops."""
    origin, target = move & 63, move >> 6 & 63
    balance = WORTH[position.kind(target)]  # for the side that has just taken
    exposed = WORTH[position.kind(origin)]
    occupied, side, ours = position.occupied() ^ 1 << origin, position.theirs, True
    # Once the side that has just taken could lose its piece and still be content, it has won.
    while balance - exposed < (0 if ours else 1):
        takers = position.attackers(target, occupied) & occupied & side
        if not takers:
            break
        kind = PAWN
        while kind < KING and not takers & position.pieces(kind):
            kind += 1
        occupied ^= 1 << last(takers & position.pieces(kind))
        balance, exposed = exposed - balance, WORTH[kind]
        side, ours = side ^ position.occupied(), not ours
    return not ours
