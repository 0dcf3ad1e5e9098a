"""OpenSpiel's states as positions."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, Self

from pysearch.engine import CHANCE, GameError
from pysearch.engine.marks import interpreted

Estimate = Callable[[Any], Any]

ROUNDING = 1e-9  # by how much of itself a sum of guesses may pass its bound

# The games whose text and player to move decide their future, going by OpenSpiel's source. Most
# others hide something: repetitions in chess, ko in Go, a jump half made in checkers.
TOLD_BY_TEXT = frozenset(
    {"breakthrough", "clobber", "connect_four", "dots_and_boxes", "gomoku", "havannah", "hex"}
    | {"mancala", "mnk", "nim", "othello", "pentago", "tic_tac_toe", "y"}
)
# The games in which an action's name depends on its player alone, so it need be made only once.
STEADY_NAMES = TOLD_BY_TEXT | {"checkers", "go"}


class UnsupportedGameError(GameError):
    """No search here applies to a game."""


def from_openspiel(
    state: Any, estimate: Estimate | None = None, *, bounded: bool = False
) -> "SpielPosition":
    """The position in a `pyspiel.State`. Its moves are actions, and its players are OpenSpiel's.

    With one player, or two whose returns have a constant sum, `estimate(state)` guesses
    `state.returns()[0]`. In chess, player 0 is Black. Otherwise it guesses all of `returns()`.
    `bounded` promises that the guesses are returns that the game allows, so that more is pruned.
    """
    if not hasattr(state, "legal_actions"):
        kind = type(state).__name__
        raise GameError(f"from_openspiel needs a state, as from new_initial_state(), not a {kind}")
    game = state.get_game()
    name = game.get_type().short_name
    if reasons := obstacles(game):
        raise UnsupportedGameError(f"{name} cannot be searched: it has {' and '.join(reasons)}")
    players, low, high = game.num_players(), game.min_utility(), game.max_utility()
    turn = state.current_player()
    if state.is_terminal():
        turn = (history[-1].player + 1) % players if (history := state.full_history()) else 0
    total = game.utility_sum()
    total = players * high if total is None else total
    known: Any = ({}, {}) if name in STEADY_NAMES and players == 2 else None
    rules = Rules(estimate, players, low, high, total, total / 2 if players == 2 else 0.0, known)
    return class_for(game, bounded or not estimate)(state.clone(), turn, state.is_terminal(), rules)


def obstacles(game: Any) -> list[str]:
    """What a game has that no search here can deal with."""
    kind = game.get_type()
    found = {
        "hidden information": kind.information.name == "IMPERFECT_INFORMATION",
        "simultaneous moves": kind.dynamics.name != "SEQUENTIAL",
        "chance whose odds it does not list": kind.chance_mode.name == "SAMPLED_STOCHASTIC",
    }
    return [obstacle for obstacle, present in found.items() if present]


def class_for(game: Any, bounded: bool) -> "type[SpielPosition]":
    """The class with just the hooks that hold for a game, since the engine chooses by them."""
    kind, players = game.get_type(), game.num_players()
    has_chance = kind.chance_mode.name != "DETERMINISTIC"
    is_duel = players == 2 and kind.utility.name in ("ZERO_SUM", "CONSTANT_SUM")
    # A game that pays as it goes states only a rough range, which 2048 can pass.
    bounded = bounded and kind.reward_model.name == "TERMINAL"
    if has_chance and (is_duel or players == 1):
        return RangedChancePosition if bounded else ChancePosition
    if has_chance:
        return ChancePayoffPosition
    if is_duel:
        return TextualPosition if kind.short_name in TOLD_BY_TEXT else DuelPosition
    return CappedPayoffPosition if bounded and game.min_utility() >= 0 else PayoffPosition


class Action(int):
    """An action's number, which prints as OpenSpiel names it. Naming is slow, so it is put off."""

    state: Any

    def __str__(self) -> str:
        return str(self.state.action_to_string(self))


@dataclass(frozen=True, slots=True)
class Rules:
    """What all of a game's positions share."""

    estimate: Estimate | None
    players: int
    low: float  # the least and the most that a player can get
    high: float
    total: float  # the most that all can get together
    par: float  # the return that counts as 0: between two players, half of their constant sum
    actions: tuple[dict[int, Action], ...] | None  # each player's so far, if names are steady


