"""DEFSTRUCT."""

from lisp.common import parameters
from lisp.common.analysis import Scope
from lisp.common.data import (
    Layout,
    Sketch,
    String,
    Symbol,
    Value,
    code,
    expect,
    from_items,
    intern,
    items,
    keyword,
    text_of,
)
from lisp.common.errors import ProgramError, unsupported
from lisp.common.library.lists import getf
from lisp.common.operators import macro
from lisp.common.printer import brief
from lisp.common.special_forms import function_name

_OPTIONS = ("CONC-NAME", "CONSTRUCTOR", "COPIER", "PREDICATE", "INCLUDE")


def _parts(form: Value) -> list[Value]:
    """A name alone stands for the list of that name."""
    parts = items(form) if type(form) is list else [form]
    expect(parts[0], Symbol, "a name")
    return parts


def _layout(scope: Scope, name: Symbol, include: list[Value], slots: list[Value]) -> Layout:
    inherited = scope.env.layouts.get(include[0]) if include else Layout(name, {}, set())
    if not inherited:
        raise ProgramError(f"there is no structure {brief(include[0])} to include")
    forms = [_parts(slot) for slot in (*include[1:], *slots) if type(slot) is not String]
    described = inherited.slots | {slot: rest or [None] for slot, *rest in forms}
    return Layout(name, described, inherited.kinds | {name})


def _constructor(layout: Layout, name: Value, lambda_list: list[Value]) -> Sketch:
    """A constructor takes each slot by keyword, unless it has a lambda list of its own."""
    defaults = {slot: default for slot, (default, *_) in layout.slots.items()}
    if not lambda_list:
        names = {slot: Symbol(slot.name) for slot in defaults}
        keys = [((keyword(slot.name), names[slot]), defaults[slot]) for slot in defaults]
        return ("%DEFUN", name, ("&KEY", *keys), ("%STRUCTURE", layout, *names.values()))
    shape = parameters.parse(lambda_list[0])
    later = [parameter.name for parameter in (*shape.optional, *(shape.keys or ()), *shape.aux)]
    written = [
        (p, defaults.get(p)) if type(p) is Symbol and p in later else p
        for p in items(lambda_list[0])
    ]
    bound = [*shape.required, shape.rest, *later]
    fields = [slot if slot in bound else default for slot, default in defaults.items()]
    return ("%DEFUN", name, (*written,), ("%STRUCTURE", layout, *fields))


@macro("DEFSTRUCT")
def defstruct(scope: Scope, head: Value, *slots: Value) -> Sketch:
    name, *written = _parts(head)
    listed = [(option.name, rest) for option, *rest in map(_parts, written)]
    for option, _ in listed:
        if option not in _OPTIONS:
            raise unsupported(f"DEFSTRUCT with :{option}")
    options = dict(listed)
    layout, kind = _layout(scope, name, options.get("INCLUDE", []), [*slots]), ("QUOTE", name)

    def define(f: Value, maker: str, *arguments: Sketch) -> Sketch:
        quoted = ("QUOTE", f)
        return f and ("%SETF", ("%FDEFINITION", quoted), (maker, quoted, *arguments))

    constructors = [rest for option, rest in listed if option == "CONSTRUCTOR" and rest]
    steps = [
        constructor and _constructor(layout, constructor, lambda_list)
        for constructor, *lambda_list in constructors or [[intern(f"MAKE-{name.name}")]]
    ]
    predicate = (options.get("PREDICATE") or [intern(f"{name.name}-P")])[0]
    steps.append(define(predicate, "%STRUCTURE-TEST", kind))
    if copier := (options.get("COPIER") or [intern(f"COPY-{name.name}")])[0]:
        steps.append(("%DEFUN", copier, ("STRUCTURE",), ("%COPY-STRUCTURE", "STRUCTURE")))
    prefix = f"{name.name}-"
    if "CONC-NAME" in options:
        prefix = "".join([text_of(part) for part in options["CONC-NAME"] if part is not None])
    for index, (slot, (_, *slot_options)) in enumerate(layout.slots.items()):
        accessor = intern(prefix + slot.name)
        steps.append(define(accessor, "%SLOT-READER", kind, index))
        if getf(from_items(slot_options), keyword("READ-ONLY")) is None:
            steps.append(
                define(function_name(code(("SETF", accessor))), "%SLOT-WRITER", kind, index)
            )
    return ("PROGN", *steps, ("%DEFINE-LAYOUT", layout))
