"""Chess. Moves are integers: `position.move("Nf3")` finds one, and `position.name` writes it."""

from collections.abc import Mapping
from typing import NamedTuple

from pysearch.games import diagrams
from pysearch.games.notation import replay

from . import endgames, fen
from .evaluation import lead
from .exchanges import WORTH, loses_material
from .generation import add_en_passant, can_move, legal_moves
from .notation import NOTATION
from .squares import (
    BISHOP,
    BLACK,
    DARK,
    KING,
    KING_ATTACKS,
    KNIGHT,
    KNIGHT_ATTACKS,
    LETTERS,
    NOTHING,
    PAWN,
    PAWN_ATTACKS,
    QUEEN,
    RANKS,
    ROOK,
    WHITE,
    ahead,
    beside,
    bishop_attacks,
    last,
    rook_attacks,
)

NAMES = "White", "Black"
PATIENCE = 100  # plies with no capture and no move by a pawn, which draw the game
FIGURES = dict(zip("PNBRQKpnbrqk", "♙♘♗♖♕♔♟♞♝♜♛♚", strict=True))


class Chess(NamedTuple):
    """A position. White is player 0. Make one with `Chess()`, `parse` or `of`.

    Stalemate, too little to mate with, fifty moves and a third occurrence all draw at once.
    """

    # Sets of squares, as `squares.py` has them. A queen is both diagonal and straight.
    pawns: int = RANKS[1] | RANKS[6]
    knights: int = 0x42 << 56 | 0x42
    diagonal: int = 0x2C << 56 | 0x2C
    straight: int = 0x89 << 56 | 0x89
    kings: int = 0x10 << 56 | 0x10
    mine: int = RANKS[0] | RANKS[1]  # the pieces of the player to move
    theirs: int = RANKS[6] | RANKS[7]
    castling: int = 0x81 << 56 | 0x81  # the rooks that still may
    checkers: int = 0  # the pieces that give check

    player: int = WHITE
    en_passant: int = 0  # the square on which such a capture is legal, if there is one
    clock: int = 0  # plies since a capture or a move by a pawn
    number: int = 1  # of the move

    # The rules

    def turn(self) -> int:
        return self.player

    def moves(self) -> list[int]:
        return [] if self.clock >= PATIENCE or self.is_dead() else legal_moves(self)

    def play(self, move: int) -> "Chess":
        origin, target, player = move & 63, move >> 6 & 63, self.player
        start, end, moved = 1 << origin, 1 << target, self.kind(origin)
        kind, touched = move >> 12 or moved, start | end
        pawns = self.pawns & ~touched | (end if kind == PAWN else 0)
        knights = self.knights & ~touched | (end if kind == KNIGHT else 0)
        diagonal = self.diagonal & ~touched | (end if kind in (BISHOP, QUEEN) else 0)
        straight = self.straight & ~touched | (end if kind in (ROOK, QUEEN) else 0)
        kings, mine, theirs = self.kings, self.mine ^ touched, self.theirs & ~end
        castling, passed = self.castling & ~touched, 0
        if moved == KING:
            kings, castling = kings ^ touched, castling & ~RANKS[7 * player]
            if abs(target - origin) == 2:
                rook = (0b1010_0000 if target > origin else 0b0000_1001) << 56 * player
                straight, mine = straight ^ rook, mine ^ rook
        elif moved == PAWN and target == self.en_passant != 0:
            victim = ahead(end, 1 - player)
            pawns, theirs = pawns ^ victim, theirs ^ victim
        elif moved == PAWN and abs(target - origin) == 16 and beside(end) & pawns & theirs:
            passed = (origin + target) // 2
        king, occupied = last(kings & theirs), mine | theirs
        checkers = mine & (
            PAWN_ATTACKS[1 - player][king] & pawns
            | KNIGHT_ATTACKS[king] & knights
            | bishop_attacks(king, occupied) & diagonal
            | rook_attacks(king, occupied) & straight
        )
        clock = 0 if moved == PAWN or self.theirs & end else self.clock + 1
        after = Chess(
            pawns, knights, diagonal, straight, kings, theirs, mine, castling, checkers,
            1 - player, passed, clock, self.number + player,
        )  # fmt: skip
        return after.without_idle_en_passant() if passed else after

    def result(self) -> int:
        if not self.checkers or can_move(self):
            return 0
        return 1 if self.player else -1

    def over(self) -> bool:
        return self.clock >= PATIENCE or self.is_dead() or not can_move(self)

    def is_dead(self) -> bool:
        """Whether no mate is possible: one knight is left, or only bishops on one shade."""
        if self.pawns | self.straight:
            return False
        if self.knights:
            return (self.knights | self.diagonal).bit_count() == 1
        return not self.diagonal & DARK or not self.diagonal & ~DARK

    def without_idle_en_passant(self) -> "Chess":
        """A capture that cannot be made does not make a position different."""
        captures: list[int] = []
        add_en_passant(captures, self)
        return self if captures else self._replace(en_passant=0)

    def repetition_limit(self) -> int:
        return 3

    def repetition_key(self) -> tuple[int, int, int, int, int]:
        return self.packed(0)

    def reversible_plies(self) -> int:
        return self.clock

    # The board

    def occupied(self) -> int:
        return self.mine | self.theirs

    def side(self, colour: int) -> int:
        """The squares of one colour's pieces."""
        return self.mine if colour == self.player else self.theirs

    def king(self) -> int:
        """The square of the mover's king."""
        return last(self.kings & self.mine)

    def pieces(self, kind: int) -> int:
        """The squares of both sides' pieces of one kind."""
        if kind <= KNIGHT:
            return self.pawns if kind == PAWN else self.knights
        if kind >= QUEEN:
            return self.kings if kind == KING else self.diagonal & self.straight
        return self.diagonal & ~self.straight if kind == BISHOP else self.straight & ~self.diagonal

    def kind(self, square: int) -> int:
        """What is on a square."""
        if self.straight >> square & 1:
            return ROOK + (self.diagonal >> square & 1)
        return (
            PAWN * (self.pawns >> square & 1)
            + KNIGHT * (self.knights >> square & 1)
            + BISHOP * (self.diagonal >> square & 1)
            + KING * (self.kings >> square & 1)
        )

    def attackers(self, square: int, occupied: int) -> int:
        """Both sides' pieces that attack a square, if just these squares stop a line piece."""
        return (
            PAWN_ATTACKS[BLACK][square] & self.pawns & self.side(WHITE)
            | PAWN_ATTACKS[WHITE][square] & self.pawns & self.side(BLACK)
            | KNIGHT_ATTACKS[square] & self.knights
            | KING_ATTACKS[square] & self.kings
            | bishop_attacks(square, occupied) & self.diagonal
            | rook_attacks(square, occupied) & self.straight
        )

    def threats(self, square: int, occupied: int) -> int:
        """Those of the attackers that are the opponent's."""
        return self.attackers(square, occupied) & self.theirs

    def packed(self, clock: int) -> tuple[int, int, int, int, int]:
        """The position in five numbers. Each kind has its own choice of the middle three."""
        rights = self.castling & 255 | self.castling >> 48
        return (
            self.mine,
            self.diagonal | self.pawns,
            self.straight | self.knights,
            self.pawns | self.knights | self.kings,
            (rights << 6 | self.en_passant) << 8 | clock << 1 | self.player,
        )

    # Hooks for the engine

    def estimate(self) -> float:
        """White's lead, in pawns."""
        return lead(self) / 100

    def must_move(self) -> bool:
        return self.checkers != 0

    def noisy_moves(self) -> list[int]:
        """The captures and promotions to a queen that do not lose material."""
        return [move for move in legal_moves(self, False) if not loses_material(self, move)]

    def priority(self, move: int) -> int:
        """The greatest prize, won by the least piece. Captures that lose come after quiet moves,
        and so does a piece that steps where a pawn can take it."""
        origin, target = move & 63, move >> 6 & 63
        if not (self.theirs >> target & 1 or move >> 12):
            takers = PAWN_ATTACKS[self.player][target] & self.pawns & self.theirs
            return -1 if takers and not self.pawns >> origin & 1 else 0
        if NOTHING < move >> 12 < QUEEN:
            return -20
        prize = WORTH[self.kind(target)] + (8 if move >> 12 else 0)
        return prize - 20 if loses_material(self, move) else 8 * prize - self.kind(origin)

    def null_move(self) -> "Chess | None":
        """With only pawns to move, passing might be better than any real move."""
        if self.checkers or not self.mine & ~(self.pawns | self.kings):
            return None
        return self._replace(
            mine=self.theirs, theirs=self.mine, player=1 - self.player, en_passant=0, clock=0
        )

    def futility_margin(self) -> float:
        return 0.9

    def key(self) -> tuple[int, int, int, int, int]:
        return self.packed(self.clock)

    def max_margin(self) -> int:
        return 1

    def worth_solving(self) -> bool:
        return False

    # Hooks for endgame tables

    def endgame(self) -> int | None:
        return endgames.endgame_of(self)

    def plies_left(self) -> int:
        return PATIENCE - self.clock

    def endgame_index(self) -> int:
        return endgames.index_of(self)

    def endgame_size(self, endgame: int) -> int:
        return endgames.size_of(endgame)

    def endgame_position(self, endgame: int, index: int) -> "Chess | None":
        return endgames.position_at(self, endgame, index)

    def smaller_endgames(self, endgame: int) -> list[int]:
        return endgames.smaller_than(endgame)

    def predecessors(self) -> list["Chess"]:
        return endgames.predecessors(self)

    # For people

    @classmethod
    def of(cls, pieces: Mapping[str, str], player: int = WHITE) -> "Chess":
        """The position with pieces such as `{"e1": "K", "e8": "k"}`, and no right to castle."""
        return fen.place(cls(), pieces, player)

    @classmethod
    def parse(cls, text: str) -> "Chess":
        """The position after moves such as `e4 e5 Nf3` or `e2e4`, of a FEN, or at a PGN's end."""
        return replay(cls(), text, NOTATION)

    def fen(self) -> str:
        """The position in Forsyth–Edwards Notation."""
        return fen.write(self)

    def move(self, name: str) -> int:
        """The legal move with a name such as `Nf3` or `g1f3`."""
        return int(NOTATION.move(self, name))

    def name(self, move: int) -> str:
        """A legal move in standard algebraic notation."""
        return NOTATION.name(move, self)

    def piece(self, square: int) -> str:
        """A square's letter as in a FEN, where Black's are in lower case, or an empty string."""
        letter = LETTERS[self.kind(square)].strip()
        return letter.lower() if self.side(BLACK) >> square & 1 else letter

    def __str__(self) -> str:
        span = range(8)
        rows = [[str(y + 1), *(self.piece(8 * y + x) or "." for x in span)] for y in reversed(span)]
        return "\n".join(map(" ".join, [*rows, " abcdefgh"]))

    def _repr_svg_(self) -> str:
        shapes = diagrams.chequered()
        for square in range(64):
            column, row = square & 7, 7 - (square >> 3)
            if square == self.king() and self.checkers:
                shapes.append(diagrams.tile(column, row, "#e0584c"))
            if piece := self.piece(square):
                # White's figures are hollow, so they lie on solid ones. The selector bars an emoji.
                for letter, ink in [(piece.lower(), "#fff")] * piece.isupper() + [(piece, "#111")]:
                    shapes.append(diagrams.text(column, row, FIGURES[letter] + "\ufe0e", 36, ink))
        title = diagrams.standing(NAMES, self.player, self.result() if self.over() else None)
        return diagrams.diagram("abcdefgh", "87654321", shapes, title)
