"""What can happen in place of an answer."""

import textwrap
from enum import StrEnum
from typing import NamedTuple

from lisp.reader.source import Place, printable
from pysearch.errors import Error


class Trouble(StrEnum):
    """Why there is no answer. Each is a verdict."""

    UNREADABLE = "does not parse"
    MISSING = "function missing"
    ERROR = "error"
    RECURSION = "endless recursion"
    TIME = "out of time"
    MEMORY = "out of memory"
    OUTPUT = "floods its output"
    UNGRADED = "not graded"

    @property
    def final(self) -> bool:
        """Is it of no use to call the solution again?"""
        return self not in (Trouble.MISSING, Trouble.ERROR, Trouble.RECURSION)


class Fault(NamedTuple):
    """A trouble, and where it arose. Its text is safe to print."""

    trouble: Trouble
    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    excerpt: str | None = None

    @classmethod
    def at(cls, place: Place | None, trouble: Trouble, message: str) -> "Fault":
        """A fault whose text, which may be a student's, is one short and harmless line."""
        message = printable(textwrap.shorten(message[:1000], 300, placeholder=" ..."))
        if place is None:
            return cls(trouble, message)
        file = printable(place.source.name)
        return cls(trouble, message, file, place.line, place.column, place.excerpt())

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        return f"{place}: {self.message}" if place else self.message


class UngradableError(Error):
    """A submission in which there is nothing, or no one thing, to grade."""
