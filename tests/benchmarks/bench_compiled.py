"""What `@pysearch.compiled` gains over the same class run as Python, and what it costs."""

import os
import runpy
import subprocess
import sys
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pysearch
from pysearch.engine import forget, prepare
from pysearch.games import Connect4, TicTacToe
from tests.benchmarks.timing import ROOT, Fact, Row, seconds


@pysearch.compiled
class Domineering(NamedTuple):
    """A game with no hooks. On a 5×6 board, one player lays dominoes across and the other down."""

    covered: int = 0
    player: int = 0

    def turn(self):
        return self.player

    def moves(self):
        return [cell for cell in range(30) if self.fits(cell)]

    def fits(self, cell):
        on_board = cell < 25 if self.player else cell % 5 < 4
        return on_board and not self.covered & self.domino(cell)

    def domino(self, cell):
        return (0b100001 if self.player else 0b11) << cell

    def play(self, move):
        return Domineering(self.covered | self.domino(move), 1 - self.player)

    def result(self):
        return 1 if self.player else -1


def to_depth(depth):
    return lambda position, **options: pysearch.analyze(position, depth, **options)


def first_move_seconds(cache):
    script = "import pysearch; pysearch.best_move(pysearch.games.Connect4(), seconds=0.001)"
    env = {**os.environ, "NUMBA_CACHE_DIR": cache}
    command = [sys.executable, "-c", script]
    return seconds(lambda: subprocess.run(command, env=env, check=True, capture_output=True), 1)


def run():
    kalah = runpy.run_path(str(ROOT / "examples/kalah.py"))["Kalah"]
    for work, position, search in [
        ("Domineering to depth 8", Domineering(), to_depth(8)),
        ("Domineering solved after two moves", Domineering().play(6).play(13), pysearch.solve),
        ("Kalah to depth 11", kalah(), to_depth(11)),
        ("Connect 4 to depth 10", Connect4(), to_depth(10)),
        ("Connect 4 solved", Connect4.parse("44444433333"), pysearch.solve),
        ("tic-tac-toe 6×6 to depth 4", TicTacToe(6), to_depth(4)),
    ]:
        prepare(position)
        times = []
        for _ in range(3):
            forget()
            times.append(search(position, threads=1).seconds)
        yield Row(work, min(times), "as Python", search(position, interpret=True).seconds, 30)
    with TemporaryDirectory() as cache:
        cold, warm = first_move_seconds(cache), first_move_seconds(cache)
    yield Fact("a process's first Connect 4 move", f"{cold:.1f} s to compile, then {warm:.2f} s")
