"""Chance or payoffs: expectiminimax or max-n, one depth after another, on each move in turn."""

import math
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from random import Random
from typing import Any, NamedTuple

from ..algorithms.chance import ENDLESS
from ..algorithms.expectiminimax import expectiminimax
from ..algorithms.maxn import maxn
from ..backends import hooks
from ..backends.interface import Algorithm, Expired, Task
from ..errors import LineTooLongError
from ..game import Game
from ..protocol import CHANCE, MAX_PLIES
from ..results import Analysis, Solution, by_move, detailed
from ..scores import estimate_score, meaning
from ..searcher import Searcher
from ..traits import has
from .request import Request, line_to, unsolved

LOWEST = estimate_score(-math.inf)


class Verdict(NamedTuple):
    """A move, and its value as a score. At a chance node, the move is None."""

    score: int
    move: object
    exact: bool


def algorithm_for(game: Game) -> Algorithm:
    return maxn if game.players else expectiminimax


class Node:
    """Questions about a line's last position, answered for its player to move or else player 0."""

    def __init__(self, searcher: Searcher, line: tuple[Any, ...], seed: int | None = None) -> None:
        game, position = searcher.game, line[-1]
        self.searcher, self.line, self.algorithm = searcher, line, algorithm_for(game)
        self.is_chance = hooks.turn_of(game.traits)(position) == CHANCE
        self.moves = list(position.moves())
        self.play = hooks.player_of(game.classes)
        self.order = list(range(len(self.moves)))  # ties go to the first
        if seed is not None:
            Random(seed).shuffle(self.order)
        if game.players:  # max-n must take moves in their order, so more threads would only follow
            searcher.threads = 1

    def judge(self, index: int, depth: int, floor: int = LOWEST) -> Verdict:
        """One move's value. If it is no more than the floor, that is all that it shows."""
        left = depth if self.is_chance or depth == ENDLESS else depth - 1
        line = *self.line, self.play(self.line[-1], self.moves[index])
        found = self.searcher.run(self.algorithm, Task(line, floor, depth=left, ply=1))
        return Verdict(found.score, self.moves[index], found.proven)

    def best(self, depth: int) -> Verdict:
        """The best move, or at a chance node the average."""
        if self.is_chance:
            found = self.searcher.run(self.algorithm, Task(self.line, LOWEST, depth=depth))
            return Verdict(found.score, None, found.proven)
        leader, *rivals = self.order
        best = self.judge(leader, depth)
        is_exact = best.exact
        for index in rivals:
            verdict = self.judge(index, depth, best.score)
            is_exact &= verdict.exact
            if verdict.score > best.score:
                leader, best = index, verdict
        if self.algorithm is expectiminimax:  # which prunes more, and does not put off a sure win
            self.order.sort(key=lambda index: index != leader)
        return best._replace(exact=is_exact)

    def survey(self, depth: int, known: list[Verdict]) -> tuple[list[Verdict], Verdict]:
        """Every move's value, and the position's. Those known to be exact are kept."""
        verdicts = [
            known[index] if known and known[index].exact else self.judge(index, depth)
            for index in range(len(self.moves))
        ]
        if self.is_chance:
            return verdicts, self.best(depth)
        best = max((verdicts[index] for index in self.order), key=lambda verdict: verdict.score)
        return verdicts, best._replace(exact=all(verdict.exact for verdict in verdicts))

    def variation(self, first: Verdict, depth: int) -> list[object]:
        """The line of best play up to the next throw, or as much of it as there is time for."""
        line, node, verdict = [], self, first
        with suppress(Expired):
            while not node.is_chance:
                line.append(verdict.move)
                position = self.play(node.line[-1], verdict.move)
                if len(line) == depth or is_ended((*node.line, position)):
                    break
                if not (node := Node(self.searcher, (*node.line, position))).is_chance:
                    verdict = node.best(depth if depth == ENDLESS else depth - len(line))
        return line


def root_of(searcher: Searcher, request: Request) -> Node:
    return Node(searcher, line_to(searcher.position, request.history), request.seed)


def is_ended(line: tuple[Any, ...]) -> bool:
    """Whether a line's last position ends the game, by its rules or by repetition."""
    position = line[-1]
    if not len(position.moves()) or not has(type(position), "repetition_limit"):
        return not len(position.moves())
    keys = [*map(hooks.repetition_key, line)]
    return keys[-1] is not None and keys.count(keys[-1]) >= position.repetition_limit()


def schedule(searcher: Searcher, request: Request) -> Iterator[int]:
    """The depths to search."""
    searcher.clock.limit = request.seconds or math.inf
    if request.depth and searcher.game.players and not request.seconds and not searcher.clock.stop:
        yield request.depth  # max-n has no order to learn from shallower searches
    elif request.seconds == math.inf and not request.depth and not searcher.clock.stop:
        yield ENDLESS
    else:
        yield from range(1, (request.depth or MAX_PLIES) + 1)


def best_move(searcher: Searcher, request: Request) -> object:
    return prove(searcher, request)[0]


def prove(searcher: Searcher, request: Request) -> tuple[object, bool]:
    """A best move, and whether no estimate went into the choice."""
    root = root_of(searcher, request)
    best = Verdict(LOWEST, root.moves[root.order[0]], len(root.moves) == 1)
    has_answer = False
    try:
        for depth in () if best.exact else schedule(searcher, request):
            best, has_answer = root.best(depth), True
            searcher.clock.announce(depth % ENDLESS, best.move, best.score, best.exact)
            if best.exact:
                break
    except Expired:
        pass
    except LineTooLongError:  # which is as deep as a search can go
        if request.depth or not has_answer:
            raise
    return best.move, best.exact


def analyze(searcher: Searcher, request: Request) -> Analysis[Any]:
    root, clock = root_of(searcher, request), searcher.clock
    verdicts: list[Verdict] = []
    try:
        for depth in schedule(searcher, request):
            # However short the time, each move needs some value.
            with nullcontext() if verdicts else clock.unlimited():
                verdicts, best = root.survey(depth, verdicts)
            reached, line = depth, root.variation(best, depth)
            clock.announce(depth % ENDLESS, best.move, best.score, best.exact)
            if best.exact:
                break
    except Expired:
        pass
    except LineTooLongError:
        if request.depth or not verdicts:
            raise
    analysis = Analysis(
        move=best.move,
        value=meaning(best.score)[0],
        best=[] if root.is_chance else [each.move for each in verdicts if each.score == best.score],
        values=by_move([(each.move, meaning(each.score)[0]) for each in verdicts]),
        plies={},
        solved=[each.move for each in verdicts if each.exact],
        line=line,
        depth=(not request.seconds and best.exact and request.depth)
        or reached % ENDLESS
        or len(line),
        exact=best.exact and all(each.exact for each in verdicts),
        nodes=clock.nodes,
        seconds=clock.elapsed(),
    )
    return detailed(analysis, compiled=searcher.ran_compiled, method=root.algorithm.__name__)


def solve(searcher: Searcher, request: Request) -> Solution[Any]:
    root, clock = root_of(searcher, request), searcher.clock
    clock.limit = request.seconds or math.inf
    try:
        best = root.best(ENDLESS)
    except Expired:
        raise unsolved(clock) from None
    solution = Solution(meaning(best.score)[0], best.move, None, clock.nodes, clock.elapsed())
    return detailed(solution, compiled=searcher.ran_compiled, method=root.algorithm.__name__)
