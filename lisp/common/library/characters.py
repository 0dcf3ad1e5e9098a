"""Characters."""

import sys
from collections.abc import Callable, Sequence

from lisp.common.library.arithmetic import ORDERS, define_order
from lisp.common.runtime.data import (
    Character,
    Value,
    WrongType,
    character,
    expect,
    natural,
    string,
    text_of,
    truth,
)
from lisp.common.runtime.operators import function
from lisp.common.runtime.printer import CHARACTER_NAMES

_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def letter(value: Value) -> str:
    text: str = expect(value, Character, "a character").text
    return text


def recased(text: str, change: Callable[[str], str]) -> str:
    """Text in another case, a character for a character: ß stays ß."""
    return "".join([new if len(new := change(old)) == 1 else old for old in text])


def _letters(many: Sequence[Value]) -> list[str]:
    return [*map(letter, many)]


def _capitals(many: Sequence[Value]) -> str:
    return recased("".join(_letters(many)), str.upper)


for _sign, _word, _holds in ORDERS:
    define_order(f"CHAR{_sign}", _holds, _letters)
    define_order(f"CHAR-{_word}", _holds, _capitals)

function("CHAR-CODE CHAR-INT")(lambda c: ord(letter(c)))
function("CHAR-UPCASE")(lambda c: character(recased(letter(c), str.upper)))
function("CHAR-DOWNCASE")(lambda c: character(recased(letter(c), str.lower)))
function("ALPHA-CHAR-P")(lambda c: truth(letter(c).isalpha()))
function("ALPHANUMERICP")(lambda c: truth(letter(c).isalnum()))
function("UPPER-CASE-P")(lambda c: truth(letter(c).isupper()))
function("LOWER-CASE-P")(lambda c: truth(letter(c).islower()))
function("BOTH-CASE-P")(lambda c: truth(letter(c).isupper() or letter(c).islower()))
function("GRAPHIC-CHAR-P")(lambda c: truth(letter(c).isprintable()))


@function("CODE-CHAR")
def code_char(code: Value) -> Value:
    if natural(code) > sys.maxunicode:
        raise WrongType(code, "the code of a character")
    return character(chr(code))


@function("CHARACTER")
def to_character(value: Value) -> Value:
    if len(text := text_of(value)) != 1:
        raise WrongType(value, "one character long")
    return character(text)


@function("CHAR-NAME")
def char_name(c: Value) -> Value:
    return string(CHARACTER_NAMES[c.text]) if letter(c) in CHARACTER_NAMES else None


def digits(radix: Value) -> str:
    if not 2 <= natural(radix) <= len(_DIGITS):
        raise WrongType(radix, "a radix from 2 to 36")
    return _DIGITS[:radix]


@function("DIGIT-CHAR-P")
def digit_char_p(c: Value, radix: Value = 10) -> Value:
    weight = digits(radix).find(recased(letter(c), str.upper))
    return None if weight < 0 else weight


@function("DIGIT-CHAR")
def digit_char(weight: Value, radix: Value = 10) -> Value:
    return character(digits(radix)[weight]) if natural(weight) < len(digits(radix)) else None
