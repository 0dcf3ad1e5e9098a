"""The games of *Artificial Intelligence: A Modern Approach*'s Python code, as positions.

The positions are plain Python, which compiles together with the game.
"""

from collections.abc import Callable, Iterable
from inspect import signature
from typing import Any, NamedTuple

from pysearch.engine import CHANCE, GameError

from .aima_survey import Survey, is_stochastic
from .likeness import likeness
from .printing import printed

ROUNDING = 1e-9  # by how much of their size utilities may miss a constant sum


def from_aima(
    game: Any,
    state: Any,
    estimate: Callable[..., Any] | None = None,
    *,
    players: Iterable[Any] | None = None,
    constant_sum: bool | None = None,
    rolled: bool | None = None,
) -> "AimaPosition":
    """The position in one state of a `Game`. Whoever moves in that state is player 0.

    The estimate is for that player, on the scale of the utilities, as in the book's searches. It
    may be an `eval_fn(state)` or, as in the fourth edition, an `h(state, player)`.

    A few random games show who the `players` are, and whether the utilities of two have a
    `constant_sum`, unless these are given. In a `StochasticGame`, `rolled` says whether the
    state's dice are already thrown. By default they are, unless `state.chance` is None.
    """
    check_methods(game)
    if rolled is None:
        is_start = state is getattr(game, "initial", None)
        rolled = getattr(state, "chance", None if is_start else True) is not None
    survey = Survey(game, state, rolled)
    names = seated(survey.movers[0], survey.players() if players is None else tuple(players))
    payoffs = survey.payoffs(names)
    if constant_sum is None:
        constant_sum = len(names) == 2 and has_constant_sum(payoffs)
    is_duel = constant_sum and len(names) == 2
    rules = Rules(
        game=game,
        players=names,
        is_duel=is_duel,
        total=sum(payoffs[0]) if is_duel and payoffs else None,
        estimate=estimate,
        estimate_takes_player=estimate is not None and wants_player(estimate),
        has_is_terminal=hasattr(game, "is_terminal"),
        has_to_move=hasattr(game, "to_move"),
    )
    if estimate and not (is_duel or rules.estimate_takes_player or len(names) == 1):
        raise GameError("each player has a payoff of their own, so give an estimate(state, player)")
    if is_stochastic(game):  # the engine chooses its search by the hooks that a class offers
        kind = EstimatedStochasticPosition if estimate else StochasticPosition
        return kind(state, rules, rolled)
    return (EstimatedPosition if estimate else AimaPosition)(state, rules)


def check_methods(game: Any) -> None:
    name = type(game).__name__
    for method in "actions", "result", "utility":
        if not callable(getattr(game, method, None)):
            raise GameError(f"an AIMA game needs a method {method}(), which {name} lacks")
    if not (hasattr(game, "is_terminal") or hasattr(game, "terminal_test")):
        raise GameError(f"an AIMA game needs is_terminal() or terminal_test(), which {name} lacks")


def seated(first: Any, players: tuple[Any, ...]) -> tuple[Any, ...]:
    """The players in the same cycle, beginning with the first to move."""
    if first not in players:
        raise GameError(f"{first!r} is to move, and is not among the players {players!r}")
    seat = players.index(first)
    return players[seat:] + players[:seat]


def has_constant_sum(payoffs: list[list[float]]) -> bool:
    if all(adds_up(ours, theirs, sum(payoffs[0])) for ours, theirs in payoffs):
        return True
    if all(ours == theirs for ours, theirs in payoffs):
        raise GameError(
            "utility(state, player) is the same for both players; make it depend on the player, "
            "or pass constant_sum=False if they cooperate"
        )
    return False


def adds_up(ours: float, theirs: float, total: float) -> bool:
    # Opposite infinities add up to no number, which is not greater.
    return not abs(ours + theirs - total) > ROUNDING * (abs(ours) + abs(theirs))


def wants_player(estimate: Callable[..., Any]) -> bool:
    try:
        signature(estimate).bind("state")
    except TypeError:
        return True
    except ValueError:  # a built-in may have no signature
        pass
    return False


