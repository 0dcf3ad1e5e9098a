"""Running a compiled search: its memory, its threads and its clock.

Machine code cannot be interrupted. So the calling thread searches only a few nodes itself, which is
all that an easy position needs. Then other threads take over, and it watches the clock and Ctrl-C.
"""

from contextlib import nullcontext
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from time import perf_counter
from typing import Any

import numpy as np

from ..protocol import MAX_PLIES
from ..results import Solution
from ..scores import meaning
from ..searcher import EASY_SOLVERS, SOLVE, Expired, Found, Searcher, cores
from .compiling import Program, check_fields
from .translating import have_changed
from .worker import ABANDONED, INFINITY, UNIT

SOLO_NODES = 10_000  # about a millisecond, for a game as fast as Connect 4
TIMED_SOLO_NODES = 300  # well within the time limit's tolerance, even for a slow game
HUGE_PAGE = 2 << 20
LOWEST = -INFINITY
new_tuple = tuple.__new__  # twice as quick as a named tuple's own constructor
PATIENCE = 0.02  # seconds: a longer search needs the whole table, and a look for Ctrl-C


class Block:
    """Zeroed memory, which the system supplies as it is used: in huge pages, where it can."""

    def __init__(self, size: int) -> None:
        memory = np.zeros(size + HUGE_PAGE, np.uint8)
        self.bytes = memory[-memory.ctypes.data % HUGE_PAGE :][:size]
        self.address = self.bytes.ctypes.data


class Worker:
    """One thread's memory, which is kept from call to call."""

    def __init__(self, program: Program, shared: Block, shared_bits: int) -> None:
        self.block = Block(program.worker.itemsize)
        self.small, self.children = Block(program.small_bytes), Block(program.children_bytes)
        self.shared, self.address = shared, self.block.address
        self.state = state = self.block.bytes.view(program.worker)[0]
        state["address"] = state["teammate"] = self.address
        state["children"] = self.children.address
        state["tables"] = shared.address, self.small.address
        state["table_bits"] = shared_bits, program.small_bits


class Machine:
    """One game's solver, or its search to a depth: the code, the table and the idle workers."""

    def __init__(self, position: Any, solving: bool) -> None:
        self.program = Program(position, solving)
        self.start = self.program.start
        self.forget()

    def forget(self) -> None:
        """Start again with empty tables. A search that is under way keeps the old ones."""
        self.table = Block(self.program.shared_bytes)
        self.idle: list[Worker] = []
        self.bits = self.program.small_bits  # touching every page would slow a short search

    def enlarge(self, team: list[Worker]) -> None:
        """Use the whole table from now on. Entries hold their keys, so the old ones do no harm."""
        self.bits = self.program.shared_bits
        for worker in team + self.idle:
            worker.state["table_bits"][0] = self.bits

    def hire(self) -> Worker:
        """A worker that no other thread has. Give it back to `idle`, unless its search raised."""
        try:
            return self.idle.pop()
        except IndexError:
            return Worker(self.program, self.table, self.bits)

    def attempt(
        self, position: Any, low: int, high: int, depth: int, ply: int, budget: int
    ) -> tuple[int, int, bool, int]:
        """Search on this thread for at most some nodes. Gives what `worker.start` does."""
        idle, worker = self.idle, self.hire()
        try:
            if type(sum(position)) is not int:  # Numba would round a float without a word
                check_fields(position)
            answer = self.start(worker.address, position, low, high, depth, ply, budget)
        except (OverflowError, TypeError):
            check_fields(position)
            raise
        idle.append(worker)
        return answer

    def solve_easy(self, position: Any) -> Solution[Any] | tuple[int, float]:
        """The solution of an easy, unfinished position, or else the nodes and seconds spent.

        The search may take under a microsecond, so this does no more than it must.
        """
        if self.program.bindings and have_changed(self.program.bindings):
            return 0, 0.0
        started = perf_counter()
        score, move, _, nodes = self.attempt(position, LOWEST, INFINITY, SOLVE, 0, SOLO_NODES)
        if nodes and score != ABANDONED:
            value, plies = meaning(score, UNIT)
            if not plies or plies <= MAX_PLIES:
                return new_tuple(Solution, (value, move, plies, nodes, perf_counter() - started))
        return nodes, perf_counter() - started


