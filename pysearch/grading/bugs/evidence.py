"""What every theory of a bug needs: where it may live, and the marks that it must fit."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from lisp.tree import Leaf, leaves
from pysearch.grading.assignment import PAIR
from pysearch.grading.judge.calls import Call, Mark
from pysearch.grading.judge.marking import Judge
from pysearch.grading.judge.shapes import Tree, depths, levelled

QUICK = 130  # leaves; an instructor's tree may be far too large to try each theory on first

Change = Callable[..., Tree]


class Finding(NamedTuple):
    """A clause of a diagnosis, and the name of its bug if it has one."""

    text: str
    bug: str | None = None
    spares: Callable[[Call], bool] | None = None  # the calls that its bug cannot touch
    mistaken: Callable[[Call], Call | None] | None = None  # the call that it answers instead
    is_symptom: bool = False  # for which a repair may find the cause
    is_penalised: bool = False  # as a fault of the interface that is graded through


class Scope(NamedTuple):
    """Where a bug lives: at these players' nodes, in searches begun by these functions."""

    players: tuple[bool, ...]
    functions: tuple[str, ...]
    words: str


BOTH = (True, False)
EVERYWHERE = Scope(BOTH, PAIR, "")
SCOPES = [
    EVERYWHERE,
    Scope((True,), PAIR, ", in MAXIMIN alone"),
    Scope((False,), PAIR, ", in MINIMAX alone"),
    # The pair need not call each other: each may have a search of its own.
    Scope(BOTH, ("maximin",), ", in MAXIMIN alone"),
    Scope(BOTH, ("minimax",), ", in MINIMAX alone"),
]
WHOLE_SEARCHES = [scope for scope in SCOPES if scope.players == BOTH]


class Evidence:
    """The marks, with those first that have refuted theories, as they will likely refute more."""

    def __init__(self, marks: list[Mark], is_right: Callable[[Mark], bool]) -> None:
        self.marks = list(marks)
        self.is_right = is_right

    def fits(self, scope: Scope, predicts: Callable[[Mark], bool]) -> bool:
        """Does a theory predict every mark in its scope, while all the others are right?"""
        for index, each in enumerate(self.marks):
            if not (predicts if each.call.function in scope.functions else self.is_right)(each):
                if index and len(leaves(each.call.tree)) <= QUICK:
                    self.marks.insert(0, self.marks.pop(index))
                return False
        return True


@lru_cache(maxsize=50_000)
def searched(call: Call, change: Change, *arguments: object) -> tuple[Leaf, int]:
    return call._replace(tree=change(call, *arguments)).expected()


def is_level(call: Call) -> bool:
    return len(depths(call.tree)) == 1


UNIFORM_DEPTH = Finding(
    "uniform depth is assumed: it goes wrong only where leaves lie at different depths",
    "uniform-depth",
    is_level,
)


def assumes_uniform_depth(judge: Judge, evidence: Evidence) -> bool:
    """This bug takes too many forms to model, so level each failed tree and see it succeed."""
    wrong = [each.call for each in evidence.marks if not evidence.is_right(each)]
    if any(map(is_level, wrong)):
        return False
    if len(wrong) * 10 <= sum(not is_level(each.call) for each in evidence.marks):
        return False  # something rarer, which happens to need a ragged tree
    level = (call._replace(tree=levelled(call.tree, max(depths(call.tree)))) for call in wrong)
    return all(evidence.is_right(judge.mark(call)) for call in level)
