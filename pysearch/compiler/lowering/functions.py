"""Calls of functions that are written in Python: inlined, or compiled on their own.

The general build has one copy of each function and inlines nothing. The optimised build inlines
library functions, each with the profile of its own call site, and small functions of the user's.
What the profile never reached, it calls in the general build.
"""

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import FunctionType, GeneratorType

from ..codegen import memory
from ..codegen.control import Join, Point, Site, attempt
from ..codegen.emitter import Emitter
from ..codegen.ir import Operand
from ..codegen.module import Module
from ..codegen.registers import argument, materialise
from ..codegen.values import NONE, Constant, Display, Dynamic, Value
from ..frontend.functions import Code
from ..primitives import INLINE, MISSING, SHARED
from ..runtime import layout
from ..runtime.layout import CELL, WORD
from ..runtime.tags import Tag
from .arguments import Arguments, bind
from .frames import Frame, Rewrite, Variable

DEEPEST_INLINING = 20
INLINED_WEIGHT, INLINED_REGISTERS = (
    250,
    350,
)  # the most for a user's function: as written, and as code
LARGE_FUNCTION = 6000  # in registers: one into which nothing more of the user's is inlined
ARGUMENTS_CELL = 2  # a generator's frame starts with its code and state, and then its context
FINISHED = -1


@dataclass(eq=False)
class Closure(Value):
    """An inner function or lambda, which sees the variables of the frame that made it."""

    code: Code
    frame: Frame
    defaults: Mapping[str, Value]

    @property
    def tag(self) -> Tag:
        return self.frame.g.tags.closure(self.code)


@dataclass(eq=False)
class Unstarted(Value):
    """A generator that has not run yet, so that it may be fused into the loop that consumes it."""

    tag: Tag
    code: Code
    closure: Value | None
    arguments: Sequence[Value]
    context: Site


def call_function(g: Emitter, function: FunctionType, arguments: Arguments) -> Value:
    code = g.unit.names.code(function)
    if code is None:
        name = f"{function.__module__}.{function.__qualname__}".removeprefix("__main__.")
        g.trap(f"calls {name}, whose source is lost, has changed, or is not for compiling")
    last = zip(reversed(code.scope.positional), reversed(function.__defaults__ or ()), strict=False)
    defaults = dict(last) | (function.__kwdefaults__ or {})
    return call_code(g, code, None, arguments, {n: Constant(v) for n, v in defaults.items()})


def call_helper(g: Emitter, function: Callable[..., object], *arguments: Value) -> Value:
    """Call one of the compiler's own functions."""
    assert isinstance(function, FunctionType)
    return call_function(g, function, Arguments(arguments))


def call_closure(g: Emitter, code: Code, closure: Value, arguments: Arguments) -> Value:
    if isinstance(closure, Closure):
        return call_code(g, code, closure, arguments, closure.defaults)
    start = len(code.scope.captured)
    defaults = {
        name: memory.load_cell(g, memory.pointer(g, g.real(closure).bits, n * CELL))
        for n, name in enumerate(default_nodes(code), start)
    }
    return call_code(g, code, closure, arguments, defaults)


def default_nodes(code: Code) -> dict[str, ast.expr]:
    signature = code.scope.arguments
    names = code.scope.positional[len(code.scope.positional) - len(signature.defaults) :]
    keywords = zip(signature.kwonlyargs, signature.kw_defaults, strict=True)
    return dict(zip(names, signature.defaults, strict=True)) | {k.arg: v for k, v in keywords if v}


def call_code(
    g: Emitter,
    code: Code,
    closure: Value | None,
    arguments: Arguments,
    defaults: Mapping[str, Value],
) -> Value:
    def help(function: Callable[..., object], *values: Value) -> Value:
        return g.at(function, lambda: g.observe(call_helper(g, function, *values)))

    values = bind(
        g, code.scope, arguments, defaults, help, Constant(()) if code.is_library else None
    )
    if not _consumes_once(code):
        values = [started(g, value) for value in values]
    elif any(isinstance(value, Unstarted) for value in values):
        # Each reading of a generator that has not started would start it afresh.
        looped, named = _read_in_loops(code), zip(code.scope.parameters, values, strict=True)
        values = [started(g, value) if name in looped else value for name, value in named]
    if not g.optimising:
        return _call_apart(g, code, closure, values, g.here)
    context = _context(g, code)
    if _should_inline(g, code, closure, context):
        if code.scope.is_generator:
            return Unstarted(g.tags.of_class(GeneratorType), code, closure, values, context)
        start = g.count
        value = expand(g, code, closure, values, context, lambda frame: None)
        if _has_own_profile(code) and g.count - start > INLINED_REGISTERS:
            g.module.bulky.add(code)
            raise Rewrite
        return value
    return _call_apart(g, code, closure, values, context)


