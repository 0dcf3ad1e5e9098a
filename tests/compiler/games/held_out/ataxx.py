"""Ataxx with a list of lists that is deep-copied, and moves that are lists."""

import copy

EMPTY, RED, BLUE = 0, 1, 2


class Ataxx:
    SIZE = 7

    def __init__(self):
        self.grid = [[EMPTY for _ in range(self.SIZE)] for _ in range(self.SIZE)]
        self.grid[0][0] = self.grid[-1][-1] = RED
        self.grid[0][-1] = self.grid[-1][0] = BLUE
        self.current = RED
        self.history = []

    def turn(self):
        return self.current - 1

    def around(self, x, y, distance):
        squares = []
        for i in range(max(0, x - distance), min(self.SIZE, x + distance + 1)):
            for j in range(max(0, y - distance), min(self.SIZE, y + distance + 1)):
                squares.append([i, j])
        return squares

    def moves(self):
        found = []
        if len(self.history) < 60:
            for x in range(len(self.grid)):
                for y in range(len(self.grid[x])):
                    if self.grid[x][y] == self.current:
                        for i, j in self.around(x, y, 2):
                            if self.grid[i][j] == EMPTY:
                                found.append([x, y, i, j])
        return found

    def play(self, move):
        after = copy.copy(self)
        after.grid = copy.deepcopy(self.grid)
        after.history = [*self.history, move]
        x, y, i, j = move
        if max(abs(x - i), abs(y - j)) == 2:
            after.grid[x][y] = EMPTY
        after.grid[i][j] = self.current
        for a, b in self.around(i, j, 1):
            if after.grid[a][b] != EMPTY:
                after.grid[a][b] = self.current
        after.current = RED + BLUE - self.current
        return after

    def result(self):
        return sum(row.count(RED) - row.count(BLUE) for row in self.grid)

    def estimate(self):
        return self.result()
