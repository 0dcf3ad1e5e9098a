"""The grader's side of a submission's process: it asks, waits, and keeps the limits."""

import time
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any, Self

from lisp.reader.source import Place
from pysearch.grading import processes
from pysearch.grading.answers import Fault, Outcome, Trouble
from pysearch.grading.guest import Statement, located
from pysearch.grading.processes import Limits, Meter
from pysearch.grading.serving import Sighting, serve
from pysearch.grading.submissions import Program

GLANCE = 0.02  # seconds between looks at the meter
LOADINGS = 3
BATCH = 128
CHATTY = 10_000  # characters from a call that is stopped, past which its output is to blame


class StoppedError(Exception):
    """The process has passed a limit, after these outcomes of its last batch."""

    def __init__(self, fault: Fault, outcomes: Sequence[Outcome]) -> None:
        self.fault, self.outcomes = fault, outcomes


class Sandbox:
    """A program in a process of its own, to be loaded and then called as a `Solution`."""

    def __init__(self, program: Program, limits: Limits) -> None:
        self.warnings: list[Fault] = []
        self._program = program
        self._limits = limits
        self._process: Any = None
        self._end: Fault | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def load(self) -> Fault | None:
        """Load the program, or say why not.

        A top-level form that runs away is no reason to fail the pair. Loading then starts again
        without it, and without the other test calls, which would most likely do the same.
        """
        stopped: dict[Statement, Fault] = {}
        for attempt in range(1, LOADINGS + 1):
            self.warnings = list(stopped.values())
            patience = self._limits.seconds / (1 if attempt == LOADINGS else 4)
            running = None
            try:
                self._start(set(stopped))
                while (message := self._receive(patience))[0] != "loaded":
                    if message[0] == "running":
                        running = message[1]
                    else:
                        self.warnings.append(message[1])
                fault: Fault | None = message[1]
                return fault
            except (StoppedError, EOFError, OSError) as error:
                fault = self._ended(error)
            if running is not None:
                text = "this form had to be stopped, so it and the test calls were left out"
                stopped[running] = located(Trouble.ERROR, text, self._place(*running))
        return fault

    def __call__(self, *call: Any) -> Outcome:
        return next(self.answers([call]))

    def answers(self, calls: Sequence[tuple[Any, ...]]) -> Iterator[Outcome]:
        """Each call's outcome. They go in batches, since a message costs more than most calls."""
        done = 0
        while done < len(calls) and self._end is None:
            batch = [tuple(call) for call in calls[done : done + min(done + 1, BATCH)]]
            try:
                self._pipe.send(batch)
                outcomes = self._receive(self._limits.seconds)
            except (StoppedError, EOFError, OSError) as error:
                self._end = self._ended(error)
                outcomes = (
                    error.outcomes[: len(batch) - 1] if isinstance(error, StoppedError) else []
                )
            done += len(outcomes)
            yield from outcomes
        if self._end:
            yield from repeat(self._end, len(calls) - done)

    def _start(self, left_out: set[Statement]) -> None:
        context = processes.context()
        self._pipe, pipe = context.Pipe()
        self._probe, probe = context.Pipe()
        arguments = pipe, probe, self._program, left_out, self._limits
        process = context.Process(target=serve, args=arguments, daemon=True)
        with pipe, probe:
            process.start()
        self._process = process
        self._pipe.recv()  # Python's own start is not the student's to pay for
        self._meter = Meter(process.pid)
        self._next_glance = time.monotonic() + GLANCE
        self._pipe.send("go")

    def _receive(self, patience: float) -> Any:
        """The next message. Past `patience` seconds in all, only prompt ones are waited for."""
        while not self._pipe.poll(GLANCE):
            self._enforce(patience)
        if time.monotonic() >= self._next_glance:
            self._enforce(self._limits.seconds)
        return self._pipe.recv()

    def _enforce(self, seconds: float) -> None:
        self._next_glance = time.monotonic() + GLANCE
        megabytes = self._limits.megabytes
        used, taken = self._meter.read()
        if used <= seconds and taken <= megabytes:
            return
        place, printed, outcomes = self._sighting()
        if taken > megabytes:
            trouble, message = Trouble.MEMORY, f"it needs over {megabytes} MB of memory"
        elif printed > CHATTY:
            message = f"it floods its output until stopped at {seconds:g} s"
            trouble = Trouble.OUTPUT
        else:
            message = f"it loops forever, or needs over {seconds:g} s of processor time"
            trouble = Trouble.TIME
        raise StoppedError(located(trouble, message, place), outcomes)

    def _sighting(self) -> Sighting:
        """Ask where the program is. In the middle of one huge operation, it cannot say."""
        self._probe.send("where")
        start, _ = used, taken = self._meter.read()
        deadline = time.monotonic() + 10
        while used < start + 0.5 and taken < 2 * self._limits.megabytes + 256:
            if self._probe.poll(GLANCE):
                sighting: Sighting = self._probe.recv()
                return sighting
            if time.monotonic() > deadline:
                break
            used, taken = self._meter.read()
        return Sighting()

    def _place(self, file: str, offset: int) -> Place:
        sources = [*self._program.solution, *self._program.library.values()]
        return Place(next(source for source in sources if source.name == file), offset)

    def _ended(self, error: Exception) -> Fault:
        self._stop()
        lost = Fault(Trouble.UNGRADED, "its process ended unexpectedly; try it again alone")
        return error.fault if isinstance(error, StoppedError) else lost

    def _stop(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            process.join()
            for resource in process, self._pipe, self._probe:
                resource.close()
