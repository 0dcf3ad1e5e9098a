import pytest

from pysearch.games import IllegalMoveError, Othello
from pysearch.games.othello import PASS
from pysearch.games.othello.notation import NOTATION
from pysearch.games.symmetry import transposed, upside_down
from tests.games.referees import random_game

AFTER_F5 = "-" * 27 + "OX------XXX" + "-" * 26


def test_the_empty_squares_go_to_the_winner():
    wiped_out = Othello.parse("e6f4e3f6g5d6e7f5c5")  # the shortest game there is
    assert (wiped_out.moves(), wiped_out.empties(), wiped_out.result()) == ([], 51, 64)


def test_a_pass_is_a_move_that_a_list_may_leave_out():
    games = ([move for _, move in random_game(Othello(), seed)][:-1] for seed in range(100))
    moves = next(moves for moves in games if PASS in moves)
    written = NOTATION.write(moves)
    assert NOTATION.read(Othello(), written.replace("pass,", "").replace(",", ""))[1] == moves
    assert NOTATION.read(Othello(), written.replace("pass", "PA"))[1] == moves


@pytest.mark.parametrize(
    "text",
    [
        "f5d6",
        "1. F5 2. D6",
        f"{AFTER_F5} O d6",
        f"{AFTER_F5}O; d6",
        f"{AFTER_F5.lower().replace('-', '.')} white to move, d6",
        f"{AFTER_F5.replace('X', 'B').replace('O', 'W')} W moves d6",
        "\n".join(" ".join(AFTER_F5[at : at + 8]) for at in range(0, 64, 8)) + "\nO\nd6",
    ],
)
def test_positions_as_people_write_them(text):
    assert NOTATION.board(Othello.parse(text)) == "-" * 27 + "OX------OXX-----O" + "-" * 20 + " X"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a1", "it turns no disc; the legal moves are d3, c4, f5, e6"),
        ("d4", "d4 is already taken"),
        ("f5 pass", "only a player with no move may pass"),
        ("f55", "the squares are a1 to h8"),
        (AFTER_F5, "64 squares"),
        (f"{AFTER_F5[1:]} O", "64 squares"),
        (f"{AFTER_F5}X O", "64 squares"),
    ],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(IllegalMoveError, match=message):
        Othello.parse(text)


def test_the_estimate_is_the_same_from_every_side():
    for position, _ in random_game(Othello(), 0):
        for turn in transposed, upside_down:
            turned = Othello.of(turn(position.mine), turn(position.theirs), 0)
            assert turned.estimate() == position.estimate() * (1 - 2 * position.player)


def test_the_bounds_hold():
    def value(position):
        if position.over():
            return position.result() * (1 - 2 * position.player)
        return max(-value(position.play(move)) for move in position.moves())

    tight = 0
    for seed in range(60):
        for position, _ in [*random_game(Othello(), seed)][-7:-1]:
            (worst, _), (best, _) = position.bounds()
            assert worst <= value(position) <= best
            tight += best - worst < 64
    assert tight > 200
