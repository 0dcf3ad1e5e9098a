"""The rules against published counts, and move list for move list against OpenSpiel."""

from xml.etree import ElementTree

import pytest

from pysearch.games import Checkers, Chess, Gomoku, Othello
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
