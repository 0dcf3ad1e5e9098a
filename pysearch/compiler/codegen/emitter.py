"""The state of writing one function: where it is, what is known there, and how it fails."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import reduce, singledispatch
from typing import NamedTuple, NoReturn, TypeVar

from ..runtime import layout
from ..runtime.arena import Reason
from ..runtime.layout import SIGNED, TAG_BITS, UNSIGNED, WORD
from ..runtime.tags import Form, Tag, Unforeseen
from .ir import LIKELY, PAIR, Block, Builder, Condition, Operand
from .module import POOL, Module
from .profile import Seen
from .unit import MIX
from .values import ANY, NONE, Constant, Dynamic, Type, Value, type_of_tag

T = TypeVar("T")
Facts = dict[Hashable, Value | Type]  # for each variable that is surely bound, its value or type


class Unreachable(Exception):
    """Control cannot get past this point, so nothing more is written until paths meet."""


class Site(NamedTuple):
    """A node in its calling context, by which the profile is kept: a sum of random words."""

    base: str | None  # a register, in the general build
    offset: int

    def __add__(self, offset: int) -> "Site":  # type: ignore[override]
        return Site(self.base, self.offset + offset & UNSIGNED[1])


class Point(NamedTuple):
    """A block that is yet to be finished, and what is known at its end."""

    block: Block
    facts: Facts


@singledispatch
def materialise(value: Value, g: "Emitter") -> Dynamic:
    """Put a value in registers. Each kind of virtual value registers its own way."""
    raise TypeError(value)


class Emitter(Builder):
    def __init__(self, module: Module, symbol: str) -> None:
        super().__init__()
        self.module, self.symbol = module, symbol
        self.unit, self.tags, self.optimising = module.unit, module.unit.tags, module.optimising
        self.facts: Facts = {}
        self.here = Site(None if self.optimising else "%site", 0)
        self.handler: Join | None = None  # where an exception goes, inside a `try`
        self.line: str | None = None  # the slot that holds the user's current line
        self.frame_cells: int | None = None  # a generator keeps its slots in the arena
        self.expanding: list[Hashable] = []  # the functions that are being inlined, outermost first
        self._exits: dict[int | None, Block] = {}

    # Values

    def real(self, value: Value) -> Dynamic:
        return value if isinstance(value, Dynamic) else materialise(value, self)

    def type_of(self, value: Value) -> Type:
        if isinstance(value, Dynamic):
            return value.type
        if isinstance(value, Constant):
            if type(value.value) is int:
                return Type(frozenset([self.tags.int]), value.value, value.value)
            return type_of_tag(self.tags.of_value(value.value))
        return type_of_tag(value.tag)  # type: ignore[attr-defined]

    def tag_of(self, value: Dynamic) -> Operand:
        """The whole first word of a value."""
        if value.tag is not None:
            return value.tag
        tag = value.type.only
        assert tag
        if tag is not self.tags.int or value.type.fits(SIGNED):
            return tag.number
        if value.type.fits(UNSIGNED):
            high = self.op(f"lshr i64 {value.bits}, 63")
        else:
            rest = self.op(f"sub i128 {value.wide}, {self.op(f'sext i64 {value.bits} to i128')}")
            high = self.op(f"trunc i128 {self.op(f'lshr i128 {rest}, 64')} to i64")
        return self.op(f"or i64 {self.op(f'shl i64 {high}, {TAG_BITS}')}, {layout.INT}")

    def number_of(self, value: Dynamic) -> Operand:
        """The number of a value's tag."""
        if value.type.only:
            return value.type.only.number
        if value.type.fits(SIGNED):
            return self.tag_of(value)
        return self.op(f"and i64 {value.tag}, {layout.TAGS - 1}")

    def make(self, tag: Tag, bits: Operand) -> Dynamic:
        return Dynamic(type_of_tag(self.tags.enliven(tag)), bits)

    def integer(self, bits: Operand, low: int = SIGNED[0], high: int = SIGNED[1]) -> Value:
        if isinstance(bits, int) and high <= SIGNED[1]:
            return Constant(bits)
        return Dynamic(Type(frozenset([self.tags.int]), low, high), bits)

    def boolean(self, test: Condition) -> Value:
        if isinstance(test, bool):
            return Constant(test)
        return Dynamic(type_of_tag(self.tags.bool), self.op(f"zext i1 {test} to i64"), test=test)

    def retyped(self, value: Dynamic, type: Type) -> Value:
        """A value that is now known to have a narrower type."""
        tag = type.only
        if tag and tag.form is Form.SINGLETON:
            return Constant(tag.detail)
        derivable = tag and (tag is not self.tags.int or type.is_word)
        return replace(value, type=type, tag=None if derivable else value.tag, loose=False)

    def slot(self) -> str:
        """A pointer to a cell that lasts as long as this function runs."""
        name = self.register()
        if self.frame_cells is None:
            self.declarations.append(f"{name} = alloca [2 x i64]")
        else:
            self.declarations.append(
                f"{name} = getelementptr [2 x i64], ptr %frame, i64 {self.frame_cells}"
            )
            self.frame_cells += 1
        return name

    def header(self, word: int) -> str:
        """A pointer to one of the words with which the arena begins."""
        return self.op(f"getelementptr i8, ptr %arena, i64 {word * WORD}") if word else "%arena"

    # Control

    def fork(self, condition: Condition, weights: str = "") -> tuple[Point | None, Point | None]:
        """Where control goes if a condition holds, and if it does not."""
        if isinstance(condition, bool):
            point = Point(self.block, self.facts)
            return (point, None) if condition else (None, point)
        yes, no = self.new_block(), self.new_block()
        self.do(f"br i1 {condition}, label %{yes.label}, label %{no.label}{weights}")
        return Point(yes, self.facts), Point(no, dict(self.facts))

    def resume(self, point: Point | None) -> None:
        if point is None:
            raise Unreachable
        self.block, self.facts = point

    def choose(
        self,
        condition: Condition,
        yes: Callable[[], Value | None],
        no: Callable[[], Value | None],
        weights: str = "",
    ) -> Value:
        if isinstance(condition, bool):
            return (yes() if condition else no()) or NONE
        join = Join(self)
        for point, arm in zip(self.fork(condition, weights), (yes, no), strict=True):
            join.run(point, arm)
        return join.finish()

    def at(self, label: Hashable, write: Callable[[], T]) -> T:
        """Write part of an operation, which has a profile of its own."""
        here = self.here
        if label is not None:
            self.here += self.unit.site(label)
        result = write()
        self.here = here
        return result

    # Failure

    def exit(self, reason: int | None) -> Block:
        """The block that returns a failure: a new one, or with None the one already noted."""
        if self.optimising and not self.unit.caught:
            reason = None  # nothing will ask
        if reason not in self._exits:
            current, self.block = self.block, self.new_block()
            self._exits[reason] = self.block
            if reason is not None:
                self._note(reason)
            if self.line:
                self.do(
                    f"call void @blame(ptr %arena, i64 {self.op(f'load i64, ptr {self.line}')})"
                )
            self.do(f"ret {PAIR} zeroinitializer")
            self.block = current
        return self._exits[reason]

    def _note(self, reason: int) -> None:
        self.do(f"store i64 {reason}, ptr {self.header(layout.REASON)}")
        if not self.optimising:
            self.do(f"store i64 0, ptr {self.header(layout.PLACE)}")

    def require(self, condition: Condition, reason: Reason | int = layout.GUARD_FAILED) -> None:
        """Fail unless a condition holds. An optimised build leaves the details to the general."""
        if condition is True:
            return
        catchable = isinstance(reason, Reason) and reason.exception is not None
        if self.optimising:
            catchable = isinstance(reason, Reason) and bool(self.unit.handlers(reason.exception))
            number = self.unit.reasons.get(reason, 0) if catchable else 0  # type: ignore[arg-type]
        elif isinstance(reason, Reason):
            number = self.unit.reasons.setdefault(reason, len(self.unit.reasons))
        else:
            number = reason
        if catchable and self.handler:
            passed, failed = self.fork(condition, LIKELY)
            self.resume(failed)
            self._note(number)
            self.handler.add()
            self.resume(passed)
        else:
            self._leave_unless(condition, self.exit(number))

    def propagate(self, succeeded: Condition) -> None:
        """Pass on a failure whose reason has been noted."""
        if self.handler:
            passed, failed = self.fork(succeeded, LIKELY)
            self.resume(failed)
            self.handler.add()
            self.resume(passed)
        else:
            self._leave_unless(succeeded, self.exit(None))

    def _leave_unless(self, condition: Condition, exit: Block) -> None:
        if condition is False:
            self.jump(exit)
            raise Unreachable
        onward = self.new_block()
        weights = LIKELY if self.optimising else ""
        self.do(f"br i1 {condition}, label %{onward.label}, label %{exit.label}{weights}")
        self.block = onward

    def fail(self, reason: Reason | int = layout.GUARD_FAILED) -> NoReturn:
        self.require(False, reason)
        raise Unreachable

    def trap(self, text: str) -> NoReturn:
        """Give up here, so that Python decides."""
        self.fail(Reason(text))

    def throw(self, exception: type[BaseException]) -> NoReturn:
        self.fail(raises(exception))

    def poll(self) -> None:
        """Stop if another thread has asked."""
        flag = self.op(
            f"load volatile i64, ptr {self.header(layout.TRAP)}{self.module.alias('trap')}"
        )
        self.require(self.compare("eq", flag, 0), layout.STOPPED)

    # Calls

    def call(self, symbol: str, arguments: Sequence[Value]) -> Dynamic:
        """Call a compiled function, and pass on its failure. A symbol may be a pointer register."""
        words = [f"i64 {self.site(self.here)}"]
        for argument in map(self.real, arguments):
            words.append(f"i64 {self.tag_of(argument)}, i64 {argument.bits}")
        self.module.calls.setdefault(self.symbol, set()).add(symbol)
        target = symbol if symbol.startswith("%") else f"@{symbol}"
        pair = self.op(f"call {PAIR} {target}(ptr %arena, {', '.join(words)})")
        tag, bits = (self.op(f"extractvalue {PAIR} {pair}, {n}") for n in (0, 1))
        self.propagate(self.compare("ne", tag, layout.FAILED))
        return Dynamic(ANY, bits, tag)

    def give(self, value: Value) -> None:
        """Return from the function."""
        value = self.real(value)
        half = self.op(f"insertvalue {PAIR} poison, i64 {self.tag_of(value)}, 0")
        self.do(f"ret {PAIR} {self.op(f'insertvalue {PAIR} {half}, i64 {value.bits}, 1')}")

    def define(self, arguments: int, attributes: str = "") -> None:
        words = "".join(f", i64 %tag{n}, i64 %bits{n}" for n in range(arguments))
        header = f"{PAIR} @{self.symbol}(ptr %arena, i64 %site{words}) nounwind {attributes}"
        self.module.definitions[self.symbol] = self.text(header)

    # The profile

    def site(self, site: Site) -> Operand:
        if self.optimising:
            return 0
        offset = layout.signed(site.offset)
        return self.add(site.base, offset) if site.base else offset

    def callee_site(self) -> Site:
        """The context of a function that is called from here."""
        if self.here.base:
            return Site(self.op(f"mul i64 {self.site(self.here)}, {layout.signed(MIX)}"), 0)
        return Site(None, self.here.offset * MIX & UNSIGNED[1])

    def seen(self, site: Site | None = None) -> Seen | None:
        return self.module.profile.get((site or self.here).offset)

    def record(self, value: Value, site: Site) -> None:
        if not self.optimising:
            value = self.real(value)
            words = f"i64 {self.site(site)}, i64 {self.tag_of(value)}, i64 {value.bits}"
            self.do(f"call void @record(ptr %arena, {words})")

    def sample(self, label: Hashable, value: Value) -> Seen | None:
        """Record a value that an operation uses; or, when optimising, tell what was recorded."""
        site = self.here + self.unit.site(label)
        if isinstance(value, Dynamic):
            self.record(value, site)
        return self.seen(site)

    def observe(self, value: Value, site: Site | None = None) -> Value:
        """Record a value's type; or, when optimising, guard that it is what was recorded."""
        if not isinstance(value, Dynamic):
            return value
        tag = value.type.only
        if tag and tag is not self.tags.cls and value.type.is_word:
            return value
        self.record(value, site or self.here)
        seen = self.seen(site)
        if not seen or not seen.type:
            return value
        if seen.type.only is self.tags.cls and seen.extent is not None:
            self.coerce(value, seen.type)
            self.require(self.compare("eq", value.bits, seen.extent))
            return Constant(self.tags.all[seen.extent].cls)
        return self.coerce(value, seen.type)

    def coerce(self, value: Value, wanted: Type) -> Value:
        """Guard that a value has a type."""
        if wanted.tags is None:
            return value
        known = self.type_of(value)
        tags = wanted.tags if known.tags is None else wanted.tags & known.tags
        in_bounds = self.tags.int not in tags or known.fits((wanted.low, wanted.high))
        if tags == known.tags and in_bounds:
            return value
        if not isinstance(value, Dynamic):
            self.fail()
        low, high = max(known.low, wanted.low), min(known.high, wanted.high)
        tests = (
            self._is_int(value, wanted)
            if tag is self.tags.int
            else self.compare("eq", self.tag_of(value), tag.number)
            for tag in in_order(tags)
        )
        self.require(self.any_of(tests))
        return self.retyped(value, Type(tags, low, high) if self.tags.int in tags else Type(tags))

    def _is_int(self, value: Dynamic, wanted: Type) -> Condition:
        if not wanted.is_word:
            return self.compare("eq", self.number_of(value), layout.INT)
        if value.type.only and value.type.is_word:
            return self.compare("sge", value.bits, 0)
        if value.wide:
            extend = "sext" if wanted.fits(SIGNED) else "zext"
            return self.op(
                f"icmp eq i128 {value.wide}, {self.op(f'{extend} i64 {value.bits} to i128')}"
            )
        return self.compare(
            "eq", self.tag_of(value), self.tag_of(Dynamic(_ints(self, wanted), value.bits))
        )


