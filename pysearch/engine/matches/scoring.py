"""A match's score, and what it says of the players' strength."""

import math
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import Any, NamedTuple

Z = NormalDist().inv_cdf(0.975)


class PlayedGame(NamedTuple):
    """One game of a match."""

    moves: list[Any]  # from the match's position, the opening included
    seats: tuple[int, ...]  # the players whose moves `a` made
    result: Any  # as `result()` gave it, or 0 for a game drawn by repetition or by its length
    points: float  # for `a`: 1, 0.5 or 0


@dataclass(frozen=True, repr=False)
class MatchResult:
    """How `a` did against `b`."""

    games: list[PlayedGame]

    @cached_property
    def wins(self) -> int:
        return sum(game.points == 1 for game in self.games)

    @cached_property
    def losses(self) -> int:
        return sum(game.points == 0 for game in self.games)

    @property
    def draws(self) -> int:
        return len(self.games) - self.wins - self.losses

    @property
    def score(self) -> float:
        """The share of the points, from 0 to 1."""
        return (self.wins + self.draws / 2) / len(self.games)

    @property
    def elo(self) -> float:
        """The lead in rating that would bring this score. It is infinite after a clean sweep."""
        return elo(self.score)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of `elo`, from Wilson's for the score.

        It takes each game for a win or a loss. Draws vary less, so with many it errs on the wide
        side, and unlike the normal approximation it holds for few games and for lopsided scores.
        """
        weight = Z * Z / len(self.games)

        def lowest(score: float) -> float:
            spread = math.sqrt(weight * score * (1 - score) + weight * weight / 4)
            return score * score / (score + weight / 2 + spread)

        return elo(lowest(self.score)), -elo(lowest(1 - self.score))

    def __repr__(self) -> str:
        low, high = map(_signed, self.interval)
        return (
            f"{self.score:.1%} of {len(self.games)} game{'s' * (len(self.games) != 1)} "
            f"({self.wins} won, {self.draws} drawn, {self.losses} lost), "
            f"Elo {_signed(self.elo)} (95% interval {low} to {high})"
        )


def elo(score: float) -> float:
    """The lead in rating at which a player expects a share of the points."""
    if score in (0, 1):
        return math.inf if score else -math.inf
    return 400 * math.log10(score / (1 - score))


def _signed(rating: float) -> str:
    return f"{rating:+z.0f}"
