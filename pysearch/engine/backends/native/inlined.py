"""Rules that are compiled into each algorithm, which is what the two fastest games need.

Such a game is a named tuple of words, with moves from 0 to 62, that never repeats a position. Its
methods are Python that Numba compiles.
"""

from typing import NamedTuple, Protocol, Self, TypeVar

from ...protocol import Outcome
from ...scores import outcome_score
from ..interface import Array, Rules
from .primitives import array_of
from .structs import Struct
from .table import Key, Table
from .worker import UNIT, NativeWorker


class Packed(Protocol):
    def turn(self) -> int: ...
    def over(self) -> bool: ...
    def play(self, move: int, /) -> Self: ...
    def result(self) -> int: ...
    def estimate(self) -> float: ...
    def move_mask(self) -> int: ...
    def candidates(self) -> int: ...
    def priority(self, move: int, /) -> int: ...
    def max_margin(self) -> int: ...
    def bounds(self) -> tuple[Outcome, Outcome]: ...


P = TypeVar("P", bound=Packed)


class FixedKey(NamedTuple):
    words: tuple[int, ...]
    small: int

    def length(self) -> int:
        return len(self.words)

    def word(self, index: int) -> int:
        return self.words[index]

    def room(self, table: Table) -> int:
        return len(self.words)

    def kept(self) -> int:
        return 0

    def equals(self, kept: int) -> bool:
        return False


class InlinedRules(Struct, Rules[P, int, Key]):
    """A game's subclass gives `traits`, `example` and `key`, and may improve on the rest."""

    line: int  # the address of the task's positions
    slots: int  # and of the solver's children
    worker: NativeWorker

    def example(self) -> P:
        """Any position, to show their type."""
        raise NotImplementedError

    def given(self, index: int) -> P:
        return array_of(self.example(), self.line)[index]

    def children(self) -> Array[tuple[P, int, Key]]:
        return array_of((self.example(), self.slots, self.key(self.example())), self.slots)

    def checkpoint(self) -> int:
        return 0

    def rewind(self, checkpoint: int) -> None:
        """Positions and keys are plain values."""

    def turn(self, position: P) -> int:
        return position.turn()

    def over(self, position: P) -> bool:
        return position.over()

    def play(self, position: P, move: int) -> P:
        return position.play(move)

    def list_mask(self, mask: int, row: int) -> int:
        count = mask.bit_count()
        for slot in range(row, row + count):
            self.worker.moves[slot] = self.worker.codes[slot] = (mask & -mask).bit_length() - 1
            mask &= mask - 1
        return count

    def list_moves(self, position: P, row: int) -> int:
        return self.list_mask(position.move_mask(), row)

    def list_candidates(self, position: P, row: int) -> int:
        return self.list_mask(position.candidates(), row)

    def final_score(self, position: P, ply: int) -> int:
        score = outcome_score(position.result() * UNIT, ply)
        return -score if position.turn() else score

    def estimate(self, position: P, player: int) -> float:
        estimate = float(position.estimate())
        return -estimate if player else estimate

    def is_small(self, key: Key) -> bool:
        return key.small != 0

    def priority(self, position: P, move: int) -> int:
        return position.priority(move)

    def widest_win(self, position: P) -> int:
        return outcome_score(position.max_margin() * UNIT, 0)

    def score_range(self, position: P, ply: int) -> tuple[int, int]:
        (worst, worst_plies), (best, best_plies) = position.bounds()
        low = outcome_score(int(worst) * UNIT, ply + worst_plies)
        return low, outcome_score(int(best) * UNIT, ply + best_plies)

    def result(self, position: P) -> float:
        return float(position.result())

    def offer(self, position: P) -> int:
        self.worker.offer = position.move_mask()
        return self.worker.offer.bit_count()

    def offered(self, index: int) -> int:
        mask = self.worker.offer
        for _ in range(index):
            mask &= mask - 1
        return (mask & -mask).bit_length() - 1

    def move_hash(self, move: int) -> int:
        return move

    def has_endgames(self) -> bool:
        return False

    # The traits rule out any call of these, but Numba must still find their types.

    def list_payoffs(self, position: P, is_over: bool, start: int) -> None:
        pass

    def look_up(self, position: P, ply: int) -> tuple[bool, int]:
        return False, 0

    def playout_move(self, position: P, random: int) -> int:
        return 0

    def list_odds(self, position: P, row: int) -> int:
        return 0

    def list_noisy_moves(self, position: P, row: int) -> int:
        return 0

    def banked(self, position: P) -> int:
        return 0

    def unbanked_key(self, position: P) -> Key:
        return self.key(position)

    def must_move(self, position: P) -> bool:
        return False

    def null_move(self, position: P) -> tuple[bool, P]:
        return False, position

    def futility_margin(self, position: P) -> float:
        return 0.0

    def repetition_limit(self, position: P) -> int:
        return 0

    def repetition_key(self, position: P) -> Key:
        return self.key(position)

    def reversible_plies(self, position: P) -> int:
        return 0
