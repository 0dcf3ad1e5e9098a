"""Opening a saved table, which replays its samples to see that the rules are still the same."""

import sys
from os import PathLike
from pathlib import Path
from typing import Any

from ..backends.graphs.hooks import MOST_INDICES
from ..backends.graphs.workspace import LISTED
from ..library import numbers_endgames
from ..protocol import Move, Position
from ..traits import has
from . import container
from .errors import TableError
from .fingerprints import SIZE, finder, fingerprint
from .saving import replays, rules_version
from .table import Listing, Table


def open_table(path: str | PathLike[str], start: Position[Move] | None = None) -> Table[Move]:
    """A saved table, mapped into memory. It raises TableError if it is damaged, or for other rules.

    `start` is the position that it was made from, or in a game that numbers its endgames, any.
    The default is to call the game's class with no arguments, if its module has been imported.
    """
    return opened(container.read(Path(path)), Path(path), start)


def opened(contents: container.Contents, path: Path, start: Any) -> Table[Any]:
    facts, parts, prints = contents
    if not _is_saved(contents):
        raise TableError(f"{path} is not a saved table")
    start = _first_position(facts, path) if start is None else start
    if type(start).__name__ != facts["game"]:
        raise TableError(f"{path} is a table of {facts['game']}, not of {type(start).__name__}")
    if (version := rules_version(start)) != facts["rules_version"]:
        raise TableError(f"{path} is for rules_version {facts['rules_version']}, not {version}")
    if prints and fingerprint(start).hex() != facts["start"]:
        raise TableError(f"{path} was made from another position; open it with that one")
    if not prints:
        sizes = {endgame: len(part.entries) for endgame, part in parts.items()}
        is_alike = numbers_endgames(type(start)) and all(
            start.endgame_size(endgame) == size for endgame, size in sizes.items()
        )
        start = start.endgame_position(*divmod(facts["start"], MOST_INDICES)) if is_alike else None
    if start is not None and (prints or start.endgame() in parts):
        table: Table[Any] = Table(start, parts, Listing(finder(prints), None) if prints else None)
        if all(replays(table, line) for line in facts["samples"]):
            return table
    raise TableError(f"{path} was made under other rules than {facts['game']} has now")


def _is_saved(contents: container.Contents) -> bool:
    """Whether a file has the facts that `save` writes, as the cache's do not."""
    facts, parts, prints = contents

    def is_place(place: object) -> bool:
        part = parts.get(place // MOST_INDICES) if type(place) is int else None
        return part is not None and place % MOST_INDICES < len(part.entries)  # type: ignore[operator]

    def is_line(line: object) -> bool:
        return type(line) is list and all(
            type(step) is list and len(step) == 2 and is_place(step[0]) for step in line
        )

    match facts:
        case {
            "game": str(),
            "module": str(),
            "rules_version": str() | None,
            "written": str(),
            "start": start,
            "samples": [*lines],
        } if all(map(is_line, lines)):
            if prints:
                return [*parts] == [LISTED] and len(prints) == SIZE * len(parts[LISTED].entries)
            is_numbered = all(type(each) is int and each >= 0 for each in parts)
            return is_numbered and is_place(start) and all(part.outcomes for part in parts.values())
    return False


def _first_position(facts: Any, path: Path) -> Any:
    kind = getattr(sys.modules.get(facts["module"]), facts["game"], None)
    if isinstance(kind, type) and all(has(kind, name) for name in ("turn", "moves", "play")):
        try:
            return kind()
        except TypeError:
            pass
    raise TableError(f"{path} is a table of {facts['game']}; give the position it was made from")
