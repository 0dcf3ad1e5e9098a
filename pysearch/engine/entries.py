"""What a table entry says, and when a search may rely on it.

An entry is a score with its plies counted from the position itself, the kind of that score, the
depth that it was searched to, and the best move found, which is only ever a hint for ordering.
"""

from collections.abc import Hashable
from typing import Any

from .protocol import MAX_PLIES, Hooks
from .scores import delayed, plies_of
from .traits import HAS_PRIORITY, SCREENING, SOLVING
from .worker import Worker, recall, remember, reward

AT_LEAST, AT_MOST = 1, 2  # an exact score is both
PROVEN = 4  # no estimate went into the score


def consult(
    worker: Worker, position: Hooks, key: Hashable, alpha: int, beta: int, depth: int, ply: int
) -> tuple[bool, int, Any]:
    """Whether the table settles a search, the score if it does, and a move to try first."""
    score, kind, searched, hint = recall(worker, position, key)
    # A deeper entry is not used, or the value at a fixed depth would depend on earlier searches.
    if not kind or not (SOLVING or searched == depth or (searched < depth and kind & PROVEN)):
        return False, 0, hint
    score = delayed(score, ply)
    needed = (score > alpha) * AT_LEAST | (score < beta) * AT_MOST
    settled = kind & needed == needed
    if not SOLVING and settled and not kind & PROVEN:
        worker.guesses += 1
    return settled, score, hint


def record(
    worker: Worker,
    position: Hooks,
    key: Hashable,
    score: int,
    move: Any,
    alpha: int,
    beta: int,
    depth: int,
    ply: int,
    proven: bool,
    work: int,
) -> None:
    """Keep a search's result, and note a move that cut so that it is tried sooner elsewhere."""
    effort = work.bit_length()
    if not SCREENING and not HAS_PRIORITY and score >= beta:
        reward(worker, position.turn(), move, effort * effort, ply)
    # Entries built on entries could count more plies than a score has room for.
    if not SOLVING or plies_of(score) <= 2 * MAX_PLIES:
        kind = (score > alpha) * AT_LEAST | (score < beta) * AT_MOST | proven * PROVEN
        remember(worker, position, key, (delayed(score, -ply), kind, depth, move), effort)
