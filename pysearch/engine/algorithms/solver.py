"""The exact solver: alpha-beta to the end of the game, asking only yes-or-no questions."""

from ..backends.interface import NO_CODE, REPEATS, TOO_LONG, K, M, P, Rules, Worker
from ..protocol import MAX_PLIES
from ..scores import band_of, plies_of
from .banking import keep, key_of, recall
from .ordering import line_up, postpones, rank, reward
from .repetition import occurrences
from .table import AT_LEAST, AT_MOST

# A game with bounds is surely finite, and an endless line gets this far at once anyway.
WATCHED_WITH_BOUNDS = 128


def solver(worker: Worker[M, K], rules: Rules[P, M, K]) -> int:
    """The score of perfect play from the task's position. Outside its window, this is a bound.

    The narrowest window cuts the most, so the solver asks only "is the score at least this?". It
    starts with "is it a win?", and each answer is a bound that sets the next question.
    """
    position, ply = rules.given(worker.past), worker.root_ply
    if rules.over(position):
        return rules.final_score(position, ply)
    if rules.traits().has_max_margin:
        worker.widest_win = rules.widest_win(position)
    low, high, score, target = worker.low, worker.high, 0, 1
    while low < high:
        target = min(max(target, low + 1), high)
        score = test(worker, rules, position, target, ply, 0)
        if worker.abandoned:
            break
        least, most = band_of(score) if worker.value_only else (score, score)
        if score >= target:
            worker.secured, worker.secured_by = score, worker.move
            low, target = most, most + 1
        else:
            high = target = least
    worker.move = worker.secured_by
    return worker.secured if worker.value_only else score


def test(
    worker: Worker[M, K], rules: Rules[P, M, K], position: P, target: int, ply: int, row: int
) -> int:
    """A bound on the score: a lower one that reaches the target, or an upper one that does not."""
    if worker.interrupted(ply):
        return 0
    traits, is_root = rules.traits(), ply == worker.root_ply
    looks_ahead = traits.has_bounds or traits.has_candidates

    # 1. Stop at the end of the game, unless a parent has looked ahead, or in an endgame table.
    if traits.has_candidates:
        count = rules.list_candidates(position, row)
    else:
        count = rules.list_moves(position, row)
        if count == 0:
            return rules.final_score(position, ply)
    if rules.has_endgames() and not is_root:
        is_known, score = rules.look_up(position, ply)
        if is_known:
            return score

    # 2. Nothing beats the widest win on the very next ply.
    if traits.has_max_margin and not looks_ahead and not is_root:
        limit = worker.widest_win - (ply + 1)
        if limit < target:
            return limit
        if -limit >= target:
            return -limit
    if ply >= MAX_PLIES:
        worker.fail(TOO_LONG)
        return 0

    # 3. Ask the table, unless the parent did and no other thread can have added to it.
    key, hint, nodes = key_of(worker, rules, position), NO_CODE, worker.nodes
    is_shared = worker.in_team and not rules.is_small(key)
    if is_shared or not looks_ahead:
        score, settled, hint = recall(worker, rules, position, key, target, ply)
        if settled and not is_root:  # the root has to name a move
            return score

    # 4. Refuse a game that need never end.
    first_watched = WATCHED_WITH_BOUNDS if traits.has_bounds else 0
    if ply >= first_watched:
        same = rules.repetition_key(position) if traits.has_repetition_key else key
        if occurrences(worker, same, first_watched, ply):
            worker.fail(REPEATS)
            return 0

    # 5. Queue the moves. Other threads are told first, or one just behind would follow this one in.
    if is_shared:
        worker.enter(key, ply)
    turn, after, best, best_slot = rules.turn(position), row + count, -worker.infinity, row
    if looks_ahead:
        count, best, best_slot = look_ahead(worker, rules, position, target, ply, row, count)
    else:
        line_up(worker, rules, position, turn, hint, ply, row, count)

    # 6. Search them, the most promising first, until one reaches the target.
    index, checkpoint = 0, rules.checkpoint()
    while index < count and not worker.abandoned:
        rules.rewind(checkpoint)
        slot = worker.take(row, index, count)
        if looks_ahead:
            child, child_ply, _ = rules.children()[slot]
        else:
            child, child_ply = rules.play(position, worker.moves[slot]), ply + 1
        if is_shared and 0 < index < count - 1 and not rules.over(child):
            child_key = key_of(worker, rules, child)
            if not rules.is_small(child_key):  # noqa: SIM102
                if postpones(worker, child_key, child_ply, row + index):
                    continue
        if rules.turn(child) == turn:
            score = test(worker, rules, child, target, child_ply, after)
        else:
            score = -test(worker, rules, child, 1 - target, child_ply, after)
        best = max(best, score)
        if score >= target:
            best_slot = slot
            if not looks_ahead and not worker.abandoned:
                reward(worker, turn, ply, row, index, worker.codes[slot], worker.nodes - nodes)
            break
        index += 1

    # 7. Keep what was learned. Entries built on entries could count more plies than a score holds.
    if plies_of(best) <= 2 * MAX_PLIES:
        kind, hint = (AT_LEAST, worker.codes[best_slot]) if best >= target else (AT_MOST, hint)
        keep(worker, rules, position, key, (best, kind, hint), ply, worker.nodes - nodes)
    if ply >= first_watched:
        worker.marks[ply] = 0  # forced moves skip plies, so a later line might not replace it
    if is_root:
        worker.move = worker.moves[best_slot]
    if is_shared:
        worker.leave(ply)
        if worker.abandoned and worker.resumes(ply):  # another thread has put this in the table
            return test(worker, rules, position, target, ply, row)
    return best


