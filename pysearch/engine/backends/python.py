"""The backend that runs algorithms as Python, on the calling thread."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from itertools import count
from operator import itemgetter, methodcaller
from time import perf_counter
from types import SimpleNamespace
from typing import cast

from pysearch.compiler.keys import frozen, key_of, keyer_of, move_key, strict_key_of
from pysearch.compiler.recursion_limit import extra_frames

from ..errors import GameError
from ..protocol import MAX_PLIES
from ..scores import INFINITY, as_float, estimate_score, meaning, outcome_score, units_of
from ..traits import Traits
from . import hooks
from .hooks import AnyPosition, Estimate
from .interface import CODES, FAULTS, NO_CODE, PLIES, Algorithm, Array, Found, Rules, Task, Worker

Entry = tuple[int, int, int, int]
NO_ENTRY = 0, 0, 0, NO_CODE

ROW_LIMIT = 1 << 24
GENERATION = 1 << 18  # entries; the table holds at most two generations
ENTRY_BYTES = 1024  # about what one takes, with a small position as its key
FREEING = 3e-7  # the seconds that it takes to free an entry


class PythonWorker(Worker[object, Hashable]):
    """One call's state. Its table is its own, so a key need only be sound within the call."""

    moves: list[object]
    codes: list[int]
    ranks: list[int]
    marks: list[int]

    # Python finds the methods of an object sooner if it has few attributes outside its slots.
    __slots__ = tuple(Worker.__annotations__)

    def __init__(self, memory: int) -> None:
        self.infinity, self.in_team, self.abandoned = INFINITY, False, False
        self.generation = max(1, min(GENERATION, memory // (2 * ENTRY_BYTES)))
        self.young: dict[Hashable, Entry] = {}
        self.old: dict[Hashable, Entry] = {}
        self.moves, self.codes, self.ranks = [], [], []
        self.killers, self.history = [NO_CODE] * (2 * PLIES), defaultdict(int)
        self.replies, self.trail, self.standings = (defaultdict[int, int](int) for _ in range(3))
        self.numbers: dict[object, int] = defaultdict(count().__next__)
        self.children: dict[int, tuple[AnyPosition, int, Hashable]] = {}
        self._odds: dict[int, float] = {}
        self._values: dict[int, float] = {}

    def run(
        self, algorithm: Algorithm, rules: "PythonRules", task: Task, on_alarm: Callable[[], float]
    ) -> Found:
        """Do a task. `on_alarm` is called at the first node, and then at the time that it gives."""
        self.line, self.low, self.high, self.depth, self.root_ply, *_ = task
        self.selective, self.value_only = task.selective, task.value_only
        self.aspires = task.aspires
        self.endgames, self.table = task.endgames is not None, task.endgames
        self.past = len(task.line) - 1
        self.nodes = self.guesses = self.widest_win = 0
        self.move = self.secured_by = None
        self.secured = -INFINITY
        self.marks = [0] * (self.past + PLIES)
        self.keys: dict[int, Hashable] = {}
        if task.forest:
            (self._tree,) = task.forest.plant(1)
            self._tree.moves = self.moves
        self.on_alarm, self.alarm = on_alarm, 0.0
        try:
            with extra_frames(PLIES + 100):
                score = algorithm(self, rules)
        finally:
            del self.on_alarm  # a cycle would leave the table for the collector to free, later
        return Found(score, self.move, self.guesses == 0)

    def freeing_time(self) -> float:
        """How long the table takes to throw away, which a time limit has to leave room for."""
        return (len(self.young) + len(self.old)) * FREEING

    def fill(self, row: int, moves: Sequence[object] | None) -> int:
        """Make a row of some moves, whose codes are in the order in which they were first seen."""
        if moves is None:
            raise GameError(hooks.NO_LIST)
        self.moves[row:], numbers = moves, self.numbers
        try:  # itemgetter is twice as quick as a loop, but gives a tuple only for two or more
            codes = itemgetter(*moves)(numbers) if len(moves) > 1 else [numbers[m] for m in moves]
        except TypeError:
            codes = [numbers[move_key(move)] for move in moves]
        if len(numbers) > CODES:
            self.numbers = defaultdict(count().__next__)
        self.codes[row:] = self.ranks[row:] = codes
        return len(codes)

    def interrupted(self, ply: int) -> bool:
        """Python needs no signal to unwind by: the alarm raises when the search must stop."""
        self.nodes += 1
        if perf_counter() > self.alarm:
            self.alarm = self.on_alarm()
        return False

    def fail(self, fault: int) -> None:
        error, message = FAULTS[fault]
        raise error(message)

    estimate_score = staticmethod(estimate_score)

    def score_value(self, score: int) -> float:
        return float(meaning(score)[0])

    def odds(self) -> Array[float]:
        return self._odds

    def values(self) -> Array[float]:
        return self._values

    def tree(self) -> tuple[Array[int], Array[float]]:
        return self._tree.words, self._tree.reals

    def row_limit(self) -> int:
        return ROW_LIMIT

    def queue(self, start: int, end: int) -> None:
        """In Python, one sort beats picking move by move."""
        self.ranks[start:end] = sorted(self.ranks[start:end], reverse=True)

    def take(self, row: int, index: int, count: int) -> int:
        return row + (~self.ranks[row + index] & ROW_LIMIT - 1)

    def find(self, code: int, row: int, count: int) -> int:
        try:
            return self.codes.index(code, row, row + count)
        except ValueError:
            return -1

    def probe(self, key: Hashable) -> Entry:
        return self.young.get(key) or (self.old.get(key, NO_ENTRY) if self.old else NO_ENTRY)

    def store(self, key: Hashable, entry: Entry, effort: int) -> None:
        """When the young generation is full, the old one is dropped."""
        if key is not None:
            self.young[key] = entry
            if len(self.young) >= self.generation:
                self.young, self.old = {}, self.young

    def prefetch(self, key: Hashable) -> None:
        """Only machine code gains by asking early."""

    def note(self, place: int, key: Hashable) -> int:
        self.keys[place] = key
        self.marks[place] = mark = 0 if key is None else hash(key) | 1
        return mark

    def is_marked(self, mark: int, start: int, end: int) -> bool:
        return mark in self.marks[start:end]

    def is_noted(self, place: int, key: Hashable) -> bool:
        return self.keys[place] == key


class PythonRules(Rules[AnyPosition, object, Hashable]):
    """The game's own methods."""

    worker: PythonWorker

    def __init__(
        self,
        worker: PythonWorker,
        classes: Collection[type],
        traits: Traits,
        estimate: Estimate | None,
        has_coarse_keys: bool = False,
    ) -> None:
        self.worker = worker
        self._traits = cast(Traits, SimpleNamespace(**traits._asdict()))  # which is quicker to read
        self._estimate = estimate or hooks.calling("estimate", classes, traits.players)
        self._guesses = hooks.payoffs_of(self._estimate, "estimate", traits.players)
        self._payoffs = hooks.payoffs_of(methodcaller("result"), "result", traits.players)
        self._offer: Sequence[object] = ()
        self._decisive = hooks.calling("decisive", classes)
        self._noisy_moves = hooks.calling("noisy_moves", classes)
        # These go straight to the functions, which saves a call at every node.
        for name, function in {
            "turn": hooks.turn_of(traits),
            "play": hooks.player_of(classes),
            "over": hooks.calling("over", classes) if traits.has_over else hooks.over_of(traits),
            "key": strict_key_of if has_coarse_keys else keyer_of(classes),
            "must_move": hooks.calling("must_move", classes),
        }.items():
            setattr(self, name, function)

    def traits(self) -> Traits:
        return self._traits

    def given(self, index: int) -> AnyPosition:
        return self.worker.line[index]  # type: ignore[return-value]

    def checkpoint(self) -> int:
        return 0

    def rewind(self, checkpoint: int) -> None:
        """Python frees what is no longer used."""

    def list_moves(self, position: AnyPosition, row: int) -> int:
        return self.worker.fill(row, position.moves())

    def list_noisy_moves(self, position: AnyPosition, row: int) -> int:
        return self.worker.fill(row, self._noisy_moves(position))

    def list_candidates(self, position: AnyPosition, row: int) -> int:
        return self.worker.fill(row, hooks.candidates(position))

    def final_score(self, position: AnyPosition, ply: int) -> int:
        if self._traits.has_decisive and not self._decisive(position):
            score = estimate_score(as_float(position.result()))
        else:
            score = outcome_score(units_of(position.result()), ply)
        return -score if hooks.turn(position) else score

    def estimate(self, position: AnyPosition, player: int) -> float:
        estimate = self._estimate(position)
        if type(estimate) is not float or estimate != estimate:
            estimate = as_float(estimate)
        return -estimate if player == 1 else estimate

    def look_up(self, position: AnyPosition, ply: int) -> tuple[bool, int]:
        assert self.worker.table is not None
        value, plies = self.worker.table.entry(position) or (0, MAX_PLIES + 1)
        if plies is None:
            return True, estimate_score(float(value))
        if self._traits.has_plies_left and plies > position.plies_left():
            return False, 0
        return plies <= MAX_PLIES, outcome_score(units_of(value), ply + plies)

    def is_small(self, key: Hashable) -> bool:
        return False

    def priority(self, position: AnyPosition, move: object) -> int:
        return int(position.priority(move))

    def widest_win(self, position: AnyPosition) -> int:
        return outcome_score(units_of(position.max_margin()), 0)

    def score_range(self, position: AnyPosition, ply: int) -> tuple[int, int]:
        bounds = position.bounds()
        try:
            (worst, worst_plies), (best, best_plies) = bounds
        except (TypeError, ValueError):
            raise GameError(f"bounds() must return two pairs; {hooks.NOT_THE_HOOK}") from None
        return (
            outcome_score(units_of(worst), ply + int(worst_plies)),
            outcome_score(units_of(best), ply + int(best_plies)),
        )

    def banked(self, position: AnyPosition) -> int:
        return units_of(position.banked()[0]) * (-1 if hooks.turn(position) else 1)

    def unbanked_key(self, position: AnyPosition) -> Hashable:
        return frozen([position.banked()[1]])

    def null_move(self, position: AnyPosition) -> tuple[bool, AnyPosition]:
        child = position.null_move()
        return (False, position) if child is None else (True, child)

    def futility_margin(self, position: AnyPosition) -> float:
        return position.futility_margin()

    def repetition_limit(self, position: AnyPosition) -> int:
        return position.repetition_limit()

    def repetition_key(self, position: AnyPosition) -> Hashable:
        if self._traits.has_repetition_key:
            return frozen(position.repetition_key())
        return key_of(position)

    def reversible_plies(self, position: AnyPosition) -> int:
        return position.reversible_plies()

    def result(self, position: AnyPosition) -> float:
        return as_float(position.result(), "result")

    def list_payoffs(self, position: AnyPosition, is_over: bool, start: int) -> None:
        read, method = (self._payoffs, "result") if is_over else (self._guesses, "estimate")
        values = self.worker.values()
        for place, payoff in enumerate(read(position), start):
            values[place] = as_float(payoff, method)

    def list_odds(self, position: AnyPosition, row: int) -> int:
        chances, odds = hooks.odds(position), self.worker.odds()
        for slot, chance in enumerate(chances, row):
            odds[slot] = chance
        return len(chances)

    def value_range(self, position: AnyPosition) -> tuple[float, float]:
        least, most = position.value_range()
        return float(least), float(most)

    def max_total(self, position: AnyPosition) -> float:
        return float(position.max_total())

    def subkey(self, key: Hashable, part: int) -> Hashable:
        return None if key is None else (key, part)

    def offer(self, position: AnyPosition) -> int:
        self._offer = list(position.moves())
        return len(self._offer)

    def offered(self, index: int) -> object:
        return self._offer[index]

    def playout_move(self, position: AnyPosition, random: int) -> object:
        return position.playout_move(random)

    def move_hash(self, move: object) -> int:
        return hash(repr(move) if type(move) is int else move_key(move))  # as -1 hashes like -2

    def children(self) -> Array[tuple[AnyPosition, int, Hashable]]:
        return self.worker.children
