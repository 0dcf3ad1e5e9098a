"""The positions that `solve` is asked about, read from a file as they arrive."""

import io
import re
import select
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Any

import webencodings

from pysearch.engine.bulk import PAUSE
from pysearch.errors import Error

MAX_LINE = 100_000  # characters
SCORE = re.compile(r"[-+−]?[0-9]{1,100}")

Request = tuple[str, str, int]
"""A position as it was written, its file and its line. A plain tuple is the quickest to send."""


def typed(text: str) -> Request:
    """A position that comes from no file."""
    return text, "", 0


def place(request: Request, offset: int = 0) -> str:
    """What an error about a request starts with."""
    text, file, line = request
    if line:
        return f"{file}:{line}:{offset + 1}"
    return repr(text[:200]) if text else "start"


def split_trailer(line: str) -> tuple[str, str]:
    """A line's moves, and the integer after them if there is one. After a comma, it is a move."""
    moves = line.partition("#")[0]
    match moves.rsplit(None, 1):
        case [before, last] if before[-1] != "," and SCORE.fullmatch(last):
            return before, last
    return moves.rstrip(), ""


def requests_in(file: io.BufferedIOBase) -> Iterator[Any]:
    """A request for each line but the blank and the comments, and PAUSE when a pipe runs dry."""
    name = "".join(filter(str.isprintable, str(getattr(file, "name", "<stdin>"))))
    numbers = count(1)
    for lines in _blocks(file):
        for line, number in zip(lines, numbers, strict=False):
            if "\0" in line:
                raise Error(f"{name}:{number}: this is not plain text; save it as text, in UTF-8")
            if line.lstrip().lstrip(",; \t")[:1] not in ("", "#"):  # a spreadsheet's empty row too
                yield line, name, number
        if _may_wait(file):
            yield PAUSE


def _blocks(file: io.BufferedIOBase) -> Iterator[list[str]]:
    """The lines that each read completes, in UTF-8 or marked UTF-16. An endless one is cut."""
    texts, _ = webencodings.iter_decode(iter(partial(file.read1, 1 << 16), b""), "utf-8")
    newlines, rest = io.IncrementalNewlineDecoder(None, translate=True), ""
    for text in texts:
        *lines, rest = (rest[: MAX_LINE + 1] + newlines.decode(text)).split("\n")
        yield lines
    yield [rest]


def _may_wait(file: io.BufferedIOBase) -> bool:
    try:
        return not (file.seekable() or select.select([file], [], [], 0)[0])
    except OSError:  # Windows cannot ask this of a pipe
        return True
