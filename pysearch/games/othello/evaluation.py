"""The estimate: a sum of weights, which `tests/tuning/othello.py` fits to games of self-play."""

import zlib
from importlib.resources import files

from .bitboards import legal_squares
from .patterns import FEATURES, counts, patterns, turned

STAGES, SPAN = 5, 12  # a stage of the game spans this many empty squares, and has its own weights
STEPS, ZERO = 4, 128  # a weight is a byte, which counts quarters of a disc from 128
WEIGHTS = zlib.decompress((files(__package__) / "weights.zlib").read_bytes())


def lead(mine: int, theirs: int, my_moves: int) -> int:
    """The likely final lead of the player to move, in quarters of a disc."""
    empties = 64 - (mine | theirs).bit_count()
    stage, total = min(empties // SPAN, STAGES - 1) * FEATURES, 0
    for feature in counts(mine, theirs, my_moves, legal_squares(theirs, mine)):
        total += WEIGHTS[stage + feature] - ZERO
    for _ in range(4):
        for feature in patterns(mine, theirs):
            total += WEIGHTS[stage + feature] - ZERO
        mine, theirs = turned(mine), turned(theirs)
    return total
