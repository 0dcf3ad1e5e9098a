"""Alpha-beta to a depth, as a fail-soft principal variation search."""

from ..backends.interface import K, M, P, Rules, Worker
from ..protocol import MAX_PLIES, MAX_QUIESCENCE
from . import pruning
from .ordering import is_ordinary, line_up, next_slot, postpones, reward
from .quiescence import quiesce, standing_pat
from .repetition import depends_on_path, is_repeat, note_past
from .table import PROVEN, SELECTIVE, bound_of, consult, record

SHARED_DEPTH = 3  # shallower searches end too soon to be worth telling other threads about


def alphabeta(worker: Worker[M, K], rules: Rules[P, M, K]) -> int:
    """The score of the task's position, at its depth and in its window."""
    position = rules.given(worker.past)
    if rules.traits().has_max_margin and not rules.over(position):
        worker.widest_win = rules.widest_win(position)
    if rules.traits().has_repetition_limit:
        note_past(worker, rules)
    low, high = worker.low, worker.high
    return search(worker, rules, position, low, high, worker.depth, worker.root_ply, 0)


def search(
    worker: Worker[M, K],
    rules: Rules[P, M, K],
    position: P,
    alpha: int,
    beta: int,
    depth: int,
    ply: int,
    row: int,
) -> int:
    """The score for the player to move.

    Strictly between alpha and beta, the score is exact. Otherwise it is a bound, and the true
    score is no nearer to the window. Unless the task is selective, the true score is that of plain
    minimax with the same horizon.
    """
    if worker.interrupted(ply):
        return 0
    traits, is_root = rules.traits(), ply == worker.root_ply

    # 1. Stop at the end of the game, at a repetition, in the endgames, or at the horizon. A game
    # with no quick test for its end lists its moves now, and any other while its entry is fetched.
    lists_late = depth == 0 or traits.has_over or traits.has_repetition_limit
    count = 0 if lists_late else rules.list_moves(position, row)
    if rules.over(position) if lists_late else count == 0:
        return rules.final_score(position, ply)
    if traits.has_repetition_limit and is_repeat(worker, rules, position, ply):
        return 0
    if rules.has_endgames() and (depth == 0 or not is_root):
        is_known, score = rules.look_up(position, ply)
        if is_known:
            return score
    if depth == 0:
        if traits.has_noisy_moves or traits.has_must_move:
            return quiesce(worker, rules, position, alpha, beta, MAX_QUIESCENCE, ply, row)
        return standing_pat(worker, rules, position)

    # 2. Nothing beats the widest win on the very next ply.
    if traits.has_max_margin and not is_root:
        limit = worker.widest_win - (ply + 1)
        if limit <= alpha:
            return limit
        if -limit >= beta:
            return -limit

    # 3. Ask the table. The root is always searched, as it has to name a move.
    guesses_repeats = worker.selective and traits.has_repetition_limit
    key = rules.repetition_key(position) if guesses_repeats else rules.key(position)
    if lists_late:
        worker.prefetch(key)
        count = rules.list_moves(position, row)
    is_rough = bool(worker.selective) or rules.has_endgames() or depends_on_path(rules, position)
    score, kind, searched, hint = consult(worker, key, alpha, beta, ply)
    if kind and not is_root and may_rely(worker, is_rough, kind, searched, depth):
        worker.guesses += guesses_repeats or not kind & PROVEN
        return score
    nodes, guesses = worker.nodes, worker.guesses
    turn, after = rules.turn(position), row + count

    # 4. A selective search trusts a position that is good enough as it stands, or after a pass.
    is_forced = worker.selective and traits.has_must_move and rules.must_move(position)
    hope = worker.infinity
    if pruning.may_prune(worker, alpha, beta) and not is_root and not is_forced:  # noqa: SIM102
        if traits.has_futility_margin or traits.has_null_move:
            estimate = rules.estimate(position)
            fear, hope = pruning.reach(worker, rules, position, estimate, depth)
            if fear >= beta:
                worker.guesses += 1
                return fear
            is_ahead = depth >= pruning.NULL_DEPTH and worker.estimate_score(estimate) >= beta
            if is_ahead and traits.has_null_move:
                may_pass, child = rules.null_move(position)
                left = pruning.depth_after_passing(depth)
                if may_pass:
                    score = -search(worker, rules, child, -beta, -alpha, left, ply + 1, after)
                    if score >= beta:
                        worker.guesses += 1
                        return beta

    # 5. Search the moves, the most promising first, until one is too good for the opponent.
    is_shared = worker.in_team and depth >= SHARED_DEPTH
    if is_shared:
        worker.enter(key, ply)
    line_up(worker, rules, position, turn, hint, ply, row, count)
    # A selective search does not count a forced reply against the depth, within reason.
    full = depth if is_forced and ply + depth < min(2 * worker.depth, MAX_PLIES) else depth - 1
    best, floor, index, checkpoint = -worker.infinity, alpha, 0, rules.checkpoint()
    while index < count and not worker.abandoned:
        rules.rewind(checkpoint)
        slot = next_slot(worker, row, index, count)
        child = rules.play(position, worker.moves[slot])
        if is_shared and 0 < index < count - 1 and full >= SHARED_DEPTH and not rules.over(child):
            child_key = rules.repetition_key(child) if guesses_repeats else rules.key(child)
            if postpones(worker, child_key, ply + 1, row + index):
                continue

        # 5a. A selective search gives a late, ordinary move less depth, or none if it is futile.
        left = full
        if worker.selective and index and not is_forced and is_ordinary(worker, rules, row + index):
            less = pruning.reduction(depth, index, alpha + 1 < beta)
            if (less or hope <= alpha) and is_quiet(rules, child, hope <= alpha):
                if hope <= alpha:
                    best, index = max(best, hope), index + 1
                    worker.guesses += 1
                    continue
                left -= less

        # 5b. A later move has first to show that it is better at all, which a null window does.
        ceiling = floor + 1 if index and depth > 1 else beta
        same_turn = rules.turn(child) == turn
        while True:
            if same_turn:
                score = search(worker, rules, child, floor, ceiling, left, ply + 1, after)
            else:
                score = -search(worker, rules, child, -ceiling, -floor, left, ply + 1, after)
            if score <= floor or worker.abandoned:
                break
            if left < full:
                left = full
            elif ceiling <= score < beta:
                ceiling = beta
            else:
                break

        best = max(best, score)
        if score > floor and not worker.abandoned:
            floor, hint = score, worker.codes[slot]
            if is_root:
                worker.move = worker.secured_by = worker.moves[slot]
                worker.secured = score
            if score >= beta:
                if not traits.has_noisy_moves or not is_noisy(rules, position, worker.moves[slot]):
                    reward(worker, turn, ply, row, index, worker.nodes - nodes)
                break
        index += 1

    # 6. Keep what was learned. If another thread got here first, it is now in the table.
    kind = bound_of(best, alpha, beta) | (worker.guesses == guesses) * PROVEN
    kind |= SELECTIVE if is_rough else 0
    record(worker, key, best, kind, depth, hint, ply, worker.nodes - nodes)
    if is_shared:
        worker.leave(ply)
        if worker.abandoned and worker.resumes(ply):
            return search(worker, rules, position, alpha, beta, depth, ply, row)
    return best


def may_rely(worker: Worker[M, K], is_rough: bool, kind: int, searched: int, depth: int) -> bool:
    """Whether an entry that settles a window may stand in for a search to some depth.

    At a fixed depth a deeper entry is not used, or values would depend on earlier searches. Nor is
    any that may owe something to an endgame table, or to the path by which it was reached.
    """
    if worker.selective:
        return searched >= depth or kind & PROVEN != 0
    if is_rough or kind & SELECTIVE:
        return False
    return searched == depth or (searched < depth and kind & PROVEN != 0)


def is_quiet(rules: Rules[P, M, K], child: P, is_to_be_skipped: bool) -> bool:
    """Whether a move forces no reply. One that is to be skipped must not end the game either."""
    if rules.traits().has_must_move:
        return not rules.over(child) and not rules.must_move(child)
    return not (is_to_be_skipped and rules.over(child))


def is_noisy(rules: Rules[P, M, K], position: P, move: M) -> bool:
    return rules.traits().has_priority and rules.priority(position, move) > 0
