"""What a caller has asked of a search."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, Self, get_args

from ..clock import Clock
from ..errors import LimitError, OutOfTimeError
from ..protocol import MAX_HISTORY
from ..results import Method
from ..traits import has
from .paranoid import Paranoid

if TYPE_CHECKING:
    from ..tables.table import Table

METHODS: tuple[Method, ...] = get_args(Method)
DEFAULT_SECONDS = 1.0
MAX_SIMULATIONS = 10**15


class Request(NamedTuple):
    method: Method | None = None
    depth: int | None = None
    seconds: float | None = None
    simulations: int | None = None
    seed: int | None = None
    history: tuple[object, ...] = ()
    plies: bool = True
    table: "Table[Any] | None" = None

    def checked(self) -> Self:
        """The same, with the method that its options imply. Raises LimitError if they clash."""
        method, count = self.method, self.simulations
        if method is not None and method not in METHODS:
            raise LimitError(f"method must be one of {', '.join(METHODS)}, not {method!r}")
        if count is not None:
            if not (hasattr(count, "__index__") and 1 <= count <= MAX_SIMULATIONS):
                raise LimitError(
                    f"simulations must be a whole number from 1 to 10**15, not {count!r}"
                )
            if method not in (None, "mcts"):
                raise LimitError(f"simulations are for the method mcts, not {method}")
            self = self._replace(method="mcts", simulations=int(count))
        if self.method == "mcts" and self.depth is not None:
            raise LimitError("Monte Carlo search has no depth; give it seconds or simulations")
        return self


def limited(request: Request) -> Request:
    """A checked request, with the default time if it has no limit at all."""
    has_limit = request.depth or request.seconds or request.simulations is not None
    return (request if has_limit else request._replace(seconds=DEFAULT_SECONDS)).checked()


def unsolved(clock: Clock) -> OutOfTimeError:
    spent = clock.elapsed() if clock.stop and clock.stop.is_set() else clock.limit
    return OutOfTimeError(f"the position was not solved in {spent:g} s")


def line_to(position: Any, history: Iterable[Any]) -> tuple[Any, ...]:
    """A position, after those before it that could recur."""
    kind = type(position)
    if not has(kind, "repetition_limit"):
        return (position,)
    past = list(history) or (position.earlier_positions() if has(kind, "earlier_positions") else [])
    if has(kind, "reversible_plies"):
        del past[: max(0, len(past) - position.reversible_plies())]
    if len(past) > MAX_HISTORY:
        raise LimitError(f"history must have at most {MAX_HISTORY} positions that could recur")
    if isinstance(position, Paranoid):
        past = [kind(each, position.player) for each in past]
    return *past, position
