"""Pictures as SVG. Paint is in attributes, which every viewer and slide program honours."""

from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape

from pysearch.render.shapes import COLOURS, CORNER, STYLES, Box, Circle, Line, Picture, Shape, Text

DEFAULTS = (
    'font-family="Helvetica, Arial, DejaVu Sans, sans-serif" '
    'stroke-linecap="round" stroke-linejoin="round"'
)


def svg(pictures: Sequence[Picture]) -> str:
    """One image, with the pictures one above another."""
    width, height = max(p.width for p in pictures), sum(p.height for p in pictures)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" {DEFAULTS}>',
        f"<title>{escape(' '.join(picture.description for picture in pictures))}</title>",
        element(Box("paper", 0, 0, width, height)),
    ]
    top = 0.0
    for picture in pictures:
        lines += [f'<g transform="translate(0 {top:.0f})">', *map(element, picture.shapes), "</g>"]
        top += picture.height
    return "\n".join([*lines, "</svg>\n"])


@lru_cache(maxsize=4096, typed=True)  # one frame has most of the shapes of the last
def element(shape: Shape) -> str:
    paint = _paint(shape.role)
    match shape:
        case Line(_, points, closed):
            spelt = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
            return f'<{"polygon" if closed else "polyline"} {paint} points="{spelt}"/>'
        case Box(_, x, y, width, height):
            size = f'width="{width:.1f}" height="{height:.1f}" rx="{CORNER}"'
            return f'<rect {paint} x="{x:.1f}" y="{y:.1f}" {size}/>'
        case Circle(_, x, y, radius):
            return f'<circle {paint} cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}"/>'
        case Text(role, x, y, text, anchor, scale):
            font = f'font-size="{STYLES[role].size * scale:.3g}" text-anchor="{anchor}"'
            return f'<text {paint} {font} x="{x:.1f}" y="{y:.1f}">{escape(text)}</text>'


@cache
def _paint(role: str) -> str:
    style = STYLES[role]
    paint = f'class="{role}" fill="{"#" + COLOURS[style.fill] if style.fill else "none"}"'
    if style.stroke:
        paint += f' stroke="#{COLOURS[style.stroke]}" stroke-width="{style.width}"'
    if style.monospace:
        paint += ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" xml:space="preserve"'
    return paint + ' stroke-dasharray="3 3"' * style.dashed + ' font-weight="bold"' * style.bold
