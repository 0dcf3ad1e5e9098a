"""How a game comes to be compiled, and that its answers stay Python's whatever happens."""

import _thread
import linecache
import logging
import os
import shutil
import subprocess
import sys
import threading
import time
import traceback
from pathlib import Path

import pytest

import lisp
import pysearch
from pysearch.engine import CompileError, OutOfTimeError, game, prepare

PILE = """\
from typing import NamedTuple
import pysearch

MOST = 2

def takes(stones):
    return [take for take in range(1, MOST + 1) if take <= stones]

@pysearch.compiled
class Pile(NamedTuple):
    stones: int
    player: int = 0

    def turn(self):
        return self.player

    def moves(self):
        return takes(self.stones)

    def play(self, move):
        return Pile(self.stones - move, 1 - self.player)

    def result(self):
        return 1 if self.player else -1
"""
UNMARKED = PILE.replace("@pysearch.compiled\n", "")

# Whoever leaves a multiple of MOST + 1 wins, so from 7 the move is 7 % (MOST + 1).
SOLVE = "print(pysearch.solve(Pile(7)).move)\n"
NOTICE = "This happens once"


def run(folder, *arguments):
    """Run Python in a folder that is also its home. Gives its output, and whether it compiled."""
    env = os.environ | dict.fromkeys(["HOME", "XDG_CACHE_HOME", "PYTHONPATH"], str(folder))
    command = [sys.executable, *arguments]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip(), NOTICE in done.stderr


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_an_install_compiles_its_engine_once_and_notices_every_edit(tmp_path):
    for package in pysearch, lisp:
        shutil.copytree(Path(package.__file__).parent, tmp_path / package.__name__)
    (tmp_path / "pile.py").write_text(PILE)
    (tmp_path / "main.py").write_text(f"from pile import *\n{SOLVE}")
    assert run(tmp_path, "main.py") == ("1", True)
    assert run(tmp_path, "main.py") == ("1", False)

    edit(tmp_path / "pile.py", "MOST = 2", "MOST = 4  ")
    assert run(tmp_path, "main.py") == ("2", False)

    edit(
        tmp_path / "pysearch/engine/algorithms/solver.py",
        "worker.moves[best_slot]",
        "worker.moves[0]",
    )
    assert run(tmp_path, "main.py") == ("1", True)


def cell(source, scope):
    """Run code as a notebook does, with no file behind it."""
    name = f"<cell {len(linecache.cache)}>"
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    exec(compile(source, name, "exec"), scope)
    return scope


def notebook(source):
    return cell(source, {"__name__": "__main__"})


def solved(position, **options):
    solution = pysearch.solve(position, **options)
    return solution.move, solution.compiled


@pytest.mark.parametrize(
    ("change", "move"),
    [
        ("def takes(stones): return list(range(1, min(stones, 3) + 1))", 3),
        ("MOST = 4", 2),
        ("Pile.moves = lambda self: [n for n in range(1, 5) if n <= self.stones]", 2),
    ],
)
def test_a_changed_game_never_sees_its_old_code_or_table(change, move):
    scope = notebook(PILE)
    position = scope["Pile"](7)
    assert solved(position) == (1, True)
    cell(change, scope)
    assert solved(position) == (move, True)


def test_an_altered_built_in_game_is_not_solved_by_its_old_rules(monkeypatch):
    prepare(position := pysearch.games.Connect4.parse("121212"))
    assert [pysearch.solve(position).value for _ in range(2)] == [1, 1]
    monkeypatch.setattr(type(position), "moves", lambda self: [])
    assert pysearch.solve(position).move is None


def test_a_built_in_game_that_is_altered_is_searched_as_it_now_is(monkeypatch):
    prepare(position := pysearch.games.Connect4())
    monkeypatch.setattr(type(position), "estimate", lambda self: 77)
    assert pysearch.analyze(position, 2).value == 77


@pytest.mark.parametrize(
    "new", ["return self.player if self[0] else open('x')", "return print() or self.player"]
)
def test_marked_rules_that_cannot_be_compiled_get_a_short_error_at_their_line(new, caplog):
    position = notebook(PILE.replace("return self.player", new))["Pile"](7)
    with pytest.raises(CompileError, match=r"<cell \d+>, line 15\b") as caught:
        pysearch.solve(position)
    assert len(str(caught.value)) < 200
    assert not prepare(position)
    assert str(caught.value) in caplog.text


def test_only_a_class_can_be_marked():
    with pytest.raises(CompileError, match="needs a class"):
        pysearch.compiled(len)


def test_an_unmarked_game_is_compiled_once_it_has_used_some_time(monkeypatch):
    scope = notebook(UNMARKED)
    assert solved(scope["Pile"](7)) == (1, False)
    cell("Pile.key = lambda self: None", scope)  # with no table, Python would take hours
    assert solved(scope["Pile"](46)) == (1, True)