class Rules(NamedTuple):
    """What all of a game's positions share."""

    game: Any
    players: tuple[Any, ...]
    is_duel: bool  # two players whose utilities have a constant sum, so one number tells both
    total: float | None  # that sum, if an end has been seen
    estimate: Any
    estimate_takes_player: bool
    # The fourth edition renamed `terminal_test`, and moved `to_move` to the state.
    has_is_terminal: bool
    has_to_move: bool


class AimaPosition:
    """A state, which an AIMA game never changes. `state` is for reading only."""

    __slots__ = ("rules", "state")

    def __init__(self, state: Any, rules: Rules) -> None:
        self.state, self.rules = state, rules

    def turn(self) -> int:
        rules = self.rules
        mover = rules.game.to_move(self.state) if rules.has_to_move else self.state.to_move
        if mover in rules.players:
            return rules.players.index(mover)
        if self.over():
            return 1 if rules.is_duel else 0
        raise GameError(f"{mover!r} moves too; give from_aima all the players, as players=")

    def moves(self) -> list[Any]:
        return [] if self.over() else list(self.rules.game.actions(self.state))

    def play(self, move: Any) -> "AimaPosition":
        return type(self)(self.rules.game.result(self.state, move), self.rules)

    def over(self) -> bool:
        game = self.rules.game
        if self.rules.has_is_terminal:
            return bool(game.is_terminal(self.state))
        return bool(game.terminal_test(self.state))

    def result(self) -> Any:
        """In a duel, half the lead in utility, so that 1, ½ and 0 are a win, a draw and a loss."""
        rules = self.rules
        payoffs = [rules.game.utility(self.state, player) for player in rules.players]
        if not rules.is_duel:
            return tuple(payoffs)
        ours, theirs = float(payoffs[0]), float(payoffs[1])
        if rules.total is not None and not adds_up(ours, theirs, rules.total):
            raise GameError("the utilities have no constant sum; give from_aima constant_sum=False")
        return payoffs[0] if ours == -theirs else (ours - theirs) / 2

    def key(self) -> tuple[Any, ...]:
        """All that the state holds. Its own `==` may overlook some, such as whose turn it is."""
        return self.turn(), self.state

    def _identity(self) -> tuple[Any, ...]:
        return self.rules.players, self.turn(), likeness(self.state)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, AimaPosition):
            return NotImplemented
        return self.rules.game is other.rules.game and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __str__(self) -> str:
        display = getattr(self.rules.game, "display", None)
        return printed(lambda: display(self.state)) if display else str(self.state)


class StochasticPosition(AimaPosition):
    """A state of a `StochasticGame`, in which the dice are thrown before each move."""

    __slots__ = ("rolled",)

    def __init__(self, state: Any, rules: Rules, rolled: bool) -> None:
        self.state, self.rules, self.rolled = state, rules, rolled

    def turn(self) -> int:
        return super().turn() if self.rolled or self.over() else CHANCE

    def moves(self) -> list[Any]:
        if self.over():
            return []
        game = self.rules.game
        moves = list(game.actions(self.state) if self.rolled else game.chances(self.state))
        if not moves:
            raise GameError("a state has no actions(), yet is not terminal; add a move that passes")
        return moves

    def odds(self) -> list[float]:
        return [self.rules.game.probability(chance) for chance in self.moves()]

    def play(self, move: Any) -> "StochasticPosition":
        game = self.rules.game
        state = game.result(self.state, move) if self.rolled else game.outcome(self.state, move)
        return type(self)(state, self.rules, not self.rolled)


class EstimatedPosition(AimaPosition):
    """A state in a game with an estimate."""

    __slots__ = ()

    def estimate(self) -> Any:
        rules = self.rules
        if not rules.is_duel:
            return tuple([self.estimate_for(player) for player in rules.players])
        guess = self.estimate_for(rules.players[0])
        return guess - rules.total / 2 if rules.total else guess  # as the results are shifted

    def estimate_for(self, player: Any) -> Any:
        if self.rules.estimate_takes_player:
            return self.rules.estimate(self.state, player)
        return self.rules.estimate(self.state)


class EstimatedStochasticPosition(EstimatedPosition, StochasticPosition):
    """A state in a `StochasticGame` with an estimate."""

    __slots__ = ()
