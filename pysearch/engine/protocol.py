"""What the engine asks of a game: four methods, and optional hooks that make it faster."""

from collections.abc import Hashable, Sequence
from typing import Any, Protocol, Self, TypeVar

Move = TypeVar("Move", bound=Hashable)

Outcome = tuple[float, int]
"""A result for the player to move, and the plies until it. A draw's plies are ignored."""

CHANCE = -1
"""What `turn()` gives where the dice decide."""

MAX_PLIES = 1000
"""The longest line that a search follows."""

MAX_MOVES = 1000
"""The most moves that a position of a compiled game may have."""


class Position(Protocol[Move]):
    """An immutable, hashable state of a two-player game. A game need not inherit from this.

    Outcomes rank, for either player: wins, the wider first and then the sooner; then draws and
    estimates, a draw counting as 0; then losses, the narrower first and then the later.
    """

    def turn(self) -> int:
        """Who is to move, 0 or 1, even once it is over. A player may move twice running."""

    def moves(self) -> Sequence[Move]:
        """The legal moves, which are none when the game is over."""

    def play(self, move: Move, /) -> Self:
        """The position after a legal move. This one stays as it is."""

    def result(self) -> float:
        """Once over, for player 0: above 0 won, 0 drawn, below 0 lost. Its size is the margin."""


class Hooks(Position[Any], Protocol):
    """The optional methods. A class offers any of them, and `None` in place of one withdraws it.

    Only `estimate` may change a value. The others change how soon it is found.
    A *mask* is a set of moves numbered 0 to 62: move m is in it when bit m is set.
    """

    def estimate(self) -> float:
        """A guess for player 0, asked of unfinished positions at the horizon. The default is 0."""

    def key(self) -> Hashable:
        """What the table knows an unfinished position by. The default is the position itself.

        Positions may share a key if, for the player to move, they have the same value at every
        depth, as mirror images do. A compiled game's key is an integer or a tuple of them.
        In Python, a key of `None` keeps the position out of the table. `solve` takes a key that
        comes twice in one line for a repetition.
        """

    def over(self) -> bool:
        """Whether `moves()` is empty, for a game that can tell without listing them."""

    def move_mask(self) -> int:
        """`moves()` as a mask, which compiled code can read without allocating."""

    def priority(self, move: Any, /) -> int:
        """How promising a legal move is, within ±2**30. Higher ones are searched first."""

    def max_margin(self) -> float:
        """A size that no result can exceed, however the game goes on from here. At least 1.

        A win by this margin is exact as soon as it is seen, and ends the search for a wider one.
        """

    # The rest serve the exact solver alone, and are asked only of unfinished positions.

    def candidates(self) -> int:
        """A mask of legal moves that holds at least one best move, counting margin and plies.

        A lone candidate is a forced move, which is played at once without a search.
        """

    def bounds(self) -> tuple[Outcome, Outcome]:
        """The worst and the best that perfect play can bring the player to move.

        `(-1, 2), (1, 3)` reads "no worse than losing by 1 in two plies, and no better than
        winning by 1 in three". Plies run from 0 to MAX_PLIES.
        """

    def sequel(self) -> tuple[Self, int]:
        """The position after any forced moves, and how many there were, which may be none.

        It is a short cut for playing lone candidates one by one, and may stop sooner. Unlike the
        hooks around it, it is also asked of finished positions.
        """

    def promise(self, move: Any, sequel: Self, forced: int, /) -> int:
        """`priority` for the solver, which has seen the move lead by `forced` plies to `sequel`."""

    def nearly_over(self) -> bool:
        """Whether solving this takes only some hundreds of nodes. The default is False.

        Such positions go in a small table that stays in the processor's cache.
        """

    def worth_solving(self) -> bool:
        """Whether a timed search should give most of its time to the exact solver.

        The default is True for a game with `bounds`. This hook is never compiled.
        """
