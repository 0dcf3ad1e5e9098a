import pickle
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysearch import analyze, check_game, solve, tabulate
from pysearch.adapters import from_mutable
from pysearch.compiler.keys import key_of
from pysearch.engine import CHANCE, GameError
from tests.adapters.plain import expected


class Nim:
    def __init__(self, heaps):
        self.heaps, self.history = list(heaps), []

    def turn(self):
        return len(self.history) % 2

    def moves(self):
        return ((heap, take + 1) for heap, size in enumerate(self.heaps) for take in range(size))

    def make(self, move):
        self.heaps[move[0]] -= move[1]
        self.history.append(move)

    def undo(self):
        heap, take = self.history.pop()
        self.heaps[heap] += take

    def result(self):
        return 1 if self.turn() else -1


@given(st.tuples(*[st.integers(0, 2)] * 3), st.sampled_from([None, lambda nim: nim.heaps]))
def test_nim_goes_by_its_exclusive_or_and_the_board_is_left_alone(heaps, key):
    board = Nim(heaps)
    assert solve(from_mutable(board, key=key)).value == (
        1 if heaps[0] ^ heaps[1] ^ heaps[2] else -1
    )
    assert vars(board) == vars(Nim(heaps))


def test_a_position_keeps_the_protocol_and_its_own_board():
    board = Nim([2, 3])
    position = from_mutable(board)
    board.make((1, 3))
    assert position == from_mutable(Nim([2, 3])) == pickle.loads(pickle.dumps(position))
    assert position.play((1, 3)) == from_mutable(board) != position
    assert check_game(position, 5) == []


def test_a_key_can_leave_out_the_history_but_not_the_turn():
    start = from_mutable(Nim([2, 2]), key=lambda nim: nim.heaps)
    assert key_of(start.play((0, 1)).play((1, 1))) == key_of(start.play((1, 1)).play((0, 1)))
    assert key_of(start.play((0, 1)).play((0, 1))) != key_of(start.play((0, 2)))


def test_methods_may_have_other_names_and_a_board_may_hold_a_lock():
    class Count:
        def __init__(self):
            self.total, self.side, self.lock = 0, 0, threading.Lock()

        def add(self, step):
            with self.lock:
                self.total, self.side = self.total + step, 1 - self.side

    position = from_mutable(
        Count(),
        make="add",
        moves=lambda count: (1, 2),
        over=lambda count: count.total >= 7,
        turn=lambda count: count.side,
        result=lambda count: 1 if count.side else -1,
        estimate=lambda count: count.total / 10,
    )
    assert solve(position)[:2] == (1, 1)
    assert analyze(position, 1).values == {1: 0.1, 2: 0.2}


def test_a_board_with_odds_has_chance():
    class Toss(Nim):
        def turn(self):
            return 0 if self.history else CHANCE

        def odds(self):
            return [0.25, 0.75]

        def over(self):
            return bool(self.history)

        def result(self):
            return self.heaps[0]

    assert expected(from_mutable(Toss([2]))) == 0.25
    assert not hasattr(from_mutable(Nim([2])), "odds")


def test_what_is_missing_is_named():
    with pytest.raises(GameError, match=r"no method score\(\); give from_mutable estimate="):
        from_mutable(Nim([1]), estimate="score")
    with pytest.raises(GameError, match=r"list has no method make\(\) or"):
        from_mutable([])
    with pytest.raises(GameError, match="not its class"):
        from_mutable(Nim)


def test_a_table_knows_a_board_that_is_adapted_again():
    def adapted():
        return from_mutable(Nim([1, 2]), key=lambda nim: nim.heaps)

    assert tabulate(adapted())[adapted()].move == (1, 1)


def test_a_board_for_three_needs_no_estimate():
    position = from_mutable(
        Nim([3]),
        turn=lambda nim: len(nim.history) % 3,
        result=lambda nim: [int(len(nim.history) == player + 1) for player in range(3)],
    )
    assert analyze(position, 2).values == {(0, 1): 0, (0, 2): 0, (0, 3): 1}
