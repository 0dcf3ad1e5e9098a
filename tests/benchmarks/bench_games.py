"""The four big games' speed on one thread: beside the OpenSpiel adapter, and in endgames."""

from itertools import islice

import pysearch
from pysearch.adapters import from_openspiel
from pysearch.games import Checkers, Chess, Connect4, Gomoku, Othello
from pysearch.games.chess.notation import uci
from tests.benchmarks.opponents import FULL
from tests.benchmarks.timing import DATA, Row
from tests.games.referees import actions, random_game

SECONDS = 0.3
PLIES = 12  # of a random game, before each search


def pair(game, seed):
    """One position, as the built-in game has it and as the adapter does."""
    import pyspiel

    from examples import spiel

    name = game.__name__.lower()
    adapted = getattr(
        spiel, name, lambda: from_openspiel(pyspiel.load_game(name).new_initial_state())
    )()
    for position, move in islice(random_game(game(), seed), PLIES):
        state = adapted.state
        steps = [state.parse_move_to_action(uci(move))] if game is Chess else actions(state, move)
        for action in steps:
            adapted = adapted.play(action)
        after = position.play(move)
    return after, adapted


def seconds_a_node(positions, engine, **options):
    engine.forget()
    found = [engine.analyze(each, method="alphabeta", **options) for each in positions]
    return sum(each.seconds for each in found) / sum(each.nodes for each in found)


def node_rates():
    for game in Othello, Checkers, Chess, Gomoku:
        engine = pysearch.Engine(threads=1)
        engine.prepare(game())
        built_in, adapted = zip(*(pair(game, seed) for seed in range(4)), strict=True)
        # With a depth as well as a time, nothing is pruned by guesswork.
        for kind, depth in ("timed", None), ("plain", 100):
            ours = seconds_a_node(built_in, engine, depth=depth, seconds=SECONDS)
            theirs = seconds_a_node(adapted, engine, depth=depth, seconds=SECONDS, interpret=True)
            yield Row(f"{game.__name__}, a {kind} node", ours, "the OpenSpiel adapter", theirs, 20)


def endgames():
    """Each is solved with an empty table. A yardstick is the empty Connect 4 board."""
    engine = pysearch.Engine(threads=1)
    engine.prepare(Connect4())
    engine.prepare(Othello())
    yardstick, times = engine.solve(Connect4()).seconds, []
    for line in (DATA / "othello/ffo.txt").read_text().splitlines()[19 : 24 if FULL else 20]:
        board, score, _ = line.rsplit(None, 2)
        engine.forget()
        solution = engine.solve(Othello.parse(board), plies=False)
        assert solution.value == int(score)
        times.append(solution.seconds)
    yield Row("Othello endgame 40", times[0], "0.3 yardsticks", 0.3 * yardstick, 1)
    if FULL:
        yield Row("Othello endgames 40 to 44", sum(times), "5 yardsticks", 5 * yardstick, 1)


def run():
    yield from node_rates()
    if DATA:
        yield from endgames()
