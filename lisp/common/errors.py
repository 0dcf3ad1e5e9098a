"""The ways in which a Lisp program stops early."""

from collections.abc import Sequence
from typing import Any

from lisp.errors import LispError
from lisp.reader.source import Place


class ProgramError(LispError):
    """A Lisp error, which gains its place and the calls that led to it as it leaves the program."""

    calls: Sequence[str] = ()
    variable: Any = None  # the symbol at fault, to point at within its form

    def __str__(self) -> str:
        return "\n".join([super().__str__(), *self.calls])


class UnsupportedError(ProgramError):
    """The program may be right, but uses some Common Lisp that is missing here."""


class DepthError(ProgramError):
    """Recursion went past the environment's limit."""


class Quit(Exception):
    """The program called QUIT or EXIT."""

    def __init__(self, status: int) -> None:
        super().__init__(status)
        self.status = status


def unsupported(what: str, place: Place | None = None) -> UnsupportedError:
    return UnsupportedError(f"{what} is not supported by pysearch", place)
