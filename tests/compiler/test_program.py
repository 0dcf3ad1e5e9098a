"""What the engine relies on: entries, traps, keys, refusals, and noticing changes."""

import copy
import enum
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

import pytest

from pysearch.compiler import CompileError, program, sampling
from pysearch.compiler.keys import key_of
from pysearch.compiler.runtime.tags import Unforeseen
from tests.compiler.calling import Caller, compile_game


class Nim(NamedTuple):
    stones: object = 9
    extra: object = None

    def moves(self):
        return [take for take in (1, 2) if take <= self.stones]

    def play(self, take):
        return type(self)(self.stones - take, self.extra)

    def result(self):
        return self.stones


class Suit(enum.Enum):
    RED, BLACK = range(2)


@dataclass
class Card:
    suit: Suit
    rank: int


def endless(n):
    return 1 + endless(n)


class Risky(Nim):
    """Plays as Nim does, unless it is given a move that no game reaches."""

    def play(self, take):
        while take == 3:
            pass
        if take == 4:
            return Risky(endless(take))
        if take == 5:
            return Risky(len([0] * 10**6))
        if take == 6:
            return Risky(1 << 20 * take)
        if take == 7:
            print("seven")
        return Risky(self.stones - (1, 2)[take - 1], self.extra)


VALUES = [
    *(None, 0, 1, True, 1.0, 0.5, -17, 120, 40_000, -(1 << 63), 1 << 63, 1 << 100, -(1 << 100)),
    *("", "a", "é", "ab", (), [], (1,), [1], ((1,), 2), (1, (2,)), [0] * 300, range(3)),
    *({1, 2, 3}, {3, 2, 1}, {"a": 1, "b": [2]}, {"b": [2], "a": 1}, {"a": 2, "b": [2]}),
    *(Suit.RED, Suit.BLACK, Card(Suit.RED, 1), Card(Suit.RED, 2), Nim(1), Nim),
]


FETCH = program.Program.fetch


@pytest.fixture(scope="module", autouse=True)
def no_builds_from_earlier_runs():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(program.Program, "fetch", lambda self: False)
        yield


@pytest.fixture(scope="module")
def risky():
    return compile_game(Risky(9, VALUES))


def test_entries_give_what_python_gives(risky):
    call = Caller(risky)
    assert call("moves", Risky(1)) == [1]
    assert call("play", Risky(5, "x"), 2) == Risky(3, "x")
    assert call("result", Risky(4)) == 4.0
    assert call("code", 7) == 7
    assert call("code", (1, 2)) == call("code", (1.0, 2)) != call("code", (2, 1))


def test_keys_are_equal_when_pythons_are(risky):
    call = Caller(risky)
    assert risky.keys_are_identities
    positions = [Risky(1, value) for value in VALUES]
    compiled, python = [call("key", each) for each in positions], list(map(key_of, positions))
    assert all(compiled)
    assert [compiled.index(key) for key in compiled] == [python.index(key) for key in python]


def test_a_board_takes_a_byte_a_cell_and_a_cycle_has_no_key(risky):
    call, cycle = Caller(risky), []
    cycle.append(cycle)
    assert len(call("key", Risky(1, [None, "X", -1, 7] * 16))) == 9
    assert call("key", Risky(1, cycle)) is None


def test_unpack_undoes_pack(risky):
    call = Caller(risky)
    for value in VALUES:
        packed = call.raw("pack", call.arena.store(Risky(1, value)))
        assert repr(call.arena.load(call.raw("unpack", packed))) == repr(Risky(1, value))


@pytest.mark.parametrize(
    ("move", "trap", "why"),
    [
        (4, 3, "recurses too deeply"),
        (5, 2, "needs more memory"),
        (6, 3, "more than 117 bits"),
        (7, 3, "calls print"),
        (8, 3, "raises IndexError"),
    ],
)
def test_a_trap_says_why_and_sticks_until_reset(risky, move, trap, why, capfd):
    call = Caller(risky)
    assert call("play", Risky(), move) == 0
    assert call.trap == trap
    assert why in call.arena.why()
    assert call.arena.why().startswith("test_program.py, line ")
    assert call.raw("moves", 0xBAD0) == 0
    call.arena.reset()
    assert call("moves", Risky()) == [1, 2]
    assert capfd.readouterr().out == ""


