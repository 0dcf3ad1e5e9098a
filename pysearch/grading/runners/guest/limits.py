"""The limits that a submission's process keeps on itself: time, memory and output."""

import io
import math
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from time import process_time, sleep
from types import FrameType
from typing import NamedTuple, TypeAlias

Spot: TypeAlias = tuple[str, int]  # a file's name, and an offset in its text

FLOOD = 100_000_000  # characters
SAMPLES = 12  # of the stack, to find the line on which a program is stuck
PYTHONS_OWN = 32 << 20  # bytes of data, where the system does not say


class Limits(NamedTuple):
    """What one submission may use."""

    seconds: float = 10  # of processor time
    megabytes: int = 512
    depth: int = 1000  # of calls; endless recursion takes time in proportion


class Overtime(BaseException):
    """Stops a program. It is not an `Exception`, so that the program's handlers let it pass."""

    def __init__(self, spot: Spot | None) -> None:
        self.spot = spot


class Flood(BaseException):
    """A program has printed more than anyone could mean to."""


class Sink(io.TextIOBase):
    """An output stream that only counts."""

    total = 0

    def write(self, text: str) -> int:
        self.total += len(text)
        if self.total > FLOOD:
            raise Flood
        return len(text)


class Timer:
    """Stops the running program once a deadline has passed. It acts when a signal arrives."""

    def __init__(self, locate: Callable[[FrameType], Spot | None]) -> None:
        self.clock: Callable[[], float] = process_time
        self.armed = False  # true while the program's own code runs
        self._locate = locate
        self.start(math.inf)

    def start(self, seconds: float, samples: int = SAMPLES) -> None:
        self.deadline = self.clock() + seconds
        self._stuck: dict[FrameType, Spot] = {}
        self._samples, self._enough = 0, samples

    @property
    def left(self) -> float:
        return self.deadline - self.clock()

    def on_signal(self, number: int, frame: FrameType | None) -> None:
        """Sample the stack a few times, and then stop at the deepest call that did not return."""
        if not self.armed or self.left > 0:
            return
        frames = []
        while frame:
            frames.append(frame)
            frame = frame.f_back
        stuck = {}
        for each in frames:
            if (each in self._stuck or not self._samples) and (spot := self._locate(each)):
                # A loop may span lines. Its first is the one to give, so that the verdict repeats.
                stuck[each] = min(spot, self._stuck.get(each, spot))
        self._stuck, self._samples = stuck, self._samples + 1
        if self._samples >= self._enough:
            raise Overtime(next(iter(stuck.values()), None))

    def keep_ticking(self) -> None:
        """Have a thread send the signals, and end this process if its parent goes."""
        signal.signal(signal.SIGINT, self.on_signal)
        parent = os.getppid()

        def tick() -> None:
            while os.getppid() == parent:
                with suppress(MemoryError):
                    if late := self.armed and self.left <= 0:
                        signal.raise_signal(signal.SIGINT)
                    sleep(0.001 if late else 0.02)
            os._exit(1)

        threading.Thread(target=tick, daemon=True).start()


def limit_memory(megabytes: int) -> None:
    """Make an allocation fail that would take this process so far past its present size."""
    with suppress(ImportError, ValueError, OSError):  # then only the grader's meter keeps the limit
        import resource

        used = PYTHONS_OWN
        with suppress(OSError), open("/proc/self/statm") as status:
            used = int(status.read().split()[5]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_DATA, (used + (megabytes << 20),) * 2)
