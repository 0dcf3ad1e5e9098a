"""An array: a list of cells, which its views share, and where each index leads in that list."""

import math

import numpy as np

from ...primitives import (
    MISSING,
    Value,
    allocate,
    fill,
    has_method,
    inline,
    item,
    represents,
    set_item,
    shared,
    size,
    trap,
)
from ...runtime.tags import Unforeseen
from ..containers.sequences import filled, part
from ..iteration import each_of
from ..objects import integer
from .dtypes import NUMBERS, DType, converted, plain, promoted, zero_of


def zero_for(dtype: Value) -> Value:
    """In Python, what stands for a dtype."""
    if dtype == "U1" or dtype == "O":
        return "" if dtype == "U1" else None
    for zero in NUMBERS:
        if zero.dtype == dtype:
            return zero
    raise Unforeseen(f"compiled code cannot hold an array of {dtype}")


class Layout:
    """Where the indices of an array lead. Its copies and its rows reuse this, and never change it.

    `unsure` says that NumPy may have laid the cells out in another order, as it does when it
    computes from a transposed array. What depends on that order then traps.
    """

    __slots__ = (
        *("contiguous", "length", "row", "shape", "size"),
        *("stride", "strides", "unsure", "writeable"),
    )

    def __init__(self, shape: Value, strides: Value, unsure: bool, writeable: bool) -> None:
        self.shape, self.strides, self.unsure, self.writeable = shape, strides, unsure, writeable
        self.length, self.stride = length, stride = shape[0], strides[0]
        row = Layout(shape[1:], strides[1:], unsure, writeable) if len(shape) > 1 else None
        self.row: Value = row
        self.size: int = length if row is None else length * row.size
        adjacent = length == 1 or stride == (1 if row is None else row.size)
        self.contiguous: bool = adjacent and (row is None or row.contiguous)


@represents(np.ndarray)
class Array:
    __slots__ = ("_cells", "_layout", "_offset", "_zero")
    _cells: Value
    _layout: Layout
    _offset: int
    _zero: Value

    @staticmethod
    def lower(value: Value) -> dict[str, Value]:
        if not value.ndim:
            raise Unforeseen("compiled code cannot hold an array without dimensions")
        zero = zero_for(value.dtype)
        cells = list(value.flat) if isinstance(zero, np.generic) else value.ravel().tolist()
        strides = tuple(math.prod(value.shape[axis + 1 :]) for axis in range(value.ndim))
        layout = Layout(value.shape, strides, not value.flags.c_contiguous, value.flags.writeable)
        return {"_cells": cells, "_layout": layout, "_offset": 0, "_zero": zero}

    @staticmethod
    def lift(fields: dict[str, Value]) -> Value:
        zero, layout = fields["_zero"], fields["_layout"]
        dtype = object if zero is None else "U1" if isinstance(zero, str) else zero.dtype
        distances = np.tensordot(np.array(layout.strides), np.indices(layout.shape), 1)
        return np.fromiter(fields["_cells"], dtype)[fields["_offset"] + distances]

    def __contents__(self) -> Value:
        return self._zero, self.shape, flat(self)

    @staticmethod
    def __rebuild__(contents: Value) -> Value:
        return new(contents[0], contents[1], list(contents[2]))

    def __len__(self) -> Value:
        return self._layout.length

    def __step__(self, index: int) -> Value:
        return along(self, index) if index < self._layout.length else MISSING

    def __iter__(self) -> Value:
        return each_of(self)

    def __hash__(self) -> int:
        raise TypeError

    def __bool__(self) -> bool:
        if self.size == 0:
            trap("asks whether an empty array is true")
        if self.size > 1:
            raise ValueError
        return bool(item(self._cells, self._offset))

    @property
    def shape(self) -> Value:
        return self._layout.shape

    @property
    def _strides(self) -> Value:
        return self._layout.strides

    @property
    def ndim(self) -> int:
        return size(self.shape)

    @property
    def size(self) -> int:
        return self._layout.size

    @property
    def dtype(self) -> Value:
        return DType(self._zero)

    def copy(self) -> Value:
        if is_ordinary(self._layout):
            return assembled(self._zero, gathered(self), 0, self._layout)
        return new(self._zero, self.shape, gathered(self))

    def __copy__(self) -> Value:
        return derived(self, self._zero, gathered(self))

    def __deepcopy__(self, memo: Value) -> Value:
        cells = gathered(self)
        return derived(self, self._zero, memo.copied(cells) if self._zero is None else cells)

    def tolist(self: Value) -> Value:
        if self._layout.row is None:
            return [plain(cell) for cell in self]
        return [row.tolist() for row in self]

    def item(self: Value, *index: Value) -> Value:
        if len(index) == 0 and self.size != 1:
            raise ValueError
        at = index[0] if len(index) == 1 else index or 0
        if not isinstance(at, tuple):
            return plain(flat(self)[integer(at)])
        if len(at) != self.ndim:
            raise ValueError
        return plain(self[tuple([integer(each) for each in at])])

    def fill(self, value: Value, /) -> None:
        cell, cells = converted(self._zero, value), writable(self)
        for at in places(self):
            set_item(cells, at, cell)


