"""Run the benchmarks, or the named ones: `python -m tests.benchmarks [NAME…]`."""

import sys
from importlib import import_module
from pathlib import Path

from tests.benchmarks.timing import Fact

NAMES = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*"))


def duration(seconds):
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def describe(row):
    if isinstance(row, Fact):
        return f"{row.work}: {row.result}"
    ratio = row.theirs / row.ours
    text = f"{row.work}: {duration(row.ours)}; {row.peer}: {duration(row.theirs)}; {ratio:.2f}×"
    if row.target:
        text += f" (target {row.target:.3g}×{'' if ratio >= row.target else ', MISSED'})"
    return f"{text} {row.note}".rstrip()


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(NAMES):
        sys.exit(f"The benchmarks are: {', '.join(NAMES)}")
    for name in sys.argv[1:] or NAMES:
        print(f"\n{name}", flush=True)
        for row in import_module(f"tests.benchmarks.bench_{name}").run():
            print(f"  {describe(row)}", flush=True)