MACHINES: dict[tuple[type, bool], Machine] = {}
BUILDING = Lock()


def needs_building(which: tuple[type, bool]) -> bool:
    return which not in MACHINES or have_changed(MACHINES[which].program.bindings)


class Runner(Searcher):
    """Searches as machine code."""

    unit, infinity = UNIT, INFINITY

    def prepare(self, position: Any, solving: bool) -> None:
        which, before = (type(position), solving), perf_counter()
        with BUILDING if needs_building(which) else nullcontext():
            if needs_building(which):
                check_fields(position)
                MACHINES[which] = machine = Machine(position, solving)
                if solving:
                    EASY_SOLVERS[type(position)] = machine.solve_easy
        self.started += perf_counter() - before

    def run(self, position: Any, depth: int, low: int, high: int, ply: int) -> Found:
        machine = MACHINES[type(position), depth == SOLVE]
        timed = self.deadline != Searcher.deadline
        if timed and perf_counter() >= self.deadline:
            raise Expired
        budget = TIMED_SOLO_NODES if timed else SOLO_NODES
        score, move, proven, nodes = machine.attempt(position, low, high, depth, ply, budget)
        self.nodes += nodes
        if score == ABANDONED:  # little is lost, as what it finished is in the table
            return self.run_team(machine, (position, low, high, depth, ply))
        return score, move, proven

    def run_team(self, machine: Machine, task: tuple[Any, ...]) -> Found:
        """Run the same search on several threads, and take the first answer."""
        size = min(self.threads or cores(), cores())  # more would only take turns with the clock
        idle, team = machine.idle, [machine.hire() for _ in range(size)]
        answers: SimpleQueue[Any] = SimpleQueue()
        failed: list[Worker] = []

        def work(worker: Worker) -> None:
            try:
                answers.put(machine.start(worker.address, *task, 0))
            except Exception as error:
                failed.append(worker)
                answers.put(error)
            finally:
                halt(team)

        for worker, teammate in zip(team, team[1:] + team[:1], strict=True):
            state = worker.state
            state["teammate"], state["node_limit"] = teammate.address, INFINITY
            state["nodes"], state["secured"] = 0, LOWEST
        threads = [Thread(target=work, args=[worker], daemon=True) for worker in team]
        try:
            for thread in threads:
                thread.start()
            answer = self.wait(answers, machine, team)
        finally:
            halt(team)
            for thread in filter(Thread.is_alive, threads):
                thread.join()
        self.nodes += nodes_of(team)
        secured = max((int(each.state["secured"]), int(each.state["secured_by"])) for each in team)
        for worker in reversed(team):
            worker.state["teammate"] = worker.address
            if worker not in failed:
                idle.append(worker)
        if answer is None:
            raise Expired(*secured)
        return answer

    def wait(self, answers: SimpleQueue[Any], machine: Machine, team: list[Worker]) -> Found | None:
        """The first answer, or None at the deadline."""
        while (now := perf_counter()) < self.deadline:
            if now >= self.next_report:
                self.report(nodes_of(team))
                continue
            try:
                answer = answers.get(timeout=min(self.deadline - now, PATIENCE))
            except Empty:
                machine.enlarge(team)
                continue
            if isinstance(answer, Exception):
                raise answer
            score, move, proven, _ = answer
            return score, move, proven
        return None


def halt(team: list[Worker]) -> None:
    for worker in team:
        worker.state["node_limit"] = 0


def nodes_of(team: list[Worker]) -> int:
    return sum(int(worker.state["nodes"]) for worker in team)
