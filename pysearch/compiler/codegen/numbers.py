"""Arithmetic on ints and floats, exactly as Python does it.

Each int has bounds. An operation whose result must fit a word is one instruction. One whose result
did fit in the profile is checked for overflow. Any other is done in 128 bits.
"""

import operator
from collections.abc import Callable

from ..runtime import layout
from ..runtime.arena import Reason
from ..runtime.layout import SIGNED, UNSIGNED, WIDE
from .control import raises
from .dispatch import has_tag
from .emitter import Emitter
from .ir import LIKELY, Condition, Operand
from .values import Dynamic, Type, Value

TOO_WIDE = Reason("makes an integer of more than 117 bits")
TOO_LARGE = Reason("uses an integer of more than 64 bits where a smaller one is needed")
INEXACT = Reason("mixes a float with an integer that no float equals")
EXACT = -(1 << 53), 1 << 53  # the ints that are all floats too

RING: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
}
BITWISE = "and", "or", "xor"
FLOAT_OPERATIONS = {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}
COMPARISONS = "eq", "ne", "lt", "le", "gt", "ge"
INT_OPERATIONS = {*FLOAT_OPERATIONS, *BITWISE, "floordiv", "mod", "lshift", "rshift"}


def applies(g: Emitter, name: str, a: Value, b: Value) -> Condition:
    """Whether `operate` can do this operation on these values."""
    tags = [g.tags.int, g.tags.bool]
    if name in FLOAT_OPERATIONS or name in COMPARISONS:
        tags.append(g.tags.float)
    elif name not in INT_OPERATIONS:
        return False
    first = has_tag(g, a, *tags)
    return first and g.both(first, has_tag(g, b, *tags))


def operate(g: Emitter, name: str, left: Value, right: Value) -> Value:
    a, b = g.real(left), g.real(right)

    def on_ints() -> Value:
        if name in COMPARISONS:
            return g.boolean(compare(g, name, as_int(g, a), as_int(g, b)))
        if name == "truediv":
            return _on_floats(g, name, a, b, exactly=True)
        return _on_ints(g, name, as_int(g, a), as_int(g, b))

    if name in BITWISE:
        bools = g.both(has_tag(g, a, g.tags.bool), has_tag(g, b, g.tags.bool))
        return g.choose(bools, lambda: g.make(g.tags.bool, _word(g, name, a, b)), on_ints)
    if name not in FLOAT_OPERATIONS and name not in COMPARISONS:
        return on_ints()
    floats = g.either(has_tag(g, a, g.tags.float), has_tag(g, b, g.tags.float))
    return g.choose(floats, lambda: _on_floats(g, name, a, b, exactly=False), on_ints)


def as_int(g: Emitter, value: Dynamic) -> Dynamic:
    """A value that is an int or a bool, as an int."""
    type = value.type
    if type.only is g.tags.int:
        return value
    bounds = min(type.low, 0), max(type.high, 1)
    ints = Type(frozenset([g.tags.int]), *bounds)
    if ints.is_word:
        return Dynamic(ints, value.bits)
    return Dynamic(ints, value.bits, wide=wide(g, Dynamic(ints, value.bits, g.tag_of(value))))


def wide(g: Emitter, a: Dynamic) -> str:
    if a.wide:
        return a.wide
    if a.type.is_word:
        return g.op(f"{'zext' if a.type.low >= 0 else 'sext'} i64 {a.bits} to i128")
    high = g.op(f"sext i64 {g.op(f'ashr i64 {a.tag}, {layout.TAG_BITS}')} to i128")
    return g.op(f"add i128 {g.op(f'shl i128 {high}, 64')}, {g.op(f'sext i64 {a.bits} to i128')}")


def within(g: Emitter, a: Dynamic, bounds: tuple[int, int]) -> Condition:
    low, high = bounds
    if a.type.fits(bounds):
        return True
    if a.type.fits(SIGNED) and SIGNED[0] <= low and high <= SIGNED[1]:
        return g.compare("ule", g.add(a.bits, layout.signed(-low)), layout.signed(high - low))
    if bounds == SIGNED and a.tag is not None:
        return g.compare("eq", a.tag, layout.INT)
    return g.op(f"icmp ule i128 {g.op(f'sub i128 {wide(g, a)}, {low}')}, {high - low}")


