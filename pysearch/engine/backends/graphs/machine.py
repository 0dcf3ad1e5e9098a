"""Running the steps of tabulation as machine code, on a team of threads."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial
from threading import Lock
from typing import Any

import numpy as np

from pysearch.compiler import Entry, Kind, compile_rules

from ...clock import Clock
from ...errors import CompileError
from ...traits import Traits, has
from ..hooks import place_of
from ..interface import Expired, Unsuited
from ..native import binaries, entries
from ..native.endgames import Directory
from ..native.games import ARENA_BYTES
from ..native.linked import STOP, TRAP
from ..native.machine import PATIENCE
from ..native.structs import Block, size_of
from ..native.threads import ThreadPool
from ..native.worker import UNSUITED
from ..pages import zeros
from . import interface as at
from .hooks import identifier, position_at
from .native import NAMES, SLOTS, STOPPED, NativeGraphRules
from .workspace import Full, Part, Workspace

RULES = f"{NativeGraphRules.__module__}:{NativeGraphRules.__name__}"
SHARED = "turn", "over", "result", "decisive", "moves", "play", "odds"  # with searches
LOAD = 0.6  # the share of the index that may be taken before it doubles


class CompiledRules:
    """What tabulation calls of a game: to list its positions, or if it numbers them, to do that."""

    def __init__(
        self, position: Any, classes: Collection[type], traits: Traits, is_numbered: bool
    ) -> None:
        self.classes, self.traits, self.is_numbered = classes, traits, is_numbered
        searched = entries.entries_of(classes, traits, None)
        self.entries = {name: entry for name, entry in searched.items() if name in SHARED}
        self.entries["key"] = Entry(identifier(classes, traits), entries.POSITION, Kind.KEY)
        if is_numbered:
            self.entries["place"] = Entry(place_of, entries.POSITION, Kind.INT)
            del self.entries["key"]
            self.entries["numbered"] = Entry(position_at, entries.WITH_INDEX, Kind.VALUE)
        if is_numbered and has(type(position), "predecessors"):
            backwards = Entry(lambda position: position.predecessors(), entries.POSITION, Kind.LIST)
            self.entries["predecessors"] = backwards
        self.program = compile_rules(position, self.entries, self._sample_calls)
        if not (is_numbered or self.program.keys_are_identities):
            raise CompileError("machine code cannot tell when a position repeats")

    def _sample_calls(self, position: Any) -> Iterator[tuple[str, tuple[object, ...]]]:
        usual = {name: entry for name, entry in self.entries.items() if name in entries.NAMES}
        usual.pop("place", None)
        yield from entries.sample_calls(usual, position)
        if not self.is_numbered:
            yield "key", (position,)
            return
        yield "place", (position,)
        if (place := place_of(position)) >= 0:
            yield from [("numbered", (position, near)) for near in (place, max(place - 1, 0))]
            yield from [("predecessors", (position,))] * ("predecessors" in self.entries)

    def addresses(self) -> list[int]:
        names = {*self.entries, *(() if self.is_numbered else ("pack", "unpack"))}
        return [self.program.address(name) if name in names else 0 for name in NAMES]


class Hand:
    """One thread's rules, graph and arena."""

    def __init__(self, compiled: CompiledRules, counters: memoryview) -> None:
        self.memory = Block(size_of(NativeGraphRules))
        self.rules = NativeGraphRules.at(self.memory.address)
        self.graph = self.rules.worker
        for number, address in enumerate(compiled.addresses()):
            self.rules.functions[number] = address
        self.arena = compiled.program.arena(ARENA_BYTES)
        self.rules.arena, self.graph.shared = self.arena.address, address_of(counters)

    def give(self, position: Any) -> None:
        self.arena.reset()
        try:
            self.rules.subject = self.arena.store(position)
        except CompileError as error:
            raise Unsuited(error) from None

    def stop(self) -> None:
        self.graph.fault = self.graph.fault or STOPPED
        self.arena.words[TRAP] = self.arena.words[TRAP] or STOP


