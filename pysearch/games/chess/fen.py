"""Forsyth–Edwards Notation, and the checks that a set-up position must pass."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from pysearch.games.notation import SetUpError, matched

from .squares import BACK_RANKS, BLACK, LETTERS, NAMES, WHITE, ahead, last

if TYPE_CHECKING:
    from . import Chess

RIGHTS = {"K": 7, "Q": 0, "k": 63, "q": 56}  # and the rook's square
# The fields after the side to move may be left out. A number with a stop after it is a move's.
FIELDS = re.compile(
    r"""\s*(?P<board>[^\s,"]*) (?:\s+(?P<side>[^\s,"]+))?
        (?:\s+(?P<castling>[-–]|[KQkq]+)(?![^\s,"]) (?:\s+(?P<passed>[-–]|[a-h][1-8])(?![^\s,"])
        (?:\s+(?P<clock>\d{1,6})(?![^\s,"]) (?:\s+(?P<number>\d{1,6})(?![^\s,"]))?)?)?)?""",
    re.VERBOSE,
)


def read(start: "Chess", text: str, offset: int) -> tuple["Chess", int]:
    """The position of the FEN at an offset, and where the FEN ends."""
    fields = matched(FIELDS, text, offset)
    pieces = _read_board(fields["board"], fields.start("board"))
    if (fields["side"] or "").lower() not in ("w", "b"):
        raise SetUpError("a FEN's board is followed by w or b, for who moves", fields.end("board"))
    position = place(start, pieces, int(fields["side"].lower() == "b"))
    for right in (fields["castling"] or "").strip("-–"):
        rook, king = NAMES[RIGHTS[right]], "e1" if right.isupper() else "e8"
        if pieces.get(king, "") + pieces.get(rook, "") != ("KR" if right.isupper() else "kr"):
            need = f"the right to castle {right} needs a king on {king} and a rook on {rook}"
            raise SetUpError(need, fields.start("castling"))
        position = position._replace(castling=position.castling | 1 << RIGHTS[right])
    if fields["passed"] in NAMES:
        square, player = NAMES.index(fields["passed"]), position.player
        pawn = ahead(1 << square, 1 - player) & position.pawns & position.theirs
        way = (1 << square | ahead(1 << square, player)) & position.occupied()
        if square >> 3 != 5 - 3 * player or way or not pawn:
            raise SetUpError(f"no pawn has just passed {NAMES[square]}", fields.start("passed"))
        position = position._replace(en_passant=square).without_idle_en_passant()
    clock, number = int(fields["clock"] or 0), max(int(fields["number"] or 1), 1)
    return position._replace(clock=clock, number=number), fields.end()


def _read_board(board: str, offset: int) -> dict[str, str]:
    if stray := re.search(r"[^pnbrqkPNBRQK1-8/]", board):
        raise SetUpError(f"{stray[0]!r} is no piece in a FEN", offset + stray.start())
    ranks = [re.sub(r"\d", lambda gap: " " * int(gap[0]), rank) for rank in board.split("/")]
    if len(ranks) != 8:
        raise SetUpError(f"a FEN has 8 ranks, and this has {len(ranks)}", offset)
    for number, rank in zip(range(8, 0, -1), ranks, strict=True):
        if len(rank) != 8:
            raise SetUpError(f"rank {number} of the FEN has {len(rank)} squares, not 8", offset)
    letters = "".join(reversed(ranks))
    return {name: letter for name, letter in zip(NAMES, letters, strict=True) if letter != " "}


def place(start: "Chess", pieces: Mapping[str, str], player: int) -> "Chess":
    """The position with a letter on each of the named squares."""
    for name, letter in pieces.items():
        if name not in NAMES or letter.upper() not in [*LETTERS.strip()]:
            raise SetUpError(f"{name!r}: {letter!r} is not a square and a piece, like 'e1': 'K'")

    def holding(letters: str) -> int:
        return sum(1 << NAMES.index(name) for name, letter in pieces.items() if letter in letters)

    sides = holding(LETTERS), holding(LETTERS.lower())
    if (holding("K").bit_count(), holding("k").bit_count()) != (1, 1):
        raise SetUpError("each side needs exactly one king")
    if stranded := holding("Pp") & BACK_RANKS:
        raise SetUpError(f"a pawn cannot stand on {NAMES[last(stranded)]}")
    pawns, knights, diagonal, straight, kings = map(holding, ["Pp", "Nn", "BbQq", "RrQq", "Kk"])
    mine, theirs = sides[player], sides[1 - player]
    position = type(start)(pawns, knights, diagonal, straight, kings, mine, theirs, 0, 0, player)
    occupied = position.occupied()
    if position.attackers(last(position.kings & position.theirs), occupied) & position.mine:
        waiting = "White" if player == BLACK else "Black"
        raise SetUpError(f"{waiting} is in check, and it is not {waiting}'s move")
    return position._replace(checkers=position.threats(position.king(), occupied))


def write(position: "Chess") -> str:
    """A FEN, which names a square for en passant only where such a capture is legal."""
    ranks = ["".join(position.piece(8 * y + x) or " " for x in range(8)) for y in range(8)]
    board = re.sub(" +", lambda gap: str(len(gap[0])), "/".join(reversed(ranks)))
    rights = "".join(right for right, rook in RIGHTS.items() if position.castling >> rook & 1)
    passed = NAMES[position.en_passant] if position.en_passant else "-"
    side = "w" if position.player == WHITE else "b"
    return f"{board} {side} {rights or '-'} {passed} {position.clock} {position.number}"
