"""Every move's value at a position, and the line of best play."""

import math
from contextlib import suppress
from typing import NamedTuple

from ..backends.interface import Expired
from ..scores import INFINITY
from .iterative_deepening import Deepening, Verdict


class Survey(NamedTuple):
    """Every move's verdict, a best one, and its line."""

    verdicts: list[Verdict]
    best: Verdict
    line: list[object]


def survey(deepening: Deepening) -> Survey:
    """Score every move as deeply as there is time to."""
    known: Survey | None = None
    for depth in deepening.schedule():
        if known is None:
            with deepening.clock.unlimited():  # however short the time, each move needs some value
                known = _solved(deepening, None) if depth is None else _searched(deepening, depth)
        elif depth is None:
            known = _solved(deepening, known)
        else:
            with suppress(Expired):
                known = _searched(deepening, depth, known)
        deepening.announce(known.best)
        if all(verdict.exact for verdict in known.verdicts):
            break
    assert known is not None
    return known if known.line else known._replace(line=deepening.variation(known.best)[0])


def _searched(deepening: Deepening, depth: int, known: Survey | None = None) -> Survey:
    """A survey at one more depth, which counts only once it has every move and the line."""
    solution = known.best if known and known.best.depth is None else None
    verdicts = []
    for index in range(len(deepening.moves)):
        last = known.verdicts[index] if known else None
        if not last or not (last.exact or last is solution):
            last = deepening.judge(index, depth, -INFINITY, INFINITY, last)
        verdicts.append(last)
    # No other move's estimate can better a solved position's best move.
    best = solution if solution and solution.exact else max(verdicts, key=_merit)
    line: list[object] = []
    if known and known.best is best:
        line = known.line
    elif deepening.seconds is not None:  # so the line must be found while there is still time
        line, is_whole = deepening.variation(best)
        if not is_whole:
            raise Expired
    deepening.depth = depth
    return Survey(verdicts, best, line)


def _solved(deepening: Deepening, known: Survey | None) -> Survey:
    """A survey with as many moves solved as there is time for, the best first."""
    verdicts = dict(enumerate(known.verdicts)) if known else {}
    with suppress(Expired):
        if not (known and known.best.depth is None and known.best.exact):
            solution = deepening.best(None)
            verdicts[solution.number] = solution
            deepening.announce(solution)
            with deepening.clock.until(deepening.seconds or math.inf):
                known = Survey([], solution, deepening.variation(solution)[0])
        for index in range(len(deepening.moves)):
            if index != known.best.number and not (index in verdicts and verdicts[index].exact):
                verdicts[index] = deepening.judge(index, None, -INFINITY, INFINITY, None)
    assert known is not None
    return known._replace(verdicts=[verdicts[index] for index in sorted(verdicts)])


def _merit(verdict: Verdict) -> tuple[int, bool]:
    return verdict.score, verdict.exact
