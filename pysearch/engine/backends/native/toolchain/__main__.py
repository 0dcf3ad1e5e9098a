"""Compile an algorithm for a class of rules, keep it in the cache, and write it to the output."""

import sys
from pkgutil import resolve_name

from pysearch.compiler import jit

from ..binaries import ENTRY, keep
from . import intrinsics  # noqa: F401 (implements the primitives)
from .frontend import entry_module

algorithm, rules = sys.argv[1:]
code = jit.object_code(
    entry_module(resolve_name(algorithm), resolve_name(rules), ENTRY), [ENTRY], 3
)
keep(algorithm, rules, code)
sys.stdout.buffer.write(code)
