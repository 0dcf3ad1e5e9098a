"""Pages of SVG as PDF and PNG, by Typst. Its wheel has fonts, for a machine that has none."""

import json
from collections.abc import Sequence
from functools import cache

import typst

from pysearch.render.formats.paper import POINTS, paper_for
from pysearch.render.shapes import Picture
from pysearch.render.svg import svg
from pysearch.trees.record import TooLargeError

LARGEST_PAGE = 14_400  # points; PDF viewers show no more
SHARPNESS = 2  # a PNG's pixels to each of the picture's, where there is room
LONGEST_SIDE, MOST_PIXELS = 30_000, 60_000_000

# The pages are data, so nothing in a name can become Typst's code.
_DOCUMENT = b"""
#set document(date: none)
#for (svg, width, paper) in json(bytes(sys.inputs.pages)) {
  let picture = image(bytes(svg), format: "svg", width: width * 1pt)
  if paper == none { page(width: auto, height: auto, margin: 0pt, picture) }
  else { page("a4", flipped: paper == "sideways", margin: 28pt, picture) }
}
"""


def pdf(pages: Sequence[Sequence[Picture]], sheet: bool) -> bytes:
    """A sheet is on A4. Any other page is cropped to its picture."""
    described = []
    for pictures in pages:
        width, height = _size(pictures)
        room = paper_for(pictures) if sheet else (LARGEST_PAGE, LARGEST_PAGE)
        scale = min(POINTS, room[0] / width, room[1] / height)
        paper = None if not sheet else "sideways" if room[0] > room[1] else "upright"
        described.append((svg(pictures), width * scale, paper))
    inputs = {"pages": json.dumps(described)}
    return typst.compile(_DOCUMENT, font_paths=_fonts(), sys_inputs=inputs, pdf_tags=False)


def png(pictures: Sequence[Picture]) -> bytes:
    width, height = _size(pictures)
    scale = min(SHARPNESS, LONGEST_SIDE / max(width, height), (MOST_PIXELS / width / height) ** 0.5)
    if scale < 1:
        raise TooLargeError(
            f"{width:,} by {height:,} pixels is too large for a PNG; write .svg or .pdf"
        )
    inputs = {"pages": json.dumps([(svg(pictures), width * POINTS, None)])}
    image = typst.compile(
        _DOCUMENT, font_paths=_fonts(), sys_inputs=inputs, format="png", ppi=96 * scale
    )
    assert isinstance(image, bytes)
    return image


def _size(pictures: Sequence[Picture]) -> tuple[float, float]:
    return max(p.width for p in pictures), sum(p.height for p in pictures)


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()
