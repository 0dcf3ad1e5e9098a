"""What DEFSTRUCT's expansion calls."""

from collections.abc import Callable

from lisp.common.data import Layout, Structure, Value, WrongType, expect, truth
from lisp.common.operators import function, qualified
from lisp.common.printer import brief
from lisp.common.world import World


@function("%DEFINE-LAYOUT")
def define_layout(env: World, layout: Value) -> Value:
    env.layouts[expect(layout, Layout, "a layout").name] = layout
    return layout.name


@function("%STRUCTURE")
def structure(layout: Value, *fields: Value) -> Value:
    if type(layout) is not Layout or len(layout.slots) != len(fields):
        raise WrongType(layout, "a layout with that many slots")
    return Structure(layout, [*fields])


@function("COPY-STRUCTURE")
def copy_structure(value: Value) -> Value:
    return Structure(expect(value, Structure, "a structure").layout, [*value.fields])


def _named(name: Value, count: int, accessor: Callable[..., Value]) -> Value:
    accessor.__qualname__ = qualified(brief(name), count, count)
    return accessor


@function("%STRUCTURE-TEST")
def structure_test(name: Value, kind: Value) -> Value:
    return _named(name, 1, lambda x: truth(type(x) is Structure and kind in x.layout.kinds))


@function("%SLOT-READER")
def slot_reader(name: Value, kind: Value, index: Value) -> Value:
    def read(value: Value) -> Value:
        if type(value) is Structure and kind in value.layout.kinds:
            return value.fields[index]
        raise WrongType(value, f"a {brief(kind)}")

    return _named(name, 1, read)


@function("%SLOT-WRITER")
def slot_writer(name: Value, kind: Value, index: Value) -> Value:
    read = slot_reader(name, kind, index)

    def write(new: Value, value: Value) -> Value:
        read(value)
        value.fields[index] = new
        return new

    return _named(name, 2, write)
