"""The operations that only machine code has. `toolchain.intrinsics` generates each one."""

from typing import NoReturn, TypeVar

from ..interface import Array

T = TypeVar("T")


def _compiled_only() -> NoReturn:
    raise NotImplementedError("this runs only as machine code")


def words(address: int) -> Array[int]:
    """The 64-bit integers at an address."""
    _compiled_only()


def half_words(address: int) -> Array[int]:
    """The unsigned 32-bit integers at an address."""
    _compiled_only()


def as_reals(array: Array[int]) -> Array[float]:
    """The same memory, read as floats."""
    _compiled_only()


def array_of(example: T, address: int) -> Array[T]:
    """The values at an address, which are of the same type as an example."""
    _compiled_only()


def struct_like(example: T, address: int) -> T:
    """The Struct at an address, which is of the same class as an example."""
    _compiled_only()


def float_bits(number: float) -> int:
    _compiled_only()


def bits_float(bits: int) -> float:
    _compiled_only()


def call(function: int, arena: int, first: int, second: int, third: int) -> int:
    """Call the C function at an address with four words."""
    _compiled_only()


def preload(address: int) -> None:
    """Start to bring memory into the processor's cache."""
    _compiled_only()


# Memory that threads share starts with a 32-bit version, which is odd while it is being written.


def read_version(address: int) -> int:
    """A version, read after all that comes before it and before all that follows."""
    _compiled_only()


def try_lock(address: int) -> bool:
    """Make a version odd, and say whether it was even, which grants the right to write."""
    _compiled_only()


def unlock(address: int) -> None:
    """Publish what was written, under the next even version."""
    _compiled_only()
