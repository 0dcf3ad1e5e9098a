"""Noughts and crosses, four by four, on a string that is sliced and joined."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Noughts:
    cells: str = "." * 16

    def turn(self):
        return self.cells.count("x") - self.cells.count("o")

    def lines(self):
        rows = [self.cells[start : start + 4] for start in range(0, 16, 4)]
        columns = ["".join(column) for column in zip(*rows, strict=True)]
        return [*rows, *columns, self.cells[::5], self.cells[3:13:3]]

    def moves(self):
        return [] if self.result() else [i for i, cell in enumerate(self.cells) if cell == "."]

    def play(self, index):
        return Noughts(f"{self.cells[:index]}{'xo'[self.turn()]}{self.cells[index + 1 :]}")

    def result(self):
        lines = self.lines()
        return ("x" * 4 in lines) - ("o" * 4 in lines)

    def estimate(self):
        return sum(("o" not in line) - ("x" not in line) for line in self.lines())
