"""Monte Carlo tree search: UCT with random playouts, which also proves what it can.

A node is *closed* once its value is certain: the game ends there, or all its children are
closed, or, between two players with no chance, the mover has a child that is won.
`backends.trees` has the layout of a tree.
"""

from math import inf, log, sqrt

from ..backends.interface import Array, K, M, P, Rules, Worker
from ..backends.trees import (
    COUNT,
    DECIDED,
    END,
    FIRST,
    LEAST,
    MOST,
    MOVE,
    ODDS,
    OPEN,
    OPPOSED,
    PLAYOUTS,
    ROOM,
    ROOT,
    SETTLED,
    SIMULATIONS,
    SQUARES,
    THOROUGH,
    USED,
    VALUES,
    VISITS,
)
from ..protocol import CHANCE, MAX_PLIES
from .chance import read_odds
from .playouts import evaluate, names_winner, play_out, random_below, random_move, width_of
from .repetition import is_drawn, note_past, repeats

LOG_2 = log(2)
EXPANDED_AFTER = 2  # visits, so that the tree has no room taken by lines that are tried only once


def mcts(worker: Worker[M, K], rules: Rules[P, M, K]) -> int:
    """Grow the worker's tree until its simulations are run, or its root is closed."""
    tree, reals = worker.tree()
    root, width = rules.given(worker.past), width_of(rules)
    path, movers = worker.history, worker.killers  # each ply's node, and who moves there
    tree[USED], reals[LEAST], reals[MOST] = ROOT + VALUES + width, inf, -inf
    has_rule = rules.traits().has_repetition_limit
    if has_rule:
        note_past(worker, rules)
        repeats(worker, rules, root, 0)
    row = expand(worker, rules, ROOT, root, 0, 0)  # the root's moves stay in the first row
    checkpoint = rules.checkpoint()
    while tree[ROOT + VISITS] < tree[SIMULATIONS] and tree[ROOT + END] == OPEN:
        rules.rewind(checkpoint)
        exploration = scale_of(reals)

        # 1. Walk down the tree, and expand the leaf if it has been reached before.
        node, position, ply = ROOT, root, 0
        while tree[node + END] == OPEN and ply < MAX_PLIES:
            if worker.interrupted(0):
                return 0
            if has_rule and ply:
                repeats(worker, rules, position, ply)
            if not tree[node + COUNT] and tree[node + VISITS] >= EXPANDED_AFTER:
                expand(worker, rules, node, position, ply, row)
            count = rules.offer(position) if tree[node + COUNT] else 0
            if count == 0:
                break
            path[ply], movers[ply] = node, rules.turn(position)
            if movers[ply] == CHANCE:
                move = random_move(worker, rules, position, count, row)
                node = child_by(worker, rules, node, move)
            else:
                index = select(worker, rules, node, movers[ply], exploration)
                node = tree[node + FIRST] + index * (VALUES + width)
                move = offered_as(rules, tree[node + MOVE], index, count)
            position, ply = rules.play(position, move), ply + 1

        # 2. Play on at random, unless the value is certain.
        values, is_closed = worker.values(), tree[node + END] != OPEN
        if is_closed:
            for player in range(width):
                values[player] = reals[node + VALUES + player]
        else:
            play_out(worker, rules, position, row)
            reals[PLAYOUTS] += 1
            for player in range(width):
                reals[SQUARES] += values[player] * values[player] / width
        if worker.abandoned:
            break

        # 3. Count the value in every node on the way, and close those that it makes certain.
        path[ply] = node
        for player in range(width):
            reals[LEAST] = min(reals[LEAST], values[player])
            reals[MOST] = max(reals[MOST], values[player])
        for back in range(ply, -1, -1):
            node = path[back]
            tree[node + VISITS] += 1
            if is_closed and back < ply:
                is_closed = close(worker, rules, node, movers[back])
            if not is_closed:
                for player in range(width):
                    reals[node + VALUES + player] += values[player]
    return 0


def scale_of(reals: Array[float]) -> float:
    """UCB1's constant, which is 1 for wins and losses of 1.

    It is half the range of the values so far. In a game of margins that is set by rare results, so
    it is at most the playouts' root mean square.
    """
    half_range, typical = (reals[MOST] - reals[LEAST]) / 2, 0.0
    if reals[SQUARES]:
        typical = sqrt(reals[SQUARES] / reals[PLAYOUTS])
    if half_range <= 0:  # while all values are alike, any scale will do
        return 1 + typical
    return min(half_range, typical) if typical else half_range


