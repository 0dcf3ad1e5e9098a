"""SETF, and the macros that read a place and then change it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lisp.common.compiler import parameters
from lisp.common.compiler.analysis import MAX_NESTING, Scope
from lisp.common.compiler.special_forms import function_name
from lisp.common.runtime.calls import Function
from lisp.common.runtime.data import (
    Sketch,
    Symbol,
    Value,
    code,
    expect,
    from_items,
    head_name,
    is_keyword,
    items,
)
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.operators import function, macro
from lisp.common.runtime.printer import brief
from lisp.common.runtime.world import World


class Place(NamedTuple):
    """After the `bindings` have evaluated its parts once, a place can be read and written."""

    bindings: list[Sketch]
    read: Sketch
    write: Callable[[Sketch], Sketch]


def _once(forms: Sequence[Value]) -> tuple[list[Sketch], list[Symbol]]:
    names = [Symbol("PART") for _ in forms]
    return [*zip(names, forms, strict=True)], names


def place(scope: Scope, form: Value) -> Place:
    setters = scope.env.table("setf expanders")
    for _ in range(MAX_NESTING):
        if type(form) is list and type(form[0]) is Symbol and form[0] in setters:
            scope.mentioned.add(form[0])
            return _defined(setters[form[0]], form)
        form, before = scope.expand_once(form), form
        if form is before:
            break
    if type(form) is not list:
        return Place([], form, lambda new: ("SETQ", form, new))
    head, *arguments = items(form)
    if type(head) is not Symbol or head.name == "QUOTE":
        raise ProgramError(f"{brief(form)} is not a place that can be changed")
    if head.name == "APPLY" and arguments and head_name(arguments[0]) == "FUNCTION":
        (bindings, names), f = _once(arguments[1:]), items(arguments[0])[-1]
        store = ("FUNCTION", ("SETF", f))
        return Place(
            bindings, ("%APPLY", arguments[0], *names), lambda new: ("%APPLY", store, new, *names)
        )
    if head.name == "GETF" and len(arguments) >= 2:
        return _property(place(scope, arguments[0]), arguments[1:])
    bindings, names = _once(arguments)
    writer, value = function_name(code(("SETF", head))), Symbol("NEW")
    return Place(
        bindings, (head, *names), lambda new: ("LET", ((value, new),), (writer, value, *names))
    )


def _defined(expander: Function, form: Value) -> Place:
    """A place that DEFSETF has defined. Its expander takes a call with the new value put first."""
    (bindings, names), value = _once(items(form[1])), Symbol("NEW")
    names = [x if is_keyword(x) else name for name, x in bindings]
    store = expander(from_items([form[0], value, *names]), None)
    return Place(bindings, (form[0], *names), lambda new: ("LET", ((value, new),), store))


@function("%DEFINE-SETF")
def define_setf(env: World, name: Value, expander: Value) -> Value:
    env.table("setf expanders")[expect(name, Symbol, "a name")] = env.function(expander)
    env.reconsider(name)
    return name


@macro("DEFSETF")
def defsetf(name: Value, how: Value, *rest: Value) -> Sketch:
    if type(how) is Symbol:
        new, arguments = Symbol("NEW"), Symbol("ARGUMENTS")
        call = ("%APPEND", ("QUOTE", (how,)), arguments, ("%LIST", new))
        return ("%DEFSETF", name, ("&REST", arguments), (new,), call)
    if not rest or len(items(rest[0])) != 1:
        raise ProgramError("DEFSETF looks like (DEFSETF name (parameters) (new) body)")
    return ("%DEFINE-SETF", ("QUOTE", name), ("%EXPANDER", name, [rest[0][0], how], *rest[1:]))


@macro("DEFINE-MODIFY-MACRO")
def define_modify_macro(name: Value, lambda_list: Value, f: Value, text: Value = None) -> Sketch:
    shape, target = parameters.parse(lambda_list), Symbol("PLACE")
    given = [*shape.required, *[parameter.name for parameter in shape.optional]]
    call = ("%LIST*", ("QUOTE", "%MODIFY"), target, ("QUOTE", f), *given, shape.rest)
    return ("%DEFMACRO", name, [target, lambda_list], call)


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
        return (
            ("LET*", (*target.bindings,), target.write(new))
            if target.bindings
            else target.write(new)
        )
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


@macro("%MODIFY")
def _modify(scope: Scope, form: Value, operator: Sketch, *amounts: Value) -> Sketch:
    """The amounts are evaluated before the place is read, since they may change the place."""
    target = place(scope, form)
    bindings, names = _once(amounts) if list in map(type, amounts) else ([], [*amounts])
    store = target.write((operator, target.read, *names))
    return ("LET*", (*target.bindings, *bindings), store) if target.bindings or bindings else store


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
