"""The engine's public functions."""

import sys
from collections.abc import Sized
from time import perf_counter
from typing import Any, TypeVar

from .errors import (
    CompileError,
    GameError,
    GameOverError,
    LimitError,
    LineTooLongError,
    OutOfTimeError,
)
from .protocol import MAX_PLIES, Move, Position
from .results import Analysis, Solution, Watcher
from .scores import UNIT, meaning, outcome_score
from .search import TOO_LONG
from .searcher import EASY_SOLVERS, MAX_THREADS, SOLVE, Expired, Interpreter, Searcher
from .thinking import Thinker, choose, survey
from .traits import has

Game = TypeVar("Game", bound=type)

DEFAULT_SECONDS = 1.0


def best_move(
    position: Position[Move],
    depth: int | None = None,
    seconds: float | None = None,
    *,
    threads: int | None = None,
    seed: int | None = None,
    watch: Watcher | None = None,
    interpret: bool = False,
) -> Move:
    """The best move found by looking `depth` plies ahead, or in `seconds`, whichever ends first.

    Given neither, it thinks for a second. It returns sooner once it is sure, so with
    `seconds=math.inf` it plays perfectly. A `seed` picks among equally good moves, repeatably.

    A compiled game runs on one thread for each core, or on `threads` if that is fewer, unless
    `interpret` is set. `watch` gets the `Progress` after each depth, and a few times a second.
    """
    thinker = _thinker(position, depth, seconds, threads, watch, interpret)
    if thinker is None:
        raise GameOverError("the game is over, so there is no move to make")
    move: Move = choose(thinker, seed)
    return move


def analyze(
    position: Position[Move],
    depth: int | None = None,
    seconds: float | None = None,
    *,
    threads: int | None = None,
    watch: Watcher | None = None,
    interpret: bool = False,
) -> Analysis[Move]:
    """Every legal move's value, and the line of best play. The options are `best_move`'s."""
    thinker = _thinker(position, depth, seconds, threads, watch, interpret)
    if thinker is None:
        return Analysis(None, _final(position).value, [], {}, {}, [], [], 0, True, 0, 0.0)
    verdicts, best, line = survey(thinker)
    searcher = thinker.searcher
    meanings = {move: meaning(verdict.score, searcher.unit) for move, verdict in verdicts.items()}
    solved = [move for move, verdict in verdicts.items() if verdict.exact]
    # Beside a solved position's best move, an estimate that happens to be equal proves nothing.
    rivals = solved if best.depth == SOLVE and best.exact else verdicts
    exact = len(solved) == len(verdicts)
    return Analysis(
        move=best.move,
        value=meanings[best.move][0],
        best=[move for move in rivals if verdicts[move].score == best.score],
        values={move: value for move, (value, _) in meanings.items()},
        plies={move: plies for move, (_, plies) in meanings.items() if plies is not None},
        solved=solved,
        line=line,
        depth=depth if seconds is None and depth else max(thinker.depth, len(line)),
        exact=exact,
        nodes=searcher.nodes,
        seconds=perf_counter() - searcher.started,
    )


def solve(
    position: Position[Move],
    seconds: float | None = None,
    *,
    threads: int | None = None,
    watch: Watcher | None = None,
    interpret: bool = False,
) -> Solution[Move]:
    """The exact value for the player to move, a best move, and the plies to the win or loss.

    Raises OutOfTimeError if the `seconds` run out, RepetitionError if a position repeats within a
    line, and LineTooLongError if a line runs past MAX_PLIES. The options are `best_move`'s.
    """
    if seconds is not None or threads not in (None, 1):  # an easy position takes less than this
        _check_limits(None, seconds, threads)
    spent: Any = 0, 0.0
    if seconds is None and not interpret and (solve_easy := EASY_SOLVERS.get(type(position))):
        spent = solve_easy(position)
        if type(spent) is Solution:
            return spent
    if _is_over(position):
        return _final(position)
    searcher = _searcher(position, threads, watch, interpret)
    searcher.prepare(position, True)
    searcher.nodes, searcher.started = spent[0], searcher.started - spent[1]
    if seconds is not None:
        searcher.deadline = searcher.started + seconds
    try:
        score, move, _ = searcher.run(position, SOLVE, -searcher.infinity, searcher.infinity, 0)
    except Expired:
        raise OutOfTimeError(f"the position was not solved in {seconds:g} s") from None
    value, plies = meaning(score, searcher.unit)
    if plies and plies > MAX_PLIES:
        raise LineTooLongError(TOO_LONG)
    return Solution(value, move, plies, searcher.nodes, perf_counter() - searcher.started)


