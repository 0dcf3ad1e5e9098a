"""Boards for the console. Every mark reads without colour."""

from collections.abc import Collection, Iterator
from itertools import product
from typing import Any, Protocol

from rich.text import Text

from pysearch.games.tictactoe import LINE

Cell = tuple[int, int]  # column and row, from 0 at the bottom left


class Grid(Protocol):
    def owner(self, column: int, row: int) -> int | None: ...


class Board:
    """How any game looks: as `str` shows its positions."""

    title = ""
    example = ""
    names = ("Player 0", "Player 1")
    colours = ("bold red", "bold cyan")

    def side(self, player: int) -> Text:
        """A player's name, in their colour."""
        return Text.assemble((self.names[player], self.colours[player]))

    def draw(self, position: Any, last: Any = None) -> Text:
        """The position, with the last move marked if there is a way to."""
        return Text.from_ansi(str(position).rstrip("\n"))

    def margin(self, result: float) -> str:
        """Words for the size of a win, to follow "wins"."""
        return "" if abs(result) == 1 else f" by {abs(result):g}"

    def words(self, value: float, plies: int | None, solved: bool) -> str:
        """What a value means to the player it is for. Only a forced win or loss has plies."""
        if plies is not None:
            outcome = "win" if value > 0 else "loss"
            return f"{outcome}{self.margin(value)} in {count(plies, 'ply', 'plies')}"
        if solved:
            return "draw"
        digits = 3 if abs(value) < 999 else 12  # so that a large estimate gets no exponent
        return f"{value:+.{digits}g}" if value else "0"

    def verdict(self, value: float, plies: int | None, solved: bool) -> Text:
        """The same words, in green for a win and in red for a loss."""
        style = "" if plies is None else "green" if value > 0 else "red"
        return Text(self.words(value, plies, solved), style)

    def standing(self, position: Any) -> Text:
        """Who is to move, or how the game ended."""
        if position.moves():
            return self.side(position.turn()) + " to move."
        if result := position.result():
            return self.side(0 if result > 0 else 1) + f" wins{self.margin(result)}."
        return Text("The game is a draw.")

    def _cell(self, position: Grid, cell: Cell, last: Cell | None, line: Collection[Cell]) -> Text:
        """Three characters: `[X]` for the last move, and `*X*` in the winning line."""
        owner = position.owner(*cell)
        if owner is None:
            return Text(" · ", "dim")
        left, right = "[]" if cell == last else "**" if cell in line else "  "
        style = self.colours[owner] + (" reverse" if cell in line else "")
        return Text(left + self.names[owner] + right, style)


class TicTacToeBoard(Board):
    example = "b2"
    names = ("X", "O")

    def __init__(self, size: int) -> None:
        self.size = size
        self.title = f"Tic-tac-toe, {size}×{size}. Fill a row, a column or a main diagonal to win."
        if size >= 5:
            self.title += "\nIf nobody does, points decide: one for each run of four."

    def draw(self, position: Any, last: int | None = None) -> Text:
        size = self.size
        line = set(_in_a_row(position, size, size, size))
        marked = None if last is None else (last % 8, last // 8)
        bar = Text.assemble(("│", "dim"))  # not Text("│", "dim"), whose join would dim the marks

        def rule(left: str, middle: str, right: str) -> Text:
            return Text(f"   {left}{middle.join(['───'] * size)}{right}", "dim")

        lines = [rule(*"┌┬┐")]
        for row in reversed(range(size)):
            cells = (self._cell(position, (column, row), marked, line) for column in range(size))
            lines.append(Text.assemble(f" {row + 1} ", bar, bar.join(cells), bar))
            lines.append(rule(*"├┼┤") if row else rule(*"└┴┘"))
        lines.append(Text("     " + "   ".join("abcdefg"[:size])))
        if size >= 5:
            x, o = position.points()
            lines.append(
                Text.assemble("   Points: ", self.side(0), f" {x}, ", self.side(1), f" {o}")
            )
        return Text("\n").join(lines)

    def margin(self, result: float) -> str:
        return "" if abs(result) == LINE else f" by {count(abs(result), 'point', 'points')}"


class Connect4Board(Board):
    title = "Connect 4. Drop four in a row, in any direction, to win."
    example = "4"
    names = ("X", "O")
    colours = ("bold red", "bold yellow")

    def draw(self, position: Any, last: int | None = None) -> Text:
        line = set(_in_a_row(position, 7, 6, 4))
        marked = None
        if last is not None:
            marked = last - 1, max(r for r in range(6) if position.owner(last - 1, r) is not None)
        wall = Text("│", "blue")
        lines = []
        for row in reversed(range(6)):
            cells = (self._cell(position, (column, row), marked, line) for column in range(7))
            lines.append(Text.assemble(" ", wall, *cells, wall))
        lines.append(Text(f" └{'───' * 7}┘", "blue"))
        lines.append(Text("   " + "  ".join("1234567")))
        return Text("\n").join(lines)


def _in_a_row(position: Grid, columns: int, rows: int, length: int) -> Iterator[Cell]:
    """The cells of every straight line of this length that one player owns."""
    owners = {cell: position.owner(*cell) for cell in product(range(columns), range(rows))}
    for (column, row), (across, up) in product(owners, [(1, 0), (0, 1), (1, 1), (1, -1)]):
        line = [(column + across * step, row + up * step) for step in range(length)]
        if {owners.get(cell) for cell in line} in ({0}, {1}):
            yield from line


def count(number: float, one: str, many: str) -> str:
    """A number and its noun."""
    return f"{number:,} {one if number == 1 else many}"
