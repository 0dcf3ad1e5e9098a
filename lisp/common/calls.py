"""Calling functions, returning several values, and leaving early.

A call from Python code to Python code uses none of the C stack, which is small and cannot grow.
That is what lets recursion go deep, so nothing that calls a Lisp function may do it from C: not
through `f(*arguments)`, `map`, `sorted` or a generator.
"""

import sys
from collections.abc import Callable, Sequence
from types import CodeType, FrameType
from typing import Any, TypeVar

from lisp.common.data import MISSING, Value

Function = TypeVar("Function", bound=Callable[..., Any])

SITES = "#sites"  # marks the globals of compiled code
_TRANSPARENT: set[int] = set()
_LONGEST_CALL = 30  # arguments; Python makes any longer call through C
_C_STACK_CALLS = 500
_on_the_c_stack: list[object] = []


def transparent(function: Function) -> Function:
    """Mark a function that returns all the values of whichever function it calls."""
    _TRANSPARENT.add(id(function.__code__))
    return function


@transparent
def spread(f: Callable[..., Value], a: Sequence[Value]) -> Value:
    """`f(*a)`, off the C stack for all but the longest argument lists."""
    n = len(a)
    if n < 3:
        return f(a[0], a[1]) if n == 2 else f(a[0]) if n else f()
    if n > _LONGEST_CALL:
        _on_the_c_stack.append(f)
        try:
            if len(_on_the_c_stack) > _C_STACK_CALLS:
                raise RecursionError
            return f(*a)
        finally:
            _on_the_c_stack.pop()
    if n not in _SPREADERS:
        arguments = ", ".join([f"a[{i}]" for i in range(n)])
        _SPREADERS[n] = transparent(eval(f"lambda f, a: f({arguments})"))
    return _SPREADERS[n](f, a)


_SPREADERS: dict[int, Callable[..., Value]] = {}


def receive(function: Callable[[], Value]) -> Sequence[Value]:
    """All the values that a function returns."""
    mailbox: list[Sequence[Value]] = []
    first = function()
    if mailbox and (mailbox[-1] or [None])[0] is first:
        return mailbox[-1]
    return (first,)


_RECEIVE: CodeType = receive.__code__


def values(*all_values: Value) -> Value:
    """Return the first value, and post them all to a `receive` that only tail calls lead back to.

    So a function with one value pays nothing for those with more. Compiled code has odd line
    numbers for its tail calls. The caller must return what this returns.
    """
    frame: FrameType | None = sys._getframe(2)
    while frame is not None:
        if SITES in frame.f_globals:
            if not frame.f_lineno & 1:
                break
        elif id(frame.f_code) not in _TRANSPARENT:
            if frame.f_code is _RECEIVE:
                frame.f_locals["mailbox"].append(all_values)
            break
        frame = frame.f_back
    return all_values[0] if all_values else None


def clean_up(cleanup: Callable[[], Value]) -> None:
    """Run an UNWIND-PROTECT's cleanup. If that leaves early, the values on their way are void."""
    try:
        cleanup()
    except BaseException:
        values(MISSING)
        raise


class Throw(BaseException):
    """On its way to the CATCH that made this `catcher`: a list that holds the tag."""

    def __init__(self, catcher: list[Value], results: Sequence[Value]) -> None:
        self.catcher, self.results = catcher, results


def caught(throw: Throw, catcher: list[Value]) -> Value:
    if throw.catcher is not catcher:
        raise throw
    return values(*throw.results)
