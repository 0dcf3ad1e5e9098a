"""Python's object model: attributes, methods, construction, and calls of any value."""

import functools
import inspect
import types
from collections import namedtuple
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from types import FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any, NoReturn, TypeVar

from ..codegen import memory
from ..codegen.control import raises
from ..codegen.dispatch import condition, dispatch, dispatch_class, has_tag, narrowed, test
from ..codegen.emitter import Emitter
from ..codegen.registers import materialise
from ..codegen.values import NONE, Constant, Dynamic, Value
from ..frontend.functions import Member
from ..frontend.snapshot import ABSENT
from ..primitives import FUNCTIONS, REPRESENTATIONS
from ..runtime import layout, namespaces, protocols
from ..runtime.arena import Reason
from ..runtime.heap import fields_of
from ..runtime.tags import (
    SELDOM_USED,
    UNSET_VALUE,
    Form,
    Tag,
    form_of,
    is_written_in_python,
    method_name,
)
from .arguments import PLAIN_ONE, Arguments
from .functions import Closure, call_closure, call_function, call_helper

F = TypeVar("F", bound=Callable[..., Value | None])
Missing = Callable[[], Value]  # writes what happens when there is no such attribute

INTRINSICS: dict[int, tuple[Callable[..., Value | None], inspect.Signature]] = {}
NATIVE_METHODS = types.MethodDescriptorType, types.WrapperDescriptorType
TUPLE_FIELD = type(vars(namedtuple("Sample", "field"))["field"])
MEMOISED = type(functools.cache(len))
FOLDED = {id(each) for each in (abs, bool, chr, float, int, len, ord)}  # when given a constant


def intrinsic(*originals: object) -> Callable[[F], F]:
    """Register what writes calls of `originals`, given an emitter and the arguments."""

    def register(write: F) -> F:
        INTRINSICS.update({id(each): (write, inspect.signature(write)) for each in originals})
        return write

    return register


@dataclass(eq=False)
class Method(Value):
    """A method bound to its receiver."""

    g: Emitter
    receiver: Value
    name: str
    function: Any  # None once it is a value like any other, to be called as the general build does

    @property
    def tag(self) -> Tag:
        return self.g.tags.method(self.name)


@materialise.register
def _method(value: Method, g: Emitter) -> Dynamic:
    return g.make(value.tag, memory.allocate_cells(g, [value.receiver]))


def member(g: Emitter, tag: Tag, name: str) -> Member | None:
    return g.unit.names.member(tag.cls, name)


def is_builtin(found: Member | None) -> bool:
    return found is not None and not is_written_in_python(found.owner)


def refuse_opaque(g: Emitter, tag: Tag) -> None:
    if tag.form is Form.OPAQUE:
        g.trap(f"uses a {tag.cls.__name__}, which compiled code cannot look into")


# Calls


def call(g: Emitter, callee: Value, arguments: Arguments) -> Value:
    if isinstance(callee, Constant):
        return _call_constant(g, callee.value, arguments)
    if isinstance(callee, Closure):
        return call_closure(g, callee.code, callee, arguments)
    if isinstance(callee, Method) and callee.function is None:
        return send(g, callee.receiver, callee.name, arguments)
    if isinstance(callee, Method):
        return _call_constant(g, callee.function, arguments.after(callee.receiver))
    shape = arguments.shape

    def case(g: Emitter, tag: Tag, callee: Value, *values: Value) -> Value:
        arguments = Arguments.of(shape, values)
        if isinstance(callee, Constant):
            return _call_constant(g, callee.value, arguments)
        if tag.form is Form.CLOSURE:
            return call_closure(g, tag.detail, callee, arguments)
        if tag.form is Form.METHOD:
            receiver = memory.load_cell(g, memory.pointer(g, g.real(callee).bits))
            return send(g, g.observe(receiver), tag.detail, arguments)
        if tag is g.tags.cls:
            return dispatch_class(g, ("construct", shape), callee, values, of_class)
        found = _special(g, tag, callee, "__call__")
        return call(g, found, arguments) if found else g.throw(TypeError)

    def of_class(g: Emitter, cls: type, *values: Value) -> Value:
        return _construct(g, cls, Arguments.of(shape, values))

    return dispatch(g, ("call", shape), callee, arguments.values, case)


