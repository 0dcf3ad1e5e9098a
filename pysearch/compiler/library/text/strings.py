"""Strings as sequences: indexing, searching, splitting and joining."""

from ...primitives import (
    MISSING,
    Value,
    allocate,
    fill,
    fill_from,
    implements,
    is_character,
    item,
    machine,
    methods,
    payload,
    size,
    trap,
)
from ..containers.sequences import LONGEST, clamped, filled, is_count, part, place, repeated, sliced
from ..objects import integer

FNV_PRIME = 0x100000001B3


def string(value: Value) -> Value:
    """An argument that must be a str, as a plain one."""
    if type(value) is str:
        return value
    if not isinstance(value, str):
        raise TypeError
    return value._value_  # type: ignore[attr-defined]


def length(text: Value) -> int:
    return 1 if is_character(text) else size(text)


def character(text: Value, index: int) -> Value:
    return text if is_character(text) else item(text, index)


def code(text: Value, index: int) -> int:
    return payload(character(text, index))


def cells(text: Value) -> Value:
    """A string as a sequence, even if it has one character. `finished` turns it back."""
    return filled(str, 1, text) if is_character(text) else text


def finished(sequence: Value) -> Value:
    return item(sequence, 0) if size(sequence) == 1 else sequence


def between(text: Value, start: int, stop: int) -> Value:
    if stop - start == 1:
        return character(text, start)
    return "" if stop <= start else part(str, text, start, stop - start)


def write(target: Value, at: int, text: Value) -> int:
    """Fill cells with a string, and return where it ends."""
    if is_character(text):
        fill(target, at, text)
        return at + 1
    fill_from(target, at, text, 0, size(text))
    return at + size(text)


def occurs_at(text: Value, at: int, wanted: Value) -> bool:
    for i in range(length(wanted)):
        if code(text, at + i) != code(wanted, i):
            return False
    return True


def search(text: Value, wanted: Value, start: int, stop: int) -> int:
    for at in range(start, stop - length(wanted) + 1):
        if occurs_at(text, at, wanted):
            return at
    return -1


def search_back(text: Value, wanted: Value, start: int, stop: int) -> int:
    for at in range(stop - length(wanted), start - 1, -1):
        if occurs_at(text, at, wanted):
            return at
    return -1


def first(text: Value, start: Value) -> Value:
    return 0 if start is None else clamped(start, length(text), 0, LONGEST)


def end(text: Value, stop: Value) -> Value:
    return length(text) if stop is None else clamped(stop, length(text), 0, length(text))


def found(at: int) -> int:
    if at < 0:
        raise ValueError
    return at


def difference(a: Value, b: Value) -> int:
    """Below, at or above zero as `a` sorts before, with or after `b`."""
    for i in range(length(a) if length(a) < length(b) else length(b)):
        if code(a, i) != code(b, i):
            return code(a, i) - code(b, i)
    return length(a) - length(b)


def has_affix(text: Value, affix: Value, start: int, stop: int, at_end: bool) -> bool:
    for each in affix if isinstance(affix, tuple) else (affix,):
        last = stop - length(string(each))
        if last >= start and occurs_at(text, last if at_end else start, string(each)):
            return True
    return False


def is_stripped(each: Value, characters: Value) -> Value:
    return each.isspace() if characters is None else each in characters


def skip(text: Value, at: int, characters: Value) -> int:
    while at < length(text) and is_stripped(character(text, at), characters):
        at += 1
    return at


def words_of(text: Value, most: int) -> Value:
    pieces: Value = []
    start = skip(text, 0, None)
    while start < length(text):
        stop = length(text) if len(pieces) == most else start
        while stop < length(text) and not character(text, stop).isspace():
            stop += 1
        pieces.append(between(text, start, stop))
        start = skip(text, stop, None)
    return pieces


def separator(value: Value) -> Value:
    if not length(string(value)):
        raise ValueError
    return string(value)


def padded(text: Value, left: int, right: int, filler: Value) -> Value:
    if not is_character(filler):
        raise TypeError
    return filler * left + text + filler * right


