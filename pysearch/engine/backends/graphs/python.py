"""Tabulation as Python, on the calling thread."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from typing import Any

from pysearch.compiler.keys import key_of

from ...clock import Clock
from ...scores import as_float
from ...traits import Traits
from .. import hooks
from ..interface import Array, Expired
from ..native.threads import ThreadPool
from . import interface as at
from .hooks import MOST_INDICES, identifier, position_at
from .interface import Graph, GraphRules
from .workspace import Full, Part, Workspace

Steps = Callable[[Graph, GraphRules[Any]], int]

POSITION_BYTES = 600  # about what a small position takes, with its key


class PythonGraph(Graph):
    clock: Clock

    def __init__(self, counters: memoryview, columns: Mapping[int, Any]) -> None:
        self._counters = counters
        self._pending: dict[int, int] = {}
        self._odds: dict[int, float] = {}
        self._recent: dict[int, int] = defaultdict(int)
        self.smaller: Mapping[int, Part] = {}
        vars(self).update(column=columns.get, reals=columns.get)  # which saves a call

    def counters(self) -> Array[int]:
        return self._counters

    def pending(self) -> Array[int]:
        return self._pending

    def pending_odds(self) -> Array[float]:
        return self._odds

    def recent(self) -> Array[int]:
        return self._recent

    def lock(self) -> None:
        """There is no other thread."""

    unlock = lock

    def interrupted(self, work: int) -> bool:
        self.clock.nodes += work
        if self.clock.has_expired():
            raise Expired
        self.clock.tick(0)
        return False

    def fail(self, fault: int) -> None:
        if fault == at.FULL:
            raise Full(self._counters[at.NODES])
        error, message = at.FAULTS[fault]
        raise error(message)

    def known(self, place: int) -> tuple[float, int]:
        endgame, index = divmod(place, MOST_INDICES)
        if endgame not in self.smaller:
            self.fail(at.STRAY)
        part = self.smaller[endgame]
        if index >= len(part.entries) or part.entries[index] == at.NO_POSITION:
            self.fail(at.UNNUMBERED)
        value, plies = part.outcomes[part.entries[index]]
        return value, plies or 0


class PythonGraphRules(GraphRules[Any]):
    example: Any

    def __init__(self, graph: Graph, classes: Collection[type], traits: Traits) -> None:
        self.graph, self.identify = graph, identifier(classes, traits)
        self.play = hooks.player_of(classes)
        self.positions: list[Any] = []
        self.nodes: dict[Hashable, int] = {}
        self.held: dict[int, Any] = {}
        self._offer: Sequence[Any] = ()
        vars(self).update(
            turn=hooks.turn_of(traits),
            over=hooks.over_of(traits),
            decisive=hooks.calling("decisive", classes),
            place=hooks.place_of,
            position=self.positions.__getitem__,
            hold=self.held.__setitem__,
        )

    def checkpoint(self) -> int:
        return 0

    def rewind(self, checkpoint: int) -> None:
        """Python frees what is no longer used."""

    def result(self, position: Any) -> float:
        return as_float(position.result(), "result")

    def offer(self, position: Any, row: int) -> int:
        self._offer = list(position.moves())
        return len(self._offer)

    def play_offered(self, position: Any, index: int) -> Any:
        return self.play(position, self._offer[index])

    def list_odds(self, position: Any, row: int) -> int:
        chances, odds = hooks.odds(position), self.graph.pending_odds()
        for slot, chance in enumerate(chances, row):
            odds[slot] = chance
        return len(chances)

    def seek(self, slot: int) -> None:
        """There is no lock to spare."""

    def number(self, slot: int) -> int:
        position, counters = self.held[slot], self.graph.counters()
        if (key := key_of(self.identify(position))) is None:
            self.graph.fail(at.KEYLESS)
        node = self.nodes.setdefault(key, len(self.positions))
        if node == len(self.positions):
            self.positions.append(position)
            counters[at.NODES] += 1
            counters[at.BYTES] += POSITION_BYTES
        return node

    def numbered(self, place: int) -> tuple[bool, Any]:
        position = position_at(self.example, place)
        return position is not None, position

    def offer_predecessors(self, position: Any, row: int) -> int:
        self._offer = list(position.predecessors())
        return len(self._offer)

    def predecessor(self, index: int) -> Any:
        return self._offer[index]


class PythonWorkspace(Workspace):
    def __init__(
        self, memory: int, classes: Collection[type], traits: Traits, steps: Steps
    ) -> None:
        super().__init__(memory)
        self.steps = steps
        self.graph = PythonGraph(self.counters, self.columns)
        self.rules = PythonGraphRules(self.graph, classes, traits)

    def run(self, step: int, clock: Clock, pool: ThreadPool, threads: int = 1) -> None:
        self.graph.step, self.graph.clock = step, clock
        self.steps(self.graph, self.rules)

    def begin_listing(self, root: Any) -> None:
        self.rules.hold(0, root)
        self.rules.number(0)

    def make_room(self) -> None:
        self.counters[at.PAUSE] = self.counters[at.NODES] + 1000

    def begin_endgame(self, example: Any, smaller: Mapping[int, Part]) -> None:
        self.rules.example, self.graph.smaller = example, smaller

    def find(self, position: Any) -> int | None:
        return self.rules.nodes.get(key_of(self.rules.identify(position)))

    def position(self, node: int) -> Any:
        return self.rules.positions[node]
