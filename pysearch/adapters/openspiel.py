"""OpenSpiel's states as positions."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, Self

from pysearch.engine import GameError

Estimate = Callable[[Any], float]

# The games whose text and player to move decide their future, going by OpenSpiel's source. Most
# others hide something: repetitions in chess, ko in Go, a jump half made in checkers.
TOLD_BY_TEXT = frozenset(
    {"breakthrough", "clobber", "connect_four", "dots_and_boxes", "gomoku", "havannah", "hex"}
    | {"mancala", "mnk", "nim", "othello", "pentago", "tic_tac_toe", "y"}
)
# The games in which an action's name depends on its player alone, so it need be made only once.
STEADY_NAMES = TOLD_BY_TEXT | {"checkers", "go"}


class UnsupportedGameError(GameError):
    """Minimax does not apply to a game."""


def from_openspiel(state: Any, estimate: Estimate | None = None) -> "SpielPosition":
    """The position in a `pyspiel.State`. Its moves are actions, and its players are OpenSpiel's.

    `estimate(state)` guesses `state.returns()[0]`, on any scale. In chess, player 0 is Black.
    """
    if not hasattr(state, "legal_actions"):
        kind = type(state).__name__
        raise GameError(f"from_openspiel needs a state, as from new_initial_state(), not a {kind}")
    game = state.get_game()
    name = game.get_type().short_name
    if reasons := obstacles(game):
        raise UnsupportedGameError(f"{name} cannot be searched: it has {' and '.join(reasons)}")
    turn = state.current_player()
    if state.is_terminal():
        turn = 1 - history[-1].player if (history := state.full_history()) else 0
    margin = max(1, (game.max_utility() - game.min_utility()) / 2)
    kind_of_position = TextualPosition if name in TOLD_BY_TEXT else SpielPosition
    rules = Rules(estimate, margin, name in STEADY_NAMES, ({}, {}))
    return kind_of_position(state.clone(), turn, rules)


def obstacles(game: Any) -> list[str]:
    """What a game has that minimax cannot deal with."""
    kind, players = game.get_type(), game.num_players()
    found = {
        "chance": kind.chance_mode.name != "DETERMINISTIC",
        "hidden information": kind.information.name == "IMPERFECT_INFORMATION",
        "simultaneous moves": kind.dynamics.name != "SEQUENTIAL",
        f"more than two players ({players})": players > 2,
        "only one player": players < 2,
        "payoffs that are not zero-sum": players == 2
        and kind.utility.name not in ("ZERO_SUM", "CONSTANT_SUM"),
    }
    return [obstacle for obstacle, present in found.items() if present]


class Action(int):
    """An action's number, which prints as OpenSpiel names it. Naming is slow, so it is put off."""

    state: Any

    def __str__(self) -> str:
        return str(self.state.action_to_string(self))


class Rules(NamedTuple):
    """What all of a game's positions share."""

    estimate: Estimate | None
    max_margin: float
    steady_names: bool
    actions: tuple[dict[int, Action], dict[int, Action]]  # if so, those met so far, by player


class SpielPosition:
    """A position that stays out of the table. `state` is for reading only."""

    __slots__ = ("player", "rules", "state")

    def __init__(self, state: Any, player: int, rules: Rules) -> None:
        self.state, self.player, self.rules = state, player, rules

    def turn(self) -> int:
        return self.player

    def moves(self) -> list[Action]:
        state, known = self.state, self.rules.actions[self.player]
        numbers = state.legal_actions()
        if known:
            try:
                return list(map(known.__getitem__, numbers))
            except KeyError:
                pass
        actions = list(map(Action, numbers))
        for action in actions:
            action.state = state
        if self.rules.steady_names:
            known.update(zip(numbers, actions, strict=True))
        return actions

    def play(self, move: int) -> Self:
        state = self.state.child(move)
        player = state.current_player()  # negative once the game is over
        return type(self)(state, 1 - self.player if player < 0 else player, self.rules)

    def result(self) -> float:
        first, second = self.state.returns()
        return float(first - second) / 2

    def over(self) -> bool:
        over: bool = self.state.is_terminal()
        return over

    def estimate(self) -> float:
        estimate = self.rules.estimate
        return estimate(self.state) if estimate else 0

    def max_margin(self) -> float:
        return self.rules.max_margin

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


class TextualPosition(SpielPosition):
    """A position that its text tells in full, and so can go in the table."""

    __slots__ = ()

    def key(self) -> Hashable:
        return self.state.to_string(), self.player
