"""`python -m tests.lisp.common.record FILE` brings both lists up to date."""

from tests.lisp.common import indexes


def test_the_index_of_topics_is_the_real_one():
    assert indexes.TOPICS.read_text(encoding="ascii") == indexes.topics()


def test_the_reference_lists_the_real_table():
    assert indexes.REFERENCE.read_text(encoding="utf-8") == indexes.reference()
