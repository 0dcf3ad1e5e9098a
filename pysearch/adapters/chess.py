"""python-chess's boards as positions."""

from collections.abc import Callable, Hashable
from typing import Any

from pysearch.engine import GameError
from pysearch.engine.marks import interpreted

Estimate = Callable[[Any], float]

PAWN, QUEEN = 1, 5  # as python-chess numbers the kinds of piece
WORTH = 0, 1, 3, 3, 5, 9, 0
CENTRE = 0x3C_3C_3C_3C << 16


def from_chess(board: Any, estimate: Estimate | None = None) -> "ChessPosition":
    """The position on a `chess.Board`, with the game so far. Its moves are `chess.Move`s.

    White is player 0, and `estimate(board)` guesses White's lead, by default from the material.
    """
    if isinstance(board, type) or not hasattr(board, "generate_legal_captures"):
        raise GameError(f"from_chess needs a board, such as chess.Board(), not {board!r}")
    estimate, past = estimate or material, board.copy(stack=board.halfmove_clock)
    boards = [past.copy(stack=False)]
    while past.move_stack:
        past.pop()
        boards.append(past.copy(stack=False))
    position = ChessPosition(boards.pop(), estimate, None)
    while boards:
        position = ChessPosition(boards.pop(), estimate, position)
    return position


def material(board: Any) -> float:
    """White's lead in pawns, with a little more for each pawn and minor piece in the centre."""
    lead = 0.0
    for colour, sign in (True, 1), (False, -1):
        for kind in range(PAWN, QUEEN + 1):
            lead += sign * WORTH[kind] * board.pieces_mask(kind, colour).bit_count()
        central = (board.pawns | board.knights | board.bishops) & CENTRE
        lead += sign * (central & board.occupied_co[colour]).bit_count() / 8
    return lead


@interpreted
class ChessPosition:
    """A private copy of a board, which is for reading only. Fifty moves draw without a claim."""

    __slots__ = ("before", "board", "guess")

    def __init__(self, board: Any, guess: Estimate, before: "ChessPosition | None") -> None:
        self.board, self.guess = board, guess
        self.before = before if board.halfmove_clock else None  # nothing earlier can recur

    def turn(self) -> int:
        return 0 if self.board.turn else 1

    def moves(self) -> list[Any]:
        return [] if self._is_drawn() else [*self.board.generate_legal_moves()]

    def play(self, move: Any) -> "ChessPosition":
        board = self.board.copy(stack=False)
        board.push(move)
        return ChessPosition(board, self.guess, self)

    def result(self) -> int:
        return {"1-0": 1, "0-1": -1}.get(self.board.result(), 0)

    def over(self) -> bool:
        return self._is_drawn() or next(self.board.generate_legal_moves(), None) is None

    def _is_drawn(self) -> bool:
        return bool(self.board.halfmove_clock >= 100 or self.board.is_insufficient_material())

    def estimate(self) -> float:
        return self.guess(self.board)

    def must_move(self) -> bool:
        return bool(self.board.is_check())

    def noisy_moves(self) -> list[Any]:
        """The captures, but for those of a lesser piece that is guarded."""
        board = self.board
        return [
            move
            for move in board.generate_legal_captures()
            if self._worth(move.from_square) <= max(self._worth(move.to_square), 1)
            or not board.is_attacked_by(not board.turn, move.to_square)
        ]

    def priority(self, move: Any) -> int:
        """The greatest prize, won by the least piece."""
        prize = self._worth(move.to_square) + WORTH[move.promotion or 0]
        return int(prize and 10 * prize - self._worth(move.from_square))

    def _worth(self, square: int) -> int:
        return WORTH[int(self.board.piece_type_at(square) or 0)]

    def max_margin(self) -> int:
        return 1

    def worth_solving(self) -> bool:
        return False

    def earlier_positions(self) -> list["ChessPosition"]:
        """The earlier positions that could recur, oldest first."""
        earlier, position = [], self.before
        while position:
            earlier.append(position)
            position = position.before
        return earlier[::-1]

    def repetition_limit(self) -> int:
        return 3

    def reversible_plies(self) -> int:
        return int(self.board.halfmove_clock)

    def repetition_key(self) -> Hashable:
        board = self.board
        if board.uci_variant != "chess":  # a variant may have pockets, or count checks
            return board.uci_variant, board.epd()
        pieces = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
        passed = board.ep_square if board.has_legal_en_passant() else None
        rights = board.clean_castling_rights(), passed, board.chess960
        return *pieces, board.occupied_co[True], board.turn, *rights

    def key(self) -> Hashable:
        return self.repetition_key(), self.board.halfmove_clock

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ChessPosition) and self.key() == other.key()

    def __hash__(self) -> int:
        return hash(self.key())

    def __str__(self) -> str:
        return str(self.board)

    def _repr_svg_(self) -> str:
        return str(self.board._repr_svg_())
