"""Index the operators, and record CLISP: `python -m tests.lisp.common.record [FILE]...`."""

import sys
from pathlib import Path

from tests.lisp.common import clisp, indexes
from tests.lisp.common.corpus import PROGRAMS
from tests.lisp.common.tables import ARROW, TABLES, cases, is_case


def record_program(program):
    program.with_suffix(".out").write_text(clisp.output(program), encoding="utf-8", newline="\n")


def record_table(table):
    forms = [form for form, _ in cases(table)]
    recorded = map(ARROW.join, zip(forms, clisp.outcomes(forms), strict=True))
    lines = table.read_text(encoding="utf-8").splitlines()
    text = "".join(f"{next(recorded) if is_case(line) else line}\n" for line in lines)
    table.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    indexes.write()
    for path in [Path(name) for name in sys.argv[1:]] or PROGRAMS + TABLES:
        (record_program if path.suffix == ".lsp" else record_table)(path)
