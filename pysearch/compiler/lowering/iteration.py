"""The one protocol by which all iterables are walked: `iterate`, and then `step` until MISSING."""

from collections.abc import Sequence

from .. import primitives
from ..codegen import memory
from ..codegen.control import raises
from ..codegen.dispatch import dispatch, narrowed
from ..codegen.emitter import Emitter
from ..codegen.values import Constant, Display, Value
from ..runtime import protocols
from ..runtime.tags import Form, Tag
from .functions import call_helper, resume
from .objects import call_special, intrinsic, is_builtin, member, refuse_opaque
from .operators import is_plain


def _has_steps(g: Emitter, tag: Tag) -> bool:
    if tag.form is Form.GENERATOR or is_plain(g, tag, "__iter__"):
        return True
    steps, iterator = member(g, tag, "__step__"), member(g, tag, "__iter__")
    return bool(steps and (not iterator or is_builtin(iterator) or iterator.owner is steps.owner))


@intrinsic(primitives.iterate)
def iterate(g: Emitter, iterable: Value) -> Value:
    def of_iterator(g: Emitter, tag: Tag, iterator: Value) -> Value:
        if _has_steps(g, tag):
            return iterator
        if not member(g, tag, "__next__"):
            g.throw(TypeError)
        return call_helper(g, protocols.by_next, iterator)

    def case(g: Emitter, tag: Tag, iterable: Value) -> Value:
        refuse_opaque(g, tag)
        if _has_steps(g, tag):
            return iterable
        if not member(g, tag, "__iter__") and member(g, tag, "__getitem__"):
            return call_helper(g, protocols.by_index, iterable)
        iterator = g.at("iterator", lambda: g.observe(call_special(g, tag, iterable, "__iter__")))
        return dispatch(g, ("iterator",), iterator, [], of_iterator)

    return dispatch(g, ("iterate",), iterable, [], case)


@intrinsic(primitives.step)
def step(g: Emitter, source: Value, index: Value) -> Value:
    def case(g: Emitter, tag: Tag, source: Value, index: Value) -> Value:
        if tag.form is Form.GENERATOR:
            return resume(g, source)
        if not is_plain(g, tag, "__iter__"):
            return call_special(g, tag, source, "__step__", index)
        at = g.real(index).bits
        return g.choose(
            g.compare("ult", at, memory.size(g, source)),
            lambda: memory.item(g, source, at),
            lambda: Constant(primitives.MISSING),
        )

    return dispatch(g, ("step",), source, [index], case)


def as_sequence(g: Emitter, iterable: Value) -> Value:
    """A list, tuple or str with the same items, to be read at once."""

    def case(g: Emitter, tag: Tag, iterable: Value) -> Value:
        if is_plain(g, tag, "__iter__"):
            return iterable
        return narrowed(g, call_helper(g, protocols.listed, iterable), frozenset([g.tags.list]))

    return dispatch(g, ("sequence",), iterable, [], case)


def unpack(g: Emitter, iterable: Value, count: int) -> Sequence[Value]:
    """Exactly so many items, or code that raises ValueError."""
    sequence = as_sequence(g, iterable)
    g.require(g.compare("eq", memory.size(g, sequence), count), raises(ValueError))
    return [memory.item(g, sequence, n) for n in range(count)]


def as_tuple(g: Emitter, iterable: Value) -> Value:
    """A tuple with the same items, which are known one by one if their number usually is."""
    sequence = g.at("items", lambda: g.observe(as_sequence(g, iterable)))
    count = memory.usual_size(g, sequence)
    if isinstance(count, int) and count <= 16:
        return Display(g.tags.tuple, [memory.item(g, sequence, n) for n in range(count)])
    if g.type_of(sequence).only is g.tags.tuple:
        return sequence
    result = memory.new_sequence(g, g.tags.tuple, count)
    memory.fill_from(g, result, 0, g.real(sequence), 0, count)
    return result
