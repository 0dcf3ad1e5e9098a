"""The table of standard operators, which the library and the macros fill in.

A Lisp name reaches Python only through this table.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import FunctionType, MethodType
from typing import Any, NamedTuple

from lisp.common.calls import Function, spread, transparent
from lisp.common.data import MISSING, Symbol, T, Value, is_keyword, keyword
from lisp.common.errors import ProgramError, unsupported
from lisp.common.printer import brief

_VARARGS = 0x04


class Keywords(NamedTuple):
    """The Python function behind one with keywords. It takes every argument by position."""

    positional: Callable[..., Value]
    optional: int  # how many arguments may come between the required ones and the keywords
    defaults: list[Value]  # of the arguments after the required ones
    slots: dict[Value, int]  # each keyword's index among those


@dataclass(frozen=True)
class Operator:
    """A Python function that takes Lisp arguments, after the environment if it asks for `env`."""

    function: Callable[..., Value]
    takes_env: bool
    least: int
    most: int | None
    topic: str
    keywords: Keywords | None

    def bound(self, env: Any) -> Callable[..., Value]:
        return MethodType(self.function, env) if self.takes_env else self.function

    def accepts(self, count: int) -> bool:
        return self.least <= count and (self.most is None or count <= self.most)


FUNCTIONS: dict[str, Operator] = {}
MACROS: dict[str, Operator] = {}
SPECIAL_FORMS: dict[str, Operator] = {}


def standard_name(symbol: Value) -> str:
    """The name under which the tables would list a symbol. Internal names start with %."""
    if type(symbol) is not Symbol or symbol.package not in (None, "SYSTEM", "EXT"):
        return ""
    return "" if symbol.name.startswith("%") and symbol.package is None else symbol.name


def find(table: dict[str, Operator], symbol: Value) -> Operator | None:
    name = standard_name(symbol)
    return (
        table.get(name) or (name and symbol.package == "SYSTEM" and table.get(f"%{name}")) or None
    )


def qualified(name: str, least: int, most: int | None, hidden: int = 0) -> str:
    """A `__qualname__`. Python puts it in its complaint about a call, for us to reword."""
    return f"{name} {least}/{'' if most is None else most}/{hidden:d}"


def wrong_count(name: str, given: int | None, least: int, most: int | None) -> ProgramError:
    wanted = f"at least {least}" if most is None else f"{least} to {most}"
    wanted = str(least) if least == most else wanted
    noun = "argument" if (least if most is None else most) == 1 else "arguments"
    return ProgramError(f"{name} takes {wanted} {noun}, but was given {given}")


def _register(
    table: dict[str, Operator], names: list[str], **fixed: Value
) -> Callable[[Function], Function]:
    def register(original: Function) -> Function:
        for name in names:
            table[name] = _operator(name, original, fixed)
        return original

    return register


def _operator(name: str, original: Any, fixed: dict[str, Value]) -> Operator:
    shape = original.__code__
    takes_env = shape.co_varnames[:1] in (("env",), ("scope",)) and shape.co_argcount > 0
    count, defaults = shape.co_argcount - takes_env, [*(original.__defaults__ or ())]
    least, keys = count - len(defaults), original.__kwdefaults__ or {}
    most = None if shape.co_flags & _VARARGS or keys else count
    slots = {
        keyword(key.upper().replace("_", "-")): len(defaults) + index
        for index, key in enumerate(keys)
        if key not in fixed
    }
    defaults += (keys | fixed).values()
    # A copy, since each of its names needs a `__qualname__`, and with no keyword-only parameters.
    flat = shape.replace(co_argcount=shape.co_argcount + len(keys), co_kwonlyargcount=0)
    copy = FunctionType(
        flat if keys else shape, original.__globals__, None, (*defaults,), original.__closure__
    )
    keywords = Keywords(copy, count - least, defaults, slots) if keys else None
    function = _with_keywords(name, keywords, takes_env) if keywords else copy
    function.__qualname__ = qualified(name, least, most, takes_env)
    topic = original.__module__.rpartition(".")[2]
    return Operator(function, takes_env, least, most, topic, keywords)


def _with_keywords(name: str, keywords: Keywords, hidden: int) -> Any:
    """The function that Lisp calls. Its first `hidden` arguments are not from Lisp."""
    positional, optional, defaults, slots = keywords
    required = positional.__code__.co_argcount - len(defaults)
    count = required + optional

    @transparent
    def call(*arguments: Value) -> Value:
        given = len(arguments)
        if given < required:
            raise wrong_count(name, given - hidden, required - hidden, None)
        if given <= count:
            return spread(positional, arguments)
        if (given - count) % 2:
            raise ProgramError(f"{name}: keyword arguments come in pairs, and one is left over")
        full = [*arguments[:count], *defaults[count - required :]]
        for at in range(given - 2, count - 1, -2):  # backwards, so that the first of a name wins
            if not is_keyword(key := arguments[at]) or key not in slots:
                raise _unknown_keyword(name, key, [known.name for known in slots])
            full[required + slots[key]] = arguments[at + 1]
        return spread(positional, full)

    return call


# Keywords that some standard function has in CLISP but lacks here.
_MISSING_KEYWORDS = """ALLOW-OTHER-KEYS ARRAY BASE CASE CIRCLE DISPLACED-INDEX-OFFSET DISPLACED-TO
    ELEMENT-TYPE END END1 END2 EXTERNAL-FORMAT FROM-END GENSYM KEY LENGTH LEVEL LINES MISER-WIDTH
    PRESERVE-WHITESPACE PRINT RADIX READABLY RIGHT-MARGIN START START1 START2 TEST-NOT WEAK"""


def _unknown_keyword(name: str, key: Value, known: list[str]) -> ProgramError:
    if is_keyword(key) and key.name in _MISSING_KEYWORDS.split():
        return unsupported(f"{name} with {brief(key)}")
    return ProgramError(f"{name}: {brief(key)} is not one of its keywords, :{' :'.join(known)}")


def function(names: str, **fixed: Value) -> Callable[[Function], Function]:
    """Define a Lisp function under each of these names. Lisp cannot give the `fixed` keywords."""
    return _register(FUNCTIONS, names.split(), **fixed)


def setter(names: str) -> Callable[[Function], Function]:
    """Define what SETF does to a call of these functions. It takes the new value first."""
    return _register(FUNCTIONS, [f"(SETF {name})" for name in names.split()])


def macro(names: str) -> Callable[[Function], Function]:
    """Define a macro. It takes the parts of a form and returns a sketch for `data.code`."""
    return _register(MACROS, names.split())


def special_form(names: str) -> Callable[[Function], Function]:
    """Define a special form. It takes a scope and the parts of a form, and returns a node."""
    return _register(SPECIAL_FORMS, names.split())


def given(value: Value, default: Value) -> Value:
    return default if value is MISSING else value


@cache
def standard_names() -> frozenset[str]:
    """Every function, macro and variable that CLISP exports from its packages CL and EXT."""
    text = Path(__file__).with_name("standard.txt").read_text(encoding="ascii")
    return frozenset(text.upper().split())


def is_lacking(symbol: Symbol) -> bool:
    """Is this a name that CLISP knows and pysearch does not?"""
    if symbol.package is None:
        return symbol is not T and symbol.name in standard_names() and not is_standard(symbol)
    return symbol.package not in ("KEYWORD", "#") and not is_standard(symbol)


def is_standard(symbol: Symbol) -> bool:
    return any(find(table, symbol) for table in (FUNCTIONS, MACROS, SPECIAL_FORMS))


def operator_names() -> dict[str, list[str]]:
    """What a program can use, by topic."""
    topics: dict[str, list[str]] = {}
    for name, operator in (SPECIAL_FORMS | MACROS | FUNCTIONS).items():
        if name[0] not in "%(":
            topic = "macros" if name in MACROS else operator.topic.replace("_", " ")
            topics.setdefault(topic, []).append(name)
    return {topic: sorted(names) for topic, names in topics.items()}
