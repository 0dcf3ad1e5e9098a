"""A board that a move changes in place, as a position."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any, NamedTuple

from pysearch.engine import GameError

from .copying import Copier, copier_for, private_copy
from .likeness import likeness

Method = str | Callable[..., Any] | None

# The methods that are looked for, in this order, when none is named.
USUAL_NAMES = {
    "make": ("make", "make_move", "push", "play"),
    "moves": ("moves", "legal_moves"),
    "turn": ("turn",),
    "result": ("result",),
    "over": ("over", "is_over"),
    "estimate": ("estimate",),
    "key": ("key",),
    "odds": ("odds",),
}
REQUIRED = ("make", "moves", "turn", "result")


def from_mutable(
    board: Any,
    *,
    make: Method = None,
    moves: Method = None,
    turn: Method = None,
    result: Method = None,
    over: Method = None,
    estimate: Method = None,
    key: Method = None,
    odds: Method = None,
) -> "BoardPosition":
    """The position on a board whose `make(move)` changes it in place, and passes the turn.

    Each option is the name of a method, or a function whose first argument is the board. All but
    `make` mean what they do for a position. Moves are made on copies, so none is ever undone, and
    a search that is interrupted leaves nothing half done.
    """
    if isinstance(board, type):
        raise GameError(f"from_mutable needs a board, such as {board.__name__}(), not its class")
    given = make, moves, turn, result, over, estimate, key, odds
    functions: list[Any] = [
        function_for(type(board), role, method)
        for role, method in zip(USUAL_NAMES, given, strict=True)
    ]
    copy = private_copy(board)
    rules = Rules._make([*functions, copier_for(copy)])
    if rules.odds is None:  # the engine chooses its search by the hooks that a class offers
        return (EstimatedBoardPosition if rules.estimate else BoardPosition)(copy, rules)
    return (EstimatedChancyBoardPosition if rules.estimate else ChancyBoardPosition)(copy, rules)


def function_for(kind: type, role: str, method: Method) -> Any:
    """The function that plays a role for a class of boards, if there is one."""
    if callable(method):
        return method
    names = (method,) if method else USUAL_NAMES[role]
    for name in names:
        if callable(function := getattr(kind, name, None)):
            return function
    if method or role in REQUIRED:
        raise GameError(
            f"{kind.__name__} has no method {' or '.join(f'{name}()' for name in names)}; "
            f"give from_mutable {role}=, as the name of a method or a function of the board"
        )
    return None


class Rules(NamedTuple):
    """What all of a game's positions share."""

    make: Callable[[Any, Any], object]
    moves: Callable[[Any], Any]
    turn: Callable[[Any], int]
    result: Callable[[Any], Any]
    over: Callable[[Any], bool] | None
    estimate: Any
    key: Callable[[Any], Any] | None
    odds: Any
    copier: Copier | None


class BoardPosition:
    """A private copy of a board. `board` is for reading only."""

    __slots__ = ("board", "rules")

    def __init__(self, board: Any, rules: Rules) -> None:
        self.board, self.rules = board, rules

    def turn(self) -> int:
        return self.rules.turn(self.board)

    def moves(self) -> list[Any]:
        if self.rules.over is not None and self.rules.over(self.board):
            return []
        return list(self.rules.moves(self.board))

    def play(self, move: Any) -> "BoardPosition":
        copier = self.rules.copier
        board = deepcopy(self.board) if copier is None else copier(self.board)
        outcome = self.rules.make(board, move)
        if outcome is not board and type(outcome) is type(board):  # it made a new board after all
            board = outcome
        return type(self)(board, self.rules)

    def result(self) -> Any:
        return self.rules.result(self.board)

    def key(self) -> tuple[Any, ...] | None:
        key = self.board if self.rules.key is None else self.rules.key(self.board)
        return None if key is None else (self.turn(), key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BoardPosition) and likeness(self.board) == likeness(other.board)

    def __hash__(self) -> int:
        return hash(likeness(self.board))

    def __str__(self) -> str:
        return str(self.board)


class ChancyBoardPosition(BoardPosition):
    """The same, in a game with chance."""

    __slots__ = ()

    def odds(self) -> list[float]:
        return list(self.rules.odds(self.board))


class EstimatedBoardPosition(BoardPosition):
    """A board with an estimate."""

    __slots__ = ()

    def estimate(self) -> Any:
        return self.rules.estimate(self.board)


class EstimatedChancyBoardPosition(EstimatedBoardPosition, ChancyBoardPosition):
    """A board with an estimate and chance."""

    __slots__ = ()
