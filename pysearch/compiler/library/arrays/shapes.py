"""The same cells in another shape: reshaping, turning and flipping."""

import itertools

import numpy as np

from ...primitives import Value, implements, item, methods, shared, size, trap
from ..objects import integer
from .ndarray import (
    as_array,
    flat,
    gathered,
    is_nested,
    row_major,
    vector,
    view,
    volume,
)


def axis_of(array: Value, axis: Value) -> Value:
    if not -size(array.shape) <= integer(axis) < size(array.shape):
        trap("names an axis that an array lacks")
    return integer(axis) % size(array.shape)


def even_stride(array: Value) -> Value:
    """The one stride that leads through all the cells, row by row, or None."""
    stride = expected = None
    for axis in range(size(array.shape) - 1, -1, -1):
        if item(array.shape, axis) != 1:
            if stride is None:
                stride = item(array._strides, axis)
            elif item(array._strides, axis) != expected:
                return None
            expected = item(array._strides, axis) * item(array.shape, axis)
    return stride or 1


def completed(lengths: Value, count: int) -> Value:
    """A shape for that many cells, in which a length of -1 stands for what is left."""
    shape = [integer(each) for each in lengths]
    if not shape or min(shape) < -1:
        trap("gives an array an unusual shape")
    if shape.count(-1) == 1 and volume(shape):
        shape[shape.index(-1)] = count // -volume(shape)
    if volume(shape) != count or -1 in shape:
        raise ValueError
    return tuple(shape)


def require_known_layout(array: Value) -> None:
    if array._layout.unsure:
        trap("reshapes an array that was computed from a turned one")


@shared
def flipped(array: Value, axis: Value) -> Value:
    axis, strides = axis_of(array, axis), list(array._strides)
    offset = array._offset + (array.shape[axis] - 1) * strides[axis] if array.size else 0
    strides[axis] = -strides[axis]
    return view(array, offset, array.shape, tuple(strides))


@methods(np.ndarray)
class Shapes:
    def flatten(self: Value) -> Value:
        return vector(self._zero, gathered(self))

    def ravel(self: Value) -> Value:
        require_known_layout(self)
        return (
            view(self, self._offset, (self.size,), (1,))
            if self._layout.contiguous
            else self.flatten()
        )

    @property
    def flat(self: Value) -> Value:
        return Flat(self)

    @shared
    def reshape(self: Value, first: Value, /, *more: Value) -> Value:
        shape = completed(
            first if len(more) == 0 and is_nested(first) else (first, *more), self.size
        )
        require_known_layout(self)
        stride = even_stride(self)
        if stride is not None:
            return view(self, self._offset, shape, tuple([s * stride for s in row_major(shape)]))
        if shape != self.shape and len(shape) > 1:
            trap("reshapes an array whose cells are scattered")
        return self.flatten() if len(shape) == 1 else self[:]

    @property
    def T(self: Value) -> Value:
        return view(self, self._offset, self.shape[::-1], self._strides[::-1])

    def transpose(self: Value, *axes: Value) -> Value:
        if len(axes) == 0 or axes[0] is None:
            return self.T
        order = [axis_of(self, axis) for axis in (axes[0] if is_nested(axes[0]) else axes)]
        if sorted(order) != list(range(self.ndim)):
            raise ValueError
        shape, strides = [self.shape[k] for k in order], [self._strides[k] for k in order]
        return view(self, self._offset, tuple(shape), tuple(strides))

    @shared
    def swapaxes(self: Value, a: Value, b: Value, /) -> Value:
        a, b, shape, strides = axis_of(self, a), axis_of(self, b), [*self.shape], [*self._strides]
        shape[a], shape[b], strides[a], strides[b] = shape[b], shape[a], strides[b], strides[a]
        return view(self, self._offset, tuple(shape), tuple(strides))

    @shared
    def diagonal(self: Value, offset: Value = 0) -> Value:
        if size(self.shape) != 2:
            trap("takes the diagonal of an array that is not a table")
        (rows, columns), (down, across), k = self.shape, self._strides, integer(offset)
        length = max(0, min(rows, columns - k) if k >= 0 else min(rows + k, columns))
        start = self._offset + (k * across if k >= 0 else -k * down) if length else 0
        return view(self, start, (length,), (down + across,), writeable=False)


class Flat:
    """An array's `flat`, for indexing, and for one loop."""

    __slots__ = ("_array", "_next")

    def __init__(self, array: Value) -> None:
        self._array, self._next = array, 0

    def __len__(self) -> Value:
        return self._array.size

    def __iter__(self) -> Value:
        return self

    def __next__(self) -> Value:
        if self._next == len(self):
            raise StopIteration
        self._next += 1
        return self._array[unravel_index(self._next - 1, self._array.shape)]

    def __getitem__(self, index: Value) -> Value:
        self._next = 0
        return (
            flat(self._array)[index] if type(index) is int else self._array.flatten()[index].copy()
        )

    def __setitem__(self, index: Value, value: Value) -> None:
        self._array[unravel_index(range(len(self))[integer(index)], self._array.shape)] = value

    def __eq__(self, other: Value) -> Value:
        trap("compares an array's `flat`")


@implements(np.unravel_index)
def unravel_index(indices: Value, shape: Value) -> Value:
    if is_nested(indices) or not 0 <= integer(indices) < volume(tuple(shape)):
        trap("unravels what is not one index in range")
    pairs = zip(row_major(tuple(shape)), shape, strict=True)
    return tuple([np.int64(integer(indices) // stride % length) for stride, length in pairs])


@implements(np.ndindex)
def ndindex(first: Value, /, *more: Value) -> Value:
    lengths = first if len(more) == 0 and isinstance(first, tuple) else (first, *more)
    if min(lengths) < 0:
        raise ValueError
    return itertools.product(*[range(length) for length in lengths])


@implements(np.ndenumerate)
def ndenumerate(arr: Value) -> Value:
    array = as_array(arr)
    return ((index, array[index]) for index in ndindex(array.shape))


@implements(np.flip)
@shared
def flip(m: Value, axis: Value = None) -> Value:
    result = as_array(m)
    if is_nested(axis):
        trap("flips an array along several axes")
    for each in range(result.ndim) if axis is None else (axis,):
        result = flipped(result, each)
    return result


@implements(np.rot90)
@shared
def rot90(m: Value, k: Value = 1) -> Value:
    array, turns = as_array(m), k % 4
    axis_of(array, 1)
    if turns == 0 or turns == 2:
        return flipped(flipped(array, 0), 1) if turns else array[:]
    return flipped(array, 1).swapaxes(0, 1) if turns == 1 else flipped(array.swapaxes(0, 1), 1)


@implements(np.diag)
def diag(v: Value, k: Value = 0) -> Value:
    return as_array(v).diagonal(k)


implements(np.fliplr)(lambda m: flipped(as_array(m), 1))
implements(np.flipud)(lambda m: flipped(as_array(m), 0))
implements(np.diagonal)(lambda a, offset=0: as_array(a).diagonal(offset))
implements(np.transpose)(lambda a, axes=None: as_array(a).transpose(axes))
implements(np.swapaxes)(lambda a, axis1, axis2: as_array(a).swapaxes(axis1, axis2))
implements(np.reshape)(lambda a, shape, /: as_array(a).reshape(shape))
implements(np.ravel)(lambda a: as_array(a).ravel())
implements(np.shape)(lambda a: as_array(a).shape)
implements(np.size)(lambda a: as_array(a).size)
