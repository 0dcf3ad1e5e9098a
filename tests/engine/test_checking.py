import random
from functools import reduce
from typing import NamedTuple

import numpy as np
import pytest

from pysearch import check_game, compiled
from pysearch.engine import GameError, LimitError


class Heap(NamedTuple):
    """Take one to three stones, and win with the last. Multiples of four are lost."""

    stones: int = 11
    player: int = 0

    def turn(self):
        return self.player

    def moves(self):
        return [take for take in (1, 2, 3) if take <= self.stones]

    def play(self, move):
        return type(self)(self.stones - move, 1 - self.player)

    def result(self):
        return 1 if self.player else -1


def heap_with(stones=11, **methods):
    return type("Variant", (Heap,), methods)(stones)


def exact(heap):
    rounds, spare = divmod(heap.stones, 4)
    return (1, 2 * rounds + 1) if spare else (-1, 2 * rounds)


def perfect(heap):
    return 1 << (heap.stones % 4 or 1)


def after(position, moves):
    return reduce(lambda position, move: position.play(move), moves, position)


def only_fault(position, kind):
    [fault] = check_game(position, 20)
    assert fault.kind == kind
    return fault


def test_sound_rules_and_hooks_have_no_faults():
    hooked = heap_with(
        key=lambda self: self.stones,
        over=lambda self: self.stones == 0,
        move_mask=lambda self: (1 << min(self.stones, 3) + 1) - 2,
        candidates=perfect,
        bounds=lambda self: (exact(self), exact(self)),
        max_margin=lambda self: 1,
        priority=lambda self, move: move,
    )
    assert check_game(Heap()) == check_game(hooked) == check_game(Heap(0)) == []


def test_a_game_that_may_never_end_is_no_fault():
    assert check_game(heap_with(play=lambda self, move: self._replace(player=move % 2)), 2) == []


class Cells:
    def __init__(self, cells, player=0):
        self.cells, self.player = cells, player

    def turn(self):
        return self.player

    def moves(self):
        return [index for index, cell in enumerate(self.cells) if cell is None]

    def play(self, move):
        self.cells[move] = self.player
        return Cells(self.cells, 1 - self.player)

    def result(self):
        return 0


def test_play_that_changes_its_position():
    fault = only_fault(Cells([None]), "mutation")
    assert str(fault) == "at the start: play(0) changes its position, instead of making a new one"


def test_a_change_that_shows_only_later():
    log = []

    def play(self, move):
        log.append(move)
        return Heap.play(self, move)

    only_fault(heap_with(play=play, result=lambda self: len(log)), "mutation")


def test_play_that_is_random():
    chance = random.Random(0)
    position = heap_with(play=lambda self, move: Heap.play(self, chance.randint(1, move)))
    only_fault(position, "mutation")


def test_equality_that_forgets_the_turn():
    position = heap_with(
        __eq__=lambda self, other: self.stones == other.stones, __hash__=lambda self: self.stones
    )
    fault = only_fault(position, "equality")
    one, other = after(position, fault.moves), after(position, fault.other_moves)
    assert one == other
    assert one.turn() != other.turn()


def test_equality_that_forgets_what_only_the_result_shows():
    class Tally(NamedTuple):
        taken: tuple = ()

        def __eq__(self, other):
            return sorted(self.taken) == sorted(other.taken)

        def __hash__(self):
            return len(self.taken)

        def turn(self):
            return len(self.taken) % 2

        def moves(self):
            return [coin for coin in range(30) if coin not in self.taken][
                : 30 * (len(self.taken) < 9)
            ]

        def play(self, move):
            return Tally((*self.taken, move))

        def result(self):
            return sum(self.taken[::2]) - sum(self.taken[1::2])

    assert "more, result() is" in only_fault(Tally(), "equality").problem


@pytest.mark.parametrize("wrong", [2, -1, None, "X"])
def test_a_turn_that_is_not_0_or_1(wrong):
    position = heap_with(turn=lambda self: wrong if self.stones == 5 else self.player)
    fault = only_fault(position, "turn")
    assert after(position, fault.moves).stones == 5
    assert f"turn() is {wrong!r}" in str(fault)


