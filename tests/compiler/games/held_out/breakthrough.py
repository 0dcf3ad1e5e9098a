"""Breakthrough on a flat list of integers, in a dataclass."""

from dataclasses import dataclass, field

N = 8


@dataclass
class Breakthrough:
    cells: list = field(default_factory=lambda: [1] * 2 * N + [0] * (N - 4) * N + [-1] * 2 * N)
    side: int = 1

    def turn(self):
        return 0 if self.side > 0 else 1

    def moves(self):
        if 1 in self.cells[-N:] or -1 in self.cells[:N]:
            return []
        found = []
        for start, pawn in enumerate(self.cells):
            if pawn != self.side:
                continue
            row, column = divmod(start, N)
            for sideways in (-1, 0, 1):
                if 0 <= column + sideways < N:
                    end = (row + pawn) * N + column + sideways
                    if self.cells[end] == 0 or (sideways and self.cells[end] == -pawn):
                        found.append((start, end))
        return found

    def play(self, move):
        start, end = move
        cells = self.cells[:]
        cells[start], cells[end] = 0, cells[start]
        return Breakthrough(cells, -self.side)

    def result(self):
        return -self.side

    def estimate(self):
        total = 0
        for square, pawn in enumerate(self.cells):
            if pawn == 1:
                total += 10 + square // N
            elif pawn == -1:
                total -= 10 + (N - 1 - square // N)
        return total
