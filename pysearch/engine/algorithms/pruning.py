"""The guesses by which a timed search sees further: which lines it cuts short, and by how much.

None of them gives a win or a loss, so any that the search reports is still forced.
"""

from ..backends.interface import K, M, P, Rules, Worker
from ..protocol import MAX_PLIES
from ..scores import WON

FUTILE_DEPTH = 4  # the greatest at which the estimate may stand in for a search
NULL_DEPTH = 3  # the least at which passing is tried
REDUCED_DEPTH = 3  # the least at which late moves are searched less deeply
REDUCED_DEPTH_UNQUIET = 6  # with no quiescence, a shallow search favours whoever moves last


def may_prune(rules: Rules[P, M, K], alpha: int, beta: int) -> bool:
    """Only a null window off the principal variation is guessed at, and never one about a win."""
    is_offered = rules.traits().has_futility_margin or rules.traits().has_null_move
    return is_offered and alpha + 1 == beta and abs(alpha) < WON - 1


def may_extend(worker: Worker[M, K], depth: int, ply: int) -> bool:
    """Whether a line is still short enough to be given another ply."""
    return ply + depth < min(2 * worker.depth, MAX_PLIES)


def outlook(
    worker: Worker[M, K], rules: Rules[P, M, K], position: P, turn: int, depth: int
) -> tuple[int, int, int]:
    """The estimate's score, between the least and the most that ordinary moves may make of it."""
    estimate = rules.estimate(position, turn)
    standing = worker.estimate_score(estimate)
    if depth > FUTILE_DEPTH or not rules.traits().has_futility_margin:
        return -worker.infinity, standing, worker.infinity
    margin = rules.futility_margin(position) * depth
    least, most = worker.estimate_score(estimate - margin), worker.estimate_score(estimate + margin)
    return least, standing, most


def is_futile(hope: int, alpha: int, depth: int, index: int) -> bool:
    """Whether the ordinary moves that are left can be expected not to matter."""
    return hope <= alpha or (hope < WON and index >= 3 + depth * depth)


def depth_after_passing(depth: int) -> int:
    return max(0, depth - 4 - depth // 4)


def reduction(rules: Rules[P, M, K], child: P, depth: int, index: int, is_principal: bool) -> int:
    """The plies taken from an ordinary move, by the logarithms of its depth and its place."""
    traits = rules.traits()
    if depth < (REDUCED_DEPTH if traits.has_noisy_moves else REDUCED_DEPTH_UNQUIET):
        return 0
    plies = (half_bits(depth) * half_bits(index + 1) + 12) // 20 - is_principal
    plies = max(0, min(plies, depth - 2))
    if plies and traits.has_must_move and (rules.over(child) or rules.must_move(child)):
        return 0  # the move forces a reply
    return plies


def half_bits(number: int) -> int:
    """Twice the logarithm to base 2, rounded down."""
    return (number * number).bit_length() - 1
