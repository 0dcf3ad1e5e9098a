"""What Canvas, Moodle and Gradescope give, as a zip or unpacked."""

import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pysearch import Error
from pysearch.grading.assignment import PAIR, Assignment
from pysearch.grading.classroom import Exam, grade_submission
from pysearch.grading.runners.guest.limits import Limits
from pysearch.grading.submissions import contents, folders
from pysearch.grading.submissions.downloads import find_submissions
from tests.grading.downloads import CANVAS, GRADESCOPE, MOODLE, write, zipped
from tests.grading.samples import GOOD, TIES


def found(*paths, **options):
    return find_submissions(paths, PAIR, **options)


def rows(*paths):
    exam = Exam.of(Assignment(), Limits())
    reports = [grade_submission(each, exam) for each in found(*paths)]
    return [(report.student, report.id, report.late, report.verdict) for report in reports]


def names(*paths):
    return [each.student.name for each in found(*paths)]


@pytest.fixture(params=["zip", "folder", "folder above", "zip in a folder"])
def download(request, tmp_path):
    def make(files):
        if request.param == "folder":
            return write(tmp_path, files)
        if request.param == "folder above":
            return write(tmp_path / "hw5", files).parent
        write(tmp_path, {"submissions.zip": zipped(files)})
        return tmp_path / "submissions.zip" if request.param == "zip" else tmp_path

    return make


def test_canvas(download):
    assert rows(download(CANVAS)) == [
        ("hopper_grace", "1005", False, "passed"),
        ("lovelaceada", "1001", False, "passed"),
        ("müllerzoë", "1004", False, "not graded"),
        ("shannonclaude", "1003", False, "not graded"),
        ("turingalan", "1002", True, "failed"),
    ]


def test_moodle(download):
    assert rows(download(MOODLE)) == [
        ("Ada Lovelace", "501", False, "passed"),
        ("Alan Turing", "502", False, "failed"),
        ("Claude Shannon", "503", False, "not graded"),
        ("Grace Hopper", "505", False, "passed"),
    ]


def test_gradescope(download):
    assert rows(download(GRADESCOPE)) == [
        ("Ada Lovelace", "007", False, "passed"),
        ("Grace Hopper", None, False, "passed"),
        ("Alan Turing", "1002", False, "failed"),
        ("Claude Shannon", "1003", False, "not graded"),
    ]


def test_a_later_upload_replaces_an_earlier_one(tmp_path):
    write(tmp_path, {"ada_1_10_hw5.lsp": TIES, "ada_1_11_hw5-2.lsp": GOOD})
    assert rows(tmp_path) == [("ada", "1", False, "passed")]


def test_canvas_files_named_one_by_one_or_anonymously(tmp_path):
    files = ["anon_a1B2c_7_hw5.lsp", "anon_a1B2c_8_x.lsp", "LATE_anon_12345_9_hw5.lsp"]
    write(tmp_path, dict.fromkeys(files, GOOD))
    students = [each.student for each in found(*(tmp_path / name for name in files))]
    assert [(each.name, each.late) for each in students] == [
        ("anon_a1B2c", False),
        ("anon_12345", True),
    ]


def test_a_paper_adds_no_row_but_nobody_vanishes(tmp_path):
    files = {"ada.lsp": GOOD, "ada.pdf": "", "Ada report.docx": "", "adam.pdf": "", "bo.lsp~": GOOD}
    write(tmp_path, files | {"cy/hw5.lsp~": GOOD, "di/.DS_Store": "", "roster.csv": ""})
    assert names(tmp_path) == ["ada", "adam", "bo", "cy", "di"]
    assert "editor's backup" in found(tmp_path)[3].problem


