"""What can go wrong with Lisp text, a tree, or a Lisp program."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lisp.reader.source import Place


class PysearchError(Exception):
    """A request that cannot be met. The message says why, in the user's terms.

    This is `pysearch.Error`. It is defined here because `lisp` imports nothing from `pysearch`.
    """


class Error(PysearchError):
    """A complaint, which shows the line and a caret when it has a place."""

    def __init__(self, message: str, place: "Place | None" = None) -> None:
        super().__init__(message, place)
        self.message = message
        self.place = place

    def __str__(self) -> str:
        if self.place is None:
            return self.message
        return f"{self.place}: {self.message}\n{self.place.excerpt()}"


class ReadError(Error, ValueError):
    """Text that cannot be read as Lisp."""


class UnfinishedError(ReadError):
    """Text that ends inside a form, so that more of it could put it right."""


class TreeError(Error, ValueError):
    """A tree or a window that cannot be searched."""


class LispError(Error):
    """An error in a running Lisp program."""


class ArgumentError(PysearchError, TypeError):
    """Something from Python that a Lisp program cannot be given."""


class UnknownNameError(PysearchError, KeyError, AttributeError):
    """A name that a loaded Lisp program does not define."""

    def __str__(self) -> str:
        return str(self.args[0])


class FileError(PysearchError, OSError):
    """A file that cannot be read."""


class MissingFileError(FileError, FileNotFoundError):
    """A file that is not there."""


class Notice(UserWarning):
    """Something in a file was passed over, and its owner should know."""
