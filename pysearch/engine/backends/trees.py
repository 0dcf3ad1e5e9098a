"""The memory in which Monte Carlo search grows its trees, which is the same for both backends.

A tree is an array of words, each read as an integer or as a real number. It has a header and then
nodes, of which the first is the root. A node is known by its place, and its children lie together.
"""

from collections.abc import Sequence
from random import Random

from .pages import zeros

# The header.
RANDOM = 0  # the state of the random numbers
SIMULATIONS = 1  # how many to run
USED, ROOM = 2, 3  # in words
OPPOSED = 4  # whether the turn has been seen to pass to another player
THOROUGH = 5  # whether the root's other moves are still of interest once one is known to win
LEAST, MOST = 6, 7  # real: the extremes of the values so far
PLAYOUTS, SQUARES = 8, 9  # real: how many there have been, and the sum of their values' squares
ROOT = 10

# A node.
MOVE = 0  # the hash of the move that leads to it
VISITS = 1
FIRST, COUNT = 2, 3  # its children, if it has been expanded
END = 4  # OPEN; or else its value is certain: SETTLED, or DECIDED plus the plies to a win or loss
ODDS = 5  # real: its probability, if its parent is a chance node
VALUES = 6  # real, for player 0 or for each player: the sum over its visits, or its certain value

OPEN, SETTLED, DECIDED = range(3)

RANDOM_BITS = 48
LEAST_BYTES = 1 << 18  # for a tree
UNLIMITED = 1 << 62


class Tree:
    def __init__(self, size: int, seed: int, simulations: int, is_thorough: bool) -> None:
        self.memory = zeros(size)
        self.words = self.memory.cast("q")
        self.reals = self.memory.cast("d")
        self.words[RANDOM], self.words[SIMULATIONS] = seed, simulations
        self.words[ROOM], self.words[THOROUGH] = len(self.words), is_thorough
        self.moves: Sequence[object] = ()  # begins with those of the root's children


class Forest:
    """One search's trees, which share its memory and its simulations. Each thread grows one."""

    def __init__(
        self, sizes: tuple[int, int], seed: int, simulations: int | None, is_thorough: bool
    ) -> None:
        self.size, self.least = sizes  # in bytes: of all the trees, and the least for one
        self.seed, self.simulations, self.is_thorough = seed, simulations, is_thorough
        self.trees: list[Tree] = []

    def plant(self, threads: int) -> list[Tree]:
        """Start afresh."""
        total, random = self.simulations or UNLIMITED, Random(self.seed)
        count = min(threads, total, self.size // self.least)
        size = self.size // count // 8 * 8
        self.trees = [
            Tree(size, random.getrandbits(RANDOM_BITS), (total + index) // count, self.is_thorough)
            for index in range(count)
        ]
        return self.trees
