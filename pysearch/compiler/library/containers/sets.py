"""Sets and frozensets. Python promises no order, and these keep the order of arrival."""

from ...primitives import Value, blank, implements, inline, item, machine, represents
from .hash_tables import (
    END,
    KEY,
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
)


def is_set(value: Value) -> bool:
    return isinstance(value, (set, frozenset))


def as_set(iterable: Value) -> Value:
    return iterable if is_set(iterable) else set(iterable)


def locate(table: Value, key: Value) -> Value:
    """The place of a key, where a set stands for the frozenset of its items."""
    return find(table, key, hash(frozenset(key) if isinstance(key, set) else key))


def include(table: Value, key: Value, code: int) -> None:
    if find(table, key, code) == END:
        insert(table, key, code)


def shares(table: Value, other: Value, at: int) -> Value:
    """Whether a table has the key that is at a place in another."""
    return find(table, item(other._cells, at + KEY), item(other._cells, at)) != END


def add_all(table: Value, iterable: Value) -> Value:
    if is_set(iterable):
        for at in places(iterable):
            include(table, item(iterable._cells, at + KEY), item(iterable._cells, at))
    else:
        for key in iterable:
            include(table, key, hash(key))
    return table


def remove_all(table: Value, other: Value) -> Value:
    for at in places(other):
        found = find(table, item(other._cells, at + KEY), item(other._cells, at))
        if found != END:
            remove(table, found)
    return table


def sifted(result: Value, source: Value, sieve: Value, shared: bool) -> Value:
    """Fill a blank set with the keys of `source` that `sieve` has, or with those that it lacks."""
    empty(result)
    for at in places(source):
        if shares(sieve, source, at) == shared:
            insert(result, item(source._cells, at + KEY), item(source._cells, at))
    return result


def common(table: Value, other: Value) -> Value:
    """Of two equal keys, such as 1 and 1.0, CPython keeps the one from the set that it walks."""
    if is_set(other) and len(other) > len(table):
        return sifted(blank(table), table, other, True)
    return sifted(blank(table), as_set(other), table, True)


def without(table: Value, other: Value) -> Value:
    if 2 * len(other) < len(table):
        return remove_all(table.copy(), other)
    return sifted(blank(table), table, other, False)


def toggle_all(table: Value, other: Value) -> Value:
    for at in places(other):
        key, code = item(other._cells, at + KEY), item(other._cells, at)
        found = find(table, key, code)
        if found == END:
            insert(table, key, code)
        else:
            remove(table, found)
    return table


def within(table: Value, other: Value) -> bool:
    if table._count > other._count:
        return False
    for at in places(table):
        if not shares(other, table, at):
            return False
    return True


class AnySet(HashTable):
    __slots__ = ()
    _width = 3

    @staticmethod
    def lower(value: Value) -> dict[str, Value]:
        return lowered(zip(value))

    def __contents__(self) -> Value:
        return [item(self._cells, at + KEY) for at in places(self)]

    def __contains__(self, key: Value) -> Value:
        return locate(self, key) != END

    def union(self, *others: Value) -> Value:
        result = self.copy()
        for other in others:
            add_all(result, other)
        return result

    def intersection(self, *others: Value) -> Value:
        result = self if others else self.copy()
        for other in others:
            result = common(result, other)
        return result

    def difference(self, *others: Value) -> Value:
        result = self if others else self.copy()
        for other in others:
            result = without(result, as_set(other))
        return result

    def symmetric_difference(self, other: Value, /) -> Value:
        return toggle_all(self.copy(), as_set(other))

    def issubset(self, other: Value, /) -> bool:
        return within(self, as_set(other))

    def issuperset(self, other: Value, /) -> bool:
        if is_set(other):
            return within(other, self)
        return all(find(self, key, hash(key)) != END for key in other)

    def isdisjoint(self, other: Value, /) -> bool:
        if not is_set(other):
            return all(find(self, key, hash(key)) == END for key in other)
        small, large = (self, other) if self._count < other._count else (other, self)
        return not any(shares(large, small, at) for at in places(small))

    def __or__(self, other: Value) -> Value:
        return add_all(self.copy(), other) if is_set(other) else NotImplemented

    def __and__(self, other: Value) -> Value:
        return common(self, other) if is_set(other) else NotImplemented

    def __sub__(self, other: Value) -> Value:
        return without(self, other) if is_set(other) else NotImplemented

    def __xor__(self, other: Value) -> Value:
        return toggle_all(self.copy(), other) if is_set(other) else NotImplemented

    def __eq__(self, other: Value) -> Value:
        return len(self) == len(other) and within(self, other) if is_set(other) else NotImplemented

    def __le__(self, other: Value) -> Value:
        return within(self, other) if is_set(other) else NotImplemented

    def __ge__(self, other: Value) -> Value:
        return within(other, self) if is_set(other) else NotImplemented

    def __lt__(self, other: Value) -> Value:
        return len(self) < len(other) and within(self, other) if is_set(other) else NotImplemented

    def __gt__(self, other: Value) -> Value:
        return len(self) > len(other) and within(other, self) if is_set(other) else NotImplemented


