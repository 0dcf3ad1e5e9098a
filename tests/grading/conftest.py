from pathlib import Path

import pytest

from pysearch.grading import Assignment
from pysearch.grading.classroom import Exam, grade_submission
from pysearch.grading.runners.guest.limits import Limits
from pysearch.grading.submissions.downloads import find_submissions


@pytest.fixture
def graded(tmp_path):
    """Grade a text as one file, or a dict of texts as one folder."""

    def grade(
        work, seconds=10, megabytes=512, name="hw5.lsp", own=(), toml="", skip=(), trust=False
    ):
        files = work if isinstance(work, dict) else {name: work}
        for path, text in files.items():
            file = Path(tmp_path, "student", path)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text if isinstance(text, bytes) else text.encode())
        path = tmp_path / "student" / ("" if work is files else name)
        assignment = Assignment.parse(toml).amended(skip, own)
        [submission] = find_submissions([path], assignment.names.values(), single=True)
        return grade_submission(submission, Exam.of(assignment, Limits(seconds, megabytes), trust))

    return grade
