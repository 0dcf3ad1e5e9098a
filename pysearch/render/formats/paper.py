"""Pictures on sheets of paper."""

from collections.abc import Sequence

from pysearch.render.shapes import Picture

POINTS = 0.75  # to a pixel
UPRIGHT, SIDEWAYS = (520, 720), (740, 530)  # points; they fit both A4 and US letter
WIDE = 900  # pixels; a sheet with a wider picture is turned, to leave room for handwriting


def paper_for(pictures: Sequence[Picture]) -> tuple[int, int]:
    """The width and height that can be printed on."""
    return SIDEWAYS if any(picture.width > WIDE for picture in pictures) else UPRIGHT


def paginated(pictures: Sequence[Picture]) -> list[list[Picture]]:
    """The pictures in order, with as many on each page as fit once shrunk to its width."""
    width, height = paper_for(pictures)
    scale = min(POINTS, width / max(picture.width for picture in pictures))
    pages: list[list[Picture]] = []
    for picture in pictures:
        if not pages or scale * sum(p.height for p in [*pages[-1], picture]) > height:
            pages.append([])
        pages[-1].append(picture)
    return pages
