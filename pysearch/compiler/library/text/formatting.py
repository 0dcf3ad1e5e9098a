"""Values written as text: `str`, `repr` and `format`."""

import enum

from ...primitives import (
    Value,
    allocate,
    fill,
    from_payload,
    implements,
    methods,
    shared,
    trap,
)
from ..numbers import is_finite, is_negative, scaled
from ..objects import integer
from .strings import finished, string, write


def numeral(digit: int) -> Value:
    return from_payload(str, digit + (48 if digit < 10 else 87))


@shared
def in_decimal(number: int) -> Value:
    if 0 <= number < 10:
        return numeral(number)
    size, count = abs(number), 1 + (number < 0)
    while size >= 10:
        size, count = size // 10, count + 1
    result, size = allocate(str, count), abs(number)
    for at in range(count - 1, -1, -1):
        fill(result, at, "-" if at == 0 and number < 0 else numeral(size % 10))
        size //= 10
    return result


def in_bits(number: int, bits: int, prefix: Value) -> Value:
    """A number in the base whose digits have that many bits."""
    size = abs(number)
    count = (size.bit_length() + bits - 1) // bits or 1
    result = allocate(str, (number < 0) + len(prefix) + count)
    start = write(result, write(result, 0, "-") if number < 0 else 0, prefix)
    for at in range(start + count - 1, start - 1, -1):
        fill(result, at, numeral(size & (1 << bits) - 1))
        size >>= bits
    return finished(result)


implements(bin)(lambda number, /: in_bits(integer(number), 1, "0b"))
implements(oct)(lambda number, /: in_bits(integer(number), 3, "0o"))
implements(hex)(lambda number, /: in_bits(integer(number), 4, "0x"))


@shared
def fixed(x: float, digits: int) -> Value:
    """The size of a float, with that many digits after the point."""
    if not is_finite(x):
        return "nan" if x != x else "inf"
    text = in_decimal(scaled(x, digits))
    text = "0" * (digits + 1 - len(text)) + text
    return text[:-digits] + "." + text[-digits:] if digits else text


@shared
def shortest(x: float) -> Value:
    """The size of a float in the fewest digits that give it back, if there are at most fifteen."""
    if not is_finite(x):
        return fixed(x, 0)
    if x == 0 or 1e-4 <= abs(x) < 1e14:
        for digits in range(1, 19):
            if scaled(x, digits) < 10**15 and float(scaled(x, digits)) / 10.0**digits == abs(x):
                return fixed(x, digits)
    trap("writes a float that needs an exponent or many digits")


@shared
def quoted(text: Value) -> Value:
    for each in text:
        if not " " <= each <= "~" or each == "'" or each == "\\":
            trap("writes the repr of a string that needs escapes")
    return "'" + text + "'"


@implements(repr)
def repr_(value: Value, /) -> Value:
    if value is None or type(value) is bool:
        return "None" if value is None else "True" if value else "False"
    if type(value) is int:
        return in_decimal(value)
    return string(value.__repr__())


@implements(str)
def str_(object: Value = "") -> Value:
    if type(object) is str:
        return object
    return in_decimal(object) if type(object) is int else string(object.__str__())


@implements(format)
def format_(value: Value, spec: Value = "", /) -> Value:
    if (type(value) is str or type(value) is int) and spec == "":
        return str(value)
    return string(value.__format__(string(spec)))


