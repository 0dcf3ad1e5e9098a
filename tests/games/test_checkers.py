import pytest

from pysearch.games import Checkers, IllegalMoveError
from pysearch.games.checkers.squares import squares
from tests.games.referees import random_game


def names(text):
    position = Checkers.parse(text)
    return sorted(map(position.name, position.moves()))


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("11-15 22-18", ["15x22"]),
        ("B:W6,15,24:B1", ["1x10x19x28"]),
        ("B:W26,27:B22", ["22x31"]),  # crowning ends the move
        ("B:W26,27:BK22", ["22x31x24"]),
        ("B:W6,7,14,15:BK2", ["2x11x18x9x2", "2x9x18x11x2"]),
        ("W:W5:B1", []),
    ],
)
def test_captures(text, moves):
    assert names(text) == moves


def test_a_king_that_jumps_in_a_ring_stays_a_king():
    assert Checkers.parse("B:W6,7,14,15,32:BK2 2x9x18x2").fen() == "W:W32:BK2"


def test_forty_moves_each_by_kings_draw():
    there_and_back = "1-5 32-28 5-1 28-32 "
    assert not Checkers.parse("B:WK32:BK1 " + there_and_back * 19 + "1-5 32-28 5-1").over()
    end = Checkers.parse("B:WK32:BK1 " + there_and_back * 20)
    assert (end.moves(), end.result()) == ([], 0)


@pytest.mark.parametrize(
    "text",
    [
        "11-15,22-18,15x22,25x18",
        "1. 11-15 22-18 {the Single Corner} 2. 15-22 25:18 *",
        "B:W18,21,23,24,26-32:B1-10,12",
        "b:b1-10,12:w18, 21, 23, 24,26-32.",
        "W:W21,23-32:B1-10,12,22, 25-18",
        '[Event "?"]\n[FEN "W:W21,23-32:B1-10,12,22:H0:F2"]\n2... 25x18 1-0',
    ],
)
def test_positions_as_people_write_them(text):
    black, white = squares(*range(1, 11), 12), squares(18, 21, 23, 24, *range(26, 33))
    assert Checkers.parse(text) == Checkers.of(black, white, 0, 0)


def test_a_fen_is_read_back():
    for position, _ in random_game(Checkers(), 2):
        assert Checkers.parse(position.fen()) == position._replace(clock=0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("11-18", "the legal moves are "),
        ("11-15 22-18 9-13", "a capture must be made"),
        ("B:W6,15,24:B1 1x10", "and finished: the legal moves are 1x10x19x28"),
        ("B:W6,7,14,15:BK2 2x2", "it could be"),
        ("c3", "written as its squares"),
        ("B:W33:B1", "1 to 32, not 33"),
        ("B:W9:B9", "both sides have a piece on square 9"),
        ("B:W2:B9", "write K2"),
        ("B:W20", "a FEN is"),
        ("B:W:B1", "has no pieces"),
    ],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(IllegalMoveError, match=message):
        Checkers.parse(text)
