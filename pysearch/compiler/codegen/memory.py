"""Code that allocates, reads and writes cells, sequences and fields."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from ..runtime import layout
from ..runtime.arena import Reason
from ..runtime.layout import CELL, WORD
from ..runtime.tags import UNSET_VALUE, Form, Tag
from .emitter import Emitter
from .ir import LIKELY, Condition, Operand
from .registers import materialise
from .values import ANY, Constant, Display, Dynamic, Type, Value

LONGEST = 1 << 32
SPARE_CELLS = 12  # in a list that starts empty
CHANGES_CONSTANT = Reason("changes a global or something else that all positions share")


def pointer(g: Emitter, address: Operand, offset: Operand = 0) -> str:
    base = g.op(f"inttoptr i64 {address} to ptr")
    return base if offset == 0 else g.op(f"getelementptr i8, ptr {base}, i64 {offset}")


def load(g: Emitter, at: str, kind: str = "") -> str:
    """Read a word. `kind` says what else it may be the same memory as; see `Module.alias`."""
    return g.op(f"load i64, ptr {at}{g.module.alias(kind)}")


def store(g: Emitter, at: str, word: Operand, kind: str = "") -> None:
    g.do(f"store i64 {word}, ptr {at}{g.module.alias(kind)}")


def second(g: Emitter, cell: str) -> str:
    return g.op(f"getelementptr i8, ptr {cell}, i64 {WORD}")


def load_cell(g: Emitter, cell: str, kind: str = "", type: Type = ANY) -> Value:
    tag = None if type.only and type.is_word else load(g, cell, kind)
    return g.retyped(Dynamic(type, load(g, second(g, cell), kind), tag), type)


def store_cell(g: Emitter, cell: str, value: Value, kind: str = "") -> None:
    value = g.real(value)
    store(g, cell, g.tag_of(value), kind)
    store(g, second(g, cell), value.bits, kind)


def allocate(g: Emitter, size: Operand) -> str:
    address = load(g, "%arena", "top")
    top = g.add(address, size)
    g.require(g.compare("ule", top, load(g, g.header(layout.END), "fixed")), layout.ARENA_FULL)
    store(g, "%arena", top, "top")
    return address


def allocate_cells(g: Emitter, values: Sequence[Value], kind: str = "") -> str:
    reals = [g.real(value) for value in values]
    address = allocate(g, max(len(values), 1) * CELL)
    for n, value in enumerate(reals):
        store_cell(g, pointer(g, address, n * CELL), value, kind)
    return address


def is_new(g: Emitter, owner: Dynamic) -> Condition:
    if owner.fresh:
        return True
    distance = g.op(f"sub i64 {owner.bits}, {load(g, g.header(layout.FLOOR), 'fixed')}")
    return g.compare("ult", distance, load(g, g.header(layout.SPAN), "fixed"))


def before_change(g: Emitter, owner: Dynamic, cell: str, is_field: bool = False) -> None:
    """The write barrier: log a cell that is older than this call, so that it can be put back."""

    def remember() -> None:
        logged = g.op(f"call i1 @remember(ptr %arena, ptr {cell}, i64 {int(is_field)})")
        g.require(logged, CHANGES_CONSTANT)

    g.choose(is_new(g, owner), lambda: None, remember, LIKELY)


# Sequences. A list's capacity is in the cell before its first.


def _kind(g: Emitter, sequence: Dynamic, part: str) -> str:
    tags = sequence.type.tags
    if sequence.among or (tags and g.tags.list not in tags):
        return f"{part}/immutable"
    return f"{part}/list" if sequence.type.only else part


def new_sequence(g: Emitter, tag: Tag, count: Operand) -> Dynamic:
    header = 2 if tag is g.tags.list else 1
    room = SPARE_CELLS if tag is g.tags.list and count == 0 else count
    if not isinstance(count, int) or not 0 <= count < LONGEST:
        g.require(g.compare("ult", count, LONGEST), layout.ARENA_FULL)
    sequence = g.make(tag, allocate(g, g.times(g.add(room, header), CELL)))
    sequence.fresh = True
    start = pointer(g, sequence.bits)
    store(g, start, count, _kind(g, sequence, "size"))
    store(g, second(g, start), g.add(sequence.bits, header * CELL), _kind(g, sequence, "data"))
    if tag is g.tags.list:
        store(g, pointer(g, sequence.bits, CELL), room, "capacity")
    return sequence


def sequence_of(g: Emitter, tag: Tag, items: Sequence[Value]) -> Dynamic:
    reals = [g.real(item) for item in items]
    sequence = new_sequence(g, tag, len(reals))
    start = 2 if tag is g.tags.list else 1
    for n, value in enumerate(reals, start):
        store_cell(g, pointer(g, sequence.bits, n * CELL), value, _kind(g, sequence, "cell"))
    if tag is not g.tags.list:
        sequence.items = [
            i if isinstance(i, Constant) else r for i, r in zip(items, reals, strict=True)
        ]
    return sequence


@materialise.register
def _display(value: Display, g: Emitter) -> Dynamic:
    return sequence_of(g, value.tag, value.items)


def size(g: Emitter, sequence: Value) -> Operand:
    if isinstance(sequence, Display | Dynamic) and sequence.items is not None:
        return len(sequence.items)
    sequence = g.real(sequence)
    if (tag := sequence.type.only) and hasattr(tag.cls, "_fields"):
        return len(tag.cls._fields)
    if sequence.among and (known := _table(g, sequence.among)[0]) is not None:
        return known
    return load(g, pointer(g, sequence.bits), _kind(g, sequence, "size"))


def usual_size(g: Emitter, sequence: Value) -> Operand:
    """The size, as a constant if the profile has never seen another here."""
    seen = g.sample("size", sequence)
    count = size(g, sequence)
    if seen and seen.size and isinstance(count, str):
        g.require(g.compare("eq", count, seen.size))
        return seen.size
    return count


def cell_of(g: Emitter, sequence: Dynamic, index: Operand) -> str:
    offset = g.times(index, CELL)
    if sequence.type.tags and g.tags.list not in sequence.type.tags:
        return pointer(g, sequence.bits, g.add(offset, CELL))
    data = load(g, pointer(g, sequence.bits, WORD), _kind(g, sequence, "data"))
    return pointer(g, data, offset)


def item(g: Emitter, sequence: Value, index: Operand) -> Value:
    if isinstance(index, int):
        if isinstance(sequence, Display | Dynamic) and sequence.items is not None:
            return sequence.items[index] if 0 <= index < len(sequence.items) else g.fail()
        if isinstance(sequence, Constant) and type(sequence.value) in (tuple, list, str):
            g.unit.constants.add(sequence.value)
            return Constant(sequence.value[index]) if 0 <= index < len(sequence.value) else g.fail()
    sequence = g.real(sequence)
    _, type_, among = _table(g, sequence.among) if sequence.among else (None, ANY, None)
    value = load_cell(g, cell_of(g, sequence, index), _kind(g, sequence, "cell"), type_)
    if isinstance(value, Dynamic):
        value.among = among
    return value


def _table(g: Emitter, among: Sequence[Any]) -> tuple[int | None, Type, Sequence[Any] | None]:
    """Of some constant sequences: their common size, their items' type, and their items."""
    key = "table", id(among[0] if len(among) == 1 else among)
    if key not in g.unit.memo:
        rows = [row for row in among if isinstance(row, tuple | list | str | bytes)]
        sizes = {len(row) for row in rows} if len(rows) == len(among) else set()
        plain = g.optimising and all(type(row) in (tuple, list, str) for row in among)
        if not g.optimising:
            return (sizes.pop() if len(sizes) == 1 else None), ANY, None
        items = [each for row in rows for each in row] if plain else []
        ints = [each for each in items if type(each) is int]
        others = {id(each): each for each in items if type(each) is not int}
        samples = [*others.values(), *((min(ints), max(ints)) if ints else ())]
        types = {g.type_of(Constant(each)) for each in samples}
        type_ = reduce(Type.union, types) if types else ANY
        inner = list(others.values()) if not ints else None
        g.unit.memo[key] = (sizes.pop() if len(sizes) == 1 else None), type_, inner, among
    return g.unit.memo[key][:3]  # type: ignore[index, no-any-return]


