"""The counts of known mistakes: in pruning, by bending the stepper's rules; in counting, by a sum.

Right solutions all read the same leaves, whatever their style. Wrong ones do not: what a
mistake costs depends on where the code tests for a cut and on what it returns. So each
mistake is modelled in every common style.
"""

from dataclasses import dataclass, field
from enum import IntEnum, IntFlag, auto
from functools import lru_cache
from itertools import product
from math import inf
from typing import Any, Literal, NamedTuple, get_args

from lisp.tree import Leaf
from pysearch.grading.judge.calls import Call
from pysearch.grading.judge.shapes import magnitude, rebuild
from pysearch.trees.stepper import Conventions, Enter, Read, Return, steps


class Pruning(IntFlag):
    """Departures from the Hy pair's search, as MAX would make them."""

    NONE = 0
    KEEPS_TIES = auto()
    ONLY_TIES = auto()
    NEVER_CUTS = auto()
    NEVER_RAISES_ALPHA = auto()
    DROPS_BETA = auto()  # hands a child (alpha, infinity)
    DROPS_ALPHA = auto()  # hands a child (its own best, beta)
    RIGHT_TO_LEFT = auto()
    IGNORES_WINDOW = auto()  # at the root


class Counting(IntEnum):
    """Mistakes in adding up a node's count."""

    NONE = 0
    ITSELF = auto()
    INNER_CHILDREN = auto()
    EVERY_CHILD = auto()  # on top of the 1 that a leaf reports
    END_OF_LIST = auto()
    END_INSIDE_WINDOW = auto()  # since it tests for a cut after the last child too
    WHOLE_ROW = auto()  # of leaves, as (apply #'max tree) does
    CUT = auto()
    UNREAD_CHILDREN = auto()
    DROPS_EARLIER = auto()  # at a cut, and likewise the next four
    DROPS_LAST = auto()
    DROPS_ALL = auto()
    LAST_AS_ONE = auto()
    ALL_AS_ONE = auto()
    DROPS_FIRST = auto()
    ONLY_LAST = auto()
    ONLY_CHILDREN = auto()  # one for each, whatever lies below it


# MAX cuts on best >= beta; on that, if alpha has risen; on alpha >= beta after each child; or
# on alpha >= beta before each.
Test = Literal["best", "gain", "after", "before"]
# MAX returns its best; that clamped to the window; its alpha; or its best, but beta on a cut.
Result = Literal["soft", "hard", "alpha", "capped"]


class Style(NamedTuple):
    """The default is the Hy pair's."""

    test: Test = "best"
    max_returns: Result = "soft"
    min_returns: Result = "soft"


_RESULTS: list[Any] = [(result, result) for result in get_args(Result)]
_RESULTS += [("soft", "hard"), ("hard", "soft")]
STYLES = [Style(test, *results) for test, results in product(get_args(Test), _RESULTS)]


@dataclass(frozen=True)
class _Habits(Conventions):
    """The rules of one search by a solution. Each is worked out as if for MAX."""

    mistakes: tuple[Pruning, Pruning] = (Pruning.NONE, Pruning.NONE)  # MIN's, then MAX's
    style: Style = field(default_factory=Style)
    path: list[Enter] = field(default_factory=list)  # the nodes now open, which `visit` keeps
    reached: list[bool] = field(default_factory=list)  # for each node that has returned

    def cuts(self, maximizing: bool, best: Leaf, alpha: Leaf, beta: Leaf) -> bool:
        best, alpha, beta = self._as_max(maximizing, best, alpha, beta)
        mistakes, test = self.mistakes[maximizing], self.style.test
        if Pruning.NEVER_CUTS in mistakes or (best == -inf and test != "before"):
            return False
        if test == "gain" and best <= self._first_alpha():
            return False
        tested = best if test in ("best", "gain") else max(alpha, best)
        if Pruning.ONLY_TIES in mistakes:
            return tested == beta
        return tested > beta if Pruning.KEEPS_TIES in mistakes else tested >= beta

    def window(self, maximizing: bool, best: Leaf, alpha: Leaf, beta: Leaf) -> tuple[Leaf, Leaf]:
        best, alpha, beta = self._as_max(maximizing, best, alpha, beta)
        alpha = best if Pruning.DROPS_ALPHA in self.mistakes[maximizing] else alpha
        beta = inf if Pruning.DROPS_BETA in self.mistakes[maximizing] else beta
        return (alpha, beta) if maximizing else (-beta, -alpha)

    def returned(self, maximizing: bool, best: Leaf, alpha: Leaf, beta: Leaf) -> Leaf:
        self.reached.append(self.cuts(maximizing, best, alpha, beta))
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
        if Pruning.NEVER_RAISES_ALPHA in self.mistakes[maximizing]:
            alpha = self._first_alpha()
        return best, alpha, beta


