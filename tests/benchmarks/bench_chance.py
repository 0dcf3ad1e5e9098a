"""Expectiminimax beside OpenSpiel's, and what each kind of pruning saves, on one thread."""

from functools import partial
from random import Random
from runpy import run_path
from typing import NamedTuple

import pysearch
from pysearch import CHANCE
from pysearch.engine import roll
from tests.benchmarks.spiel_states import State
from tests.benchmarks.timing import ROOT, Fact, Row, best_in_turns, seconds
from tests.engine.graphs import noise

Pig = run_path(str(ROOT / "examples/pig.py"))["Pig"]
Ur = run_path(str(ROOT / "examples/ur.py"))["Ur"]


def choices(start, count):
    """Positions from random games, in which there is a choice to make."""
    random, found = Random(2027), []
    while len(found) < count:
        position = start
        for _ in range(random.randrange(10, 60)):
            if moves := position.moves():
                is_chance = position.turn() == CHANCE
                position = position.play(
                    roll(position, random) if is_chance else random.choice(moves)
                )
        if position.turn() != CHANCE and len(position.moves()) > 1:
            found.append(position)
    return found


def race(start, depth):
    from open_spiel.python.algorithms.minimax import expectiminimax

    positions, engine, values = choices(start, 3), pysearch.Engine(threads=1), {}
    assert engine.prepare(start)

    def value(position):
        seen = []
        engine.best_move(position, depth, watch=seen.append)
        return seen[-1].value

    def ours():
        engine.forget()
        values["ours"] = [*map(value, positions)]

    def guess(player, state):
        return -state.position.estimate() if player else state.position.estimate()

    def theirs():
        values["theirs"] = [
            expectiminimax(State(p), depth, partial(guess, p.turn()), p.turn())[0]
            for p in positions
        ]

    times = best_in_turns([partial(seconds, ours, 3), partial(seconds, theirs, 1)], 1)
    assert all(abs(a - b) < 1e-12 for a, b in zip(*values.values(), strict=True))
    work = f"{type(start).__name__} to depth {depth}, three positions"
    return Row(work, times[0], "OpenSpiel's expectiminimax", times[1], 100)


class Race(NamedTuple):
    """A tree in which each of eight moves gains its player up to 99, and the best is listed first.

    A die with six faces comes between moves, and shifts the lead by up to 50 either way.
    """

    node: int = 1
    lead: int = 0
    plies: int = 0

    def turn(self):
        return CHANCE if self.plies % 2 else self.plies // 2 % 2

    def moves(self):
        return list(range(6 if self.turn() == CHANCE else 8))

    def odds(self):
        return [1 / 6] * 6

    def play(self, move):
        gain = sorted(noise(self.node, other) % 100 for other in range(8))[7 - move]
        gain = noise(self.node, move) % 101 - 50 if self.turn() == CHANCE else gain
        lead = self.lead + (-gain if self.turn() == 1 else gain)
        return type(self)(noise(self.node, 10 + move), max(-300, min(lead, 300)), self.plies + 1)

    def estimate(self):
        return self.lead

    def priority(self, move):
        return -move

    result = estimate


class RangedRace(Race):
    def value_range(self):
        return -300, 300


class Shares(NamedTuple):
    """Three players with six moves each. The best for the mover, at a glance, is listed first."""

    node: int = 1
    player: int = 0

    def turn(self):
        return self.player

    def moves(self):
        return sorted(range(6), key=lambda move: -self.play(move).estimate()[self.player])

    def play(self, move):
        return type(self)(noise(self.node, move), (self.player + 1) % 3)

    def estimate(self):
        low, high = sorted([noise(self.node, 7) % 101, noise(self.node, 8) % 101])
        return low, high - low, 100 - high

    result = estimate


class CappedShares(Shares):
    def max_total(self):
        return 100


def whole_tree(position, depth):
    if depth == 0:
        return 1
    left = depth - (position.turn() != CHANCE)
    return 1 + len(position.moves()) * whole_tree(position.play(0), left)


def nodes(position, depth, method=None):
    seen = []
    pysearch.best_move(position, depth, method=method, interpret=True, watch=seen.append)
    return seen[-1].nodes


def pruning():
    counts = whole_tree(Race(), 4), nodes(Race(), 4), nodes(RangedRace(), 4)
    text = "{:,} in all; {:,} with Star2's probes; {:,} with Star1 as well".format(*counts)
    yield Fact("Nodes with dice, to depth 4", text)
    counts = nodes(Shares(), 6), nodes(CappedShares(), 6), nodes(Shares(), 6, "paranoid")
    text = "{:,} by max-n; {:,} with shallow pruning; {:,} by paranoid search".format(*counts)
    yield Fact("Nodes with three players, to depth 6", text)


def run():
    yield race(Pig(), 8)
    yield race(Ur(), 6)
    yield from pruning()
