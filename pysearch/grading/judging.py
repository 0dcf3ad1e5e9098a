"""Grading one solution: run the cases, tally them, and look into what failed."""

from collections.abc import Collection, Sequence

from pysearch.grading.answers import Fault, Mark, Solution, Trouble
from pysearch.grading.cases import Case
from pysearch.grading.diagnosis import Finding, diagnose
from pysearch.grading.report import Counterexample, Report, Tally
from pysearch.grading.shapes import leaves
from pysearch.grading.shrinking import shrink, size

# Which failure to show, of several kinds.
GRAVITY = [*(t for t in Trouble if t.final), Trouble.MISSING, Trouble.RECURSION, Trouble.ERROR]
FLAWS = [*GRAVITY, "value", "shape", "count"]
PATIENCE = 20  # overflows of the stack, which are slow, before a first answer


def grade(solution: Solution, cases: Sequence[Case], skip: Collection[str] = ()) -> Report:
    """Judge a solution. Cases that it never gets to, having run away earlier, are failed."""
    marks = _run(solution, cases)
    groups = _tally(cases, marks)
    flaws = {each.flaw for each in marks.values()} - {None}
    if not flaws:
        return Report(groups)

    flaw = min(flaws, key=FLAWS.index)
    failures = [each for each in marks.values() if each.flaw == flaw]
    example = min(failures, key=lambda each: size(each.call))
    fault = example.outcome if isinstance(example.outcome, Fault) else None
    if fault and fault.trouble is Trouble.UNGRADED:
        return Report.ungraded(fault)
    if fault and fault.trouble is Trouble.MISSING:
        missing = "; ".join(dict.fromkeys(str(each.outcome) for each in failures))
        return Report(groups, f"a function is missing: {missing}", ("missing",), fault=fault)

    findings = []
    if not (fault and fault.trouble.final):
        if len(marks) == len(cases):
            findings = diagnose(solution, list(marks.values()))
        example = shrink(solution, failures, skip)
    if fault := example.outcome if isinstance(example.outcome, Fault) else None:
        findings.append(Finding(str(fault)))
    bugs = tuple(finding.bug for finding in findings if finding.bug)
    diagnosis = "; ".join(finding.text for finding in findings)
    report = Report(groups, diagnosis, bugs, Counterexample.of(example), fault)
    if not fault and solution(*example.call) != example.outcome and "no-reset" not in bugs:
        report.warnings.append("the same call gives different answers at different times")
    return report


def unloaded(fault: Fault, cases: Sequence[Case]) -> Report:
    """The report on a solution that cannot be called at all."""
    if fault.trouble is Trouble.UNGRADED:
        return Report.ungraded(fault)
    return Report(_tally(cases, {}), str(fault), fault=fault)


def _run(solution: Solution, cases: Sequence[Case]) -> dict[int, Mark]:
    """Marks by the case's index, smallest tree first: a slow solution gets as far as it can."""
    marks = {}
    answered, overflows = False, 0
    for index in sorted(range(len(cases)), key=lambda index: len(leaves(cases[index].call.tree))):
        _, call, expected = cases[index]
        outcome = solution(*call)
        marks[index] = Mark(call, expected, outcome)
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
