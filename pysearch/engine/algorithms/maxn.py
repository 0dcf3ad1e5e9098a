"""Max-n: each player picks the move with the best payoff for themselves, the first among equals.

A search leaves its payoffs among the worker's values, where each ply has a place for each player.
"""

from math import inf

from ..backends.interface import NO_AVERAGE, OVER_TOTAL, K, M, P, Rules, Worker
from ..protocol import CHANCE, MAX_PLAYERS
from .chance import ROUNDING, horizon_after, horizon_part, is_horizon, never_ends, read_odds
from .repetition import depends_on_path, is_drawn, note_past
from .table import AT_LEAST, AT_MOST, PROVEN


def maxn(worker: Worker[M, K], rules: Rules[P, M, K]) -> int:
    """The payoff of the task's position to the player to move at ply 0, as a score.

    One that is no more than the low end of the task's window may be too low.
    """
    position, ply = rules.given(worker.past), worker.root_ply
    player, secured = rules.turn(rules.given(worker.past - ply)), worker.score_value(worker.low)
    if rules.traits().has_repetition_limit:
        note_past(worker, rules)
    search(worker, rules, position, player, secured, worker.depth, 0, ply, 0)
    return worker.estimate_score(worker.values()[ply * MAX_PLAYERS + max(player, 0)])


def search(
    worker: Worker[M, K],
    rules: Rules[P, M, K],
    position: P,
    chooser: int,
    secured: float,
    depth: int,
    throws: int,
    ply: int,
    row: int,
) -> bool:
    """Find the payoffs, and say whether they are exact.

    The `chooser`, who moved last, has `secured` a payoff by another move. Payoffs are inexact only
    if neither they nor the true ones give the chooser more than that.
    """
    if worker.interrupted(ply):
        return False
    players, values = rules.traits().players, worker.values()
    here, there = ply * MAX_PLAYERS, (ply + 1) * MAX_PLAYERS

    # 1. Stop at the end of the game, or at the horizon.
    if is_drawn(worker, rules, position, ply):
        for player in range(players):
            values[here + player] = 0.0
        return True
    at_horizon = is_horizon(depth, throws)
    count = 0 if at_horizon else rules.list_moves(position, row)
    if count == 0:
        is_over = not at_horizon or rules.over(position)
        worker.guesses += not is_over
        rules.list_payoffs(position, is_over, here)
        return True

    # 2. Ask the table.
    turn, key = rules.turn(position), rules.key(position)
    part = (horizon_part(depth, throws) * (MAX_PLAYERS + 1) + turn + 1) * MAX_PLAYERS
    is_general = not depends_on_path(rules, position)
    if is_general and recall(worker, rules, key, part, here):
        return True
    if never_ends(worker, rules, key, depth, ply):
        return False
    nodes, guesses, is_chance = worker.nodes, worker.guesses, turn == CHANCE
    left, thrown = horizon_after(depth, throws, is_chance)
    after, checkpoint = row + count, rules.checkpoint()

    if is_chance:
        # 3. Average the outcomes.
        odds, total = worker.odds(), read_odds(worker, rules, position, row, count)
        for player in range(players):
            values[here + player] = 0.0
        for slot in range(row, after):
            if odds[slot] and not worker.abandoned:
                rules.rewind(checkpoint)
                child = rules.play(position, worker.moves[slot])
                search(worker, rules, child, turn, -inf, left, thrown, ply + 1, after)
                for player in range(players):
                    values[here + player] += odds[slot] * values[there + player]
        for player in range(players):
            values[here + player] /= total
            if values[here + player] != values[here + player]:
                worker.fail(NO_AVERAGE)
    else:
        # 4. Or take the best move.
        is_capped = rules.traits().has_max_total
        total, best = rules.max_total(position) if is_capped else inf, -inf
        for slot in range(row, after):
            rules.rewind(checkpoint)
            child = rules.play(position, worker.moves[slot])
            search(worker, rules, child, turn, best, left, thrown, ply + 1, after)
            if worker.abandoned:
                return False
            if is_capped and not is_within(worker, there, players, total):
                worker.fail(OVER_TOTAL)
            if slot == row or values[there + turn] > best:
                best = values[there + turn]
                for player in range(players):
                    values[here + player] = values[there + player]
            if best >= total:  # nobody can have more than everything
                break
            # Korf's shallow pruning: what this player takes leaves too little for the chooser.
            is_spoilt = chooser != turn and is_capped and best + secured >= total
            if is_spoilt and slot < after - 1 and values[here + chooser] <= secured:
                return False

    # 5. Keep each payoff in an entry of its own.
    kind = AT_LEAST | AT_MOST | (worker.guesses == guesses) * PROVEN
    for player in range(players if is_general else 0):
        entry = worker.estimate_score(values[here + player]), kind, 0, 0
        worker.store(rules.subkey(key, part + player), entry, (worker.nodes - nodes).bit_length())
    return True


def recall(worker: Worker[M, K], rules: Rules[P, M, K], key: K, part: int, here: int) -> bool:
    """Read a position's payoffs from the table, and say whether it had them all."""
    kind = 0
    for player in range(rules.traits().players):
        score, kind, _, _ = worker.probe(rules.subkey(key, part + player))
        if not kind:
            return False
        worker.values()[here + player] = worker.score_value(score)
    worker.guesses += not kind & PROVEN
    return True


def is_within(worker: Worker[M, K], start: int, players: int, total: float) -> bool:
    """Whether some payoffs keep the promise that `max_total` makes."""
    values, unspent = worker.values(), total * (1 + ROUNDING)
    for place in range(start, start + players):
        if values[place] < 0:
            return False
        unspent -= values[place]
    return unspent >= 0
