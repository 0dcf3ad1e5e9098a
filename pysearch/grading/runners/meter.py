"""Watching a submission's process from outside, for when it cannot keep its own limits."""

import time
from contextlib import suppress
from importlib.util import find_spec

from pysearch.grading.faults import Fault, Trouble
from pysearch.grading.runners.guest.limits import Limits
from pysearch.grading.runners.runner import EndedError

GRACE = 3  # seconds
PYTHONS_OWN = 64  # megabytes


class Meter:
    """Processor time and memory are read through psutil. Without it, only the wait is limited.

    The process has its limit once to load and once to answer, and then some more for a diagnosis.
    """

    def __init__(self, pid: int, limits: Limits, forked: bool = False) -> None:
        self._pid, self._limits, self._forked = pid, limits, forked
        self._start = self._last_busy = time.monotonic()
        self._used = 0.0

    def enforce(self) -> None:
        """Raise `EndedError` if the process has gone too far."""
        seconds, megabytes, _ = self._limits
        used, taken, is_asleep = self._usage()
        now = time.monotonic()
        if used != self._used or not is_asleep:
            self._used, self._last_busy = used, now
        if taken > megabytes + PYTHONS_OWN:
            raise EndedError(Fault(Trouble.MEMORY, f"it needs over {megabytes} MB of memory"))
        allowed = 3 * seconds + GRACE
        if used > allowed:
            message = f"it loops forever, or needs over {seconds:g} s of processor time"
            raise EndedError(Fault(Trouble.TIME, message))
        if now - self._last_busy > seconds + GRACE or now - self._start > 10 * allowed:
            raise EndedError(Fault(Trouble.TIME, "it waits for something that never comes"))

    def _usage(self) -> tuple[float, float, bool]:
        """The seconds and megabytes of the process and all its children, and whether all sleep."""
        seconds = megabytes = 0.0
        states = set()
        if find_spec("psutil"):
            import psutil

            with suppress(psutil.Error):  # it has just ended, which its pipe is about to say
                process = psutil.Process(self._pid)
                if self._forked:  # it began as large as this process
                    megabytes -= psutil.Process().memory_info().rss / 2**20
                for each in process, *process.children(recursive=True):
                    seconds += sum(each.cpu_times()[:4])
                    megabytes += each.memory_info().rss / 2**20
                    states.add(each.status())
        return seconds, megabytes, states == {"sleeping"}
