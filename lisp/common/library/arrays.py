"""Arrays, and vectors with fill pointers."""

from math import prod

from lisp.common.compiler.image import Image
from lisp.common.library.sequences import bounds, characters, elements
from lisp.common.library.types import expanded, integer_range
from lisp.common.runtime.data import (
    MISSING,
    Array,
    Bits,
    Character,
    String,
    T,
    Value,
    Vector,
    WrongType,
    character,
    expect,
    from_items,
    items,
    name_of,
    natural,
    size,
    truth,
)
from lisp.common.runtime.errors import ProgramError, unsupported
from lisp.common.runtime.operators import function, given, setter


def _dimensions(array: Value) -> list[int]:
    is_vector = isinstance(expect(array, (Vector, Array), "an array"), Vector)
    return [len(array.cells)] if is_vector else [*array.dimensions]


def _holder(array: Value, offset: int) -> tuple[list[Value], int]:
    """The Python list in which an element is kept, and its index there."""
    if isinstance(array, Vector):
        return array.cells, offset
    row, column = divmod(offset, len(array.rows[0]))
    return array.rows[row], column


def _contents(dimensions: list[int], nested: Value) -> list[Value]:
    flat = [nested]
    for dimension in dimensions:
        rows = [elements(row) for row in flat]
        if any(len(row) != dimension for row in rows):
            raise ProgramError("MAKE-ARRAY: the :INITIAL-CONTENTS do not fit the dimensions")
        flat = [value for row in rows for value in row]
    return flat


def _blank(env: Image, kind: Value) -> Value:
    """What an array starts with. CLISP packs characters and small unsigned integers only."""
    kind = expanded(env, kind)
    if name_of(kind) in ("CHARACTER", "BASE-CHAR", "STANDARD-CHAR"):
        return character("\0")
    low, high = integer_range(kind) or (-1, 0)
    return 0 if low >= 0 and high < 1 << 32 else None


class _View:
    """Stands for a vector's list of cells, which are some of another array's."""

    def __init__(self, array: Value, offsets: range) -> None:
        self._cells = [_holder(array, offset) for offset in offsets]

    def __len__(self) -> int:
        return len(self._cells)

    def __eq__(self, other: Value) -> bool:
        return bool(self[:] == other[:])

    def __getitem__(self, index: int | slice) -> Value:
        if isinstance(index, slice):
            return [holder[at] for holder, at in self._cells[index]]
        holder, at = self._cells[index]
        return holder[at]

    def __setitem__(self, index: int | slice, new: Value) -> None:
        pairs = (
            zip(self._cells[index], new, strict=True)
            if isinstance(index, slice)
            else [(self._cells[index], new)]
        )
        for (holder, at), value in pairs:
            holder[at] = value


def _displaced(dimensions: list[int], array: Value, start: int, fill: Value) -> Value:
    if len(dimensions) != 1 or fill is not None:
        raise unsupported("a displaced array that is not a plain vector")
    part = bounds(range(array_total_size(array)), start, start + dimensions[0])
    cells: Value = _View(array, range(part.start, part.stop))
    return type(array)(cells) if isinstance(array, Vector) else Vector(cells)


@function("MAKE-ARRAY")
def make_array(
    env: Image,
    shape: Value,
    *,
    element_type: Value = T,
    initial_element: Value = MISSING,
    initial_contents: Value = MISSING,
    adjustable: Value = None,
    fill_pointer: Value = None,
    displaced_to: Value = None,
    displaced_index_offset: Value = 0,
) -> Value:
    dimensions = [
        size(n) for n in (items(shape) if type(shape) is list or shape is None else [shape])
    ]
    if displaced_to is not None:
        return _displaced(dimensions, displaced_to, natural(displaced_index_offset), fill_pointer)
    blank = _blank(env, element_type)
    is_text = type(blank) is Character
    if initial_contents is MISSING:
        flat = [given(initial_element, blank)] * size(prod(dimensions))
    else:
        flat = _contents(dimensions, initial_contents)
    if len(dimensions) != 1:
        return Array(dimensions, flat)
    is_bits = blank == 0 and integer_range(expanded(env, element_type)) == (0, 1)
    vector = String(characters(flat)) if is_text else Bits(flat) if is_bits else Vector(flat)
    vector.adjustable = adjustable is not None
    if fill_pointer is not None:
        vector.fill = len(flat)
        set_fill_pointer(len(flat) if fill_pointer is T else fill_pointer, vector)
    return vector


