"""What an algorithm may ask of its backend: a game's `Rules`, and a `Worker` to keep its state in.

A backend chooses the types of positions (P), moves (M) and keys (K), and algorithms only pass them
along. A method that a backend leaves as it is here raises NotImplementedError.
"""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from ..errors import GameError, LineTooLongError, RepetitionError
from ..protocol import MAX_PLIES, MAX_QUIESCENCE
from ..scores import INFINITY
from ..traits import Traits
from .trees import Forest

P = TypeVar("P")
M = TypeVar("M")
K = TypeVar("K")
T = TypeVar("T")

PLIES = MAX_PLIES + MAX_QUIESCENCE + 2  # the length of an array that is indexed by ply
CODES = 1 << 13  # a move's code is a number below this, which other moves may share
REPLIES = 1 << 16
NO_CODE = -1
INDEX_BITS = 30  # a *place* is an endgame's number above a position's index in it

# The faults that an algorithm may report to `Worker.fail`.
REPEATS, TOO_LONG, UNEVEN_ODDS, OUT_OF_RANGE, OVER_TOTAL, NO_AVERAGE = range(1, 7)
FAULTS = {
    REPEATS: (RepetitionError, "a position repeats within one line, so the game need never end"),
    TOO_LONG: (LineTooLongError, f"a line of play runs past the limit of {MAX_PLIES} plies"),
    UNEVEN_ODDS: (GameError, "odds() must give one probability for each of moves()"),
    OUT_OF_RANGE: (GameError, "a result or an estimate lies outside value_range()"),
    OVER_TOTAL: (GameError, "a payoff is negative, or the payoffs add up to over max_total()"),
    NO_AVERAGE: (GameError, "an infinite win and an infinite loss have no average"),
}


class Array(Protocol[T]):
    """A list in Python, and bare memory in machine code."""

    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...


class Endgames(Protocol):
    """A table of solved positions, for a search to look up."""

    def entry(self, position: Any) -> tuple[float, int | None] | None:
        """A position's value and plies, if it is in the table."""

    def address(self) -> int:
        """Of a directory for machine code."""


class Task(NamedTuple):
    """One run of an algorithm, from the last position of a line."""

    line: tuple[object, ...]
    low: int = -INFINITY
    high: int = INFINITY
    depth: int = 0
    ply: int = 0  # how far the last position is from the one that the user asked about
    selective: bool = False  # whether the search may prune by guesswork
    value_only: bool = False  # whether the solver may leave the plies unproven
    forest: Forest | None = None  # where a Monte Carlo search grows its trees
    endgames: Endgames | None = None
    aspires: bool = False  # whether the window is only a guess


class Found(NamedTuple):
    """What a run comes to."""

    score: int
    move: object  # one that gets the score
    proven: bool  # whether no guess went into the score


class Expired(Exception):
    """The search must stop. It may have found a move that gets at least some score.

    Alpha-beta's is the best of those that it has searched, beginning with `first`.
    """

    def __init__(self, secured: int = -INFINITY, move: object = None, first: object = None) -> None:
        self.secured, self.move, self.first = secured, move, first


class Unsuited(Exception):
    """Machine code cannot do this search exactly as Python would."""


