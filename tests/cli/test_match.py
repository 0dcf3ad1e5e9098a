import io
import sys

import pytest

from tests.cli.playing import NIM, records, run

PLAYERS = """
def winning(position):
    assert isinstance(position, Nim)
    return f"take {position.stones % 4 or 1}"

def guess(position):
    return (1 if position.stones % 4 else -1) * (-1 if position.player else 1)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    (tmp_path / "heap.py").write_text(NIM.replace("= 7", "= 31") + PLAYERS)
    return tmp_path


def test_the_score_is_one_line_and_a_small_game_is_not_compiled():
    done = run("match", "tictactoe", "-a", "depth=9", "-b", "depth=9", "-g", 2, "--seed", 0)
    assert done.stdout.startswith("depth=9 against depth=9: 50.0% of 2 games (0 won, 2 drawn, 0 l")
    assert done.stderr == ""


def test_a_seed_fixes_the_random_player(folder):
    for name in "first.pgn", "second.pgn":
        run("match", "chess", "-a", "random", "-b", "random", "-g", 1, "--seed", 0, "-o", name)
    assert (folder / "first.pgn").read_text() == (folder / "second.pgn").read_text()


@pytest.mark.parametrize("player", ["heap.py:winning", "depth=1, estimate=heap.py:guess"])
def test_players_from_a_file(player):
    [record] = records(
        run("match", "heap.py:Nim", "-a", player, "-b", "random", "-g", 6, "--seed", 0, "--json")
    )
    assert (record["games"], record["a"]) == (6, player)
    assert record["wins"] >= 5


def test_chess_games_are_added_to_a_pgn_file(folder):
    read_game = pytest.importorskip("chess.pgn").read_game
    arguments = "match", "chess", "k7/8/1K6/8/8/8/8/1R6 w", "-a", "random", "-b", "random"
    for _ in range(2):
        assert run(*arguments, "-g", 2, "-o", "games.pgn").exit_code == 0
    text = io.StringIO((folder / "games.pgn").read_text())
    games = [*iter(lambda: read_game(text), None)]
    assert len(games) == 4
    for game in games:
        assert game.end().board().result(claim_draw=True) == game.headers["Result"] != "*"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("tictactoe -a deep", "-a 'deep' is no player"),
        ("tictactoe -b depth=2,depth=3", "is no player"),
        ("tictactoe -a depth=0", "-a depth: 0 is not in the range"),
        ("tictactoe -a seconds=nan", "seconds must be"),
        ("tictactoe -a estimate=guess", "should name a function"),
        ("tictactoe -a heap.py:absent", "it has heap.py:Nim"),
        ("tictactoe -a heap.py:winning -g 2 --seed 0", "heap.py:24: AssertionError"),
        ("tictactoe XXX/OO./...", "the game is over"),
        ("tictactoe -o games.pgn", "for chess alone"),
        ("chess -o heap.py", "holds code"),
        ("chess -o notes.txt", "holds no PGN"),
    ],
)
def test_mistakes(folder, arguments, message):
    (folder / "notes.txt").write_text("my notes")
    done = run("match", *arguments.split())
    assert (done.exit_code, done.stdout) == (2, "")
    assert message in done.stderr
    assert (folder / "notes.txt").read_text() == "my notes"
