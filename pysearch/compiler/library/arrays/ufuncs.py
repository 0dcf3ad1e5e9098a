"""Operators and functions that work cell by cell, on arrays and on NumPy's scalars.

A kernel takes the type of the operation and Python's own numbers, and gives a number to wrap.
"""

import numpy as np

from ...primitives import (
    Value,
    allocate,
    fill,
    from_payload,
    has_method,
    implements,
    item,
    machine,
    methods,
    set_item,
    size,
    trap,
)
from .dtypes import (
    BOOL,
    FLOAT64,
    cast,
    checked,
    converted,
    is_number,
    is_scalar,
    plain,
    promoted,
    with_plain,
    wrapped,
    zero_of,
)
from .ndarray import (
    Array,
    as_array,
    broadcast,
    common_shape,
    derived,
    has_length,
    is_nested,
    is_unsure,
    mapped,
    new,
    places,
    writable,
)


def require(condition: Value) -> None:
    if not condition:
        trap("does arithmetic that NumPy refuses, warns of, or does in a rare type")


def add(zero: Value, a: Value, b: Value) -> Value:
    return a + b


def subtract(zero: Value, a: Value, b: Value) -> Value:
    require(zero._bits > 1)
    return a - b


def multiply(zero: Value, a: Value, b: Value) -> Value:
    return a * b if zero._floating else machine("mul", a + 0, b + 0)


def divide(zero: Value, a: Value, b: Value) -> Value:
    require(b != 0)
    return a / b


def floor_divide(zero: Value, a: Value, b: Value) -> Value:
    require(b != 0 and zero._bits > 1 and type(zero) is not np.float32)
    return a // b


def remainder(zero: Value, a: Value, b: Value) -> Value:
    require(b != 0 and zero._bits > 1)
    return a % b


def power(zero: Value, a: Value, b: Value) -> Value:
    if zero._floating:  # NumPy's vectorised pow may round otherwise, so keep to exact powers
        require(b == 2 or (b.is_integer() and a.is_integer() and b >= 0 and abs(a**b) < 1 << 24))
        return a * a if b == 2 else a**b
    require(b >= 0 and zero._bits > 1)
    result = 1
    while b:
        if b & 1:
            result = machine("mul", result, a)
        a, b = machine("mul", a, a), b >> 1
    return result


def left_shift(zero: Value, a: Value, b: Value) -> Value:
    require(not zero._floating and zero._bits > 1 and b >= 0)
    return machine("shl", a, b) if b < zero._bits else 0


def right_shift(zero: Value, a: Value, b: Value) -> Value:
    require(not zero._floating and zero._bits > 1 and b >= 0)
    return a >> min(b, 64)


def maximum(zero: Value, a: Value, b: Value) -> Value:
    return a if a > b or a != a else b


def minimum(zero: Value, a: Value, b: Value) -> Value:
    return a if a < b or a != a else b


def negative(zero: Value, a: Value) -> Value:
    require(zero._bits > 1)
    return -a


def invert(zero: Value, a: Value) -> Value:
    return not a if zero._bits == 1 else ~a


def sign(zero: Value, a: Value) -> Value:
    require(zero._bits > 1)
    return a if a != a else (a > 0) - (a < 0)


def operand(value: Value) -> Value:
    return as_array(value) if is_nested(value) else value


def type_of(value: Value) -> Value:
    return value._zero if isinstance(value, Array) else zero_of(value)


def is_typed(value: Value) -> bool:
    return isinstance(value, Array) or is_scalar(value)


def common_type(a: Value, b: Value) -> Value:
    if isinstance(a, Array) and isinstance(b, Array):
        return promoted(a._zero, b._zero)
    if is_typed(a) == is_typed(b):
        return checked(promoted(type_of(a), type_of(b)))
    return checked(with_plain(type_of(a), b) if is_typed(a) else with_plain(type_of(b), a))


