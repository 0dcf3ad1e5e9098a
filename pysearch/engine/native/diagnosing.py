"""Turning Numba's pages of errors into a few lines about the user's own code."""

import linecache
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from numba import types
from numba.core import event
from numba.core.errors import NumbaError, UnsupportedBytecodeError

from ..errors import CompileError
from ..specialising import is_ours
from .translating import GENERATED, Translator

WHOLE = types.Integer | types.Boolean


def is_whole(kind: Any) -> bool:
    return isinstance(kind, WHOLE)


def is_number(kind: Any) -> bool:
    return isinstance(kind, WHOLE | types.Float)


def is_sequence(kind: Any) -> bool:
    return isinstance(kind, types.List | types.UniTuple | types.Array) and is_whole(kind.dtype)


def is_key(kind: Any) -> bool:
    return is_whole(kind) or (isinstance(kind, types.BaseTuple) and all(map(is_whole, kind)))


RETURNS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "turn": (is_whole, "0 or 1"),
    "moves": (is_sequence, "a list of integers"),
    "play": (lambda kind: isinstance(kind, types.NamedUniTuple), "a position"),
    "result": (is_number, "a number"),
    "estimate": (is_number, "a number"),
    "key": (is_key, "an integer or a tuple of integers"),
    "move_mask": (is_whole, "an integer"),
    "candidates": (is_whole, "an integer"),
    "priority": (is_number, "an integer"),
}


class Witness(event.Listener):  # type: ignore[misc]
    """Sees each function compile, and keeps the failures in the user's, the innermost first."""

    def __init__(self, translator: Translator, on_first: Callable[[], None]) -> None:
        self.functions = {function.py_func for function in translator.copies.values()}
        self.on_first, self.started = on_first, False
        self.failures: list[tuple[Any, BaseException]] = []

    def on_start(self, happening: Any) -> None:
        if not self.started:
            self.started = True
            self.on_first()

    def on_end(self, happening: Any) -> None:
        function = happening.data["dispatcher"].py_func
        _, error, _ = happening._exc_details or (None, None, None)
        generated = function.__code__.co_filename == GENERATED
        if error and function in self.functions and not (is_ours(function) or generated):
            self.failures.append((function, error))


@contextmanager
def explained(translator: Translator, on_compile: Callable[[], None]) -> Iterator[None]:
    """Compile within this. `on_compile` is called if the cache does not have the code."""
    witness = Witness(translator, on_compile)
    try:
        with event.install_listener("numba:compile", witness):
            yield
    except Exception as error:
        if witness.failures:
            function, cause = witness.failures[0]
            line = getattr(getattr(cause, "loc", None), "line", None) or line_in(str(cause))
            raise CompileError(at_line(function, line, reason(cause))) from None
        if isinstance(error, NumbaError | UnsupportedBytecodeError):
            problem = next(wrong_returns(translator), None)
            name = translator.game.__name__
            raise CompileError(problem or f"{name} cannot be compiled: {reason(error)}") from None
        raise


def wrong_returns(translator: Translator) -> Iterator[str]:
    """The methods that compile, but give the engine something that it cannot use."""
    for name, (is_right, wanted) in RETURNS.items():
        method = getattr(translator.game, name, None)
        if method in translator.copies:
            for signature in translator.copies[method].nopython_signatures:
                if not is_right(kind := signature.return_type):
                    yield at_line(method, None, f"it must always return {wanted}, not {kind}")


def at_line(function: Any, line: int | None, problem: str) -> str:
    code = function.__code__
    line = line or code.co_firstlineno
    text = linecache.getline(code.co_filename, line).strip()
    place = f"{code.co_filename}:{line}: {code.co_name}() cannot be compiled: {problem}"
    return f"{place}\n    {text}" if text else place


def line_in(message: str) -> int | None:
    found = re.search(r"Raised from .*line (\d+)|Raised from .*\(.*:(\d+)\)", message)
    return int(found[1] or found[2]) if found else None


def reason(error: BaseException) -> str:
    """The sentence of Numba's that says what is wrong."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    if call := re.search(
        r"No implementation of function .*\n\s*>>> (.*)", text.replace("\n \n", "\n")
    ):
        return f"machine code has no {call[1]}"
    if name := re.search(r"Untyped global name '(.*?)'.*?(<class '(.*?)'>)?$", text, re.MULTILINE):
        return f"machine code cannot use {name[1]}" + (f", a {name[3]}" if name[3] else "")
    lines = [
        line for line in text.splitlines() if line.strip() and not line.startswith("Failed in")
    ]
    return lines[0].partition(" Raised from")[0][:200] if lines else type(error).__name__
