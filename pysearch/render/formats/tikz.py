"""Pictures as a LaTeX document. Each `tikzpicture` stands alone, to paste into other documents."""

import warnings
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from operator import attrgetter

from lisp.errors import Notice
from pysearch.render.formats.paper import POINTS, paper_for
from pysearch.render.shapes import (
    COLOURS,
    CORNER,
    STYLES,
    Box,
    Circle,
    Line,
    Picture,
    Shape,
    Style,
    Text,
)

MAX_DRAWN = 2_000  # TeX keeps a whole page in its fixed memory
LARGEST = 14_000, 8_000  # points; LaTeX allows no page much larger

_MATH = {
    "α": r"\alpha",
    "β": r"\beta",
    "∞": r"\infty",
    "≤": r"\leq",
    "≥": r"\geq",
    "×": r"\times",
    **{char: char for char in "<>|"},
    "−": "-",
}
_ESCAPES = {
    **{char: f"${{{command}}}$" for char, command in _MATH.items()},
    **{char: f"\\{char}" for char in "#%&_{}"},
    **{char: f"\\symbol{{{ord(char)}}}" for char in "$^~"},
    **{char: f"{{}}{char}" for char in "-`"},  # which would join the character before
    "\\": r"$\backslash$",
    '"': r"\texttt{\symbol{34}}",
    "…": r"\dots{}",
}
_ACCENTED = set(map(chr, range(0xC0, 0x100))) - set("ÐÞðþ×÷")
_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}


def tikz(pictures: Sequence[Picture], sheet: bool = False) -> str:
    """A document with pages cropped to its pictures or, for a sheet, with them shrunk to fit."""
    room = paper_for(pictures) if sheet else LARGEST
    scales = [min(POINTS, room[0] / p.width, room[1] / p.height) for p in pictures]
    sizes = [(p.width * scale, p.height * scale) for p, scale in zip(pictures, scales, strict=True)]
    width, height = map(max, zip(*sizes, strict=True))
    paper = f"papersize={{{width + 1:.0f}pt,{height + 1:.0f}pt}},margin=0pt"
    if sheet:
        turn = "landscape," * (room[0] > room[1])
        paper = f"a4paper,{turn}text={{{room[0] + 1}pt,{room[1] + 1}pt}},centering"
    lines = [
        r"\documentclass{article}",
        rf"\usepackage[{paper}]{{geometry}}",
        r"\usepackage{tikz}",
        r"\pagestyle{empty}",
        r"\setlength{\parindent}{0pt}",
        r"\setlength{\topskip}{0pt}",
        r"\begin{document}",
        "\n\n".join(map(_environment, pictures, scales)),
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"


def escape(text: str) -> str:
    """Text that stays text. A character that LaTeX's own fonts lack becomes a question mark."""
    if lacking := {c for c in text if not (c.isascii() or c in _ESCAPES or c in _ACCENTED)}:
        message = f"LaTeX's fonts lack {' '.join(sorted(lacking))}, so ? stands in; try .svg"
        warnings.warn(Notice(message), stacklevel=2)
    return "".join("?" if char in lacking else _ESCAPES.get(char, char) for char in text)


def _environment(picture: Picture, scale: float) -> str:
    """Coordinates are scaled here, because TeX overflows on the unscaled ones of a wide tree."""
    roles = dict.fromkeys(map(attrgetter("role"), picture.shapes))
    lines = [
        r"\begin{tikzpicture}[x=1pt, y=-1pt, line cap=round, line join=round, inner sep=0pt,",
        *(f"  tree {role}/.style={{{_options(STYLES[role], scale)}}}," for role in roles),
        "]",
        *(
            rf"\definecolor{{tree-{name}}}{{HTML}}{{{rgb.upper()}}}"
            for name, rgb in COLOURS.items()
        ),
        rf"\useasboundingbox (0,0) rectangle {_point(picture.width, picture.height, scale)};",
        *map(_command, picture.shapes, repeat(scale)),
        r"\end{tikzpicture}",
    ]
    return "\n".join(lines)


def _options(style: Style, scale: float) -> str:
    if style.size:
        font = r"\normalsize" + (r"\ttfamily" if style.monospace else r"\sffamily")
        font += r"\bfseries\boldmath" * style.bold
        return f"text=tree-{style.fill}, font={font}, scale={style.size * scale / 10:.3f}"
    options = [f"draw=tree-{style.stroke}", f"line width={style.width * scale:.2f}pt"]
    if style.fill:
        options.append(f"fill=tree-{style.fill}")
    if style.dashed:
        options.append(f"dash pattern=on {3 * scale:.2f}pt off {3 * scale:.2f}pt")
    return ", ".join(options)


@lru_cache(maxsize=4096, typed=True)  # one frame has most of the shapes of the last
def _command(shape: Shape, scale: float) -> str:
    match shape:
        case Line(role, points, closed):
            path = [_point(x, y, scale) for x, y in points] + ["cycle"] * closed
            return rf"\path[tree {role}] {' -- '.join(path)};"
        case Box(role, x, y, width, height):
            corners = _point(x, y, scale), _point(x + width, y + height, scale)
            rounded = f"rounded corners={CORNER * scale:.2f}pt"
            return rf"\path[tree {role}, {rounded}] {' rectangle '.join(corners)};"
        case Circle(role, x, y, radius):
            return (
                rf"\path[tree {role}] {_point(x, y, scale)} circle[radius={radius * scale:.2f}pt];"
            )
        case Text(role, x, y, text, anchor, shrink):
            text = escape(text).replace(" ", "~" if STYLES[role].monospace else " ")
            options = f"tree {role}, anchor={_ANCHORS[anchor]}"
            options += f", scale={shrink:.2f}" * (shrink != 1)
            return rf"\node[{options}] at {_point(x, y, scale)} {{{text}}};"


def _point(x: float, y: float, scale: float) -> str:
    return f"({x * scale:.2f},{y * scale:.2f})"