def _call_constant(g: Emitter, callee: Any, arguments: Arguments) -> Value:
    if isinstance(callee, type):
        cls = g.tags.original(callee)
        return g.at(cls, lambda: _construct(g, cls, arguments))
    if known := _call_known(g, callee, arguments):
        return known
    if isinstance(callee, FunctionType):
        return call_function(g, callee, arguments)
    if isinstance(callee, MEMOISED | staticmethod):
        return _call_constant(g, callee.__wrapped__, arguments)
    if name := method_name(callee):
        return send(g, Constant(callee.__self__), name, arguments)
    if isinstance(callee, MethodType):
        return _call_constant(g, callee.__func__, arguments.after(Constant(callee.__self__)))
    if isinstance(callee, NATIVE_METHODS):
        return _call_unbound(g, callee, arguments.flat())
    if type(callee) is functools.partial:
        keywords = {name: Constant(value) for name, value in callee.keywords.items()}
        arguments = arguments._replace(keywords={**keywords, **arguments.keywords})
        return _call_constant(g, callee.func, arguments.after(*map(Constant, callee.args)))
    if not callable(callee):
        g.throw(TypeError)
    if form_of(type(callee)) is not Form.FIELDS:
        _not_compiled(g, callee)
    return call(g, g.real(Constant(callee)), arguments)


def _not_compiled(g: Emitter, callee: Any) -> NoReturn:
    name = getattr(callee, "__qualname__", type(callee).__name__)
    g.trap(f"calls {name}, which has side effects or is not compiled")


def _call_known(g: Emitter, callee: Any, arguments: Arguments) -> Value | None:
    """Call what the compiler or its library stands in for, if either does."""
    positional, keywords, spread, mapping = arguments = arguments.flat()
    if id(callee) in FOLDED and arguments.shape == PLAIN_ONE:
        only = positional[0]
        if isinstance(only, Constant) and type(only.value) in (int, float, str):
            try:
                return Constant(callee(only.value))
            except (TypeError, ValueError, OverflowError):
                pass
    if id(callee) in INTRINSICS:
        write, signature = INTRINSICS[id(callee)]
        if mapping:
            _not_compiled(g, callee)
        if spread:
            return _call_with_each_count(g, callee, arguments)
        try:
            signature.bind(g, *positional, **keywords)
        except TypeError:
            g.trap(f"calls {callee.__qualname__} with arguments that are not compiled")
        return write(g, *positional, **keywords) or NONE
    if id(callee) in FUNCTIONS:
        g.unit.called.add(id(callee))
        return _call_constant(g, FUNCTIONS[id(callee)], arguments)
    return None


def _call_with_each_count(
    g: Emitter, callee: object, arguments: Arguments, count: int = 0
) -> Value:
    """An intrinsic needs to know how many arguments it has, so try each number that it may."""
    positional, keywords, spread, _ = arguments
    if count > 3 or not spread:
        _not_compiled(g, callee)

    def exactly() -> Value | None:
        items = [memory.item(g, spread, n) for n in range(count)]
        return _call_known(g, callee, Arguments([*positional, *items], keywords))

    return g.choose(
        g.compare("eq", memory.size(g, spread), count),
        exactly,
        lambda: _call_with_each_count(g, callee, arguments, count + 1),
    )


def _call_unbound(g: Emitter, native: Any, arguments: Arguments) -> Value:
    """A call such as `str.upper(text)`."""
    found = g.unit.names.member(native.__objclass__, native.__name__)
    if not found or not isinstance(found.value, FunctionType) or not arguments.positional:
        _not_compiled(g, native)
    first, *rest = arguments.positional
    others = arguments._replace(positional=rest)
    shape = others.shape

    def case(g: Emitter, tag: Tag, receiver: Value, *values: Value) -> Value:
        if not issubclass(tag.cls, native.__objclass__):
            g.throw(TypeError)
        return call(g, _bind(g, tag, receiver, "", found), Arguments.of(shape, values))

    return dispatch(g, ("unbound", native, shape), first, others.values, case)


