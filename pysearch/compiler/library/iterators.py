"""`itertools`."""

import itertools
from collections.abc import Iterator

from ..primitives import MISSING, Value, allocate, fill, implements, iterate, methods, step
from .objects import integer, same


def natural(value: Value) -> Value:
    number = integer(value)
    if number < 0:
        raise ValueError
    return number


@implements(itertools.count)
def count(start: Value = 0, step: Value = 1) -> Iterator[Value]:
    if type(start) is bool and type(step) is int and step == 1:
        start += 0
    while True:
        yield start
        start = start + step


@implements(itertools.repeat)
def repeat(object: Value, times: Value = MISSING) -> Iterator[Value]:
    left = 1 if times is MISSING else integer(times)
    while left > 0:
        yield object
        left -= times is not MISSING


@implements(itertools.cycle)
def cycle(iterable: Value, /) -> Iterator[Value]:
    seen = []
    for each in iterable:
        seen.append(each)
        yield each
    while seen:
        yield from seen


@implements(itertools.chain)
def chain(*iterables: Value) -> Iterator[Value]:
    for iterable in iterables:
        yield from iterable


@methods(itertools.chain)
class Chain:
    @staticmethod
    def from_iterable(iterables: Value, /) -> Iterator[Value]:
        for iterable in iterables:
            yield from iterable


@implements(itertools.islice)
def islice(iterable: Value, a: Value, b: Value = MISSING, stride: Value = None, /) -> Value:
    start = 0 if b is MISSING or a is None else natural(a)
    stop = a if b is MISSING else b
    stride = 1 if stride is None else natural(stride - 1) + 1
    end = None if stop is None else max(start, natural(stop))
    return portion(iterate(iterable), start, end, stride)


def portion(source: Value, start: int, stop: Value, stride: int) -> Iterator[Value]:
    index = 0
    while index != stop and (each := step(source, index)) is not MISSING:
        if index >= start and (index - start) % stride == 0:
            yield each
        index += 1


@implements(itertools.takewhile)
def takewhile(predicate: Value, iterable: Value, /) -> Iterator[Value]:
    for each in iterable:
        if not predicate(each):
            return
        yield each


@implements(itertools.dropwhile)
def dropwhile(predicate: Value, iterable: Value, /) -> Iterator[Value]:
    dropping = True
    for each in iterable:
        if not (dropping and predicate(each)):
            dropping = False
            yield each


@implements(itertools.filterfalse)
def filterfalse(predicate: Value, iterable: Value, /) -> Iterator[Value]:
    for each in iterable:
        if not (each if predicate is None else predicate(each)):
            yield each


@implements(itertools.compress)
def compress(data: Value, selectors: Value) -> Iterator[Value]:
    for each, selected in zip(data, selectors):  # noqa: B905
        if selected:
            yield each


@implements(itertools.starmap)
def starmap(function: Value, iterable: Value, /) -> Iterator[Value]:
    for arguments in iterable:
        yield function(*arguments)


@implements(itertools.accumulate)
def accumulate(iterable: Value, func: Value = None, *, initial: Value = None) -> Iterator[Value]:
    total = MISSING
    if initial is not None:
        total = initial
        yield total
    for each in iterable:
        total = each if total is MISSING else total + each if func is None else func(total, each)
        yield total


@implements(itertools.pairwise)
def pairwise(iterable: Value, /) -> Iterator[Value]:
    before = MISSING
    for each in iterable:
        if before is not MISSING:
            yield before, each
        before = each


@implements(itertools.zip_longest)
def zip_longest(*iterables: Value, fillvalue: Value = None) -> Iterator[Value]:
    sources = [iter(iterable) for iterable in iterables]
    while True:
        row = [next(source, sources) for source in sources]  # no item can be `sources` itself
        if all(each is sources for each in row):
            return
        yield tuple(fillvalue if each is sources else each for each in row)


def branch(source: Value, seen: Value) -> Iterator[Value]:
    index = 0
    while True:
        if index == len(seen):
            each = step(source, index)
            if each is MISSING:
                return
            seen.append(each)
        yield seen[index]
        index += 1


