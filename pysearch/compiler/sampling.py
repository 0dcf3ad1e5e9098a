"""Random games, which give the profile and show whether machine code agrees with Python.

Machine code can have no side effects, so it goes first. Python runs a call only after machine code
has come to its end, which shows that the call prints nothing and changes nothing.
"""

import math
import random
import struct
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum
from typing import Any, NamedTuple

import numpy as np

from .builds import FUNCTION, Builds
from .entries import Entry, Kind
from .errors import CompileError, Trap
from .runtime import layout
from .runtime.heap import fields_of
from .runtime.tags import Form, form_of

Calls = Callable[[Any], Iterable[tuple[str, tuple[object, ...]]]]

# The sampler's own entries, by which it plays.
MOVES, PLAY = "sample moves", "sample play"
PLAYING = {
    MOVES: Entry(lambda position: position.moves(), (Kind.VALUE,), Kind.LIST),
    PLAY: Entry(lambda position, move: position.play(move), (Kind.VALUE, Kind.VALUE), Kind.VALUE),
}

ARENA_BYTES = 256 << 20
SECONDS, PATIENCE = 0.35, 3.0  # of processor time for all the games; and for one call of the rules
MOST_GAMES, MOST_PLIES = 200, 400
SHARE_COMPARED = 0.3  # of the positions; fewer when comparing takes most of the time
SHARE_STORED = 0.05  # afresh, as a search's first position is, which may lay it out differently


class Sample(NamedTuple):
    name: str
    words: list[int]
    expected: object  # what Python gave; but a KEY or a CODE is held to the general build


class Sampler:
    def __init__(self, builds: Builds) -> None:
        self.builds = builds
        self.arena = builds.arena(ARENA_BYTES)
        self.samples: list[Sample] = []
        self.positions: list[int] = []
        self.key_words = 0
        self._questions: list[str] = []  # the entries that every unfinished sample has been given
        self._calls = 0  # how many have returned, by which an endless one is noticed

    def play(self, position: object, calls: Calls) -> None:
        """Play random games with the general build, and compare some of its calls with Python."""
        start, chance = time.thread_time(), random.Random(0)
        comparing = 0.0
        root = self.arena.store(position)
        with self._watchdog(), self._same_dice():
            for game in range(MOST_GAMES):
                for ply, (handle, is_last) in enumerate(self._game(root, chance)):
                    spent = time.thread_time() - start
                    is_due = comparing < 0.6 * spent and chance.random() < SHARE_COMPARED
                    if is_last or is_due or game == ply == 0:
                        self._sample(handle, calls, is_last)
                        comparing += time.thread_time() - start - spent
                    else:
                        self._rehearse(handle)
                    if spent > (SECONDS if game else 4 * SECONDS) or self._is_crowded():
                        return

    def _game(self, position: int, chance: random.Random) -> Iterator[tuple[int, bool]]:
        for _ in range(MOST_PLIES):
            if chance.random() < SHARE_STORED:
                position = self.arena.store(self.arena.load(position))
            address = self._run(MOVES, [position])
            if address is None:
                return
            moves = self.arena.counted(address)
            yield position, not moves
            position = (moves and self._run(PLAY, [position, chance.choice(moves)])) or 0
            if not position:
                return

    def _is_crowded(self) -> bool:
        return self.arena.words[layout.TOP] - self.arena.address > ARENA_BYTES // 2

    def _run(self, name: str, words: Sequence[int], address: int = 0) -> int | None:
        """The result of a call, or None if it raises an exception."""
        arena = self.arena
        if address:
            result = int(FUNCTION(address)(arena.address, *(*words, 0, 0, 0)[:3]))
        else:
            result = self.builds.call(name, arena, *words, kind="retry")
        self._calls += 1
        if not arena.words[layout.TRAP]:
            return result
        failure = arena.failure()
        if not (isinstance(failure, Trap) and failure.exception):
            raise failure
        arena.words[layout.TRAP] = 0
        return None

    def _rehearse(self, handle: int) -> None:
        """Widen the profile with calls that are not compared, which take a hundredth as long."""
        top = self.arena.words[layout.TOP]
        for name in self._questions:
            self.builds.call(name, self.arena, handle, kind="retry")
            self._calls += 1
            if self.arena.words[layout.TRAP]:  # a search that comes to it will go to Python
                self.arena.words[layout.TRAP], self._questions = 0, []
        self.arena.words[layout.TOP] = top

    def _sample(self, handle: int, calls: Calls, is_last: bool) -> None:
        arena = self.arena
        self.positions.append(handle)
        position = arena.load(handle)  # Python's calls share it, and so see what others leave in it
        try:
            wanted = list(calls(position))
        except Exception as error:
            raise self._disagreement("moves", error) from None
        asked = [name for name, given in wanted if len(given) == 1 and given[0] is position]
        if not is_last:
            earlier = asked if len(self.positions) == 1 else self._questions
            self._questions = [name for name in earlier if name in asked]
        for name, arguments in wanted:
            entry = self.builds.entries[name]
            words: list[Any] = [
                each if kind is Kind.INT else handle if each is position else arena.store(each)
                for kind, each in zip(entry.arguments, arguments, strict=True)
            ]
            if entry.result is Kind.VALUE:  # a copy would inherit what others have left
                arguments = tuple(arena.load(handle) if a is position else a for a in arguments)
            self.compare(name, words, arguments)

    def compare(self, name: str, words: list[int], arguments: Sequence[object]) -> None:
        entry, top = self.builds.entries[name], self.arena.words[layout.TOP]
        result = self._run(name, words)
        got = None if result is None else self._loaded(entry.result, result)
        self.arena.words[layout.TOP] = top
        if entry.result in (Kind.KEY, Kind.CODE):
            self.key_words = max(self.key_words, len(got) if isinstance(got, list) else 0)
            expected = None
        else:
            try:
                expected = _as_result(entry.result, entry.function(*arguments))
            except Exception as error:
                if result is None:
                    return
                raise self._disagreement(name, error) from None
            if result is None:
                raise CompileError(f"{self.arena.why()} when compiled, but not in Python")
            if not _agree(entry.result, got, expected):
                raise self._disagreement(name)
        if result is not None:
            self.samples.append(Sample(name, words, expected))

    def pack_and_unpack(self) -> None:
        """Sample those two entries on each position that has been compared."""
        for handle in self.positions:
            if (address := self._run("pack", [handle])) and (
                again := self._run("unpack", [address])
            ):
                position = self.arena.load(handle)
                if not same(self.arena.load(again), position, set()):
                    raise self._disagreement("unpack")
                self.samples.append(Sample("pack", [handle], None))
                self.samples.append(Sample("unpack", [address], position))

    def verify(self, addresses: Mapping[str, int]) -> None:
        """Make the same calls with an optimised build."""
        top = self.arena.words[layout.TOP]
        with self._watchdog():
            for name, words, expected in self.samples:
                if name in addresses:
                    kind = self.builds.entries[name].result
                    if kind in (Kind.KEY, Kind.CODE):
                        expected = self._loaded(kind, self._run(name, words) or 0)
                    result = self._run(name, words, addresses[name])
                    if result is None or not _agree(kind, self._loaded(kind, result), expected):
                        raise self._disagreement(name)
                    self.arena.words[layout.TOP] = top

    def _loaded(self, kind: Kind, word: int) -> object:
        arena = self.arena
        if kind is Kind.LIST:
            return [arena.load(handle) for handle in arena.counted(word)]
        if kind is Kind.FLOATS:
            return [self._loaded(Kind.FLOAT, bits) for bits in arena.counted(word)]
        if kind is Kind.KEY:
            return arena.counted(word) if word else None
        if kind is Kind.FLOAT:
            return struct.unpack("d", struct.pack("q", word))[0]
        return arena.load(word) if kind is Kind.VALUE else word

    def _disagreement(self, name: str, error: Exception | None = None) -> CompileError:
        raised = f", where Python raises {type(error).__name__}" if error else ""
        return CompileError(
            f"compiled, the game's `{name}` gives another answer than in Python{raised}; it may "
            "depend on the order of a set, or on what an earlier call left in a position"
        )

    @contextmanager
    def _watchdog(self) -> Iterator[None]:
        """Stop any call of machine code that goes on too long."""
        finished = threading.Event()

        def watch() -> None:
            calls, since = self._calls, time.perf_counter()
            while not finished.wait(0.1):
                if calls != self._calls:
                    calls, since = self._calls, time.perf_counter()
                elif time.perf_counter() - since > PATIENCE:
                    self.arena.words[layout.TRAP] = layout.STOP

        thread = threading.Thread(target=watch, name="pysearch sampling", daemon=True)
        thread.start()
        try:
            yield
        finally:
            finished.set()
            thread.join()

    @contextmanager
    def _same_dice(self) -> Iterator[None]:
        """Shuffling is the one side effect that compiles, so Python's samples must take it back."""
        state = random.getstate() if id(random.shuffle) in self.builds.unit.called else None
        try:
            yield
        finally:
            if state:
                random.setstate(state)


