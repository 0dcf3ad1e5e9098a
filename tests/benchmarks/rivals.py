"""Other programs as players for `pysearch.match`. Each keeps count of the time that it takes."""

import os
import subprocess
import sys
import time
from itertools import pairwise

from pysearch.games.chess.notation import uci
from pysearch.games.othello import PASS
from tests.games.referees import actions

SECONDS = 0.1


class Rival:
    """Follows each game move by move, as programs that keep their own board must."""

    def __init__(self):
        self.followed, self.times = [], []

    def __call__(self, position, history):
        line = [*history, position]
        if not self.followed or line[: len(self.followed)] != self.followed:
            self.followed = line[:1]
            self.begin()
        for before, after in pairwise(line[len(self.followed) - 1 :]):
            self.follow(before, next(m for m in before.moves() if before.play(m) == after))
        self.followed, started = line, time.perf_counter()
        move = self.choose(position)
        self.times.append(time.perf_counter() - started)
        return move

    def close(self):
        pass


class ChessEngine(Rival):
    """A UCI engine, through python-chess."""

    def __init__(self, command, **options):
        import chess.engine

        super().__init__()
        self.engine = chess.engine.SimpleEngine.popen_uci(command)
        self.engine.configure(options)
        self.limit = chess.engine.Limit(time=SECONDS)

    def begin(self):
        import chess

        self.board, self.game = chess.Board(), object()

    def follow(self, position, move):
        self.board.push_uci(uci(move))

    def choose(self, position):
        return position.move(self.engine.play(self.board, self.limit, game=self.game).move.uci())

    def close(self):
        self.engine.close()


class MonteCarlo(Rival):
    """OpenSpiel's C++ bot, with its solver on and only the clock to stop it."""

    def __init__(self, name):
        import pyspiel

        super().__init__()
        self.rules, rollouts = pyspiel.load_game(name), pyspiel.RandomRolloutEvaluator(1, 0)
        self.bot = pyspiel.MCTSBot(
            self.rules, rollouts, 2, 10**9, 1000, True, 0, False, max_wall_clock_time=SECONDS
        )

    def begin(self):
        self.state = self.rules.new_initial_state()

    def follow(self, position, move):
        if not self.state.is_terminal():
            for action in actions(self.state, move):
                self.state.apply_action(action)

    def choose(self, position):
        if self.state.is_terminal():  # see `has_drawn`
            return position.moves()[0]
        ways = {tuple(actions(self.state, move)): move for move in position.moves()}
        state, way = self.state, ()
        while way not in ways:
            way += (self.bot.step(state),)
            state = state.child(way[-1])
        return ways[way]

    def has_drawn(self, moves):
        """Whether a game is a draw by OpenSpiel's rules, whose checkers gives up sooner."""
        self.begin()
        for move in moves:
            self.follow(None, move)
        return self.state.is_terminal() and not any(self.state.returns())


class Program(Rival):
    """A program that answers lines of text."""

    def __init__(self, *command, env=None, cwd=os.sep):
        super().__init__()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen(command, env=env, cwd=cwd, **pipes)

    def ask(self, line):
        print(line, file=self.process.stdin, flush=True)
        return next(filter(str.strip, self.process.stdout)).strip()

    def close(self):
        self.process.kill()
        self.process.communicate()


class FairyMax(Program):
    """It has no fixed time of under a second. This clock makes it take 0.1 s in the mean."""

    CLOCK = 240  # hundredths of a second

    def __init__(self):
        super().__init__("fairymax")

    def tell(self, *lines):
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def begin(self):
        self.tell("xboard", "memory 64", "new", "level 0 1 0", "easy", "force")
        self.made = False

    def follow(self, position, move):
        if not self.made:
            self.tell(uci(move))
        self.made = False

    def choose(self, position):
        self.tell(f"time {self.CLOCK}", "go", "force")
        self.made = True
        answer = next(line for line in self.process.stdout if line.startswith("move "))
        return position.move(answer.split()[1])


class GRhino(Program):
    """With no book, searching to a depth, and to the end from some number of empty squares."""

    def __init__(self, depth, empties):
        depths = f"--mid={depth}", f"--win={empties + 2}", f"--end={empties}"
        super().__init__("gtp-rhino", "--book=0", *depths)

    def begin(self):
        self.ask("boardsize 8")
        self.ask("clear_board")

    def follow(self, position, move):
        if move != PASS:
            answer = self.ask(f"play {'bw'[position.turn()]} {position.name(move)}")
            assert answer == "=", answer

    def choose(self, position):
        if position.moves() == [PASS]:
            return PASS
        return position.move(self.ask(f"reg_genmove {'bw'[position.turn()]}").removeprefix("= "))


SERVER = """
import sys, pysearch, pysearch.engine
from pathlib import Path
sys.path.append(str(Path(sys.argv[1]).parent))
start = getattr(__import__(Path(sys.argv[1]).stem), sys.argv[2])()
pysearch.engine.prepare(start)
for line in sys.stdin:
    if line.strip() == "begin":
        position = start
    elif line.strip() != "go":
        position = position.play(position.moves()[int(line)])
    else:
        line = position.moves().index(pysearch.best_move(position, seconds=%r, threads=1))
    print(line, flush=True)
"""


class Release(Program):
    """Another checkout of pysearch, playing a game from a file. Moves go by their places."""

    def __init__(self, checkout, file, name):
        env = {**os.environ, "PYTHONPATH": str(checkout)}
        super().__init__(sys.executable, "-c", SERVER % SECONDS, str(file), name, env=env)

    def begin(self):
        self.ask("begin")

    def follow(self, position, move):
        self.ask(position.moves().index(move))

    def choose(self, position):
        return position.moves()[int(self.ask("go"))]
