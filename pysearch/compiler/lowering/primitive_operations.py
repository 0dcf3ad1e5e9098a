"""The code for each of `primitives`, with which the library and the runtime are written."""

from enum import Enum
from functools import partial

from .. import primitives
from ..codegen import memory, numbers
from ..codegen.dispatch import dispatch, dispatch_class, has_tag, identical, narrowed, test
from ..codegen.emitter import Emitter
from ..codegen.ir import Operand
from ..codegen.profile import ENOUGH
from ..codegen.values import ANY, Constant, Display, Dynamic, Value
from ..primitives import REPRESENTATIONS
from ..runtime import layout, reflection
from ..runtime.tags import Form, Tag
from . import objects
from .arguments import Arguments
from .builtin_functions import as_list, constant_text
from .objects import intrinsic

ADDRESSES = 0, 1 << 60
COUNTS = {"ctpop": "", "ctlz": ", i1 false", "cttz": ", i1 false"}
COPYING = "__new__", "__reduce__", "__reduce_ex__", "__getstate__", "__setstate__"
LLVM_MATHEMATICS = {"sqrt", "floor", "ceil", "trunc", "fabs", "copysign", "rint"}


def bits(g: Emitter, value: Value) -> Operand:
    return g.real(value).bits


@intrinsic(primitives.trap)
def _trap(g: Emitter, reason: Value) -> None:
    g.trap(reason.value if isinstance(reason, Constant) else "does what is not compiled")


@intrinsic(primitives.size)
def _size(g: Emitter, sequence: Value) -> Value:
    return g.integer(memory.size(g, sequence), 0, memory.LONGEST)


@intrinsic(primitives.usual_size)
def _usual_size(g: Emitter, sequence: Value) -> Value:
    return g.integer(memory.usual_size(g, sequence), 0, memory.LONGEST)


@intrinsic(primitives.item)
def _item(g: Emitter, sequence: Value, index: Value) -> Value:
    return memory.item(g, sequence, bits(g, index))


def _usual_count(g: Emitter, count: Value) -> Value:
    """A number of cells, as a constant if the profile has never seen another here."""
    seen = g.sample("count", count)
    if seen and seen.count >= ENOUGH and seen.least == seen.most:
        g.require(g.compare("eq", bits(g, count), seen.most))
        return Constant(seen.most)
    return count


@intrinsic(primitives.allocate)
def _allocate(g: Emitter, like: Value, count: Value) -> Value:
    def of_class(g: Emitter, cls: type, count: Value) -> Value:
        base = next((each for each in (list, tuple, str) if issubclass(cls, each)), None)
        return memory.new_sequence(g, g.tags.of_class(base or g.throw(TypeError)), bits(g, count))

    def case(g: Emitter, tag: Tag, like: Value, count: Value) -> Value:
        if tag is g.tags.cls:
            return dispatch_class(g, ("allocate",), like, [count], of_class)
        return of_class(g, tag.cls, count)

    count = _usual_count(g, count)
    if isinstance(like, Constant) and isinstance(like.value, type):
        return of_class(g, like.value, count)
    return dispatch(g, ("allocate",), like, [count], case)


@intrinsic(primitives.fill)
def _fill(g: Emitter, sequence: Value, index: Value, value: Value) -> None:
    memory.fill(g, g.real(sequence), bits(g, index), value)


@intrinsic(primitives.fill_from)
def _fill_from(
    g: Emitter, target: Value, index: Value, source: Value, start: Value, count: Value
) -> None:
    count = _usual_count(g, count)
    memory.fill_from(
        g, g.real(target), bits(g, index), g.real(source), bits(g, start), bits(g, count)
    )


@intrinsic(primitives.set_item)
def _set_item(g: Emitter, items: Value, index: Value, value: Value) -> None:
    memory.set_item(g, as_list(g, items), bits(g, index), value)


@intrinsic(primitives.resize)
def _resize(g: Emitter, items: Value, count: Value) -> None:
    memory.resize(g, as_list(g, items), bits(g, count))


@intrinsic(primitives.truncate)
def _truncate(g: Emitter, items: Value, count: Value) -> None:
    memory.truncate(g, as_list(g, items), bits(g, count))


