"""The table of standard operators, which the library and the macros fill in.

A Lisp name reaches Python only through this table.
"""

from collections.abc import Callable
from importlib import import_module
from inspect import CO_VARARGS
from pathlib import Path
from types import FunctionType
from typing import NamedTuple

from lisp.common.runtime.calls import AnyFunction, Arity, Function, named, spread
from lisp.common.runtime.data import MISSING, Symbol, T, Value, is_keyword, keyword
from lisp.common.runtime.errors import ProgramError, unsupported
from lisp.common.runtime.packages import standard_names
from lisp.common.runtime.printer import brief


class Keywords(NamedTuple):
    """The Python function behind one with keywords. It takes every argument by position."""

    positional: Function
    optional: int  # how many arguments may come between the required ones and the keywords
    defaults: list[Value]  # of the arguments after the required ones
    slots: dict[Value, int]  # each keyword's index among those


class Operator(NamedTuple):
    """A Python function that takes Lisp arguments, after the environment if it asks for `env`."""

    function: Function
    takes_env: bool
    arity: Arity
    topic: str
    keywords: Keywords | None
    multivalued: bool  # it may return the values of `env.values`, or of a function that it calls


FUNCTIONS: dict[str, Operator] = {}
MACROS: dict[str, Operator] = {}
SPECIAL_FORMS: dict[str, Operator] = {}
OPEN_CODERS: dict[str, Operator] = {}

# Each name whose topic may not have been loaded yet, with the module that defines it.
TOPICS = {
    name: f"lisp.common.{module}"
    for paragraph in Path(__file__).with_name("topics.txt").read_text("ascii").split("\n\n")
    for module, *names in [paragraph.split()]
    for name in names
}


def standard_name(symbol: Value) -> str:
    """The name under which the tables would list a symbol. Internal names start with %."""
    if type(symbol) is not Symbol or symbol.package not in (None, "SYSTEM"):
        return ""
    return "" if symbol.name.startswith("%") and symbol.package is None else symbol.name


def find(table: dict[str, Operator], symbol: Value) -> Operator | None:
    name = standard_name(symbol)
    if not name:
        return None
    return _loaded(table, name) or (_loaded(table, f"%{name}") if symbol.package else None)


def _loaded(table: dict[str, Operator], name: str) -> Operator | None:
    listed = name[len("(SETF ") : -1] if name[0] == "(" else name
    if module := TOPICS.get(listed):
        import_module(module)
        TOPICS.pop(listed, None)
    return table.get(name)


def _register(
    table: dict[str, Operator], names: list[str], multivalued: bool = False, **fixed: Value
) -> Callable[[AnyFunction], AnyFunction]:
    def register(original: AnyFunction) -> AnyFunction:
        for name in names:
            table[name] = _operator(name, original, multivalued, fixed)
        return original

    return register


def _operator(name: str, original: Value, multivalued: bool, fixed: dict[str, Value]) -> Operator:
    shape = original.__code__
    takes_env = shape.co_varnames[:1] in (("env",), ("scope",)) and shape.co_argcount > 0
    count, defaults = shape.co_argcount - takes_env, [*(original.__defaults__ or ())]
    least, keys = count - len(defaults), original.__kwdefaults__ or {}
    arity = Arity(least, None if shape.co_flags & CO_VARARGS or keys else count)
    slots = {
        keyword(key.upper().replace("_", "-")): len(defaults) + index
        for index, key in enumerate(keys)
        if key not in fixed
    }
    defaults += (keys | fixed).values()
    if keys:  # a call by position is the faster
        shape = shape.replace(co_argcount=shape.co_argcount + len(keys), co_kwonlyargcount=0)
    copy = FunctionType(shape, original.__globals__, None, (*defaults,), original.__closure__)
    keywords = Keywords(copy, count - least, defaults, slots) if keys else None
    function = _with_keywords(name, keywords, takes_env) if keywords else copy
    topic = original.__module__.removeprefix("lisp.common.")
    return Operator(named(name, function), takes_env, arity, topic, keywords, multivalued)


def _with_keywords(name: str, keywords: Keywords, hidden: int) -> Function:
    """The function that Lisp calls. Its first `hidden` arguments are not from Lisp."""
    positional, optional, defaults, slots = keywords
    required = positional.__code__.co_argcount - len(defaults)
    count = required + optional

    def call(*arguments: Value) -> Value:
        given = len(arguments)
        if given < required:
            raise Arity(required - hidden, None).error(name, given - hidden)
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


def function(
    names: str, multivalued: bool = False, **fixed: Value
) -> Callable[[AnyFunction], AnyFunction]:
    """Define a Lisp function under each of these names. Lisp cannot give the `fixed` keywords."""
    return _register(FUNCTIONS, names.split(), multivalued, **fixed)


def setter(names: str) -> Callable[[AnyFunction], AnyFunction]:
    """Define what SETF does to a call of these functions. It takes the new value first."""
    return _register(FUNCTIONS, [f"(SETF {name})" for name in names.split()])


def macro(names: str) -> Callable[[AnyFunction], AnyFunction]:
    """Define a macro. It takes the parts of a form and returns a sketch for `data.code`."""
    return _register(MACROS, names.split())


def open_coder(names: str) -> Callable[[AnyFunction], AnyFunction]:
    """Define a faster way to write a call of a function. It is a macro that may return MISSING."""
    return _register(OPEN_CODERS, names.split())


def special_form(names: str) -> Callable[[AnyFunction], AnyFunction]:
    """Define a special form. It takes a scope and the parts of a form, and returns a node."""
    return _register(SPECIAL_FORMS, names.split())


def given(value: Value, default: Value) -> Value:
    return default if value is MISSING else value


def is_lacking(symbol: Symbol) -> bool:
    """Is this a name that CLISP knows and pysearch does not?"""
    is_known = symbol.package is None and symbol is not T and symbol.name in standard_names()
    return (is_known or symbol.package == "SYSTEM") and not is_standard(symbol)


def is_standard(symbol: Symbol) -> bool:
    return bool(find(FUNCTIONS, symbol) or find(MACROS, symbol) or find(SPECIAL_FORMS, symbol))


def operator_names() -> dict[str, list[str]]:
    """What a program can use, by topic."""
    for module in {*TOPICS.values()}:
        import_module(module)
    topics: dict[str, list[str]] = {}
    for name, operator in (SPECIAL_FORMS | MACROS | FUNCTIONS).items():
        if name[0] not in "%(":
            topic = "macros" if name in MACROS else operator.topic.split(".")[1].replace("_", " ")
            topics.setdefault(topic, []).append(name)
    return {topic: sorted(names) for topic, names in sorted(topics.items())}
