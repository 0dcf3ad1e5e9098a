"""Boards as SVG, which is how the games draw themselves in a notebook.

A cell is a column and a row, counted from 0 at the top left.
"""

from collections.abc import Iterable, Sequence

CELL = 40
STONES = "#1c1c1c", "#f7f7f2"


def diagram(columns: Sequence[str], rows: Sequence[str], shapes: Iterable[str], title: str) -> str:
    """A square board with its labels, on a ground of its own so that any theme can show it."""
    side, margin = CELL * len(rows), CELL * 0.6
    labels = [text(column, len(rows) - 0.2, name, 14) for column, name in enumerate(columns)]
    labels += [text(-0.8, row, name, 14) for row, name in enumerate(rows)]
    whole, width = side + 2 * margin, min(side + 2 * margin, 440)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-margin} {-margin} {whole} {whole}" '
        f'width="{width}" height="{width}" role="img" font-family="sans-serif" '
        f'text-anchor="middle"><title>{title}</title>'
        f'<rect x="{-margin}" y="{-margin}" width="{whole}" height="{whole}" fill="#f4efe6"/>'
        f"{''.join([*shapes, *labels])}{text(len(rows) / 2 - 0.5, -0.8, title, 14)}</svg>"
    )


def tile(column: int, row: int, fill: str, border: str = "none") -> str:
    """A cell's ground."""
    place = f'x="{CELL * column}" y="{CELL * row}" width="{CELL}" height="{CELL}"'
    return f'<rect {place} fill="{fill}" stroke="{border}"/>'


def chequered() -> list[str]:
    """The ground of a chess board."""
    shades = "#eedab5", "#b58a62"
    return [tile(x, y, shades[(x + y) % 2]) for x in range(8) for y in range(8)]


def disc(column: int, row: int, fill: str, size: float = 0.82, border: str = "#222") -> str:
    """A stone, whose size is its share of the cell's width."""
    place = f'cx="{centre(column)}" cy="{centre(row)}" r="{CELL * size / 2:g}"'
    return f'<circle {place} fill="{fill}" stroke="{border}"/>'


def rule(start: tuple[int, int], end: tuple[int, int]) -> str:
    """A line from the centre of one cell to that of another."""
    x1, y1, x2, y2 = map(centre, (*start, *end))
    return f'<path d="M{x1} {y1}L{x2} {y2}" stroke="#4a3a1c"/>'


def text(column: float, row: float, words: str, size: int, fill: str = "#333") -> str:
    """Words in the middle of a cell."""
    place = f'x="{centre(column)}" y="{centre(row)}" dy="0.35em"'
    return f'<text {place} font-size="{size}" fill="{fill}">{words}</text>'


def centre(index: float) -> str:
    return f"{CELL * (index + 0.5):g}"


def standing(names: Sequence[str], turn: int, result: float | None) -> str:
    """A diagram's title. The result is None while the game goes on."""
    if result is None:
        return f"{names[turn]} to move"
    return f"{names[result < 0]} wins" if result else "A draw"
