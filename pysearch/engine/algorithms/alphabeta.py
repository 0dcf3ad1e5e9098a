"""Alpha-beta to a depth, as a fail-soft principal variation search."""

from ..backends.interface import K, M, P, Rules, Worker
from ..protocol import MAX_QUIESCENCE
from . import pruning, replies
from .ordering import favourite, is_noisy, is_ordinary, line_up_after, postpones, reward
from .quiescence import is_leafy, leaf, quiesce
from .repetition import depends_on_path, is_repeat, note_past
from .table import PROVEN, SELECTIVE, bound_of, consult, record

SHARED_DEPTH = 3  # shallower searches end too soon to be worth telling other threads about


def alphabeta(worker: Worker[M, K], rules: Rules[P, M, K]) -> int:
    """The score of the task's position, at its depth and in its window.

    An *aspiration window* is only a guess at the score, and opens on the side that proves wrong.
    """
    position = rules.given(worker.past)
    if rules.traits().has_max_margin and not rules.over(position):
        worker.widest_win = rules.widest_win(position)
    if rules.traits().has_repetition_limit:
        note_past(worker, rules)
    turn, low, high = rules.turn(position), worker.low, worker.high
    while True:
        score = search(worker, rules, position, turn, low, high, worker.depth, worker.root_ply, 0)
        if not worker.aspires or low < score < high or worker.abandoned:
            break
        low, high = (-worker.infinity, high) if score <= low else (low, worker.infinity)
    if not worker.abandoned:  # or else it stays the move that was searched first
        worker.move = worker.secured_by
    return score


