"""The horizon, and beyond it the noisy moves, until the position is quiet enough to estimate."""

from ..backends.interface import NO_CODE, K, M, P, Rules, Worker
from .ordering import line_up, next_slot
from .repetition import depends_on_path


def quiesce(
    worker: Worker[M, K],
    rules: Rules[P, M, K],
    position: P,
    alpha: int,
    beta: int,
    plies_left: int,
    ply: int,
    row: int,
) -> int:
    """An unfinished position's fail-soft score: the best of standing pat and the noisy moves."""
    traits = rules.traits()
    if plies_left and traits.has_must_move and rules.must_move(position):
        best, count = -worker.infinity, rules.list_moves(position, row)
    else:
        best = standing_pat(worker, rules, position)
        if best >= beta or not plies_left or not traits.has_noisy_moves:
            return best
        count = rules.list_noisy_moves(position, row)

    turn, checkpoint = rules.turn(position), rules.checkpoint()
    line_up(worker, rules, position, turn, NO_CODE, ply, row, count)
    for index in range(count):
        child = rules.play(position, worker.moves[next_slot(worker, row, index, count)])
        if worker.interrupted(ply):
            return 0
        floor, left, after = max(alpha, best), plies_left - 1, row + count
        same_turn = rules.turn(child) == turn
        if rules.over(child):
            score = rules.final_score(child, ply + 1) * (1 if same_turn else -1)
        else:
            worker.guesses += depends_on_path(rules, child)  # as repetitions go unseen here
            if same_turn:
                score = quiesce(worker, rules, child, floor, beta, left, ply + 1, after)
            else:
                score = -quiesce(worker, rules, child, -beta, -floor, left, ply + 1, after)
        rules.rewind(checkpoint)
        best = max(best, score)
        if best >= beta or worker.abandoned:
            break
    return best


def standing_pat(worker: Worker[M, K], rules: Rules[P, M, K], position: P) -> int:
    worker.guesses += 1
    return worker.estimate_score(rules.estimate(position))
