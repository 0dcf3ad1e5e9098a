"""Hex with a frozenset of stones for each player, and a breadth-first search for the win."""

from collections import deque
from itertools import product
from typing import NamedTuple

SIZE = 5
STEPS = ((0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1))


def reach(stones, axis):
    """How many lines of the board the stones joined to the first edge cover."""
    queue = deque(stone for stone in stones if stone[axis] == 0)
    seen = set(queue)
    while queue:
        row, column = queue.popleft()
        for down, across in STEPS:
            neighbour = (row + down, column + across)
            if neighbour in stones and neighbour not in seen:
                seen.add(neighbour)
                queue.append(neighbour)
    return max((stone[axis] + 1 for stone in seen), default=0)


class Hex(NamedTuple):
    red: frozenset = frozenset()
    blue: frozenset = frozenset()

    def turn(self):
        return len(self.red) - len(self.blue)

    def moves(self):
        if self.result():
            return []
        taken = self.red | self.blue
        return [cell for cell in product(range(SIZE), repeat=2) if cell not in taken]

    def play(self, cell):
        if self.turn() == 0:
            return self._replace(red=self.red | {cell})
        return self._replace(blue=self.blue | {cell})

    def result(self):
        return (reach(self.red, 0) == SIZE) - (reach(self.blue, 1) == SIZE)

    def estimate(self):
        return reach(self.red, 0) - reach(self.blue, 1)
