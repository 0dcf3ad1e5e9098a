"""How a caller describes the functions that it wants as machine code."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    """What the one 64-bit word of an argument or a result means."""

    VALUE = auto()  # a handle to any value; as a result, None is 0
    INT = auto()
    BOOL = auto()  # the result's truth
    FLOAT = auto()  # the bits of a double
    LIST = auto()  # the address of a count, which is followed by that many handles
    FLOATS = auto()  # the address of a count, which is followed by that many doubles
    KEY = auto()  # the address of a count, which is followed by that many words; or 0
    CODE = auto()  # a hash of the value; a small int is its own


class Entry(NamedTuple):
    """A Python function, to be called from C as `int64 f(arena, a, b, c)`."""

    function: Callable[..., object]
    arguments: tuple[Kind, ...]
    result: Kind
    mutates: bool = False  # whether it may change its arguments for good
