"""Which hooks a game has."""

from collections.abc import Collection
from typing import NamedTuple


class Traits(NamedTuple):
    """One flag for each hook that a search may ask for, named `has_` and the hook's name."""

    has_estimate: bool = False
    has_noisy_moves: bool = False
    has_must_move: bool = False
    has_repetition_limit: bool = False
    has_repetition_key: bool = False
    has_reversible_plies: bool = False
    has_decisive: bool = False
    has_over: bool = False
    has_priority: bool = False
    has_max_margin: bool = False
    has_null_move: bool = False
    has_futility_margin: bool = False
    has_move_mask: bool = False
    has_candidates: bool = False
    has_bounds: bool = False
    has_nearly_over: bool = False
    has_banked: bool = False
    has_odds: bool = False
    has_value_range: bool = False
    has_max_total: bool = False
    has_playout_move: bool = False
    has_endgame_index: bool = False
    has_plies_left: bool = False

    players: int = 0  # how many payoffs a result has, or 0 if it is one number


HOOKS = tuple(field.removeprefix("has_") for field in Traits._fields if field != "players")

# These change values, so they count wherever they are offered. A class without one gets this.
DEFAULTS: dict[str, object] = {
    "estimate": 0,
    "noisy_moves": (),
    "must_move": False,
    "decisive": True,
    "odds": (),
}


def has(kind: type, method: str) -> bool:
    """Whether a class offers a method. A field or a property of the same name is no offer."""
    return callable(getattr(kind, method, None))


def traits_of(classes: Collection[type], players: int = 0) -> Traits:
    """The traits of a game whose positions are of these classes, as one with phases may be."""
    flags = [
        (any if hook in DEFAULTS else all)([has(kind, hook) for kind in classes]) for hook in HOOKS
    ]
    return Traits._make([*flags, players])
