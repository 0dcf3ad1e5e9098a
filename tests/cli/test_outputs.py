import os

import pytest

from pysearch import Error
from pysearch.cli.outputs import check_outputs, write_outputs

CODE = "; mine\r\n(DEFUN maximin (tree) tree)\r\n"


@pytest.mark.parametrize(
    ("name", "encoding"), [("hw5.lsp", "utf-8"), ("hw5.txt", "utf-8"), ("hw5", "utf-16")]
)
def test_code_is_replaced_only_by_force(name, encoding, tmp_path):
    code, other = tmp_path / name, tmp_path / "other.svg"
    code.write_bytes(CODE.encode(encoding))
    with pytest.raises(Error, match="--force"):
        write_outputs({other: "first", code: "second"}, [], force=False)
    assert code.read_bytes() == CODE.encode(encoding)
    assert not other.exists()
    write_outputs({code: "second"}, [], force=True)
    assert code.read_text() == "second"


def test_code_may_be_written_again_unchanged_and_other_files_replaced(tmp_path):
    sheet, table = tmp_path / "sheet.lsp", tmp_path / "grades.csv"
    write_outputs({sheet: CODE, table: "old"}, [], force=False)
    write_outputs({sheet: CODE, table: "new"}, [], force=False)
    assert table.read_text() == "new"


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_safe_under_any_name_even_from_force(link, tmp_path):
    (tmp_path / "notes.txt").write_text("(1 2)")
    link(tmp_path / "notes.txt", tmp_path / "alias.txt")
    with pytest.raises(Error, match="is an input"):
        check_outputs([tmp_path / "alias.txt"], [tmp_path / "notes.txt"], force=True)


def test_a_file_inside_an_input_is_safe(tmp_path):
    (tmp_path / "essay.pdf").write_bytes(b"%PDF")
    with pytest.raises(Error, match="inside an input"):
        check_outputs([tmp_path / "essay.pdf"], [tmp_path], force=True)


def test_outputs_must_be_distinct_and_writable(tmp_path):
    with pytest.raises(Error, match="two outputs"):
        check_outputs([tmp_path / "a", tmp_path / "a"], [], force=True)
    with pytest.raises(Error, match="folder does not exist"):
        check_outputs([tmp_path / "missing" / "a"], [], force=True)
