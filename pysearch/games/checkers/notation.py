"""The notation of English checkers: `11-15`, `22x15x8`, and PDN's FEN, such as `B:W18,K30:B1-4`."""

import re
from typing import TYPE_CHECKING

from pysearch.games.movetext import Movetext
from pysearch.games.notation import IllegalMoveError, SetUpError, matched

from .squares import CROWNING, numbers, path, squares

if TYPE_CHECKING:
    from . import Checkers


class CheckersNotation(Movetext):
    """A jump may leave out the squares along its way, if only one jump fits."""

    _MOVE = re.compile(r"\d\d?(?:(?: ?[-–x×:] ?| )\d\d?)+[!?*]*", re.I)
    _SIDE = re.compile(r"\s*([BWR]) ?(?=:)", re.I)
    _PIECE = r"K?\d+(?:-\d+)?"
    # After a comma and a space, `11-15` is a move and no range.
    _PIECES = re.compile(rf": ?([BWR]) ?((?:{_PIECE}(?:,{_PIECE}|, K?\d++(?![-x]))*+)?) ?", re.I)
    _END = re.compile(r"(?::[HF]\d+)*\.?", re.I)

    def name(self, move: int, position: object = None) -> str:
        way = path(move)
        return ("x" if abs(way[0] - way[1]) > 5 else "-").join(map(str, way))

    def set_up(self, start: "Checkers", text: str) -> tuple["Checkers", int]:
        offset, tagged = self._board_start(text)
        if not (tagged or self._SIDE.match(text)):
            return start, 0
        side = self._SIDE.match(text, offset)
        sides, kings, offset = {}, 0, side.end() if side else offset
        while (pieces := self._PIECES.match(text, offset)) and _player(pieces[1]) not in sides:
            own, crowned = _read_pieces(pieces[2], pieces.start(2))
            sides[_player(pieces[1])], kings, offset = own, kings | crowned, pieces.end()
        if not side or len(sides) < 2:
            shape = "the side to move and each side's squares, as in B:W21,22,K30:B1-4"
            raise SetUpError(f"a FEN is {shape}", offset)
        if both := sides[0] & sides[1]:
            raise SetUpError(f"both sides have a piece on square {numbers(both)[0]}")
        if uncrowned := (sides[0] & CROWNING[0] | sides[1] & CROWNING[1]) & ~kings:
            number = numbers(uncrowned)[0]
            raise SetUpError(f"a man on square {number} would be a king; write K{number}")
        position = start.of(sides[0], sides[1], kings, _player(side[1]))
        if not position.theirs:
            raise SetUpError("the side that has just moved has no pieces")
        return position, 0 if tagged else matched(self._END, text, offset).end()

    def board(self, position: "Checkers") -> str:
        def listed(own: int) -> str:
            return ",".join(f"{'K' * bool(squares(n) & position.kings)}{n}" for n in numbers(own))

        black, white = position.sides()
        return f"{'BW'[position.player]}:W{listed(white)}:B{listed(black)}"

    def _choose(self, position: "Checkers", moves: list[int], word: str) -> int:
        legal = ", ".join(map(self.name, moves))
        if not self._MOVE.fullmatch(word):
            raise IllegalMoveError(f"a move is written as its squares; the legal moves are {legal}")
        typed = [*map(int, re.findall(r"\d+", word))]
        fitting = [move for move in moves if path(move) == typed]
        fitting = fitting or [move for move in moves if _abridges(typed, path(move))]
        if len(fitting) > 1:
            raise IllegalMoveError(f"it could be {' or '.join(map(self.name, fitting))}")
        if not fitting:
            reason = "a capture must be made, and finished: " if position.must_move() else ""
            raise IllegalMoveError(f"{reason}the legal moves are {legal}")
        return fitting[0]


def _player(letter: str) -> int:
    """Black is also called Red."""
    return int(letter in "Ww")


def _abridges(typed: list[int], way: list[int]) -> bool:
    between = iter(way[1:-1])
    return (typed[0], typed[-1]) == (way[0], way[-1]) and all(n in between for n in typed[1:-1])


def _read_pieces(text: str, offset: int) -> tuple[int, int]:
    """The squares in a list, and those of them that hold kings."""
    own = kings = 0
    for piece in re.finditer(r"(K?)(\d+)(?:-(\d+))?", text, re.I):
        first, last = int(piece[2][:9]), int((piece[3] or piece[2])[:9])
        if not 1 <= first <= last <= 32:
            shown = piece[0][:9] + "…" * (len(piece[0]) > 9)
            raise SetUpError(f"the squares are 1 to 32, not {shown}", offset + piece.start())
        own |= (found := squares(*range(first, last + 1)))
        kings |= found if piece[1] else 0
    return own, kings


NOTATION = CheckersNotation()
