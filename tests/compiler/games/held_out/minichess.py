"""Chess on five squares by five, on a padded string that is turned round after each move."""

from typing import NamedTuple

UP, RIGHT = -7, 1
STRAIGHT = (UP, -UP, RIGHT, -RIGHT)
SLANTED = (UP + RIGHT, UP - RIGHT, RIGHT - UP, -UP - RIGHT)
STEPS = {
    "P": (UP, UP + RIGHT, UP - RIGHT),
    "N": (-15, -13, -9, -5, 5, 9, 13, 15),
    "B": SLANTED,
    "R": STRAIGHT,
    "Q": STRAIGHT + SLANTED,
    "K": STRAIGHT + SLANTED,
}
WORTH = {"P": 1, "N": 3, "B": 3, "R": 5, "Q": 9, "K": 0}
RANKS = ["", "", "rnbqk", "ppppp", ".....", "PPPPP", "RNBQK", "", ""]


class Minichess(NamedTuple):
    board: str = "".join(rank.center(7) for rank in RANKS)
    ply: int = 0

    def turn(self):
        return self.ply & 1

    def moves(self):
        if "K" not in self.board or self.ply >= 80:
            return []
        found = []
        for start, piece in enumerate(self.board):
            if not piece.isupper():
                continue
            for step in STEPS[piece]:
                end = start + step
                while not (self.board[end].isspace() or self.board[end].isupper()):
                    captures = self.board[end].islower()
                    if piece != "P" or captures == (step != UP):
                        found.append((start, end))
                    if captures or piece in "PNK":
                        break
                    end += step
        return found

    def play(self, move):
        start, end = move
        squares = list(self.board)
        squares[end] = "Q" if squares[start] == "P" and end < 21 else squares[start]
        squares[start] = "."
        return Minichess("".join(squares)[::-1].swapcase(), self.ply + 1)

    def result(self):
        if "K" in self.board:
            return 0
        return 1 if self.turn() else -1

    def estimate(self):
        lead = sum(WORTH.get(p, 0) - WORTH.get(p.swapcase(), 0) for p in self.board)
        return -lead if self.turn() else lead
