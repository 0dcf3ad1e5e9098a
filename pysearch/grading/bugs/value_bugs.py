"""Bugs in the values. Each is a change to the tree, which the Hy pair then searches."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from math import inf

from lisp.reader.printer import show
from lisp.tree import Leaf, leaves
from pysearch.grading.bugs.evidence import (
    EVERYWHERE,
    SCOPES,
    UNIFORM_DEPTH,
    WHOLE_SEARCHES,
    Change,
    Evidence,
    Finding,
    Scope,
    assumes_uniform_depth,
    searched,
)
from pysearch.grading.faults import Fault
from pysearch.grading.judge.calls import Call, Mark
from pysearch.grading.judge.cases import BOUND, has_full_window
from pysearch.grading.judge.marking import Judge
from pysearch.grading.judge.shapes import Node, Tree, rebuild, widths
from pysearch.grading.runners.guest.base import HUGE

# By the slice of its children that a node looks at.
PASSED_OVER = {
    (0, -1): "the last child is never searched{}",
    (1, None): "the first child is never searched{}",
}
FIRST_ALONE = "only the first child counts{}: the search ends before it gets to the rest"


def _gives(change: Change, *arguments: object) -> Callable[[Mark], bool]:
    """Is a mark's value that of a right search of the changed tree?"""
    return lambda each: each.value == each.call.clamp(searched(each.call, change, *arguments)[0])


def _slip(text: str, bug: str, scope: Scope, change: Change, *arguments: object) -> Finding:
    def mistaken(call: Call) -> Call | None:
        if change is _some_children and 1 in widths(call.tree):
            return None
        is_touched = call.function in scope.functions
        return call._replace(tree=change(call, *arguments)) if is_touched else call

    return Finding(text.format(scope.words), bug, mistaken=mistaken)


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


def _some_children(call: Call, players: tuple[bool, ...], start: int, stop: int | None) -> Tree:
    def part(node: Node, maximizing: bool) -> Tree:
        return (node[start:stop] or node) if maximizing in players else node

    return rebuild(call.tree, call.maximizing, part)


def _is_binary(call: Call) -> bool:
    return widths(call.tree) == {2}


def value_bugs(judge: Judge, marks: list[Mark]) -> Iterator[Finding]:
    evidence = Evidence(marks, lambda each: each.right_value)
    for scope in SCOPES:
        if evidence.fits(scope, _gives(_recast, scope.players, ())):
            yield _slip("MAX and MIN are swapped{}", "swapped", scope, _recast, scope.players, ())
        if evidence.fits(scope, _gives(_recast, (), scope.players)):
            text = "the players do not alternate{}: children are the other player's"
            yield _slip(text, "same-player", scope, _recast, (), scope.players)
    yield from _sentinels(evidence)
    yield from _binary(evidence)
    yield from _passed_over(evidence)
    if assumes_uniform_depth(judge, evidence):
        yield UNIFORM_DEPTH


def _sentinels(evidence: Evidence) -> Iterator[Finding]:
    """A sentinel gives itself away: it comes back as the value of a small tree."""
    floors: list[Leaf] = [-inf]
    ceilings: list[Leaf] = [inf]
    for each in evidence.marks:
        if each.flaw == "value" and each.raw_value is not None and has_full_window(each.call):
            found = floors if each.raw_value > each.expected[0] else ceilings
            if len(found) < 4 and each.raw_value not in (*found, each.call.alpha, each.call.beta):
                found.append(each.raw_value)
    for floor, ceiling, scope in product(floors, ceilings, WHOLE_SEARCHES):
        if evidence.fits(scope, _gives(_with_sentinels, floor, ceiling)):
            starts = [f"MAX starts from {_shown(floor)}"] if floor > -inf else []
            starts += [f"MIN starts from {_shown(ceiling)}"] if ceiling < inf else []
            how = f"{scope.words}: {' and '.join(starts)}"
            if floor >= BOUND or ceiling <= -BOUND:
                text = f"the search starts from the wrong end{how}"
                yield Finding(text, "sentinel", is_symptom=True)
            else:
                text = f"a sentinel stands in place of infinity{how}"
                yield Finding(text, "sentinel", partial(_within, floor, ceiling))


def _shown(value: Leaf) -> str:
    return show(value) if -HUGE < value < HUGE else "infinity" if value > 0 else "-infinity"


def _binary(evidence: Evidence) -> Iterator[Finding]:
    """A third child is passed over or is an error, and an only child may come to anything."""
    wide = [each for each in evidence.marks if min(widths(each.call.tree)) > 2]
    wrong = [each for each in wide if not each.right_value]
    if len(wrong) * 10 <= len(wide) or not any(_is_binary(each.call) for each in evidence.marks):
        return

    def refuses(each: Mark) -> bool:
        return each.right_value or (isinstance(each.outcome, Fault) and not _is_binary(each.call))

    theories: list[tuple[Scope, Callable[[Mark], bool]]] = [(EVERYWHERE, refuses)]
    theories += [(s, _gives(_two_children, s.players, n)) for s in SCOPES for n in (1, -1)]
    for scope, predicts in theories:
        if evidence.fits(scope, _unless_only_child(predicts)):
            text = f"two children are assumed{scope.words}, but a node may have any number"
            yield Finding(text, "two-children", mistaken=lambda c: c if _is_binary(c) else None)


def _unless_only_child(predicts: Callable[[Mark], bool]) -> Callable[[Mark], bool]:
    return lambda each: predicts(each) or 1 in widths(each.call.tree)


def _passed_over(evidence: Evidence) -> Iterator[Finding]:
    if all(each.right_value or 1 in widths(each.call.tree) for each in evidence.marks):
        return
    for scope in SCOPES:
        if evidence.fits(scope, _unless_only_child(_gives(_some_children, scope.players, 0, 1))):
            yield Finding(FIRST_ALONE.format(scope.words), "first-child-only", is_symptom=True)
        for part, text in PASSED_OVER.items():
            change = _some_children, scope.players, *part
            if evidence.fits(scope, _unless_only_child(_gives(*change))):
                yield _slip(text, "children-missed", scope, *change)