def compiled(game: Game) -> Game:
    """Have a game searched as machine code. It must be a NamedTuple of integers.

    The class is unchanged, and still runs as Python. It is compiled when it is first searched.
    """
    fields = getattr(game, "_fields", ())
    if not (isinstance(game, type) and issubclass(game, tuple) and fields):
        raise CompileError(f"@compiled needs a NamedTuple of integers, which {game!r} is not")
    game._pysearch_compiled = True  # type: ignore[attr-defined]
    return game


def is_compiled(position: object) -> bool:
    """Whether a position's class is `@compiled`."""
    return hasattr(type(position), "_pysearch_compiled")


def prepare(position: Position[Any]) -> None:
    """Compile or load a game's code now, so that no later search has to wait for it."""
    if not _is_over(position):
        for solving in False, True:
            _searcher(position, None, None, False).prepare(position, solving)


def forget() -> None:
    """Empty the tables that compiled games keep from call to call, and free their memory."""
    if running := sys.modules.get(f"{__package__}.native.running"):
        for machine in list(running.MACHINES.values()):
            machine.forget()


def call_compiled(position: Any, method: str, *arguments: int) -> Any:
    """Run one method of a compiled game as machine code, to compare with what Python gives."""
    from .native.compiling import check_fields, compile_method

    check_fields(position)
    game: type = type(position)
    return compile_method(game, method, len(arguments))(position, *arguments)


def _thinker(
    position: Any,
    depth: int | None,
    seconds: float | None,
    threads: int | None,
    watch: Watcher | None,
    interpret: bool,
) -> Thinker | None:
    _check_limits(depth, seconds, threads)
    if _is_over(position):
        return None
    if depth is None and seconds is None:
        seconds = DEFAULT_SECONDS
    return Thinker(_searcher(position, threads, watch, interpret), position, depth, seconds)


def _searcher(
    position: Any, threads: int | None, watch: Watcher | None, interpret: bool
) -> Searcher:
    if is_compiled(position) and not interpret:
        from .native.running import Runner

        return Runner(threads, watch)
    try:
        hash(position.key() if has(type(position), "key") else position)
    except TypeError as error:
        name = type(position).__name__
        raise GameError(f"a {name} must be hashable, or have a key() that is: {error}") from error
    return Interpreter(threads, watch)


def _is_over(position: Any) -> bool:
    """Whether the game is over, once it is seen to be a game."""
    if isinstance(position, type):
        raise GameError(f"{position.__name__} is a class: call it to make a position")
    name = type(position).__name__
    for method in "turn", "moves", "play", "result":
        if not callable(getattr(position, method, None)):
            raise GameError(f"a position needs a method {method}(), which {name} lacks")
    if position.turn() not in (0, 1):
        raise GameError(f"{name}.turn() must return 0 or 1, not {position.turn()!r}")
    moves = position.moves()
    if not isinstance(moves, Sized):
        raise GameError(f"{name}.moves() must return a list, not a {type(moves).__name__}")
    return len(moves) == 0


def _final(position: Any) -> Solution[Any]:
    score = outcome_score(position.result(), 0)
    value, plies = meaning(-score if position.turn() else score, UNIT)
    return Solution(value, None, plies, 0, 0.0)


def _check_limits(depth: int | None, seconds: float | None, threads: int | None) -> None:
    if depth is not None and not (hasattr(depth, "__index__") and 1 <= depth <= MAX_PLIES):
        raise LimitError(f"depth must be a whole number from 1 to {MAX_PLIES}, not {depth!r}")
    if seconds is not None and not (hasattr(seconds, "__float__") and seconds > 0):
        raise LimitError(f"seconds must be a number above 0, not {seconds!r}")
    if threads is not None and not (hasattr(threads, "__index__") and 1 <= threads <= MAX_THREADS):
        raise LimitError(f"threads must be a whole number from 1 to {MAX_THREADS}, not {threads!r}")
