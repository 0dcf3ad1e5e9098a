"""The work of release 0.1.0's benchmarks, in its API, to be run under any checkout.

The first line printed names the jobs. Each line read is a name, and is answered with the seconds.
Every file comes from the release, so that both sides get the same rules, programs and solutions.
"""

import json
import os
import runpy
import shutil
import subprocess
import sys
import time
from functools import partial
from importlib import import_module
from itertools import cycle, islice
from pathlib import Path
from random import Random

import pysearch
from pysearch.adapters import from_aima, from_easyai, from_openspiel
from pysearch.engine import forget, prepare
from pysearch.games import Connect4, TicTacToe

RELEASE, DATA = Path(os.environ["PYSEARCH_RELEASE"]), Path(os.environ["PYSEARCH_DATA"])
HANDOUT = DATA / "handout/assignment5.txt"
OPENINGS = ["", "4", "1", "44", "43", "35", "444", "4453", "3241", "44444", "263"]


def timed(function, *arguments, **options):
    forget()
    started = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - started


def solve_set(name, step=1, threads=1):
    lines = (DATA / f"connect4/{name}.txt").read_text().splitlines()[250::step]
    positions = [Connect4.parse(line.split()[0]) for line in lines]
    forget()
    pysearch.solve(Connect4.parse("45461667"), threads=threads)  # which pages the table in
    started = time.perf_counter()
    for position in positions:
        pysearch.solve(position, threads=threads)
    return time.perf_counter() - started


def first_moves(*pairs):
    return sum(timed(pysearch.best_move, start, depth, threads=1) for start, depth in pairs)


def built_in_games():
    for name in "end-easy", "middle-easy", "begin-easy", "middle-medium":
        yield f"solve {name}", partial(solve_set, name)
    yield "solve begin-medium", partial(solve_set, "begin-medium", 4)
    yield "solve begin-hard", partial(solve_set, "begin-hard", 50)
    yield "solve begin-hard, two threads", partial(solve_set, "begin-hard", 50, 2)
    for depth in 8, 10:
        pairs = [(Connect4.parse(text), depth) for text in OPENINGS]
        yield f"Connect 4 openings to depth {depth}", partial(first_moves, *pairs)
    for size, depth in (3, 9), (4, 10), (5, 7), (6, 6), (7, 5):
        yield f"{size}×{size} to depth {depth}", partial(first_moves, (TicTacToe(size), depth))
    for size in 3, 4, 5:
        yield f"solve {size}×{size}", partial(timed, pysearch.solve, TicTacToe(size), threads=1)


def users_games():
    sys.path.insert(0, str(RELEASE))  # for its benchmarks, as pysearch is already imported
    domineering = import_module("tests.benchmarks.bench_compiled").Domineering()
    kalah = runpy.run_path(str(RELEASE / "examples/kalah.py"))["Kalah"]()
    for name, start, search in [
        ("Domineering to depth 8", domineering, partial(pysearch.analyze, depth=8)),
        ("solve Domineering", domineering.play(6).play(13), pysearch.solve),
        ("Kalah to depth 11", kalah, partial(pysearch.analyze, depth=11)),
        ("Connect 4 to depth 10", Connect4(), partial(pysearch.analyze, depth=10)),
        ("6×6 to depth 4", TicTacToe(6), partial(pysearch.analyze, depth=4)),
    ]:
        prepare(start)
        yield f"compiled: {name}", partial(timed, search, start, threads=1)
        yield f"as Python: {name}", partial(timed, search, start, interpret=True)


def adapted_games():
    import pyspiel
    from aima3 import games
    from easyAI import Human_Player

    def to_depth(depth, adapt, *game):  # adapted each time, as a position may keep its children
        return lambda: timed(pysearch.best_move, adapt(*game), depth, threads=1)

    for name, depth in ("ConnectFour", 7), ("Reversi", 7), ("Knights", 12), ("Nim", 9):
        game = getattr(import_module(f"easyAI.games.{name}"), name)([Human_Player()] * 2)
        yield f"easyAI {name}", to_depth(depth, from_easyai, game)
    game = games.ConnectFour()
    yield "AIMA ConnectFour", to_depth(8, from_aima, game, game.initial)
    spiel = runpy.run_path(str(RELEASE / "examples/spiel.py"))
    for name, depth in ("othello", 9), ("chess", 5), ("checkers", 10):
        yield f"OpenSpiel {name}", to_depth(depth, spiel[name])
    for name, depth in [
        *(("connect_four", 11), ("gomoku(size=9)", 5), ("breakthrough", 7)),
        *(("hex(board_size=4)", 10), ("clobber", 7), ("nim", 11), ("go(board_size=9)", 4)),
    ]:
        state = pyspiel.load_game(name).new_initial_state()
        yield f"OpenSpiel {name}", to_depth(depth, from_openspiel, state, lambda state: 0)


def command(*words):
    run = partial(subprocess.run, [sys.executable, "-m", "pysearch", *words], capture_output=True)
    return partial(timed, lambda: run().returncode in (0, 1) or sys.exit(f"{words} failed"))


def commands():
    yield "search the handout", command("search", HANDOUT)
    for suffix in "txt", "svg", "tex", "html":
        explain = command("explain", HANDOUT, "--tree", "tree53", "-o", f"tree.{suffix}")
        yield f"explain as {suffix}", explain
    random, tree = Random(1), Path("big.lsp")
    rows = [
        f"({' '.join(str(random.randint(-999, 999)) for _ in range(10))})" for _ in range(10**5)
    ]
    while len(rows) > 1:
        rows = [f"({' '.join(rows[at : at + 10])})" for at in range(0, len(rows), 10)]
    tree.write_text(f"(defconstant big '{rows[0]})")
    yield "load a million leaves", partial(timed, pysearch.load_trees, tree)
    yield "solve one position", command("solve", "connect4", "121212")
    yield "solve a file", command("solve", "connect4", "--file", DATA / "connect4/middle-easy.txt")
    for program in sorted(RELEASE.glob("fixtures/programs/slow/*.lsp")):
        yield f"run {program.stem}", command("run", program)
    solutions = RELEASE / "fixtures/solutions"
    for name in "right/fail-soft", "right/recurses-twice", "wrong/ties":
        yield f"check {name}", command("check", solutions / f"{name}.lsp")
    Path("class").mkdir()
    samples = sorted([*solutions.glob("right/*.lsp"), *solutions.glob("wrong/*.lsp")])
    for number, sample in enumerate(islice(cycle(samples), 200)):
        shutil.copy(sample, f"class/{number:03}.lsp")
    yield "check a class of 200", command("check", "class")


if __name__ == "__main__":
    prepare(Connect4())
    prepare(TicTacToe())
    jobs = dict([*built_in_games(), *users_games(), *adapted_games(), *commands()])
    print(json.dumps([*jobs]), flush=True)
    for line in sys.stdin:
        print(jobs[line.strip()](), flush=True)
