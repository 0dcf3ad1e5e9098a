"""Othello's notation: `f5d6c3`, with a1 at the top left, or 64 squares and the side to move."""

import re
from typing import TYPE_CHECKING

from pysearch.games.movetext import Movetext
from pysearch.games.notation import IllegalMoveError, SetUpError, matched

if TYPE_CHECKING:
    from . import Othello

PASS = 64
BLACK, WHITE = "X*B", "OW"


class OthelloNotation(Movetext):
    """A pass is written `pass`. As it is forced, a list of moves may leave it out."""

    _SQUARE = re.compile(r"([a-h]) ?([1-8])", re.I)
    _PASS = re.compile(r"pass|pa|ps|--", re.I)
    _WORD = re.compile(r"[a-z]\d(?!\d)|pass|pa|ps|--|[^\s,]+", re.I)
    _MARK = re.compile(r"[\s/]*+([-.XO*BW])", re.I)
    _SIDE = re.compile(r"[\s/,]*+(black|white|[XO*BW])(?![1-8])(?: to move)?;?", re.I)

    def name(self, move: int, position: object = None) -> str:
        return "pass" if move == PASS else f"{'abcdefgh'[move % 8]}{move // 8 + 1}"

    def set_up(self, start: "Othello", text: str) -> tuple["Othello", int]:
        marks, offset = "", 0
        while len(marks) < 64 and (mark := self._MARK.match(text, offset)):
            marks, offset = marks + mark[1].upper(), mark.end()
        if len(marks) < 4:
            return start, 0
        side = self._SIDE.match(text, offset)
        if len(marks) < 64 or not side or self._SIDE.match(text, side.end()):
            shape = "64 squares from a1 to h8, each X, O or -, and then X or O for the side to move"
            raise SetUpError(f"a board is {shape}", offset)
        black, white = (
            sum(1 << square for square, mark in enumerate(marks) if mark in own)
            for own in (BLACK, WHITE)
        )
        return start.of(black, white, int(side[1][0].upper() in WHITE)), side.end()

    def board(self, position: "Othello") -> str:
        marks = {0: "X", 1: "O", None: "-"}
        squares = [marks[position.owner(square % 8, square // 8)] for square in range(64)]
        return f"{''.join(squares)} {marks[position.turn()]}"

    def _choose(self, position: "Othello", moves: list[int], word: str) -> int:
        if self._PASS.fullmatch(word):
            move = PASS
        elif square := self._SQUARE.fullmatch(word):
            move = 8 * (int(square[2]) - 1) + ord(square[1].lower()) - ord("a")
        else:
            raise IllegalMoveError("the squares are a1 to h8")
        if move in moves:
            return move
        reason = "it turns no disc"
        if move == PASS:
            reason = "only a player with no move may pass"
        elif position.owner(move % 8, move // 8) is not None:
            reason = f"{self.name(move)} is already taken"
        raise IllegalMoveError(f"{reason}; the legal moves are {', '.join(map(self.name, moves))}")

    def _word(self, position: "Othello", text: str, offset: int) -> tuple[str, int]:
        word = matched(self._WORD, text, offset)
        if position.moves() == [PASS] and not self._PASS.fullmatch(word[0]):
            return "pass", offset
        return word[0], word.end()


NOTATION = OthelloNotation()
