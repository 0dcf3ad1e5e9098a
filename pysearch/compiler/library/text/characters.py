"""Letter case and classes of character, which trap outside ASCII."""

from ...primitives import (
    Value,
    allocate,
    fill,
    from_payload,
    implements,
    is_character,
    item,
    methods,
    payload,
    size,
    trap,
)
from ..objects import integer

CASE_BIT = 32


def ascii_code(each: Value) -> int:
    if payload(each) > 127:
        trap("asks for the case or class of a character outside ASCII")
    return payload(each)


def is_upper(each: Value) -> bool:
    return 65 <= ascii_code(each) <= 90


def is_lower(each: Value) -> bool:
    return 97 <= ascii_code(each) <= 122


def is_letter(each: Value) -> bool:
    return 97 <= ascii_code(each) | CASE_BIT <= 122


def is_digit(each: Value) -> bool:
    return 48 <= ascii_code(each) <= 57


def is_space(each: Value) -> bool:
    return 9 <= ascii_code(each) <= 13 or 28 <= payload(each) <= 32


def is_alphanumeric(each: Value) -> bool:
    return is_letter(each) or is_digit(each)


def flipped(each: Value, wanted: Value) -> Value:
    return from_payload(str, payload(each) ^ CASE_BIT * wanted(each))


def recased(text: Value, wanted: Value) -> Value:
    """The string with the other case for each letter that is `wanted`."""
    if is_character(text):
        return flipped(text, wanted)
    result = allocate(str, size(text))
    for i in range(size(text)):
        fill(result, i, flipped(item(text, i), wanted))
    return result


def wholly(text: Value, test: Value) -> Value:
    """Whether there are characters, and all pass the test."""
    if is_character(text):
        return test(text)
    return size(text) > 0 and all(test(each) for each in text)


def only_case(text: Value, case: Value, other: Value) -> Value:
    if is_character(text):
        return case(text)
    return any(case(each) for each in text) and not any(other(each) for each in text)


@methods(str)
class Characters:
    def upper(self) -> Value:
        return recased(self, is_lower)

    def lower(self) -> Value:
        return recased(self, is_upper)

    casefold = lower

    def swapcase(self) -> Value:
        return recased(self, is_letter)

    def capitalize(self: Value) -> Value:
        return self[:1].upper() + self[1:].lower()

    def title(self: Value) -> Value:
        pairs = zip(" " + self, self)  # noqa: B905
        return "".join([b.lower() if is_letter(a) else b.upper() for a, b in pairs])

    def isupper(self) -> Value:
        return only_case(self, is_upper, is_lower)

    def islower(self) -> Value:
        return only_case(self, is_lower, is_upper)

    def istitle(self: Value) -> Value:
        return any(is_letter(each) for each in self) and self == self.title()

    def isalpha(self) -> Value:
        return wholly(self, is_letter)

    def isdigit(self) -> Value:
        return wholly(self, is_digit)

    isdecimal = isnumeric = isdigit

    def isalnum(self) -> Value:
        return wholly(self, is_alphanumeric)

    def isspace(self) -> Value:
        return wholly(self, is_space)

    def isascii(self: Value) -> bool:
        return all(payload(each) < 128 for each in self)

    def isprintable(self: Value) -> bool:
        return all(32 <= ascii_code(each) < 127 for each in self)

    def isidentifier(self: Value) -> Value:
        return self.replace("_", "a").isalnum() and not is_digit(self[0])


@implements(chr)
def chr_(number: Value, /) -> Value:
    point = integer(number)
    if not -(1 << 31) <= point < 1 << 31:
        trap("asks for a character whose number is huge")
    if not 0 <= point <= 0x10FFFF:
        raise ValueError
    return from_payload(str, point)
