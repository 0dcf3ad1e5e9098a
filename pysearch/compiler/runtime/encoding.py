"""A value as a short string of bytes, for keys and for endgame tables. Compiled, never run.

Each value begins with one byte. Small ints, ASCII characters and None are that byte alone, so a
board takes a byte a cell. A *key* also gives equal values equal bytes: True and 1.0 are written as
1, and the items of a set or dict in the order of their hashes. A *pack* keeps all as it is.
"""

from ..keys import DEEPEST
from ..primitives import (
    Value,
    allocate,
    byte,
    fill,
    is_character,
    item,
    machine,
    payload,
    set_word,
    size,
    trap,
    usual_size,
    word,
    words,
)
from . import layout
from .layout import CURSOR, SCRATCH
from .reflection import category, fold_fields, from_words, header, rebuild, set_header, tag_word

# The first byte. What follows each of the named ones is given beside it.
LEAST, MOST = -16, 119  # ints come first, and then the characters from the space on
CHARACTERS = MOST + 1 - LEAST - 32
NONE = CHARACTERS + 128
(
    SHORT,  # two bytes
    LONG,  # the payload of an int whose tag is plain
    UNSIGNED,  # the payload of an int from 2 ** 63 up to 2 ** 64
    CELL,  # both words
    IMMEDIATE,  # two bytes of tag
    RECORD,  # two bytes of tag, and the fields or the contents
    SEQUENCE,  # two bytes of tag, two of size, and the items
    MEMBER,  # two bytes of tag, and one for the member's number
    TUPLE,  # a byte of size, and the items; and likewise the next two
    LIST,
    STR,
) = range(NONE + 1, NONE + 12)

HIGH_INT = 1 << layout.TAG_BITS | layout.INT
LONGEST_ITEM = 17
NO_ROOM = 1 << 40  # past any real place, so that once something cannot be written, nothing is
LIMIT = layout.SCRATCH_BYTES - 2048
MIX = layout.signed(0x9E3779B97F4A7C15)


def key(value: Value) -> int:
    """The address of a count and that many words, or 0 if a value has no key."""
    if not category(value, "keyed"):
        return copied(write(value, 0, True, 0))
    own = value.key()
    if own is None:
        return 0
    set_word(header(SCRATCH), 0, tag_word(value))
    return copied(write(own, 2, True, 0))


def pack(value: Value) -> int:
    return copied(write(value, 0, False, 0))


def copied(end: int) -> int:
    if end >= NO_ROOM:
        return 0
    scratch, count = header(SCRATCH), end + 7 >> 3
    set_word(scratch + end, 0, 0)
    result = words(count + 1)
    set_word(result, 0, count)
    for n in range(count):
        set_word(result, n + 1, word(scratch, n))
    return result


def write(value: Value, at: int, is_key: bool, depth: int) -> int:
    """Write a value at a place in the scratch memory, and give the place after it."""
    if at > LIMIT:
        return NO_ROOM
    if type(value) is int:
        return write_int(value, at)
    if value is None:
        return put(at, NONE, 1)
    if is_character(value) and 32 <= payload(value) < 128:
        return put(at, CHARACTERS + payload(value), 1)
    if category(value, "immediate"):
        return write_immediate(value, at, is_key)
    if category(value, "member"):
        if value._number_ is None or value._number_ > 255:
            return write_cell(value, at)
        return put(at, MEMBER | tag_word(value) << 8 | value._number_ << 24, 4)
    if depth > DEEPEST:
        return NO_ROOM
    if category(value, "sequence"):
        return write_sequence(value, at, is_key, depth + 1)
    at = put(at, RECORD | tag_word(value) << 8, 3)
    if category(value, "represented"):
        contents = value.__contents__()
        if is_key and category(value, "unordered"):
            contents = in_order_of_hashes(contents, at, depth)
        return write(contents, at, is_key, depth + 1)
    if category(value, "record"):
        return fold_fields(value, write, at, is_key, depth + 1)  # type: ignore[no-any-return]
    return NO_ROOM


def put(at: int, bits: int, count: int) -> int:
    set_word(machine("add", header(SCRATCH), at), 0, bits)
    return machine("add", at, count)  # type: ignore[no-any-return]


def write_int(number: int, at: int) -> int:
    bits = payload(number)
    if tag_word(number) == layout.INT and LEAST <= bits <= MOST:
        return put(at, bits - LEAST, 1)
    if tag_word(number) == layout.INT and -0x8000 <= bits < 0x8000:
        return put(at, SHORT | bits << 8, 3)
    if tag_word(number) == layout.INT or (tag_word(number) == HIGH_INT and bits < 0):
        return put(put(at, LONG + (tag_word(number) >> layout.TAG_BITS), 1), bits, 8)
    return write_cell(number, at)


def write_cell(value: Value, at: int) -> int:
    return put(put(put(at, CELL, 1), tag_word(value), 8), payload(value), 8)


