"""A search's state when it runs as Python: its table, its clock and its memory of good moves.

`native.worker` and `native.table` define the same names for machine code.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from time import perf_counter
from typing import Any

from .errors import RepetitionError
from .protocol import Hooks
from .scores import INFINITY
from .traits import FIRST_WATCHED_PLY, HAS_PRIORITY, MASKED, SOLVING, Moves

Entry = tuple[int, int, int, Any]

ABANDONED = INFINITY + 1
ROW = 1024
NO_MOVE = object()
NO_ENTRY: Entry = (0, 0, -1, NO_MOVE)

GENERATION = 1 << 18  # entries; the table holds at most two generations
FREEING = 3e-7  # the seconds that it takes to free an entry

REPEATS = "a position repeats within one line of play, so the game need never end"


class Worker:
    """One call's state. Its table is its own, so a key need only be sound within the call."""

    def __init__(self) -> None:
        self.guesses = self.root_ply = self.widest_win = 0
        self.secured = -INFINITY
        self.move: Any = None
        self.secured_by: Any = None
        self.young: dict[Hashable, Entry] = {}
        self.old: dict[Hashable, Entry] = {}
        self.history: list[dict[Any, int]] = [defaultdict(int), defaultdict(int)]
        self.killers: dict[int, Any] = {}
        self.ranks: dict[int, int] = {}
        self.moves: dict[int, Any] = {}
        self.children: dict[int, tuple[Hooks, int, Hashable]] = {}

    def begin(self, on_alarm: Callable[["Worker"], None]) -> None:
        """Start a search. `on_alarm` is called at its first node, and sets the next alarm."""
        self.on_alarm, self.alarm, self.nodes = on_alarm, 0.0, 0
        self.line: set[Hashable] = set()

    def freeing_time(self) -> float:
        """How long the table takes to throw away, which a time limit has to leave room for."""
        return (len(self.young) + len(self.old)) * FREEING


# The clock and the current line


def interrupted(worker: Worker, ply: int) -> bool:
    """Count a node. Python needs no signal to unwind by: the alarm raises when time is up."""
    worker.nodes += 1
    if perf_counter() > worker.alarm:
        worker.on_alarm(worker)
    return False


def enter(worker: Worker, position: Hooks, key: Hashable, depth: int, ply: int) -> None:
    """Add a position to the current line."""
    if SOLVING and key is not None and ply >= FIRST_WATCHED_PLY:
        if key in worker.line:
            raise RepetitionError(REPEATS)
        worker.line.add(key)


def leave(worker: Worker, position: Hooks, key: Hashable, depth: int, ply: int, done: bool) -> None:
    """Take a position off the current line."""
    if SOLVING:
        worker.line.discard(key)


# Python runs one thread at a time, so a worker has no others to share with.


def shares(worker: Worker, position: Hooks, depth: int) -> bool:
    return False


def occupied(worker: Worker, position: Hooks, ply: int) -> bool:
    return False


def resumes(worker: Worker, ply: int) -> bool:
    return False


# The table


def recall(worker: Worker, position: Hooks, key: Hashable) -> Entry:
    """The entry for a key, or one that says nothing."""
    return worker.young.get(key) or (worker.old.get(key, NO_ENTRY) if worker.old else NO_ENTRY)


def remember(worker: Worker, position: Hooks, key: Hashable, entry: Entry, effort: int) -> None:
    """Store an entry. When the young generation is full, the old one is dropped."""
    if key is not None:
        worker.young[key] = entry
        if len(worker.young) >= GENERATION:
            worker.young, worker.old = {}, worker.young


def prefetch(worker: Worker, position: Hooks, key: Hashable) -> None:
    """Only machine code gains by asking for an entry early."""


# Move ordering


def reward(worker: Worker, turn: int, move: Any, bonus: int, ply: int) -> None:
    """Note a move that cut: as its ply's killer, and in its player's history."""
    worker.killers[ply] = move
    worker.history[turn][move] += bonus


def line_up(worker: Worker, position: Hooks, moves: Moves, hint: Any, ply: int) -> int:
    """Queue every move without playing any. In Python, one sort beats picking move by move."""
    if MASKED:
        moves = [move for move in range(moves.bit_length()) if moves >> move & 1]
    merit = position.priority if HAS_PRIORITY else worker.history[position.turn()].__getitem__
    worker.moves[ply] = queue = sorted(moves, key=merit, reverse=True)
    for favourite in worker.killers.get(ply, NO_MOVE), hint:
        if favourite is not NO_MOVE and favourite in queue:
            queue.insert(0, queue.pop(queue.index(favourite)))
    return len(queue)


def next_child(
    worker: Worker, position: Hooks, index: int, count: int, depth: int, ply: int
) -> tuple[Any, Hooks, int]:
    """The next move that `line_up` queued, with the position and ply that it leads to."""
    move = worker.moves[ply][index]
    return move, position.play(move), ply + 1


def children(worker: Worker) -> dict[int, tuple[Hooks, int, Hashable]]:
    """Where screening keeps each slot's position, with its ply and its key."""
    return worker.children
