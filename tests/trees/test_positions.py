"""A game's own tree: a position is not a tree, and its drawn search agrees with the engine's."""

from fractions import Fraction
from functools import partial
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lisp.search
import pysearch
from lisp.notation import rich, write
from lisp.preparation import with_payoffs, with_turns
from pysearch.trees.positions import CHANCE
from tests.trees.strategies import payoffs, rich_trees


class Race(NamedTuple):
    """Take 1 or 2; whoever takes the last wins. The estimate is far larger than a result."""

    left: int
    player: int = 0

    def turn(self):
        return self.player

    def moves(self):
        return [n for n in (1, 2) if n <= self.left]

    def play(self, move):
        return Race(self.left - move, 1 - self.player)

    def result(self):
        return 1 if self.player else -1

    def estimate(self):
        return 10 * self.left


class Coin(NamedTuple):
    """Take 1 point, or toss a bent coin for 3. The first of the players to 4 wins."""

    scores: tuple
    player: int = 0
    tossing: bool = False

    def turn(self):
        return CHANCE if self.tossing else self.player

    def moves(self):
        return [] if max(self.scores) >= 4 else [0, 3] if self.tossing else [1, -1]

    def odds(self):
        return [0.75, 0.25]

    def play(self, move):
        if move == -1:
            return Coin(self.scores, self.player, True)
        scores = tuple(s + move * (i == self.player) for i, s in enumerate(self.scores))
        return Coin(scores, (self.player + 1) % len(scores))

    def result(self):
        return self.estimate()

    def estimate(self):
        return self.scores if len(self.scores) > 2 else self.scores[0] - self.scores[1]


@pytest.mark.parametrize(
    "search",
    [
        *[pysearch.maximin, pysearch.minimax, lisp.search.maximin],
        *[pysearch.explain, pysearch.expectiminimax, pysearch.maxn],
    ],
)
@pytest.mark.parametrize("tree", [Race(5), [Race(5), Race(4)]])
def test_a_position_is_not_a_tree(search, tree):
    with pytest.raises(pysearch.Error, match=r"Race is a game's position.*depth=2"):
        search(tree)


def test_moves_label_the_branches_and_estimates_the_horizon():
    tree = pysearch.explain(Race(5, 1), depth=1, move_name="take{}".format).tree
    assert write(tree) == "(min :moves (take1 take2) 40 30)"


def test_a_win_outranks_every_estimate():
    explanation = pysearch.explain(Race(2), depth=1)
    assert explanation.value == 1
    assert "1: 10, 2: win" in str(explanation)


def test_chance_uses_no_depth_but_is_estimated_when_none_is_left():
    assert write(pysearch.explain(Coin((0, 0)), depth=1).tree) == '(max :moves (1 "-1") 1 0)'
    assert pysearch.explain(Coin((0, 0), 0, True), depth=1).value == Fraction(-1, 4)


@pytest.mark.parametrize(
    ("position", "depth", "message"),
    [(Race(60), 30, "over 100,000 positions"), (Race(5), -1, "depth must be"), ([1], 1, "a depth")],
)
def test_what_is_refused(position, depth, message):
    with pytest.raises(pysearch.Error, match=message):
        pysearch.explain(position, depth=depth)


@pytest.mark.parametrize("depth", [1, 2, 3, 5])
@pytest.mark.parametrize("position", [Race(4), Race(7, 1), Race(9)])
def test_it_agrees_with_the_engine(position, depth):
    value = pysearch.explain(position, depth=depth).value
    assert pysearch.analyze(position, depth=depth).value == (-value if position.player else value)


class Written(NamedTuple):
    """A written tree as a game, for the engine."""

    node: object

    def turn(self):
        return {"max": 0, "min": 1, "chance": CHANCE, None: 0}.get(self.node.kind, self.node.kind)

    def moves(self):
        return range(len(self.node.children))

    def odds(self):
        return [float(child.odds) for child in self.node.children]

    def play(self, move):
        return type(self)(self.node.children[move])

    def result(self):
        return self.node.value


class Bounded(Written):
    def value_range(self):
        return -4, 4


@settings(max_examples=60)
@given(rich_trees(), st.sampled_from([Written, Bounded]))
def test_the_engines_expectiminimax_agrees_with_the_stepper(data, game):
    tree = with_turns(rich(["max", data]), "max")
    value = pysearch.explain(tree, range=(-4, 4)).value
    assert pysearch.analyze(game(tree), depth=9, threads=1).value == pytest.approx(value)


@settings(max_examples=60)
@given(rich_trees(partial(payoffs, total=10**6), kinds=(1, 2)))  # floats could break a tie
def test_the_engines_maxn_agrees_with_the_stepper(data):
    tree = with_turns(with_payoffs(rich([":player", 1, data])), 0)
    value = pysearch.explain(tree, sum=10**6).value
    assert pysearch.analyze(Written(tree), depth=9, threads=1).value == pytest.approx(value[0])


@pytest.mark.parametrize("depth", [1, 2, 3, 4])
@pytest.mark.parametrize("position", [Coin((0, 0)), Coin((1, 3)), Coin((0, 1, 2))])
def test_a_games_tree_with_chance_agrees_with_the_engine(position, depth):
    value = pysearch.explain(position, depth=depth).value
    own = value[0] if isinstance(value, tuple) else value
    assert pysearch.analyze(position, depth=depth).value == pytest.approx(own)
    assert pysearch.CHANCE == CHANCE
