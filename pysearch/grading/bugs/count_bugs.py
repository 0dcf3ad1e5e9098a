"""Bugs in the counts: the theories that could explain them, and the search for one that does."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Any, NamedTuple

from lisp.tree import Leaf
from pysearch.grading.assignment import Assignment
from pysearch.grading.bugs.evidence import EVERYWHERE, SCOPES, Evidence, Finding, Scope
from pysearch.grading.bugs.mistakes import STYLES, Counting, Pruning, Style, count, visit
from pysearch.grading.judge.calls import Call, Mark

SHALLOW = "no deep cuts{}: a bound reaches a node's children, but not the nodes further down"
INNER_NODES = "inner nodes are counted as well as leaves{}"
END_OF_LIST = "the end of a list is counted as a leaf{}"
DROPPED = "a count is dropped at a cut{}: "

# Each mistake's bug and its description.
PRUNING = {
    Pruning.KEEPS_TIES: ("ties", "ties are not cut{}: cut as soon as alpha >= beta, not only at >"),
    Pruning.ONLY_TIES: (
        "only-ties",
        "only ties are cut{}: cut whenever alpha >= beta, not just at =",
    ),
    Pruning.NEVER_CUTS: ("no-pruning", "the counts are those of no pruning{}"),
    Pruning.NEVER_RAISES_ALPHA: ("no-pruning", "no pruning{}, as the window is never narrowed"),
    Pruning.DROPS_BETA: ("no-deep-cuts", SHALLOW),
    Pruning.DROPS_ALPHA: ("no-deep-cuts", SHALLOW),
    Pruning.DROPS_ALPHA | Pruning.DROPS_BETA: ("no-deep-cuts", SHALLOW),
    Pruning.RIGHT_TO_LEFT: ("right-to-left", "children are searched from right to left{}"),
    Pruning.IGNORES_WINDOW: ("window-ignored", "the alpha and beta that it is given are ignored{}"),
}
# Where an assignment asks for one of those, the mistake is to search as the Hy pair does.
UNASKED = {
    Pruning.KEEPS_TIES: (
        "ties-cut",
        "ties are cut{}: here, cut only when a value passes the bound",
    ),
    Pruning.NEVER_CUTS: ("prunes", "it prunes{}, but here every leaf is to be read"),
    Pruning.DROPS_BETA: ("deep-cuts", "it makes deep cuts{}: here, only the parent's bound cuts"),
    Pruning.RIGHT_TO_LEFT: ("left-to-right", "children are searched from left to right{}"),
}
COUNTING = {
    Counting.ITSELF: ("inner-nodes", INNER_NODES),
    Counting.INNER_CHILDREN: ("inner-nodes", INNER_NODES),
    Counting.EVERY_CHILD: ("inner-nodes", INNER_NODES),
    Counting.END_OF_LIST: ("end-of-list", END_OF_LIST),
    Counting.END_INSIDE_WINDOW: ("end-of-list", END_OF_LIST),
    Counting.WHOLE_ROW: ("whole-row", "a node that has only leaves counts them all{}"),
    Counting.CUT: ("cut-counted", "a cut is counted as a leaf{}"),
    Counting.UNREAD_CHILDREN: ("cut-counted", "children that are cut are counted as leaves{}"),
    Counting.DROPS_EARLIER: ("dropped-count", DROPPED + "that of the earlier children"),
    Counting.DROPS_LAST: ("dropped-count", DROPPED + "that of the child which causes it"),
    Counting.DROPS_ALL: ("dropped-count", DROPPED + "that of all the node's children"),
    Counting.LAST_AS_ONE: ("dropped-count", DROPPED + "1 stands for the child which causes it"),
    Counting.ALL_AS_ONE: ("dropped-count", DROPPED + "1 stands for all the node's children"),
    Counting.DROPS_FIRST: ("first-count-lost", "the first child's count is left out{}"),
    Counting.ONLY_LAST: ("not-summed", "counts are not added up{}: only the last child's is kept"),
    Counting.ONLY_CHILDREN: ("not-summed", "a child counts as 1{}, whatever lies below it"),
}
# A bug that takes several forms is priced as this one.
USUAL: dict[str, dict[str, Any]] = {
    "no-pruning": {"pruning": Pruning.NEVER_CUTS},
    "no-deep-cuts": {"pruning": Pruning.DROPS_ALPHA},
    "inner-nodes": {"counting": Counting.ITSELF},
    "end-of-list": {"counting": Counting.END_OF_LIST},
    "cut-counted": {"counting": Counting.UNREAD_CHILDREN},
    "dropped-count": {"counting": Counting.LAST_AS_ONE},
    "not-summed": {"counting": Counting.ONLY_LAST},
}
# Skipping one of these groups forgives that bug.
SUBJECTS = {"ties": "ties", "deep-cuts": "no-deep-cuts", "windows": "window-ignored"}


class Mistake(NamedTuple):
    """A departure from the assignment, in pruning or else in counting, and where it is made."""

    bug: str
    text: str
    pruning: Pruning = Pruning.NONE
    counting: Counting = Counting.NONE
    scope: Scope = EVERYWHERE

    def finding(self) -> Finding:
        return Finding(self.text.format(self.scope.words), self.bug)


class Theory:
    """A way to search: as the assignment says, but for some mistakes, and in some style."""

    def __init__(self, asked: Pruning, mistakes: Sequence[Mistake], style: Style) -> None:
        self.asked, self.mistakes, self.style = asked, mistakes, style
        self._habits = {name: self._habits_of(name) for name in EVERYWHERE.functions}

    def _habits_of(
        self, function: str
    ) -> tuple[tuple[Pruning, Pruning], tuple[Counting, Counting]]:
        pruning, counting = [self.asked] * 2, [Counting.NONE] * 2
        for mistake in self.mistakes:
            for player in mistake.scope.players if function in mistake.scope.functions else ():
                pruning[player] ^= mistake.pruning
                counting[player] = mistake.counting or counting[player]
        return (pruning[0], pruning[1]), (counting[0], counting[1])

    def count(self, call: Call) -> int:
        pruning, counting = self._habits[call.function]
        style = self.style if any(pruning) else STYLES[0]
        return count(visit(call, pruning, style), counting, self.style)

    def predicts(self, mark: Mark) -> bool:
        return mark.leaves == self.count(mark.call)

    def without_faults(self, assignment: Assignment) -> "Theory":
        """The same solution with only those mistakes that the assignment forgives."""
        kept = [mistake for mistake in self.mistakes if is_forgiven(mistake, assignment)]
        return Theory(self.asked, kept, self.style)

    def usual(self) -> "Theory":
        """The same bugs in their usual form and the Hy pair's style, with no further effects."""
        mistakes = [m._replace(**USUAL.get(m.bug, {})) for m in self.mistakes]
        return Theory(self.asked, mistakes, STYLES[0])


