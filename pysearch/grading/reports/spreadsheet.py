"""Reports as the rows of a CSV file."""

import csv
import os
import re
from collections.abc import Iterable, Sequence
from typing import TextIO

from lisp.reader.source import printable
from pysearch.grading.reports.report import Report

# Where a spreadsheet would start a formula (some end a cell at a semicolon), or see a number or a
# date in a name such as 007 or 3-12, or in a result such as (5) or (1 000).
_NOT_TEXT = re.compile(
    r'(?:^|(?<=;))(?=[\s"]*[=+\-@])|^(?!\(-?\d+ \d\d?\)$)(?=[\d\s.,:/()%$eE+-]*$)(?=.*\d)'
)


def as_text(cell: str) -> str:
    """A student's text, marked so that a spreadsheet leaves it alone."""
    return _NOT_TEXT.sub("'", printable(cell))


class Spreadsheet:
    """One row a student. Scores and groups' pass rates run from 0 to 1."""

    def __init__(self, file: TextIO, groups: Sequence[str]) -> None:
        self._file, self._groups = file, groups
        self._writer = csv.writer(file)
        self._begin()

    def _begin(self) -> None:
        self._file.write("\ufeff")  # Excel takes a file for UTF-8 only if it begins with this mark
        texts = ["diagnosis", "call", "expected", "got", "warnings", "student", "id", "late"]
        figures = ["score", *self._groups]
        parts = ["values", "counts", "adjustment"]
        self._writer.writerow(["file", "passed", "verdict", *figures, *texts, *parts])
        self._file.flush()

    def add(self, report: Report) -> None:
        """Write a row at once, so that a run which is killed keeps it."""
        lines = report.counterexample.lines if report.counterexample else {}
        shown = [lines.get(label, "") for label in ("call", "expected", "got")]
        texts = [report.diagnosis or "", *shown, " | ".join(report.warnings), report.student or ""]
        record = report.as_json()
        rates = [report.groups[name].rate if report.graded else None for name in self._groups]
        adjustment = sum(record["adjustments"].values()) if report.graded else None
        # An id is left as a number, for joining to a roster, if it will survive as one.
        is_plain = re.fullmatch(r"[1-9]\d{0,10}", report.id or "")
        self._writer.writerow(
            [
                as_text(report.file or ""),
                report.passed if report.graded else "",
                report.verdict,
                *map(_figure, [report.score, *rates]),
                *map(as_text, texts),
                report.id if is_plain else as_text(report.id or ""),
                report.late,
                *map(_figure, [record["values"], record["counts"], adjustment]),
            ]
        )
        self._file.flush()

    def rewrite(self, reports: Iterable[Report]) -> None:
        """Put the rows in this order, unless they have gone down a pipe."""
        if os.path.isfile(self._file.name):
            self._file.seek(0)
            self._begin()
            for report in reports:
                self.add(report)


def _figure(share: float | None) -> float | str:
    return "" if share is None else round(float(share), 4)
