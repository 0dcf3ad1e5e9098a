"""Text with a name, so that a complaint can show where."""

import os
from dataclasses import dataclass
from typing import NamedTuple

_CONTROLS = dict.fromkeys([*range(32), *range(127, 160), *range(0x2028, 0x202F)], "?")
_CONTROLS |= dict.fromkeys(range(0x2066, 0x206A), "?")
_EXCERPT = 100


def printable(text: str) -> str:
    """One line of a user's text, with nothing left in it that a terminal would obey."""
    return text.expandtabs(1).translate(_CONTROLS)


@dataclass(frozen=True)
class Source:
    """The text of a file, or of something typed. Its lines end in a bare newline."""

    text: str
    name: str = "<text>"

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> "Source":
        """Read a file, however it was saved."""
        with open(path, encoding="utf-8") as file:
            return cls(file.read(), os.fspath(path))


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
