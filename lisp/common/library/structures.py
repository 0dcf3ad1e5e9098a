"""What DEFSTRUCT's expansion calls."""

from collections.abc import Callable

from lisp.common.library.classes import forget_classes
from lisp.common.runtime.data import (
    Layout,
    Sketch,
    Slot,
    Structure,
    Symbol,
    T,
    Value,
    WrongType,
    expect,
)
from lisp.common.runtime.operators import function, setter
from lisp.common.runtime.printer import brief
from lisp.common.runtime.world import World


@function("%DEFINE-LAYOUT")
def define_layout(env: World, layout: Value, printer: Value) -> Value:
    env.layouts[expect(layout, Layout, "a layout").name] = layout
    layout.printer = printer or layout.printer
    forget_classes(env)
    return layout.name


@function("%ALLOCATE")
def allocate(layout: Value) -> Value:
    """A structure with nothing in its slots yet."""
    return expect(layout, Layout, "a layout").make()


@function("COPY-STRUCTURE")
def copy_structure(value: Value) -> Value:
    copy = type(expect(value, Structure, "a structure"))()
    for attribute in value.layout.attributes:
        setattr(copy, attribute, getattr(value, attribute))
    return copy


@function("%STRUCTURE-P")
def structure_p(value: Value, kind: Value) -> Value:
    return T if isinstance(value, Structure) and kind in value.layout.kinds else None


def _attribute(value: Value, slot: Value) -> str:
    attribute: str = expect(slot, Slot, "a slot").attribute
    if not hasattr(type(value), attribute):
        raise WrongType(value, f"a {brief(slot.kind)}")
    return attribute


function("%SLOT")(lambda value, slot: getattr(value, _attribute(value, slot)))


@setter("SLOT")
def set_slot(new: Value, value: Value, slot: Value) -> Value:
    setattr(value, _attribute(value, slot), new)
    return new


@function("%OPEN-CODE")
def open_code(env: World, name: Value, coder: Value) -> Value:
    """Say how a call of one of DEFSTRUCT's functions can be written in line."""
    env.open_coders[expect(name, Symbol, "a name")] = expect(
        coder, OpenCoder, "an open coder"
    ).write
    return name


class OpenCoder:
    """`write` takes the forms of a call's arguments, and gives a sketch or MISSING."""

    def __init__(self, write: Callable[[list[Value]], Sketch]) -> None:
        self.write = write
