"""Naming a solution's bugs, when its behaviour over all the cases fits known bugs and no others.

Values are explained first, then counts, on the cases that a bug in the values cannot have touched.
"""

import re
from collections.abc import Mapping
from functools import reduce
from operator import getitem
from typing import Any, NamedTuple

from lisp.tree import leaves
from pysearch.grading.bugs.count_bugs import (
    Mistake,
    Theory,
    explanations,
    is_forgiven,
    never_resets,
)
from pysearch.grading.bugs.evidence import UNIFORM_DEPTH, Evidence, Finding, assumes_uniform_depth
from pysearch.grading.bugs.value_bugs import value_bugs
from pysearch.grading.faults import Fault
from pysearch.grading.judge.calls import Call, Mark
from pysearch.grading.judge.marking import Judge
from pysearch.grading.judge.shapes import fill
from pysearch.trees.stepper import Read, steps

LEAST_EVIDENCE = 20  # cases
MAX_UNREAD = 12  # leaves to try
UNKNOWN_VALUES = Finding("some values are wrong, and no known bug fits")
UNKNOWN_COUNTS = Finding("some counts are wrong, and no known bug fits")
WHOLE_RESULT = Finding(
    "a child's whole result is used where only its value is wanted", "whole-result"
)

# What Lisp and Python say when a pair of numbers is compared with a number.
_PAIR_FOR_NUMBER = re.compile(
    r"\(-?\d+ \d+\) is not a (real )?number"
    r"|not supported between instances of '((tuple|list)' and '(int|float)"
    r"|(int|float)' and '(tuple|list))'"
)


class Diagnosis(NamedTuple):
    """The findings, whether they account for every failure, and the theory of the counts."""

    findings: list[Finding]
    complete: bool = True
    theory: Theory | None = None
    mended: Mapping[Call, Mark] | None = None  # the marks that it would have, but for a slip


def diagnose(judge: Judge, marks: list[Mark]) -> Diagnosis:
    """What can be said of the pair from its marks alone, given in the order they were made."""
    if all(each.right_value for each in marks):
        return diagnose_counts(judge, marks)
    if not (finding := _value_bug(judge, marks)):
        return Diagnosis([UNKNOWN_VALUES] * any(m.flaw == "value" for m in marks), False)
    if finding.is_symptom:
        return Diagnosis([finding], complete=False)
    if finding.mistaken:
        mended = {
            each.call: judge.marked(call, each.outcome)
            for each in marks
            if (call := finding.mistaken(each.call))
        }
        rest = diagnose_counts(judge, [*mended.values()])._replace(mended=mended)
    else:
        rest = diagnose_counts(
            judge, [m for m in marks if finding.spares and finding.spares(m.call)]
        )
    return rest._replace(findings=[finding, *rest.findings])


def _value_bug(judge: Judge, marks: list[Mark]) -> Finding | None:
    """The bug that fits, unless the cases are so few that it could be chance, or others fit too."""
    if all(each.value == each.call.clamp(each.expected[0]) for each in marks):
        wanted = judge.assignment.fail
        side = (
            "within the window" if wanted == "hard" else "the best found, even outside the window"
        )
        return Finding(f"it is not fail-{wanted}: the value is to be {side}", f"not-fail-{wanted}")
    found = list(value_bugs(judge, marks)) if len(marks) >= LEAST_EVIDENCE else []
    if len({finding.bug for finding in found}) == 1:
        return found[0]
    return None


def diagnose_counts(judge: Judge, marks: list[Mark]) -> Diagnosis:
    """The diagnosis of marks whose values are all right."""
    if all(each.right_count for each in marks):
        return Diagnosis([])
    if uncounted := [each for each in marks if each.leaves is None]:
        return Diagnosis([], complete=len(uncounted) == len(marks))
    theories = explanations(judge.assignment, marks)
    faults = [[m for m in t.mistakes if not is_forgiven(m, judge.assignment)] for t in theories]
    if [] in faults:
        return Diagnosis([], True, theories[faults.index([])])
    if len(marks) < LEAST_EVIDENCE:
        return Diagnosis([UNKNOWN_COUNTS], False)
    if {each.leaves for each in marks} == {1}:
        text = "the count is always 1: the children's counts are not added up"
        return Diagnosis([Finding(text, "not-summed")])
    if len({each.leaves for each in marks}) == 1:
        text = f"nothing is counted yet: the count is always {marks[0].leaves}"
        return Diagnosis([Finding(text, "no-count")])
    if len({tuple(mistake.bug for mistake in each) for each in faults}) == 1:
        return Diagnosis([mistake.finding() for mistake in faults[0]], True, theories[0])
    if faults:
        is_named = (found := _undecided(faults)) != [UNKNOWN_COUNTS]
        return Diagnosis(found, is_named, theories[0] if is_named else None)
    if never_resets(marks):
        text = "a counter is not reset, so each count adds to an earlier one"
        return Diagnosis([Finding(text, "no-reset")])
    if assumes_uniform_depth(judge, Evidence(marks, lambda m: m.right_count)):
        return Diagnosis([UNIFORM_DEPTH])
    return Diagnosis([UNKNOWN_COUNTS], False)


def _undecided(faults: list[list[Mistake]]) -> list[Finding]:
    """Where theories give the same counts, only what they share is named."""
    shared = [m for m in faults[0] if all(m.bug in [n.bug for n in each] for each in faults)]
    others = {m.bug: m.finding().text for each in faults for m in each}
    texts = [text for bug, text in others.items() if bug not in [m.bug for m in shared]]
    if not shared:
        return [UNKNOWN_COUNTS]
    return [*(m.finding() for m in shared), Finding(f"either {', or '.join(texts[:3])}")]


def from_error(fault: Fault) -> list[Finding]:
    """What an error's own words show."""
    return [WHOLE_RESULT] * bool(_PAIR_FOR_NUMBER.search(fault.message))


def uncut_leaves(judge: Judge, mark: Mark) -> list[int]:
    """The leaves, counted from 0, that a solution reads though they should be cut.

    A leaf is known to be read if the answer changes when it is swapped for something that is no
    tree. Should the answer change by itself, nothing can be known.
    """
    call, values = mark.call, leaves(mark.call.tree)
    if mark.leaves is None or mark.leaves <= (mark.expected[1] or 0):
        return []
    events = steps(call.tree, call.maximizing, call.alpha, call.beta, judge.assignment.conventions)
    read = {_at(fill(call.tree, range(len(values))), e.path) for e in events if type(e) is Read}
    unread = [index for index in range(len(values)) if index not in read][:MAX_UNREAD]
    spoilt: list[list[Any]] = [[*values[:index], "cut", *values[index + 1 :]] for index in unread]
    *outcomes, again = judge.outcomes(
        [*(call._replace(tree=fill(call.tree, s)) for s in spoilt), call]
    )
    changed = [index for index, outcome in zip(unread, outcomes, strict=True) if outcome != again]
    return changed if again == mark.outcome else []


def _at(tree: Any, path: tuple[int, ...]) -> Any:
    return reduce(getitem, path, tree)
