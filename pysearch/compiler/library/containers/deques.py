"""Deques, held as a list whose first cells are spare."""

from collections import deque
from collections.abc import Iterator

from ...primitives import Value, item, represents, set_item, size, trap
from ..objects import integer
from .sequences import LONGEST, filled, joined, part, place


def walk(queue: Value, changes: int, places: range) -> Iterator[Value]:
    for i in range(len(places) + 1):
        if queue._changes != changes:
            trap("changes a deque while iterating over it")
        if i < len(places):
            yield item(queue._cells, places[i])


def replace(queue: Value, items: Value) -> None:
    queue._cells, queue._first = items, 0
    queue._changes += 1


@represents(deque)
class Deque:
    __slots__ = ("_cells", "_changes", "_first", "maxlen")

    @staticmethod
    def lower(value: Value) -> dict[str, Value]:
        return {"_cells": list(value), "_changes": 0, "_first": 0, "maxlen": value.maxlen}

    @staticmethod
    def lift(fields: dict[str, Value]) -> Value:
        return deque(fields["_cells"][fields["_first"] :], fields["maxlen"])

    def __contents__(self) -> Value:
        return self._items(), self.maxlen

    @staticmethod
    def __rebuild__(contents: Value) -> Value:
        return deque(contents[0], contents[1])

    def __init__(self, iterable: Value = (), maxlen: Value = None) -> None:
        if maxlen is not None and integer(maxlen) < 0:
            raise ValueError
        self._cells, self._changes, self.maxlen = list(iterable), 0, maxlen
        self._first: int = 0 if maxlen is None else max(0, size(self._cells) - maxlen)

    def _items(self) -> Value:
        return part(list, self._cells, self._first, len(self))

    def __len__(self) -> int:
        return size(self._cells) - self._first

    def __iter__(self) -> Iterator[Value]:
        return walk(self, self._changes, range(self._first, size(self._cells)))

    def __reversed__(self) -> Iterator[Value]:
        return walk(self, self._changes, range(size(self._cells) - 1, self._first - 1, -1))

    def __contains__(self, value: Value) -> bool:
        return value in self._items()

    def __hash__(self) -> int:
        raise TypeError

    def __getitem__(self, index: Value) -> Value:
        return item(self._cells, self._first + place(index, len(self)))

    def __setitem__(self, index: Value, value: Value) -> None:
        set_item(self._cells, self._first + place(index, len(self)), value)

    def __delitem__(self, index: Value) -> None:
        del self._cells[self._first + place(index, len(self))]
        self._changes += 1

    def append(self, value: Value, /) -> None:
        self._cells.append(value)
        self._changes += 1
        if self.maxlen is not None and len(self) > self.maxlen:
            self._first += 1

    def appendleft(self, value: Value, /) -> None:
        if self._first == 0:
            self._first = size(self._cells) + 4
            self._cells = joined(filled(list, self._first, None), self._cells)
        self._first -= 1
        self._changes += 1
        set_item(self._cells, self._first, value)
        if self.maxlen is not None and len(self) > self.maxlen:
            self._cells.pop()

    def pop(self) -> Value:
        if not self:
            raise IndexError
        self._changes += 1
        return self._cells.pop()

    def popleft(self) -> Value:
        if not self:
            raise IndexError
        self._first += 1
        self._changes += 1
        return item(self._cells, self._first - 1)

    def extend(self, iterable: Value, /) -> None:
        for each in self._items() if iterable is self else iterable:
            self.append(each)

    def extendleft(self, iterable: Value, /) -> None:
        for each in self._items() if iterable is self else iterable:
            self.appendleft(each)

    def insert(self, index: Value, value: Value, /) -> None:
        index = integer(index)
        if len(self) == self.maxlen:
            raise IndexError
        replace(self, self._items())
        self._cells.insert(index, value)

    def remove(self, value: Value, /) -> None:
        del self[self.index(value)]

    def rotate(self, by: Value = 1, /) -> None:
        items, by = self._items(), integer(by)
        if items:
            cut = -by % len(items)
            replace(self, items[cut:] + items[:cut])

    def reverse(self) -> None:
        replace(self, self._items()[::-1])

    def clear(self) -> None:
        replace(self, [])

    def count(self, value: Value, /) -> Value:
        return self._items().count(value)

    def index(self, value: Value, start: Value = 0, stop: Value = LONGEST, /) -> Value:
        return self._items().index(value, start, stop)

    def copy(self) -> Value:
        return Deque(self._items(), self.maxlen)

    __copy__ = copy

    def __add__(self, other: Value) -> Value:
        if not isinstance(other, Deque):
            return NotImplemented
        return Deque(self._items() + other._items(), self.maxlen)

    def __iadd__(self, iterable: Value) -> Value:
        self.extend(iterable)
        return self

    def __mul__(self, times: Value) -> Value:
        return Deque(self._items() * integer(times), self.maxlen)

    __rmul__ = __mul__

    def __imul__(self, times: Value) -> Value:
        replace(self, (self * times)._items())
        return self

    def __eq__(self, other: Value) -> Value:
        return self._items() == other._items() if isinstance(other, Deque) else NotImplemented

    def __lt__(self, other: Value) -> Value:
        return self._items() < other._items() if isinstance(other, Deque) else NotImplemented

    def __le__(self, other: Value) -> Value:
        return self._items() <= other._items() if isinstance(other, Deque) else NotImplemented

    def __gt__(self, other: Value) -> Value:
        return self._items() > other._items() if isinstance(other, Deque) else NotImplemented

    def __ge__(self, other: Value) -> Value:
        return self._items() >= other._items() if isinstance(other, Deque) else NotImplemented
