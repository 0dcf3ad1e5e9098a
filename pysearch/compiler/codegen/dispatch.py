"""Choosing code by a value's tag.

Where the tags are known, each case is written in place. Where they are not, the operation becomes a
call of one function in the general build, which has a case for every tag that the program can make.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from ..runtime import layout
from ..runtime.tags import Form, Tag
from .control import Join, Point, attempt
from .emitter import Emitter
from .ir import Block, Condition
from .module import Module
from .registers import argument, in_order
from .values import Constant, Dynamic, Type, Value, type_of_tag

Body = Callable[..., Value | None]  # takes an emitter, and then values


def shared(g: Emitter, key: tuple[Hashable, ...], arguments: Sequence[Value], body: Body) -> Value:
    """Call the general build's one copy of `body`, which must depend on nothing but `key`."""

    def write(symbol: str) -> None:
        inner = Emitter(g.module, symbol)
        values = map(argument, range(len(arguments)))
        attempt(inner, lambda: inner.give(body(inner, *values) or Constant(None)))
        inner.define(len(arguments))

    return _call_general(g, key, arguments, write)


def _call_general(
    g: Emitter, key: tuple[Hashable, ...], arguments: Sequence[Value], write: Callable[[str], None]
) -> Value:
    if g.optimising:
        return g.call_general(key, arguments)
    return g.call(
        g.module.function(key, "_".join(k for k in key if type(k) is str), write), arguments
    )


def _site_of(key: tuple[Hashable, ...], tag: Tag) -> Hashable:
    """Each case has a profile of its own, but a call has the same however its callee is known."""
    return None if key[0] == "call" else tag


def dispatch(
    g: Emitter, key: tuple[Hashable, ...], receiver: Value, arguments: Sequence[Value], case: Body
) -> Value:
    """The value of `case(g, tag, receiver, *arguments)` for the tag that the receiver has."""
    type = g.type_of(receiver)
    if type.tags is None:
        table = _Dispatcher(g.module, key, len(arguments), case, of_classes=False)
        return _call_general(g, key, [receiver, *arguments], table.begin)
    if tag := type.only:
        return g.at(_site_of(key, tag), lambda: case(g, tag, receiver, *arguments)) or Constant(
            None
        )
    assert isinstance(receiver, Dynamic)
    return _switch(
        g,
        g.number_of(receiver),
        in_order(type.tags),
        lambda tag: case(g, tag, narrowed(g, receiver, frozenset([tag])), *arguments),
        partial(_site_of, key),
    )


def dispatch_class(
    g: Emitter, key: tuple[Hashable, ...], cls: Value, arguments: Sequence[Value], case: Body
) -> Value:
    """The value of `case(g, cls, *arguments)` for the class that a value is."""
    if isinstance(cls, Constant):
        known = g.tags.original(cls.value)
        return g.at(known, lambda: case(g, known, *arguments)) or Constant(None)
    table = _Dispatcher(g.module, key, len(arguments), case, of_classes=True)
    instance = cls.instance if isinstance(cls, Dynamic) else None
    tags = instance and g.type_of(instance).tags
    if not instance or not tags:
        return _call_general(g, ("class", *key), [cls, *arguments], table.begin)
    number = g.number_of(g.real(instance))
    return _switch(g, number, in_order(tags), lambda t: case(g, t.cls, *arguments), lambda t: t.cls)


def _switch(
    g: Emitter,
    number: str | int,
    tags: list[Tag],
    case: Callable[[Tag], Value | None],
    site: Callable[[Tag], Hashable],
) -> Value:
    blocks = [g.new_block() for _ in tags]
    pairs = list(zip(tags, blocks, strict=True))
    targets = " ".join(f"i64 {tag.number}, label %{block.label}" for tag, block in pairs[1:])
    g.do(f"switch i64 {number}, label %{blocks[0].label} [{targets}]")
    join, facts = Join(g), g.facts
    for tag, block in pairs:
        label = site(tag)
        join.run(Point(block, dict(facts)), lambda: g.at(label, lambda: case(tag)))  # noqa: B023
    return join.finish()


