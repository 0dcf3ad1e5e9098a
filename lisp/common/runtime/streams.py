"""Streams of text."""

from collections.abc import Callable
from typing import Protocol

from lisp.common.runtime.data import Printable


class Writer(Protocol):
    def write(self, text: str, /) -> object: ...


class Stream(Printable):
    kind = "STREAM"
    is_open = True

    def close(self) -> None:
        self.is_open = False


class OutputStream(Stream):
    """Passes text on, and knows its column."""

    def __init__(self, write: Callable[[str], object], flush: Callable[[], object] = bool) -> None:
        self._write, self._flush = write, flush
        self.column = 0
        self.is_inner = False  # it takes the text of one part of an object that is being printed
        self.owes_newline = False  # as after CLISP's notices: the next text must start a line

    def write(self, text: str) -> None:
        if text:
            if self.owes_newline:
                self.owes_newline, text = False, "\n" + text.removeprefix("\n")
            self._write(text)
            newline = text.rfind("\n")
            self.column = len(text) - newline - 1 + (self.column if newline < 0 else 0)

    def flush(self) -> None:
        self._flush()

    def fresh_line(self) -> bool:
        needed = self.column > 0
        self.write("\n" * needed)
        return needed


class StringOutputStream(OutputStream):
    kind = "STRING-STREAM"

    def __init__(self) -> None:
        self._pieces: list[str] = []
        super().__init__(self._pieces.append)

    def take(self) -> str:
        text = "".join(self._pieces)
        self._pieces.clear()
        return text


class InputStream(Stream):
    """Text that is read up to `position`, and a way to get another line: "" at the end."""

    def __init__(self, text: str = "", next_line: Callable[[], str] = str) -> None:
        self.text, self.position = text, 0
        self._next_line = next_line

    def fill(self) -> bool:
        if line := self._next_line():
            passed = max(self.position - 1, 0)  # one character stays, for UNREAD-CHAR
            self.text, self.position = self.text[passed:] + line, self.position - passed
        return bool(line)

    def peek(self) -> str:
        """The next character, or "" at the end."""
        return self.text[self.position] if self.position < len(self.text) or self.fill() else ""
