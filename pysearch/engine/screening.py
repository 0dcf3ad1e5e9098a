"""The solver's look at every child before it searches any, which often makes a search needless."""

from typing import Any

from .entries import consult
from .errors import GameError
from .ordering import TOO_MANY, rank
from .protocol import MAX_PLIES, Hooks
from .scores import INFINITY
from .traits import (
    HAS_CANDIDATES,
    HAS_PRIORITY,
    HAS_PROMISE,
    HAS_SEQUEL,
    Moves,
    count_of,
    final_score,
    is_over,
    key_of,
    score_range,
    take,
)
from .worker import ROW, Worker, children, prefetch


def screen(
    worker: Worker, position: Hooks, moves: Moves, hint: Any, alpha: int, beta: int, ply: int
) -> tuple[int, int, Any]:
    """Queue the children that need a search. The window is null, so any other fails or cuts.

    Gives the number queued, which is 0 after a cut, and the best score and move of the rest.
    """
    row, turn, queue = ply * ROW, position.turn(), children(worker)
    count, best, best_move = 0, -INFINITY, hint
    if count_of(moves) > ROW:
        raise GameError(TOO_MANY)

    # First by the game's own bounds, while each child's entry is on its way from memory.
    for index in range(count_of(moves)):
        move, moves = take(moves, index)
        child, forced = play_forced(position.play(move), MAX_PLIES - ply - 1)
        child_ply = ply + 1 + forced
        if is_over(child):
            low = high = final_score(child, child_ply)
        else:
            low, high = score_range(child, child_ply)
        if child.turn() != turn:
            low, high = -high, -low
        if low >= beta:
            return 0, low, move
        if high <= alpha:
            best = max(best, high)
        else:
            key = key_of(child)
            prefetch(worker, child, key)
            queue[row + count], worker.moves[row + count] = (child, child_ply, key), move
            count += 1

    # With no cut in sight, it is worth finding an order. That gives the entries time to arrive.
    worker.ranks[row] = rank(0, 0)
    for slot in range(count if count > 1 else 0):
        child, child_ply, _ = queue[row + slot]
        priority = promise(position, worker.moves[row + slot], child, child_ply - ply - 1)
        worker.ranks[row + slot] = rank(priority, slot)

    # Last by the table. The ranks of the children that stay close up in the row.
    kept = 0
    for slot in range(row, row + count):
        child, child_ply, key = queue[slot]
        sign = 1 if child.turn() == turn else -1
        floor = alpha if sign > 0 else -beta
        settled, score, _ = consult(worker, child, key, floor, floor + 1, 0, child_ply)
        if not settled:
            worker.ranks[row + kept] = worker.ranks[slot]
            kept += 1
        elif sign * score >= beta:
            return 0, sign * score, worker.moves[slot]
        else:
            best = max(best, sign * score)
    return kept, best, best_move


def play_forced(position: Hooks, most: int) -> tuple[Hooks, int]:
    """Play on for as long as there is only one candidate, and count the plies."""
    plies = 0
    if HAS_SEQUEL:
        sequel, skipped = position.sequel()
        if skipped <= most:
            return sequel, skipped
    elif HAS_CANDIDATES:
        while plies < most and not is_over(position):
            move, others = take(position.candidates(), 0)
            if others:
                break
            position, plies = position.play(move), plies + 1
    return position, plies


def promise(position: Hooks, move: Any, sequel: Hooks, forced: int) -> int:
    """A move's priority, by the best hook that the game has for it."""
    if HAS_PROMISE:
        return position.promise(move, sequel, forced)
    if HAS_PRIORITY:
        return position.priority(move)
    return forced
