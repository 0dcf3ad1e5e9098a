"""Building one game's search as machine code, or fetching it from the disk cache."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np
from numba import from_dtype, njit, types
from numba.core.caching import FunctionCache
from numba.core.compiler_lock import global_compiler_lock
from numba.core.runtime import rtsys

from ..errors import CompileError
from ..ordering import pick_child
from ..protocol import MAX_MOVES
from ..traits import flags
from . import table, worker
from .diagnosing import explained
from .translating import Translator

SHARED_BYTES = {True: 128 << 20, False: 32 << 20}  # for solving, and for searches to a depth
SMALL_BYTES = 2 << 20

# The interpreted search's names that mean something else in machine code.
REPLACED = {
    table: "prefetch recall remember",
    worker: "ABANDONED INFINITY NO_MOVE children enter estimate_score interrupted key_of leave "
    "line_up margin occupied resumes reward shares",
}


class Program:
    """A game's compiled search, and the shapes of the memory that it works in."""

    def __init__(self, position: Any, solving: bool) -> None:
        game, traits = type(position), flags(type(position), solving)
        key = position.key() if traits["HAS_KEY"] else position
        key_words = len(key) if isinstance(key, tuple) else 1
        row = 65 if traits["MASKED"] else MAX_MOVES  # odd strides share out the cache's sets
        bucket, self.worker = table.bucket_layout(key_words), worker.worker_layout(row)
        shared_bits = (SHARED_BYTES[solving] // bucket.itemsize).bit_length() - 1
        small_bits = (SMALL_BYTES // bucket.itemsize).bit_length() - 1
        child = types.Tuple([position_type(game), types.int64, int_tuple(key_words)])
        child_bytes = 8 * (len(position) + 1 + key_words)

        self.shared_bits, self.small_bits = shared_bits, small_bits
        self.shared_bytes = bucket.itemsize << shared_bits
        self.small_bytes = (bucket.itemsize << small_bits) * traits["HAS_NEARLY_OVER"]
        self.children_bytes = self.worker["moves"].shape[0] * child_bytes * traits["SCREENING"]
        overrides = {
            **traits,
            **{name: getattr(at, name) for at in REPLACED for name in REPLACED[at].split()},
            "next_child": pick_child,
            "GAME": game,
            "WORKER": from_dtype(self.worker),
            "CHILDREN": types.CPointer(child),
            "ROW": row,
            "BUCKET": from_dtype(bucket),
            "BUCKET_BYTES": bucket.itemsize,
            "WAYS": bucket["notes"].shape[0],
            "WORDS": key_words,
        }
        with global_compiler_lock:
            translator = Translator(game, overrides)
            translator.note_engine()
            start = translator.copy(worker.start)
            translator.finish()
            self.bindings = translator.bindings
            function = njit(start.py_func, nogil=True, no_cfunc_wrapper=True)
            with suppress(RuntimeError):  # there is nowhere to write, so compile every time
                function._cache = QuickCache(function.py_func)
            work = "solver" if solving else "search"
            with explained(translator, lambda: announce(f"the {game.__name__} {work}")):
                arguments = (types.int64, int_tuple(len(position)), *[types.int64] * 5)
                # The bare entry point skips Numba's choice among types, which takes microseconds.
                self.start: Callable[..., tuple[int, int, bool, int]] = function.compile(arguments)


class QuickCache(FunctionCache):  # type: ignore[misc]
    """Numba's disk cache, but loading does not first set up the compiler, which takes 0.4 s."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        with suppress(Exception):  # a damaged file is as good as none
            return self._load_overload(signature, context)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):  # a full disk costs only time
            self.flush()
            super().save_overload(signature, compiled)


def announce(what: str) -> None:
    logging.getLogger("pysearch").warning("Compiling %s. This happens once, in seconds.", what)


def int_tuple(length: int) -> Any:
    return types.UniTuple(types.int64, length)


def position_type(game: Any) -> Any:
    return types.NamedUniTuple(types.int64, len(game._fields), game)


def check_fields(position: Any) -> None:
    """Refuse a position that machine code cannot hold."""
    for name, value in zip(position._fields, position, strict=True):
        if not (isinstance(value, int | np.integer) and -(2**63) <= value < 2**63):
            raise CompileError(
                f"the fields of a compiled position must be integers of 64 bits with a sign, "
                f"but {type(position).__name__}.{name} is {value!r}"
            )


@cache
def compile_method(game: type, name: str, arguments: int) -> Callable[..., Any]:
    """One method by itself, as machine code that takes a position and some integers."""
    parameters = "".join(f", argument{index}" for index in range(arguments))
    with global_compiler_lock:
        translator = Translator(game, {})
        caller = translator.generated(
            f"lambda fields{parameters}: _new(*fields).{name}({parameters[2:]})",
            {"_new": translator.constructor(game)},
            None,
        )
        translator.finish()
        with explained(translator, lambda: None):
            kinds = (int_tuple(len(game._fields)), *[types.int64] * arguments)  # type: ignore[attr-defined]
            return njit(caller.py_func, no_cfunc_wrapper=True).compile(kinds)  # type: ignore[no-any-return]
