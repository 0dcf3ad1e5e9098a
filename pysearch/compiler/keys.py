"""What a position is known by in Python. Compiled keys follow the same rule."""

from collections import deque
from collections.abc import Callable, Hashable
from enum import Enum
from numbers import Number
from types import BuiltinFunctionType, FunctionType, ModuleType

SCALARS = frozenset({bool, bytes, float, int, str, type(None)})
UNIQUE = type, Enum, FunctionType, BuiltinFunctionType, ModuleType, Number
DEEPEST = 24  # a value that holds itself, or all the positions before it, stops here


class Opaque(Exception):
    """A value holds something whose contents cannot be seen."""


def key_of(position: object) -> Hashable | None:
    """Its class with its `key()`, else its own `__eq__` and `__hash__`, else its contents.

    A position that holds something opaque, or whose `key()` is None, has no key.
    """
    kind = type(position)
    own: Callable[[object], object] | None = getattr(kind, "key", None)
    try:
        if callable(own):
            key = own(position)
            return None if key is None else (kind, frozen(key))
        if kind.__eq__ is not object.__eq__ and is_hashable(position):
            return kind, position
        return frozen(position)
    except Opaque:
        return None


def frozen(value: object, depth: int = 0) -> Hashable:
    """Something hashable that is equal for two values only if they hold the same. Or Opaque."""
    kind = type(value)
    if kind in SCALARS:
        return value
    if depth > DEEPEST or (depth and kind is object):
        raise Opaque
    depth += 1
    contents: Hashable
    if isinstance(value, list | tuple | deque):
        contents = tuple(value)
        if not SCALARS.issuperset(map(type, value)):  # a flat board needs no walk in Python
            contents = tuple([frozen(item, depth) for item in value])
    elif isinstance(value, dict):
        pairs = [(key, frozen(item, depth)) for key, item in value.items()]
        contents = frozenset(pairs) if kind.__eq__ is dict.__eq__ else tuple(pairs)
    elif isinstance(value, set | frozenset):
        contents = frozenset([frozen(item, depth) for item in value])
    elif isinstance(value, UNIQUE) or kind is object:
        return value
    elif kind.__eq__ is not object.__eq__ and is_hashable(value):
        return kind, value
    else:
        return kind, _state(value, depth)
    attributes = getattr(value, "__dict__", None)
    return (kind, contents, frozen(attributes, depth)) if attributes else (kind, contents)


def _state(value: object, depth: int) -> Hashable:
    """All that pickle would need to make an object again."""
    if hasattr(value, "__array_interface__") and hasattr(value, "tolist"):
        return value.__array_interface__["typestr"], frozen(value.tolist(), depth)
    try:
        _, *parts = value.__reduce_ex__(2)
    except TypeError:
        raise Opaque from None
    return tuple(frozen(list(part) if hasattr(part, "__next__") else part, depth) for part in parts)


def is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True
