"""Messages for a name with no meaning, which say what was probably meant."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from lisp.common.compiler.image import Image
from lisp.common.runtime import operators
from lisp.common.runtime.data import Symbol, Value, intern
from lisp.common.runtime.errors import ProgramError, unsupported
from lisp.common.runtime.operators import FUNCTIONS, MACROS, SPECIAL_FORMS, TOPICS
from lisp.common.runtime.printer import brief
from lisp.reader.layout import plain_typography

_FOREIGN = {"!=": "/=", "==": "=", "%": "MOD", "ELSE": "T", "TRUE": "T", "FALSE": "NIL"}


@lru_cache(maxsize=64)  # the grader meets one error hundreds of times
def _nearest(name: str, known: frozenset[str]) -> str:
    if (plain := plain_typography(name)) != name:
        return f"; it has a typeset mark from a PDF or a word processor, so type it as {plain}"
    if name in _FOREIGN:
        return f"; Lisp spells it {_FOREIGN[name]}"
    near = get_close_matches(name, [other for other in known if other[:1] != "%"], 1, 0.7)
    return f"; did you mean {near[0]}?" if near else ""


def undefined_function(symbol: Symbol, env: Image) -> ProgramError:
    name = brief(symbol)
    if symbol in env.macros or operators.is_standard(symbol):
        return ProgramError(f"{name} is a macro or a special form, not a function")
    if symbol.name.startswith("(SETF "):
        return ProgramError(f"a call of {symbol.name[6:-1]} is not a place that SETF can change")
    if operators.is_lacking(symbol):
        return unsupported(name)
    known = [*FUNCTIONS, *MACROS, *SPECIAL_FORMS, *TOPICS]
    known += [own.name for own in (*env.defined, *env.macros)]
    variables = {s.name for s in env.symbols.values()} | env.variable_names
    joined = [
        f"; is a space missing, as in ({start} {rest} ...)?"
        for start in sorted(known, key=len, reverse=True)
        if name.startswith(start) and (rest := name[len(start) :])
        if rest in variables or (not start[-1].isalpha() and start[0] != "%") or rest.isdigit()
    ]
    hint = (
        joined[0] if joined and name not in _FOREIGN else _nearest(name, frozenset(known) - {name})
    )
    if name in variables and name in env.variable_names:
        hint = "; it is a variable, so is there a ( too many, or a FUNCALL missing?"
    elsewhere = [own for own in (*env.defined, intern(symbol.name)) if own is not symbol]
    for other in elsewhere:
        if (
            other
            and other.name == symbol.name
            and (other in env.defined or operators.is_standard(other))
        ):
            hint = f"; did you mean {env.packages.prefix(other, env.package)}{other.name}?"
    message = f"the function {name} is not defined{hint}{env.absences.get(symbol, '')}"
    return ProgramError(message, kind="UNDEFINED-FUNCTION")


def unbound_variable(
    symbol: Symbol, env: Image, in_scope: Iterable[tuple[str, Value]] = ()
) -> ProgramError:
    name = brief(symbol)
    if symbol in env.defined or operators.is_standard(symbol):
        hint = f"; to call the function write ({name} ...), and to pass it #'{name}"
    elif operators.is_lacking(symbol) and (symbol.package or "-" in name or name[0] in "*+/"):
        return unsupported(name)
    else:
        others = {*env.assigned, *[other for kind, other in in_scope if kind == "variable"]}
        hint = _nearest(name, frozenset(s.name for s in others - {symbol} if s.package != "#"))
    return ProgramError(f"the variable {name} has no value{hint}", kind="UNBOUND-VARIABLE")
