"""The few shapes that pictures are made of, and how each role in a picture is painted.

Lengths are in pixels, and y runs down the page.
"""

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
}


class Style(NamedTuple):
    fill: str | None = None
    stroke: str | None = None
    width: float = 1
    dashed: bool = False
    size: float = 0
    bold: bool = False


STYLES = {
    "paper": Style("paper"),
    "edge": Style(None, "slate", 1.2),
    "edge principal": Style(None, "ink", 3.2),
    "edge unread": Style(None, "mist", 1.1, dashed=True),
    "strike": Style(None, "berry", 2),
    "target": Style(),
    "max": Style("sky", "sea", 1.5),
    "min": Style("sand", "amber", 1.5),
    "leaf": Style("paper", "slate", 1.2),
    "leaf principal": Style("ink", "ink", 1.2),
    "unread": Style("paper", "mist", 1.1, dashed=True),
    "answer": Style("paper", "mist"),
    "name": Style("ink", size=11),
    "name unread": Style("ash", size=11),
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
    points: list[Point]
    closed: bool = False


class Box(NamedTuple):
    role: str
    x: float
    y: float
    width: float
    height: float


class Text(NamedTuple):
    """One line of text, with its baseline at y."""

    role: str
    x: float
    y: float
    text: str
    anchor: Literal["start", "middle", "end"] = "start"
    scale: float = 1


Shape: TypeAlias = Line | Box | Text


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
    **dict.fromkeys("=≤≥∞−+", 0.84),
}


def text_width(role: str, text: str) -> float:
    """The room that is enough for some text. No font is at hand, so it errs on the wide side."""
    style = STYLES[role]
    return sum(_WIDTHS.get(char, 1.05) for char in text) * style.size * (1.1 if style.bold else 1)
