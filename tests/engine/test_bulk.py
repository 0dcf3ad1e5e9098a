import itertools
import json
import multiprocessing
import os
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from threading import Event
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pysearch import solve_all
from pysearch.engine import LimitError, OutOfTimeError
from pysearch.engine.bulk import LARGEST_BATCH, PAUSE, map_in_order
from pysearch.games import Connect4


class Heap(NamedTuple):
    """Take one to three stones, and win with the last. Multiples of four are lost."""

    stones: int
    player: int = 0

    def turn(self):
        return self.player

    def moves(self):
        return [take for take in (1, 2, 3) if take <= self.stones]

    def play(self, move):
        return Heap(self.stones - move, 1 - self.player)

    def result(self):
        return 1 if self.player else -1


class Endless(Heap):
    """Too large ever to solve, as it has no table."""

    def play(self, move):
        return Endless(self.stones - move, 1 - self.player)

    def key(self):
        return None


def value_of(stones):
    return 1 if stones % 4 else -1


class AtOnce(Executor):
    """The least that an executor can be."""

    def submit(self, function, /, *arguments):
        future = Future()
        try:
            future.set_result(function(*arguments))
        except Exception as error:
            future.set_exception(error)
        return future


@pytest.fixture(scope="module")
def threads():
    with ThreadPoolExecutor(2) as pool:
        yield pool


@settings(max_examples=30)
@given(st.lists(st.integers(0, 12), max_size=60))
def test_solutions_come_in_order(threads, sizes):
    for executor in None, AtOnce(), threads:
        found = solve_all(map(Heap, sizes), executor)
        assert [solution.value for solution in found] == [*map(value_of, sizes)]


def test_compiled_games_are_solved_in_processes_that_are_not_forked():
    lines = {"445566": (1, 1), "4455": (1, 3), "44553": (-1, 2)}
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        found = solve_all(map(Connect4.parse, lines), pool)
        assert [(solution.value, solution.plies) for solution in found] == [*lines.values()]


def test_the_options_are_those_of_solve():
    assert next(solve_all([Heap(5)]))[:3] == (1, 1, 3)
    assert next(solve_all([Heap(5)], plies=False))[:3] == (1, 1, None)
    with pytest.raises(LimitError, match="cannot solve"):
        next(solve_all([Heap(5)], method="mcts"))


def test_published_scores_on_threads(data, threads):
    from pysearch.games.connect4 import score

    lines = [line.split() for line in (data / "connect4/end-easy.txt").read_text().splitlines()]
    positions = [Connect4.parse(moves) for moves, _ in lines]
    found = zip(positions, solve_all(positions, threads), strict=True)
    assert [score(p, s.value, s.plies) for p, s in found] == [int(wanted) for _, wanted in lines]


def test_endless_input_is_read_only_a_bounded_way_ahead(threads):
    def task(item, watch):
        if item == 50_000:
            time.sleep(0.3)
        return item

    source = itertools.count()
    results = map_in_order(task, source, threads)
    assert list(itertools.islice(results, 50_001)) == list(range(50_001))
    assert next(source) - 50_000 <= 6 * LARGEST_BATCH
    results.close()


def test_a_hard_position_holds_back_nothing_before_it_and_closing_stops_it():
    positions = [*[Heap(2)] * 500, Endless(200), *[Heap(2)] * 500]
    with ThreadPoolExecutor(1) as pool:  # leaving this waits for the hard one to be called off
        results = solve_all(positions, pool)
        assert [solution.value for solution in itertools.islice(results, 500)] == [1] * 500
        results.close()


def test_slow_items_after_quick_ones_are_shared_out(threads):
    met = Event()

    def task(item, watch):
        if item == "slow":
            time.sleep(0.15)
        elif item == "waits":
            for _ in range(50):
                if met.wait(0.2):
                    return item
                watch(None)
            raise TimeoutError
        elif item == "frees":
            met.set()
        return item

    items = [*range(1000), "slow", "waits", "frees"]
    assert list(map_in_order(task, items, threads)) == items


