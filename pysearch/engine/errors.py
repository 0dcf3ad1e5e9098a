"""The ways in which a search can fail."""

from pysearch.errors import Error


class GameError(Error):
    """The position does not follow the protocol."""


class CompileError(GameError):
    """A `@compiled` game holds code or numbers that machine code cannot."""


class GameOverError(Error):
    """A move was asked for, and the game is over."""


class LimitError(Error, ValueError):
    """A depth, a time or a number of threads is out of range."""


class OutOfTimeError(Error, TimeoutError):
    """The seconds ran out before the position was solved."""


class RepetitionError(Error):
    """A position repeats within one line, so the game need never end."""


class LineTooLongError(Error):
    """A line of play is longer than the engine follows."""
