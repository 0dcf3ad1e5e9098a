"""The FORMAT directives that turn one argument into text.

Each takes the directive, the argument, and then the directive's parameters in order.
"""

from collections.abc import Callable
from decimal import MAX_EMAX, MAX_PREC, ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal

from lisp.common.library.arithmetic import integer
from lisp.common.library.characters import digits, letter
from lisp.common.library.directives import Directive
from lisp.common.library.numerals import cardinal, ordinal, roman
from lisp.common.runtime.data import Value, character, size
from lisp.common.runtime.numeric import NUMBERS, decimal, single
from lisp.common.runtime.printer import CHARACTER_NAMES, show, with_point

_EXACT = Context(MAX_PREC, Emax=MAX_EMAX)
SPACE, COMMA = character(" "), character(",")


def _text(
    d: Directive, text: str, width: int = 0, step: int = 1, least: int = 0, pad: Value = SPACE
) -> str:
    """The formatter has printed the argument already, since that takes the environment."""
    short = max(integer(width) - len(text) - size(least), 0)
    padding = letter(pad) * size(least + -(-short // step) * step)
    return padding + text if d.at else text + padding


def _right(text: str, width: int, pad: Value) -> str:
    return text.rjust(size(max(integer(width), 0)), letter(pad))


def _sign(d: Directive, value: Value) -> str:
    return "-" if value < 0 else "+" if d.at else ""


def _in_radix(
    d: Directive,
    value: Value,
    radix: Value = None,
    width: int = 0,
    pad: Value = SPACE,
    comma: Value = COMMA,
    group: int = 3,
) -> str:
    if radix is None:
        return (roman if d.at else ordinal if d.colon else cardinal)(integer(value))
    if type(value) is not int:
        return _right(show(value, escape=False), width, pad)
    text, rest = (show(abs(value)), 0) if radix == 10 or not value else ("", abs(value))
    while rest:
        rest, digit = divmod(rest, len(digits(radix)))
        text = digits(radix)[digit] + text
    if d.colon:
        ends = range(len(text), 0, -max(size(group), 1))
        text = letter(comma).join([text[max(end - group, 0) : end] for end in reversed(ends)])
    return _right(_sign(d, value) + text, width, pad)


def _integer_in(radix: int) -> Callable[..., str]:
    return lambda d, value, width=0, pad=SPACE, comma=COMMA, group=3: _in_radix(
        d, value, radix, width, pad, comma, group
    )


def _rounded(number: Decimal, shift: int, tie: str) -> int:
    return int(number.scaleb(shift, _EXACT).to_integral_value(tie))


def _decimals(value: Value, places: int | None, scale: int = 0) -> str:
    """A number's size with so many places. CLISP rounds a tie down, but up to a whole number."""
    magnitude = abs(value if isinstance(value, float) else single(value))
    shortest = decimal(magnitude).scaleb(scale)
    if places is None:
        return with_point(f"{shortest.normalize():f}")
    rounded = _rounded(shortest, size(places), ROUND_HALF_UP)
    carries = not show(rounded).removeprefix("1").strip("0") and rounded > 1  # as 0.95 does to 1.0
    if shortest.as_tuple().exponent < -places and not carries:  # type: ignore[operator]
        tie = ROUND_HALF_DOWN if places else ROUND_HALF_UP
        rounded = _rounded(Decimal(magnitude), scale + places, tie)
    text = show(rounded).zfill(places + 1)
    return f"{text[: len(text) - places]}.{text[len(text) - places :]}"


def _fixed(
    d: Directive,
    value: Value,
    width: int | None = None,
    places: int | None = None,
    scale: int = 0,
    overflow: Value = None,
    pad: Value = SPACE,
) -> str:
    if type(value) not in NUMBERS:
        return _right(show(value, escape=False), width or 0, SPACE)
    sign, text = _sign(d, value), _decimals(value, places, scale)
    if width is None:
        return sign + text
    if places is None and len(sign + text) > width:
        whole = len(sign + text.partition(".")[0].lstrip("0"))
        text = _decimals(value, max(width - whole - 1, int(whole == len(sign))), scale).rstrip("0")
        text += "0" * (text.endswith(".") and (len(sign + text) < width or text == "0."))
    if len(sign + text) > width and text.startswith("0.") and len(text) > 2:
        text = text[1:]
    if len(sign + text) > width and overflow is not None:
        return letter(overflow) * size(width)
    return _right(sign + text, width, pad)


def _money(
    d: Directive, value: Value, places: int = 2, whole: int = 1, width: int = 0, pad: Value = SPACE
) -> str:
    if type(value) not in NUMBERS:
        return _right(show(value, escape=False), places, SPACE)
    sign, text = (
        _sign(d, value),
        _decimals(value, places).lstrip("0").zfill(size(whole) + 1 + places),
    )
    return (
        sign + _right(text, width - len(sign), pad) if d.colon else _right(sign + text, width, pad)
    )


def _character(d: Directive, value: Value) -> str:
    text = letter(value)
    return CHARACTER_NAMES.get(text, text) if d.colon else show(value) if d.at else text


def _plural(d: Directive, value: Value) -> str:
    one, many = ("y", "ies") if d.at else ("", "s")
    return one if type(value) is int and value == 1 else many


FIELDS: dict[str, Callable[..., str]] = {
    **dict.fromkeys("ASW", _text),
    **{name: _integer_in(radix) for name, radix in zip("BODX", (2, 8, 10, 16), strict=True)},
    "R": _in_radix,
    "F": _fixed,
    "$": _money,
    "C": _character,
    "P": _plural,
}
