"""This checkout beside release 0.1.0, which PYSEARCH_RELEASE names, on that release's benchmarks.

`python -m tests.benchmarks.bench_release WORD…` times only the jobs whose names have such a word.
"""

import json
import os
import sys
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from tests.benchmarks.__main__ import describe
from tests.benchmarks.rivals import Program
from tests.benchmarks.timing import DATA, ROOT, Fact, Row, best_in_turns

RELEASE = os.environ.get("PYSEARCH_RELEASE")
WORK = Path(__file__).with_name("released_work.py")
SECONDS, ROUNDS = 3, (3, 40)  # for each side of a job; and the least and the most rounds


def started(checkout, stack):
    folder = stack.enter_context(TemporaryDirectory())
    env = {**os.environ, "PYTHONPATH": str(checkout)}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    side = stack.enter_context(closing(Program(sys.executable, WORK, env=env, cwd=folder)))
    return side, json.loads(side.process.stdout.readline())


def run(words=("",)):
    if not (RELEASE and DATA):
        return
    with ExitStack() as stack:
        (ours, names), (theirs, _) = started(ROOT, stack), started(RELEASE, stack)
        ratios = []
        for name in (name for name in names if any(word in name for word in words)):
            sides = [partial(lambda s, job: float(s.ask(job)), s, name) for s in (ours, theirs)]
            slower = max(best_in_turns(sides, 1))  # which also warms both
            times = best_in_turns(sides, max(ROUNDS[0], min(int(SECONDS / slower), ROUNDS[1])))
            ratios.append(times[1] / times[0])
            yield Row(name, times[0], "0.1.0", times[1], 1 / 1.05)
        yield Fact(f"The geometric mean of {len(ratios)}", f"{geometric_mean(ratios):.2f}×")


if __name__ == "__main__":
    for row in run(sys.argv[1:]):
        print(describe(row), flush=True)
