"""The instances of classes, and their slots."""

from lisp.common.library.classes import (
    Class,
    SlotDefinition,
    ancestors,
    find_class,
    forget_classes,
    is_class,
)
from lisp.common.library.types import class_name
from lisp.common.runtime.calls import spread
from lisp.common.runtime.data import (
    MISSING,
    Printable,
    Structure,
    Symbol,
    T,
    Value,
    WrongType,
    expect,
    intern,
    items,
    truth,
)
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.operators import function, setter
from lisp.common.runtime.printer import brief
from lisp.common.runtime.world import World

INITIALIZE_INSTANCE = intern("INITIALIZE-INSTANCE")


class Instance(Printable):
    """Each slot has a cell, which holds its value or MISSING."""

    kind = "STANDARD-OBJECT"

    def __init__(self, of: Class) -> None:
        self.of = of
        self.cells: dict[Symbol, list[Value]] = {}
        self.message: str | None = None  # of a condition that pysearch made

    def class_name(self) -> Value:
        return self.of.name

    def printed(self, escape: bool) -> str:
        return f"#<{brief(self.of.name)} #x{id(self):016X}>"


@function("%DEFINE-CLASS")
def define_class(
    env: World, name: Value, parents: Value, slots: Value, defaults: Value, report: Value
) -> Value:
    """A slot is a list of its name, its initargs, its initform and whether it is shared."""
    names = [expect(x, Symbol, "the name of a class") for x in (name, *items(parents))]
    new = env.table("classes")[name] = Class(name, "STANDARD", names[1:])
    for slot, initargs, initform, is_shared in map(items, items(slots)):
        cell = is_shared and [initform() if initform else MISSING]
        new.slots.append(SlotDefinition(slot, items(initargs), initform, cell))
    new.defaults, new.report = [(key, f) for key, f in items(defaults)], report
    forget_classes(env)
    return new


def lineage(env: World, name: Symbol) -> list[Class]:
    return [find_class(env, ancestor) for ancestor in ancestors(env, name)]


def _slots(env: World, instance: Instance) -> list[SlotDefinition]:
    return [slot for each in lineage(env, instance.of.name) for slot in each.slots]


@function("MAKE-INSTANCE")
def make_instance(env: World, kind: Value, *initargs: Value) -> Value:
    instance = Instance(kind if isinstance(kind, Class) else find_class(env, kind))
    if intern("STANDARD-OBJECT") not in ancestors(env, instance.of.name):
        raise WrongType(kind, "a class that DEFCLASS made")
    slots, arguments = _slots(env, instance), [*initargs]
    for slot in slots:
        instance.cells.setdefault(slot.name, slot.cell or [MISSING])
    if INITIALIZE_INSTANCE not in env.defined:  # a method may take others
        for key in initargs[::2]:
            if not any(key in slot.initargs for slot in slots):
                name = brief(instance.of.name)
                raise ProgramError(
                    f"{brief(key)} is not an initarg of {name}", kind="PROGRAM-ERROR"
                )
    for each in lineage(env, instance.of.name):
        for key, default in each.defaults:
            arguments += () if key in arguments[::2] else (key, default())
    spread(env.function(INITIALIZE_INSTANCE), [instance, *arguments])
    return instance


@function("INITIALIZE-INSTANCE")
def initialize_instance(env: World, instance: Value, *initargs: Value) -> Value:
    if len(initargs) % 2:
        raise ProgramError("initargs come in pairs, and one is left over", kind="PROGRAM-ERROR")
    slots = _slots(env, expect(instance, Instance, "an instance of a class"))
    for at in range(len(initargs) - 2, -1, -2):  # backwards, so that the first of a name wins
        for slot in slots:
            if initargs[at] in slot.initargs:
                instance.cells[slot.name][0] = initargs[at + 1]
    for name, cell in instance.cells.items():
        initforms = [slot.initform for slot in slots if slot.name is name and slot.initform]
        if cell[0] is MISSING and initforms:
            cell[0] = initforms[0]()
    return instance


def _cell(instance: Value, name: Value) -> list[Value]:
    if type(instance) is not Instance or type(name) is not Symbol or name not in instance.cells:
        raise ProgramError(f"{brief(instance)} has no slot named {brief(name)}")
    return instance.cells[name]


def _attribute(value: Value, name: Value) -> str | None:
    """Where a structure keeps a slot."""
    if isinstance(value, Structure) and type(name) is Symbol and name in value.layout.slots:
        return value.layout.attributes[[*value.layout.slots].index(name)]
    return None


@function("SLOT-VALUE")
def slot_value(instance: Value, name: Value) -> Value:
    if attribute := _attribute(instance, name):
        return getattr(instance, attribute)
    if (value := _cell(instance, name)[0]) is MISSING:
        message = f"the slot {brief(name)} of {brief(instance)} has no value"
        raise ProgramError(message, kind="UNBOUND-SLOT")
    return value


@setter("SLOT-VALUE")
def set_slot_value(new: Value, instance: Value, name: Value) -> Value:
    if attribute := _attribute(instance, name):
        setattr(instance, attribute, new)
    else:
        _cell(instance, name)[0] = new
    return new


function("SLOT-BOUNDP")(lambda instance, name: truth(_cell(instance, name)[0] is not MISSING))
function("CLASS-OF")(lambda env, value: find_class(env, class_name(value)))
function("CLASS-NAME")(lambda value: expect(value, Class, "a class").name)


@function("FIND-CLASS")
def find_class_(env: World, name: Value, must_exist: Value = T) -> Value:
    return find_class(env, name) if must_exist is not None or is_class(env, name) else None
