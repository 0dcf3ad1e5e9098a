"""The ways in which a search can fail."""

from pysearch.compiler.errors import CompileError, GameError
from pysearch.errors import Error

__all__ = [
    "CompileError",
    "GameError",
    "GameOverError",
    "LimitError",
    "LineTooLongError",
    "NotZeroSumError",
    "OutOfTimeError",
    "RepetitionError",
]


class NotZeroSumError(GameError):
    """A search has met a player, or a number of payoffs, that it was not set up for.

    `players` is how many payoffs the game now seems to have, or 0 if one number tells all.
    """

    def __init__(self, finding: str, players: int = 0) -> None:
        super().__init__(finding)
        self.players = players


class GameOverError(Error):
    """A move was asked for, and the game is over."""


class LimitError(Error, ValueError):
    """A depth, a time, an amount of memory or a number of threads is out of range."""


class OutOfTimeError(Error, TimeoutError):
    """The search was stopped before the position was solved."""


class RepetitionError(Error):
    """A game need never end, or is to be tabulated, and its positions do not fit in memory."""


class LineTooLongError(Error):
    """A line of play is longer than the engine follows."""
