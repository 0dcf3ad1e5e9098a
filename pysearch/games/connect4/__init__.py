"""Connect 4 on seven columns of six, with the knowledge that lets the engine solve it quickly.

A *threat* is an empty cell that would complete a four.
"""

from typing import NamedTuple, Self

from pysearch.engine.marks import inlined
from pysearch.games.notation import COLUMNS, replay

from .bitboards import (
    ACROSS,
    BOARD,
    BOTTOM,
    CELLS,
    COLUMN,
    EVEN_ROWS,
    HEIGHT,
    ODD_ROWS,
    UP,
    WIDTH,
    columns_of,
    fourths,
    mirrored,
)
from .follow_up import DRAW, Outcome, against_follow_up
from .guesses import cell_worth, pressure, prospects, strength

CELLS_OF = {str(column + 1): COLUMN << ACROSS * column for column in range(WIDTH)}


@inlined("pysearch.games.connect4.native:Connect4Rules")
class Connect4(NamedTuple):
    """A position. `Connect4()` is the empty board, and a move is a column from 1 to 7."""

    mine: int = 0  # the stones of the player to move
    theirs: int = 0
    # The cells, empty or not, that make four with three of that side's stones. They follow from
    # the stones, and are kept because a move changes only one side's.
    my_fourths: int = 0
    their_fourths: int = 0

    # The rules

    def turn(self) -> int:
        return self.stones() & 1

    def moves(self) -> list[int]:
        mask = self.move_mask()
        return [move for move in range(1, WIDTH + 1) if mask >> move & 1]

    def play(self, move: int) -> Self:
        return self.after(self.landing(move))

    def after(self, cell: int) -> Self:
        stones = self.mine | cell
        return type(self)(self.theirs, stones, self.their_fourths, fourths(stones))

    def result(self) -> int:
        if not self.lost():
            return 0
        return 1 if self.turn() else -1

    def over(self) -> bool:
        return self.lost() | (self.empty() == 0)

    def move_mask(self) -> int:
        return 0 if self.lost() else columns_of(self.playable())

    def lost(self) -> bool:
        """Whether the last move made four."""
        return self.theirs & self.their_fourths != 0

    def stones(self) -> int:
        return CELLS - self.empty().bit_count()

    def empty(self) -> int:
        return BOARD & ~(self.mine | self.theirs)

    def playable(self) -> int:
        """The lowest empty cell of each column, into which adding 1 carries."""
        return ((self.mine | self.theirs) + BOTTOM) & BOARD

    def landing(self, move: int) -> int:
        """The cell in which a move's stone comes to rest."""
        return self.playable() & COLUMN << ACROSS * (move - 1)

    def my_threats(self) -> int:
        return self.my_fourths & self.empty()

    def their_threats(self) -> int:
        return self.their_fourths & self.empty()

    # Guesses

    def estimate(self) -> int:
        my_rows = EVEN_ROWS if self.turn() else ODD_ROWS
        lead = strength(self.mine, self.my_threats(), my_rows)
        lead -= strength(self.theirs, self.their_threats(), BOARD ^ my_rows)
        return -lead if self.turn() else lead

    def priority(self, move: int) -> int:
        """Wins, then blocks, then moves that press. Those that give away a win come last."""
        cell, child = self.landing(move), self.play(move)
        return (
            40_000 * (cell & self.my_fourths != 0)
            + 20_000 * (cell & self.their_fourths != 0)
            - 10_000 * (cell << UP & self.their_fourths != 0)
            + cell_worth(cell, self.my_fourths)
            + pressure(child.their_threats(), child.my_threats(), child.playable())
        )

    def promise(self, move: int, sequel: Self, forced: int) -> int:
        """The solver also likes to keep the move, to leave few replies, and to build lines."""
        keeps_move = forced & 1
        stones, threats, opposing = sequel.theirs, sequel.their_threats(), sequel.my_threats()
        if keeps_move:
            stones, threats, opposing = sequel.mine, opposing, threats
        return (
            cell_worth(self.landing(move), self.my_fourths)
            + pressure(threats, opposing, sequel.playable())
            + 238 * keeps_move
            + 74 * forced
            - 38 * sequel.safe_cells().bit_count()
            + 30 * prospects(stones, sequel.empty())
        )

    # Knowledge

    def max_margin(self) -> int:
        return 1

    def nearly_over(self) -> bool:
        return self.stones() >= 24

    def key(self) -> int:
        """The mover's stones under a marker on top of each column, or the mirror image of that."""
        key = self.mine + (self.mine | self.theirs) + BOTTOM
        return min(key, mirrored(key))

    def safe_cells(self) -> int:
        """The playable cells after which the opponent cannot win at once."""
        threats, cells = self.their_threats(), self.playable()
        blocks = cells & threats
        if blocks:  # one must be blocked, and two cannot be
            cells = 0 if blocks & (blocks - 1) else blocks
        return cells & ~(threats >> UP)

    def candidates(self) -> int:
        """A win if there is one, or else the safe moves. Without either, all lose equally soon."""
        wins, safe = self.playable() & self.my_fourths, self.safe_cells()
        if safe and not wins:
            return columns_of(safe)
        cells = wins or self.playable()
        return columns_of(cells & -cells)

    def sequel(self) -> tuple[Self, int]:
        """Play on while just one move is safe, and nobody has won or can win at once."""
        position, plies = self, 0
        while True:
            safe = position.safe_cells()
            wins = position.playable() & position.my_fourths
            if (safe.bit_count() != 1) | (wins != 0) | position.lost():
                return position, plies
            position, plies = position.after(safe), plies + 1

    def bounds(self) -> tuple[Outcome, Outcome]:
        if self.playable() & self.my_fourths:
            return (1, 1), (1, 1)
        if not self.safe_cells():
            return (-1, 2), (-1, 2)
        # So nobody wins with their next stone, and a later win needs cells to be played in.
        empty = self.empty()
        worst = (-1, 4) if empty.bit_count() >= 4 else DRAW
        best = (1, 3) if empty.bit_count() >= 3 else DRAW
        return worst, against_follow_up(
            self.theirs, self.their_fourths, empty, self.playable(), best
        )

    # For people

    @classmethod
    def parse(cls, text: str) -> Self:
        """The position after some moves, such as `4453`."""
        # Playing each move in full would take longer than solving an easy position. A four never
        # goes away, so if there is none at the end, the game did not finish on the way.
        mine = stones = 0
        for digit in text:
            cell = (stones + BOTTOM) & CELLS_OF.get(digit, 0)
            if not cell:
                return replay(cls(), text, COLUMNS)  # which reads commas, and explains mistakes
            mine, stones = mine ^ stones, stones | cell
        theirs = mine ^ stones
        position = cls(mine, theirs, fourths(mine), fourths(theirs))
        if position.lost() or mine & position.my_fourths:
            return replay(cls(), text, COLUMNS)
        return position

    def owner(self, column: int, row: int) -> int | None:
        """The player whose stone is in a cell, counting from 0 at the bottom left."""
        cell = 1 << ACROSS * column + row
        if cell & self.mine:
            return self.turn()
        return 1 - self.turn() if cell & self.theirs else None

    def __str__(self) -> str:
        marks = {None: ".", 0: "X", 1: "O"}
        rows = [[marks[self.owner(c, row)] for c in range(WIDTH)] for row in range(HEIGHT)]
        return "\n".join(" ".join(row) for row in [*reversed(rows), "1234567"])


def score(position: Connect4, value: float, plies: int | None) -> int:
    """An outcome as Pascal Pons scores it: 22 less the winner's stones, and negative for a loss."""
    if plies is None:
        return 0
    size = 22 - (position.stones() + plies + 1) // 2
    return size if value > 0 else -size