def fill(g: Emitter, sequence: Dynamic, index: Operand, value: Value) -> None:
    value = g.real(value)
    store_cell(g, cell_of(g, sequence, index), value, _kind(g, sequence, "cell"))


def fill_from(
    g: Emitter, sequence: Dynamic, index: Operand, source: Dynamic, start: Operand, count: Operand
) -> None:
    target, origin = cell_of(g, sequence, index), cell_of(g, source, start)
    g.module.declare("void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)")
    operands = f"ptr align 8 {target}, ptr align 8 {origin}, i64 {g.times(count, CELL)}, i1 false"
    g.do(f"call void @llvm.memcpy.p0.p0.i64({operands}){g.module.alias('cell')}")


def concatenation(g: Emitter, tag: Tag, parts: Sequence[Value]) -> Dynamic:
    counts = [size(g, part) for part in parts]
    result = new_sequence(g, tag, reduce(g.add, counts))
    start: Operand = 0
    for part, count in zip(parts, counts, strict=True):
        fill_from(g, result, start, g.real(part), 0, count)
        start = g.add(start, count)
    return result


def set_item(g: Emitter, items: Dynamic, index: Operand, value: Value) -> None:
    value = g.real(value)
    if items.among:
        g.fail(CHANGES_CONSTANT)
    cell = cell_of(g, items, index)
    before_change(g, items, cell)
    store_cell(g, cell, value, "cell/list")


