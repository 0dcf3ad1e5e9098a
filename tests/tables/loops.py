"""Games in which positions repeat, and slow, plain ways to say what they are worth."""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import pysearch
from tests.engine.graphs import noise

LAYER = 40


def trait(place, salt, kinds):
    return noise(noise(place.seed, 0) ^ place.node, salt) % kinds


class Loop(NamedTuple):
    """A random graph with cycles, margins and extra turns."""

    seed: int
    size: int
    node: int = 0

    def turn(self):
        return trait(self, 1, 2)

    def moves(self):
        return [] if self.node and trait(self, 2, 7) == 0 else list(range(1 + trait(self, 3, 3)))

    def play(self, move):
        return Loop(self.seed, self.size, trait(self, 10 + move, self.size))

    def result(self):
        return (trait(self, 4, 9) - 4) / 2


class Layers(NamedTuple):
    """The same in numbered layers, of which a move stays in its own or goes to a lower one."""

    seed: int
    node: int

    turn, moves, result = Loop.turn, Loop.moves, Loop.result

    def play(self, move):
        layer = self.node // LAYER - (trait(self, 20 + move, 4) == 0)
        return Layers(self.seed, max(layer, 0) * LAYER + trait(self, 10 + move, LAYER))

    def endgame(self):
        return self.seed * 10 + self.node // LAYER if self.node < 3 * LAYER else None

    def endgame_index(self):
        return self.node % LAYER

    def endgame_size(self, endgame):
        return LAYER

    def endgame_position(self, endgame, index):
        return Layers(endgame // 10, endgame % 10 * LAYER + index)

    def smaller_endgames(self, endgame):
        return [endgame - 1] if endgame % 10 else []


class Dice(NamedTuple):
    """A small random graph with chance too, in which play can often go round for ever."""

    seed: int
    node: int = 0

    def turn(self):
        return trait(self, 1, 3) - 1

    def moves(self):
        return [0, 1] if self.node < 6 else []

    def odds(self):
        return [0.25, 0.75]

    def play(self, move):
        return Dice(self.seed, trait(self, 10 + move, 9))

    def result(self):
        return trait(self, 4, 9) - 4


for game in Loop, Layers, Dice:
    pysearch.compiled(game)


@dataclass(frozen=True)
class MuTorere:
    """Eight points in a ring round a ninth. Whoever cannot move loses."""

    board: str = "XXXXOOOO."
    player: int = 0

    def turn(self):
        return self.player

    def moves(self):
        board, mine, gap = self.board, "XO"[self.player], self.board.index(".")
        if gap < 8:
            return [at for at in ((gap - 1) % 8, (gap + 1) % 8, 8) if board[at] == mine]
        trios = [board[(at - 1) % 8] + board[at] + board[(at + 1) % 8] for at in range(8)]
        return [at for at in range(8) if board[at] == mine and trios[at] != mine * 3]

    def play(self, move):
        cells = list(self.board.replace(".", "XO"[self.player]))
        cells[move] = "."
        return type(self)("".join(cells), 1 - self.player)

    def result(self):
        return 1 if self.player else -1


def reachable(start):
    found, waiting = {start}, [start]
    for position in waiting:
        fresh = {position.play(move) for move in position.moves()} - found
        found |= fresh
        waiting += fresh
    return waiting


def fixed_point(start):
    """Each position's value and plies, by minimax to one more ply at a time until none changes."""
    positions = reachable(start)
    worths = dict.fromkeys(positions, (0, 0))  # player 0's value; and plies, negated if that wins

    def next_worth(position):
        if not position.moves():
            return position.result(), 0
        options = [worths[position.play(move)] for move in position.moves()]
        value, haste = (min if position.turn() else max)(options)
        return value, haste - (value > 0) + (value < 0)

    while worths != (worths := {position: next_worth(position) for position in positions}):
        pass
    return {
        position: (-value if position.turn() else value, abs(haste) if value else None)
        for position, (value, haste) in worths.items()
    }


def by_every_strategy(start):
    """Player 0's expected result, from the Markov chain of each pair of fixed strategies."""
    import numpy as np

    nodes = [start._replace(node=node) for node in range(9)]
    results = [0 if each.moves() else each.result() for each in nodes]
    own = [[each for each in nodes if each.moves() and each.turn() == side] for side in (0, 1)]

    def expected(*choices):
        chosen = dict(zip(own[0] + own[1], choices, strict=True))
        steps = np.diag([float(not each.moves()) for each in nodes])
        for each in nodes:
            for move in each.moves():
                odds = chosen[each] == move if each in chosen else each.odds()[move]
                steps[each.node, each.play(move).node] += odds
        return (np.linalg.matrix_power(steps, 1 << 16) @ results)[start.node]

    mine, theirs = ([*product((0, 1), repeat=len(each))] for each in own)
    return max(min(expected(*first, *second) for second in theirs) for first in mine)
