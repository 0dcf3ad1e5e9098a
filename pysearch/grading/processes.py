"""Starting, measuring and ending processes, by means that Linux, macOS and Windows all have."""

import multiprocessing
import sys
from contextlib import suppress
from typing import Any, NamedTuple

import psutil


class Limits(NamedTuple):
    """What one submission may use."""

    seconds: float  # of processor time
    megabytes: int
    depth: int = 1000  # of calls; endless recursion takes time in proportion


def context() -> Any:
    """Forking saves each submission the start of Python, but only Linux forks safely."""
    chosen = multiprocessing.get_start_method(allow_none=True)
    return multiprocessing.get_context(chosen or ("fork" if sys.platform == "linux" else "spawn"))


class Meter:
    """What a process has used since the meter was made."""

    def __init__(self, pid: int) -> None:
        self._process = psutil.Process(pid)
        self._start = self._used = (0.0, 0.0)
        self._start = self.read()

    def read(self) -> tuple[float, float]:
        """Seconds and megabytes."""
        with suppress(psutil.Error):  # it has just ended, which its pipe is about to say
            times, memory = self._process.cpu_times(), self._process.memory_info()
            seconds, megabytes = self._start
            self._used = times.user + times.system - seconds, memory.rss / 2**20 - megabytes
        return self._used


def kill_workers() -> None:
    """End the processes that `multiprocessing` started here, and those that they started."""
    for worker in multiprocessing.active_children():
        with suppress(psutil.Error):
            process = psutil.Process(worker.pid)
            process.suspend()  # so that it starts no more
            for child in process.children(recursive=True):
                with suppress(psutil.Error):
                    child.kill()
        worker.kill()
