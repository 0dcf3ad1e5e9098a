"""Continuation history: how often a move has cut after the last move, and after the one before.

A timed search drops or shortens the ordinary moves that come late, so their order decides what it
sees. This refines that order in a game with noisy moves, whose priorities leave the rest equal.
"""

from ..backends.interface import CODES, REPLIES, K, M, Worker
from .ordering import HISTORY, slot_of

PASS = 0  # in the trail, where a move's hash is odd
SPREAD = 40503  # REPLIES over the golden ratio, which sends near numbers far apart


def note_move(worker: Worker[M, K], turn: int, ply: int, code: int) -> None:
    worker.trail[ply + 2] = (turn * CODES + code) * SPREAD & REPLIES - 1 | 1


def places(worker: Worker[M, K], ply: int, code: int) -> tuple[int, int]:
    """Where a move's counts are: as a reply to the last move, and as a sequel to the one before."""
    return worker.trail[ply + 1] + code & REPLIES - 1, code - worker.trail[ply] & REPLIES - 1


def refine(worker: Worker[M, K], turn: int, ply: int, row: int, start: int, count: int) -> None:
    """Give the counts a say beside the history, in what is left of a queue. Killers stay first."""
    for place in range(row + start, row + count):
        code = worker.codes[slot_of(worker, row, worker.ranks[place])]
        if code != worker.killers[2 * ply] and code != worker.killers[2 * ply + 1]:
            reply, sequel = places(worker, ply, code)
            counts = worker.replies[reply] + worker.replies[sequel]
            change = counts - worker.history[turn * CODES + code] >> 1
            worker.ranks[place] += change * worker.row_limit()
    worker.queue(row + start, row + count)


def learn(worker: Worker[M, K], ply: int, row: int, index: int, code: int, work: int) -> None:
    """Credit the move that has just cut, after `work` nodes, and blame those tried before it."""
    blame = 8 * work.bit_length() * work.bit_length()
    for place in range(row, row + index):
        adjust(worker, ply, worker.codes[slot_of(worker, row, worker.ranks[place])], -blame)
    adjust(worker, ply, code, 2 * blame)


def adjust(worker: Worker[M, K], ply: int, code: int, change: int) -> None:
    for place in places(worker, ply, code):
        worker.replies[place] += change - worker.replies[place] * abs(change) // HISTORY
