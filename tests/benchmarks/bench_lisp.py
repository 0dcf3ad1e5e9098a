"""Whole Lisp programs beside CLISP and SBCL, and how soon a file starts."""

import shutil
import tempfile
from contextlib import chdir
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from tests.benchmarks.timing import (
    PYSEARCH,
    Fact,
    Row,
    best_in_turns,
    process_seconds,
    search_seconds,
)
from tests.lisp.common.corpus import FOLDER, SLOW

# By the profiler, these spend most of their time inside MEMBER, REMOVE, MAPCAR and the like.
LIBRARY_BOUND = {"knight", "pigeons"}
ROUNDS = 5


def two_hundred_lines():
    """Three programs of the corpus as one file."""
    return "\n".join(
        (FOLDER / name).read_text() for name in ("lists.lsp", "unify.lsp", "a-star.lsp")
    )


def run():
    ratios, runners = {}, [[*PYSEARCH, "run"], ["clisp", "-q", "-norc"]]
    with chdir(SLOW[0].parent):
        commands = [[*runner, program] for program in SLOW for runner in runners]
        times = best_in_turns([partial(process_seconds, each, 1) for each in commands], ROUNDS)
        for program, ours, theirs in zip(SLOW, times[::2], times[1::2], strict=True):
            ratios[program.stem], note = theirs / ours, ""
            if shutil.which("sbcl"):
                note = f"(SBCL: {process_seconds(['sbcl', '--script', program], 2, False):.2f} s)"
            target = None if program.stem in LIBRARY_BOUND else 1
            yield Row(program.stem, ours, "CLISP", theirs, target, note)
    others = [ratio for name, ratio in ratios.items() if name not in LIBRARY_BOUND]
    yield Fact("geometric mean of all", f"{geometric_mean(ratios.values()):.2f}×")
    yield Fact("without the library-bound", f"{geometric_mean(others):.2f}× (target 3×)")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "homework.lsp")
        file.write_text(text := two_hundred_lines())
        ours = process_seconds([*PYSEARCH, "run", file])
        yield Row(f"run {text.count(chr(10))} lines", ours, "search", search_seconds(), 1 / 3)
