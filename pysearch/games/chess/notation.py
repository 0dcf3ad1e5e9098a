"""Chess moves as text: standard algebraic notation, such as `Nf3`, and UCI's, such as `g1f3`."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from pysearch.games.movetext import Movetext
from pysearch.games.notation import IllegalMoveError

from . import fen
from .generation import legal_moves
from .squares import KING, LETTERS, NAMES, PAWN

if TYPE_CHECKING:
    from . import Chess

TYPOGRAPHY = str.maketrans("♘♗♖♕♔♞♝♜♛♚–‑×", "NBRQKNBRQK--x", "♙♟")


def uci(move: int) -> str:
    """A move as its two squares, and the letter of a promotion."""
    return NAMES[move & 63] + NAMES[move >> 6 & 63] + LETTERS[move >> 12].strip().lower()


def san(move: int, position: "Chess") -> str:
    """A legal move in standard algebraic notation."""
    origin, target, kind = NAMES[move & 63], NAMES[move >> 6 & 63], position.kind(move & 63)
    if _castles(move, position):
        name = "O-O" if target > origin else "O-O-O"
    elif kind == PAWN:
        name = f"{origin[0]}x{target}" if origin[0] != target[0] else target
        name += f"={LETTERS[move >> 12]}" if move >> 12 else ""
    else:
        rivals = [
            NAMES[other & 63]
            for other in legal_moves(position)
            if other >> 6 == move >> 6 and other != move and position.kind(other & 63) == kind
        ]
        parts = "", origin[0], origin[1], origin
        telling = next(part for part in parts if not any(part in rival for rival in rivals))
        name = LETTERS[kind] + telling + "x" * bool(position.kind(move >> 6 & 63)) + target
    after = position.play(move)
    return name + ("#" if after.result() else "+" if after.checkers else "")


def _castles(move: int, position: "Chess") -> bool:
    return position.kind(move & 63) == KING and abs((move & 63) - (move >> 6 & 63)) == 2


class ChessNotation(Movetext):
    """It writes standard algebraic notation, and reads any usual form that fits just one move."""

    _WORD = re.compile(r"[^\s,;({$]+(?: e\.p\.)?|.")
    _CASTLING = re.compile(r"[O0]-?[O0](-?[O0])?", re.I)
    _MOVE = re.compile(r"([PNBRQK])?([a-h])?([1-8])?[-x:]?([a-h][1-8])[=/]?([NBRQ])?", re.I)

    def name(self, move: int, position: "Chess | None" = None) -> str:
        return uci(move) if position is None else san(move, position)

    def names(self, moves: Iterable[int], position: "Chess | None" = None) -> Iterator[str]:
        for move in moves:
            yield self.name(move, position)
            position = None if position is None else position.play(move)

    def set_up(self, start: "Chess", text: str) -> tuple["Chess", int]:
        offset, tagged = self._board_start(text)
        if not (tagged or re.match(r"\s*(?!1/2-)\w+/", text)):
            return start, 0
        position, end = fen.read(start, text, offset)
        return position, 0 if tagged else end

    def board(self, position: "Chess") -> str:
        return fen.write(position)

    def _choose(self, position: "Chess", moves: list[int], word: str) -> int:
        word = word.translate(TYPOGRAPHY).replace("e.p.", "").replace(" ", "").rstrip("+#!?")
        if castling := self._CASTLING.fullmatch(word):
            file = 2 if castling[1] else 6
            fitting = [m for m in moves if _castles(m, position) and m >> 6 & 7 == file]
        elif typed := self._MOVE.fullmatch(word):
            fitting = _fitting(position, moves, *typed.groups(""))
        else:
            raise IllegalMoveError("a move is written like e4, Nf3, exd5, O-O, e8=Q or g1f3")
        if len(fitting) == 1:
            return fitting[0]
        names = sorted(san(move, position) for move in fitting or moves)
        if fitting:
            raise IllegalMoveError(f"it could be {' or '.join(names)}")
        check = "the king is in check, and " if position.checkers else ""
        raise IllegalMoveError(f"{check}the legal moves are {', '.join(names)}")


def _fitting(position: "Chess", moves: list[int], *typed: str) -> list[int]:
    """The moves that fit the parts of a name. A small `b` is a file, or failing that a bishop."""
    piece, file, rank, target, promotion = typed
    readings = [(piece.upper(), file.lower())]
    if piece == "b" and not file:
        readings.insert(0, ("", "b"))
    elif piece == "B" and rank and not file:  # as in B2B4
        readings.append(("", "b"))
    for piece, file in readings:
        kinds = piece or (LETTERS if file and rank else "P")
        file = file or ("" if piece else target[0].lower())  # a pawn that takes names its file
        fitting = [
            move
            for move in moves
            if NAMES[move >> 6 & 63] == target.lower()
            and file in NAMES[move & 63]
            and rank in NAMES[move & 63]
            and LETTERS[position.kind(move & 63)] in kinds
            and promotion.upper() in LETTERS[move >> 12]
        ]
        if fitting:
            return fitting
    return []


NOTATION = ChessNotation()