def pairwise(
    function: Value, kernel: Value, zero: Value, result: Value, a: Value, b: Value
) -> Value:
    """An array of the type `result`, with `function(kernel, zero, x, y)` for each pair of cells."""
    if not isinstance(b, Array):
        return derived(a, result, mapped(lambda x: function(kernel, zero, x, b), a))
    if not isinstance(a, Array):
        return derived(b, result, mapped(lambda y: function(kernel, zero, a, y), b))
    shape = common_shape(a.shape, b.shape)
    left, right = broadcast(a, shape), broadcast(b, shape)
    cells = allocate(list, size(left))
    for i in range(size(left)):
        fill(cells, i, function(kernel, zero, item(left, i), item(right, i)))
    return new(result, shape, cells, is_unsure(a) or is_unsure(b))


def computed(kernel: Value, zero: Value, a: Value, b: Value) -> Value:
    return wrapped(zero, kernel(zero, plain(converted(zero, a)), plain(converted(zero, b))))


def arithmetic_type(kernel: Value, a: Value, b: Value) -> Value:
    zero = common_type(a, b)
    require(is_scalar(zero) and (kernel is not power or type(type_of(a)) is not np.bool_))
    return FLOAT64 if kernel is divide and not zero._floating else zero


def arithmetic(kernel: Value, a: Value, b: Value) -> Value:
    if is_number(a) and is_number(b):
        return computed(kernel, arithmetic_type(kernel, a, b), a, b)
    return on_arrays(kernel, operand(a), operand(b))


def on_arrays(kernel: Value, a: Value, b: Value) -> Value:
    require(isinstance(a, Array) or isinstance(b, Array))
    zero = arithmetic_type(kernel, a, b)
    return pairwise(computed, kernel, zero, zero, a, b)


def compared(test: Value, _: None, a: Value, b: Value) -> Value:
    """Integers are compared exactly, and floats after rounding to the common type."""
    x, y = plain(a), plain(b)
    if type(a) is np.float32 or type(b) is np.float32:
        if is_number(a) and is_number(b):
            zero = common_type(a, b)
            x, y = plain(converted(zero, a)), plain(converted(zero, b))
    elif type(a) is np.float64 and type(y) is int:
        y = float(y)
    elif type(y) is float and type(x) is int and type(a) is not int:
        x = float(x)
    return from_payload(np.bool_, 1 if test(x, y) else 0)


def comparison(test: Value, a: Value, b: Value) -> Value:
    if type(b) is int or has_method(b, "_bits"):
        if has_method(a, "_bits"):
            return compared(test, None, a, b)
    elif b is None and is_scalar(a):
        return test(plain(a), b)
    return compare_any(test, operand(a), operand(b))


def compare_any(test: Value, a: Value, b: Value) -> Value:
    if isinstance(a, Array) or isinstance(b, Array):
        require(not has_length(b) or isinstance(b, Array))
        return pairwise(compared, test, None, BOOL, a, b)
    require(is_number(a) and (is_number(b) or type(b) is str))
    return compared(test, None, a, b)


def unary(kernel: Value, a: Value) -> Value:
    a = operand(a)
    zero = type_of(a)
    require(is_scalar(zero))
    if not isinstance(a, Array):
        return wrapped(zero, kernel(zero, plain(converted(zero, a))))
    return derived(a, zero, mapped(lambda cell: wrapped(zero, kernel(zero, plain(cell))), a))


def truth(a: Value) -> Value:
    return comparison(lambda x, _: bool(x), a, 0)


def update(array: Value, result: Value) -> Value:
    """Finish an operator such as `+=`, which may narrow its result but not change its sort."""
    old, zero = array._zero, result._zero
    require(old._floating or (not zero._floating and (old._signed or not zero._signed)))
    require((old._bits > 1 or zero._bits == 1) and result.shape == array.shape)
    cells, where = writable(array), places(array)
    for i in range(size(where)):
        set_item(cells, item(where, i), cast(old, item(result._cells, i)))
    return array


class Operators:
    """Filled in below, for arrays and scalars alike."""


