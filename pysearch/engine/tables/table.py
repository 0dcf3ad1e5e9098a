"""A table of positions, and what perfect play makes of each."""

from collections.abc import Callable, Mapping
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from ..backends import hooks
from ..backends.graphs.hooks import MOST_INDICES, final_value, is_keyless_end, position_at
from ..backends.graphs.interface import NO_POSITION, UNDECIDED
from ..backends.graphs.workspace import LISTED, Part
from ..protocol import CHANCE, Move, Position
from .errors import NotInTableError, TableError
from .stalling import urgent

if TYPE_CHECKING:
    from ..backends.native.endgames import Directory

Outcome = tuple[float, int | None]


class Entry(NamedTuple, Generic[Move]):
    """What a position is worth to the player to move, or at a chance node to player 0."""

    value: float
    plies: int | None  # to the win or loss; None for a draw, and with chance
    move: Move | None  # a best one; None once the game is over, and at a chance node


class Counts(NamedTuple):
    """How many positions are won, drawn and lost for the player to move."""

    wins: int
    draws: int
    losses: int


class Listing(NamedTuple):
    """How the positions of a game that does not number them are known."""

    find: Callable[[Any], int | None]
    position: Callable[[int], Any] | None  # a saved table can only recognise them


class Table(Generic[Move]):
    """Every position that `start` can lead to. `table[position]` is its `Entry`.

    In a game that numbers its endgames, it holds the whole of the start's, and all the smaller
    ones. Only the first counts in `len`, `counts` and `longest_win`.
    """

    def __init__(
        self, start: Any, parts: Mapping[int, Part], listing: Listing | None, compiled: bool = False
    ) -> None:
        self.start, self.parts, self.listing, self.compiled = start, parts, listing, compiled
        self.endgame: int = LISTED if listing else start.endgame()
        self.has_odds = not parts[self.endgame].outcomes

    def __repr__(self) -> str:
        return f"<Table of {len(self):,} positions of {type(self.start).__name__}>"

    def __len__(self) -> int:
        part = self.parts[self.endgame]
        return len(part.entries) if self.listing else sum(self.counts())

    __iter__ = None  # or Python would try to count through it with `__getitem__`

    def __contains__(self, position: object) -> bool:
        return self.outcome(position) is not None

    def __getitem__(self, position: Position[Move]) -> Entry[Move]:
        value, plies = shown(self._outcome_of(position))
        has_choice = position.turn() != CHANCE and len(position.moves())
        return Entry(value, plies, self.best_moves(position)[0] if has_choice else None)

    def line(self, position: Position[Move]) -> list[Move]:
        """Best play to the end of the game, the next throw of the dice, or a repetition."""
        moves: list[Move] = []
        seen = set()
        while position.moves() and position.turn() != CHANCE:
            if (place := self.place(position)) in seen:
                break
            seen.add(place)
            move: Any = self[position].move
            moves.append(move)
            position = position.play(move)
        return moves

    def counts(self) -> Counts:
        """With chance, a position counts as won if its expected result is above 0."""
        part = self.parts[self.endgame]
        if self.has_odds:
            wins, losses = (sum(map(sign, part.entries)) for sign in ((0.0).__lt__, (0.0).__gt__))
            return Counts(wins, len(part.entries) - wins - losses, losses)
        pairs = list(zip(part.outcomes, part.totals, strict=True))[NO_POSITION + 1 :]
        return Counts(*(sum(n for (x, _), n in pairs if _sign(x) == each) for each in (1, 0, -1)))

    def longest_win(self) -> Any:
        """A position that the player to move wins, by the most plies of any; or None."""
        part = self.parts[self.endgame]
        wins = [
            (plies, index)
            for (value, plies), total, index in zip(*part[1:], strict=True)
            if value > 0 and total and plies is not None and plies < UNDECIDED
        ]
        return self.position(self.endgame * MOST_INDICES + max(wins)[1]) if wins else None

    def save(self, path: str | PathLike[str], written: str = "") -> None:
        """Write a file for `open_table`, whole or not at all.

        `written` is the start as a command would take it, by which `--table` can find it again.
        """
        from .saving import save

        save(self, path, written)

    # The rest is for the engine.

    def entry(self, position: Any) -> Outcome | None:
        outcome = self.outcome(position)
        return outcome and shown(outcome)

    def address(self) -> int:
        return self._directory.address

    @cached_property
    def _directory(self) -> "Directory":
        from ..backends.native.endgames import Directory

        return Directory({} if self.listing else self.parts)

    def place(self, position: Any) -> int | None:
        """A position's endgame and index as one number, if it has an entry."""
        if self.listing:
            return None if is_keyless_end(position) else self.listing.find(position)
        if type(position) is not type(self.start):
            return None
        endgame, index = divmod(place := hooks.place_of(position), MOST_INDICES)
        part = self.parts.get(endgame)
        return place if part and index < len(part.entries) and part.entries[index] else None

    def position(self, place: int) -> Any:
        if not self.listing:
            return position_at(self.start, place)
        if not self.listing.position:
            raise TableError("a saved table recognises its positions, but cannot list them")
        return self.listing.position(place)

    def outcome(self, position: Any) -> Outcome | None:
        if (place := self.place(position)) is None:
            is_end = (
                self.listing and type(position) is type(self.start) and is_keyless_end(position)
            )
            return self._end(position) if is_end else None
        endgame, index = divmod(place, MOST_INDICES)
        part = self.parts[endgame]
        return (part.entries[index], None) if self.has_odds else part.outcomes[part.entries[index]]

    def options(self, position: Any) -> list[tuple[Move, Outcome]]:
        """Each move, or each outcome that the dice can have, with what it is worth."""
        moves, options = list(position.moves()), []
        if moves and position.turn() == CHANCE:
            moves = [move for move, odds in zip(moves, hooks.odds(position), strict=False) if odds]
        for move in moves:
            child = position.play(move)
            value, plies = self._outcome_of(child)
            sign = 1 if (child.turn() == 1) == (position.turn() == 1) else -1
            options.append((move, (sign * value, None if plies is None else plies + 1)))
        return options

    def best_moves(self, position: Any) -> list[Move]:
        if self.has_odds:
            options = urgent(position, self.options, self.place)
        else:
            options = self.options(position)
        most = max(merit(outcome) for _, outcome in options)
        return [move for move, outcome in options if merit(outcome) == most]

    def _outcome_of(self, position: Any) -> Outcome:
        if outcome := self.outcome(position):
            return outcome
        is_ours = is_keyless_end(position) if self.listing else type(position) is type(self.start)
        if is_ours and not len(position.moves()):
            return self._end(position)
        raise NotInTableError("the position is not in the table")

    def _end(self, position: Any) -> Outcome:
        if not (value := final_value(position)) or self.has_odds:
            return value, None
        return value, 0 if hooks.calling("decisive", [type(position)])(position) else UNDECIDED


def merit(outcome: Outcome) -> tuple[int, float, int]:
    """What orders outcomes as the player to move likes them."""
    value, plies = outcome[0], outcome[1] or 0
    return _sign(value) if plies < UNDECIDED else 0, value, -plies * _sign(value)


def shown(outcome: Outcome) -> Outcome:
    """An outcome as searches give it."""
    value, plies = outcome
    value = int(value) if value % 1 == 0 and abs(value) < 2**53 else value
    return value, None if plies is None or plies >= UNDECIDED else plies


def _sign(value: float) -> int:
    return (value > 0) - (value < 0)
