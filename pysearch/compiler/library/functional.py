"""`operator`, `functools`, and the little of `random` and `typing` that rules may use."""

import functools
import operator
import random
import typing

from ..primitives import MISSING, Value, implements, inline, trap

implements(operator.add)(lambda a, b, /: a + b)
implements(operator.sub)(lambda a, b, /: a - b)
implements(operator.mul)(lambda a, b, /: a * b)
implements(operator.truediv)(lambda a, b, /: a / b)
implements(operator.floordiv)(lambda a, b, /: a // b)
implements(operator.mod)(lambda a, b, /: a % b)
implements(operator.pow)(lambda a, b, /: a**b)
implements(operator.lshift)(lambda a, b, /: a << b)
implements(operator.rshift)(lambda a, b, /: a >> b)
implements(operator.and_)(lambda a, b, /: a & b)
implements(operator.or_)(lambda a, b, /: a | b)
implements(operator.xor)(lambda a, b, /: a ^ b)
implements(operator.eq)(lambda a, b, /: a == b)
implements(operator.ne)(lambda a, b, /: a != b)
implements(operator.lt)(lambda a, b, /: a < b)
implements(operator.le)(lambda a, b, /: a <= b)
implements(operator.gt)(lambda a, b, /: a > b)
implements(operator.ge)(lambda a, b, /: a >= b)
implements(operator.is_)(lambda a, b, /: a is b)
implements(operator.is_not)(lambda a, b, /: a is not b)
implements(operator.contains)(lambda a, b, /: b in a)
implements(operator.getitem)(lambda a, b, /: a[b])
implements(operator.neg)(lambda a, /: -a)
implements(operator.pos)(lambda a, /: +a)
implements(operator.invert)(lambda a, /: ~a)
implements(operator.inv)(lambda a, /: ~a)
implements(operator.not_)(lambda a, /: not a)
implements(operator.truth)(lambda a, /: bool(a))
implements(operator.abs)(lambda a, /: abs(a))
implements(typing.cast)(lambda typ, val: val)


@implements(operator.concat)
def concat(a: Value, b: Value, /) -> Value:
    if not isinstance(a, (list, tuple, str)):
        trap("concatenates what is not a list, tuple or string")
    return a + b


@implements(operator.iadd)
def iadd(a: Value, b: Value, /) -> Value:
    a += b
    return a


@implements(operator.ior)
def ior(a: Value, b: Value, /) -> Value:
    a |= b
    return a


@implements(operator.setitem)
def setitem(a: Value, b: Value, c: Value, /) -> None:
    a[b] = c


@implements(operator.countOf)
def count_of(a: Value, b: Value, /) -> int:
    return list(a).count(b)


@implements(operator.itemgetter)
def itemgetter(index: Value, /, *more: Value) -> Value:
    if len(more) == 0:
        return lambda items: items[index]
    return lambda items: tuple([items[each] for each in (index, *more)])


@implements(functools.reduce)
@inline
def reduce(function: Value, iterable: Value, initial: Value = MISSING, /) -> Value:
    total = initial
    for each in iterable:
        total = each if total is MISSING else function(total, each)
    if total is MISSING:
        raise TypeError
    return total


@implements(functools.partial)
def partial(function: Value, /, *first: Value) -> Value:
    return lambda *rest: function(*first, *rest)


class Ranked:
    """A value that sorts as a function of two values says."""

    __slots__ = ("compare", "obj")

    def __init__(self, compare: Value, obj: Value) -> None:
        self.compare, self.obj = compare, obj

    def __lt__(self, other: Value) -> Value:
        return self.compare(self.obj, other.obj) < 0

    def __gt__(self, other: Value) -> Value:
        return self.compare(self.obj, other.obj) > 0

    def __eq__(self, other: Value) -> Value:
        return self.compare(self.obj, other.obj) == 0


@implements(functools.cmp_to_key)
def cmp_to_key(mycmp: Value) -> Value:
    return lambda obj: Ranked(mycmp, obj)


@implements(random.shuffle)
def shuffle(x: Value) -> None:
    """Leave a list as it is, which is one of the orders that a shuffle may give."""
    if type(x) is not list:
        trap("shuffles what is not a list")
