"""The files that `check` writes. All are checked before any grading, and kept as grades come."""

import os
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from lisp.reader.source import printable
from pysearch.cli.outputs import check_outputs
from pysearch.errors import Error
from pysearch.grading import Report
from pysearch.grading.classroom import Exam
from pysearch.grading.reports import feedback, gradescope
from pysearch.grading.reports.gradebook import Gradebook
from pysearch.grading.reports.spreadsheet import Spreadsheet
from pysearch.grading.submissions.downloads import Submission

OURS = (".csv", ".json", ".html")  # which may be replaced in a class's folder, beside the students


@dataclass
class Results:
    """Each of these files is written if it is named."""

    exam: Exam
    csv_file: Path | None
    feedback_folder: Path | None
    gradebook: Gradebook | None
    new_gradebook: Path | None
    gradescope_file: Path | None

    def earlier_feedback(self) -> list[Path]:
        """The folder of pages, unless it holds other things too, as a student's would."""
        folder = self.feedback_folder
        if folder and folder.is_dir() and all(p.suffix == ".html" for p in folder.glob("[!.]*")):
            return [folder]
        return []

    def prepare(
        self,
        submissions: Sequence[Submission],
        named: Sequence[Path],
        inputs: Iterable[str | Path],
        force: bool,
    ) -> None:
        """Refuse an output that would replace what was `named`, another input, or anyone's work."""
        self._students = [submission.student for submission in submissions]
        folder = self.feedback_folder
        self._pages = (
            [folder / name for name in feedback.file_names(self._students)] if folder else []
        )
        self.files = [*filter(None, [self.csv_file, self.new_gradebook, self.gradescope_file])]
        self.files += self._pages if folder and folder.is_dir() else filter(None, [folder])
        work = [path for submission in submissions for path in submission.paths]
        check_outputs(self.files, [*work, *inputs, *filter(os.path.isfile, named)], force)
        unusual = [path for path in self.files if path.suffix.lower() not in OURS]
        check_outputs(unusual, named, force)
        kinds = {(path.parent, path.suffix) for path in named if path.is_file()}
        for path in unusual:  # as after `--csv class/*.txt`, whatever the first of those holds
            if not force and path.is_file() and (path.parent, path.suffix) in kinds:
                advice = "choose another name, or replace it with --force"
                raise Error(f"{printable(str(path))} looks like a submission; {advice}")

    def __enter__(self) -> Self:
        self._open = ExitStack()
        self._sheet = None
        if self.feedback_folder:
            self.feedback_folder.mkdir(exist_ok=True)
        if self.csv_file:
            file = self._open.enter_context(self.csv_file.open("w", encoding="utf-8", newline=""))
            self._sheet = Spreadsheet(
                file, [*dict.fromkeys(case.group for case in self.exam.cases)]
            )
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def add(self, index: int, report: Report) -> None:
        if self._sheet:
            self._sheet.add(report)
        if self._pages:
            page = feedback.page(report, self.exam.assignment, _picture(report))
            self._pages[index].write_text(page, encoding="utf-8")

    def finish(self, reports: Sequence[Report]) -> list[str]:
        """Write what needs every report, and return what the user must be told."""
        notices, points = [], self.exam.assignment.points
        if self._sheet:
            self._sheet.rewrite(reports)
        if self.gradescope_file:
            self.gradescope_file.write_text(
                gradescope.results(reports[0], points), encoding="utf-8"
            )
        if self._pages:
            notices.append(f"wrote {_many(len(reports), 'page')} in {self.feedback_folder}")
        if self.gradebook and self.new_gradebook:
            graded = [*zip(self._students, reports, strict=True)]
            data, count, remarks = self.gradebook.fill(graded, points)
            self.new_gradebook.write_bytes(data)
            grades = f"{_many(count, 'grade')} out of {points:g} under {self.gradebook.heading}"
            notices += [f"wrote {self.new_gradebook}, with {grades}", *remarks]
        return [*map(printable, notices)]


def _many(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def _picture(report: Report) -> str | None:
    from pysearch.render import explain

    if example := report.counterexample:
        with suppress(Error):  # an instructor's tree may be too large to draw
            return explain(example.tree, **example.options).svg()
    return None
