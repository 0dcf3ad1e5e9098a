"""Text with a name, so that a complaint can show where."""

import os
import re
from dataclasses import dataclass
from typing import BinaryIO, NamedTuple

import webencodings

from lisp.errors import FileError, MissingFileError, ReadError

MAX_BYTES = 256 * 2**20

# Control codes, marks that reorder text, and the stand-ins for bytes that are not UTF-8.
_UNPRINTABLE = re.compile(r"[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_EXCERPT = 100


def printable(text: str) -> str:
    """One line of a user's text, with nothing left in it that a terminal would obey."""
    return _UNPRINTABLE.sub("?", text.replace("\t", " "))


@dataclass(frozen=True)
class Source:
    """The text of a file, or of something typed. Its lines end in a bare newline."""

    text: str
    name: str = "<text>"

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> "Source":
        """Read a file, however it was saved."""
        try:
            with open(path, "rb") as file:
                return cls.read(file, os.fspath(path))
        except OSError as error:
            kind = MissingFileError if isinstance(error, FileNotFoundError) else FileError
            raise kind(error.errno, error.strerror, os.fspath(path)) from None

    @classmethod
    def read(cls, file: BinaryIO, name: str) -> "Source":
        """Read UTF-8, or UTF-16 with its mark. Any other byte stands as a lone surrogate."""
        data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise ReadError(f"{printable(name)} is over the limit of {MAX_BYTES >> 20} MB")
        try:
            text, _ = webencodings.decode(data, "utf-8", "surrogateescape")
        except UnicodeDecodeError as error:
            raise ReadError(f"{printable(name)} is damaged UTF-16: {error.reason}") from None
        text = ";" + text[1:] if text.startswith("#!") else text  # a script's first line
        source = cls(text.replace("\r\n", "\n").replace("\r", "\n"), name)
        if "\0" in text:
            message = "this is not a plain text file; save it as text, in UTF-8"
            raise ReadError(message, Place(source, source.text.index("\0")))
        if text.startswith("{\\rtf"):
            raise ReadError("this was saved as rich text; save it as plain text", Place(source, 0))
        return source


class Place(NamedTuple):
    """A character of a source. It prints as `file:line:column`."""

    source: Source
    offset: int

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.offset) + 1

    @property
    def column(self) -> int:
        return self.offset - self.source.text.rfind("\n", 0, self.offset)

    def excerpt(self) -> str:
        """The source line, or the nearest part of a long one, with a caret under this place."""
        start = self.offset - min(self.column - 1, _EXCERPT * 3 // 4)
        shown = self.source.text[start : start + _EXCERPT].partition("\n")[0]
        return f"    {printable(shown)}\n    {' ' * (self.offset - start)}^"

    def __str__(self) -> str:
        return f"{printable(self.source.name)}:{self.line}:{self.column}"
