"""One call's time and nodes, and the news that its watcher gets."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event
from time import perf_counter

from .results import Progress, Watcher
from .scores import meaning

REPORT_EVERY = 0.2  # seconds
HUNG = 2.0  # seconds past the limit, by which machine code with little to do must be in a loop


class Clock:
    def __init__(self, watch: Watcher | None = None, stop: Event | None = None) -> None:
        self.watch, self.stop = watch, stop
        self.started = perf_counter()
        self.limit = self.hung_at = math.inf  # in seconds since then
        self.nodes = 0
        self._news: tuple[int, object, float | None, int | None, bool] = 0, None, None, None, False
        self._next_report = REPORT_EVERY

    def elapsed(self) -> float:
        return perf_counter() - self.started

    def left(self) -> float:
        return -1.0 if self.stop and self.stop.is_set() else self.limit - self.elapsed()

    def has_expired(self) -> bool:
        return self.left() <= 0

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Leave out the time that something takes."""
        before = perf_counter()
        yield
        self.started += perf_counter() - before

    @contextmanager
    def until(self, seconds: float) -> Iterator[None]:
        """Have another limit for a while."""
        limit, self.limit = self.limit, seconds
        try:
            yield
        finally:
            self.limit = limit

    @contextmanager
    def at_least(self, seconds: float) -> Iterator[None]:
        """Allow some seconds from now, whatever the limit, and even if it is told to stop."""
        stop, self.stop = self.stop, None
        try:
            with self.until(max(self.limit, self.elapsed() + seconds)):
                yield
        finally:
            self.stop = stop

    @contextmanager
    def unlimited(self) -> Iterator[None]:
        """Let something short finish, however little time there is."""
        self.hung_at = max(self.limit, self.elapsed()) + HUNG
        try:
            with self.at_least(math.inf):
                yield
        finally:
            self.hung_at = math.inf

    def announce(self, depth: int, move: object, score: int, exact: bool) -> None:
        """Tell the watcher of a new best move."""
        self._news = depth, move, *meaning(score), exact
        self._report(0)

    def tick(self, running_nodes: int) -> None:
        """Tell the watcher how a search is going, if it has not heard for a while."""
        if self.watch and self.elapsed() >= self._next_report:
            self._report(running_nodes)

    def _report(self, running_nodes: int) -> None:
        if self.watch:
            self.watch(Progress(*self._news, self.nodes + running_nodes, self.elapsed()))
            self._next_report = self.elapsed() + REPORT_EVERY
