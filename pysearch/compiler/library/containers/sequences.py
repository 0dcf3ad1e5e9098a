"""What lists, tuples and strings share: cells that are indexed, sliced, joined and compared."""

from ...primitives import (
    MISSING,
    Value,
    allocate,
    byte,
    fill,
    fill_from,
    has_method,
    implements,
    inline,
    item,
    machine,
    methods,
    payload,
    size,
    trap,
    usual_size,
    word,
)
from ..objects import integer, rotated, same

LONGEST = 1 << 31
FEW = 16  # ints, which are quicker to compare than it is to guess where a search stops

# CPython hashes a tuple by a round of xxHash for each item.
PRIME_1 = 11400714785074694791 - (1 << 64)
PRIME_2 = 14029467366897019727 - (1 << 64)
PRIME_5 = 2870177450012600261


def place(index: Value, length: int) -> Value:
    """The cell that an index names, which may count from the end."""
    at = integer(index)
    if at < 0:
        at += length
    if not 0 <= at < length:
        raise IndexError
    return at


def clamped(index: Value, length: int, low: int, high: int) -> Value:
    """A bound of a slice, counted from the start and brought within `low` and `high`."""
    at = integer(index)
    if at < 0:
        return low if at + length < low else at + length
    return high if at > high else at


def stride_of(cut: Value) -> Value:
    if item(cut, 2) is None:
        return 1
    stride = integer(item(cut, 2))
    if stride == 0:
        raise ValueError
    return stride


def start_of(cut: Value, length: int, stride: int) -> Value:
    if item(cut, 0) is None:
        return 0 if stride > 0 else length - 1
    low = 0 if stride > 0 else -1
    return clamped(item(cut, 0), length, low, length + low)


def stop_of(cut: Value, length: int, stride: int) -> Value:
    if item(cut, 1) is None:
        return length if stride > 0 else -1
    low = 0 if stride > 0 else -1
    return clamped(item(cut, 1), length, low, length + low)


def steps(start: int, stop: int, stride: int) -> int:
    """The length of `range(start, stop, stride)`."""
    if stride == 1:
        return stop - start if start < stop else 0
    if stride > 0:
        return (stop - start - 1) // stride + 1 if start < stop else 0
    return (start - stop - 1) // -stride + 1 if stop < start else 0


def part(like: Value, cells: Value, start: int, count: int) -> Value:
    """A new sequence of the type `like`, with `count` of the cells."""
    result = allocate(like, count)
    fill_from(result, 0, cells, start, count)
    return result


def whole(like: Value, cells: Value) -> Value:
    return part(like, cells, 0, usual_size(cells))


def sliced(cells: Value, cut: Value) -> Value:
    length, stride = usual_size(cells), stride_of(cut)
    start = start_of(cut, length, stride)
    count = steps(start, stop_of(cut, length, stride), stride)
    if item(cut, 2) is None:
        return part(cells, cells, start, count)
    result = allocate(cells, count)
    for i in range(count):
        fill(result, i, item(cells, start + i * stride))
    return result


def joined(left: Value, right: Value) -> Value:
    result = allocate(left, size(left) + size(right))
    fill_from(result, 0, left, 0, size(left))
    fill_from(result, size(left), right, 0, size(right))
    return result


def filled(like: Value, count: int, value: Value) -> Value:
    """A new sequence of the type `like`, with the value in each cell."""
    result = allocate(like, count)
    for i in range(count):
        fill(result, i, value)
    return result


def is_count(value: Value) -> bool:
    """Whether this repeats a sequence. An array has `__index__` too, but multiplies its items."""
    return has_method(value, "__index__") and not has_method(value, "__len__")


def repeated(cells: Value, times: int) -> Value:
    if not -LONGEST < times < LONGEST:
        trap("repeats a sequence billions of times")
    times = 0 if times < 0 else times
    if size(cells) == 1:
        return filled(cells, times, item(cells, 0))
    result = allocate(cells, size(cells) * times)
    for i in range(times):
        fill_from(result, i * size(cells), cells, 0, size(cells))
    return result


def mismatch(left: Value, right: Value) -> int:
    """The first index at which the two differ, or -1 if one begins with the other."""
    for i in range(size(left) if size(left) < size(right) else size(right)):
        if not same(item(left, i), item(right, i)):
            return i
    return -1


