"""Loops, and the generators that are fused into them."""

import ast
from collections.abc import Callable, Sequence
from functools import partial

from ..codegen import memory, numbers
from ..codegen.control import Join, Point, attempt
from ..codegen.dispatch import condition, identical, narrowed
from ..codegen.emitter import Emitter
from ..codegen.ir import Condition, Operand
from ..codegen.values import NONE, Constant, Display, Dynamic, Value
from ..frontend.scopes import assigned_names, walk
from ..primitives import MISSING
from ..runtime import layout
from .expressions import branch, evaluate_iterable
from .frames import Consumer, Frame, Rewrite, Variable, lowers
from .functions import Unstarted, expand
from .iteration import iterate, step
from .operators import is_plain
from .statements import assign

MOST_COPIES = 16  # of a loop's body, by unrolling
UNROLLED_REGISTERS = 1800
SHORT_RANGE = 1 << 12  # a longer one asks on each turn whether it should stop
FAR = -(1 << 62), 1 << 62  # within these bounds a counter cannot overflow


def _loop(f: Frame, assigned: Sequence[Variable], turn: Callable[[Join], None]) -> None:
    """Write `turn` again and again, until it leaves by the join that it is given."""
    g = f.g
    carried = {each: f.usual(each) for each in assigned if each in g.facts}

    def to_head() -> None:
        for variable, type in carried.items():
            if type.tags:
                g.coerce(f.read(variable), type)
        g.jump(head)

    head, done = g.new_block(), Join(g)
    try:
        to_head()
    finally:
        head.lines.append("unreachable")
    head.lines.clear()
    g.resume(Point(head, g.facts | carried))

    def write() -> None:
        turn(done)
        to_head()

    attempt(g, write)
    done.finish()


def _unless(g: Emitter, onward: Condition, done: Join) -> None:
    yes, no = g.fork(onward)
    done.run(no, lambda: None)
    g.resume(yes)


def _assigned(nodes: Sequence[ast.AST], f: Frame) -> list[Variable]:
    """The variables that may change from one turn of a loop to the next."""
    own = [variable for name in assigned_names(nodes) if (variable := f.variable(name))]
    return [*own, *(f.consumer.assigned if f.consumer else ())]


def _body(statements: Sequence[ast.stmt], f: Frame, breaks: Join) -> None:
    g, outer = f.g, (f.breaks, f.continues)
    f.breaks, f.continues = breaks, (continues := Join(g))
    continues.run(Point(g.block, g.facts), partial(f.execute, statements))
    f.breaks, f.continues = outer
    continues.finish()


@lowers(ast.While)
def _while(node: ast.While, f: Frame) -> None:
    g, breaks = f.g, Join(f.g)

    def turn(done: Join) -> None:
        f.mark(node)
        yes, no = branch(node.test, f)
        done.run(no, lambda: None)
        g.resume(yes)
        g.poll()
        _body(node.body, f, breaks)

    def whole() -> None:
        _loop(f, _assigned([node.test, *node.body], f), turn)
        f.execute(node.orelse)

    breaks.run(Point(g.block, g.facts), whole)
    breaks.finish()


@lowers(ast.For)
def _for(node: ast.For, f: Frame) -> None:
    g, breaks = f.g, Join(f.g)

    def take(item: Value) -> None:
        assign(node.target, item, f)
        _body(node.body, f, breaks)

    def whole() -> None:
        iterable = evaluate_iterable(node.iter, f)
        # To unroll a loop within `enumerate` or its like is to copy the body that it feeds.
        copied = f.consumer.node if f.code.is_library and f.consumer else node
        _each(f, iterable, Consumer(take, _assigned([node.target, *node.body], f), copied))
        f.execute(node.orelse)

    breaks.run(Point(g.block, g.facts), whole)
    breaks.finish()


def _each(f: Frame, iterable: Value, consumer: Consumer) -> None:
    g = f.g
    if not (isinstance(iterable, Display) and iterable.tag.cls is range):
        iterable = g.at("source", lambda: g.observe(iterate(g, iterable)))
    tags = g.type_of(iterable).tags
    items = _known_items(g, iterable)
    if items is not None and _should_unroll(g, len(items), consumer.node):
        _unroll(g, items, consumer)
    elif isinstance(iterable, Unstarted):
        _fuse(g, iterable, consumer)
    elif tags and all(tag.cls is range for tag in tags):
        _count(f, [memory.item(g, iterable, n) for n in range(3)], consumer)
    elif tags and all(is_plain(g, tag, "__iter__") for tag in tags):
        _walk(f, iterable, consumer)
    else:
        g.sample("size", iterable)
        _step(f, iterable, consumer)


def _known_items(g: Emitter, iterable: Value) -> Sequence[Value] | None:
    if isinstance(iterable, Display) and iterable.tag.cls is range:
        ends = [each.value for each in iterable.items if isinstance(each, Constant)]
        iterable = Constant(range(*ends)) if len(ends) == 3 and ends[2] else NONE
    if isinstance(iterable, Constant) and type(iterable.value) in (tuple, list, str, range):
        return [*map(Constant, iterable.value[: MOST_COPIES + 1])]
    return iterable.items if isinstance(iterable, Display) and g.frame_cells is None else None


