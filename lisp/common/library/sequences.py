"""Making, copying and sorting lists, vectors and strings alike."""

from collections.abc import Callable, Sequence, Sized

from lisp.common.library.equality import keyer
from lisp.common.library.lists import nthcdr, revappend
from lisp.common.runtime.data import (
    SHORT,
    Character,
    String,
    Value,
    Vector,
    WrongType,
    expect,
    from_items,
    head_name,
    items,
    name_of,
    natural,
    size,
)
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.operators import function, setter
from lisp.common.runtime.world import World


def elements(sequence: Value) -> list[Value]:
    """A sequence's elements, in a Python list that the caller may change."""
    if type(sequence) is list or sequence is None:
        return items(sequence)
    return [*expect(sequence, Vector, "a sequence").active]


def characters(values: list[Value]) -> list[Value]:
    return [expect(value, Character, "a character") for value in values]


def like(model: Value, values: list[Value]) -> Value:
    """A new sequence of the same kind as another."""
    if type(model) is String:
        return String(characters(values))
    return type(model)(values) if isinstance(model, Vector) else from_items(values)


def of_type(kind: Value, values: list[Value]) -> Value:
    match name_of(kind) or head_name(kind):
        case "LIST" | "CONS":
            return from_items(values)
        case "STRING" | "SIMPLE-STRING":
            return String(characters(values))
        case "VECTOR" | "SIMPLE-VECTOR" | "ARRAY" | "SIMPLE-ARRAY":
            return Vector(values)
    raise WrongType(kind, "a type of sequence, such as LIST, VECTOR or STRING")


def overwrite(sequence: Value, values: list[Value], start: int = 0) -> Value:
    """Store values in a sequence that has room for them."""
    if isinstance(sequence, Vector):
        checked = characters(values) if type(sequence) is String else values
        sequence.cells[start : start + len(values)] = checked
        return sequence
    cell = nthcdr(start, sequence)
    for value in values:
        cell[0] = value
        cell = cell[1]
    return sequence


def bounds(values: Sized, start: Value, end: Value) -> slice:
    stop = len(values) if end is None else natural(end)
    if not natural(start) <= stop <= len(values):
        raise ProgramError(f"{start} to {stop} is not within a sequence of length {len(values)}")
    return slice(start, stop)


@function("LENGTH")
def length(sequence: Value) -> Value:
    if type(sequence) is not list and isinstance(sequence, Vector):
        return len(sequence.cells) if sequence.fill is None else sequence.fill
    cell = sequence
    for count in SHORT:
        if type(cell) is not list:
            if cell is None:
                return count
            break
        cell = cell[1]
    return len(elements(sequence))


def _holder(sequence: Value, index: Value) -> tuple[list[Value], int]:
    """The Python list in which an element is kept, and its index there."""
    if type(sequence) is list or sequence is None:
        if type(cell := nthcdr(index, sequence)) is list:
            return cell, 0
    elif natural(index) < length(sequence):
        return sequence.cells, index
    raise ProgramError(f"index {index} is past the end of a sequence of length {length(sequence)}")


@function("ELT")
def elt(sequence: Value, index: Value) -> Value:
    holder, at = _holder(sequence, index)
    return holder[at]


@setter("ELT")
def set_elt(new: Value, sequence: Value, index: Value) -> Value:
    holder, at = _holder(sequence, index)
    holder[at] = expect(new, Character, "a character") if type(sequence) is String else new
    return new


@function("SUBSEQ")
def subseq(sequence: Value, start: Value, end: Value = None) -> Value:
    if isinstance(sequence, Vector):
        return like(sequence, sequence.cells[bounds(range(length(sequence)), start, end)])
    values = elements(sequence)
    return from_items(values[bounds(values, start, end)])


@setter("SUBSEQ")
def set_subseq(new: Value, sequence: Value, start: Value, end: Value = None) -> Value:
    replace(sequence, new, start1=start, end1=end)
    return new


@function("COPY-SEQ")
def copy_seq(sequence: Value) -> Value:
    if isinstance(sequence, Vector):
        return type(sequence)(sequence.cells[: sequence.fill])
    return like(sequence, elements(sequence))


@function("REVERSE")
def reverse(sequence: Value) -> Value:
    if type(sequence) is list:
        return revappend(sequence, None)
    return like(sequence, elements(sequence)[::-1])


@function("NREVERSE")
def nreverse(sequence: Value) -> Value:
    """As in CLISP, a list keeps its first and last conses, and those between are turned round."""
    if type(sequence) is not list:
        return overwrite(sequence, elements(sequence)[::-1])
    if length(sequence) > 1:
        last, before = sequence[1], None
        while last[1] is not None:
            following = last[1]
            last[1], before, last = before, last, following
        if before:
            sequence[1][1], sequence[1] = last, before
        sequence[0], last[0] = last[0], sequence[0]
    return sequence


@function("CONCATENATE")
def concatenate(kind: Value, *sequences: Value) -> Value:
    return of_type(kind, [value for sequence in sequences for value in elements(sequence)])


@function("MAKE-SEQUENCE")
def make_sequence(kind: Value, count: Value, *, initial_element: Value = None) -> Value:
    return of_type(kind, [initial_element] * size(count))


@function("FILL")
def fill(sequence: Value, item: Value, *, start: Value = 0, end: Value = None) -> Value:
    values = elements(sequence)
    return overwrite(sequence, [item] * len(values[bounds(values, start, end)]), start)


@function("REPLACE")
def replace(
    target: Value,
    source: Value,
    *,
    start1: Value = 0,
    end1: Value = None,
    start2: Value = 0,
    end2: Value = None,
) -> Value:
    space, values = bounds(range(length(target)), start1, end1), elements(source)
    return overwrite(target, values[bounds(values, start2, end2)][: space.stop - start1], start1)


Keyed = Sequence[tuple[Value, Value]]


def _merged(left: Keyed, right: Keyed, precedes: Callable[[Value, Value], Value]) -> Keyed:
    merged, i, j = [], 0, 0
    while i < len(left) and j < len(right):
        if precedes(right[j][0], left[i][0]) is None:
            merged.append(left[i])
            i += 1
        else:
            merged.append(right[j])
            j += 1
    return [*merged, *left[i:], *right[j:]]


def _sorted(keyed: Keyed, precedes: Callable[[Value, Value], Value]) -> Keyed:
    """A merge sort, so that a predicate such as <= orders ties as it does in CLISP."""
    if len(keyed) < 2:
        return keyed
    half = len(keyed) // 2
    return _merged(_sorted(keyed[:half], precedes), _sorted(keyed[half:], precedes), precedes)


def _keyed(env: World, sequence: Value, key: Value) -> Keyed:
    part = keyer(env, key)
    return [(part(value), value) for value in elements(sequence)]


@function("SORT STABLE-SORT")
def sort(env: World, sequence: Value, predicate: Value, *, key: Value = None) -> Value:
    in_order = _sorted(_keyed(env, sequence, key), env.function(predicate))
    return overwrite(sequence, [value for _, value in in_order])


@function("MERGE")
def merge(
    env: World, kind: Value, left: Value, right: Value, predicate: Value, *, key: Value = None
) -> Value:
    in_order = _merged(_keyed(env, left, key), _keyed(env, right, key), env.function(predicate))
    return of_type(kind, [value for _, value in in_order])
