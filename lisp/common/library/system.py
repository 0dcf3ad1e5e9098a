"""Failed checks, time, tracing and quitting."""

import time

from lisp.common.compiler.special_forms import function_name
from lisp.common.library.arithmetic import number
from lisp.common.library.output import out, shown
from lisp.common.runtime.calls import named
from lisp.common.runtime.data import (
    QUOTE,
    Value,
    WrongType,
    from_items,
    intern,
    items,
)
from lisp.common.runtime.errors import ProgramError, Quit
from lisp.common.runtime.operators import function
from lisp.common.runtime.printer import brief
from lisp.common.runtime.world import World

SECONDS_FROM_1900_TO_1970 = 2_208_988_800


@function("%ASSERTION-FAILED")
def assertion_failed(test: Value, *compared: Value) -> Value:
    sides = f": it compared {' with '.join(map(brief, compared))}" if compared else ""
    raise ProgramError(f"the assertion {brief(test)} failed{sides}")


@function("%WRONG-TYPE")
def wrong_type(value: Value, kind: Value) -> Value:
    raise WrongType(value, f"of type {brief(kind)}")


@function("SLEEP")
def sleep(env: World, seconds: Value) -> Value:
    if number(seconds) < 0:
        raise WrongType(seconds, "a length of time")
    env.output.flush()
    env.sleep(float(seconds))
    return None


function("GET-INTERNAL-REAL-TIME")(lambda: time.time_ns() // 1000)
function("GET-INTERNAL-RUN-TIME")(lambda: time.process_time_ns() // 1000)
function("GET-UNIVERSAL-TIME")(lambda: int(time.time()) + SECONDS_FROM_1900_TO_1970)


def _report(env: World, text: str, variable: str = "*TRACE-OUTPUT*") -> None:
    stream = out(env, variable=variable)
    stream.fresh_line()
    stream.write(text)
    stream.owes_newline = True


@function("%TIMED", multivalued=True)
def timed(env: World, thunk: Value) -> Value:
    real, run = time.perf_counter(), time.process_time()
    results = env.receive(env.function(thunk))
    real, run = time.perf_counter() - real, time.process_time() - run
    _report(env, f"Real time: {real:.6f} sec.\nRun time: {run:.6f} sec.")
    return env.values(*results)


def _traced(env: World, name: Value) -> Value:
    original = env.function(name)

    def call(*arguments: Value) -> Value:
        calls = env.table("traced calls")
        calls[level := len(calls) + 1] = name
        label = f"{' ' * level * (env.value(intern('*TRACE-INDENT*')) is not None)}{level}. Trace: "
        try:
            form = from_items([name, *[from_items([QUOTE, value]) for value in arguments]])
            _report(env, label + shown(env, form))
            results = env.receive(original, arguments)
            printed = ", ".join([shown(env, result) for result in results])
            _report(env, f"{label}{brief(name)} ==> {printed}")
        finally:
            del calls[level]
        return env.values(*results)

    named(brief(name), call)
    env.table("traced")[name] = original, call
    return call


@function("%START-TRACING")
def trace(env: World, names: Value) -> Value:
    if names:
        untrace(env, names)
    for name in map(function_name, items(names)):
        env.define(name, _traced(env, name))
        _report(env, f";; Tracing function {brief(name)}.", "*STANDARD-OUTPUT*")
    return names or from_items([*reversed(env.table("traced"))])


@function("%STOP-TRACING")
def untrace(env: World, names: Value) -> Value:
    traced = env.table("traced")
    wanted = dict.fromkeys(map(function_name, items(names) or reversed(traced)))
    stopped = [name for name in wanted if name in traced]
    for name in stopped:
        original, call = traced[name]
        if env.globals.get(env.link(name)) is call:  # it has not been defined again since
            env.define(name, original)
        del traced[name]
    return from_items(stopped)


@function("QUIT EXIT BYE")
def quit_(status: Value = None) -> Value:
    raise Quit(status if type(status) is int else int(status is not None))