def test_an_error_comes_in_its_turn(threads):
    results = solve_all([*[Heap(5)] * 40, Endless(200), Heap(5)], threads, seconds=0.3)
    assert len(list(itertools.islice(results, 40))) == 40
    with pytest.raises(OutOfTimeError):
        next(results)


@pytest.mark.parametrize("interruption", [ValueError, KeyboardInterrupt])
def test_an_interrupted_input_loses_nothing_finished(interruption):
    def positions():
        yield from [Heap(4)] * 3
        time.sleep(0.06)  # a slow source does not wait for its batch to fill
        yield Heap(4)
        raise interruption

    values = []
    with pytest.raises(interruption):
        for solution in solve_all(positions(), AtOnce()):
            values.append(solution.value)
    assert values == [-1] * 4


def test_a_pause_gives_every_result_before_more_is_read(threads):
    given = []

    def items():
        for count in range(1, 6):
            yield from [count] * count
            yield PAUSE
            assert given[-count:] == [count] * count

    for result in map_in_order(lambda item, watch: item, items(), threads):
        given.append(result)
    assert len(given) == 15


def test_workers_must_be_some(threads):
    with pytest.raises(LimitError):
        solve_all([], threads, workers=0)


# A real cluster

GAME = """
import os, pathlib, time
from typing import NamedTuple

class Heap(NamedTuple):
    stones: int = 30
    player: int = 0
    def turn(self): return self.player
    def result(self): return 1 if self.player else -1
    def play(self, move): return Heap(self.stones - move, 1 - self.player)
    def moves(self):
        if self.stones == 31:  # the first worker to come here dies, in the middle of its batch
            try:
                pathlib.Path({marker!r}).touch(exist_ok=False)
                os._exit(1)
            except FileExistsError:
                pass
        return [take for take in (1, 2, 3) if take <= self.stones]

class Fork(Heap):
    def moves(self): return list(range(32))
    def play(self, move): return Heap(move)
"""
SIZES = [*range(1, 31)] * 5 + [31] + [*range(1, 31)] * 5


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        yield cluster


def test_a_cluster_that_loses_a_worker_loses_no_result(cluster, tmp_path):
    marker, game = tmp_path / "died", {"__name__": "__main__"}
    exec(GAME.format(marker=str(marker)), game)
    with cluster.get_client() as client:
        before = set(client.run(os.getpid).values())
        found = solve_all(map(game["Heap"], SIZES), executor=client.get_executor())
        assert [solution.value for solution in found] == [*map(value_of, SIZES)]
        assert marker.exists()
        client.wait_for_workers(2, timeout=60)
        assert len(before - set(client.run(os.getpid).values())) == 1


def test_closing_one_run_cancels_nothing_of_an_equal_one(cluster):
    game = {"__name__": "__main__"}
    exec(GAME.format(marker=""), game)
    sizes = [*range(1, 31)] * 3
    with cluster.get_client() as client:
        executor = client.get_executor()
        for _ in range(3):
            closed, kept = (solve_all(map(game["Heap"], sizes), executor) for _ in range(2))
            values = [next(kept).value]
            next(closed)
            closed.close()
            assert values + [each.value for each in kept] == [*map(value_of, sizes)]


def test_the_command_runs_on_a_cluster_that_loses_a_worker(cluster, cli, tmp_path):
    marker = tmp_path / "died"
    (tmp_path / "heap.py").write_text(GAME.format(marker=str(marker)))
    (tmp_path / "sizes.txt").write_text("".join(f"{size}\n" for size in SIZES))
    arguments = "--file", "sizes.txt", "--json", "--scheduler", cluster.scheduler_address
    done = cli("solve", "heap.py:Fork", *arguments, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    outcomes = [json.loads(line)["outcome"] for line in done.stdout.splitlines()]
    assert outcomes == ["win" if size % 4 else "loss" for size in SIZES]
    assert marker.exists()
