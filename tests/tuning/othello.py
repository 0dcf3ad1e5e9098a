"""Fit Othello's weights by self-play: `python -m tests.tuning.othello`.

Each round plays games with a shallow search on the last round's weights, and then fits new ones by
ridge regression to what later searches in each game found. The first round knows only the rules.
The games are played by Numba on signed 64-bit boards, since a call to the engine for each of
some millions of moves would take hours.
"""

import zlib
from pathlib import Path
from types import FunctionType

import numpy as np
from numba import njit, types
from numba.extending import intrinsic, overload_method

from pysearch.games import symmetry
from pysearch.games.othello import bitboards, evaluation, patterns
from pysearch.games.othello.evaluation import SPAN, STAGES, STEPS, ZERO
from pysearch.games.othello.patterns import FEATURES

ROUNDS = [
    (5_000, 1),
    (10_000, 2),
    (20_000, 2),
    (40_000, 3),
    (60_000, 3),
    (60_000, 4),
]  # games, depth
SOLVED = 9  # empty squares, from which a game is searched to its end
TRUST = 0.7  # in the next position's label, beside this one's own search
RIDGE = 15.0
OVERLAP = 5  # empty squares by which a stage's examples reach into its neighbours'


@intrinsic
def population(context, bits):
    return types.int64(types.int64), lambda context, builder, _, values: builder.ctpop(values[0])


@overload_method(types.Integer, "bit_count")
def bit_count(bits):
    return lambda bits: population(bits)


def signed(value):
    return value - (value >> 63 << 64) if type(value) is int and value > 0 else value


def jitted(*modules):
    """The modules' names, with functions compiled and constants wrapped round to 64 signed bits."""
    names = {name: signed(value) for module in modules for name, value in vars(module).items()}
    for name, value in names.items():
        if isinstance(value, FunctionType):
            code = value.__code__.replace(co_consts=tuple(map(signed, value.__code__.co_consts)))
            names[name] = njit(FunctionType(code, names))
    names["TERNARY"] = np.array(patterns.TERNARY)
    return names


RULES = jitted(symmetry, bitboards, patterns)
legal_squares = RULES["legal_squares"]
seen, counts, turned = RULES["patterns"], RULES["counts"], RULES["turned"]
transposed = RULES["transposed"]
INNER, INNER_ROWS, INNER_COLUMNS = bitboards.INNER, bitboards.INNER_ROWS, bitboards.INNER_COLUMNS


@njit
def play(mine, theirs, square):
    flips = 0
    for rim, step in (INNER_COLUMNS, 1), (INNER_ROWS, 8), (INNER, 7), (INNER, 9):
        runs = theirs & rim
        run, at = 0, square << step
        while at & runs:
            run, at = run | at, at << step
        flips |= run if at & mine else 0
        run, at = 0, np.int64(np.uint64(square) >> np.uint64(step))
        while at & runs:
            run, at = run | at, at >> step
        flips |= run if at & mine else 0
    return theirs ^ flips, mine | flips | square


@njit
def features(mine, theirs, row):
    found = counts(mine, theirs, legal_squares(mine, theirs), legal_squares(theirs, mine))
    for index in range(5):
        row[index] = found[index]
    for side in range(1, 5):
        found = seen(mine, theirs)
        for index in range(5):
            row[5 * side + index] = found[index]
        mine, theirs = turned(mine), turned(theirs)