def _ints(g: Emitter, type: Type) -> Type:
    return Type(frozenset([g.tags.int]), type.low, type.high)


class Join:
    """A place where paths meet, each with a value."""

    def __init__(self, g: Emitter) -> None:
        self.g = g
        self.arrivals: list[tuple[Point, Value]] = []

    def add(self, value: Value | None = None) -> None:
        """End the current path here."""
        self.arrivals.append((Point(self.g.block, self.g.facts), value or NONE))

    def leave(self, value: Value | None = None) -> NoReturn:
        self.add(value)
        raise Unreachable

    def run(self, point: Point | None, write: Callable[[], Value | None]) -> None:
        """Write a path from a point, if there is one, and end it here unless it ends elsewhere."""
        if point:
            g = self.g
            g.resume(point)
            attempt(g, lambda: self.add(write()))

    def point(self) -> Point | None:
        """Where the paths have met, if any came. Their values are dropped."""
        if not self.arrivals:
            return None
        self.arrivals = [(point, NONE) for point, _ in self.arrivals]
        self.finish()
        return Point(self.g.block, self.g.facts)

    def finish(self) -> Value:
        """Go on from where the paths meet, with the value of whichever was taken."""
        g = self.g
        if len(self.arrivals) <= 1:
            g.resume(self.arrivals[0][0] if self.arrivals else None)
            return self.arrivals[0][1]
        first = self.arrivals[0][1]
        same = all(_same(first, value) for _, value in self.arrivals)
        meeting = g.new_block()
        ends: list[tuple[Point, Type, Operand, Operand]] = []

        def arrive(value: Value) -> None:
            if same:
                ends.append((Point(g.block, g.facts), ANY, 0, 0))
            else:
                real = g.real(value)
                tag = g.tag_of(real)
                ends.append((Point(g.block, g.facts), real.type, tag, real.bits))
            g.jump(meeting)

        for point, value in self.arrivals:
            g.resume(point)
            attempt(g, lambda: arrive(value))  # noqa: B023
        g.block = meeting
        if not ends:
            g.do("unreachable")
            raise Unreachable
        g.facts = _common_facts(g, [end[0].facts for end in ends])
        if same:
            return first

        def phi(operands: list[Operand]) -> Operand:
            if len(set(operands)) == 1:
                return operands[0]
            pairs = zip(operands, ends, strict=True)
            return g.op("phi i64 " + ", ".join(f"[{o}, %{end[0].block.label}]" for o, end in pairs))

        type = reduce(Type.union, [end[1] for end in ends])
        tag = None if type.only and type.is_word else phi([end[2] for end in ends])
        return Dynamic(type, phi([end[3] for end in ends]), tag)


