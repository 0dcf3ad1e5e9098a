"""Errors, time, tracing, loading and quitting."""

import time
from typing import TYPE_CHECKING

from lisp.common.calls import receive, spread, transparent, values
from lisp.common.data import QUOTE, String, T, Value, WrongType, from_items, items, text_of
from lisp.common.errors import ProgramError, Quit, unsupported
from lisp.common.files import is_document
from lisp.common.library.arithmetic import number
from lisp.common.library.formatting import formatted
from lisp.common.library.output import out, shown
from lisp.common.library.symbols import USER_PACKAGES
from lisp.common.operators import function, qualified
from lisp.common.printer import brief
from lisp.common.special_forms import function_name
from lisp.reader.source import printable

if TYPE_CHECKING:
    from lisp.common.environment import Environment

_SECONDS_FROM_1900_TO_1970 = 2_208_988_800


def _message(env: "Environment", control: Value, arguments: tuple[Value, ...]) -> str:
    if type(control) is not String:
        raise unsupported(f"the condition {brief(control)}")
    return "\n".join(map(printable, formatted(env, control, arguments).splitlines()))


@function("ERROR")
def error(env: "Environment", control: Value, *arguments: Value) -> Value:
    raise ProgramError(_message(env, control, arguments))


@function("WARN")
def warn(env: "Environment", control: Value, *arguments: Value) -> Value:
    stream = out(env, variable="*ERROR-OUTPUT*")
    env.output.flush()
    stream.fresh_line()
    stream.write(f"WARNING: {_message(env, control, arguments)}\n")
    return None


@function("%ASSERTION-FAILED")
def assertion_failed(test: Value, *compared: Value) -> Value:
    sides = f": it compared {' with '.join(map(brief, compared))}" if compared else ""
    raise ProgramError(f"the assertion {brief(test)} failed{sides}")


@function("%WRONG-TYPE")
def wrong_type(value: Value, kind: Value) -> Value:
    raise WrongType(value, f"of type {brief(kind)}")


@function("SLEEP")
def sleep(env: "Environment", seconds: Value) -> Value:
    if number(seconds) < 0:
        raise WrongType(seconds, "a length of time")
    env.output.flush()
    env.sleep(float(seconds))
    return None


function("GET-INTERNAL-REAL-TIME")(lambda: time.time_ns() // 1000)
function("GET-INTERNAL-RUN-TIME")(lambda: time.process_time_ns() // 1000)
function("GET-UNIVERSAL-TIME")(lambda: int(time.time()) + _SECONDS_FROM_1900_TO_1970)


def _report(env: "Environment", text: str, variable: str = "*TRACE-OUTPUT*") -> None:
    stream = out(env, variable=variable)
    stream.fresh_line()
    stream.write(text)
    stream.owes_newline = True


@function("%TIMED")
def timed(env: "Environment", thunk: Value) -> Value:
    real, run = time.perf_counter(), time.process_time()
    results = receive(thunk)
    real, run = time.perf_counter() - real, time.process_time() - run
    _report(env, f"Real time: {real:.6f} sec.\nRun time: {run:.6f} sec.")
    return values(*results)


def _traced(env: "Environment", name: Value) -> Value:
    original = env.function(name)

    def call(*arguments: Value) -> Value:
        env.trace_level += 1
        label = f"{env.trace_level}. Trace: "
        try:
            form = from_items([name, *[from_items([QUOTE, value]) for value in arguments]])
            _report(env, label + shown(env, form))
            results = receive(transparent(lambda: spread(original, arguments)))
            printed = ", ".join([shown(env, result) for result in results])
            _report(env, f"{label}{brief(name)} ==> {printed}")
        finally:
            env.trace_level -= 1
        return values(*results)

    call.__qualname__ = qualified(brief(name), 0, None)
    env.traced[name] = original, call
    return call


@function("%START-TRACING")
def trace(env: "Environment", names: Value) -> Value:
    if names:
        untrace(env, names)
    for name in map(function_name, items(names)):
        env.define(name, _traced(env, name))
        _report(env, f";; Tracing function {brief(name)}.", "*STANDARD-OUTPUT*")
    return names or from_items([*env.traced])


@function("%STOP-TRACING")
def untrace(env: "Environment", names: Value) -> Value:
    stopped = [
        name for name in map(function_name, items(names) or env.traced) if name in env.traced
    ]
    for name in stopped:
        original, call = env.traced.pop(name)
        if env.globals.get(env.link(name)) is call:  # it has not been defined again since
            env.define(name, original)
    return from_items(stopped)


@function("LOAD")
def load(
    env: "Environment",
    name: Value,
    *,
    if_does_not_exist: Value = T,
    verbose: Value = None,
    compiling: Value = None,
) -> Value:
    source = env.find and env.find(text_of(name), env.loading[-1] if env.loading else None)
    if source:
        env.load(source, is_document(source.name))
    elif if_does_not_exist is not None:
        why = "there is no such file here" if env.find else "loading files is turned off here"
        raise ProgramError(f"LOAD: cannot load {brief(name)}: {why}")
    return T if source else None


@function("%ENTER-PACKAGE")
def in_package(name: Value) -> Value:
    if text_of(name).upper() not in USER_PACKAGES:
        raise unsupported(f"a package of one's own, such as {brief(name)},")
    return T


@function("QUIT EXIT BYE")
def quit_(status: Value = None) -> Value:
    raise Quit(status if type(status) is int else int(status is not None))
