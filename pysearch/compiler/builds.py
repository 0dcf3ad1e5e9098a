"""The machine code of some entries: a general build, and optimised builds that fall back on it."""

import ctypes
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache as memoised
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import numpy as np

from . import cache, jit, library, lowering  # noqa: F401  (the last two register themselves)
from .codegen.module import POOL, SUPPORT, Module
from .codegen.profile import Profile
from .codegen.unit import Unit
from .entries import Entry, Kind
from .errors import CompileError
from .lowering.entry_points import write_entry
from .recursion_limit import extra_frames
from .runtime import boundary, layout
from .runtime.arena import Arena, handle_of
from .runtime.heap import Heap

FUNCTION = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * 4)
FINISH = "finish storing"
EXAMPLE_BYTES = 64 << 20
PYTHON_FRAMES = 5000  # that writing deeply inlined code may take


class Optimised(NamedTuple):
    """An optimised build of some entries, in a form that can be kept on disk."""

    names: list[str]
    code: bytes
    imports: list[str]


class Builds:
    def __init__(
        self,
        entries: Mapping[str, Entry],
        examples: Sequence[object],
        needed: dict[type, list[str]],
        position_class: type | None = None,
    ) -> None:
        """Make the general build. `examples` show what arguments may hold."""
        finish = Entry(boundary.finish_storing, (Kind.VALUE,), Kind.BOOL, mutates=True)
        self.entries = {**entries, FINISH: finish}
        self.numbers = {name: number for number, name in enumerate(self.entries)}
        self.unit = unit = Unit(needed)
        unit.position_class = position_class
        self.profile = Profile(unit.tags)
        self.targets, self.retries = np.zeros((2, len(self.entries)), np.int64)
        with _deep_recursion():
            for example in examples:
                Heap(EXAMPLE_BYTES, unit.tags, unit.constants).cell(example, {})
            text = self._write(Module(unit), self.entries)
        unit.tags.sealed = True
        tags = [(tag.cls.__qualname__, tag.fields) for tag in unit.tags.all]
        parts = _compiler_digest(), repr(tags).encode(), text.encode(), unit.constants.contents()
        self.digest = sha256(b"".join(parts)).hexdigest()

        exported = {*unit.symbols.values()}
        for kind in "entry", "recover", "retry", "grun":
            exported |= {f"{kind}{number}" for number in self.numbers.values()}
        self._imports = {
            POOL: unit.constants.address,
            "targets": self.targets.ctypes.data,
            "retries": self.retries.ctypes.data,
            "profile": self.profile.table.ctypes.data,
            **{name: _support().address(name) for name in SUPPORT},
        }
        code = _kept(f"general {self.digest}", lambda: jit.object_code(text, exported, level=0))
        self._general = jit.Library(code, self._imports)
        self._libraries: list[jit.Library] = []  # a search may still be running in an old one
        self._functions: dict[str, Callable[..., int]] = {}
        for name, number in self.numbers.items():
            self.targets[number] = self.address(name, "retry")
        self.finish_storing(unit.constants)

    def _write(self, module: Module, names: Collection[str]) -> str:
        for name in names:
            write_entry(module, self.numbers[name], self.entries[name])
        return module.finish()

    def optimise(self, names: Collection[str], probing: bool = False) -> Optimised:
        """Compile entries again, for what the profile now says."""
        module = Module(self.unit, self.profile.read(), probing)
        with _deep_recursion():
            text = self._write(module, names)
        code = jit.object_code(text, {f"orun{self.numbers[name]}" for name in names})
        return Optimised(list(names), code, sorted(module.imports))

    def load(self, build: Optimised) -> dict[str, int]:
        """The addresses of an optimised build's entries."""
        imports = {name: self._general.address(name) for name in build.imports}
        self._libraries.append(loaded := jit.Library(build.code, self._imports | imports))
        return {name: loaded.address(f"orun{self.numbers[name]}") for name in build.names}

    def install(self, addresses: Mapping[str, int]) -> None:
        """Have entries use an optimised build, even in searches that are under way."""
        for name, address in addresses.items():
            self.targets[self.numbers[name]] = address
            self.retries[self.numbers[name]] = 0

    def address(self, name: str, kind: str = "entry") -> int:
        return self._general.address(f"{kind}{self.numbers[name]}")

    def call(self, name: str, heap: Heap, *words: int, kind: str = "entry") -> int:
        """Call an entry from Python. The kind "retry" records, and "grun" is the general build."""
        key = f"{kind} {name}"
        if key not in self._functions:
            self._functions[key] = FUNCTION(self.address(name, kind))
        return self._functions[key](heap.address, *(*words, 0, 0, 0)[:3])

    def arena(self, size: int) -> Arena:
        unit = self.unit
        return Arena(size, unit.constants, self.finish_storing, [*unit.reasons], [*unit.places])

    def finish_storing(self, heap: Heap) -> None:
        for cell in heap.unfinished:
            self.call(FINISH, heap, handle_of(heap, cell), kind="grun")
        if heap.unfinished and heap.words[layout.TRAP] > layout.STOP:
            reason = [*self.unit.reasons][heap.words[layout.REASON]]
            raise CompileError(f"a key of a dict or an item of a set {reason.text}")
        heap.unfinished.clear()


def _kept(name: str, make: Callable[[], bytes]) -> bytes:
    code = cache.fetch(name)
    if code is None:
        cache.keep(name, code := make())
    return code


@memoised
def _support() -> jit.Library:
    text = (files(__package__) / "runtime" / "support.ll").read_text(encoding="utf-8")
    return jit.Library(_kept(text, lambda: jit.object_code(text, SUPPORT)))


@memoised
def _compiler_digest() -> bytes:
    """Of the compiler itself, which also decides what an optimised build is."""
    sources = sorted(Path(__file__).parent.rglob("*.[pl][yl]"))
    return sha256(sys.version.encode() + b"".join(map(Path.read_bytes, sources))).digest()


@contextmanager
def _deep_recursion() -> Iterator[None]:
    try:
        with extra_frames(PYTHON_FRAMES):
            yield
    except RecursionError:
        raise CompileError("the rules, or their data, are nested too deeply to compile") from None
