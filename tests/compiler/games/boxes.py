"""Dots and boxes with a set of edges and a dict of owners. Closing a box earns another move."""

from collections import Counter, defaultdict

SIZE = 3
SIDES = {
    (r, c): {("across", r, c), ("across", r + 1, c), ("down", r, c), ("down", r, c + 1)}
    for r in range(SIZE)
    for c in range(SIZE)
}
BESIDE = defaultdict(list)
for box, sides in SIDES.items():
    for side in sides:
        BESIDE[side].append(box)


class Boxes:
    def __init__(self, free=None, owners=None, player=0):
        self.free = set(BESIDE) if free is None else free
        self.owners = owners or {}
        self.player = player

    def turn(self):
        return self.player

    def moves(self):
        return sorted(self.free)

    def play(self, edge):
        free = self.free.difference([edge])
        closed = {box: self.player for box in BESIDE[edge] if SIDES[box].isdisjoint(free)}
        return Boxes(free, {**self.owners, **closed}, self.player if closed else 1 - self.player)

    def result(self):
        boxes = Counter(self.owners.values())
        return boxes[0] - boxes[1]

    estimate = result
