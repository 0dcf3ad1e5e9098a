"""The counts of known mistakes in pruning and counting, got by bending the stepper's rules.

Right solutions all read the same leaves, whatever their style. Wrong ones do not: what a
mistake costs depends on where the code tests for a cut and on what it returns. So each
mistake is modelled in every common style.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache, reduce
from itertools import product
from math import inf
from operator import getitem
from typing import Any, Literal, NamedTuple, get_args

from lisp.tree import Leaf
from pysearch.grading.answers import Call
from pysearch.trees.stepper import Conventions, Cut, Enter, Read, Return, steps


class Slip(Enum):
    """A mistake, as MAX would make it."""

    KEEPS_TIES = auto()
    NEVER_CUTS = auto()
    NEVER_RAISES_ALPHA = auto()
    DROPS_BETA = auto()  # hands a child (alpha, infinity)
    DROPS_ALPHA = auto()  # hands a child (its own best, beta)
    DROPS_BOTH = auto()
    COUNTS_ITSELF = auto()
    COUNTS_INNER_CHILDREN = auto()
    COUNTS_EVERY_CHILD = auto()  # on top of the 1 that a leaf reports
    COUNTS_END_OF_LIST = auto()
    COUNTS_END_INSIDE_WINDOW = auto()  # since it tests for a cut after the last child too
    READS_WHOLE_ROW = auto()  # of leaves, as (apply #'max tree) does


# MAX cuts on best >= beta; on that, if alpha has risen; on alpha >= beta after each child; or
# on alpha >= beta before each.
Test = Literal["best", "gain", "after", "before"]
# MAX returns its best; that clamped to the window; its alpha; or its best, but beta on a cut.
Result = Literal["soft", "hard", "alpha", "capped"]


class Style(NamedTuple):
    test: Test = "best"
    max_returns: Result = "soft"
    min_returns: Result = "soft"


def styles(slip: Slip) -> Iterator[Style]:
    """The styles in which a slip may count differently."""
    if slip.name.startswith(("COUNTS", "READS")):
        yield Style()
        return
    results: list[Any] = [(result, result) for result in get_args(Result)]
    for test, pair in product(get_args(Test), [*results, ("soft", "hard"), ("hard", "soft")]):
        yield Style(test, *pair)


@dataclass(frozen=True)
class Habits(Conventions):
    """The rules of one search by a solution with a slip. Each is worked out as if for MAX."""

    slips: dict[bool, Slip] = field(default_factory=dict)  # by whether the node is MAX's
    style: Style = field(default_factory=Style)
    path: list[Enter] = field(default_factory=list)  # the nodes now open, which `count` keeps

    def cuts(self, maximizing: bool, best: Leaf, alpha: Leaf, beta: Leaf) -> bool:
        best, alpha, beta = self._as_max(maximizing, best, alpha, beta)
        slip, test = self.slips.get(maximizing), self.style.test
        if slip is Slip.NEVER_CUTS or (best == -inf and test != "before"):
            return False
        if test == "gain" and best <= self._first_alpha():
            return False
        tested = best if test in ("best", "gain") else alpha
        return tested > beta if slip is Slip.KEEPS_TIES else tested >= beta

    def window(self, maximizing: bool, best: Leaf, alpha: Leaf, beta: Leaf) -> tuple[Leaf, Leaf]:
        best, alpha, beta = self._as_max(maximizing, best, alpha, beta)
        slip = self.slips.get(maximizing)
        if slip in (Slip.DROPS_ALPHA, Slip.DROPS_BOTH):
            alpha = best
        if slip in (Slip.DROPS_BETA, Slip.DROPS_BOTH):
            beta = inf
        return (alpha, beta) if maximizing else (-beta, -alpha)

    def returned(self, maximizing: bool, best: Leaf, alpha: Leaf, beta: Leaf) -> Leaf:
        best, alpha, beta = self._as_max(maximizing, best, alpha, beta)
        result = self.style.max_returns if maximizing else self.style.min_returns
        if result in ("hard", "capped") and best >= beta:
            best = beta
        elif result in ("hard", "alpha"):
            best = max(best, alpha)
        return best if maximizing else -best

    def _first_alpha(self) -> Leaf:
        node = self.path[-1]
        return node.alpha if node.maximizing else -node.beta

    def _as_max(self, maximizing: bool, best: Leaf, alpha: Leaf, beta: Leaf) -> tuple[Leaf, ...]:
        if not maximizing:
            best, alpha, beta = -best, -beta, -alpha
        if self.slips.get(maximizing) is Slip.NEVER_RAISES_ALPHA:
            alpha = self._first_alpha()
        return best, alpha, beta


@lru_cache(maxsize=50_000)  # a class makes the same few mistakes again and again
def count(call: Call, slip: Slip, players: tuple[bool, ...], style: Style) -> int:
    """What a solution reports if it makes a slip at these players' nodes."""
    habits = Habits(slips=dict.fromkeys(players, slip), style=style)
    total, was_cut = 0, False
    for event in steps(call.tree, call.maximizing, call.alpha, call.beta, habits):
        here = habits.slips.get(habits.path[-1].maximizing) if habits.path else None
        if type(event) is Read:
            total += 2 if here is Slip.COUNTS_EVERY_CHILD else 1
        elif type(event) is Enter:
            total += here in (Slip.COUNTS_INNER_CHILDREN, Slip.COUNTS_EVERY_CHILD)
            habits.path.append(event)
        elif type(event) is Return:
            total += here is Slip.COUNTS_ITSELF
            total += here is Slip.COUNTS_END_OF_LIST and not was_cut
            node = habits.path.pop()
            is_inside = event.value < node.beta if node.maximizing else event.value > node.alpha
            total += here is Slip.COUNTS_END_INSIDE_WINDOW and is_inside
        elif type(event) is Cut and here is Slip.READS_WHOLE_ROW:
            row: Any = reduce(getitem, event.path, call.tree)  # type: ignore[arg-type]
            total += 0 if tuple in map(type, row) else len(event.children)
        was_cut = type(event) is Cut
    return total
