"""Tabulation's graph and rules in machine code.

A listed position is a *record* among the keys: a word with its node, a flag and its key's length;
then the key; and then, if the flag says that they differ, its packed contents. An open-addressed
index holds the top half of each key's hash above its record's offset. Only the thread that has the
lock adds to it, so others can read it at any time, and need only look again for what they missed.
"""

from typing import Annotated

import numpy as np

from ..interface import Array
from ..native import entries
from ..native.endgames import FOUND, NO_ENDGAME, outcome_at
from ..native.linked import ArenaRules
from ..native.primitives import (
    array_of,
    as_reals,
    preload,
    read_version,
    try_lock,
    unlock,
    words,
)
from ..native.structs import Struct
from ..native.table import GOLDEN
from ..native.worker import UNSUITED
from . import interface as at
from .interface import Graph, GraphRules

OWN_NAMES = "pack", "unpack", "numbered", "predecessors"
NAMES = (*entries.NAMES, *OWN_NAMES)
PACK, UNPACK, NUMBERED, PREDECESSORS = map(NAMES.index, OWN_NAMES)

STOPPED = UNSUITED - 1  # a fault
SLOTS = 1 << 14  # for the moves of a batch
HALF, LENGTH, HAS_PACK = (1 << 32) - 1, (1 << 31) - 1, 1 << 31


class NativeGraph(Struct, Graph):
    """Python stops a thread by setting its fault."""

    fault: int
    work: int
    shared: int  # the address of the counters
    columns: Annotated[Array[int], at.COLUMNS]
    parts: int  # the address of a directory of the smaller endgames
    edges: Annotated[Array[int], SLOTS]
    odds_bits: Annotated[Array[int], SLOTS]
    runs: Annotated[Array[int], at.RECENT]

    def begin(self) -> None:
        self.work = 0

    def counters(self) -> Array[int]:
        return words(self.shared)

    def column(self, which: int) -> Array[int]:
        return array_of(np.int32(0), self.columns[which])  # type: ignore[arg-type]

    def reals(self, which: int) -> Array[float]:
        return as_reals(words(self.columns[which]))

    def prefetch(self, which: int, index: int) -> None:
        preload(self.columns[which] + 4 * index)

    def pending(self) -> Array[int]:
        return self.edges

    def pending_odds(self) -> Array[float]:
        return as_reals(self.odds_bits)

    def recent(self) -> Array[int]:
        return self.runs

    def lock(self) -> None:
        while not try_lock(self.shared + 8 * at.LOCK):
            while read_version(self.shared + 8 * at.LOCK) & 1:
                pass

    def unlock(self) -> None:
        unlock(self.shared + 8 * at.LOCK)

    def interrupted(self, work: int) -> bool:
        self.work += work
        return self.fault != 0

    def fail(self, fault: int) -> None:
        self.fault = self.fault or fault

    def known(self, place: int) -> tuple[float, int]:
        status, value, plies = outcome_at(self.parts, place)
        if status != FOUND:
            self.fail(at.STRAY if status == NO_ENDGAME else at.UNNUMBERED)
        return value, plies


