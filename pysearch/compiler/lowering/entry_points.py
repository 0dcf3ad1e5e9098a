"""The functions that C calls: an entry's body in each build, and the wrapper that chooses."""

from collections.abc import Callable
from functools import partial

from ..codegen import memory
from ..codegen.control import Site, attempt
from ..codegen.emitter import Emitter
from ..codegen.ir import LIKELY, PAIR, Operand
from ..codegen.module import Module
from ..codegen.values import Constant, Value
from ..entries import Entry, Kind
from ..runtime import boundary, encoding, layout
from . import objects
from .arguments import Arguments
from .frames import Rewrite
from .functions import call_helper, started

RESULTS: dict[Kind, Callable[..., object]] = {
    Kind.VALUE: boundary.as_value,
    Kind.INT: boundary.as_int,
    Kind.BOOL: boundary.as_bool,
    Kind.FLOAT: boundary.as_float,
    Kind.LIST: boundary.as_list,
    Kind.FLOATS: boundary.as_floats,
    Kind.KEY: encoding.key,
    Kind.CODE: encoding.code,
}
SCALARS = Kind.INT, Kind.BOOL, Kind.FLOAT, Kind.CODE
TABLES = "targets", "retries", "profile"  # which Python allocates, and links the general build to
PARAMETERS = "ptr %arena, i64 %a, i64 %b, i64 %c"


def write_entry(module: Module, number: int, entry: Entry) -> None:
    """Define `body<number>`, and `run<number>` around it, with a letter for the build."""
    letter = "o" if module.optimising else "g"
    while True:
        try:
            _write_body(module, f"{letter}body{number}", number, entry)
            break
        except Rewrite:
            pass
    _write_wrapper(module, letter, number, entry)
    if not module.optimising:
        _write_switches(module, number)


def _write_body(module: Module, symbol: str, number: int, entry: Entry) -> None:
    g = Emitter(module, symbol)
    g.here = Site(None, g.unit.site(("entry", number)))

    def argument(kind: Kind, word: str) -> Value:
        value = g.integer(word)
        return (
            g.observe(call_helper(g, boundary.from_handle, value)) if kind is Kind.VALUE else value
        )

    def body() -> None:
        words = zip(entry.arguments, ("%a", "%b", "%c"), strict=False)
        values = [g.at(word, partial(argument, kind, word)) for kind, word in words]
        call = partial(objects.call, g, Constant(entry.function), Arguments(values))
        result = started(g, g.at("call", lambda: g.observe(call())))
        convert = boundary.as_int if entry.function is encoding.pack else RESULTS[entry.result]
        word = g.at("result", lambda: call_helper(g, convert, result))
        if entry.mutates:
            memory.store(g, g.header(layout.LOG_TOP), memory.load(g, g.header(layout.LOG_START)))
        else:
            # LLVM has been told that the write barrier changes nothing, so it must not guess this.
            top = g.op(f"load volatile i64, ptr {g.header(layout.LOG_TOP)}")
            start = memory.load(g, g.header(layout.LOG_START))
            seen = g.sample("logged", g.integer(g.op(f"sub i64 {top}, {start}")))
            is_clean = g.compare("eq", top, start)
            if seen and seen.most == 0:
                g.require(is_clean)
                is_clean = True
            values.insert(0, Constant(entry.result is not Kind.VALUE))
            restore = partial(g.at, "restore", partial(call_helper, g, boundary.restore, *values))
            g.choose(is_clean, lambda: None, restore, LIKELY)
        g.give(g.integer(g.real(word).bits))

    attempt(g, body)
    module.definitions[symbol] = g.text(f"{PAIR} @{symbol}({PARAMETERS}) nounwind")


