"""Running a solution in a process of its own."""

import json
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from pysearch.grading.faults import Fault, Trouble
from pysearch.grading.runners.guest.limits import Limits
from pysearch.grading.runners.lisp_guest import LispGuest
from pysearch.grading.runners.meter import Meter
from pysearch.grading.runners.runner import GARBLED, Channel, EndedError
from pysearch.grading.runners.sandbox import Launch
from pysearch.grading.submissions.solutions import Solution
from pysearch.parallel import follow_parent

GLANCE = 0.1  # seconds between looks at the meter
MAX_MESSAGE = 4 << 20  # bytes
LOST = Fault(Trouble.UNGRADED, "its process ended unexpectedly; try it again alone")


def context() -> Any:
    """Forking saves each submission the start of Python, but only Linux forks safely."""
    chosen = multiprocessing.get_start_method(allow_none=True)
    return multiprocessing.get_context(chosen or ("fork" if sys.platform == "linux" else "spawn"))


@contextmanager
def lisp_process(solution: Solution, limits: Limits) -> Iterator[Channel]:
    """What confines the program is that this Lisp has no way to reach anything else."""
    pipe, far_end = context().Pipe()
    process = context().Process(target=_serve_lisp, args=(far_end, solution, limits), daemon=True)
    with far_end:
        process.start()
    meter = Meter(process.pid, limits, forked=context().get_start_method() == "fork")

    def ask(message: tuple[Any, ...]) -> Any:
        try:
            pipe.send(message)
            while not pipe.poll(GLANCE):
                meter.enforce()
            return pipe.recv()
        except (EOFError, OSError):
            raise EndedError(LOST) from None
        except EndedError:
            process.kill()
            raise

    try:
        yield ask
    finally:
        process.kill()
        process.join()
        process.close()
        pipe.close()


def _serve_lisp(pipe: Any, solution: Solution, limits: Limits) -> None:
    follow_parent()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    LispGuest(solution, limits).serve(pipe.recv, pipe.send)


@contextmanager
def python_process(solution: Solution, limits: Limits, launch: Launch) -> Iterator[Channel]:
    """The process may stop reading or write without end, so a thread does both for the grader."""
    process = subprocess.Popen(
        launch.command,
        env=launch.environment,
        cwd=os.path.abspath(os.sep),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        process_group=0 if hasattr(os, "killpg") else None,
    )
    meter = Meter(process.pid, limits)
    messages: SimpleQueue[object] = SimpleQueue()
    lines: SimpleQueue[bytes] = SimpleQueue()

    def converse() -> None:
        assert process.stdin and process.stdout
        with suppress(OSError), process.stdin, process.stdout:
            pickle.dump((*solution.texts(), tuple(limits), launch.user), process.stdin)
            while (message := messages.get()) is not None:
                pickle.dump(message, process.stdin)
                process.stdin.flush()
                lines.put(process.stdout.readline(MAX_MESSAGE))
        lines.put(b"")

    def kill() -> None:
        if hasattr(os, "killpg"):
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        else:
            process.kill()

    def ask(message: tuple[Any, ...]) -> Any:
        messages.put(message)
        try:
            while True:
                with suppress(Empty):
                    return _decoded(lines.get(timeout=GLANCE))
                meter.enforce()
        except EndedError:
            kill()
            raise

    thread = Thread(target=converse, daemon=True)
    thread.start()
    try:
        yield ask
    finally:
        kill()
        messages.put(None)
        process.wait()
        thread.join(timeout=1)


def _decoded(line: bytes) -> Any:
    if not line:
        raise EndedError(LOST)
    try:
        return json.loads(line, object_hook=lambda found: Fraction(*found["ratio"]))
    except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError):
        raise EndedError(GARBLED) from None
