"""A position drawn small, from its `str`: as a grid where it is one, or else as text."""

import re
from string import ascii_lowercase
from typing import NamedTuple

from lisp.reader.source import printable
from pysearch.render.shapes import Box, Line, Shape, Text, text_width

CELL, LEADING, PADDING = 11, 9, 3
MOST_LINES, MOST_COLUMNS = 20, 60
_EMPTY = ".·_- "
_SECOND = "OoWw○pnbrqk"  # the marks that usually stand for the second player


class Board(NamedTuple):
    lines: list[str]
    is_grid: bool  # each character is a square

    @property
    def width(self) -> float:
        if self.is_grid:
            return CELL * len(self.lines[0])
        return max(text_width("print", line) for line in self.lines) + 2 * PADDING

    @property
    def height(self) -> float:
        return CELL * len(self.lines) if self.is_grid else LEADING * len(self.lines) + 2 * PADDING

    def shapes(self, x: float, y: float, unread: bool) -> list[Shape]:
        state = " unread" * unread
        shapes: list[Shape] = [Box(f"board{state}", x, y, self.width, self.height)]
        if not self.is_grid:
            for row, line in enumerate(self.lines, 1):
                shapes.append(Text(f"print{state}", x + PADDING, y + 1 + LEADING * row, line))
            return shapes
        for row in range(1, len(self.lines)):
            shapes.append(Line("grid", ((x, y + CELL * row), (x + self.width, y + CELL * row))))
        for at in range(CELL, CELL * len(self.lines[0]), CELL):
            shapes.append(Line("grid", ((x + at, y), (x + at, y + self.height))))
        for row, line in enumerate(self.lines):
            for column, mark in enumerate(line):
                if mark not in _EMPTY:
                    role = "mark" + (state or " second" * (mark in _SECOND))
                    centre = x + CELL * (column + 0.5), y + CELL * row + 9.1
                    shapes.append(Text(role, *centre, mark, "middle"))
        return shapes


def board_of(position: object) -> Board | None:
    """None for a position that does not say how it prints."""
    if type(position).__str__ is object.__str__:
        return None
    lines = re.sub(r"\x1b\[[\d;]*m", "", str(position)).strip("\n").expandtabs().splitlines()
    lines = [printable(line.rstrip()) for line in lines]
    if grid := _grid(lines):
        return Board(grid, True)
    lines = lines if len(lines) <= MOST_LINES else [*lines[: MOST_LINES - 1], "…"]
    lines = [line if len(line) <= MOST_COLUMNS else f"{line[:MOST_COLUMNS]}…" for line in lines]
    return Board(lines, False) if any(lines) else None


def _grid(lines: list[str]) -> list[str] | None:
    """The squares of a rectangular board of marks, without the coordinates around it."""
    rows = [line.split() for line in lines]
    if len(rows) > 2 and all(len(row) == 1 for row in rows):
        rows = [list(row[0]) for row in rows]
    squares = [row for row in rows if "".join(row).lower() not in _rulers(len(row))]
    if all(row and row[0].isdigit() for row in squares):
        squares = [row[1:] for row in squares]
    is_square = all(len(cell) == 1 and not cell.isdigit() for row in squares for cell in row)
    widths = {len(row) for row in squares}
    if is_square and len(widths) == 1 and min(*widths, len(squares)) > 1:
        return (
            ["".join(row) for row in squares] if max(*widths, len(squares)) <= MOST_LINES else None
        )
    return None


def _rulers(length: int) -> tuple[str, ...]:
    return ascii_lowercase[:length], "123456789"[:length], "0123456789"[:length]
