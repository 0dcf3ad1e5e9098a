"""The builtins that make and consume iterators."""

import sys
import types
from collections.abc import Iterator

from ..primitives import (
    MISSING,
    Value,
    allocate,
    fill,
    has_method,
    implements,
    inline,
    iterate,
    methods,
    step,
    trap,
)
from .objects import integer, same

COMPENSATES_FLOATS = sys.version_info >= (3, 12)  # whether `sum` keeps track of rounding errors
COMPENSATES_INTS = sys.version_info >= (3, 14)


@methods(types.GeneratorType)
class Generator:
    def __iter__(self) -> Value:
        return self

    def __next__(self) -> Value:
        return next(self)


def each_of(iterable: Value) -> Iterator[Value]:
    for each in iterable:  # noqa: UP028
        yield each


def until(function: Value, sentinel: Value) -> Iterator[Value]:
    while not same(sentinel, each := function()):
        yield each


@implements(iter)
def iter_(iterable: Value, sentinel: Value = MISSING, /) -> Value:
    if sentinel is not MISSING:
        return until(iterable, sentinel)
    if has_method(iterable, "__iter__"):
        return iterable.__iter__()
    return each_of(iterate(iterable))


@implements(next)
@inline
def next_(iterator: Value, default: Value = MISSING, /) -> Value:
    if not has_method(iterator, "__next__"):
        raise TypeError
    each = step(iterator if type(iterator) is types.GeneratorType else iterate(iterator), 0)
    if each is not MISSING:
        return each
    if default is MISSING:
        raise StopIteration
    return default


def backwards(sequence: Value, length: int) -> Iterator[Value]:
    for i in range(length - 1, -1, -1):
        if i >= len(sequence):
            return
        yield sequence[i]


@methods(list, tuple, str, range, bytes)
class Stepped:
    """A loop steps through these by index, with no iterator."""

    def __iter__(self) -> Value:
        return each_of(self)


@methods(list, range)
class Reversible:
    def __reversed__(self: Value) -> Value:
        return backwards(self, len(self))


@implements(reversed)
@inline
def reversed_(sequence: Value, /) -> Value:
    if has_method(sequence, "__reversed__"):
        return sequence.__reversed__()
    if not has_method(sequence, "__getitem__"):
        raise TypeError
    return backwards(sequence, len(sequence))


@implements(enumerate)
def enumerate_(iterable: Value, start: Value = 0) -> Iterator[Value]:
    count = integer(start)
    for each in iterable:
        yield count, each
        count += 1


@implements(zip)
def zip_(*iterables: Value, strict: Value = False) -> Iterator[Value]:
    index = 0
    if len(iterables) == 2:
        second = iterate(iterables[1])
        for each in iterables[0]:
            other = step(second, index)
            if other is MISSING:
                if strict:
                    raise ValueError
                return
            yield each, other
            index += 1
        if strict and step(second, index) is not MISSING:
            raise ValueError
    elif len(iterables):
        sources = [iterate(iterable) for iterable in iterables]
        while (row := next_row(sources, index, strict)) is not None:
            yield row
            index += 1


def next_row(sources: Value, index: int, strict: Value) -> Value:
    """A tuple of the next item from each source, or None when one has ended."""
    row = allocate(tuple, len(sources))
    for i in range(len(sources)):
        each = step(sources[i], index)
        if each is MISSING:
            if strict and (i or any(step(other, index) is not MISSING for other in sources[1:])):
                raise ValueError
            return None
        fill(row, i, each)
    return row


@implements(map)
def map_(function: Value, iterable: Value, /, *more: Value) -> Iterator[Value]:
    if len(more) == 0:
        for each in iterable:
            yield function(each)
    elif len(more) == 1:
        for each, other in zip(iterable, more[0]):  # noqa: B905
            yield function(each, other)
    else:
        for row in zip(iterable, *more):  # noqa: B905
            yield function(*row)


@implements(filter)
def filter_(function: Value, iterable: Value, /) -> Iterator[Value]:
    for each in iterable:
        if each if function is None else function(each):
            yield each


@implements(any)
@inline
def any_(iterable: Value, /) -> bool:
    for each in iterable:
        if each:
            return True
    return False


@implements(all)
@inline
def all_(iterable: Value, /) -> bool:
    for each in iterable:
        if not each:
            return False
    return True


@implements(sum)
@inline
def sum_(iterable: Value, /, start: Value = 0) -> Value:
    if isinstance(start, str):
        raise TypeError
    total, error = start, 0.0
    for each in iterable:
        if COMPENSATES_FLOATS and type(total) is float:
            error = with_rounding_error(error, total, each)
        total = total + each
    return total + error if COMPENSATES_FLOATS and error and error - error == 0 else total


def with_rounding_error(error: float, total: float, each: Value) -> Value:
    """A step of Neumaier's summation."""
    if type(each) is not float:
        if not (type(each) is bool or (type(each) is int and abs(each) < 1 << 31)):
            trap("sums floats with another kind of number")
        if not COMPENSATES_INTS:
            return error
    rounded = total + each
    return error + (total - rounded + each if abs(total) >= abs(each) else each - rounded + total)


@inline
def extreme(iterable: Value, key: Value, default: Value, greatest: bool) -> Value:
    best = best_rank = MISSING
    for each in iterable:
        rank = each if key is None else key(each)
        if best is MISSING or (rank > best_rank if greatest else rank < best_rank):
            best, best_rank = each, rank
    if best is not MISSING:
        return best
    if default is MISSING:
        raise ValueError
    return default


@implements(min)
@inline
def min_(first: Value, /, *more: Value, key: Value = None, default: Value = MISSING) -> Value:
    if len(more) == 0:
        return extreme(first, key, default, False)
    if default is not MISSING:
        raise TypeError
    if len(more) == 1 and key is None:
        return more[0] if more[0] < first else first
    return extreme((first, *more), key, default, False)


@implements(max)
@inline
def max_(first: Value, /, *more: Value, key: Value = None, default: Value = MISSING) -> Value:
    if len(more) == 0:
        return extreme(first, key, default, True)
    if default is not MISSING:
        raise TypeError
    if len(more) == 1 and key is None:
        return more[0] if more[0] > first else first
    return extreme((first, *more), key, default, True)
