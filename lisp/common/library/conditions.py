"""Signalling errors and warnings, and handling them."""

from collections.abc import Sequence

from lisp.common.compiler.backtrace import in_lisps_terms
from lisp.common.compiler.errors import FAULTS
from lisp.common.compiler.image import Image
from lisp.common.library.classes import ancestors, find_class
from lisp.common.library.formatting import formatted
from lisp.common.library.lists import getf
from lisp.common.library.objects import Instance, make_instance
from lisp.common.library.output import out, shown
from lisp.common.library.types import typep
from lisp.common.runtime.data import (
    String,
    Symbol,
    T,
    Value,
    WrongType,
    from_items,
    intern,
    items,
    keyword,
)
from lisp.common.runtime.errors import AccessError, DepthError, ProgramError, UnsupportedError
from lisp.common.runtime.operators import function
from lisp.common.runtime.world import World
from lisp.errors import ReadError
from lisp.reader.source import printable

_ERROR, _WARNING, _CONDITION = map(intern, ("SIMPLE-ERROR", "SIMPLE-WARNING", "SIMPLE-CONDITION"))
_CONTROL, _ARGUMENTS = keyword("FORMAT-CONTROL"), keyword("FORMAT-ARGUMENTS")


def _condition(env: World, datum: Value, arguments: Sequence[Value], usual: Symbol) -> Instance:
    """The condition that the arguments of ERROR stand for."""
    if type(datum) is Instance:
        return datum
    if type(datum) is String:
        return _standard(env, usual, formatted(env, datum, arguments))
    if intern("CONDITION") not in ancestors(env, find_class(env, datum).name):
        raise WrongType(datum, "a type of condition")
    options = from_items(arguments)
    if control := getf(options, _CONTROL):
        return _standard(env, datum, formatted(env, control, items(getf(options, _ARGUMENTS))))
    is_own = find_class(env, datum).origin == "STANDARD"
    made: Instance = make_instance(env, datum, *(arguments if is_own else ()))
    return made


def _standard(env: World, kind: Symbol, message: str) -> Instance:
    condition = Instance(find_class(env, kind))
    condition.message = message
    return condition


def _raised(env: World, condition: Instance) -> ProgramError:
    lines = shown(env, condition, escape=False).splitlines()
    error = ProgramError("\n".join(map(printable, lines)))
    error.condition = condition
    return error


def _signal(env: World, condition: Instance) -> None:
    """Leave for a HANDLER-CASE, if there is one that wants this condition."""
    for kinds in [*env.table("handlers").values()]:
        if T in [typep(env, condition, kind) for kind in kinds]:
            raise _raised(env, condition)


function("MAKE-CONDITION")(lambda env, kind, *initargs: _condition(env, kind, initargs, _ERROR))


@function("ERROR")
def error(env: World, datum: Value, *arguments: Value) -> Value:
    raise _raised(env, _condition(env, datum, arguments, _ERROR))


@function("SIGNAL")
def signal(env: World, datum: Value, *arguments: Value) -> Value:
    _signal(env, _condition(env, datum, arguments, _CONDITION))
    return None


@function("WARN")
def warn(env: World, datum: Value, *arguments: Value) -> Value:
    _signal(env, condition := _condition(env, datum, arguments, _WARNING))
    stream = out(env, variable="*ERROR-OUTPUT*")
    env.output.flush()
    stream.fresh_line()
    stream.write(f"WARNING: {_raised(env, condition).message}\n")
    return None


@function("CERROR")
def cerror(env: World, remedy: Value, datum: Value, *arguments: Value) -> Value:
    """With no handler it is a warning, as when CLISP runs a script."""
    return warn(env, _condition(env, datum, arguments, _ERROR))


@function("%TRY", multivalued=True)
def try_(env: Image, body: Value, kinds: Value, *handlers: Value) -> Value:
    """Call `body`, or if it fails, the handler for the first of `kinds` that the condition is of.

    No handler is given an error that comes from pysearch's own limits, and not from the program.
    """
    active = env.table("handlers")
    active[level := len(active)] = items(kinds)
    try:
        return env.call_last(env.function(body))
    except (*FAULTS, ReadError) as fault:
        if isinstance(fault, ReadError):
            found = ProgramError(fault.message, kind="READER-ERROR")
        else:
            found = in_lisps_terms(fault, env)
        if isinstance(found, UnsupportedError | DepthError | AccessError):
            raise
        condition = found.condition or _standard(env, intern(found.kind), found.message)
        pairs = zip(items(kinds), handlers, strict=False)
        fitting = [handler for kind, handler in pairs if typep(env, condition, kind)]
        if not fitting:
            raise
    finally:
        del active[level]
    return env.call_last(env.function(fitting[0]), [condition])
