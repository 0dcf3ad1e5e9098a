"""Tables against slow references, and the searches that turn to them."""

import math
from collections import defaultdict
from threading import Event
from typing import NamedTuple

import pytest

import pysearch
from examples.pig import Pig
from examples.ur import Ur
from pysearch import engine
from tests.tables.loops import (
    LAYER,
    Dice,
    Layers,
    Loop,
    MuTorere,
    by_every_strategy,
    fixed_point,
    reachable,
)

MODES = pytest.mark.parametrize(
    "options", [{"interpret": True}, {"threads": 1}, {"threads": 2}], ids=str
)


def assert_right(table, start):
    for position, expected in fixed_point(start).items():
        value, plies, move = table[position]
        assert (value, plies) == expected
        if value:
            line, end = table.line(position), position
            for move in line:
                end = end.play(move)
            assert len(line) == plies
            assert end.result() == (-value if position.turn() else value)
        elif position.moves():
            assert table[position.play(move)].value == 0


@MODES
def test_random_graphs(options):
    for start in (Loop(seed, 5 + seed**2 // 2) for seed in range(20)):
        table = pysearch.tabulate(start, **options)
        assert (len(table), table.compiled) == (len(reachable(start)), "threads" in options)
        assert_right(table, start)


@MODES
def test_random_numbered_graphs(options):
    for start in (Layers(seed, 2 * LAYER + 1) for seed in range(10)):
        engine.forget()
        assert_right(pysearch.tabulate(start, **options), start)


def test_threads_agree_on_a_graph_that_outgrows_its_first_index():
    one, two = (pysearch.tabulate(Loop(1, 200_000), threads=threads) for threads in (1, 2))
    assert one.counts() == two.counts() and len(one) > 100_000
    positions = [Loop(1, 200_000, node) for node in range(300)]
    assert [p in one and one[p] for p in positions] == [p in two and two[p] for p in positions]


@MODES
def test_random_graphs_with_chance(options):
    for start in map(Dice, range(60)):
        value = pysearch.tabulate(start, **options)[start].value
        sign = -1 if start.turn() == 1 else 1
        assert sign * value == pytest.approx(by_every_strategy(start), abs=1e-7), start


@pytest.mark.parametrize(
    ("start", "chance", "error"),
    [(Pig(10), 0.7094243, 5e-8), (Pig(20), 0.6155585, 5e-8), (Ur((0, 0), (0, 0)), 0.518573, 5e-7)],
)
def test_published_chances_of_winning(start, chance, error):
    assert (pysearch.solve(start).value + 1) / 2 == pytest.approx(chance, abs=error)


def test_tic_tac_toe_has_627_unfinished_positions_but_for_symmetry():
    table = pysearch.tabulate(start := pysearch.games.TicTacToe(), interpret=True)
    assert sum(bool(table.position(node).moves()) for node in range(len(table))) == 765 - 138
    assert table[start].value == 0


def test_every_search_to_the_end_turns_to_a_table():
    for position, (value, plies) in list(fixed_point(MuTorere()).items())[::150]:
        assert pysearch.solve(position)[::2][:2] == (value, plies)
        if position.moves():
            analysis = pysearch.analyze(position, seconds=math.inf)
            assert (analysis.value, analysis.exact) == (value, True)
            assert pysearch.best_move(position, seconds=math.inf, seed=1) in analysis.best


@MODES
def test_searches_look_up_the_endgames_that_they_reach(options):
    checked = 0
    for seed in range(12):
        table = pysearch.tabulate(Layers(seed, 2 * LAYER), interpret=True)
        for start in (Layers(seed, 3 * LAYER + node) for node in range(LAYER)):
            if start.moves() and all(start.play(move) in table for move in start.moves()):
                value, plies = fixed_point(start)[start]
                solution = pysearch.solve(start, table=table, **options)
                assert (solution.value, solution.plies) == (value, plies) and solution.nodes < 99
                for depth in 1, 2:
                    analysis = pysearch.analyze(start, depth, table=table, **options)
                    assert (analysis.value, analysis.exact) == (value, True)
                checked += 1
    assert checked > 20


def test_a_table_leaves_nothing_behind_for_a_search_to_a_depth():
    table = pysearch.tabulate(Layers(3, 2 * LAYER), interpret=True)
    for start in (Layers(3, 3 * LAYER + node) for node in range(LAYER)):
        pysearch.analyze(start, 4, table=table)
        assert (
            pysearch.analyze(start, 4).values == pysearch.analyze(start, 4, interpret=True).values
        )


def test_a_search_looks_up_a_listed_table_too():
    start = next(p for p in (Loop(s, 60) for s in range(99)) if len(p.moves()) == 1 and is_gate(p))
    table = pysearch.tabulate(start.play(0))
    analysis = pysearch.analyze(start, 1, table=table)
    assert (analysis.value, analysis.plies[0]) == fixed_point(start)[start]


def is_gate(start):
    return start not in reachable(start.play(0)) and (fixed_point(start)[start][1] or 0) > 2


@pysearch.compiled
class Climb(NamedTuple):
    """Endless, unless there is a rung at which to win."""

    prize: int = -1
    rung: int = 0

    def turn(self):
        return 0

    def moves(self):
        return [] if self.rung == self.prize else [0, 1]

    def play(self, move):
        return Climb(self.prize, self.rung + move)

    def result(self):
        return 1

    def max_margin(self):
        return 1


@MODES
def test_too_many_positions_are_refused_unless_a_search_proves_a_win(options):
    small = pysearch.Engine(memory=1 << 20)
    with pytest.raises(engine.RepetitionError, match=r"1 MB .* first [\d,]+ positions.* try more"):
        small.tabulate(Climb(), **options)
    assert small.solve(Climb(prize=3), **options)[:3] == (1, 1, 3)


@MODES
def test_a_table_has_no_longest_line(options):
    assert pysearch.tabulate(Climb(1500), **options)[Climb(1500)] == (1, 1500, 1)


@MODES
def test_tabulating_can_be_stopped(options):
    stop = Event()
    with pytest.raises(engine.OutOfTimeError):
        pysearch.tabulate(Climb(), watch=lambda _: stop.set(), stop=stop, **options)


@MODES
def test_a_position_that_is_not_in_a_table(options):
    table = pysearch.tabulate(Loop(1, 9), **options)
    assert Loop(2, 9) not in table and MuTorere() not in table
    with pytest.raises(engine.NotInTableError):
        table[Loop(2, 9)]


def test_a_key_need_not_tell_one_call_from_another():
    class Keyed(Climb):
        def moves(self):
            return [0, 1] if self.rung < 2 else []

        def play(self, move):
            return Keyed(self.prize, self.rung + move)

        def result(self):
            return self.prize

        def key(self):
            return self.rung

        max_margin = None

    pysearch.tabulate(Keyed(5))
    assert pysearch.analyze(Keyed(7), seconds=5).value == 7


def test_a_result_that_names_no_winner_ranks_below_a_win():
    class Scored(NamedTuple):
        at: str = "start"

        def turn(self):
            return 0

        def moves(self):
            return ["start", "score", "win"] if self.at == "start" else []

        def play(self, move):
            return Scored(move)

        def result(self):
            return 1 if self.at == "win" else 50

        def decisive(self):
            return self.at == "win"

    table = pysearch.tabulate(Scored())
    assert (table[Scored()], table[Scored("score")]) == ((1, 1, "win"), (50, None, None))


def test_a_class_may_be_tabulated_for_two_after_it_was_searched_for_three():
    class Count(NamedTuple):
        players: int
        said: int = 0

        def turn(self):
            return self.said % self.players

        def moves(self):
            return [1] if self.said < 4 else []

        def play(self, move):
            return Count(self.players, self.said + move)

        def result(self):
            return 1 if self.players == 2 else (1, 2, 3)

    assert pysearch.solve(Count(3)).value == 1
    assert len(pysearch.tabulate(Count(2))) == 5


def test_with_dice_a_player_who_is_ahead_does_not_put_off_the_end():
    followed = 0
    for start in map(Dice, range(60)):
        table, chances, expected = pysearch.tabulate(start, interpret=True), {start: 1.0}, 0.0
        for _ in range(400 if table[start].value > 0.1 else 0):
            before, chances = chances, defaultdict(float)
            for position, chance in before.items():
                if not position.moves():
                    expected += chance * position.result()
                elif position.turn() == pysearch.CHANCE:
                    for move, odds in zip(position.moves(), position.odds(), strict=True):
                        chances[position.play(move)] += chance * odds
                else:
                    chances[position.play(table[position].move)] += chance
        if table[start].value > 0.1:
            followed += 1
            value = -expected if start.turn() == 1 else expected
            assert value == pytest.approx(table[start].value, abs=0.02)
    assert followed > 15
