"""What an entry of the transposition table says.

An entry is a score with its plies counted from the position itself, the kind of that score, the
depth that it was searched to, and the code of the best move found, which is only ever a hint.
"""

from ..backends.interface import K, M, Worker
from ..scores import delayed

AT_LEAST, AT_MOST = 1, 2  # an exact score is both
PROVEN = 4  # no guess went into the score
SELECTIVE = 8  # lines were cut short or extended, so the depth is only a rough one


def bound_of(score: int, alpha: int, beta: int) -> int:
    """What a fail-soft search in a window has shown by returning a score."""
    return AT_MOST if score <= alpha else AT_LEAST if score >= beta else AT_LEAST | AT_MOST


def consult(
    worker: Worker[M, K], key: K, alpha: int, beta: int, ply: int
) -> tuple[int, int, int, int]:
    """A key's score, kind, depth and hint. The kind is 0 unless the score settles this window."""
    score, kind, depth, hint = worker.probe(key)
    if not kind:
        return 0, 0, 0, hint
    score = delayed(score, ply)
    needed = bound_of(score, alpha, beta)
    return score, kind if kind & needed == needed else 0, depth, hint


def record(
    worker: Worker[M, K], key: K, score: int, kind: int, depth: int, hint: int, ply: int, work: int
) -> None:
    """Keep what a search of `work` nodes has found."""
    worker.store(key, (delayed(score, -ply), kind, depth, hint), work.bit_length())
