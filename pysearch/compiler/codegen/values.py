"""What the compiler knows of a value while it writes the code that computes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeGuard

from ..runtime.layout import SIGNED, UNSIGNED, WIDE
from ..runtime.tags import Tag
from .ir import Condition, Operand


class Type(NamedTuple):
    """The tags that a value may have, or None for any; and its bounds, if it is an int."""

    tags: frozenset[Tag] | None
    low: int = 0
    high: int = 0

    @property
    def only(self) -> Tag | None:
        return next(iter(self.tags)) if self.tags and len(self.tags) == 1 else None

    def fits(self, bounds: tuple[int, int]) -> bool:
        return bounds[0] <= self.low and self.high <= bounds[1]

    @property
    def is_word(self) -> bool:
        """Whether the payload alone tells which int this is."""
        return self.fits(SIGNED) or self.fits(UNSIGNED)

    def union(self, other: "Type") -> "Type":
        if self.tags is None or other.tags is None:
            return ANY
        return Type(self.tags | other.tags, min(self.low, other.low), max(self.high, other.high))


ANY = Type(None, *WIDE)


def type_of_tag(tag: Tag) -> Type:
    return Type(frozenset([tag]), *(WIDE if tag.cls is int else (0, 0)))


class Value:
    """Any value. Most subclasses are virtual: no code makes them unless they must be stored."""


@dataclass(eq=False)
class Constant(Value):
    value: Any


@dataclass(eq=False)
class Dynamic(Value):
    """A value in registers."""

    type: Type
    bits: Operand
    tag: Operand | None = None  # None if it follows from the type and the payload
    wide: str | None = None  # an int as 128 bits
    test: Condition | None = None  # a bool as one bit
    narrows: "tuple[Value, frozenset[Tag]] | None" = None  # a bool: whether a value has these tags
    items: Sequence[Value] | None = None  # what a tuple is known to hold
    among: Sequence[Any] | None = None  # constants, one of which this is
    instance: Value | None = None  # a class: the value whose class it is
    fresh: bool = False  # made during this call, so that changes to it need no undoing
    loose: bool = False  # a wide int that is likely to be masked before anything keeps it


@dataclass(eq=False)
class Display(Value):
    """A tuple, named tuple, range or slice that has not been put in memory."""

    tag: Tag
    items: Sequence[Value]


NONE, NOT_IMPLEMENTED = Constant(None), Constant(NotImplemented)


def is_constant(value: Value, *classes: type) -> TypeGuard[Constant]:
    return isinstance(value, Constant) and type(value.value) in classes