def signed_word(g: Emitter, value: Value) -> Operand:
    """An int or a bool that must fit a signed word."""
    a = as_int(g, g.real(value))
    g.require(within(g, a, SIGNED), TOO_LARGE)
    return a.bits


def is_nonzero(g: Emitter, a: Dynamic) -> Condition:
    if a.type.low > 0 or a.type.high < 0:
        return True
    return g.compare("ne", a.bits, 0) if a.type.is_word else g.op(f"icmp ne i128 {wide(g, a)}, 0")


def compare(g: Emitter, name: str, a: Dynamic, b: Dynamic) -> Condition:
    both = a.type.union(b.type)
    if name not in ("eq", "ne"):
        holds = getattr(operator, name)
        ends = {holds(a.type.low, b.type.high), holds(a.type.high, b.type.low)}
        if len(ends) == 1:
            return bool(ends.pop())
        name = ("u" if both.is_word and not both.fits(SIGNED) else "s") + name
    if both.is_word:
        return g.compare(name, a.bits, b.bits)
    return g.op(f"icmp {name} i128 {wide(g, a)}, {wide(g, b)}")


def _word(g: Emitter, instruction: str, a: Dynamic, b: Dynamic) -> str:
    return g.op(f"{instruction} i64 {a.bits}, {b.bits}")


def _ints(g: Emitter, low: int, high: int) -> Type:
    return Type(frozenset([g.tags.int]), low, high)


def _from_wide(g: Emitter, result: str, low: int, high: int) -> Dynamic:
    value = Dynamic(
        _ints(g, low, high), g.op(f"trunc i128 {result} to i64"), wide=result, loose=True
    )
    g.require(within(g, value, WIDE), TOO_WIDE)
    value.type = _ints(g, max(low, WIDE[0]), min(high, WIDE[1]))
    return value


def _stayed_within(g: Emitter, bounds: tuple[int, int], if_unseen: bool) -> bool:
    """Whether to assume that this operation's result has some bounds."""
    seen = g.seen()
    return seen.type.fits(bounds) if seen and seen.type else g.optimising and if_unseen


def _on_ints(g: Emitter, name: str, a: Dynamic, b: Dynamic) -> Value:
    if name in RING:
        return _ring(g, name, a, b)
    if name in BITWISE:
        return _bitwise(g, name, a, b)
    if name in ("floordiv", "mod"):
        return _divide(g, name, a, b)
    count = _shift_count(g, a, b, name == "lshift")
    return _shift_left(g, a, count) if name == "lshift" else _shift_right(g, a, count)


def _ring(g: Emitter, name: str, a: Dynamic, b: Dynamic) -> Value:
    ends = [RING[name](x, y) for x in a.type[1:] for y in b.type[1:]]
    type = _ints(g, min(ends), max(ends))
    if type.is_word:
        return Dynamic(type, _word(g, f"{name} nsw" if _all_signed(a, b, type) else name, a, b))
    if a.type.union(b.type).fits(SIGNED) and _stayed_within(g, SIGNED, if_unseen=True):
        checked = f"{{i64, i1}} @llvm.s{name}.with.overflow.i64"
        g.module.declare(f"{checked}(i64, i64)")
        pair = g.op(f"call {checked}(i64 {a.bits}, i64 {b.bits})")
        g.require(g.negate(g.op(f"extractvalue {{i64, i1}} {pair}, 1")))
        bits = g.op(f"extractvalue {{i64, i1}} {pair}, 0")
        return g.integer(bits, max(type.low, SIGNED[0]), min(type.high, SIGNED[1]))
    if type.fits((-(1 << 127), (1 << 127) - 1)):
        result = g.op(f"{name} i128 {wide(g, a)}, {wide(g, b)}")
    else:
        result = g.op(f"call i128 @multiply(i128 {wide(g, a)}, i128 {wide(g, b)})")
    return _from_wide(g, result, type.low, type.high)