@intrinsic(primitives.payload)
def _payload(g: Emitter, value: Value) -> Value:
    return g.integer(bits(g, value))


@intrinsic(primitives.from_payload)
def _from_payload(g: Emitter, cls: Value, payload: Value) -> Value:
    def of_class(g: Emitter, cls: type, payload: Value) -> Value:
        if cls is int:
            return g.integer(bits(g, payload))
        tag = g.tags.character if cls is str else g.tags.of_class(cls)
        return g.make(tag, bits(g, payload)) if tag.form is Form.IMMEDIATE else g.throw(TypeError)

    return dispatch_class(g, ("from_payload",), cls, [payload], of_class)


@intrinsic(primitives.is_character)
def _is_character(g: Emitter, value: Value) -> Value:
    return test(g, "character", value, lambda tag: tag is g.tags.character)


intrinsic(primitives.identical)(identical)


@intrinsic(primitives.machine)
def _machine(g: Emitter, operation: Value, *values: Value) -> Value:
    name, operands = constant_text(g, operation), [g.real(each) for each in values]
    first = operands[0]
    if name in ("shl", "lshr"):
        return g.integer(
            g.op(f"{name} i64 {first.bits}, {g.op(f'and i64 {operands[1].bits}, 63')}")
        )
    if name in ("add", "sub", "mul"):
        return g.integer(g.op(f"{name} i64 {first.bits}, {operands[1].bits}"))
    if name in COUNTS:
        g.module.declare(f"i64 @llvm.{name}.i64(i64{', i1' * bool(COUNTS[name])})")
        return g.integer(g.op(f"call i64 @llvm.{name}.i64(i64 {first.bits}{COUNTS[name]})"), 0, 64)
    if name == "int":
        return numbers.truncate(g, first)
    doubles = [numbers.as_double(g, each) for each in operands]
    if name == "float":
        return numbers.from_double(g, doubles[0])
    if name == "float32":
        single = g.op(f"fptrunc double {doubles[0]} to float")
        return numbers.from_double(g, g.op(f"fpext float {single} to double"))
    symbol = f"llvm.{name}.f64" if name in LLVM_MATHEMATICS else name
    attributes = "" if name in LLVM_MATHEMATICS else " nobuiltin nounwind willreturn memory(none)"
    g.module.declare(f"double @{symbol}({', '.join('double' for _ in doubles)}){attributes}")
    arguments = ", ".join(f"double {each}" for each in doubles)
    return numbers.from_double(g, g.op(f"call double @{symbol}({arguments})"))


# Raw memory


@intrinsic(primitives.words)
def _words(g: Emitter, count: Value) -> Value:
    g.require(g.compare("ult", bits(g, count), memory.LONGEST), layout.ARENA_FULL)
    return g.integer(memory.allocate(g, g.times(bits(g, count), layout.WORD)), *ADDRESSES)


@intrinsic(primitives.word)
def _word(g: Emitter, address: Value, index: Value) -> Value:
    at = memory.pointer(g, bits(g, address), g.times(bits(g, index), layout.WORD))
    return g.integer(g.op(f"load i64, ptr {at}, align 1{g.module.alias('raw')}"))


@intrinsic(primitives.set_word)
def _set_word(g: Emitter, address: Value, index: Value, value: Value) -> None:
    at = memory.pointer(g, bits(g, address), g.times(bits(g, index), layout.WORD))
    g.do(f"store i64 {bits(g, value)}, ptr {at}, align 1{g.module.alias('raw')}")


@intrinsic(primitives.byte)
def _byte(g: Emitter, address: Value, index: Value) -> Value:
    at = memory.pointer(g, bits(g, address), bits(g, index))
    byte = g.op(f"load i8, ptr {at}{g.module.alias('raw')}")
    return g.integer(g.op(f"zext i8 {byte} to i64"), 0, 255)


@intrinsic(primitives.set_byte)
def _set_byte(g: Emitter, address: Value, index: Value, value: Value) -> None:
    byte = g.op(f"trunc i64 {bits(g, value)} to i8")
    at = memory.pointer(g, bits(g, address), bits(g, index))
    g.do(f"store i8 {byte}, ptr {at}{g.module.alias('raw')}")


