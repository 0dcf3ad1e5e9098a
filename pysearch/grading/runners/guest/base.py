"""What a submission's side does in any language: load it, call it, and say what came of that.

Messages each way are plain data. `runners.runner` is the other end.
"""

import faulthandler
import numbers
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from types import FrameType
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from .limits import FLOOD, Flood, Limits, Overtime, Sink, Spot, Timer, limit_memory

HUGE = 1e308
CHATTY = 10_000  # characters from a call that is stopped, past which its output is to blame
MAX_WARNINGS = 100
LEAST_PATIENCE = 0.05  # seconds, for a top-level form
RESERVE = 4 << 20  # bytes, given up so that there is room to report a lack of memory

Result = TypeVar("Result")
# A list or tuple; multiple values, a dotted pair or the like; or anything else.
Shape: TypeAlias = Literal["list", "several", "single"]


class Request(NamedTuple):
    """A call. The counter is a global variable to set to 0 before it, and to read after it."""

    function: str
    arguments: tuple[Any, ...]
    counter: str | None = None


class Reply(NamedTuple):
    """A result: its first three items if they are numbers, and how it prints."""

    items: Sequence[Any]
    shape: Shape
    text: str
    counted: Any = None


class Failure(NamedTuple):
    """What happened in place of a result. The trouble is the name of a `Trouble`."""

    trouble: str
    message: str
    spot: Spot | None = None


def number(value: Any) -> Any:
    """A plain number that is short enough to print, or None for anything else."""
    if type(value) is int and abs(value) < HUGE:
        return value
    is_real = isinstance(value, numbers.Real) and not isinstance(value, bool)
    if not is_real or value != value:
        return None
    if abs(value) >= HUGE:
        return -HUGE if value < 0 else HUGE
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Rational):
        return value if int(value.denominator) < HUGE else None
    return float(value)


class Guest(ABC):
    """A submission in a fresh interpreter of its language."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.sink = Sink()
        self.timer = Timer(self.locate)
        self._warnings: list[Failure] = []
        self._stopped: set[str] = set()
        self._patience = limits.seconds / 4
        self._budget = limits.seconds
        self._reserve = bytes(RESERVE)

    @abstractmethod
    def load_files(self) -> None:
        """Put each top-level form through `top_level`. Raise if the solution does not parse."""

    @abstractmethod
    def names(self) -> tuple[list[str], list[str]]:
        """The program's functions, and those of its global variables that hold an integer."""

    @abstractmethod
    def apply(self, function: str, arguments: Sequence[Any]) -> Reply:
        """Call a function, with a fresh copy of its tree."""

    @abstractmethod
    def exchange(self, variable: str, value: Any) -> Any:
        """Set a global variable, and return what it held."""

    @abstractmethod
    def define(self, file: str, text: str) -> None:
        """Run some definitions as if they stood at the end of a file."""

    @abstractmethod
    def locate(self, frame: FrameType) -> Spot | None:
        """Where a frame is, if it is running the program's own code."""

    @abstractmethod
    def explain(self, error: BaseException) -> Failure:
        """What an exception means in this language."""

    def handle(self, message: Sequence[Any]) -> Any:
        """Answer one of the grader's messages."""
        match message:
            case ["load"]:
                self.timer.start(self._patience, samples=1)
                failure = self._attempt(self.load_files)
                self.sink.total = 0
                return failure, self._warnings, *self.names()
            case ["call", requests]:
                return self._calls(requests)
            case ["redefine", definitions]:
                self._budget, self.sink.total = self.limits.seconds / 20, 0
                self.timer.start(self._patience, samples=1)
                return not any(self._attempt(partial(self.define, *each)) for each in definitions)

    def serve(self, receive: Callable[[], Any], send: Callable[[Any], None]) -> None:
        """The whole life of a submission's process, which the grader ends."""
        # The last resort, for a grader that is killed while one huge operation starves the timer.
        nowhere = os.open(os.devnull, os.O_WRONLY)
        faulthandler.dump_traceback_later(600 + 30 * self.limits.seconds, exit=True, file=nowhere)
        self.timer.keep_ticking()
        limit_memory(self.limits.megabytes)
        with suppress(EOFError, OSError):
            while True:
                send(self.handle(receive()))

    def top_level(self, run: Callable[[], object], spot: Spot | None, text: str = "") -> None:
        """Run a top-level form. If it fails or has to be stopped, warn and go on.

        Test calls that never end come in runs, so each stop halves the time for the next form.
        """
        self.sink.total = 0
        self.timer.start(self._patience, samples=1)
        failure = self._attempt(run)
        if isinstance(failure, Failure):
            if failure.trouble in ("TIME", "OUTPUT", "MEMORY"):
                self._patience = max(self._patience / 2, LEAST_PATIENCE)
                message = "this top-level form had to be stopped, so it was left unfinished"
                failure = Failure("QUIT" if text in self._stopped else "ERROR", message)
                self._stopped.add(text)
            room = len(self._warnings) < MAX_WARNINGS or failure.trouble == "UNGRADED"
            if room and failure.trouble != "QUIT":
                self._warnings.append(failure._replace(spot=failure.spot or spot))
        self.timer.start(
            self._patience, samples=1
        )  # for the form that is loading this file, if any

    def _calls(self, requests: Sequence[Sequence[Any]]) -> list[Reply | Failure]:
        """The reply ends early at a failure that is slow to come by: the grader may give up."""
        outcomes: list[Reply | Failure] = []
        self.timer.start(self._budget)
        for request in requests:
            outcomes.append(outcome := self._attempt(partial(self._call, *request)))
            if isinstance(outcome, Failure) and outcome.trouble not in ("ERROR", "QUIT"):
                break
        self._budget = self.timer.left
        return outcomes

    def _call(self, function: str, arguments: Sequence[Any], counter: str | None) -> Reply:
        if self.timer.left <= 0:
            raise Overtime(None)
        if counter is None:
            return self.apply(function, arguments)
        before = self.exchange(counter, 0)
        try:
            reply = self.apply(function, arguments)
        finally:
            counted = self.exchange(counter, before)
        return reply._replace(counted=number(counted))

    def _attempt(self, run: Callable[[], Result]) -> Result | Failure:
        armed, printed = self.timer.armed, self.sink.total
        try:
            try:
                self.timer.armed = True
                return run()
            finally:
                self.timer.armed = armed
        except Overtime as stop:
            seconds = f"{self.limits.seconds:g} s"
            if self.sink.total - printed > CHATTY:
                message = f"it floods its output until stopped at {seconds}"
                return Failure("OUTPUT", message, stop.spot)
            message = f"it loops forever, or needs over {seconds} of processor time"
            return Failure("TIME", message, stop.spot)
        except MemoryError as error:
            self._reserve = b""
            message = f"it needs over {self.limits.megabytes} MB of memory"
            return Failure("MEMORY", message, self.spot_of(error))
        except Flood as error:
            message = f"it floods its output: over {FLOOD:,} characters"
            return Failure("OUTPUT", message, self.spot_of(error))
        except (Exception, SystemExit) as error:
            return self.explain(error)

    def spot_of(self, error: BaseException) -> Spot | None:
        """The deepest of the program's own lines that an exception passed through."""
        frames, entry = [], error.__traceback__
        while entry:
            frames.append(entry.tb_frame)
            entry = entry.tb_next
        return next(filter(None, map(self.locate, reversed(frames))), None)
