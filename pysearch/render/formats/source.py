"""Trees as Lisp source, which `pysearch search`, Hy and any Common Lisp will load."""

import re

from lisp.notation import write
from pysearch.render.formats.text import ASCII
from pysearch.trees.record import Record

WIDTH = 80


def source(record: Record, comment: str) -> str:
    """A `defconstant`, under a comment."""
    # CLISP refuses a file with characters that its locale lacks, even in a comment.
    lines = [f";; {line}".rstrip() for line in comment.translate(ASCII).splitlines()]
    lines += [f"(defconstant {_symbol(record.name)}", f"  '{write(record.tree, WIDTH, 3)})"]
    return "\n".join(lines) + "\n"


def _symbol(name: str) -> str:
    """A name from JSON, say, may hold anything. Bars keep it a name."""
    if re.fullmatch(r"\*?[^\W\d][\w*+-]*", name):
        return name
    return "|" + re.sub(r"[|\\]", r"\\\g<0>", name.upper()) + "|"
