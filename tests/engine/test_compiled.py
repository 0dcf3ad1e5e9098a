"""`@pysearch.compiled`: in scripts, modules and notebooks, its cache, and its errors."""

import linecache
import math
import os
import shutil
import subprocess
import sys
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

import pysearch
from pysearch.engine import CompileError, call_compiled

PILE = """\
from typing import NamedTuple
import pysearch

MOST = 2

def takes(stones):
    return [take for take in range(1, MOST + 1) if take <= stones]

@pysearch.compiled
class Pile(NamedTuple):
    stones: int
    player: int = 0

    def turn(self):
        return self.player

    def moves(self):
        return takes(self.stones)

    def play(self, move):
        return Pile(self.stones - move, 1 - self.player)

    def result(self):
        return 1 if self.player else -1
"""

# Whoever leaves a multiple of MOST + 1 wins, so from 7 the move is 7 % (MOST + 1).
SOLVE = "print(pysearch.solve(Pile(7)).move)\n"
NOTICE = "Compiling the Pile solver"


def run(folder, *arguments):
    """Run Python in a folder that is also its home. Gives its output, and whether it compiled."""
    env = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    env |= dict.fromkeys(["HOME", "XDG_CACHE_HOME", "PYTHONPATH"], str(folder))
    command = [sys.executable, "-B", *arguments]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip(), NOTICE in done.stderr


@pytest.fixture
def installed(tmp_path):
    """A copy of the package into which nobody can write a cache, not even the superuser."""
    package = Path(pysearch.__file__).parent
    shutil.copytree(package, tmp_path / "pysearch", ignore=shutil.ignore_patterns("__pycache__"))
    for folder in [path.parent for path in tmp_path.rglob("__init__.py")]:
        (folder / "__pycache__").touch()
    return tmp_path


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_read_only_package_compiles_once_and_notices_every_edit(installed):
    (installed / "pile.py").write_text(PILE)
    (installed / "main.py").write_text(f"from pile import *\n{SOLVE}")
    assert run(installed, "main.py") == ("1", True)
    assert run(installed, "main.py") == ("1", False)

    edit(installed / "pile.py", "MOST = 2", "MOST = 4")
    assert run(installed, "main.py") == ("2", True)

    (installed / "script.py").write_text(PILE + SOLVE)
    edit(installed / "pysearch/engine/search.py", "worker.move = best_move", "worker.move = 99")
    assert run(installed, "script.py") == ("99", True)


def cell(source, scope):
    """Run code as a notebook does, with no file behind it."""
    name = f"<cell {len(linecache.cache)}>"
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    exec(compile(source, name, "exec"), scope)
    return scope


def notebook(source):
    return cell(source, {"__name__": "__main__"})


def test_a_notebook_may_define_a_helper_again():
    scope = notebook(PILE)
    position = scope["Pile"](7)
    assert pysearch.solve(position).move == 1
    cell("def takes(stones): return list(range(1, min(stones, 3) + 1))", scope)
    assert pysearch.solve(position).move == 3


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "return self.player",
            "return 0 if self[0] else open('x')",
            r":15: turn\(\) .* open",
        ),
        ("take <= stones", "take <= stones.as_integer_ratio()[0]", r":7: takes\(\) .*ratio"),
        ("return takes(self.stones)", "return ['a'] * self.stones", r":17: moves\(\) .* integers"),
    ],
)
def test_code_that_cannot_be_compiled_gets_a_short_error_at_its_line(old, new, message):
    source = PILE.replace(old, new)
    with pytest.raises(CompileError, match=message) as caught:
        pysearch.solve(notebook(source)["Pile"](7))
    problem, line = str(caught.value).splitlines()
    assert len(problem) < 200
    assert line.strip() in source


@pytest.mark.parametrize("stones", [7.5, 2**63, "7", None])
def test_a_field_that_is_not_a_machine_integer_is_named(stones):
    position = notebook(PILE.replace("takes(self.stones)", "[1]"))["Pile"](stones)
    with pytest.raises(CompileError, match=r"Pile\.stones is"):
        pysearch.solve(position)


def test_only_a_named_tuple_can_be_compiled():
    with pytest.raises(CompileError, match="needs a NamedTuple"):
        pysearch.compiled(dict)


class Side(IntEnum):
    LEFT, RIGHT = 0, 1


class Point(NamedTuple):
    x: int
    y: int = 5


LINES = [(0, 1, 2), (2, 4, 6)]
SQUARES = np.arange(10) ** 2


@cache
def factorial(n):
    return 1 if n < 2 else n * factorial(n - 1)


@pysearch.compiled
class Idioms(NamedTuple):
    """Each method is everyday Python that Numba alone would refuse."""

    bits: int
    other: int = 3

    SIZE = 4

    @property
    def double(self):
        return 2 * self.bits

    @staticmethod
    def triple(number):
        return 3 * number

    @classmethod
    def first(cls):
        return cls(1)

    def members(self):
        return self.double + self.triple(self.SIZE) + Idioms.SIZE + Idioms.first().other

    def constructors(self):
        return Idioms(other=1, bits=self.bits > 0)._replace(other=Point(self.bits).y)

    def generators(self):
        return any(all(self.bits >> cell & 1 for cell in line) for line in LINES)

    def lists(self):
        if self.bits == 0:
            return []
        return [n for n in reversed(range(self.bits.bit_length())) if n < self.bits.bit_count()]

    def constants(self):
        return SQUARES[self.other] + Side.RIGHT + factorial(self.other) + math.floor(math.pi)


@pytest.mark.parametrize("method", ["members", "constructors", "generators", "lists", "constants"])
def test_everyday_python_means_the_same_compiled(method):
    for position in map(Idioms, [0, 7, 84, 85, 40]):
        assert call_compiled(position, method) == getattr(position, method)()
