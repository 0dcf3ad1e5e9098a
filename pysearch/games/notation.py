"""Positions written as their moves: `4453` in Connect 4, and `b2,a1` in tic-tac-toe."""

import re
from collections.abc import Iterable, Iterator
from reprlib import repr as brief
from typing import Any, TypeVar

from pysearch.errors import Error

Position = TypeVar("Position")


class IllegalMoveError(Error, ValueError):
    """A move that cannot be played. `offset` is where it starts in the text that was read."""

    def __init__(self, message: str, offset: int = 0) -> None:
        super().__init__(message)
        self.offset = offset


class Notation:
    """Any game's notation: each move as `str` shows it, with commas between."""

    separator = ","

    def name(self, move: Any) -> str:
        """A move as people write it."""
        return str(move)

    def write(self, moves: Iterable[Any]) -> str:
        """The text that `read` turns back into these moves."""
        return self.separator.join(map(self.name, moves))

    def read(self, position: Any, text: str) -> tuple[Any, list[Any]]:
        """Play the moves in a text. Gives the position reached, and the moves."""
        moves: list[Any] = []
        offset = len(text) - len(text.lstrip())
        while offset < len(text):
            word, end = self._word(position, text, offset)
            try:
                move = self.move(position, word)
            except IllegalMoveError as error:
                message = f"move {len(moves) + 1}, {brief(word)}, is illegal: {error}"
                raise IllegalMoveError(message, offset) from None
            position, offset = position.play(move), end
            moves.append(move)
        return position, moves

    def move(self, position: Any, word: str) -> Any:
        """The legal move with this name. Spaces, and letter case where it can, do not count."""
        moves = position.moves()
        if not moves:
            raise IllegalMoveError("the game is already over")
        return self._choose(position, moves, word)

    def _choose(self, position: Any, moves: Any, word: str) -> Any:
        names = {self.name(move): move for move in moves}
        if word in names:
            return names[word]
        alike = [move for name, move in names.items() if _loose(name) == _loose(word)]
        if len(alike) != 1:
            raise IllegalMoveError(f"the legal moves are {', '.join(names)}")
        return alike[0]

    def _word(self, position: Any, text: str, offset: int) -> tuple[str, int]:
        """The move's name at an offset, and where the next one starts."""
        # A name may hold commas of its own, as a tuple's does. Take the longest that fits.
        names = {_loose(self.name(move)) for move in position.moves()}
        pieces = 1 + max((name.count(",") for name in names), default=0)
        words = [
            (text[offset : comma.start()].strip(), comma.end())
            for _, comma in zip(range(pieces), _commas(text, offset), strict=False)
        ]
        return next((word for word in reversed(words) if _loose(word[0]) in names), words[0])


def _commas(text: str, offset: int) -> Iterator[re.Match[str]]:
    return re.compile(r",\s*|\Z").finditer(text, offset)


def _loose(name: str) -> str:
    """A name without its outer brackets, its letter case, and any space but between numbers."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(name.split())).strip("()[]").casefold()


class Columns(Notation):
    """Connect 4's notation: columns 1 to 7, run together or with a comma between every two."""

    separator = ""
    _NUMBERS = {str(column): column for column in range(1, 8)}  # noqa: RUF012
    _RUN_TOGETHER = re.compile(r"(.)(?:[\s,]*+\Z)?", re.DOTALL)
    _WITH_COMMAS = re.compile(r"([^,]*)(?:[\s,]*+\Z|,\s*)")

    def _choose(self, position: Any, moves: Any, word: str) -> int:
        if len(word) > 1 and word.isdigit():
            raise IllegalMoveError("a move is one column, from 1 to 7")
        if word not in self._NUMBERS:
            raise IllegalMoveError("the columns are 1 to 7")
        if self._NUMBERS[word] not in moves:
            raise IllegalMoveError(f"column {word} is full")
        return self._NUMBERS[word]

    def _word(self, position: Any, text: str, offset: int) -> tuple[str, int]:
        # A mixture is refused: `4453,2` is more likely a position and its score than five moves.
        pattern = self._WITH_COMMAS if re.search(r",\s*[^\s,]", text) else self._RUN_TOGETHER
        match = pattern.match(text, offset)
        assert match
        return match[1].strip() or match[1], match.end()


class Squares(Notation):
    """Tic-tac-toe's notation: squares as in chess. The move is 8 × row + column, from 0 at a1."""

    _SQUARE = re.compile(r"([a-gA-G]) ?([1-7])")
    _WORD = re.compile(r"([^\s,]*)(?:[\s,]*+\Z|\s*,?\s*)")

    def name(self, move: int) -> str:
        return f"{'abcdefg'[move % 8]}{move // 8 + 1}"

    def _choose(self, position: Any, moves: Any, word: str) -> int:
        match = self._SQUARE.fullmatch(word)
        column, row = (ord(match[1].lower()) - ord("a"), int(match[2]) - 1) if match else (7, 7)
        if max(column, row) >= position.size:
            raise IllegalMoveError(f"the squares are a1 to {self.name(9 * (position.size - 1))}")
        if (move := 8 * row + column) not in moves:
            raise IllegalMoveError(f"{self.name(move)} is already taken")
        return move

    def _word(self, position: Any, text: str, offset: int) -> tuple[str, int]:
        match = self._WORD.match(text, offset)
        assert match
        return match[1], match.end()


NAMES, COLUMNS, SQUARES = Notation(), Columns(), Squares()


def replay(start: Position, text: str, notation: Notation) -> Position:
    """The position that the moves in a text lead to."""
    position: Position = notation.read(start, text)[0]
    return position
