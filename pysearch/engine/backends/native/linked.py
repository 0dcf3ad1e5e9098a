"""Rules that the compiler has made, called through pointers. So one binary serves every game.

Positions and moves are handles into the thread's arena. Once a call traps, the search is
abandoned, and every later call gives 0 at once.
"""

from typing import Annotated, NamedTuple, Protocol

from ...protocol import MAX_PLIES
from ...scores import outcome_score
from ...traits import Traits
from ..interface import CODES, Array, BasicRules, Rules
from . import entries
from .endgames import FOUND, outcome_at
from .primitives import array_of, bits_float, call, words
from .structs import Struct
from .table import GOLDEN, Key, Table
from .worker import MAX_UNITS, ROW_LIMIT, SLOTS, UNIT, UNSUITED, NativeWorker

TOP, TRAP = 0, 2  # words at the start of an arena
STOP = 1  # the trap that ends whatever the rules are doing
HANDLE_SHIFT, INT = 11, 4  # a handle's payload lies above its tag and a set bit


class ArenaKey(NamedTuple):
    """A count and that many words, all of which go into the table."""

    address: int
    small: int

    def length(self) -> int:
        return words(self.address)[0] + 1 if self.address else 0

    def word(self, index: int) -> int:
        return words(self.address)[index]

    def room(self, table: Table) -> int:
        return table.key_words

    def kept(self) -> int:
        return self.address

    def equals(self, kept: int) -> bool:
        for index in range(self.length()):  # noqa: SIM110 (Numba has no generator expressions)
            if words(kept)[index] != self.word(index):
                return False
        return True


class Subkey(NamedTuple):
    """An ArenaKey for the table alone, whose first word holds a part beside the count."""

    whole: ArenaKey
    part: int
    small: int

    def length(self) -> int:
        return self.whole.length()

    def word(self, index: int) -> int:
        return self.whole.word(index) | (self.part << 32 if index == 0 else 0)

    def room(self, table: Table) -> int:
        return table.key_words


def number_in(listed: int, index: int) -> float:
    """One of the floats that an entry has listed, or 0 if it trapped."""
    return bits_float(words(listed)[1 + index]) if listed else 0.0


class Failing(Protocol):
    def fail(self, fault: int) -> None: ...


class Flags(Struct):
    """A game's traits, in memory."""

    __annotations__ = Traits.__annotations__


class ArenaRules(Struct, BasicRules[int]):
    """A subclass gives these their types, as it may have more entries and another worker."""

    arena: int
    functions: Array[int]
    worker: Failing

    def ask(self, entry: int, subject: int, argument: int) -> int:
        answer = call(self.functions[entry], self.arena, subject, argument, 0)
        if answer == 0 and words(self.arena)[TRAP]:
            self.worker.fail(UNSUITED)
        return answer

    def checkpoint(self) -> int:
        return words(self.arena)[TOP]

    def rewind(self, checkpoint: int) -> None:
        words(self.arena)[TOP] = checkpoint

    def turn(self, position: int) -> int:
        return self.ask(entries.TURN, position, 0)

    def over(self, position: int) -> bool:
        return self.ask(entries.OVER, position, 0) != 0

    def result(self, position: int) -> float:
        return bits_float(self.ask(entries.RESULT, position, 0))


