"""A call to a solution, its answer, and whether that is right."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from lisp import search
from lisp.tree import Leaf
from pysearch.grading.assignment import CHANCE
from pysearch.grading.faults import Fault
from pysearch.grading.judge.shapes import Tree, written
from pysearch.trees.stepper import DEFAULT, Conventions, Read, Return, steps

OPPONENT = {"maximin": "minimax", "minimax": "maximin"}

Expected: TypeAlias = tuple[Leaf, int | None]  # a value, and a count if one is asked for


class Call(NamedTuple):
    """A question for a function, which is known by the name that the Hy one has."""

    function: str
    tree: Tree
    alpha: int
    beta: int

    @property
    def maximizing(self) -> bool:
        return self.function != "minimax"

    def expected(self, conventions: Conventions = DEFAULT) -> tuple[Leaf, int]:
        """The Hy functions' answer or, under other conventions, the stepper's."""
        if self.function == CHANCE:
            from lisp import chance

            value, leaves = chance.expectiminimax(written(self.tree))
        elif conventions is DEFAULT or conventions == DEFAULT:
            value, leaves = getattr(search, self.function)(self.tree, self.alpha, self.beta)
        else:
            value, leaves = _stepped(self, conventions)
        return value, int(leaves)

    def clamp(self, value: Leaf) -> Leaf:
        """A value as a fail-hard search gives it, which is all that the two kinds agree on."""
        return self.alpha if value < self.alpha else self.beta if value > self.beta else value


@lru_cache(maxsize=10_000)
def _stepped(call: Call, conventions: Conventions) -> tuple[Leaf, int]:
    events = [*steps(call.tree, call.maximizing, call.alpha, call.beta, conventions)]
    assert isinstance(events[-1], Return)
    return events[-1].value, sum(type(event) is Read for event in events)


Key: TypeAlias = Callable[[Call], Expected]  # gives the right answer to any call


class Answer(NamedTuple):
    """What a function gave. `text` is its result as that prints.

    It is `misshapen` if it is not what was asked for, even if a value and a count were found in it.
    """

    value: Leaf | None
    leaves: Leaf | None
    text: str = ""
    misshapen: bool = False


Outcome: TypeAlias = Answer | Fault
_NO_ANSWER = Answer(None, None)


class Mark:
    """An outcome, with its value and its count judged apart.

    Values are compared once clamped to the window, unless the assignment wants them `exact`.
    """

    def __init__(
        self, call: Call, expected: Expected, outcome: Outcome, exact: bool = False
    ) -> None:
        self.call, self.expected, self.outcome = call, expected, outcome
        given = outcome if isinstance(outcome, Answer) else _NO_ANSWER
        self.fault = outcome if isinstance(outcome, Fault) else None
        self.raw_value, self.leaves = given.value, given.leaves
        self.value = None if given.value is None else call.clamp(given.value)
        self.right_value = self.value == call.clamp(expected[0])
        if call.function == CHANCE:  # which may be worked out in single precision
            self.right_value = self.value is not None and math.isclose(
                self.value, expected[0], rel_tol=1e-6, abs_tol=1e-6
            )
        elif exact:
            self.right_value = given.value == expected[0]
        self.right_count = expected[1] is None or self.leaves == expected[1]
        self.flaw = self._flaw()

    def _flaw(self) -> str | None:
        """The first thing to mend, or None if there is nothing."""
        if isinstance(self.outcome, Fault):
            return self.outcome.trouble
        if not self.right_value:
            return "shape" if self.value is None else "value"
        if not self.right_count:
            return "shape" if self.leaves is None else "count"
        return "interface" if self.outcome.misshapen else None
