"""Gomoku's notation: points from a1 at the bottom left to o15, as in `h8 i9`."""

import re
from typing import TYPE_CHECKING

from pysearch.games.movetext import Movetext
from pysearch.games.notation import IllegalMoveError

from .lines import SIZE

if TYPE_CHECKING:
    from . import Gomoku

LETTERS = "abcdefghijklmno"


class GomokuNotation(Movetext):
    """Moves may also be run together, as in `h8i9`."""

    _POINT = re.compile(r"([a-o]) ?(1[0-5]|[1-9])", re.I | re.ASCII)
    _WORD = re.compile(r"[a-z]\d+|[^\s,]+", re.I)

    def name(self, move: int, position: object = None) -> str:
        return f"{LETTERS[move % SIZE]}{move // SIZE + 1}"

    def _choose(self, position: "Gomoku", moves: list[int], word: str) -> int:
        if not (point := self._POINT.fullmatch(word)):
            raise IllegalMoveError("the points are a1 to o15")
        if (move := SIZE * (int(point[2]) - 1) + LETTERS.index(point[1].lower())) not in moves:
            raise IllegalMoveError(f"{self.name(move)} is already taken")
        return move


NOTATION = GomokuNotation()
