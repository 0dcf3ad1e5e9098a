"""What a saved table knows a position by. Stored files rest on this, so it must never change."""

import json
from bisect import bisect_left
from collections import deque
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from hashlib import blake2b
from numbers import Number
from typing import Any

from pysearch.compiler.keys import DEEPEST, is_hashable

from ..traits import has
from .errors import TableError

SIZE = 16
PLAIN = frozenset({int, str, type(None)})

_as_text = json.JSONEncoder(separators=(",", ":")).encode


def fingerprint(position: Any) -> bytes:
    """A hash of a position's class and its `key()`, or of its contents if that is not asked."""
    if has(type(position), "key") and len(position.moves()):
        return digest([{"key": type(position).__name__}, position.key()])
    if is_dataclass(position) and not all(each.compare for each in fields(position)):
        return digest([type(position).__name__, position, position.turn()])  # type: ignore[union-attr]
    return digest([type(position).__name__, position])


def digest(value: object) -> bytes:
    return blake2b(_as_text(plain(value)).encode(), digest_size=SIZE).digest()


def plain(value: Any, depth: int = 0) -> object:
    """A value as data for JSON, which is the same for equal values."""
    kind: Any = type(value)
    if kind in PLAIN:
        return value
    if (depth := depth + 1) > DEEPEST or callable(value) or kind is object:
        raise TableError(f"a table cannot save a position with a {kind.__name__}; give it a key()")
    if isinstance(value, int | float):
        return int(value) if value % 1 == 0 else float(value)
    if isinstance(value, Enum):
        return {"enum": value.name}
    if hasattr(value, "tolist"):
        return plain(value.tolist(), depth)
    if isinstance(value, tuple | list | deque | bytes | bytearray):
        is_flat = PLAIN.issuperset(map(type, value))
        items = list(value) if is_flat else [plain(item, depth) for item in value]
        return {"list": items, "with": plain(vars(value), depth)} if _has_more(value) else items
    if isinstance(value, str | Number | range):
        return str(value)
    if isinstance(value, set | frozenset):
        return {"set": sorted(_as_text(plain(item, depth)) for item in value)}
    if isinstance(value, dict):
        pairs = [_as_text(plain(pair, depth)) for pair in value.items()]
        return {"dict": sorted(pairs) if kind.__eq__ is dict.__eq__ else pairs}
    return {"object": kind.__name__, "with": plain(_state(value), depth)}


def _has_more(sequence: object) -> bool:
    return bool(getattr(sequence, "__dict__", None))


def _state(value: Any) -> object:
    """The attributes that tell one object from another."""
    kind: Any = type(value)
    is_by_equality = kind.__eq__ is not object.__eq__ and is_hashable(value)
    if is_dataclass(kind) and is_by_equality:
        return [getattr(value, each.name) for each in fields(kind) if each.compare]
    state = None if is_by_equality else object.__getstate__(value)
    if state is None:
        raise TableError(f"a table cannot save a {kind.__name__} by its contents; give it a key()")
    return state


def finder(prints: bytes | memoryview) -> Callable[[Any], int | None]:
    """A way to find a position among sorted fingerprints."""

    def print_at(rank: int) -> bytes:
        return bytes(prints[SIZE * rank : SIZE * (rank + 1)])

    def find(position: Any) -> int | None:
        try:
            wanted = fingerprint(position)
        except TableError:
            return None
        rank = bisect_left(range(len(prints) // SIZE), wanted, key=print_at)
        return rank if print_at(rank) == wanted else None

    return find
