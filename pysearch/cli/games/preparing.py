"""Compiling a game before any clock runs."""

from contextlib import suppress
from threading import Event
from time import process_time
from typing import Any

from pysearch.cli.console import notice
from pysearch.cli.games.catalogue import Game
from pysearch.engine import prepare, solve
from pysearch.engine.marks import is_interpreted
from pysearch.engine.results import Method
from pysearch.errors import Error

AT_ONCE = 0.15  # seconds of the processor's time, so that a busy machine decides the same
NOTICE = "compiling the game's rules to machine code"


def is_trivial(game: Game, position: Any) -> bool:
    """Whether Python solves a game at once, so that compiling it would only delay the players."""
    if game.is_large:
        return False
    stop, deadline = Event(), process_time() + AT_ONCE

    def watch(_: object) -> None:
        if process_time() > deadline:
            stop.set()

    with suppress(Error):
        solve(position, interpret=True, stop=stop, watch=watch)
        return True
    return False


def get_ready(position: Any, method: Method | None) -> None:
    """Compile a game's rules now, and say so."""
    if not is_interpreted(position):
        notice(NOTICE)
    prepare(position, method=method)
