from pathlib import Path

import pytest

from pysearch.grading.cases import cases
from pysearch.grading.classroom import Exam, grade_submission
from pysearch.grading.processes import Limits


@pytest.fixture
def graded(tmp_path):
    """Grade a text as one file, or a dict of texts as one folder."""

    def grade(work, seconds=10, megabytes=512, name="hw5.lsp", own=()):
        files = work if isinstance(work, dict) else {name: work}
        for path, text in files.items():
            file = Path(tmp_path, "student", path)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text if isinstance(text, bytes) else text.encode())
        submission = tmp_path / "student" / ("" if work is files else name)
        return grade_submission(submission, Exam(cases(own=own), (), Limits(seconds, megabytes)))

    return grade