def _should_unroll(g: Emitter, count: int, node: ast.AST | None) -> bool:
    if not g.optimising or g.frame_cells is not None:
        return False
    return count <= 1 or (count <= MOST_COPIES and node is not None and node not in g.module.bulky)


def _unroll(g: Emitter, items: Sequence[Value], consumer: Consumer) -> None:
    start = g.count
    for done, item in enumerate(items, 1):
        consumer.take(item)
        if done < len(items) and (g.count - start) * len(items) > UNROLLED_REGISTERS * done:
            g.module.bulky.add(consumer.node)
            raise Rewrite


def _fuse(g: Emitter, generator: Unstarted, consumer: Consumer) -> None:
    handler, here = g.handler, g.here

    def take(item: Value) -> None:
        inside = g.handler, g.here
        g.handler, g.here = handler, here
        consumer.take(item)
        g.handler, g.here = inside

    def prepare(frame: Frame) -> None:
        frame.consumer = consumer._replace(take=take)

    expand(g, generator.code, generator.closure, generator.arguments, generator.context, prepare)


def _counter(g: Emitter, start: Operand) -> str:
    slot = g.slot()
    memory.store(g, slot, start)
    return slot


def _count(f: Frame, ends: Sequence[Value], consumer: Consumer) -> None:
    g = f.g
    ints = frozenset([g.tags.int])
    start, stop, stride = reals = [g.real(narrowed(g, each, ints)) for each in ends]
    is_unit = stride.bits in (1, -1)
    for each in reals:
        g.require(numbers.within(g, each, layout.SIGNED if is_unit else FAR), numbers.TOO_LARGE)
    rising = stride.type.low > 0 or (stride.type.high >= 0 and None)
    span = start.type.union(stop.type)
    low = max(start.type.low if rising else span.low + (rising is False), layout.SIGNED[0])
    high = min(start.type.high if rising is False else span.high - bool(rising), layout.SIGNED[1])
    counter = _counter(g, start.bits)
    kept_stop, kept_stride = (f.keep(g.integer(each.bits)) for each in (stop, stride))

    def turn(done: Join) -> None:
        at, end, by = memory.load(g, counter), g.real(kept_stop()).bits, g.real(kept_stride()).bits
        if rising is None:
            below, above = g.compare("slt", at, end), g.compare("sgt", at, end)
            onward: Condition = str(g.select(g.compare("sgt", by, 0), below, above, "i1"))
        else:
            onward = g.compare("slt" if rising else "sgt", at, end)
        _unless(g, onward, done)
        if high - low > SHORT_RANGE and not f.code.is_library:
            g.poll()
        memory.store(g, counter, g.op(f"add nsw i64 {at}, {by}"))
        consumer.take(g.integer(at, low, max(high, low)))

    _loop(f, consumer.assigned, turn)


def _walk(f: Frame, iterable: Value, consumer: Consumer) -> None:
    g = f.g
    sequence = g.real(iterable)
    usual = memory.usual_size(g, sequence)
    may_change = not sequence.among and g.tags.list in (sequence.type.tags or ())
    counter, kept = _counter(g, 0), f.keep(sequence)

    def turn(done: Join) -> None:
        at, sequence = memory.load(g, counter), kept()
        is_fixed = isinstance(usual, int) and not may_change
        _unless(g, g.compare("ult", at, usual if is_fixed else memory.size(g, sequence)), done)
        memory.store(g, counter, g.op(f"add nuw nsw i64 {at}, 1"))
        consumer.take(memory.item(g, sequence, at))

    _loop(f, consumer.assigned, turn)


def _step(f: Frame, source: Value, consumer: Consumer) -> None:
    g = f.g
    counter, kept = _counter(g, 0), f.keep(g.real(source))

    def turn(done: Join) -> None:
        at = memory.load(g, counter)
        item = g.at("step", lambda: step(g, kept(), g.integer(at, 0, FAR[1])))
        _unless(g, g.negate(condition(g, identical(g, item, Constant(MISSING)))), done)
        if not f.code.is_library:
            g.poll()
        memory.store(g, counter, g.add(at, 1))
        if isinstance(item, Dynamic) and item.type.tags:
            item = narrowed(g, item, item.type.tags - {g.tags.missing})
        consumer.take(item)

    _loop(f, consumer.assigned, turn)


def _emit(f: Frame, value: Value) -> None:
    give = f.consumer.take if f.consumer else f.suspend
    assert give
    give(value)


@lowers(ast.Yield)
def _yield(node: ast.Yield, f: Frame) -> Value:
    _refuse_if_nested(node, f)
    _emit(f, f.evaluate(node.value) if node.value else NONE)
    return NONE


@lowers(ast.YieldFrom)
def _yield_from(node: ast.YieldFrom, f: Frame) -> Value:
    _refuse_if_nested(node, f)
    _each(f, f.evaluate(node.value), Consumer(partial(_emit, f), _assigned([], f), None))
    return NONE


def _refuse_if_nested(node: ast.Yield | ast.YieldFrom, f: Frame) -> None:
    statements = (
        each for each in walk(f.code.scope.body) if isinstance(each, ast.Expr | ast.Return)
    )
    if not any(each.value is node for each in statements):
        f.g.trap("uses the value of a `yield`, which is not compiled")