def volume(shape: Value) -> int:
    count = 1
    for axis in range(size(shape)):
        count *= item(shape, axis)
    return count


def assembled(zero: Value, cells: Value, offset: int, layout: Layout) -> Value:
    result = object.__new__(Array)
    result._zero, result._cells, result._offset, result._layout = zero, cells, offset, layout
    return result


@shared
def laid_out(shape: Value, strides: Value, unsure: bool, writeable: bool) -> Layout:
    return Layout(shape, strides, unsure, writeable)


def view(array: Value, offset: int, shape: Value, strides: Value, writeable: bool = True) -> Value:
    old = array._layout
    layout = laid_out(shape, strides, old.unsure, writeable and old.writeable)
    return assembled(array._zero, array._cells, offset, layout)


@shared
def row_major(shape: Value) -> Value:
    """The strides of cells that lie in order."""
    strides, stride = allocate(tuple, size(shape)), 1
    for axis in range(size(shape) - 1, -1, -1):
        fill(strides, axis, stride)
        stride *= item(shape, axis)
    return strides


def new(zero: Value, shape: Value, cells: Value, unsure: bool = False) -> Value:
    return assembled(zero, cells, 0, laid_out(shape, row_major(shape), unsure, True))


def vector(zero: Value, cells: Value) -> Value:
    return assembled(zero, cells, 0, laid_out((size(cells),), (1,), False, True))


@shared
def is_unsure(array: Value) -> Value:
    """Whether what NumPy computes from this array might not be laid out row by row."""
    layout = array._layout
    while layout.row is not None:
        if layout.unsure or abs(layout.stride) < abs(layout.row.stride):
            return True
        layout = layout.row
    return False


def is_ordinary(layout: Layout) -> bool:
    """Whether a new array may have this layout."""
    return layout.contiguous and layout.writeable and not layout.unsure


def derived(array: Value, zero: Value, cells: Value) -> Value:
    """A new array with the shape of another."""
    if is_ordinary(array._layout):
        return assembled(zero, cells, 0, array._layout)
    return new(zero, array.shape, cells, is_unsure(array))


def writable(array: Value) -> Value:
    if not array._layout.writeable:
        raise ValueError
    return array._cells


def along(array: Value, index: int) -> Value:
    """The cell or the view at an index, which is in range, of the first axis."""
    layout = array._layout
    at = array._offset + index * layout.stride
    if layout.row is None:
        return item(array._cells, at)
    return assembled(array._zero, array._cells, at, layout.row)


