"""Varied starts for a match's games."""

from collections.abc import Hashable
from random import Random
from typing import Any

from pysearch.compiler.keys import key_of

from ..protocol import MAX_PLIES
from .record import Record, random_move

LONGEST = 12  # plies
TRIES = 4  # random lines of each length, for each opening that is wanted


def random_openings(start: Any, count: int, random: Random) -> list[list[Any]]:
    """Random lines that end in different positions, and are no longer than it takes to find enough.

    Each random move may throw a game away, which tells nothing about its players. A small game
    has too few such lines, and then they come round again. Dice vary a game by themselves.
    """
    most: list[list[Any]] = [[]]
    for plies in range(1, 0 if getattr(start, "odds", None) else LONGEST + 1):
        found: dict[Hashable, list[Any]] = {}
        for _ in range(TRIES * count):
            record = Record(start)
            while len(record.moves) < plies and not record.over():
                record.play(random_move(record.position, random))
            if not record.over():
                found[key_of(record.position) or repr(record.moves)] = record.moves
        most = max(most, [*found.values()], key=len)
        if len(most) >= count:
            break
    return [most[number % len(most)] for number in range(count)]


def count_players(start: Any, random: Random, plies: int = MAX_PLIES) -> int:
    """How many players a random game shows: one for each payoff, or else for each turn."""
    position, turns = start, {0, start.turn()}
    for _ in range(plies):
        if not len(position.moves()):
            if isinstance(result := position.result(), tuple | list):
                return len(result)
            break
        position = position.play(random_move(position, random))
        turns.add(position.turn())
    return int(max(turns)) + 1
