"""Expectiminimax: alpha-beta on real numbers, with averages where the dice decide.

A value is for the player to move, and at a chance node for player 0.
"""

from math import inf

from ..backends.interface import NO_AVERAGE, NO_CODE, OUT_OF_RANGE, K, M, P, Rules, Worker
from ..protocol import CHANCE
from .chance import (
    ENDLESS,
    ROUNDING,
    horizon_after,
    horizon_part,
    is_horizon,
    never_ends,
    read_odds,
)
from .ordering import line_up, postpones, rank, reward
from .repetition import depends_on_path, is_drawn, note_past
from .table import AT_LEAST, PROVEN, bound_of, consult, record

PROBE, ALL = 1.0, inf  # how many moves to try
SHARED_DEPTH = 2  # shallower searches end too soon to be worth telling other threads about
ODDS_MERIT = 1 << 30  # the merit of an outcome that is certain


def expectiminimax(worker: Worker[M, K], rules: Rules[P, M, K]) -> int:
    """The value of the task's position to the player to move at ply 0, as a score.

    The task's window is that player's too.
    """
    position, alpha = rules.given(worker.past), worker.score_value(worker.low)
    depth, ply = worker.depth, worker.root_ply
    if rules.traits().has_repetition_limit:
        note_past(worker, rules)
    if side(rules, position) == side(rules, rules.given(worker.past - ply)):
        value = search(worker, rules, position, alpha, inf, depth, 0, ply, 0, ALL)
    else:
        value = -search(worker, rules, position, -inf, -alpha, depth, 0, ply, 0, ALL)
    return worker.estimate_score(value)


def side(rules: Rules[P, M, K], position: P) -> int:
    """The player for whom a position's value is given."""
    return max(rules.turn(position), 0)


def search(
    worker: Worker[M, K],
    rules: Rules[P, M, K],
    position: P,
    alpha: float,
    beta: float,
    depth: int,
    throws: int,
    ply: int,
    row: int,
    tries: float,
) -> float:
    """The value, which is exact strictly between alpha and beta, and otherwise a bound.

    It `tries` only so many of a player's moves. If there are more, the value may be too low.
    """
    # 1. Stop at the end of the game, or at the horizon.
    if worker.interrupted(ply) or is_drawn(worker, rules, position, ply):
        return 0.0
    turn = rules.turn(position)
    count = 0 if is_horizon(depth, throws) else rules.list_moves(position, row)
    if count == 0:
        return leaf_value(worker, rules, position, turn)

    # 2. Ask the table.
    if depth == 1 and turn != CHANCE and not rules.traits().has_repetition_limit:
        return best_leaf(worker, rules, position, turn, beta, ply, row, count, tries)
    key, is_general = rules.key(position), not depends_on_path(rules, position)
    entry = rules.subkey(key, horizon_part(depth, throws))
    low, high = worker.estimate_score(alpha), worker.estimate_score(beta)
    score, kind, _, hint = consult(worker, entry, low, high, ply)
    if kind and is_general:
        worker.guesses += not kind & PROVEN
        return worker.score_value(score)
    if never_ends(worker, rules, key, depth, ply):
        return 0.0
    nodes, guesses, is_chance = worker.nodes, worker.guesses, turn == CHANCE

    # 3. Queue the outcomes, the likeliest first, or the moves, the best at the last depth first.
    odds, values, total, least, most = worker.odds(), worker.values(), 1.0, -inf, inf
    if is_chance:
        total = read_odds(worker, rules, position, row, count)
        least, most = range_of(rules, position)
        for index in range(count):
            worker.ranks[row + index] = rank(worker, int(odds[row + index] * ODDS_MERIT), index)
        worker.queue(row, row + count)
    else:
        if 2 < depth < ENDLESS:
            _, _, _, hint = worker.probe(rules.subkey(key, horizon_part(depth - 1, 0)))
        line_up(worker, rules, position, turn, hint, ply, row, count)
    is_probe = count > tries and not is_chance
    is_shared = worker.in_team and depth >= SHARED_DEPTH and not is_probe and is_general
    if is_shared:
        worker.enter(key, ply)
    left, thrown = horizon_after(depth, throws, is_chance)
    best, is_cut, after, checkpoint = -inf, False, row + count, rules.checkpoint()

    # 4. Ballard's Star2: if one player moves after every outcome, a move each may be enough.
    if is_chance and (alpha > -inf or beta < inf):
        mover = CHANCE
        for slot in range(row, after):
            if odds[slot] and not worker.abandoned:
                rules.rewind(checkpoint)
                child = rules.play(position, worker.moves[slot])
                mover = rules.turn(child) if mover == CHANCE else mover
                may_cut = alpha > -inf if mover == 1 else mover == 0 and beta < inf
                if not may_cut or rules.turn(child) != mover:
                    break
                value = search(worker, rules, child, -inf, inf, left, thrown, ply + 1, after, PROBE)
                values[slot] = -value if mover else value
        else:
            best = -inf if worker.abandoned else weighted_sum(worker, row, count) / total
            is_cut = best <= alpha if mover else best >= beta

    # 5. Search the children until the window is left behind.
    known, unknown = 0.0, 1.0  # the searched outcomes' share of the average, and the odds left
    index, leader, slack = 0, 0, ROUNDING * (abs(least) + abs(most))
    while index < min(count, tries) and not is_cut and not worker.abandoned:
        rules.rewind(checkpoint)
        slot = worker.take(row, index, count)
        chance = odds[slot] / total if is_chance else 1.0
        if chance == 0:
            index += 1
            continue
        child = rules.play(position, worker.moves[slot])
        if is_shared and 0 < index < count - 1 and not rules.over(child):  # noqa: SIM102
            if postpones(worker, rules.key(child), ply + 1, row + index):
                continue

        # 5a. Ballard's Star1: an outcome matters only if the rest could make up for it.
        floor, ceiling = (-inf, inf) if is_chance else (max(alpha, best), beta)
        if slack < inf:
            unknown -= chance
            floor = (alpha - 2 * slack - known - unknown * most) / chance
            ceiling = (beta + 2 * slack - known - unknown * least) / chance

        sign = 1.0 if side(rules, child) == max(turn, 0) else -1.0
        start, end = (floor, ceiling) if sign > 0 else (-ceiling, -floor)
        value = sign * search(worker, rules, child, start, end, left, thrown, ply + 1, after, ALL)
        if worker.abandoned:
            break

        if is_chance:
            values[slot], known = value, known + chance * value
            if value < min(least - slack, ceiling) or value > max(most + slack, floor):
                worker.fail(OUT_OF_RANGE)
            if slack < inf and value <= floor:
                best, is_cut = min(known + unknown * most + slack, alpha), True
            elif slack < inf and value >= ceiling:
                best, is_cut = max(known + unknown * least - slack, beta), True
        elif value > best:
            best, leader, hint, is_cut = value, index, worker.codes[slot], value >= beta
        index += 1

    if is_chance and not is_cut and not worker.abandoned:
        best = weighted_sum(worker, row, count) / total
        if best != best:
            worker.fail(NO_AVERAGE)
    if not is_chance and not is_probe and best > alpha and not worker.abandoned:
        reward(worker, turn, ply, row, leader, hint, worker.nodes - nodes)

    # 6. Keep what was learned. If another thread got here first, it is now in the table.
    score = worker.estimate_score(best)
    kind = AT_LEAST if is_probe else bound_of(score, low, high)
    kind |= (worker.guesses == guesses) * PROVEN
    if is_general:
        record(worker, entry, score, kind, 0, hint, ply, worker.nodes - nodes)
    if is_shared:
        worker.leave(ply)
        if worker.abandoned and worker.resumes(ply):
            return search(worker, rules, position, alpha, beta, depth, throws, ply, row, tries)
    return best


