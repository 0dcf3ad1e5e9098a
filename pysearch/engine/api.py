"""The engine's public face: an `Engine`, and the functions of the default one."""

import math
from collections.abc import Callable, Iterable
from threading import Event
from typing import Any, TypeVar

from pysearch.parallel import cores

from .algorithms.alphabeta import alphabeta
from .algorithms.solver import solver
from .backends.hooks import Estimate, NewClass
from .backends.interface import FAULTS, TOO_LONG, Expired, Task
from .backends.python import PythonRules, PythonWorker
from .clock import Clock
from .errors import CompileError, GameOverError, LimitError, LineTooLongError, OutOfTimeError
from .game import Game, can_compile
from .iterative_deepening import Deepening, Line, choose, index_among, survey
from .memory import Memory
from .protocol import MAX_HISTORY, MAX_PLIES, Move, Position
from .results import Analysis, CompiledAnalysis, CompiledSolution, Solution, Watcher, by_move
from .scores import meaning
from .searcher import Searcher
from .traits import has, traits_of
from .validation import MAX_THREADS, check_limits, check_play, is_over

__all__ = ["MAX_THREADS", "Engine", "analyze", "best_move", "forget", "prepare", "solve"]

T = TypeVar("T")

DEFAULT_SECONDS = 1.0
MAX_GAMES = 16  # whose machine code is kept


class Engine:
    """Searches games, and keeps their machine code and tables from call to call.

    `threads` is the most that a search uses, and the default is one for each core. `memory` bounds
    all its tables together, in bytes, and the default is 1 GB. Several threads may call it at once.
    """

    def __init__(self, threads: int | None = None, memory: int | None = None) -> None:
        check_limits(threads=threads, memory=memory)
        self.threads, self.memory = threads, memory
        self._memory = Memory(memory)
        self._easy_solvers = self._memory.easy_solvers
        self._games: dict[tuple[type, Estimate | None], Game] = {}

    def __reduce__(self) -> str | tuple[object, ...]:
        """Tables do not travel to another process."""
        return "DEFAULT" if self is DEFAULT else (Engine, (self.threads, self.memory))

    def best_move(
        self,
        position: Position[Move],
        depth: int | None = None,
        seconds: float | None = None,
        *,
        threads: int | None = None,
        seed: int | None = None,
        watch: Watcher | None = None,
        interpret: bool = False,
        history: Iterable[Position[Move]] = (),
        estimate: Estimate | None = None,
        stop: Event | None = None,
    ) -> Move:
        """The best move found by looking `depth` plies ahead, or in `seconds`, if that is sooner.

        Given neither, it thinks for a second. It returns sooner once it is sure, so with
        `seconds=math.inf` it plays perfectly. A `seed` picks among equally good moves, repeatably.

        `history` is the game's earlier positions, oldest first, for its rule on repetition.
        `estimate` is a function of a position, to use in place of the game's own. Setting `stop`
        ends the search with the best move so far. `watch` gets the `Progress` after each depth, and
        a few times a second. With `interpret`, the game is never compiled.
        """
        check_limits(depth, seconds, threads)
        if is_over(position):
            raise GameOverError("the game is over, so there is no move to make")
        line, seconds = _line(position, history), _seconds(depth, seconds)

        def work(searcher: Searcher) -> Any:
            return choose(Deepening(searcher, line, depth, seconds), seed)

        move: Move = self._search(work, position, Clock(watch, stop), threads, interpret, estimate)
        return move

    def analyze(
        self,
        position: Position[Move],
        depth: int | None = None,
        seconds: float | None = None,
        *,
        threads: int | None = None,
        watch: Watcher | None = None,
        interpret: bool = False,
        history: Iterable[Position[Move]] = (),
        estimate: Estimate | None = None,
        stop: Event | None = None,
    ) -> Analysis[Move]:
        """Every legal move's value, and the line of best play. The options are `best_move`'s."""
        check_limits(depth, seconds, threads)
        if is_over(position):
            return Analysis(None, _final(position).value, [], {}, {}, [], [], 0, True, 0, 0.0)
        line, seconds = _line(position, history), _seconds(depth, seconds)

        def work(searcher: Searcher) -> Analysis[Any]:
            return _analysis(Deepening(searcher, line, depth, seconds))

        return self._search(work, position, Clock(watch, stop), threads, interpret, estimate)

    def solve(
        self,
        position: Position[Move],
        seconds: float | None = None,
        *,
        plies: bool = True,
        threads: int | None = None,
        watch: Watcher | None = None,
        interpret: bool = False,
        stop: Event | None = None,
    ) -> Solution[Move]:
        """The exact value for the player to move, a best move, and the plies to the win or loss.

        With `plies=False` it proves only the value, which can be far quicker, and the move keeps
        that value but may not be the soonest. The other options are `best_move`'s.

        Raises OutOfTimeError if it is stopped or the `seconds` run out, RepetitionError if a
        position repeats within a line, and LineTooLongError if a line runs past MAX_PLIES.
        """
        if seconds is not None or threads not in (None, 1):  # an easy position takes less than this
            check_limits(None, seconds, threads)
        if seconds is None and plies and not interpret:
            solve_easy = self._easy_solvers.get(type(position))
            if solve_easy and (solution := solve_easy(position)):
                return solution
        if is_over(position):
            return _final(position)

        def work(searcher: Searcher) -> Solution[Any]:
            return _solution(searcher, seconds, plies)

        return self._search(work, position, Clock(watch, stop), threads, interpret, None)

    def prepare(self, position: Position[Any], *, estimate: Estimate | None = None) -> bool:
        """Compile or load a game's code now, so that no later search has to wait for it.

        It says whether that could be done. If not, the reason is logged.
        """
        if is_over(position) or not can_compile():
            return False
        game = self._game(position, estimate)
        try:
            for algorithm in alphabeta, solver:
                game.compile(algorithm, position)
        except CompileError as error:
            game.decline(str(error))
            return False
        return True

    def forget(self) -> None:
        """Empty the tables that are kept from call to call, and free their memory."""
        self._memory.forget()

    def _game(self, position: Any, estimate: Estimate | None) -> Game:
        which = type(position), estimate
        if game := self._games.pop(which, None):
            game.refresh()
        else:
            check_play(position)
            game = Game(*which)
        self._games[which] = game
        for oldest in list(self._games)[:-MAX_GAMES]:
            if dropped := self._games.pop(oldest, None):
                self._memory.forget(dropped)
        return game

    def _search(
        self,
        work: Callable[[Searcher], T],
        position: Any,
        clock: Clock,
        threads: int | None,
        interpret: bool,
        estimate: Estimate | None,
    ) -> T:
        game = self._game(position, estimate)
        # More threads than cores would only take turns with the clock.
        threads = min(threads or self.threads or MAX_THREADS, cores())
        while True:
            try:
                with Searcher(game, position, self._memory, clock, threads, interpret) as searcher:
                    return work(searcher)
            except NewClass as met:  # whose hooks may differ, so the search starts again
                game.meet(met.kind)


