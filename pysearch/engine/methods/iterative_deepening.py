"""Spending a depth or a time well: one depth after another, and the solver when it may finish."""

import math
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from random import Random
from typing import NamedTuple

from pysearch.compiler.keys import move_key

from ..algorithms.alphabeta import alphabeta
from ..algorithms.solver import solver
from ..backends.hooks import AnyPosition, player_of
from ..backends.interface import Expired, Found, Task
from ..protocol import MAX_PLIES
from ..scores import INFINITY, WON, estimate_score, meaning
from ..searcher import Searcher
from ..traits import has

# A timed search deepens a little, to have a move in hand, and then tries the solver. If that is not
# done at once, it must solve positions along the best line before it is given most of the time.
# These are the shares of the time by which each step must end.
GLANCE, FIRST_TRY, LAST_TRY = 0.03, 0.08, 0.85
TRIALS = (8, 0.25), (4, 0.4)  # plies along the line, and the share
SOONER = 0.35  # the share by which a win that the solver has proved must be bettered
LONGEST_GLANCE = 0.01  # seconds, so that a generous limit does not slow an easy position

FIRST_DEPTH = 0.05  # the seconds that a look one ply ahead gets, however short the limit
LATE = 0.1  # the share after which a win that deeper searches have not bettered will do
RECENT = 4  # the depths whose values set an aspiration window

Line = tuple[AnyPosition, ...]


class Verdict(NamedTuple):
    """A move and its score."""

    score: int
    number: int  # the move's index among the position's moves
    exact: bool
    depth: int | None  # None if it comes from the solver


