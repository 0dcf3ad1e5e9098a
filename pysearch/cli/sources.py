"""Where a command's trees come from."""

import os
import re
import sys

from lisp.reader.layout import plain_typography
from lisp.reader.source import Source, printable
from lisp.tree import AnyTree
from pysearch.errors import Error
from pysearch.trees.formats.reading import PLAIN, Reading
from pysearch.trees.loading import FORMS, unshaped

_TYPED = re.compile(r"""\s*(?:['`]?\s*|\w+\s*=\s*)[(\[{]|[-+]?[\d.][-+\d./eEdD,\s]*$""")


def trees_in(source: str, reading: Reading = PLAIN) -> dict[str, AnyTree]:
    """The trees in a file, in standard input (`-`), or typed out, before any are shaped."""
    if source == "-":
        trees = unshaped(Source.read(sys.stdin.buffer, "<stdin>"), reading)
    elif is_typed(source):
        # The Windows prompt hands over the quotes that a shell would remove.
        typed = Source(re.sub(r"^'(.*)'$", r"\1", source), "<argument>")
        trees = unshaped(typed, reading, is_typed=True)
    else:
        trees = unshaped(Source.open(source), reading)
    if not trees:
        where = "standard input" if source == "-" else printable(source)
        raise Error(f"found no trees in {where}; {FORMS}")
    return trees


def is_typed(source: str) -> bool:
    return bool(_TYPED.match(plain_typography(source))) and not os.path.exists(source)
