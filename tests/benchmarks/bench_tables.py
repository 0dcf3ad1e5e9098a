"""Endgame tables: beside a textbook solver, beside OpenSpiel, and in yardsticks."""

import multiprocessing
import sys
import time
from collections import defaultdict, deque
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import pysearch
from examples import kalah_solver
from examples.pig import Pig
from pysearch.engine.tables import cache
from pysearch.games import Chess, Connect4, TicTacToe
from tests.benchmarks.timing import Fact, Row, seconds

GAVIOTA = Path("/usr/share/gaviotatb/gtb4")
PATIENCE = 15  # seconds, for a peer that would take minutes
ROWS = [tuple(range(4 * row, 4 * row + 4)) for row in range(4)]
LINES = [*ROWS, *zip(*ROWS, strict=True), (0, 5, 10, 15), (3, 6, 9, 12)]
NEAR = [[b for b in range(16) if abs(a // 4 - b // 4) + abs(a % 4 - b % 4) == 1] for a in range(16)]


@dataclass(frozen=True)
class Slide:
    """Stones slide about a 4×4 board, to get four in a line. It has no hooks."""

    board: str = "XOXO.X......OXOX"
    player: int = 0

    def turn(self):
        return self.player

    def moves(self):
        board, mine, theirs = self.board, "XO"[self.player], "OX"[self.player]
        if any(board[a] == board[b] == board[c] == board[d] == theirs for a, b, c, d in LINES):
            return []
        return [(a, b) for a in range(16) if board[a] == mine for b in NEAR[a] if board[b] == "."]

    def play(self, move):
        cells = list(self.board)
        cells[move[0]], cells[move[1]] = ".", cells[move[0]]
        return Slide("".join(cells), 1 - self.player)

    def result(self):
        return 1 if self.player else -1


TRIOS = [
    (at, at + step, at + 2 * step)
    for at in range(12)
    for step, across in ((1, 1), (3, -1), (4, 0), (5, 1))
    if at + 2 * step < 12 and 0 <= at % 4 + 2 * across < 4
]


@dataclass(frozen=True)
class Wide:
    """Three in a row on a 4×3 board."""

    board: str = "." * 12
    player: int = 0

    def turn(self):
        return self.player

    def moves(self):
        return [] if self.result() else [at for at in range(12) if self.board[at] == "."]

    def play(self, at):
        return Wide(self.board[:at] + "XO"[self.player] + self.board[at + 1 :], 1 - self.player)

    def result(self):
        board, last = self.board, "OX"[self.player]
        is_won = any(board[a] == board[b] == board[c] == last for a, b, c in TRIOS)
        return is_won * (1 if self.player else -1)


def textbook(start):
    """How many positions are won, drawn and lost, in a game of alternate turns with no margins."""
    parents, left, waiting, settled, wins = defaultdict(list), {start: 0}, [start], deque(), {}
    for position in waiting:
        left[position] = len(moves := position.moves())
        if not moves:
            wins[position] = False
            settled.append(position)
        for move in moves:
            parents[child := position.play(move)].append(position)
            if child not in left:
                left[child] = 0
                waiting.append(child)
    while settled:
        for parent in parents[position := settled.popleft()]:
            if parent not in wins:
                left[parent] -= 1
                if not wins[position] or not left[parent]:
                    wins[parent] = not wins[position]
                    settled.append(parent)
    return sum(wins.values()), len(left) - len(wins), len(wins) - sum(wins.values())


def afresh(position, **options):
    """The seconds that a table takes with compiled rules at hand, and no endgames."""

    def build():
        with TemporaryDirectory() as empty, mock.patch.object(cache, "folder", lambda: Path(empty)):
            pysearch.engine.forget()
            pysearch.tabulate(position, **options)

    return seconds(build, 2)


def plain_class():
    started = time.perf_counter()
    counts = textbook(Slide())
    theirs = time.perf_counter() - started
    assert pysearch.tabulate(Slide()).counts() == counts
    yield Row(f"{sum(counts):,} positions of a plain class", afresh(Slide()), "Python", theirs, 50)


def in_yardsticks():
    pysearch.engine.prepare(Connect4())
    yardstick = seconds(lambda: pysearch.Engine(1).solve(Connect4()), 1)
    yield Row("Pig to 100, on one thread", afresh(Pig(), threads=1), "a yardstick", yardstick, 1)
    for name, pieces in ("KBNK", "BN"), ("KQKR", "Qr"):
        start = Chess.of({"e1": "K", "e8": "k", "a2": pieces[0], "b7": pieces[1]})
        yield Row(name, afresh(start), "three yardsticks", 3 * yardstick, 1)
    yield from kalah(yardstick)


def kalah(yardstick):
    engine, start = pysearch.Engine(memory=1 << 30), kalah_solver.Kalah()
    assert engine.prepare(start)
    started = time.process_time()
    value, _, _, nodes, ours = engine.solve(start, plies=False)
    note = f"{nodes:,} nodes on {(time.process_time() - started) / ours:.1f} cores"
    assert value == 10
    yield Row("Kalah with four seeds, the value", ours, "3.5 yardsticks", 3.5 * yardstick, 1, note)


def beside_open_spiel():
    import pyspiel

    sys.modules.setdefault("cvxpy", mock.Mock())  # which it needs only for simultaneous moves
    from open_spiel.python.algorithms.value_iteration import value_iteration

    theirs = seconds(lambda: value_iteration(pyspiel.load_game("tic_tac_toe"), -1, 0.01), 1)
    yield Row("Tic-tac-toe's table", afresh(TicTacToe()), "OpenSpiel", theirs, 100)
    game = pyspiel.load_game("mnk(m=4,n=3,k=3)")
    peer = multiprocessing.get_context("fork").Process(
        target=value_iteration, args=(game, -1, 0.01)
    )
    peer.start()
    theirs, note = (
        seconds(lambda: peer.join(PATIENCE), 1),
        "or more: it was stopped" * peer.is_alive(),
    )
    peer.kill()
    yield Row("Three in a row on 4×3", afresh(Wide()), "OpenSpiel", theirs, 100, note)


def against_gaviota():
    import chess.gaviota

    with chess.gaviota.open_tablebase(str(GAVIOTA)) as reference:
        for piece in "QRP":
            table = pysearch.tabulate(start := Chess.of({"e1": "K", "e8": "k", "a2": piece}))
            places = range(start.endgame_size(table.endgame))
            found = filter(None, (start.endgame_position(table.endgame, each) for each in places))
            count = 0
            for position in found:
                value, plies = table.entry(position)
                assert value * (plies or 0) == reference.probe_dtm(chess.Board(position.fen()))
                count += 1
            yield Fact(f"K{piece}K beside Gaviota", f"all {count:,} positions agree")


def run():
    yield from plain_class()
    yield from in_yardsticks()
    if find_spec("pyspiel"):
        yield from beside_open_spiel()
    if GAVIOTA.is_dir() and find_spec("chess"):
        yield from against_gaviota()