class Visit(NamedTuple):
    """What a search did at an inner node."""

    maximizing: bool
    children: list["Visit | None"]  # those searched; None is a leaf
    unread: int
    reached: bool  # its bound, if only with its last child
    is_row: bool  # of leaves alone
    leaves: int


@lru_cache(maxsize=50_000)  # a class makes the same few mistakes again and again
def visit(call: Call, mistakes: tuple[Pruning, Pruning], style: Style) -> Visit:
    """The search of a solution that prunes with these mistakes at MIN's nodes and at MAX's."""
    tree: Any = call.tree
    alpha, beta = call.alpha, call.beta
    if Pruning.RIGHT_TO_LEFT in mistakes[0] | mistakes[1]:
        backwards = [Pruning.RIGHT_TO_LEFT in each for each in mistakes]
        tree = rebuild(tree, call.maximizing, lambda node, up: node[:: -1 if backwards[up] else 1])
    if Pruning.IGNORES_WINDOW in mistakes[call.maximizing]:
        alpha = -(beta := 2 * int(magnitude(tree)) + 2)
    habits = _Habits(mistakes=mistakes, style=style)
    nodes: list[Any] = []
    seen: list[list[Any]] = [[]]
    for event in steps(tree, call.maximizing, alpha, beta, habits):
        if type(event) is Read:
            seen[-1].append(None)
        elif type(event) is Enter:
            nodes.append(nodes[-1][event.path[-1]] if nodes else tree)
            habits.path.append(event)
            seen.append([])
        elif type(event) is Return:
            node, children, maximizing = nodes.pop(), seen.pop(), habits.path.pop().maximizing
            unread, is_row = len(node) - len(children), tuple not in map(type, node)
            leaves = sum(child.leaves if child else 1 for child in children)
            seen[-1].append(Visit(maximizing, children, unread, habits.reached[-1], is_row, leaves))
    root: Visit = seen[0][0]
    return root


def count(node: Visit, mistakes: tuple[Counting, Counting], style: Style) -> int:
    """The count that a search reports, with these mistakes at MIN's nodes and at MAX's."""
    if not any(mistakes):
        return node.leaves
    counts = [count(child, mistakes, style) if child else 1 for child in node.children]
    stopped = bool(node.unread) if style.test == "before" else node.reached
    match mistakes[node.maximizing]:
        case Counting.ITSELF:
            counts.append(1)
        case Counting.INNER_CHILDREN:
            counts.append(sum(map(bool, node.children)))
        case Counting.EVERY_CHILD:
            counts.append(len(counts))
        case Counting.END_OF_LIST:
            counts.append(not node.unread)
        case Counting.END_INSIDE_WINDOW:
            counts.append(not node.reached)
        case Counting.WHOLE_ROW:
            counts.append(node.unread * node.is_row)
        case Counting.CUT:
            counts.append(stopped)
        case Counting.UNREAD_CHILDREN:
            counts.append(node.unread)
        case Counting.DROPS_EARLIER if stopped:
            counts = counts[-1:]
        case Counting.DROPS_LAST if stopped:
            counts = counts[:-1]
        case Counting.DROPS_ALL if stopped:
            counts = []
        case Counting.LAST_AS_ONE if stopped:
            counts[-1:] = [1]
        case Counting.ALL_AS_ONE if stopped:
            counts = [1]
        case Counting.DROPS_FIRST:
            counts = counts[1:]
        case Counting.ONLY_LAST:
            counts = counts[-1:]
        case Counting.ONLY_CHILDREN:
            counts = [len(counts)]
    return sum(counts)
