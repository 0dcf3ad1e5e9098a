"""A game's methods as plain functions, which Python calls and the compiler compiles."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import is_dataclass
from operator import methodcaller
from typing import Any

from ..errors import GameError, NotZeroSumError
from ..protocol import Hooks
from ..traits import DEFAULTS, Traits, has

AnyPosition = Hooks[Any]
Estimate = Callable[[Any], float]


class NewClass(Exception):
    """A move has led to a class of position that the search was not set up for."""

    def __init__(self, kind: type) -> None:
        self.kind = kind


def turn(position: AnyPosition) -> int:
    player = position.turn()
    if player == 0:
        return 0
    if player == 1:
        return 1
    raise NotZeroSumError(f"turn() must return 0 or 1, not {player!r}")


def player_of(classes: Collection[type]) -> Callable[[AnyPosition, object], AnyPosition]:
    """`play`, for a game whose positions are all of some classes."""
    known = tuple(classes)
    mutable = tuple(kind for kind in known if not is_immutable(kind))

    def play(position: AnyPosition, move: object) -> AnyPosition:
        child = position.play(move)
        if type(child) not in known:
            raise NewClass(type(child))
        if type(child) in mutable and child is position:
            raise GameError(SAME_POSITION)
        return child

    return play


SAME_POSITION = (
    "play() must leave its position as it was and return a new one; copy the position first, or "
    "use pysearch.adapters.from_mutable"
)


def is_immutable(kind: type) -> bool:
    is_frozen = is_dataclass(kind) and vars(kind).get("__setattr__") is not None
    return is_frozen or issubclass(kind, tuple | str | int | frozenset)


def over_of(traits: Traits) -> Callable[[AnyPosition], bool]:
    """Whether the game is over, by the cheapest test that it offers."""
    return over if traits.has_over else no_mask if traits.has_move_mask else no_moves


def over(position: AnyPosition) -> bool:
    return position.over()


def no_mask(position: AnyPosition) -> bool:
    return position.move_mask() == 0


def no_moves(position: AnyPosition) -> bool:
    return len(position.moves()) == 0


def candidates(position: AnyPosition) -> Sequence[int]:
    return members(position.candidates())


def members(mask: int) -> list[int]:
    """The moves in a mask."""
    moves, rest = [], int(mask)
    while rest > 0:
        moves.append((rest & -rest).bit_length() - 1)
        rest &= rest - 1
    return moves


def with_default(hook: str, call: Callable[[Any], Any], classes: Collection[type]) -> Any:
    """A call of a hook, which gives the default for any of the classes that lacks it."""
    lacking, default = tuple(kind for kind in classes if not has(kind, hook)), DEFAULTS.get(hook)
    return (lambda p: default if type(p) in lacking else call(p)) if lacking else call


def calling(hook: str, classes: Collection[type]) -> Callable[[AnyPosition], Any]:
    """The same, as quick as Python can make it."""
    call: Callable[[AnyPosition], Any] = with_default(hook, methodcaller(hook), classes)
    return call
