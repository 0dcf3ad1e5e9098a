"""Playing a game out at random. The random numbers are the same in Python and in machine code."""

from ..backends.interface import Array, K, M, P, Rules, Worker
from ..backends.trees import RANDOM, RANDOM_BITS
from ..protocol import CHANCE, MAX_PLIES
from ..scores import WON
from .chance import read_odds

MULTIPLIER, INCREMENT, MASK = 0x5DEECE66D, 11, (1 << RANDOM_BITS) - 1  # those of POSIX's drand48
LARGEST = 1e100  # an infinite value counts as this, so that means are still numbers


def random_below(tree: Array[int], limit: int) -> int:
    """A random number from 0 up to a limit, which is at most 2**31."""
    tree[RANDOM] = state = tree[RANDOM] * MULTIPLIER + INCREMENT & MASK
    return (state >> RANDOM_BITS - 32) * limit >> 32


def random_move(
    worker: Worker[M, K], rules: Rules[P, M, K], position: P, count: int, row: int
) -> M:
    """One of the moves just offered: by the odds at a chance node, and otherwise any alike."""
    tree, _ = worker.tree()
    if not rules.traits().has_odds or rules.turn(position) != CHANCE:
        return rules.offered(random_below(tree, count))
    odds, chosen = worker.odds(), 0
    left = read_odds(worker, rules, position, row, count) * random_below(tree, 1 << 31) / (1 << 31)
    for index in range(0 if worker.abandoned else count):
        if left >= 0 and odds[row + index] > 0:
            chosen, left = index, left - odds[row + index]
    return rules.offered(chosen)


def play_out(worker: Worker[M, K], rules: Rules[P, M, K], position: P, row: int) -> None:
    """Play to the end of the game, or else for MAX_PLIES, and evaluate what that comes to.

    Each move is the game's own pick, or else any of its candidates, or else any at all.
    """
    tree, traits = worker.tree()[0], rules.traits()
    for _ in range(MAX_PLIES):
        if worker.interrupted(0):
            return
        has_advice = traits.has_playout_move or traits.has_candidates
        is_advised = has_advice and rules.turn(position) != CHANCE and not rules.over(position)
        if is_advised and traits.has_playout_move:
            move = rules.playout_move(position, random_below(tree, 1 << 31))
        else:
            count = rules.list_candidates(position, row) if is_advised else 0
            if count:
                move = worker.moves[row + random_below(tree, count)]
            else:
                count = rules.offer(position)
                if count == 0:
                    break
                move = random_move(worker, rules, position, count, row)
        position = rules.play(position, move)
    evaluate(worker, rules, position, rules.over(position))


def width_of(rules: Rules[P, M, K]) -> int:
    """How many numbers a value has."""
    return max(rules.traits().players, 1)


def evaluate(worker: Worker[M, K], rules: Rules[P, M, K], position: P, is_over: bool) -> None:
    """Put a result, or else an estimate, first among the worker's values."""
    values = worker.values()
    if rules.traits().players:
        rules.list_payoffs(position, is_over, 0)
    elif is_over:
        values[0] = rules.result(position)
    else:
        values[0] = rules.estimate(position, 0)
    for player in range(width_of(rules)):
        values[player] = max(-LARGEST, min(values[player], LARGEST))


def names_winner(worker: Worker[M, K], rules: Rules[P, M, K], position: P) -> bool:
    """Whether a finished game, just evaluated, is a win or a loss that ranks beyond any mean."""
    traits = rules.traits()
    if traits.has_odds or traits.players or worker.values()[0] == 0:
        return False
    return not traits.has_decisive or abs(rules.final_score(position, 0)) > WON
