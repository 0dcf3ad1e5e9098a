"""The tables in cases/: a line is `FORM => OUTCOME`, and a table's forms share one Lisp."""

import json
from pathlib import Path

ARROW = " => "
FOLDER = Path(__file__).with_name("cases")
TABLES = sorted(FOLDER.glob("*.txt"))


def outcome(printed, *values):
    """One line for what a form printed and for its values, or ERROR in their place."""
    line = " ; ".join(values).replace("\n", "\\n") or "no values"
    return f"{line}, printing {json.dumps(printed)}" if printed else line


def is_case(line):
    return bool(line) and not line.startswith(";")


def cases(table):
    """Each form with its recorded outcome, which is empty until the case is recorded."""
    lines = table.read_text(encoding="utf-8").splitlines()
    return [line.partition(ARROW)[::2] for line in lines if is_case(line)]