class Deepening:
    """Questions about one unfinished position, all scored for its player to move."""

    def __init__(
        self, searcher: Searcher, line: Line, depth: int | None, seconds: float | None
    ) -> None:
        self.searcher, self.clock, self.traits = searcher, searcher.clock, searcher.game.traits
        self.line, self.position, self.limit, self.seconds = line, line[-1], depth, seconds
        self.moves, self.turn = list(self.position.moves()), self.position.turn()
        self.play = player_of(searcher.game.classes)
        self.widest = self.position.max_margin() if self.traits.has_max_margin else None
        self.guesses = depth is None and bool(self.traits.has_estimate or searcher.game.estimate)
        self.may_solve = depth is None and len(line) == 1  # the solver knows nothing of the past
        self._children: dict[int, AnyPosition] = {}
        self.depth = 0  # the deepest search finished
        self.scores: list[int] = []  # of each depth
        self.leader: Verdict | None = None
        self.is_steady = False  # whether the last depth kept the best move, or told no moves apart

    def schedule(self) -> Iterator[int | None]:
        """The depths to search, with None for the solver, each with its time limit set."""
        if self.seconds is None:
            assert self.limit is not None
            yield from self._approach(self.limit)
        elif self.may_solve and self.seconds == math.inf and not self.clock.stop:
            yield None
        else:
            if self.may_solve and self._is_worth_solving():
                yield from self._deepen(min(GLANCE * self.seconds, LONGEST_GLANCE))
                self.clock.limit = FIRST_TRY * self.seconds
                yield None
                if self._passes_trials(self.seconds):
                    self.clock.limit = LAST_TRY * self.seconds
                    yield None
            yield from self._deepen(self.seconds)

    def _approach(self, limit: int) -> Iterator[int]:
        """A fixed depth, after some shallower ones that order the moves.

        Every other one is enough. Unless a move must soon be in hand, the very first are not worth
        a run, and nor is the last and dearest if those before it have stopped teaching anything.
        """
        for depth in range((2 if self.clock.stop else 4) - limit % 2, limit, 2):
            if depth < limit - 2 or self.clock.stop or not self.is_steady:
                yield depth
        yield limit

    def _deepen(self, seconds: float) -> Iterator[int]:
        """One depth after another, until the caller fails to finish one."""
        self.clock.limit = seconds
        while (depth := self.depth + 1) <= (self.limit or MAX_PLIES):
            yield depth
            if self.depth < depth:
                return

    def _is_worth_solving(self) -> bool:
        if has(type(self.position), "worth_solving"):
            return self.position.worth_solving()
        return self.traits.has_bounds and not self.traits.has_repetition_limit

    def _passes_trials(self, seconds: float) -> bool:
        if self.leader and self.leader.depth is None:  # the solver has already got somewhere
            return True
        self.clock.limit = TRIALS[0][1] * seconds
        positions = [self.position]
        for move in self.variation(self.leader)[0] if self.leader else ():
            positions.append(self.play(positions[-1], move))
        try:
            for plies, share in TRIALS:
                self.clock.limit = share * seconds
                self.searcher.run(solver, Task((positions[: plies + 1][-1],), value_only=True))
        except Expired:
            return False
        return True

    def announce(self, verdict: Verdict) -> None:
        self.is_steady = verdict.number == self.leader.number if self.leader else verdict.score == 0
        self.leader, self.depth = verdict, max(self.depth, verdict.depth or 0)
        self.scores.append(verdict.score)
        self.clock.announce(self.depth, self.moves[verdict.number], verdict.score, verdict.exact)

    def _run(self, line: Line, depth: int | None, low: int, high: int, guesses: bool) -> Found:
        task = Task(line, low, high, depth or 0, len(line) - len(self.line), guesses)
        return self.searcher.run(solver if depth is None else alphabeta, task)

    def _plies_to_widest(self, score: int) -> int | None:
        if abs(score) <= WON:
            return None
        value, plies = meaning(score)
        return plies if abs(value) == self.widest else None

    def _verdict(
        self, score: int, proven: bool, index: int, depth: int | None, guesses: bool
    ) -> Verdict:
        """A win or loss by the widest margin is exact too, if a sooner one would have been seen."""
        plies = None if guesses else self._plies_to_widest(score)
        is_soonest = plies is not None and plies <= (depth or MAX_PLIES)
        return Verdict(score, index, proven or is_soonest, depth)

    def _guesses_after(self, last: Verdict | None, depth: int | None) -> bool:
        """A win that guesswork has found is confirmed without it, once the depth reaches it."""
        if not self.guesses or depth is None:
            return False
        plies = self._plies_to_widest(last.score) if last else None
        return not (plies and plies <= depth)

    def _child(self, index: int) -> AnyPosition:
        """The same object each time, so that machine code has to take it in only once."""
        if index not in self._children:
            self._children[index] = self.play(self.position, self.moves[index])
        return self._children[index]

    def index_of(self, move: object) -> int:
        return index_among(self.moves, move, self.position)

    def _aspiration(self) -> tuple[int, int] | None:
        """A window round the last depths' values, whose spread alone shows the game's scale."""
        recent = self.scores[-RECENT:]
        if len(recent) < RECENT or max(map(abs, recent)) >= estimate_score(math.inf):
            return None
        least, most = meaning(min(recent))[0], meaning(max(recent))[0]
        margin = (most - least) / 2
        return estimate_score(least - margin) - 1, estimate_score(most + margin) + 1

    def best(self, depth: int | None) -> Verdict:
        """A best move. A solver that runs out of time may still give a win, if not the soonest."""
        guesses = self._guesses_after(self.leader, depth)
        try:
            if guesses and depth and (window := self._aspiration()):
                found = self.searcher.run(
                    alphabeta, Task(self.line, *window, depth, 0, True, aspires=True)
                )
            else:
                found = self._run(self.line, depth, -INFINITY, INFINITY, guesses)
        except Expired as expired:
            in_hand = self.leader.score if self.leader else WON
            if depth is None and expired.secured > WON and expired.secured >= in_hand:
                return Verdict(expired.secured, self.index_of(expired.move), False, depth)
            raise
        return self._verdict(found.score, found.proven, self.index_of(found.move), depth, guesses)

    def sooner(self, win: Verdict) -> Verdict:
        """The solver's unfinished win, or a better one if a little more time finds it."""
        self.clock.limit = max(self.clock.limit, SOONER * (self.seconds or 0))
        with suppress(Expired):
            return max(self.best(None), win, key=lambda verdict: verdict.score)
        return win

    def judge(
        self, index: int, depth: int | None, low: int, high: int, last: Verdict | None
    ) -> Verdict:
        """One move's score, which outside the window is only a bound."""
        child, guesses = self._child(index), self._guesses_after(last, depth)
        line, left = (*self.line, child), depth and depth - 1
        if child.turn() == self.turn:
            score, _, proven = self._run(line, left, low, high, guesses)
            return self._verdict(score, proven, index, depth, guesses)
        score, _, proven = self._run(line, left, -high, -low, guesses)
        return self._verdict(-score, proven, index, depth, guesses)

    def equals(self, index: int, best: Verdict) -> bool:
        """Whether a move is as good as the best."""
        if index == best.number:
            return True
        rival = self.judge(index, best.depth, best.score - 1, best.score, best)
        # An estimate of 0 ranks as a draw, but is no match for one that is certain.
        return rival.score >= best.score and (rival.exact or not best.exact)

    def variation(self, first: Verdict) -> tuple[list[object], bool]:
        """The principal variation from a move on, and whether there was time for all of it."""
        moves, depth = [self.moves[first.number]], first.depth
        line = *self.line, self._child(first.number)
        guesses = self._guesses_after(first, depth)
        # A proof that guesswork finished may rest on entries from well beyond its own depth.
        is_endless = depth is None or (guesses and first.exact)
        while (is_endless or len(moves) < (depth or 0)) and (legal := list(line[-1].moves())):
            score = first.score if line[-1].turn() == self.turn else -first.score
            low, high = (-INFINITY, INFINITY) if guesses and not first.exact else (score - 1, score)
            left = depth and max(1, depth - len(moves))
            try:
                found = self._run(line, left, low, high, guesses)
                if found.score <= low:  # the loss comes sooner than was proved, so no move is named
                    low = -INFINITY
                    found = self._run(line, left, low, high, guesses)
                while left and is_endless and not found.proven:
                    left += 1
                    if left + len(moves) > MAX_PLIES:
                        return moves, True
                    found = self._run(line, left, low, high, guesses)
            except Expired:
                return moves, False
            if self.traits.has_repetition_limit and found.move is None:  # it is a repeat
                break
            moves.append(legal[index_among(legal, found.move, line[-1])])
            line = *line, self.play(line[-1], moves[-1])
        return moves, True


