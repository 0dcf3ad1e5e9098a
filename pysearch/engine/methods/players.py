"""How many payoffs a game has. It declares no such thing, so a search finds out as it goes."""

from contextlib import suppress
from copy import deepcopy
from random import Random
from time import perf_counter
from typing import Any

from ..backends.hooks import Estimate
from ..errors import GameError, NotZeroSumError
from ..marks import inlined_rules
from ..protocol import CHANCE, MAX_PLAYERS, MAX_PLIES
from ..scores import as_float, estimate_score, meaning
from ..traits import has

PATIENCE = 0.05  # seconds for a random game


class Headcount:
    """One call's belief. `players` is the length of a result, or 0 if that is one number."""

    def __init__(self, players: int) -> None:
        self.players = players
        self.reasons: dict[int, NotZeroSumError] = {}

    def revise(self, finding: NotZeroSumError) -> None:
        """Believe what a search has found, or raise GameError if that contradicts another."""
        if finding.players > MAX_PLAYERS:
            raise GameError(f"{finding}, and a game may have at most {MAX_PLAYERS} players")
        if finding.players in self.reasons or finding.players == self.players:
            both = dict.fromkeys(map(str, [self.reasons.get(self.players, finding), finding]))
            raise GameError(
                f"{', but '.join(both)}: result() and estimate() must both give a number for one "
                "or two players, or both a tuple with a payoff for each player. "
                "Players are numbered from 0"
            ) from None
        self.players = finding.players
        self.reasons[self.players] = finding


def players_of(position: Any, estimate: Estimate | None) -> int:
    """The number that an estimate or a random game suggests, for when a guess costs a compile."""
    if inlined_rules(type(position)):
        return 0
    random, deadline, last = Random(0), perf_counter() + PATIENCE, 0
    with suppress(Exception):  # a search that comes to the same fault will report it
        if estimate or has(type(position), "estimate"):
            guess = estimate(position) if estimate else position.estimate()
            return min(length_of(guess), MAX_PLAYERS)
        position = deepcopy(position)
        for _ in range(MAX_PLIES):
            if not (moves := list(position.moves())):
                return min(length_of(position.result()), MAX_PLAYERS)
            if perf_counter() > deadline:
                break
            last, position = max(last, position.turn()), position.play(random.choice(moves))
    return last + 1 if 1 < last < MAX_PLAYERS else 0


def length_of(value: object) -> int:
    """How many payoffs a result or an estimate has, which is 0 for a single number."""
    return len(value) if isinstance(value, tuple | list) else 0


def payoff(result: Any, turn: int) -> float:
    """What a result is worth to a player, or to player 0 where the turn is nobody's."""
    if isinstance(result, tuple | list) and result:
        value = as_float(result[turn if turn in range(len(result)) else 0], "result")
    elif turn in (0, 1, CHANCE):
        value = as_float(result, "result") * (-1 if turn == 1 else 1)
    else:
        raise GameError(f"turn() gives {turn!r}, so result() must give a payoff for each player")
    return meaning(estimate_score(value))[0]


def winner(result: Any) -> int | None:
    """The player who has come out best, if just one has."""
    payoffs = [*result] if isinstance(result, tuple | list) else [result, -result]
    return payoffs.index(max(payoffs)) if payoffs.count(max(payoffs)) == 1 else None