def _as_result(kind: Kind, value: Any) -> object:
    conversions: dict[Kind, Callable[[Any], object]] = {
        Kind.LIST: list,
        Kind.INT: int,
        Kind.BOOL: lambda value: int(bool(value)),
        Kind.FLOAT: float,
        Kind.FLOATS: lambda numbers: [*map(float, numbers)],
    }
    return conversions[kind](value) if kind in conversions else value


def _agree(kind: Kind, got: Any, expected: Any) -> bool:
    return (_same_items if kind in (Kind.LIST, Kind.FLOATS) else same)(got, expected, set())


def _same_items(a: Any, b: Any, assumed: set[tuple[int, int]]) -> bool:
    unmatched = list(b)  # in any order, as it may have come from a set or a shuffle
    for each in a:
        matches = (n for n, other in enumerate(unmatched) if same(each, other, {*assumed}))
        place = next(matches, None)
        if place is None:
            return False
        del unmatched[place]
    return not unmatched


def same(a: Any, b: Any, assumed: set[tuple[int, int]]) -> bool:
    """Whether two values have the same classes and contents throughout."""
    if a is b:
        return True
    if type(a) is not type(b) or isinstance(a, Enum):
        return False
    if isinstance(a, float | np.floating):
        return bool(a == b) or (math.isnan(a) and math.isnan(b))
    if isinstance(a, np.ndarray):
        return bool(a.dtype == b.dtype and np.array_equal(a, b, equal_nan=a.dtype.kind == "f"))
    if isinstance(a, int | str) or (id(a), id(b)) in assumed:
        return not isinstance(a, int | str) or a == b
    if isinstance(a, set | frozenset):
        return a == b or _same_items(a, b, assumed)
    if isinstance(a, dict):
        if a.keys() != b.keys():
            return _same_items(a.items(), b.items(), assumed)
        return all(same(a[key], b[key], assumed) for key in a)
    if isinstance(a, list | tuple):
        return len(a) == len(b) and all(same(x, y, assumed) for x, y in zip(a, b, strict=True))
    if form_of(type(a)) is Form.FIELDS and type(a).__module__ != "collections":
        assumed.add((id(a), id(b)))
        return same(fields_of(a), fields_of(b), assumed)
    return bool(a == b) or callable(a)
