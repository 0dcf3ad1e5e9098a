"""Whatever went wrong, in Lisp's terms: what, where, and the calls that led there."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache
from itertools import groupby
from types import FrameType
from typing import TYPE_CHECKING, Any, NamedTuple

from lisp.common import operators
from lisp.common.calls import SITES
from lisp.common.data import MISSING, Symbol, Value, WrongType
from lisp.common.errors import DepthError, ProgramError, unsupported
from lisp.common.evaluation import interpret
from lisp.common.finishing import Replay
from lisp.common.generation import original
from lisp.common.nodes import Site
from lisp.common.operators import FUNCTIONS, MACROS, SPECIAL_FORMS
from lisp.common.printer import brief
from lisp.errors import Error
from lisp.reader.layout import plain_typography
from lisp.reader.source import Place

if TYPE_CHECKING:
    from lisp.common.world import World

# What compiled code and the library can raise. Anything else is the embedding's, and passes.
FAULTS = (
    ProgramError,
    WrongType,
    TypeError,
    NameError,
    AttributeError,
    IndexError,
    ArithmeticError,
    RecursionError,
)
_FOREIGN = {"!=": "/=", "==": "=", "%": "MOD", "ELSE": "T", "TRUE": "T", "FALSE": "NIL"}
_SHOWN = 8
_CALL = re.compile(r"(.*) (\d+)/(\d*)/(\d)\(\) (?:missing (\d+)|takes .* but (\d+))", re.DOTALL)


class _Step(NamedTuple):
    frame: FrameType
    line: int
    site: Site


def _steps(frames: Iterable[tuple[FrameType, int]]) -> Iterator[_Step]:
    for frame, line in frames:
        site = None
        if SITES in frame.f_globals:
            site = frame.f_globals[SITES][(line or 0) >> 1]
        elif frame.f_code is interpret.__code__:
            site = getattr(frame.f_locals["node"], "site", None)
        if site and site.origin:
            yield _Step(frame, line, site)


def place_of(frame: FrameType | None) -> Place | None:
    """The place in a Lisp program that a running Python frame has reached, or was called from."""
    while frame:
        for step in _steps([(frame, frame.f_lineno)]):
            return step.site.origin.place if step.site.origin else None
        frame = frame.f_back
    return None


def _unwound(error: BaseException) -> list[tuple[FrameType, int]]:
    """The frames that an error has left, innermost first."""
    frames, trace = [], error.__traceback__
    while trace:
        frames.append((trace.tb_frame, trace.tb_lineno))
        trace = trace.tb_next
    return frames[::-1]


def explained(error: Exception, env: "World", place: Place | None) -> Error:
    """The error as a user should see it. `place` is the top-level form's."""
    frames = _unwound(error)
    found = reworded(error, env)
    if found.place is None:
        steps = list(_steps(frames[:2000]))
        origin = steps[0].site.origin if steps else None
        variable = found.variable
        found.place = place if not origin else origin.of(variable) if variable else origin.place
        found.calls = _calls(steps, len(frames) > 2000)
    return found.with_traceback(None)


def _calls(steps: list[_Step], cut: bool) -> list[str]:
    lines = []
    calls = [
        (step, steps[i + 1 : i + 2]) for i, step in enumerate(steps) if step.site.function.name
    ]
    for caller, run in groupby(calls, lambda call: call[1] and call[1][0].site.origin):
        (step, _), *repeats = run
        function, variables = step.site.function, step.frame.f_locals
        arguments = [variables.get(original(v)) for v in function.required + function.optional]
        shown = [function.name, *[brief(value, 40) for value in arguments if value is not MISSING]]
        source = f", called at {caller.place}" if caller else ""
        lines.append(f"  in ({' '.join(shown)}{' ...' * bool(function.rest)}){source}")
        if repeats:
            count = "many" if cut else f"{len(repeats):,}"
            lines.append(f"  in {count} more call{'s' * (len(repeats) > 1)} from there")
        if len(lines) >= _SHOWN or (cut and len(repeats) > 100):
            return [*lines, "  ..."]
    return lines


def _replayed(part: Any, env: "World", known: dict[str, Value]) -> tuple[Value, Exception | None]:
    """A value of compiled code as the library computes it, or else the library's complaint."""
    if type(part) is not Replay:
        return known.get(part) if type(part) is str else part, None
    try:
        return part.function.bound(env)(*[_replayed(x, env, known)[0] for x in part.operands]), None
    except (ProgramError, WrongType, ArithmeticError) as error:
        return None, error