def started(g: Emitter, value: Value) -> Value:
    """A value that may be used any number of times."""
    if isinstance(value, Display):
        return Display(value.tag, [started(g, each) for each in value.items])
    return g.real(value) if isinstance(value, Unstarted) else value


def _consumes_once(code: Code) -> bool:
    is_lazy = code.function in INLINE or (code.is_library and code.scope.is_generator)
    return code.scope.is_comprehension or (is_lazy and not code.scope.parent)


def _read_in_loops(code: Code) -> set[str]:
    """The names in the parts of a function that may run again and again."""
    parts: list[ast.AST] = []
    for node in ast.walk(code.scope.node):
        if isinstance(node, ast.While):
            parts.append(node)
        elif isinstance(node, ast.For):
            parts += node.body
    return {each.id for part in parts for each in ast.walk(part) if isinstance(each, ast.Name)}


def _has_own_profile(code: Code) -> bool:
    """Whether all callers share one profile of a function, which is then compiled only once."""
    if code.scope.is_comprehension:
        return False
    return not code.is_library or code.function in SHARED


def _context(g: Emitter, code: Code) -> Site:
    return Site(None, g.unit.site(code)) if _has_own_profile(code) else g.callee_site()


def _should_inline(g: Emitter, code: Code, closure: Value | None, context: Site) -> bool:
    scope = code.scope
    if not g.seen(context) or len(g.expanding) > DEEPEST_INLINING or code.function in SHARED:
        return False
    if scope.is_generator and scope.has_try:
        return False
    if not _has_own_profile(code):
        return True
    if scope.is_generator and not code.is_library and _yields(code) > 2:
        return False
    is_small = scope.is_generator or (scope.weight <= INLINED_WEIGHT and code not in g.module.bulky)
    return is_small and code not in g.expanding and g.count < LARGE_FUNCTION


def _yields(code: Code) -> int:
    return sum(isinstance(each, ast.Yield | ast.YieldFrom) for each in ast.walk(code.scope.node))


def expand(
    g: Emitter,
    code: Code,
    closure: Value | None,
    values: Sequence[Value],
    context: Site,
    prepare: Callable[[Frame], None],
) -> Value:
    """Write a function's body in place."""
    frame = Frame(g, code, context, closure.frame if isinstance(closure, Closure) else None)
    prepare(frame)
    if closure and not isinstance(closure, Closure):
        _capture(frame, g.real(closure))

    def body() -> None:
        frame.enter(values)
        frame.execute(code.scope.body)

    g.expanding.append(code)
    frame.returns.run(Point(g.block, g.facts), body)
    g.expanding.pop()
    value = frame.returns.finish()
    frame.leave()
    return value


def _capture(frame: Frame, closure: Dynamic) -> None:
    g = frame.g
    for n, name in enumerate(frame.code.scope.captured):
        variable = Variable((frame.code, name), frame.context, volatile=True)
        frame.variables[name] = variable
        frame.share(variable, memory.load(g, memory.pointer(g, closure.bits, n * CELL)))


@materialise.register
def _closure(value: Closure, g: Emitter) -> Dynamic:
    variables = [value.frame.variable(name) for name in value.code.scope.captured]
    cells = [g.integer(value.frame.cell_address(each)) for each in variables if each]
    defaults = [value.defaults[name] for name in default_nodes(value.code)]
    address = memory.allocate_cells(g, [*cells, *defaults])
    for n, cell in enumerate(cells):
        memory.store(g, memory.pointer(g, address, n * CELL), g.real(cell).bits)
    return g.make(value.tag, address)


@materialise.register
def _generator(value: Unstarted, g: Emitter) -> Dynamic:
    made = _call_apart(g, value.code, value.closure, value.arguments, value.context)
    return g.make(value.tag, g.real(made).bits)


def _call_apart(
    g: Emitter, code: Code, closure: Value | None, values: Sequence[Value], context: Site
) -> Value:
    values = [closure, *values] if closure else values
    module, name = g.module, getattr(code.scope.node, "name", "inner")
    write = _write_generator if code.scope.is_generator else _write_function
    if g.optimising and not g.seen(context):
        return g.call_general(code, values)
    key, known = ((code, context), context) if g.optimising else (code, None)

    def job(symbol: str) -> None:
        try:
            write(module, symbol, code, known, len(values))
        except Rewrite:
            job(symbol)

    return g.call(module.function(key, name, job), values)


