"""One call's runs of algorithms, each on the best backend that is ready for it."""

import math
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple, Self

from .algorithms.solver import solver
from .backends.hooks import AnyPosition
from .backends.interface import Algorithm, Endgames, Expired, Found, Task, Unsuited
from .backends.native.threads import ThreadPool
from .backends.python import PythonRules, PythonWorker
from .clock import Clock
from .errors import LineTooLongError
from .game import Game, can_compile
from .marks import inlined_rules, is_compiled, is_interpreted
from .memory import Memory

if TYPE_CHECKING:
    from .backends.native.binaries import Binary
    from .backends.native.machine import Tables

CHECK_EVERY = 0.01  # seconds between Python's looks at the clock
# How long the search then stands aside for the compiler: if it has a time limit, and if not.
TIMED_PAUSE, UNTIMED_PAUSE = 0.01, 0.1


class Compiled(Exception):
    """The machine code has become ready in the middle of a run."""


class Machine(NamedTuple):
    """All that it takes to run an algorithm as machine code."""

    algorithm: Algorithm
    run: Callable[["Binary", "Tables", Task, Clock, int, ThreadPool], Found]
    binary: "Binary"
    tables: "Tables"


class Searcher:
    """A run as Python gives way to machine code when that is ready, and takes over if it traps."""

    def __init__(
        self,
        game: Game,
        position: AnyPosition,
        memory: Memory,
        clock: Clock,
        threads: int,
        interpret: bool,
    ) -> None:
        self.game, self.position, self.memory = game, position, memory
        self.clock, self.threads = clock, threads
        self.interpret = interpret or is_interpreted(position) or not can_compile()
        self.ran_compiled = False
        self.endgames: Endgames | None = None  # for every run to look up
        self.pool = ThreadPool()
        self._interpreted: dict[Algorithm, PythonRules] = {}
        self._machine: Machine | None = None  # the last that ran
        self._storage = memory
        if game.has_foreign_keys() and not is_compiled(position):
            # As in Python, such a key need only be sound within a call, so the tables end with it.
            self._storage = memory.apart(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.pool.close()
        self.memory.repay(self)

    def run(self, algorithm: Algorithm, task: Task) -> Found:
        """Do a task, or raise Expired."""
        if self.endgames is not None:
            task = task._replace(endgames=self.endgames)
        while True:
            if not self.interpret and (found := self._run_compiled(algorithm, task)):
                return found
            with suppress(Compiled):
                return self._run_interpreted(algorithm, task)

    def _machine_for(self, algorithm: Algorithm, task: Task) -> Machine | None:
        game = self.game
        if game.native is not game.checked:  # an earlier call may have begun it, from older rules
            game.refresh()
        if not (game.inlined or game.native or is_compiled(self.position)):
            return None
        with self.clock.paused():
            if not (binary := game.binary(algorithm, self.position)) and self._must_compile():
                binary = game.compile(algorithm, self.position)
        if not binary:
            return None
        from .backends.native import forest, machine

        tables, easy_solvers = self._storage.tables(game, algorithm), self.memory.easy_solvers
        if algorithm is solver and game.inlined and game.kind not in easy_solvers:
            easy_solvers[game.kind] = machine.easy_solver(game.kind, binary, tables)
        return Machine(algorithm, forest.run if task.forest else machine.run, binary, tables)

    def _run_compiled(self, algorithm: Algorithm, task: Task) -> Found | None:
        if not self._machine or self._machine.algorithm is not algorithm:
            self._machine = None  # so that its tables can make room
            self._machine = self._machine_for(algorithm, task)
        if not self._machine:
            return None
        (_, run, binary, tables), game, self.ran_compiled = self._machine, self.game, True
        reason = "machine code cannot tell when a position repeats"
        try:
            if tables.game.keys_are_identities or not game.traits.has_repetition_limit:
                return run(binary, tables, task, self.clock, self.threads, self.pool)
        except Unsuited as trouble:
            if game.native is tables.game and game.start_afresh_for(self.position):
                self._machine = None
                return None
            reason = str(trouble)
        except LineTooLongError:
            if tables.game.keys_are_identities:
                raise
        self.interpret = True
        game.decline(reason)
        return None

    def _must_compile(self) -> bool:
        """Whether to wait for the compiler. A built-in game first sees if Python will do."""
        if self.game.inlined:
            return self.game.until_compiling <= 0
        return is_compiled(self.position) and not inlined_rules(self.game.kind)

    def _run_interpreted(self, algorithm: Algorithm, task: Task) -> Found:
        game, clock = self.game, self.clock
        if algorithm not in self._interpreted:
            worker = PythonWorker(self.memory.limit // 2)
            self._interpreted[algorithm] = PythonRules(
                worker, game.classes, game.traits, game.estimate, game.has_coarse_keys()
            )
        rules, counted = self._interpreted[algorithm], perf_counter()

        def count_time() -> None:
            nonlocal counted
            before, counted = counted, perf_counter()
            game.until_compiling -= 0 if self.interpret else counted - before

        def on_alarm() -> float:
            count_time()
            if not self.interpret and game.until_compiling <= 0:
                self._attend_to_compiler(algorithm)
            freeing = sum(each.worker.freeing_time() for each in self._interpreted.values())
            if (left := clock.left() - freeing) <= 0:
                raise Expired(rules.worker.secured, rules.worker.secured_by, rules.worker.move)
            clock.tick(rules.worker.nodes)
            return perf_counter() + min(left, CHECK_EVERY)

        self.ran_compiled = False
        try:
            return rules.worker.run(algorithm, rules, task, on_alarm)
        finally:
            count_time()
            clock.nodes += rules.worker.nodes

    def _attend_to_compiler(self, algorithm: Algorithm) -> None:
        if not self._must_compile():
            pause = UNTIMED_PAUSE if self.clock.limit == math.inf else TIMED_PAUSE
            pause = 0 if self.game.native else pause  # the algorithm is built by another process
            self.game.compile_behind(algorithm, self.position, min(pause, self.clock.left() / 2))
            if not self.game.native or not self.game.binary(algorithm, self.position):
                return
        self._interpreted.clear()
        raise Compiled
