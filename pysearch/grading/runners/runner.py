"""The grader's end of a conversation with a submission, wherever that is running."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import repeat
from typing import Any, Protocol, TypeAlias

from lisp.reader.source import Place, printable
from pysearch.grading.faults import Fault, Trouble
from pysearch.grading.runners.guest.base import Reply, Request, number
from pysearch.grading.submissions.solutions import Solution

BATCH = 256
GARBLED = Fault(Trouble.UNGRADED, "it interferes with the grader's messages")

# Sends a message to a `Guest` and returns the answer, or raises `EndedError`.
Channel: TypeAlias = Callable[[tuple[Any, ...]], Any]


class EndedError(Exception):
    """A submission's process is gone, or had to be killed."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Runner(Protocol):
    """A loaded solution. This is all that the judge knows of one."""

    functions: Sequence[str]
    variables: Sequence[str]  # the globals that hold an integer

    def run(self, requests: Sequence[Request]) -> Iterator[Reply | Fault]:
        """What comes of each call, in order."""


class GuestRunner:
    """A solution in a `Guest`. Whatever comes back is checked, since a submission can forge it."""

    def __init__(self, solution: Solution, channel: Channel) -> None:
        self.solution = solution
        self.functions: Sequence[str] = ()
        self.variables: Sequence[str] = ()
        self.warnings: list[Fault] = []
        self._channel = channel
        self._end: Fault | None = None
        self._fault = cache(self._placed)  # an error tends to come hundreds of times

    def load(self) -> Fault | None:
        """Load the solution, or say why it cannot be."""

        def accept(answer: Any) -> Fault | None:
            failure, warnings, functions, variables = answer
            self.warnings = [self._failure(each) for each in warnings]
            self.functions, self.variables = [*map(str, functions)], [*map(str, variables)]
            return None if failure is None else self._failure(failure)

        return self._ask(("load",), accept) or self._end

    def run(self, requests: Sequence[Request]) -> Iterator[Reply | Fault]:
        """Calls go in batches, since a message costs more than most calls."""
        done = 0
        while done < len(requests) and self._end is None:
            batch = requests[done : done + min(3 * done + 8, BATCH)]
            outcomes = self._ask(
                ("call", [tuple(request) for request in batch]),
                lambda answer, batch=batch: self._outcomes(batch, answer),  # type: ignore[misc]
            )
            done += len(outcomes or ())
            yield from outcomes or ()
        if self._end:
            yield from repeat(self._end, len(requests) - done)

    def redefine(self, definitions: Sequence[tuple[str, str]]) -> bool:
        """Run some definitions, each a file's name and a text, and allow a little more time."""
        return bool(self._ask(("redefine", definitions), bool))

    def _ask(self, message: tuple[Any, ...], accept: Callable[[Any], Any]) -> Any:
        if self._end is None:
            try:
                answer = self._channel(message)
            except EndedError as error:
                self._end = error.fault
                return None
            try:
                return accept(answer)
            except (TypeError, ValueError, LookupError):
                self._end = GARBLED
        return None

    def _outcomes(self, batch: Sequence[Request], answer: Any) -> list[Reply | Fault]:
        if not 0 < len(answer) <= len(batch):
            raise ValueError
        outcomes: list[Reply | Fault] = []
        for request, outcome in zip(batch, answer, strict=False):
            if isinstance(outcome[0], str):
                outcomes.append(self._failure(outcome, request.function))
            else:
                items, shape, text, counted = outcome
                items = [number(item) for item in items[:3]]
                outcomes.append(Reply(items, shape, printable(str(text)[:200]), number(counted)))
        return outcomes

    def _failure(self, failure: Any, function: str | None = None) -> Fault:
        trouble, message, spot = failure
        trouble = Trouble["ERROR" if trouble == "QUIT" else trouble]
        return self._fault(trouble, str(message), spot and tuple(spot), function)

    def _placed(
        self, trouble: Trouble, message: str, spot: tuple[str, int] | None, function: str | None
    ) -> Fault:
        """An error with no place of its own, such as too many arguments, takes the function's."""
        place = self.solution.definition(function) if function else None
        if spot and (source := self.solution.files.get(spot[0])):
            place = Place(source, max(0, min(int(spot[1]), len(source.text))))
        return Fault.at(place, trouble, message)
