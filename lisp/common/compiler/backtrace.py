"""Where a program went wrong, or has got to, and the calls that led there."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from types import FrameType
from typing import NamedTuple

from lisp.common.compiler.errors import reworded, undefined, unwound
from lisp.common.compiler.evaluation import evaluate
from lisp.common.compiler.image import SITES, Image
from lisp.common.compiler.nodes import Lambda, Site
from lisp.common.runtime.data import MISSING, head_name
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.printer import brief
from lisp.reader.source import Place

_SHOWN = 8  # calls
_SEARCHED = 2000  # frames
_TOP_LEVEL = Lambda("")


class _Step(NamedTuple):
    frame: FrameType
    site: Site


def _steps(frames: Iterable[tuple[FrameType, int]]) -> Iterator[_Step]:
    for frame, line in frames:
        site = None
        if SITES in frame.f_globals:
            site = frame.f_globals[SITES][line or 0]
        elif frame.f_code is evaluate.__code__:
            form, origin = frame.f_locals["form"], frame.f_locals["origin"]
            is_written = type(form) is list and getattr(form[0], "package", None) != "SYSTEM"
            operator = head_name(form if is_written or not origin else origin.cell)
            site = Site(origin, _TOP_LEVEL, operator or "")
        if site and site.origin:
            yield _Step(frame, site)


def place_of(frame: FrameType | None) -> Place | None:
    """The place in a Lisp program that a running Python frame has reached, or was called from."""
    while frame:
        for step in _steps([(frame, frame.f_lineno)]):
            return step.site.origin.place if step.site.origin else None
        frame = frame.f_back
    return None


def in_lisps_terms(error: Exception, env: Image) -> ProgramError:
    """The error with its message and its kind."""
    step = next(_steps(unwound(error)), None)
    return reworded(error, env, step.site if step else None)


def explained(error: Exception, env: Image, place: Place | None) -> ProgramError:
    """The error as a user should see it. `place` is the top-level form's."""
    found, frames = in_lisps_terms(error, env), unwound(error)
    if found.place is None:
        found.place, found.calls = _whereabouts(error, env, frames, place)
    # A browser's stack is too small for Python to free a long chain in one go, so take it apart.
    trace, error.__traceback__ = error.__traceback__, None
    while trace:
        trace.tb_next, trace = None, trace.tb_next
    frames.reverse()
    while frames:
        frames.pop()
    return found


def _whereabouts(
    error: Exception, env: Image, frames: list[tuple[FrameType, int]], place: Place | None
) -> tuple[Place | None, list[str]]:
    steps = list(_steps(frames[:_SEARCHED]))
    if steps and (origin := steps[0].site.origin):
        symbol, is_function = undefined(error, env) or (None, True)
        place = origin.of(symbol) if symbol and not is_function else origin.place
    return place, _calls(steps, len(frames) > _SEARCHED)


def _calls(steps: list[_Step], cut: bool) -> list[str]:
    lines = []
    calls = [
        (step, steps[i + 1 : i + 2]) for i, step in enumerate(steps) if step.site.function.name
    ]
    for caller, run in groupby(calls, lambda call: call[1] and call[1][0].site.origin):
        (step, _), *repeats = run
        function, variables = step.site.function, step.frame.f_locals
        arguments = [variables.get(v.original) for v in function.required + function.optional]
        shown = [function.name, *[brief(value, 40) for value in arguments if value is not MISSING]]
        source = f", called at {caller.place}" if caller else ""
        lines.append(f"  in ({' '.join(shown)}{' ...' * bool(function.rest)}){source}")
        if repeats:
            count = "many" if cut else f"{len(repeats):,}"
            lines.append(f"  in {count} more call{'s' * (len(repeats) > 1)} from there")
        if len(lines) >= _SHOWN or (cut and len(repeats) > 100):
            return [*lines, "  ..."]
    return lines