def look_ahead(
    worker: Worker[M, K],
    rules: Rules[P, M, K],
    position: P,
    target: int,
    ply: int,
    row: int,
    count: int,
) -> tuple[int, int, int]:
    """Queue only the children that neither the game's bounds nor the table can settle.

    This is the *enhanced transposition cutoff*. It gives the number queued, which is 0 if a child
    reaches the target, and the best score and slot among the settled.
    """
    turn, children, best, left = rules.turn(position), rules.children(), -worker.infinity, 0

    # First by the bounds, while each child's entry is on its way from memory.
    for slot in range(row, row + count):
        move, code = worker.moves[slot], worker.codes[slot]
        child = rules.play(position, move)
        child, forced = rules.sequel(child, row + count, MAX_PLIES - ply - 1)
        child_ply = ply + 1 + forced
        if rules.over(child):
            low = high = rules.final_score(child, child_ply)
        elif rules.traits().has_bounds:
            low, high = rules.score_range(child, child_ply)
        else:
            low, high = -worker.infinity, worker.infinity
        if rules.turn(child) != turn:
            low, high = -high, -low
        if low >= target:
            return 0, low, slot
        if high < target:
            best = max(best, high)
        else:
            key = key_of(worker, rules, child)
            worker.prefetch(key)
            children[row + left] = child, child_ply, key
            worker.moves[row + left], worker.codes[row + left] = move, code
            left += 1

    # With no cut in sight, it is worth finding an order. That gives the entries time to arrive.
    worker.ranks[row] = rank(worker, 0, 0)
    for index in range(left if left > 1 else 0):
        child, child_ply, _ = children[row + index]
        promise = rules.promise(position, worker.moves[row + index], child, child_ply - ply - 1)
        worker.ranks[row + index] = rank(worker, promise, index)

    # Last by the table. The ranks of the children that stay close up in the row.
    kept = 0
    for slot in range(row, row + left):
        child, child_ply, key = children[slot]
        sign = 1 if rules.turn(child) == turn else -1
        goal = target if sign > 0 else 1 - target
        score, settled, _ = recall(worker, rules, child, key, goal, child_ply)
        if not settled:
            worker.ranks[row + kept] = worker.ranks[slot]
            kept += 1
        elif sign * score >= target:
            return 0, sign * score, slot
        else:
            best = max(best, sign * score)
    worker.queue(row, row + kept)
    return kept, best, row
