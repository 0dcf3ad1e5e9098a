"""Stopping a runaway recursion that would take all memory, or minutes, to reach the depth limit.

One whose argument grows at each call costs the square of its depth. So a compiled function that
calls others starts by testing an alarm, and if that is set, the watchdog looks at how deep the
program is. The garbage collector sets the alarm, and so does a timer where Python has threads.
"""

import gc
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType

from lisp.common.runtime.data import Value
from lisp.common.runtime.recursion_limit import YOUNG_OBJECTS

ALARM = "Alarm"  # a global of compiled code: None, or a function to call
INTERVAL = 0.2  # seconds between the timer's alarms
DEEP, MEMORY = 2_000, 1 << 30  # frames, and the bytes that a recursion may take on past them
VERY_DEEP, SECONDS = 10_000, 5  # frames, and the time for which it may only go deeper past them
_CONS_BYTES = 88


class Watchdog:
    """Remembers what the earlier looks at one program saw."""

    def __init__(self, globals: dict[str, Value]) -> None:
        self._globals = globals
        self._depth = self._conses = 0
        self._since = 0.0  # the processor time at which it was last no deeper, or not very deep

    @contextmanager
    def watching(self) -> Iterator[None]:
        if self in _watched:
            yield
            return
        self._depth = 0
        gc.callbacks.append(self.set_alarm)
        _watched.add(self)
        try:
            _start_timer()
            yield
        finally:
            _watched.remove(self)
            gc.callbacks.remove(self.set_alarm)

    def set_alarm(self, *_: object) -> None:
        self._globals[ALARM] = self._look

    def _look(self) -> None:
        before, self._depth = self._depth, _frames()
        self._globals[ALARM] = None
        collections = sum(generation["collections"] for generation in gc.get_stats())
        conses = collections * YOUNG_OBJECTS + gc.get_count()[0]
        if self._depth <= before or before < DEEP:
            self._conses = conses
        if self._depth <= before or before < VERY_DEEP:
            self._since = time.process_time()
        is_greedy = (conses - self._conses) * _CONS_BYTES > MEMORY
        if is_greedy or time.process_time() - self._since > SECONDS:
            self._depth = 0
            raise RecursionError


def _frames() -> int:
    frame: FrameType | None = sys._getframe()
    depth = 0
    while frame:
        depth, frame = depth + 1, frame.f_back
    return depth


_watched: set[Watchdog] = set()
_timer: threading.Thread | None = None
_lock = threading.Lock()


def _start_timer() -> None:
    global _timer
    with _lock, suppress(RuntimeError):  # a browser has no threads
        if not (_timer and _timer.is_alive()):
            _timer = threading.Thread(target=_tick, name="Lisp watchdog", daemon=True)
            _timer.start()


def _tick() -> None:
    global _timer
    while True:
        time.sleep(INTERVAL)
        with _lock:
            if not _watched:
                _timer = None
                return
        for watchdog in [*_watched]:
            watchdog.set_alarm()