def _all_signed(a: Dynamic, b: Dynamic, result: Type) -> bool:
    return a.type.union(b.type).union(result).fits(SIGNED)


def _bitwise(g: Emitter, name: str, a: Dynamic, b: Dynamic) -> Value:
    both = a.type.union(b.type)
    top = 1 << max(both.high, ~both.low, 0).bit_length()
    low, high = 0 if both.low >= 0 else -top, top - 1
    if name == "and" and (masks := [each.type.high for each in (a, b) if each.type.low >= 0]):
        low, high = 0, min(masks)
    if _ints(g, low, high).is_word:
        return Dynamic(_ints(g, low, high), _word(g, name, a, b))
    return _from_wide(g, g.op(f"{name} i128 {wide(g, a)}, {wide(g, b)}"), low, high)


def _shift_count(g: Emitter, a: Dynamic, count: Dynamic, left: bool) -> Dynamic:
    """A count from 0 to 127. A larger one would shift all bits out, as 127 does."""
    seen = g.sample("count", count)
    if count.type.fits((0, 63)):
        return count
    if seen and seen.least >= 0 and seen.most < 64 and seen.type and seen.type.fits(SIGNED):
        most = 52 if left and seen.most <= 52 and a.type.high > 1 else 63
        g.require(within(g, count, (0, most)))
        return Dynamic(_ints(g, 0, most), count.bits)
    bits = signed_word(g, count)
    g.require(g.compare("sge", bits, 0), raises(ValueError))
    return Dynamic(_ints(g, 0, 127), g.select(g.compare("ult", bits, 127), bits, 127))


def _shift_left(g: Emitter, a: Dynamic, count: Dynamic) -> Value:
    ends = [x << n for x in a.type[1:] for n in count.type[1:]]
    type = _ints(g, min(ends), max(ends))
    if count.type.high < 64 and type.is_word:
        return Dynamic(type, _word(g, "shl", a, count))
    for bounds, back in (SIGNED, "ashr"), (UNSIGNED, "lshr"):
        # A set of bits is often shifted by a constant and masked, which is as quick in 128 bits.
        is_worth_it = count.type.high < 64 and (bounds == SIGNED or count.type.low == 0)
        if is_worth_it and a.type.fits(bounds) and _stayed_within(g, bounds, if_unseen=False):
            bits = _word(g, "shl", a, count)
            g.require(g.compare("eq", g.op(f"{back} i64 {bits}, {count.bits}"), a.bits))
            return g.integer(bits, *bounds)
    before, places = wide(g, a), wide(g, count)
    result = g.op(f"shl i128 {before}, {places}")
    if not type.fits((-(1 << 127), (1 << 127) - 1)):
        back = g.op(f"ashr i128 {result}, {places}")
        g.require(g.op(f"icmp eq i128 {back}, {before}"), TOO_WIDE)
    return _from_wide(g, result, type.low, type.high)


def _shift_right(g: Emitter, a: Dynamic, count: Dynamic) -> Value:
    ends = [x >> n for x in a.type[1:] for n in count.type[1:]]
    if a.type.is_word and count.type.high < 64:
        bits = _word(g, "lshr" if a.type.low >= 0 else "ashr", a, count)
        return Dynamic(_ints(g, min(ends), max(ends)), bits)
    return _from_wide(g, g.op(f"ashr i128 {wide(g, a)}, {wide(g, count)}"), min(ends), max(ends))


