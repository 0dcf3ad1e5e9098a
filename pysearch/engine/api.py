"""The engine's public face: an `Engine`, and the functions of the default one."""

from collections.abc import Callable, Iterable
from threading import Event
from typing import Any, TypeVar

from pysearch.parallel import cores

from . import methods
from .backends.hooks import Estimate, NewClass
from .clock import Clock
from .errors import CompileError, GameError, GameOverError, NotZeroSumError
from .game import Game, can_compile
from .marks import is_compiled, is_interpreted
from .memory import Memory
from .methods.paranoid import paranoid
from .methods.players import Headcount, players_of
from .methods.request import Request, limited
from .protocol import CHANCE, Move, Position
from .results import Analysis, Method, Solution, Watcher
from .searcher import Searcher
from .tables.table import Table
from .validation import MAX_THREADS, check_callbacks, check_limits, check_play, is_over

__all__ = [
    "MAX_THREADS",
    "Engine",
    "analyze",
    "best_move",
    "forget",
    "prepare",
    "solve",
    "tabulate",
]

T = TypeVar("T")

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
        self._games: dict[tuple[type, Estimate | None, int], Game] = {}

    def __reduce__(self) -> str | tuple[object, ...]:
        """Tables do not travel to another process."""
        return "DEFAULT" if self is DEFAULT else (Engine, (self.threads, self.memory))

    def best_move(
        self,
        position: Position[Move],
        depth: int | None = None,
        seconds: float | None = None,
        *,
        method: Method | None = None,
        simulations: int | None = None,
        threads: int | None = None,
        seed: int | None = None,
        watch: Watcher | None = None,
        interpret: bool = False,
        history: Iterable[Position[Move]] = (),
        estimate: Estimate | None = None,
        table: Table[Move] | None = None,
        stop: Event | None = None,
    ) -> Move:
        """The best move found by looking `depth` plies ahead, or in `seconds`, if that is sooner.

        Given neither, it thinks for a second. It returns sooner once it is sure, so with
        `seconds=math.inf` it plays perfectly. A `seed` picks among equally good moves, repeatably.

        The engine chooses the `method` by the game, unless it is one of METHODS. A number of
        `simulations` is for "mcts", and takes the place of the second; its `seed` is the playouts'.

        `history` is the game's earlier positions, oldest first, for its rule on repetition.
        `estimate` is a function of a position, to use in place of the game's own. Setting `stop`
        ends the search with the best move so far. `watch` gets the `Progress` after each depth, and
        a few times a second. With `interpret`, the game is never compiled. A `table` is
        believed about the positions that it holds.
        """
        check_limits(depth, seconds, threads)
        past = tuple(history)
        request = limited(Request(method, depth, seconds, simulations, seed, past, table=table))
        if is_over(position):
            raise GameOverError("the game is over, so there is no move to make")
        if position.turn() == CHANCE:
            raise GameError("the dice decide here, so there is no move to choose")
        clock = Clock(watch, stop)
        move: Move = self._search(
            methods.best_move, request, position, clock, threads, interpret, estimate
        )
        return move

    def analyze(
        self,
        position: Position[Move],
        depth: int | None = None,
        seconds: float | None = None,
        *,
        method: Method | None = None,
        simulations: int | None = None,
        threads: int | None = None,
        seed: int | None = None,
        watch: Watcher | None = None,
        interpret: bool = False,
        history: Iterable[Position[Move]] = (),
        estimate: Estimate | None = None,
        table: Table[Move] | None = None,
        stop: Event | None = None,
    ) -> Analysis[Move]:
        """Every legal move's value, and the line of best play. The options are `best_move`'s."""
        check_limits(depth, seconds, threads)
        past = tuple(history)
        request = limited(Request(method, depth, seconds, simulations, seed, past, table=table))
        if is_over(position):
            return methods.final_analysis(position)
        clock = Clock(watch, stop)
        return self._search(methods.analyze, request, position, clock, threads, interpret, estimate)

    def solve(
        self,
        position: Position[Move],
        seconds: float | None = None,
        *,
        method: Method | None = None,
        plies: bool = True,
        threads: int | None = None,
        watch: Watcher | None = None,
        interpret: bool = False,
        table: Table[Move] | None = None,
        stop: Event | None = None,
    ) -> Solution[Move]:
        """The exact value for the player to move, a best move, and the plies to the win or loss.

        With `plies=False` it proves only the value, which can be far quicker, and the move keeps
        that value but may not be the soonest. With chance, the value is the expected result.
        Where positions repeat, it tabulates them. The other options are `best_move`'s.

        Raises OutOfTimeError if it is stopped or the `seconds` run out, RepetitionError if that
        table does not fit in memory, and LineTooLongError if a line runs past MAX_PLIES.
        """
        if seconds is not None or threads not in (None, 1):  # an easy position takes less than this
            check_limits(None, seconds, threads)
        if seconds is None and plies and not interpret and method is None:
            solve_easy = self._easy_solvers.get(type(position))
            if solve_easy and (solution := solve_easy(position)):
                return solution
        request = Request(method, seconds=seconds, plies=plies, table=table).checked()
        if is_over(position):
            return methods.final_solution(position)
        clock = Clock(watch, stop)
        return self._search(methods.solve, request, position, clock, threads, interpret, None)

    def tabulate(
        self,
        position: Position[Move],
        seconds: float | None = None,
        *,
        threads: int | None = None,
        watch: Watcher | None = None,
        interpret: bool = False,
        stop: Event | None = None,
    ) -> Table[Move]:
        """A table of every position that one can lead to. Endless play is a draw.

        The options and the errors are `solve`'s, but no line is too long.
        """
        check_limits(None, seconds, threads)
        is_over(position)
        request, clock = Request(seconds=seconds), Clock(watch, stop)
        return self._search(methods.tabulate, request, position, clock, threads, interpret, None)

    def prepare(
        self,
        position: Position[Any],
        *,
        method: Method | None = None,
        estimate: Estimate | None = None,
    ) -> bool:
        """Compile or load a game's code now, so that no later search has to wait for it.

        It says whether that could be done. If not, the reason is logged.
        """
        if is_over(position) or is_interpreted(position) or not can_compile():
            return False
        players = players_of(position, estimate)
        if method == "paranoid" and players:
            return self.prepare(paranoid(position, estimate), method="expectiminimax")
        from .tables import making

        game = self._game(position, estimate, players)
        game.start_afresh_for(position)
        try:
            for algorithm in methods.algorithms_for(game, Request(method).checked().method):
                game.compile(algorithm, position)  # type: ignore[arg-type]
            making.load_cached(self._memory.library, game, position)
        except CompileError as error:
            game.decline(str(error))
            return False
        return True

    def forget(self) -> None:
        """Empty the tables that are kept from call to call, and free their memory."""
        self._memory.forget()

    def _game(self, position: Any, estimate: Estimate | None, players: int) -> Game:
        which = type(position), estimate, players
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
        work: Callable[[Searcher, Request], T],
        request: Request,
        position: Any,
        clock: Clock,
        threads: int | None,
        interpret: bool,
        estimate: Estimate | None,
    ) -> T:
        check_callbacks(estimate, clock.watch, clock.stop)
        # More threads than cores would only take turns with the clock.
        threads = min(threads or self.threads or MAX_THREADS, cores())
        headcount = Headcount(self._likely_players(position, estimate, request))
        while True:
            if request.method == "paranoid" and headcount.players:
                position, estimate, headcount = paranoid(position, estimate), None, Headcount(0)
            game = self._game(position, estimate, headcount.players)
            try:
                with Searcher(game, position, self._memory, clock, threads, interpret) as searcher:
                    return work(searcher, request)
            except NewClass as met:  # whose hooks may differ, so the search starts again
                game.meet(met.kind)
            except NotZeroSumError as finding:  # and so it does with another number of payoffs
                headcount.revise(finding)

    def _likely_players(self, position: Any, estimate: Estimate | None, request: Request) -> int:
        """How many payoffs to expect. A wrong guess costs a fresh start, or a compile."""
        if request.method in (None, "maxn", "mcts"):
            for kind, _, players in reversed(list(self._games)):
                if kind is type(position):
                    return players and players_of(position, estimate)
        elif (type(position), estimate, 0) in self._games:
            return 0
        return players_of(position, estimate) if is_compiled(position) else 0


DEFAULT = Engine()
best_move, analyze, solve = DEFAULT.best_move, DEFAULT.analyze, DEFAULT.solve
tabulate, prepare, forget = DEFAULT.tabulate, DEFAULT.prepare, DEFAULT.forget
