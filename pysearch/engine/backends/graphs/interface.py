"""What the steps of tabulation may ask of a backend: a `Graph` to work in, and its `GraphRules`.

A *node* is a position's number. An *edge* is a move: twice the node at its far end, plus 1 if the
point of view changes. Every value is for the player to move, or for player 0 at a chance node.
"""

from ...errors import GameError
from ..interface import FAULTS as SEARCH_FAULTS
from ..interface import Array, BasicRules, P

# The steps.
EXPLORE, CLASSIFY, REVERSE, SEED, FOLLOW_EDGES, FOLLOW_RULES, FINISH, ITERATE = range(8)
FIND, FETCH, GROW = range(8, 11)  # these only serve the storage of machine code

# The counters, which threads share.
NEXT, END = 0, 1  # the work that no thread has claimed yet
NODES, EDGES, RUNS, QUEUED = 2, 3, 4, 5  # how many there are of each
BYTES, MOST_BYTES = 6, 7
PAUSE = 8  # the number of nodes at which exploration stops for the backend to make room
ENDGAME = 9  # the one being built
RUN, ENTRY = 10, 11  # what SEED works on; and the entry for a win in this wave, below a loss's
HAS_ODDS, HAS_PREDECESSORS = 12, 13
KEY_WORDS, LOCK = 14, 15
COUNTERS = 16

# The columns. Each is an array of 32-bit integers, or of real numbers.
STATES = 0  # a node's entry; or until it is settled, less the number of its unsettled moves
FIRST, DEGREES, TARGETS = 1, 2, 3  # where a node's edges start, how many it has, and the edges
BACK_FIRST, SOURCES = 4, 5  # the same edges, by the node that they lead to
QUEUE = 6  # the nodes in the order in which they were settled
LINKS, RUN_HEADS, RUN_PLIES = 7, 8, 9  # a *run* is a linked list of nodes with the same exit
TOTALS, EXAMPLES = 10, 11  # for each entry, how many nodes have it, and one of them
RANKS, PATH, CURSORS, ENTERED, GROUNDED = 12, 13, 14, 15, 16  # for value iteration
STARTS = 17  # where machine code keeps a node's position
RUN_VALUES, VALUES, ODDS = REAL_COLUMNS = 18, 19, 20
COLUMNS = 21

NO_POSITION, DRAW = 0, 1  # entries; after these, a win's is even and a loss's is odd
CHANCE_NODE = 1  # a state, in a game with chance
UNDECIDED = 1 << 30  # in place of the plies, for a result that names no winner

NODE_BYTES, EDGE_BYTES = 64, 8  # with neither its key nor chance, which take as much again
BATCH = 16  # the nodes that a thread claims at once
AHEAD = 12  # how far ahead in a list of work its memory is asked for
RECENT = 1024  # the runs that a thread remembers

FULL, STRAY, UNNUMBERED, KEYLESS = range(101, 105)
FAULTS = {
    **SEARCH_FAULTS,
    STRAY: (GameError, "a move leads to an endgame that smaller_endgames() does not list"),
    UNNUMBERED: (GameError, "endgame_index() gives a number that endgame_position() does not"),
    KEYLESS: (GameError, "a table needs a key for every position; give the class a key() method"),
}


class Graph:
    """One thread's view of the memory in which a table is built."""

    step: int

    def counters(self) -> Array[int]:
        raise NotImplementedError

    def column(self, which: int) -> Array[int]:
        raise NotImplementedError

    def reals(self, which: int) -> Array[float]:
        raise NotImplementedError

    def prefetch(self, which: int, index: int) -> None:
        """Ask early for an integer of a column. Only machine code gains by that."""

    def pending(self) -> Array[int]:
        """This thread's room for a batch's edges."""
        raise NotImplementedError

    def pending_odds(self) -> Array[float]:
        raise NotImplementedError

    def recent(self) -> Array[int]:
        """This thread's runs, by a hash of their exit."""
        raise NotImplementedError

    def lock(self) -> None:
        raise NotImplementedError

    def unlock(self) -> None:
        raise NotImplementedError

    def interrupted(self, work: int) -> bool:
        """Count some nodes, and say whether to give up."""
        raise NotImplementedError

    def fail(self, fault: int) -> None:
        """End the step with FULL or one of FAULTS."""
        raise NotImplementedError

    def known(self, place: int) -> tuple[float, int]:
        """The value and the plies at a place in a smaller endgame."""
        raise NotImplementedError


class GraphRules(BasicRules[P]):
    """A game as tabulation sees it."""

    def decisive(self, position: P) -> bool:
        raise NotImplementedError

    def offer(self, position: P, row: int) -> int:
        """List the moves, and count them. As many pending edges may be written from `row` on."""
        raise NotImplementedError

    def play_offered(self, position: P, index: int) -> P:
        raise NotImplementedError

    def list_odds(self, position: P, row: int) -> int:
        """Fill a row of the pending odds, and give its length."""
        raise NotImplementedError

    # For positions that get their numbers as they are met

    def position(self, node: int) -> P:
        raise NotImplementedError

    def hold(self, slot: int, position: P) -> None:
        """Keep a position until the end of the batch."""
        raise NotImplementedError

    def seek(self, slot: int) -> None:
        """Do as much of `number` as needs no lock."""
        raise NotImplementedError

    def number(self, slot: int) -> int:
        """A held position's node, which is the next one if the position is new."""
        raise NotImplementedError

    def serve(self, step: int) -> int:
        """Do a step that is the backend's own."""
        raise NotImplementedError

    # For positions that the game numbers

    def numbered(self, place: int) -> tuple[bool, P]:
        """Whether there is a position at a place, and the position if so."""
        raise NotImplementedError

    def place(self, position: P) -> int:
        """Its place, or -1 if it is in no endgame."""
        raise NotImplementedError

    def offer_predecessors(self, position: P, row: int) -> int:
        raise NotImplementedError

    def predecessor(self, index: int) -> P:
        raise NotImplementedError
