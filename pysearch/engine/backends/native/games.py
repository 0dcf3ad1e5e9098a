"""How a game's positions get into a thread's memory, and its moves out again."""

import ctypes
import struct
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from ...errors import CompileError
from ...protocol import MAX_PLIES
from ...traits import Traits
from ..hooks import AnyPosition, Estimate
from ..interface import Unsuited
from . import entries
from .inlined import InlinedRules
from .linked import STOP, TOP, TRAP, LinkedRules
from .structs import Block, size_of
from .worker import SLOTS, NativeWorker

if TYPE_CHECKING:
    from pysearch.compiler import Program

ARENA_BYTES = 64 << 20
MOST_STORED = 1000  # positions that are kept in an arena for a call's later runs


class ThreadState(ABC):
    """One thread's rules and worker, which are kept from call to call."""

    worker: NativeWorker
    memory: Block
    tables: object  # whatever the worker's addresses point into

    @abstractmethod
    def give(self, line: Sequence[Any], call: object) -> None:
        """Hand over a task's positions. Within one call, a position is known by its identity."""

    @abstractmethod
    def move(self, word: int) -> object:
        """The move that the worker knows by a word."""

    def stop(self) -> None:
        """End the search, from another thread."""
        self.worker.node_limit = 0

    def trouble(self) -> str:
        """Why the search was unsuited."""
        return "the rules raise an error"


class InlinedState(ThreadState):
    def __init__(self, fields: int) -> None:
        self.memory, self.root = Block(size_of(InlinedRules)), Block(8 * fields)
        self.slots = Block(64 * MAX_PLIES * 8)
        rules: InlinedRules[Any] = InlinedRules.at(self.memory.address)
        rules.line, rules.slots, self.worker = self.root.address, self.slots.address, rules.worker
        self.pack = partial(struct.Struct(f"{fields}q").pack_into, self.root.bytes.data, 0)

    def give(self, line: Sequence[Any], call: object) -> None:
        self.worker.past = 0  # these games never repeat
        try:
            self.pack(*line[-1])
        except struct.error:
            raise Unsuited("a field is not an integer of 64 bits") from None

    def move(self, word: int) -> object:
        return word


class LinkedState(ThreadState):
    def __init__(self, program: "Program", names: Collection[str], traits: Traits) -> None:
        self.memory, self.slots = Block(size_of(LinkedRules)), Block(32 * SLOTS)
        self.arena = program.arena(ARENA_BYTES)
        self.header = (ctypes.c_int64 * 3).from_address(self.arena.address)
        rules = LinkedRules.at(self.memory.address)
        rules.arena, rules.slots, self.worker = self.arena.address, self.slots.address, rules.worker
        for name, flag in traits._asdict().items():
            setattr(rules.flags, name, flag)
        for number, name in enumerate(entries.NAMES):
            rules.functions[number] = program.address(name) if name in names else 0
        self.call: object = None
        self.handles: dict[int, tuple[int, object]] = {}  # by identity, with the position itself
        self.top = 0  # of the arena, above them

    def give(self, line: Sequence[Any], call: object) -> None:
        if call is self.call and len(self.handles) < MOST_STORED + len(line):
            self.header[TOP], self.header[TRAP] = self.top, 0
        else:
            self.arena.reset()
            self.call, self.handles = call, {}
        for place, position in enumerate(line):
            if id(position) not in self.handles:
                try:
                    self.handles[id(position)] = self.arena.store(position), position
                except CompileError as error:
                    raise Unsuited(error) from None
            self.worker.line[place] = self.handles[id(position)][0]
        self.top, self.worker.past = self.header[TOP], len(line) - 1

    def move(self, word: int) -> object:
        return self.arena.load(word) if word else None

    def stop(self) -> None:
        super().stop()
        self.header[TRAP] = self.header[TRAP] or STOP

    def trouble(self) -> str:
        if self.header[TRAP] == STOP:
            return "a result or a number of moves is beyond what machine code holds"
        return self.arena.why()


class NativeGame(ABC):
    """A game whose rules are ready to run as machine code."""

    rules: str  # the full name of its class of Rules
    key_words: int
    may_hang: bool  # whether one node can take for ever, so that only another thread can stop it
    keys_are_identities = True

    @abstractmethod
    def thread_state(self) -> ThreadState: ...

    def is_current(self) -> bool:
        """Whether the rules are still what was compiled."""
        return True

    def improve(self) -> None:  # noqa: B027
        """Let the compiler learn from the search so far, in the background."""


class InlinedGame(NativeGame):
    may_hang = False

    def __init__(self, position: Any, rules: str) -> None:
        key = position.key()
        self.rules, self.fields = rules, len(position)
        self.key_words = len(key) if isinstance(key, tuple) else 1

    def thread_state(self) -> InlinedState:
        return InlinedState(self.fields)


class LinkedGame(NativeGame):
    rules = f"{LinkedRules.__module__}:{LinkedRules.__name__}"
    may_hang = True

    def __init__(
        self,
        position: AnyPosition,
        classes: Collection[type],
        traits: Traits,
        estimate: Estimate | None,
        has_coarse_keys: bool = False,
    ) -> None:
        from pysearch.compiler import compile_rules

        self.traits, self.entries = traits, entries.entries_of(classes, traits, estimate)
        if has_coarse_keys:  # which then serve only the rule on repetition
            key = self.entries["key"]
            self.entries["key"] = key._replace(function=lambda position: (position,))
            if traits.has_repetition_limit and not traits.has_repetition_key:
                self.entries["repetition_key"] = key
                self.traits = traits._replace(has_repetition_key=True)
        samples = partial(entries.sample_calls, self.entries)
        self.program = compile_rules(position, self.entries, samples)
        self.key_words = 2 + self.program.key_words  # its count, and a word to spare
        self.keys_are_identities = self.program.keys_are_identities

    def thread_state(self) -> LinkedState:
        return LinkedState(self.program, self.entries, self.traits)

    def is_current(self) -> bool:
        return self.program.is_current()

    def improve(self) -> None:
        self.program.improve()