def write_immediate(value: Value, at: int, is_key: bool) -> int:
    if is_key and category(value, "numpy"):
        value = value.item()
    if is_key and (type(value) is bool or type(value) is int):
        return write_int(value + 0, at)
    if is_key and is_whole(value):
        return write_int(machine("int", value), at)
    if payload(value) == 0 or tag_word(value) == layout.UNSET:
        return put(at, IMMEDIATE | tag_word(value) << 8, 3)
    return write_cell(value, at)


def is_whole(value: Value) -> bool:
    """Whether this is a float that equals an int of one word."""
    return type(value) is float and -9e18 < value < 9e18 and machine("floor", value) == value


def write_sequence(items: Value, at: int, is_key: bool, depth: int) -> int:
    count, tag = usual_size(items), tag_word(items)
    if at + count * LONGEST_ITEM > LIMIT:
        return NO_ROOM
    if count < 256 and layout.STR <= tag <= layout.LIST:
        at = put(at, (STR if tag == layout.STR else tag - layout.TUPLE + TUPLE) | count << 8, 2)
    else:
        at = put(at, SEQUENCE | tag << 8 | count << 24, 5)
    for n in range(count):
        at = write(item(items, n), at, is_key, depth)
    return at


def in_order_of_hashes(contents: Value, at: int, depth: int) -> Value:
    """Each item goes where the count of smaller hashes says, which takes no branch to find."""
    count = size(contents)
    if count > LIMIT:
        return contents  # which is too long to be written anyway
    result, hashes = allocate(tuple, count), words(count)
    for n in range(count):
        mixed = mixed_with(1, hash_of(item(contents, n), at, depth))
        set_word(hashes, n, mixed & -0x10000 | n)  # so that no two are equal
    for n in range(count):
        place = 0
        for other in range(count):
            place = machine("add", place, word(hashes, other) < word(hashes, n))
        fill(result, place, item(contents, n))
    return result


def mixed_with(state: int, bits: int) -> int:
    state = machine("mul", state ^ bits, MIX)
    return state ^ machine("lshr", state, 29)  # type: ignore[no-any-return]


def hash_of_bytes(start: int, end: int) -> int:
    if end >= NO_ROOM:
        return 0
    first, state = header(SCRATCH) + start, 1
    set_word(header(SCRATCH) + end, 0, 0)
    for n in range(end - start + 7 >> 3):
        state = mixed_with(state, word(first, n))
    return state


def code(value: Value) -> int:
    """A hash of a plain value. A small int is its own."""
    return hash_of(value, 0, 0)


def hash_of(value: Value, at: int, depth: int) -> int:
    """The same, with the scratch memory free from a place on."""
    if depth > DEEPEST:
        return 0
    if type(value) is int or type(value) is bool:
        bits = payload(value)
        return bits if tag_word(value + 0) == layout.INT else mixed_with(tag_word(value), bits)
    if category(value, "numpy"):
        return hash_of(value.item(), at, depth)
    if is_whole(value):
        return machine("int", value)  # type: ignore[no-any-return]
    if isinstance(value, tuple) or (type(value) is str and not is_character(value)):
        state = 1
        for n in range(usual_size(value)):
            part = hash_of(item(value, n), at, depth + 1)
            state = machine("add", machine("mul", state, MIX), part)
        return mixed_with(state, 0)
    if is_character(value):
        return mixed_with(layout.CHARACTER, payload(value))
    return hash_of_bytes(at, write(value, at, True, depth))


def unpack(address: int) -> Value:
    set_header(CURSOR, address + 8)
    return read()


def take(count: int) -> int:
    at, bits = header(CURSOR), 0
    set_header(CURSOR, at + count)
    if count == 8:
        return word(at, 0)
    for n in range(count):
        bits |= byte(at, n) << 8 * n
    return bits


def read() -> Value:
    first = take(1)
    if first <= MOST - LEAST:
        return first + LEAST
    if first <= NONE:
        return None if first == NONE else from_words(layout.CHARACTER, first - CHARACTERS)
    if first == SHORT:
        return (take(2) ^ 0x8000) - 0x8000
    if first <= CELL:
        tag = take(8) if first == CELL else layout.INT if first == LONG else HIGH_INT
        return from_words(tag, take(8))
    if first >= TUPLE:
        return read_sequence(layout.STR if first == STR else first - TUPLE + layout.TUPLE, take(1))
    tag = take(2)
    if first == IMMEDIATE:
        return from_words(tag, 0)
    if first == MEMBER:
        return member_with_number(type(from_words(tag, 0)), take(1))
    return rebuild(tag, read) if first == RECORD else read_sequence(tag, take(2))


def member_with_number(enumeration: Value, number: int) -> Value:  # noqa: RET503
    for member in enumeration:
        if member._number_ == number:
            return member
    trap("reads a position that it did not write")


def read_sequence(tag: int, count: int) -> Value:
    items = allocate(list, count) if tag == layout.LIST else allocate(tuple, count)
    for n in range(count):
        fill(items, n, read())
    return from_words(tag, payload(items))
