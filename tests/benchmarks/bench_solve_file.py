"""`pysearch solve connect4 --file` against a loop that prints the API's results, as processes."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.timing import DATA, PYSEARCH, Fact, Row, process_seconds

SOLVE = [*PYSEARCH, "solve", "connect4"]

LOOP = """
import json, sys, pysearch
from pysearch.games import Connect4
for line in open(sys.argv[1]):
    solution = pysearch.solve(Connect4.parse(line.split()[0]), threads=int(sys.argv[2]) or None)
    print(json.dumps(solution._asdict()), flush=True)
"""


def lines_of(name):
    return (DATA / f"connect4/{name}.txt").read_text().splitlines()[250:]


def run():
    yield Fact("warm start", f"{process_seconds([*SOLVE, '121212'], 5):.2f} s")
    if not DATA:
        return
    batches = {
        "end-easy": lines_of("end-easy"),
        "end-easy, 200 times over": lines_of("end-easy") * 200,
        "middle-medium and begin-medium": lines_of("middle-medium")[:99]
        + lines_of("begin-medium")[:99],
        "begin-hard, a sample": lines_of("begin-hard")[::50],
    }
    with TemporaryDirectory() as folder:
        path = Path(folder, "positions.txt")
        for name, lines in batches.items():
            path.write_text("\n".join(lines))
            for threads, label in (1, "one thread"), (0, "every core"):
                options = ["--threads", "1"] if threads else []
                ours = process_seconds([*SOLVE, "--file", path, "--json", *options], 2)
                theirs = process_seconds([sys.executable, "-c", LOOP, path, str(threads)], 2)
                yield Row(f"{name}, {label}", ours, "the API", theirs, 1 / 1.1)
