"""Running one algorithm on one game as machine code: its table, and its team of threads.

Machine code cannot be interrupted. So the calling thread searches at most a few nodes itself, which
is all that an easy position needs. Then other threads take over, and the first answer counts.
"""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from operator import attrgetter
from time import perf_counter
from typing import Any

from ... import scores
from ...clock import Clock
from ...errors import OutOfTimeError
from ...results import CompiledSolution, Solution
from ...scores import BAND, WON, meaning, outcome_score, plies_of
from ..interface import FAULTS, Expired, Found, Task, Unsuited
from .binaries import Binary
from .games import InlinedState, NativeGame, ThreadState
from .structs import Block, address_of
from .table import bucket_bytes
from .threads import ThreadPool
from .worker import INFINITY, MAX_UNITS, UNIT, UNSUITED

SOLO_NODES = 10_000  # about a millisecond, for a game as fast as Connect 4
TIMED_SOLO_NODES = 300
SMALL_BYTES = 2 << 20
PATIENCE = 0.02  # seconds: a longer search needs the whole table, and a look for Ctrl-C
COARSENESS = scores.UNIT // UNIT  # Python's units in one of machine code's


class Tables:
    """The table that a machine's threads share, and the idle ones' states, with their own."""

    def __init__(self, game: NativeGame, size: int, small_size: int) -> None:
        self.game, self.bucket = game, bucket_bytes(game.key_words)
        self.all_bits, self.small_bits = self.bits_in(size), self.bits_in(small_size)
        self.bits = min(self.all_bits, self.bits_in(SMALL_BYTES))  # a short search skips the rest
        self.shared = Block(self.bucket << self.all_bits, is_table=True)
        self.idle: list[ThreadState] = []

    def bits_in(self, size: int) -> int:
        return max(1, (size // self.bucket).bit_length() - 1)

    def hire(self) -> ThreadState:
        """A state that no other thread has. It goes back to `idle` once its search has ended."""
        try:
            state = self.idle.pop()
        except IndexError:
            state = self.game.thread_state()
            small = Block(self.bucket << self.small_bits, is_table=True)
            state.tables, table = (self.shared, small), state.worker.table
            table.shared, table.small = self.shared.address, small.address
            table.small_bits, table.key_words = self.small_bits, self.game.key_words
            state.worker.address = address_of(state.worker)
        state.worker.table.shared_bits = self.bits
        return state

    def enlarge(self, team: list[ThreadState]) -> None:
        """Use the whole table from now on. Entries hold their keys, so the old ones do no harm."""
        self.bits = self.all_bits
        for state in team:
            state.worker.table.shared_bits = self.bits


def run(
    binary: Binary, tables: Tables, task: Task, clock: Clock, threads: int, pool: ThreadPool
) -> Found:
    """Do a task, or raise Expired or Unsuited."""
    if clock.has_expired():
        raise Expired
    if not tables.game.may_hang:
        state = _briefed(tables.hire(), task, pool)
        worker = state.worker
        worker.in_team = False
        worker.node_limit = SOLO_NODES if clock.limit == math.inf else TIMED_SOLO_NODES
        score = binary(state.memory.address)
        clock.nodes += worker.nodes
        found = _answer(state, score)
        tables.idle.append(state)
        if found:
            return found
        # Little is lost, as what it finished is in the table.
    team = [_briefed(tables.hire(), task, pool) for _ in range(threads)]
    return _run_team(binary, tables, team, clock, pool)


def _briefed(state: ThreadState, task: Task, call: object) -> ThreadState:
    worker = state.worker
    worker.low, worker.high = _to_native(task.low), _to_native(task.high)
    worker.depth, worker.root_ply = task.depth, task.ply
    worker.selective, worker.value_only = task.selective, task.value_only
    worker.aspires = task.aspires
    worker.endgames = 0 if task.endgames is None else task.endgames.address()
    worker.nodes = worker.move = worker.secured_by = 0
    state.give(task.line, call)
    return state


def _run_team(
    binary: Binary, tables: Tables, team: list[ThreadState], clock: Clock, pool: ThreadPool
) -> Found:
    ended: list[tuple[ThreadState, int]] = []

    def halt() -> None:
        for state in team:
            state.stop()

    def work(state: ThreadState) -> None:
        ended.append((state, binary(state.memory.address)))
        halt()

    for state, teammate in zip(team, team[1:] + team[:1], strict=True):
        worker = state.worker
        worker.in_team, worker.teammate = len(team) > 1, teammate.worker.address
        worker.node_limit = INFINITY
    in_time = True
    try:
        pool.start([partial(work, state) for state in team])
        while in_time and not pool.wait(min(clock.left(), PATIENCE)):
            if clock.elapsed() > clock.hung_at:
                raise OutOfTimeError("the time ran out inside one of the game's methods")
            tables.enlarge(team)
            tables.game.improve()
            in_time = not clock.has_expired()
            clock.tick(sum(state.worker.nodes for state in team))
    finally:
        halt()  # after an exception, closing the pool waits for them
    while not pool.wait(PATIENCE):
        halt()
    clock.nodes += sum(state.worker.nodes for state in team)
    tables.game.improve()
    try:
        # Being stopped looks like a trap, so only the first to end can have met a real one.
        if found := _answer(*ended[0], trusting_traps=in_time):
            return found
        surest = max(team, key=lambda state: state.worker.secured)
        if surest.worker.secured == -INFINITY:
            raise Expired
        moves = map(surest.move, [surest.worker.secured_by, surest.worker.move])
        raise Expired(_to_python(surest.worker.secured), *moves)
    finally:
        tables.idle += team


def _answer(state: ThreadState, score: int, trusting_traps: bool = True) -> Found | None:
    """What a worker came to, or None if it was stopped."""
    worker = state.worker
    if worker.fault in FAULTS:
        error, message = FAULTS[worker.fault]
        raise error(message)
    if worker.fault == UNSUITED and trusting_traps:
        raise Unsuited(state.trouble())
    if worker.abandoned or worker.fault:
        return None
    return Found(_to_python(score), state.move(worker.move), worker.guesses == 0)


@lru_cache(maxsize=256)
def _to_native(score: int) -> int:
    if abs(score) <= WON:
        return score
    if abs(score) == scores.INFINITY:
        return INFINITY if score > 0 else -INFINITY
    # A window's edge may lie just past the soonest win by a margin, so this rounds to the nearest.
    units, rest = divmod(abs(score) - WON + BAND * COARSENESS // 2, BAND * COARSENESS)
    offset = rest - BAND * COARSENESS // 2
    if units > MAX_UNITS or not -BAND <= offset <= 1:
        raise Unsuited("a result is beyond what machine code holds")
    return (WON + units * BAND + offset) * (1 if score > 0 else -1)


def _to_python(score: int) -> int:
    if abs(score) <= WON:
        return score
    plies = plies_of(score)
    units = (abs(score) + plies - WON) // BAND * COARSENESS
    return outcome_score(units if score > 0 else -units, plies)


def easy_solver(
    kind: type, binary: Binary, tables: Tables
) -> Callable[[Any], Solution[Any] | None]:
    """A way to solve an inlined game's easy positions, which skips every preliminary.

    Such a search may take under a microsecond, so this does no more than it must.
    """
    idle: list[InlinedState] = []
    rules_of = attrgetter("turn", "moves", "play", "result")
    as_built = rules_of(kind)
    new_tuple = tuple.__new__  # twice as quick as a named tuple's own constructor

    def solve(position: Any) -> Solution[Any] | None:
        if rules_of(kind) != as_built:  # the class has been altered
            return None
        started = perf_counter()
        try:
            state = idle.pop()
        except IndexError:
            hired = _briefed(tables.hire(), Task((position,)), None)
            assert isinstance(hired, InlinedState)
            state, hired.worker.in_team = hired, False
            state.worker.node_limit = SOLO_NODES
        worker = state.worker
        try:
            state.pack(*position)
        except Exception:
            return None
        score = binary(state.memory.address)
        nodes, move = worker.nodes, worker.move
        if worker.abandoned or worker.fault or not nodes:
            tables.idle.append(state)  # its small table serves the longer search
            return None
        idle.append(state)
        value, plies = meaning(score, UNIT)
        return new_tuple(CompiledSolution, (value, move, plies, nodes, perf_counter() - started))

    return solve
