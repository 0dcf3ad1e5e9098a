"""Paranoid search: one player supposes that all the others are in league against them.

That makes a game for two, so this is only a wrapper round a position.
"""

from functools import lru_cache
from typing import Any, Self

from ..backends.hooks import Estimate
from ..marks import compiled, is_compiled
from ..protocol import CHANCE
from ..traits import has


class Paranoid:
    """A position in which `player` is player 0, and everyone else is player 1."""

    def __init__(self, position: Any, player: int) -> None:
        self.position, self.player = position, player

    def turn(self) -> int:
        turn = self.position.turn()
        return CHANCE if turn == CHANCE else 0 if turn == self.player else 1

    def moves(self) -> Any:
        return self.position.moves()

    def play(self, move: object) -> Self:
        return type(self)(self.position.play(move), self.player)

    def result(self) -> Any:
        return self.position.result()[self.player]

    def decisive(self) -> bool:
        """A payoff names no winner, and is on the same scale as an estimate."""
        return False


def paranoid(position: Any, estimate: Estimate | None) -> Paranoid:
    """A position as its player to move fears it to be. At a chance node, that is player 0."""
    kind = _class_for(type(position), estimate, is_compiled(position))  # type: ignore[arg-type]
    return kind(position, max(position.turn(), 0))


@lru_cache(maxsize=16)
def _class_for(game: type, estimate: Estimate | None, is_marked: bool) -> type[Paranoid]:
    """Each game has a class of its own, with just the hooks that it can pass on."""

    def key(self: Paranoid) -> object:
        own = self.position.key()
        return (
            None if own is None else (self.player, self.position.turn(), type(self.position), own)
        )

    offers: dict[str, Any] = {
        "odds": lambda self: self.position.odds(),
        "over": lambda self: self.position.over(),
        "priority": lambda self, move: self.position.priority(move),
        "estimate": lambda self: self.position.estimate()[self.player],
        "key": key,
        "repetition_limit": lambda self: self.position.repetition_limit(),
        "repetition_key": lambda self: self.position.repetition_key(),
        "reversible_plies": lambda self: self.position.reversible_plies(),
        "earlier_positions": lambda self: list(self.position.earlier_positions()),
    }
    hooks = {name: method for name, method in offers.items() if has(game, name)}
    if estimate:
        hooks["estimate"] = lambda self: estimate(self.position)[self.player]  # type: ignore[index]
    kind = type(game.__name__, (Paranoid,), hooks)
    return compiled(kind) if is_marked else kind