def test_a_plain_class_is_found_inside_a_wrapper_and_one_student_is_not_split(tmp_path):
    students = {"class/ada/hw5.lsp": GOOD, "class/bo/hw5.lsp": GOOD}
    own = {"hw5/hw5.lsp": GOOD, "hw5/tests.lsp": "(print 1)"}
    write(tmp_path, {"class.zip": zipped(students), "hw5.zip": zipped(own)})
    assert (
        names(tmp_path / "class.zip") == names(write(tmp_path / "above", students)) == ["ada", "bo"]
    )
    assert rows(tmp_path / "hw5.zip") == [("hw5", None, False, "passed")]


def test_a_students_own_names_are_not_taken_for_canvass(tmp_path):
    files = {"ada/hw5.lsp": GOOD, "ada/hw_5_1_test.lsp": "", "bo/hw5.lsp": GOOD}
    assert names(write(tmp_path, files | {"bo/pictures/shot_2026_11_5.png": ""})) == ["ada", "bo"]


def test_a_whole_download_is_never_one_submission(tmp_path):
    with pytest.raises(Error, match="holds a whole class"):
        found(write(tmp_path, GRADESCOPE), single=True)


def test_metadata_that_is_not_gradescopes(tmp_path):
    write(tmp_path, {"submission_1/hw5.lsp": GOOD, "submission_metadata.yml": "a: [b"})
    with pytest.raises(Error, match=r"submission_metadata\.yml is not as Gradescope writes it"):
        found(tmp_path)


def test_no_name_or_link_in_an_archive_reaches_outside(tmp_path):
    (tmp_path / "key.lsp").write_text(GOOD)
    link = zipfile.ZipInfo("link.lsp")
    link.external_attr = 0o120777 << 16
    outside = ["../escaped.lsp", f"{tmp_path}/escaped.lsp", "a\\..\\..\\escaped.lsp"]
    archive = zipped(
        {**dict.fromkeys(outside, GOOD), link: str(tmp_path / "key.lsp"), "hw5.lsp": TIES}
    )
    [submission] = found(write(tmp_path / "class", {"ada_1_2_hw5.zip": archive}))
    assert list(submission.files) == ["hw5.zip/hw5.lsp"]
    assert not list(tmp_path.rglob("escaped.lsp"))


def test_an_archive_past_a_limit_costs_only_its_owner_a_grade(tmp_path):
    nested = zipped({"hw5.lsp": GOOD})
    files = {
        "a.zip": zipped({"in.zip": nested}),
        "b.zip": zipped({"in.zip": zipped({"in.zip": nested})}),
        "c.zip": zipped({"hw5.lsp": " " * (contents.MAX_BYTES + 1)}),
        "d.zip": zipped({f"{n}.txt": " " * contents.MAX_BYTES for n in range(11)}),
        "e.zip": zipped({f"{n}.png": "" for n in range(contents.MAX_ENTRIES)}),
        "f.zip": zipped({"hw5.lsp": GOOD}, zipfile.ZIP_BZIP2),
    }
    problems = [each.problem for each in found(write(tmp_path, files))]
    words = ["nested over 2", "limit of 2 MB", "limit of 20 MB", "over 10,000", "unusual"]
    assert problems[0] is None
    assert all(word in problem for word, problem in zip(words, problems[1:], strict=True))


def test_a_download_of_too_many_files_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "MAX_ENTRIES", len(CANVAS) - 1)
    write(tmp_path, {"submissions.zip": zipped(CANVAS)})
    with pytest.raises(Error, match="holds over"):
        found(tmp_path / "submissions.zip")


@settings(max_examples=150)
@given(st.data())
def test_a_damaged_archive_is_at_worst_not_graded(data):
    archive = bytearray(
        zipped({"hw5/hw5.lsp": "(defun maximin ())", "é.zip": zipped({"a.py": "1"})})
    )
    for _ in range(data.draw(st.integers(1, 4))):
        archive[data.draw(st.integers(0, len(archive) - 1))] = data.draw(st.integers(0, 255))
    file = folders.File("hw5.zip", len(archive), lambda: io.BytesIO(archive))
    try:
        assert contents.contents({"hw5.zip": file})
    except Error as error:
        assert str(error).isprintable()
