"""When a table answers in place of a search: if there is one, or if positions repeat."""

import math
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any, TypeVar

from pysearch.compiler.keys import key_of

from ..backends.interface import Expired
from ..errors import LineTooLongError, NotZeroSumError, RepetitionError
from ..library import is_numbered
from ..protocol import MAX_PLIES
from ..results import Solution
from ..searcher import Searcher
from ..tables import answers
from ..tables.draws import Arbiter
from ..tables.errors import TableError
from ..tables.table import Table
from . import minimax
from .players import players_of
from .request import Request, line_to, unsolved

T = TypeVar("T")

GLANCE, LAST_LOOK = 0.25, 2.0  # seconds to search for a win before a table, and if none fits
WALKS = 8


def tabulate(searcher: Searcher, request: Request, may_number: bool = True) -> Table[Any]:
    from ..tables import making

    if searcher.game.players and not players_of(searcher.position, None):  # it was only a guess
        raise NotZeroSumError("result() gives one number", 0)
    searcher.clock.limit = request.seconds or math.inf
    try:
        return making.tabulate(searcher, may_number)
    except Expired:
        raise unsolved(searcher.clock) from None


def at_hand(searcher: Searcher, request: Request) -> Table[Any] | None:
    """A table that holds the position. Failing that, the searcher gets any that it may reach.

    A search to a depth gets only the table that it was given, so no earlier call changes it.
    """
    game, position, table = searcher.game, searcher.position, request.table
    if table is not None and not isinstance(table, Table):
        raise TableError(f"table must come from tabulate or open_table, which {table!r} does not")
    if table is not None and position in table:
        return table
    if table is not None and not table.has_odds and type(table.start) in game.classes:
        searcher.endgames = table
        searcher.interpret |= bool(table.listing) and not game.inlined  # only Python can read it
    if request.depth or request.method == "mcts" or searcher.interpret or game.inlined:
        return None
    library = searcher.memory.library
    if not (is_numbered(position) or library.has_shelf(game)):
        return None
    from ..tables import making

    if (kept := making.existing(searcher)) is None and table is None:
        searcher.endgames = making.all_endgames(library, game, position)
    return kept


def searched(searcher: Searcher, search: Callable[[], T]) -> T | None:
    """What a search to the end of the game gives, or None if that is work for a table."""
    if is_numbered(searcher.position):
        return None
    try:
        return search()
    except RepetitionError as error:
        if searcher.game.players:
            advice = "a table cannot hold payoffs, so use best_move or analyze with a limit"
            raise RepetitionError(f"{error}; {advice}") from None
    except LineTooLongError:
        if searcher.game.players or not is_seen_to_repeat(searcher.position):
            raise
    return None


def in_place_of_search(searcher: Searcher, request: Request) -> Table[Any]:
    try:
        return tabulate(searcher, request)
    except RepetitionError as error:
        if is_numbered(searcher.position):
            raise
        raise RepetitionError(f"a position repeats, and {error}") from None


def table_or_proof(searcher: Searcher, request: Request) -> Table[Any] | Solution[Any]:
    """A new table, unless a search to a depth soon finds a win by `max_margin`."""
    traits, clock = searcher.game.traits, searcher.clock

    def proven_within(seconds: float) -> Solution[Any] | None:
        until = min(request.seconds or math.inf, clock.elapsed() + seconds)
        may_prove = traits.has_max_margin and not traits.has_odds
        return minimax.solve_by_depth(searcher, request, until) if may_prove else None

    if solution := proven_within(GLANCE):
        return solution
    try:
        return in_place_of_search(searcher, request)
    except RepetitionError:
        if solution := proven_within(request.seconds or LAST_LOOK):
            return solution
        raise


def arbiter(table: Table[Any], searcher: Searcher, request: Request) -> Arbiter:
    searcher.clock.limit = request.seconds or math.inf
    return Arbiter(table, line_to(searcher.position, request.history), searcher.clock)


def solution_from(table: Table[Any], searcher: Searcher, request: Request) -> Solution[Any]:
    """If a count of plies may cut a numbered table's win short, a listed one has that count."""
    if solution := answers.solution(arbiter(table, searcher, request), request.plies):
        return solution
    if searcher.clock.has_expired():
        raise unsolved(searcher.clock)
    doubt = "the game's rule on repetition or on a count of plies may draw what its table wins"
    if table.listing:
        raise RepetitionError(f"{doubt}; try analyze")
    try:
        table = tabulate(searcher, request, may_number=False)
    except RepetitionError:
        raise RepetitionError(
            f"{doubt}, and a table with that count does not fit in memory; "
            "try analyze, or the same position with the count at 0"
        ) from None
    return solution_from(table, searcher, request)


def is_seen_to_repeat(start: Any) -> bool:
    """Whether random play comes round again. In a large game, the solver's line may never do so."""
    random = Random(0)
    for _ in range(WALKS):
        position, seen = start, set()
        with suppress(IndexError):  # the game is over
            for _ in range(MAX_PLIES):
                position = position.play(random.choice(list(position.moves())))
                if position.moves() and (key := key_of(position)) is not None:
                    if key in seen:
                        return True
                    seen.add(key)
    return False