def _begin(g: Emitter, code: Code, context: Site | None) -> Site:
    """Set up what a function of its own needs, and give its context."""
    if not g.optimising and not code.is_library:
        g.line = g.register()
        g.declarations.append(f"{g.line} = alloca i64")
        place = g.unit.places.setdefault(code.place(code.scope.node.lineno), len(g.unit.places))
        g.do(f"store i64 {place}, ptr {g.line}")
    return context or _context(g, code)


def _run(
    g: Emitter, code: Code, context: Site, values: Sequence[Value], prepare: Callable[[Frame], None]
) -> Value:
    closure = values[0] if code.scope.parent else None
    return expand(g, code, closure, values[1:] if closure else values, context, prepare)


def _write_function(
    module: Module, symbol: str, code: Code, known: Site | None, count: int
) -> None:
    g = Emitter(module, symbol)
    context = _begin(g, code, known)
    g.record(NONE, context)
    checks = _stack_check(g)
    values = [argument(n) for n in range(count)]
    attempt(g, lambda: g.give(_run(g, code, context, values, lambda frame: None)))

    def close() -> None:
        checks(symbol in module.recursive)
        g.define(count, "noinline" if code.function in SHARED else "")

    module.closing.append(close)


def _stack_check(g: Emitter) -> Callable[[bool], None]:
    """Leave room for a check against endless recursion, and give what fills it in if need be."""
    before, g.block = g.block, g.new_block()
    after = g.block

    def finish(needed: bool) -> None:
        current, g.block = g.block, before
        if needed:
            g.poll()
            g.module.declare("ptr @llvm.frameaddress.p0(i32)")
            here = g.op(f"ptrtoint ptr {g.op('call ptr @llvm.frameaddress.p0(i32 0)')} to i64")
            limit = memory.load(g, g.header(layout.STACK_LIMIT), "fixed")
            g.require(g.compare("ugt", here, limit), layout.TOO_DEEP)
        g.jump(after)
        g.block = current

    return finish


def _write_generator(
    module: Module, symbol: str, code: Code, known: Site | None, count: int
) -> None:
    """Write the function that makes a generator, and the one that runs it to its next yield."""
    cells = _write_resume(module, f"{symbol}.resume", code, known, count)
    g = Emitter(module, symbol)
    g.record(NONE, known or _context(g, code))
    generator = g.make(g.tags.of_class(GeneratorType), memory.allocate(g, cells * CELL))
    words: list[Operand] = [g.op(f"ptrtoint ptr @{symbol}.resume to i64"), 0, "%site"]
    for n, word in enumerate(words):
        memory.store(g, memory.pointer(g, generator.bits, n * WORD), word)
    for n in range(count):
        memory.store_cell(
            g, memory.pointer(g, generator.bits, (ARGUMENTS_CELL + n) * CELL), argument(n)
        )
    g.give(generator)
    g.define(count)


def _write_resume(module: Module, symbol: str, code: Code, known: Site | None, count: int) -> int:
    g = Emitter(module, symbol)
    g.frame_cells = ARGUMENTS_CELL + count
    g.declarations.append("%frame = inttoptr i64 %bits0 to ptr")
    state = memory.second(g, "%frame")
    if not g.optimising:
        g.here = Site(memory.load(g, memory.pointer(g, "%bits0", CELL)), 0)
    context = _begin(g, code, known)
    _stack_check(g)(True)
    number = memory.load(g, state)
    memory.store(g, state, FINISHED)  # unless it yields
    start, resumptions = g.block, [g.new_block()]

    def suspend(value: Value) -> None:
        value = g.real(value)
        memory.store(g, state, len(resumptions))
        g.give(value)
        resumptions.append(g.new_block())
        g.block = resumptions[-1]

    def prepare(frame: Frame) -> None:
        frame.suspend = suspend

    def body() -> None:
        places = (memory.pointer(g, "%bits0", (ARGUMENTS_CELL + n) * CELL) for n in range(count))
        _run(g, code, context, [memory.load_cell(g, place) for place in places], prepare)

    ends, finished = Join(g), g.new_block()
    ends.run(Point(resumptions[0], {}), body)
    ends.run(Point(finished, {}), lambda: None)
    ends.finish()
    g.give(Constant(MISSING))
    g.block = start
    cases = " ".join(f"i64 {n}, label %{block.label}" for n, block in enumerate(resumptions))
    g.do(f"switch i64 {number}, label %{finished.label} [{cases}]")
    g.define(1)
    return g.frame_cells


def resume(g: Emitter, generator: Value) -> Value:
    """A generator's next item, or MISSING."""
    real = g.real(generator)
    g.require(memory.is_new(g, real), memory.CHANGES_CONSTANT)
    code = g.op(f"load ptr, ptr {memory.pointer(g, real.bits)}")
    return g.call(code, [real])
