"""English checkers: men move and capture forwards, kings both ways, and captures are forced."""

from typing import NamedTuple

from pysearch.games import diagrams
from pysearch.games.notation import replay

from . import endgames
from .evaluation import MAN, lead
from .notation import NOTATION
from .squares import BOARD, CROWNING, ROWS, add_jumps, add_steps, jumpers, number_at, squares, steps

NAMES = "Black", "White"
PATIENCE = 80  # plies with no capture and no move by a man, which draw the game


class Checkers(NamedTuple):
    """A position. Black is player 0. A multiple jump is one move, and a player with no move loses.

    A game is drawn by a position's third occurrence, or by forty moves each of kings alone.
    """

    mine: int = sum(ROWS[:3])  # the pieces of the player to move
    theirs: int = sum(ROWS[5:])
    kings: int = 0
    player: int = 0
    clock: int = 0  # plies since a capture or a move by a man

    # The rules

    def turn(self) -> int:
        return self.player

    def moves(self) -> list[int]:
        if self.clock >= PATIENCE:
            return []
        moves = self.noisy_moves()
        if not moves:
            empty = self.empty()
            for step in 4, 5:
                add_steps(moves, self.risers() << step & empty, step)
                add_steps(moves, self.fallers() >> step & empty, -step)
        return moves

    def play(self, move: int) -> "Checkers":
        at, taken = (move & 63) - 1, 0
        start = 1 << at
        while move := move >> 6:
            before, at = at, (move & 63) - 1
            if abs(at - before) > 5:
                taken |= 1 << (at + before) // 2
        end, kings, clock = 1 << at, self.kings & ~taken, 0
        if kings & start:
            kings, clock = kings ^ start ^ end, 0 if taken else self.clock + 1
        else:
            kings |= end & CROWNING[self.player]
        return Checkers(self.theirs ^ taken, self.mine ^ start ^ end, kings, 1 - self.player, clock)

    def result(self) -> int:
        if self.can_move():
            return 0
        return 1 if self.player else -1

    def over(self) -> bool:
        return self.clock >= PATIENCE or not self.can_move()

    def can_move(self) -> bool:
        return steps(self.risers(), self.fallers()) & self.empty() != 0 or self.must_move()

    def empty(self) -> int:
        return BOARD & ~(self.mine | self.theirs)

    def risers(self) -> int:
        """The mover's pieces that may go to higher squares."""
        return self.mine & self.kings if self.player else self.mine

    def fallers(self) -> int:
        return self.mine if self.player else self.mine & self.kings

    def repetition_limit(self) -> int:
        return 3

    def repetition_key(self) -> tuple[int, int, int]:
        return self.mine, self.theirs, self.kings << 1 | self.player

    def reversible_plies(self) -> int:
        return self.clock

    # Hooks for the engine

    def estimate(self) -> float:
        """Black's lead, in men."""
        score = lead(self.mine, self.theirs, self.kings, self.player)
        return (-score if self.player else score) / MAN

    def must_move(self) -> bool:
        """Whether there is a capture to make."""
        return jumpers(self.risers(), self.fallers(), self.theirs, self.empty()) != 0

    def noisy_moves(self) -> list[int]:
        """The captures."""
        moves: list[int] = []
        pieces = jumpers(self.risers(), self.fallers(), self.theirs, self.empty())
        while pieces:
            place = pieces.bit_length()
            piece = 1 << place - 1
            pieces ^= piece
            ways = (4, 5, -4, -5) if piece & self.kings else (-4, -5) if self.player else (4, 5)
            add_jumps(moves, place, ways, self.theirs, self.empty() | piece)
        return moves

    def priority(self, move: int) -> int:
        """Longer jumps come first."""
        return (move.bit_length() - 7) // 6

    def key(self) -> tuple[int, int, int]:
        return self.mine, self.theirs, (self.kings << 7 | self.clock) << 1 | self.player

    def max_margin(self) -> int:
        return 1

    # Hooks for endgame tables

    def endgame(self) -> int | None:
        return endgames.endgame_of(self)

    def plies_left(self) -> int:
        return PATIENCE - self.clock

    def endgame_index(self) -> int:
        return endgames.index_of(self)

    def endgame_size(self, endgame: int) -> int:
        return endgames.size_of(endgame)

    def endgame_position(self, endgame: int, index: int) -> "Checkers | None":
        return endgames.position_at(self, endgame, index)

    def smaller_endgames(self, endgame: int) -> list[int]:
        return endgames.smaller_than(endgame)

    # For people

    @classmethod
    def of(cls, black: int, white: int, kings: int, player: int) -> "Checkers":
        """The position with these sets of squares, which `squares.squares` makes from numbers."""
        mine, theirs = (white, black) if player else (black, white)
        return cls(mine, theirs, kings, player)

    @classmethod
    def parse(cls, text: str) -> "Checkers":
        """The position after moves such as `11-15 23-19`, or of a FEN such as `B:W18,K30:B1-4`."""
        return replay(cls(), text, NOTATION)

    def fen(self) -> str:
        """The position in PDN's FEN."""
        return NOTATION.board(self)

    def move(self, name: str) -> int:
        """The legal move with a name such as `11-15`."""
        return int(NOTATION.move(self, name))

    def name(self, move: int) -> str:
        """A move's name."""
        return NOTATION.name(move)

    def sides(self) -> tuple[int, int]:
        """Black's squares, and White's."""
        return (self.theirs, self.mine) if self.player else (self.mine, self.theirs)

    def piece(self, number: int) -> str:
        """What is on a square: `b` or `w` for a man, `B` or `W` for a king, or an empty string."""
        square, (black, white) = squares(number), self.sides()
        letter = "b" if square & black else "w" if square & white else ""
        return letter.upper() if square & self.kings else letter

    def __str__(self) -> str:
        rows = [[number_at(column, row) for column in range(8)] for row in range(8)]
        return "\n".join(
            " ".join(self.piece(n) or "." if n else " " for n in row).rstrip() for row in rows
        )

    def _repr_svg_(self) -> str:
        shapes = diagrams.chequered()
        for column, row in ((x, y) for x in range(8) for y in range(8)):
            if number := number_at(column, row):
                if piece := self.piece(number):
                    shapes.append(diagrams.disc(column, row, diagrams.STONES[piece in "wW"]))
                if piece.isupper():
                    shapes.append(diagrams.disc(column, row, "none", 0.6, "#d9a400"))
                ink = "#eee" if piece.lower() == "b" else "#333"
                shapes.append(diagrams.text(column, row, str(number), 12, ink))
        title = diagrams.standing(NAMES, self.player, self.result() if self.over() else None)
        return diagrams.diagram([""] * 8, [""] * 8, shapes, title)
