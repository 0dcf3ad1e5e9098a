"""Saving a table, with samples of play by which a change to the rules will show."""

from array import array
from collections.abc import Iterator
from copy import copy
from os import PathLike
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from ..backends import hooks
from ..backends.graphs.hooks import final_value, is_keyless_end
from ..backends.graphs.workspace import LISTED
from ..protocol import CHANCE
from . import container
from .errors import TableError
from .fingerprints import digest, finder, fingerprint

if TYPE_CHECKING:
    from .table import Table

SAMPLES = 300  # positions, along lines of play
LISTED_PLIES, NUMBERED_PLIES = 100, 4  # in a random line


def save(table: "Table[Any]", path: str | PathLike[str], written: str) -> None:
    kind, parts, prints = type(table.start), table.parts, b""
    facts: dict[str, object] = {
        "game": kind.__name__,
        "module": kind.__module__,
        "rules_version": rules_version(table.start),
        "written": written,
        "start": fingerprint(table.start).hex() if table.listing else table.place(table.start),
    }
    if listing := table.listing:
        part = parts[LISTED]
        positions = enumerate(map(table.position, range(len(table))))
        found = [digest(node) if is_keyless_end(p) else fingerprint(p) for node, p in positions]
        order = sorted(range(len(found)), key=found.__getitem__)
        entries = array(part.entries.format, map(part.entries.__getitem__, order))
        ranks = {node: rank for rank, node in enumerate(order)} if part.examples else {}
        examples = [ranks[node] for node in part.examples]
        parts = {LISTED: part._replace(entries=memoryview(entries), examples=examples)}
        prints = b"".join(map(found.__getitem__, order))
        if len(set(found)) < len(found):
            raise TableError("a file cannot tell these positions apart; give them a plain key()")
        table = copy(table)
        table.parts, table.listing = parts, listing._replace(find=finder(prints))
    facts["samples"] = list(_samples(table))
    container.write(Path(path), container.Contents(facts, parts, prints))


def rules_version(position: Any) -> str | None:
    version = getattr(position, "rules_version", None)
    version = version() if callable(version) else version
    return None if version is None else str(version)


def _samples(table: "Table[Any]") -> Iterator[list[tuple[int, str]]]:
    """Lines of places, each with a digest of its moves. The first is best play, to reach an end."""
    random, taken = Random(0), 0
    starts = [place for endgame, part in table.parts.items() for place in part.places(endgame)]
    while taken < SAMPLES:
        is_random = not table.listing and taken
        position = table.position(random.choice(starts)) if is_random else table.start
        line: list[tuple[int, str]] = []
        while len(line) < (NUMBERED_PLIES if is_random else LISTED_PLIES):
            if (place := table.place(position)) is None:
                break
            line.append((place, _description(table, position)))
            if not (moves := [move for move, _ in table.options(position)]):
                break
            is_free = taken or position.turn() == CHANCE
            position = position.play(random.choice(moves) if is_free else table[position].move)
        taken += max(len(line), 1)
        yield line


def replays(table: "Table[Any]", line: list[tuple[int, str]]) -> bool:
    reached = [table.start if table.listing else table.position(place) for place, _ in line[:1]]
    for place, description in line:
        position = next((p for p in reached if p is not None and table.place(p) == place), None)
        if position is None or _description(table, position) != description:
            return False
        reached = [position.play(move) for move in position.moves()]
    return True


def _description(table: "Table[Any]", position: Any) -> str:
    """A digest of where a position's moves lead, in whatever order they come, or of its result."""
    if not (moves := list(position.moves())):
        return digest(final_value(position))[:8].hex()
    odds = hooks.odds(position) if position.turn() == CHANCE else [1.0] * len(moves)
    leads = set()
    for move, chance in zip(moves, odds, strict=False):
        if chance:
            child = position.play(move)
            flips = (child.turn() == 1) != (position.turn() == 1)
            result = None if child.moves() else final_value(child)
            leads.add((table.place(child), flips, result, round(chance * 1e6)))
    return digest(leads)[:8].hex()
