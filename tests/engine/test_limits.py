"""The clock, Ctrl-C, endless games and bad arguments."""

import _thread
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import pytest

import pysearch
from pysearch import engine
from pysearch.engine.algorithms.solver import solver
from pysearch.engine.backends.interface import Expired
from pysearch.engine.searcher import Searcher
from pysearch.games import Connect4

MODES = [{"interpret": True}, {"threads": 1}, {"threads": 256}]
HARD = Connect4.parse("1")


@pytest.fixture(scope="module", autouse=True)
def compiled_already():
    engine.prepare(HARD)


def check_timing(function):
    """Calls that have 0.1 s. A busy machine may delay some a little, but no call may run on."""
    times = []
    for _ in range(5):
        engine.forget()
        started = time.perf_counter()
        function()
        times.append(time.perf_counter() - started)
    assert 0.08 < min(times) <= statistics.median(times) < 0.15, times
    assert max(times) < 0.4, times


@pytest.mark.parametrize("options", MODES)
@pytest.mark.parametrize("think", [pysearch.best_move, pysearch.analyze])
def test_thinking_uses_its_time_and_no_more(think, options):
    check_timing(lambda: think(HARD, seconds=0.1, **options))


@pytest.mark.parametrize("options", MODES)
def test_solving_raises_when_its_time_runs_out(options):
    def solve():
        with pytest.raises(engine.OutOfTimeError, match=r"not solved in 0\.1 s"):
            pysearch.solve(HARD, seconds=0.1, **options)

    check_timing(solve)


def test_a_win_that_the_solver_secured_before_its_time_ran_out_is_kept(monkeypatch):
    position, run = Connect4.parse("4455"), Searcher.run  # 3 or 6 wins in three plies

    def hurried(self, algorithm, task):
        if algorithm is solver:
            raise Expired(*run(self, algorithm, task)[:2] if task.line == (position,) else ())
        if task.depth > 1:
            raise Expired
        return run(self, algorithm, task)

    monkeypatch.setattr(Searcher, "run", hurried)
    analysis = pysearch.analyze(position, seconds=60)
    assert {pysearch.best_move(position, seconds=60), *analysis.best} <= {3, 6}
    assert analysis.move in analysis.best
    assert (analysis.value, analysis.solved, analysis.exact) == (1, [], False)


def test_the_default_is_one_second():
    assert 0.95 < pysearch.analyze(HARD).seconds < 1.5


@pytest.mark.parametrize("options", MODES)
def test_the_least_time_still_gives_an_answer(options):
    assert pysearch.best_move(HARD, seconds=1e-9, **options) in HARD.moves()
    analysis = pysearch.analyze(HARD, seconds=1e-9, **options)
    assert list(analysis.values) == HARD.moves()
    assert not analysis.exact


@pytest.mark.parametrize("options", MODES)
@pytest.mark.parametrize("search", [pysearch.solve, lambda p, **o: pysearch.analyze(p, 40, **o)])
def test_ctrl_c_stops_a_search_and_leaves_the_engine_sound(search, options):
    threads, timer = threading.active_count(), threading.Timer(0.1, _thread.interrupt_main)
    engine.forget()
    started = time.perf_counter()
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        search(HARD, **options)
    assert time.perf_counter() - started < 0.6
    timer.join()
    assert threading.active_count() <= threads
    assert pysearch.solve(Connect4.parse("4453"), threads=2).value == -1


@pytest.mark.parametrize("options", MODES)
def test_a_watcher_hears_of_each_depth(options):
    news = []
    move = pysearch.best_move(HARD, 4, 60, watch=news.append, **options)
    assert {each.depth for each in news} >= {1, 2, 3, 4}
    assert news[-1].move == move


@pytest.mark.parametrize("options", MODES)
def test_stop_gives_the_best_move_so_far(options):
    stop, news = threading.Event(), []

    def watch(progress):
        news.append(progress)
        if progress.depth >= 2:
            stop.set()

    move = pysearch.best_move(HARD, 1000, stop=stop, watch=watch, **options)
    assert (move, news[-1].depth) == (news[-1].move, 2)
    analysis = pysearch.analyze(HARD, 1000, stop=stop, **options)
    assert (list(analysis.values), analysis.depth) == (HARD.moves(), 2)
    with pytest.raises(engine.OutOfTimeError):
        pysearch.solve(HARD, stop=stop, **options)


def test_a_win_that_deeper_searches_do_not_better_ends_the_thinking():
    class Unbounded(Connect4):
        max_margin = bounds = None

    started = time.perf_counter()
    assert pysearch.best_move(Unbounded.parse("4455"), seconds=4, interpret=True) in (3, 6)
    assert time.perf_counter() - started < 3


def test_a_solver_that_cannot_finish_leaves_most_of_the_time(monkeypatch):
    limits, run = [], Searcher.run

    def spy(self, algorithm, task):
        limits.extend([self.clock.limit] if algorithm is solver else [])
        return run(self, algorithm, task)

    monkeypatch.setattr(Searcher, "run", spy)
    pysearch.best_move(Connect4(), seconds=0.5, interpret=True)
    assert 0 < max(limits) < 0.2


def test_callers_on_several_threads_do_not_disturb_each_other():
    positions = [Connect4.parse(f"4453{column}3") for column in range(1, 8)]
    alone = [pysearch.analyze(position, 10, threads=1).values for position in positions]
    engine.forget()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda each: pysearch.analyze(each, 10).values, positions)) == alone


@pysearch.compiled
class Track(NamedTuple):
    """The players push a counter to the goal. On a short loop it never gets there."""

    goal: int
    loop: int = 10**9
    place: int = 0

    def turn(self):
        return self.place % 2

    def moves(self):
        return [] if self.place == self.goal else [1]

    def play(self, move):
        return self._replace(place=(self.place + move) % self.loop)

    def result(self):
        return 1


@pytest.mark.parametrize("options", MODES)
def test_endless_play_is_a_draw(options):
    assert pysearch.solve(Track(goal=9, loop=6), **options)[:3] == (0, 1, None)
    assert pysearch.solve(Track(goal=5, loop=6), **options).plies == 5


@pytest.mark.parametrize("options", MODES)
def test_a_line_may_reach_the_limit_of_plies_but_not_pass_it(options):
    most = engine.MAX_PLIES
    assert pysearch.solve(Track(most), **options).plies == most
    for _ in range(2):  # the second time, the table holds the end of the line
        with pytest.raises(engine.LineTooLongError, match=f"{most} plies"):
            pysearch.solve(Track(most + 1), **options)
        assert pysearch.solve(Track(most + 1, place=2), **options).plies == most - 1


def test_an_endless_game_can_still_be_searched_to_a_depth():
    analysis = pysearch.analyze(Track(goal=9, loop=6), 100, interpret=True)
    assert (analysis.value, analysis.exact) == (0, False)


@pytest.mark.parametrize(
    "limit",
    [
        *({"depth": depth} for depth in (0, -1, 2.5, "3", 1001)),
        *({"seconds": seconds} for seconds in (0, -1, float("nan"), "1")),
        *({"threads": threads} for threads in (0, 1.5, 257)),
    ],
)
def test_a_bad_limit_is_refused_by_name(limit):
    with pytest.raises(engine.LimitError, match=f"^{next(iter(limit))} must be"):
        pysearch.best_move(HARD, **limit)
