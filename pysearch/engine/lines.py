"""Working on every direction of a bitboard at once."""

from collections.abc import Callable


def in_any_direction(function: Callable[..., int], steps: tuple[int, ...], *boards: int) -> int:
    """The union of `function(*boards, step)` over the steps.

    Compiled, it is one call on a vector of all the steps. So the function may use only the
    operators `& | ^ ~ << >> + - *`, and other functions that do the same.
    """
    union = 0
    for step in steps:
        union |= function(*boards, step)
    return union