class _Dispatcher:
    """A function of the general build that gains a case whenever a new tag comes to life."""

    def __init__(
        self,
        module: Module,
        key: tuple[Hashable, ...],
        arguments: int,
        case: Body,
        of_classes: bool,
    ) -> None:
        self.module, self.case, self.of_classes = module, case, of_classes
        self.key = key
        self.arguments = [argument(n + 1) for n in range(arguments)]
        self.targets: dict[Tag, str] = {}

    def begin(self, symbol: str) -> None:
        self.g = Emitter(self.module, symbol)
        self.module.growing.append(self.grow)
        self.module.closing.append(self.close)

    def grow(self) -> bool:
        fresh = [tag for tag in self.g.tags.all if tag not in self.targets and self._has_case(tag)]
        for tag in fresh:
            self.targets[tag] = self._write(tag)
        return bool(fresh)

    def _has_case(self, tag: Tag) -> bool:
        if not self.of_classes:
            is_formatting = tag.cls is str and self.key[:2] == ("special", "__mod__")
            return tag.live and (self.g.tags.has_percent or not is_formatting)
        is_container = tag.form in (Form.FIELDS, Form.SEQUENCE) and tag.cls is not str
        is_cheap = is_container or self.key[0] != "construct"
        return tag in self.g.unit.named or (tag.live and is_cheap)

    def _write(self, tag: Tag) -> str:
        g = self.g
        block = g.new_block()
        g.resume(Point(block, {}))
        if self.of_classes:
            label, first = tag.cls, [tag.cls]
        else:
            label, first = _site_of(self.key, tag), [tag, g.retyped(argument(0), type_of_tag(tag))]  # type: ignore[assignment, list-item]

        def write() -> None:
            g.give(g.at(label, lambda: self.case(g, *first, *self.arguments)) or Constant(None))

        attempt(g, write)
        return self._shortcut(block)

    def _shortcut(self, block: Block) -> str:
        """Most cases only fail, and those need no block of their own."""
        line = block.lines[0]
        if isinstance(line, str) and line.startswith("br label %"):
            block.lines.clear()
            return line.removeprefix("br label %")
        return block.label

    def close(self) -> None:
        g = self.g
        g.block = unknown = g.new_block()
        attempt(g, lambda: g.trap("uses a builtin type in a way that is not compiled"))
        g.block = g.entry
        number = "%bits0" if self.of_classes else g.op(f"and i64 %tag0, {layout.TAGS - 1}")
        cases = (f"i64 {tag.number}, label %{label}" for tag, label in self.targets.items())
        g.do(f"switch i64 {number}, label %{unknown.label} [{' '.join(cases)}]")
        g.blocks = [block for block in g.blocks if block.lines]
        g.define(1 + len(self.arguments))


def narrowed(g: Emitter, value: Value, tags: frozenset[Tag]) -> Value:
    """A value on a path where its tag is known to be one of these."""
    if not isinstance(value, Dynamic) or value.type.tags == tags:
        return value
    bounds = value.type[1:] if g.tags.int in tags else (0, 0)
    return g.retyped(value, Type(tags, *bounds))


def has_tag(g: Emitter, value: Value, *tags: Tag) -> Condition:
    known = g.type_of(value).tags
    if known is not None and (known.issubset(tags) or known.isdisjoint(tags)):
        return known.issubset(tags)
    number = g.number_of(g.real(value))
    possible = (tag for tag in tags if known is None or tag in known)
    return g.any_of(g.compare("eq", number, tag.number) for tag in possible)


def test(g: Emitter, key: Hashable, value: Value, predicate: Callable[[Tag], bool]) -> Value:
    """Whether a value's tag satisfies a predicate, which must depend on nothing but `key`."""
    known = g.type_of(value).tags
    if known is None:
        return g.boolean(g.compare("ne", look_up(g, key, value, predicate), 0))
    passing = frozenset(filter(predicate, known))
    result = g.boolean(has_tag(g, value, *in_order(passing)))
    if isinstance(result, Dynamic):
        result.narrows = value, passing
    return result


def look_up(g: Emitter, key: Hashable, value: Value, entry: Callable[[Tag], int]) -> str:
    """A small number that depends on a value's tag."""
    number = g.number_of(g.real(value))
    at = g.op(f"getelementptr i16, ptr {g.module.table(key, entry)}, i64 {number}")
    return g.op(f"zext i16 {g.op(f'load i16, ptr {at}')} to i64")


def condition(g: Emitter, boolean: Value) -> Condition:
    """A value that is known to be a bool, as one bit."""
    if isinstance(boolean, Constant):
        return bool(boolean.value)
    real = g.real(boolean)
    return g.compare("ne", real.bits, 0) if real.test is None else real.test


def identical(g: Emitter, a: Value, b: Value) -> Value:
    """Whether two values have the same tag and payload."""
    if isinstance(a, Constant) and not isinstance(b, Constant):
        a, b = b, a
    if isinstance(a, Constant) and isinstance(b, Constant):
        by_value = type(a.value) is type(b.value) and type(a.value) in (int, str)
        if isinstance(a.value, type) and isinstance(b.value, type):
            return Constant(g.tags.original(a.value) is g.tags.original(b.value))
        return Constant(a.value == b.value if by_value else a.value is b.value)
    left, right = g.type_of(a), g.type_of(b)
    if left.tags and right.tags and left.tags.isdisjoint(right.tags):
        return Constant(False)
    if (tag := right.only) and tag.form is Form.SINGLETON:
        if left.tags:
            return test(g, None, a, lambda each: each is tag)
        return g.boolean(g.compare("eq", g.tag_of(g.real(a)), tag.number))
    if isinstance(b, Constant) and isinstance(b.value, type):
        cls = g.tags.original(b.value)
        if isinstance(a, Dynamic) and a.instance:
            return test(g, ("class is", cls), a.instance, lambda each: each.cls is cls)
    x, y = g.real(a), g.real(b)
    same_bits = g.compare("eq", x.bits, y.bits)
    if left.only and left.only is right.only and left.union(right).is_word:
        return g.boolean(same_bits)
    return g.boolean(g.both(g.compare("eq", g.tag_of(x), g.tag_of(y)), same_bits))
