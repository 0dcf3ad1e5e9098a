"""What searches report. Values are in the game's own units, for the player to move."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple

from .protocol import Move


class Solution(NamedTuple, Generic[Move]):
    """The outcome of perfect play."""

    value: float
    move: Move | None  # None once the game is over
    plies: int | None  # to the win or loss; None for a draw
    nodes: int
    seconds: float


class Analysis(NamedTuple, Generic[Move]):
    """What each legal move is worth. Once the game is over, there are no moves to list."""

    move: Move | None
    value: float
    best: list[Move]  # every move as good as `move`, which is among them
    values: dict[Move, float]  # in the order of `moves()`
    plies: dict[Move, int]  # for the moves whose value is a forced win or loss, not an estimate
    solved: list[Move]  # the moves whose value and plies no deeper search could change
    line: list[Move]  # the principal variation, which starts with `move`
    depth: int
    exact: bool  # whether every move is solved
    nodes: int
    seconds: float


class Progress(NamedTuple):
    """A search so far. It is sent after each depth, and several times a second in between."""

    depth: int  # the deepest search finished; 0 before the first
    move: Any  # the best so far, or None
    value: float | None
    plies: int | None  # None unless the value is a forced win or loss
    exact: bool
    nodes: int
    seconds: float


Watcher = Callable[[Progress], object]
