"""What the library is written with: registration, and operations that the compiler emits itself.

Library code is compiled like a user's rules and is never run by Python, so the primitives here have
no bodies. They check nothing: an index must be in range, and a value of the kind that is asked for.

A *sequence* is a list, tuple, named tuple, str of any length but one, range or slice. All have one
layout, a size and that many cells. (The three cells of a range or slice are start, stop and step.)
A str of one character is always a *character*, which has no cells: its payload is its code point.
"""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

T = TypeVar("T")
Value = Any  # whatever a rule may hold: the library is as dynamic as Python is

FUNCTIONS: dict[int, Callable[..., Value]] = {}  # by the id of what each stands for
METHODS: dict[type, list[type]] = {}
REPRESENTATIONS: dict[type, type] = {}
INLINE: set[object] = set()
SHARED: set[object] = set()
_originals: list[object] = []  # kept alive, so that their ids stay theirs


def implements(*originals: object) -> Callable[[T], T]:
    """Compile calls of `originals`, such as `len`, `list` or `math.floor`, as calls of this."""

    def register(function: Any) -> Any:
        _originals.extend(originals)
        FUNCTIONS.update({id(original): function for original in originals})
        return function

    return register


def methods(*types: type) -> Callable[[T], T]:
    """Give `types` and their subclasses the methods and properties of this class and its bases."""

    def register(holder: Any) -> Any:
        for each in types:
            METHODS.setdefault(each, []).append(holder)
        return holder

    return register


def represents(original: type) -> Callable[[T], T]:
    """Hold each `original`, such as a dict, as an instance of this class, with its `__slots__`.

    In compiled code the two classes are one. Two static methods, run by Python, convert:
    `lower(value)` gives the fields by name, and `lift(fields)` gives the value back. These are
    compiled: `__stored__(self)`, if there is one, finishes a lowered value, after its contents;
    `__contents__(self)` gives a list or tuple of all that it holds, for keys; and the static
    `__rebuild__(contents)` is its inverse. `unordered = True` says that order does not count in ==.
    """

    def register(holder: Any) -> Any:
        REPRESENTATIONS[original] = holder
        return holder

    return register


def inline(function: T) -> T:
    """Expand this wherever it is called by name, so that lambdas and generators fuse into it.

    It must not be recursive, and must consume each iterable parameter at most once on any path.
    Library generators are always expanded in the loop that consumes them, under the same rule.
    """
    INLINE.add(function)
    return function


def shared(function: T) -> T:
    """Keep one optimised copy of this, and not one for each call site: for long or rare work."""
    SHARED.add(function)
    return function


class Missing:
    """The type of MISSING."""


MISSING: Value = Missing()  # an absent argument, an empty slot, or the end of an iteration


def _compiled_only() -> NoReturn:
    raise NotImplementedError("a primitive has a meaning only in compiled code")


def trap(reason: str) -> NoReturn:
    """Give up, so that Python decides. The reason is a constant, such as "sorts a NaN"."""
    _compiled_only()


def size(sequence: Value) -> int:
    """The number of cells."""
    _compiled_only()


def usual_size(sequence: Value) -> int:
    """The same, but a constant in the optimised build if the samples have shown only one size."""
    _compiled_only()


def item(sequence: Value, index: int) -> Value:
    """What a cell holds."""
    _compiled_only()


def allocate(like: Value, count: int) -> Value:
    """A sequence with `count` cells to fill. `like` is list, tuple or str, or a value of one."""
    _compiled_only()


def fill(sequence: Value, index: int, value: Value) -> None:
    """Set a cell of a sequence that has just been allocated."""
    _compiled_only()


def fill_from(sequence: Value, index: int, source: Value, start: int, count: int) -> None:
    """Set `count` cells of a sequence that has just been allocated, from those of another."""
    _compiled_only()


def set_item(items: Value, index: int, value: Value) -> None:
    """Change a cell of any list."""
    _compiled_only()


def resize(items: Value, count: int) -> None:
    """Change the size of a list, making room by doubling. Set new cells with `set_item`."""
    _compiled_only()


def truncate(items: Value, count: int) -> None:
    """Make a list no longer than it is, which needs no look at its room."""
    _compiled_only()


def payload(value: Value) -> int:
    """A value's signed 64 bits: a code point, a float's bits, an address, an int's low word."""
    _compiled_only()


def from_payload(cls: type, bits: int) -> Value:
    """The character (for str), float, bool or NumPy scalar with this payload."""
    _compiled_only()


def is_character(value: Value) -> bool:
    """Whether this is a str of one character."""
    _compiled_only()


def identical(a: Value, b: Value) -> bool:
    """Whether two values have the same kind and bits."""
    _compiled_only()


def machine(operation: str, *operands: Value) -> Value:
    """One machine operation, named by a constant.

    On the low 64 bits of ints, wrapping to a signed result: add, sub, mul, shl, lshr, ctpop, ctlz
    and cttz. On floats: any function of C's libm that takes and gives doubles, such as sqrt, floor,
    pow or fmod, and "float32", which rounds to single precision. "float" converts an int, and "int"
    truncates a float. Those two trap on what does not fit.
    """
    _compiled_only()


def words(count: int) -> int:
    """The address of `count` 64-bit words, not yet set, for scratch work within one call."""
    _compiled_only()


def word(address: int, index: int) -> int:
    """Read one of `words`."""
    _compiled_only()


def set_word(address: int, index: int, value: int) -> None:
    """Write one of `words`."""
    _compiled_only()


def byte(address: int, index: int) -> int:
    """Read one unsigned byte of `words`."""
    _compiled_only()


def set_byte(address: int, index: int, value: int) -> None:
    """Write one byte of `words`."""
    _compiled_only()


def iterate(iterable: Value) -> Value:
    """What `step` takes: the iterable if it has `__step__`, else what `__iter__` leads to."""
    _compiled_only()


def step(source: Value, index: int) -> Value:
    """`source.__step__(index)`: the next item, or MISSING. `index` counts 0, 1, 2 and so on.

    An iterator, such as a generator, keeps its own place and ignores the index.
    """
    _compiled_only()


def has_method(value: Value, name: str) -> bool:
    """Whether the class of `value` has this attribute, and it is not None."""
    _compiled_only()


def is_instance_with_fields(value: Value) -> bool:
    """Whether this is held as fields: an instance of a user's class, or a represented one."""
    _compiled_only()


def blank(value: Value) -> Value:
    """A new instance of the class of `value`, with no field set, or a named tuple to `fill`."""
    _compiled_only()


def map_fields(source: Value, target: Value, function: Callable[..., Value], *extra: Value) -> None:
    """For each field that `source` has, set that of a `blank` to `function(field, *extra)`."""
    _compiled_only()