def index_among(moves: list[object], move: object, position: AnyPosition | None = None) -> int:
    """Where a move is in a list. Machine code's moves are copies, in an order of their own."""
    if {type(move), *map(type, moves)} == {int}:  # the usual case
        return moves.index(move)
    with suppress(ValueError):
        return [*map(move_key, moves)].index(move_key(move))
    if position is None or move in moves:
        return moves.index(move)
    for each in moves:  # playing a move may write on it what it captured, as on the one searched
        position.play(each)
    return index_among(moves, move)


def choose(deepening: Deepening, seed: int | None) -> object:
    """The best move that there is time to find. A seed picks among the equally good."""
    moves, clock = deepening.moves, deepening.clock
    order = list(range(len(moves)))
    if seed is not None:
        Random(seed).shuffle(order)
    choice = favourite = order[0]
    for depth in deepening.schedule() if len(moves) > 1 else ():
        try:
            with clock.at_least(FIRST_DEPTH) if depth == 1 else nullcontext():
                best = deepening.best(depth)
        except Expired as expired:
            # If the last best move was searched first, any that has been secured is no worse.
            is_begun = depth is not None and expired.secured > -WON
            if is_begun and (
                not deepening.scores or deepening.index_of(expired.first) == favourite
            ):
                secured = deepening.index_of(expired.move)
                choice = choice if secured == favourite else secured
            continue
        if depth is None and not best.exact:
            best = deepening.sooner(best)
        favourite = best.number
        is_late = deepening.limit is None and clock.elapsed() > LATE * (deepening.seconds or 0)
        if seed is not None:
            # Late in a timed search, more depth is worth more than a look at every rival.
            rivals = [choice, favourite] if is_late and depth and not best.exact else order
            with suppress(Expired):
                best = best._replace(number=next(i for i in rivals if deepening.equals(i, best)))
        deepening.announce(best)
        choice = best.number
        is_settled = best.score > WON and deepening.scores[-3:] == [best.score] * 3
        if best.exact or depth is None or (is_settled and is_late):
            break
    return moves[choice]
