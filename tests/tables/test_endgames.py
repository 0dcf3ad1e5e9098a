"""The games that number their endgames."""

from pathlib import Path
from random import Random

import pytest

import pysearch
from examples import kalah, kalah_endgames
from pysearch.engine.tables.making import needed
from pysearch.games import Checkers, Chess
from tests.tables.loops import LAYER, Layers

GAVIOTA = Path("/usr/share/gaviotatb/gtb4")


def ending(piece):
    return Chess.of({"e1": "K", "e8": "k", "a2": piece})


def some_positions(table, count):
    start, random = table.start, Random(0)
    indices = random.sample(range(start.endgame_size(table.endgame)), count)
    return filter(None, (start.endgame_position(table.endgame, index) for index in indices))


@pytest.mark.parametrize(("piece", "moves"), [("Q", 10), ("R", 16), ("P", 28)])
def test_the_longest_mates(piece, moves):
    table = pysearch.tabulate(ending(piece))
    position = table.longest_win()
    line = table.line(position)
    assert table[position].plies == len(line) == 2 * moves - 1
    for move in line:
        position = position.play(move)
    assert position.over() and position.result() == 1


@pytest.mark.parametrize("piece", "QRPqp")
def test_three_men_against_gaviota(piece):
    """The benchmarks compare every position."""
    chess, gaviota = pytest.importorskip("chess"), pytest.importorskip("chess.gaviota")
    if not GAVIOTA.is_dir():
        pytest.skip("Debian's gaviotatb is not installed")
    table = pysearch.tabulate(ending(piece))
    with gaviota.open_tablebase(str(GAVIOTA)) as reference:
        for position in some_positions(table, 500):
            board = chess.Board(position.fen())
            board = board.mirror() if piece.islower() else board
            value, plies, _ = table[Chess.parse(board.fen())]
            assert value * (plies or 0) == reference.probe_dtm(board), board.fen()


def test_a_built_endgame_serves_later_engines_and_searches_that_reach_it(cache_folder):
    assert pysearch.Engine().solve(Chess.parse("8/8/8/8/8/2k5/1R6/K7 w")).plies == 31
    assert len([*cache_folder.iterdir()]) == 1
    later, before = pysearch.Engine(), Chess.parse("8/8/8/8/8/2k5/1n5R/K7 w")
    assert later.prepare(before)
    assert later.analyze(before, seconds=0.5).plies[before.move("Rxb2")] == 33
    analysis = later.analyze(before.play(before.move("Rxb2")))
    assert (analysis.exact, analysis.nodes, len(analysis.line)) == (True, 0, 32)


def test_a_mate_that_search_finds_needs_no_table():
    position = Chess.parse("f3 e5 g4")
    assert pysearch.Engine(memory=1 << 20).solve(position)[:3] == (1, position.move("Qh4"), 1)


@pytest.mark.parametrize(
    "start",
    [
        *map(Chess.parse, ["4k3/1p6/8/8/8/8/P7/4K3 w", "4k3/8/8/8/pP6/8/8/4K3 b - b3"]),
        *map(Chess.parse, ["4k3/r7/8/8/8/8/7R/4K3 w", "4k3/8/8/8/8/8/NN6/4K3 b"]),
        Checkers.parse("B:W30,29:B1,2"),
        kalah_endgames.Kalah((1, 0, 2, 0, 1, 0, 0, 1, 1, 0, 1, 1)),
        Layers(1, 2 * LAYER),
    ],
    ids=lambda start: f"{type(start).__name__} {start.endgame()}",
)
def test_the_hooks_pass_their_check(start):
    assert needed(start) and pysearch.check_game(start, 2, 0.3) == []


@pytest.mark.parametrize(
    ("hook", "wrong"),
    [
        ("endgame_size", lambda self, endgame: 3),
        ("endgame_position", lambda self, endgame, index: None),
        ("smaller_endgames", lambda self, endgame: []),
        ("predecessors", lambda self: []),
    ],
)
def test_a_wrong_hook_is_found(hook, wrong, monkeypatch):
    monkeypatch.setattr(Layers, hook, wrong, raising=False)
    monkeypatch.delattr(Layers, "_pysearch_compiled")
    assert hook in " ".join(map(str, pysearch.check_game(Layers(1, 2 * LAYER + 1), 10)))


def test_checkers_numbered_is_checkers_listed():
    class Listed(Checkers):
        def play(self, move):
            return Listed(*Checkers.play(self, move)[:4])

    start = Checkers.parse("B:W30:B1,6")
    numbered, listed = pysearch.tabulate(start), pysearch.tabulate(Listed(*start))
    assert listed.listing  # as it has rules of its own
    for position in map(listed.position, range(0, len(listed), 200)):
        assert numbered[Checkers(*position)][:2] == listed[position][:2]


def test_kalah_by_table_is_kalah_by_search():
    table = pysearch.tabulate(kalah_endgames.Kalah((1, 0, 1, 0, 0, 0, 0, 1, 1, 0, 1, 0), 1))
    for position in some_positions(table, 60):
        pits, lead = position.pits, -position.lead if position.player else position.lead
        plain = kalah.Kalah([*pits[:6], 9 + lead, *pits[6:], 9], position.player)
        solution = pysearch.solve(plain, interpret=True)
        assert table[position][:2] == (solution.value, solution.plies)