@function("VECTOR")
def vector(*values: Value) -> Value:
    return Vector([*values])


def _offset(dimensions: list[int], subscripts: tuple[Value, ...]) -> int:
    offset = 0
    if len(subscripts) != len(dimensions):
        raise ProgramError(f"this array has rank {len(dimensions)}, not {len(subscripts)}")
    for subscript, dimension in zip(subscripts, dimensions, strict=True):
        if natural(subscript) >= dimension:
            raise WrongType(subscript, f"an index below {dimension}")
        offset = offset * dimension + subscript
    return offset


@function("AREF")
def aref(array: Value, *subscripts: Value) -> Value:
    holder, at = _holder(array, _offset(_dimensions(array), subscripts))
    return holder[at]


@setter("AREF")
def set_aref(new: Value, array: Value, *subscripts: Value) -> Value:
    holder, at = _holder(array, _offset(_dimensions(array), subscripts))
    holder[at] = expect(new, Character, "a character") if type(array) is String else new
    return new


def _define_access(names: str, kind: type, wanted: str) -> None:
    function(names)(lambda array, index: aref(expect(array, kind, wanted), index))
    setter(names)(lambda new, array, index: set_aref(new, expect(array, kind, wanted), index))


_define_access("SVREF", Vector, "a vector")
_define_access("BIT SBIT", Bits, "a bit vector")
_define_access("CHAR SCHAR", String, "a string")


@function("ROW-MAJOR-AREF")
def row_major_aref(array: Value, index: Value) -> Value:
    holder, at = _holder(array, _offset([array_total_size(array)], (index,)))
    return holder[at]


@function("ARRAY-DIMENSIONS")
def array_dimensions(array: Value) -> Value:
    return from_items(_dimensions(array))


@function("ARRAY-DIMENSION")
def array_dimension(array: Value, axis: Value) -> Value:
    return aref(Vector(_dimensions(array)), axis)


@function("ARRAY-RANK")
def array_rank(array: Value) -> Value:
    return len(_dimensions(array))


@function("ARRAY-TOTAL-SIZE")
def array_total_size(array: Value) -> Value:
    return prod(_dimensions(array))


@function("ARRAY-IN-BOUNDS-P")
def array_in_bounds_p(array: Value, *subscripts: Value) -> Value:
    _offset([1] * len(_dimensions(array)), (0,) * len(subscripts))  # checks the rank
    pairs = zip(subscripts, _dimensions(array), strict=True)
    return truth(all(0 <= expect(index, int, "an integer") < limit for index, limit in pairs))


@function("ARRAY-HAS-FILL-POINTER-P")
def has_fill_pointer(array: Value) -> Value:
    return truth(len(_dimensions(array)) == 1 and array.fill is not None)


@setter("ROW-MAJOR-AREF")
def set_row_major_aref(new: Value, array: Value, index: Value) -> Value:
    holder, at = _holder(array, _offset([array_total_size(array)], (index,)))
    holder[at] = expect(new, Character, "a character") if type(array) is String else new
    return new


@function("FILL-POINTER")
def fill_pointer(vector: Value) -> Value:
    if not isinstance(vector, Vector) or vector.fill is None:
        raise WrongType(vector, "a vector with a fill pointer")
    return vector.fill


@setter("FILL-POINTER")
def set_fill_pointer(new: Value, vector: Value) -> Value:
    fill_pointer(vector)
    if natural(new) > len(vector.cells):
        raise WrongType(new, f"a fill pointer up to {len(vector.cells)}")
    vector.fill = new
    return new


@function("VECTOR-PUSH")
def vector_push(new: Value, vector: Value) -> Value:
    if (index := fill_pointer(vector)) == len(vector.cells):
        return None
    vector.cells[index] = expect(new, Character, "a character") if type(vector) is String else new
    vector.fill += 1
    return index


@function("VECTOR-PUSH-EXTEND")
def vector_push_extend(new: Value, vector: Value, extension: Value = None) -> Value:
    if fill_pointer(vector) == len(vector.cells):
        if not vector.adjustable:
            raise WrongType(vector, "an adjustable vector")
        vector.cells.append(character("\0") if type(vector) is String else None)
    return vector_push(new, vector)


@function("VECTOR-POP")
def vector_pop(vector: Value) -> Value:
    if not fill_pointer(vector):
        raise WrongType(vector, "a vector with something in it")
    vector.fill -= 1
    return vector.cells[vector.fill]
