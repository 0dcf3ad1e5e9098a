"""What the engine asks of a game: four methods, and optional hooks."""

from collections.abc import Hashable, Sequence
from typing import Protocol, Self, TypeVar

Move = TypeVar("Move")

Outcome = tuple[float, int]
"""A result for the player to move, and the plies until it. A draw's plies are ignored."""

CHANCE = -1
"""What `turn()` gives where the dice decide."""

MAX_PLIES = 1000
"""The longest line that a search follows."""

MAX_QUIESCENCE = 16
"""The most plies for which noisy moves are followed beyond the horizon."""

MAX_PLAYERS = 16
"""The most players that a game may have."""

MAX_THROWS = 64
"""The most chance nodes in a row that a search to a depth follows. The next is estimated."""

MAX_HISTORY = 10_000
"""The most earlier positions that could still recur."""


class Position(Protocol[Move]):
    """A state of a game. A game need not inherit from this.

    With two players and no chance, outcomes rank for either player as follows: wins, the wider
    first and then the sooner; then draws and estimates, a draw counting as 0; then losses, the
    narrower first and then the later. With chance or payoffs, results and estimates are on one
    scale, and are compared and averaged as real numbers.
    """

    def turn(self) -> int:
        """Who is to move, from 0, or CHANCE; even once it is over. One may move twice running."""

    def moves(self) -> Sequence[Move]:
        """The legal moves, or the outcomes at a chance node. There are none once it is over."""

    def play(self, move: Move, /) -> Self:
        """The position after a legal move. This one stays as it is."""

    def result(self) -> float | Sequence[float]:
        """Once over, for player 0: above 0 won, 0 drawn, below 0 lost. Its size is the margin.

        Or it is a tuple of *payoffs*, one for each player, who wants theirs to be high.
        """


class Hooks(Position[Move], Protocol[Move]):
    """The optional methods. A class offers any of them, and `None` in place of one withdraws it.

    Unless it says otherwise, a hook is asked only of unfinished positions.
    A *mask* is a set of moves numbered 0 to 62: move m is in it when bit m is set.
    """

    # These say what a position is worth, and so may change a value.

    def odds(self) -> Sequence[float]:
        """At a chance node, the probability of each of `moves()`. Offering this allows CHANCE."""

    def estimate(self) -> float | Sequence[float]:
        """A guess at the result, for the horizon, read as floats. The default is 0."""

    def noisy_moves(self) -> Sequence[Move]:
        """The moves, such as captures, that are followed beyond the horizon.

        There the player chooses the best of these and *standing pat*, which is worth the estimate.
        """

    def must_move(self) -> bool:
        """Whether the player may not stand pat, as in check. All of `moves()` are then followed."""

    def repetition_limit(self) -> int:
        """How many times a position must occur for a draw. Offering this turns the rule on."""

    def repetition_key(self) -> Hashable:
        """What makes two positions the same for that rule. The default is the table's key."""

    def reversible_plies(self) -> int:
        """How many of the positions just before this one could ever recur. The default is all."""

    def earlier_positions(self) -> list[Self]:
        """The default for `history`, oldest first, in a game whose positions know their past."""

    def decisive(self) -> bool:
        """Once over: whether `result()` names a winner. If not, it is on the estimates' scale."""

    # These change only how soon a value is found.

    def over(self) -> bool:
        """Whether `moves()` is empty, for a game that can tell without listing them."""

    def key(self) -> Hashable:
        """What the table knows a position by, beside its class.

        Positions may share a key if, for the player to move, they have the same value at every
        depth, as mirror images do. A key of `None` keeps the position out of the table.
        `solve` takes a key that comes twice in one line for a repetition.
        """

    def priority(self, move: Move, /) -> int:
        """How promising a legal move is, within ±2**30. Higher ones are searched first.

        Among equals, moves that were good elsewhere go first. In a game with `noisy_moves`, a
        priority above 0 also keeps a timed search from giving a move less than its full depth.
        """

    def max_margin(self) -> float:
        """A size that no result can exceed, however the game goes on from here. At least 1.

        A win by this margin is exact as soon as it is seen, and ends the search for a wider one.
        """

    def value_range(self) -> tuple[float, float]:
        """At a chance node, the least and the most that any later result or estimate can be.

        It is for player 0, in a game without payoffs, and lets the search skip outcomes.
        """

    def max_total(self) -> float:
        """The most that the payoffs of any later result or estimate add up to. None is negative.

        It lets a search among several players skip moves.
        """

    # These let a timed search skip lines that are unlikely to matter.

    def null_move(self) -> Self | None:
        """The position with the turn passed, or None where passing might be the best move."""

    def futility_margin(self) -> float:
        """The most that a move with no priority is likely to add to the estimate."""

    # This is for Monte Carlo search.

    def playout_move(self, random: int, /) -> Move:
        """A legal move for a playout, picked by a random number below 2**31. Not for chance nodes.

        The default is any of `moves()` alike. A game may be quicker, or favour the better moves.
        """

    # These are the exact solver's fine tuning.

    def move_mask(self) -> int:
        """`moves()` as a mask, which also tells cheaply whether the game is over."""

    def candidates(self) -> int:
        """A mask of legal moves that holds at least one best move, counting margin and plies.

        A lone candidate is a forced move, which is played at once without a search.
        """

    def bounds(self) -> tuple[Outcome, Outcome]:
        """The worst and the best that perfect play can bring the player to move.

        `(-1, 2), (1, 3)` reads "no worse than losing by 1 in two plies, and no better than
        winning by 1 in three". Plies run from 0 to MAX_PLIES.
        """

    def nearly_over(self) -> bool:
        """Whether solving this takes only some hundreds of nodes. The default is False.

        Such positions go in a small table that stays in the processor's cache.
        """

    def banked(self) -> tuple[float, Hashable]:
        """Player 0's lead in points that no move can take back, and a key that leaves them out.

        Positions may share that key if the player to move has the same still to gain from them.
        It serves `solve` with `plies=False`, in a game without `decisive`.
        """

    def worth_solving(self) -> bool:
        """Whether a timed search should try the exact solver. The default is True with `bounds`."""

    # These number a game's positions, so that a table takes a byte or two for each. They are asked
    # of finished positions too. Those that take an endgame may be asked of any position.

    def endgame(self) -> int | None:
        """The *endgame* that this is in, such as its material, as a number below 2**32; or None."""

    def endgame_index(self) -> int:
        """Its number in that endgame. Positions may share one if they may share a key."""

    def endgame_size(self, endgame: int, /) -> int:
        """A number above every index of an endgame, and at most 2**30."""

    def endgame_position(self, endgame: int, index: int, /) -> Self | None:
        """A position with an index, or None if there is none."""

    def smaller_endgames(self, endgame: int, /) -> Sequence[int]:
        """The other endgames that one move can lead to. None of them may ever lead back."""

    def plies_left(self) -> int:
        """How many more plies are sure to be played before a count that the index omits is a draw.

        It is for a rule such as the fifty moves of chess, in a game whose wins all have one margin.
        """

    def predecessors(self) -> Sequence[Self]:
        """The positions of the same endgame that have a move to this one. It saves memory."""
