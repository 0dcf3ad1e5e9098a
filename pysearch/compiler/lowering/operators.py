"""Operators, truth, membership and subscripts: common cases here, the rest by special methods."""

import operator
from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial

from ..codegen import memory, numbers
from ..codegen.control import raises
from ..codegen.dispatch import condition, dispatch, has_tag, identical, narrowed, shared, test
from ..codegen.emitter import Emitter
from ..codegen.ir import Condition, Operand
from ..codegen.values import NOT_IMPLEMENTED, Constant, Display, Dynamic, Value, is_constant
from ..runtime import layout, protocols
from ..runtime.tags import Form, Tag
from .functions import call_helper
from .objects import call_special, intrinsic, is_builtin, member, refuse_opaque, send_special

REFLECTED = {"eq": "eq", "ne": "ne", "lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}
FEW = 16  # constants that `in` compares one by one


def binary(g: Emitter, name: str, a: Value, b: Value, in_place: bool = False) -> Value:
    """An operator or a comparison, by the name that its special method has."""
    if (folded := _fold(name, a, b)) is not None:
        return folded
    if name in ("eq", "ne") and _equal_only_if_identical(g, a, b):
        same = identical(g, a, b)
        return same if name == "eq" else negation(g, same)
    if g.optimising and g.type_of(a).tags and g.type_of(b).tags:
        return _binary(g, name, in_place, a, b)
    return shared(
        g, ("binary", name, in_place), [a, b], lambda g, a, b: _binary(g, name, in_place, a, b)
    )


def _fold(name: str, a: Value, b: Value) -> Value | None:
    if not (is_constant(a, int, bool, float) and is_constant(b, int, bool, float)):
        return None
    if name in ("pow", "lshift") and abs(b.value) > 1024:
        return None
    try:
        result = getattr(operator, f"__{name}__")(a.value, b.value)
    except (ArithmeticError, TypeError, ValueError):
        return None
    return None if isinstance(result, complex) else Constant(result)


def _binary(g: Emitter, name: str, in_place: bool, a: Value, b: Value) -> Value:
    attempts = [(a, f"__{name}__", b), (b, f"__{REFLECTED.get(name, 'r' + name)}__", a)]
    if in_place:
        attempts.insert(0, (a, f"__i{name}__", b))

    def by_methods(n: int = 0) -> Value:
        if n == len(attempts):
            if name not in ("eq", "ne"):
                g.throw(TypeError)
            return identical(g, a, b) if name == "eq" else negation(g, identical(g, a, b))
        receiver, method, other = attempts[n]
        result = g.at(n, lambda: g.observe(send_special(g, receiver, method, other, optional=True)))
        declined = condition(g, identical(g, result, NOT_IMPLEMENTED))
        return g.choose(declined, lambda: by_methods(n + 1), lambda: result)

    return g.choose(
        numbers.applies(g, name, a, b), lambda: numbers.operate(g, name, a, b), by_methods
    )


def _number_method(name: str, reflected: bool, g: Emitter, a: Value, b: Value) -> Value:
    """`int.__add__` and its like, which an IntEnum or a mixed operation reaches."""
    if reflected:
        a, b = b, a
    operate = partial(
        g.at, "numbers", partial(numbers.operate if g.optimising else binary, g, name, a, b)
    )
    return g.choose(numbers.applies(g, name, a, b), operate, lambda: NOT_IMPLEMENTED)


for _cls in int, bool, float:
    for _name in *numbers.INT_OPERATIONS, *numbers.COMPARISONS:
        for _prefix in "", "r":
            if _native := vars(_cls).get(f"__{_prefix}{_name}__"):
                intrinsic(_native)(partial(_number_method, _name, bool(_prefix)))


@intrinsic(*(vars(object)[name] for name in ("__lt__", "__le__", "__gt__", "__ge__")))
def _unordered(g: Emitter, a: Value, b: Value) -> Value:
    return NOT_IMPLEMENTED


def _equal_only_if_identical(g: Emitter, a: Value, b: Value) -> bool:
    left, right = g.type_of(a).tags, g.type_of(b).tags
    if left is None or right is None or {g.tags.int, g.tags.bool} <= left | right:
        return False

    def plain(tag: Tag) -> bool:
        if tag in (g.tags.int, g.tags.bool, g.tags.character, g.tags.none, g.tags.cls):
            return True
        found = [member(g, tag, name) for name in ("__eq__", "__ne__")]
        return tag.form is Form.FIELDS and all(each and each.owner is object for each in found)

    return all(map(plain, left | right))


def negation(g: Emitter, boolean: Value) -> Value:
    result = g.boolean(g.negate(condition(g, boolean)))
    if isinstance(boolean, Dynamic) and boolean.narrows and isinstance(result, Dynamic):
        value, tags = boolean.narrows
        result.narrows = value, (g.type_of(value).tags or frozenset()) - tags
    return result


def unary(g: Emitter, name: str, a: Value) -> Value:
    if is_constant(a, int, float) and name != "invert":
        return Constant(getattr(operator, name)(a.value))
    return send_special(g, a, f"__{name}__") if not _is_int(g, a) else _unary_int(name, g, a)


def _is_int(g: Emitter, a: Value) -> bool:
    return g.optimising and g.type_of(a).only is g.tags.int


def _unary_int(name: str, g: Emitter, a: Value) -> Value:
    if name == "pos":
        return numbers.as_int(g, g.real(a))
    return binary(g, "sub", Constant(0), a) if name == "neg" else binary(g, "xor", a, Constant(-1))


for _name in "neg", "pos", "invert":
    intrinsic(*(getattr(cls, f"__{_name}__") for cls in (int, bool)))(partial(_unary_int, _name))


@intrinsic(float.__neg__)
def _negative_float(g: Emitter, a: Value) -> Value:
    return g.make(g.tags.float, g.op(f"xor i64 {g.real(a).bits}, {layout.SIGNED[0]}"))


@intrinsic(float.__pos__)
def _itself(g: Emitter, a: Value) -> Value:
    return a


def truth(g: Emitter, value: Value) -> Value:
    """`bool(value)`."""
    if is_constant(value, bool, int, float, str, type(None)):
        return Constant(bool(value.value))
    tags = g.type_of(value).tags
    if g.type_of(value).only is g.tags.bool:
        return value
    if tags and all(tag is g.tags.none or _always_true(g, tag) for tag in tags):
        return test(g, None, value, lambda tag: tag is not g.tags.none)
    result = dispatch(g, ("truth",), value, [], _truth_case)
    return narrowed(g, result, frozenset([g.tags.bool]))


def _always_true(g: Emitter, tag: Tag) -> bool:
    if tag.form is Form.OPAQUE or tag is g.tags.cls:
        return tag is g.tags.cls
    return tag is g.tags.character or not (member(g, tag, "__bool__") or member(g, tag, "__len__"))


def _truth_case(g: Emitter, tag: Tag, value: Value) -> Value:
    if tag is g.tags.none or _always_true(g, tag):
        return Constant(tag is not g.tags.none)
    if tag is g.tags.bool:
        return value
    if tag is g.tags.int:
        return g.boolean(numbers.is_nonzero(g, g.real(value)))
    if tag is g.tags.float:
        return g.boolean(g.op(f"fcmp une double {numbers.as_double(g, g.real(value))}, 0.0"))
    if not (found := member(g, tag, "__bool__")):
        if is_plain(g, tag, "__len__"):
            return g.boolean(g.compare("ne", memory.size(g, value), 0))
        count = g.at("length", lambda: g.observe(length(g, value)))
        return g.at("truth", lambda: truth(g, count))
    if issubclass(tag.cls, Enum) and is_builtin(found):
        return g.at("truth", lambda: truth(g, g.observe(memory.field(g, value, tag, "_value_"))))
    result = g.at("result", lambda: g.observe(call_special(g, tag, value, "__bool__")))
    g.require(has_tag(g, result, g.tags.bool), raises(TypeError))
    return narrowed(g, result, frozenset([g.tags.bool]))


def is_plain(g: Emitter, tag: Tag, name: str) -> bool:
    """Whether this is a list, tuple or str whose class does not override a method."""
    is_sequence = tag.form is Form.SEQUENCE and issubclass(tag.cls, list | tuple | str)
    found = member(g, tag, name)
    return is_sequence and (found is None or is_builtin(found))


@intrinsic(len)
def length(g: Emitter, value: Value, /) -> Value:
    def case(g: Emitter, tag: Tag, value: Value) -> Value:
        if is_plain(g, tag, "__len__"):
            return g.integer(memory.size(g, value), 0, memory.LONGEST)
        if tag is g.tags.character:
            return Constant(1)
        count = g.at("count", lambda: g.observe(call_special(g, tag, value, "__len__")))
        return (
            count
            if is_builtin(member(g, tag, "__len__"))
            else call_helper(g, protocols.natural, count)
        )

    return dispatch(g, ("len",), value, [], case)


def contains(g: Emitter, container: Value, value: Value) -> Value:
    items = _few_items(g, container)
    if is_constant(container, str) and g.type_of(value).only is not g.tags.character:
        items = None
    if items is not None and all(_equal_only_if_identical(g, value, each) for each in items):
        tests = (condition(g, identical(g, value, each)) for each in items)
        return g.boolean(g.any_of(tests))

    def case(g: Emitter, tag: Tag, container: Value, value: Value) -> Value:
        refuse_opaque(g, tag)
        if not member(g, tag, "__contains__"):
            return call_helper(g, protocols.contains, container, value)
        found = g.at(
            "found", lambda: g.observe(call_special(g, tag, container, "__contains__", value))
        )
        return truth(g, found)

    return narrowed(g, dispatch(g, ("in",), container, [value], case), frozenset([g.tags.bool]))


def _few_items(g: Emitter, container: Value) -> Sequence[Value] | None:
    if isinstance(container, Display) and container.tag is g.tags.tuple:
        return container.items
    if not (g.optimising and is_constant(container, tuple, list, str, set, frozenset)):
        return None
    return [*map(Constant, container.value)] if len(container.value) <= FEW else None


def get_item(g: Emitter, container: Value, key: Value) -> Value:
    def case(g: Emitter, tag: Tag, container: Value, key: Value) -> Value:
        def directly() -> Value:
            return memory.item(g, container, _position(g, container, key))

        by_method = partial(call_special, g, tag, container, "__getitem__", key)
        return _subscript(g, is_plain(g, tag, "__getitem__"), key, directly, by_method)

    return dispatch(g, ("getitem",), container, [key], case)


def set_item(g: Emitter, container: Value, key: Value, value: Value) -> None:
    def case(g: Emitter, tag: Tag, container: Value, key: Value, value: Value) -> Value:
        def directly() -> None:
            memory.set_item(g, g.real(container), _position(g, container, key), value)

        by_method = partial(call_special, g, tag, container, "__setitem__", key, value)
        return _subscript(g, tag is g.tags.list, key, directly, by_method)

    dispatch(g, ("setitem",), container, [key, value], case)


def _subscript(
    g: Emitter,
    plain: bool,
    key: Value,
    directly: Callable[[], Value | None],
    by_method: Callable[[], Value],
) -> Value:
    is_int: Condition = plain and has_tag(g, key, g.tags.int, g.tags.bool)
    return g.choose(is_int, directly, by_method)


def _position(g: Emitter, sequence: Value, key: Value) -> Operand:
    """The cell that an int subscript means, or code that raises IndexError."""
    seen = g.sample("index", key)
    index = numbers.as_int(g, g.real(key))
    g.require(numbers.within(g, index, layout.SIGNED), raises(IndexError))
    count, at = memory.usual_size(g, sequence), index.bits
    if isinstance(at, int):
        at = at if at >= 0 else g.add(count, at)
    elif index.type.low < 0:
        if seen and seen.least >= 0 and not g.unit.handlers(IndexError):
            g.require(g.compare("ult", at, count))
            return at
        at = g.select(g.compare("slt", at, 0), g.add(at, count), at)
    if isinstance(count, int) and (isinstance(at, int) or index.type.fits((0, count - 1))):
        g.require(not isinstance(at, int) or 0 <= at < count, raises(IndexError))
    else:
        g.require(g.compare("ult", at, count), raises(IndexError))
    return at


def as_index(g: Emitter, value: Value) -> Value:
    """`operator.index(value)`."""
    ints = frozenset([g.tags.int])
    if g.type_of(value).tags == ints:
        return value

    def case(g: Emitter, tag: Tag, value: Value) -> Value:
        if tag in (g.tags.int, g.tags.bool):
            return numbers.as_int(g, g.real(value))
        result = g.observe(call_special(g, tag, value, "__index__"))
        g.require(has_tag(g, result, g.tags.int), raises(TypeError))
        return result

    return narrowed(g, dispatch(g, ("index",), value, [], case), ints)
