"""Naming a solution's bug, when its behaviour over all the cases fits one known bug and no other.

Values are explained first, each bug as a change to the tree that the Hy pair then searches.
Counts are explained next, on the cases that the bug in the values cannot have touched.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import product
from math import inf
from typing import NamedTuple

from lisp.printer import show
from lisp.tree import Leaf
from pysearch.grading import slips
from pysearch.grading.answers import FUNCTIONS, Answer, Call, Fault, Mark, Solution, mark
from pysearch.grading.cases import has_full_window
from pysearch.grading.shapes import Node, Tree, depths, leaves, levelled, magnitude, rebuild, widths
from pysearch.grading.slips import Slip


class Finding(NamedTuple):
    """A clause of a diagnosis, the name of its bug if it has one, and the calls that bug spares."""

    text: str
    bug: str | None = None
    spares: Callable[[Call], bool] = lambda call: False


class Scope(NamedTuple):
    """Where a bug lives: at these players' nodes, in searches begun by these functions."""

    players: tuple[bool, ...]
    functions: tuple[str, ...]
    words: str


LEAST_EVIDENCE = 20  # cases
BOTH = (True, False)
EVERYWHERE = Scope(BOTH, FUNCTIONS, "")
SCOPES = [
    EVERYWHERE,
    Scope((True,), FUNCTIONS, ", in MAXIMIN alone"),
    Scope((False,), FUNCTIONS, ", in MINIMAX alone"),
    # The pair need not call each other: each may have a search of its own.
    Scope(BOTH, ("maximin",), ", in MAXIMIN alone"),
    Scope(BOTH, ("minimax",), ", in MINIMAX alone"),
]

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
UNIFORM_DEPTH = "uniform depth is assumed: it goes wrong only where leaves lie at different depths"


def diagnose(solution: Solution, marks: list[Mark]) -> list[Finding]:
    """What can be said of a failed solution, given its marks in the order they were made."""
    if all(isinstance(each.outcome, Fault) for each in marks):
        return list(_without_window(solution, marks))
    findings = []
    turned = [Mark(m.call, m.expected, Answer(m.leaves, m.raw_value)) for m in marks]
    if all(each.right_value for each in turned):
        findings.append(
            Finding("the wrong shape of result: (leaves value), back to front", "shape")
        )
        marks = turned
    elif odd := [each for each in marks if each.is_misshapen]:
        findings.append(_shape(odd))
        if all(each.value is None for each in odd):
            return findings

    if all(each.right_value for each in marks):
        findings.insert(0, Finding("all values right"))
    elif finding := _only(_value_bugs, solution, marks):
        findings.append(finding)
        marks = [each for each in marks if finding.spares(each.call)]
    else:
        returned = any(each.flaw == "value" for each in marks)
        return findings + [Finding("some values are wrong, and no known bug fits")] * returned

    if all(each.leaves is not None for each in marks) and not all(m.right_count for m in marks):
        unknown = Finding("some counts are wrong, and no known bug fits")
        findings.append(_only(_count_bugs, solution, marks) or unknown)
    return findings


def _only(
    bugs: Callable[[Solution, list[Mark]], Iterator[Finding]], solution: Solution, marks: list[Mark]
) -> Finding | None:
    """The bug that fits, unless the cases are so few that it could be chance, or others fit too."""
    found = list(bugs(solution, marks)) if len(marks) >= LEAST_EVIDENCE else []
    return found[0] if len({finding.bug for finding in found}) == 1 else None


def _without_window(solution: Solution, marks: list[Mark]) -> Iterator[Finding]:
    """Plain minimax, the first stage of the work, often takes the tree and nothing else."""

    def bare(function: str, tree: Tree, *_: int) -> Answer | Fault:
        return solution(function, tree)

    if all(mark(bare, each.call).right_value for each in marks):
        text = "all values right when called with the tree alone, but it must take alpha and beta"
        yield Finding(text, "no-window")


