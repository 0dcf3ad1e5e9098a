"""What a program may read and write."""

import io
import os
from contextlib import chdir, suppress

import pytest

import lisp
from lisp.common import Environment, InMemory, within
from lisp.errors import PysearchError
from lisp.reader.source import Source
from tests.lisp.common.running import evaluate

posix = pytest.mark.skipif(os.name != "posix", reason="needs links")


@pytest.fixture
def inside(tmp_path):
    """A working folder, with a file beside it that nothing may reach."""
    (folder := tmp_path / "inside").mkdir()
    (folder / "data.txt").write_text("own\n")
    (tmp_path / "other.txt").write_text("other\n")
    if os.name == "posix":
        (folder / "link.txt").symlink_to(tmp_path / "other.txt")
        (folder / "dangling.txt").symlink_to(tmp_path / "new.txt")
        (folder / "up").symlink_to(tmp_path)
    with chdir(folder):
        yield folder


def reading(name):
    return f"(with-open-file (in {name}) (read-line in))"


def writing(name, how=":supersede"):
    options = f":direction :output :if-exists {how} :if-does-not-exist :create"
    return f'(with-open-file (out {name} {options}) (write-line "new" out))'


OUTSIDE = [
    '"../other.txt"',
    '(merge-pathnames "other.txt" (truename ".."))',
    """(make-pathname :directory '(:relative :up) :name "other" :type "txt")""",
    '(make-pathname :name "../other" :type "txt")',
    '(let ((*default-pathname-defaults* #P"../")) (merge-pathnames "other.txt"))',
    pytest.param('"link.txt"', marks=posix),
    pytest.param('"dangling.txt"', marks=posix),
    pytest.param('"up/other.txt"', marks=posix),
    pytest.param('"up/inside/../new.txt"', marks=posix),
]


def test_no_stream_is_opened_unless_that_is_asked_for(inside):
    with pytest.raises(lisp.LispError, match="open=True"):
        evaluate(reading('"data.txt"'))
    env = Environment(open=True)
    assert evaluate(reading('"data.txt"'), env)[0] == '"own"'
    with pytest.raises(lisp.LispError, match="--write DIR"):
        evaluate(f"""(ignore-errors {writing('"data.txt"')})""", env)
    assert (inside / "data.txt").read_text() == "own\n"


@pytest.mark.parametrize("name", OUTSIDE)
def test_no_name_leads_out_of_the_folder(inside, name):
    env = Environment(find=within(inside), write=inside)
    with pytest.raises(lisp.LispError, match="no such file"):
        evaluate(reading(name), env)
    for form in writing(name), writing(name, ":append"), f"(delete-file {name})":
        with pytest.raises(lisp.LispError, match="outside"):
            evaluate(form, env)
    assert evaluate(f"(probe-file {name})", env) == ["NIL"]
    assert sorted(path.name for path in inside.parent.iterdir()) == ["inside", "other.txt"]
    assert (inside.parent / "other.txt").read_text() == "other\n"


@posix
def test_a_file_with_a_second_name_is_not_written(inside):
    os.link(inside.parent / "other.txt", inside / "hard.txt")
    with pytest.raises(lisp.LispError, match="link"):
        evaluate(writing('"hard.txt"'), Environment(write=inside))
    assert (inside.parent / "other.txt").read_text() == "other\n"


def test_no_folder_is_made_outside(inside):
    with pytest.raises(lisp.LispError, match="outside"):
        evaluate('(ensure-directories-exist "../made/")', Environment(write=inside))


def test_files_in_memory_are_read_back_and_leave_the_disk_alone(inside):
    env = Environment(find=within(inside), write=InMemory())
    evaluate(writing('"data.txt"', ":append") + writing('"/anywhere/log.txt"'), env)
    both = '(with-open-file (in "data.txt") (list (read in) (read in)))'
    assert evaluate(both, env) == ["(OWN NEW)"]
    assert evaluate(reading('"/anywhere/log.txt"'), env)[0] == '"new"'
    assert (inside / "data.txt").read_text() == "own\n"


@pytest.mark.parametrize("ending", ["", "(car 5)", "(quit)"])
def test_a_stream_that_is_never_closed_loses_nothing(inside, ending):
    text = f'(setq out (open "log.txt" :direction :output)) (princ 1 out) (princ 2 out) {ending}'
    with suppress(PysearchError):
        Environment(write=inside).load(Source(text))
    assert (inside / "log.txt").read_text() == "12"


def test_a_file_is_found_beside_one_that_is_only_in_memory():
    files = {"hw/helper.lsp": "(princ 7)"}
    env = Environment(
        output=(printed := io.StringIO()),
        find=lambda name, loader: Source(files[name], name) if name in files else None,
    )
    env.load(Source('(load (merge-pathnames "helper.lsp" *load-truename*))', "hw/main.lsp"))
    assert printed.getvalue() == "7"
