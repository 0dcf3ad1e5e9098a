"""What the searches on real numbers share: odds, and entries that each hold for one depth."""

from ..backends.interface import REPEATS, TOO_LONG, UNEVEN_ODDS, K, M, P, Rules, Worker
from ..protocol import MAX_PLIES, MAX_THROWS
from .repetition import occurrences

ENDLESS = MAX_PLIES + 1  # the depth that solves a game, as no move uses any of it

# How far, as a share of the values' size, a bound must clear a window before it is trusted.
ROUNDING = 1e-9


def read_odds(
    worker: Worker[M, K], rules: Rules[P, M, K], position: P, row: int, count: int
) -> float:
    """Fill a row of odds, and give their sum, which rounding may keep from being 1."""
    if rules.list_odds(position, row) != count:
        worker.fail(UNEVEN_ODDS)
        return 1.0
    odds, total = worker.odds(), 0.0
    for slot in range(row, row + count):
        total += odds[slot]
    return total


def is_horizon(depth: int, throws: int) -> bool:
    """Chance uses no depth, so dice that can be thrown again for ever need a limit of their own."""
    return depth == 0 or throws == MAX_THROWS


def horizon_after(depth: int, throws: int, is_chance: bool) -> tuple[int, int]:
    """A child's depth, and the number of chance nodes in a row that lead to it."""
    if depth == ENDLESS:
        return depth, 0
    return (depth, throws + 1) if is_chance else (depth - 1, 0)


def horizon_part(depth: int, throws: int) -> int:
    """Dice bring one position about at many depths, whose entries must not displace each other."""
    return depth * MAX_THROWS + throws


def never_ends(worker: Worker[M, K], rules: Rules[P, M, K], key: K, depth: int, ply: int) -> bool:
    """Fail if a line is too long, or if a game that is being solved can repeat for ever."""
    if ply >= MAX_PLIES:
        worker.fail(TOO_LONG)
        return True
    is_watched = depth == ENDLESS and not rules.traits().has_repetition_limit
    if is_watched and occurrences(worker, key, worker.root_ply, ply):
        worker.fail(REPEATS)
        return True
    return False
