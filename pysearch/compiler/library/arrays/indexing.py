"""Indexing an array: by integers and slices, which gives a view, or by arrays, which copies."""

import numpy as np

from ...primitives import Value, has_method, item, methods, set_item, size, trap
from ..containers.sequences import place, start_of, steps, stop_of, stride_of
from .dtypes import INT64, cast, converted
from .ndarray import (
    Array,
    along,
    as_array,
    broadcast,
    cells_at,
    common_shape,
    flat,
    from_nested,
    is_nested,
    new,
    places,
    spread,
    vector,
    view,
    volume,
    writable,
)


def is_integer(index: Value) -> bool:
    return type(index) is int or isinstance(index, np.integer)


def cell_place(array: Value, index: Value) -> Value:
    """The place of the one cell that a tuple of integers names, or else -1."""
    if size(index) != size(array.shape):
        return -1
    if size(index) == 2:
        row, column = item(index, 0), item(index, 1)
        if not (is_integer(row) and is_integer(column)):
            return -1
        return array._offset + distance(array, 0, row) + distance(array, 1, column)
    at = array._offset
    for axis in range(size(index)):
        if not is_integer(item(index, axis)):
            return -1
        at += distance(array, axis, item(index, axis))
    return at


def distance(array: Value, axis: int, index: Value) -> Value:
    return place(index, item(array.shape, axis)) * item(array._strides, axis)


def is_advanced(index: Value) -> bool:
    for i in range(size(index)):
        if is_nested(item(index, i)):
            return True
    return False


def basic(array: Value, index: Value) -> Value:
    """The view that a tuple of integers, slices and Nones gives."""
    offset, axis, shape, strides = array._offset, 0, [], []
    for each in index:
        if each is None:
            shape.append(1)
            strides.append(0)
            continue
        if axis == size(array.shape):
            raise IndexError
        if type(each) is slice:
            length, stride = item(array.shape, axis), stride_of(each)
            start = start_of(each, length, stride)
            shape.append(steps(start, stop_of(each, length, stride), stride))
            strides.append(stride * item(array._strides, axis))
            offset += start * item(array._strides, axis) if shape[-1] else 0
        elif is_integer(each):
            offset += distance(array, axis, each)
        else:
            trap("indexes an array with something unusual")
        axis += 1
    for rest in range(axis, size(array.shape)):
        shape.append(item(array.shape, rest))
        strides.append(item(array._strides, rest))
    return view(array, offset, tuple(shape), tuple(strides))


def nonzero(array: Value) -> Value:
    """For each axis, the indices of the cells that are true."""
    cells, columns, below = flat(array), [], volume(array.shape)
    found = [i for i in range(size(cells)) if item(cells, i)]
    for length in array.shape:
        below //= length or 1
        columns.append(vector(INT64, [np.int64(i // below % length) for i in found]))
    return tuple(columns)


def index_arrays(array: Value, index: Value) -> Value:
    """The index with a slice, an integer or an array of integers for each axis."""
    result: Value = []
    for each in index:
        if is_nested(each):
            each = as_array(each) if len(each) or isinstance(each, Array) else vector(INT64, [])
            if type(each._zero) is np.bool_:
                if each.shape != array.shape[len(result) : len(result) + each.ndim]:
                    trap("indexes an array with a mask of another shape")
                result += nonzero(each)
                continue
        if not (type(each) is slice or is_integer(each._zero if isinstance(each, Array) else each)):
            trap("indexes an array with something unusual")
        result.append(each)
    if len(result) > size(array.shape):
        raise IndexError
    return result


def advanced(array: Value, index: Value) -> Value:
    """The shape that an index with arrays in it gives, and the places of those cells."""
    index = index_arrays(array, index)
    axes = [axis for axis in range(len(index)) if type(index[axis]) is not slice]
    shape: Value = ()
    for axis in axes:
        if isinstance(index[axis], Array):
            if shape and index[axis].shape != shape and len(shape) == index[axis].ndim == 1:
                trap("indexes an array with lists that differ in length")
            shape = common_shape(shape, index[axis].shape) if shape else index[axis].shape
    offsets = [0] * volume(shape)
    for axis in axes:
        each = index[axis]
        cells = broadcast(each, shape) if isinstance(each, Array) else [each] * len(offsets)
        for i in range(len(offsets)):
            offsets[i] += distance(array, axis, item(cells, i))
    rest = basic(array, [each if type(each) is slice else slice(0, 1) for each in index])
    kept = [axis for axis in range(rest.ndim) if axis not in axes]
    split = axes[0] if axes[-1] - axes[0] == len(axes) - 1 else 0  # where the new axes go
    lengths, strides = [rest.shape[k] for k in kept], [rest._strides[k] for k in kept]
    before = spread(rest._offset, lengths[:split], strides[:split])
    after = spread(0, lengths[split:], strides[split:])
    where = [a + b + c for a in before for b in offsets for c in after]
    return (*lengths[:split], *shape, *lengths[split:]), where


def selection(array: Value, index: Value) -> Value:
    if not is_advanced(index):
        return basic(array, index)
    shape, where = advanced(array, index)
    result = new(array._zero, shape, cells_at(array._cells, where))
    result._unsure = size(shape) > 1
    return result


def assign(array: Value, index: Value, value: Value) -> None:
    if is_advanced(index):
        shape, where = advanced(array, index)
    else:
        target = basic(array, index)
        shape, where = target.shape, places(target)
    cells, zero = writable(array), array._zero
    if is_nested(value):
        source = value if isinstance(value, Array) else from_nested(value, zero)
        values = [cast(zero, cell) for cell in broadcast(source, shape)]
    elif has_method(value, "__len__") and type(value) is not str:
        trap("assigns an unusual sequence to an array")
    else:
        values = [converted(zero, value)] * size(where)
    for i in range(size(where)):
        set_item(cells, item(where, i), item(values, i))


@methods(np.ndarray)
class Indexing:
    def __getitem__(self: Value, index: Value) -> Value:
        if is_integer(index):
            return along(self, place(index, item(self.shape, 0)))
        if not isinstance(index, tuple):
            index = (index,)
        at = cell_place(self, index)
        return item(self._cells, at) if at >= 0 else selection(self, index)

    def __setitem__(self: Value, index: Value, value: Value) -> None:
        if not isinstance(index, tuple):
            index = (index,)
        at = cell_place(self, index)
        if at >= 0:
            set_item(writable(self), at, converted(self._zero, value))
        else:
            assign(self, index, value)

    def nonzero(self) -> Value:
        return nonzero(self)
