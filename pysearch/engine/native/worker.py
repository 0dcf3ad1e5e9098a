"""A thread's state in machine code: what `engine.worker` defines for Python, but the table.

A worker is one block of memory, so that the search passes one pointer and never allocates.
"""

from typing import Any

import numpy as np

from ..errors import CompileError, GameError, RepetitionError
from ..ordering import TOO_MANY, rank
from ..protocol import MAX_PLIES, Hooks
from ..scores import LARGEST
from ..search import search_root
from ..traits import FIRST_WATCHED_PLY, HAS_PRIORITY, SOLVING, Moves, count_of, take
from ..traits import key_of as game_key
from ..worker import REPEATS
from .intrinsics import view, words
from .table import MOVE_MASK, hash_of, is_small

UNIT = 1
NO_MOVE = -1
INFINITY = (1 << 63) - 2
ABANDONED = INFINITY + 1
MAX_MARGIN = 10**14
BAD_RESULT = "a compiled game's result() must be a whole number of at most 10**14 in size"

NOWHERE = 2 * MAX_PLIES  # the ply to unwind to, when there is no need
SHARED_DEPTH = 3  # shallower searches end too soon to be worth telling other threads about
SPACING = 8  # words between the plies that other threads read, so that each has its cache line
KILLER, HINT = 1 << 47, 1 << 48  # priorities above any that a game or the history gives

# These are placeholders, as the flags in `traits` are.
GAME: Any = None
WORKER: Any = None
CHILDREN: Any = None
ROW = 0


def worker_layout(row: int) -> np.dtype[np.void]:
    """A worker's memory, for a game with at most `row` moves in a position."""
    plies = MAX_PLIES + 2
    search = ["nodes", "guesses", "root_ply", "widest_win", "move", "secured", "secured_by"]
    addresses = ["children", "address"]
    arrays = {
        "line": plies,
        "inside": plies * SPACING,
        "killers": plies,
        "history": 2 * (MOVE_MASK + 1),
        "ranks": plies * row,
        "moves": plies * row,
    }
    return np.dtype(
        [(name, "i8") for name in [*search, *addresses, "node_limit", "unwind_to"]]
        + [("tables", "i8", 2), ("table_bits", "i8", 2)]  # the shared one, then the small one
        + [("gap", "i8", SPACING), ("teammate", "i8"), ("second_gap", "i8", SPACING)]
        + [(name, "i8", length) for name, length in arrays.items()]
    )


def start(
    address: int, fields: Any, low: int, high: int, depth: int, ply: int, budget: int
) -> tuple[int, int, bool, int]:
    """Python's way in. Gives the score, a move, whether the score is proven, and the nodes."""
    worker = view(address, WORKER)
    worker.nodes, worker.unwind_to = 0, NOWHERE
    if budget:
        worker.node_limit = budget
    score, move = search_root(worker, GAME(*fields), low, high, depth, ply)
    return score, move, worker.guesses == 0, worker.nodes


def key_of(position: Hooks) -> Any:
    return words(game_key(position))


# Scores


def margin(result: float) -> int:
    if not -MAX_MARGIN <= result <= MAX_MARGIN or result != int(result):
        raise CompileError(BAD_RESULT)
    return abs(int(result))


def estimate_score(estimate: float) -> int:
    if estimate != estimate:
        raise GameError("estimate() must return a number, not nan")
    bits = int(np.float64(min(abs(float(estimate)), LARGEST)).view(np.int64))
    return bits if estimate > 0 else -bits


# Stopping, and working beside other threads. Teammates form a ring, and a lone worker is its own.


def interrupted(worker: Any, ply: int) -> bool:
    """Count a node, and say whether to give it up. Python stops a worker by its node limit."""
    worker.nodes += 1
    return bool(worker.nodes > worker.node_limit or ply > worker.unwind_to)


def resumes(worker: Any, ply: int) -> bool:
    """Whether an interrupted search has unwound far enough to go on."""
    if worker.nodes > worker.node_limit or ply > worker.unwind_to:
        return False
    worker.unwind_to = NOWHERE
    return True


def shares(worker: Any, position: Hooks, depth: int) -> bool:
    """Whether there are other threads, and a position is large enough to concern them."""
    if worker.teammate == worker.address:
        return False
    return not is_small(position) if SOLVING else depth >= SHARED_DEPTH


def mark_of(key: Any) -> int:
    """A key in one word that is never 0. A clash can cost time, but never change a score."""
    return int(np.int64(hash_of(key))) | 1


def occupied(worker: Any, position: Hooks, ply: int) -> bool:
    """Whether another thread is inside a position."""
    mark, address = mark_of(key_of(position)), worker.teammate
    while address != worker.address:
        other = view(address, WORKER)
        if other.inside[ply * SPACING] == mark:
            return True
        address = other.teammate
    return False


def enter(worker: Any, position: Hooks, key: Any, depth: int, ply: int) -> None:
    """Add a position to the current line, and show it to the other threads."""
    mark = mark_of(key)
    if SOLVING and ply >= FIRST_WATCHED_PLY:
        for earlier in range(FIRST_WATCHED_PLY, ply):
            if worker.line[earlier] == mark:
                raise RepetitionError(REPEATS)
        worker.line[ply] = mark
    if shares(worker, position, depth):
        worker.inside[ply * SPACING] = mark


def leave(worker: Any, position: Hooks, key: Any, depth: int, ply: int, done: bool) -> None:
    """Take a position off the line. If it is done, any other thread inside it can stop."""
    if SOLVING and ply >= FIRST_WATCHED_PLY:
        worker.line[ply] = 0
    if shares(worker, position, depth):
        mark, worker.inside[ply * SPACING] = worker.inside[ply * SPACING], 0
        address = worker.teammate
        while done and address != worker.address:
            other = view(address, WORKER)
            if other.inside[ply * SPACING] == mark:
                other.unwind_to = min(other.unwind_to, ply)
            address = other.teammate


# Move ordering. A move is known by its low bits, which at worst puts a poor move early.


def reward(worker: Any, turn: int, move: int, bonus: int, ply: int) -> None:
    worker.killers[ply] = move
    worker.history[(move & MOVE_MASK) * 2 + (turn != 0)] += bonus


def line_up(worker: Any, position: Hooks, moves: Moves, hint: int, ply: int) -> int:
    count, row = count_of(moves), ply * ROW
    if count > ROW:
        raise GameError(TOO_MANY)
    for slot in range(count):
        move, moves = take(moves, slot)
        if HAS_PRIORITY:
            priority = int(position.priority(move))
        else:
            priority = worker.history[(move & MOVE_MASK) * 2 + (position.turn() != 0)]
            priority = KILLER if move == worker.killers[ply] else priority
        worker.ranks[row + slot] = rank(HINT if move & MOVE_MASK == hint else priority, slot)
        worker.moves[row + slot] = move
    return count


def children(worker: Any) -> Any:
    return view(worker.children, CHILDREN)