def _divide(g: Emitter, name: str, a: Dynamic, b: Dynamic) -> Value:
    g.require(is_nonzero(g, b), raises(ZeroDivisionError))

    def in_general() -> Value:
        x, y = wide(g, a), wide(g, b)
        quotient = g.op(f"call i128 @floor_divide(i128 {x}, i128 {y})")
        if name == "floordiv":
            most = max(a.type.high, -a.type.low)
            return _from_wide(g, quotient, -most, most)
        rest = g.op(f"sub i128 {x}, {g.op(f'mul i128 {quotient}, {y}')}")
        return _from_wide(g, rest, min(b.type.low, 0), max(b.type.high, 0))

    def by_positive() -> Value:
        if a.type.low >= 0:
            bits: Operand = _word(g, "urem" if name == "mod" else "udiv", a, b)
        elif isinstance(b.bits, int) and b.bits.bit_count() == 1:
            shift = b.bits.bit_length() - 1
            bits = g.op(
                f"and i64 {a.bits}, {b.bits - 1}"
                if name == "mod"
                else f"ashr i64 {a.bits}, {shift}"
            )
        else:  # for a negative a, a // b is ~(~a // b)
            sign = g.op(f"ashr i64 {a.bits}, 63")
            bits = g.op(f"udiv i64 {g.op(f'xor i64 {a.bits}, {sign}')}, {b.bits}")
            bits = g.op(f"xor i64 {bits}, {sign}")
            if name == "mod":
                bits = g.op(f"sub i64 {a.bits}, {g.op(f'mul i64 {bits}, {b.bits}')}")
        if name == "mod":
            return g.integer(bits, 0, max(b.type.high - 1, 0))
        least = max(b.type.low, 1)
        return g.integer(bits, min(a.type.low // least, 0), max(a.type.high // least, 0))

    if not a.type.is_word or not b.type.is_word or not (b.type.fits(SIGNED) or a.type.low >= 0):
        return in_general()
    positive = b.type.low >= 0 or g.compare("sgt", b.bits, 0)
    return g.choose(positive, by_positive, in_general, LIKELY)


def from_double(g: Emitter, number: Operand) -> Dynamic:
    return g.make(g.tags.float, g.op(f"bitcast double {number} to i64"))


def as_double(g: Emitter, a: Dynamic, exactly: bool = False) -> Operand:
    """An int, bool or float as a double. Python rounds an int, except to divide it by another."""
    is_float = has_tag(g, a, g.tags.float)
    itself = g.op(f"bitcast i64 {a.bits} to double")
    if is_float is True:
        return itself
    number = as_int(g, a)
    if not exactly and number.type.fits(UNSIGNED):
        return g.select(is_float, itself, g.op(f"uitofp i64 {a.bits} to double"), "double")
    g.require(g.either(is_float, within(g, number, EXACT if exactly else SIGNED)), INEXACT)
    return g.select(is_float, itself, g.op(f"sitofp i64 {a.bits} to double"), "double")


def _on_floats(g: Emitter, name: str, a: Dynamic, b: Dynamic, exactly: bool) -> Value:
    x, y = as_double(g, a, exactly), as_double(g, b, exactly)
    if name in COMPARISONS:
        # Rounding an int keeps its order with every float but the one that it is rounded to.
        ints = [each for each in (a, b) if has_tag(g, each, g.tags.float) is not True]
        rounded = (
            g.both(has_tag(g, n, g.tags.int), g.negate(within(g, as_int(g, n), EXACT)))
            for n in ints
        )
        g.require(g.negate(g.both(g.any_of(rounded), g.op(f"fcmp oeq double {x}, {y}"))), INEXACT)
        return g.boolean(g.op(f"fcmp {'une' if name == 'ne' else 'o' + name} double {x}, {y}"))
    if name == "truediv":
        g.require(g.op(f"fcmp une double {y}, 0.0"), raises(ZeroDivisionError))
    return from_double(g, g.op(f"{FLOAT_OPERATIONS[name]} double {x}, {y}"))


def truncate(g: Emitter, a: Dynamic) -> Value:
    """The int of a float."""
    x = as_double(g, a)
    small = g.both(g.op(f"fcmp olt double {x}, 9.0e18"), g.op(f"fcmp ogt double {x}, -9.0e18"))
    g.require(small, TOO_LARGE)
    return g.integer(g.op(f"fptosi double {x} to i64"))