class NativeGraphRules(ArenaRules, GraphRules[int]):
    functions: Annotated[Array[int], len(NAMES)]
    subject: int  # what FIND or FETCH is asked about; or any position, to call hooks on
    listed: int  # what was last offered
    keys: int
    index: int
    index_bits: int
    old_index: int  # which is half the size, for GROW
    held: Annotated[Array[int], SLOTS]  # a position; and once it is seen to be new, its pack
    held_keys: Annotated[Array[int], SLOTS]
    hashes: Annotated[Array[int], SLOTS]
    found: Annotated[Array[int], SLOTS]
    worker: NativeGraph

    def decisive(self, position: int) -> bool:
        return not self.functions[entries.DECISIVE] or self.ask(entries.DECISIVE, position, 0) != 0

    def length(self, listed: int, row: int) -> int:
        """The length of a list, or 0 if it does not fit in the slots from a row on."""
        count = words(listed)[0] if listed else 0
        if row + count > SLOTS:
            self.worker.fail(UNSUITED)
            return 0
        return count

    def offer(self, position: int, row: int) -> int:
        self.listed = self.ask(entries.MOVES, position, 0)
        return self.length(self.listed, row)

    def play_offered(self, position: int, index: int) -> int:
        return self.ask(entries.PLAY, position, words(self.listed)[1 + index])

    def list_odds(self, position: int, row: int) -> int:
        listed = self.ask(entries.ODDS, position, 0)
        count = self.length(listed, row)
        for index in range(count):
            self.worker.odds_bits[row + index] = words(listed)[1 + index]
        return count

    def position(self, node: int) -> int:
        record = self.keys + 8 * self.worker.column(at.STARTS)[node]
        if words(record)[0] & HAS_PACK:
            record += 8 + 8 * (words(record)[0] & LENGTH)
        return self.ask(UNPACK, record, 0)

    def hold(self, slot: int, position: int) -> None:
        self.held[slot] = position
        self.held_keys[slot] = key = self.ask(entries.KEY, position, 0)
        if not key:
            self.worker.fail(UNSUITED)
            return
        mixed = GOLDEN
        for index in range(1 + words(key)[0]):
            mixed = (mixed ^ mixed >> 32 & HALF ^ words(key)[index]) * GOLDEN
        self.hashes[slot] = mixed & ~HALF
        preload(self.index + 8 * self.home(mixed))

    def home(self, mixed: int) -> int:
        return mixed >> 64 - self.index_bits & (1 << self.index_bits) - 1

    def probe(self, slot: int) -> tuple[int, int]:
        """A held position's node or else -1, and its place in the index."""
        key, mixed = self.held_keys[slot], self.hashes[slot]
        place = self.home(mixed)
        entry = words(self.index)[place]
        while entry:
            record = self.keys + 8 * (entry & HALF)
            if entry & ~HALF == mixed and is_same(key, record):
                return words(record)[0] >> 32, place
            place = place + 1 & (1 << self.index_bits) - 1
            entry = words(self.index)[place]
        return -1, place

    def seek(self, slot: int) -> None:
        later = words(self.index)[self.home(self.hashes[min(slot + at.AHEAD, SLOTS - 1)])]
        preload(self.keys + 8 * (later & HALF))  # the record that a later slot is likely to need
        preload(self.keys + 8 * (later & HALF) + 32)
        self.found[slot] = 0 if self.worker.fault else self.probe(slot)[0]
        if self.found[slot] < 0:
            self.held[slot] = self.ask(PACK, self.held[slot], 0)
            if not self.held[slot]:
                self.worker.fail(UNSUITED)

    def number(self, slot: int) -> int:
        if self.found[slot] >= 0 or self.worker.fault:
            return self.found[slot]
        node, place = self.probe(slot)
        if node >= 0:
            return node
        counters, key, pack = self.worker.counters(), self.held_keys[slot], self.held[slot]
        node, start, has_pack = counters[at.NODES], counters[at.KEY_WORDS], not is_same(key, pack)
        size = 1 + words(key)[0] + (1 + words(pack)[0] if has_pack else 0)
        counters[at.BYTES] += 8 * size + at.NODE_BYTES * (1 + counters[at.HAS_ODDS])
        if counters[at.BYTES] > counters[at.MOST_BYTES]:
            self.worker.fail(at.FULL)
            return 0
        record = words(self.keys + 8 * start)
        for index in range(size):
            is_key = index <= words(key)[0]
            record[index] = words(key)[index] if is_key else words(pack)[index - 1 - words(key)[0]]
        record[0] |= node << 32 | HAS_PACK * has_pack
        self.worker.column(at.STARTS)[node] = start
        words(self.index)[place] = self.hashes[slot] | start
        counters[at.NODES], counters[at.KEY_WORDS] = node + 1, start + size
        return node

    def serve(self, step: int) -> int:
        if step == at.FETCH:
            return self.position(self.subject)
        if step == at.FIND:  # in an empty graph, it makes the root
            self.hold(0, self.subject)
            self.seek(0)
            return self.found[0] if self.worker.counters()[at.NODES] else self.number(0)
        for old in range(1 << self.index_bits - 1):
            entry = words(self.old_index)[old]
            if entry:
                place = self.home(entry)
                while words(self.index)[place]:
                    place = place + 1 & (1 << self.index_bits) - 1
                words(self.index)[place] = entry
        return 0

    def numbered(self, place: int) -> tuple[bool, int]:
        position = self.ask(NUMBERED, self.subject, place)
        return position != 0, position

    def place(self, position: int) -> int:
        return self.ask(entries.PLACE, position, 0)

    def offer_predecessors(self, position: int, row: int) -> int:
        self.listed = self.ask(PREDECESSORS, position, 0)
        return self.length(self.listed, row)

    def predecessor(self, index: int) -> int:
        return words(self.listed)[1 + index]


def is_same(key: int, other: int) -> bool:
    """Whether a count and its words are those of a record, or of a pack."""
    if words(key)[0] != words(other)[0] & LENGTH:
        return False
    difference = 0
    for index in range(1, 1 + words(key)[0]):
        difference |= words(key)[index] ^ words(other)[index]
    return difference == 0
