"""SETF, and the macros that read a place and then change it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lisp.common.analysis import Scope
from lisp.common.data import Sketch, Symbol, Value, code, head_name, items
from lisp.common.errors import ProgramError
from lisp.common.operators import macro
from lisp.common.printer import brief
from lisp.common.special_forms import function_name


class Place(NamedTuple):
    """After the `bindings` have evaluated its parts once, a place can be read and written."""

    bindings: list[Sketch]
    read: Sketch
    write: Callable[[Sketch], Sketch]


def _once(forms: Sequence[Value]) -> tuple[list[Sketch], list[Symbol]]:
    names = [Symbol("PART") for _ in forms]
    return [*zip(names, forms, strict=True)], names


def place(scope: Scope, form: Value) -> Place:
    form = scope.expand(form)
    if type(form) is not list:
        return Place([], form, lambda new: ("SETQ", form, new))
    head, *arguments = items(form)
    if type(head) is not Symbol or head.name == "QUOTE":
        raise ProgramError(f"{brief(form)} is not a place that can be changed")
    if head.name == "GETF" and len(arguments) >= 2:
        return _property(place(scope, arguments[0]), arguments[1:])
    bindings, names = _once(arguments)
    writer, value = function_name(code(("SETF", head))), Symbol("NEW")
    return Place(
        bindings, (head, *names), lambda new: ("LET", ((value, new),), (writer, value, *names))
    )


def _property(plist: Place, arguments: Sequence[Value]) -> Place:
    (bindings, names), value = _once(arguments), Symbol("NEW")
    store = plist.write(("%PUT-PROPERTY", plist.read, names[0], value))
    read = ("%GETF", plist.read, *names)
    return Place(
        plist.bindings + bindings, read, lambda new: ("LET", ((value, new),), store, value)
    )


def _pairs(owner: str, forms: Sequence[Value]) -> list[tuple[Value, Value]]:
    if len(forms) % 2:
        raise ProgramError(f"{owner} needs a value for each place")
    return [*zip(forms[::2], forms[1::2], strict=True)]


def _assignment(scope: Scope, form: Value, new: Value) -> Sketch:
    if head_name(form) != "VALUES":
        target = place(scope, form)
        return ("LET*", (*target.bindings,), target.write(new))
    targets = [place(scope, part) for part in items(form[1])]
    names = [Symbol("NEW") for _ in targets]
    stores = [target.write(name) for target, name in zip(targets, names, strict=True)]
    bindings = [binding for target in targets for binding in target.bindings]
    return ("LET*", (*bindings,), ("%MULTIPLE-VALUE-BIND", (*names,), new, ("%VALUES", *stores)))


@macro("SETF")
def setf(scope: Scope, *forms: Value) -> Sketch:
    return ("PROGN", *[_assignment(scope, *pair) for pair in _pairs("SETF", forms)])


def _in_parallel(targets: Sequence[Place], forms: Sequence[Sketch], *before: Sketch) -> Sketch:
    """Compute every new value, and only then store them."""
    bindings, names = _once(forms)
    stores = [target.write(name) for target, name in zip(targets, names, strict=True)]
    parts = [binding for target in targets for binding in target.bindings]
    result = before[0][0] if before else None
    return ("LET*", (*parts, *before, *bindings), *stores, result)


@macro("PSETF PSETQ")
def psetf(scope: Scope, *forms: Value) -> Sketch:
    pairs = _pairs("PSETF", forms)
    return _in_parallel([place(scope, form) for form, _ in pairs], [new for _, new in pairs])


@macro("ROTATEF")
def rotatef(scope: Scope, *forms: Value) -> Sketch:
    targets = [place(scope, form) for form in forms]
    return _in_parallel(targets, [target.read for target in targets[1:] + targets[:1]])


@macro("SHIFTF")
def shiftf(scope: Scope, first: Value, second: Value, *others: Value) -> Sketch:
    *forms, new = first, second, *others
    targets = [place(scope, form) for form in forms]
    shifted = [*[target.read for target in targets[1:]], new]
    return _in_parallel(targets, shifted, (Symbol("OLD"), targets[0].read))


def _modify(scope: Scope, form: Value, operator: str, amount: Value) -> Sketch:
    """The amount is evaluated before the place is read, since it may change the place."""
    target = place(scope, form)
    bindings, (amount,) = _once([amount]) if type(amount) is list else ([], [amount])
    store = target.write((operator, target.read, amount))
    return ("LET*", (*target.bindings, *bindings), store)


macro("INCF")(lambda scope, form, amount=1: _modify(scope, form, "%+", amount))
macro("DECF")(lambda scope, form, amount=1: _modify(scope, form, "%-", amount))


def _add(scope: Scope, item: Value, form: Value, operator: str, *options: Value) -> Sketch:
    target, new = place(scope, form), Symbol("ITEM")
    store = target.write((operator, new, target.read, *options))
    return ("LET*", ((new, item), *target.bindings), store)


macro("PUSH")(lambda scope, item, form: _add(scope, item, form, "%CONS"))
macro("PUSHNEW")(lambda scope, item, form, *options: _add(scope, item, form, "%ADJOIN", *options))


def _take_head(target: Place, cell: Sketch) -> Sketch:
    """Store the CDR of a cons in a place, and return its CAR."""
    old = Symbol("OLD")
    return ("LET*", (*target.bindings, (old, cell)), target.write(("%CDR", old)), ("%CAR", old))


@macro("POP")
def pop(scope: Scope, form: Value) -> Sketch:
    target = place(scope, form)
    return _take_head(target, target.read)


@macro("REMF")
def remf(scope: Scope, form: Value, indicator: Value) -> Sketch:
    target = place(scope, form)
    return _take_head(target, ("%DROP-PROPERTY", target.read, indicator))
