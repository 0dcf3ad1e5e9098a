"""Deep copies of a game that may hold what cannot be copied, such as a lock, a file or a window."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from functools import partial
from io import BytesIO
from pickle import HIGHEST_PROTOCOL, Pickler
from types import FunctionType
from typing import Any

Copier = Callable[[Any], Any]


def copier_for(game: object) -> Copier | None:
    """What copies a game and shares its uncopyable parts, or None if `deepcopy` will do."""
    parts = uncopyable_parts(game)
    return partial(copy_sharing, parts) if parts else None


def private_copy(game: object, left_out: Iterable[object] = ()) -> Any:
    """A deep copy that shares the uncopyable parts, and has None in place of those left out."""
    memo: dict[int, object] = {id(part): None for part in left_out}
    return deepcopy(game, {id(part): part for part in uncopyable_parts(game, memo)} | memo)


def copy_sharing(parts: list[object], game: object) -> Any:
    return deepcopy(game, {id(part): part for part in parts})


def uncopyable_parts(game: object, ignored: Iterable[int] = ()) -> list[object]:
    """What `deepcopy` would fail on, and bare sentinels, whose copies would mean nothing."""
    parts: list[object] = []
    passed_over = set(ignored)

    class Walker(Pickler):  # pickle visits just what `deepcopy` would
        def reducer_override(self, part: Any) -> Any:
            if part is str:
                return NotImplemented
            if not (id(part) in passed_over or copies_itself(part)):
                try:
                    if type(part) is not object:
                        return part.__reduce_ex__(HIGHEST_PROTOCOL)
                except (TypeError, RuntimeError):  # multiprocessing's locks raise the latter
                    pass
                parts.append(part)
            return str, ()  # a stand-in, which ends the walk here

    Walker(BytesIO(), HIGHEST_PROTOCOL).dump(game)
    return parts


def copies_itself(part: object) -> bool:
    return isinstance(part, type | FunctionType) or hasattr(part, "__deepcopy__")
