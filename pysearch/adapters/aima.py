"""The games of *Artificial Intelligence: A Modern Approach*'s Python code, as positions."""

from collections.abc import Callable, Hashable
from inspect import signature
from operator import attrgetter
from typing import Any, NamedTuple

from pysearch.engine import GameError

from .freezing import frozen
from .moves import hashable_moves
from .printing import printed


def from_aima(
    game: Any, state: Any, estimate: Callable[..., float] | None = None
) -> "AimaPosition":
    """The position in one state of a `Game`. Whoever moves in that state is player 0.

    The estimate is for that player, as in the book's searches. It may be an `eval_fn(state)` or,
    as in the fourth edition, an `h(state, player)`.
    """
    name = type(game).__name__
    # The fourth edition renamed `terminal_test`, and moved `to_move` to the state.
    is_over = getattr(game, "is_terminal", None) or getattr(game, "terminal_test", None)
    to_move = getattr(game, "to_move", None) or attrgetter("to_move")
    for method in "actions", "result", "utility":
        if not callable(getattr(game, method, None)):
            raise GameError(f"an AIMA game needs a method {method}(), which {name} lacks")
    if not is_over:
        raise GameError(f"an AIMA game needs is_terminal() or terminal_test(), which {name} lacks")
    first = to_move(state)
    extra = (first,) if estimate and wants_player(estimate) else ()
    return AimaPosition(state, Rules(game, is_over, to_move, first, estimate, extra))


def wants_player(estimate: Callable[..., float]) -> bool:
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
    is_over: Callable[[Any], bool]
    to_move: Callable[[Any], Any]
    first: Any  # player 0
    estimate: Callable[..., float] | None
    estimate_arguments: tuple[Any, ...]  # after the state


class AimaPosition:
    """A state, which an AIMA game never changes. `state` is for reading only."""

    __slots__ = ("player", "rules", "state")

    def __init__(self, state: Any, rules: Rules) -> None:
        self.state, self.rules = state, rules
        self.player = 0 if rules.to_move(state) == rules.first else 1

    def turn(self) -> int:
        return self.player

    def moves(self) -> tuple[Any, ...]:
        return () if self.over() else hashable_moves(self.rules.game.actions(self.state))

    def play(self, move: Any) -> "AimaPosition":
        return AimaPosition(self.rules.game.result(self.state, move), self.rules)

    def result(self) -> float:
        utility: float = self.rules.game.utility(self.state, self.rules.first)
        return utility

    def over(self) -> bool:
        return self.rules.is_over(self.state)

    def estimate(self) -> float:
        rules = self.rules
        return rules.estimate(self.state, *rules.estimate_arguments) if rules.estimate else 0

    def key(self) -> Hashable:
        """All that the state holds. Its own `==` may overlook some, such as whose turn it is."""
        return frozen(self.state)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, AimaPosition):
            return NotImplemented
        return (self.rules, self.key()) == (other.rules, other.key())

    def __hash__(self) -> int:
        return hash(self.key())

    def __str__(self) -> str:
        display = getattr(self.rules.game, "display", None)
        return printed(lambda: display(self.state)) if display else str(self.state)
