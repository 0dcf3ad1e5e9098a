"""How often a move chosen in one second keeps the game's value, with BitBully's book as referee."""

from collections import Counter

from bitbully import BitBully

import pysearch
from pysearch.engine import forget
from pysearch.games import Connect4
from tests.benchmarks.bench_solver import board, pons_set
from tests.benchmarks.timing import DATA, Fact


def sign(score):
    return (score > 0) - (score < 0)


def run():
    if not DATA:
        return
    referee = BitBully()
    choosers = {
        "best_move": (lambda position: pysearch.best_move(position, seconds=1), 1),
        "analyze": (lambda position: pysearch.analyze(position, seconds=1).move, 5),
    }
    for name, (choose, step) in choosers.items():
        cases, tally = pons_set("begin-hard")[::step], Counter()
        for moves, right in cases:
            forget()
            got = referee.score_move(board(moves), choose(Connect4.parse(moves)) - 1)
            tally.update(kept=sign(got) == sign(right), perfect=got == right)
        kept, perfect = (tally[kind] / len(cases) for kind in ("kept", "perfect"))
        result = f"{kept:.1%} keep the value (target 99%), and {perfect:.1%} the exact score"
        yield Fact(f"{name} on {len(cases)} of begin-hard, each from an empty table", result)
