"""Grading submissions: each in a sandbox of its own, and a class on every core."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lisp.errors import ReadError
from lisp.reader.source import printable
from pysearch.grading import processes
from pysearch.grading.answers import Fault, Trouble
from pysearch.grading.cases import Case
from pysearch.grading.guest import fault_of, warm_up
from pysearch.grading.judging import grade, unloaded
from pysearch.grading.processes import Limits
from pysearch.grading.report import Report
from pysearch.grading.sandbox import Sandbox
from pysearch.grading.submissions import Program, UngradableError, programs
from pysearch.parallel import cores, process_pool


class Exam(NamedTuple):
    """What every submission is put through."""

    cases: Sequence[Case]
    skip: Collection[str]
    limits: Limits


def grade_submission(path: Path, exam: Exam) -> Report:
    """The report on one file or folder, whatever is in it."""
    try:
        versions = programs(path)
        report = _agreed(versions, [_grade_program(version, exam) for version in versions])
    except ReadError as error:
        report = unloaded(fault_of(error), exam.cases)
    except UngradableError as error:
        report = Report.ungraded(Fault(Trouble.UNGRADED, str(error)))
    except OSError as error:
        report = Report.ungraded(Fault(Trouble.UNGRADED, printable(error.strerror or str(error))))
    return replace(report, file=str(path))


def _grade_program(program: Program, exam: Exam) -> Report:
    # A right solution may go several calls deeper for each leaf.
    depth = exam.limits.depth + 4 * max(case.size for case in exam.cases)
    with Sandbox(program, exam.limits._replace(depth=depth)) as sandbox:
        if fault := sandbox.load():
            report = unloaded(fault, exam.cases)
        else:
            report = grade(sandbox, exam.cases, exam.skip, sandbox.answers)
    lacking = [fault for fault in sandbox.warnings if fault.trouble is Trouble.UNGRADED]
    if lacking and report.graded and not report.passed:  # the form passed over may be the cause
        report = Report.ungraded(lacking[0])
    warnings = [str(fault) for fault in sandbox.warnings if fault != report.fault]
    return replace(report, warnings=[*dict.fromkeys(warnings), *report.warnings])


def _agreed(versions: list[Program], reports: list[Report]) -> Report:
    """Which of a folder's rival versions is meant matters only if they score differently."""
    if len({report.score for report in reports}) == 1:
        return reports[0]
    scores = ", ".join(
        f"{printable(version.solution[-1].name)} {report.percent or report.verdict}"
        for version, report in zip(versions, reports, strict=True)
    )
    return Report.ungraded(Fault(Trouble.UNGRADED, f"several files define the pair: {scores}"))


@contextmanager
def grading(paths: Sequence[Path], exam: Exam, jobs: int | None) -> Iterator[Iterator[Report]]:
    """The submissions' reports, in order, as they come. Leaving the block ends all the work."""
    workers = min(jobs or cores(), len(paths))
    if len(paths) > 1:
        warm_up()
    if workers == 1:
        yield (grade_submission(path, exam) for path in paths)
        return
    with process_pool(workers, processes.context(), _begin, exam) as pool:
        try:
            futures = [pool.submit(_grade, path) for path in paths]
            yield (future.result() for future in futures)
        except BaseException:
            processes.kill_workers()
            raise


_exam: Exam  # a worker's, sent once and not with every submission


def _begin(exam: Exam) -> None:
    global _exam
    _exam = exam


def _grade(path: Path) -> Report:
    return grade_submission(path, _exam)
