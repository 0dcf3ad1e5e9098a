"""What an engine knows of one game: its classes, its traits, and how far it has been compiled."""

import logging
import os
from concurrent.futures import Future, wait
from contextlib import suppress
from copy import deepcopy
from functools import cache
from importlib.util import find_spec
from threading import Thread
from typing import TYPE_CHECKING

from pysearch.compiler.locks import COMPILING

from .backends.hooks import AnyPosition, Estimate
from .backends.interface import Algorithm, Unsuited
from .errors import CompileError, GameError
from .marks import inlined_rules
from .traits import Traits, has, traits_of

if TYPE_CHECKING:
    from .backends.native.binaries import Binary
    from .backends.native.games import NativeGame

WARM_UP = 0.5  # the seconds of searching as Python that show a game to be worth compiling
RETRY = 60.0  # and after which rules that were refused get another try, as they may have changed
MAX_CLASSES = 100

log = logging.getLogger("pysearch")


@cache
def can_compile() -> bool:
    """Whether this install has Numba and LLVM, which some systems lack."""
    return all(map(find_spec, ["numba", "llvmlite", "numpy"]))


class Game:
    def __init__(self, kind: type, estimate: Estimate | None, players: int = 0) -> None:
        self.kind, self.estimate, self.players, self.classes = kind, estimate, players, [kind]
        self.traits = self._read_traits()
        self.said: set[str] = set()
        self.reset()

    def _read_traits(self) -> Traits:
        traits = traits_of(self.classes, self.players)
        if self.estimate:  # which the game's promises about its own estimate do not cover
            return traits._replace(
                has_value_range=False, has_max_total=False, has_futility_margin=False
            )
        return traits

    def has_coarse_keys(self) -> bool:
        """Whether `key()` may merge positions, such as mirror images, that `estimate=` parts."""
        return bool(self.estimate) and any(has(kind, "key") for kind in self.classes)

    def has_foreign_keys(self) -> bool:
        """Whether a user wrote a key, which may leave out a setting that no move changes."""
        keys = [getattr(kind, "key") for kind in self.classes if has(kind, "key")]  # noqa: B009
        modules = [str(getattr(key, "__module__", "")) for key in keys]
        return not all(module.startswith("pysearch.games") for module in modules)

    def reset(self) -> None:
        """Start again as Python. Tables belong to `native`, so new rules never see the old ones."""
        self.native: NativeGame | None = None
        self.checked: NativeGame | None = None  # what the last refresh looked at
        self.inlined = None if self.estimate or self.players else inlined_rules(self.kind)
        self.until_compiling = WARM_UP  # in seconds of searching as Python
        self._job: tuple[int, Future[None]] | None = None

    def refresh(self) -> None:
        """Notice any change to the rules since the last call."""
        self.checked = self.native
        if self.inlined and inlined_rules(self.kind):
            return
        traits = self._read_traits()
        if traits != self.traits or self.inlined or (self.native and not self.native.is_current()):
            self.traits = traits
            self.reset()

    def start_afresh_for(self, position: object) -> bool:
        """Drop code that was built without what a position holds, such as an adapter's game."""
        if self.inlined or not self.native:
            return False
        try:
            self.native.thread_state().give([position], position)
        except Unsuited:
            self.reset()
        return not self.native

    def meet(self, kind: type) -> None:
        """Take in a class of position that a move has led to."""
        if len(self.classes) == MAX_CLASSES:
            raise GameError(f"a game's positions may be of at most {MAX_CLASSES} classes")
        self.classes = [*self.classes, kind]
        self.traits = self._read_traits()
        self.reset()

    def binary(self, algorithm: Algorithm, position: AnyPosition) -> "Binary | None":
        """The machine code for an algorithm, if it and the rules are ready."""
        if self.inlined and not self.native:
            self.compile_rules(position)
        if not self.native:
            return None
        from .backends.native import binaries

        return binaries.cached(full_name(algorithm), self.native.rules)

    def compile(self, algorithm: Algorithm, position: AnyPosition, aloud: bool = True) -> "Binary":
        """Get an algorithm and the rules ready, or raise CompileError."""
        with COMPILING:
            from .backends.native import binaries

            rules = self.compile_rules(position).rules
        if aloud and not binaries.cached(full_name(algorithm), rules):
            work = algorithm.__name__
            log.warning("Compiling the %s search. This happens once, in seconds.", work)
        return binaries.built(full_name(algorithm), rules)

    def compile_rules(self, position: AnyPosition) -> "NativeGame":
        from .backends.native.games import InlinedGame, LinkedGame

        if native := self.native:
            return native
        classes, traits = self.classes, self.traits
        if self.inlined:
            native = InlinedGame(position, self.inlined)
        else:
            native = LinkedGame(position, classes, traits, self.estimate, self.has_coarse_keys())
        if classes is self.classes and traits is self.traits:  # or they changed meanwhile
            self.native = native
        return native

    def compile_behind(self, algorithm: Algorithm, position: AnyPosition, seconds: float) -> None:
        """Compile on another thread, and give it some seconds with no search to compete with."""
        if not self._job or self._job[0] != os.getpid():  # no thread survives a fork
            self._job = os.getpid(), Future()
            with suppress(Exception):  # what cannot be copied cannot be compiled, and is told so
                position = deepcopy(position)
            Thread(target=self._work, args=[algorithm, position, self._job[1]], daemon=True).start()
        if job := self._job:
            wait([job[1]], seconds)

    def _work(self, algorithm: Algorithm, position: AnyPosition, done: Future[None]) -> None:
        try:
            self.compile(algorithm, position, aloud=False)
        except Exception as error:  # a fault in the compiler must not cost the user their search
            self.until_compiling = RETRY
            self.decline(str(error) if isinstance(error, CompileError) else repr(error))
        finally:
            self._job = None
            done.set_result(None)

    def decline(self, reason: str) -> None:
        """Say, once for each reason, why the game is searched as Python."""
        if reason not in self.said:
            self.said.add(reason)
            log.warning("%s is searched as Python: %s", self.kind.__name__, reason.split("\n")[0])


def full_name(algorithm: Algorithm) -> str:
    return f"{algorithm.__module__}:{algorithm.__name__}"