def attempt(g: Emitter, write: Callable[[], object]) -> None:
    """Write a path that may end early."""
    here, handler = g.here, g.handler
    try:
        try:
            write()
        except Unforeseen as error:
            if type(error) is not Unforeseen:
                raise
            g.trap(f"cannot be compiled: {error}")
    except Unreachable:
        pass
    g.here, g.handler = here, handler


def _same(a: Value, b: Value) -> bool:
    return a is b or (isinstance(a, Constant) and isinstance(b, Constant) and a.value is b.value)


def _common_facts(g: Emitter, all_facts: list[Facts]) -> Facts:
    common: Facts = {}
    for variable, first in all_facts[0].items():
        facts = [each.get(variable) for each in all_facts]
        if all(fact is first for fact in facts):
            common[variable] = first
        elif None not in facts:
            types = (f if isinstance(f, Type) else g.type_of(f) for f in facts if f is not None)
            common[variable] = reduce(Type.union, types)
    return common


def in_order(tags: frozenset[Tag]) -> list[Tag]:
    return sorted(tags, key=lambda tag: tag.number)


def raises(exception: type[BaseException]) -> Reason:
    return Reason(f"raises {exception.__name__}", exception)


def argument(n: int) -> Dynamic:
    return Dynamic(ANY, f"%bits{n}", f"%tag{n}")


@materialise.register
def _constant(value: Constant, g: Emitter) -> Dynamic:
    constants = g.unit.constants
    word, bits = constants.add(value.value)
    tag = g.tags.all[word % layout.TAGS]
    if tag is g.tags.cls and not g.optimising:
        g.unit.named.add(g.tags.all[bits])
    if tag.form in (Form.IMMEDIATE, Form.SINGLETON, Form.OPAQUE):
        return Dynamic(g.type_of(value), bits, word)
    address = g.add(g.op(f"ptrtoint ptr @{POOL} to i64"), bits - constants.address)
    return Dynamic(g.type_of(value), address, among=(value.value,))
