"""Making a whole table, as Python if it is small and otherwise as machine code."""

import logging
from collections.abc import Callable
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import Any

from ..algorithms.tabulation import tabulation
from ..backends.graphs import interface as at
from ..backends.graphs.hooks import position_at
from ..backends.graphs.python import POSITION_BYTES, PythonWorkspace
from ..backends.graphs.workspace import LISTED, Full, Part, Workspace
from ..backends.interface import Unsuited
from ..errors import CompileError, GameError, RepetitionError
from ..game import Game
from ..library import Library, Shelf, is_numbered, numbers_endgames
from ..marks import is_compiled
from ..searcher import Searcher
from . import cache
from .building import Builder
from .table import Listing, Table

STEPS = f"{tabulation.__module__}:{tabulation.__name__}"
FEW = 6000  # positions, which Python tabulates in less time than compiled rules take to load
MOST_BYTES = 15 << 30  # so that 31 bits can count the edges, and the words of the keys


def tabulate(searcher: Searcher, may_number: bool = True) -> Table[Any]:
    """A table of the searcher's position. It raises Expired, or RepetitionError if too large."""
    traits = searcher.game.traits
    if traits.has_odds and traits.has_repetition_limit:
        raise GameError("with chance, a table cannot follow the rule of repetition_limit()")
    if searcher.game.players:
        raise GameError("a table is for one or two opposed players, with one number for a result")
    limit = min(searcher.memory.limit, MOST_BYTES)
    make = _numbered if may_number and is_numbered(searcher.position) else _listed
    try:
        if not searcher.interpret and (table := _by_size(searcher, make, limit)) is not None:
            return table
        return make(searcher, None, limit)
    except Full as full:
        reached = f"was filled by its first {full.positions:,} positions"
        reached = reached if full.positions else "is too little"
    raise RepetitionError(
        f"the engine's memory of {limit / 2**20:,.0f} MB {reached} for a table of this position; "
        "try more memory (Engine's, or --memory), a later position, a key() that "
        "ignores counters and mirror images, or hooks that number the endgames"
    )


def _by_size(
    searcher: Searcher, make: Callable[[Searcher, Shelf | None, int], Table[Any]], limit: int
) -> Table[Any] | None:
    """The table by the quicker backend, or None if it is large and cannot be compiled."""
    game, position, library = searcher.game, searcher.position, searcher.memory.library
    numbered = make is _numbered
    if not (is_compiled(position) or library.shelf(game, numbered)):
        if not numbered:
            with suppress(Full):
                return make(searcher, None, min(limit, FEW * POSITION_BYTES))
        elif sum(map(position.endgame_size, needed(position))) <= FEW:
            return None
    from ..backends.graphs.machine import RULES
    from ..backends.native import binaries

    try:
        with searcher.clock.paused():
            shelf = library.compile(game, position, numbered)
            if not binaries.cached(STEPS, RULES):
                log = logging.getLogger("pysearch")
                log.warning("Compiling the tabulation. This happens once, in seconds.")
            binaries.built(STEPS, RULES)
        return make(searcher, shelf, limit)
    except (CompileError, Unsuited) as trouble:
        if isinstance(trouble, CompileError) and is_compiled(position):
            raise
        game.decline(str(trouble))
        return None


def _workspace(searcher: Searcher, shelf: Shelf | None, limit: int) -> Workspace:
    if not shelf:
        return PythonWorkspace(limit, searcher.game.classes, searcher.game.traits, tabulation)
    from ..backends.graphs.machine import NativeWorkspace

    return NativeWorkspace(limit, shelf.rules, searcher.threads, STEPS)


def _listed(searcher: Searcher, shelf: Shelf | None, limit: int) -> Table[Any]:
    if shelf:
        searcher.memory.forget()
    space = _workspace(searcher, shelf, limit)
    parts = {LISTED: Builder(space, searcher).listed(searcher.position)}
    listing = Listing(space.find, space.position)
    table: Table[Any] = Table(searcher.position, parts, listing, bool(shelf))
    if shelf and not searcher.game.has_foreign_keys():  # which need be sound only within a call
        shelf.listed = table
        shelf.size = 8 * space.counters[at.KEY_WORDS] + at.NODE_BYTES * len(table)
    return table


def _numbered(searcher: Searcher, shelf: Shelf | None, limit: int) -> Table[Any]:
    position = searcher.position
    parts: dict[int, Part] = {}
    for endgame, smaller in needed(position).items():
        part = _kept(shelf, position, endgame) if shelf else None
        if not part:
            searcher.memory.forget_searches()
            room = limit - sum(each.entries.nbytes for each in parts.values())
            if room <= 0:
                raise Full(0)
            builder = Builder(_workspace(searcher, shelf, room), searcher)
            part = builder.endgame(position, endgame, {each: parts[each] for each in smaller})
            if shelf:
                shelf.parts[endgame], shelf.size = part, shelf.size + part.entries.nbytes
                cache.keep(type(position), shelf.rules.program.digest, endgame, part)
        parts[endgame] = part
    return Table(position, parts, None, bool(shelf))


def _kept(shelf: Shelf, position: Any, endgame: int) -> Part | None:
    if endgame not in shelf.parts:
        if not (part := cache.fetch(type(position), shelf.rules.program.digest, endgame)):
            return None
        shelf.parts[endgame] = part
    return shelf.parts[endgame]


def needed(position: Any) -> dict[int, list[int]]:
    """A position's endgame and all under it, each after the smaller ones that it leads to."""
    smaller: dict[int, list[int]] = {}
    waiting = [position.endgame()]
    while waiting:
        if (endgame := waiting.pop()) not in smaller:
            smaller[endgame] = list(position.smaller_endgames(endgame))
            waiting += smaller[endgame]
    try:
        return {each: smaller[each] for each in TopologicalSorter(smaller).static_order()}
    except CycleError as error:
        raise GameError(f"smaller_endgames() goes round in a circle: {error.args[1]}") from None


def existing(searcher: Searcher) -> Table[Any] | None:
    """A table that the engine has made already, and that holds the searcher's position."""
    game, position, library = searcher.game, searcher.position, searcher.memory.library
    if not is_numbered(position):
        shelf = library.shelf(game, False)
        return shelf.listed if shelf and shelf.listed and position in shelf.listed else None
    if not (shelf := library.shelf(game, True)):
        if position.endgame() not in cache.candidates(type(position)):
            return None
        try:
            with searcher.clock.paused():
                shelf = library.compile(game, position, True)
        except CompileError:
            return None
    parts = {}
    for endgame in reversed(needed(position)):
        if not (part := _kept(shelf, position, endgame)):
            return None
        parts[endgame] = part
    return Table(position, parts, None, True)


def load_cached(library: Library, game: Game, position: Any) -> None:
    """Have every endgame that is on disk for a game's present rules at hand."""
    if numbers_endgames(game.kind) and (endgames := cache.candidates(game.kind)):
        shelf = library.compile(game, position, True)
        for endgame in endgames:
            _kept(shelf, position, endgame)


def all_endgames(library: Library, game: Game, position: Any) -> Table[Any] | None:
    """The numbered endgames that are at hand, as one table."""
    if not (shelf := library.shelf(game, True)):
        return None
    if shelf.endgames is None or len(shelf.endgames.parts) != len(shelf.parts):
        parts = dict(shelf.parts)
        if places := [place for endgame, part in parts.items() for place in part.places(endgame)]:
            shelf.endgames = Table(position_at(position, places[0]), parts, None, True)
    return shelf.endgames
