"""The Common Lisp of coursework, compiled through Hy to Python's bytecode.

Text goes through `reading`, `analysis`, `generation`, Hy and `open_coding`, in that order.
"""

from lisp.common import library, macros, special_forms  # noqa: F401 (they fill the tables)
from lisp.common.backtrace import place_of
from lisp.common.conversion import Opaque
from lisp.common.environment import Environment
from lisp.common.errors import DepthError, Quit, UnsupportedError
from lisp.common.files import anywhere, is_document, within
from lisp.common.operators import operator_names
from lisp.common.program import Program, load

__all__ = [
    "DepthError",
    "Environment",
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
