"""Grading submissions: each in a process of its own, and a class on every core."""

import multiprocessing
from collections.abc import Iterator, Sequence
from concurrent.futures import as_completed
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from lisp.errors import ReadError
from lisp.reader.source import printable
from pysearch.grading.assignment import Assignment
from pysearch.grading.faults import Fault, Trouble, UngradableError
from pysearch.grading.grader import grade_solution, unloaded, with_depth_for
from pysearch.grading.judge.cases import Case, cases
from pysearch.grading.reports.report import Report
from pysearch.grading.runners import processes, sandbox
from pysearch.grading.runners.guest.limits import Limits
from pysearch.grading.runners.lisp_guest import warm_up
from pysearch.grading.submissions.downloads import Submission
from pysearch.grading.submissions.solutions import Solution, solutions
from pysearch.parallel import cores, process_pool


class Exam(NamedTuple):
    """What every submission is put through. With `trust`, Python may run without a sandbox."""

    assignment: Assignment
    cases: Sequence[Case]
    limits: Limits
    trust: bool

    @classmethod
    def of(cls, assignment: Assignment, limits: Limits, trust: bool = False) -> "Exam":
        chosen = cases(assignment)
        return cls(assignment, chosen, with_depth_for(chosen, limits), trust)


def grade_submission(submission: Submission, exam: Exam) -> Report:
    """The report on one student's files, whatever is in them."""
    student, assignment = submission.student, exam.assignment
    try:
        if submission.problem:
            raise UngradableError(submission.problem)
        versions = solutions(submission.files, assignment.names.values(), student.site == "canvas")
        report = _agreed(versions, [_grade_version(version, exam) for version in versions])
    except ReadError as error:
        fault = Fault.at(error.place, Trouble.UNREADABLE, error.message)
        report = unloaded(fault, assignment, exam.cases)
    except UngradableError as error:
        report = Report.ungraded(str(error))
    except OSError as error:
        report = Report.ungraded(printable(error.strerror or str(error)))
    if student.late and report.marks:
        report = replace(
            report, marks=report.marks.adjusted("for lateness", -assignment.late_penalty)
        )
    file = str(submission.paths[0])
    return replace(report, file=file, student=student.name, id=student.id, late=student.late)


def _grade_version(solution: Solution, exam: Exam) -> Report:
    start = partial(processes.lisp_process, limits=exam.limits)
    if solution.language != "lisp":
        launch = sandbox.launch(exam.trust)
        start = partial(processes.python_process, limits=exam.limits, launch=launch)
    return grade_solution(solution, start, exam.assignment, exam.cases)


def _agreed(versions: list[Solution], reports: list[Report]) -> Report:
    """Which of a folder's rival versions is meant matters only if they score differently."""
    if len({report.score for report in reports}) == 1:
        return reports[0]
    scores = ", ".join(
        f"{printable(version.main[-1].name)} {report.percent or report.verdict}"
        for version, report in zip(versions, reports, strict=True)
    )
    return Report.ungraded(f"several files define the pair: {scores}")


@contextmanager
def grading(
    submissions: Sequence[Submission], exam: Exam, jobs: int | None
) -> Iterator[Iterator[tuple[int, Report]]]:
    """Each submission's index and report, as it comes. Leaving the block ends all the work."""
    workers = min(jobs or cores(), len(submissions))
    if len(submissions) > 1:
        warm_up()
    if workers == 1:
        yield enumerate(grade_submission(each, exam) for each in submissions)
        return
    with process_pool(workers, processes.context(), _begin, exam) as pool:
        try:
            futures = {pool.submit(_grade, each): index for index, each in enumerate(submissions)}
            yield ((futures[future], future.result()) for future in as_completed(futures))
        except BaseException:
            for worker in multiprocessing.active_children():
                worker.kill()  # and the submissions' processes follow
            raise


_exam: Exam  # a worker's, sent once and not with every submission


def _begin(exam: Exam) -> None:
    global _exam
    _exam = exam


def _grade(submission: Submission) -> Report:
    return grade_submission(submission, _exam)
