"""The Connect 4 solver against BitBully, on the second half of each of Pascal Pons's sets.

Neither side has a book. Each starts a set with an empty table, and keeps it through the set.
They take turns, and each keeps its best time.
Making the table is not timed, so each first solves one unrelated position to page it in.
"""

import resource
from functools import partial
from statistics import geometric_mean
from time import perf_counter

from bitbully import BitBully, Board

import pysearch
from pysearch.engine import forget, prepare
from pysearch.games import Connect4
from pysearch.games.connect4 import score
from pysearch.parallel import cores
from tests.benchmarks.opponents import FULL
from tests.benchmarks.timing import DATA, Fact, Row, best_in_turns

WARM_UP = "45461667"
HARD_STEP = 2 if FULL else 25  # BitBully takes several seconds over each position


def pons_set(name):
    """The half of a set that nothing was tuned on, as pairs of moves and score."""
    lines = (DATA / f"connect4/{name}.txt").read_text().splitlines()[250:]
    return [(moves, int(right)) for moves, right in map(str.split, lines)]


def board(moves):
    return Board([int(column) - 1 for column in moves])


def ours(cases, threads):
    """The seconds and the nodes that a set takes, once its scores are seen to be right."""
    positions = [Connect4.parse(moves) for moves, _ in cases]
    forget()
    pysearch.solve(Connect4.parse(WARM_UP), threads=threads)
    started = perf_counter()
    solutions = [pysearch.solve(position, threads=threads) for position in positions]
    seconds = perf_counter() - started
    for position, solution, (moves, right) in zip(positions, solutions, cases, strict=True):
        assert score(position, solution.value, solution.plies) == right, moves
    return seconds, sum(solution.nodes for solution in solutions)


def theirs(cases):
    solver, boards = BitBully(opening_book=None), [board(moves) for moves, _ in cases]
    solver.mtdf(board(WARM_UP))
    solver.reset_node_counter()
    started = perf_counter()
    scores = [solver.mtdf(each) for each in boards]
    seconds = perf_counter() - started
    assert scores == [right for _, right in cases]
    return seconds, solver.get_node_counter()


def against_bitbully(name, cases, target, repeat):
    sides = partial(ours, cases, 1), partial(theirs, cases)
    (seconds, nodes), (their_seconds, their_nodes) = best_in_turns(sides, repeat)
    count = len(cases)
    note = f"{nodes // count:,} nodes against {their_nodes // count:,}"
    work = f"{name}, mean of {count}"
    return Row(work, seconds / count, "BitBully", their_seconds / count, target, note)


def against_one_thread(work, cases, threads, target, repeat):
    sides = partial(ours, cases, threads), partial(ours, cases, 1)
    (seconds, nodes), (alone, nodes_alone) = best_in_turns(sides, repeat)
    note = f"{nodes:,} nodes against {nodes_alone:,}"
    return Row(work, seconds, "one thread", alone, target, note)


def megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def run():
    prepare(Connect4())
    before = megabytes()
    yield against_one_thread("the empty board, two threads", [("", 1)], 2, 1.6, 3)
    yield Fact("memory", f"{megabytes():.0f} MB at most, {before:.0f} MB of it before any search")
    if not DATA:
        return
    hard, easy = pons_set("begin-hard")[::HARD_STEP], ["end-easy", "middle-easy", "begin-easy"]
    more = pons_set("begin-hard")[::2]
    yield against_one_thread("begin-hard, two threads", more, 2, 1.6, 2)
    for name in easy:
        # The same code runs either way, so this leaves a twentieth for the clock's noise.
        yield against_one_thread(f"{name}, {cores()} threads", pons_set(name), None, 0.95, 15)
    for name in easy:
        yield against_bitbully(name, pons_set(name), 2, 5)
    rows = [
        against_bitbully("middle-medium", pons_set("middle-medium"), 6, 10),
        against_bitbully("begin-medium", pons_set("begin-medium")[:: 1 if FULL else 2], 6, 3),
        against_bitbully("begin-hard", hard, 6, 2),
    ]
    yield from rows
    means = (geometric_mean(each) for each in zip(*[(r.ours, r.theirs) for r in rows], strict=True))
    yield Row("the geometric mean of those three", next(means), "BitBully", next(means), 10)