def _construct(g: Emitter, cls: type, arguments: Arguments) -> Value:
    if known := _call_known(g, cls, arguments):
        return known
    if issubclass(cls, Enum) and arguments.shape == PLAIN_ONE:
        return call_helper(g, protocols.member_with_value, members(g, cls), *arguments.values)
    maker = g.unit.names.member(type(cls), "__call__")
    if form_of(cls) not in (Form.FIELDS, Form.SEQUENCE) or not is_builtin(maker):
        _not_compiled(g, cls)
    if inspect.isabstract(cls):
        g.throw(TypeError)
    new, init = (g.unit.names.member(cls, name) for name in ("__new__", "__init__"))
    assert new and init
    has_init = init.owner is not object
    if isinstance(new.value, staticmethod):
        made = g.at("new", lambda: _call_constant(g, new.value, arguments.after(Constant(cls))))
        made = g.at("made", lambda: g.observe(made))
    elif form_of(cls) is Form.SEQUENCE:
        made = _call_constant(g, new.value, arguments.after(Constant(cls)))
    elif arguments.flat().values and not has_init:
        g.throw(TypeError)
    else:
        made = memory.blank(g, g.tags.of_class(cls))
    if has_init:
        is_instance = test(g, ("isinstance", cls), made, lambda tag: issubclass(tag.cls, cls))
        g.choose(
            condition(g, is_instance), lambda: send(g, made, "__init__", arguments), lambda: None
        )
    return made


def members(g: Emitter, cls: Any) -> Value:
    """The members of an enumeration, as a tuple."""
    return Constant(g.unit.memo.setdefault(("members", cls), tuple(cls)))


def send(g: Emitter, receiver: Value, name: str, arguments: Arguments) -> Value:
    """`receiver.name(...)`."""
    if isinstance(receiver, Constant) and isinstance(receiver.value, ModuleType):
        return call(g, attribute(g, receiver, name), arguments)
    shape = arguments.shape

    def finish(g: Emitter, method: Value, values: tuple[Value, ...]) -> Value:
        return call(g, g.at("method", lambda: g.observe(method)), Arguments.of(shape, values))

    def of_class(g: Emitter, cls: type, *values: Value) -> Value:
        return finish(g, _class_attribute(g, cls, name, _no_attribute(g)), values)

    def case(g: Emitter, tag: Tag, receiver: Value, *values: Value) -> Value:
        if tag is g.tags.cls:
            return dispatch_class(g, ("send", name, shape), receiver, values, of_class)
        if tag is g.tags.list and (name, shape) == ("append", PLAIN_ONE):
            memory.append(g, g.real(receiver), values[0])
            return NONE
        method = g.at("get", lambda: _attribute(g, tag, receiver, name, _no_attribute(g)))
        return finish(g, method, values)

    return dispatch(g, ("send", name, shape), receiver, arguments.values, case)


def send_special(
    g: Emitter, receiver: Value, name: str, *values: Value, optional: bool = False
) -> Value:
    """Call a special method. Without it, raise TypeError; or if optional, give NotImplemented."""

    def case(g: Emitter, tag: Tag, receiver: Value, *values: Value) -> Value:
        return call_special(g, tag, receiver, name, *values, optional=optional)

    return dispatch(g, ("special", name, optional, len(values)), receiver, values, case)


def call_special(
    g: Emitter, tag: Tag, receiver: Value, name: str, *values: Value, optional: bool = False
) -> Value:
    if method := _special(g, tag, receiver, name):
        return call(g, method, Arguments(values))
    return Constant(NotImplemented) if optional else g.throw(TypeError)


def _special(g: Emitter, tag: Tag, receiver: Value, name: str) -> Value | None:
    refuse_opaque(g, tag)
    found = member(g, tag, name)
    return found and _bind(g, tag, receiver, name, found)


def from_super(
    g: Emitter, after: type, first: Value, name: str, arguments: Arguments | None
) -> Value:
    """`super(after, first).name`, called if there are arguments."""
    shape = arguments.shape if arguments is not None else None

    def finish(
        g: Emitter, cls: type, bind: Callable[[Member], Value], values: tuple[Value, ...]
    ) -> Value:
        if not issubclass(cls, after):
            g.throw(TypeError)
        found = g.unit.names.member(cls, name, after)
        value = g.at("get", lambda: bind(found)) if found else g.throw(AttributeError)
        if shape is not None:
            return call(g, value, Arguments.of(shape, values))
        return g.trap("keeps a method of super()") if isinstance(value, Method) else value

    def of_class(g: Emitter, cls: type, *values: Value) -> Value:
        return finish(g, cls, lambda found: _bind_to_class(g, cls, name, found), values)

    def case(g: Emitter, tag: Tag, first: Value, *values: Value) -> Value:
        if tag is g.tags.cls:
            return dispatch_class(g, key, first, values, of_class)
        return finish(g, tag.cls, lambda found: _bind(g, tag, first, name, found), values)

    key = "super", after, name, shape
    return dispatch(g, key, first, arguments.values if arguments is not None else [], case)