def expand(
    worker: Worker[M, K], rules: Rules[P, M, K], node: int, position: P, ply: int, row: int
) -> int:
    """Give a node its children, if there is room, and count them. Finished ones are closed."""
    tree, reals = worker.tree()
    count, width, first = rules.list_moves(position, row), width_of(rules), tree[USED]
    if first + count * (VALUES + width) > tree[ROOM]:
        return 0
    turn = rules.turn(position)
    total = read_odds(worker, rules, position, row, count) if turn == CHANCE else 1.0
    checkpoint = rules.checkpoint()
    for index in range(count):
        if worker.interrupted(0):
            return 0
        child, move = first + index * (VALUES + width), worker.moves[row + index]
        after = rules.play(position, move)
        tree[child + MOVE] = rules.move_hash(move)
        tree[OPPOSED] |= rules.turn(after) != turn
        if turn == CHANCE:
            reals[child + ODDS] = worker.odds()[row + index] / total
        if rules.over(after):
            evaluate(worker, rules, after, True)
            tree[child + END] = DECIDED if names_winner(worker, rules, after) else SETTLED
            for player in range(width):
                reals[child + VALUES + player] = worker.values()[player]
        elif is_drawn(worker, rules, after, ply + 1):
            tree[child + END] = SETTLED
        rules.rewind(checkpoint)
    if worker.abandoned:
        return 0
    tree[USED] += count * (VALUES + width)
    tree[node + FIRST], tree[node + COUNT] = first, count
    return count


def view(rules: Rules[P, M, K], turn: int) -> tuple[int, float]:
    """Where in a node a player's value is, and its sign."""
    if rules.traits().players:
        return VALUES + turn, 1.0
    return VALUES, -1.0 if turn == 1 else 1.0


def select(
    worker: Worker[M, K], rules: Rules[P, M, K], node: int, turn: int, exploration: float
) -> int:
    """Which child to visit: a win; or else an untried one; or else that of the best UCB1 bound."""
    tree, reals = worker.tree()
    first, count, size = tree[node + FIRST], tree[node + COUNT], VALUES + width_of(rules)
    place, sign = view(rules, turn)
    doubt = exploration * sqrt(LOG_2 * tree[node + VISITS].bit_length())  # near enough its log
    best, chosen, start = -inf, 0, random_below(tree, count)  # so ties are broken at random
    for step in range(count):
        index = start + step - count * (start + step >= count)
        child = first + index * size
        value, visits = sign * reals[child + place], tree[child + VISITS]
        if tree[child + END] == OPEN:
            value = (value + doubt * sqrt(visits)) / visits if visits else inf
        elif tree[child + END] >= DECIDED and tree[OPPOSED]:
            if value > 0 and a_win_will_do(tree, node):
                return index
            value = -inf
        elif node == ROOT and visits:  # no other node's mean depends on how often it is chosen
            value = -inf
        if value > best:
            best, chosen = value, index
    return chosen


def a_win_will_do(tree: Array[int], node: int) -> bool:
    """A player who has no opponent is after the best score, and not merely one above 0."""
    return tree[OPPOSED] != 0 and not (node == ROOT and tree[THOROUGH])


def offered_as(rules: Rules[P, M, K], move_hash: int, index: int, count: int) -> M:
    """A child's move. It is where it was before, unless the game shuffles its moves."""
    if index >= count or rules.move_hash(rules.offered(index)) != move_hash:
        for other in range(count):
            if rules.move_hash(rules.offered(other)) == move_hash:
                return rules.offered(other)
    return rules.offered(min(index, count - 1))


def child_by(worker: Worker[M, K], rules: Rules[P, M, K], node: int, move: M) -> int:
    """The child that a move leads to."""
    tree, _ = worker.tree()
    first, size, wanted = tree[node + FIRST], VALUES + width_of(rules), rules.move_hash(move)
    for child in range(first, first + tree[node + COUNT] * size, size):
        if tree[child + MOVE] == wanted:
            return child
    return first


def close(worker: Worker[M, K], rules: Rules[P, M, K], node: int, turn: int) -> bool:
    """Close a node if its children make its value certain, and say whether they do."""
    tree, reals = worker.tree()
    first, width = tree[node + FIRST], width_of(rules)
    size = VALUES + width
    end = first + tree[node + COUNT] * size
    place, sign = view(rules, max(turn, 0))
    best, best_merit, is_open = 0, (0, 0.0, 0), False
    for child in range(first, end, size):
        if tree[child + END] == OPEN:
            is_open = is_open or turn != CHANCE or reals[child + ODDS] > 0
        else:
            merit = merit_of(sign * reals[child + place], tree[child + END])
            if not best or merit > best_merit:
                best, best_merit = child, merit
    if is_open and not (best_merit[0] > 0 and a_win_will_do(tree, node)):
        return False
    for place in range(VALUES, size):
        if turn == CHANCE:
            total = weight = 0.0
            for child in range(first, end, size):
                total += reals[child + ODDS] * reals[child + place]
                weight += reals[child + ODDS]
            reals[node + place] = total / weight
        else:
            reals[node + place] = reals[best + place]
    tree[node + END] = tree[best + END] + (tree[best + END] >= DECIDED)
    return True


def merit_of(value: float, end: int) -> tuple[int, float, int]:
    """How a closed child ranks: wins, the wider and then the sooner; other values; and losses."""
    outcome = 0 if end < DECIDED else 1 if value > 0 else -1
    return outcome, value, -outcome * end