class Specification:
    """The parts of `[[fill]align][sign][#][0][width][,][.precision][type]`."""

    __slots__ = "align alternate at filler grouping kind precision sign text width".split()  # noqa: SIM905

    def __init__(self, text: Value, numeric: bool) -> None:
        self.text, self.at = text, 0
        filler = ""
        if len(text) > 1 and text[1] in "<>=^":
            filler, self.at = text[0], 1
        align, self.sign, self.alternate = self.take("<>=^"), self.take("+- "), self.take("#")
        zero = "" if filler else self.take("0")
        self.filler = filler or zero or " "
        self.align = align or ("<" if not numeric else "=" if zero else ">")
        self.width, self.grouping = self.number(0), self.take(",_")
        self.precision = self.number(-2) if self.take(".") else -1
        self.kind = text[self.at :]
        self.require(self.precision != -2)

    def take(self, characters: Value) -> Value:
        if self.at == len(self.text) or self.text[self.at] not in characters:
            return ""
        self.at += 1
        return self.text[self.at - 1]

    def number(self, default: int) -> int:
        while digit := self.take("0123456789"):
            default = max(default, 0) * 10 + ord(digit) - 48
        return default

    def require(self, condition: Value) -> None:
        if not condition:
            trap("formats a value in an unusual way")

    def aligned(self, sign: Value, body: Value) -> Value:
        margin = max(0, self.width - len(sign) - len(body))
        if self.align == "=":
            return sign + self.filler * margin + body
        left = 0 if self.align == "<" else margin // 2 if self.align == "^" else margin
        return self.filler * left + sign + body + self.filler * (margin - left)

    def signed(self, negative: bool, prefix: Value, body: Value) -> Value:
        if self.grouping:
            self.require(self.filler != "0" and self.kind in "df")
            for at in range((body + ".").index(".") - 3, 0, -3):
                body = body[:at] + self.grouping + body[at:]
        return self.aligned(
            ("-" if negative else "" if self.sign == "-" else self.sign) + prefix, body
        )


@methods(object)
class Object:
    def __repr__(self) -> Value:
        if self is not None:
            trap("writes the repr of an object")
        return "None"

    def __str__(self) -> Value:
        return repr(self)

    def __format__(self, spec: Value) -> Value:
        if spec:
            raise TypeError
        return str(self)


@methods(enum.Enum)
class Member:
    def __repr__(self: Value) -> Value:
        return f"<{type(self).__name__}.{self._name_}: {self._value_!r}>"

    def __str__(self: Value) -> Value:
        return type(self).__name__ + "." + self._name_

    def __format__(self, spec: Value) -> Value:
        return format(str(self), spec)


@methods(list, tuple)
class Sequence:
    def __repr__(self: Value) -> Value:
        inside = ", ".join([repr(each) for each in self])
        if type(self) is list:
            return "[" + inside + "]"
        return "(" + inside + (",)" if len(self) == 1 else ")")


@methods(dict)
class Mapping:
    def __repr__(self: Value) -> Value:
        return "{" + ", ".join([repr(key) + ": " + repr(self[key]) for key in self]) + "}"


@methods(str)
class String:
    def __repr__(self) -> Value:
        return quoted(self)

    def __str__(self) -> Value:
        return self

    def __format__(self: Value, text: Value) -> Value:
        spec = Specification(text, False)
        spec.require(spec.kind in "s" and spec.align != "=")
        spec.require(not (spec.sign or spec.alternate or spec.grouping))
        return spec.aligned("", self if spec.precision < 0 else self[: spec.precision])


@methods(int)
class Integer:
    def __repr__(self) -> Value:
        return repr(self)

    def __format__(self: Value, text: Value) -> Value:
        if not text:
            return str(self)
        spec = Specification(text, True)
        if spec.kind == "f" or spec.kind == "%":
            return format(float(self), text)
        spec.require(len(spec.kind) < 2 and spec.kind in "dboxX" and spec.precision < 0)
        if spec.kind in "d":
            return spec.signed(self < 0, "", in_decimal(abs(self)))
        body = in_bits(abs(self), 1 if spec.kind == "b" else 3 if spec.kind == "o" else 4, "")
        prefix = "0" + spec.kind if spec.alternate else ""
        return spec.signed(self < 0, prefix, body.upper() if spec.kind == "X" else body)


@methods(float)
class Float:
    def __repr__(self: Value) -> Value:
        return "-" + shortest(self) if is_negative(self) and self == self else shortest(self)

    def __format__(self: Value, text: Value) -> Value:
        spec = Specification(text, True)
        spec.require(not spec.alternate and (is_finite(self) or not spec.grouping))
        digits = 6 if spec.precision < 0 else spec.precision
        if spec.kind == "%":
            body = fixed(self * 100, digits) + "%"
        else:
            spec.require(spec.kind == "f" or (not spec.kind and spec.precision < 0))
            body = fixed(self, digits) if spec.kind else shortest(self)
        return spec.signed(is_negative(self) and self == self, "", body)