def best_leaf(
    worker: Worker[M, K],
    rules: Rules[P, M, K],
    position: P,
    turn: int,
    beta: float,
    ply: int,
    row: int,
    count: int,
    tries: float,
) -> float:
    """A player's last move before the horizon, which is quicker to search than to look up."""
    is_ordered = rules.traits().has_priority and count > 1
    if is_ordered:
        line_up(worker, rules, position, turn, NO_CODE, ply, row, count)
    best, index, checkpoint = -inf, 0, rules.checkpoint()
    while index < min(count, tries) and best < beta and not worker.interrupted(ply + 1):
        rules.rewind(checkpoint)
        slot = worker.take(row, index, count) if is_ordered else row + index
        value = leaf_value(worker, rules, rules.play(position, worker.moves[slot]), turn)
        best, index = max(best, value), index + 1
    return best


def leaf_value(worker: Worker[M, K], rules: Rules[P, M, K], position: P, player: int) -> float:
    """The result, or else the estimate, for a player."""
    if rules.over(position):
        return -rules.result(position) if player == 1 else rules.result(position)
    worker.guesses += 1
    return rules.estimate(position, player)


def range_of(rules: Rules[P, M, K], position: P) -> tuple[float, float]:
    """The least and the most that an outcome can be worth."""
    if not rules.traits().has_value_range:
        return -inf, inf
    least, most = rules.value_range(position)
    if rules.traits().has_estimate and not rules.traits().has_repetition_limit:
        return least, most
    return min(least, 0.0), max(most, 0.0)  # the game need not have allowed for a 0


def weighted_sum(worker: Worker[M, K], row: int, count: int) -> float:
    """A row's values by their odds, added in the game's order so that all round alike."""
    odds, values, total = worker.odds(), worker.values(), 0.0
    for slot in range(row, row + count):
        if odds[slot]:
            total += odds[slot] * values[slot]
    return total
