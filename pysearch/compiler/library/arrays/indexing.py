"""Indexing an array: by integers and slices, which gives a view, or by arrays, which copies."""

import numpy as np

from ...primitives import (
    Value,
    from_payload,
    has_method,
    item,
    methods,
    set_item,
    shared,
    size,
    trap,
)
from ..containers.sequences import place, start_of, steps, stop_of, stride_of
from .dtypes import INT64, cast, converted
from .ndarray import (
    Array,
    Layout,
    along,
    as_array,
    assembled,
    broadcast,
    cells_at,
    common_shape,
    flat,
    from_nested,
    is_nested,
    mapped,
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
    at, layout = array._offset, array._layout
    for each in index:
        if layout is None or not is_integer(each):
            return -1
        at, layout = at + place(each, layout.length) * layout.stride, layout.row
    return at if layout is None else -1


def distance(array: Value, axis: int, index: Value) -> Value:
    return place(index, item(array.shape, axis)) * item(array._strides, axis)


def is_advanced(index: Value) -> bool:
    for i in range(size(index)):
        if is_nested(item(index, i)):
            return True
    return False


@shared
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


@shared
def nonzero(array: Value) -> Value:
    """For each axis, the indices of the cells that are true."""
    cells = flat(array)
    found = [i for i in range(size(cells)) if item(cells, i)]
    columns = []
    for length in array.shape[:0:-1]:
        columns.append(vector(INT64, [from_payload(np.int64, i % length) for i in found]))
        found = [i // length for i in found]
    columns.append(vector(INT64, [from_payload(np.int64, i) for i in found]))
    return tuple(columns[::-1])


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


@shared
def advanced(array: Value, index: Value) -> Value:
    """The shape that an index with arrays in it gives, and the places of those cells."""
    first, layout = index[0], array._layout
    if len(index) == 1 and isinstance(first, Array):
        if type(first._zero) is np.bool_ and first.shape == array.shape:
            where = [at for at, chosen in zip(places(array), flat(first)) if chosen]  # noqa: B905
            return (size(where),), where
        if is_integer(first._zero) and layout.row is None:
            offset, length, stride = array._offset, layout.length, layout.stride
            return first.shape, mapped(lambda i: offset + place(i, length) * stride, first)
    return broadcast_places(array, index_arrays(array, index))


@shared
def broadcast_places(array: Value, index: Value) -> Value:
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


def line(array: Value, offset: int, axis: Layout, cut: Value) -> Value:
    """The view of a slice of one row or column."""
    stride = stride_of(cut)
    start = start_of(cut, axis.length, stride)
    count = steps(start, stop_of(cut, axis.length, stride), stride)
    layout = Layout((count,), (stride * axis.stride,), axis.unsure, axis.writeable)
    return assembled(
        array._zero, array._cells, offset + start * axis.stride if count else 0, layout
    )


def selection(array: Value, index: Value) -> Value:
    rows, columns = array._layout, array._layout.row
    if len(index) == 2 and columns is not None and columns.row is None:
        r, c = index
        if is_integer(r) and type(c) is slice:
            return line(array, array._offset + place(r, rows.length) * rows.stride, columns, c)
        if is_integer(c) and type(r) is slice:
            return line(array, array._offset + place(c, columns.length) * columns.stride, rows, r)
    return any_selection(array, index)


@shared
def any_selection(array: Value, index: Value) -> Value:
    if not is_advanced(index):
        return basic(array, index)
    shape, where = advanced(array, index)
    return new(array._zero, shape, cells_at(array._cells, where), size(shape) > 1)


@shared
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
            return along(self, place(index, self._layout.length))
        index = index if isinstance(index, tuple) else (index,)
        at = cell_place(self, index)
        return item(self._cells, at) if at >= 0 else selection(self, index)

    def __setitem__(self: Value, index: Value, value: Value) -> None:
        index = index if isinstance(index, tuple) else (index,)
        at = cell_place(self, index)
        if at >= 0:
            set_item(writable(self), at, converted(self._zero, value))
        else:
            assign(self, index, value)

    def nonzero(self) -> Value:
        return nonzero(self)
