"""Running the same function in CPython and in machine code, and telling whether they agree."""

import copy
import enum
import linecache
import sys
import types
import warnings
from collections import deque
from itertools import count

import numpy as np

from pysearch.compiler.errors import Trap
from pysearch.compiler.runtime.layout import TRAP

_modules = count()

MOST_PARTS = 1_000_000


def module_from(source):
    """A module whose source the compiler can find, as it finds a notebook's."""
    module = types.ModuleType(f"generated_{next(_modules)}")
    name = f"<{module.__name__}>"
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    sys.modules[module.__name__] = module
    with warnings.catch_warnings(action="ignore"):
        exec(compile(source, name, "exec"), vars(module))
    return module


def with_own_arena(compiled):
    """What `compile_function` gave, for one thread to call while others call it too."""
    arena = compiled.builds.arena(1 << 24)

    def call(*arguments):
        arena.reset()
        result = compiled.builds.call("call", arena, arena.store(arguments))
        if arena.words[TRAP]:
            raise arena.failure()
        return arena.load(result)

    call.arena = arena
    return call


def described(value):
    """A value with its types spelt out, so that 1, 1.0 and True differ, and NaN equals NaN."""
    budget = iter(range(MOST_PARTS))

    def parts(value):
        if next(budget, None) is None:  # lists that share their parts can hold billions
            return "..."
        if isinstance(value, np.ndarray):
            return "array", str(value.dtype), value.shape, parts(value.tolist())
        if isinstance(value, enum.Enum) or callable(value):
            return repr(value)
        if isinstance(value, (list, tuple, deque)):
            return type(value).__name__, [parts(each) for each in value]
        if isinstance(value, dict):
            return type(value).__name__, [parts(each) for each in value.items()]
        if isinstance(value, (set, frozenset)):
            return type(value).__name__, sorted(repr(described(each)) for each in value)
        if isinstance(value, str):
            return repr(str(value))  # a cell of an array of characters is a plain str
        if hasattr(value, "__dict__"):
            return type(value).__name__, [(k, parts(v)) for k, v in sorted(vars(value).items())]
        return repr(value)

    return parts(value)


def outcome(function, arguments):
    """("returns", the value), ("raises", the class's name), or ("traps", why)."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return "returns", described(function(*[copy.deepcopy(each) for each in arguments]))
    except Trap as trap:
        return ("raises", trap.exception.__name__) if trap.exception else ("traps", trap.reason)
    except Exception as error:
        return "raises", type(error).__name__
