"""The order in which a node's moves are searched.

The table's hint goes first, and the rest by the game's priority. Among equals come the ply's two
*killers*, which are the last moves to cut there, and then the others by their *history* of cuts.
A move's *rank* is its merit with its slot in the low bits, so the greatest rank names its slot.
"""

from ..backends.interface import CODES, NO_CODE, K, M, P, Rules, Worker

HISTORY = 1 << 14  # a history lies within this, either way
KILLER = 2 * HISTORY
PRIORITY = 8 * HISTORY  # the merit of each point of priority
HINT = PRIORITY << 31
POSTPONED = 4 * HINT


def rank(worker: Worker[M, K], merit: int, index: int) -> int:
    """The rank of a row's move. Of equal merits, the move listed first goes first."""
    return (merit + 1) * worker.row_limit() - 1 - index


def favourite(
    worker: Worker[M, K], has_priority: bool, hint: int, ply: int, row: int, count: int
) -> int:
    """The slot of the move that would be first in the queue, if it is plain to see, or else -1."""
    slot = -1 if hint == NO_CODE else worker.find(hint, row, count)
    if slot < 0 and not has_priority:
        return worker.find(worker.killers[2 * ply], row, count)
    return slot


def line_up(
    worker: Worker[M, K],
    rules: Rules[P, M, K],
    position: P,
    turn: int,
    hint: int,
    ply: int,
    row: int,
    count: int,
) -> None:
    """Queue a row of moves, without playing any."""
    has_priority, limit = rules.traits().has_priority, worker.row_limit()
    first_killer, second_killer = worker.killers[2 * ply], worker.killers[2 * ply + 1]
    codes, ranks, history, side = worker.codes, worker.ranks, worker.history, turn * CODES
    for index in range(count):
        code = codes[row + index]
        merit = history[side + code]
        merit = KILLER if code == second_killer else merit
        merit = KILLER + 1 if code == first_killer else merit
        if has_priority:
            merit += rules.priority(position, worker.moves[row + index]) * PRIORITY
        ranks[row + index] = (HINT if code == hint else merit) * limit + limit - 1 - index
    worker.queue(row, row + count)


def line_up_after(
    worker: Worker[M, K],
    rules: Rules[P, M, K],
    position: P,
    turn: int,
    tried: int,
    ply: int,
    row: int,
    count: int,
) -> None:
    """The same, with the favourite's slot already taken from the queue, unless that is -1."""
    hint = worker.codes[tried] if tried >= 0 else NO_CODE
    line_up(worker, rules, position, turn, hint, ply, row, count)
    if tried >= 0:
        worker.take(row, 0, count)


def slot_of(worker: Worker[M, K], row: int, rank: int) -> int:
    return row + (~rank & worker.row_limit() - 1)


def is_ordinary(worker: Worker[M, K], rules: Rules[P, M, K], place: int) -> bool:
    """Whether nothing suggests that the move taken from a place in the queue is a special one."""
    merit = worker.ranks[place] // worker.row_limit()
    merit += POSTPONED if merit < -POSTPONED // 2 else 0
    if rules.traits().has_noisy_moves:  # so a priority marks a noisy move
        return merit < KILLER
    return merit < HINT and (merit + HISTORY) % PRIORITY < KILLER + HISTORY


def is_noisy(rules: Rules[P, M, K], position: P, move: M) -> bool:
    """Whether a move is one that its priority already puts first, as it does a capture."""
    traits = rules.traits()
    return traits.has_noisy_moves and traits.has_priority and rules.priority(position, move) > 0


def postpones(worker: Worker[M, K], key: K, ply: int, place: int) -> bool:
    """Send a move to the back of the queue, once, if another thread is inside its position.

    Threads search a node's first child together, as it usually decides the node, and then part.
    """
    delay = POSTPONED * worker.row_limit()
    if worker.ranks[place] > -delay // 2 and worker.occupied(key, ply):
        worker.ranks[place] -= delay
        return True
    return False


def reward(
    worker: Worker[M, K], turn: int, ply: int, row: int, index: int, code: int, work: int
) -> None:
    """Credit the move that has just cut, after `work` nodes, and blame those tried before it."""
    history, killers, side = worker.history, worker.killers, turn * CODES
    effort = work.bit_length()
    blame = 4 * effort * effort
    # The nearer a history is to its limit, the less it moves that way.
    for place in range(row, row + index):
        tried = side + worker.codes[slot_of(worker, row, worker.ranks[place])]
        history[tried] -= blame + history[tried] * blame // HISTORY
    if index:  # a move that was first anyway teaches little
        history[side + code] += 2 * blame - history[side + code] * 2 * blame // HISTORY
    if killers[2 * ply] != code:
        killers[2 * ply], killers[2 * ply + 1] = code, killers[2 * ply]
