from random import Random
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysearch.games import Connect4, IllegalMoveError, TicTacToe
from pysearch.games.notation import COLUMNS, NAMES, SQUARES


class Menu(NamedTuple):
    """A game in which the same moves are always legal."""

    choices: tuple

    def moves(self):
        return self.choices

    def play(self, move):
        return self


@pytest.mark.parametrize(
    "text", ["4453", " 4453 ", "4,4,5,3", "4, 4, 5, 3", "4453,", "4,4 ,5,3,\n"]
)
def test_ways_to_write_columns(text):
    assert COLUMNS.read(Connect4(), text)[1] == [4, 4, 5, 3]
    assert Connect4.parse(text) == Connect4().play(4).play(4).play(5).play(3)


@pytest.mark.parametrize("text", ["b2,a1", "b2, a1", "B2,A1", " b2 a1 ", "b2 , a1,", "b2,\xa0a1"])
def test_ways_to_write_squares(text):
    assert TicTacToe.parse(text) == TicTacToe(3, 1 << 9, 1)


@pytest.mark.parametrize(
    ("game", "text", "offset", "message"),
    [
        (Connect4, "448", 2, "move 3, '8', is illegal: the columns are 1 to 7"),
        (Connect4, "0", 0, "move 1, '0', is illegal: the columns are 1 to 7"),
        (Connect4, "44 53", 2, "move 3, ' ', is illegal: the columns are 1 to 7"),
        (Connect4, "4453,2", 0, "move 1, '4453', is illegal: a move is one column, from 1 to 7"),
        (Connect4, "4٤", 1, "move 2, '٤', is illegal: the columns are 1 to 7"),
        (Connect4, "4444444", 6, "move 7, '4', is illegal: column 4 is full"),
        (Connect4, "12121212", 7, "move 8, '2', is illegal: the game is already over"),
        (Connect4, "121212134", 7, "move 8, '3', is illegal: the game is already over"),
        (TicTacToe, "b2, b2", 4, "move 2, 'b2', is illegal: b2 is already taken"),
        (TicTacToe, "b2,d1", 3, "move 2, 'd1', is illegal: the squares are a1 to c3"),
        (TicTacToe, "a4", 0, "move 1, 'a4', is illegal: the squares are a1 to c3"),
        (TicTacToe, "b2,,a1", 3, "move 2, '', is illegal: the squares are a1 to c3"),
        (TicTacToe, "\x1b[2J", 0, r"move 1, '\x1b[2J', is illegal: the squares are a1 to c3"),
        (TicTacToe, "a1,b1,a2,b2,a3,c3", 15, "move 6, 'c3', is illegal: the game is already over"),
    ],
)
def test_an_illegal_move_is_named_with_the_reason(game, text, offset, message):
    with pytest.raises(IllegalMoveError) as raised:
        game.parse(text)
    assert (str(raised.value), raised.value.offset) == (message, offset)


@pytest.mark.parametrize(
    ("choices", "text", "moves"),
    [
        (((0, 1), (1, 1)), "(0, 1),(1,1), 0,1", [(0, 1), (1, 1), (0, 1)]),
        (("1,2", "2,1"), "1,2,2,1", ["1,2", "2,1"]),
        (("A1 A2", "B1 B2"), "a1 a2, B1B2", ["A1 A2", "B1 B2"]),
        (("bxc3", "Bxc3"), "Bxc3,bxc3", ["Bxc3", "bxc3"]),
        ((1, 12), "12,1", [12, 1]),
    ],
)
def test_any_games_moves_are_read_by_their_names(choices, text, moves):
    assert NAMES.read(Menu(choices), text)[1] == moves
    assert NAMES.read(Menu(choices), NAMES.write(moves))[1] == moves


def test_a_name_that_fits_two_moves_is_refused():
    with pytest.raises(IllegalMoveError, match="the legal moves are bxc3, Bxc3"):
        NAMES.read(Menu(("bxc3", "Bxc3")), "BXC3")


def test_two_numbers_are_not_run_together():
    with pytest.raises(IllegalMoveError):
        NAMES.read(Menu((1, 10)), "1 0")


GAMES = [(Connect4(), COLUMNS), (TicTacToe(7), SQUARES), (TicTacToe(4), NAMES)]


@pytest.mark.parametrize(("start", "notation"), GAMES)
@given(seed=st.integers(0))
def test_what_is_written_reads_back(start, notation, seed):
    position, moves, random = start, [], Random(seed)
    while position.moves() and random.random() < 0.97:
        moves.append(random.choice(position.moves()))
        position = position.play(moves[-1])
    assert notation.read(start, notation.write(moves)) == (position, moves)


@pytest.mark.parametrize(("start", "notation"), GAMES)
@given(text=st.text() | st.text("abh01478, \n"))
def test_any_text_is_read_or_refused_in_one_printable_line(start, notation, text):
    try:
        position, moves = notation.read(start, text)
    except IllegalMoveError as error:
        assert str(error).isprintable()
        assert 0 <= error.offset < len(text)
    else:
        assert notation.read(start, notation.write(moves))[0] == position


@pytest.mark.parametrize(
    "text",
    [
        "X.O/.X./...",
        "x-o -x- ---",
        "X|_|O\n_|X|_\n_|_|_",
        "X.O,.X.,...",
        "3 X . O\n2 . X .\n1 . . .\n  a b c",
        "X../.../... c3,b2",
    ],
)
def test_a_typed_board(text):
    assert TicTacToe.parse(text) == TicTacToe.parse("a3,c3,b2")


def test_a_typed_board_tells_its_size():
    assert TicTacToe.parse("..../..../..../X... d4") == TicTacToe.parse("a1,d4", 4)


@pytest.mark.parametrize(
    ("text", "size", "message"),
    [
        ("X.O/.X./..", 3, "9 squares, each X, O or a dot, and this has 8"),
        ("X.O/.X./...", 4, "16 squares"),
        ("XX./.X./..O", 3, "X has 3 and O has 1"),
        ("XXX/OO./..O", 3, "went on after X had filled a line"),
        ("XXO/XO./O.X", 3, "went on after O had filled a line"),
    ],
)
def test_an_impossible_board(text, size, message):
    with pytest.raises(IllegalMoveError, match=message):
        TicTacToe.parse(text, size)