@methods(str)
class String:
    def __len__(self) -> int:
        return length(self)

    def __step__(self, index: int) -> Value:
        return character(self, index) if index < length(self) else MISSING

    def __getitem__(self, index: Value) -> Value:
        if type(index) is slice:
            return finished(sliced(cells(self), index))
        return character(self, place(index, length(self)))

    def __contains__(self, wanted: Value) -> bool:
        return search(self, string(wanted), 0, length(self)) >= 0

    def __hash__(self) -> Value:
        """Not CPython's, which differs from one run to the next."""
        if is_character(self):
            return payload(self)
        mixed = size(self)
        for i in range(size(self)):
            mixed = machine("mul", mixed ^ payload(item(self, i)), FNV_PRIME)
        return mixed

    def __add__(self, other: Value) -> Value:
        if not isinstance(other, str):
            return NotImplemented
        result = allocate(str, length(self) + length(string(other)))
        write(result, write(result, 0, self), string(other))
        return finished(result)

    def __mul__(self, times: Value) -> Value:
        if not is_count(times):
            return NotImplemented
        return finished(repeated(cells(self), integer(times)))

    __rmul__ = __mul__

    def __eq__(self, other: Value) -> Value:
        if type(other) is not str:
            return NotImplemented
        return length(self) == length(other) and occurs_at(self, 0, other)

    def __lt__(self, other: Value) -> Value:
        return difference(self, other) < 0 if type(other) is str else NotImplemented

    def __le__(self, other: Value) -> Value:
        return difference(self, other) <= 0 if type(other) is str else NotImplemented

    def __gt__(self, other: Value) -> Value:
        return difference(self, other) > 0 if type(other) is str else NotImplemented

    def __ge__(self, other: Value) -> Value:
        return difference(self, other) >= 0 if type(other) is str else NotImplemented

    def find(self, wanted: Value, start: Value = None, stop: Value = None, /) -> int:
        return search(self, string(wanted), first(self, start), end(self, stop))

    def rfind(self, wanted: Value, start: Value = None, stop: Value = None, /) -> int:
        return search_back(self, string(wanted), first(self, start), end(self, stop))

    def index(self, wanted: Value, start: Value = None, stop: Value = None, /) -> int:
        return found(self.find(wanted, start, stop))

    def rindex(self, wanted: Value, start: Value = None, stop: Value = None, /) -> int:
        return found(self.rfind(wanted, start, stop))

    def count(self, wanted: Value, start: Value = None, stop: Value = None, /) -> int:
        wanted, at, stop, total = string(wanted), first(self, start), end(self, stop), 0
        if is_character(wanted):
            for i in range(at, stop):
                total += code(self, i) == payload(wanted)
            return total
        while (at := search(self, wanted, at, stop)) >= 0:
            total += 1
            at += size(wanted) or 1
        return total

    def startswith(self, prefix: Value, start: Value = None, stop: Value = None, /) -> bool:
        return has_affix(self, prefix, first(self, start), end(self, stop), False)

    def endswith(self, suffix: Value, start: Value = None, stop: Value = None, /) -> bool:
        return has_affix(self, suffix, first(self, start), end(self, stop), True)

    def removeprefix(self, prefix: Value, /) -> Value:
        return self[len(prefix) :] if self.startswith(string(prefix)) else self

    def removesuffix(self, suffix: Value, /) -> Value:
        return self[: length(self) - len(suffix)] if self.endswith(string(suffix)) else self

    def join(self, iterable: Value, /) -> Value:
        pieces = iterable if type(iterable) is list or type(iterable) is tuple else list(iterable)
        total = length(self) * (size(pieces) - 1) if size(pieces) else 0
        for i in range(size(pieces)):
            total += length(string(item(pieces, i)))
        result, at = allocate(str, total), 0
        for i in range(size(pieces)):
            if i and length(self):
                at = write(result, at, self)
            at = write(result, at, string(item(pieces, i)))
        return finished(result)

    def split(self, sep: Value = None, maxsplit: Value = -1) -> Value:
        most = integer(maxsplit)
        if sep is None:
            return words_of(self, most)
        sep, start = separator(sep), 0
        pieces: Value = []
        while len(pieces) != most and (at := search(self, sep, start, length(self))) >= 0:
            pieces.append(between(self, start, at))
            start = at + length(sep)
        pieces.append(between(self, start, length(self)))
        return pieces

    def rsplit(self, sep: Value = None, maxsplit: Value = -1) -> Value:
        pieces = self[::-1].split(None if sep is None else string(sep)[::-1], maxsplit)
        return [piece[::-1] for piece in pieces[::-1]]

    def splitlines(self: Value, keepends: Value = False) -> Value:
        if not self.replace("\n", "").replace("\t", "").isprintable():
            trap("splits lines that have unusual characters")
        *lines, rest = self.split("\n")
        return [line + "\n" * bool(integer(keepends)) for line in lines] + [rest] * bool(rest)

    def partition(self, sep: Value, /) -> Value:
        at = self.find(separator(sep))
        return (self, "", "") if at < 0 else (self[:at], sep, self[at + len(sep) :])

    def rpartition(self, sep: Value, /) -> Value:
        at = self.rfind(separator(sep))
        return ("", "", self) if at < 0 else (self[:at], sep, self[at + len(sep) :])

    def replace(self: Value, old: Value, new: Value, count: Value = -1, /) -> Value:
        if length(string(old)):
            return string(new).join(self.split(old, count))
        new, gaps = string(new), length(self) + 1 if integer(count) < 0 else count
        return "".join([new + each for each in [*self, ""][:gaps]]) + self[gaps:]

    def lstrip(self, characters: Value = None, /) -> Value:
        characters = None if characters is None else string(characters)
        return between(self, skip(self, 0, characters), length(self))

    def rstrip(self, characters: Value = None, /) -> Value:
        stop, characters = length(self), None if characters is None else string(characters)
        while stop and is_stripped(character(self, stop - 1), characters):
            stop -= 1
        return between(self, 0, stop)

    def strip(self, characters: Value = None, /) -> Value:
        return self.lstrip(characters).rstrip(characters)

    def ljust(self, width: Value, filler: Value = " ", /) -> Value:
        return padded(self, 0, integer(width) - length(self), filler)

    def rjust(self, width: Value, filler: Value = " ", /) -> Value:
        return padded(self, integer(width) - length(self), 0, filler)

    def center(self, width: Value, filler: Value = " ", /) -> Value:
        margin = max(0, integer(width) - length(self))
        left = margin // 2 + (margin & integer(width) & 1)
        return padded(self, left, margin - left, filler)

    def zfill(self, width: Value, /) -> Value:
        sign = self[:1] if self[:1] in "+-" else ""
        return sign + self[len(sign) :].rjust(integer(width) - len(sign), "0")

    def expandtabs(self: Value, tabsize: Value = 8) -> Value:
        result, column, tabsize = "", 0, integer(tabsize)
        for each in self:
            if each == "\t":
                each = " " * (tabsize - column % tabsize) if tabsize > 0 else ""
            result += each
            column = 0 if each == "\n" or each == "\r" else column + len(each)
        return result

    def translate(self: Value, table: Value, /) -> Value:
        pieces = []
        for each in self:
            try:
                new = table[ord(each)]
            except LookupError:
                new = each
            pieces.append("" if new is None else chr(new) if isinstance(new, int) else new)
        return "".join(pieces)

    @staticmethod
    def maketrans(old: Value, new: Value = MISSING, deleted: Value = "", /) -> Value:
        if new is MISSING:
            return {key if type(key) is int else code_of(key): value for key, value in old.items()}
        table: Value = {ord(a): ord(b) for a, b in zip(string(old), string(new), strict=True)}
        return table | {ord(each): None for each in string(deleted)}


def code_of(key: Value) -> int:
    if not is_character(key):
        trap("makes a table for `translate` with a key that is not a character")
    return payload(key)


@implements(ord)
def ord_(value: Value, /) -> int:
    if not is_character(string(value)):
        raise TypeError
    return payload(string(value))
