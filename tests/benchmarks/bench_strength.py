"""How well it plays, on one thread. Set PYSEARCH_FULL for the long matches."""

from typing import NamedTuple

import pysearch
from pysearch.engine import prepare
from pysearch.games import Connect4, TicTacToe
from tests.benchmarks.opponents import FULL, after, easyai_game, match, openspiel_state
from tests.benchmarks.timing import Fact

GAMES = 100 if FULL else 4
SECONDS = 0.1


def engine(start, **limits):
    def player(game):
        return lambda moves: pysearch.best_move(
            after(start, moves), threads=1, seed=100 * game + len(moves), **limits
        )

    return player


def easyai(game):
    from easyAI import Negamax

    return lambda moves: int(Negamax(5)(easyai_game(moves))) + 1


def mcts(game):
    """OpenSpiel's C++ bot, with its solver on and only the clock to stop it."""
    import pyspiel

    rules, rollouts = pyspiel.load_game("connect_four"), pyspiel.RandomRolloutEvaluator(1, game)
    bot = pyspiel.MCTSBot(
        rules, rollouts, 2, 10**9, 1000, True, game, False, max_wall_clock_time=SECONDS
    )
    return lambda moves: bot.step(openspiel_state(moves)) + 1


def against_peers():
    ours = engine(Connect4(), seconds=SECONDS)
    for name, peer in ("OpenSpiel's MCTS at 0.1 s", mcts), ("easyAI at depth 5", easyai):
        yield Fact(f"Connect 4 at 0.1 s against {name}", match(Connect4(), ours, peer, GAMES))


def blind(start):
    """The same position in a game with no estimate, which runs as Python."""

    class Blind(NamedTuple):
        seeing: tuple

        def turn(self):
            return self.seeing.turn()

        def moves(self):
            return self.seeing.moves()

        def play(self, move):
            return Blind(self.seeing.play(move))

        def result(self):
            return self.seeing.result()

        def over(self):
            return self.seeing.over()

    return Blind(start)


def against_no_estimate():
    starts = {"Connect 4": Connect4(), **{f"{n}×{n}": TicTacToe(n) for n in (5, 6, 7)}}
    for name, start in starts.items():
        theirs = engine(blind(start), depth=4)
        score = match(start, engine(start, depth=4), theirs, GAMES)
        yield Fact(f"{name} at depth 4 against no estimate", score)


def run():
    prepare(Connect4())
    yield from against_peers()
    yield from against_no_estimate()
