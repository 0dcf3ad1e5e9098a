"""The parts of Python's object model that are best said in Python. They are compiled, never run."""

from collections.abc import Iterator
from enum import Enum

from ..primitives import (
    MISSING,
    Value,
    allocate,
    fill,
    fill_from,
    identical,
    item,
    methods,
    size,
    trap,
)
from .reflection import members


def listed(iterable: Value) -> Value:
    return [each for each in iterable]  # noqa: C416


def gathered(iterable: Value, before: int, after: int) -> Value:
    """The items for a target with a star: those that the star takes are one list."""
    items = listed(iterable)
    starred = size(items) - before - after
    if starred < 0:
        raise ValueError
    middle = allocate(list, starred)
    fill_from(middle, 0, items, before, starred)
    result = allocate(tuple, before + 1 + after)
    fill_from(result, 0, items, 0, before)
    fill(result, before, middle)
    fill_from(result, before + 1, items, before + starred, after)
    return result


def contains(iterable: Value, wanted: Value) -> bool:
    for each in iterable:  # noqa: SIM110
        if identical(each, wanted) or each == wanted:
            return True
    return False


def natural(count: Value) -> Value:
    """What a user's `__len__` gave, checked."""
    if type(count) is not int:
        trap("has a length that is not an int")
    if count < 0:
        raise ValueError
    return count


def by_next(iterator: Value) -> Iterator[Value]:
    while True:
        try:
            each = iterator.__next__()
        except StopIteration:
            return
        yield each


def by_index(sequence: Value) -> Iterator[Value]:
    index = 0
    while True:
        try:
            each = sequence[index]
        except (IndexError, StopIteration):
            return
        yield each
        index += 1


def dict_of(*pairs: Value) -> Value:
    return {key: value for key, value in pairs}  # noqa: C416


def no_keywords(mapping: Value) -> None:
    if len(mapping):
        raise TypeError


def no_keyword(mapping: Value, name: str) -> None:
    if name in mapping:
        trap("may give an argument twice")


def keyword(mapping: Value, name: str, default: Value) -> Value:
    """Take an argument out of a call's dict of keywords."""
    value = mapping.pop(name, default)
    if value is MISSING:
        raise TypeError
    return value


def merged(keywords: Value, more: Value) -> Value:
    """A call's dict of keywords, which is None at first, with those of a mapping added."""
    keywords = {} if keywords is None else keywords
    for name in more.keys():  # noqa: SIM118
        if type(name) is not str or name in keywords:
            raise TypeError
        keywords[name] = more[name]
    return keywords


def member_with_value(choices: Value, value: Value) -> Value:  # noqa: RET503
    for member in choices:
        if member is value or member._value_ == value:
            return member
    trap("looks up a value that no member of its enumeration has")


def negated(equal: Value) -> Value:
    """The `__ne__` that goes with an `__eq__`. Python does run this, to make the closure."""

    def __ne__(self: Value, other: Value) -> Value:
        result = equal(self, other)
        return result if result is NotImplemented else not result

    return __ne__


@methods(object)
class Object:
    def __eq__(self, other: Value) -> Value:
        return True if self is other else NotImplemented

    def __ne__(self, other: Value) -> Value:
        result = self.__eq__(other)
        return result if result is NotImplemented else not result


@methods(Enum)
class Member:
    _name_: str
    _value_: Value
    _number_: int

    @property
    def name(self) -> str:
        return self._name_

    @property
    def value(self) -> Value:
        return self._value_

    def __hash__(self) -> int:
        return self._number_

    def __copy__(self) -> Value:
        return self

    def __deepcopy__(self, memo: Value) -> Value:
        return self


@methods(type)
class Enumeration:
    def __iter__(self) -> Iterator[Value]:
        yield from members(self)

    def __len__(self) -> int:
        return size(members(self))

    def __reversed__(self) -> Iterator[Value]:
        for index in range(size(members(self)) - 1, -1, -1):
            yield item(members(self), index)

    def __contains__(self: Value, wanted: Value) -> bool:
        if type(wanted) is not self:
            trap("asks whether an enumeration has something other than its members")
        return True

    def __getitem__(self, name: Value) -> Value:  # noqa: RET503
        for member in members(self):
            if member._name_ == name:
                return member
        trap("looks up a name that no member of its enumeration has")
