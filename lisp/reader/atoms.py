"""What a token means: a number, a symbol, a string or a character. A bad one is a ValueError."""

import json
import math
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from lisp.reader.forms import Char, Form, Single, Symbol

MAX_DIGITS = 100_000

_NUMBER = re.compile(
    r"""(?P<integer> [+-]?\d++ ) \.?
      | (?P<numerator> [+-]?\d++ ) / (?P<denominator> \d++ )
      | (?P<mantissa> [+-]? (?:\d++\.?\d*+ | \.\d++) )
        (?: (?P<marker>[esfdl]) (?P<power>[+-]?\d+) )?
    """,
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)
_PIECE = re.compile(r"\\(.)|\|((?:[^|\\]|\\.)*)\||(:+)|([^\\|:]+)", re.DOTALL)
_PLAIN = re.compile(r"[!-9;-\[\]-{]+")  # ASCII, with no colon and no escape
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_BASES = {"B": 2, "O": 8, "X": 16}
_STANDARD_PACKAGES = {"CL", "COMMON-LISP", "CL-USER", "COMMON-LISP-USER"}
CHARACTER_NAMES = {
    "NEWLINE": "\n",
    "SPACE": " ",
    "TAB": "\t",
    "RETURN": "\r",
    "PAGE": "\f",
    "BACKSPACE": "\b",
    "RUBOUT": "\x7f",
    "ESCAPE": "\x1b",
    "NULL": "\0",
    "BELL": "\a",
    "LINEFEED": "\n",
    "NUL": "\0",
}


def number(text: str) -> int | Fraction | float | None:
    """The number that a token spells, if it spells one."""
    match = _NUMBER.fullmatch(text)
    if not match:
        return None
    if match["integer"]:
        return _integer(match["integer"])
    if match["numerator"]:
        return _ratio(_integer(match["numerator"]), _integer(match["denominator"]))
    value = float(f"{match['mantissa']}e{match['power'] or 0}")
    if math.isinf(value) or (value == 0 and match["mantissa"].strip("+-.0")):
        raise ValueError("this float is out of range")
    return value if match["marker"] in ("d", "D", "l", "L") else Single(value)


def _integer(digits: str) -> int:
    if len(digits.lstrip("+-")) > MAX_DIGITS:
        raise ValueError(f"this number is over the limit of {MAX_DIGITS:,} digits")
    return int(Decimal(digits))  # `int` alone stops at 4,300 digits


def _ratio(numerator: int, denominator: int) -> int | Fraction:
    if denominator == 0:
        raise ValueError("this ratio divides by zero")
    ratio = Fraction(numerator, denominator)
    return ratio.numerator if ratio.denominator == 1 else ratio


def _radix(text: str) -> int | Fraction:
    match = re.fullmatch(r"#([BOX]|\d+R)([+-]?[0-9A-Z]+)(?:/([0-9A-Z]+))?", text.upper())
    if not match or len(text) > MAX_DIGITS:
        raise ValueError("this is not a number")
    base = _BASES.get(match[1]) or int(match[1][:-1])
    if not 2 <= base <= 36 or any(
        int(d, 36) >= base for d in {*match[2], *(match[3] or "")} - {*"+-"}
    ):
        raise ValueError(f"this is not a number in base {base}")
    return _ratio(int(match[2], base), int(match[3] or "1", base))


def _upcase(text: str) -> str:
    """Upper case, a character for a character: ß stays ß."""
    if text.isascii():
        return text.upper()
    return "".join(c.upper() if len(c.upper()) == 1 else c for c in text)


def _symbol(text: str) -> Symbol:
    if not text.strip("."):
        raise ValueError("dots alone are not a name")
    if _PLAIN.fullmatch(text):
        return Symbol(text.upper())
    parts: list[list[str]] = [[]]
    marker = ""
    for escaped, barred, colons, plain in _PIECE.findall(text):
        if colons:
            parts.append([])
            marker = colons
        else:
            parts[-1].append(_upcase(plain) or escaped or _ESCAPE.sub(r"\1", barred))
    if len(parts) > 2 or not parts[-1]:
        raise ValueError("a colon is out of place in this name")
    *packages, name = map("".join, parts)
    if not packages or not packages[0]:
        return Symbol(name, "KEYWORD" if packages else None)
    package = None if packages[0] in _STANDARD_PACKAGES else packages[0]
    return Symbol(name, package, packages[0] + marker)


@lru_cache(maxsize=4096)
def _atom(text: str) -> Form:
    value = number(text)
    return _symbol(text) if value is None else value


def _char(text: str) -> Char:
    name = text[2:]
    if len(name) > 1 and name.upper() not in CHARACTER_NAMES:
        raise ValueError("no character has this name")
    return Char(CHARACTER_NAMES.get(name.upper(), name))


def _tree(text: str) -> Form:
    """A tree of plain decimals is JSON but for its punctuation."""
    items = ",".join(text.replace("(", " [").replace(")", "] ").split())
    return _JSON.decode(items.replace("[,", "[").replace(",]", "]"))


_JSON = json.JSONDecoder(parse_float=Single)

MEANINGS: dict[str, Callable[[str], Form]] = {
    "ATOM": _atom,
    "STRING": lambda text: _ESCAPE.sub(r"\1", text[1:-1]),
    "CHAR": _char,
    "RADIX": _radix,
    "UNINTERNED": lambda text: Symbol(_symbol(text[2:]).name, "#"),
    "TREE": _tree,
}