def _shape(odd: list[Mark]) -> Finding:
    functions = {each.call.function for each in odd}
    where = f", in {functions.pop().upper()} alone" if len(functions) == 1 else ""
    if all(each.value is not None and each.leaves is None for each in odd):
        wanted = "a value with no count yet, where a list (value leaves) is wanted"
    else:
        wanted = f"{odd[0].outcome}, where a list of two numbers (value leaves) is wanted"
    return Finding(f"the wrong shape of result{where}: {wanted}", "shape")


class Evidence:
    """The marks, with those first that have refuted theories, as they will likely refute more."""

    def __init__(self, marks: list[Mark], is_right: Callable[[Mark], bool]) -> None:
        self.marks = list(marks)
        self.is_right = is_right

    def fits(self, scope: Scope, predicts: Callable[[Mark], bool]) -> bool:
        for index, each in enumerate(self.marks):
            if not (predicts if each.call.function in scope.functions else self.is_right)(each):
                self.marks.insert(0, self.marks.pop(index))
                return False
        return True


# Bugs in the values

Change = Callable[..., Tree]


@lru_cache(maxsize=50_000)
def _searched(call: Call, change: Change, *arguments: object) -> tuple[Leaf, int]:
    return call._replace(tree=change(call, *arguments)).expected()


def _gives(change: Change, *arguments: object) -> Callable[[Mark], bool]:
    """Is a mark's value that of a right search of the changed tree?"""
    return lambda each: each.value == each.call.clamp(_searched(each.call, change, *arguments)[0])


def _recast(call: Call, swapped: tuple[bool, ...], stuck: tuple[bool, ...]) -> Tree:
    """The tree as it is played when some players choose for the other side, or move again."""

    def recast(tree: Tree, player: bool, turn: bool) -> Tree:
        if not isinstance(tree, tuple):
            return tree
        if (player != (player in swapped)) != turn:  # an only child passes the turn
            return (recast(tree, player, not turn),)
        following = player if player in stuck else not player
        return tuple([recast(child, following, not turn) for child in tree])

    return recast(call.tree, call.maximizing, call.maximizing)


def _with_sentinels(call: Call, floor: Leaf, ceiling: Leaf) -> Tree:
    """To start from a number and not from infinity is to have that number as one more child."""
    return rebuild(call.tree, call.maximizing, lambda node, up: (*node, floor if up else ceiling))


def _within(floor: Leaf, ceiling: Leaf, call: Call) -> bool:
    values = leaves(call.tree)
    return floor < min(*values, call.beta) and max(*values, call.alpha) < ceiling


def _two_children(call: Call, players: tuple[bool, ...], second: int) -> Tree:
    def pair(node: Node, maximizing: bool) -> Tree:
        return (node[0], node[second]) if maximizing in players and len(node) > 2 else node

    return rebuild(call.tree, call.maximizing, pair)


def _is_binary(call: Call) -> bool:
    return widths(call.tree) == {2}


def _is_level(call: Call) -> bool:
    return len(depths(call.tree)) == 1


def _value_bugs(solution: Solution, marks: list[Mark]) -> Iterator[Finding]:
    evidence = Evidence(marks, lambda each: each.right_value)
    for scope in SCOPES:
        if evidence.fits(scope, _gives(_recast, scope.players, ())):
            yield Finding(f"MAX and MIN are swapped{scope.words}", "swapped")
        if evidence.fits(scope, _gives(_recast, (), scope.players)):
            text = f"the players do not alternate{scope.words}: children are the other player's"
            yield Finding(text, "same-player")
    yield from _sentinels(evidence)
    yield from _binary(evidence)
    if _assumes_uniform_depth(solution, evidence):
        yield Finding(UNIFORM_DEPTH, "uniform-depth", _is_level)


