"""The transposition table in machine code: buckets of a few entries, each with its whole key.

A hash only picks the bucket, so keys cannot collide. Threads share the large table under a
sequence lock, so no entry is ever read half written: a writer makes the bucket's version odd, and
a reader believes what it read only if the version was even and has not moved. Nobody waits.
Each thread also has a small table for positions that are nearly over.

A bucket is four half words, which are its version and a note for each entry, and then each entry's
score and key. With keys of one or two words it fills a cache line exactly.
"""

from typing import Protocol

from ..interface import CODES, NO_CODE
from .primitives import half_words, preload, read_version, try_lock, unlock, words
from .structs import Struct

# A note packs, from the top: an entry's effort, its depth, its kind and its move's code.
EFFORT, DEPTH, KIND = 27, 17, 13
HEADER_BYTES, LINE_BYTES = 16, 64

GOLDEN = 0x9E3779B97F4A7C15 - 2**64  # multiplying by it spreads a word over the high bits


class Key(Protocol):
    @property
    def small(self) -> int:
        """Whether its position belongs in the thread's own table."""

    def length(self) -> int:
        """How many words it has, which is 0 for a position that has no key."""

    def word(self, index: int) -> int: ...

    def room(self, table: "Table") -> int:
        """The words that an entry has for it. The table is faster if this is a constant."""

    def kept(self) -> int:
        """One word by which `equals` can know it, while its position is on the line."""

    def equals(self, kept: int) -> bool: ...


def hash_of(key: Key) -> int:
    """A word whose high bits depend on all of a key."""
    mixed = GOLDEN
    for index in range(key.length()):
        mixed = (mixed ^ mixed >> 32 & 0xFFFFFFFF ^ key.word(index)) * GOLDEN
    return mixed


def ways_of(key_words: int) -> int:
    return 3 if key_words == 1 else 2


def bucket_bytes(key_words: int) -> int:
    """A whole number of cache lines."""
    return (HEADER_BYTES + 8 * ways_of(key_words) * (1 + key_words) - 1 | LINE_BYTES - 1) + 1


class Table(Struct):
    shared: int  # an address
    shared_bits: int  # the table has 2**bits buckets
    small: int
    small_bits: int
    key_words: int

    def bucket_of(self, key: Key) -> int:
        start, bits = (
            (self.small, self.small_bits) if key.small else (self.shared, self.shared_bits)
        )
        index = hash_of(key) >> 64 - bits & (1 << bits) - 1
        return start + index * bucket_bytes(key.room(self))

    def way_of(self, bucket: int, key: Key) -> int:
        """Which of a bucket's entries has this key, or -1 if none has."""
        found, room, entries = -1, key.room(self), words(bucket + HEADER_BYTES)
        for way in range(ways_of(room) - 1, -1, -1):
            difference = 0
            for index in range(key.length()):
                difference |= entries[way * (1 + room) + 1 + index] ^ key.word(index)
            found = way if difference == 0 else found
        return found

    def prefetch(self, key: Key) -> None:
        bucket = self.bucket_of(key)
        for offset in range(0, min(bucket_bytes(key.room(self)), 4 * LINE_BYTES), LINE_BYTES):
            preload(bucket + offset)

    def probe(self, key: Key) -> tuple[int, int, int, int]:
        if 0 < key.length() <= key.room(self):
            bucket = self.bucket_of(key)
            version = read_version(bucket)
            way = self.way_of(bucket, key)
            if way >= 0:
                score = words(bucket + HEADER_BYTES)[way * (1 + key.room(self))]
                note = half_words(bucket)[1 + way]
                code = (note + 1 & CODES - 1) - 1  # the last code stands for NO_CODE
                if read_version(bucket) == version and not version & 1:
                    return score, note >> KIND & 15, note >> DEPTH & 1023, code
        return 0, 0, 0, NO_CODE

    def store(self, key: Key, entry: tuple[int, int, int, int], effort: int) -> None:
        """Store an entry over its key's old one, or else over the one that took least effort."""
        room = key.room(self)
        if not 0 < key.length() <= room:
            return
        bucket = self.bucket_of(key)
        if not (key.small or try_lock(bucket)):
            return
        way, notes = self.way_of(bucket, key), half_words(bucket + 4)
        if way < 0:
            way = 0
            for other in range(1, ways_of(room)):
                way = other if notes[other] < notes[way] else way
            for other in range(ways_of(room)):  # entries age, or old searches would stay for good
                notes[other] -= (notes[other] >= 1 << EFFORT) << EFFORT
        score, kind, depth, code = entry
        notes[way] = min(effort, 31) << EFFORT | depth << DEPTH | kind << KIND | code & CODES - 1
        place = words(bucket + HEADER_BYTES + 8 * way * (1 + room))
        place[0] = score
        for index in range(key.length()):
            place[1 + index] = key.word(index)
        if not key.small:
            unlock(bucket)
