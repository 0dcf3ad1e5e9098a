"""Grading one solution from its source: load it, examine it, and add what loading showed."""

from collections.abc import Sequence
from dataclasses import replace

from pysearch.grading.assignment import Assignment
from pysearch.grading.bugs.indentation import unbalanced
from pysearch.grading.examination import Examination
from pysearch.grading.faults import Fault, Trouble
from pysearch.grading.judge.cases import Case
from pysearch.grading.judge.scoring import score, tally
from pysearch.grading.reports.report import Report
from pysearch.grading.runners.guest.limits import Limits
from pysearch.grading.runners.runner import Channel, GuestRunner
from pysearch.grading.submissions.solutions import Solution


def with_depth_for(cases: Sequence[Case], limits: Limits) -> Limits:
    """A right solution may go several calls deeper for each leaf."""
    return limits._replace(depth=limits.depth + 4 * max(case.size for case in cases))


def grade_solution(
    solution: Solution, channel: Channel, assignment: Assignment, cases: Sequence[Case]
) -> Report:
    """Load a solution into the guest at the end of a channel, and grade it."""
    runner = GuestRunner(solution, channel)
    if fault := runner.load():
        if fault.trouble is Trouble.UNREADABLE and solution.language == "lisp":
            fault = unbalanced(solution.files.get(fault.file or "", solution.main[-1]), fault)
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
