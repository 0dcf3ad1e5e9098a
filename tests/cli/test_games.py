"""A user's own game as GAME."""

import re
import sys
from pathlib import Path

import pytest

from tests.cli.playing import NIM, records, run

HY_NIM = """
(import dataclasses [dataclass])
(defclass [(dataclass :frozen True)] Nim []
  #^ int stones
  #^ int player
  (defn turn [self] self.player)
  (defn moves [self] (lfor n [1 2 3] :if (<= n self.stones) n))
  (defn play [self n] (Nim (- self.stones n) (- 1 self.player)))
  (defn result [self] (if self.player 1 -1)))
(defn new-game [] (Nim 7 0))
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    (tmp_path / "heap.py").write_text(NIM)
    return tmp_path


def test_it_is_played_through_str():
    output = run("play", "heap.py:Nim", input="take 9\nTAKE 1\ntake 1\n").stdout
    assert "heap: ooooooo\n" in output
    assert "the legal moves are take 1, take 2, take 3" in output
    assert output.endswith("Player 1 wins.\nPosition: take 1,take 2,take 1,take 3\n")


def test_a_position_that_starts_with_a_dash_can_be_resumed(folder):
    (folder / "dash.py").write_text(NIM.replace("take ", "-"))
    output = run("play", "dash.py:Nim", "-2", input="-1\n").stdout
    assert "To resume: pysearch play dash.py:Nim -2 -- -1\n" in output
    assert run("play", "dash.py:Nim", "-2", "--", "-1", input="-2\n").stdout.endswith(": -1,-2\n")


def test_it_is_analysed_and_solved():
    assert records(run("analyze", "heap.py:Nim", "take 1", "--json"))[0]["best"] == ["take 2"]
    done = run("solve", "heap.py:Nim", "--file", "-", "--json", input="take 3\ntake 3 -1 # lost\n")
    assert [(r["position"], r["outcome"]) for r in records(done)] == [("take 3", "loss")] * 2


def test_it_may_be_written_in_hy(folder):
    (folder / "heap.hy").write_text(HY_NIM)
    assert records(run("solve", "heap.hy:new-game", "--json"))[0]["move"] == "3"


def test_it_may_import_its_neighbours_and_share_a_name_with_another_module(folder):
    (folder / "random.py").write_text("from heap import Nim\ndef start(): return Nim(4)")
    assert records(run("solve", "random.py:start", "--json"))[0]["outcome"] == "loss"
    assert hasattr(sys.modules["random"], "shuffle")


@pytest.mark.parametrize("command", ["play -0", "analyze", "solve"])
@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        (NIM, "absent.py:Nim", "absent.py: No such file"),
        (NIM, "bad.py", "it has bad.py:Nim"),
        (NIM, "bad.py:nim", "it has bad.py:Nim"),
        ("def f(n): ...", "bad.py:f", "without arguments"),
        ("def f(): return 3", "bad.py:f", "no turn() method"),
        ("x = 1\ndef f(:", "bad.py:f", "bad.py:2:7: "),
        ("x = 1\nimport absent", "bad.py:f", "bad.py:2: ModuleNotFoundError"),
        (NIM.replace("1 if self.player", "1 / 0 if True"), "bad.py:Nim", "bad.py:18: ZeroDivision"),
        ("(setv x 1)\n(defn f [", "bad.hy:f", "bad.hy:2:"),
    ],
)
def test_a_fault_is_one_line_that_says_where(folder, command, source, name, message):
    (folder / ("bad.hy" if ".hy" in name else "bad.py")).write_text(source)
    done = run(*command.split(), name)
    assert (done.exit_code, done.stderr.count("\n")) == (2, 1)
    assert message in done.stderr


EXAMPLES = Path(__file__).parents[2] / "examples"


def test_dice_are_rolled_and_shown_and_a_seed_fixes_them():
    def game(seed):
        arguments = f"{EXAMPLES}/pig.py:Pig", "-2", "--seed", seed
        return run("play", *arguments, input="roll\nundo\nroll\n" + "roll\n" * 8).stdout

    rolls = re.findall(r"Chance gives (\d)\.", game(1))
    assert len(rolls) == 10
    assert rolls[0] == rolls[1]
    assert game(1) == game(1) != game(2)


def test_a_chance_node_is_analysed_for_player_0():
    arguments = "analyze", f"{EXAMPLES}/pig.py:Pig", "roll", "-d", 2
    [record] = records(run(*arguments, "--json"))
    assert (record["move"], record["method"]) == (None, "expectiminimax")
    assert record["value"] == pytest.approx(sum(record["values"].values()) / 6)
    assert "These are for Player 0" in run(*arguments).stdout


def test_any_mix_of_people_and_computers(folder):
    three = NIM.replace("1 - self.player", "(self.player + 1) % 3").replace(
        "1 if self.player else -1", "tuple(int((p + 1) % 3 == self.player) for p in range(3))"
    )
    (folder / "three.py").write_text(three)
    people = "--human", 0, "--human", "player 2"
    output = run("play", "three.py:Nim", *people, input="take 3\n").stdout
    assert re.search(
        "Player 0 to move: take 3\nPlayer 1 plays take ..*Player 2 to move", output, re.S
    )
    assert "three.py:Nim --human 0 --human 2 'take 3,take" in output
    output = run("play", "three.py:Nim", "-2", input="take 3\ntake 3\ntake 1\n").stdout
    assert "Player 2 wins. The payoffs are 0, 0, 1." in output
    assert "names no side" in run("play", "three.py:Nim", "--human", 3).stderr


def test_monte_carlo_analysis_shows_visits(folder):
    (folder / "long.py").write_text(NIM.replace("= 7", "= 40"))
    arguments = "analyze", "long.py:Nim", "--simulations", 60, "--seed", 1, "-n", 1
    [record] = records(run(*arguments, "--json"))
    assert (record["method"], sum(record["visits"].values())) == ("mcts", 60)
    assert re.search(r"\d visits  take \d.*Monte Carlo, ", run(*arguments).stdout, re.S)


def test_a_file_without_its_suffix_gets_a_hint():
    assert "did you mean heap.py:Nim?" in run("play", "heap:Nim").stderr


def test_a_game_that_repetition_has_drawn_or_could_draw_is_not_called_won():
    mate_in_one, round_trip = "k7/8/1K6/8/8/8/8/7R w", " Rh2 Kb8 Rh1 Ka8"
    [drawn] = records(run("analyze", "chess", mate_in_one + 2 * round_trip, "--json"))
    assert (drawn["move"], drawn["value"], drawn["exact"]) == (None, 0, True)
    assert "is drawn by repetition" in run("solve", "chess", mate_in_one + 2 * round_trip).stderr
    assert "could draw" in run("solve", "chess", mate_in_one + round_trip + " Rh2 Kb8").stderr
    assert "win in 1 ply" in run("solve", "chess", mate_in_one + round_trip).stdout


def test_a_spreadsheets_empty_row_is_not_the_first_position():
    done = run("solve", "tictactoe", "-f", "-", input="b2,b1\n,,\n; ;\n")
    assert (done.exit_code, len(done.stdout.splitlines())) == (0, 1)