class LinkedRules(ArenaRules, Rules[int, int, Key]):
    slots: int  # the address of the solver's children
    flags: Flags
    functions: Annotated[Array[int], len(entries.NAMES)]
    worker: NativeWorker

    def traits(self) -> Traits:
        return self.flags  # type: ignore[return-value]

    def given(self, index: int) -> int:
        return self.worker.line[index]

    def children(self) -> Array[tuple[int, int, Key]]:
        return array_of((self.slots, self.slots, ArenaKey(self.slots, 0)), self.slots)

    def play(self, position: int, move: int) -> int:
        return self.ask(entries.PLAY, position, move)

    def fill(self, entry: int, position: int, row: int) -> int:
        """Make a row of the moves that an entry lists."""
        listed = self.ask(entry, position, 0)
        count = words(listed)[0] if listed else 0
        if count > ROW_LIMIT or row + count > SLOTS:
            self.abandon()
            return 0
        for index in range(count):
            self.worker.moves[row + index] = move = words(listed)[1 + index]
            code = self.move_hash(move)
            self.worker.codes[row + index] = code * GOLDEN >> 48 & CODES - 1
        return count

    def abandon(self) -> None:
        """Leave the search to Python, and let no more of the rules run."""
        self.worker.fail(UNSUITED)
        words(self.arena)[TRAP] = words(self.arena)[TRAP] or STOP

    def list_moves(self, position: int, row: int) -> int:
        return self.fill(entries.MOVES, position, row)

    def list_noisy_moves(self, position: int, row: int) -> int:
        return self.fill(entries.NOISY_MOVES, position, row)

    def list_candidates(self, position: int, row: int) -> int:
        return self.fill(entries.CANDIDATES, position, row)

    def outcome(self, entry: int, position: int, plies: int) -> int:
        """The score of the result that an entry gives."""
        return self.score_of(bits_float(self.ask(entry, position, 0)), plies)

    def score_of(self, result: float, plies: int) -> int:
        return outcome_score(self.units_of(result), plies)

    def units_of(self, result: float) -> int:
        units = result * UNIT
        if abs(units) > MAX_UNITS or units != int(units):
            self.abandon()
            return 0
        return int(units)

    def final_score(self, position: int, ply: int) -> int:
        if self.traits().has_decisive and not self.ask(entries.DECISIVE, position, 0):
            score = self.worker.estimate_score(bits_float(self.ask(entries.RESULT, position, 0)))
        else:
            score = self.outcome(entries.RESULT, position, ply)
        return -score if self.turn(position) else score

    def estimate(self, position: int, player: int) -> float:
        if not self.functions[entries.ESTIMATE]:
            return 0.0
        estimate = bits_float(self.ask(entries.ESTIMATE, position, 0))
        return -estimate if player == 1 else estimate

    def look_up(self, position: int, ply: int) -> tuple[bool, int]:
        if not self.traits().has_endgame_index:
            return False, 0
        place = self.ask(entries.PLACE, position, 0)
        status, value, plies = outcome_at(self.worker.endgames, place)
        if plies and self.traits().has_plies_left:  # noqa: SIM102
            if plies > self.ask(entries.PLIES_LEFT, position, 0):
                return False, 0
        return status == FOUND and plies <= MAX_PLIES, self.score_of(value, ply + plies)

    def key(self, position: int) -> Key:
        return self.key_from(entries.KEY, position)

    def unbanked_key(self, position: int) -> Key:
        return self.key_from(entries.UNBANKED_KEY, position)

    def key_from(self, entry: int, position: int) -> Key:
        small = self.traits().has_nearly_over and self.ask(entries.NEARLY_OVER, position, 0)
        return ArenaKey(self.ask(entry, position, 0), int(small))

    def is_small(self, key: Key) -> bool:
        return key.small != 0

    def priority(self, position: int, move: int) -> int:
        return self.ask(entries.PRIORITY, position, move)

    def widest_win(self, position: int) -> int:
        return self.outcome(entries.MAX_MARGIN, position, 0)

    def score_range(self, position: int, ply: int) -> tuple[int, int]:
        bounds = self.ask(entries.BOUNDS, position, 0)
        low = self.score_of(number_in(bounds, 0), ply + int(number_in(bounds, 1)))
        return low, self.score_of(number_in(bounds, 2), ply + int(number_in(bounds, 3)))

    def banked(self, position: int) -> int:
        lead = self.units_of(bits_float(self.ask(entries.BANKED, position, 0)))
        return -lead if self.turn(position) else lead

    def must_move(self, position: int) -> bool:
        return self.ask(entries.MUST_MOVE, position, 0) != 0

    def null_move(self, position: int) -> tuple[bool, int]:
        child = self.ask(entries.NULL_MOVE, position, 0)
        return child != 0, child

    def futility_margin(self, position: int) -> float:
        return bits_float(self.ask(entries.FUTILITY_MARGIN, position, 0))

    def repetition_limit(self, position: int) -> int:
        return self.ask(entries.REPETITION_LIMIT, position, 0)

    def repetition_key(self, position: int) -> Key:
        entry = entries.REPETITION_KEY if self.traits().has_repetition_key else entries.KEY
        return ArenaKey(self.ask(entry, position, 0), 0)

    def reversible_plies(self, position: int) -> int:
        return self.ask(entries.REVERSIBLE_PLIES, position, 0)

    def list_numbers(self, entry: int, position: int, into: Array[float], start: int) -> int:
        """Copy the numbers that an entry lists, and count them."""
        listed = self.ask(entry, position, 0)
        count = words(listed)[0] if listed else 0
        if start + count > SLOTS:
            self.abandon()
            return 0
        for index in range(count):
            into[start + index] = number_in(listed, index)
        return count

    def list_payoffs(self, position: int, is_over: bool, start: int) -> None:
        entry = entries.PAYOFFS if is_over else entries.GUESSES
        self.list_numbers(entry, position, self.worker.values(), start)

    def list_odds(self, position: int, row: int) -> int:
        return self.list_numbers(entries.ODDS, position, self.worker.odds(), row)

    def value_range(self, position: int) -> tuple[float, float]:
        ends = self.ask(entries.VALUE_RANGE, position, 0)
        return number_in(ends, 0), number_in(ends, 1)

    def max_total(self, position: int) -> float:
        return bits_float(self.ask(entries.MAX_TOTAL, position, 0))

    def subkey(self, key: Key, part: int) -> Key:
        return Subkey(key, part, key.small)  # type: ignore[arg-type, return-value]

    def offer(self, position: int) -> int:
        self.worker.offer = listed = self.ask(entries.MOVES, position, 0)
        return words(listed)[0] if listed else 0

    def offered(self, index: int) -> int:
        return words(self.worker.offer)[1 + index]

    def playout_move(self, position: int, random: int) -> int:
        listed = self.ask(entries.PLAYOUT_MOVE, position, random)  # a list, as a move may be None
        return words(listed)[1] if listed else 0

    def move_hash(self, move: int) -> int:
        """A handle that holds an int itself, as most moves' do, needs no call."""
        if move & (1 << HANDLE_SHIFT) - 1 == INT << 1 | 1:
            return move >> HANDLE_SHIFT
        return self.ask(entries.CODE, move, 0)
