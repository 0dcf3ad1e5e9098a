"""Grading one solution from its source: load it, examine it, and add what loading showed."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import TypeAlias

from pysearch.grading.assignment import Assignment
from pysearch.grading.bugs.indentation import unbalanced
from pysearch.grading.bugs.prices import with_slip
from pysearch.grading.examination import Examination
from pysearch.grading.faults import Fault, Trouble
from pysearch.grading.judge.cases import Case
from pysearch.grading.judge.scoring import score, tally
from pysearch.grading.reports.report import Report
from pysearch.grading.runners.guest.limits import Limits
from pysearch.grading.runners.runner import Channel, GuestRunner
from pysearch.grading.submissions.solutions import Solution

# Gives a solution a guest of its own, for as long as the block lasts.
Start: TypeAlias = Callable[[Solution], AbstractContextManager[Channel]]


def with_depth_for(cases: Sequence[Case], limits: Limits) -> Limits:
    """A right solution may go several calls deeper for each leaf."""
    return limits._replace(depth=limits.depth + 4 * max(case.size for case in cases))


def grade_solution(
    solution: Solution, start: Start, assignment: Assignment, cases: Sequence[Case]
) -> Report:
    """Grade a solution. If it has one parenthesis too few or too many, that is priced as a slip."""
    report = _graded(solution, start, assignment, cases)
    fault, score = report.fault, report.marks
    if not (
        fault and score and fault.trouble is Trouble.UNREADABLE and solution.language != "python"
    ):
        return report
    if not (found := unbalanced(solution.files.get(fault.file or "", solution.main[-1]))):
        return report
    fault, source = found
    mended = _graded(solution.amended(source), start, assignment, cases).score or 0
    marks = with_slip(assignment, score, mended)
    return replace(report, marks=marks, diagnosis=str(fault), fault=fault)


def _graded(
    solution: Solution, start: Start, assignment: Assignment, cases: Sequence[Case]
) -> Report:
    with start(solution) as channel:
        runner = GuestRunner(solution, channel)
        if fault := runner.load():
            report = unloaded(fault, assignment, cases)
        else:
            report = Examination(runner, assignment, cases, solution).report()
    lacking = [fault for fault in runner.warnings if fault.trouble is Trouble.UNGRADED]
    if lacking and report.graded and not report.passed:  # the form passed over may be the cause
        report = Report.ungraded(lacking[0])
    warnings = [str(fault) for fault in runner.warnings if fault != report.fault]
    return replace(report, warnings=[*dict.fromkeys(warnings), *report.warnings])


def unloaded(fault: Fault, assignment: Assignment, cases: Sequence[Case]) -> Report:
    """The report on a solution that cannot be called at all."""
    if fault.trouble is Trouble.UNGRADED:
        return Report.ungraded(fault)
    return Report(tally(cases, {}), score(assignment, cases, {}), str(fault), fault=fault)
