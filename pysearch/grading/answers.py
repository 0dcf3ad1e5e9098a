"""A call to a solution, what comes of it, and whether that is right."""

import numbers
from collections.abc import Callable
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from lisp import search
from lisp.errors import TreeError
from lisp.reader.printer import show
from lisp.tree import Leaf, leaf
from pysearch.grading.shapes import Tree

FUNCTIONS = ("maximin", "minimax")
HUGE = 1e308
OPPONENT = {"maximin": "minimax", "minimax": "maximin"}


class Call(NamedTuple):
    """A question for one of the pair."""

    function: str
    tree: Tree
    alpha: int
    beta: int

    def __str__(self) -> str:
        return f"({self.function} '{show(self.tree)} {self.alpha} {self.beta})"

    @property
    def maximizing(self) -> bool:
        return self.function == "maximin"

    def expected(self) -> tuple[Leaf, int]:
        """The Hy pair's answer."""
        value, leaves = getattr(search, self.function)(self.tree, self.alpha, self.beta)
        return value, leaves

    def clamp(self, value: Leaf) -> Leaf:
        """A value as a fail-hard search gives it, which is all that the two kinds agree on."""
        return min(max(value, self.alpha), self.beta)


class Answer(NamedTuple):
    """What a function returned. `misshapen` is its text when that was no `(value leaves)`."""

    value: Leaf | None
    leaves: Leaf | None
    misshapen: str | None = None

    def __str__(self) -> str:
        return show([self.value, self.leaves]) if self.misshapen is None else self.misshapen


class Trouble(StrEnum):
    """Why there is no answer."""

    UNREADABLE = "does not parse"
    MISSING = "function missing"
    ERROR = "error"
    RECURSION = "endless recursion"
    TIME = "out of time"
    MEMORY = "out of memory"
    OUTPUT = "floods its output"
    UNGRADED = "not graded"

    @property
    def final(self) -> bool:
        """Is it of no use to call the solution again?"""
        return self not in (Trouble.MISSING, Trouble.ERROR, Trouble.RECURSION)


class Fault(NamedTuple):
    """What happened in place of an answer, and where. Its text is safe to print."""

    trouble: Trouble
    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    excerpt: str | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        return f"{place}: {self.message}" if place else self.message


Outcome: TypeAlias = Answer | Fault
# Takes a function's name and its arguments, so that a pair with too few can still be tried.
Solution: TypeAlias = Callable[..., Outcome]


def number(value: Any) -> Leaf | None:
    """A plain number that is short enough to print, or None for anything else."""
    if type(value) is int and abs(value) < HUGE:
        return value
    if not isinstance(value, numbers.Real):
        return None
    try:
        plain = leaf(value)
    except TreeError:
        return None
    if isinstance(plain, Fraction) and plain.denominator > HUGE:
        return None
    return max(-HUGE, min(plain, HUGE))


def answer(items: list[Any], is_list: bool, text: Callable[[], str]) -> Answer:
    """Find what can be found of a value and a count in a result's first few items."""
    value, leaves = map(number, [*items, None, None][:2])
    well_formed = is_list and len(items) == 2 and value is not None and leaves is not None
    return Answer(value, leaves, None if well_formed else text())


class Mark:
    """An outcome, with its value and its count judged apart."""

    def __init__(self, call: Call, expected: tuple[Leaf, int], outcome: Outcome) -> None:
        self.call, self.expected, self.outcome = call, expected, outcome
        given = outcome if isinstance(outcome, Answer) else Answer(None, None)
        self.raw_value, self.leaves = given.value, given.leaves
        self.value = None if given.value is None else call.clamp(given.value)
        self.is_misshapen = given.misshapen is not None
        self.right_value = self.value == call.clamp(expected[0])
        self.right_count = self.leaves == expected[1]
        self.flaw = self._flaw()

    def _flaw(self) -> str | None:
        """The first thing to mend, or None if the case is passed."""
        if isinstance(self.outcome, Fault):
            return self.outcome.trouble
        if self.value is not None and not self.right_value:
            return "value"
        if self.is_misshapen:
            return "shape"
        return None if self.right_count else "count"


def mark(solution: Solution, call: Call) -> Mark:
    """Put one call to a solution."""
    return Mark(call, call.expected(), solution(*call))