@interpreted
class SpielPosition:
    """A position with one number for its result. `state` is for reading only."""

    __slots__ = ("is_over", "player", "rules", "state")

    def __init__(self, state: Any, player: int, is_over: bool, rules: Rules) -> None:
        self.state, self.player, self.is_over, self.rules = state, player, is_over, rules

    def turn(self) -> int:
        return self.player  # OpenSpiel's number for chance is CHANCE too

    def moves(self) -> list[Action]:
        numbers = self.state.legal_actions()
        if self.rules.actions is None:
            return self.named(numbers)
        known = self.rules.actions[self.player]
        try:
            return list(map(known.__getitem__, numbers))
        except KeyError:
            actions = self.named(numbers)
            known.update(zip(numbers, actions, strict=True))
            return actions

    def named(self, numbers: list[int]) -> list[Action]:
        actions = list(map(Action, numbers))
        for action in actions:
            action.state = self.state
        return actions

    def play(self, move: int) -> Self:
        state = self.state.child(move)
        player = state.current_player()
        if player < CHANCE:  # the game is over
            return type(self)(state, (self.player + 1) % self.rules.players, True, self.rules)
        return type(self)(state, player, False, self.rules)

    def over(self) -> bool:
        return self.is_over

    def result(self) -> Any:
        return self.state.player_return(0) - self.rules.par

    def estimate(self) -> Any:
        rules = self.rules
        if estimate := rules.estimate:
            return estimate(self.state) - rules.par
        return self.state.player_return(0) if rules.players == 1 else 0.0

    def key(self) -> Hashable:
        return None  # only the whole history is sure to be sound, and no two lines share that

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SpielPosition) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> Hashable:
        return str(self.state.get_game()), str(self.state), self.key() or self.state.history_str()

    def __str__(self) -> str:
        # The text of a chess position is its FEN, which nobody can play from.
        return str(getattr(self.state, "debug_string", self.state.__str__)()).strip("\n")


class DuelPosition(SpielPosition):
    """Two players, a constant sum and no chance."""

    __slots__ = ()

    def max_margin(self) -> float:
        return max(1, (self.rules.high - self.rules.low) / 2)


class TextualPosition(DuelPosition):
    """A position that its text tells in full, and so can go in the table."""

    __slots__ = ()

    def key(self) -> Hashable:
        return f"{self.player}{self.state.to_string()}"


class ChancePosition(SpielPosition):
    """A game with chance."""

    __slots__ = ()

    def odds(self) -> list[float]:
        odds = dict(self.state.chance_outcomes())  # which need not be in the order of the moves
        return [odds[number] for number in self.state.legal_actions()]


class RangedChancePosition(ChancePosition):
    """A game with chance, whose results and estimates lie in the range that it states."""

    __slots__ = ()

    def value_range(self) -> tuple[float, float]:
        par = self.rules.par
        return min(self.rules.low - par, 0), max(self.rules.high - par, 0)  # 0 is the default guess

    def estimate(self) -> Any:
        guess, (low, high) = super().estimate(), self.value_range()
        if not low <= guess <= high:
            raise GameError(
                f"the estimate {guess + self.rules.par} is not bounded by the game's returns"
            )
        return guess


class PayoffPosition(SpielPosition):
    """A game in which each player has a payoff of their own."""

    __slots__ = ()

    def result(self) -> tuple[float, ...]:
        return tuple(self.state.returns())

    def estimate(self) -> tuple[float, ...]:
        if not self.rules.estimate:
            return self.result()  # what has been earned so far
        guess = self.rules.estimate(self.state)
        guesses = tuple(guess) if isinstance(guess, Iterable) else (guess,)
        if len(guesses) != self.rules.players:
            raise GameError(f"the estimate must give {self.rules.players} returns, not {guess!r}")
        return guesses


class CappedPayoffPosition(PayoffPosition):
    """A game whose payoffs are never negative, and have a sum that it bounds."""

    __slots__ = ()

    def max_total(self) -> float:
        return self.rules.total

    def estimate(self) -> tuple[float, ...]:
        guesses = super().estimate()
        if min(guesses) < 0 or sum(guesses) > self.rules.total * (1 + ROUNDING):
            raise GameError(f"the estimate {guesses} is not bounded by the game's returns")
        return guesses


class ChancePayoffPosition(PayoffPosition, ChancePosition):
    """A game with chance, and a payoff for each player."""

    __slots__ = ()
