"""What can go wrong with a game's rules."""

from ..errors import Error


class GameError(Error):
    """A game does not follow the position protocol."""


class CompileError(GameError):
    """Rules cannot be compiled. The message names the user's line, and says why."""


class Trap(CompileError):
    """Machine code gave up, as it could not do exactly what Python does, or Python would raise."""

    def __init__(self, reason: str, exception: type[BaseException] | None = None) -> None:
        super().__init__(reason)
        self.reason, self.exception = reason, exception
