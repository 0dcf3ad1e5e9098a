"""What the benchmarks share. Each `bench_NAME.py` has a `run()` that yields rows."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
DATA = Path(os.environ["PYSEARCH_DATA"]) if "PYSEARCH_DATA" in os.environ else None
HANDOUT = DATA / "handout/assignment5.txt" if DATA else ROOT / "fixtures/handout.txt"
PYSEARCH = [sys.executable, "-m", "pysearch"]


class Row(NamedTuple):
    """One comparison, in seconds. The target is the least that theirs / ours should be."""

    work: str
    ours: float
    peer: str
    theirs: float
    target: float | None = None
    note: str = ""


class Fact(NamedTuple):
    """A measurement that is not a ratio of times."""

    work: str
    result: str


def seconds(function, repeat=3):
    """The least time that a call takes."""
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return min(times)


def best_in_turns(measures, rounds):
    """Each function's least result. They take turns, which spreads a busy spell over them all."""
    results = [[measure() for measure in measures] for _ in range(rounds)]
    return [min(each) for each in zip(*results, strict=True)]


def process_seconds(command, repeat=10, check=True):
    """The least time that a whole process takes, with bytecode cached as it is for users."""
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    return seconds(lambda: subprocess.run(command, env=env, check=check, **quiet), repeat)


def search_seconds():
    """The yardstick for the other commands: `pysearch search` on the handout."""
    return process_seconds([*PYSEARCH, "search", HANDOUT])
