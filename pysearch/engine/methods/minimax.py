"""Two opposed players and no chance: alpha-beta to a depth, and the exact solver."""

import math
from contextlib import suppress
from typing import Any

from ..algorithms.solver import solver
from ..backends.interface import FAULTS, TOO_LONG, Expired, Task
from ..errors import LineTooLongError
from ..protocol import MAX_PLIES
from ..results import Analysis, Solution, by_move, detailed
from ..scores import WON, meaning, plies_of
from ..searcher import Searcher
from .iterative_deepening import Deepening, choose, index_among
from .request import Request, line_to, unsolved
from .survey import survey


def best_move(searcher: Searcher, request: Request) -> object:
    return choose(deepening_for(searcher, request), request.seed)


def prove(searcher: Searcher, request: Request) -> tuple[object, bool]:
    """A best move, and whether it is sure to win, or to be the best that can be done."""
    deepening = deepening_for(searcher, request)
    move, leader = choose(deepening, request.seed), deepening.leader
    if leader and (leader.exact or abs(leader.score) > WON):
        return deepening.moves[leader.number], True
    return move, len(deepening.moves) == 1


def analyze(searcher: Searcher, request: Request) -> Analysis[Any]:
    deepening = deepening_for(searcher, request)
    verdicts, best, line = survey(deepening)
    moves, clock = deepening.moves, deepening.clock
    meanings = [(moves[each.number], *meaning(each.score)) for each in verdicts]
    solved = [each for each in verdicts if each.exact]
    # Beside a solved position's best move, an estimate that happens to be equal proves nothing.
    rivals = solved if best.depth is None and best.exact else verdicts
    is_fixed, is_exact = deepening.seconds is None, len(solved) == len(verdicts)
    analysis = Analysis(
        move=moves[best.number],
        value=meaning(best.score)[0],
        best=[moves[each.number] for each in rivals if each.score == best.score],
        values=by_move([(move, value) for move, value, _ in meanings]),
        plies=by_move([(move, plies) for move, _, plies in meanings if plies is not None]),
        solved=[moves[each.number] for each in solved],
        line=line,
        depth=(is_fixed and is_exact and deepening.limit) or max(deepening.depth, len(line)),
        exact=is_exact,
        nodes=clock.nodes,
        seconds=clock.elapsed(),
    )
    return detailed(analysis, compiled=searcher.ran_compiled)


def solve(searcher: Searcher, request: Request) -> Solution[Any]:
    position, clock = searcher.position, searcher.clock
    clock.limit = request.seconds or math.inf
    try:
        found = searcher.run(solver, Task((position,), value_only=not request.plies))
    except Expired:
        raise unsolved(clock) from None
    if request.plies and plies_of(found.score) > MAX_PLIES:
        raise LineTooLongError(FAULTS[TOO_LONG][1])
    moves = list(position.moves())
    move = moves[index_among(moves, found.move, position)]
    return _solution(searcher, request, found.score, move)


def solve_by_depth(searcher: Searcher, request: Request, until: float) -> Solution[Any] | None:
    """A solution that alpha-beta proves by some time, which it may even where positions repeat."""
    line, clock = line_to(searcher.position, request.history), searcher.clock
    deepening = Deepening(searcher, line, MAX_PLIES, until)
    with clock.until(until), suppress(Expired):
        for depth in range(1, MAX_PLIES + 1):
            if (best := deepening.best(depth)).exact:
                return _solution(searcher, request, best.score, deepening.moves[best.number])
    return None


def _solution(searcher: Searcher, request: Request, score: int, move: object) -> Solution[Any]:
    (value, plies), clock = meaning(score), searcher.clock
    solution = Solution(value, move, plies if request.plies else None, clock.nodes, clock.elapsed())
    return detailed(solution, compiled=searcher.ran_compiled)


def deepening_for(searcher: Searcher, request: Request) -> Deepening:
    line = line_to(searcher.position, request.history)
    return Deepening(searcher, line, request.depth, request.seconds)
