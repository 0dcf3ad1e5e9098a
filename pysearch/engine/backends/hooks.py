"""A game's methods as plain functions, which Python calls and the compiler compiles."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import is_dataclass
from inspect import getattr_static, isfunction
from operator import methodcaller
from typing import Any

from pysearch.compiler.keys import frozen, key_of

from ..errors import GameError, NotZeroSumError
from ..protocol import CHANCE, Hooks
from ..traits import DEFAULTS, Traits, has
from .interface import INDEX_BITS

AnyPosition = Hooks[Any]
Estimate = Callable[[Any], float | Sequence[float]]

ODDS_TOLERANCE = 1e-6  # by how much odds may miss a sum of 1, as floats of 32 bits do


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
    raise strange_turn(player)


def turn_of(traits: Traits) -> Callable[[AnyPosition], int]:
    """`turn`, for a game that may have chance, or any number of players."""
    if not traits.has_odds and not traits.players:
        return turn
    first, players = CHANCE if traits.has_odds else 0, traits.players or 2

    def any_turn(position: AnyPosition) -> int:
        player = position.turn()
        if player in range(first, players):
            return int(player)
        raise strange_turn(player)

    return any_turn


def strange_turn(player: Any) -> GameError:
    if player == CHANCE:
        return GameError(
            "turn() gives -1, which is CHANCE, so the game needs a method odds(); "
            "but if it means the second player, number the players 0 and 1"
        )
    if hasattr(player, "__index__") and player > 0:
        return NotZeroSumError(f"turn() gives {player}", int(player) + 1)
    return GameError(f"turn() must return a player's number, from 0, or CHANCE, not {player!r}")


def odds(position: AnyPosition) -> list[float]:
    """The odds at a chance node, once they are seen to be probabilities."""
    chances, total = [float(chance) for chance in position.odds()], 0.0
    for chance in chances:
        if chance < 0:
            raise GameError(f"odds() gives {chances}, of which one is negative")
        total += chance
    if not abs(total - 1) <= ODDS_TOLERANCE:
        raise GameError(f"odds() gives {chances}, which add up to {total} and not to 1")
    return chances


def payoffs_of(
    read: Callable[[Any], Any], method: str, players: int
) -> Callable[[AnyPosition], Sequence[float]]:
    """A call of `result` or `estimate` that must give a payoff for each player."""

    def payoffs(position: AnyPosition) -> Sequence[float]:
        given = read(position)
        count = len(given) if isinstance(given, (tuple, list)) else 0
        if count != players:
            raise NotZeroSumError(f"{method}() gives {given!r}", count)
        return given  # type: ignore[no-any-return]

    return payoffs


def player_of(classes: Collection[type]) -> Callable[[AnyPosition, object], AnyPosition]:
    """`play`, for a game whose positions are all of some classes."""
    known = tuple(classes)
    mutable = tuple(kind for kind in known if not is_immutable(kind))

    def play(position: AnyPosition, move: object) -> AnyPosition:
        child = position.play(move)
        if type(child) not in known:
            raise NewClass(type(child))
        if child is position and type(child) in mutable:
            raise GameError(SAME_POSITION)
        return child

    return play


NO_LIST = "moves() and noisy_moves() must return a list, even if it is empty, and never None"
NOT_THE_HOOK = "a method of this name is a hook, so rename it if it is meant for something else"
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
    moves = position.moves()
    if moves is None:
        raise GameError(NO_LIST)
    return len(moves) == 0


def repetition_key(position: AnyPosition) -> Hashable:
    has_own = has(type(position), "repetition_key")
    return frozen(position.repetition_key()) if has_own else key_of(position)


def bounds(position: AnyPosition) -> tuple[float, int, float, int]:
    (worst, worst_plies), (best, best_plies) = position.bounds()
    return worst, int(worst_plies), best, int(best_plies)


def value_range(position: AnyPosition) -> tuple[float, float]:
    least, most = position.value_range()
    return least, most


def candidates(position: AnyPosition) -> Sequence[int]:
    mask = position.candidates()
    if isinstance(mask, (list, tuple, set)):
        raise GameError(f"candidates() must return a mask; {NOT_THE_HOOK}")
    return members(mask)


def members(mask: int) -> list[int]:
    """The moves in a mask."""
    moves, rest = [], int(mask)
    while rest > 0:
        moves.append((rest & -rest).bit_length() - 1)
        rest &= rest - 1
    return moves


def place_of(position: Any) -> int:
    """A position's endgame and index as one number, or -1 if it is in none."""
    endgame = position.endgame()
    if endgame is None:
        return -1
    index = position.endgame_index()
    if not (0 <= endgame < 1 << 32 and 0 <= index < 1 << INDEX_BITS):
        raise GameError("endgame() must be from 0 to 2**32, and endgame_index() from 0 to 2**30")
    return int(endgame) << INDEX_BITS | int(index)


def with_default(
    hook: str, call: Callable[[Any], Any], classes: Collection[type], players: int = 0
) -> Any:
    """A call of a hook, which gives the default for any of the classes that lacks it."""
    lacking, default = tuple(kind for kind in classes if not has(kind, hook)), DEFAULTS.get(hook)
    default = (default,) * players if players else default
    return (lambda p: default if type(p) in lacking else call(p)) if lacking else call


def calling(hook: str, classes: Collection[type], players: int = 0) -> Callable[[AnyPosition], Any]:
    """The same, as quick as Python can make it."""
    kind, *others = classes
    method = None if others else getattr_static(kind, hook, None)
    direct = method if isfunction(method) else methodcaller(hook)
    call: Callable[[AnyPosition], Any] = with_default(hook, direct, classes, players)
    return call
