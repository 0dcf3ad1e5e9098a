"""A thread's state in machine code. It is one block of memory, so that a search never allocates."""

from typing import Annotated

from ...protocol import MAX_HISTORY
from ...scores import BAND, WON
from ..interface import CODES, PLIES, REPLIES, Array, Worker
from .primitives import as_reals, bits_float, float_bits, struct_like, words
from .structs import Struct
from .table import Key, Table, hash_of

INFINITY = (1 << 63) - 2
UNIT = 256
MAX_UNITS = (INFINITY - WON) // BAND - 1  # so a margin may be up to about four thousand million

ROW_LIMIT = 4096
FEW = 48  # moves in a queue
SLOTS = 1 << 16
PLACES = MAX_HISTORY + PLIES

UNSUITED = -1  # a fault beside those of the interface: only Python can do this search
NOWHERE = 2 * PLIES  # the ply to unwind to, when there is no need
SPACING = 8  # words between the plies that other threads read, so that each has its cache line


class NativeWorker(Struct, Worker[int, Key]):
    """Teammates form a ring. Python stops a worker by setting its node limit to 0."""

    node_limit: int
    unwind_to: int
    fault: int
    table: Table

    moves: Annotated[Array[int], SLOTS]
    codes: Annotated[Array[int], SLOTS + 8 * SPACING]  # the arrays differ in their cache sets
    ranks: Annotated[Array[int], SLOTS + 24 * SPACING]
    killers: Annotated[Array[int], 2 * PLIES]
    history: Annotated[Array[int], 2 * CODES]
    replies: Annotated[Array[int], REPLIES]
    trail: Annotated[Array[int], PLIES + 2]
    standings: Annotated[Array[int], PLIES + 2]
    marks: Annotated[Array[int], PLACES]

    line: Annotated[Array[int], PLACES]  # the task's positions
    keys: Annotated[Array[int], PLACES]  # the keys behind the marks
    address: int
    teammate: int
    gap: Annotated[Array[int], SPACING]
    inside: Annotated[Array[int], PLIES * SPACING]

    odds_bits: Annotated[Array[int], SLOTS]
    value_bits: Annotated[Array[int], SLOTS]
    tree_address: int
    offer: int  # the moves last offered, in whatever form the rules have them

    def begin(self) -> None:
        self.nodes = self.guesses = self.abandoned = self.fault = 0
        self.infinity, self.secured, self.unwind_to = INFINITY, -INFINITY, NOWHERE

    def interrupted(self, ply: int) -> bool:
        self.nodes += 1
        if self.nodes > self.node_limit or ply > self.unwind_to:
            self.abandoned = True
            return True
        return False

    def fail(self, fault: int) -> None:
        if not self.abandoned:  # or else the fault may lie only in the nonsense that follows
            self.fault = fault
        self.abandoned, self.node_limit = True, 0

    def estimate_score(self, estimate: float) -> int:
        bits = float_bits(abs(estimate))
        return bits if estimate > 0 else -bits

    def score_value(self, score: int) -> float:
        return bits_float(score) if score >= 0 else -bits_float(-score)

    def odds(self) -> Array[float]:
        return as_reals(self.odds_bits)

    def values(self) -> Array[float]:
        return as_reals(self.value_bits)

    def tree(self) -> tuple[Array[int], Array[float]]:
        return words(self.tree_address), as_reals(words(self.tree_address))

    def row_limit(self) -> int:
        return ROW_LIMIT

    def queue(self, start: int, end: int) -> None:
        """Most nodes cut after a move or two, so picking the best each time beats sorting."""

    def take(self, row: int, index: int, count: int) -> int:
        top = first = self.ranks[row + index]
        if count - index > FEW:  # no turn of these loops waits for the last, so they vectorise
            for place in range(row + index + 1, row + count):
                top = max(top, self.ranks[place])
            for place in range(row + index + 1, row + count):
                self.ranks[place] = first if self.ranks[place] == top else self.ranks[place]
        else:
            for place in range(row + index + 1, row + count):  # the rest close up behind the best
                other = self.ranks[place]
                top, self.ranks[place] = max(top, other), min(top, other)
        self.ranks[row + index] = top
        return row + (~top & ROW_LIMIT - 1)

    def find(self, code: int, row: int, count: int) -> int:
        for slot in range(row, row + count):
            if self.codes[slot] == code:
                return slot
        return -1

    def probe(self, key: Key) -> tuple[int, int, int, int]:
        return self.table.probe(key)

    def store(self, key: Key, entry: tuple[int, int, int, int], effort: int) -> None:
        if not self.abandoned:
            self.table.store(key, entry, effort)

    def prefetch(self, key: Key) -> None:
        self.table.prefetch(key)

    def note(self, place: int, key: Key) -> int:
        self.keys[place], self.marks[place] = key.kept(), mark_of(key)
        return self.marks[place]

    def is_marked(self, mark: int, start: int, end: int) -> bool:
        found = False
        for place in range(start, end):
            found |= self.marks[place] == mark
        return found

    def is_noted(self, place: int, key: Key) -> bool:
        return key.equals(self.keys[place])

    # Threads know positions by their marks alone. A clash can cost time, but never change a score.

    def enter(self, key: Key, ply: int) -> None:
        self.inside[ply * SPACING] = mark_of(key)

    def leave(self, ply: int) -> None:
        mark, self.inside[ply * SPACING] = self.inside[ply * SPACING], 0
        other = struct_like(self, self.teammate)
        while mark and not self.abandoned and other.address != self.address:
            if other.inside[ply * SPACING] == mark:
                other.unwind_to = min(other.unwind_to, ply)
            other = struct_like(self, other.teammate)

    def occupied(self, key: Key, ply: int) -> bool:
        mark, other = mark_of(key), struct_like(self, self.teammate)
        while mark and other.address != self.address:
            if other.inside[ply * SPACING] == mark:
                return True
            other = struct_like(self, other.teammate)
        return False

    def resumes(self, ply: int) -> bool:
        if self.nodes > self.node_limit or ply > self.unwind_to:
            return False
        self.unwind_to, self.abandoned = NOWHERE, False
        return True


def mark_of(key: Key) -> int:
    return hash_of(key) | 1 if key.length() else 0
