"""Paths through a function: how they part and meet, what is known on each, and how they fail."""

from collections.abc import Callable, Hashable
from functools import reduce
from typing import NamedTuple, NoReturn, TypeVar

from ..runtime import layout
from ..runtime.arena import Reason
from ..runtime.layout import UNSIGNED
from ..runtime.tags import Unforeseen
from .ir import LIKELY, PAIR, Block, Condition, Operand
from .module import Module
from .registers import Registers
from .values import ANY, NONE, Constant, Dynamic, Type, Value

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


class Control(Registers):
    """The second layer of an Emitter."""

    def __init__(self, module: Module, symbol: str) -> None:
        super().__init__(module, symbol)
        self.facts: Facts = {}
        self.here = Site(None if self.optimising else "%site", 0)
        self.handler: Join | None = None  # where an exception goes, inside a `try`
        self.line: str | None = None  # the slot that holds the user's current line
        self._exits: dict[int | None, Block] = {}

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


class Join:
    """A place where paths meet, each with a value."""

    def __init__(self, g: Control) -> None:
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


def attempt(g: Control, write: Callable[[], object]) -> None:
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


def _common_facts(g: Control, all_facts: list[Facts]) -> Facts:
    common: Facts = {}
    for variable, first in all_facts[0].items():
        facts = [each.get(variable) for each in all_facts]
        if all(fact is first for fact in facts):
            common[variable] = first
        elif None not in facts:
            types = (f if isinstance(f, Type) else g.type_of(f) for f in facts if f is not None)
            common[variable] = reduce(Type.union, types)
    return common


def raises(exception: type[BaseException]) -> Reason:
    return Reason(f"raises {exception.__name__}", exception)
