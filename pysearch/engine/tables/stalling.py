"""With dice, a move that only puts off the end is worth as much as the best, until it is repeated.

Play *makes progress* when the game ends or its value changes. A player who is ahead takes a move
after which that can come soonest, whatever the opponent does. So it comes in the end.
"""

from collections.abc import Callable
from functools import cache
from math import isclose
from typing import Any

from ..protocol import CHANCE

TOLERANCE = 1e-9  # values have only converged
MOST_PLIES = 200

Options = list[tuple[Any, tuple[float, int | None]]]


def is_level(value: float, other: float) -> bool:
    return isclose(value, other, rel_tol=TOLERANCE, abs_tol=TOLERANCE)


def urgent(
    position: Any, options_of: Callable[[Any], Options], place_of: Callable[[Any], int | None]
) -> Options:
    """The best of a player's options that do not stall."""
    player, options = position.turn(), options_of(position)
    most = max(value for _, (value, _) in options)
    level = [each for each in options if is_level(each[1][0], most)]
    positions: dict[int | None, Any] = {}

    def progresses(child: Any, plies: int) -> bool:
        if not len(child.moves()):
            return True
        positions[place := place_of(child)] = child
        return plies > 0 and progresses_from(place, plies)

    @cache
    def progresses_from(place: int | None, plies: int) -> bool:
        node = positions[place]
        turn, steps = node.turn(), options_of(node)
        sign = 1 if max(turn, 0) == player else -1
        stays = [move for move, (value, _) in steps if is_level(sign * value, most)]
        if turn == CHANCE and len(stays) < len(steps):
            return True
        test = any if turn in (player, CHANCE) else all
        return test(progresses(node.play(move), plies - 1) for move in stays)

    if len(level) > 1 and most > TOLERANCE:
        for plies in range(MOST_PLIES):
            if found := [each for each in level if progresses(position.play(each[0]), plies)]:
                return found
    return level
