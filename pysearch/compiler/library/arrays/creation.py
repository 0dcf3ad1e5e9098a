"""Making arrays, from nothing, from sequences and from other arrays."""

import numpy as np

from ...primitives import MISSING, Value, implements, item, methods, shared, size, trap
from ..containers.sequences import LONGEST, filled
from ..objects import integer
from .dtypes import FLOAT64, cast, converted, default_integer, is_scalar, named, promoted, zero_of
from .indexing import nonzero
from .ndarray import (
    Array,
    as_array,
    broadcast,
    common_shape,
    derived,
    flat,
    from_nested,
    is_nested,
    is_unsure,
    mapped,
    new,
    vector,
    volume,
)
from .ufuncs import common_type, operand


@shared
def shape_from(value: Value) -> Value:
    shape = tuple([integer(each) for each in value]) if is_nested(value) else (integer(value),)
    if not shape or min(shape) < 0 or volume(shape) > LONGEST:
        trap("makes an array of an unusual shape")
    return shape


def uniform(zero: Value, shape: Value, value: Value) -> Value:
    return new(zero, shape, filled(list, volume(shape), converted(zero, value)))


def chosen(dtype: Value, default: Value) -> Value:
    return default if dtype is None else named(dtype)


@implements(np.full)
def full(shape: Value, fill_value: Value, dtype: Value = None) -> Value:
    return uniform(chosen(dtype, zero_of(fill_value)), shape_from(shape), fill_value)


@implements(np.zeros, np.empty)
def zeros(shape: Value, dtype: Value = None) -> Value:
    if dtype is object:
        trap("makes an array of objects with no value for its cells")
    return uniform(chosen(dtype, FLOAT64), shape_from(shape), 0)


@implements(np.ones)
def ones(shape: Value, dtype: Value = None) -> Value:
    return uniform(chosen(dtype, FLOAT64), shape_from(shape), 1)


@implements(np.full_like)
def full_like(a: Value, fill_value: Value, dtype: Value = None) -> Value:
    a = as_array(a)
    zero = chosen(dtype, a._zero)
    return derived(a, zero, filled(list, a.size, converted(zero, fill_value)))


implements(np.zeros_like)(lambda a, dtype=None: full_like(a, 0, dtype))
implements(np.ones_like)(lambda a, dtype=None: full_like(a, 1, dtype))


@implements(np.eye)
def eye(N: Value, *, dtype: Value = None) -> Value:
    result = zeros((N, N), dtype)
    for i in range(N):
        result[i, i] = 1
    return result


implements(np.identity)(lambda n, dtype=None: eye(n, dtype=dtype))


@implements(np.arange)
def arange(*bounds: Value, dtype: Value = None) -> Value:
    for each in bounds:
        if not (type(each) is int or type(each) is np.int64):
            trap("calls arange with what is not an int")
    start, stop = (0, bounds[0]) if len(bounds) == 1 else (bounds[0], bounds[1])
    if len(bounds) > 3 or (len(bounds) == 3 and bounds[2] == 0):
        trap("calls arange in an unusual way")
    zero = chosen(dtype, default_integer())
    numbers = range(start, stop, bounds[2] if len(bounds) == 3 else 1)
    return vector(zero, [converted(zero, each) for each in numbers])


@implements(np.array)
def array(object: Value, dtype: Value = None, *, copy: Value = True) -> Value:
    if copy is not True:
        trap("asks np.array not to copy")
    if isinstance(object, Array):
        return object.__copy__() if dtype is None else astype(object, dtype)
    return from_nested(object, chosen(dtype, MISSING))


@implements(np.asarray)
def asarray(a: Value, dtype: Value = None) -> Value:
    return a if isinstance(a, Array) and (dtype is None or a.dtype == dtype) else array(a, dtype)


implements(np.copy)(lambda a: array(a))


def astype(a: Value, dtype: Value) -> Value:
    zero = chosen(dtype, FLOAT64)
    return derived(a, zero, mapped(lambda cell: cast(zero, cell), a))


@methods(np.ndarray)
class Conversion:
    astype = astype


def stretched(value: Value, shape: Value) -> Value:
    return broadcast(value, shape) if isinstance(value, Array) else [value] * volume(shape)


@implements(np.where)
@shared
def where(condition: Value, /, *choices: Value) -> Value:
    condition = as_array(condition)
    if len(choices) == 0:
        return nonzero(condition)
    x, y = [operand(each) for each in choices]
    shape, unsure, zero = condition.shape, is_unsure(condition), common_type(x, y)
    for each in (x, y):
        if isinstance(each, Array):
            shape, unsure = common_shape(shape, each.shape), unsure or is_unsure(each)
    tests, xs, ys = broadcast(condition, shape), stretched(x, shape), stretched(y, shape)
    cells = [converted(zero, item(xs if item(tests, i) else ys, i)) for i in range(size(tests))]
    return new(zero, shape, cells, unsure)


implements(np.nonzero)(lambda a: nonzero(as_array(a)))
implements(np.flatnonzero)(lambda a: nonzero(as_array(a).flatten())[0])


@implements(np.argwhere)
def argwhere(a: Value) -> Value:
    columns = nonzero(as_array(a))
    cells = [cell for column in columns for cell in column._cells]
    return new(columns[0]._zero, (len(columns), len(columns[0])), cells).T


@implements(np.concatenate)
@shared
def concatenate(arrays: Value, /, axis: Value = 0) -> Value:
    if not is_nested(arrays) or not len(arrays):
        trap("concatenates what is not a sequence of arrays")
    parts = [as_array(each).flatten() if axis is None else as_array(each) for each in arrays]
    parts = [each.swapaxes(0, axis or 0) for each in parts]
    zero, rest = parts[0]._zero, parts[0].shape[1:]
    for each in parts:
        zero = promoted(zero, each._zero)
        if each.shape[1:] != rest:
            raise ValueError
    cells = [converted(zero, cell) for each in parts for cell in flat(each)]
    shape = sum([len(each) for each in parts]), *rest
    return new(zero, shape, cells, len(shape) > 1).swapaxes(0, axis or 0)


def at_least_1d(value: Value) -> Value:
    return as_array(value if is_nested(value) else [value])


@implements(np.append)
def append(arr: Value, values: Value, axis: Value = None) -> Value:
    return concatenate((arr, at_least_1d(values) if axis is None else values), axis)


@implements(np.hstack)
def hstack(tup: Value) -> Value:
    parts = [at_least_1d(each) for each in tup[:]]
    return concatenate(parts, 1 if parts and parts[0].ndim > 1 else 0)


@implements(np.vstack)
def vstack(tup: Value) -> Value:
    parts = [at_least_1d(each) for each in tup[:]]
    return concatenate([each[None] if each.ndim == 1 else each for each in parts])


@implements(np.stack)
def stack(arrays: Value, axis: Value = 0) -> Value:
    parts = [as_array(each) for each in arrays[:]]
    axis = range(parts[0].ndim + 1)[axis]
    return concatenate([each[(slice(None),) * axis + (None,)] for each in parts], axis)


@implements(np.roll)
def roll(a: Value, shift: Value, axis: Value = None) -> Value:
    a = as_array(a)
    if axis is None:
        return roll(a.flatten(), shift, 0).reshape(a.shape)
    if is_nested(shift) or is_nested(axis) or not (is_scalar(shift) or type(shift) is int):
        trap("rolls an array along several axes")
    a = a.swapaxes(0, axis)
    cut = -integer(shift) % (len(a) or 1)
    return concatenate((a[cut:], a[:cut])).swapaxes(0, axis)
