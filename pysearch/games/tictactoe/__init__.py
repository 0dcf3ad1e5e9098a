"""Tic-tac-toe on boards of 3×3 to 7×7."""

from typing import NamedTuple, Self

from pysearch.engine.marks import inlined
from pysearch.games.notation import SQUARES, replay

from .bitboards import board, canonical, line, lowest, stretches
from .prospects import CERTAIN, NEVER, Lines, most_new_points, open_lines, run_chances, run_needs

LINE = 100
"""The result of filling a line. It outranks any lead on points, as 7×7 has 88 runs of four."""


@inlined("pysearch.games.tictactoe.native:TicTacToeRules")
class TicTacToe(NamedTuple):
    """A position. X is player 0, and a move is 8 × row + column, counted from 0 at a1.

    Filling a row, a column or a main diagonal wins at once. A full board without such a line is
    decided on points, one for each run of four, which only boards of 5×5 and up then have.
    """

    size: int = 3
    x: int = 0
    o: int = 0

    # The rules.

    def turn(self) -> int:
        return (self.x | self.o).bit_count() & 1

    def moves(self) -> list[int]:
        mask = self.move_mask()
        return [square for square in range(8 * self.size) if mask >> square & 1]

    def play(self, move: int) -> Self:
        if self.turn():
            return type(self)(self.size, self.x, self.o | 1 << move)
        return type(self)(self.size, self.x | 1 << move, self.o)

    def result(self) -> int:
        if self.has_line():
            return LINE if self.turn() else -LINE
        x, o = self.points()
        return x - o

    def over(self) -> bool:
        return self.empty() == 0 or self.has_line()

    def move_mask(self) -> int:
        return 0 if self.over() else self.empty()

    def points(self) -> tuple[int, int]:
        """X's runs of four, and O's."""
        return stretches(self.x, 4), stretches(self.o, 4)

    def has_line(self) -> bool:
        """Whether the last move filled a line. No other straight stretch is as long."""
        return stretches(self.sides()[1], self.size) > 0

    def empty(self) -> int:
        """The squares that nobody has marked."""
        return board(self.size) & ~(self.x | self.o)

    def sides(self) -> tuple[int, int]:
        """The squares of the player to move, and of the opponent."""
        return (self.o, self.x) if self.turn() else (self.x, self.o)

    # Hooks for the engine.

    def estimate(self) -> float:
        """X's lead if coins filled the board, with a line counted as one more point."""
        x, o = self.points()
        my_lines, their_lines = self.lines()
        my_runs, their_runs = self.runs(self.empty())
        lead = (my_lines.chances + my_runs - their_lines.chances - their_runs) / CERTAIN
        return x - o + (-lead if self.turn() else lead)

    def priority(self, move: int) -> int:
        """The chances that a move doubles, and those that it takes from the opponent."""
        mine, theirs = self.sides()
        square, row, column = 1 << move, move >> 3, move & 7
        my_runs, their_runs = self.runs(square)
        stake = my_runs + their_runs
        for index in (row, self.size + column, 2 * self.size, 2 * self.size + 1):
            squares = line(self.size, index)
            if squares & square:
                stake += urgency(squares, mine, theirs) + urgency(squares, theirs, mine)
        return stake

    def key(self) -> tuple[int, int]:
        """Rotating or reflecting a board maps lines to lines and runs to runs."""
        x, o = canonical(self.x, self.o, self.size)
        return x, o | self.size << 56

    def max_margin(self) -> int:
        return LINE

    def candidates(self) -> int:
        """A win at once; or else a forced block; or else the squares that still matter.

        Any other move than a block loses at once, so the block is no worse. A *dead* square is on
        no open line or run. Whoever would take one can take a live square instead, and from then
        on swap the two in their plan: at each ply they hold all that the plan would have given
        them and that matters, and the opponent holds no more.
        """
        my_lines, their_lines = self.lines()
        if my_lines.wins or their_lines.wins:
            return lowest(my_lines.wins if my_lines.wins else their_lines.wins)
        empty, live = self.empty(), my_lines.needs | their_lines.needs
        if self.size >= 5:
            live |= run_needs(self.x, empty) | run_needs(self.o, empty)
        return live if live else lowest(empty)

    def bounds(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """What each side can be held to by an opponent who does nothing but block.

        Points are never lost, and a game that they decide runs until the board is full. A player
        whose lines cannot be stopped for certain still needs a move for each square they lack.
        """
        mine, theirs = self.sides()
        lead, plies = stretches(mine, 4) - stretches(theirs, 4), self.empty().bit_count()
        my_lines, their_lines = self.lines()
        my_runs, their_runs = self.runs(self.empty())
        # I move before they can block, which at most doubles my chances.
        gain = most_new_points(2 * my_lines.chances, 2 * my_runs, self.size)
        loss = most_new_points(their_lines.chances, their_runs, self.size)
        worst = (lead - loss, plies) if loss < NEVER else (-LINE, 2 * their_lines.fewest)
        best = (lead + gain, plies) if gain < NEVER else (LINE, 2 * my_lines.fewest - 1)
        return worst, best

    def nearly_over(self) -> bool:
        return self.empty().bit_count() <= 9

    def worth_solving(self) -> bool:
        return self.empty().bit_count() <= 32

    def lines(self) -> tuple[Lines, Lines]:
        """The open lines of the player to move, and of the opponent."""
        mine, theirs = self.sides()
        empty = self.empty()
        plies = empty.bit_count()
        return (
            open_lines(mine, empty, self.size, (plies + 1) // 2),
            open_lines(theirs, empty, self.size, plies // 2),
        )

    def runs(self, through: int) -> tuple[int, int]:
        """The chances of points through some squares: the player to move's, and the opponent's."""
        if self.size < 5:
            return 0, 0
        mine, theirs = self.sides()
        return run_chances(mine, self.empty(), through), run_chances(theirs, self.empty(), through)

    # For people.

    @classmethod
    def parse(cls, text: str, size: int = 3) -> Self:
        """The position after some moves, such as "b2,a1", or a typed board, as "X.O/.X./..."."""
        board(size)  # which refuses a bad size
        return replay(cls(size), text, SQUARES)

    def move(self, square: str) -> int:
        """The legal move on a square, such as "b2"."""
        return int(SQUARES.move(self, square))

    def square(self, move: int) -> str:
        """A move's name, such as "b2"."""
        return SQUARES.name(move)

    def owner(self, column: int, row: int) -> int | None:
        """The player who has marked a square, counting from 0 at a1."""
        square = 1 << 8 * row + column
        return 0 if self.x & square else 1 if self.o & square else None

    def __str__(self) -> str:
        marks, span = {0: "X", 1: "O", None: "."}, range(self.size)
        rows = [
            [str(row + 1), *(marks[self.owner(column, row)] for column in span)] for row in span
        ]
        return "\n".join(map(" ".join, [*reversed(rows), " abcdefg"[: self.size + 1]]))


def urgency(squares: int, own: int, other: int) -> int:
    """A line's chance for one player, raised above all else when one move would fill it."""
    if squares & other:
        return 0
    lacking = (squares & ~own).bit_count()
    return LINE * CERTAIN if lacking == 1 else CERTAIN >> lacking
