"""Fit the chess estimate to labelled positions: `python -m tests.tuning.chess_weights FILE`.

It rewrites the numbers in `pysearch/games/chess/weights.py`. The sum of terms is linear in the
weights, so giving each weight a byte of its own in one long integer makes the estimate's own code
count how often a position uses each. Errors are measured in winning chances, so that a wrong guess
in a position that is won anyway matters little.
"""

import re
import sys
from pathlib import Path

import numpy as np

from pysearch.games.chess import Chess, evaluation, weights
from pysearch.games.chess.squares import BOARD

TABLES = {name: len(table) for name, table in vars(weights).items() if isinstance(table, tuple)}
SIZE = sum(TABLES.values())
SCALE = 220  # the lead, in centipawns, at which the odds of winning are e to 1
RIDGE = 3e-4
HELD_OUT = 10  # the last part in this many is not fitted to


def examples(lines):
    """Each position's counts, its share of the middlegame, and its label."""
    start = 0
    for name, size in TABLES.items():
        setattr(weights, name, tuple(1 << 8 * (start + index) for index in range(size)))
        start += size
    zero, rows, shares, labels = int.from_bytes(b"\x80" * SIZE), [], [], []
    for line in lines:
        fen, label = line.split(";")
        position = Chess.parse(fen)
        phase = evaluation.phase(position, BOARD)
        if phase > 8 or evaluation.in_ending(position, int(label) < 0, 80) == 80:
            rows.append((evaluation.terms(position) + zero).to_bytes(SIZE, "little"))
            shares.append(min(phase / evaluation.OPENING, 1))
            labels.append(int(label))
    counts = (np.frombuffer(b"".join(rows), np.uint8) ^ 128).view(np.int8).reshape(-1, SIZE)
    return counts, np.array(shares, np.float32)[:, None], np.array(labels)


def chances(lead):
    return 1 / (1 + np.exp(-lead / SCALE))


def fit(counts, shares, labels):
    """Gauss–Newton steps. Every weight but a piece's own worth is drawn toward 0."""
    ridge = np.tile([0] * 5 + [RIDGE] * (SIZE - 5), 2) + 1e-9
    fitted, end = np.zeros(2 * SIZE), len(labels) - len(labels) // HELD_OUT

    def rows(part):
        return np.hstack([counts[part] * shares[part], counts[part] * (1 - shares[part])])

    for _ in range(7):
        curvature, slope = np.diag(ridge), -ridge * fitted
        for start in range(0, end, 20_000):
            part = slice(start, min(start + 20_000, end))
            guess = chances(rows(part) @ fitted)
            jacobian = rows(part) * (guess * (1 - guess) / SCALE).astype(np.float32)[:, None]
            curvature += jacobian.T @ jacobian
            slope += jacobian.T @ (chances(labels[part]) - guess)
        fitted += np.linalg.solve(curvature, slope)
        errors = np.abs(rows(slice(end, None)) @ fitted - labels[end:])
        print(f"median error on {len(errors):,} others: {np.median(errors):.1f} centipawns")
    return np.round(fitted).astype(int).reshape(2, SIZE).T


def rewrite(pairs):
    path = Path(weights.__file__)
    text, pairs = path.read_text(), iter(pairs)
    for name, size in TABLES.items():
        cells = ["({:4}, {:4}),".format(*next(pairs)) for _ in range(size)]
        width = {"PLACEMENT": 4, "MOBILITY": 5, "PASSED": 4}.get(name, 4 if size == 8 else 6)
        lines = [" ".join(cells[at : at + width]) for at in range(0, size, width)]
        body = "".join(f"\n    {line}" for line in lines) + "\n"
        if size <= 3:
            body = re.sub(r"\( +", "(", " ".join(lines[0].split())).rstrip(",")
        text = re.sub(rf"(?ms)^{name} = packed\(\[.*?\]\)", f"{name} = packed([{body}])", text)
    path.write_text(text)


if __name__ == "__main__":
    rewrite(fit(*examples(Path(sys.argv[1]).read_text().splitlines())))
