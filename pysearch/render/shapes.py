"""The few shapes that pictures are made of, and how each role in a picture is painted.

Lengths are in pixels, and y runs down the page.
"""

from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]

COLOURS = {
    "paper": "ffffff",
    "ink": "1b2433",
    "slate": "556173",
    "ash": "7c8696",
    "mist": "b9c1cc",
    "sea": "1f5fbf",
    "sky": "dceaff",
    "amber": "a85a08",
    "sand": "ffe9c7",
    "berry": "c81e3a",
    "pine": "1c7a4d",
    "mint": "d9f3e4",
    "plum": "7240b0",
    "lilac": "ece0fb",
}


class Style(NamedTuple):
    fill: str | None = None
    stroke: str | None = None
    width: float = 1
    dashed: bool = False
    size: float = 0
    bold: bool = False
    monospace: bool = False


STYLES = {
    "paper": Style("paper"),
    "edge": Style(None, "slate", 1.2),
    "edge principal": Style(None, "ink", 3.2),
    "edge unread": Style(None, "mist", 1.1, dashed=True),
    "strike": Style(None, "berry", 2),
    "current": Style(None, "berry", 2),
    "max": Style("sky", "sea", 1.5),
    "min": Style("sand", "amber", 1.5),
    "chance": Style("mint", "pine", 1.5),
    "player1": Style("sky", "sea", 1.5),
    "player2": Style("sand", "amber", 1.5),
    "player3": Style("lilac", "plum", 1.5),
    "player4": Style("paper", "ink", 1.5),
    "leaf": Style("paper", "slate", 1.2),
    "leaf principal": Style("ink", "ink", 1.2),
    "unread": Style("paper", "mist", 1.1, dashed=True),
    "answer": Style("paper", "mist"),
    "name": Style("ink", size=11),
    "name unread": Style("ash", size=11),
    "tag": Style("ink", size=11, bold=True),  # a name that does not fit inside its node
    "tag unread": Style("ash", size=11, bold=True),
    "move": Style("pine", size=11),
    "move unread": Style("ash", size=11),
    "board": Style("paper", "slate", 0.8),
    "board unread": Style("paper", "mist", 0.8),
    "grid": Style(None, "mist", 0.6),
    "mark": Style("sea", size=10, bold=True),
    "mark second": Style("amber", size=10, bold=True),
    "mark unread": Style("ash", size=10, bold=True),
    "print": Style("ink", size=8, monospace=True),
    "print unread": Style("ash", size=8, monospace=True),
    "number": Style("ink", size=13),
    "number principal": Style("paper", size=13),
    "number unread": Style("ash", size=13),
    "value": Style("ink", size=14, bold=True),
    "window": Style("slate", size=11),
    "level": Style("ash", size=11, bold=True),
    "title": Style("ink", size=17, bold=True),
    "note": Style("slate", size=12.5),
}
CORNER = 4


class Line(NamedTuple):
    role: str
    points: tuple[Point, ...]
    closed: bool = False


class Box(NamedTuple):
    role: str
    x: float
    y: float
    width: float
    height: float


class Circle(NamedTuple):
    role: str
    x: float
    y: float
    radius: float


class Text(NamedTuple):
    """One line of text, with its baseline at y."""

    role: str
    x: float
    y: float
    text: str
    anchor: Literal["start", "middle", "end"] = "start"
    scale: float = 1


Shape: TypeAlias = Line | Box | Circle | Text


class Picture(NamedTuple):
    width: float
    height: float
    description: str
    shapes: list[Shape]


# In ems, for DejaVu Sans: the widest font that a viewer is likely to fall back on.
_WIDTHS = {
    **dict.fromkeys("0123456789abcdeghknopqsuvxyzαβ_", 0.64),
    **dict.fromkeys("fijlrtI .,:;/'()-", 0.38),
    **dict.fromkeys("ABCDEFGHJKLNOPQRSTUVXYZ", 0.76),
    **dict.fromkeys("=≤≥∞−+×", 0.84),
    **dict.fromkeys("[]", 0.4),
}


@lru_cache(maxsize=4096)
def text_width(role: str, text: str) -> float:
    """The room that is enough for some text. No font is at hand, so it errs on the wide side."""
    style = STYLES[role]
    if style.monospace:
        return sum(0.61 if char < "\u2e80" else 1.05 for char in text) * style.size
    return sum(_WIDTHS.get(char, 1.05) for char in text) * style.size * (1.1 if style.bold else 1)
