"""What an AIMA game does not declare, found by playing it: who plays, and what the ends pay."""

from contextlib import suppress
from random import Random
from time import perf_counter
from typing import Any

from .copying import private_copy

GAMES = 8
LONGEST = 1000  # plies in a game
FEWEST = 16  # plies that are played however slow the rules are
SECONDS = 0.01  # after which no more games are begun
PATIENCE = 0.25  # seconds after which a game is given up


def is_stochastic(game: Any) -> bool:
    methods = "chances", "outcome", "probability"
    return all(callable(getattr(game, method, None)) for method in methods)


class Survey:
    """Seeded random games from a state and from the game's start, on a copy of the game."""

    def __init__(self, game: Any, state: Any, rolled: bool) -> None:
        self.game = private_copy(game)  # the book's own backgammon changes as it is played
        self.movers = [self.to_move(state)]
        self.ends: list[Any] = []
        self.chance, self.started = Random(0), perf_counter()
        starts = [(state, rolled)]
        if hasattr(game, "initial"):
            starts.append((self.game.initial, False))
        for number in range(GAMES):
            if number >= len(starts) and perf_counter() > self.started + SECONDS:
                break
            with suppress(Exception):  # a search that comes to the same fault will report it
                self.play_out(*starts[number % len(starts)])

    def to_move(self, state: Any) -> Any:
        return self.game.to_move(state) if hasattr(self.game, "to_move") else state.to_move

    def play_out(self, state: Any, rolled: bool) -> None:
        game = self.game
        is_over = getattr(game, "is_terminal", None) or game.terminal_test
        has_dice = is_stochastic(game)
        for ply in range(LONGEST):
            if is_over(state):
                self.ends.append(state)
                return
            if ply > FEWEST and perf_counter() > self.started + PATIENCE:
                return
            if has_dice and not rolled:
                state, rolled = game.outcome(state, self.pick(game.chances(state))), True
                continue
            if (mover := self.to_move(state)) not in self.movers:
                self.movers.append(mover)
            state, rolled = game.result(state, self.pick(game.actions(state))), False

    def pick(self, options: Any) -> Any:
        return self.chance.choice(list(options))

    def players(self) -> tuple[Any, ...]:
        """Those who moved, in order. An opponent who never did may be named by an end."""
        if len(self.movers) == 1:
            for end in self.ends:
                with suppress(Exception):  # an end need not name anyone
                    if (other := self.to_move(end)) not in (None, *self.movers):
                        self.game.utility(end, other)
                        return self.movers[0], other
        return tuple(self.movers)

    def payoffs(self, players: tuple[Any, ...]) -> list[list[float]]:
        """Each player's utility at each end that was reached."""
        found = []
        for end in self.ends:
            with suppress(Exception):
                found.append([float(self.game.utility(end, player)) for player in players])
        return found