@implements(itertools.tee)
def tee(iterable: Value, n: Value = 2, /) -> Value:
    source = iterate(iterable)
    seen: Value = []
    return tuple([branch(source, seen) for _ in range(natural(n))])


class Grouping:
    """The place that `groupby` and its current group share."""

    __slots__ = ("function", "group", "index", "key", "source", "value")

    def __init__(self, iterable: Value, function: Value) -> None:
        self.source, self.function, self.index, self.group = iterate(iterable), function, 0, 0
        self.key = self.value = MISSING

    def advance(self) -> bool:
        each = step(self.source, self.index)
        if each is MISSING:
            return False
        self.index += 1
        self.key, self.value = each if self.function is None else self.function(each), each
        return True

    def members(self, group: int, key: Value) -> Iterator[Value]:
        while self.group == group and (self.value is not MISSING or self.advance()):
            if not same(key, self.key):
                return
            each, self.value = self.value, MISSING
            yield each


@implements(itertools.groupby)
def groupby(iterable: Value, key: Value = None) -> Iterator[Value]:
    grouping, current = Grouping(iterable, key), MISSING
    while True:
        grouping.group += 1
        while grouping.key is MISSING or (current is not MISSING and same(current, grouping.key)):
            if not grouping.advance():
                return
        current = grouping.key
        yield current, grouping.members(grouping.group, current)


def picked(pool: Value, indices: Value) -> Value:
    row = allocate(tuple, len(indices))
    for i in range(len(indices)):
        fill(row, i, pool[indices[i]])
    return row


@implements(itertools.product)
def product(*iterables: Value, repeat: Value = 1) -> Value:
    pools = [each if type(each) is range else tuple(each) for each in iterables] * natural(repeat)
    return odometer(pools)


def odometer(pools: Value) -> Iterator[Value]:
    indices = [0] * len(pools)
    turning = 0 if all(pools) else -1
    while turning >= 0:
        row = allocate(tuple, len(pools))
        for i in range(len(pools)):
            fill(row, i, pools[i][indices[i]])
        yield row
        turning = len(pools) - 1
        while turning >= 0 and indices[turning] == len(pools[turning]) - 1:
            indices[turning] = 0
            turning -= 1
        if turning >= 0:
            indices[turning] += 1


def choices(pool: Value, r: int, gap: int) -> Iterator[Value]:
    """Each choice of `r` items whose indices rise by at least `gap`."""
    indices = [i * gap for i in range(r)]
    turning = -1 if r and indices[-1] >= len(pool) else 0
    while turning >= 0:
        yield picked(pool, indices)
        turning = r - 1
        while turning >= 0 and indices[turning] == len(pool) - 1 - (r - 1 - turning) * gap:
            turning -= 1
        if turning >= 0:
            indices[turning] += 1
            for i in range(turning + 1, r):
                indices[i] = indices[i - 1] + gap


@implements(itertools.combinations)
def combinations(iterable: Value, r: Value) -> Value:
    return choices(tuple(iterable), natural(r), 1)


@implements(itertools.combinations_with_replacement)
def combinations_with_replacement(iterable: Value, r: Value) -> Value:
    return choices(tuple(iterable), natural(r), 0)


@implements(itertools.permutations)
def permutations(iterable: Value, r: Value = None) -> Value:
    pool = tuple(iterable)
    return arrangements(pool, len(pool) if r is None else natural(r))


def arrangements(pool: Value, r: int) -> Iterator[Value]:
    """Count in the factorial base, where each digit picks one of the items that are left."""
    digits = [0] * r
    turning = 0 if r <= len(pool) else -1
    while turning >= 0:
        left = list(pool)
        yield tuple([left.pop(digit) for digit in digits])
        turning = r - 1
        while turning >= 0 and digits[turning] == len(pool) - 1 - turning:
            digits[turning] = 0
            turning -= 1
        if turning >= 0:
            digits[turning] += 1
