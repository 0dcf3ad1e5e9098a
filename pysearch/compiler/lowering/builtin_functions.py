"""The builtins that look at classes, or whose results stay virtual. The library has the rest."""

import dataclasses
import types
import typing
from typing import Any

from ..codegen import memory, numbers
from ..codegen.control import raises
from ..codegen.dispatch import condition, dispatch, dispatch_class, identical, narrowed, test
from ..codegen.emitter import Emitter
from ..codegen.values import NONE, Constant, Display, Dynamic, Value, is_constant
from ..frontend import generated
from ..primitives import MISSING
from ..runtime import layout, namespaces
from ..runtime.tags import Form, Tag, form_of
from . import objects, operators
from .arguments import Arguments
from .functions import call_helper
from .iteration import as_tuple, unpack
from .objects import intrinsic


@intrinsic(range)
def _range(
    g: Emitter, first: Value, stop: Value | None = None, step: Value | None = None, /
) -> Value:
    ends = [*([first, stop] if stop else [Constant(0), first]), step or Constant(1)]
    ends = [g.at(n, lambda: operators.as_index(g, end)) for n, end in enumerate(ends)]  # noqa: B023
    g.require(numbers.is_nonzero(g, g.real(ends[2])), raises(ValueError))
    return Display(g.tags.of_class(range), ends)


@intrinsic(slice)
def _slice(g: Emitter, first: Value, stop: Value | None = None, step: Value = NONE, /) -> Value:
    return Display(g.tags.of_class(slice), [first, stop, step] if stop else [NONE, first, NONE])


@intrinsic(bool)
def _bool(g: Emitter, value: Value = NONE, /) -> Value:
    return operators.truth(g, value)


@intrinsic(type)
def class_of(g: Emitter, value: Value, /) -> Value:
    if isinstance(value, Constant):
        return Constant(type(value.value))
    if tag := g.type_of(value).only:
        return Constant(tag.cls)
    number = g.number_of(g.real(value))
    is_character = g.compare("eq", number, layout.CHARACTER)
    result = g.make(g.tags.cls, g.select(is_character, layout.STR, number))
    result.instance = value
    return result


@intrinsic(isinstance)
def is_instance(g: Emitter, value: Value, classes: Value, /) -> Value:
    if isinstance(classes, Display):
        if all(isinstance(each, Constant) for each in classes.items):
            return is_instance(g, value, Constant(tuple(e.value for e in classes.items)))  # type: ignore[attr-defined]
        tests = (condition(g, is_instance(g, value, each)) for each in classes.items)
        return g.boolean(g.any_of(tests))
    if isinstance(classes, Constant):
        wanted = _classes(g, classes.value)
        if isinstance(value, Constant):
            return Constant(isinstance(value.value, wanted))
        return test(g, ("isinstance", wanted), value, lambda tag: issubclass(tag.cls, wanted))

    def of_class(g: Emitter, cls: type, value: Value) -> Value:
        return is_instance(g, value, Constant(cls))

    return dispatch_class(g, ("isinstance",), _as_class(g, classes), [value], of_class)


def _classes(g: Emitter, named: Any) -> tuple[type, ...]:
    if isinstance(named, tuple | types.UnionType):
        parts = named if isinstance(named, tuple) else typing.get_args(named)
        return tuple(cls for part in parts for cls in _classes(g, part))
    try:
        issubclass(object, named)
    except TypeError:
        g.trap("tests against something other than a class")
    return (g.tags.original(named),)


def _as_class(g: Emitter, value: Value) -> Value:
    if not isinstance(value, Constant):
        is_class = test(g, "class", value, lambda tag: tag is g.tags.cls)
        g.choose(condition(g, is_class), lambda: None, lambda: g.trap("needs a plain class here"))
    elif not isinstance(value.value, type):
        g.throw(TypeError)
    return value


@intrinsic(issubclass)
def _is_subclass(g: Emitter, cls: Value, classes: Value, /) -> Value:
    if not isinstance(classes, Constant):
        g.trap("tests against a class that is not a constant")
    wanted = _classes(g, classes.value)

    def of_class(g: Emitter, cls: type) -> Value:
        return Constant(issubclass(cls, wanted))

    return dispatch_class(g, ("issubclass", wanted), _as_class(g, cls), [], of_class)


