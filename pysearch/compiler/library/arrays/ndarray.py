"""An array: a list of cells, which its views share, and where each index leads in that list."""

import math

import numpy as np

from ...primitives import (
    MISSING,
    Value,
    allocate,
    fill,
    has_method,
    item,
    represents,
    set_item,
    size,
    trap,
)
from ..containers.sequences import filled, part
from ..iteration import each_of
from .dtypes import NUMBERS, DType, converted, plain, promoted, zero_of


def zero_for(dtype: Value) -> Value:
    """In Python, what stands for a dtype."""
    if dtype == "U1" or dtype == "O":
        return "" if dtype == "U1" else None
    for zero in NUMBERS:
        if zero.dtype == dtype:
            return zero
    raise TypeError(f"an array of {dtype} cannot be compiled")


@represents(np.ndarray)
class Array:
    """`_unsure` says that NumPy may have laid the cells out in another order, as it does when it
    computes from a transposed array. What depends on that order then traps."""

    __slots__ = ("_cells", "_offset", "_strides", "_unsure", "_writeable", "_zero", "shape")
    _cells: Value
    _offset: int
    _strides: Value
    _unsure: bool
    _writeable: bool
    _zero: Value
    shape: Value

    @staticmethod
    def lower(value: Value) -> dict[str, Value]:
        if not value.ndim:
            raise TypeError("an array without dimensions cannot be compiled")
        zero = zero_for(value.dtype)
        cells = value.ravel().tolist()
        return {
            "_cells": [type(zero)(cell) for cell in cells]
            if isinstance(zero, np.generic)
            else cells,
            "_offset": 0,
            "_strides": tuple(math.prod(value.shape[axis + 1 :]) for axis in range(value.ndim)),
            "_unsure": not value.flags.c_contiguous,
            "_writeable": value.flags.writeable,
            "_zero": zero,
            "shape": value.shape,
        }

    @staticmethod
    def lift(fields: dict[str, Value]) -> Value:
        zero, shape = fields["_zero"], fields["shape"]
        dtype = object if zero is None else "U1" if isinstance(zero, str) else zero.dtype
        places = (
            np.tensordot(np.array(fields["_strides"]), np.indices(shape), 1) + fields["_offset"]
        )
        return np.fromiter(fields["_cells"], dtype)[places]

    def __contents__(self) -> Value:
        return self._zero, self.shape, flat(self)

    @staticmethod
    def __rebuild__(contents: Value) -> Value:
        return new(contents[0], contents[1], list(contents[2]))

    def __len__(self) -> Value:
        return item(self.shape, 0)

    def __step__(self, index: int) -> Value:
        return along(self, index) if index < item(self.shape, 0) else MISSING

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
    def ndim(self) -> int:
        return size(self.shape)

    @property
    def size(self) -> int:
        return volume(self.shape)

    @property
    def dtype(self) -> Value:
        return DType(self._zero)

    def copy(self) -> Value:
        return new(self._zero, self.shape, gathered(self))

    def __copy__(self) -> Value:
        return derived(self, self._zero, gathered(self))

    def __deepcopy__(self, memo: Value) -> Value:
        cells = gathered(self)
        return derived(self, self._zero, memo.copied(cells) if self._zero is None else cells)

    def tolist(self: Value) -> Value:
        if size(self.shape) == 1:
            return [plain(cell) for cell in self]
        return [row.tolist() for row in self]

    def item(self: Value, *index: Value) -> Value:
        if len(index) == 0 and self.size != 1:
            raise ValueError
        if len(index) == 0 or (len(index) == 1 and type(index[0]) is int):
            return plain(flat(self)[index[0] if len(index) else 0])
        cell = self[index if len(index) > 1 else index[-1]]
        if isinstance(cell, Array):
            raise ValueError
        return plain(cell)

    def fill(self, value: Value, /) -> None:
        cell, cells = converted(self._zero, value), writable(self)
        for at in places(self):
            set_item(cells, at, cell)


def volume(shape: Value) -> int:
    count = 1
    for axis in range(size(shape)):
        count *= item(shape, axis)
    return count


def view(array: Value, offset: int, shape: Value, strides: Value) -> Value:
    result = object.__new__(Array)
    result._cells, result._zero = array._cells, array._zero
    result._unsure, result._writeable = array._unsure, array._writeable
    result._offset, result.shape, result._strides = offset, shape, strides
    return result


def row_major(shape: Value) -> Value:
    """The strides of cells that lie in order."""
    strides, stride = allocate(tuple, size(shape)), 1
    for axis in range(size(shape) - 1, -1, -1):
        fill(strides, axis, stride)
        stride *= item(shape, axis)
    return strides


def new(zero: Value, shape: Value, cells: Value) -> Value:
    result = object.__new__(Array)
    result._cells, result._zero, result._unsure, result._writeable = cells, zero, False, True
    result._offset, result.shape, result._strides = 0, shape, row_major(shape)
    return result


def vector(zero: Value, cells: Value) -> Value:
    return new(zero, (size(cells),), cells)


def is_unsure(array: Value) -> Value:
    """Whether what NumPy computes from this array might not be laid out row by row."""
    strides = array._strides
    for axis in range(1, size(strides)):
        if array._unsure or abs(item(strides, axis - 1)) < abs(item(strides, axis)):
            return True
    return False


def derived(array: Value, zero: Value, cells: Value) -> Value:
    """A new array with the shape of another."""
    result = new(zero, array.shape, cells)
    result._unsure = is_unsure(array)
    return result


def writable(array: Value) -> Value:
    if not array._writeable:
        raise ValueError
    return array._cells


def along(array: Value, index: int) -> Value:
    """The cell or the view at an index, which is in range, of the first axis."""
    at, rest = array._offset + index * item(array._strides, 0), size(array.shape) - 1
    if rest == 0:
        return item(array._cells, at)
    return view(array, at, part(tuple, array.shape, 1, rest), part(tuple, array._strides, 1, rest))


def is_contiguous(array: Value) -> bool:
    stride = 1
    for axis in range(size(array.shape) - 1, -1, -1):
        if item(array._strides, axis) != stride and item(array.shape, axis) != 1:
            return False
        stride *= item(array.shape, axis)
    return True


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


def gathered(array: Value) -> Value:
    """A new list of the cells, row by row."""
    if is_contiguous(array):
        return part(list, array._cells, array._offset, volume(array.shape))
    return cells_at(array._cells, places(array))


def cells_at(cells: Value, where: Value) -> Value:
    result = allocate(list, size(where))
    for i in range(size(where)):
        fill(result, i, item(cells, item(where, i)))
    return result


def flat(array: Value) -> Value:
    """The cells row by row, in a list that must not be changed."""
    whole = volume(array.shape) == size(array._cells) and is_contiguous(array)
    return array._cells if whole else gathered(array)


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


def common_shape(a: Value, b: Value) -> Value:
    if a == b:
        return a
    a, b = (1,) * (len(b) - len(a)) + a, (1,) * (len(a) - len(b)) + b
    return tuple([n if m == 1 else m for m, n in zip(a, b)])  # noqa: B905


def is_nested(value: Value) -> bool:
    return isinstance(value, (list, tuple, range, Array))


def as_array(value: Value) -> Value:
    return value if isinstance(value, Array) else from_nested(value, MISSING)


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
