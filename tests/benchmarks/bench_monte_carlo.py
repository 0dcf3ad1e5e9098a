"""Monte Carlo search beside OpenSpiel's, on one thread. Set PYSEARCH_FULL for 100 games a match.

`python -m tests.benchmarks.bench_monte_carlo GAMES NAME…` plays only some of the matches.
"""

import sys
import time
from functools import partial
from runpy import run_path
from statistics import fmean, geometric_mean

import pysearch
from pysearch.engine import prepare
from pysearch.engine.matches import MatchResult
from pysearch.games import Checkers, Connect4, Gomoku, Othello
from tests.benchmarks.opponents import FULL
from tests.benchmarks.rivals import MonteCarlo
from tests.benchmarks.spiel_states import State
from tests.benchmarks.timing import DATA, ROOT, Fact, Row, best_in_turns, seconds

# Each game by OpenSpiel's name, and the simulations that are timed.
GAMES = {
    "connect_four": (Connect4, 50_000),
    "othello": (Othello, 3000),
    "checkers": (Checkers, 3000),
    "gomoku": (Gomoku, 3000),
}
SECONDS = 0.02  # for a move in a match
OURS = 0.017  # as reading the trees afterwards takes up to 3 ms
SEED = 4099  # which no tuning used


def their_bot(name, simulations=10**9, limit=-1):
    import pyspiel

    rules, rollouts = pyspiel.load_game(name), pyspiel.RandomRolloutEvaluator(1, 0)
    return pyspiel.MCTSBot(
        rules, rollouts, 2, simulations, 1000, True, 0, False, max_wall_clock_time=limit
    )


def in_turns(start, simulations, theirs):
    assert prepare(start, method="mcts")
    ours = partial(pysearch.best_move, start, simulations=simulations, threads=1)
    return best_in_turns([partial(seconds, ours, 1), partial(seconds, theirs, 1)], 3)


def speeds():
    import pyspiel

    ratios = []
    for name, (game, count) in GAMES.items():
        state = pyspiel.load_game(name).new_initial_state()
        ours, theirs = in_turns(game(), count, partial(their_bot(name, count).step, state))
        ratios.append(theirs / ours)
        yield Row(f"{count} simulations of {name}", ours, "OpenSpiel's C++", theirs, 2)
    yield Fact("In geometric mean", f"{geometric_mean(ratios):.1f}× (target 8×)")


def plain_rules():
    import pyspiel
    from open_spiel.python.algorithms import mcts

    games = [(ROOT / "examples/hex.py", "Hex", 2000), (ROOT / "examples/ur.py", "Ur", 200)]
    if DATA:
        cases = DATA / "cases/games"
        games += [
            (cases / "othello_plain.py", "Othello", 100),
            (cases / "ultimate.py", "Lists", 500),
        ]
    for file, name, count in games:
        start = run_path(str(file))[name]()
        while len(start.moves()) < 2 or start.turn() == pysearch.CHANCE:
            start = start.play(start.moves()[-1])
        # The bot asks its game only for the kind of rewards, and the greatest.
        bot = mcts.MCTSBot(pyspiel.load_game("hex"), 2, count, mcts.RandomRolloutEvaluator())
        ours, theirs = in_turns(start, count, partial(bot.step, State(start)))
        yield Row(f"{count} simulations of {file.name}", ours, "OpenSpiel's Python", theirs, 30)


class Rival(MonteCarlo):
    def __init__(self, name):
        super().__init__(name)
        self.bot = their_bot(name, limit=SECONDS)
        self.shift = 1 if name == "connect_four" else 0  # its columns count from 0

    def follow(self, position, move):
        super().follow(position, move - self.shift)

    def choose(self, position):
        return self.bot.step(self.state) + 1 if self.shift else super().choose(position)


def play(name, games, seed=SEED):
    start, rival, times = GAMES[name][0](), Rival(name), []
    assert prepare(start, method="mcts")

    def ours(position):
        started = time.perf_counter()
        move = pysearch.best_move(position, None, OURS, method="mcts", threads=1, seed=len(times))
        times.append(time.perf_counter() - started)
        return move

    played = pysearch.match(start, ours, rival, games, seed=seed, threads=1).games
    result = MatchResult(
        [g._replace(points=0.5) if rival.has_drawn(g.moves) else g for g in played]
    )
    verdict = f"target 75%{', MISSED' * (result.score < 0.75)}"
    taken = f"{fmean(times):.3f} s a move against {fmean(rival.times):.3f} s"
    return Fact(f"{name} against OpenSpiel's C++", f"{result} ({verdict}); {taken}")


def run():
    yield from speeds()
    yield from plain_rules()
    for name in GAMES:
        yield play(name, 100 if FULL else 2)


if __name__ == "__main__":
    for name in sys.argv[2:]:
        print(*play(name, int(sys.argv[1])), sep=": ", flush=True)
