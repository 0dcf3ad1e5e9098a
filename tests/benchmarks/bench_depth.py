"""Search to a fixed depth, on one thread, against easyAI, OpenSpiel and Ultra Tic Tac Toe."""

from functools import partial

import pysearch
from pysearch.engine import forget, prepare
from pysearch.games import Connect4, TicTacToe
from tests.benchmarks.opponents import FULL, easyai_game, openspiel_state
from tests.benchmarks.timing import Fact, Row, seconds

OPENINGS = ["4", "1", "44", "43", "35", "444", "4453", "3241", "44444", "263"]

# Benjamin Miller's depths and times for the first move, on a 450 MHz Pentium II.
ULTRA = {
    "3×3": (TicTacToe(3), 9, 0.036),
    "4×4": (TicTacToe(4), 10, 4.87),
    "5×5": (TicTacToe(5), 7, 6.51),
    "6×6": (TicTacToe(6), 6, 2.92),
    "7×7": (TicTacToe(7), 5, 2.69),
    "Connect 4": (Connect4(), 10, 2.34),
}


def from_scratch(position, depth):
    """The best of three searches, each with a new table, whose setting up is timed too."""
    times = []
    for _ in range(3):
        forget()
        times.append(seconds(partial(pysearch.best_move, position, depth, threads=1), 1))
    return min(times)


def easyai(moves, depth):
    from easyAI import Negamax

    return seconds(partial(Negamax(depth), easyai_game(moves)), 1)


def openspiel(moves, depth):
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    state = openspiel_state(moves)
    return seconds(partial(alpha_beta_search, state.get_game(), state, lambda _: 0, depth), 1)


def run():
    prepare(Connect4())
    prepare(TicTacToe())
    peers = [("easyAI Negamax", easyai, 8, 300), ("OpenSpiel alpha-beta", openspiel, 10, 20)]
    for peer, search, depth, target in peers:
        for name, texts in ("empty board", [""]), ("openings", OPENINGS if FULL else OPENINGS[::4]):
            ours = [from_scratch(Connect4.parse(text), depth) for text in texts]
            theirs = [search([*map(int, text)], depth) for text in texts]
            least = min(their / our for their, our in zip(theirs, ours, strict=True))
            note = f"({len(texts)} of them; the least is {least:.0f}×)" if texts[0] else ""
            yield Row(
                f"Connect 4, depth {depth}, {name}", sum(ours), peer, sum(theirs), target, note
            )

    for name, (start, depth, published) in ULTRA.items():
        peer = "Ultra Tic Tac Toe, as published in 2002"
        yield Row(f"{name}, depth {depth}", from_scratch(start, depth), peer, published)
    for name, (start, _, _) in ULTRA.items():
        forget()
        reports = []
        # A depth keeps the exact solver out of it, and this one is never reached.
        pysearch.best_move(start, 99, 1, threads=1, watch=reports.append)
        last = reports[-1]
        end = f", the end of the game, in {last.seconds:.3f} s" if last.exact else ""
        yield Fact(f"{name} in one second", f"depth {last.depth}{end}")
