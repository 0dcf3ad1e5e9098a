"""Spending a depth or a time well: iterative deepening, and the solver when it may finish."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from .protocol import MAX_PLIES
from .scores import WON, meaning
from .searcher import SOLVE, Expired, Searcher
from .traits import has

# A timed search deepens a little, to have a move in hand. Then it tries to solve the position,
# and if that fails it deepens again. These are the shares of its time at which it changes over.
START_SOLVING, STOP_SOLVING = 0.03, 0.9
LONGEST_GLANCE = 0.01  # seconds, so that a generous limit does not slow an easy position


class Verdict(NamedTuple):
    """A move and its score."""

    score: int
    move: Any
    exact: bool
    depth: int


class Thinker:
    """Questions about one unfinished position, all scored for its player to move."""

    def __init__(
        self, searcher: Searcher, position: Any, depth: int | None, seconds: float | None
    ) -> None:
        self.searcher, self.position, self.limit, self.seconds = searcher, position, depth, seconds
        self.moves = list(position.moves())
        self.widest = position.max_margin() if has(type(position), "max_margin") else None
        self.depth = 0  # the deepest search finished
        self.perfect = depth is None and seconds == math.inf
        self.solves = self.perfect or (depth is None and worth_solving(position))
        if self.solves:
            searcher.prepare(position, True)
        if not self.perfect:
            searcher.prepare(position, False)

    def schedule(self) -> Iterator[int]:
        """The depths to search, SOLVE among them, each with its deadline set."""
        if self.perfect:
            yield SOLVE
        elif self.seconds is None:
            # The shallower searches only order the moves, for which every other one is enough.
            assert self.limit is not None
            yield from range(2 - self.limit % 2, self.limit + 1, 2)
        elif self.solves:
            glance = min(START_SOLVING, LONGEST_GLANCE / self.seconds)
            yield from chain(self.deepen(glance), self.solve(STOP_SOLVING), self.deepen(1))
        else:
            yield from self.deepen(1)

    def deepen(self, share: float) -> Iterator[int]:
        """One depth after another, until the caller fails to finish one."""
        self.allow(share)
        while (depth := self.depth + 1) <= (self.limit or MAX_PLIES):
            yield depth
            if self.depth < depth:
                return

    def solve(self, share: float) -> Iterator[int]:
        self.allow(share)
        yield SOLVE

    def allow(self, share: float) -> None:
        assert self.seconds is not None
        self.searcher.deadline = self.searcher.started + share * self.seconds

    def announce(self, verdict: Verdict) -> None:
        self.depth = max(self.depth, verdict.depth)
        self.searcher.news = self.depth, verdict.move, verdict.score, verdict.exact
        self.searcher.report()

    def verdict(self, score: int, move: Any, proven: bool, depth: int) -> Verdict:
        """A win or loss by the widest margin is exact too: a sooner one would have been seen."""
        value, plies = meaning(score, self.searcher.unit)
        widest = plies is not None and abs(value) == self.widest
        return Verdict(score, move, proven or widest, depth)

    def best(self, depth: int) -> Verdict:
        """A best move. A solver that runs out of time may still give a win, if not the soonest."""
        infinity = self.searcher.infinity
        try:
            found = self.searcher.run(self.position, depth, -infinity, infinity, 0)
        except Expired as expired:
            if expired.secured > WON:
                return Verdict(expired.secured, expired.move, False, depth)
            raise
        return self.verdict(*found, depth)

    def judge(self, move: Any, depth: int, low: int, high: int) -> Verdict:
        """One move's score, which outside the window is only a bound."""
        child = self.position.play(move)
        sign = 1 if child.turn() == self.position.turn() else -1
        low, high = sorted([sign * low, sign * high])
        left = SOLVE if depth == SOLVE else depth - 1
        score, _, proven = self.searcher.run(child, left, low, high, 1)
        return self.verdict(sign * score, move, proven, depth)

    def equals(self, move: Any, best: Verdict) -> bool:
        """Whether a move is as good as the best."""
        if move == best.move:
            return True
        rival = self.judge(move, best.depth, best.score - 1, best.score)
        # An estimate of 0 ranks as a draw, but is no match for one that is certain.
        return rival.score >= best.score and (rival.exact or not best.exact)

    def line(self, first: Verdict) -> list[Any]:
        """The principal variation from a move on, as far as there is time to follow it."""
        line, position, depth = [first.move], self.position.play(first.move), first.depth
        with suppress(Expired):
            while (depth == SOLVE or len(line) < depth) and len(position.moves()):
                score = first.score if position.turn() == self.position.turn() else -first.score
                left = SOLVE if depth == SOLVE else depth - len(line)
                ply = len(line)
                _, move, _ = self.searcher.run(position, left, score - 1, score, ply)
                line.append(move)
                position = position.play(move)
        return line


def worth_solving(position: Any) -> bool:
    if has(type(position), "worth_solving"):
        return bool(position.worth_solving())
    return has(type(position), "bounds")


def choose(thinker: Thinker, seed: int | None) -> Any:
    """The best move that there is time to find. A seed picks among the equally good."""
    moves = thinker.moves
    if len(moves) == 1:
        return moves[0]
    if seed is not None:
        Random(seed).shuffle(moves)
    choice = moves[0]
    for depth in thinker.schedule():
        try:
            best = thinker.best(depth)
        except Expired:
            continue
        if seed is not None:
            with suppress(Expired):
                best = best._replace(move=next(m for m in moves if thinker.equals(m, best)))
        thinker.announce(best)
        choice = best.move
        if best.exact or depth == SOLVE:
            break
    return choice


class Survey(NamedTuple):
    """Every move's verdict, a best one, and its line."""

    verdicts: dict[Any, Verdict]
    best: Verdict
    line: list[Any]


def merit(verdict: Verdict) -> tuple[int, bool]:
    return verdict.score, verdict.exact


def survey(thinker: Thinker) -> Survey:
    """Score every move as deeply as there is time to."""
    searcher, infinity = thinker.searcher, thinker.searcher.infinity
    verdicts: dict[Any, Verdict] = {}
    solution: Verdict | None = None
    best, line = None, []
    timed = thinker.seconds is not None  # so a line must be found while there is still time
    for depth in thinker.schedule():
        deadline = searcher.deadline
        if not verdicts:  # however short the time, each move needs some value
            searcher.deadline = math.inf
        # A depth counts only once all moves have it. A solved move counts at once.
        fresh = verdicts if depth == SOLVE else dict(verdicts)
        with suppress(Expired):
            if depth == SOLVE:
                solution = thinker.best(SOLVE)
                verdicts[solution.move] = best = solution
                line = thinker.line(solution)  # before the other moves use up the time
                thinker.announce(best)
            for move in thinker.moves:
                if move not in fresh or not (fresh[move].exact or fresh[move] is solution):
                    fresh[move] = thinker.judge(move, depth, -infinity, infinity)
            verdicts = fresh
            thinker.depth = max(thinker.depth, depth)
        searcher.deadline = deadline
        leader = max(map(verdicts.__getitem__, thinker.moves), key=merit)
        if solution and solution.exact:  # no other move's estimate can make it better
            leader = solution
        if leader != best:
            best, line = leader, thinker.line(leader) if timed else []
            thinker.announce(best)
        if all(verdict.exact for verdict in verdicts.values()):
            break
    assert best is not None
    return Survey(
        {move: verdicts[move] for move in thinker.moves}, best, line or thinker.line(best)
    )
