"""The transposition table of compiled games: buckets of a few entries, each with its whole key.

A hash only picks the bucket, so keys cannot collide. Threads share the large table under a
sequence lock, so no entry is ever read half written: a writer makes the bucket's version odd, and
a reader believes what it read only if the version was even and has not moved. Nobody waits.
Each thread also has a small table for positions that are nearly over.
"""

from typing import Any

import numpy as np

from ..protocol import Hooks
from ..traits import HAS_NEARLY_OVER
from .intrinsics import preload, read_version, try_lock, unlock, view

# These are placeholders, as the flags in `traits` are.
BUCKET: Any = None
BUCKET_BYTES = WAYS = WORDS = 0

# An entry's note packs, from the top: its effort, depth, kind and the low bits of its move.
EFFORT, DEPTH, KIND = 26, 16, 13
MOVE_MASK = (1 << KIND) - 1

GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # multiplying by it spreads a word over the high bits


def bucket_layout(key_words: int) -> np.dtype[np.void]:
    """A bucket for keys of some length. Those of one or two words fill a cache line exactly."""
    ways = 3 if key_words == 1 else 2
    fields = [
        ("version", "u4"),
        ("notes", "u4", ways),
        ("scores", "i8", ways),
        ("keys", "i8", ways * key_words),
    ]
    return np.dtype(fields, align=True)


def hash_of(key: Any) -> Any:
    """A word whose high bits depend on all of a key."""
    mixed = GOLDEN
    for word in key:
        mixed = (mixed ^ mixed >> np.uint64(32) ^ np.uint64(word)) * GOLDEN
    return mixed


def is_small(position: Hooks) -> bool:
    """Whether a position belongs in the thread's own table."""
    if HAS_NEARLY_OVER:
        return position.nearly_over()
    return False


def bucket_of(worker: Any, position: Hooks, key: Any) -> Any:
    which = int(is_small(position))
    index = hash_of(key) >> np.uint64(64 - worker.table_bits[which])
    return view(worker.tables[which] + np.int64(index) * BUCKET_BYTES, BUCKET)


def way_of(bucket: Any, key: Any) -> int:
    """Which of a bucket's entries has this key, or WAYS if none has."""
    found = WAYS
    for way in range(WAYS - 1, -1, -1):
        difference = 0
        for word in range(WORDS):
            difference |= bucket.keys[way * WORDS + word] ^ key[word]
        found = way if difference == 0 else found
    return found


def prefetch(worker: Any, position: Hooks, key: Any) -> None:
    """Ask for an entry early, so that it has come from memory by the time it is needed."""
    preload(bucket_of(worker, position, key))


def recall(worker: Any, position: Hooks, key: Any) -> tuple[int, int, int, int]:
    """The entry for a key, or one that says nothing. An unused entry is of that kind too."""
    bucket = bucket_of(worker, position, key)
    version = read_version(bucket)
    way = way_of(bucket, key)
    if way < WAYS:
        score, note = bucket.scores[way], int(bucket.notes[way])
        if read_version(bucket) == version and not version & 1:
            return score, note >> KIND & 7, note >> DEPTH & 1023, note & MOVE_MASK
    return 0, 0, -1, -1


def remember(worker: Any, position: Hooks, key: Any, entry: Any, effort: int) -> None:
    """Store an entry over its key's old one, or else over the one that took least effort."""
    bucket, small = bucket_of(worker, position, key), is_small(position)
    if not (small or try_lock(bucket)):
        return
    way = way_of(bucket, key)
    if way == WAYS:
        way = 0
        for other in range(1, WAYS):
            way = other if bucket.notes[other] < bucket.notes[way] else way
        for other in range(WAYS):  # entries age, or old searches would keep their places for good
            bucket.notes[other] -= (bucket.notes[other] >= 1 << EFFORT) << EFFORT
    score, kind, depth, move = entry
    bucket.scores[way] = score
    bucket.notes[way] = effort << EFFORT | (depth & 1023) << DEPTH | kind << KIND | move & MOVE_MASK
    for word in range(WORDS):
        bucket.keys[way * WORDS + word] = key[word]
    if not small:
        unlock(bucket)
