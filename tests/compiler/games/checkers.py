"""Checkers with objects: an Enum, pieces that inherit, properties, and recursive jumps."""

import enum
from collections import namedtuple
from copy import deepcopy

Move = namedtuple("Move", "start end captured")


class Colour(enum.Enum):
    DARK = 0
    LIGHT = 1

    @property
    def other(self):
        return Colour.LIGHT if self is Colour.DARK else Colour.DARK


class Man:
    worth = 2

    def __init__(self, colour):
        self.colour = colour

    def directions(self):
        forward = 1 if self.colour == Colour.DARK else -1
        return [(forward, -1), (forward, 1)]


class King(Man):
    worth = 3

    def directions(self):
        forwards = super().directions()
        return forwards + [(-down, across) for down, across in forwards]


class Board:
    def __init__(self):
        self.__rows = [[None] * 8 for _ in range(8)]
        for row in (0, 1, 2, 5, 6, 7):
            for column in range(1 - row % 2, 8, 2):
                self[row, column] = Man(Colour.DARK if row < 3 else Colour.LIGHT)

    def __getitem__(self, square):
        return self.__rows[square[0]][square[1]]

    def __setitem__(self, square, piece):
        self.__rows[square[0]][square[1]] = piece

    @staticmethod
    def has(square):
        return all(0 <= coordinate < 8 for coordinate in square)

    def pieces(self):
        for row, cells in enumerate(self.__rows):
            for column, piece in enumerate(cells):
                if piece:
                    yield (row, column), piece


class Checkers:
    def __init__(self):
        self.board = Board()
        self.colour = Colour.DARK
        self.plies = 0

    def turn(self):
        return self.colour.value

    def jumps(self, piece, start, at, captured=()):
        found = []
        for down, across in piece.directions():
            over, end = (at[0] + down, at[1] + across), (at[0] + 2 * down, at[1] + 2 * across)
            if not Board.has(end) or over in captured or self.board[end] is not None:
                continue
            if (victim := self.board[over]) and victim.colour != piece.colour:
                found.extend(self.jumps(piece, start, end, captured=(*captured, over)))
        if captured and not found:
            found.append(Move(start, at, captured))
        return found

    def moves(self):
        if self.plies == 120:
            return []
        jumps, steps = [], []
        for start, piece in self.board.pieces():
            if piece.colour is not self.colour:
                continue
            jumps += self.jumps(piece, start, start)
            for down, across in piece.directions():
                end = (start[0] + down, start[1] + across)
                if self.board.has(end) and not self.board[end]:
                    steps.append(Move(start, end, captured=()))
        return jumps or steps

    def play(self, move):
        after = deepcopy(self)
        piece = after.board[move.start]
        for square in (move.start, *move.captured):
            after.board[square] = None
        crowned = move.end[0] in (0, 7) and not isinstance(piece, King)
        after.board[move.end] = King(piece.colour) if crowned else piece
        after.colour = self.colour.other
        after.plies += 1
        return after

    def result(self):
        if self.plies == 120:
            return 0
        return -1 if self.colour is Colour.DARK else 1

    def estimate(self):
        return sum(p.worth if p.colour is Colour.DARK else -p.worth for _, p in self.board.pieces())
