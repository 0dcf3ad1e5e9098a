"""Saved tables, in Python and from the command line."""

import json
from dataclasses import dataclass
from pathlib import Path

import pytest

import pysearch
from examples.pig import Pig
from pysearch.engine import TableError
from pysearch.games import Chess
from tests.tables.loops import LAYER, Layers, Loop, MuTorere, fixed_point, reachable

STORED = Path(__file__).parents[2] / "fixtures/tables"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "saved.table"


@pytest.mark.parametrize("start", [MuTorere(), Loop(4, 90), Layers(1, 2 * LAYER), Pig(5)], ids=repr)
def test_a_table_opens_as_it_was_saved(start, path):
    made = pysearch.tabulate(start)
    made.save(path)
    opened = pysearch.open_table(path, start)
    assert (len(opened), opened.counts()) == (len(made), made.counts())
    assert all(opened[position] == made[position] for position in reachable(start))
    assert Loop(5, 90) not in opened and [*path.parent.glob(".*")] == []


class Logged:
    """Its key leaves out the moves so far, and its own equality hides its contents."""

    def __init__(self, loop, log=()):
        self.loop, self.log = loop, log

    def turn(self):
        return self.loop.turn()

    def moves(self):
        return self.loop.moves()

    def result(self):
        return self.loop.result()

    def play(self, move):
        return Logged(self.loop.play(move), (*self.log, move))

    def key(self):
        return self.loop

    def __eq__(self, other):
        return (self.loop, self.log) == (other.loop, other.log)

    def __hash__(self):
        return hash(self.log)


def test_a_key_is_enough_however_the_end_is_reached(path):
    start = Loop(4, 90)
    made = pysearch.tabulate(Logged(start), interpret=True)
    made.save(path)
    for table in made, pysearch.open_table(path, Logged(start)):
        for loop, expected in fixed_point(start).items():
            assert table[Logged(loop, ("another way",))][:2] == expected


def test_files_of_the_first_format_still_open():
    table = pysearch.open_table(STORED / "mu-torere.table", MuTorere())
    assert all(table[p][:2] == expected for p, expected in fixed_point(MuTorere()).items())
    table = pysearch.open_table(STORED / "kqk.table", Chess())
    assert table[Chess.parse("8/8/8/5k2/8/8/1Q6/K7 w")][:2] == (1, 19)
    table = pysearch.open_table(STORED / "pig-5.table", Pig(5))
    assert table[Pig(5)].value == pytest.approx(pysearch.solve(Pig(5)).value)


def test_any_damage_is_refused(path):
    whole = (STORED / "mu-torere.table").read_bytes()
    places = [*range(70), *range(70, len(whole), 997)]
    flipped = (whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in places)
    for data in *flipped, *(whole[:at] for at in places), whole + b"\n":
        path.write_bytes(data)
        with pytest.raises(TableError, match=r"damaged|not a pysearch table"):
            pysearch.open_table(path, MuTorere())


def variant(**changes):
    return dataclass(frozen=True)(type("MuTorere", (MuTorere,), changes))()


@pytest.mark.parametrize(
    ("start", "message"),
    [
        (Pig(), "of MuTorere, not of Pig"),
        (MuTorere("XXXOXOOO."), "another position"),
        (variant(rules_version=2), "rules_version None, not 2"),
        (variant(moves=lambda self: MuTorere.moves(self)[:2]), "other rules"),
        (variant(result=lambda self: -MuTorere.result(self)), "other rules"),
    ],
)
def test_other_rules_are_refused(start, message):
    with pytest.raises(TableError, match=message):
        pysearch.open_table(STORED / "mu-torere.table", start)


def test_the_order_of_moves_is_no_rule():
    start = variant(moves=lambda self: MuTorere.moves(self)[::-1])
    assert pysearch.open_table(STORED / "mu-torere.table", start)[start].value == 0


def test_a_failed_save_leaves_the_old_file(path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    path.write_text("old")
    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(TableError, match="No space"):
        pysearch.tabulate(MuTorere()).save(path)
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]


def test_the_commands(cli, path):
    game = f"{Path(__file__).with_name('loops.py')}:MuTorere"
    made = json.loads(cli("tabulate", game, "0", "-o", path, "--json").stdout)
    assert (made["positions"], made["value"]) == (1180, 0)
    longest = max(plies for value, plies in fixed_point(MuTorere()).values() if value > 0)
    assert made["longest_win"]["plies"] == len(made["longest_win"]["line"]) == longest
    for command in "solve", "analyze":
        answer = json.loads(cli(command, game, "--table", path, "--json").stdout)
        assert (answer["value"], answer["nodes"]) == (0, 0)
    for command in "solve", "analyze", "play":
        refused = cli(command, "tictactoe", "--table", path)
        assert refused.returncode == 2 and "a table of MuTorere" in refused.stderr


def test_the_value_alone(cli):
    assert "to move, win, best move" in cli("solve", "tictactoe", "b2,b1", "--value-only").stdout
    answer = json.loads(cli("solve", "tictactoe", "b2,b1", "--value-only", "--json").stdout)
    assert (answer["outcome"], answer["plies"]) == ("win", None)


def test_the_memory_of_solve_bounds_its_table(cli):
    game = f"{Path(__file__).parents[2] / 'examples/pig.py'}:Pig"
    refused = cli("solve", game, "--memory", "1")
    assert refused.returncode == 2 and "memory of 1 MB" in refused.stderr
