"""Records as the text of a file, in the format that its name asks for."""

import json
from collections.abc import Sequence
from pathlib import Path

from lisp.reader.source import printable
from pysearch.errors import Error
from pysearch.render import svg, tikz
from pysearch.render.data import data
from pysearch.render.page import page
from pysearch.render.picture import picture
from pysearch.render.source import source
from pysearch.render.text import text
from pysearch.trees.record import Record

SOURCE = (".lsp", ".lisp")
DRAWN = (".svg", ".tex", ".html")
WRITTEN = (*DRAWN, ".txt", ".json")


def format_of(path: Path, formats: Sequence[str] = WRITTEN) -> str:
    """A file's suffix, which must be one of these."""
    if path.suffix.lower() not in formats:
        choices = f"{', '.join(formats[:-1])} or {formats[-1]}"
        raise Error(f"cannot tell what format {printable(str(path))} is; end its name in {choices}")
    return path.suffix.lower()


def render(
    records: Sequence[Record],
    suffix: str,
    *,
    blank: bool = False,
    sheet: bool = False,
    steps: bool = False,
) -> str:
    """Blank text is Lisp source. A sheet is for printing on paper, and steps show only in text."""
    match suffix:
        case ".svg":
            return svg.svg([picture(record, blank) for record in records])
        case ".tex":
            return tikz.tikz([picture(record, blank, tikz.MAX_DRAWN) for record in records], sheet)
        case ".html":
            return page(records, blank)
        case ".json":
            return "".join(json.dumps(data(record)) + "\n" for record in records)
    if blank or suffix in SOURCE:
        return source(records, blank)
    return "\n\n\n".join(text(record, steps) for record in records) + "\n"