class Worker(Generic[M, K]):
    """One thread's state. Machine code lays it out in memory from these annotations."""

    # The task.
    low: int
    high: int
    depth: int
    root_ply: int
    selective: bool
    value_only: bool
    aspires: bool
    endgames: int  # true if it has any
    past: int  # how many positions of the task's line come before its last

    # The answer so far.
    nodes: int
    guesses: int  # how many have gone into scores, so a search that adds none is a proof
    move: M
    secured: int  # a score that the search is sure of, by `secured_by`
    secured_by: M
    abandoned: int  # while this is set, scores mean nothing and every search returns at once

    infinity: int
    widest_win: int
    in_team: int  # whether other threads are on the same task

    # A node's moves take a *row* of slots in these, and its children's rows come after it.
    moves: Array[M]
    codes: Array[int]
    ranks: Array[int]

    killers: Array[int]  # two for each ply
    history: Array[int]  # one for each code and side
    replies: Array[int]  # the same for a move after another, at one of REPLIES places by a hash
    trail: Array[int]  # a hash of the move that led to each ply, from two before ply 0
    standings: Array[int]  # the estimate's score at each ply, likewise
    marks: Array[int]  # the hash of each position on the current line, or 0

    def interrupted(self, ply: int) -> bool:
        """Count a node, and say whether to give it up."""
        raise NotImplementedError

    def fail(self, fault: int) -> None:
        """End the search with one of FAULTS."""
        raise NotImplementedError

    def estimate_score(self, estimate: float) -> int:
        """The score of an estimate."""
        raise NotImplementedError

    # Real numbers, for the searches that take averages or have a payoff for each player

    def score_value(self, score: int) -> float:
        """The estimate that has a score."""
        raise NotImplementedError

    def odds(self) -> Array[float]:
        """A probability for each slot."""
        raise NotImplementedError

    def values(self) -> Array[float]:
        """Room for a number for each slot, or else for each player at each ply."""
        raise NotImplementedError

    def tree(self) -> tuple[Array[int], Array[float]]:
        """This thread's tree of the task's forest, read as integers and as real numbers."""
        raise NotImplementedError

    # The queue of moves

    def row_limit(self) -> int:
        """A power of two that no row is longer than."""
        raise NotImplementedError

    def queue(self, start: int, end: int) -> None:
        """Get ready to hand out some ranks, the greatest first."""
        raise NotImplementedError

    def take(self, row: int, index: int, count: int) -> int:
        """Bring the greatest rank that is left to an index of a row's queue, and give its slot."""
        raise NotImplementedError

    def find(self, code: int, row: int, count: int) -> int:
        """The first slot of a row that has a code, or -1."""
        raise NotImplementedError

    # The table

    def probe(self, key: K) -> tuple[int, int, int, int]:
        """A key's score, kind, depth and move code. The kind is 0 if there is no entry."""
        raise NotImplementedError

    def store(self, key: K, entry: tuple[int, int, int, int], effort: int) -> None:
        """Keep an entry, unless the search is abandoned. More effort keeps it for longer."""
        raise NotImplementedError

    def prefetch(self, key: K) -> None:
        """Ask for an entry early, so that it has come from memory by the time it is needed."""
        raise NotImplementedError

    # The current line

    def note(self, place: int, key: K) -> int:
        """Put a key on the line, and give its mark, which is 0 for a position with no key."""
        raise NotImplementedError

    def is_marked(self, mark: int, start: int, end: int) -> bool:
        """Whether any of some places on the line has a mark."""
        raise NotImplementedError

    def is_noted(self, place: int, key: K) -> bool:
        """Whether a place on the line has this very key."""
        raise NotImplementedError

    # Other threads. These are called only for a worker that is in a team.

    def enter(self, key: K, ply: int) -> None:
        """Show the others that this thread is inside a position."""
        raise NotImplementedError

    def leave(self, ply: int) -> None:
        """Take that back. If the position is finished, others that are inside it can stop."""
        raise NotImplementedError

    def occupied(self, key: K, ply: int) -> bool:
        """Whether another thread is inside a position."""
        raise NotImplementedError

    def resumes(self, ply: int) -> bool:
        """Whether an abandoned search has unwound to a position that another thread finished."""
        raise NotImplementedError


class BasicRules(Generic[P]):
    """What both the searches and tabulation ask of a game."""

    def checkpoint(self) -> int:
        """How much memory the rules have taken for positions, moves and keys."""
        raise NotImplementedError

    def rewind(self, checkpoint: int) -> None:
        """Give back all that was made since a checkpoint."""
        raise NotImplementedError

    def turn(self, position: P) -> int:
        """Who is to move: 0 or 1, or as the traits allow, CHANCE or any of the players."""
        raise NotImplementedError

    def over(self, position: P) -> bool:
        raise NotImplementedError

    def result(self, position: P) -> float:
        """The result for player 0."""
        raise NotImplementedError