def search(
    worker: Worker[M, K],
    rules: Rules[P, M, K],
    position: P,
    turn: int,
    alpha: int,
    beta: int,
    depth: int,
    ply: int,
    row: int,
) -> int:
    """The score for the player whose turn it is.

    Strictly between alpha and beta, the score is exact. Otherwise it is a bound, and the true
    score is no nearer to the window. Unless the task is selective, the true score is that of plain
    minimax with the same horizon.
    """
    if worker.interrupted(ply):
        return 0
    traits, has_endgames, selective = rules.traits(), rules.has_endgames(), worker.selective
    is_root, may_repeat = ply == worker.root_ply, traits.has_repetition_limit

    # 1. Stop at the end of the game, at a repetition, in the endgames, or at the horizon. A game
    # with no quick test for its end lists its moves now, and any other when they are needed.
    lists_late = traits.has_over or may_repeat or depth == 0
    count = 0 if lists_late else rules.list_moves(position, row)
    if rules.over(position) if lists_late else count == 0:
        return rules.final_score(position, ply)
    if may_repeat:
        key = rules.repetition_key(position)
        if selective and depth:
            worker.prefetch(key)
        if is_repeat(worker, rules, position, key, ply):
            return 0
    if has_endgames and (depth == 0 or not is_root):
        is_known, score = rules.look_up(position, ply)
        if is_known:
            return score
    if depth == 0:
        return quiesce(worker, rules, position, turn, alpha, beta, MAX_QUIESCENCE, ply, row)

    # 2. Nothing beats the widest win on the very next ply.
    if traits.has_max_margin and not is_root:
        limit = worker.widest_win - (ply + 1)
        if limit <= alpha:
            return limit
        if -limit >= beta:
            return -limit

    # 3. Ask the table. The root is always searched, as it has to name a move.
    guesses_repeats = selective and may_repeat
    if not guesses_repeats:
        key = rules.key(position)
    is_rough = selective or has_endgames or (may_repeat and depends_on_path(rules, position))
    score, kind, searched, hint = consult(worker, key, alpha, beta, ply)
    if kind and not is_root and may_rely(worker, is_rough, kind, searched, depth):
        worker.guesses += guesses_repeats or not kind & PROVEN
        return score
    nodes, guesses, full, hope = worker.nodes, worker.guesses, depth - 1, worker.infinity

    # 4. A selective search trusts a position that is good enough as it stands, or after a pass. It
    # does not count a forced reply against the depth.
    is_forced = selective and traits.has_must_move and rules.must_move(position)
    if is_forced:
        full += pruning.may_extend(worker, depth, ply)
        worker.standings[ply + 2] = worker.standings[ply]
    elif selective and (traits.has_futility_margin or traits.has_null_move):
        standing = pruning.standing_of(worker, rules, position, turn, key, ply)
        if not is_root and pruning.may_prune(alpha, beta):
            fear, hope = pruning.outlook(worker, rules, position, standing, depth, ply)
            if fear >= beta:
                worker.guesses += 1
                return fear
            if traits.has_null_move and pruning.tries_pass(worker, standing, beta, depth, ply):
                may_pass, child = rules.null_move(position)
                left, after, mover = pruning.depth_after_passing(depth), row + count, 1 - turn
                low, high, worker.trail[ply + 2] = -beta, -alpha, replies.PASS
                if may_pass:
                    score = -search(worker, rules, child, mover, low, high, left, ply + 1, after)
                    if score >= beta:
                        worker.guesses += 1
                        return beta

    # 5. Search the moves, the most promising first, until one is too good for the opponent. A
    # favourite so often is that the others are not ranked before it has been tried.
    if lists_late:
        count = rules.list_moves(position, row)
    is_shared = worker.in_team and depth >= SHARED_DEPTH
    if is_shared:
        worker.enter(key, ply)
    has_leaves = full == 0 and not has_endgames and is_leafy(traits)
    slot, is_queued = favourite(worker, traits.has_priority, hint, ply, row, count), False
    best, floor, index, after = -worker.infinity, alpha, 0, row + count
    checkpoint, heeds_replies = rules.checkpoint(), selective and traits.has_noisy_moves
    while index < count:
        if index or slot < 0:
            rules.rewind(checkpoint)
            if not is_queued:
                line_up_after(worker, rules, position, turn, slot, ply, row, count)
                if heeds_replies:
                    replies.refine(worker, turn, ply, row, index, count)
                is_queued = True
            slot = worker.take(row, index, count)

        # 5a. A selective search drops the ordinary moves if they are futile, or gives them less.
        is_late = selective and index and not is_forced and is_ordinary(worker, rules, row + index)
        if is_late and pruning.is_futile(worker, hope, alpha, depth, ply, index):
            best = max(best, min(hope, alpha))
            worker.guesses += 1
            break
        child = rules.play(position, worker.moves[slot])
        if is_shared and 0 < index < count - 1 and full >= SHARED_DEPTH and not rules.over(child):
            child_key = rules.repetition_key(child) if guesses_repeats else rules.key(child)
            if hope == worker.infinity and postpones(worker, child_key, ply + 1, row + index):
                continue

        # 5b. A later move has first to show that it is better at all, which a null window does.
        if has_leaves and not (selective and rules.turn(child) == turn):
            score = leaf(worker, rules, child, turn, ply + 1)
        else:
            left = due = full
            mover, ceiling = rules.turn(child), floor + 1 if index and depth > 1 else beta
            if selective:
                replies.note_move(worker, turn, ply, worker.codes[slot])
            if is_late:
                is_wide = alpha + 1 < beta
                left -= pruning.reduction(worker, rules, child, depth, ply, row, index, is_wide)
            if selective and full == 0 and mover == turn:  # a turn is not judged half done
                left = due = int(pruning.may_extend(worker, depth, ply))
            while True:
                low, high = (floor, ceiling) if mover == turn else (-ceiling, -floor)
                score = search(worker, rules, child, mover, low, high, left, ply + 1, after)
                score = score if mover == turn else -score
                if score <= floor or worker.abandoned:
                    break
                if left < due:
                    left = due
                elif ceiling <= score < beta:
                    ceiling = beta
                else:
                    break

        if worker.abandoned:
            break
        if score > best:
            best = score
        if is_root and index == 0 and worker.secured == -worker.infinity:
            worker.move = worker.moves[slot]
        if score > floor:
            floor, hint = score, worker.codes[slot]
            if is_root:
                worker.secured, worker.secured_by = score, worker.moves[slot]
            if score >= beta:
                learns = is_queued or heeds_replies
                if learns and not is_noisy(rules, position, worker.moves[slot]):
                    reward(worker, turn, ply, row, index, hint, worker.nodes - nodes)
                    if heeds_replies:
                        replies.learn(worker, ply, row, index, hint, worker.nodes - nodes)
                break
        index += 1

    # 6. Keep what was learned, but not a guess in place of a far deeper one. If another thread got
    # here first, it is now in the table.
    kind = bound_of(best, alpha, beta) | (PROVEN if worker.guesses == guesses else 0)
    kind |= SELECTIVE if is_rough else 0
    if not (selective and searched > depth + 2 and alpha + 1 == beta):
        record(worker, key, best, kind, depth, hint, ply, worker.nodes - nodes)
    if is_shared:
        worker.leave(ply)
        if worker.abandoned and worker.resumes(ply):
            return search(worker, rules, position, turn, alpha, beta, depth, ply, row)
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
