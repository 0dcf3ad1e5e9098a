"""The 8×8 boards: painted where the console has colours, and in letters where it has not."""

from collections.abc import Callable
from typing import Any

from rich.text import Text

from pysearch.cli.games.boards import Board, count
from pysearch.cli.screen import has_colours

# Colours 16 to 255 are the same in every theme, as the first sixteen are not.
BLACK, WHITE = "color(16)", "color(231)"
LIGHT, DARK, FELT = "on color(180)", "on color(137)", "on color(29)"
MOVED, CHECKED = "on color(143)", "on color(167)"


def _rows(cell: Callable[[int, int], Text], turned: bool = False) -> list[Text]:
    """The rows from the top, of cells that are counted from the top left before it is turned."""
    span = range(7, -1, -1) if turned else range(8)
    return [Text().join(cell(column, row) for column in span) for row in span]


def _labelled(rows: list[Text], numbers: str, letters: str) -> Text:
    lines = [Text.assemble(f" {number} ", row) for number, row in zip(numbers, rows, strict=True)]
    return Text("\n").join([*lines, Text("    " + "  ".join(letters))])


def _plain(mark: str, is_last: bool) -> Text:
    return Text(f"[{mark}]" if is_last else f" {mark} ")


class OthelloBoard(Board):
    title = "Othello. Enclose discs to turn them, and end with the most."
    example = "f5"
    names = ("Black", "White")
    colours = ("bold", "bold")

    def draw(self, position: Any, last: int | None = None) -> Text:
        painted = has_colours()

        def cell(column: int, row: int) -> Text:
            owner, square = position.owner(column, row), 8 * row + column
            if owner is None:
                mark, ink = "+" if position.legal >> square & 1 else "·", "color(79)"
            else:
                mark, ink = "●" if painted else "XO"[owner], (BLACK, WHITE)[owner]
            text = _plain(mark, square == last)
            text.stylize(f"{ink} {FELT}" if painted else "")
            return text

        discs = position.mine.bit_count(), position.theirs.bit_count()
        black, white = discs[::-1] if position.player else discs
        score = (
            f"Black {black}, White {white}" if painted else f"Black (X) {black}, White (O) {white}"
        )
        return _labelled(_rows(cell), "12345678", "abcdefgh") + f"\n    {score}"

    def margin(self, result: float) -> str:
        return f" by {count(abs(result), 'disc', 'discs')}"


class CheckersBoard(Board):
    title = "Checkers. Captures are forced, and a player who cannot move loses."
    example = "11-15"
    names = ("Black", "White")
    colours = ("bold", "bold")

    def draw(self, position: Any, last: int | None = None) -> Text:
        """The board, and beside it the numbers of its squares."""
        from pysearch.games.checkers.squares import number_at, path

        painted, way = has_colours(), path(last) if last else []

        def cell(column: int, row: int) -> Text:
            if (number := number_at(column, row)) is None:
                return Text("   ", LIGHT if painted else "")
            piece = position.piece(number)
            if not painted:
                return _plain(piece or "·", [number] == way[-1:])
            mark = "♛" if piece.isupper() else "●" if piece else " "
            ink = WHITE if piece.lower() == "w" else BLACK
            return Text(f" {mark} ", f"{ink} {MOVED if number in way else DARK}")

        def label(column: int, row: int) -> Text:
            return Text(f"{number_at(column, row) or '':>2} ", "dim")

        rows = zip(_rows(cell, self.near == 0), _rows(label, self.near == 0), strict=True)
        lines = [Text.assemble(" ", pieces, "    ", numbers) for pieces, numbers in rows]
        for line in lines:
            line.rstrip()
        return Text("\n").join(lines)

    def drawn_by(self, position: Any) -> str:
        return " by the forty-move rule"


class ChessBoard(Board):
    title = "Chess."
    example = "e4, Nf3 or g1f3"
    names = ("White", "Black")
    colours = ("bold", "bold")

    def draw(self, position: Any, last: int | None = None) -> Text:
        painted, moved = has_colours(), (last & 63, last >> 6 & 63) if last else ()

        def cell(column: int, row: int) -> Text:
            square = 8 * (7 - row) + column
            piece = position.piece(square)
            if not painted:
                return _plain(piece or "·", square in moved[1:])
            ground = MOVED if square in moved else DARK if (column + row) % 2 else LIGHT
            if position.checkers and square == position.king():
                ground = CHECKED
            figure = " ♟♞♝♜♛♚"[position.kind(square)]
            return Text(f" {figure} ", f"{WHITE if piece.isupper() else BLACK} {ground}")

        way = -1 if self.near == 1 else 1
        return _labelled(_rows(cell, way < 0), "87654321"[::way], "abcdefgh"[::way])

    def standing(self, position: Any) -> Text:
        if position.over() and position.result():
            return self.side(1 - position.turn()) + " wins by checkmate."
        return super().standing(position)

    def drawn_by(self, position: Any) -> str:
        if position.is_dead():
            return ", as neither side can mate"
        return " by the fifty-move rule" if position.clock >= 100 else " by stalemate"
