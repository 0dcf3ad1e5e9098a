"""Putting calls to one solution, and marking what comes back."""

from collections.abc import Iterator, Sequence

from pysearch.grading.assignment import Assignment
from pysearch.grading.faults import Fault, Trouble
from pysearch.grading.judge.calls import Call, Expected, Key, Mark, Outcome
from pysearch.grading.judge.cases import Case, answer_key
from pysearch.grading.judge.interface import Interface
from pysearch.grading.runners.runner import Runner

# Overflows of the stack are slow. So many are waited for, and a few more for each answer given.
PATIENCE = 20
PATIENCE_EARNED = 4


class Judge:
    """It calls through an `interface` and marks by a `key`, both of which may be revised."""

    def __init__(self, runner: Runner, assignment: Assignment) -> None:
        self.runner, self.assignment = runner, assignment
        self.asked = self.interface = Interface.asked(assignment, runner)
        self.key: Key = answer_key(assignment)
        self._exact = assignment.fail != "either"

    def missing(self) -> list[str]:
        """The roles for which the solution has no function."""
        names = self.interface.names
        return [role for role in names if names[role] not in self.runner.functions]

    def outcomes(self, calls: Sequence[Call]) -> Iterator[Outcome]:
        missing = self.missing()
        replies = self.interface.ask(self.runner, [c for c in calls if c.function not in missing])
        absent = Fault(Trouble.MISSING, "the function is missing")
        for call in calls:
            yield (
                absent
                if call.function in missing
                else self.interface.read(next(replies), self.asked)
            )

    def mark(self, call: Call) -> Mark:
        return self.marked(call, next(self.outcomes([call])))

    def marked(self, call: Call, outcome: Outcome, expected: Expected | None = None) -> Mark:
        return Mark(call, expected or self.key(call), outcome, self._exact)

    def examine(self, cases: Sequence[Case]) -> dict[int, Mark]:
        """Marks by the case's index, smallest tree first: a slow solution gets as far as it can."""
        marks = {}
        patience = PATIENCE
        order = sorted(range(len(cases)), key=lambda index: cases[index].size)
        outcomes = self.outcomes([cases[index].call for index in order])
        for index, outcome in zip(order, outcomes, strict=True):
            marks[index] = self.marked(cases[index].call, outcome, cases[index].expected)
            if not isinstance(outcome, Fault):
                patience += PATIENCE_EARNED
                continue
            patience -= outcome.trouble is Trouble.RECURSION
            if outcome.trouble.final or not patience:
                break
        return marks
