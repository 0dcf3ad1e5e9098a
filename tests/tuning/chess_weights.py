"""Fit the chess estimate to labelled positions: `python -m tests.tuning.chess_weights FILE`.

It rewrites the numbers in `pysearch/games/chess/weights.py`. The sum of terms is linear in the
weights, so giving each weight a byte of its own in one long integer makes the estimate's own code
count how often a position uses each. Errors are measured in winning chances, so that a wrong guess
in a position that is won anyway matters little.
"""

import re
import sys
from itertools import islice
from pathlib import Path

import numpy as np
from scipy import optimize, sparse

from pysearch.games.chess import Chess, evaluation, weights
from pysearch.games.chess.squares import BOARD

TABLES = {name: len(table) for name, table in vars(weights).items() if isinstance(table, tuple)}
SIZE = sum(TABLES.values())
SCALE = 190  # the lead, in centipawns, at which the odds of winning are e to 1
CEILING = 800  # Stockfish's scores level off toward this, which a sum of terms cannot do
RIDGE = 1.5e-4
HELD_OUT = 10  # the last part in this many is not fitted to


def labelled(lines):
    for line in lines:
        fen, label = line.split(";")
        yield Chess.parse(fen), int(label)


def examples(positions):
    """Each position's counts, its shares of the middlegame and the endgame, and its label."""
    start = 0
    for name, size in TABLES.items():
        setattr(weights, name, tuple(1 << 8 * (start + index) for index in range(size)))
        start += size
    zero, blocks, shares, labels = int.from_bytes(b"\x80" * SIZE), [], [], []
    while some := [*islice(positions, 20_000)]:
        rows = []
        for position, label in some:
            phase = min(evaluation.phase(position, BOARD), evaluation.OPENING)
            scale = 1 if phase > 8 else evaluation.in_ending(position, int(label < 0), 8) / 8
            if 0.5 <= scale <= 1.5:  # so it is no dead draw, and no king is being driven to mate
                rows.append((evaluation.terms(position) + zero).to_bytes(SIZE, "little"))
                shares.append((phase * scale, (evaluation.OPENING - phase) * scale))
                labels.append(label)
        counts = (np.frombuffer(b"".join(rows), np.uint8) ^ 128).view(np.int8).reshape(-1, SIZE)
        blocks.append(sparse.csr_array(counts, dtype=np.float32))
    labels = CEILING * np.arctanh(np.clip(np.array(labels) / CEILING, -0.95, 0.95))
    return sparse.vstack(blocks), np.array(shares, np.float32) / evaluation.OPENING, labels


def chances(lead):
    return 1 / (1 + np.exp(-lead / SCALE))


def fit(counts, shares, labels):
    """Least squares by L-BFGS. Every weight but a piece's own worth is drawn toward 0."""
    end = len(labels) - len(labels) // HELD_OUT
    others = counts[end:], shares[end:], chances(labels[end:]).astype(np.float32)
    counts, shares, targets = counts[:end], shares[:end], chances(labels[:end]).astype(np.float32)
    ridge = np.array([0] * 5 + [RIDGE] * (SIZE - 5))[:, None]
    # In these units, each weight has about as much say in the error as any other.
    units = 1 / np.sqrt(counts.power(2).T @ shares**2 * (0.2 / SCALE) ** 2 + ridge)

    def guesses(fitted, counts, shares):
        return chances((counts @ fitted.astype(np.float32) * shares).sum(axis=1))

    def loss(point):
        fitted = point.reshape(SIZE, 2) * units
        guess = guesses(fitted, counts, shares)
        errors = guess - targets
        slope = counts.T @ ((errors * guess * (1 - guess) / SCALE)[:, None] * shares)
        total = np.sum(errors**2, dtype=float) + np.sum(ridge * fitted**2)
        return total / 2, ((slope + ridge * fitted) * units).ravel()

    first = np.zeros((SIZE, 2))
    first[:5] = [[100], [300], [300], [500], [900]]
    options = {"maxiter": 200, "maxcor": 30}
    best = optimize.minimize(loss, (first / units).ravel(), (), "L-BFGS-B", True, options=options)
    fitted = np.round(best.x.reshape(SIZE, 2) * units).astype(int)
    error = np.sqrt(np.mean((guesses(fitted, *others[:2]) - others[2]) ** 2))
    print(f"root mean square error in the chances of {len(others[2]):,} others: {error:.4f}")
    return fitted


def rewrite(pairs):
    path = Path(weights.__file__)
    text, pairs = path.read_text(), iter(pairs)
    for name, size in TABLES.items():
        cells = ["({:4}, {:4}),".format(*next(pairs)) for _ in range(size)]
        width = 6 if name == "HOLES" else 2 if name == "THREAT" else 4 if size % 5 else 5
        lines = [" ".join(cells[at : at + width]) for at in range(0, size, width)]
        body = "".join(f"\n    {line}" for line in lines) + "\n"
        if size <= 4:
            body = re.sub(r"\( +", "(", " ".join(lines[0].split())).rstrip(",")
        text = re.sub(rf"(?ms)^{name} = packed\(\[.*?\]\)", f"{name} = packed([{body}])", text)
    path.write_text(text)


if __name__ == "__main__":
    rewrite(fit(*examples(labelled(Path(sys.argv[1]).read_text().splitlines()))))