def akin(a: Value, b: Value) -> bool:
    return isinstance(b, list) if isinstance(a, list) else isinstance(b, tuple)


@methods(list, tuple)
class Sequence:
    def __len__(self) -> int:
        return size(self)

    def __step__(self, index: int) -> Value:
        return item(self, index) if index < size(self) else MISSING

    def __getitem__(self, index: Value) -> Value:
        if type(index) is slice:
            return sliced(self, index)
        return item(self, place(index, size(self)))

    def __contains__(self, value: Value) -> bool:
        length, found = usual_size(self), False
        for i in range(length):
            if length <= FEW and type(value) is int and type(item(self, i)) is int:
                found |= item(self, i) == value
            elif found or same(item(self, i), value):
                return True
        return found

    def count(self, value: Value, /) -> int:
        found = 0
        for i in range(usual_size(self)):
            found += same(item(self, i), value)
        return found

    def index(self, value: Value, start: Value = 0, stop: Value = LONGEST, /) -> int:
        length = size(self)
        for i in range(clamped(start, length, 0, length), clamped(stop, length, 0, length)):
            if same(item(self, i), value):
                return i
        raise ValueError

    def __add__(self, other: Value) -> Value:
        return joined(self, other) if akin(self, other) else NotImplemented

    def __mul__(self, times: Value) -> Value:
        return repeated(self, integer(times)) if is_count(times) else NotImplemented

    __rmul__ = __mul__

    def __eq__(self, other: Value) -> Value:
        if not akin(self, other):
            return NotImplemented
        length = usual_size(self)
        if length != size(other):
            return False
        for i in range(length):
            if not same(item(self, i), item(other, i)):
                return False
        return True

    def __lt__(self, other: Value) -> Value:
        if not akin(self, other):
            return NotImplemented
        at = mismatch(self, other)
        return size(self) < size(other) if at < 0 else item(self, at) < item(other, at)

    def __le__(self, other: Value) -> Value:
        if not akin(self, other):
            return NotImplemented
        at = mismatch(self, other)
        return size(self) <= size(other) if at < 0 else item(self, at) <= item(other, at)

    def __gt__(self, other: Value) -> Value:
        if not akin(self, other):
            return NotImplemented
        at = mismatch(self, other)
        return size(self) > size(other) if at < 0 else item(self, at) > item(other, at)

    def __ge__(self, other: Value) -> Value:
        if not akin(self, other):
            return NotImplemented
        at = mismatch(self, other)
        return size(self) >= size(other) if at < 0 else item(self, at) >= item(other, at)

    def __hash__(self) -> Value:
        if isinstance(self, list):
            raise TypeError
        code = PRIME_5
        for i in range(usual_size(self)):
            code = machine("add", code, machine("mul", hash(item(self, i)), PRIME_2))
            code = machine("mul", rotated(code, 31), PRIME_1)
        code = machine("add", code, size(self) ^ PRIME_5 ^ 3527539)
        return 1546275796 if code == -1 else code


@implements(list)
@inline
def list_(iterable: Value = (), /) -> Value:
    if type(iterable) is list or type(iterable) is tuple:
        return whole(list, iterable)
    return [each for each in iterable]  # noqa: C416


@implements(tuple)
@inline
def tuple_(iterable: Value = (), /) -> Value:
    if type(iterable) is tuple:
        return iterable
    items = iterable if type(iterable) is list else [each for each in iterable]  # noqa: C416
    return whole(tuple, items)


@methods(bytes)
class Bytes:
    """A constant table, which is only read. Its second word is the address of the raw bytes."""

    def __len__(self) -> int:
        return size(self)

    def __step__(self, index: int) -> Value:
        return byte(word(payload(self), 1), index) if index < size(self) else MISSING

    def __getitem__(self, index: Value) -> Value:
        if type(index) is slice:
            trap("slices bytes")
        return byte(word(payload(self), 1), place(index, size(self)))

    def __contains__(self: Value, value: Value) -> bool:
        if type(value) is not int or not 0 <= value < 256:
            trap("searches bytes for what is not a byte")
        return value in list(self)

    def __eq__(self: Value, other: Value) -> Value:
        return list(self) == list(other) if type(other) is bytes else NotImplemented

    def __hash__(self) -> int:
        return size(self)
