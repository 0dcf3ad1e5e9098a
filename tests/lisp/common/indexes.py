"""The two lists that are made from the table of operators: the topics, and the reference's."""

import pkgutil
import textwrap
from importlib import import_module
from pathlib import Path

from lisp.common import library, macros, operator_names
from lisp.common.runtime import operators

TOPICS = Path(operators.__file__).with_name("topics.txt")
REFERENCE = Path(__file__).parents[3] / "docs" / "lisp.md"
HEADING = "| Topic | Operators |\n| --- | --- |\n"


def topics():
    """A paragraph for each module: its name, and the names that it defines."""
    for package in library, macros:
        for module in pkgutil.iter_modules(package.__path__):
            import_module(f"{package.__name__}.{module.name}")
    names = {}
    for name, operator in sorted((operators.FUNCTIONS | operators.MACROS).items()):
        if name[0] != "(" or name[6:-1] not in operators.FUNCTIONS:
            names.setdefault(operator.topic, []).append(name[6:-1] if name[0] == "(" else name)
    lines = [" ".join([topic, *names[topic]]) for topic in sorted(names)]
    return "\n\n".join(textwrap.fill(line, 100, break_on_hyphens=False) for line in lines) + "\n"


def reference():
    """The reference page, with its table of operators as it should be."""
    before, rest = REFERENCE.read_text(encoding="utf-8").split(HEADING)
    rows = operator_names().items()
    table = "".join(f"| {name.capitalize()} | `{' '.join(all).lower()}` |\n" for name, all in rows)
    return before + HEADING + table + rest[rest.index("\n\n") + 1 :]


def write():
    TOPICS.write_text(topics(), encoding="ascii", newline="\n")
    REFERENCE.write_text(reference(), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    write()