def test_another_thread_can_stop_an_endless_loop(risky):
    call = Caller(risky)
    threading.Timer(0.05, call.header.__setitem__, (2, 1)).start()
    assert call("play", Risky(), 3) == 0
    assert call.trap == 1


def test_failed_guards_fall_back_on_any_thread_and_are_then_mended(risky):
    def play_with_floats(_):
        call = Caller(risky)
        return [call("play", Risky(n + 0.5), 1).stones for n in range(600)]

    expected = [n - 0.5 for n in range(600)]
    retries = risky._builds.retries
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(play_with_floats, range(4))) == [expected] * 4
    assert retries.max() >= 2400
    risky.improve()
    with risky._improving:
        assert play_with_floats(0) == expected
    assert not retries.any()


class Phased(Nim):
    def moves(self):
        return super().moves() if self.stones < 50 else sorted([n % 3 for n in range(self.stones)])


def test_code_that_no_sample_reached_is_optimised_once_it_runs_often():
    phased = compile_game(Phased())
    call, retries = Caller(phased), phased._builds.retries
    expected = Phased(600).moves()
    assert call("moves", Phased(600)) == call("moves", Phased(600)) == expected
    retries *= program.RETRIES_WORTH_A_BUILD
    phased.improve()
    with phased._improving:
        assert len(phased._optimised) == 2
    assert call("moves", Phased(600)) == expected
    assert not retries.any()


def test_it_stores_only_what_it_has_code_for(risky):
    arena = risky.arena(1 << 20)
    assert arena.load(arena.store(Risky(3, [Card(Suit.BLACK, 1)]))).extra == [Card(Suit.BLACK, 1)]
    for value in 1 << 200, random.Random(), Undoing(), lambda: 0:
        with pytest.raises(Unforeseen):
            arena.store(Risky(3, value))


class Undoing:
    """Makes and undoes moves inside `moves`, caches on itself, and gains an attribute."""

    def __init__(self):
        self.cells, self.history, self.listed = [0] * 4, [], None

    def moves(self):
        if self.listed is None:
            self.listed = [n for n in range(4) if not self.cells[n] and self.is_safe(n)]
        return self.listed

    def is_safe(self, n):
        self.cells[n] = 1
        self.history.append(n)
        safe = sum(self.cells) < 4
        self.cells[self.history.pop()] = 0
        return safe

    def play(self, n):
        return after(self, n)

    def result(self):
        return getattr(self, "last", -1)


def after(position, n):
    child = copy.deepcopy(position)
    child.cells[n], child.listed, child.last = 1, None, n
    return child


def test_rules_may_undo_their_moves_and_cache_on_self():
    call = Caller(compile_game(Undoing()))
    handle = call.arena.store(Undoing().play(2))
    assert len(call.arena.counted(call.raw("moves", handle))) == 3
    assert vars(call.arena.load(handle)) == vars(Undoing().play(2))
    assert call("result", Undoing().play(2)) == 2


class Flagging(Undoing):
    """Notes in `moves` what `result` reads, and compares positions by its own `__eq__`."""

    stuck = None

    def moves(self):
        moves = [n for n in range(4) if not self.cells[n] and self.play(n) != self]
        self.stuck = not moves
        return moves

    def result(self):
        return 1 if self.stuck else 0

    def __eq__(self, other):
        return self.cells == other.cells


def test_a_flag_that_one_call_sets_is_seen_by_the_next():
    call, full = Caller(compile_game(Flagging())), Flagging()
    full.cells = [1] * 4
    handle = call.arena.store(full)
    assert call.raw("result", handle) == 0
    assert call.arena.counted(call.raw("moves", handle)) == []
    assert call.arena.load(handle).result() == 1
    assert call.raw("result", handle) != 0


class Forgetful(Undoing):
    """In one position, which no game reaches, `result` reads what `moves` has cached."""

    verdict = None

    def moves(self):
        self.verdict = self.verdict or "listed"
        return super().moves()

    def result(self):
        return len(self.listed or ()) if self.cells[0] == 7 else int(self.verdict is not None)


