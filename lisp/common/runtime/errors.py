"""The ways in which a Lisp program stops early."""

from collections.abc import Sequence

from lisp.errors import LispError, PysearchError
from lisp.reader.source import Place


class ProgramError(LispError):
    """A Lisp error, which gains its place and the calls that led to it as it leaves the program.

    `kind` names its type of condition, and `condition` is the object that a handler is given.
    """

    calls: Sequence[str] = ()
    condition: object = None

    def __init__(self, message: str, place: Place | None = None, kind: str = "SIMPLE-ERROR"):
        super().__init__(message, place)
        self.kind = kind

    def copy(self) -> "ProgramError":
        """The same error, with no hold on the frames that it has left."""
        copy = type(self)(self.message, self.place, self.kind)
        copy.calls, copy.condition = self.calls, self.condition
        return copy

    def __str__(self) -> str:
        return "\n".join([super().__str__(), *self.calls])


class UnsupportedError(ProgramError):
    """The program may be right, but uses some Common Lisp that is missing here."""


class DepthError(ProgramError):
    """Recursion went past the environment's limit."""


class AccessError(ProgramError):
    """The program tried to open a file in a way that it has not been allowed."""


class Quit(PysearchError):
    """The program called QUIT or EXIT."""

    def __init__(self, status: int) -> None:
        super().__init__(status)
        self.status = status

    def __str__(self) -> str:
        return f"the Lisp program quit with status {self.status}"


def unsupported(what: str, place: Place | None = None) -> UnsupportedError:
    return UnsupportedError(f"{what} is not supported by pysearch", place)
