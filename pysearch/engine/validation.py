"""Refusing, before any search, a request or a game that would give a wrong answer."""

from collections.abc import Sized
from copy import deepcopy
from typing import Any

from pysearch.compiler.keys import Opaque, frozen

from .backends.hooks import SAME_POSITION, AnyPosition, is_immutable
from .errors import GameError, LimitError
from .protocol import MAX_PLIES

MAX_THREADS = 256
LEAST_MEMORY = 1 << 20
TRIED_MOVES = 3


def check_limits(
    depth: Any = None, seconds: Any = None, threads: Any = None, memory: Any = None
) -> None:
    if depth is not None and not (hasattr(depth, "__index__") and 1 <= depth <= MAX_PLIES):
        raise LimitError(f"depth must be a whole number from 1 to {MAX_PLIES}, not {depth!r}")
    if seconds is not None and not (hasattr(seconds, "__float__") and seconds > 0):
        raise LimitError(f"seconds must be a number above 0, not {seconds!r}")
    if threads is not None and not (hasattr(threads, "__index__") and 1 <= threads <= MAX_THREADS):
        raise LimitError(f"threads must be a whole number from 1 to {MAX_THREADS}, not {threads!r}")
    if memory is not None and not (hasattr(memory, "__index__") and memory >= LEAST_MEMORY):
        raise LimitError(f"memory must be a whole number of bytes, 2**20 or more, not {memory!r}")


def check_callbacks(estimate: object, watch: object, stop: object) -> None:
    for name, function in ("estimate", estimate), ("watch", watch):
        if function is not None and not callable(function):
            raise LimitError(f"{name} must be a function, not {function!r}")
    if stop is not None and not hasattr(stop, "is_set"):
        raise LimitError(f"stop must be a threading.Event, not {stop!r}")


def is_over(position: Any) -> bool:
    """Whether the game is over, once it is seen to be a game."""
    if isinstance(position, type):
        raise GameError(f"{position.__name__} is a class: call it to make a position")
    name = type(position).__name__
    for method in "turn", "moves", "play", "result":
        if not callable(getattr(position, method, None)):
            found = (
                f"but {name}.{method} is not one"
                if hasattr(position, method)
                else f"which {name} lacks"
            )
            raise GameError(f"a position needs a method {method}(), {found}")
    moves = position.moves()
    if not isinstance(moves, Sized):
        raise GameError(f"{name}.moves() must return a list, not a {type(moves).__name__}")
    return len(moves) == 0


def check_play(position: AnyPosition) -> None:
    """Try some moves on a copy, so that a `play` that changes its position harms nothing."""
    try:
        trial = deepcopy(position)
    except Exception:  # the search itself still notices a play that returns its own position
        return
    before = _appearance(trial)
    is_steady = before == _appearance(trial)
    for move in list(trial.moves())[:TRIED_MOVES]:
        child = trial.play(move)
        is_same = child is trial and not is_immutable(type(trial))
        if is_same or (is_steady and _appearance(trial) != before):
            raise GameError(SAME_POSITION)
        _check_class(type(position), type(child))


def _appearance(position: AnyPosition) -> object:
    moves = position.moves()
    try:
        return position.turn(), frozenset(map(frozen, moves))
    except Opaque:
        return position.turn(), len(moves)


def _check_class(kind: type, child: type) -> None:
    """Refuse a subclass that its own moves would lose, unless it is a phase with other rules."""
    if kind is child or not issubclass(kind, child):
        return
    own = {name for base in kind.__mro__ if base not in child.__mro__ for name in vars(base)}
    overridden = {name for name in own if not name.startswith("__") and hasattr(child, name)}
    overridden -= {"_abc_impl", "_is_protocol", "_pysearch_compiled"}  # which others have set
    lost = sorted(name for name in own if not name.startswith("_") or name in overridden)
    if lost and own.isdisjoint({"turn", "moves", "play"}):
        raise GameError(
            f"{kind.__name__}.{lost[0]} would be ignored, since play() returns a {child.__name__}; "
            f"in play(), write type(self)(…) in place of {child.__name__}(…)"
        )
