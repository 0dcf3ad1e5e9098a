"""The rules against published counts, and move list for move list against OpenSpiel."""

from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pysearch
from pysearch.games import Checkers, Chess, Gomoku, IllegalMoveError, Othello
from tests.compiler.calling import compile_function
from tests.games.referees import actions, perft, random_game, whole_turns


@pytest.mark.parametrize(
    ("game", "counts"),
    [
        (Othello, [4, 12, 56, 244, 1396, 8200, 55092]),
        (Checkers, [7, 49, 302, 1469, 7361, 36768, 179740]),
        (Chess, [20, 400, 8902, 197281]),
        (Gomoku, [225, 225 * 224]),
    ],
)
def test_perft(game, counts):
    assert [perft(game(), depth + 1) for depth in range(len(counts))] == counts


@pytest.mark.parametrize(
    ("game", "counts"),
    [
        (Othello, {8: 390_216, 9: 3_005_288}),
        (Checkers, {8: 845_931, 9: 3_963_680, 10: 18_391_564}),
    ],
)
def test_deeper_perft_as_machine_code(game, counts):
    count = compile_function(perft, [(game(), 3)])
    for depth, total in counts.items():
        starts = [game()]
        for _ in range(depth - 5):  # so that each call's positions fit in memory
            starts = [start.play(move) for start in starts for move in start.moves()]
        assert sum(count(start, 5) for start in starts) == total


@pytest.mark.parametrize(
    "position",
    [Othello(), Checkers(), Chess(), Gomoku(), Checkers.parse("B:WK18,K30,21:BK1,K2,K7,5")],
    ids=lambda position: type(position).__name__,
)
def test_the_hooks_keep_their_promises(position):
    assert pysearch.check_game(position, games=3, seconds=1) == []


@pytest.mark.parametrize(("game", "games"), [(Othello, 60), (Checkers, 100), (Gomoku, 30)])
def test_random_games_agree_with_openspiel(game, games):
    rules, finished = pytest.importorskip("pyspiel").load_game(game.__name__.lower()), 0
    for seed in range(games):
        state = rules.new_initial_state()
        for position, move in random_game(game(), seed):
            if game is Checkers and state.is_terminal() and not any(state.returns()):
                break  # OpenSpiel draws after 40 plies without a capture
            assert position.over() == state.is_terminal() == (move is None)
            if move is None:
                assert (position.result() > 0) - (position.result() < 0) == state.returns()[0]
                finished += 1
                break
            assert position.turn() == state.current_player()
            if game is Checkers:
                turns = sorted(actions(state, each) for each in position.moves())
                assert turns == sorted(whole_turns(state))
            else:
                assert position.moves() == state.legal_actions()
            for action in actions(state, move):
                state.apply_action(action)
    assert finished > games / 2


@pytest.mark.parametrize("game", [Othello, Checkers, Chess, Gomoku])
def test_names_and_keys_tell_moves_and_positions_apart(game):
    seen = {}
    for seed in range(4):
        names = []
        for position, move in random_game(game(), seed):
            if move is not None:
                names.append(position.name(move))
                assert position.move(names[-1]) == move
                assert seen.setdefault(position.key(), str(position)) == str(position)
                assert set(getattr(position, "noisy_moves", list)()) <= set(position.moves())
        assert game.parse(" ".join(names)) == game.parse(",".join(names)) == position


@pytest.mark.parametrize(
    ("position", "title", "stones"),
    [
        (Othello.parse("f5"), "White to move", 5 + 3),  # and a dot for each move
        (Checkers.parse("W:W:B1,K9"), "Black wins", 2 + 1),  # and a ring for the king
        (Chess.parse("f3 e5 g4 Qh4"), "Black wins", 0),
        (Gomoku.parse("h8 i9"), "Black to move", 2),
    ],
)
def test_a_position_draws_itself_in_a_notebook(position, title, stones):
    picture = ElementTree.fromstring(position._repr_svg_())
    assert picture.find("{*}title").text == title
    assert len(picture.findall("{*}circle")) == stones


PIECES = [
    *[
        "e4",
        "Nf3",
        "O-O",
        "f5",
        "d6",
        "pass",
        "h8",
        "11-15",
        "22x15",
        "B:",
        ":W",
        ":B",
        "K",
        "1.",
        "1-0",
        "*",
        "w",
        "b",
        "X",
        "O",
        "-",
        "/",
        "8",
        "0",
        "99",
        "(",
        ")",
        "{",
        "}",
        ",",
        ";",
        "$",
    ],
    *(" ", "\n", '[FEN "', '"]', "k7/8/8/8/8/8/P7/K7", "-" * 32, "\x1b", "²", "٣", "İ", "ſ", "K"),
]


@pytest.mark.parametrize("game", [Othello, Checkers, Chess, Gomoku])
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_read_or_refused_in_one_printable_line(game, text):
    try:
        assert isinstance(game.parse(text), game)
    except IllegalMoveError as error:
        assert str(error).isprintable()
        assert 0 <= error.offset <= len(text)