def reworded(error: Exception, env: "World", operator: str = "") -> ProgramError:
    """An error from the library, or from Python in compiled code, as a Lisp error."""
    if isinstance(error, ProgramError):
        return error
    if isinstance(error, RecursionError):
        return DepthError("the recursion is too deep; does it ever reach its base case?")
    if isinstance(error, NameError) and (symbol := env.symbols.get(error.name or "")):
        if error.name == symbol.function_id:
            return undefined_function(symbol, env)
        return unbound_variable(symbol, env, next(_steps(_unwound(error))).site.names)
    if isinstance(error, TypeError) and (call := _CALL.match(str(error))):
        name, least, most, hidden, missing, given = call.groups()
        count = int(least) - int(missing) if missing else int(given) - int(hidden)
        return operators.wrong_count(name, count, int(least), int(most) if most else None)
    frames = _unwound(error)
    step = next(_steps(frames), None)
    if step and step.frame is frames[0][0] and step.line in env.replays:
        _, cause = _replayed(env.replays[step.line], env, env.globals | step.frame.f_locals)
        error = cause or error
    if isinstance(error, ProgramError):
        return error
    called = step.site.operator if step else ""
    culprit = f"{operator or called}: " if operator or called else ""
    if isinstance(error, WrongType):
        return ProgramError(f"{culprit}{brief(error.value)} is not {error.wanted}")
    if isinstance(error, ZeroDivisionError):
        return ProgramError(f"{culprit}division by zero")
    if isinstance(error, OverflowError):
        return ProgramError(f"{culprit}a number is too large")
    return ProgramError(f"{culprit}an argument is of the wrong type")


@lru_cache(maxsize=64)  # the grader meets one error hundreds of times
def _nearest(name: str, known: frozenset[str]) -> str:
    if (plain := plain_typography(name)) != name:
        return f"; it has a typeset mark from a PDF or a word processor, so type it as {plain}"
    if name in _FOREIGN:
        return f"; Lisp spells it {_FOREIGN[name]}"
    near = get_close_matches(name, [other for other in known if other[:1] != "%"], 1, 0.7)
    return f"; did you mean {near[0]}?" if near else ""


def undefined_function(symbol: Symbol, env: "World") -> ProgramError:
    name = brief(symbol)
    if symbol in env.macros or name in MACROS or name in SPECIAL_FORMS:
        return ProgramError(f"{name} is a macro or a special form, not a function")
    if symbol.name.startswith("(SETF "):
        return ProgramError(f"a call of {symbol.name[6:-1]} is not a place that SETF can change")
    if operators.is_lacking(symbol):
        return unsupported(name)
    known = [*FUNCTIONS, *MACROS, *SPECIAL_FORMS, *[s.name for s in (*env.defined, *env.macros)]]
    variables = {s.name for s in env.symbols.values()} | env.variable_names
    joined = [
        f"; is a space missing, as in ({start} {rest} ...)?"
        for start in sorted(known, key=len, reverse=True)
        if name.startswith(start) and (rest := name[len(start) :])
        if rest in variables or (not start[-1].isalpha() and start[0] != "%") or rest.isdigit()
    ]
    hint = joined[0] if joined and name not in _FOREIGN else _nearest(name, frozenset(known))
    if name in variables and name in env.variable_names:
        hint = "; it is a variable, so is there a ( too many, or a FUNCALL missing?"
    return ProgramError(f"the function {name} is not defined{hint}")


def unbound_variable(
    symbol: Symbol, env: "World", in_scope: Iterable[tuple[str, Value]] = ()
) -> ProgramError:
    name = brief(symbol)
    if symbol in env.defined or operators.is_standard(symbol):
        hint = f"; to call the function write ({name} ...), and to pass it #'{name}"
    elif operators.is_lacking(symbol) and (symbol.package or "-" in name or name[0] in "*+/"):
        return unsupported(name)
    else:
        others = {*env.assigned, *[other for kind, other in in_scope if kind == "variable"]}
        hint = _nearest(name, frozenset(s.name for s in others - {symbol} if s.package is None))
    error = ProgramError(f"the variable {name} has no value{hint}")
    error.variable = symbol
    return error
