"""What a position is known by in Python. Compiled keys follow the same rule."""

from collections import deque
from collections.abc import Callable, Collection, Hashable
from enum import Enum
from functools import cached_property, lru_cache
from numbers import Number
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

SCALARS = frozenset({bool, bytes, float, int, str, type(None)})
UNIQUE = type, Enum, FunctionType, BuiltinFunctionType, ModuleType, Number
ITEM_EQUALITIES = tuple.__eq__, frozenset.__eq__  # which overlook a subclass's attributes
DEEPEST = 24  # a value that holds itself, or all the positions before it, stops here


class Opaque(Exception):
    """A value holds something whose contents cannot be seen."""


def key_of(position: object) -> Hashable | None:
    """Its class with its `key()`, else its turn and its own `__eq__`, else its contents.

    A position that holds something opaque, or whose `key()` is None, has no key.
    """
    kind: type = type(position)
    own: Callable[[object], object] | None = getattr(kind, "key", None)
    if not callable(own):
        return _turn_and_identity(position)
    try:
        return None if (key := own(position)) is None else (kind, frozen(key))
    except Opaque:
        return None


def keyer_of(classes: Collection[type]) -> Callable[[Any], Hashable | None]:
    """A quicker `key_of`, for keys that need only tell apart positions of some classes."""
    kind, *others = classes
    own: Callable[[object], object] | None = getattr(kind, "key", None)
    if others:
        return key_of
    if not callable(own):
        equality: object = kind.__eq__
        is_partial = equality in ITEM_EQUALITIES and kind.__dictoffset__
        return _turn_and_identity if is_partial or equality is object.__eq__ else _turn_and_itself

    def own_key(position: object) -> Hashable | None:
        key = own(position)
        if type(key) in SCALARS or (type(key) is tuple and SCALARS.issuperset(map(type, key))):
            return key
        try:
            return kind, frozen(key)
        except Opaque:
            return None

    return own_key


def _turn_and_itself(position: Any) -> Hashable | None:
    try:
        hash(position)
    except TypeError:
        return _turn_and_identity(position)
    return position.turn(), position


def strict_key_of(position: object) -> Hashable | None:
    """A key that no other position shares, not even one that its `key()` takes for the same."""
    key, identity = key_of(position), _turn_and_identity(position)
    return None if key is None or identity is None else (key, identity)


def _turn_and_identity(position: Any) -> Hashable | None:
    """The turn counts too, as an `__eq__` often compares only the boards."""
    identity = identity_of(position)
    has_turn = identity is not None and callable(getattr(position, "turn", None))
    return (position.turn(), identity) if has_turn else identity


def identity_of(position: object) -> Hashable | None:
    """Its class with its own `__eq__` and `__hash__`, or else its contents."""
    kind = type(position)
    is_partial = kind.__eq__ in ITEM_EQUALITIES and hasattr(position, "__dict__")
    is_partial = is_partial and not all(_is_cached(kind, name) for name in vars(position))
    if kind.__eq__ is not object.__eq__ and not is_partial and is_hashable(position):
        return kind, position
    try:
        return frozen(position)
    except Opaque:
        return None


def _is_cached(kind: type, attribute: str) -> bool:
    return isinstance(getattr(kind, attribute, None), cached_property)


def move_key(move: object) -> Hashable:
    """What tells one move from another, even if it is a list, or an object with no `__eq__`."""
    try:
        if isinstance(move, FunctionType):  # which `moves()` may make afresh each time
            cells = [cell.cell_contents for cell in move.__closure__ or ()]
            return move.__code__, frozen([move.__defaults__, cells])
        return frozen(move)
    except Opaque:
        return id(move)


def frozen(value: object, depth: int = 0) -> Hashable:
    """Something hashable that is equal for two values only if they hold the same. Or Opaque."""
    kind: type = type(value)
    if kind in SCALARS:
        return value
    if depth > DEEPEST or (depth and kind is object):
        raise Opaque
    depth += 1
    contents: Hashable
    equality: object = kind.__eq__
    if isinstance(value, list | tuple | deque):
        contents = _frozen_items(value, depth)
    elif isinstance(value, dict):
        pairs = zip(value, _frozen_items(value.values(), depth), strict=True)
        contents = frozenset(pairs) if equality is dict.__eq__ else tuple(pairs)
    elif isinstance(value, set | frozenset):
        contents = frozenset(_frozen_items(value, depth))
    elif isinstance(value, UNIQUE) or kind is object:
        return value
    elif equality is not object.__eq__ and is_hashable(value):
        return kind, value
    else:
        return kind, _state(value, depth)
    attributes = getattr(value, "__dict__", None)
    return (kind, contents, frozen(attributes, depth)) if attributes else (kind, contents)


def _frozen_items(items: Collection[object], depth: int) -> tuple[object, ...]:
    if SCALARS.issuperset(map(type, items)):  # a flat board needs no walk in Python
        return tuple(items)
    return tuple([item if type(item) in SCALARS else frozen(item, depth) for item in items])


def _state(value: Any, depth: int) -> Hashable:
    """All that pickle would need to make an object again."""
    if _is_ordinary(type(value)):  # type: ignore[arg-type]
        return frozen(vars(value), depth)
    if hasattr(value, "dtype") and hasattr(value, "tobytes"):
        cells = frozen(value.tolist(), depth) if value.dtype.hasobject else value.tobytes()
        return value.dtype, value.shape, cells
    try:
        _, *parts = value.__reduce_ex__(2)
    except TypeError:
        raise Opaque from None
    return tuple(frozen(list(part) if hasattr(part, "__next__") else part, depth) for part in parts)


@lru_cache
def _is_ordinary(kind: type) -> bool:
    """Whether a class's instances are their `__dict__` and no more."""
    has_slots = any(vars(base).get("__slots__") for base in kind.__mro__)
    constructor: object = kind.__new__
    return constructor is object.__new__ and kind.__dictoffset__ != 0 and not has_slots


def is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True
