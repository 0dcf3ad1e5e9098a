"""Classes whose instances are bare memory, which Python fills in and machine code works on."""

import ctypes
import mmap
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, Self, cast, get_args, get_origin, get_type_hints

import numpy as np

HUGE_PAGE = 2 << 20


class Struct:
    """Each annotation is a field: another Struct, `Annotated[Array[int], length]`, or else a word.

    The methods run only as machine code. Python sees the fields, through `at`.
    """

    @classmethod
    def at(cls, address: int) -> Self:
        return cast(Self, layout(cast(type, cls)).from_address(address))


def fields(kind: type[Struct]) -> dict[str, Any]:
    """What each field holds: a Struct's class, an array's length, or None for a word."""
    found: dict[str, Any] = {}
    for name, hint in get_type_hints(kind, include_extras=True).items():
        base = get_origin(hint) or hint
        if base is Annotated:
            found[name] = get_args(hint)[1]
        else:
            found[name] = base if isinstance(base, type) and issubclass(base, Struct) else None
    return found


@cache
def layout(kind: Any) -> type[ctypes.Structure]:
    """A Struct's class as C would lay it out."""

    def c_type(held: Any) -> Any:
        if isinstance(held, int):
            return ctypes.c_int64 * held
        return layout(held) if held else ctypes.c_int64

    parts = [(name, c_type(held)) for name, held in fields(kind).items()]
    return type(kind.__name__, (ctypes.Structure,), {"_fields_": parts})


def address_of(struct: Struct) -> int:
    return ctypes.addressof(cast(ctypes.Structure, struct))


def size_of(kind: type) -> int:
    return ctypes.sizeof(layout(kind))


class Block:
    """Zeroed memory, which the system supplies as it is used: for a table, in huge pages."""

    def __init__(self, size: int, is_table: bool = False) -> None:
        alignment = HUGE_PAGE if is_table and size >= HUGE_PAGE else 1
        mapping = mmap.mmap(-1, size + alignment, access=mmap.ACCESS_COPY)
        if alignment == HUGE_PAGE:
            with suppress(AttributeError, OSError):  # only Linux has them, and not every build
                mapping.madvise(mmap.MADV_HUGEPAGE)
        memory = np.frombuffer(mapping, np.uint8)
        self.bytes = memory[-memory.ctypes.data % alignment :][:size]
        self.address = self.bytes.ctypes.data