class NativeWorkspace(Workspace):
    def __init__(self, memory: int, compiled: CompiledRules, threads: int, steps: str) -> None:
        super().__init__(memory)
        self.binary, self.program = binaries.built(steps, RULES), compiled.program
        self.hands = [Hand(compiled, self.counters) for _ in range(threads)]
        self._serving = Lock()

    def reserve(self, columns: Any, length: int) -> None:
        super().reserve(columns, length)
        for which in columns:
            for hand in self.hands:
                hand.graph.columns[which] = address_of(self.columns[which])

    def run(self, step: int, clock: Clock, pool: ThreadPool, threads: int = 1) -> None:
        if clock.has_expired():
            raise Expired
        team = self.hands[: max(threads, 1)]
        for hand in team:
            hand.graph.step = step
        if threads:
            self._run_team(team, clock, pool)
        else:
            self.binary(team[0].memory.address)
        clock.nodes += sum(hand.graph.work for hand in team)
        clock.tick(0)

    def _run_team(self, team: list[Hand], clock: Clock, pool: ThreadPool) -> None:
        failed: list[Hand] = []

        def work(hand: Hand) -> None:
            self.binary(hand.memory.address)
            if hand.graph.fault:
                failed.append(hand)
                halt()

        def halt() -> None:
            for hand in team:
                hand.stop()

        try:
            pool.start([partial(work, hand) for hand in team])
            while not pool.wait(min(clock.left(), PATIENCE)):
                if clock.has_expired():
                    raise Expired
                self.program.improve()
                clock.tick(sum(hand.graph.work for hand in team))
        except BaseException:
            halt()
            while not pool.wait(PATIENCE):  # the graph must outlive the threads that write in it
                halt()
            raise
        if failed:
            self._check(failed[0])

    def _check(self, hand: Hand) -> None:
        if hand.graph.fault == at.FULL:
            raise Full(self.counters[at.NODES])
        if hand.graph.fault == UNSUITED:
            is_trapped = hand.arena.words[TRAP] not in (0, STOP)
            raise Unsuited(hand.arena.why() if is_trapped else "a position is too large or opaque")
        if hand.graph.fault:
            error, message = at.FAULTS[hand.graph.fault]
            raise error(message)

    def _serve(self, step: int) -> int:
        hand = self.hands[0]
        hand.graph.step, hand.graph.fault = step, 0
        answer = self.binary(hand.memory.address)
        self._check(hand)
        return answer

    def begin_listing(self, root: Any) -> None:
        self._keys = zeros(self.counters[at.MOST_BYTES] + 8)
        self.counters[at.KEY_WORDS] = 1  # so that no entry of the index is 0
        # Beyond its load, the index has room for all that the batches under way can add.
        self._use_index(int(len(self.hands) * SLOTS / (1 - LOAD)).bit_length())
        self.hands[0].give(root)
        self._serve(at.FIND)

    def _use_index(self, bits: int) -> None:
        self._index = zeros(8 << bits)
        self.counters[at.PAUSE] = int(LOAD * (1 << bits))
        for rules in (hand.rules for hand in self.hands):
            rules.keys, rules.old_index = address_of(self._keys), rules.index
            rules.index, rules.index_bits = address_of(self._index), bits

    def make_room(self) -> None:
        while self.counters[at.NODES] >= self.counters[at.PAUSE]:
            old = self._index
            self._use_index(self.hands[0].rules.index_bits + 1)
            self._serve(at.GROW)
            del old

    def begin_endgame(self, example: Any, smaller: Mapping[int, Part]) -> None:
        self._directory = Directory(smaller)
        for hand in self.hands:
            hand.give(example)
            hand.graph.parts = self._directory.address

    def find(self, position: Any) -> int | None:
        with self._serving:
            try:
                self.hands[0].give(position)
                node = self._serve(at.FIND)
            except Unsuited:  # as no listed position was
                return None
        return node if node >= 0 else None

    def position(self, node: int) -> Any:
        with self._serving:
            hand = self.hands[0]
            hand.arena.reset()
            hand.rules.subject = node
            return hand.arena.load(self._serve(at.FETCH))


def address_of(memory: memoryview) -> int:
    return int(np.asarray(memory).ctypes.data)
