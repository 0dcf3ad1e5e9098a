import json
import random
import runpy
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from examples import kalah_solver
from pysearch import analyze, best_move, check_game, solve

EXAMPLES = Path(__file__).parents[2] / "examples"
Kalah = runpy.run_path(str(EXAMPLES / "kalah.py"))["Kalah"]


def sow(board, player, move, needs_prey=True):
    """Kalah on a list: player 0's pits and store, then player 1's. Gives the next player."""
    pit, store = 7 * player + move - 1, 7 * player + 6
    hand, board[pit] = board[pit], 0
    while hand:
        pit = (pit + 1) % 14
        if pit != (store + 7) % 14:
            board[pit], hand = board[pit] + 1, hand - 1
    if store - 6 <= pit < store and board[pit] == 1 and (board[12 - pit] or not needs_prey):
        board[store] += 1 + board[12 - pit]
        board[pit] = board[12 - pit] = 0
    return player if pit == store else 1 - player


@given(st.randoms())
def test_kalah_keeps_the_rules(chance):
    position, board, player = Kalah(), [4, 4, 4, 4, 4, 4, 0] * 2, 0
    while any(board[:6]) and any(board[7:13]):
        assert position.turn() == player
        assert position.moves() == [m for m in range(1, 7) if board[7 * player + m - 1]]
        move = chance.choice(position.moves())
        position, player = position.play(move), sow(board, player, move)
    assert position.moves() == []
    assert position.result() == sum(board[:7]) - sum(board[7:])


def test_kalah_compiles_to_the_same_game():
    assert analyze(Kalah(), 7).values == analyze(Kalah(), 7, interpret=True).values
    assert check_game(Kalah(), 5) == []


@given(st.randoms())
def test_the_solvers_kalah_keeps_irvings_rules(chance):
    position, board, player = kalah_solver.Kalah(), [4, 4, 4, 4, 4, 4, 0] * 2, 0
    while any(board[:6]) and any(board[7:13]):
        assert position.turn() == player
        assert position.moves() == [m for m in range(1, 7) if board[7 * player + m - 1]]
        move = chance.choice(position.moves())
        position, player = position.play(move), sow(board, player, move, needs_prey=False)
    assert position.result() == sum(board[:7]) - sum(board[7:])


@pytest.mark.parametrize(("seeds", "value"), [(1, 2), (2, 10)])
def test_the_solvers_kalah_has_irvings_values(seeds, value):
    start = kalah_solver.Kalah(seeds * kalah_solver.ONES, seeds * kalah_solver.ONES)
    assert solve(start, plies=False).value == value
    assert check_game(start, 5) == []


def test_the_manual_shows_this_kalah():
    _, code = (EXAMPLES / "kalah.py").read_text(encoding="utf-8").split("\n\n", 1)
    assert code in (EXAMPLES.parent / "docs/programmers.md").read_text(encoding="utf-8")


def wins_against_chance(start, depth, games=10):
    wins = 0
    for seed in range(games):
        position, chance, us = start, random.Random(seed), seed % 2
        while moves := position.moves():
            ours = position.turn() == us
            move = best_move(position, depth, seed=seed) if ours else chance.choice(moves)
            position = position.play(move)
        wins += position.result() < 0 if us else position.result() > 0
    return wins


def test_kalah_beats_chance():
    assert wins_against_chance(Kalah(), 8) == 10


@pytest.mark.parametrize(("name", "depth"), [("chess", 2), ("checkers", 6), ("othello", 4)])
def test_a_piece_count_beats_chance(name, depth):
    pytest.importorskip("pyspiel")
    start = runpy.run_path(str(EXAMPLES / "spiel.py"))[name]()
    assert start.estimate() == 0
    assert wins_against_chance(start, depth) >= 9


@pytest.mark.parametrize(
    ("name", "move"), [("chess", "e4"), ("checkers", "a3b4"), ("othello", "d3")]
)
def test_the_command_plays_openspiels_games(cli, name, move):
    pytest.importorskip("pyspiel")
    done = cli("play", f"{EXAMPLES}/spiel.py:{name}", "--depth", 2, input=f"{move}\nquit\n")
    assert done.returncode == 0, done.stderr
    assert f"{move}," in done.stdout.splitlines()[-1]


def test_a_game_in_hy(cli):
    @cache
    def lead(row):
        return max(row[0] - lead(row[1:]), row[-1] - lead(row[:-1])) if row else 0

    import hy

    start = hy.importer.runhy.run_path(str(EXAMPLES / "coins.hy"))["Coins"]()
    assert solve(start).value == lead(start.row) > 0
    assert check_game(start, 10) == []
    done = cli("solve", f"{EXAMPLES}/coins.hy:Coins", "--json")
    assert json.loads(done.stdout)["outcome"] == "win"
