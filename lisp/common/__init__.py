"""The Common Lisp of coursework, compiled to Python's bytecode.

`runtime` has the data, `compiler` turns forms into code, and `library` and `macros` are the
standard operators. Each imports only those before it. The names here are the whole interface.
"""

from lisp.common.compiler.backtrace import place_of
from lisp.common.conversion import Opaque
from lisp.common.environment import NO_PAIR, Environment
from lisp.common.macros import open_coding  # noqa: F401 (it fills a table)
from lisp.common.program import Program, load
from lisp.common.runtime.errors import DepthError, Quit, UnsupportedError
from lisp.common.runtime.files import Folder, InMemory, anywhere, is_document, within
from lisp.common.runtime.operators import operator_names

__all__ = [
    "NO_PAIR",
    "DepthError",
    "Environment",
    "Folder",
    "InMemory",
    "Opaque",
    "Program",
    "Quit",
    "UnsupportedError",
    "anywhere",
    "is_document",
    "load",
    "operator_names",
    "place_of",
    "within",
]
