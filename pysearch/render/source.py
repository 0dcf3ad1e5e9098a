"""Trees as Lisp source, which `pysearch search`, Hy and any Common Lisp will load."""

from collections.abc import Sequence

from lisp.reader.printer import show
from lisp.tree import Leaf, Tree
from pysearch.render import narration
from pysearch.render.text import ASCII, text
from pysearch.trees.record import Record

WIDTH = 80


def source(records: Sequence[Record], blank: bool) -> str:
    """A `defconstant` for each tree, under a comment that has the task or else the answer."""
    parts = []
    for record in records:
        comment = narration.setting(record) if blank else text(record)
        # CLISP refuses a file with characters that its locale lacks, even in a comment.
        lines = [f";; {line}".rstrip() for line in comment.translate(ASCII).splitlines()]
        lines += [f"(defconstant {record.name}", f"  '{_indented(record.tree, 3)})"]
        parts.append("\n".join(lines) + "\n")
    return "\n".join(parts)


def _indented(tree: Tree, column: int) -> str:
    line = show(tree)
    if isinstance(tree, Leaf) or column + len(line) <= WIDTH:
        return line
    if all(isinstance(child, Leaf) for child in tree):
        return line
    newline = "\n" + " " * (column + 1)
    return f"({newline.join(_indented(child, column + 1) for child in tree)})"
