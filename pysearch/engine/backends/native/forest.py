"""Running a Monte Carlo search as machine code. Unlike a team, every thread finishes its share."""

import ctypes
from functools import partial

from ...clock import Clock
from ..interface import FAULTS, Expired, Found, Task, Unsuited
from ..trees import COUNT, END, ROOT, Tree
from .binaries import Binary
from .games import ThreadState
from .machine import PATIENCE, Tables
from .threads import ThreadPool
from .worker import INFINITY


def run(
    binary: Binary, tables: Tables, task: Task, clock: Clock, threads: int, pool: ThreadPool
) -> Found:
    """Grow the task's forest, or raise Expired or Unsuited."""
    assert task.forest
    if clock.has_expired():
        raise Expired
    growers = [(tables.hire(), tree) for tree in task.forest.plant(threads)]
    ended: list[ThreadState] = []  # by themselves, since being stopped looks like a trap
    is_halted = False

    def halt() -> None:
        nonlocal is_halted
        is_halted = True
        for state, _ in growers:
            state.stop()

    def work(state: ThreadState, tree: Tree) -> None:
        binary(state.memory.address)
        if not is_halted:
            ended.append(state)
        if state.worker.fault or tree.words[ROOT + END]:  # either way, the rest would be in vain
            halt()

    for state, tree in growers:
        state.give(task.line, pool)
        state.worker.node_limit, state.worker.nodes = INFINITY, 0
        state.worker.tree_address = ctypes.addressof(ctypes.c_char.from_buffer(tree.memory))
    in_time = True
    try:
        pool.start([partial(work, *grower) for grower in growers])
        while in_time and not pool.wait(min(clock.left(), PATIENCE)):
            in_time = not clock.has_expired()
            _name_moves(growers)
            clock.tick(sum(state.worker.nodes for state, _ in growers))
    finally:
        halt()
        while not pool.wait(PATIENCE):  # the trees must outlive the threads that write in them
            halt()
    clock.nodes += sum(state.worker.nodes for state, _ in growers)
    try:
        for state in ended:
            if state.worker.fault in FAULTS:
                error, message = FAULTS[state.worker.fault]
                raise error(message)
            if state.worker.fault:
                raise Unsuited(state.trouble())
        _name_moves(growers)
    finally:
        tables.idle += [state for state, _ in growers]
    return Found(0, None, False)


def _name_moves(growers: list[tuple[ThreadState, Tree]]) -> None:
    for state, tree in growers:
        if not tree.moves:
            count = tree.words[ROOT + COUNT]
            tree.moves = [state.move(state.worker.moves[index]) for index in range(count)]
