"""The hash table under dicts and sets, which chains its entries and keeps them in order of arrival.

`_cells` holds the entries end to end: a hash, a key, the place of the next entry in the chain, and
in a dict a value. `_heads` holds the place of each chain's first entry, or END. A removed entry
stays where it was, with the hash REMOVED, until the table is next rebuilt.
"""

from collections.abc import Iterable, Iterator

from ...primitives import (
    Value,
    allocate,
    blank,
    identical,
    item,
    machine,
    resize,
    set_item,
    shared,
    size,
    trap,
)
from ..objects import same
from .sequences import filled, part

KEY, NEXT, VALUE = 1, 2, 3
END = REMOVED = -1
GOLDEN_RATIO = 0x9E3779B97F4A7C15 - (1 << 64)  # spreads hashes that differ only in their high bits
FEWEST_CHAINS = 4


def chain(table: Value, code: int) -> Value:
    return machine("lshr", machine("mul", code, GOLDEN_RATIO), 32) & (size(table._heads) - 1)


def find(table: Value, key: Value, code: int) -> Value:
    """The place of the key's entry, or END."""
    cells = table._cells
    at = item(table._heads, chain(table, code))
    while at != END and not (item(cells, at) == code and same(item(cells, at + KEY), key)):
        at = item(cells, at + NEXT)
    return at


def link(table: Value, at: int) -> None:
    head = chain(table, item(table._cells, at))
    set_item(table._cells, at + NEXT, item(table._heads, head))
    set_item(table._heads, head, at)


@shared
@shared
def rebuild(table: Value) -> None:
    """Close the gaps, and chain the entries afresh with room for as many again."""
    cells, width, chains = table._cells, table._width, FEWEST_CHAINS
    while chains < 2 * table._count:
        chains *= 2
    table._heads = filled(list, chains, END)
    kept = 0
    for at in range(0, size(cells), width):
        if item(cells, at) != REMOVED:
            if kept != at:
                for offset in range(width):
                    set_item(cells, kept + offset, item(cells, at + offset))
            link(table, kept)
            kept += width
    resize(cells, kept)


@shared
def rehash(table: Value) -> None:
    """Work out every hash afresh."""
    for at in range(0, size(table._cells), table._width):
        if item(table._cells, at) != REMOVED:
            set_item(table._cells, at, hash(item(table._cells, at + KEY)))
    rebuild(table)


def insert(table: Value, key: Value, code: int) -> int:
    """Add an entry for a key that has none, and return its place. A dict then sets the value."""
    cells = table._cells
    if size(cells) >= 2 * size(table._heads) * table._width:
        rebuild(table)
    at = size(cells)
    resize(cells, at + table._width)
    set_item(cells, at, code)
    set_item(cells, at + KEY, key)
    link(table, at)
    table._count += 1
    return at


def remove(table: Value, at: int) -> None:
    cells = table._cells
    head = chain(table, item(cells, at))
    before = item(table._heads, head)
    if before == at:
        set_item(table._heads, head, item(cells, at + NEXT))
    else:
        while item(cells, before + NEXT) != at:
            before = item(cells, before + NEXT)
        set_item(cells, before + NEXT, item(cells, at + NEXT))
    set_item(cells, at, REMOVED)
    table._count -= 1


def last(table: Value) -> Value:
    """The place of the newest entry. Removed entries after it are dropped."""
    if not table._count:
        raise KeyError
    at = size(table._cells) - table._width
    while item(table._cells, at) == REMOVED:
        at -= table._width
    resize(table._cells, at + table._width)
    return at


def empty(table: Value) -> Value:
    cells = allocate(list, 2 * FEWEST_CHAINS * table._width)
    resize(cells, 0)  # which keeps the room
    table._cells, table._heads, table._count = cells, filled(list, FEWEST_CHAINS, END), 0
    return table


def copy_entries(source: Value, target: Value) -> Value:
    target._cells = part(list, source._cells, 0, size(source._cells))
    target._heads = part(list, source._heads, 0, size(source._heads))
    target._count = source._count
    return target


def walk(table: Value, count: int, length: int, offset: int) -> Iterator[Value]:
    """One cell of each entry, or for the offset 0 its place, while the table keeps its size."""
    cells, at = table._cells, 0
    while True:
        if table._count != count or size(table._cells) != length:
            trap("changes a dict or set while iterating over it")
        if at == length:
            return
        if item(cells, at) != REMOVED:
            yield item(cells, at + offset) if offset else at
        at += table._width


def places(table: Value) -> Iterator[Value]:
    for at in range(0, size(table._cells), table._width):
        if item(table._cells, at) != REMOVED:
            yield at


def lowered(entries: Iterable[tuple[Value, ...]]) -> dict[str, Value]:
    """In Python, the fields for entries that are each a key, or a key and a value."""
    rows = [(0, key, END, *value) for key, *value in entries]
    return {"_cells": [cell for row in rows for cell in row], "_heads": [], "_count": len(rows)}


def lifted(fields: dict[str, Value], width: int, offset: int) -> list[Value]:
    """In Python, one cell of each entry."""
    cells = fields["_cells"]
    return [cells[at + offset] for at in range(0, len(cells), width) if cells[at] != REMOVED]


class HashTable:
    __slots__ = ("_cells", "_count", "_heads")
    _cells: Value
    _count: int
    _heads: Value
    _width: int
    unordered = True

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Value]:
        return walk(self, self._count, size(self._cells), KEY)

    def __stored__(self) -> None:
        rehash(self)

    def clear(self) -> None:
        empty(self)

    def copy(self) -> Value:
        return copy_entries(self, blank(self))

    def __copy__(self) -> Value:
        return self.copy()

    def __deepcopy__(self, memo: Value) -> Value:
        copy = self.copy()
        memo[id(self)] = copy
        cells, moved = copy._cells, False
        for at in places(copy):
            if self._width > VALUE:
                set_item(cells, at + VALUE, memo.copied(item(cells, at + VALUE)))
            key = memo.copied(item(cells, at + KEY))
            if not identical(key, item(cells, at + KEY)):
                set_item(cells, at + KEY, key)
                moved = True
        if moved:
            rehash(copy)
        return copy
