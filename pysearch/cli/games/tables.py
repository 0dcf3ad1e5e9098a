"""The saved table that `--table` names."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from pysearch.cli.games.catalogue import Game
from pysearch.engine import Table
from pysearch.errors import Error


def load_table(game: Game, path: Path | None) -> Table[Any] | None:
    """Open a table by the position that it was made from, as that was written."""
    if path is None:
        return None
    from pysearch.engine.tables import container, opening

    contents, start = container.read(path), game.start
    if contents.fingerprints:
        with suppress(Error):  # then it is another game's, which opening says
            start = game.read(str(contents.facts.get("written", ""))).position
    return opening.opened(contents, path, start)
