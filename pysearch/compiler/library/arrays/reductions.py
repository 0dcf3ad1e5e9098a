"""What is worked out from all of an array's cells, or from each lane of them along an axis."""

import numpy as np

from ...primitives import Value, allocate, fill, implements, item, methods, shared, size, trap
from .dtypes import BOOL, FLOAT64, INT64, UINT64, default_integer, is_scalar, plain, wrapped
from .ndarray import as_array, flat, is_nested, is_unsure, new, spread, vector
from .shapes import axis_of
from .ufuncs import multiply, require

UNROLLED, BLOCK = 8, 128  # NumPy adds floats in eight running sums, for up to this many


def reduced(lane: Value, zero: Value, array: Value, axis: Value) -> Value:
    """Call `lane(zero, cells, start, count, stride)` for the whole array, or along an axis."""
    layout = array._layout
    if layout.row is None and (axis is None or axis_of(array, axis) == 0):
        return lane(zero, array._cells, array._offset, layout.length, layout.stride)
    if axis is None:
        cells = flat(array)
        return lane(zero, cells, 0, size(cells), 1)
    return lanes(lane, zero, array, axis)


def lanes(lane: Value, zero: Value, array: Value, axis: Value) -> Value:
    if is_nested(axis):
        trap("reduces an array along several axes")
    axis, rows = axis_of(array, axis), array._layout
    if rows.row.row is None:
        kept, along = (rows, rows.row) if axis else (rows.row, rows)
        cells = allocate(list, kept.length)
        for i in range(kept.length):
            start = array._offset + i * kept.stride
            fill(cells, i, lane(zero, array._cells, start, along.length, along.stride))
        return vector(zero, cells)
    shape, strides = list(array.shape), list(array._strides)
    count, stride = shape.pop(axis), strides.pop(axis)
    starts = spread(array._offset, shape, strides)
    cells = [lane(zero, array._cells, at, count, stride) for at in starts]
    return new(zero, tuple(shape), cells, size(shape) > 1 and is_unsure(array))


def total_type(array: Value) -> Value:
    zero = array._zero
    require(is_scalar(zero))
    if zero._floating:
        return zero
    return default_integer() if zero._signed or zero._bits == 1 else UINT64


def total(zero: Value, cells: Value, start: int, count: int, stride: int) -> Value:
    """A sum, whose floats must be such that the order of adding them does not matter."""
    result = plain(zero)
    for i in range(count):
        number = plain(item(cells, start + i * stride))
        if zero._floating and not adds_exactly(zero, number, count):
            trap("adds floats in an order that NumPy does not promise")
        result += number
    return wrapped(zero, result)


def adds_exactly(zero: Value, number: float, count: int) -> bool:
    """Whether this is a multiple of 1/64 that is small enough for every partial sum to fit."""
    return (number * 64).is_integer() and abs(number) * count < (1e5 if zero._bits == 32 else 1e14)


def is_one_run(array: Value) -> bool:
    layout = array._layout
    return layout.row is None or (layout.contiguous and not layout.unsure)


@shared
def pairwise_total(cells: Value, start: int, count: int) -> Value:
    """A sum of float64, in NumPy's order."""
    if count > BLOCK:
        half = count // 2 - count // 2 % UNROLLED
        return pairwise_total(cells, start, half) + pairwise_total(
            cells, start + half, count - half
        )
    result, unrolled = 0.0, count - count % UNROLLED
    if unrolled:
        sums = [plain(item(cells, start + i)) for i in range(UNROLLED)]
        for i in range(UNROLLED, unrolled):
            sums[i % UNROLLED] += plain(item(cells, start + i))
        a, b, c, d, e, f, g, h = sums
        result = ((a + b) + (c + d)) + ((e + f) + (g + h))
    for i in range(unrolled, count):
        result += plain(item(cells, start + i))
    return result


def product(zero: Value, cells: Value, start: int, count: int, stride: int) -> Value:
    result = 1
    for i in range(count):
        number = plain(item(cells, start + i * stride))
        result = multiply(zero, result, number)
        require(not zero._floating or (number.is_integer() and abs(result) < 1 << 24))
    return wrapped(zero, result)


def count_true(zero: Value, cells: Value, start: int, count: int, stride: int) -> Value:
    found = 0
    for i in range(count):
        found += bool(item(cells, start + i * stride))
    return wrapped(zero, found)


def all_true(zero: Value, cells: Value, start: int, count: int, stride: int) -> Value:
    return wrapped(zero, plain(count_true(INT64, cells, start, count, stride)) == count)


def best_index(cells: Value, start: int, count: int, stride: int, greatest: bool) -> int:
    if count == 0:
        raise ValueError
    best = 0
    for i in range(count):
        number, record = (
            plain(item(cells, start + i * stride)),
            plain(item(cells, start + best * stride)),
        )
        require(number == number)
        if number > record if greatest else number < record:
            best = i
    return best


def greatest(zero: Value, cells: Value, start: int, count: int, stride: int) -> Value:
    return item(cells, start + stride * best_index(cells, start, count, stride, True))


def least(zero: Value, cells: Value, start: int, count: int, stride: int) -> Value:
    return item(cells, start + stride * best_index(cells, start, count, stride, False))


def where_greatest(zero: Value, cells: Value, start: int, count: int, stride: int) -> Value:
    return wrapped(zero, best_index(cells, start, count, stride, True))


