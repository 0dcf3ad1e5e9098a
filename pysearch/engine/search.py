"""Alpha-beta over positions. This one source runs as Python, and through Numba as machine code.

What must differ between the two is imported from `worker`, whose names `native.worker` and
`native.table` define again for compiled games.
"""

from typing import Any

from .entries import consult, record
from .errors import LineTooLongError
from .protocol import MAX_PLIES, Hooks
from .scores import INFINITY, outcome_score
from .screening import screen
from .traits import (
    HAS_MAX_MARGIN,
    SCREENING,
    SOLVING,
    count_of,
    final_score,
    guessed_score,
    is_over,
    key_of,
    moves_of,
)
from .worker import (
    ABANDONED,
    NO_MOVE,
    Worker,
    enter,
    interrupted,
    leave,
    line_up,
    next_child,
    resumes,
    shares,
)

TOO_LONG = f"a line of play runs past {MAX_PLIES} plies, which is the most that can be solved"


def search(worker: Worker, position: Hooks, alpha: int, beta: int, depth: int, ply: int) -> int:
    """The score for the player to move, by fail-soft negamax. The solver ignores the depth.

    Strictly between alpha and beta, the score is exact. Otherwise it is a bound, and the true
    score is no nearer to the window. An interrupted search gives ABANDONED and stores nothing.
    """
    if interrupted(worker, ply):
        return ABANDONED

    # 1. Stop at the horizon, or at the end of the game.
    if not SOLVING and depth == 0:
        if is_over(position):
            return final_score(position, ply)
        worker.guesses += 1
        return guessed_score(position)
    moves = moves_of(position)
    if count_of(moves) == 0:
        return final_score(position, ply)

    # 2. Nothing beats the widest win on the very next ply.
    is_root = ply == worker.root_ply
    if HAS_MAX_MARGIN and not SCREENING and not is_root:
        limit = worker.widest_win - (ply + 1)
        if limit <= alpha:
            return limit
        if -limit >= beta:
            return -limit
    if SOLVING and ply >= MAX_PLIES:
        raise LineTooLongError(TOO_LONG)

    # 3. Ask the table, unless the parent's screening did and no other thread can have added to it.
    key, hint = key_of(position), NO_MOVE
    nodes, guesses = worker.nodes, worker.guesses
    if not SCREENING or shares(worker, position, depth):
        settled, score, hint = consult(worker, position, key, alpha, beta, depth, ply)
        if settled and not is_root:  # the root has to name a move
            return score

    # 4. Queue the moves. Screening settles what it can without a search, and may find a cut.
    # Other threads are told first, or one that is just behind would follow this one in.
    enter(worker, position, key, depth, ply)
    if SCREENING:
        count, best, best_move = screen(worker, position, moves, hint, alpha, beta, ply)
    else:
        count, best, best_move = line_up(worker, position, moves, hint, ply), -INFINITY, hint

    # 5. Search them, the most promising first, until one is too good for the opponent to allow.
    turn, floor = position.turn(), alpha
    for index in range(count):
        move, child, child_ply = next_child(worker, position, index, count, depth, ply)
        if child.turn() == turn:
            score = search(worker, child, floor, beta, depth - 1, child_ply)
        else:
            score = -search(worker, child, -beta, -floor, depth - 1, child_ply)
        if abs(score) == ABANDONED:
            leave(worker, position, key, depth, ply, False)
            if resumes(worker, ply):  # another thread has put this position in the table
                return search(worker, position, alpha, beta, depth, ply)
            return ABANDONED
        best = max(best, score)
        if score > floor:
            floor, best_move = score, move
            if score >= beta:
                break

    # 6. Keep what was learned.
    proven, work = worker.guesses == guesses, worker.nodes - nodes
    record(worker, position, key, best, best_move, alpha, beta, depth, ply, proven, work)
    leave(worker, position, key, depth, ply, True)
    if is_root:
        worker.move = best_move
    return best


def search_root(
    worker: Worker, position: Hooks, low: int, high: int, depth: int, ply: int
) -> tuple[int, Any]:
    """The score within a window, as `search` gives it, and a move that gets at least that."""
    worker.root_ply, worker.guesses, worker.secured = ply, 0, -INFINITY
    if is_over(position):
        return final_score(position, ply), worker.move
    if HAS_MAX_MARGIN:
        worker.widest_win = outcome_score(position.max_margin(), 0)
    if not SOLVING:
        return search(worker, position, low, high, depth, ply), worker.move

    # The solver asks only "is the score at least this?", as the narrowest window cuts the most.
    # It starts with "is it a win?", and each answer is a bound that sets the next question.
    score, target = 0, 1
    while low < high:
        target = min(max(target, low + 1), high)
        score = search(worker, position, target - 1, target, depth, ply)
        if score == ABANDONED:
            break
        if score >= target:
            worker.secured, worker.secured_by = score, worker.move
            low, target = score, score + 1
        else:
            high = target = score
    return score, worker.secured_by
