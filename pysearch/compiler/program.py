"""A game's rules as machine code, and the steps that lead there."""

from __future__ import annotations

import marshal
import os
import threading
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any, TypeVar

import numpy as np

from . import cache
from .builds import Builds, Optimised
from .entries import Entry, Kind
from .errors import CompileError
from .frontend.generated import is_generated
from .locks import COMPILING
from .primitives import REPRESENTATIONS
from .runtime import encoding
from .runtime.arena import Arena
from .runtime.heap import MissingAttribute
from .runtime.tags import Form, Tag, is_written_in_python
from .sampling import PLAYING, Calls, Sampler

T = TypeVar("T")

PACKING = {
    "pack": Entry(encoding.pack, (Kind.VALUE,), Kind.KEY),
    "unpack": Entry(encoding.unpack, (Kind.INT,), Kind.VALUE),
}
POSITION_BYTES = 16 << 20
MOST_RESTARTS = 32
RETRIES_WORTH_A_BUILD = 1000  # failed guards in one entry
MOST_IMPROVEMENTS = 8


def compile_rules(position: object, entries: Mapping[str, Entry], calls: Calls) -> Program:
    """Compile entries for a game, or raise CompileError.

    `calls` gives sample calls for any position, each as an entry's name and its arguments.
    """

    def attempt(needed: dict[type, list[str]]) -> Program:
        builds = Builds({**entries, **PACKING, **PLAYING}, [position], needed, type(position))
        program = Program(builds, position, calls)
        if not program.fetch():
            program.optimise(entries)
        return program

    try:
        return with_all_attributes(attempt)
    except CompileError:
        raise
    except Exception as error:  # Python can still search the game
        summary = repr(error).partition("\\n")[0]
        raise CompileError(f"the compiler has a fault that these rules show: {summary}") from error


def with_all_attributes(attempt: Callable[[dict[type, list[str]]], T]) -> T:
    """Start again whenever the rules use an attribute that the build has left out."""
    needed: dict[type, list[str]] = {}
    for _ in range(MOST_RESTARTS):
        try:
            return attempt(needed)
        except MissingAttribute as missing:
            needed.setdefault(missing.cls, []).append(missing.name)
    raise CompileError("the game's objects gain too many attributes as it is played")


class Program:
    """Entries that any thread may call, each with an arena of its own."""

    def __init__(self, builds: Builds, position: object, calls: Calls) -> None:
        self._builds, self._calls = builds, calls
        self.digest = builds.digest
        self.key_words = 0
        self.keys_are_identities = all(map(_compares_by_contents, builds.unit.tags.all))
        self._start = self.arena(POSITION_BYTES)  # a copy, as the caller's may change
        self._start_handle = self._start.store(position)
        self._optimised: list[Optimised] = []
        self._locks: dict[int, threading.Lock] = {}

    @property
    def _improving(self) -> threading.Lock:
        """Held while optimising. A forked process has its own, as no thread there would free it."""
        return self._locks.setdefault(os.getpid(), threading.Lock())

    def address(self, name: str) -> int:
        """Of `int64 f(int64 arena, int64 a, int64 b, int64 c)`, by the C convention."""
        if name in PACKING and not any(name in build.names for build in self._optimised):
            with COMPILING:
                self.optimise(PACKING)
        return self._builds.address(name)

    def arena(self, size_in_bytes: int) -> Arena:
        return self._builds.arena(size_in_bytes)

    def is_current(self) -> bool:
        """Whether all that was compiled is still as it was."""
        return self._builds.unit.names.snapshot.is_current()

    def improve(self) -> None:
        """If guards keep failing, optimise again on another thread. This is quick to ask."""
        builds = self._builds
        if builds.retries.max() < RETRIES_WORTH_A_BUILD or len(self._optimised) > MOST_IMPROVEMENTS:
            return
        if self._improving.acquire(blocking=False):
            threading.Thread(target=self._improve, name="pysearch compiler", daemon=True).start()

    def _improve(self) -> None:
        try:
            time.sleep(0.1)  # for the other guards that are about to fail
            builds = self._builds
            failing = [name for name, n in builds.numbers.items() if builds.retries[n]]
            with COMPILING, suppress(CompileError):
                if self.is_current():
                    self.optimise([name for name in failing if name not in PLAYING])
            builds.retries[:] = 0
        finally:
            self._improving.release()

    def optimise(self, names: Collection[str]) -> None:
        """Make an optimised build of some entries, and use it once it agrees with Python."""
        builds = self._builds
        sampler = Sampler(builds)
        sampler.play(self._start.load(self._start_handle), self._calls)
        if "pack" in names:
            sampler.pack_and_unpack()
        build = builds.optimise(names, probing=len(self._optimised) < MOST_IMPROVEMENTS // 2)
        addresses = builds.load(build)
        sampler.verify(addresses)
        builds.install(addresses)
        builds.retries[:] = 0
        self.key_words = self.key_words or sampler.key_words
        self._optimised.append(build)
        if self.is_current():
            used = builds.profile.used()
            profile = used.tolist(), builds.profile.table[used].tobytes()
            kept = self.key_words, profile, [tuple(each) for each in self._optimised]
            cache.keep(f"optimised {self.digest}", marshal.dumps(kept))

    def fetch(self) -> bool:
        """Use the builds that an earlier process has kept, if there are any."""
        kept, builds = cache.fetch(f"optimised {self.digest}"), self._builds
        if kept is None:
            return False
        self.key_words, (used, rows), optimised = marshal.loads(kept)
        builds.profile.table[used] = np.frombuffer(rows, np.uint64).reshape(len(used), -1)
        self._optimised = [Optimised(*each) for each in optimised]
        for build in self._optimised:
            builds.install(builds.load(build))
        return True


def _compares_by_contents(tag: Tag) -> bool:
    """Whether instances that Python's keys take for equal are sure to have equal compiled keys."""
    cls: Any = tag.cls
    if not tag.live or tag.form not in (Form.FIELDS, Form.SEQUENCE) or cls in REPRESENTATIONS:
        return True
    if callable(getattr(cls, "key", None)) or cls.__hash__ is None or issubclass(cls, Enum):
        return True
    owner = next(base for base in cls.__mro__ if "__eq__" in vars(base))
    if not is_written_in_python(owner):
        return True
    if not (is_dataclass(owner) and is_generated(cls.__eq__)):
        return False
    return set(tag.fields) == {each.name for each in fields(owner) if each.compare}
