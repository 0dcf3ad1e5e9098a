from itertools import product

import pytest

from pysearch.games import Gomoku, IllegalMoveError
from pysearch.games.gomoku.lines import windows
from tests.games.referees import random_game


def test_six_in_a_row_win_too():
    position = Gomoku.parse("a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1")
    assert (position.moves(), position.result()) == ([], 1)


def test_the_tallies_are_those_of_a_plain_count():
    for position, _ in [*random_game(Gomoku(), 5)][::12]:
        owners = {cell: position.owner(*cell) for cell in product(range(15), repeat=2)}
        fives = [
            [owners.get((x + across * step, y + up * step), "off") for step in range(5)]
            for (x, y), (across, up) in product(owners, [(1, 0), (0, 1), (1, 1), (1, -1)])
        ]
        sides = (position.turn(), position.mine), (1 - position.turn(), position.theirs)
        for (side, tally), stones in product(sides, range(1, 6)):
            held = [f for f in fives if (f.count(side), f.count(None)) == (stones, 5 - stones)]
            assert windows(tally, stones) == len(held)


@pytest.mark.parametrize(
    ("text", "noisy"),
    [
        ("a1 o15 b1 o14 c1 o13 d1 o12", ["e1"]),  # a five comes before a block
        ("a1 o15 b1 o14 c1 o13 d1", ["e1"]),
        ("h8 a1 i8 a3 j8 a15", ["g8", "k8"]),
        ("h8 g8 i8 a3 j8 a15", []),
    ],
)
def test_noisy_moves(text, noisy):
    position = Gomoku.parse(text)
    assert sorted(map(position.name, position.noisy_moves())) == noisy


def test_notation():
    assert Gomoku.parse("H8i9,o15") == Gomoku().play(112).play(128).play(224)
    for text, message in ("h8 h8", "h8 is already taken"), ("h16", "a1 to o15"), ("p1", "a1 to"):
        with pytest.raises(IllegalMoveError, match=message):
            Gomoku.parse(text)
