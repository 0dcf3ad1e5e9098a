"""What happens as a call enters compiled code and leaves it. Compiled, never run."""

from ..primitives import (
    Value,
    has_method,
    inline,
    item,
    machine,
    payload,
    set_word,
    shared,
    size,
    trap,
    word,
    words,
)
from . import layout
from .encoding import pack
from .layout import HANDLE_SHIFT, LOG_ENTRY, LOG_START, LOG_TOP, TAGS
from .protocols import listed
from .reflection import category, from_words, header, set_header, tag_word

SHORT = 1 << 63 - HANDLE_SHIFT  # a payload below this fits in a handle


def from_handle(handle: int) -> Value:
    if handle & 1:
        return from_words(handle >> 1 & TAGS - 1, handle >> HANDLE_SHIFT)
    return from_words(word(handle, 0), word(handle, 1)) if handle else None


def handle_of(value: Value) -> int:
    tag, bits = tag_word(value), payload(value)
    if 0 <= tag < TAGS and -SHORT <= bits < SHORT:
        return machine("shl", bits, HANDLE_SHIFT) | tag << 1 | 1  # type: ignore[no-any-return]
    cell = words(2)
    set_word(cell, 0, tag)
    set_word(cell, 1, bits)
    return cell


def as_value(value: Value) -> int:
    return 0 if value is None else handle_of(value)


def as_int(value: Value) -> int:
    if type(value) is not int:
        if not has_method(value, "__index__") and not category(value, "numpy"):
            trap("gives something other than an int where one is needed")
        value = value.item() if category(value, "numpy") else value.__index__()
    if tag_word(value) != layout.INT and type(value) is not bool:
        trap("gives something other than a small int where one is needed")
    return payload(value)


def as_bool(value: Value) -> int:
    return 1 if value else 0


def as_float(value: Value) -> int:
    if category(value, "numpy"):
        value = value.item()
    if type(value) is not float:
        if not isinstance(value, int):
            trap("gives something other than a number where one is needed")
        value = value + 0
        if not -(1 << 53) <= value <= 1 << 53 and machine("int", machine("float", value)) != value:
            trap("gives an integer that no float equals")
        return payload(machine("float", value))
    if value != value:
        trap("gives NaN where a number is needed")
    return payload(value)


@inline
def as_sequence(items: Value) -> Value:
    if type(items) is list or type(items) is tuple:
        return items
    if not has_method(items, "__len__"):
        trap("gives something other than a list where one is needed")
    return listed(items)


@inline
def as_list(items: Value) -> int:
    cells = as_sequence(items)
    result = words(size(cells) + 1)
    set_word(result, 0, size(cells))
    for n in range(size(cells)):
        set_word(result, n + 1, handle_of(item(cells, n)))
    return result


@inline
def as_floats(items: Value) -> int:
    cells = as_sequence(items)
    result = words(size(cells) + 1)
    set_word(result, 0, size(cells))
    for n in range(size(cells)):
        set_word(result, n + 1, as_float(item(cells, n)))
    return result


def finish_storing(value: Value) -> None:
    value.__stored__()


def identity(value: Value) -> Value:
    return value


# The undo log. An entry is a cell's address, plus one for a field; its old words; and its new ones.


@shared
def restore(may_set_flags: bool, *arguments: Value) -> None:
    """Leave old memory as it was found. The call must not have changed what it means."""
    entries = range(header(LOG_START), header(LOG_TOP), LOG_ENTRY)
    for entry in entries:
        copy_cell(word(entry, 0) & -2, entry + 24)
    undo()
    differs = False
    for entry in entries:
        cell = word(entry, 0) & -2
        if word(cell, 0) != word(entry, 3) or word(cell, 1) != word(entry, 4):
            differs = differs or not is_cache(entry, may_set_flags)
    if differs:
        compare_with_changes(may_set_flags, arguments)
    for entry in entries:
        if is_cache(entry, may_set_flags):
            settle(entry, may_set_flags)
    set_header(LOG_TOP, header(LOG_START))


def copy_cell(source: int, target: int) -> None:
    set_word(target, 0, word(source, 0))
    set_word(target, 1, word(source, 1))


@shared
def undo() -> None:
    for entry in range(header(LOG_TOP) - LOG_ENTRY, header(LOG_START) - 1, -LOG_ENTRY):
        copy_cell(entry + 8, word(entry, 0) & -2)


def is_cache(entry: int, may_set_flags: bool) -> bool:
    """Whether an entry, once undone, is of an attribute that was missing, None or a flag."""
    if word(entry, 0) & 1 == 0:
        return False
    old = word(word(entry, 0) - 1, 0)
    is_flag = old == layout.BOOL and may_set_flags and is_lasting(entry)
    return is_flag or old in (layout.UNSET, layout.NONE)


def is_lasting(entry: int) -> bool:
    """Whether an entry's new value is an immediate or a constant, which nothing will free."""
    is_immediate = word(entry, 3) & TAGS - 1 <= layout.CHARACTER
    return is_immediate or not header(layout.START) <= word(entry, 4) < header(layout.END)


@shared
def compare_with_changes(may_set_flags: bool, arguments: Value) -> None:
    before = packed(arguments)
    for entry in range(header(LOG_START), header(LOG_TOP), LOG_ENTRY):
        if not is_cache(entry, may_set_flags):
            copy_cell(entry + 24, word(entry, 0) & -2)
    after = packed(arguments)
    undo()
    same = before and after and word(before, 0) == word(after, 0)
    for n in range(word(before, 0) if same else 0):
        same = same and word(before, n + 1) == word(after, n + 1)
    if not same:
        trap("changes a position, or a move, that it should leave as it was")


@shared
def packed(arguments: Value) -> int:
    return pack(arguments)


def settle(entry: int, may_set_flags: bool) -> None:
    """Let a cached value stay if it can, as in Python. If not, mark that Python would have one.

    A later call that reads the attribute must fill it again, or it has relied on what is gone.
    """
    cell, is_empty = word(entry, 0) - 1, word(entry, 3) in (layout.UNSET, layout.NONE)
    if is_empty and word(cell, 0) != layout.BOOL and word(cell, 1) == layout.UNDONE:
        trap("relies on what an earlier call left in a position")
    if may_set_flags and is_lasting(entry):
        copy_cell(entry + 24, cell)
    elif not is_empty:
        set_word(cell, 1, layout.UNDONE)
