"""The threads on which machine code runs, while the caller watches the clock and Ctrl-C."""

import threading
from collections.abc import Callable
from queue import Empty, SimpleQueue

STACK_BYTES = 16 << 20

Job = Callable[[], object]


class ThreadPool:
    """Threads that are started as they are needed, and last until it is closed."""

    def __init__(self) -> None:
        self._threads: list[tuple[threading.Thread, SimpleQueue[Job | None]]] = []
        self._finished: SimpleQueue[None] = SimpleQueue()
        self._running = 0

    def start(self, jobs: list[Job]) -> None:
        """Begin each job on a thread of its own. A job must not raise."""
        while len(self._threads) < len(jobs):
            self._grow()
        for job, (_, inbox) in zip(jobs, self._threads, strict=False):
            self._running += 1
            inbox.put(job)

    def wait(self, seconds: float) -> bool:
        """Wait for the jobs to end, and say whether they all have."""
        try:
            while self._running:
                self._finished.get(timeout=max(seconds, 0))
                self._running -= 1
        except Empty:
            return False
        return True

    def close(self) -> None:
        """Wait for any job that is still running, and end the threads."""
        for _, inbox in self._threads:
            inbox.put(None)
        for thread, _ in self._threads:
            thread.join()

    def _grow(self) -> None:
        inbox: SimpleQueue[Job | None] = SimpleQueue()
        thread = threading.Thread(target=self._serve, args=[inbox], daemon=True)
        usual = threading.stack_size(STACK_BYTES)
        try:
            thread.start()
        finally:
            threading.stack_size(usual)
        self._threads.append((thread, inbox))

    def _serve(self, inbox: SimpleQueue[Job | None]) -> None:
        while job := inbox.get():
            job()
            self._finished.put(None)
