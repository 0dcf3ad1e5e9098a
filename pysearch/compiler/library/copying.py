"""`copy.copy` and `copy.deepcopy`."""

import copy
import enum
import types

from ..primitives import (
    MISSING,
    Value,
    blank,
    fill,
    has_method,
    identical,
    implements,
    is_instance_with_fields,
    item,
    map_fields,
    payload,
    set_word,
    size,
    trap,
    usual_size,
    word,
    words,
)
from .containers.sequences import whole

FILTER_WORDS = 16


class Memo:
    """The copies made so far, by the id of each original, so that what was shared stays shared.

    Almost no id is met twice. So a Bloom filter, with one bit for each id, stands before a list.
    """

    __slots__ = ("filter", "pairs")

    def __init__(self) -> None:
        self.filter = words(FILTER_WORDS)
        for at in range(FILTER_WORDS):
            set_word(self.filter, at, 0)
        self.pairs: Value = []

    def get(self, address: int, default: Value = None) -> Value:
        if word(self.filter, address >> 10 & FILTER_WORDS - 1) >> (address >> 4 & 63) & 1:
            for at in range(size(self.pairs) - 2, -1, -2):
                if item(self.pairs, at) == address:
                    return item(self.pairs, at + 1)
        return default

    def __setitem__(self, address: int, copied: Value) -> None:
        at = address >> 10 & FILTER_WORDS - 1
        set_word(self.filter, at, word(self.filter, at) | payload(1 << (address >> 4 & 63)))
        self.pairs.append(address)
        self.pairs.append(copied)

    def __getitem__(self, address: int) -> Value:
        if address not in self:
            raise KeyError
        return self.get(address)

    def __contains__(self, address: int) -> bool:
        return self.get(address, MISSING) is not MISSING

    def copied(self, value: Value) -> Value:
        return deeply(value, self)


def is_compound(value: Value) -> bool:
    if isinstance(value, (types.MethodType, types.GeneratorType)):
        trap("copies a bound method or a generator")
    if is_instance_with_fields(value):
        return not isinstance(value, enum.Enum)
    return isinstance(value, (list, tuple))


def deeply(value: Value, memo: Memo) -> Value:
    if not is_compound(value):
        return value
    if isinstance(value, tuple):
        return copy_tuple(value, memo)
    known = memo.get(payload(value), MISSING)
    if known is not MISSING:
        return known
    return copy_list(value, memo) if type(value) is list else copy_instance(value, memo)


def copy_list(items: Value, memo: Memo) -> Value:
    result = memo[payload(items)] = whole(list, items)
    for i in range(usual_size(items)):
        if is_compound(item(items, i)):
            fill(result, i, deeply(item(items, i), memo))
    return result


def copy_tuple(items: Value, memo: Memo) -> Value:
    """The tuple itself, unless something in it needs copying."""
    if has_method(items, "__deepcopy__"):
        return items.__deepcopy__(memo)
    result = items
    for i in range(usual_size(items)):
        copied = deeply(item(items, i), memo)
        if not identical(copied, item(items, i)):
            if identical(result, items):
                result = whole(tuple, items) if type(items) is tuple else twin(items)
            fill(result, i, copied)
    return result


def twin(named: Value) -> Value:
    result = blank(named)
    for i in range(size(named)):
        fill(result, i, item(named, i))
    return result


def copy_instance(value: Value, memo: Memo) -> Value:
    if has_method(value, "__deepcopy__"):
        result = memo[payload(value)] = value.__deepcopy__(memo)
    else:
        result = memo[payload(value)] = blank(value)
        map_fields(value, result, deeply, memo)
    return result


@implements(copy.deepcopy)
def deepcopy(x: Value, memo: Value = None) -> Value:
    if memo is not None and type(memo) is not Memo:
        trap("gives deepcopy a memo of its own")
    return deeply(x, Memo() if memo is None else memo)


def itself(value: Value) -> Value:
    return value


@implements(copy.copy)
def copy_(x: Value) -> Value:
    if type(x) is list:
        return whole(list, x)
    if not is_compound(x):
        return x
    if has_method(x, "__copy__"):
        return x.__copy__()
    if isinstance(x, tuple):
        return x
    result = blank(x)
    map_fields(x, result, itself)
    return result
