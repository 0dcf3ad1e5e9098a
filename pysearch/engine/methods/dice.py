"""Throwing a game's dice."""

from random import Random
from typing import Any

from ..backends import hooks
from ..backends.interface import FAULTS, UNEVEN_ODDS
from ..errors import GameError
from ..protocol import CHANCE, Move, Position
from ..traits import has


def roll(position: Position[Move], random: Random | None = None) -> Move:
    """One of a chance node's outcomes, drawn by its odds."""
    node: Any = position
    outcomes = list(position.moves())
    if not outcomes or position.turn() != CHANCE:
        raise GameError("there are no dice to roll, as this is not a chance node")
    if not has(type(position), "odds"):
        raise hooks.strange_turn(CHANCE)
    if len(odds := hooks.odds(node)) != len(outcomes):
        raise GameError(FAULTS[UNEVEN_ODDS][1])
    return (random or Random()).choices(outcomes, odds)[0]
