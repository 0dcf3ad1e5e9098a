"""Bugs in the counts: slips in pruning or counting, and a few that need no model."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from lisp.tree import Leaf
from pysearch.grading import slips
from pysearch.grading.answers import Call, Mark, Solution
from pysearch.grading.evidence import (
    EVERYWHERE,
    SCOPES,
    UNIFORM_DEPTH,
    WHOLE_SEARCHES,
    Evidence,
    Finding,
    Scope,
    assumes_uniform_depth,
    searched,
)
from pysearch.grading.shapes import Tree, magnitude, rebuild
from pysearch.grading.slips import Slip

NO_DEEP_CUTS = "no deep cuts{}: a bound reaches a node's children, but not the nodes further down"
INNER_NODES = "inner nodes are counted as well as leaves{}"
END_OF_LIST = "the end of a list is counted as a leaf{}"
SLIPS = {
    Slip.KEEPS_TIES: ("ties", "ties are not cut{}: cut as soon as alpha >= beta, not only at >"),
    Slip.NEVER_CUTS: ("no-pruning", "the counts are those of no pruning{}"),
    Slip.NEVER_RAISES_ALPHA: ("no-pruning", "no pruning{}, as the window is never narrowed"),
    Slip.DROPS_BETA: ("no-deep-cuts", NO_DEEP_CUTS),
    Slip.DROPS_ALPHA: ("no-deep-cuts", NO_DEEP_CUTS),
    Slip.DROPS_BOTH: ("no-deep-cuts", NO_DEEP_CUTS),
    Slip.COUNTS_ITSELF: ("inner-nodes", INNER_NODES),
    Slip.COUNTS_INNER_CHILDREN: ("inner-nodes", INNER_NODES),
    Slip.COUNTS_EVERY_CHILD: ("inner-nodes", INNER_NODES),
    Slip.COUNTS_END_OF_LIST: ("end-of-list", END_OF_LIST),
    Slip.COUNTS_END_INSIDE_WINDOW: ("end-of-list", END_OF_LIST),
    Slip.READS_WHOLE_ROW: ("whole-row", "a node that has only leaves counts them all{}"),
}


def _mirrored(call: Call) -> Tree:
    return rebuild(call.tree, call.maximizing, lambda node, _: node[::-1])


def _slipped(slip: Slip, scope: Scope, style: slips.Style, each: Mark) -> bool:
    return each.leaves == slips.count(each.call, slip, scope.players, style)


def count_bugs(solution: Solution, marks: list[Mark]) -> Iterator[Finding]:
    if len({each.leaves for each in marks}) == 1:
        yield Finding(f"nothing is counted yet: the count is always {marks[0].leaves}", "no-count")
        return
    evidence = Evidence(marks, lambda each: each.right_count)
    for scope, (slip, (bug, text)) in product(SCOPES, SLIPS.items()):
        theories = (partial(_slipped, slip, scope, style) for style in slips.styles(slip))
        if any(evidence.fits(scope, theory) for theory in theories):
            yield Finding(text.format(scope.words), bug)
    if evidence.fits(EVERYWHERE, lambda each: each.leaves == searched(each.call, _mirrored)[1]):
        yield Finding("children are searched from right to left", "right-to-left")
    for scope in WHOLE_SEARCHES:
        if evidence.fits(scope, _ignores_window):
            text = f"the alpha and beta that it is given are ignored{scope.words}"
            yield Finding(text, "window-ignored")
    if _never_resets(marks):
        yield Finding("a counter is not reset, so each count adds to an earlier one", "no-reset")
    elif assumes_uniform_depth(solution, evidence):
        yield Finding(UNIFORM_DEPTH, "uniform-depth")


def _ignores_window(each: Mark) -> bool:
    beyond = 2 * int(magnitude(each.call.tree)) + 2
    return each.leaves == each.call._replace(alpha=-beyond, beta=beyond).expected()[1]


def _never_resets(marks: list[Mark]) -> bool:
    """Is each count too high by the last count, or by the same function's last count?"""
    last: dict[str, Leaf | None] = {}
    carried = 0
    for each in marks:
        function = each.call.function
        if function in last and not each.right_count:
            if (each.leaves or 0) - each.expected[1] not in (last["either"], last[function]):
                return False
            carried += 1
        last["either"] = last[function] = each.leaves
    return carried * 4 > len(marks)
