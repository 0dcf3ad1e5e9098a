"""Whole programs print what CLISP prints."""

import io
from contextlib import chdir

import pytest

import lisp
from tests.lisp.common import clisp
from tests.lisp.common.corpus import FOLDER, PROGRAMS, recorded

each_program = pytest.mark.parametrize(
    "program", PROGRAMS, ids=lambda path: path.relative_to(FOLDER).as_posix()
)


@each_program
def test_the_output_is_clisps(program, tmp_path):
    with chdir(tmp_path):  # so that LOAD must look beside the file
        lisp.load(program, output=(printed := io.StringIO()))
    assert printed.getvalue().removesuffix("\n") == recorded(program).removesuffix("\n")


@clisp.needed
@each_program
def test_the_record_is_true(program):
    assert clisp.output(program) == recorded(program)


@clisp.needed
def test_the_shared_cases_print_what_clisp_prints(data):
    programs = sorted((data / "cases/lisp").glob("*.lsp"))
    assert programs
    for program in programs:
        with chdir(program.parent):
            lisp.load(program, output=(printed := io.StringIO()), open=True)
        assert printed.getvalue().strip() == clisp.output(program).strip(), program.name
