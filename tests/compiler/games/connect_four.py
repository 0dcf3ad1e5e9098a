"""Connect 4 as a first course writes it: rows of one-character strings, and deepcopy."""

import copy

ROWS, COLUMNS = 6, 7


class ConnectFour:
    def __init__(self):
        self.board = [[" "] * COLUMNS for _ in range(ROWS)]
        self.mark = "X"
        self.winner = None

    def turn(self):
        return "XO".index(self.mark)

    def moves(self):
        if self.winner is not None:
            return []
        return [column for column in range(COLUMNS) if self.board[0][column] == " "]

    def play(self, column):
        after = copy.deepcopy(self)
        for row in reversed(range(ROWS)):
            if after.board[row][column] == " ":
                after.board[row][column] = self.mark
                break
        if after.connects(row, column):
            after.winner = self.mark
        after.mark = "O" if self.mark == "X" else "X"
        return after

    def connects(self, row, column):
        for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            length = 1
            for sign in (1, -1):
                r, c = row + sign * down, column + sign * across
                while 0 <= r < ROWS and 0 <= c < COLUMNS and self.board[r][c] == self.mark:
                    length += 1
                    r += sign * down
                    c += sign * across
            if length >= 4:
                return True
        return False

    def result(self):
        return {"X": 1, "O": -1}.get(self.winner, 0)

    def estimate(self):
        score = 0
        for row in self.board:
            for start in range(COLUMNS - 3):
                window = row[start : start + 4]
                if "O" not in window:
                    score += window.count("X") ** 2
                if "X" not in window:
                    score -= window.count("O") ** 2
        return score
