"""Dicts, and the views of their keys, values and items."""

from collections.abc import Iterator

from ...primitives import (
    MISSING,
    Value,
    has_method,
    item,
    represents,
    set_item,
    size,
    trap,
)
from ..objects import same
from .hash_tables import (
    END,
    KEY,
    VALUE,
    HashTable,
    copy_entries,
    empty,
    find,
    insert,
    last,
    lifted,
    lowered,
    places,
    remove,
    walk,
)


def lookup(table: Value, key: Value, default: Value) -> Value:
    at = find(table, key, hash(key))
    return default if at == END else item(table._cells, at + VALUE)


def store(table: Value, key: Value, value: Value) -> None:
    code = hash(key)
    at = find(table, key, code)
    set_item(table._cells, (insert(table, key, code) if at == END else at) + VALUE, value)


def merge(table: Value, source: Value) -> Value:
    """Store the items of a mapping, or some pairs."""
    if isinstance(source, dict) and not table._count:
        copy_entries(source, table)
    elif isinstance(source, dict):
        for at in places(source):
            cells = source._cells  # type: ignore[attr-defined]
            store(table, item(cells, at + KEY), item(cells, at + VALUE))
    elif has_method(source, "keys"):
        for key in source.keys():  # noqa: SIM118
            store(table, key, source[key])
    else:
        for key, value in source:
            store(table, key, value)
    return table


def refill(table: Value, contents: Value) -> Value:
    """The inverse of `__contents__`."""
    for key, value in contents:
        store(table, key, value)
    return table


@represents(dict)
class Dict(HashTable):
    __slots__ = ()
    _width = 4

    @staticmethod
    def lower(value: Value) -> dict[str, Value]:
        return lowered(value.items())

    @staticmethod
    def lift(fields: dict[str, Value]) -> Value:
        return dict(zip(lifted(fields, 4, KEY), lifted(fields, 4, VALUE), strict=True))

    def __contents__(self) -> Value:
        return [(item(self._cells, at + KEY), item(self._cells, at + VALUE)) for at in places(self)]

    @staticmethod
    def __rebuild__(contents: Value) -> Value:
        return refill({}, contents)

    def __init__(self, source: Value = MISSING, /, **named: Value) -> None:
        empty(self)
        if source is not MISSING:
            merge(self, source)
        if named:
            merge(self, named)

    @staticmethod
    def fromkeys(keys: Value, value: Value = None, /) -> Value:
        return {key: value for key in keys}  # noqa: C420

    def __hash__(self) -> int:
        raise TypeError

    def __contains__(self, key: Value) -> Value:
        return find(self, key, hash(key)) != END

    def __getitem__(self: Value, key: Value) -> Value:
        value = lookup(self, key, MISSING)
        if value is not MISSING:
            return value
        if has_method(self, "__missing__"):
            return self.__missing__(key)
        raise KeyError

    def __setitem__(self, key: Value, value: Value) -> None:
        store(self, key, value)

    def __delitem__(self, key: Value) -> None:
        at = find(self, key, hash(key))
        if at == END:
            raise KeyError
        remove(self, at)

    def __reversed__(self) -> Value:
        return backwards(self, self._count, list(self))

    def get(self, key: Value, default: Value = None, /) -> Value:
        return lookup(self, key, default)

    def setdefault(self, key: Value, default: Value = None, /) -> Value:
        value = lookup(self, key, MISSING)
        if value is not MISSING:
            return value
        store(self, key, default)
        return default

    def pop(self, key: Value, default: Value = MISSING, /) -> Value:
        at = find(self, key, hash(key)) if self._count else END
        if at != END:
            remove(self, at)
            return item(self._cells, at + VALUE)
        if default is MISSING:
            raise KeyError
        return default

    def popitem(self) -> Value:
        at = last(self)
        remove(self, at)
        return item(self._cells, at + KEY), item(self._cells, at + VALUE)

    def update(self, source: Value = (), /, **named: Value) -> None:
        merge(merge(self, source), named)

    def keys(self) -> Value:
        return Keys(self)

    def values(self) -> Value:
        return Values(self)

    def items(self) -> Value:
        return Items(self)

    def __or__(self, other: Value) -> Value:
        if type(other) is not dict and isinstance(other, dict):
            trap("merges a dict with another kind of dict")
        return merge(self.copy(), other) if isinstance(other, dict) else NotImplemented

    def __ior__(self, other: Value) -> Value:
        return merge(self, other)

    def __eq__(self, other: Value) -> Value:
        if not isinstance(other, dict):
            return NotImplemented
        if self._count != len(other):
            return False
        for at in places(self):
            value = lookup(other, item(self._cells, at + KEY), MISSING)
            if value is MISSING or not same(item(self._cells, at + VALUE), value):
                return False
        return True