def test_a_call_that_relies_on_an_undone_cache_traps_though_no_sample_shows_it():
    call, rare = Caller(compile_game(Forgetful())), Forgetful()
    handle = call.arena.store(Forgetful())
    assert [len(call.arena.counted(call.raw("moves", handle))) for _ in range(2)] == [4, 4]
    assert call.raw("result", handle) != 0  # a constant stays, even beside a list that does not
    rare.cells[0] = 7
    handle = call.arena.store(rare)
    call.raw("moves", handle)
    assert not call.trap
    call.raw("result", handle)
    assert "relies on what an earlier call left" in call.arena.why()


CALLS = []
COUNT = 0


class Printing(Nim):
    def result(self):
        print("over")


class Counting(Nim):
    def moves(self):
        global COUNT
        COUNT += 1


class Logging(Nim):
    def play(self, take):
        CALLS.append(take)


class Rolling(Nim):
    def play(self, take):
        return Nim(random.randrange(self.stones))


class Hanging(Nim):
    def moves(self):
        while self.stones:
            pass


class Changing(Nim):
    def play(self, take):
        self.extra[0] += take
        return Nim(0)


class Remembering(Undoing):
    def result(self):
        return 0 if self.listed is None else 1  # which depends on whether `moves` has been called


@pytest.mark.parametrize(
    ("position", "why"),
    [
        (Printing(), r"test_program.py, line \d+: calls print"),
        (Counting(), r"line \d+: changes the variable `COUNT`"),
        (Logging(), r"line \d+: changes a global"),
        (Rolling(), r"line \d+: calls random.Random.randrange"),
        (Hanging(), r"line \d+: did not finish"),
        (Changing(9, [0]), "changes a position"),
        (Remembering(), "relies on what an earlier call left"),
    ],
    ids=lambda each: type(each).__name__,
)
def test_side_effects_are_refused_without_being_run(position, why, capfd, monkeypatch):
    monkeypatch.setattr(sampling, "PATIENCE", 0.3)
    before = repr(position), random.getstate()
    with pytest.raises(CompileError, match=why):
        compile_game(position)
    assert (repr(position), random.getstate()) == before
    assert (capfd.readouterr().out, CALLS, COUNT) == ("", [], 0)


def test_a_kept_build_is_used_without_sampling_again(monkeypatch):
    compile_game(Nim())
    monkeypatch.setattr(program.Program, "fetch", FETCH)
    monkeypatch.setattr(program, "Sampler", None)
    again = compile_game(Nim(5))
    assert Caller(again)("play", Nim(5), 2) == Nim(3)
    assert again.key_words == 1
    assert not again._builds.retries.any()


TAKES = [1, 2]
SCORES = {"rows": [[1, 2]]}


def score(stones, bonus=0):
    return stones + bonus + SCORES["rows"][0][1]


def changeable():
    scale = 1

    class Game(Nim):
        offset = 0

        def moves(self):
            return [take for take in TAKES if take <= self.stones]

        def result(self):
            return scale * score(self.stones) + self.offset

    return Game


def test_every_change_to_the_rules_is_noticed_and_changes_the_digest():
    game = changeable()
    built = compile_game(game())
    cell = game.result.__closure__[0]
    changes = [
        lambda m: m.setattr(cell, "cell_contents", 2),
        lambda m: m.setattr(game, "offset", 1),
        lambda m: m.setattr(game, "play", Risky.play),
        lambda m: m.setattr(game, "key", Nim.result, raising=False),
        lambda m: m.setattr(score, "__defaults__", (1,)),
        lambda m: m.setattr(score, "__code__", endless.__code__),
        lambda m: m.setitem(globals(), "score", abs),
        lambda m: m.setitem(globals(), "type", repr),
        lambda m: m.setitem(SCORES, "rows", [[1, 3]]),
    ]
    for change in changes:
        assert built.is_current()
        with pytest.MonkeyPatch.context() as patch:
            change(patch)
            assert not built.is_current()
        if "play" in vars(game):  # which monkeypatch has put back as an attribute of the subclass
            del game.play
    assert compile_game(changeable()()).digest == built.digest
    SCORES["rows"][0][1] += 1
    try:
        assert not built.is_current()
        again = compile_game(game())
        assert again.digest != built.digest
        assert Caller(again)("result", game(1)) == 4
    finally:
        SCORES["rows"][0][1] -= 1
