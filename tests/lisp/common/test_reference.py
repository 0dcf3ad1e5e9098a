from pathlib import Path

from lisp.common import operator_names

PAGE = Path(__file__).parents[3] / "docs" / "lisp.md"


def table_of_operators():
    topics = operator_names().items()
    return "".join(f"| {name.capitalize()} | `{' '.join(all).lower()}` |\n" for name, all in topics)


def test_the_reference_lists_the_real_table():
    table = table_of_operators()
    assert f"| --- | --- |\n{table}\n" in PAGE.read_text(encoding="utf-8"), table
