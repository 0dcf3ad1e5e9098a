"""The tables that an engine keeps from call to call, and what calls borrow, within one bound."""

from collections.abc import Callable
from functools import partial
from threading import Lock
from typing import TYPE_CHECKING, Any

from pysearch.parallel import cores

from .algorithms.mcts import mcts
from .algorithms.solver import solver
from .backends.interface import Algorithm
from .game import Game
from .library import Library
from .results import Solution

if TYPE_CHECKING:
    from .backends.native.machine import Tables

DEFAULT_BYTES = 1 << 30
SOLVER_BYTES, SEARCH_BYTES = 128 << 20, 32 << 20  # a table's size, unless the bound was chosen
SMALL_BYTES = 2 << 20  # each thread's own table, in a game with `nearly_over`


class Memory:
    """Those that have gone unused for longest make room. A search under way keeps its own."""

    def __init__(self, limit: int | None) -> None:
        self.limit, self._is_chosen = limit or DEFAULT_BYTES, limit is not None
        self._kept: dict[tuple[Game, Algorithm], tuple[Tables, int]] = {}
        self._loans: dict[object, int] = {}
        self._lender: Callable[[int], object] | None = None
        self._lock = Lock()
        self.library = Library()
        self.easy_solvers: dict[type, Callable[[Any], Solution[Any] | None]] = {}

    def used(self) -> int:
        kept = sum(size for _, size in self._kept.values())
        return kept + sum(self._loans.values()) + self.library.size()

    def lend(self, borrower: object, size: int) -> int:
        """Make room for some bytes, and give how many there are after the other loans."""
        with self._lock:
            size = min(size, self.limit - sum(self._loans.values()))
            self._make_room(size)
            self._loans[borrower] = self._loans.get(borrower, 0) + size
        return size

    def repay(self, borrower: object) -> None:
        with self._lock:
            self._loans.pop(borrower, None)

    def apart(self, borrower: object) -> "Memory":
        """A memory for tables that no other call may see, which borrows their room from this."""
        memory = Memory(self.limit if self._is_chosen else None)
        memory._lender = partial(self.lend, borrower)
        return memory

    def tables(self, game: Game, algorithm: Algorithm) -> "Tables":
        """The tables of one algorithm for a game's present rules."""
        from .backends.native.machine import Tables

        assert game.native
        with self._lock:
            found = self._kept.pop((game, algorithm), None)
            if not found or found[0].game is not game.native:
                usual = SOLVER_BYTES if algorithm is solver else SEARCH_BYTES
                small = min(SMALL_BYTES, self.limit // 64 // cores()) * game.traits.has_nearly_over
                size = self.limit // 2 if self._is_chosen else usual
                if algorithm is mcts:  # which has only its threads' states to keep
                    size = small = 0
                # A class of the same name is most likely what a notebook's cell defined last time.
                self._drop(lambda old: old.kind is not game.kind and _name(old) == _name(game))
                self._make_room(size + small * cores())
                if self._lender:
                    self._lender(size + small * cores())
                found = Tables(game.native, size, small), size + small * cores()
            self._kept[game, algorithm] = found
        return found[0]

    def _make_room(self, size: int) -> None:
        while self._kept and self.used() + size > self.limit:
            oldest, _ = key = next(iter(self._kept))
            del self._kept[key]
            self.easy_solvers.pop(oldest.kind, None)
        if self.used() + size > self.limit:
            self.library.forget()

    def forget(self, game: Game | None = None) -> None:
        """Free a game's tables, or all of them."""
        with self._lock:
            self._drop(lambda old: game in (None, old))
        if not game:
            self.library.forget()

    def forget_searches(self) -> None:
        """Free all but the endgame tables."""
        with self._lock:
            self._drop(lambda old: True)

    def _drop(self, is_unwanted: Callable[[Game], bool]) -> None:
        for game, algorithm in list(self._kept):
            if is_unwanted(game):
                del self._kept[game, algorithm]
                self.easy_solvers.pop(game.kind, None)


def _name(game: Game) -> tuple[str, str]:
    return game.kind.__module__, game.kind.__qualname__
