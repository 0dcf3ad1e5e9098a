"""Numbered endgames, as machine code looks them up."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..interface import INDEX_BITS
from .primitives import array_of, as_reals, words

FOUND, NO_ENDGAME, NO_ENTRY = range(3)
ROW_WORDS = 5


class Directory:
    """A row for each endgame: its number, its size, an entry's width, and the addresses of its
    entries and of their outcomes. A negative word ends the rows."""

    def __init__(self, parts: Mapping[int, Any]) -> None:
        self._arrays, rows = [], []
        for endgame, part in parts.items():
            entries = np.asarray(part.entries)
            outcomes = np.array([(value, plies or 0) for value, plies in part.outcomes], np.float64)
            rows += [endgame, entries.size, entries.itemsize]
            rows += [entries.ctypes.data, outcomes.ctypes.data]
            self._arrays += [entries, outcomes]
        self._rows = np.array([*rows, -1], np.int64)
        self.address = self._rows.ctypes.data


def outcome_at(directory: int, place: int) -> tuple[int, float, int]:
    """FOUND with the value and the plies at a place, or else what is missing."""
    endgame, index = place >> INDEX_BITS, place & (1 << INDEX_BITS) - 1
    while words(directory)[0] >= 0 and place >= 0:
        row = words(directory)
        if row[0] == endgame:
            entry, pieces = 0, array_of(np.int8(0), row[3])
            for byte in range(row[2] if index < row[1] else 0):
                entry |= int(pieces[index * row[2] + byte] & 255) << 8 * byte
            outcomes = as_reals(words(row[4]))
            return FOUND if entry else NO_ENTRY, outcomes[2 * entry], int(outcomes[2 * entry + 1])
        directory += 8 * ROW_WORDS
    return NO_ENDGAME, 0.0, 0