class InPlaceOperators:
    """Filled in below, for arrays."""


def define_arithmetic(name: str, ufunc: Value, kernel: Value) -> None:
    implements(ufunc)(lambda a, b, /: arithmetic(kernel, a, b))
    setattr(Operators, f"__{name}__", lambda a, b: arithmetic(kernel, a, b))
    setattr(Operators, f"__r{name}__", lambda a, b: arithmetic(kernel, b, a))
    setattr(InPlaceOperators, f"__i{name}__", lambda a, b: update(a, arithmetic(kernel, a, b)))


def define_comparison(name: str, ufunc: Value, test: Value) -> None:
    implements(ufunc)(lambda a, b, /: comparison(test, a, b))
    setattr(Operators, f"__{name}__", lambda a, b: comparison(test, a, b))


def define_unary(name: str, ufunc: Value, kernel: Value) -> None:
    implements(ufunc)(lambda a, /: unary(kernel, a))
    setattr(Operators, f"__{name}__", lambda a: unary(kernel, a))


define_arithmetic("add", np.add, add)
define_arithmetic("sub", np.subtract, subtract)
define_arithmetic("mul", np.multiply, multiply)
define_arithmetic("truediv", np.divide, divide)
define_arithmetic("floordiv", np.floor_divide, floor_divide)
define_arithmetic("mod", np.remainder, remainder)
define_arithmetic("pow", np.power, power)
define_arithmetic("lshift", np.left_shift, left_shift)
define_arithmetic("rshift", np.right_shift, right_shift)
define_arithmetic("and", np.bitwise_and, lambda zero, a, b: a & b)
define_arithmetic("or", np.bitwise_or, lambda zero, a, b: a | b)
define_arithmetic("xor", np.bitwise_xor, lambda zero, a, b: a ^ b)
define_comparison("eq", np.equal, lambda a, b: a == b)
define_comparison("ne", np.not_equal, lambda a, b: a != b)
define_comparison("lt", np.less, lambda a, b: a < b)
define_comparison("le", np.less_equal, lambda a, b: a <= b)
define_comparison("gt", np.greater, lambda a, b: a > b)
define_comparison("ge", np.greater_equal, lambda a, b: a >= b)
define_unary("neg", np.negative, negative)
define_unary("pos", np.positive, lambda zero, a: -negative(zero, a))
define_unary("abs", np.absolute, lambda zero, a: abs(a))
define_unary("invert", np.invert, invert)
methods(np.ndarray, np.generic)(Operators)
methods(np.ndarray)(InPlaceOperators)

implements(np.maximum)(lambda a, b, /: arithmetic(maximum, a, b))
implements(np.minimum)(lambda a, b, /: arithmetic(minimum, a, b))
implements(np.sign)(lambda a, /: unary(sign, a))
implements(np.square)(lambda a, /: unary(lambda zero, x: power(zero, x, 2), a))
implements(np.logical_not)(lambda a, /: ~truth(a))
implements(np.logical_and)(lambda a, b, /: truth(a) & truth(b))
implements(np.logical_or)(lambda a, b, /: truth(a) | truth(b))
implements(np.logical_xor)(lambda a, b, /: truth(a) ^ truth(b))
implements(np.isnan)(lambda a, /: comparison(lambda x, _: x != x, a, 0))


def square_root(x: float) -> Value:
    require(x >= 0)
    return machine("sqrt", x)


def in_float64(function: Value, a: Value) -> Value:
    """A function whose result is exact or correctly rounded, and so the same as NumPy's."""
    zero = type_of(operand(a))
    require(type(zero) is np.float64 or (type(zero) is np.int64 and function is square_root))
    return unary(lambda zero, x: function(x), arithmetic(multiply, a, 1.0))


implements(np.sqrt)(lambda a, /: in_float64(square_root, a))
implements(np.floor)(lambda a, /: in_float64(lambda x: machine("floor", x), a))
implements(np.ceil)(lambda a, /: in_float64(lambda x: machine("ceil", x), a))
