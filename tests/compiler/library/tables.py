"""Tables of expressions, each tried on every choice of arguments, in CPython and compiled.

A table has a row on each line: an expression in `a`, `b` and `c`, perhaps after statements that end
with `;`. The arguments are compared afterwards too. A row may trap only where Python raises, unless
it begins with `~`, and even then it must give Python's value for some arguments.
"""

import copy
import itertools
import os
import random
from typing import NamedTuple

from tests.compiler.calling import compile_function
from tests.compiler.comparing import module_from, outcome

IMPORTS = """
import bisect, copy, functools, heapq, itertools, math, operator, random, typing
from collections import Counter, defaultdict, deque
import numpy as np
"""
# Optimising every table takes four times as long, so only some are, unless this is set.
THOROUGH = bool(os.environ.get("PYSEARCH_THOROUGH"))
MOST_CASES = 150  # for each row


class Row(NamedTuple):
    text: str
    cases: list


def table(rows, *pools):
    cases = [(*case, None, None, None)[:3] for case in itertools.product(*pools)]
    texts = [line.strip() for line in rows.strip().splitlines()]
    count = min(len(cases), MOST_CASES)
    return [Row(text, random.Random(text).sample(cases, count)) for text in texts]


def source(rows):
    lines = ["def run(row, a, b, c):"]
    for number, row in enumerate(rows):
        *statements, expression = row.text.removeprefix("~").strip().split("; ")
        lines.append(f"    if row == {number}:")
        lines += [f"        {statement}" for statement in statements]
        lines.append(f"        return ({expression}), a, b, c")
    return "\n".join(lines) + "\n"


def faults(rows, definitions="", optimised=False):
    """The first disagreement in each row. All the rows share one compile."""
    run = module_from(IMPORTS + definitions + source(rows)).run
    calls = [[(number, *case) for case in row.cases] for number, row in enumerate(rows)]
    every = copy.deepcopy([call for row in calls for call in row])
    compiled = compile_function(
        run, samples=every[::7] if optimised or THOROUGH else (), examples=every
    )
    found = [
        fault(row, its_calls, run, compiled) for row, its_calls in zip(rows, calls, strict=True)
    ]
    return [each for each in found if each]


def fault(row, calls, run, compiled):
    agreed = 0
    for call in calls:
        expected, got = outcome(run, call), outcome(compiled, call)
        excused = got[0] == "traps" and (expected[0] == "raises" or row.text.startswith("~"))
        if got != expected and not excused:
            return f"{row.text} for {call[1:]}: Python {expected}, compiled {got}"
        agreed += got == expected and got[0] == "returns"
    return None if agreed else f"{row.text}: never gave a value; last {expected}, compiled {got}"
