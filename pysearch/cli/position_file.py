"""The positions that `solve` is asked about, read from a file as they arrive."""

import io
import re
import select
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Any, NamedTuple

import webencodings

from pysearch.engine.bulk import PAUSE
from pysearch.errors import Error

MAX_LINE = 100_000  # characters
SCORE = re.compile(r"[-+−]?\d+")


class Request(NamedTuple):
    """A position as it was written, and where, if that was in a file."""

    text: str
    file: str = ""
    line: int = 0

    def without_trailer(self) -> str:
        """The line less its comment and its score. A number after a comma is a move."""
        if not self.file:
            return self.text
        moves = self.text.partition("#")[0].rstrip()
        *before, last = moves.rsplit(maxsplit=1)
        is_score = before and not before[0].endswith(",") and SCORE.fullmatch(last)
        return before[0] if is_score else moves

    def place(self, offset: int = 0) -> str:
        """What an error about it starts with."""
        if self.file:
            return f"{self.file}:{self.line}:{offset + 1}"
        return repr(self.text[:200])


def requests_in(file: io.BufferedIOBase) -> Iterator[Any]:
    """A request for each line but the blank and the comments, and PAUSE when a pipe runs dry."""
    name = "".join(filter(str.isprintable, str(getattr(file, "name", "<stdin>"))))
    numbers = count(1)
    for lines in _blocks(file):
        for line, number in zip(lines, numbers, strict=False):
            if "\0" in line:
                raise Error(f"{name}:{number}: this is not plain text; save it as text, in UTF-8")
            if line.lstrip()[:1] not in ("", "#"):
                yield Request(line, name, number)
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
