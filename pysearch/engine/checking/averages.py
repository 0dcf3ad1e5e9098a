"""The referee of a game with chance or payoffs, whose values are real numbers."""

from collections.abc import Iterator
from typing import Any

from ..algorithms.chance import ROUNDING
from ..methods.players import length_of
from ..protocol import CHANCE
from ..scores import estimate_score
from ..traits import has
from .faults import Broken, Fault, Line, where
from .outcomes import Referee
from .rules import face

DIGITS = 9  # to which two averages must agree, as outcomes may be added in different orders


class AveragingReferee(Referee):
    """Holds a game's promises to what its random games bring, and its keys to plain max-n."""

    def __init__(self) -> None:
        super().__init__()
        self.first: Line | None = None  # to give a result or an estimate

    def review(self, game: list[Line]) -> None:
        valued = [line for line in game if is_valued(line)]
        for line in valued:
            self.require_shape(line)
        for line in game:
            self.require_player(line)
        # A promise is about what comes later, so each is held to the extremes from there on.
        extremes: list[Line] = []
        for line in reversed(game):
            if face(line).moves:
                self.faults += broken_promises(line, extremes)
            if is_valued(line):
                later = [line, *extremes]
                extremes = [min(later, key=lowest), min(later, key=total), max(later, key=total)]

    def require_shape(self, line: Line) -> None:
        self.first = self.first or line
        value, other = face(line).value, face(self.first).value
        if length_of(value) != length_of(other):
            problem = (
                f"{method_of(line)}() is {value!r}, but {method_of(self.first)}() is {other!r} "
                f"{where(self.first.moves)}: all must be numbers, or tuples of one length"
            )
            raise Broken(Fault("protocol", line.moves, problem))

    def require_player(self, line: Line) -> None:
        if self.first:
            turn, value = face(line).turn, face(self.first).value
            if turn >= (length_of(value) or 2):
                problem = (
                    f"turn() is {turn}, but {method_of(self.first)}() is {value!r} "
                    f"{where(self.first.moves)}, which has no payoff for that player"
                )
                raise Broken(Fault("turn", line.moves, problem))

    def search(self, line: Line, depth: int) -> int:
        value = self.values(line, depth).get(max(face(line).turn, 0), 0.0)
        return estimate_score(round(value, DIGITS))

    def values(self, line: Line, depth: int) -> dict[int, float]:
        """Each player's value, where a chance node counts as a ply."""
        self.spend()
        turn, moves, value = face(line)
        if not moves or depth == 0:
            return dict(enumerate(map(float, value if length_of(value) else (value, -value))))
        below = [self.values(line.then(move), depth - 1) for move in moves]
        if turn != CHANCE:
            return max(below, key=lambda values: values.get(turn, 0.0))
        pairs = list(zip(line.ask("odds"), below, strict=True))
        return {
            player: sum(float(chance) * values.get(player, 0.0) for chance, values in pairs)
            for player in set().union(*below)
        }


def is_valued(line: Line) -> bool:
    return has(type(line.position), "estimate") or not len(line.ask("moves"))


def method_of(line: Line) -> str:
    return "estimate" if len(line.ask("moves")) else "result"


def numbers(line: Line) -> list[Any]:
    value = line.ask(method_of(line))
    return list(value) if length_of(value) else [value]


def lowest(line: Line) -> float:
    return float(min(numbers(line)))


def total(line: Line) -> float:
    return float(sum(numbers(line)))


def broken_promises(line: Line, later: list[Line]) -> Iterator[Fault]:
    game = type(line.position)
    for other in later:
        value = other.ask(method_of(other))
        seen = f"but {method_of(other)}() is {value!r} {where(other.moves)}"
        if length_of(value) and has(game, "max_total") and line.ask("turn") != CHANCE:
            most = line.ask("max_total")
            if lowest(other) < 0 or total(other) > most * (1 + ROUNDING):
                yield Fault("bounds", line.moves, f"max_total() is {most}, {seen}")
        if not length_of(value) and has(game, "value_range") and line.ask("turn") == CHANCE:
            least, most = line.ask("value_range")
            if not least <= value <= most:
                yield Fault("bounds", line.moves, f"value_range() is {least, most}, {seen}")
