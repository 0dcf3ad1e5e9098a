"""Connect 4 on seven columns of six, with the knowledge that lets the engine solve it quickly.

A set of cells is a bitboard: one byte to a column, from the left, and within it one bit to a row,
from the bottom. The two spare bits keep lines from wrapping into the next column.

A *threat* is an empty cell that would complete a four. Rows are numbered from 1. Ordering moves by
their threats, and the follow-up bound, build on the work of Victor Allis and Christophe Steininger.
"""

from typing import NamedTuple

from pysearch.engine import compiled, in_any_direction

from .notation import COLUMNS, replay

WIDTH, HEIGHT, CELLS = 7, 6, 42
COLUMN = 0b111111
BOTTOM = 0x01010101010101
BOARD = BOTTOM * COLUMN
ODD_ROWS, EVEN_ROWS = BOTTOM * 0b010101, BOTTOM * 0b101010
UP, ACROSS, RISING, FALLING = 1, 8, 9, 7  # the step from one cell of a line to the next
STEPS = (UP, ACROSS, RISING, FALLING)
CELLS_OF = {str(column + 1): COLUMN << ACROSS * column for column in range(WIDTH)}

Outcome = tuple[int, int]
DRAW = (0, 0)


@compiled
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

    def play(self, move: int) -> "Connect4":
        return self.after(self.landing(move))

    def after(self, cell: int) -> "Connect4":
        stones = self.mine | cell
        return Connect4(self.theirs, stones, self.their_fourths, fourths(stones))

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
        return (self.mine | self.theirs).bit_count()

    def empty(self) -> int:
        return BOARD ^ (self.mine | self.theirs)

    def playable(self) -> int:
        """The lowest empty cell of each column, into which adding 1 carries."""
        return ((self.mine | self.theirs) + BOTTOM) & BOARD

    def landing(self, move: int) -> int:
        """The cell in which a move's stone comes to rest."""
        return self.playable() & COLUMN << ACROSS * (move - 1)

    # Guesses

    def estimate(self) -> int:
        """Threats count most, on the rows where their owner gets to play as the board fills."""
        first = self.turn() == 0
        my_rows = ODD_ROWS if first else EVEN_ROWS
        empty = self.empty()
        lead = strength(self.mine, self.my_fourths & empty, my_rows) - strength(
            self.theirs, self.their_fourths & empty, BOARD ^ my_rows
        )
        return lead if first else -lead

    # The order of moves. The weights were fitted to make the solver's searches small.

    def priority(self, move: int) -> int:
        """Wins, then blocks, then moves that press. Those that give away a win come last."""
        cell = self.landing(move)
        return (
            40_000 * (cell & self.my_fourths != 0)
            + 20_000 * (cell & self.their_fourths != 0)
            - 10_000 * (cell << UP & self.their_fourths != 0)
            + self.pressure(move)
        )

    def promise(self, move: int, sequel: "Connect4", forced: int) -> int:
        """The solver also likes to keep the move, to leave few replies, and to build lines."""
        keeps_move = forced & 1
        stones = sequel.mine if keeps_move else sequel.theirs
        return (
            self.pressure(move)
            + 200 * keeps_move
            + 50 * forced
            - 35 * sequel.safe_cells().bit_count()
            + 22 * in_any_direction(prospects, STEPS[1:], stones, sequel.empty()).bit_count()
        )

    def pressure(self, move: int) -> int:
        """The worth of a move's cell, and of the threats that the mover has after it."""
        cell, after = self.landing(move), self.play(move)
        empty = after.empty()
        # A threat just above one of the opponent's will never be reached.
        threats = after.their_fourths & empty & ~((after.my_fourths & empty) << UP)
        return (
            PLACING[cell.bit_length() - 1]
            + 115 * threats.bit_count()
            + 130 * (threats & after.playable() << UP).bit_count()
            + 60 * (threats & threats >> UP).bit_count()
            - 290 * (cell << UP & self.my_fourths != 0)  # it lets a threat be blocked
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
        threats, cells = self.their_fourths & self.empty(), self.playable()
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

    def sequel(self) -> tuple["Connect4", int]:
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
        # So nobody wins with their next stone. Nor ever, without room for a four.
        empty = self.empty()
        left = empty.bit_count()
        worst = (-1, 4) if left >= 4 and has_four(self.theirs | empty) else DRAW
        best = (1, 3) if left >= 3 and has_four(self.mine | empty) else DRAW
        held, outcome = self.follow_up()
        return worst, outcome if held else best

    def follow_up(self) -> tuple[bool, Outcome]:
        """Whether the opponent, the *follower*, has a fixed strategy that stops the mover winning.

        If so, also gives the best that the mover can do against it.

        The follower *claims* the empty cells of even rows that are not yet playable, and pairs each
        with the empty cell below. A playable cell of an even row is left over, or *loose*. If the
        empty cells are even in number, so are the loose ones. The follower can then answer a lower
        cell with its claim and a loose cell with another, to the end, and so gets every claim.

        If the empty cells are odd in number, the follower needs a threat on an odd row that is not
        yet playable, and in that column claims the odd rows instead. That leaves out the column's
        top cell, which makes the count even again. Nobody reaches it, as the threat is below it.
        """
        empty, playable = self.empty(), self.playable()
        claims = EVEN_ROWS & empty & ~playable
        if self.turn():
            odd_threats = self.their_fourths & ODD_ROWS & empty & ~playable
            if not odd_threats:
                return False, DRAW
            column = COLUMN << ((odd_threats & -odd_threats).bit_length() - 1 & ~7)
            claims ^= column & empty & ~playable

        # A claimed threat is a *ceiling*: the follower wins there, so nothing above it is played.
        ceilings = claims & self.their_fourths
        beyond = above(ceilings)
        theirs = self.theirs | claims
        mine = BOARD & ~theirs & ~beyond
        if in_any_direction(unanswered, STEPS, mine, theirs):
            return False, DRAW

        # The mover loses on playing under a ceiling. At the latest, that is when all else is full,
        # which leaves empty the cells beyond, and each other column's ceiling and the cell below.
        if ceilings:
            unplayed = beyond.bit_count() + 2 * ((ceilings & ~beyond).bit_count() - 1)
            return True, (-1, empty.bit_count() - unplayed)
        return True, (-1, empty.bit_count()) if has_four(theirs) else DRAW

    # For people

    @classmethod
    def parse(cls, text: str) -> "Connect4":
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


def fours(cells: int, step: int) -> int:
    """The first cell of each four that runs in one direction."""
    pairs = cells & cells >> step
    return pairs & pairs >> 2 * step


def prospects(stones: int, room: int, step: int) -> int:
    """A cell for each line that holds two stones or more, and has room for the rest."""
    second, third, fourth = stones >> step, stones >> 2 * step, stones >> 3 * step
    two = stones & second | third & fourth | (stones | second) & (third | fourth)
    # Directions are marked at different cells of the line, so that fewer coincide.
    return (fours(stones | room, step) & two) << (step & 1) * step


def has_four(cells: int) -> bool:
    return in_any_direction(fours, STEPS, cells) != 0


def unanswered(mine: int, theirs: int, step: int) -> int:
    """My fours in one direction, but for those over one of theirs, which must be filled first."""
    return fours(mine, step) & ~above(fours(theirs, step))


def fourths(stones: int) -> int:
    """The cells that make four with three of these stones."""
    return BOARD & in_any_direction(gaps, STEPS, stones)


def gaps(stones: int, step: int) -> int:
    """The cells with two stones on one side, and a third beyond them or on the other side."""
    before, after = stones << step, stones >> step
    two_before, two_after = before & stones << 2 * step, after & stones >> 2 * step
    return two_before & (stones << 3 * step | after) | two_after & (stones >> 3 * step | before)


def above(cells: int) -> int:
    """The cells over any of these. Negating a column sets the bits above its lowest."""
    guarded = cells | BOTTOM << HEIGHT  # a bit in every column keeps the borrows within it
    return BOARD & ~(guarded ^ (guarded - BOTTOM))


def columns_of(cells: int) -> int:
    """The mask of the moves whose columns hold any of these cells."""
    flags = (cells + BOARD) >> HEIGHT & BOTTOM  # a column that is not empty carries out of its top
    flags |= flags >> 7
    flags |= flags >> 14
    flags |= flags >> 28
    return (flags & 0b1111111) << 1


def mirrored(cells: int) -> int:
    """The columns in reverse order."""
    cells <<= ACROSS  # with an eighth column, this is one instruction: a swap of bytes
    cells = (cells & 0x00FF00FF00FF00FF) << 8 | cells >> 8 & 0x00FF00FF00FF00FF
    cells = (cells & 0x0000FFFF0000FFFF) << 16 | cells >> 16 & 0x0000FFFF0000FFFF
    return (cells & 0xFFFFFFFF) << 32 | cells >> 32 & 0xFFFFFFFF


def strength(stones: int, threats: int, rows: int) -> int:
    """What one side's stones and threats are worth."""
    placing = (stones & CENTRE).bit_count() + (stones & INNER).bit_count() * 2
    placing += (stones & HEART).bit_count() * 2 + (stones & CORE).bit_count()
    return placing + 6 * threats.bit_count() + 12 * (threats & rows).bit_count()


# Nested regions about the centre, where a stone lies on the most lines.
CORE, INNER, HEART, CENTRE = 0x003F3F3F3F3F00, 0x00003F3F3F0000, 0x00001E1E1E0000, 0x0000003F000000


def placing(index: int) -> int:
    """What a cell is worth by itself: more on many lines, in the centre, and on an even row."""
    column, row = divmod(index, ACROSS)
    starts = [(index - back * step, step) for step in STEPS for back in range(4)]
    lines = sum(fours(BOARD, step) >> start & 1 for start, step in starts if start >= 0)
    return 6 * lines - 16 * abs(column - 3) + 24 * (row % 2)


PLACING = tuple(map(placing, range(WIDTH * ACROSS)))
