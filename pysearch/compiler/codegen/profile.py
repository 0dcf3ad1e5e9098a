"""What the general build has seen at each site, which the optimised build assumes and guards."""

from typing import NamedTuple

import numpy as np

from ..runtime.layout import SIGNED, UNSIGNED, WIDE
from ..runtime.tags import Tags
from .values import Type

# A hash table, which `record` in runtime/support.ll fills. A row is the words below.
ROWS, ROW_WORDS = 1 << 15, 12
SITE, COUNT, WIDTH, INTS, EXTENTS, TAGS = 0, 1, 2, 3, 5, 8
BEYOND_SIGNED, BEYOND_UNSIGNED = 1, 2

MOST_TAGS = 12  # a site with more is left to dispatch at run time
BIT_BOARD = 1 << 31  # an int this large is taken for a set of bits, any of which may yet be set
ENOUGH = 24  # times that a size must repeat before it is taken for fixed


class Seen(NamedTuple):
    type: Type | None
    count: int  # type: ignore[assignment]
    least: int  # of the ints
    most: int
    extent: int | None  # the size of every sequence, or the payload of every class, if all agree

    @property
    def size(self) -> int | None:
        return self.extent if self.count >= ENOUGH else None


class Profile:
    def __init__(self, tags: Tags) -> None:
        self.table = np.zeros((ROWS, ROW_WORDS), np.uint64)
        self._tags = tags

    def read(self) -> dict[int, Seen]:
        return {row[SITE]: self._seen(row) for row in self.table[self.used()].tolist()}

    def used(self) -> np.ndarray:
        return np.flatnonzero(self.table[:, TAGS])

    def _seen(self, row: list[int]) -> Seen:
        numbers = {word >> shift & 0xFFFF for word in row[TAGS:] for shift in (0, 16, 32, 48)} - {0}
        tags = frozenset(self._tags.all[number] for number in numbers)
        least, most = _bounds(row, INTS)
        bounds = _width(least, most, row[WIDTH]) if self._tags.int in tags else (0, 0)
        shortest, longest = _bounds(row, EXTENTS)
        type = Type(tags, *bounds) if len(tags) <= MOST_TAGS else None
        return Seen(type, row[COUNT], least, most, longest if shortest == longest else None)


def _bounds(row: list[int], at: int) -> tuple[int, int]:
    """Each bound is kept as a distance from the far end, so that zero means that none was seen."""
    return SIGNED[1] - row[at], SIGNED[0] + row[at + 1]


def _width(least: int, most: int, flags: int) -> tuple[int, int]:
    if flags & BEYOND_UNSIGNED:
        return WIDE
    if least >= 0:
        return UNSIGNED if flags or most >= BIT_BOARD else SIGNED
    return WIDE if flags or max(most, -least) >= 1 << 48 else SIGNED
