"""All that a compile has assumed about the user's program, so that any change is noticed."""

from collections import deque
from collections.abc import Callable, Collection, Mapping
from operator import is_
from types import CellType, FunctionType, MemberDescriptorType
from typing import Any

import numpy as np

ABSENT = object()


class Snapshot:
    def __init__(self) -> None:
        self._names: dict[tuple[int, str], tuple[Mapping[str, object], str, object]] = {}
        self._attributes: dict[tuple[int, str], tuple[object, str, object]] = {}
        self._contents: list[tuple[Callable[[], Collection[object]], list[object]]] = []
        self._arrays: list[tuple[Any, object]] = []

    def name(self, owner: object, namespace: Mapping[str, object], name: str) -> Any:
        """What a global or a class attribute is, or ABSENT. `owner` is whose namespace it is."""
        value = namespace.get(name, ABSENT)
        return self._names.setdefault((id(owner), name), (namespace, name, value))[2]

    def attribute(self, owner: object, name: str) -> Any:
        value = _attribute(owner, name)
        return self._attributes.setdefault((id(owner), name), (owner, name, value))[2]

    def cell(self, cell: CellType) -> Any:
        return self.attribute(cell, "cell_contents")

    def function(self, function: FunctionType) -> None:
        if (id(function), "__code__") not in self._attributes:
            for name in "__code__", "__defaults__", "__kwdefaults__":
                self.attribute(function, name)
            self.contents(function.__kwdefaults__)

    def contents(self, value: Any) -> None:
        """Watch what a constant holds, one level deep."""
        if isinstance(value, np.ndarray):
            self._arrays.append((value, _array_state(value)))
        elif isinstance(value, dict):
            self._items(value.keys)
            self._items(value.values)
        elif isinstance(value, list | set | deque):
            self._items(lambda: value)
        elif not isinstance(value, str | tuple):
            if hasattr(value, "__dict__"):
                self.contents(self.attribute(value, "__dict__"))
            for name, slot in (pair for cls in type(value).__mro__ for pair in vars(cls).items()):
                if isinstance(slot, MemberDescriptorType) and hasattr(
                    slot.__objclass__, "__slots__"
                ):
                    self.attribute(value, name)

    def _items(self, items: Callable[[], Collection[object]]) -> None:
        self._contents.append((items, list(items())))

    def is_current(self) -> bool:
        for namespace, name, value in self._names.values():
            if namespace.get(name, ABSENT) is not value:
                return False
        for owner, name, value in self._attributes.values():
            if _attribute(owner, name) is not value:
                return False
        for items, before in self._contents:
            now = items()
            if len(now) != len(before) or not all(map(is_, now, before)):
                return False
        return all(_array_state(array) == before for array, before in self._arrays)


def _attribute(owner: object, name: str) -> object:
    try:
        return getattr(owner, name)
    except (AttributeError, ValueError):  # an empty cell raises ValueError
        return ABSENT


def _array_state(array: Any) -> object:
    return array.shape, array.dtype, array.tobytes()
