"""Numbers read from text."""

from ...primitives import Value, methods, payload, shared, trap
from ..numbers import EXACT, INFINITY
from .characters import CASE_BIT, is_digit, is_letter

NAN = float("nan")


def unusual() -> Value:
    trap("reads a number that is written in an unusual way")


def natural(text: Value, start: int, base: int) -> int:
    """The value of the digits from `start` on."""
    if start == len(text):
        raise ValueError
    total = 0
    for at in range(start, len(text)):
        each = text[at]
        if not (is_digit(each) or is_letter(each)):
            if each == "_" or payload(each) <= 32:
                unusual()
            raise ValueError
        digit = payload(each) - 48 if is_digit(each) else (payload(each) | CASE_BIT) - 87
        if digit >= base:
            raise ValueError
        total = total * base + digit
    return total


def trimmed(text: Value) -> Value:
    return text.strip(" \t\n") if text and (text[0] <= " " or text[-1] <= " ") else text


@methods(str)
class Parsing:
    def _as_int(self, base: int) -> int:
        if not 2 <= base <= 36:
            unusual()
        text = trimmed(self)
        start = 1 if text and (text[0] == "-" or text[0] == "+") else 0
        prefix = "b" if base == 2 else "o" if base == 8 else "x" if base == 16 else None
        if prefix and len(text) > start + 1 and text[start] == "0":
            start += 2 * (payload(text[start + 1]) | CASE_BIT == payload(prefix))
        return (
            -natural(text, start, base) if start and text[0] == "-" else natural(text, start, base)
        )

    def _as_float(self: Value) -> Value:
        if self == "inf" or self == "-inf":
            return INFINITY if self == "inf" else -INFINITY
        return decimal(trimmed(self).lower())


@shared
def decimal(text: Value) -> Value:
    """Exact where the digits fit a float, since one division then rounds correctly."""
    sign = -1.0 if text[:1] == "-" else 1.0
    if text[:1] == "-" or text[:1] == "+":
        text = text[1:]
    if text == "inf" or text == "infinity" or text == "nan":
        return NAN if text == "nan" else sign * INFINITY
    whole, _, fraction = text.partition(".")
    if "e" in text or len(fraction) > 15:
        unusual()
    digits = natural(whole + fraction, 0, 10)
    return sign * (float(digits) / float(10 ** len(fraction))) if digits <= EXACT else unusual()
