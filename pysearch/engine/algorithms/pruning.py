"""The guesses by which a timed search sees further: which lines it cuts short, and by how much.

None of them gives a win or a loss, so any that the search reports is still forced.
"""

from ..backends.interface import K, M, P, Rules, Worker
from ..scores import WON

FUTILE_DEPTH = 4  # the greatest at which the estimate may stand in for a search
NULL_DEPTH = 3  # the least at which passing is tried
REDUCED_DEPTH = 3  # the least at which late moves are searched less deeply


def may_prune(alpha: int, beta: int) -> bool:
    """Only a null window off the principal variation is guessed at, and never one about a win."""
    return alpha + 1 == beta and abs(alpha) < WON - 1


def reach(
    worker: Worker[M, K], rules: Rules[P, M, K], position: P, estimate: float, depth: int
) -> tuple[int, int]:
    """The least and the most that ordinary moves are likely to make of an estimate."""
    if depth > FUTILE_DEPTH or not rules.traits().has_futility_margin:
        return -worker.infinity, worker.infinity
    margin = rules.futility_margin(position) * depth
    return worker.estimate_score(estimate - margin), worker.estimate_score(estimate + margin)


def depth_after_passing(depth: int) -> int:
    return max(0, depth - 4 - depth // 4)


def reduction(depth: int, index: int, is_principal: bool) -> int:
    """The plies taken from an ordinary move: one if it is late, and two if very late and deep.

    Bolder reductions, such as the strongest chess engines make, lose matches here.
    """
    if depth < REDUCED_DEPTH or index < 4 or is_principal:
        return 0
    return 2 if depth >= 7 and index >= 12 else 1
