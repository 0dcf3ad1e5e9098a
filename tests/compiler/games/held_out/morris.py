"""Six men's morris, wholly immutable, with None for an empty point."""

from collections import namedtuple

MILLS = [(ring + i, ring + i + 1, ring + (i + 2) % 8) for ring in (0, 8) for i in (0, 2, 4, 6)]
NEXT_TO = [
    [point // 8 * 8 + (point + step) % 8 for step in (1, -1)] + [point ^ 8] * (point % 2)
    for point in range(16)
]


def put(points, index, man):
    return (*points[:index], man, *points[index + 1 :])


def in_mill(points, point, player):
    return any(point in mill and all(points[p] == player for p in mill) for mill in MILLS)


class Morris(namedtuple("Morris", "points ply", defaults=[(None,) * 16, 0])):
    def turn(self):
        return self.ply % 2

    def men(self, player):
        return list(filter(lambda point: self.points[point] == player, range(16)))

    def moves(self):
        me = self.turn()
        if self.ply < 12:
            steps = [(None, end) for end in self.men(None)]
        elif self.ply < 80 and self.points.count(me) > 2:
            steps = [(a, b) for a in self.men(me) for b in NEXT_TO[a] if self.points[b] is None]
        else:
            return []
        found = []
        for start, end in steps:
            if in_mill(self.moved(start, end), end, me):
                found.extend((start, end, victim) for victim in self.men(1 - me))
            else:
                found.append((start, end, None))
        return found

    def moved(self, start, end):
        points = self.points if start is None else put(self.points, start, None)
        return put(points, end, self.turn())

    def play(self, move):
        *step, victim = move
        points = self.moved(*step)
        return Morris(points if victim is None else put(points, victim, None), self.ply + 1)

    def result(self):
        return 0 if self.ply == 80 else (-1, 1)[self.turn()]

    def estimate(self):
        return self.points.count(0) - self.points.count(1)
