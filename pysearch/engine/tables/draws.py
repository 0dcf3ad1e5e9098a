"""Whether a table's wins stand under the rules that it ignores: repetition, and a count of plies.

Those rules only end a game in a draw. So a table's draws stand, and no win comes any sooner.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from math import inf
from typing import Any, NamedTuple

from pysearch.compiler.keys import key_of, move_key

from ..backends.hooks import repetition_key
from ..clock import Clock
from ..traits import has
from .table import Outcome, Table, merit

DRAW: Outcome = 0, None


class Option(NamedTuple):
    """A move, with what it is worth unless a rule draws the game first."""

    move: Any
    outcome: Outcome
    is_sure: bool

    def rank(self) -> tuple[float, float, int]:
        """A win or a loss that is in doubt lies between the sure ones and a draw."""
        sign, value, haste = merit(self.outcome)
        return sign if self.is_sure else sign / 2, value, haste

    def hope(self) -> tuple[float, float, int]:
        """The best rank that it could turn out to have."""
        return merit(self.outcome) if self.is_sure else max(merit(self.outcome), merit(DRAW))


class Arbiter:
    """Applies those rules from the last position of a line on."""

    def __init__(self, table: Table[Any], line: Sequence[Any], clock: Clock) -> None:
        self.table, self.position, self.clock = table, line[-1], clock
        kind = type(self.position)
        has_rule = has(kind, "repetition_limit")
        self.limit = self.position.repetition_limit() if has_rule else inf
        self.past = Counter(map(repetition_key, line if has_rule else ()))
        self.has_count = has(kind, "plies_left")
        # Best play never comes back to an entry, but this table may have several for one position.
        self.may_recur = has_rule and has(kind, "repetition_key") and bool(table.listing)
        self.traps = [each for each in line if self.is_repeated(each) and each in table]
        self.met: dict[Hashable, set[Outcome]] = defaultdict(set)
        self.known: dict[Hashable, bool] = {}

    def is_repeated(self, position: Any, more: int = 1) -> bool:
        """Whether some more occurrences of a position would draw."""
        if self.limit == inf or (key := repetition_key(position)) is None:
            return False
        return self.past[key] + more >= self.limit

    def options(self, is_thorough: bool) -> list[Option]:
        """The moves in their order. Only a thorough look settles those that cannot be the best."""
        options = [Option(*each, False) for each in self.table.options(self.position)]
        best = -inf, -inf, 0
        for index in sorted(range(len(options)), key=lambda i: merit(options[i].outcome))[::-1]:
            move, outcome, _ = options[index]
            if is_thorough or options[index].hope() >= best:
                child = self.position.play(move)
                if not outcome[0] or self.is_drawn(child):
                    options[index] = Option(move, DRAW, True)
                else:
                    options[index] = Option(move, outcome, self.is_sure(child))
                best = max(best, options[index].rank())
        return options

    def line(self, best: Option) -> list[Any]:
        """The table's line of best play, or just a move if a rule may have a say in the rest."""
        outcome: Any = self.table.outcome(self.position)
        line = self.table.line(self.position)
        is_free = self.table.has_odds or not outcome[0]
        is_free = is_free or self.is_out_of_reach(self.position, outcome)
        return line if is_free and move_key(line[0]) == move_key(best.move) else [best.move]

    def is_drawn(self, position: Any) -> bool:
        """Whether the game ends here in a draw."""
        return self.is_repeated(position) if len(position.moves()) else not position.result()

    def is_sure(self, position: Any) -> bool:
        try:
            return self.stands(position)
        except RecursionError:
            return False

    def stands(self, position: Any) -> bool:
        """Whether, against every defence, some best moves win a position before a rule draws it."""
        if self.table.has_odds or not len(position.moves()):
            return self.table.has_odds or bool(position.result())
        outcome: Any = self.table.outcome(position)
        if self.is_out_of_reach(position, outcome):
            return True
        if (key := key_of(position)) in self.known:
            return self.known[key]
        self.clock.tick(0)
        self.met[repetition_key(position)].add(outcome)
        if self.clock.has_expired() or self.is_repeated(
            position, len(self.met[repetition_key(position)])
        ):
            return False
        options = sorted(self.table.options(position), key=lambda each: merit(each[1]))[::-1]
        if outcome[0] > 0:
            moves = [move for move, worth in options if worth == options[0][1]]
            stands = any(self.stands(position.play(move)) for move in moves)
        else:
            stands = all(self.stands(position.play(move)) for move, _ in options)
        if key is not None:
            self.known[key] = stands
        return stands

    def is_out_of_reach(self, position: Any, outcome: tuple[float, int]) -> bool:
        """Whether no rule can come into it, as each ply brings the winner something better."""
        if self.may_recur or (self.has_count and outcome[1] > position.plies_left()):
            return False
        winner = position.turn() ^ (outcome[0] < 0)
        now = self.merit_of(position, winner)
        return all(self.merit_of(trap, winner) < now for trap in self.traps)

    def merit_of(self, position: Any, player: int) -> tuple[int, float, int]:
        value, plies = self.table.outcome(position) or DRAW
        return merit((value if position.turn() == player else -value, plies))