def _write_wrapper(module: Module, letter: str, number: int, entry: Entry) -> None:
    g = Emitter(module, f"{letter}run{number}")

    def read(word: int) -> str:
        return memory.load(g, g.header(word))

    def write(word: int, value: Operand) -> None:
        memory.store(g, g.header(word), value)

    trapped = g.op(f"load volatile i64, ptr {g.header(layout.TRAP)}")
    healthy, sticky = g.fork(g.compare("eq", trapped, 0), LIKELY)
    g.resume(sticky)
    g.do("ret i64 0")
    g.resume(healthy)
    top = read(layout.TOP)
    # What is being stored counts as new, even among the constants.
    floor = read(layout.START) if entry.function is boundary.finish_storing else top
    write(layout.FLOOR, floor)
    write(layout.SPAN, g.op(f"sub i64 {read(layout.END)}, {floor}"))
    module.declare("ptr @llvm.frameaddress.p0(i32)")
    stack = g.op(f"ptrtoint ptr {g.op('call ptr @llvm.frameaddress.p0(i32 0)')} to i64")
    write(layout.STACK_LIMIT, g.add(stack, -layout.STACK_BYTES))
    pair = g.op(f"call {PAIR} @{letter}body{number}({PARAMETERS})")
    succeeded = g.compare("ne", g.op(f"extractvalue {PAIR} {pair}, 0"), layout.FAILED)
    success, failure = g.fork(succeeded, LIKELY)
    g.resume(success)
    if entry.result in SCALARS and not entry.mutates:
        write(layout.TOP, top)
    g.do(f"ret i64 {g.op(f'extractvalue {PAIR} {pair}, 1')}")
    g.resume(failure)
    if module.optimising:  # with no call but this last, a small entry has no registers to save
        module.imports.add(f"recover{number}")
        module.declare(f"i64 @recover{number}({PARAMETERS}) cold nounwind")
        words = [*("%a", "%b", "%c")[: len(entry.arguments)], "poison", "poison", "poison"][:3]
        arguments = ", ".join(f"i64 {word}" for word in words)
        g.do(f"ret i64 {g.op(f'call i64 @recover{number}(ptr %arena, {arguments})')}")
    else:
        g.do("call void @roll_back(ptr %arena)")
        is_full = g.compare("eq", read(layout.REASON), layout.ARENA_FULL)
        trap = g.select(is_full, layout.FULL, layout.GAVE_UP)
        g.op(f"cmpxchg ptr {g.header(layout.TRAP)}, i64 0, i64 {trap} monotonic monotonic")
        g.do("ret i64 0")
    module.definitions[g.symbol] = g.text(f"i64 @{g.symbol}({PARAMETERS}) nounwind")


def _write_switches(module: Module, number: int) -> None:
    """`entry` jumps to the best build so far. `recover` undoes a call whose guard has failed, and
    `retry` makes a call in the general build and records it."""
    module.definitions["tables"] = "".join(f"@{name} = external global i64\n" for name in TABLES)
    module.definitions[f"entry{number}"] = f"""
define i64 @entry{number}({PARAMETERS}) nounwind {{
  %target = load ptr, ptr getelementptr (ptr, ptr @targets, i64 {number})
  %result = musttail call i64 %target({PARAMETERS})
  ret i64 %result
}}

define i64 @recover{number}({PARAMETERS}) nounwind {{
  call void @roll_back(ptr %arena)
  %floor.at = getelementptr i64, ptr %arena, i64 {layout.FLOOR}
  %floor = load i64, ptr %floor.at
  store i64 %floor, ptr %arena
  %result = call i64 @retry{number}({PARAMETERS})
  ret i64 %result
}}

define i64 @retry{number}({PARAMETERS}) nounwind {{
  %count = atomicrmw add ptr getelementptr (i64, ptr @retries, i64 {number}), i64 1 monotonic
  %recording = getelementptr i64, ptr %arena, i64 {layout.RECORDING}
  store ptr @profile, ptr %recording
  %result = call i64 @grun{number}({PARAMETERS})
  store ptr null, ptr %recording
  %unrecorded = getelementptr i64, ptr %arena, i64 {layout.UNRECORDED}
  store i64 0, ptr %unrecorded
  ret i64 %result
}}
"""
