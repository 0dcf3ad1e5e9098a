"""The horizon, and beyond it the noisy moves, until the position is quiet enough to estimate."""

from ..backends.interface import NO_CODE, K, M, P, Rules, Worker
from ..traits import Traits
from .ordering import line_up
from .repetition import depends_on_path


def is_leafy(traits: Traits) -> bool:
    """Whether a game has nothing to look at on the horizon, but its result or its estimate."""
    return not (traits.has_noisy_moves or traits.has_must_move or traits.has_repetition_limit)


def leaf(worker: Worker[M, K], rules: Rules[P, M, K], position: P, player: int, ply: int) -> int:
    """A player's score at the horizon of such a game."""
    if worker.interrupted(ply):
        return 0
    if rules.over(position):
        score = rules.final_score(position, ply)
        return score if rules.turn(position) == player else -score
    worker.guesses += 1
    return worker.estimate_score(rules.estimate(position, player))


def quiesce(
    worker: Worker[M, K],
    rules: Rules[P, M, K],
    position: P,
    turn: int,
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
        worker.guesses += 1
        best = worker.estimate_score(rules.estimate(position, turn))
        if best >= beta or not plies_left or not traits.has_noisy_moves:
            return best
        count = rules.list_noisy_moves(position, row)

    checkpoint = rules.checkpoint()
    line_up(worker, rules, position, turn, NO_CODE, ply, row, count)
    for index in range(count):
        child = rules.play(position, worker.moves[worker.take(row, index, count)])
        if worker.interrupted(ply):
            return 0
        floor, left, after = max(alpha, best), plies_left - 1, row + count
        mover = rules.turn(child)
        if rules.over(child):
            score = rules.final_score(child, ply + 1) * (1 if mover == turn else -1)
        else:
            worker.guesses += depends_on_path(rules, child)  # as repetitions go unseen here
            if mover == turn:
                score = quiesce(worker, rules, child, mover, floor, beta, left, ply + 1, after)
            else:
                score = -quiesce(worker, rules, child, mover, -beta, -floor, left, ply + 1, after)
        rules.rewind(checkpoint)
        best = max(best, score)
        if best >= beta or worker.abandoned:
            break
    return best
