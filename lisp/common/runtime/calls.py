"""Calling functions.

A call from Python code to Python code uses none of the C stack, which is small and cannot grow.
That is what lets recursion go deep, so nothing that calls a Lisp function may do it from C: not
through `f(*arguments)`, `map`, `sorted` or a generator.
"""

from collections.abc import Callable, Sequence
from inspect import CO_VARARGS
from types import FunctionType, MethodType
from typing import NamedTuple, TypeAlias, TypeVar

from lisp.common.runtime.data import Value
from lisp.common.runtime.errors import ProgramError

Function: TypeAlias = Callable[..., Value]
AnyFunction = TypeVar("AnyFunction", bound=Function)

LONGEST_CALL = 30  # arguments; Python makes any longer call through C
_C_STACK_CALLS = 500
_on_the_c_stack: list[object] = []
_SPREADERS: dict[int, Function] = {}


class Arity(NamedTuple):
    """How many arguments a function takes."""

    least: int
    most: int | None

    def accepts(self, count: int) -> bool:
        return self.least <= count and (self.most is None or count <= self.most)

    def error(self, name: str, given: int) -> ProgramError:
        least, most = self
        wanted = f"at least {least}" if most is None else f"{least} to {most}"
        wanted = str(least) if least == most else wanted
        noun = "argument" if (least if most is None else most) == 1 else "arguments"
        message = f"{name} takes {wanted} {noun}, but was given {given}"
        return ProgramError(message, kind="PROGRAM-ERROR")


def arity(f: FunctionType | MethodType) -> Arity:
    """A method's first argument is the environment, which Lisp does not pass."""
    plain: Value = f.__func__ if isinstance(f, MethodType) else f
    count = plain.__code__.co_argcount - (plain is not f)
    is_open = plain.__code__.co_flags & CO_VARARGS
    return Arity(count - len(plain.__defaults__ or ()), None if is_open else count)


def named(name: str, f: AnyFunction) -> AnyFunction:
    """Give a function the name under which Lisp prints it."""
    f.__qualname__ = name
    return f


def spread(f: Function, a: Sequence[Value]) -> Value:
    """`f(*a)`, off the C stack for all but the longest argument lists."""
    n = len(a)
    if n < 4:
        return f(a[0], a[1]) if n == 2 else f(a[0]) if n == 1 else f(a[0], a[1], a[2]) if n else f()
    if n > LONGEST_CALL:
        return _call_through_c(f, a)
    if n not in _SPREADERS:
        _SPREADERS[n] = eval(f"lambda f, a: f({', '.join([f'a[{i}]' for i in range(n)])})")
    return _SPREADERS[n](f, a)


def _call_through_c(f: Value, a: Sequence[Value]) -> Value:
    if not arity(f).accepts(len(a)):
        raise arity(f).error(f.__qualname__, len(a))
    _on_the_c_stack.append(f)
    try:
        if len(_on_the_c_stack) > _C_STACK_CALLS:
            raise RecursionError
        return f(*a)
    finally:
        _on_the_c_stack.pop()


class Throw(BaseException):
    """On its way to the CATCH that made this `catcher`: a list that holds the tag."""

    def __init__(self, catcher: list[Value], results: Sequence[Value]) -> None:
        self.catcher, self.results = catcher, results
