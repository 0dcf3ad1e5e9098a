"""A report as the `results.json` of a Gradescope autograder."""

import json

from pysearch.grading.reports.report import Report

BY_HAND = "The score of 0 is no judgement: this submission needs grading by hand."


def results(report: Report, points: float) -> str:
    """A test for each group, and one for each adjustment, so that the tests add up to the score."""
    tests = []
    if marks := report.marks:
        for name, tally in report.groups.items():
            worth = marks.groups[name].share * points
            counts = f" and {tally.counts} counts" if report.counted else ""
            text = f"{tally.values} values{counts} right, of {tally.cases}"
            tests.append(_test(name, worth * marks.earned(name), worth, tally.rate == 1, text))
        for reason, change in marks.adjustments.items():
            tests.append(_test("adjustment", change * points, 0, change > 0, reason))
    record = {
        "score": round((report.score or 0) * points, 4),
        "output": str(report) if report.graded else f"{report}\n\n{BY_HAND}",
        "output_format": "text",
        "tests": tests,
    }
    return json.dumps(record, indent=2) + "\n"


def _test(name: str, score: float, worth: float, passed: bool, text: str) -> dict[str, object]:
    return {
        "name": name,
        "score": round(score, 4),
        "max_score": round(worth, 4),
        "status": "passed" if passed else "failed",
        "output": text,
        "output_format": "text",
    }