def _seconds(depth: int | None, seconds: float | None) -> float | None:
    return DEFAULT_SECONDS if depth is None and seconds is None else seconds


def _line(position: Any, history: Iterable[Any]) -> Line:
    """A position, after those before it that could recur."""
    kind = type(position)
    if not has(kind, "repetition_limit"):
        return (position,)
    past = list(history) or (position.earlier_positions() if has(kind, "earlier_positions") else [])
    if has(kind, "reversible_plies"):
        del past[: max(0, len(past) - position.reversible_plies())]
    if len(past) > MAX_HISTORY:
        raise LimitError(f"history must have at most {MAX_HISTORY} positions that could recur")
    return *past, position


def _final(position: Any) -> Solution[Any]:
    classes = [type(position)]
    rules = PythonRules(PythonWorker(0), classes, traits_of(classes), None)
    value, plies = meaning(rules.final_score(position, 0))
    return Solution(value, None, plies, 0, 0.0)


def _analysis(deepening: Deepening) -> Analysis[Any]:
    verdicts, best, line = survey(deepening)
    moves, clock = deepening.moves, deepening.clock
    meanings = [(moves[each.index], *meaning(each.score)) for each in verdicts]
    solved = [each for each in verdicts if each.exact]
    # Beside a solved position's best move, an estimate that happens to be equal proves nothing.
    rivals = solved if best.depth is None and best.exact else verdicts
    is_fixed = deepening.seconds is None
    return (CompiledAnalysis if deepening.searcher.ran_compiled else Analysis)(
        move=moves[best.index],
        value=meaning(best.score)[0],
        best=[moves[each.index] for each in rivals if each.score == best.score],
        values=by_move([(move, value) for move, value, _ in meanings]),
        plies=by_move([(move, plies) for move, _, plies in meanings if plies is not None]),
        solved=[moves[each.index] for each in solved],
        line=line,
        depth=(is_fixed and deepening.limit) or max(deepening.depth, len(line)),
        exact=len(solved) == len(verdicts),
        nodes=clock.nodes,
        seconds=clock.elapsed(),
    )


def _solution(searcher: Searcher, seconds: float | None, with_plies: bool) -> Solution[Any]:
    position, clock = searcher.position, searcher.clock
    clock.limit = seconds or math.inf
    try:
        found = searcher.run(solver, Task((position,), value_only=not with_plies))
    except Expired:
        spent = seconds if seconds and not (clock.stop and clock.stop.is_set()) else clock.elapsed()
        raise OutOfTimeError(f"the position was not solved in {spent:g} s") from None
    value, plies = meaning(found.score)
    if with_plies and plies and plies > MAX_PLIES:
        raise LineTooLongError(FAULTS[TOO_LONG][1])
    moves = list(position.moves())
    move = moves[index_among(moves, found.move)]
    kind = CompiledSolution if searcher.ran_compiled else Solution
    return kind(value, move, plies if with_plies else None, clock.nodes, clock.elapsed())


DEFAULT = Engine()
best_move, analyze, solve = DEFAULT.best_move, DEFAULT.analyze, DEFAULT.solve
prepare, forget = DEFAULT.prepare, DEFAULT.forget
