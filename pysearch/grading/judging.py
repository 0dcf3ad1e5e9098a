"""Grading one solution: run the cases, tally them, and look into what failed."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from itertools import starmap
from typing import TypeAlias

from pysearch.grading.answers import Call, Fault, Mark, Outcome, Solution, Trouble
from pysearch.grading.cases import Case
from pysearch.grading.diagnosis import diagnose
from pysearch.grading.evidence import Finding
from pysearch.grading.report import Counterexample, Report, Tally
from pysearch.grading.shrinking import shrink, size

Batch: TypeAlias = Callable[[Sequence[Call]], Iterable[Outcome]]

# Which failure to show, of several kinds. Endless recursion is slow, so it can use up the time.
GRAVITY = [Trouble.UNGRADED, Trouble.MISSING, Trouble.RECURSION, *(t for t in Trouble if t.final)]
FLAWS = [*GRAVITY, Trouble.ERROR, "value", "shape", "count"]
PATIENCE = 20  # overflows of the stack, which are slow, before a first answer


def grade(
    solution: Solution,
    cases: Sequence[Case],
    skip: Collection[str] = (),
    batch: Batch | None = None,
) -> Report:
    """Judge a solution. Cases that it never gets to, having run away earlier, are failed.

    `batch` is a faster way to put many calls to the same solution.
    """
    marks = _run(batch or partial(starmap, solution), cases)
    groups = _tally(cases, marks)
    failures = [each for each in marks.values() if each.flaw]
    if not failures:
        return Report(groups)

    flaw = min({each.flaw for each in failures if each.flaw}, key=FLAWS.index)
    failures = [each for each in failures if each.flaw == flaw]
    example = min(failures, key=lambda each: size(each.call))
    fault = example.outcome if isinstance(example.outcome, Fault) else None
    if fault and fault.trouble is Trouble.UNGRADED:
        return Report.ungraded(fault)
    if fault and fault.trouble is Trouble.MISSING:
        missing = "; ".join(dict.fromkeys(str(each.outcome) for each in failures))
        return Report(groups, f"a function is missing: {missing}", ("missing",), fault=fault)
    if fault and fault.trouble.final:  # with no line, not even the call is known
        shown = Counterexample.of(example) if fault.line else None
        return Report(groups, str(fault), (), shown, fault)

    findings = diagnose(solution, list(marks.values())) if len(marks) == len(cases) else []
    example = shrink(solution, failures, skip)
    if fault := example.outcome if isinstance(example.outcome, Fault) else None:
        findings.append(Finding(str(fault)))
    bugs = tuple(finding.bug for finding in findings if finding.bug)
    diagnosis = "; ".join(finding.text for finding in findings)
    report = Report(groups, diagnosis, bugs, Counterexample.of(example), fault)
    if not fault and "no-reset" not in bugs:
        again = solution(*example.call)
        if not isinstance(again, Fault) and again != example.outcome:
            report.warnings.append("the same call gives different answers at different times")
    return report


def unloaded(fault: Fault, cases: Sequence[Case]) -> Report:
    """The report on a solution that cannot be called at all."""
    if fault.trouble is Trouble.UNGRADED:
        return Report.ungraded(fault)
    return Report(_tally(cases, {}), str(fault), fault=fault)


def _run(batch: Batch, cases: Sequence[Case]) -> dict[int, Mark]:
    """Marks by the case's index, smallest tree first: a slow solution gets as far as it can."""
    marks = {}
    answered, overflows = False, 0
    order = sorted(range(len(cases)), key=lambda index: cases[index].size)
    for index, outcome in zip(order, batch([cases[index].call for index in order]), strict=True):
        marks[index] = Mark(cases[index].call, cases[index].expected, outcome)
        if not isinstance(outcome, Fault):
            answered = True
            continue
        overflows += outcome.trouble is Trouble.RECURSION
        if outcome.trouble.final or (overflows == PATIENCE and not answered):
            break
    return marks


def _tally(cases: Sequence[Case], marks: dict[int, Mark]) -> dict[str, Tally]:
    rows: dict[str, list[tuple[bool, ...]]] = {}
    for index, case in enumerate(cases):
        each = marks.get(index)
        row = (not each.flaw, each.right_value, each.right_count) if each else (False,) * 3
        rows.setdefault(case.group, []).append((True, *row))
    return {group: Tally(*map(sum, zip(*found, strict=True))) for group, found in rows.items()}