@intrinsic(callable)
def _callable(g: Emitter, value: Value, /) -> Value:
    return test(g, "callable", value, lambda tag: bool(objects.member(g, tag, "__call__")))


def constant_text(g: Emitter, name: Value) -> str:
    if not is_constant(name, str):
        g.trap("gives the compiler a name that is not a constant")
    return str(name.value)


@intrinsic(getattr)
def _getattr(g: Emitter, value: Value, name: Value, default: Value | None = None, /) -> Value:
    if not is_constant(name, str):
        return call_helper(g, namespaces.get_named, value, name)
    return objects.attribute(g, value, name.value, default)


@intrinsic(hasattr)
def _hasattr(g: Emitter, value: Value, name: Value, /) -> Value:
    missing = Constant(MISSING)
    found = g.at("found", lambda: g.observe(_getattr(g, value, name, missing)))
    return operators.negation(g, identical(g, found, missing))


@intrinsic(setattr)
def _setattr(g: Emitter, target: Value, name: Value, value: Value, /) -> None:
    def is_plain(tag: Tag) -> bool:
        return objects.is_builtin(objects.member(g, tag, "__setattr__"))

    if is_constant(name, str):
        objects.set_attribute(g, target, name.value, value)
    else:
        g.choose(
            condition(g, test(g, "plain setattr", target, is_plain)),
            lambda: _set_plainly(g, target, name, value),
            lambda: objects.send_special(g, target, "__setattr__", name, value),
        )


@intrinsic(object.__setattr__)
def _set_plainly(g: Emitter, target: Value, name: Value, value: Value, /) -> None:
    if is_constant(name, str):
        objects.set_attribute(g, target, name.value, value, plainly=True)
    else:
        call_helper(g, namespaces.set_named, target, name, value)


@intrinsic(vars)
def _vars(g: Emitter, value: Value, /) -> Value:
    return objects.attribute(g, value, "__dict__")


@intrinsic(object.__init__)
def _initialise(g: Emitter, instance: Value, /) -> None:
    pass


@intrinsic(object.__new__)
def _new_object(g: Emitter, cls: Value, /) -> Value:
    def of_class(g: Emitter, cls: type) -> Value:
        if form_of(cls) is not Form.FIELDS:
            g.throw(TypeError)
        return memory.blank(g, g.tags.of_class(cls))

    return dispatch_class(g, ("object",), _as_class(g, cls), [], of_class)


@intrinsic(tuple.__new__)
def _new_tuple(g: Emitter, cls: Value, items: Value, /) -> Value:
    def of_class(g: Emitter, cls: type, items: Value) -> Value:
        if not issubclass(cls, tuple) or form_of(cls) is not Form.SEQUENCE:
            g.throw(TypeError)
        tag = g.tags.enliven(g.tags.of_class(cls))
        if hasattr(cls, "_fields"):
            return Display(tag, unpack(g, items, len(cls._fields)))
        return memory.concatenation(g, tag, [as_tuple(g, items)])

    return dispatch_class(g, ("tuple",), _as_class(g, cls), [items], of_class)


@intrinsic(dataclasses.replace)
def _replace(g: Emitter, instance: Value, /, **changes: Value) -> Value:
    names = tuple(changes)

    def case(g: Emitter, tag: Tag, instance: Value, *values: Value) -> Value:
        if not dataclasses.is_dataclass(tag.cls):
            g.throw(TypeError)
        if ("replace", tag) not in g.unit.memo:
            g.unit.memo["replace", tag] = generated.dataclass_replace(tag.cls)
        arguments = Arguments([instance], dict(zip(names, values, strict=True)))
        return objects.call(g, Constant(g.unit.memo["replace", tag]), arguments)

    return dispatch(g, ("replace", names), instance, list(changes.values()), case)


@intrinsic(typing.cast)
def _cast(g: Emitter, cls: Value, value: Value) -> Value:
    return value


def as_list(g: Emitter, value: Value) -> Dynamic:
    return g.real(narrowed(g, value, frozenset([g.tags.list])))
