"""An error from the library, or from Python in compiled code, as a Lisp error."""

from collections.abc import Iterable
from types import FrameType, FunctionType, MethodType

from lisp.common.compiler import hints
from lisp.common.compiler.image import SITES, Image, Replay
from lisp.common.compiler.nodes import Site
from lisp.common.runtime.calls import LONGEST_CALL, arity
from lisp.common.runtime.data import Symbol, Undefined, Value, WrongType
from lisp.common.runtime.errors import DepthError, ProgramError
from lisp.common.runtime.printer import brief

# What compiled code and the library can raise. Anything else is the embedding's, and passes.
FAULTS = (
    ProgramError,
    WrongType,
    Undefined,
    TypeError,
    NameError,
    AttributeError,
    IndexError,
    ArithmeticError,
    RecursionError,
)


def unwound(error: BaseException) -> list[tuple[FrameType, int]]:
    """The frames that an error has left, innermost first, each with its line."""
    frames, trace = [], error.__traceback__
    while trace:
        frames.append((trace.tb_frame, trace.tb_lineno))
        trace = trace.tb_next
    return frames[::-1]


def undefined(error: Exception, env: Image) -> tuple[Symbol, bool] | None:
    """The symbol that an error found no meaning for, and whether it was wanted as a function."""
    if isinstance(error, NameError) and (symbol := env.symbols.get(error.name or "")):
        return symbol, error.name == symbol.function_id
    return (error.symbol, error.is_function) if isinstance(error, Undefined) else None


def reworded(error: Exception, env: Image, site: Site | None) -> ProgramError:
    """`site` is the innermost place in the program that the error has passed."""
    if isinstance(error, ProgramError):
        return error
    if isinstance(error, RecursionError):
        return DepthError("the recursion is too deep; does it ever reach its base case?")
    if missing := undefined(error, env):
        if missing[1]:
            return hints.undefined_function(missing[0], env)
        return hints.unbound_variable(missing[0], env, site.names if site else ())
    frame, line = unwound(error)[0]
    suspects: Iterable[Value] = frame.f_locals.values()
    if SITES in frame.f_globals:
        known = env.globals | dict(frame.f_locals)
        suspects = [known.get(env.callees.get(line, ""))]
        error = _replayed(env.replays.get(line), env, known)[1] or error
    if isinstance(error, TypeError):
        error = _miscounted(error, suspects) or error
    if isinstance(error, ProgramError):
        return error
    culprit = f"{site.operator}: " if site and site.operator else ""
    if isinstance(error, ZeroDivisionError):
        return ProgramError(f"{culprit}division by zero", kind="DIVISION-BY-ZERO")
    if isinstance(error, OverflowError):
        return ProgramError(f"{culprit}a number is too large", kind="ARITHMETIC-ERROR")
    fault = "an argument is of the wrong type"
    if isinstance(error, WrongType):
        fault = f"{brief(error.value)} is not {error.wanted}"
    return ProgramError(culprit + fault, kind="TYPE-ERROR")


def _replayed(part: Value, env: Image, known: dict[str, Value]) -> tuple[Value, Exception | None]:
    """A value of compiled code as the library computes it, or else the library's complaint."""
    if type(part) is not Replay:
        return known.get(part) if type(part) is str else part, None
    try:
        operands = [_replayed(operand, env, known)[0] for operand in part.operands]
        return env.as_value(part.function)(*operands), None
    except FAULTS as error:
        return None, error


def _miscounted(error: TypeError, suspects: Iterable[Value]) -> ProgramError | None:
    """The error for a call with too many or too few arguments, if that is what Python refused.

    Python says so only in words, which it may change. So each count that a suspect does not take
    is tried, which runs none of its code, to see which one draws the same complaint.
    """
    for f in [*suspects]:
        if isinstance(f, FunctionType | MethodType) and hasattr(f, "__code__"):
            for count in range(2 * LONGEST_CALL):
                try:
                    if not arity(f).accepts(count):
                        f(*[None] * count)
                except TypeError as refusal:
                    if refusal.args == error.args:
                        return arity(f).error(f.__qualname__, count)
    return None
