"""Hex, which has no simple estimate. Play it with `pysearch play examples/hex.py:Hex`.

X joins the top to the bottom, and O the left to the right. A move is a cell, counted from 0.
"""

from typing import NamedTuple

SIZE = 7
NEIGHBOURS = [
    [
        SIZE * (row + down) + column + across
        for down, across in [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)]
        if 0 <= row + down < SIZE and 0 <= column + across < SIZE
    ]
    for row in range(SIZE)
    for column in range(SIZE)
]


class Hex(NamedTuple):
    cells: str = "." * SIZE * SIZE
    player: int = 0
    is_won: bool = False

    def turn(self):
        return self.player

    def moves(self):
        return [] if self.is_won else [cell for cell, mark in enumerate(self.cells) if mark == "."]

    def play(self, move):
        mark = "XO"[self.player]
        cells = self.cells[:move] + mark + self.cells[move + 1 :]
        chain = [move]
        for cell in chain:  # which grows as it is read
            for other in NEIGHBOURS[cell]:
                if cells[other] == mark and other not in chain:
                    chain.append(other)
        lines = [cell % SIZE if self.player else cell // SIZE for cell in chain]
        return Hex(cells, 1 - self.player, 0 in lines and SIZE - 1 in lines)

    def result(self):  # whoever has just moved has won
        return 1 if self.player else -1

    def __str__(self):
        marks = [f"{cell if mark == '.' else mark:>4}" for cell, mark in enumerate(self.cells)]
        return "\n".join("  " * row + "".join(marks[SIZE * row :][:SIZE]) for row in range(SIZE))
