"""Folders as learning systems export them and as students pack them."""

import pytest

from pysearch import Error
from pysearch.grading.assignment import PAIR
from pysearch.grading.submissions.contents import MAX_BYTES, MAX_FILES
from pysearch.grading.submissions.downloads import find_submissions
from tests.grading.samples import GOOD, TIES

MAXIMIN, MINIMAX = GOOD[: GOOD.index("(defun minimax")], GOOD[GOOD.index("(defun minimax") :]
USES_HELPER = GOOD.replace("(first result)", "(value-of result)")
HELPER = "(defun value-of (result) (first result))"


def test_each_file_or_subfolder_is_a_submission_and_clutter_is_not(tmp_path):
    work = ["ada_123_456_hw5-1.lsp", "Bo Li_77_assignsubmission_file_/hw5.lsp", "cy.pdf"]
    clutter = [".DS_Store", "._ada.lsp", "__MACOSX/x.lsp", "Thumbs.db", "ada.lsp~", "grades.csv"]
    for name in work + clutter:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    found = find_submissions([tmp_path, tmp_path / "cy.pdf"], PAIR)
    assert [each.paths[0].name for each in found] == [name.partition("/")[0] for name in work]


def test_an_empty_class_is_an_error(tmp_path):
    with pytest.raises(Error, match="no submissions"):
        find_submissions([tmp_path], PAIR)


@pytest.mark.parametrize(
    "files",
    [
        {"hw5/src/HW5.LISP": GOOD, "report.pdf": b"%PDF\0", "__MACOSX/._hw5.lsp": b"\0\5"},
        {"hw5.lsp.txt": GOOD, "README.txt": "It works (mostly."},
        {"hw5.lsp": GOOD, "hw5.lsp~": TIES, "#hw5.lsp#": TIES, "notes.txt": TIES},
        {"hw5.lsp": GOOD, "tests.lsp": '(load "hw5.lsp") (loop) ; (defun maximin\n(unclosed'},
        {"hw5.lsp": GOOD, "copy.lsp": GOOD, "commented.lsp": f"; mine\n{GOOD}"},
        {"max.lsp": MAXIMIN, "min.lsp": MINIMAX},
        {"a.lsp": USES_HELPER, "z.lsp": HELPER},
        {"hw5.lsp": f'(load "lib/tools") {USES_HELPER}', "lib/tools.lsp": HELPER},
        {"hw5.lsp": f"(load 'tools.lsp) {USES_HELPER}", "tools.lsp": HELPER},
        {"hw5.lsp": rf'(load "C:\\Users\\me\\tools.lsp") {USES_HELPER}', "tools.lsp": HELPER},
        {"hw5.lsp": f'(load "new.lsp") {USES_HELPER}', "new.lsp": HELPER, "bad.lsp": HELPER[:-9]},
    ],
)
def test_a_right_solution_passes_however_it_is_packed(graded, files):
    report = graded(files)
    assert (report.verdict, report.warnings) == ("passed", [])


def test_rival_versions_that_differ_are_not_chosen_between(graded):
    report = graded({"hw5.lsp": GOOD, "old/hw5.lsp": TIES})
    assert report.verdict == "not graded"
    assert "hw5.lsp 100%, old/hw5.lsp" in report.diagnosis


def test_a_class_one_folder_too_deep_is_pointed_out(graded):
    assert (
        "class's folder?" in graded({f"{n}/hw5.lsp": f"; {n}\n{GOOD}" for n in range(6)}).diagnosis
    )


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("hw5.zip", b"PK\3\4\0", "unpack"),
        ("hw5.docx", b"PK\3\4\0", "not a Lisp file"),
        ("receipt.txt", "Name: (see above", "not a Lisp file"),
        ("hw5.lsp", GOOD.ljust(MAX_BYTES + 1), "limit of 2 MB"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_is_not_a_program_is_not_graded(graded, name, content, words):
    report = graded(content, name=name)
    assert (report.verdict, report.score) == ("not graded", None)
    assert words in report.diagnosis


def test_the_limit_on_files_from_both_sides(graded):
    assert graded({"hw5.lsp": GOOD} | {f"{n}.lsp": "" for n in range(MAX_FILES - 1)})
    assert "over 200 Lisp files" in graded({"one-more.lsp": ""}).diagnosis


def test_a_file_at_the_limit_is_graded(graded):
    assert graded(GOOD.ljust(MAX_BYTES))


@pytest.mark.parametrize("in_folder", [False, True])
@pytest.mark.parametrize("name", ["../key.lsp", "{}/key.lsp", "link.lsp"])
def test_nobody_can_load_anothers_file(graded, tmp_path, name, in_folder):
    (tmp_path / "key.lsp").write_text(GOOD)
    (tmp_path / "student").mkdir()
    (tmp_path / "student/link.lsp").symlink_to(tmp_path / "key.lsp")
    text = f'(load "{name.format(tmp_path.as_posix())}")'
    report = graded({"hw5.lsp": text} if in_folder else text)
    assert (report.verdict, len(report.warnings)) == ("function missing", 1)


def test_a_single_file_cannot_load_its_neighbour(graded, tmp_path):
    (tmp_path / "student").mkdir()
    (tmp_path / "student/other.lsp").write_text(GOOD)
    assert graded('(load "other.lsp")').verdict == "function missing"