@pytest.mark.parametrize("stones", [11, 300])
def test_a_key_that_joins_different_positions(stones):
    position = heap_with(
        stones, key=lambda self: self.stones // 2, estimate=lambda self: self.stones % 4
    )
    fault = only_fault(position, "key")
    assert after(position, fault.moves).key() == after(position, fault.other_moves).key()


def test_a_key_that_only_perfect_play_shows_wrong():
    only_fault(heap_with(13, key=lambda self: min(self.stones, 9)), "key")


@pytest.mark.parametrize(
    "bounds",
    [
        lambda self: ((-1, 2), (1, 3)),  # a win may take one ply
        lambda self: ((0, 0), (1, 1)),
        lambda self: ((-1, 1), (1, 1)) if self.stones != 7 else ((1, 1), (1, 1)),
        lambda self: ((1, 1), (-1, 1)),
        lambda self: ((-1, -1), (1, 1)),
    ],
)
def test_bounds_that_do_not_hold(bounds):
    only_fault(heap_with(bounds=bounds), "bounds")


def test_bounds_are_checked_far_from_the_end_too():
    def bounds(self):
        return ((1, 5), (1, 5)) if self.stones == 200 else (exact(self), exact(self))

    assert only_fault(heap_with(200, bounds=bounds), "bounds").moves == ()


@pytest.mark.parametrize(
    ("methods", "kind", "words"),
    [
        ({"max_margin": lambda s: 1, "result": lambda s: 2}, "bounds", "the margin is 2"),
        ({"max_margin": lambda s: 0}, "bounds", "below 1"),
        ({"over": lambda s: s.stones < 2}, "hook", "over() is True, but moves() is [1]"),
        ({"move_mask": lambda s: 0b1110}, "hook", "move_mask() holds [1, 2, 3]"),
        ({"candidates": lambda s: 0b10}, "hook", "candidates() holds [1], but only"),
        ({"candidates": lambda s: 0}, "hook", "candidates() holds []"),
        ({"noisy_moves": lambda s: [3]}, "hook", "noisy_moves() is [3]"),
        ({"priority": lambda s, move: 2**30 + 1}, "hook", "beyond"),
        ({"moves": lambda s: iter([1])}, "protocol", "not a list"),
        ({"moves": lambda s: [1, 1]}, "protocol", "twice"),
        ({"result": lambda s: None}, "protocol", "result() is None"),
        ({"result": None}, "protocol", "no result() method"),
        ({"estimate": lambda s: float("nan")}, "protocol", "estimate() is nan"),
        ({"play": lambda s, move: None}, "protocol", "a NoneType, has no turn()"),
        ({"bounds": lambda s: (-1, 1)}, "protocol", "two pairs"),
        ({"move_mask": lambda s: [1]}, "protocol", "not a mask"),
        ({"estimate": lambda s: 1 / (s.stones - 5)}, "error", "raises ZeroDivisionError"),
    ],
)
def test_other_mistakes(methods, kind, words):
    assert words in only_fault(heap_with(**methods), kind).problem


def test_lists_and_arrays_are_no_fault():
    class Row(NamedTuple):
        cells: np.ndarray

        def turn(self):
            return int(self.cells.sum()) % 2

        def moves(self):
            return [[cell] for cell in range(4) if not self.cells[cell]]

        def play(self, move):
            return Row(self.cells + (np.arange(4) == move[0]))

        def result(self):
            return np.int8(1)

    assert check_game(Row(np.zeros(4, int))) == []


def test_marked_rules_that_cannot_be_compiled():
    position = heap_with(result=lambda self: len(__import__("os").sep))
    compiled(type(position))
    assert "test_checking.py" in only_fault(position, "compiled").problem


def test_a_long_game_is_only_skimmed_once_the_time_is_up():
    played = 0

    class Long(NamedTuple):
        stones: int = 500

        def turn(self):
            return 0

        def moves(self):
            return [take for take in (1, 2, 3) if take <= self.stones]

        def play(self, move):
            nonlocal played
            played += 1
            return Long(self.stones - move)

        def result(self):
            return 0

    assert check_game(Long(), seconds=1e-9) == []
    assert played < 10_000  # comparing its equal positions would take ten times as many


def test_bad_arguments():
    with pytest.raises(GameError, match="is a class"):
        check_game(Heap)
    with pytest.raises(LimitError):
        check_game(Heap(), games=0)
