"""What searches report. Values are in the game's own units, for the player to move.

At a chance node they are for player 0.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from pysearch.compiler.keys import is_hashable, move_key

from .protocol import Move

T = TypeVar("T")

Method = Literal["alphabeta", "expectiminimax", "maxn", "paranoid", "mcts"]


class Solution(NamedTuple, Generic[Move]):
    """The outcome of perfect play."""

    value: float
    move: Move | None  # None once the game is over, and at a chance node
    plies: int | None  # to the win or loss; None for a draw, and with chance or payoffs
    nodes: int
    seconds: float

    @property
    def compiled(self) -> bool:
        """Whether the search ended as machine code."""
        return False

    @property
    def method(self) -> Method:
        """The search that found it."""
        return "alphabeta"


class Analysis(NamedTuple, Generic[Move]):
    """What each legal move is worth. Once the game is over, there are no moves to list."""

    move: Move | None
    value: float
    best: list[Move]  # every move as good as `move`, which is among them
    values: Mapping[Move, float]  # in the order of `moves()`
    plies: Mapping[Move, int]  # for the moves whose value is a forced win or loss, not an estimate
    solved: list[Move]  # the moves whose value and plies no deeper search could change
    line: list[Move]  # the principal variation, which starts with `move`
    depth: int
    exact: bool  # whether every move is solved
    nodes: int
    seconds: float

    @property
    def compiled(self) -> bool:
        """Whether the search ended as machine code."""
        return False

    @property
    def method(self) -> Method:
        """The search that made it."""
        return "alphabeta"

    @property
    def visits(self) -> Mapping[Move, int]:
        """How many simulations of a Monte Carlo search began with each move."""
        return {}


# A subclass says how a search ran without making the tuple longer, and prints as its base does.


class CompiledSolution(Solution[Move]):
    """For easy positions, which take less time to solve than `detailed` does to run."""

    __slots__ = ()
    compiled = True


class DetailedSolution(Solution[Move]):
    compiled: bool = False
    method: Method = "alphabeta"


class DetailedAnalysis(Analysis[Move]):
    compiled: bool = False
    method: Method = "alphabeta"
    visits: Mapping[Move, int] = MappingProxyType({})


CompiledSolution.__name__ = DetailedSolution.__name__ = "Solution"
DetailedAnalysis.__name__ = "Analysis"

Report = TypeVar("Report", Solution[Any], Analysis[Any])


def detailed(report: Report, **details: object) -> Report:
    """A solution or an analysis that says more of how it was found."""
    kind = DetailedSolution if isinstance(report, Solution) else DetailedAnalysis
    copy: Any = kind._make(report)
    vars(copy).update(getattr(report, "__dict__", {"compiled": report.compiled}), **details)
    return copy  # type: ignore[no-any-return]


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


class MoveMap(Mapping[Move, T]):
    """Like a dict, but its keys may be lists and other moves that cannot be hashed."""

    def __init__(self, pairs: Iterable[tuple[Move, T]]) -> None:
        self._pairs: dict[Hashable, tuple[Move, T]] = {move_key(pair[0]): pair for pair in pairs}

    def __getitem__(self, move: Move) -> T:
        return self._pairs[move_key(move)][1]

    def __iter__(self) -> Iterator[Move]:
        return (move for move, _ in self._pairs.values())

    def __len__(self) -> int:
        return len(self._pairs)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping):
            return NotImplemented
        return len(other) == len(self) and all(self.get(move) == other[move] for move in other)

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{move!r}: {value!r}" for move, value in self.items()) + "}"


def by_move(pairs: list[tuple[Move, T]]) -> Mapping[Move, T]:
    """A plain dict, wherever the moves allow."""
    return dict(pairs) if all(is_hashable(move) for move, _ in pairs) else MoveMap(pairs)
