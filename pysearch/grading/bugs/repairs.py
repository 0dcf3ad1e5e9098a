"""Naming a bug by experiment: an edit that makes every value right has found it."""

from collections.abc import Iterator
from itertools import chain, islice

from pysearch.grading.assignment import PAIR
from pysearch.grading.bugs.diagnosis import Diagnosis, diagnose_counts
from pysearch.grading.bugs.edits import Edit, Function, searching_functions
from pysearch.grading.bugs.evidence import Finding
from pysearch.grading.bugs.misconceptions import misconceptions
from pysearch.grading.bugs.typos import typos
from pysearch.grading.faults import Fault
from pysearch.grading.judge.calls import Mark
from pysearch.grading.judge.marking import Judge
from pysearch.grading.runners.runner import GuestRunner

MAX_EDITS = 200
MAX_RUNAWAYS = 3
FIRST_LOOK = 3  # failed calls, which nearly every edit fails too
# An edit can make values right by doing away with the cuts. That is not a repair.
LOST_CUTS = {None, "no-pruning", "no-deep-cuts", "window-ignored"}
# These edits cannot do that.
HARMLESS = {"swallowed-clause", "atom-before-null", "parallel-let", "shared-variables"}
HARMLESS |= {"bare-leaf", "quoted-result", "no-base-case", "early-return"}


def repaired(judge: Judge, marks: list[Mark]) -> Diagnosis | None:
    """What an edit shows to be wrong, followed by what is still wrong with the counts after it.

    The solution is left changed, so this comes after every other question to it.
    """
    runner = judge.runner
    if not isinstance(runner, GuestRunner):
        return None
    pair, language = [judge.interface.names[role] for role in PAIR], runner.solution.language
    functions = searching_functions(runner.solution, pair)
    edits = chain(misconceptions(functions, language), typos(functions, language, pair))
    mends_values = not all(each.right_value for each in marks)
    second_best = None
    for edit, after in _trials(judge, runner, marks, islice(edits, MAX_EDITS), mends_values):
        rest = diagnose_counts(judge, after)
        findings = [Finding(edit.text, edit.bug), *rest.findings]
        found = Diagnosis(findings, True, rest.theory, {each.call: each for each in after})
        if not rest.findings or edit.bug in HARMLESS:
            return found
        if LOST_CUTS.isdisjoint(each.bug for each in rest.findings):
            second_best = second_best or found
    return second_best


def _trials(
    judge: Judge, runner: GuestRunner, marks: list[Mark], edits: Iterator[Edit], values: bool
) -> Iterator[tuple[Edit, list[Mark]]]:
    """The edits after which the `values` are all right, or else the counts are too."""

    def is_mended(mark: Mark) -> bool:
        return mark.right_value and (values or mark.right_count)

    failed = [each for each in marks if not is_mended(each)]
    spread = failed[:: max(len(failed) // FIRST_LOOK, 1)]
    order = [*{each.call: each for each in [*spread, *marks]}.values()]
    changed: set[Function] = set()
    runaways = 0
    for edit in edits:
        touched = {change.function for change in edit.changes}
        texts = [
            (each.source.name, each.text([c for c in edit.changes if c.function is each]))
            for each in changed | touched
        ]
        if not touched:
            continue
        changed = touched if (is_defined := runner.redefine(texts)) else changed | touched
        after = []
        outcomes = judge.outcomes([each.call for each in order])
        for index, outcome in enumerate(outcomes if is_defined else ()):
            after.append(judge.marked(order[index].call, outcome, order[index].expected))
            if not is_mended(after[-1]):
                runaways += isinstance(outcome, Fault) and outcome.trouble.final
                order.insert(0, order.pop(index))
                break
        else:
            if is_defined:
                yield edit, after
        if runaways == MAX_RUNAWAYS:
            return