# Classes and fields


@intrinsic(primitives.has_method)
def _has_method(g: Emitter, value: Value, name: Value) -> Value:
    text = constant_text(g, name)

    def has(tag: Tag) -> bool:
        found = objects.member(g, tag, text)
        return found is not None and found.value is not None

    return test(g, ("has", text), value, has)


@intrinsic(primitives.is_instance_with_fields)
def _has_fields(g: Emitter, value: Value) -> Value:
    return test(g, "fields", value, lambda tag: tag.form is Form.FIELDS)


@intrinsic(primitives.blank)
def _blank(g: Emitter, value: Value) -> Value:
    def case(g: Emitter, tag: Tag, value: Value) -> Value:
        if not (tag.form is Form.FIELDS or hasattr(tag.cls, "_fields")):
            g.trap("copies something that is not compiled")
        for name in COPYING if tag.form is Form.FIELDS and tag.cls not in REPRESENTATIONS else ():
            found = objects.member(g, tag, name)
            is_generated = found and getattr(found.value, "__module__", "") == "dataclasses"
            if found and not objects.is_builtin(found) and not is_generated:
                g.trap(f"copies a {tag.cls.__name__}, which has its own `{name}`")
        return memory.blank(g, tag)

    return dispatch(g, ("blank",), value, [], case)


def _parts(g: Emitter, tag: Tag, value: Value) -> list[partial[Value]]:
    """What reads each field of an instance or a named tuple."""
    if tag.form is Form.FIELDS:
        return [partial(memory.field, g, value, tag, name) for name in tag.fields]
    return [partial(memory.item, g, value, n) for n in range(len(getattr(tag.cls, "_fields", ())))]


def _by_function(function: Value) -> tuple[object, list[Value]]:
    """A constant function goes in a dispatcher's key, so that it need not become a value."""
    return (function.value, []) if isinstance(function, Constant) else (None, [function])


@intrinsic(primitives.map_fields)
def _map_fields(g: Emitter, source: Value, target: Value, function: Value, *extra: Value) -> Value:
    known, passed = _by_function(function)

    def case(g: Emitter, tag: Tag, source: Value, target: Value, *rest: Value) -> None:
        callee, *extra = (Constant(known), *rest) if known else rest
        new = g.make(tag, bits(g, target))
        new.fresh = True

        def copy(name: str) -> None:
            held = g.at("field", lambda: g.observe(memory.field(g, source, tag, name)))

            def store() -> None:
                result = g.observe(objects.call(g, callee, Arguments([held, *extra])))
                memory.set_field(g, new, tag, name, result)

            g.choose(has_tag(g, held, g.tags.unset), lambda: None, store)

        for name in tag.fields:
            g.at(("field", name), partial(copy, name))

    return dispatch(g, ("map_fields", known, len(extra)), source, [target, *passed, *extra], case)


@intrinsic(reflection.fold_fields)
def _fold_fields(g: Emitter, value: Value, function: Value, state: Value, *extra: Value) -> Value:
    known, _ = _by_function(function)

    def case(g: Emitter, tag: Tag, value: Value, state: Value, *extra: Value) -> Value:
        def fold(read: partial[Value], state: Value) -> Value:
            return g.observe(objects.call(g, Constant(known), Arguments([read(), state, *extra])))

        for n, read in enumerate(_parts(g, tag, value)):
            state = g.at(("field", n), partial(fold, read, state))
        return state

    return dispatch(g, ("fold_fields", known, len(extra)), value, [state, *extra], case)


