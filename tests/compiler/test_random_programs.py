"""Random programs give the value or the exception that CPython gives, or trap.

For a longer run: `python -m tests.compiler.test_random_programs FIRST_SEED CPU_SECONDS`.
"""

import copy
import sys
import time
from collections import Counter

from tests.compiler.calling import compile_function
from tests.compiler.comparing import module_from, outcome
from tests.compiler.random_programs import PRELUDE, Generator

PROGRAMS, CALLS = 8, 24  # in one compile; for each program
PROFILED = 6  # of those calls, so that the rest often fail a guard


def trial(seed):
    """Compile a batch of programs. Return how their calls ended, and the disagreements."""
    generator = Generator(seed)
    sources = [generator.function(f"program_{n}") for n in range(PROGRAMS)]
    choice = "".join(f"    if n == {n}: return program_{n}(*arguments)\n" for n in range(PROGRAMS))
    run = module_from("\n".join([PRELUDE, *sources, f"def run(n, arguments):\n{choice}"])).run
    calls = [(n, generator.arguments()) for _ in range(CALLS) for n in range(PROGRAMS)]
    samples = copy.deepcopy(calls[: PROFILED * PROGRAMS])
    compiled = compile_function(run, samples=samples, examples=samples)
    endings, faults = Counter(), {}
    for n, arguments in calls:
        got = outcome(compiled, (n, arguments))
        endings[got[0]] += 1
        # A program that grows a list for ever fills the arena and traps, so Python is spared it.
        if got[0] != "traps" and got != (expected := outcome(run, (n, arguments))):
            faults[n] = f"seed {seed}:\n{sources[n]}{arguments}\nPython {expected}\ncompiled {got}"
    return endings, list(faults.values())


def test_random_programs_agree_with_cpython():
    endings, faults = trial(0)
    assert not faults, "\n\n".join(faults)
    assert endings["returns"] > endings["traps"]


if __name__ == "__main__":
    seed, seconds = map(int, sys.argv[1:])
    total = Counter()
    while time.process_time() < seconds:
        endings, faults = trial(seed)
        total += endings + Counter(programs=PROGRAMS, faults=len(faults))
        print(*faults, f"to seed {seed}: {dict(total)}", sep="\n\n", flush=True)
        seed += 1
    sys.exit(total["faults"] > 0)
