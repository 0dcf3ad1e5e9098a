"""The engine against plain minimax: as Python, as machine code, and on threads."""

import math
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pysearch
from pysearch.engine import api, memory
from pysearch.engine.backends.python import ENTRY_BYTES, PythonWorker
from tests.engine.graphs import GRAPHS, TREE, Graph, minimax, worths

MODES = {"python": {"interpret": True}, "compiled": {"threads": 1}, "threads": {"threads": 3}}

seeds = st.integers(0, 10**6)
shapes = st.tuples(seeds, st.sampled_from([2, 5, 30, TREE]), st.integers(1, 8)).filter(
    lambda shape: Graph(*shape).moves()
)


@pytest.fixture(scope="module", params=MODES)
def options(request):
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "threads":
            patch.setattr(api, "cores", lambda: 3)
        yield MODES[request.param]


@pytest.fixture(scope="module", params=GRAPHS)
def game(request):
    yield request.param
    minimax.cache_clear()


def check_solution(position, **options):
    solution, right = pysearch.solve(position, **options), minimax(position)
    assert (solution.value, solution.plies) == (right.value, right.plies)
    assert worths(position)[solution.move] == right


def check_analysis(position, depth, **options):
    analysis, right = pysearch.analyze(position, depth, **options), worths(position, depth)
    assert analysis.values == {move: worth.value for move, worth in right.items()}
    assert analysis.plies == {move: worth.plies for move, worth in right.items() if worth.sign}
    assert analysis.best == [move for move in right if right[move] == max(right.values())]
    assert analysis.move in analysis.best
    return analysis


def check_line(position, line, depth):
    """Every move of a line is a best one, and it stops only at the horizon or the end."""
    for ply, move in enumerate(line):
        left = depth and depth - ply
        assert worths(position, left)[move] == minimax(position, left)
        position = position.play(move)
    assert len(line) == depth or not position.moves()


@given(shapes)
def test_solving_equals_minimax(game, options, shape):
    check_solution(game(*shape), **options)


@given(shapes, st.lists(st.integers(1, 9), min_size=1, max_size=3))
def test_a_fixed_depth_equals_minimax_whatever_was_searched_before(game, options, shape, depths):
    position = game(*shape)
    for depth in depths:
        analysis = check_analysis(position, depth, **options)
        check_line(position, analysis.line, depth)
        assert pysearch.best_move(position, depth, **options) in analysis.best
        assert pysearch.best_move(position, depth, seed=depth, **options) in analysis.best


@given(shapes, st.integers(1, 9))
def test_what_is_called_exact_is_exact(game, options, shape, depth):
    position = game(*shape)
    analysis = pysearch.analyze(position, depth, **options)
    for move in analysis.solved:
        assert worths(position, depth)[move] == worths(position)[move]
    assert analysis.exact == (analysis.solved == position.moves())
    assert analysis.exact or depth < position.level


@settings(max_examples=50)
@given(shapes, st.sampled_from([60, math.inf]))
def test_with_time_to_spare_play_is_perfect(game, options, shape, seconds):
    position = game(*shape)
    analysis = check_analysis(position, None, seconds=seconds, **options)
    assert analysis.exact
    check_line(position, analysis.line, None)
    assert pysearch.best_move(position, seconds=seconds, **options) in analysis.best
    assert pysearch.best_move(position, seconds=seconds, seed=1, **options) in analysis.best


def test_a_seed_picks_each_equal_move_and_repeats_itself(game, options):
    positions = (game(seed, 5, 4) for seed in range(1000))
    position = next(p for p in positions if list(worths(p, 2).values()).count(minimax(p, 2)) > 1)
    picks = [pysearch.best_move(position, 2, seed=seed, **options) for seed in range(30)]
    assert set(picks) == set(pysearch.analyze(position, 2).best)
    assert picks == [pysearch.best_move(position, 2, seed=seed, **options) for seed in range(30)]


def large_games(game, count):
    positions = (game(seed, 150, 22) for seed in range(100))
    return list(islice((each for each in positions if len(each.moves()) > 2), count))


@pytest.mark.parametrize("size", [200, 2000, 400_000])
def test_threads_that_fight_over_a_few_buckets_get_no_wrong_answer(game, size, monkeypatch):
    """Nearly every probe meets another key, and often a write in progress."""
    monkeypatch.setattr(api, "cores", lambda: 4)
    for name in "SOLVER_BYTES", "SEARCH_BYTES", "SMALL_BYTES":
        monkeypatch.setattr(memory, name, size)
    pysearch.engine.forget()
    for position in large_games(game, 4):
        check_solution(position, threads=4)
        check_analysis(position, 16, threads=4)
    pysearch.engine.forget()


def test_python_keeps_its_table_within_bounds():
    worker = PythonWorker(32 * ENTRY_BYTES)
    for key in range(1000):
        worker.store(key, (key, 0, 0, 0), 0)
    assert len(worker.young) + len(worker.old) <= 32
    assert worker.probe(990)[0] == 990


@given(shapes)
def test_the_value_alone_equals_minimax_and_its_move_keeps_it(game, options, shape):
    position = game(*shape)
    solution = pysearch.solve(position, plies=False, **options)
    assert (solution.value, solution.plies) == (minimax(position).value, None)
    assert worths(position)[solution.move].value == solution.value