@intrinsic(reflection.rebuild)
def _rebuild(g: Emitter, number: Value, read: Value) -> Value:
    known, _ = _by_function(read)

    def case(g: Emitter, tag: Tag, sample: Value) -> Value:
        def part(n: int) -> Value:
            return g.at(("field", n), lambda: objects.call(g, Constant(known), Arguments()))

        if holder := REPRESENTATIONS.get(tag.cls):
            rebuild = objects.attribute(g, Constant(holder), "__rebuild__")
            return objects.call(g, rebuild, Arguments([part(0)]))
        if tag.form is not Form.FIELDS:
            return Display(tag, [part(n) for n in range(len(getattr(tag.cls, "_fields", ())))])
        instance = memory.blank(g, tag)
        for n, name in enumerate(tag.fields):
            memory.set_field(g, instance, tag, name, part(n))
        return instance

    def checked(g: Emitter, tag: Tag, sample: Value) -> Value:
        is_record = tag.form is Form.FIELDS or hasattr(tag.cls, "_fields")
        return case(g, tag, sample) if is_record and not issubclass(tag.cls, Enum) else g.fail()

    sample = g.at("tag", lambda: g.observe(Dynamic(ANY, 0, bits(g, number))))
    return dispatch(g, ("rebuild", known), sample, [], checked)


@intrinsic(reflection.tag_word)
def _tag_word(g: Emitter, value: Value) -> Value:
    return g.integer(g.tag_of(g.real(value)))


@intrinsic(reflection.from_words)
def _from_words(g: Emitter, tag: Value, payload: Value) -> Value:
    return Dynamic(ANY, bits(g, payload), bits(g, tag))


@intrinsic(reflection.category)
def _category(g: Emitter, value: Value, name: Value) -> Value:
    text = constant_text(g, name)

    def is_keyed(tag: Tag) -> bool:
        found = objects.member(g, tag, "key")
        return found is not None and callable(found.value)

    return test(g, ("category", text), value, reflection.CATEGORIES.get(text, is_keyed))


@intrinsic(reflection.header)
def _header(g: Emitter, index: Value) -> Value:
    assert isinstance(index, Constant)
    kind = "fixed" if index.value == layout.SCRATCH else ""
    return g.integer(memory.load(g, g.header(index.value), kind), *ADDRESSES)


@intrinsic(reflection.set_header)
def _set_header(g: Emitter, index: Value, value: Value) -> None:
    assert isinstance(index, Constant)
    memory.store(g, g.header(index.value), bits(g, value))


@intrinsic(reflection.members)
def _members(g: Emitter, cls: Value) -> Value:
    def of_class(g: Emitter, cls: type) -> Value:
        if not issubclass(cls, Enum):
            g.trap("uses a class as a container")
        return objects.members(g, cls)

    return dispatch_class(g, ("members",), narrowed(g, cls, frozenset([g.tags.cls])), [], of_class)


@intrinsic(reflection.field_names)
def _field_names(g: Emitter, instance: Value) -> Value:
    def case(g: Emitter, tag: Tag, instance: Value) -> Value:
        found = [objects.member(g, tag, name) for name in tag.fields]
        has_descriptor = any(each and hasattr(type(each.value), "__set__") for each in found)
        if tag.form is not Form.FIELDS or has_descriptor or issubclass(tag.cls, Enum):
            g.trap("names an attribute by a string that is not a constant, or uses `__dict__`")
        return Constant(tag.fields)

    return dispatch(g, ("field_names",), instance, [], case)


def _swap_marks(g: Emitter, value: Value, old: Tag, new: Tag) -> Dynamic:
    real = g.real(value)
    tag = g.select(g.compare("eq", g.tag_of(real), old.number), new.number, g.tag_of(real))
    is_empty = g.compare("ule", g.tag_of(real), layout.NONE)  # so its payload may be UNDONE
    return Dynamic(ANY, g.select(is_empty, 0, real.bits), tag)


@intrinsic(reflection.field_at)
def _field_at(g: Emitter, instance: Value, number: Value) -> Value:
    cell = memory.pointer(g, bits(g, instance), g.times(bits(g, number), layout.CELL))
    return _swap_marks(g, memory.load_cell(g, cell, "field"), g.tags.unset, g.tags.missing)


@intrinsic(reflection.set_field_at)
def _set_field_at(g: Emitter, instance: Value, number: Value, value: Value) -> None:
    cell = memory.pointer(g, bits(g, instance), g.times(bits(g, number), layout.CELL))
    memory.before_change(g, g.real(instance), cell, is_field=True)
    memory.store_cell(g, cell, _swap_marks(g, value, g.tags.missing, g.tags.unset), "field")