def _sentinels(evidence: Evidence) -> Iterator[Finding]:
    """A sentinel gives itself away: it comes back as the value of a small tree."""
    floors: list[Leaf] = [-inf]
    ceilings: list[Leaf] = [inf]
    for each in evidence.marks:
        if each.flaw == "value" and each.raw_value is not None and has_full_window(each.call):
            found = floors if each.raw_value > each.expected[0] else ceilings
            if len(found) < 4 and each.raw_value not in (*found, each.call.alpha, each.call.beta):
                found.append(each.raw_value)
    for floor, ceiling, scope in product(floors, ceilings, [EVERYWHERE, *SCOPES[3:]]):
        if evidence.fits(scope, _gives(_with_sentinels, floor, ceiling)):
            starts = [f"MAX starts from {show(floor)}"] if floor > -inf else []
            starts += [f"MIN starts from {show(ceiling)}"] if ceiling < inf else []
            text = f"a sentinel stands in place of infinity{scope.words}: {' and '.join(starts)}"
            yield Finding(text, "sentinel", partial(_within, floor, ceiling))


def _binary(evidence: Evidence) -> Iterator[Finding]:
    """A third child is passed over or is an error, and an only child may come to anything."""
    wide = [each for each in evidence.marks if min(widths(each.call.tree)) > 2]
    wrong = [each for each in wide if not each.right_value]
    if len(wrong) * 10 <= len(wide) or not any(_is_binary(each.call) for each in evidence.marks):
        return

    def refuses(each: Mark) -> bool:
        return each.right_value or (isinstance(each.outcome, Fault) and not _is_binary(each.call))

    def unless_only_child(predicts: Callable[[Mark], bool]) -> Callable[[Mark], bool]:
        return lambda each: predicts(each) or 1 in widths(each.call.tree)

    theories: list[tuple[Scope, Callable[[Mark], bool]]] = [(EVERYWHERE, refuses)]
    theories += [(s, _gives(_two_children, s.players, n)) for s in SCOPES for n in (1, -1)]
    for scope, predicts in theories:
        if evidence.fits(scope, unless_only_child(predicts)):
            text = f"two children are assumed{scope.words}, but a node may have any number"
            yield Finding(text, "two-children", _is_binary)


def _assumes_uniform_depth(solution: Solution, evidence: Evidence) -> bool:
    """This bug takes too many forms to model, so level each failed tree and see it succeed."""
    wrong = [each.call for each in evidence.marks if not evidence.is_right(each)]
    if any(map(_is_level, wrong)):
        return False
    if len(wrong) * 10 <= sum(not _is_level(each.call) for each in evidence.marks):
        return False  # something rarer, which happens to need a ragged tree
    level = (call._replace(tree=levelled(call.tree, max(depths(call.tree)))) for call in wrong)
    return all(evidence.is_right(mark(solution, call)) for call in level)


# Bugs in the counts


def _mirrored(call: Call) -> Tree:
    return rebuild(call.tree, call.maximizing, lambda node, _: node[::-1])


def _slipped(slip: Slip, scope: Scope, style: slips.Style, each: Mark) -> bool:
    return each.leaves == slips.count(each.call, slip, scope.players, style)


def _count_bugs(solution: Solution, marks: list[Mark]) -> Iterator[Finding]:
    if len({each.leaves for each in marks}) == 1:
        yield Finding(f"nothing is counted yet: the count is always {marks[0].leaves}", "no-count")
        return
    evidence = Evidence(marks, lambda each: each.right_count)
    for scope, (slip, (bug, text)) in product(SCOPES, SLIPS.items()):
        theories = (partial(_slipped, slip, scope, style) for style in slips.styles(slip))
        if any(evidence.fits(scope, theory) for theory in theories):
            yield Finding(text.format(scope.words), bug)
    if evidence.fits(EVERYWHERE, lambda each: each.leaves == _searched(each.call, _mirrored)[1]):
        yield Finding("children are searched from right to left", "right-to-left")
    for scope in EVERYWHERE, *SCOPES[3:]:
        if evidence.fits(scope, _ignores_window):
            text = f"the alpha and beta that it is given are ignored{scope.words}"
            yield Finding(text, "window-ignored")
    if _never_resets(marks):
        yield Finding("a counter is not reset, so each count adds to an earlier one", "no-reset")
    elif _assumes_uniform_depth(solution, evidence):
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