def backwards(table: Value, count: int, items: Value) -> Iterator[Value]:
    for i in range(count - 1, -2, -1):
        if table._count != count:
            trap("changes a dict while iterating over it")
        if i >= 0:
            yield items[i]


def pairs(table: Value, count: int, length: int) -> Iterator[Value]:
    for at in walk(table, count, length, 0):
        yield item(table._cells, at + KEY), item(table._cells, at + VALUE)


class View:
    __slots__ = ("_table",)

    def __init__(self, table: Value) -> None:
        self._table = table

    def __len__(self) -> Value:
        return self._table._count

    def __reversed__(self: Value) -> Value:
        return backwards(self._table, self._table._count, list(self))

    def __deepcopy__(self, memo: Value) -> Value:
        raise TypeError


class Values(View):
    __slots__ = ()

    def __iter__(self) -> Iterator[Value]:
        return walk(self._table, self._table._count, size(self._table._cells), VALUE)


class SetView(View):
    """A view that works as a set does."""

    __slots__ = ()

    def isdisjoint(self: Value, other: Value, /) -> bool:
        return not any(each in self for each in other)

    def __and__(self: Value, other: Value) -> Value:
        return {each for each in other if each in self}

    def __or__(self: Value, other: Value) -> Value:
        return set(self).union(other)

    def __sub__(self: Value, other: Value) -> Value:
        return set(self).difference(other)

    def __xor__(self: Value, other: Value) -> Value:
        return set(self).symmetric_difference(other)

    def __rsub__(self: Value, other: Value) -> Value:
        return set(other).difference(self)

    def __ror__(self: Value, other: Value) -> Value:
        return set(other).union(self)

    __rand__, __rxor__ = __and__, __xor__

    def __le__(self: Value, other: Value) -> Value:
        return all(each in other for each in self) if is_set(other) else NotImplemented

    def __ge__(self: Value, other: Value) -> Value:
        return all(each in self for each in other) if is_set(other) else NotImplemented

    def __lt__(self, other: Value) -> Value:
        return len(self) < len(other) and self <= other if is_set(other) else NotImplemented

    def __gt__(self, other: Value) -> Value:
        return len(self) > len(other) and self >= other if is_set(other) else NotImplemented

    def __eq__(self, other: Value) -> Value:
        return len(self) == len(other) and self <= other if is_set(other) else NotImplemented


def is_set(value: Value) -> bool:
    return isinstance(value, (set, frozenset, SetView))


class Keys(SetView):
    __slots__ = ()

    def __iter__(self) -> Iterator[Value]:
        return walk(self._table, self._table._count, size(self._table._cells), KEY)

    def __contains__(self, key: Value) -> bool:
        return key in self._table


class Items(SetView):
    __slots__ = ()

    def __iter__(self) -> Iterator[Value]:
        return pairs(self._table, self._table._count, size(self._table._cells))

    def __contains__(self, pair: Value) -> bool:
        if not isinstance(pair, tuple) or len(pair) != 2:
            return False
        value = lookup(self._table, pair[0], MISSING)
        return value is not MISSING and same(value, pair[1])
