"""Integers in English words and in Roman numerals, for FORMAT's ~R."""

import re

from lisp.common.runtime.data import WrongType
from lisp.common.runtime.errors import unsupported

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}
_ORDINALS = {"one": "first", "two": "second", "three": "third", "five": "fifth"}
_ORDINALS |= {"eight": "eighth", "nine": "ninth", "twelve": "twelfth"}
_ROMAN = {"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40}
_ROMAN |= {"X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


def cardinal(n: int) -> str:
    if abs(n) >= 10**15:
        raise unsupported("FORMAT's ~R for a number this large")
    if n < 20:
        return f"minus {cardinal(-n)}" if n < 0 else _UNITS.split()[n]
    for word, scale in _SCALES.items():
        if n >= scale:
            joint = " and " if scale == 100 else ", "
            return f"{cardinal(n // scale)} {word}" + (
                joint + cardinal(n % scale) if n % scale else ""
            )
    return _TENS.split()[n // 10 - 2] + (f"-{cardinal(n % 10)}" if n % 10 else "")


def ordinal(n: int) -> str:
    def last_word(word: re.Match[str]) -> str:
        return _ORDINALS.get(word[0]) or re.sub("y$", "ie", word[0]) + "th"

    return re.sub("[a-z]+$", last_word, cardinal(n).replace(" and ", " "))


def roman(n: int) -> str:
    if not 0 < n < 4000:
        raise WrongType(n, "an integer from 1 to 3999")
    text = ""
    for letters, worth in _ROMAN.items():
        count, n = divmod(n, worth)
        text += letters * count
    return text
