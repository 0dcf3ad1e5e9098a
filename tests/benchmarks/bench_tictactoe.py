"""Solving tic-tac-toe from an empty table, on one thread."""

from statistics import median

import pysearch
from pysearch.engine import forget, prepare
from pysearch.games import TicTacToe
from tests.benchmarks.timing import Fact


def solved(position, seconds=None):
    forget()
    return pysearch.solve(position, seconds, threads=1)


def ending(size, empty, seed):
    """Where a game gets to from two random moves, with both sides looking three plies ahead."""
    position = TicTacToe(size)
    for ply in range(size * size - empty):
        moves = position.moves()
        opening = moves[(7 + 11 * seed) * (ply + 1) % len(moves)]
        position = position.play(opening if ply < 2 else pysearch.best_move(position, 3, seed=seed))
    return position


def run():
    prepare(TicTacToe())
    for size in 3, 4, 5:
        best = min((solved(TicTacToe(size)) for _ in range(3)), key=lambda s: s.seconds)
        result = f"value {best.value}, {best.nodes:,} nodes, {best.seconds * 1000:,.1f} ms"
        yield Fact(f"{size}×{size} from the empty board", result)
    for size in 6, 7:
        for empty in 20, 25:
            times = [solved(ending(size, empty, seed)).seconds for seed in range(7)]
            result = f"median {median(times):.3f} s, longest {max(times):.3f} s"
            yield Fact(f"{size}×{size}, seven games with {empty} squares left", result)
