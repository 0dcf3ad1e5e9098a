"""Positions written as their moves, such as `4453`, which may follow a set-up board."""

import re
from collections.abc import Iterable, Iterator
from itertools import compress
from math import isqrt
from reprlib import repr as brief
from typing import Any, TypeVar

from pysearch.errors import Error

Position = TypeVar("Position")


class IllegalMoveError(Error, ValueError):
    """A move that cannot be played. `offset` is where it starts in the text that was read."""

    def __init__(self, message: str, offset: int = 0) -> None:
        super().__init__(message)
        self.offset = offset


class SetUpError(IllegalMoveError):
    """A board that is mistyped, or on which the game cannot be played."""


class Notation:
    """Any game's notation: each move as `str` shows it, with commas between."""

    separator = ","

    def name(self, move: Any, position: Any = None) -> str:
        """A move as people write it. In chess that depends on the position that it is made in."""
        return str(move)

    def names(self, moves: Iterable[Any], position: Any = None) -> Iterator[str]:
        """The names of moves that are played one after another from a position."""
        return map(self.name, moves)

    def write(self, moves: Iterable[Any], position: Any = None) -> str:
        """The text that `read` turns back into these moves."""
        return self.separator.join(self.names(moves, position))

    def set_up(self, start: Any, text: str) -> tuple[Any, int]:
        """The position that a text's moves start from, and the offset at which they do."""
        return start, 0

    def board(self, position: Any) -> str:
        """The text that `set_up` turns back into this position."""
        raise NotImplementedError

    def read(self, position: Any, text: str, offset: int = 0) -> tuple[Any, list[Any]]:
        """Play the moves in a text. Gives the position reached, and the moves."""
        moves: list[Any] = []
        while (offset := self._skip(text, offset)) < len(text):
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

    def _skip(self, text: str, offset: int) -> int:
        """Where the next move starts, at or after an offset."""
        return offset or len(text) - len(text.lstrip())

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


def matched(pattern: re.Pattern[str], text: str, offset: int) -> re.Match[str]:
    """The match of a pattern that cannot fail."""
    match = pattern.match(text, offset)
    assert match
    return match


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
        match = matched(pattern, text, offset)
        return match[1].strip() or match[1], match.end()


class Squares(Notation):
    """Tic-tac-toe's notation: squares as in chess. The move is 8 × row + column, from 0 at a1."""

    _SQUARE = re.compile(r"([a-gA-G]) ?([1-7])")
    _WORD = re.compile(r"([^\s,]*)(?:[\s,]*+\Z|\s*,?\s*)")

    _BOARD = re.compile(r"[\s\d|/]*[xo._·-][-xo._·\s\d|/,]*+(?:a b c[ d-g]*$)?", re.I | re.M)

    def name(self, move: int, position: Any = None) -> str:
        return f"{'abcdefg'[move % 8]}{move // 8 + 1}"

    def set_up(self, start: Any, text: str) -> tuple[Any, int]:
        """A board is its rows from the top, as in `X.O/.X./...`, and tells its own size."""
        if not (match := self._BOARD.match(text)):
            return start, 0
        marks = re.findall(r"[XO._·-]", match[0].upper())
        size = isqrt(len(marks))
        if size * size != len(marks) or not 3 <= size <= 7 or start.size not in (3, size):
            wanted = f"a board of {start.size}×{start.size} has {start.size**2} squares"
            raise SetUpError(f"{wanted}, each X, O or a dot, and this has {len(marks)}")
        squares = [1 << 8 * (size - 1 - index // size) + index % size for index in range(size**2)]
        x, o = (sum(compress(squares, [mark == side for mark in marks])) for side in "XO")
        if x.bit_count() - o.bit_count() not in (0, 1):
            found = f"X has {x.bit_count()} and O has {o.bit_count()}"
            raise SetUpError(
                f"X moves first, so it has as many marks as O or one more, but {found}"
            )
        position, rows = type(start)(size, x, o), [marks[row::size] for row in range(size)]
        mover, diagonals = (
            "XO"[position.turn()],
            [marks[:: size + 1], marks[size - 1 : -1 : size - 1]],
        )
        if [mover] * size in [*rows, *map(list, zip(*rows, strict=True)), *diagonals]:
            raise SetUpError(f"the game went on after {mover} had filled a line")
        return position, match.end()

    def board(self, position: Any) -> str:
        marks, span = {0: "X", 1: "O", None: "."}, range(position.size)
        rows = ["".join(marks[position.owner(column, row)] for column in span) for row in span]
        return "/".join(reversed(rows))

    def _choose(self, position: Any, moves: Any, word: str) -> int:
        match = self._SQUARE.fullmatch(word)
        column, row = (ord(match[1].lower()) - ord("a"), int(match[2]) - 1) if match else (7, 7)
        if max(column, row) >= position.size:
            raise IllegalMoveError(f"the squares are a1 to {self.name(9 * (position.size - 1))}")
        if (move := 8 * row + column) not in moves:
            raise IllegalMoveError(f"{self.name(move)} is already taken")
        return move

    def _word(self, position: Any, text: str, offset: int) -> tuple[str, int]:
        match = matched(self._WORD, text, offset)
        return match[1], match.end()


NAMES, COLUMNS, SQUARES = Notation(), Columns(), Squares()


def replay(start: Position, text: str, notation: Notation) -> Position:
    """The position that a text leads to: moves from the start, or from a board that it sets up."""
    first, offset = notation.set_up(start, text)
    position: Position = notation.read(first, text, offset)[0]
    return position
