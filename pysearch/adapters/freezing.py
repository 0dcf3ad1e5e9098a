"""A hashable likeness of any state. Unlike a snapshot, it ignores the order of dicts and sets."""

from collections.abc import Hashable
from enum import Enum
from types import FunctionType, ModuleType
from typing import Any

PLAIN = frozenset({bool, bytes, float, frozenset, int, str, type(None)})
DEEPEST = 8  # a state that refers to itself, or to all those before it, stops here


class Itself:
    """Stands for one object, and for no other however alike."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Itself) and self.value is other.value

    def __hash__(self) -> int:
        return id(self.value)


def frozen(value: Any, depth: int = 0) -> Hashable:
    """Something hashable that is equal for two values only if they hold the same."""
    kind: Any = type(value)
    if kind in PLAIN:
        return value  # type: ignore[no-any-return]
    try:  # the usual board is a flat list or dict, which needs no walk in Python
        if kind is list or kind is tuple:
            hash(items := tuple(value))
            return kind, items
        if kind is dict:
            return kind, frozenset(value.items())
    except TypeError:
        pass
    if (
        depth > DEEPEST
        or kind is object
        or isinstance(value, type | Enum | FunctionType | ModuleType)
    ):
        return Itself(value)
    depth += 1
    contents: Hashable
    if isinstance(value, list | tuple):
        contents = tuple([frozen(item, depth) for item in value])
    elif isinstance(value, dict):
        pairs = [(key, frozen(item, depth)) for key, item in value.items()]
        contents = frozenset(pairs) if kind.__eq__ is dict.__eq__ else tuple(pairs)
    elif isinstance(value, set):
        contents = frozenset(value)
    else:  # all that pickle would need to make it again
        try:
            _, *parts = value.__reduce_ex__(2)
        except TypeError:
            return Itself(value)
        return kind, *[frozen(list(p) if hasattr(p, "__next__") else p, depth) for p in parts]
    return kind, contents, frozen(getattr(value, "__dict__", None), depth)
