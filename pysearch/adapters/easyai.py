"""easyAI's games as positions, in plain Python that compiles together with the game."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any, NamedTuple

from pysearch.engine import GameError

from .copying import Copier, copier_for, private_copy
from .likeness import likeness
from .printing import printed

Scoring = Callable[[Any], float]


def from_easyai(game: Any, estimate: Scoring | None = None) -> "EasyPosition":
    """The position in a `TwoPlayerGame`. Its player 1 is player 0 here.

    `estimate(game)` is for the player to move, like the `scoring` method that it replaces at the
    horizon. In a game without that method it scores the end too. An end is a win or a loss only
    where `win()` or `lose()` says so. Any other is a score, on the same scale as the estimates.
    """
    name = type(game).__name__
    if isinstance(game, type) or not hasattr(game, "possible_moves"):
        raise GameError(f"from_easyai needs an instance of a TwoPlayerGame, not {game!r}")
    if getattr(game, "current_player", None) not in (1, 2):
        raise GameError(f"{name}.current_player must be 1 or 2")
    has_scoring, has_win, has_lose = (offers(game, each) for each in ("scoring", "win", "lose"))
    if not (estimate or has_scoring or has_win or has_lose):
        raise GameError(f"{name} has no scoring(), win() or lose(), so it needs an estimate")
    # A player may hold some of the game's state, but its algorithm, with any table, is not that.
    players = getattr(game, "players", None) or ()
    copy = private_copy(game, [player.AI_algo for player in players if hasattr(player, "AI_algo")])
    rules = Rules(estimate, has_scoring, has_win, has_lose, copier_for(copy))
    return EasyPosition(copy, rules)


def offers(game: Any, method: str) -> bool:
    return callable(getattr(game, method, None))


class Rules(NamedTuple):
    """What all of a game's positions share."""

    estimate: Scoring | None
    has_scoring: bool
    has_win: bool
    has_lose: bool
    copier: Copier | None


class EasyPosition:
    """A private copy of a game. `game` is for reading only."""

    __slots__ = ("game", "is_listed", "is_over", "rules")

    def __init__(self, game: Any, rules: Rules) -> None:
        self.game, self.rules = game, rules
        self.is_over = bool(game.is_over())  # easyAI asks this first, and `scoring` may rely on it
        self.is_listed = False

    def turn(self) -> int:
        return 0 if self.game.current_player == 1 else 1

    def moves(self) -> list[Any]:
        if self.is_over:
            return []
        moves = list(self.game.possible_moves())
        if not moves:
            raise GameError(f"{type(self.game).__name__} has no possible_moves(), yet is not over")
        self.is_listed = True
        return moves

    def play(self, move: Any) -> "EasyPosition":
        copier = self.rules.copier
        game = deepcopy(self.game) if copier is None else copier(self.game)
        if not self.is_listed:  # easyAI lists the moves first, and `make_move` may rely on that
            game.possible_moves()
        game.make_move(move)
        game.switch_player()
        return EasyPosition(game, self.rules)

    def over(self) -> bool:
        return self.is_over

    def result(self) -> float:
        return self.for_first_player(self.final_score())

    def decisive(self) -> bool:
        """Whether the game names a winner, and the final score favours the same player."""
        return self.stated_outcome() * self.final_score() > 0

    def estimate(self) -> float:
        if self.rules.estimate is not None:
            return self.for_first_player(self.rules.estimate(self.game))
        return self.for_first_player(self.game.scoring()) if self.rules.has_scoring else 0.0

    def key(self) -> tuple[Any, ...]:
        """All that the game and its players hold. `ttentry` may leave some of it out."""
        return self.game.current_player, self.game

    def stated_outcome(self) -> int:
        """For the player to move: -1 by `lose()`, 1 by `win()`, and otherwise 0."""
        if self.rules.has_lose and self.game.lose():
            return -1
        return 1 if self.rules.has_win and self.game.win() else 0

    def final_score(self) -> float:
        if self.rules.has_scoring:
            return float(self.game.scoring())
        score = 0.0 if self.rules.estimate is None else float(self.rules.estimate(self.game))
        outcome = self.stated_outcome()
        return score if outcome == 0 or outcome * score > 0 else float(outcome)

    def for_first_player(self, score: float) -> float:
        # A NumPy score may be unsigned, or a boolean, and neither can be negated.
        return float(score) if self.game.current_player == 1 else 0.0 - float(score)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, EasyPosition) and likeness(self.game) == likeness(other.game)

    def __hash__(self) -> int:
        return hash(likeness(self.game))

    def __str__(self) -> str:
        return printed(self.game.show) if offers(self.game, "show") else str(self.game)