@represents(frozenset)
class FrozenSet(AnySet):
    __slots__ = ()

    @staticmethod
    def lift(fields: dict[str, Value]) -> Value:
        return frozenset(lifted(fields, 3, KEY))

    @staticmethod
    def __rebuild__(contents: Value) -> Value:
        return frozenset(contents)

    def clear(self) -> None:
        raise AttributeError

    def __hash__(self) -> Value:
        """CPython's, which mixes the keys' hashes in a way that their order does not change."""
        code = machine("mul", self._count + 1, 1927868237)
        for at in places(self):
            each = item(self._cells, at)
            code ^= machine("mul", each ^ 89869747 ^ machine("shl", each, 16), 3644798167)
        code ^= machine("lshr", code, 11) ^ machine("lshr", code, 25)
        code = machine("add", machine("mul", code, 69069), 907133923)
        return 590923713 if code == -1 else code


@represents(set)
class Set(AnySet):
    __slots__ = ()

    @staticmethod
    def lift(fields: dict[str, Value]) -> Value:
        return set(lifted(fields, 3, KEY))

    @staticmethod
    def __rebuild__(contents: Value) -> Value:
        return set(contents)

    def __hash__(self) -> int:
        raise TypeError

    def add(self, key: Value, /) -> None:
        include(self, key, hash(key))

    def discard(self, key: Value, /) -> None:
        at = locate(self, key)
        if at != END:
            remove(self, at)

    def remove(self, key: Value, /) -> None:
        at = locate(self, key)
        if at == END:
            raise KeyError
        remove(self, at)

    def pop(self) -> Value:
        at = last(self)
        remove(self, at)
        return item(self._cells, at + KEY)

    def update(self, *others: Value) -> None:
        for other in others:
            add_all(self, other)

    def intersection_update(self, *others: Value) -> None:
        copy_entries(self.intersection(*others), self)

    def difference_update(self, *others: Value) -> None:
        for other in others:
            remove_all(self, as_set(other))

    def symmetric_difference_update(self, other: Value, /) -> None:
        toggle_all(self, as_set(other))

    def __ior__(self, other: Value) -> Value:
        return add_all(self, other) if is_set(other) else NotImplemented

    def __iand__(self, other: Value) -> Value:
        return copy_entries(common(self, other), self) if is_set(other) else NotImplemented

    def __isub__(self, other: Value) -> Value:
        return remove_all(self, other) if is_set(other) else NotImplemented

    def __ixor__(self, other: Value) -> Value:
        return toggle_all(self, other) if is_set(other) else NotImplemented


@inline
def gathered(table: Value, iterable: Value) -> Value:
    if isinstance(iterable, (set, frozenset)):
        return copy_entries(iterable, table)
    empty(table)
    for key in iterable:
        include(table, key, hash(key))
    return table


@implements(set)
@inline
def set_(iterable: Value = (), /) -> Value:
    return gathered(object.__new__(Set), iterable)


@implements(frozenset)
@inline
def frozenset_(iterable: Value = (), /) -> Value:
    return gathered(object.__new__(FrozenSet), iterable)
