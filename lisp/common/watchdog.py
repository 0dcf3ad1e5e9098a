"""Stopping a runaway recursion that would take all memory, or minutes, to reach the depth limit.

One whose argument grows at each call costs the square of its depth. Counting calls would slow every
program, so a thread looks now and then instead, and raises an error in any that has run away.
"""

import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

Result = TypeVar("Result")

INTERVAL = 0.2  # seconds between looks
DEEP, MEMORY = 2_000, 1 << 30  # frames, and the bytes that a recursion may take on past them
VERY_DEEP, SECONDS = 10_000, 5  # frames, and the time for which it may only go deeper past them


@dataclass
class Descent:
    """What the earlier looks at one thread saw."""

    depth: int = 0
    memory: int = 0  # in use when it became deep
    since: float = 0  # the processor time at which it was last no deeper, or not very deep

    def is_runaway(self, depth: int) -> bool:
        before, self.depth = self.depth, depth
        if depth <= before or before < VERY_DEEP:
            self.since = time.process_time()
        if depth < DEEP:
            return False
        import psutil  # here, since few programs get so far

        memory = psutil.Process().memory_info().rss
        if before < DEEP:
            self.memory = memory
        is_greedy = depth > before and memory - self.memory > MEMORY
        return is_greedy or time.process_time() - self.since > SECONDS


_watched: dict[int, Descent] = {}
_watchdog = threading.Thread()
_lock = threading.Lock()


def watched(run: Callable[[], Result]) -> Result:
    """Call a function under the watchdog's eye."""
    global _watchdog
    if (thread := threading.get_ident()) in _watched:
        return run()
    with _lock:
        _watched[thread] = Descent()
        if not _watchdog.is_alive():
            _watchdog = threading.Thread(target=_patrol, name="Lisp watchdog", daemon=True)
            _watchdog.start()
    try:
        return run()
    finally:
        del _watched[thread]


def _patrol() -> None:
    global _watchdog
    while True:
        time.sleep(INTERVAL)
        with _lock:
            if not _watched:
                _watchdog = threading.Thread()
                return
        for thread, descent in [*_watched.items()]:
            if descent.is_runaway(_depth(thread)) and _watched.get(thread) is descent:
                descent.depth = 0
                _interrupt(thread)


def _depth(thread: int) -> int:
    depth, frame = 0, sys._current_frames().get(thread)
    while frame:
        depth, frame = depth + 1, frame.f_back
    return depth


def _interrupt(thread: int) -> None:
    from ctypes import c_ulong, py_object, pythonapi

    pythonapi.PyThreadState_SetAsyncExc(c_ulong(thread), py_object(RecursionError))