class Rules(BasicRules[P], Generic[P, M, K]):
    """A game as the algorithms see it. Scores are for the player to move.

    A method that stands for a hook is called only if the game's traits have that hook.
    """

    worker: Worker[M, K]  # each thread has rules of its own

    def traits(self) -> Traits:
        raise NotImplementedError

    def given(self, index: int) -> P:
        """A position of the task's line."""
        raise NotImplementedError

    def play(self, position: P, move: M) -> P:
        raise NotImplementedError

    def list_moves(self, position: P, row: int) -> int:
        """Fill a row of the worker's moves and codes, and give its length."""
        raise NotImplementedError

    def list_noisy_moves(self, position: P, row: int) -> int:
        raise NotImplementedError

    def list_candidates(self, position: P, row: int) -> int:
        raise NotImplementedError

    def final_score(self, position: P, ply: int) -> int:
        raise NotImplementedError

    def estimate(self, position: P, player: int) -> float:
        """The estimate as a player sees it, which is 0 for a game that has none."""
        raise NotImplementedError

    def has_endgames(self) -> bool:
        """Whether the task has any to look up."""
        return self.worker.endgames != 0

    def look_up(self, position: P, ply: int) -> tuple[bool, int]:
        """Whether the task's endgames hold a position, and its score if so."""
        raise NotImplementedError

    def key(self, position: P) -> K:
        raise NotImplementedError

    def is_small(self, key: K) -> bool:
        """Whether a key's position is `nearly_over`."""
        raise NotImplementedError

    def priority(self, position: P, move: M) -> int:
        raise NotImplementedError

    def widest_win(self, position: P) -> int:
        """The score of a win by `max_margin` in no plies."""
        raise NotImplementedError

    def score_range(self, position: P, ply: int) -> tuple[int, int]:
        """The scores of `bounds`."""
        raise NotImplementedError

    def banked(self, position: P) -> int:
        """The lead that `banked` gives, in the units of a margin."""
        raise NotImplementedError

    def unbanked_key(self, position: P) -> K:
        """The key that `banked` gives, which is never that of a position."""
        raise NotImplementedError

    def must_move(self, position: P) -> bool:
        raise NotImplementedError

    def null_move(self, position: P) -> tuple[bool, P]:
        """Whether the turn may be passed, and the position if so."""
        raise NotImplementedError

    def futility_margin(self, position: P) -> float:
        raise NotImplementedError

    def repetition_limit(self, position: P) -> int:
        raise NotImplementedError

    def repetition_key(self, position: P) -> K:
        """The key for repetitions, which is the table's for a game that has no other."""
        raise NotImplementedError

    def reversible_plies(self, position: P) -> int:
        raise NotImplementedError

    # For chance and payoffs.

    def list_payoffs(self, position: P, is_over: bool, start: int) -> None:
        """Put each player's result, or else estimate, among the worker's values."""
        raise NotImplementedError

    def list_odds(self, position: P, row: int) -> int:
        """Fill a row of the worker's odds, and give its length."""
        raise NotImplementedError

    def value_range(self, position: P) -> tuple[float, float]:
        raise NotImplementedError

    def max_total(self, position: P) -> float:
        raise NotImplementedError

    def subkey(self, key: K, part: int) -> K:
        """A key for one of several entries about a position. A part is below 2**31."""
        raise NotImplementedError

    # For random play, which has no use for rows

    def offer(self, position: P) -> int:
        """List the moves, and count them."""
        raise NotImplementedError

    def offered(self, index: int) -> M:
        """One of the moves last offered."""
        raise NotImplementedError

    def playout_move(self, position: P, random: int) -> M:
        raise NotImplementedError

    def move_hash(self, move: M) -> int:
        """A word by which to know a move among its position's, in whatever order they come."""
        raise NotImplementedError

    def children(self) -> Array[tuple[P, int, K]]:
        """Where the solver keeps each slot's position, with its ply and its key."""
        raise NotImplementedError

    # The last two are complete as they stand, and a game with inlined rules may do better.

    def sequel(self, position: P, row: int, most: int) -> tuple[P, int]:
        """Play on for as long as there is only one candidate, and count the plies."""
        plies = 0
        while self.traits().has_candidates and plies < most and not self.over(position):
            if self.list_candidates(position, row) != 1:
                break
            position, plies = self.play(position, self.worker.moves[row]), plies + 1
        return position, plies

    def promise(self, position: P, move: M, sequel: P, forced: int) -> int:
        """A move's priority for the solver, which has seen it lead by forced plies to a sequel."""
        return self.priority(position, move) if self.traits().has_priority else forced


Algorithm = Callable[[Worker[Any, Any], Rules[Any, Any, Any]], int]
"""Does the worker's task. It gives a score, and leaves a move that gets it in `worker.move`."""
