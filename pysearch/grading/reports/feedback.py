"""A student's report as a page of its own."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from string import Template

from lisp.reader.source import printable
from pysearch.grading.assignment import Assignment
from pysearch.grading.reports.report import Report
from pysearch.grading.submissions.sites import Student

MAX_NAME = 50  # characters, so that any alphabet fits a file system's 255 bytes


def file_names(students: Sequence[Student]) -> list[str]:
    """A safe name for each student's page, no two of which differ only in case."""
    names: dict[str, str] = {}
    for student in students:
        parts = (
            re.sub(r"[^\w-]+", "_", part)[:MAX_NAME] for part in (student.name, student.id) if part
        )
        name = stem = "_".join(parts).strip("_-") or "student"
        copy = 1
        while name.casefold() in names:
            name = f"{stem}-{(copy := copy + 1)}"
        names[name.casefold()] = f"{name}.html"
    return list(names.values())


def page(report: Report, assignment: Assignment, picture: str | None) -> str:
    """`picture` is the counterexample's right search, as SVG. The page loads and runs nothing."""
    template = Template(files(__package__).joinpath("feedback.html").read_text(encoding="utf-8"))
    title = _text(": ".join(filter(None, [assignment.title, report.student])) or "Feedback")
    return template.substitute(title=title, body="\n".join(_body(report, assignment, picture)))


def _body(report: Report, assignment: Assignment, picture: str | None) -> Iterator[str]:
    if report.score is None:
        yield '<p class="score">Not graded</p>'
        yield "<p>This is no judgement of the work. It has to be graded by hand.</p>"
    else:
        points = f"{round(report.score * assignment.points, 2):g} of {assignment.points:g} points"
        late = ", and late" * report.late
        yield f'<p class="score">{points} <span>{report.percent}{late}</span></p>'
    if report.passed:
        yield f"<p>All {sum(tally.cases for tally in report.groups.values())} cases are right.</p>"
    else:
        yield "<h2>What was found</h2>"
        yield f"<p>{_sentence(report.diagnosis or '')}</p>"
    if report.fault and report.fault.excerpt:
        yield f"<pre>{escape(report.fault.excerpt)}</pre>"
    if example := report.counterexample:
        yield "<h2>The smallest failure</h2>\n<dl>"
        for label, text in example.lines.items():
            yield f"<dt>{label.capitalize()}</dt><dd><code>{_text(text)}</code></dd>"
        yield "</dl>"
        if picture:
            yield f"<figure>{picture}<figcaption>A right search of that tree</figcaption></figure>"
    if table := report.table():
        yield "<h2>Marks</h2>\n<table>"
        yield f"<tr>{''.join(f'<th>{cell.capitalize()}</th>' for cell in table[0])}</tr>"
        yield from (f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in table[1:])
        yield "</table>"
        yield from (f"<p>{_sentence(line)}</p>" for line in report.reckoning())
    if report.warnings:
        yield "<h2>Warnings</h2>"
        yield f"<ul>{''.join(f'<li>{_text(warning)}</li>' for warning in report.warnings)}</ul>"


def _text(text: str) -> str:
    return escape(printable(text))


def _sentence(text: str) -> str:
    """A file's name keeps its case."""
    is_word = re.match(r"[a-z]+[ ,;:]", text)
    return _text(text[0].upper() + text[1:] if is_word else text).removesuffix(".") + "."
