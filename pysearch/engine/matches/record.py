"""A game so far. Positions do not hold their past, so the rule of repetition is applied here."""

from collections import Counter
from collections.abc import Hashable, Iterable
from random import Random
from typing import Any

from ..backends.hooks import repetition_key
from ..methods.dice import roll
from ..protocol import CHANCE


class Record:
    """The moves of a game, and the positions that it has been through, the first included."""

    def __init__(self, start: Any, moves: Iterable[Any] = ()) -> None:
        self.positions, self.moves = [start], list[Any]()
        for move in moves:
            self.play(move)

    @property
    def start(self) -> Any:
        return self.positions[0]

    @property
    def position(self) -> Any:
        return self.positions[-1]

    @property
    def history(self) -> list[Any]:
        """The earlier positions, oldest first, as a search takes them."""
        earlier = getattr(self.start, "earlier_positions", list)
        return [*earlier(), *self.positions[:-1]]

    def play(self, move: Any) -> None:
        self.positions.append(self.position.play(move))
        self.moves.append(move)

    def rewind(self, plies: int) -> list[Any]:
        """Keep this many moves, and give the rest."""
        rest = self.moves[plies:]
        del self.moves[plies:], self.positions[plies + 1 :]
        return rest

    def repeated(self) -> bool:
        """Whether the position has come as often as the game's rules allow, which draws it."""
        limit = getattr(self.position, "repetition_limit", None)
        if limit is None or (now := repetition_key(self.position)) is None:
            return False
        return bool(1 + self._recurrable().count(now) >= limit())

    def rests_on_past(self) -> bool:
        """Whether the past could change the result of perfect play from here.

        The quickest win never comes back to a position, so it meets each earlier one at most once.
        """
        limit = getattr(self.position, "repetition_limit", None)
        if limit is None or not len(self.position.moves()):
            return False
        counts = Counter(self._recurrable())
        del counts[None], counts[repetition_key(self.position)]
        return self.repeated() or any(count + 1 >= limit() for count in counts.values())

    def _recurrable(self) -> list[Hashable | None]:
        recent = self.history[::-1]
        if reversible := getattr(self.position, "reversible_plies", None):
            del recent[reversible() :]
        return [*map(repetition_key, recent)]

    def over(self) -> bool:
        return len(self.position.moves()) == 0 or self.repeated()

    def result(self) -> Any:
        """The last position's result, or 0 if it still has moves."""
        return 0 if len(self.position.moves()) else self.position.result()


def is_chance(position: Any) -> bool:
    """Whether the dice are to move."""
    return bool(position.turn() == CHANCE)


def random_move(position: Any, random: Random) -> Any:
    """Any legal move, or at a chance node an outcome by its odds."""
    return roll(position, random) if is_chance(position) else random.choice([*position.moves()])
