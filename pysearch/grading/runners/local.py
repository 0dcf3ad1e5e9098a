"""Running a solution in this process, as a browser must."""

import math
import signal
import time
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from lisp.errors import LispError
from lisp.reader.source import printable
from pysearch.grading.faults import Fault, Trouble
from pysearch.grading.runners.guest.base import Guest, Reply, Request, number
from pysearch.grading.runners.guest.limits import Limits
from pysearch.grading.runners.guest.python import PythonGuest, as_lists, failure_of, reply_to
from pysearch.grading.runners.runner import Channel
from pysearch.grading.submissions.solutions import Solution


@contextmanager
def in_this_process(solution: Solution, limits: Limits) -> Iterator[Channel]:
    """A finite limit on time is looked at whenever SIGINT arrives, which the caller must see to."""
    with ExitStack() as stack:
        guest: Guest
        if solution.language == "lisp":
            from pysearch.grading.runners.lisp_guest import LispGuest

            guest = LispGuest(solution, limits)
        else:
            guest = PythonGuest(*solution.texts(), limits)
            stack.enter_context(guest.installed())
        guest.timer.clock = time.monotonic
        if limits.seconds < math.inf:
            handler = signal.signal(signal.SIGINT, guest.timer.on_signal)
            stack.callback(signal.signal, signal.SIGINT, handler)
        yield guest.handle


class FunctionRunner:
    """Functions that the caller has already, by name. They run with no limits."""

    def __init__(self, functions: Mapping[str, Callable[..., Any] | None]) -> None:
        self._functions = {name: each for name, each in functions.items() if callable(each)}
        self._globals: dict[str, Any] = {}
        for function in self._functions.values():
            self._globals = self._globals or getattr(function, "__globals__", {})
        self.functions: Sequence[str] = list(self._functions)
        self.variables: Sequence[str] = [
            name for name, value in self._globals.items() if type(value) is int
        ]

    def run(self, requests: Sequence[Request]) -> Iterator[Reply | Fault]:
        return (self._call(*request) for request in requests)

    def _call(self, function: str, arguments: Sequence[Any], counter: str | None) -> Reply | Fault:
        before = {counter: self._globals[counter]} if counter else {}
        self._globals.update(dict.fromkeys(before, 0))
        try:
            reply = reply_to(self._functions[function](*as_lists(arguments)))
            counted = number(self._globals[counter]) if counter else None
            return reply._replace(text=printable(reply.text), counted=counted)
        except (Exception, SystemExit) as error:
            return _fault(error)
        finally:
            self._globals.update(before)


def _fault(error: BaseException) -> Fault:
    if isinstance(error, LispError):  # from a function that `lisp.load` or the prompt has
        from pysearch.grading.runners.lisp_guest import trouble_of

        return Fault.at(error.place, Trouble[trouble_of(error)], error.message)
    frames = list(traceback.walk_tb(error.__traceback__))[1:]
    # The deepest line in the solution's own file, and not one in a library that it called.
    files = [frame.f_code.co_filename for frame, _ in frames]
    own = [(file, line) for file, (_, line) in zip(files, frames, strict=True) if file == files[0]]
    file, line = own[-1] if own else (None, None)
    trouble, message, _ = failure_of(error, None)
    return Fault.at(None, Trouble[trouble], message)._replace(file=file, line=line)
