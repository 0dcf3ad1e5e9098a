"""The memory of one table while it is built, and the means to run a step on it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ...clock import Clock
from ..interface import INDEX_BITS
from ..native.threads import ThreadPool
from ..pages import zeros
from . import interface as at

LISTED = 0  # the endgame that holds all the positions of a game that does not number them


class Part(NamedTuple):
    """The entries of one endgame, or of all the positions that exploration has listed."""

    entries: memoryview  # each is a place in `outcomes`; or with chance, it is the value itself
    outcomes: list[tuple[float, int | None]]  # a value and its plies
    totals: list[int]  # how many positions have each outcome
    examples: list[int]  # and the index of one of them

    def places(self, endgame: int) -> list[int]:
        """The place of one position with each outcome."""
        pairs = zip(self.totals[at.DRAW :], self.examples[at.DRAW :], strict=True)
        return [endgame << INDEX_BITS | index for total, index in pairs if total]


class Full(Exception):
    """The table has outgrown its memory."""

    def __init__(self, positions: int) -> None:
        self.positions = positions


class Workspace(ABC):
    def __init__(self, memory: int) -> None:
        self.counters = zeros(8 * at.COUNTERS).cast("q")
        self.counters[at.MOST_BYTES] = memory
        self.columns: dict[int, Any] = {}

    def reserve(self, columns: Iterable[int], length: int) -> None:
        for which in columns:
            is_real = which in at.REAL_COLUMNS
            memory = zeros((8 if is_real else 4) * (length + 1))
            self.columns[which] = memory.cast("d") if is_real else memory.cast("i")

    @abstractmethod
    def run(self, step: int, clock: Clock, pool: ThreadPool, threads: int = 1) -> None:
        """Do a step, or raise Expired, Full or Unsuited. With no threads, it must be brief."""

    @abstractmethod
    def begin_listing(self, root: Any) -> None:
        """Make a position node 0."""

    @abstractmethod
    def make_room(self) -> None:
        """Let exploration go on, if it has paused."""

    @abstractmethod
    def begin_endgame(self, example: Any, smaller: Mapping[int, Part]) -> None:
        """Have any position of the game at hand, and the endgames that moves lead to."""

    @abstractmethod
    def find(self, position: Any) -> int | None:
        """The node of a listed position."""

    @abstractmethod
    def position(self, node: int) -> Any:
        """The listed position at a node."""