# Attributes


def attribute(g: Emitter, value: Value, name: str, default: Value | None = None) -> Value:
    def missing(g: Emitter, defaults: tuple[Value, ...]) -> Missing:
        return (lambda: defaults[0]) if defaults else _no_attribute(g)

    def of_class(g: Emitter, cls: type, *defaults: Value) -> Value:
        return _class_attribute(g, cls, name, missing(g, defaults))

    def case(g: Emitter, tag: Tag, value: Value, *defaults: Value) -> Value:
        if tag is g.tags.cls:
            return dispatch_class(g, key, value, defaults, of_class)
        return _attribute(g, tag, value, name, missing(g, defaults))

    defaults = (default,) if default else ()
    if isinstance(value, Constant) and isinstance(value.value, ModuleType):
        return _module_attribute(g, value.value, name, missing(g, defaults))
    key = "get", name, len(defaults)
    found = dispatch(g, key, value, defaults, case)
    return replace(found, function=None) if isinstance(found, Method) else found


def _no_attribute(g: Emitter) -> Missing:
    return lambda: g.throw(AttributeError)


def _module_attribute(g: Emitter, module: ModuleType, name: str, missing: Missing) -> Value:
    value = g.unit.names.in_module(module, name)
    return missing() if value is ABSENT else Constant(value)


def _read_field(g: Emitter, tag: Tag, instance: Value, name: str) -> Value:
    """What a field holds. To read an undone cache clears its mark, which the undo log sees."""
    stored = g.real(memory.field(g, instance, tag, name))
    held = g.at("field", lambda: g.observe(stored))
    is_empty = tag.cls not in REPRESENTATIONS and has_tag(g, held, g.tags.none, g.tags.unset)
    if is_empty is False:
        return held
    is_undone = g.both(is_empty, g.compare("eq", stored.bits, layout.UNDONE))
    clear = functools.partial(memory.set_field, g, g.real(instance), tag, name)
    g.choose(is_undone, lambda: clear(replace(stored, bits=0)), lambda: None)
    if isinstance(held, Dynamic):
        return replace(held, bits=g.select(is_undone, 0, held.bits))
    return held


def _attribute(g: Emitter, tag: Tag, value: Value, name: str, missing: Missing) -> Value:
    if isinstance(tag.detail, ModuleType):
        return _module_attribute(g, tag.detail, name, missing)
    if name == "__class__":
        return Constant(tag.cls)
    refuse_opaque(g, tag)
    if name == "__dict__" and tag.form is Form.FIELDS:
        return call(g, Constant(namespaces.Namespace), Arguments([value]))
    if not is_builtin(member(g, tag, "__getattribute__")) or callable(tag.detail):
        g.trap(f"reads `{name}` from an object that compiled code cannot look into")
    found = member(g, tag, name)
    kind = type(found.value) if found else None

    def from_class() -> Value:
        if found and kind is functools.cached_property and name in tag.fields:
            made = call(g, Constant(found.value.func), Arguments([value]))
            made = g.real(made)
            memory.set_field(g, g.real(value), tag, name, made)
            return made
        if found and not (kind is MemberDescriptorType and name in tag.fields):
            return _bind(g, tag, value, name, found)
        if fallback := _special(g, tag, value, "__getattr__"):
            return call(g, fallback, Arguments([Constant(name)]))
        return missing()

    if name not in tag.fields or (kind is not MemberDescriptorType and hasattr(kind, "__set__")):
        return from_class()
    if isinstance(value, Constant) and tag.cls not in REPRESENTATIONS:
        g.real(value)  # so that it is watched, and what it holds is in the pool
        fields = fields_of(value.value)
        return Constant(fields[name]) if name in fields else from_class()
    held = _read_field(g, tag, value, name)
    others = g.type_of(held).tags
    return g.choose(
        has_tag(g, held, g.tags.unset),
        from_class,
        lambda: narrowed(g, held, others - {g.tags.unset}) if others else held,
    )


