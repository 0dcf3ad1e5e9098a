"""The queue of a node's moves. Each ply has a row of slots, and a slot has a rank."""

from typing import Any

from .protocol import MAX_MOVES, Hooks
from .traits import SCREENING
from .worker import ROW, Worker, children, occupied, shares

# A rank is a priority with the slot in its low bits, so the greatest rank names its own slot.
SLOTS = 1024
POSTPONED = -(1 << 61)

TOO_MANY = f"a position has more than {MAX_MOVES} moves"


def rank(priority: int, slot: int) -> int:
    """A slot's place in the queue. Of equal priorities, the move listed first goes first."""
    return priority * SLOTS + (SLOTS - 1 - slot)


def pick_child(
    worker: Worker, position: Hooks, index: int, count: int, depth: int, ply: int
) -> tuple[Any, Hooks, int]:
    """Take the best move left in the queue, and give it with the position and ply it leads to.

    Most nodes cut after a move or two, so picking the best each time beats sorting.
    """
    row = ply * ROW
    while True:
        top = worker.ranks[row + index]
        for place in range(row + index + 1, row + count):  # the rest close up behind the best
            other = worker.ranks[place]
            top, worker.ranks[place] = max(top, other), min(top, other)
        slot = row + SLOTS - 1 - (top & (SLOTS - 1))
        move = worker.moves[slot]
        if SCREENING:
            child, child_ply, _ = children(worker)[slot]
        else:
            child, child_ply = position.play(move), ply + 1
        # Threads search the first child together, as it usually decides the node. They part for
        # the rest: a child that another thread is inside goes to the back of the queue, once.
        may_wait = 0 < index < count - 1 and top > POSTPONED // 2
        if may_wait and shares(worker, child, depth - 1) and occupied(worker, child, child_ply):
            worker.ranks[row + index] = top + POSTPONED
        else:
            return move, child, child_ply
