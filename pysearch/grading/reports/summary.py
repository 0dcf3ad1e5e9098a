"""A class's reports as a table, with its totals."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.cells import cell_len, set_cell_size

from lisp.reader.source import printable
from pysearch.grading.reports.report import Report

NARROWEST = 30  # columns, for a diagnosis beside its name


def summary(reports: Sequence[Report], width: int | None = None) -> str:
    """With no width, each submission has one line, so that the table can be searched."""
    rows = [("submission", "verdict", "score", "diagnosis"), *_rows(reports)]
    names, verdicts = (max(cell_len(row[column]) for row in rows) for column in (0, 1))
    lines = []
    for name, verdict, score, remark in rows:
        start = f"{set_cell_size(name, names)}  {verdict:{verdicts}}  {score:>5}  "
        indent = cell_len(start)
        if width and width - indent >= NARROWEST:
            remark = f"\n{' ' * indent}".join(textwrap.wrap(remark, width - indent))
        lines.append((start + remark).rstrip())
    totals = Counter(
        "passed" if report else "failed" if report.graded else "not graded" for report in reports
    )
    lines += ["", f"{len(reports)} submissions: {_listed(totals)}"]
    if bugs := Counter(bug for report in reports for bug in report.bugs):
        lines.append(f"bugs found: {_listed(bugs)}")
    return "\n".join(lines)


def _rows(reports: Sequence[Report]) -> Iterator[tuple[str, str, str, str]]:
    paths = [Path(report.file or "") for report in reports]
    share_a_folder = len({path.parent for path in paths}) == 1
    for path, report in zip(paths, reports, strict=True):
        remark = (report.diagnosis or "").removeprefix("not graded: ")
        if count := len(report.warnings):
            remark += f" ({count} warning{'s' * (count > 1)})"
        name = path.name if share_a_folder and path.name else str(path)
        if report.id or (report.student or "") not in path.name:
            name = f"{report.student}{f' ({report.id})' if report.id else ''}"
        remark = "; ".join(filter(None, ["late" * report.late, remark.strip()]))
        yield printable(name), report.verdict, report.percent, remark


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.most_common())
