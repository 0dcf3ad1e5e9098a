"""The game of the Amazons, six by six, with a dict of squares and generators."""

import itertools

DIRECTIONS = [step for step in itertools.product((-1, 0, 1), repeat=2) if any(step)]
START = {(0, 1): "white", (0, 4): "white", (5, 1): "black", (5, 4): "black"}


class Amazons:
    def __init__(self, squares=START, side="white"):
        self.squares = dict(squares)
        self.side = side

    def turn(self):
        return int(self.side == "black")

    def seen_from(self, square, vacated=None):
        for dx, dy in DIRECTIONS:
            for distance in itertools.count(1):
                x, y = target = square[0] + dx * distance, square[1] + dy * distance
                if not (0 <= x < 6 and 0 <= y < 6):
                    break
                if target in self.squares and target != vacated:
                    break
                yield target

    def queens(self, side):
        return [square for square, piece in self.squares.items() if piece == side]

    def moves(self):
        return [
            (start, end, arrow)
            for start in self.queens(self.side)
            for end in self.seen_from(start)
            for arrow in self.seen_from(end, vacated=start)
        ]

    def play(self, move):
        start, end, arrow = move
        after = Amazons(self.squares, "black" if self.side == "white" else "white")
        after.squares[end] = after.squares.pop(start)
        after.squares[arrow] = "arrow"
        return after

    def result(self):
        return 1 if self.side == "black" else -1

    def estimate(self):
        def mobility(side):
            return sum(len(list(self.seen_from(queen))) for queen in self.queens(side))

        return mobility("white") - mobility("black")
