"""The guesses by which a timed search sees further: which lines it cuts short, and by how much.

None of them gives a win or a loss, so any that the search reports is still forced.
"""

from ..backends.interface import K, M, P, Rules, Worker
from ..protocol import MAX_PLIES
from ..scores import WON
from .replies import PASS
from .table import AT_LEAST, AT_MOST

FUTILE_DEPTH = 7  # the greatest at which the estimate may stand in for a search
NULL_DEPTH = 2  # the least at which passing is tried
REDUCED_DEPTH = 3  # the least at which late moves are searched less deeply
TELLING = 1500  # a move with this much merit, for or against, gets a ply more or less


def may_prune(alpha: int, beta: int) -> bool:
    """Only a null window off the principal variation is guessed at, and never one about a win."""
    return alpha + 1 == beta and abs(alpha) < WON - 1


def may_extend(worker: Worker[M, K], depth: int, ply: int) -> bool:
    """Whether a line is still short enough to be given another ply."""
    return ply + depth < min(2 * worker.depth, MAX_PLIES)


def standing_of(
    worker: Worker[M, K], rules: Rules[P, M, K], position: P, turn: int, key: K, ply: int
) -> float:
    """The estimate, unless the table has a bound that shows it to be too low or too high."""
    estimate = rules.estimate(position, turn)
    worker.standings[ply + 2] = own = worker.estimate_score(estimate)
    score, kind, _, _ = worker.probe(key)
    is_better = abs(score) < WON and kind & (AT_LEAST if score > own else AT_MOST)
    return worker.score_value(score) if is_better else estimate


def is_improving(worker: Worker[M, K], ply: int) -> bool:
    """Whether the estimate is as good as it was two plies before, so that a cut is likelier."""
    return ply < 2 or worker.standings[ply + 2] >= worker.standings[ply]


def outlook(
    worker: Worker[M, K], rules: Rules[P, M, K], position: P, standing: float, depth: int, ply: int
) -> tuple[int, int]:
    """The least and the most that ordinary moves are likely to make of a position's standing."""
    if depth > FUTILE_DEPTH or not rules.traits().has_futility_margin:
        return -worker.infinity, worker.infinity
    margin = rules.futility_margin(position)
    least = standing - margin * (depth - 0.6 * is_improving(worker, ply))
    return worker.estimate_score(least), worker.estimate_score(standing + margin * depth)


def is_futile(
    worker: Worker[M, K], hope: int, alpha: int, depth: int, ply: int, index: int
) -> bool:
    """Whether the ordinary moves that are left can be expected not to matter."""
    enough = 4 + depth * depth if is_improving(worker, ply) else (5 + depth * depth) // 2
    return hope <= alpha or (hope < WON and index >= enough)


def tries_pass(worker: Worker[M, K], standing: float, beta: int, depth: int, ply: int) -> bool:
    """Whether a position is good enough to try a pass, which never answers another."""
    is_ahead = worker.estimate_score(standing) >= beta
    return is_ahead and depth >= NULL_DEPTH and worker.trail[ply + 1] != PASS


def depth_after_passing(depth: int) -> int:
    return max(0, depth - 4 - depth // 4)


def reduction(
    worker: Worker[M, K],
    rules: Rules[P, M, K],
    child: P,
    depth: int,
    ply: int,
    row: int,
    index: int,
    is_principal: bool,
) -> int:
    """The plies taken from an ordinary move, by the logarithms of its depth and its place.

    A game with no noisy moves gets none, as a shallow search there favours whoever moves last.
    """
    traits = rules.traits()
    if depth < REDUCED_DEPTH or not traits.has_noisy_moves:
        return 0
    plies = (half_bits(depth) * half_bits(index + 1) + 12) // 20 - is_principal
    merit = worker.ranks[row + index] // worker.row_limit()
    plies += (merit < -TELLING) - (merit > TELLING)
    plies += depth > 3 and not is_improving(worker, ply)
    plies = max(0, min(plies, depth - 2))
    if plies and traits.has_must_move and (rules.over(child) or rules.must_move(child)):
        return 0  # the move forces a reply
    return plies


def half_bits(number: int) -> int:
    """Twice the logarithm to base 2, rounded down."""
    return (number * number).bit_length() - 1
