import subprocess
import sys

import pytest

import pysearch
from pysearch.adapters import from_chess
from pysearch.engine import GameError
from pysearch.games import Chess
from pysearch.games.chess.notation import uci
from tests.games.referees import random_game

chess = pytest.importorskip("chess")


def test_it_agrees_with_the_built_in_game():
    adapted = from_chess(chess.Board())
    for position, move in random_game(Chess(), 7):
        assert sorted(map(str, adapted.moves())) == sorted(map(uci, position.moves()))
        assert (adapted.turn(), adapted.over()) == (position.turn(), position.over())
        if move is None:
            assert adapted.result() == position.result()
        else:
            adapted = adapted.play(chess.Move.from_uci(uci(move)))


def test_a_mate_is_found_and_the_board_is_left_alone():
    board = chess.Board()
    for move in "f3", "e5", "g4":
        board.push_san(move)
    before = board.copy()
    assert pysearch.best_move(from_chess(board), 2) == board.parse_san("Qh4#")
    assert (board, board.move_stack) == (before, before.move_stack)


def test_captures_are_followed_past_the_horizon():
    board = chess.Board("4k3/8/2p5/3p4/8/8/6B1/4K3 w - - 0 1")
    values = pysearch.analyze(from_chess(board), 1).values
    assert values[board.parse_san("Bxd5")] < 0 < values[board.parse_san("Kd2")]


def test_the_losing_side_uses_the_boards_history_to_draw():
    board = chess.Board("7k/8/8/8/8/8/8/KQ6 w - - 0 1")
    for move in ["Qc1", "Kg8", "Qb1", "Kh8", "Qc1", "Kg8", "Qb1"]:
        board.push_san(move)
    analysis = pysearch.analyze(from_chess(board), 1)
    assert (analysis.best, analysis.value) == ([board.parse_san("Kh8")], 0)
    assert pysearch.analyze(from_chess(chess.Board(board.fen())), 1).value < -5


def test_an_estimate_of_your_own():
    def knight_on_h3(board):
        return board.piece_type_at(chess.H3) == chess.KNIGHT

    assert str(pysearch.best_move(from_chess(chess.Board(), knight_on_h3), 1)) == "g1h3"


def test_a_variant_keeps_its_own_rules():
    board = pytest.importorskip("chess.variant").KingOfTheHillBoard("7k/8/8/8/8/2K5/8/8 w - - 0 1")
    assert str(pysearch.best_move(from_chess(board), 1)) == "c3d4"


def test_it_needs_a_board_and_never_imports_python_chess():
    with pytest.raises(GameError, match="needs a board"):
        from_chess(chess.STARTING_FEN)
    script = (
        "import sys, pysearch.adapters, pysearch.games.chess; assert 'chess' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
