"""Pentago on a NumPy board of bytes, whose quarters turn through views."""

import numpy as np

LINES = np.array(
    [
        [(r + i * down) * 6 + c + i * across for i in range(5)]
        for r in range(6)
        for c in range(6)
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        if r + 4 * down < 6 and 0 <= c + 4 * across < 6
    ]
)


class Pentago:
    def __init__(self, board=None):
        self.board = np.zeros((6, 6), dtype=np.int8) if board is None else board

    def turn(self):
        return np.count_nonzero(self.board) % 2

    def totals(self):
        return self.board.flatten()[LINES].sum(axis=1)

    def moves(self):
        if (np.abs(self.totals()) == 5).any():
            return []
        empty = np.argwhere(self.board == 0).tolist()
        return [(r, c, quarter) for r, c in empty for quarter in range(4)]

    def play(self, move):
        r, c, quarter = move
        board = self.board.copy()
        board[r][c] = -1 if self.turn() else 1
        top, left = quarter // 2 * 3, quarter % 2 * 3
        board[top : top + 3, left : left + 3] = np.rot90(board[top : top + 3, left : left + 3])
        return Pentago(board)

    def result(self):
        totals = self.totals()
        return int(totals.max() == 5) - int(totals.min() == -5)

    def estimate(self):
        return int((self.totals() ** 3).sum())
