"""One call's searches: what the interpreted and the compiled engine have in common."""

import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import lru_cache
from time import perf_counter
from typing import Any

from . import scores
from .ordering import pick_child
from .protocol import MAX_PLIES
from .results import Progress, Watcher
from .search import search_root
from .specialising import Copier
from .traits import flags
from .worker import Worker

SOLVE = -1  # in place of a depth
MAX_THREADS = 256
REPORT_EVERY = 0.2  # seconds

# For each compiled game whose solver is loaded: a way to it that skips all the preliminaries.
EASY_SOLVERS: dict[type, Callable[[Any], Any]] = {}

Found = tuple[int, Any, bool]
"""A score, a move that gets it, and whether it is free of estimates."""


class Expired(Exception):
    """The time is up. The solver may have found a move that gets at least some score."""

    def __init__(self, secured: int = -scores.INFINITY, move: Any = None) -> None:
        self.secured, self.move = secured, move


class Searcher(ABC):
    """Runs searches until a deadline, counts their nodes, and keeps a watcher informed."""

    unit: int
    infinity: int

    deadline = next_report = float("inf")
    nodes = 0
    news: tuple[int, Any, int | None, bool] = (0, None, None, False)

    def __init__(self, threads: int | None, watch: Watcher | None) -> None:
        self.threads, self.watch = threads, watch
        self.started = perf_counter()
        if watch:
            self.next_report = self.started + REPORT_EVERY

    @abstractmethod
    def prepare(self, position: Any, solving: bool) -> None:
        """Get ready for one kind of search. The time that this takes is not counted."""

    @abstractmethod
    def run(self, position: Any, depth: int, low: int, high: int, ply: int) -> Found:
        """Call `search_root`, or raise Expired."""

    def report(self, running_nodes: int = 0) -> None:
        """Tell the watcher the latest news: the depth, move and score, and whether it is exact."""
        if self.watch:
            depth, move, score, exact = self.news
            value, plies = (None, None) if score is None else scores.meaning(score, self.unit)
            nodes, seconds = self.nodes + running_nodes, perf_counter() - self.started
            self.watch(Progress(depth, move, value, plies, exact, nodes, seconds))
            self.next_report = perf_counter() + REPORT_EVERY


class Interpreter(Searcher):
    """Searches as Python, on the calling thread."""

    unit, infinity = scores.UNIT, scores.INFINITY
    CHECK_EVERY = 0.01  # seconds

    def __init__(self, threads: int | None, watch: Watcher | None) -> None:
        super().__init__(threads, watch)
        self.workers: dict[bool, Worker] = {}

    def prepare(self, position: Any, solving: bool) -> None:
        """Python is always ready."""

    def run(self, position: Any, depth: int, low: int, high: int, ply: int) -> Found:
        solving = depth == SOLVE
        if solving or depth > 100:  # each ply is a call, on top of the caller's and the game's
            sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + MAX_PLIES))
        worker = self.workers.get(solving) or self.workers.setdefault(solving, Worker())
        worker.begin(self.check_clock)
        try:
            root = interpreted_root(type(position), solving)
            score, move = root(worker, position, low, high, depth, ply)
        finally:
            del worker.on_alarm  # a cycle would leave the table for the collector to free, later
            self.nodes += worker.nodes
        return score, move, worker.guesses == 0

    def check_clock(self, worker: Worker) -> None:
        now = perf_counter()
        deadline = self.deadline - sum(each.freeing_time() for each in self.workers.values())
        if now >= deadline:
            raise Expired(worker.secured, worker.secured_by)
        if now >= self.next_report:
            self.report(worker.nodes)
        worker.alarm = min(deadline, now + self.CHECK_EVERY)


def cores() -> int:
    """The processors that this process may use, which is the default number of threads."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MAX_THREADS)


def interpreted_root(game: type, solving: bool) -> Callable[..., tuple[int, Any]]:
    """The search for a game's hooks, which are read afresh as a class may have changed."""
    return specialised(tuple(flags(game, solving).items()))


@lru_cache(maxsize=256)
def specialised(traits: tuple[tuple[str, Any], ...]) -> Callable[..., tuple[int, Any]]:
    overrides = dict(traits)
    if overrides["SCREENING"]:
        overrides["next_child"] = pick_child
    root: Callable[..., tuple[int, Any]] = Copier(overrides).copy(search_root)
    return root
