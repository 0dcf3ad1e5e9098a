"""Strings. Most of these take a symbol or a character as one."""

import operator
import re
from collections.abc import Callable
from itertools import takewhile

from lisp.common.library.arithmetic import ORDERS
from lisp.common.library.characters import digits, letter, recased
from lisp.common.library.sequences import bounds, elements
from lisp.common.runtime.data import (
    MISSING,
    String,
    Value,
    character,
    contents,
    size,
    string,
    text_of,
    truth,
)
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.operators import function, given
from lisp.common.runtime.printer import brief
from lisp.common.runtime.world import World


@function("STRING")
def to_string(value: Value) -> Value:
    return value if type(value) is String else string(text_of(value))


@function("MAKE-STRING")
def make_string(
    count: Value, *, initial_element: Value = MISSING, element_type: Value = None
) -> Value:
    return string(letter(given(initial_element, character("\0"))) * size(count))


def _define_comparison(name: str, holds: Callable[[str, str], bool], fold: bool) -> None:
    def part(value: Value, start: Value, end: Value) -> str:
        text = text_of(value)
        text = text if start == 0 and end is None else text[bounds(text, start, end)]
        return recased(text, str.upper) if fold else text

    @function(name)
    def compare(
        a: Value,
        b: Value,
        *,
        start1: Value = 0,
        end1: Value = None,
        start2: Value = 0,
        end2: Value = None,
    ) -> Value:
        left, right = part(a, start1, end1), part(b, start2, end2)
        if holds is operator.eq:
            return truth(left == right)
        agreeing = takewhile(bool, map(operator.eq, left, right))
        return start1 + sum(agreeing) if holds(left, right) else None


for _sign, _word, _holds in ORDERS:
    _define_comparison(f"STRING{_sign}", _holds, fold=False)
    _define_comparison(f"STRING-{_word}", _holds, fold=True)


def capitalized(text: str, words: int = 0) -> str:
    """Lower case, but for the first letter of each word, or of the first so many."""
    lower = recased(text, str.lower)
    return re.sub(r"(?<![^\W_])[^\W_]", lambda at: recased(at[0], str.upper), lower, count=words)


def _define_recasing(name: str, change: Callable[[str], str]) -> None:
    @function(name)
    def recase(value: Value, *, start: Value = 0, end: Value = None) -> Value:
        text = text_of(value)
        part = bounds(text, start, end)
        return string(text[:start] + change(text[part]) + text[part.stop :])


_define_recasing("STRING-UPCASE", lambda text: recased(text, str.upper))
_define_recasing("STRING-DOWNCASE", lambda text: recased(text, str.lower))
_define_recasing("STRING-CAPITALIZE", capitalized)


def _define_trim(name: str, strip: Callable[[str, str], str]) -> None:
    @function(name)
    def trim(unwanted: Value, value: Value) -> Value:
        return string(strip(text_of(value), "".join(map(letter, elements(unwanted)))))


_define_trim("STRING-TRIM", str.strip)
_define_trim("STRING-LEFT-TRIM", str.lstrip)
_define_trim("STRING-RIGHT-TRIM", str.rstrip)


@function("PARSE-INTEGER", multivalued=True)
def parse_integer(
    env: World,
    value: Value,
    *,
    start: Value = 0,
    end: Value = None,
    radix: Value = 10,
    junk_allowed: Value = None,
) -> Value:
    text = contents(value)
    text = text[: bounds(text, start, end).stop]
    pattern = re.compile(rf"\s*([-+]?)([{digits(radix)}]*)", re.ASCII | re.IGNORECASE)
    match = pattern.match(text, start)
    assert match  # every part of the pattern may be empty
    if junk_allowed is None and (not match[2] or text[match.end() :].strip()):
        raise ProgramError(
            f"PARSE-INTEGER: {brief(value)} is not the text of an integer", kind="PARSE-ERROR"
        )
    whole = 0
    for digit in match[2]:  # `int` alone stops at 4,300 digits
        whole = whole * radix + int(digit, radix)
    result = None if not match[2] else -whole if match[1] == "-" else whole
    return env.values(result, len(text) if junk_allowed is None else match.end())
