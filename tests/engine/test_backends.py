"""Both backends against their interface, and an engine's hold on memory and on the process."""

import ast
import inspect
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import pysearch
from pysearch.compiler.recursion_limit import extra_frames
from pysearch.engine import algorithms
from pysearch.engine.backends.interface import Rules, Worker
from pysearch.engine.backends.native import primitives
from pysearch.engine.backends.native.linked import LinkedRules
from pysearch.engine.backends.native.worker import NativeWorker
from pysearch.engine.backends.python import PythonRules, PythonWorker
from pysearch.engine.protocol import Hooks
from pysearch.engine.traits import HOOKS, Traits
from pysearch.games import Connect4
from tests.engine.graphs import Graph

TEAMWORK = {"enter", "leave", "occupied", "resumes"}  # a Python worker is never in a team
COMPLETE = {"sequel", "promise", "has_endgames"}


def methods(interface):
    return {name for name, _ in inspect.getmembers(interface, inspect.isfunction) if name[0] != "_"}


@pytest.mark.parametrize(
    ("interface", "backend", "spared"),
    [
        (Worker, PythonWorker(0), TEAMWORK),
        (Worker, NativeWorker(), set()),
        (Rules, PythonRules(PythonWorker(0), [Graph], Traits(), None), COMPLETE),
        (Rules, LinkedRules(), COMPLETE),
    ],
)
def test_a_backend_has_every_method_of_the_interface(interface, backend, spared):
    for name in methods(interface) - spared:
        declared, own = getattr(interface, name), getattr(backend, name)
        assert getattr(own, "__func__", own) is not declared, name
        if inspect.ismethod(own):
            assert [*inspect.signature(own).parameters] == [
                *inspect.signature(declared).parameters
            ][1:]


@pytest.mark.parametrize("name", ["alphabeta", "solver", "quiescence", "ordering", "repetition"])
def test_an_algorithm_asks_for_nothing_else(name):
    source = Path(algorithms.__file__).with_name(f"{name}.py").read_text(encoding="utf-8")
    offered = {"worker": {*methods(Worker), *Worker.__annotations__}, "rules": methods(Rules)}
    asked = [
        (node.value.id, node.attr)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in offered
    ]
    assert asked
    assert [pair for pair in asked if pair[1] not in offered[pair[0]]] == []


def test_what_no_backend_has_bound_raises():
    for placeholder in Rules().traits, Worker().row_limit, lambda: primitives.words(0):
        with pytest.raises(NotImplementedError):
            placeholder()


def test_every_trait_is_a_documented_hook():
    assert all(getattr(Hooks, hook).__doc__ for hook in HOOKS)


def test_an_engine_keeps_its_tables_within_its_memory():
    engine = pysearch.Engine(threads=1, memory=8 << 20)
    for position in Connect4.parse("4453"), Graph(3, 30, 8):
        engine.prepare(position)
        assert engine.solve(position).value == pysearch.solve(position).value
        assert engine.analyze(position, 6).compiled
        blocks = [tables.shared.bytes.size for tables, _ in engine._memory._kept.values()]
        assert 0 < sum(blocks) <= 8 << 20


def test_a_class_that_is_defined_again_frees_the_old_ones_table():
    engine, used = pysearch.Engine(), []
    for _ in range(3):
        assert engine.analyze(type("Again", (Connect4,), {"_pysearch_compiled": 1})(), 2).compiled
        used.append(engine._memory.used())
    assert used == [used[0]] * 3


def test_engines_and_their_functions_travel_to_other_processes():
    assert pickle.loads(pickle.dumps(pysearch.solve)) == pysearch.solve
    assert pickle.loads(pickle.dumps(pysearch.Engine(threads=3))).threads == 3


def test_a_result_says_how_it_ran_and_is_still_the_same_tuple():
    pysearch.engine.prepare(position := Connect4.parse("4455"))
    machine, python = pysearch.solve(position), pysearch.solve(position, interpret=True)
    assert (machine.compiled, python.compiled, len(machine)) == (True, False, 5)
    assert repr(machine).startswith("Solution(value=1, ")
    assert pickle.loads(pickle.dumps(machine)).compiled


def test_a_search_leaves_the_process_as_it_was():
    script = """if True:
        import sys, pysearch
        limit, start = sys.getrecursionlimit(), pysearch.games.Connect4.parse("4455")
        assert pysearch.engine.prepare(start) and pysearch.solve(start).compiled
        pysearch.solve(start, interpret=True)
        assert sys.getrecursionlimit() == limit and "numba" not in sys.modules"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_compile_that_outlasts_a_search_keeps_its_frames_and_then_gives_them_back():
    limit, search, build = sys.getrecursionlimit(), extra_frames(600), extra_frames(5000)
    search.__enter__()
    with build:
        search.__exit__(None, None, None)
        assert sys.getrecursionlimit() == limit + 5000
    assert sys.getrecursionlimit() == limit


def test_without_numba_and_llvm_every_game_runs_as_python():
    script = """if True:
        import sys
        sys.modules.update(dict.fromkeys(["numba", "llvmlite", "psutil"]))
        import pysearch
        from tests.engine.graphs import Graph
        for position in pysearch.games.Connect4.parse("4455"), Graph(3, 30, 8):
            assert not pysearch.engine.prepare(position)
            assert not pysearch.solve(position).compiled and not pysearch.check_game(position, 1)"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[2])
