"""Every operator against CLISP's recorded answers, and the records against CLISP."""

import re

import pytest

from lisp.common import operator_names
from tests.lisp.common import clisp, running
from tests.lisp.common.expressions import PRELUDE, expressions
from tests.lisp.common.tables import TABLES, cases

each_table = pytest.mark.parametrize("table", TABLES, ids=lambda path: path.stem)


def disagreements(forms, expected, found):
    return [row for row in zip(forms, expected, found, strict=True) if row[1] != row[2]]


@each_table
def test_outcomes_are_clisps(table):
    forms, recorded = zip(*cases(table), strict=True)
    assert not disagreements(forms, recorded, running.outcomes(forms))


@each_table
def test_outcomes_are_the_same_when_compiled(table):
    """A simple form at top level is not compiled, but one in a function is."""
    forms, recorded = zip(*cases(table), strict=True)
    wrapped = [form if "(def" in form else f"((lambda () {form}))" for form in forms]
    assert not disagreements(forms, recorded, running.outcomes(wrapped))


@clisp.needed
@each_table
def test_the_records_are_true(table):
    forms, recorded = zip(*cases(table), strict=True)
    assert not disagreements(forms, recorded, clisp.outcomes(forms))


def test_every_operator_has_a_case():
    text = " ".join(form for table in TABLES for form, _ in cases(table))
    used = set(re.findall(r"(?:\(|#')([^\s()']+)", text.upper()))
    ends_the_program = {"BYE", "EXIT", "QUIT"}  # see the tests of `pysearch run`
    assert {
        name for names in operator_names().values() for name in names
    } - used == ends_the_program


@clisp.needed
@pytest.mark.parametrize("seed", range(2))
def test_random_expressions_agree_with_clisp(seed):
    forms = [*PRELUDE, *expressions(seed, 500)]
    expected = clisp.outcomes(forms)
    assert not disagreements(forms, expected, running.outcomes(forms))
    assert 20 < sum(outcome.startswith("ERROR") for outcome in expected) < 200
