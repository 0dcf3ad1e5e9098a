"""Boards for the console. Every mark reads without colour."""

from collections.abc import Collection, Iterator
from itertools import product
from typing import Any, Protocol

from rich.text import Text

from pysearch.engine import Analysis
from pysearch.engine.matches import Record
from pysearch.engine.methods.players import winner
from pysearch.games.tictactoe import LINE

Cell = tuple[int, int]  # column and row, from 0 at the bottom left


class Grid(Protocol):
    def owner(self, column: int, row: int) -> int | None: ...


class Board:
    """How any game looks: as `str` shows its positions."""

    title = ""
    example = ""
    names: tuple[str, ...] = ("Player 0", "Player 1")
    colours: tuple[str, ...] = ("bold red", "bold cyan", "bold green", "bold magenta")
    near: int | None = None  # the player whose side of the board is drawn at the bottom
    averages = False  # whether values are expected results or payoffs, in which 0 is no draw

    def introduction(self, position: Any) -> str:
        """The game's name and aim."""
        return self.title

    def name(self, player: int) -> str:
        if player < 0:
            return "Chance"
        return self.names[player] if player < len(self.names) else f"Player {player}"

    def side(self, player: int) -> Text:
        """A player's name, in their colour."""
        style = "bold" if player < 0 else self.colours[player % len(self.colours)]
        return Text.assemble((self.name(player), style))

    def draw(self, position: Any, last: Any = None) -> Text:
        """The position, with the last move marked if there is a way to."""
        return Text.from_ansi(str(position).rstrip("\n"))

    def margin(self, result: float) -> str:
        """Words for the size of a win, to follow "wins"."""
        return "" if abs(result) == 1 else f" by {float(abs(result)):g}"

    def words(self, value: float, plies: int | None, solved: bool) -> str:
        """What a value means to the player it is for. Only a forced win or loss has plies."""
        if plies is not None:
            outcome = "win" if value > 0 else "loss"
            return f"{outcome}{self.margin(value)} in {count(plies, 'ply', 'plies')}"
        if solved:
            return f"value {value:+.12g}" if value or self.averages else "draw"
        digits = 3 if abs(value) < 999 else 12  # so that a large estimate gets no exponent
        return f"{value:+.{digits}g}" if value else "0"

    def verdict(self, value: float, plies: int | None, solved: bool) -> Text:
        """The same words, in green for a win and in red for a loss."""
        style = "" if plies is None else "green" if value > 0 else "red"
        return Text(self.words(value, plies, solved), style)

    def standing(self, position: Any) -> Text:
        """Who is to move, or how the game ended."""
        if len(position.moves()):
            return self.side(position.turn()) + " to move."
        result = position.result()
        if isinstance(result, tuple | list):
            payoffs = f"The payoffs are {', '.join(f'{float(payoff):g}' for payoff in result)}."
            if (best := winner(result)) is None:
                return Text(f"The game is tied. {payoffs}")
            return self.side(best) + f" wins. {payoffs}"
        if result:
            return self.side(0 if result > 0 else 1) + f" wins{self.margin(result)}."
        return Text(f"The game is a draw{self.drawn_by(position)}.")

    def outcome(self, record: Record) -> Text:
        """The same, for a game whose past is known."""
        if len(record.position.moves()) and record.repeated():
            return Text("The game is a draw by repetition.")
        return self.standing(record.position)

    def drawn_by(self, position: Any) -> str:
        """Words for the rule that has drawn a game, to follow "a draw"."""
        return ""

    def _cell(self, position: Grid, cell: Cell, last: Cell | None, line: Collection[Cell]) -> Text:
        """Three characters: `[X]` for the last move, and `*X*` in the winning line."""
        owner = position.owner(*cell)
        if owner is None:
            return Text(" · ", "dim")
        left, right = "[]" if cell == last else "**" if cell in line else "  "
        style = self.colours[owner] + (" reverse" if cell in line else "")
        return Text(left + "XO"[owner] + right, style)


class TicTacToeBoard(Board):
    example = "b2"
    names = ("X", "O")

    def introduction(self, position: Any) -> str:
        size: int = position.size
        title = f"Tic-tac-toe, {size}×{size}. Fill a row, a column or a main diagonal to win."
        return title + "\nIf nobody does, points decide: one for each run of four." * (size >= 5)

    def draw(self, position: Any, last: int | None = None) -> Text:
        size = position.size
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


class GomokuBoard(Board):
    title = "Gomoku. Make five or more in a row, in any direction, to win."
    example = "h8"
    names = ("X", "O")

    def draw(self, position: Any, last: int | None = None) -> Text:
        line = set(_in_a_row(position, 15, 15, 5))
        marked = None if last is None else (last % 15, last // 15)
        lines = []
        for row in reversed(range(15)):
            cells = (self._cell(position, (column, row), marked, line) for column in range(15))
            lines.append(Text.assemble(f"{row + 1:3} ", *cells))
        lines.append(Text("     " + "  ".join("abcdefghijklmno")))
        return Text("\n").join(lines)


def best_first(analysis: Analysis[Any]) -> list[Any]:
    """Wins, the wider and then the sooner first; then draws and estimates; then losses."""

    def rank(move: Any) -> tuple[float, ...]:
        value, plies = analysis.values[move], analysis.plies.get(move)
        if plies is None:
            return 0, value, move in analysis.solved
        return (1, value, -plies) if value > 0 else (-1, value, plies)

    return sorted(analysis.values, key=rank, reverse=True)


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