@shared
def spread(offset: int, shape: Value, strides: Value) -> Value:
    """The place of each cell, row by row."""
    result, done = filled(list, volume(shape), offset), 1
    if size(result):
        for axis in range(size(shape) - 1, -1, -1):
            stride, total = item(strides, axis), done * item(shape, axis)
            for i in range(done, total):
                fill(result, i, item(result, i - done) + stride)
            done = total
    return result


def places(array: Value) -> Value:
    return spread(array._offset, array.shape, array._strides)


@shared
def gather(result: Value, at: int, cells: Value, offset: int, layout: Layout) -> None:
    stride, row = layout.stride, layout.row
    if row is None:
        for i in range(layout.length):
            fill(result, at + i, item(cells, offset + i * stride))
    else:
        for i in range(layout.length):
            gather(result, at + i * row.size, cells, offset + i * stride, row)


def gathered(array: Value) -> Value:
    """A new list of the cells, row by row."""
    layout = array._layout
    if layout.contiguous:
        return part(list, array._cells, array._offset, layout.size)
    result = allocate(list, layout.size)
    gather(result, 0, array._cells, array._offset, layout)
    return result


@shared
def cells_at(cells: Value, where: Value) -> Value:
    result = allocate(list, size(where))
    for i in range(size(where)):
        fill(result, i, item(cells, item(where, i)))
    return result


@shared
def flat(array: Value) -> Value:
    """The cells row by row, in a list that must not be changed."""
    is_whole = array._layout.contiguous and array._layout.size == size(array._cells)
    return array._cells if is_whole else gathered(array)


@inline
def mapped(function: Value, array: Value) -> Value:
    """A list with the function's result for each cell."""
    cells = flat(array)
    result = allocate(list, size(cells))
    for i in range(size(cells)):
        fill(result, i, function(item(cells, i)))
    return result


@shared
def broadcast(array: Value, shape: Value) -> Value:
    """`flat` of the array, repeated to fill a shape."""
    if array.shape == shape:
        return flat(array)
    extra = size(shape) - size(array.shape)
    if extra < 0:
        trap("assigns an array to one with fewer dimensions")
    strides = [0] * size(shape)
    for axis, length in enumerate(array.shape):
        if length != 1:
            if length != shape[extra + axis]:
                trap("combines arrays whose shapes do not fit")
            strides[extra + axis] = array._strides[axis]
    return cells_at(array._cells, spread(array._offset, shape, strides))


@shared
def common_shape(a: Value, b: Value) -> Value:
    if a == b:
        return a
    a, b = (1,) * (len(b) - len(a)) + a, (1,) * (len(a) - len(b)) + b
    return tuple([n if m == 1 else m for m, n in zip(a, b)])  # noqa: B905


def is_nested(value: Value) -> bool:
    return isinstance(value, (list, tuple, range, Array))


def as_array(value: Value) -> Value:
    return value if isinstance(value, Array) else from_nested(value, MISSING)


@shared
def from_nested(value: Value, zero: Value) -> Value:
    """An array from sequences of sequences, of the type that they need if `zero` is MISSING."""
    shape, level, wanted = [], [value], zero
    while level and is_nested(level[0]):
        shape.append(len(level[0]))
        for each in level:
            if not is_nested(each) or len(each) != shape[-1]:
                trap("makes an array of rows that differ in length")
            if isinstance(each, Array) and not (each.size and each._zero is not None):
                trap("makes an array of arrays that are empty or hold objects")
        level = [inner for each in level for inner in each]
    if not shape or (level and has_length(level[0])):
        trap("makes an array of what is not a list, tuple or range")
    if zero is MISSING:
        wanted = zero_of(level[0] if level else 0.0)
        for cell in level:
            wanted = promoted(wanted, zero_of(cell))
    return new(wanted, tuple(shape), [converted(wanted, cell) for cell in level])


def has_length(value: Value) -> bool:
    return has_method(value, "__len__") and type(value) is not str
