"""Four in a row on a NumPy board of floats, with slices, views and whole-array operators."""

import numpy as np

SIZE, RUN = 6, 4
CENTRALITY = np.array([[min(r, c, 5 - r, 5 - c) for c in range(SIZE)] for r in range(SIZE)])


class Gomoku:
    def __init__(self, board=None, player=1):
        self.board = np.zeros((SIZE, SIZE)) if board is None else board
        self.player = player

    def turn(self):
        return 0 if self.player == 1 else 1

    def moves(self):
        if self.result():
            return []
        return [(int(r), int(c)) for r, c in zip(*np.where(self.board == 0), strict=True)]

    def play(self, move):
        board = np.copy(self.board)
        board[move] = self.player
        return Gomoku(board, -self.player)

    def result(self):
        for r in range(SIZE - RUN + 1):
            for c in range(SIZE - RUN + 1):
                square = self.board[r : r + RUN, c : c + RUN]
                totals = [*square.sum(axis=0), *square.sum(axis=1)]
                totals += [square.trace(), np.fliplr(square).trace()]
                if RUN in totals:
                    return 1
                if -RUN in totals:
                    return -1
        return 0

    def estimate(self):
        return float(np.sum(self.board * CENTRALITY))
