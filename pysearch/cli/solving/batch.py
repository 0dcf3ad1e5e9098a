"""Where `solve` does its work on this machine: on threads, or in a process for each core."""

import multiprocessing
import sys
import time
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, closing
from functools import partial
from multiprocessing.synchronize import Event
from typing import Any

from pysearch.cli.solving.job import Job
from pysearch.cli.solving.position_file import Request, typed
from pysearch.engine import Progress, is_compiled
from pysearch.engine.bulk import PAUSE, CalledOff, map_in_order
from pysearch.engine.results import Watcher
from pysearch.errors import Error
from pysearch.parallel import MAX_PROCESSES, cores, process_pool

Answers = Generator[str, None, None]

SHORT = 0.1  # seconds a position, below which processes gain more than threads
TRIAL = 4  # the positions that it takes to tell
START_SECONDS = 0.01  # a process is started only after as much work as it costs to fork one
START_METHOD = "fork" if sys.platform == "linux" else "spawn"  # only Linux forks safely

_stop: Event  # in a worker process: set once its work is no longer wanted


def on_this_machine(job: Job, requests: Iterator[Any], watch: Watcher | None) -> Answers:
    """Long positions get all the threads, one after another. Short ones get a process each.

    So do those of a game that runs as Python, which threads cannot speed up. The work goes on
    here until the processes are ready, so a batch that ends before then has not waited for them.
    """
    # Each process would take the whole of a memory that was meant for all.
    workers = 1 if job.memory else min(job.threads or cores(), cores(), MAX_PROCESSES)
    threaded = is_compiled(job.game().start)
    busy, pool = 0.0, None
    with ExitStack() as stack:
        for done, request in enumerate(each for each in requests if each is not PAUSE):
            is_batch = done > TRIAL and busy > START_SECONDS * workers
            if not pool and workers > 1 and is_batch and (busy < SHORT * done or not threaded):
                pool = stack.enter_context(closing(JobPool(job._replace(threads=1), workers)))
            started = time.perf_counter()
            answer = job.answer(request, watch)
            busy += time.perf_counter() - started if done else 0  # the first loads the code
            yield answer
            if pool and pool.is_ready():
                yield from pool.answers(requests)


class JobPool:
    """Processes that work on one job. They never outlive this one, and leave Ctrl-C to it."""

    def __init__(self, job: Job, workers: int) -> None:
        context = multiprocessing.get_context(START_METHOD)
        self.job, self.stop = job, context.Event()
        self.pool = process_pool(workers, context, _enlist, self.stop)
        # A moment's work on the first position loads the game and its code.
        trial = job._replace(seconds=1e-3).answer
        self.trials = [self.pool.submit(trial, typed("")) for _ in range(workers)]

    def is_ready(self) -> bool:
        return all(trial.done() for trial in self.trials)

    def answers(self, requests: Iterator[Any]) -> Answers:
        try:
            yield from map_in_order(partial(_answer_unless_stopped, self.job), requests, self.pool)
        except BrokenExecutor:
            raise Error("a worker was killed, perhaps for its memory; try --threads 1") from None

    def close(self) -> None:
        self.stop.set()
        if not self.is_ready():  # they are still starting, so they have nothing to finish
            for process in multiprocessing.active_children():
                process.terminate()
        self.pool.shutdown(cancel_futures=True)


def _enlist(stop: Event) -> None:
    global _stop
    _stop = stop


def _answer_unless_stopped(job: Job, request: Request, watch: Watcher | None) -> str:
    def check(progress: Progress) -> None:
        if _stop.is_set():
            raise CalledOff
        if watch:
            watch(progress)

    return job.answer(request, check)
