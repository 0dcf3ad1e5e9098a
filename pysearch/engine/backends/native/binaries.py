"""An algorithm as machine code: from this process, from the disk cache, or from the toolchain."""

import ctypes
import json
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import pysearch
from pysearch.compiler import cache, jit

from ...errors import CompileError

ENTRY = "pysearch_search"
PACKAGE = Path(pysearch.__file__).parent

Binary = Callable[[int], int]
"""Runs the task of the rules at an address, without Python's lock, and gives the score."""

_loaded: dict[tuple[str, str], tuple[Binary, jit.Library]] = {}


def cached(algorithm: str, rules: str) -> Binary | None:
    """The binary for an algorithm and a class of rules, both by full name, if there is one yet."""
    if (algorithm, rules) not in _loaded and (code := _fetch(algorithm, rules)):
        _load(algorithm, rules, code)
    found = _loaded.get((algorithm, rules))
    return found[0] if found else None


def built(algorithm: str, rules: str) -> Binary:
    """The same, compiled now if need be."""
    if found := cached(algorithm, rules):
        return found
    path = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]))
    environment = {name: value for name, value in os.environ.items() if "NUMBA" not in name}
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", f"{__package__}.toolchain", algorithm, rules],
            env={**environment, "PYTHONPATH": path},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            start_new_session=True,  # so that Ctrl-C is this process's alone
        )
    except OSError as error:
        raise CompileError(f"the engine could not be compiled: {error}") from error
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip() or f"exit status {done.returncode}"
        raise CompileError(f"the engine could not be compiled: {reason}")
    return _load(algorithm, rules, done.stdout)


def _load(algorithm: str, rules: str, code: bytes) -> Binary:
    library = jit.Library(code)
    function = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)(library.address(ENTRY))
    return _loaded.setdefault((algorithm, rules), (function, library))[0]


def keep(algorithm: str, rules: str, code: bytes) -> None:
    """Cache a binary by the source files that this process has read, and this install's list."""
    files = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
    ours = [Path(file) for file in files if Path(file).is_relative_to(PACKAGE)]
    sources = sorted(path.relative_to(PACKAGE).as_posix() for path in ours)
    cache.keep(f"{algorithm} {rules} {_digest(sources)}", code)
    cache.keep(f"{algorithm} {rules} {PACKAGE}", json.dumps(sources).encode())


def _fetch(algorithm: str, rules: str) -> bytes | None:
    sources = cache.fetch(f"{algorithm} {rules} {PACKAGE}")
    with suppress(OSError):  # a source file has gone
        return sources and cache.fetch(f"{algorithm} {rules} {_digest(json.loads(sources))}")
    return None


def _digest(sources: list[str]) -> str:
    return sha256(b"\0".join((PACKAGE / name).read_bytes() for name in sources)).hexdigest()
