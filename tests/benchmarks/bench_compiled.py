"""What compiling gains over the same rules run as Python and under PyPy, and what it costs.

Set PYSEARCH_RELEASE to a checkout of the first release to time its Kalah too.
"""

import os
import runpy
import shutil
import subprocess
import sys
import time
from statistics import geometric_mean
from unittest.mock import patch

from pysearch.compiler import cache
from pysearch.engine import Engine
from tests.benchmarks.timing import ROOT, Fact, Row
from tests.compiler.games import HELD_OUT, TUNING, start

LEAST_SECONDS = 0.4  # each side goes as deep as takes this long
KALAH = """
import runpy, time, pysearch
kalah = runpy.run_path("examples/kalah.py")["Kalah"]
pysearch.engine.prepare(kalah())
times = []
for _ in range(3):
    pysearch.engine.forget()
    start = time.process_time()
    nodes = pysearch.analyze(kalah(), 14, threads=1).nodes
    times.append(time.process_time() - start)
print(min(times), nodes)
"""


def cpu_seconds(function):
    began = time.process_time()
    return function(), time.process_time() - began


def seconds_a_node(engine, position, interpret):
    for depth in range(2, 100):
        engine.forget()
        analysis, seconds = cpu_seconds(
            lambda: engine.analyze(position, depth, threads=1, interpret=interpret)  # noqa: B023
        )
        if seconds > LEAST_SECONDS or analysis.exact:
            break
    assert analysis.compiled is not interpret
    return seconds / analysis.nodes


def compile_seconds(engine, position, **options):
    """With the search itself on disk, but nothing of these rules."""
    fetch = cache.fetch
    of_rules = ("general ", "optimised ")
    with patch.object(cache, "fetch", lambda n: None if n.startswith(of_rules) else fetch(n)):
        compiled, seconds = cpu_seconds(lambda: engine.prepare(position, **options))
    assert compiled
    return seconds


def pypy_seconds_a_node(position):
    """None if PyPy is missing, or cannot run the game: Debian's is Python 3.9 without NumPy."""
    if not shutil.which("pypy3"):
        return None
    file = sys.modules[type(position).__module__].__file__
    command = [
        "pypy3",
        ROOT / "tests/benchmarks/plain_search.py",
        file,
        type(position).__name__,
        "2",
    ]
    done = subprocess.run(command, capture_output=True, check=False)
    return None if done.returncode else float(done.stdout)


def mean(work, rows, target):
    ours, theirs = (geometric_mean(getattr(r, side) for r in rows) for side in ("ours", "theirs"))
    return Row(f"{work}, geometric mean of {len(rows)}", ours, rows[0].peer, theirs, target)


def games(work, names):
    beside_python, beside_pypy = [], []
    for name in names:
        engine, position = Engine(), start(name)
        note = f"(compiled in {compile_seconds(engine, position):.1f} s)"
        ours, theirs = (seconds_a_node(engine, position, interpret) for interpret in (False, True))
        beside_python.append(Row(f"{name}, a node", ours, "as Python", theirs, 15, note))
        yield beside_python[-1]
        if theirs := pypy_seconds_a_node(position):
            beside_pypy.append(Row(f"{name}, a node", ours, "PyPy", theirs))
            yield beside_pypy[-1]
    yield mean(work, beside_python, 50)
    if beside_pypy:
        yield mean(work, beside_pypy, 5)


def kalah_search(checkout):
    env = {**os.environ, "PYTHONPATH": str(checkout)}
    seconds, nodes = subprocess.check_output(
        [sys.executable, "-c", KALAH], cwd=checkout, env=env
    ).split()
    return float(seconds), int(nodes)


def run():
    kalah, engine = runpy.run_path(str(ROOT / "examples/kalah.py"))["Kalah"](), Engine()
    engine.prepare(kalah)
    yield from games("games that the compiler was not tuned on", HELD_OUT)
    yield from games("games that it was tuned on", [name for name in TUNING if name != "pig"])
    seconds = compile_seconds(engine, kalah, estimate=lambda position: position.pits[6])
    yield Fact("a changed estimate for Kalah", f"compiled in {seconds:.1f} s")
    if release := os.environ.get("PYSEARCH_RELEASE"):
        (ours, nodes), (theirs, their_nodes) = map(kalah_search, (ROOT, release))
        yield Row("Kalah to depth 14", ours, "first release", theirs)
        yield Row("Kalah, a node", ours / nodes, "first release", theirs / their_nodes, 1)
