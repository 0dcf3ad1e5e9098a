"""The textbooks' own code prints what CLISP prints."""

import pytest

from tests.lisp.common import books, clisp

pytestmark = [books.needed, clisp.needed]
CHAPTERS = {"gps": 4, "search": 6, "prolog": 11, "othello": 18}


@pytest.mark.parametrize("topic", CHAPTERS)
def test_a_chapter_of_paip(topic):
    rows = books.paip_examples(CHAPTERS[topic])
    assert len(rows) >= 10
    assert not books.differing(rows)


@pytest.mark.parametrize("system", ["search", "logic"])
def test_a_system_of_aima(system, tmp_path):
    rows = books.aima_tests(system, tmp_path)
    assert f"Testing System {system.upper()}" in rows[0][1]
    assert not books.differing(rows)