def test_compiling_makes_no_call_miss_its_time():
    scope = notebook(UNMARKED)
    cell("Pile.key = lambda self: None\nPile.estimate = lambda self: self.stones % 5", scope)
    analyses = [pysearch.analyze(scope["Pile"](900), seconds=0.2)]
    while not analyses[-1].compiled and len(analyses) < 500:
        analyses.append(pysearch.analyze(scope["Pile"](900), seconds=0.2))
    assert [each.compiled for each in (analyses[0], analyses[-1])] == [False, True]
    assert max(each.seconds for each in analyses) < 0.5


def test_rules_with_side_effects_stay_in_python_with_one_logged_line(monkeypatch, caplog):
    monkeypatch.setattr(game, "WARM_UP", 0)
    scope = notebook(UNMARKED.replace("return self.player", "return SEEN.append(1) or self.player"))
    scope["SEEN"] = []
    with caplog.at_level(logging.WARNING):
        assert [solved(scope["Pile"](stones)) for stones in (7, 8, 901)] == [
            (1, False),
            (2, False),
            (1, False),
        ]
    (line,) = caplog.messages
    assert line.startswith("Pile is searched as Python: ")
    assert "line 14" in line


@pytest.mark.parametrize("result", ["2**50", "0.1"])
def test_a_result_that_machine_code_cannot_hold_is_left_to_python(result):
    source = PILE.replace(
        "return 1 if self.player else -1", f"return ({result}) * (2 * self.player - 1)"
    )
    assert pysearch.solve(notebook(source)["Pile"](7))[:2] == (eval(result), 1)


FLAWED = PILE.replace(
    "    def result(self):",
    """    def estimate(self):
        return FLAWS.get(self.stones, 0)

    def over(self):
        return self.stones == 0

    def result(self):""",
).replace("return takes(self.stones)", "return 1 if self.stones == 800 else takes(self.stones)")


@pytest.mark.parametrize(
    ("stones", "depth", "reason"),
    [
        (501, 1, "other than a number"),
        (601, 1, "NaN"),
        (701, 1, "no float equals"),
        (801, 2, "other than a list"),
    ],
)
def test_what_the_engine_cannot_take_from_machine_code_is_left_to_python(
    stones, depth, reason, caplog
):
    flaws = "FLAWS = {500: 'x', 600: float('nan'), 700: 2**53 + 1}\n"
    pile = notebook(flaws + FLAWED)["Pile"]
    assert pysearch.analyze(pile(7), 2).compiled

    def outcome(**options):
        try:
            return pysearch.analyze(pile(stones), depth, **options).values
        except (pysearch.Error, TypeError) as error:
            return repr(error)

    assert outcome() == outcome(interpret=True)
    assert reason in caplog.text


def test_an_exception_in_compiled_rules_comes_with_the_users_own_traceback():
    source = PILE.replace("1 - self.player)", "(1 - self.player) // (self.stones != 500))")
    pile = notebook(source)["Pile"]
    assert solved(pile(7)) == (1, True)
    with pytest.raises(ZeroDivisionError) as caught:
        pysearch.solve(pile(510))
    assert "self.stones != 500" in traceback.extract_tb(caught.value.__traceback__)[-1].line


@pytest.mark.parametrize("threads", [1, 2])
def test_an_endless_loop_in_machine_code_is_stopped(threads):
    loop = "while self.stones == 500:\n            pass\n        return takes(self.stones)"
    pile = notebook(PILE.replace("return takes(self.stones)", loop))["Pile"]
    assert solved(pile(7)) == (1, True)
    started = time.perf_counter()
    with pytest.raises(OutOfTimeError):
        pysearch.solve(pile(510), 0.1, threads=threads)
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        pysearch.solve(pile(510), threads=threads)
    assert time.perf_counter() - started < 2
    with pytest.raises(OutOfTimeError):
        pysearch.analyze(pile(501), 1, 0.1, threads=threads)
    assert solved(pile(8)) == (2, True)


def test_an_estimate_that_is_passed_in_is_compiled_and_has_its_own_table():
    position = notebook(PILE)["Pile"](30)
    for weight in 1, -1:
        analysis = pysearch.analyze(position, 2, estimate=lambda p, w=weight: w * p.stones)
        assert (analysis.value, analysis.compiled) == ({1: 27, -1: -27}[weight], True)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it needs fork")
def test_a_fork_during_a_compile_does_not_hang(tmp_path):
    (tmp_path / "pile.py").write_text(PILE.replace("MOST + 1", f"MOST + 1 + 0 * {time.time_ns()}"))
    script = """
import os, threading, time
from pile import *
threading.Thread(target=pysearch.engine.prepare, args=[Pile(7)], daemon=True).start()
children = []
for _ in range(4):
    time.sleep(0.03)
    if not (child := os.fork()):
        os._exit(pysearch.solve(Pile(7)).move)
    children.append(child)
assert [os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) for child in children] == [1] * 4
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=120, cwd=tmp_path)
