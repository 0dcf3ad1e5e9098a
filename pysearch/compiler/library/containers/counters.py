"""The dicts that answer for a missing key: defaultdict and Counter."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ...primitives import Value, blank, has_method, represents, trap
from .dicts import Dict, merge, refill, store
from .hash_tables import copy_entries, empty


def made_by(factory: Value) -> Value:
    """The compiler can call a builtin type only where some code names it, so this does."""
    if factory is int or factory is float or factory is bool:
        return 0 if factory is int else 0.0 if factory is float else False
    if factory is list or factory is dict or factory is set:
        return [] if factory is list else {} if factory is dict else set()
    return factory()


@represents(defaultdict)
class DefaultDict(Dict):
    __slots__ = ("default_factory",)
    unordered = False  # its contents begin with the factory

    @staticmethod
    def lower(value: Value) -> dict[str, Value]:
        return {**Dict.lower(value), "default_factory": value.default_factory}

    @staticmethod
    def lift(fields: dict[str, Value]) -> Value:
        return defaultdict(fields["default_factory"], Dict.lift(fields))

    def __contents__(self) -> Value:
        return self.default_factory, dict(self)

    @staticmethod
    def __rebuild__(contents: Value) -> Value:
        return defaultdict(contents[0], contents[1])

    def __init__(self, factory: Value = None, source: Value = (), /) -> None:
        if factory is not None and not callable(factory):
            raise TypeError
        self.default_factory = factory
        merge(empty(self), source)

    def __missing__(self, key: Value) -> Value:
        if self.default_factory is None:
            raise KeyError
        value = made_by(self.default_factory)
        store(self, key, value)
        return value

    @staticmethod
    def fromkeys(keys: Value, value: Value = None, /) -> Value:
        return defaultdict(None, dict.fromkeys(keys, value))

    def copy(self) -> Value:
        copy = copy_entries(self, blank(self))
        copy.default_factory = self.default_factory
        return copy


def positive(counts: Value) -> Value:
    """A Counter of those pairs of a key and a count whose count is above zero."""
    return refill(Counter(), [(key, count) for key, count in counts if count > 0])


def either(a: Value, b: Value) -> Value:
    return [*a, *[key for key in b if key not in a]]


@represents(Counter)
class Tally(Dict):
    __slots__ = ()

    @staticmethod
    def lift(fields: dict[str, Value]) -> Value:
        return Counter(Dict.lift(fields))

    @staticmethod
    def __rebuild__(contents: Value) -> Value:
        return refill(Counter(), contents)

    def __init__(self, source: Value = None, /, **named: Value) -> None:
        empty(self)
        self.update(source)
        if named:
            self.update(named)

    def __missing__(self, key: Value) -> int:
        return 0

    def __delitem__(self, key: Value) -> None:
        if key in self:
            self.pop(key)

    def update(self, source: Value = None, /, **named: Value) -> None:
        if isinstance(source, dict) and not self:
            merge(self, source)
        elif isinstance(source, dict):
            for key, count in source.items():
                self[key] = count + self[key]
        elif source is not None:
            for key in source:
                self[key] += 1
        if named:
            self.update(named)

    def subtract(self, source: Value = None, /) -> None:
        if isinstance(source, dict):
            for key, count in source.items():
                self[key] -= count
        elif source is not None:
            for key in source:
                self[key] -= 1

    @staticmethod
    def fromkeys(keys: Value, value: Value = None, /) -> Value:
        raise NotImplementedError

    def total(self) -> Value:
        return sum(self.values())

    def most_common(self, n: Value = None) -> Value:
        ranked = sorted(self.items(), key=lambda pair: pair[1], reverse=True)
        return ranked if n is None else ranked[: max(n, 0)]

    def elements(self) -> Iterator[Value]:
        for key, count in self.items():
            for _ in range(count):
                yield key

    def __pos__(self) -> Value:
        return positive(self.items())

    def __neg__(self) -> Value:
        return positive([(key, -count) for key, count in self.items()])

    def __add__(self, other: Value) -> Value:
        return positive([(key, self[key] + other[key]) for key in either(self, tally(other))])

    def __sub__(self, other: Value) -> Value:
        return positive([(key, self[key] - other[key]) for key in either(self, tally(other))])

    def __or__(self, other: Value) -> Value:
        return positive([(key, max(self[key], other[key])) for key in either(self, tally(other))])

    def __and__(self, other: Value) -> Value:
        tally(other)
        return positive([(key, min(other[key], self[key])) for key in self])

    def __iadd__(self, other: Value) -> Value:
        return copy_entries(self + other, self)

    def __isub__(self, other: Value) -> Value:
        return copy_entries(self - other, self)

    def __ior__(self, other: Value) -> Value:
        return copy_entries(self | other, self)

    def __iand__(self, other: Value) -> Value:
        return copy_entries(self & other, self)

    def __eq__(self, other: Value) -> Value:
        if not has_method(other, "most_common"):
            return dict(self) == other
        return all(self[key] == other[key] for key in either(self, tally(other)))

    def __le__(self, other: Value) -> Value:
        return all(self[key] <= other[key] for key in either(self, tally(other)))

    def __ge__(self, other: Value) -> Value:
        return tally(other) <= self

    def __lt__(self, other: Value) -> Value:
        return self <= other and self != other

    def __gt__(self, other: Value) -> Value:
        return self >= other and self != other


def tally(value: Value) -> Value:
    if not isinstance(value, Counter):
        trap("combines a Counter with something else")
    return value
