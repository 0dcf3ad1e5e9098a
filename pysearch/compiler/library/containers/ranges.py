"""Ranges and slices, whose three cells are their start, stop and step."""

from ...primitives import MISSING, Value, item, methods, trap
from ..objects import integer, same
from .sequences import place, start_of, steps, stop_of, stride_of


@methods(range, slice)
class Bounds:
    @property
    def start(self) -> Value:
        return item(self, 0)

    @property
    def stop(self) -> Value:
        return item(self, 1)

    @property
    def step(self) -> Value:
        return item(self, 2)

    def __hash__(self) -> int:
        trap("hashes a range or a slice")


@methods(slice)
class Slice:
    def indices(self, length: Value, /) -> Value:
        length, stride = integer(length), stride_of(self)
        if length < 0:
            raise ValueError
        return start_of(self, length, stride), stop_of(self, length, stride), stride

    def __eq__(self: Value, other: Value) -> Value:
        if type(other) is not slice:
            return NotImplemented
        return (self.start, self.stop, self.step) == (other.start, other.stop, other.step)


@methods(range)
class Range:
    def __len__(self) -> int:
        return steps(item(self, 0), item(self, 1), item(self, 2))

    def __step__(self, index: int) -> Value:
        value = item(self, 0) + index * item(self, 2)
        within = value < item(self, 1) if item(self, 2) > 0 else value > item(self, 1)
        return value if within else MISSING

    def __getitem__(self, index: Value) -> Value:
        first, gap = item(self, 0), item(self, 2)
        if type(index) is not slice:
            return first + place(index, len(self)) * gap
        start, stop, stride = index.indices(len(self))
        return range(first + start * gap, first + stop * gap, stride * gap)

    def __contains__(self: Value, value: Value) -> bool:
        start, stop, gap = item(self, 0), item(self, 1), item(self, 2)
        if type(value) is int:
            within = start <= value < stop if gap > 0 else stop < value <= start
            return bool(within and (value - start) % gap == 0)
        for each in self:
            if same(each, value):
                return True
        return False

    def count(self, value: Value, /) -> int:
        return 1 if value in self else 0

    def index(self: Value, value: Value, /) -> int:
        return list(self).index(value)

    def __eq__(self, other: Value) -> Value:
        if type(other) is not range:
            return NotImplemented
        length = len(self)
        if length != len(other) or length == 0:
            return length == len(other)
        return item(self, 0) == item(other, 0) and (length == 1 or item(self, 2) == item(other, 2))
