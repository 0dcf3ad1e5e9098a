"""Othello. A move is a square, 8 × row + column counted from 0 at a1, or PASS."""

from typing import NamedTuple

from pysearch.games import diagrams
from pysearch.games.notation import replay

from .bitboards import BOARD, CORNERS, QUADRANT, flips, legal_squares, neighbours
from .endings import final_lead, stable, with_one_left, with_three_left, with_two_left
from .evaluation import STEPS, lead
from .notation import NOTATION, PASS

NAMES = "Black", "White"
BLACK, WHITE = 0x08_10 << 24, 0x10_08 << 24


class Othello(NamedTuple):
    """A position. Black is player 0. The result is Black's lead, with the empty squares going to
    the winner. Make one with `Othello()`, `parse` or `of`."""

    mine: int = BLACK  # the discs of the player to move
    theirs: int = WHITE
    player: int = 0
    legal: int = legal_squares(BLACK, WHITE)  # kept, because nearly every method asks for it

    # The rules

    def turn(self) -> int:
        return self.player

    def moves(self) -> list[int]:
        moves, squares = [], self.legal
        while squares:
            moves.append((squares ^ (squares - 1)).bit_length() - 1)
            squares &= squares - 1
        if not self.legal and not self.over():
            moves.append(PASS)
        return moves

    def play(self, move: int) -> "Othello":
        mine, theirs = self.mine, self.theirs
        if move != PASS:
            turned = flips(mine, theirs, move)
            mine, theirs = mine | turned | 1 << move, theirs ^ turned
        return Othello(theirs, mine, 1 - self.player, legal_squares(theirs, mine))

    def result(self) -> int:
        lead = final_lead(self.mine, self.theirs)
        return -lead if self.player else lead

    def over(self) -> bool:
        return not self.legal and not legal_squares(self.theirs, self.mine)

    def empties(self) -> int:
        """How many squares are empty."""
        return 64 - (self.mine | self.theirs).bit_count()

    # Hooks for the engine

    def estimate(self) -> float:
        """Black's likely lead at the end, in discs."""
        steps = lead(self.mine, self.theirs, self.legal)
        return (-steps if self.player else steps) / STEPS

    def priority(self, move: int) -> int:
        """Moves that leave the opponent few replies, and no corners, make the smallest trees.

        Far from the end, it is also worth asking the estimate which move is best. Near it, it pays
        to have the last move in a quarter of the board.
        """
        if not self.legal & (self.legal - 1):
            return 0
        empty = BOARD ^ (self.mine | self.theirs)
        merit = 4 * ((empty & QUADRANT[move]).bit_count() & 1) + 8 * (CORNERS >> move & 1)
        if self.empties() <= 4:
            return merit
        after = self.play(move)
        replies = after.legal.bit_count() + (after.legal & CORNERS).bit_count()
        if self.empties() >= 11:
            return -8 * replies - lead(after.mine, after.theirs, after.legal)
        return merit - 8 * replies - 2 * (neighbours(after.theirs) & empty).bit_count()

    def key(self) -> tuple[int, int]:
        return self.mine, self.theirs

    def max_margin(self) -> int:
        return 64

    def bounds(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """Each side keeps its stable discs. With three squares left, the result is plain."""
        mine, theirs, empties = self.mine, self.theirs, self.empties()
        empty = BOARD ^ (mine | theirs)
        if empties == 1:
            worst = best = with_one_left(mine, theirs, empty.bit_length() - 1)
        elif empties == 2:
            worst = best = with_two_left(mine, theirs, empty)
        elif empties == 3 and self.legal:
            worst = best = with_three_left(mine, theirs, self.legal, empty)
        else:
            kept = stable(mine, theirs)
            worst, best = 2 * (kept & mine).bit_count() - 64, 64 - 2 * (kept & theirs).bit_count()
        longest = 2 * empties  # with a pass before every move
        return (worst, longest if worst > 0 else 1), (best, 1 if best > 0 else longest)

    def nearly_over(self) -> bool:
        return self.empties() <= 7

    def worth_solving(self) -> bool:
        return self.empties() <= 22

    # For people

    @classmethod
    def of(cls, black: int, white: int, player: int) -> "Othello":
        """The position with these two sets of squares, and this player to move."""
        mine, theirs = (white, black) if player else (black, white)
        return cls(mine, theirs, player, legal_squares(mine, theirs))

    @classmethod
    def parse(cls, text: str) -> "Othello":
        """The position after moves such as `f5d6c3`, or of 64 squares and the side to move."""
        return replay(cls(), text, NOTATION)

    def move(self, name: str) -> int:
        """The legal move with a name such as `f5` or `pass`."""
        return int(NOTATION.move(self, name))

    def name(self, move: int) -> str:
        """A move's name."""
        return NOTATION.name(move)

    def owner(self, column: int, row: int) -> int | None:
        """The player whose disc is on a square, counting from 0 at a1, which is at the top left."""
        square = 1 << 8 * row + column
        if square & self.mine:
            return self.player
        return 1 - self.player if square & self.theirs else None

    def __str__(self) -> str:
        marks = {None: ".", 0: "X", 1: "O"}
        rows = [[str(y + 1), *(marks[self.owner(x, y)] for x in range(8))] for y in range(8)]
        return "\n".join(map(" ".join, [*rows, " abcdefgh"]))

    def _repr_svg_(self) -> str:
        shapes = []
        for square in range(64):
            row, column = divmod(square, 8)
            shapes.append(diagrams.tile(column, row, "#2f8550", "#17462a"))
            if (owner := self.owner(column, row)) is not None:
                shapes.append(diagrams.disc(column, row, diagrams.STONES[owner]))
            elif self.legal >> square & 1:
                shapes.append(diagrams.disc(column, row, "#17462a", 0.2, "none"))
        title = diagrams.standing(NAMES, self.player, self.result() if self.over() else None)
        return diagrams.diagram("abcdefgh", "12345678", shapes, title)
