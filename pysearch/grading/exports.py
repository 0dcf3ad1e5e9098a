"""Reports in the forms that spreadsheets and Gradescope take."""

import csv
import json
import re
from collections.abc import Sequence
from pathlib import Path

from lisp.reader.printer import show
from lisp.reader.source import printable
from pysearch.errors import Error
from pysearch.grading.report import Report
from pysearch.grading.submissions import is_lisp

# Where a spreadsheet would start a formula (some end a cell at a semicolon), or see a number or a
# date in a name such as 007 or 3-12, or in a result such as (5) or (1 000).
_NOT_TEXT = re.compile(
    r'(?:^|(?<=;))(?=[\s"]*[=+\-@])|^(?!\(-?\d+ \d\d?\)$)(?=[\d\s.,:/()%$eE+-]*$)(?=.*\d)'
)


def check_destination(path: Path, inputs: Sequence[Path]) -> None:
    """Refuse, before any grading, a file that cannot be written or that is someone's work."""
    name = printable(str(path))
    if not path.parent.is_dir():
        raise Error(f"cannot write {name}: its folder does not exist")
    is_input = path.exists() and any(other.exists() and path.samefile(other) for other in inputs)
    if is_input or (path.is_file() and is_lisp(path)):  # as after `--csv *.lsp`
        raise Error(f"will not write grades over {name}; name a file for them first")


def as_text(cell: str) -> str:
    """A student's text, marked so that a spreadsheet leaves it alone."""
    return _NOT_TEXT.sub("'", printable(cell))


def write_csv(path: Path, reports: Sequence[Report], groups: Sequence[str]) -> None:
    """One row a submission. Scores and groups' pass rates run from 0 to 1."""
    columns = ["diagnosis", "call", "expected", "got", "warnings"]
    # Excel takes a file for UTF-8 only if it begins with a byte order mark.
    with open(path, "w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["file", "passed", "verdict", "score", *groups, *columns])
        for report in reports:
            rates = [report.score, *(tally.rate for tally in report.groups.values())]
            figures = [round(rate or 0.0, 4) for rate in rates]
            shown = ["", "", ""]
            if example := report.counterexample:
                shown = [example.call, show(example.expected), show(example.got)]
            texts = [report.diagnosis or "", *shown, " | ".join(report.warnings)]
            writer.writerow(
                [
                    as_text(report.file or ""),
                    report.passed if report.graded else "",
                    report.verdict,
                    *(figures if report.graded else [""] * (1 + len(groups))),
                    *map(as_text, texts),
                ]
            )


def write_gradescope(path: Path, report: Report, points: float) -> None:
    """A `results.json` with one test a group, and the points shared equally between them."""
    tests = [
        {
            "name": name,
            "score": round(tally.rate * points / len(report.groups), 4),
            "max_score": round(points / len(report.groups), 4),
            "status": "passed" if tally.passed == tally.cases else "failed",
            "output": f"{tally.values} values and {tally.counts} counts right, of {tally.cases}",
            "output_format": "text",
        }
        for name, tally in report.groups.items()
    ]
    output = str(report)
    if not report.graded:  # Gradescope insists on a score
        output += "\n\nThe score of 0 is no judgement: this submission needs grading by hand."
    results = {
        "score": round((report.score or 0) * points, 4),
        "output": output,
        "output_format": "text",
        "tests": tests,
    }
    path.write_text(json.dumps(results, indent=2) + "\n", encoding="utf-8")