def resize(g: Emitter, items: Dynamic, count: Operand) -> None:
    header = pointer(g, items.bits)
    before_change(g, items, header)
    data = load(g, second(g, header), "data/list")

    def grow() -> None:
        g.require(g.compare("ult", count, LONGEST), layout.ARENA_FULL)
        room = g.add(g.times(count, 2), SPARE_CELLS)
        block = allocate(g, g.times(g.add(room, 1), CELL))
        size, floor = load(g, header, "size/list"), load(g, g.header(layout.FLOOR), "fixed")
        words = ", ".join(f"i64 {word}" for word in (block, room, data, size, floor))
        store(g, second(g, header), g.op(f"call i64 @relocate({words})"), "data/list")

    fits = g.compare("ule", count, load(g, pointer(g, data, -CELL), "capacity"))
    g.choose(fits, lambda: None, grow, LIKELY)
    store(g, header, count, "size/list")


def truncate(g: Emitter, items: Dynamic, count: Operand) -> None:
    header = pointer(g, items.bits)
    before_change(g, items, header)
    store(g, header, count, "size/list")


def append(g: Emitter, items: Dynamic, value: Value) -> None:
    value = g.real(value)
    count = load(g, pointer(g, items.bits), "size/list")
    resize(g, items, g.add(count, 1))
    set_item(g, items, count, value)


# Fields


def blank(g: Emitter, tag: Tag) -> Dynamic:
    """An instance with no field set, or a named tuple whose cells are yet to be filled."""
    if tag.form is Form.SEQUENCE:
        return new_sequence(g, tag, len(getattr(tag.cls, "_fields", ())))
    instance = g.make(tag, allocate(g, max(len(tag.fields), 1) * CELL))
    instance.fresh = True
    for name in tag.fields:
        set_field(g, instance, tag, name, Constant(UNSET_VALUE))
    return instance


def field(g: Emitter, instance: Value, tag: Tag, name: str) -> Value:
    """What a field holds, which may be the mark that it is unset."""
    cell = pointer(g, g.real(instance).bits, tag.fields.index(name) * CELL)
    return load_cell(g, cell, f"field/{name}")


def set_field(g: Emitter, instance: Dynamic, tag: Tag, name: str, value: Value) -> None:
    value = g.real(value)
    cell = pointer(g, instance.bits, tag.fields.index(name) * CELL)
    before_change(g, instance, cell, is_field=True)
    store_cell(g, cell, value, f"field/{name}")