@njit
def search(mine, theirs, depth, alpha, beta, weights, row):
    """The value and a best move, as a set of one square."""
    empties = 64 - (mine | theirs).bit_count()
    if depth == 0 and empties:
        features(mine, theirs, row)
        value, stage = 0.0, min(empties // SPAN, STAGES - 1)
        for feature in row:
            value += weights[stage, feature]
        return value, 0
    moves, best = legal_squares(mine, theirs), 0
    if not moves:
        if legal_squares(theirs, mine):
            return -search(theirs, mine, depth, -beta, -alpha, weights, row)[0], 0
        lead = mine.bit_count() - theirs.bit_count()
        return float(lead + np.sign(lead) * empties), 0
    while moves and alpha < beta:
        square = moves & -moves
        moves ^= square
        first, second = play(mine, theirs, square)
        value = -search(first, second, depth - 1, -beta, -alpha, weights, row)[0]
        if value > alpha:
            alpha, best = value, square
    return alpha, best


@njit
def self_play(games, depth, weights, seed):
    """Positions, and each one's label for the player to move."""
    np.random.seed(seed)
    boards, labels = np.zeros((70 * games, 2), np.int64), np.zeros(70 * games)
    row, followed, count = np.zeros(25, np.int32), np.zeros(70 * games, np.bool_), 0
    for _ in range(games):
        mine, theirs, first = 0x08_10 << 24, 0x10_08 << 24, count
        opening = np.random.randint(4, 16)
        while legal_squares(mine, theirs) | legal_squares(theirs, mine):
            empties = 64 - (mine | theirs).bit_count()
            reach = empties if empties <= SOLVED else depth
            labels[count], square = search(mine, theirs, reach, -999.0, 999.0, weights, row)
            boards[count, 0], boards[count, 1], followed[count] = mine, theirs, True
            if square and (60 - empties < opening or np.random.random() < 0.06):
                moves = legal_squares(mine, theirs)
                for _ in range(np.random.randint(moves.bit_count())):
                    moves &= moves - 1
                followed[count], square = square == moves & -moves, moves & -moves
            mine, theirs = play(mine, theirs, square)
            count += 1
        for index in range(count - 2, first - 1, -1):
            if followed[index]:
                labels[index] -= TRUST * (labels[index] + labels[index + 1])
    return boards[:count], labels[:count]


@njit
def examples(boards, labels, fewest, most):
    """The features and labels of a stage's positions, each also reflected."""
    empties = np.array([64 - (mine | theirs).bit_count() for mine, theirs in boards])
    chosen = np.flatnonzero((fewest <= empties) & (empties < most))
    rows = np.zeros((2 * len(chosen), 25), np.int32)
    for index, (mine, theirs) in enumerate(boards[chosen]):
        features(mine, theirs, rows[2 * index])
        features(transposed(mine), transposed(theirs), rows[2 * index + 1])
    return rows, np.repeat(labels[chosen], 2)


@njit
def gradient(rows, labels, weights):
    total = RIDGE * weights
    for index in range(len(rows)):
        error = -labels[index]
        for column in range(25):
            error += weights[rows[index, column]]
        for column in range(25):
            total[rows[index, column]] += error
    return total


def fit(rows, labels, weights):
    """Least squares by conjugate gradients, scaled by how often each feature occurs."""
    scale = 1 / (np.bincount(rows.ravel(), minlength=FEATURES) + RIDGE)
    residual = -gradient(rows, labels, weights)
    direction, size = scale * residual, residual @ (scale * residual)
    for _ in range(60):
        curvature = gradient(rows, np.zeros(len(rows)), direction)
        step = size / (direction @ curvature)
        weights, residual = weights + step * direction, residual - step * curvature
        before, size = size, residual @ (scale * residual)
        direction = scale * residual + size / before * direction
    return weights


def symmetric(weights):
    """Each pattern's weight averaged with its mirror image's, from which rounding parts it."""
    row = [*reversed(range(8))]
    for start, mirror in [
        (patterns.EDGE, [1, 0, *reversed(range(2, 10))]),
        (patterns.CORNER, [0, 3, 6, 1, 4, 7, 2, 5, 8]),
        (patterns.SECOND_ROW, row),
        (patterns.THIRD_ROW, row),
    ]:
        table = weights[start : start + 3 ** len(mirror)].reshape([3] * len(mirror))
        table[...] = (table + table.transpose(mirror)) / 2
    return weights


if __name__ == "__main__":
    weights, played = np.zeros((STAGES, FEATURES)), []
    for number, (games, depth) in enumerate(ROUNDS):
        played = [*played[-1:], self_play(games, depth, weights, number)]
        boards, labels = map(np.concatenate, zip(*played, strict=True))
        for stage in range(STAGES):
            span = SPAN * stage - OVERLAP, SPAN * (stage + 1) + OVERLAP
            weights[stage] = symmetric(fit(*examples(boards, labels, *span), weights[stage]))
        data = np.clip(np.round(weights * STEPS) + ZERO, 0, 255).astype(np.uint8).tobytes()
        Path(evaluation.__file__).with_name("weights.zlib").write_bytes(zlib.compress(data, 9))
        print(f"round {number + 1}: {len(labels):,} positions", flush=True)