def _bind(g: Emitter, tag: Tag, receiver: Value, name: str, found: Member) -> Value:
    """What a class attribute is when it is read from an instance."""
    value = found.value
    is_deferred = name in SELDOM_USED and tag.cls is g.unit.position_class and not is_builtin(found)
    if is_deferred and value and name not in g.tags.needed.get(tag.cls, ()):
        g.fail(Reason(f"uses a position's `{name}`, which no sample did", None, (tag.cls, name)))
    if issubclass(tag.cls, Enum) and found.owner in (int, float, str):
        receiver = g.at("value", lambda: g.observe(memory.field(g, receiver, tag, "_value_")))
    if isinstance(value, (FunctionType, MEMOISED, *NATIVE_METHODS)):
        return Method(g, receiver, name, value)
    if isinstance(value, property):
        if value.fget is None:
            g.throw(AttributeError)
        return _call_constant(g, value.fget, Arguments([receiver]))
    if isinstance(value, TUPLE_FIELD):
        return memory.item(g, receiver, tag.cls._fields.index(name))  # type: ignore[attr-defined]
    if hasattr(type(value), "__get__") and not isinstance(value, staticmethod | classmethod):
        g.trap(f"reads {found.owner.__name__}.{name}, which is not compiled")
    return _bind_to_class(g, tag.cls, name, found)


def _class_attribute(g: Emitter, cls: type, name: str, missing: Missing) -> Value:
    if issubclass(cls, Enum) and name in cls.__members__:
        return Constant(cls[name])
    if name in ("__name__", "__qualname__"):
        return Constant(getattr(cls, name))
    if found := g.unit.names.member(cls, name):
        return _bind_to_class(g, cls, name, found)
    return g.trap(f"reads `{name}` from a class") if hasattr(cls, name) else missing()


def _bind_to_class(g: Emitter, cls: type, name: str, found: Member) -> Value:
    value = found.value
    if isinstance(value, staticmethod):
        return Constant(value.__func__)
    if isinstance(value, classmethod):
        return Method(g, Constant(cls), name, value.__func__)
    native = vars(found.owner).get(name)
    if isinstance(native, NATIVE_METHODS) and found.owner not in REPRESENTATIONS:
        return Constant(native)  # which checks its receiver, as the library's function does not
    if hasattr(type(value), "__get__") and not callable(value) and not isinstance(value, property):
        g.trap(f"reads {cls.__name__}.{name}, which is not compiled")
    return Constant(value)


def delete_attribute(g: Emitter, target: Value, name: str) -> None:
    def case(g: Emitter, tag: Tag, target: Value) -> None:
        is_own = name in tag.fields and is_builtin(member(g, tag, "__delattr__"))
        if not is_own or isinstance(getattr(tag.cls, name, None), property):
            g.trap(f"deletes `{name}`, which is not compiled")
        unset = has_tag(g, memory.field(g, target, tag, name), g.tags.unset)
        g.require(g.negate(unset), raises(AttributeError))
        memory.set_field(g, g.real(target), tag, name, Constant(UNSET_VALUE))

    dispatch(g, ("delete", name), target, [], case)


def set_attribute(
    g: Emitter, target: Value, name: str, value: Value, plainly: bool = False
) -> None:
    """`target.name = value`; if `plainly`, as `object.__setattr__` does it."""

    def case(g: Emitter, tag: Tag, target: Value, value: Value) -> None:
        if tag is g.tags.cls or tag.form in (Form.SINGLETON, Form.OPAQUE):
            g.fail(memory.CHANGES_CONSTANT)
        found = member(g, tag, name)
        held = found.value if found else None
        if not plainly and not is_builtin(member(g, tag, "__setattr__")):
            call_special(g, tag, target, "__setattr__", Constant(name), value)
        elif name == "__dict__":
            call_helper(g, namespaces.replace_all, target, value)
        elif isinstance(held, property):
            setter = held.fset or g.throw(AttributeError)
            _call_constant(g, setter, Arguments([target, value]))
        elif hasattr(type(held), "__set__") and not isinstance(held, MemberDescriptorType):
            g.trap(f"assigns {tag.cls.__name__}.{name}, which is not compiled")
        elif name in tag.fields:
            memory.set_field(g, g.real(target), tag, name, value)
        elif not tag.cls.__dictoffset__:
            g.throw(AttributeError)
        else:
            missing = (tag.cls, name) if tag.form is Form.FIELDS else None
            g.fail(Reason(f"gives a {tag.cls.__name__} the new attribute `{name}`", None, missing))

    dispatch(g, ("set", name, plainly), target, [value], case)