def where_least(zero: Value, cells: Value, start: int, count: int, stride: int) -> Value:
    return wrapped(zero, best_index(cells, start, count, stride, False))


def numeric(array: Value) -> Value:
    require(is_scalar(array._zero))
    return array


@methods(np.ndarray)
class Reductions:
    def sum(self: Value, axis: Value = None) -> Value:
        if type(self._zero) is np.float64 and axis is None and is_one_run(self):
            return wrapped(FLOAT64, 0.0 + pairwise_total(flat(self), 0, self.size))
        return reduced(total, total_type(self), self, axis)

    def prod(self, axis: Value = None) -> Value:
        return reduced(product, total_type(self), self, axis)

    def mean(self: Value, axis: Value = None) -> Value:
        require(type(numeric(self)._zero) is not np.float32)
        count = self.size if axis is None else self.shape[axis_of(self, axis)]
        return self.astype(float).sum(axis) / count

    def any(self, axis: Value = None) -> Value:
        return reduced(count_true, BOOL, numeric(self), axis)

    def all(self, axis: Value = None) -> Value:
        return reduced(all_true, BOOL, numeric(self), axis)

    def max(self: Value, axis: Value = None) -> Value:
        return reduced(greatest, self._zero, numeric(self), axis)

    def min(self: Value, axis: Value = None) -> Value:
        return reduced(least, self._zero, numeric(self), axis)

    def argmax(self, axis: Value = None) -> Value:
        return reduced(where_greatest, INT64, numeric(self), axis)

    def argmin(self, axis: Value = None) -> Value:
        return reduced(where_least, INT64, numeric(self), axis)

    def trace(self: Value, offset: Value = 0) -> Value:
        return reduced(total, total_type(self), self.diagonal(offset), None)

    def cumsum(self: Value) -> Value:
        zero = running = total_type(self)
        cells: Value = []
        for cell in flat(self):
            running = running + cell if cells else wrapped(zero, plain(cell))
            cells.append(running)
        return vector(zero, cells)

    def dot(self: Value, other: Value, /) -> Value:
        other = as_array(other)
        require(self.ndim <= 2 and other.ndim <= 2)
        if self.shape[-1] != len(other):
            raise ValueError
        if other.ndim == 1:
            products, axis = self * other, -1
        else:
            products, axis = (self[:, None] if self.ndim == 1 else self[:, :, None]) * other, -2
        return reduced(total, products._zero, products, axis)

    __matmul__ = dot

    def clip(self: Value, min: Value = None, max: Value = None) -> Value:
        raised = self if min is None else np.maximum(self, min)
        return np.positive(raised) if max is None else np.minimum(raised, max)

    def __contains__(self: Value, value: Value) -> bool:
        return bool((self == value).any())


def cells_of(value: Value) -> Value:
    """An argument as an array, where a lone number counts as one cell."""
    return as_array([value] if is_scalar(value) or isinstance(value, (int, float)) else value)


implements(np.sum)(lambda a, axis=None: cells_of(a).sum(axis))
implements(np.prod)(lambda a, axis=None: cells_of(a).prod(axis))
implements(np.mean)(lambda a, axis=None: cells_of(a).mean(axis))
implements(np.any)(lambda a, axis=None: cells_of(a).any(axis))
implements(np.all)(lambda a, axis=None: cells_of(a).all(axis))
implements(np.max, np.amax)(lambda a, axis=None: cells_of(a).max(axis))
implements(np.min, np.amin)(lambda a, axis=None: cells_of(a).min(axis))
implements(np.argmax)(lambda a, axis=None: cells_of(a).argmax(axis))
implements(np.argmin)(lambda a, axis=None: cells_of(a).argmin(axis))
implements(np.cumsum)(lambda a: cells_of(a).cumsum())
implements(np.trace)(lambda a, offset=0: as_array(a).trace(offset))
implements(np.dot, np.matmul)(lambda a, b, /: as_array(a).dot(b))
implements(np.clip)(lambda a, a_min, a_max: np.minimum(np.maximum(a, a_min), a_max))

COUNTS_IN_PYTHON = isinstance(np.count_nonzero([1]), int)  # as before NumPy 2.3


@implements(np.count_nonzero)
def count_nonzero(a: Value, axis: Value = None) -> Value:
    found = reduced(count_true, INT64, cells_of(a), axis)
    return plain(found) if COUNTS_IN_PYTHON and axis is None else found


@implements(np.array_equal)
def array_equal(a1: Value, a2: Value) -> bool:
    a, b = as_array(a1), as_array(a2)
    return bool(a.shape == b.shape and (a == b).all())


@implements(np.sort)
def sort(a: Value) -> Value:
    array = numeric(as_array(a))
    require(array.ndim == 1 and not np.isnan(array).any())
    return vector(array._zero, sorted(array))


@implements(np.unique)
def unique(ar: Value, *, return_counts: Value = False) -> Value:
    cells = sort(as_array(ar).flatten())
    starts = [i for i in range(len(cells)) if i == 0 or cells[i] != cells[i - 1]]
    values = vector(cells._zero, [cells[i] for i in starts])
    if not return_counts:
        return values
    ends = [*starts[1:], len(cells)]
    return values, vector(INT64, [np.int64(b - a) for a, b in zip(starts, ends)])  # noqa: B905
