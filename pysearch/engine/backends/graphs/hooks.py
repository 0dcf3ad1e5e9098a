"""What tabulation asks of a game, as plain functions that Python calls or the compiler compiles."""

from collections.abc import Callable, Collection
from typing import Any

from ...scores import as_float
from ...traits import Traits, has
from .. import hooks
from ..hooks import place_of
from ..interface import INDEX_BITS

MOST_INDICES = 1 << INDEX_BITS


def identifier(classes: Collection[type], traits: Traits) -> Callable[[Any], Any]:
    """What has the key that a position is listed under. `key()` is not asked of finished ones."""
    if not any(has(kind, "key") for kind in classes):
        return lambda position: position
    over = hooks.over_of(traits)
    return lambda position: [position] if over(position) else position


def is_keyless_end(position: Any) -> bool:
    """Whether a position has lost its `key()` by ending the game.

    Its contents may then tell how it was reached, so its rules say its worth, and not a table.
    """
    return has(type(position), "key") and has(type(position), "moves") and not len(position.moves())


def position_at(example: Any, place: int) -> Any:
    """The position at a place, or None. A mirror image that is numbered elsewhere is not there."""
    position = example.endgame_position(place >> INDEX_BITS, place & MOST_INDICES - 1)
    return position if position is not None and place_of(position) == place else None


def final_value(position: Any) -> float:
    """A finished position's result, for the player whose turn it would be."""
    return as_float(position.result(), "result") * (-1 if position.turn() == 1 else 1)
