"""Running the game commands in this process, which spares each test the loading of Numba."""

import json

from click.testing import CliRunner

from pysearch.cli import main

NIM = """
from typing import NamedTuple

class Nim(NamedTuple):
    stones: int = 7
    player: int = 0

    def turn(self):
        return self.player

    def moves(self):
        return [f"take {n}" for n in (1, 2, 3) if n <= self.stones]

    def play(self, move):
        return Nim(self.stones - int(move[-1]), 1 - self.player)

    def result(self):
        return 1 if self.player else -1

    def __str__(self):
        return "heap: " + "o" * self.stones
"""


def run(*arguments, input="", charset="utf-8", env=None):
    runner = CliRunner(charset, env={"FORCE_COLOR": None, "NO_COLOR": None, **(env or {})})
    return runner.invoke(main, [*map(str, arguments)], input, catch_exceptions=False)


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]