def is_forgiven(mistake: Mistake, assignment: Assignment) -> bool:
    subjects = [group for group in SUBJECTS if group in assignment.skipped]
    opposites = {"ties-cut": "ties", "deep-cuts": "no-deep-cuts"}
    is_subject = opposites.get(mistake.bug, mistake.bug) in map(SUBJECTS.get, subjects)
    return is_subject and assignment.conventions.pruning


def explanations(assignment: Assignment, marks: list[Mark]) -> list[Theory]:
    """The theories that predict every count with the fewest mistakes, each in its first style."""
    rules = assignment.conventions
    asked = Pruning(
        Pruning.KEEPS_TIES * (rules.ties == "keep")
        | Pruning.NEVER_CUTS * (not rules.pruning)
        | Pruning.DROPS_BETA * (not rules.deep_cuts)
        | Pruning.RIGHT_TO_LEFT * (rules.order == "right")
    )
    evidence = Evidence(marks, lambda each: each.right_count)
    for level in _levels(asked, has_ties="ties" not in assignment.skipped):
        found = []
        for mistakes in level:
            theory = Theory(asked, mistakes, STYLES[0])
            for style in _styles(assignment, theory):
                theory.style = style
                if evidence.fits(EVERYWHERE, theory.predicts):
                    found.append(theory)
                    break
        if found:
            return found
    return []


def _styles(assignment: Assignment, theory: Theory) -> list[Style]:
    if not theory.asked and not any(mistake.pruning for mistake in theory.mistakes):
        return [Style(), Style("before")]
    if assignment.fail == "soft":
        return [style for style in STYLES if style.max_returns == style.min_returns == "soft"]
    return STYLES


def _levels(asked: Pruning, has_ties: bool) -> Iterator[Iterator[Sequence[Mistake]]]:
    """No mistake; one, in both functions or in either; and two at once."""
    texts = PRUNING | {flag: text for flag, text in UNASKED.items() if flag in asked}
    if not has_ties:  # it would be the same as no pruning
        del texts[Pruning.ONLY_TIES]
    pruning = [Mistake(*text, pruning=flag) for flag, text in texts.items()]
    if Pruning.NEVER_CUTS in asked:
        pruning = [mistake for mistake in pruning if mistake.bug == "prunes"]
    counting = [Mistake(*text, counting=kind) for kind, text in COUNTING.items()]
    yield iter([()])
    yield ([mistake._replace(scope=scope)] for scope in SCOPES for mistake in pruning + counting)
    pairs = [*combinations(pruning, 2), *product(pruning, counting)]
    yield (pair for pair in pairs if pair[0].bug != pair[1].bug)


def never_resets(marks: list[Mark]) -> bool:
    """Is each count too high by the last count, or by the same function's last count?"""
    last: dict[str, Leaf | None] = {}
    carried = 0
    for each in marks:
        function = each.call.function
        if function in last and not each.right_count:
            if (each.leaves or 0) - (each.expected[1] or 0) not in (last["either"], last[function]):
                return False
            carried += 1
        last["either"] = last[function] = each.leaves
    return carried * 4 > len(marks)
