"""Solving many positions on any executor, in order and in bounded memory.

An easy position takes less time to solve than to send, so they travel in batches. A batch that
turns out to be slow comes back early with what it has finished, and the rest is sent out again.
"""

from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass
from functools import partial
from heapq import heappop, heappush
from time import perf_counter
from typing import Any, TypeVar
from uuid import uuid4

from .api import solve
from .errors import LimitError
from .protocol import Move, Position
from .results import Method, Solution, Watcher

Result = TypeVar("Result")
Task = Callable[[Any, Watcher | None], Result]
"""Work on one item. It passes the watcher to its search, which lets a batch call the search off."""

BATCH_SECONDS = 0.05
LARGEST_BATCH = 2048
USUAL_WORKERS = 32  # for an executor that does not say how many it has
PATIENCE = 0.1  # the longest wait in seconds, as Windows delivers no Ctrl-C during one

PAUSE = object()
"""In place of an item: the next may be long in coming, so give every result before reading on."""


def solve_all(
    positions: Iterable[Position[Move]],
    executor: Executor | None = None,
    *,
    seconds: float | None = None,
    method: Method | None = None,
    plies: bool = True,
    threads: int | None = None,
    workers: int | None = None,
) -> Generator[Solution[Move], None, None]:
    """Each position's solution, in order, as soon as it and those before it are known.

    `solve`'s options are for each position, and an executor gives each one thread by default.
    `workers` is how many tasks the executor runs at once, which matters for a large cluster.
    An error is raised in its position's turn. Closing the generator cancels the work that is left.
    """
    if executor and threads is None:
        threads = 1
    task = partial(_solve, seconds, method, plies, threads)
    return map_in_order(task, positions, executor, workers)


def _solve(
    seconds: float | None,
    method: Method | None,
    plies: bool,
    threads: int | None,
    position: Position[Move],
    watch: Watcher | None,
) -> Solution[Move]:
    return solve(position, seconds, method=method, plies=plies, threads=threads, watch=watch)


def map_in_order(
    task: Task[Result],
    items: Iterable[Any],
    executor: Executor | None,
    workers: int | None = None,
    on_wait: Callable[[], None] | None = None,
) -> Generator[Result, None, None]:
    """`task(item, watch)` for each item, in order. An item may be tried more than once.

    `on_wait` is called whenever the executor has been silent for a moment.
    """
    if workers is not None and workers < 1:
        raise LimitError(f"workers must be at least 1, not {workers!r}")
    if executor is None:
        return (task(item, None) for item in items if item is not PAUSE)
    # The standard pools tell their size only through this attribute.
    width = workers or getattr(executor, "_max_workers", USUAL_WORKERS)
    return Pipeline(task, iter(items), executor, width).results(on_wait)


class CalledOff(Exception):
    """A search was stopped, as nobody wants it or it was keeping the rest of its batch waiting."""


@dataclass
class Order:
    """What to do to each item. Threads share it and see it withdrawn. Processes get a copy."""

    task: Task[Any]
    withdrawn: bool = False

    def fill(self, batch: list[Any], ticket: str) -> tuple[list[Any], float]:
        """The results of a batch's quick items, up to the first that is not, and their time.

        The ticket makes each call unique. Dask takes equal calls for one task, so that cancelling
        either would cancel both.
        """
        results: list[Any] = []
        alone = len(batch) == 1

        def watch(_: object) -> None:  # only a search that runs long reports to its watcher
            if self.withdrawn or not alone:
                raise CalledOff

        task, started = self.task, perf_counter()
        deadline = started + 2 * BATCH_SECONDS
        try:
            for item in batch:
                results.append(task(item, watch))
                if perf_counter() > deadline:
                    break
        except Exception:
            if alone:  # otherwise the item is sent again by itself
                raise
        return results, perf_counter() - started


class Pipeline:
    """Batches on their way through an executor. Each is known by the number of its first item."""

    def __init__(
        self, task: Task[Any], items: Iterator[Any], executor: Executor, workers: int
    ) -> None:
        self.order, self.items, self.executor = Order(task), items, executor
        self.slots = 2 * workers  # so that a worker's next batch is there when it wants it
        self.size = 1
        self.read = self.given = 0
        self.paused = self.exhausted = False
        self.failure: Exception | None = None
        self.unsent: list[tuple[int, list[Any]]] = []  # a heap
        self.running: dict[Future[Any], tuple[int, list[Any]]] = {}
        self.finished: dict[int, Future[Any]] = {}

    def results(self, on_wait: Callable[[], None] | None) -> Generator[Any, None, None]:
        try:
            while self.given < self.read or not self.exhausted:
                sent = len(self.running) < self.slots and self.send()
                waited_for = len(self.running)
                self.collect(0 if sent else PATIENCE)
                if on_wait and not sent and len(self.running) == waited_for > 0:
                    on_wait()
                yield from self.deliver()
            if self.failure:
                raise self.failure
        except KeyboardInterrupt:
            self.collect(0)
            yield from self.deliver()
            raise
        finally:
            self.order.withdrawn = True
            for future in self.running:
                future.cancel()

    def send(self) -> bool:
        """Submit the earliest items that are not under way, and say whether there were any."""
        start, items = heappop(self.unsent) if self.unsent else (self.read, self.fetch())
        if batch := items[: self.size]:
            self.running[self.executor.submit(self.order.fill, batch, uuid4().hex)] = start, batch
            self.put_back(start + len(batch), items[len(batch) :])
        return bool(batch)

    def put_back(self, start: int, items: list[Any]) -> None:
        if items:
            heappush(self.unsent, (start, items))

    def fetch(self) -> list[Any]:
        """The next batch of new items, unless too many results are waiting behind a slow one."""
        held = self.read - self.given
        if self.exhausted or (self.paused and held) or held >= self.slots * LARGEST_BATCH:
            return []
        batch, deadline, self.paused = [], perf_counter() + BATCH_SECONDS, False
        try:
            for item in self.items:
                if item is PAUSE:
                    self.paused = True
                    break
                batch.append(item)
                if len(batch) == self.size or perf_counter() > deadline:
                    break
            else:
                self.exhausted = True
        except Exception as error:  # it is raised after the results of the items before it
            self.failure, self.exhausted = error, True
        self.read += len(batch)
        return batch

    def collect(self, timeout: float) -> None:
        """Take in the batches that have come back, and size the next by how long they took."""
        for future in wait(self.running, timeout, FIRST_COMPLETED).done:
            start, batch = self.running.pop(future)
            if future.exception():
                self.finished[start] = future
                continue
            results, seconds = future.result()
            if done := len(results):
                self.finished[start] = future
            self.put_back(start + done, batch[done : done + 1])  # it may be slow, so it goes alone
            self.put_back(start + done + 1, batch[done + 1 :])
            fitting = int(done * BATCH_SECONDS / max(seconds, 1e-9))
            self.size = max(1, min(fitting, 4 * len(batch), LARGEST_BATCH))

    def deliver(self) -> Iterator[Any]:
        while future := self.finished.pop(self.given, None):
            results, _ = future.result()
            self.given += len(results)
            yield from results
