"""Grading a pair of Python or Hy functions, in this process."""

import reprlib
import traceback
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from lisp.reader.source import printable
from lisp.tree import NODE, checked
from pysearch.grading.answers import Fault, Outcome, Trouble, answer
from pysearch.grading.cases import cases
from pysearch.grading.judging import grade
from pysearch.grading.report import Report
from pysearch.grading.shapes import Tree


def check(
    maximin: Callable[..., Any] | None,
    minimax: Callable[..., Any] | None,
    *,
    trees: Iterable[Any] | Mapping[str, Any] = (),
    skip: Iterable[str] = (),
) -> Report:
    """Grade two functions of `(tree, alpha, beta)` that should return `[value, leaves]`.

    Each call gets a fresh tree of nested lists. `trees` adds cases of your own, and `skip` names
    groups to leave out. The report is true only for a pass, so `assert check(…)` is a whole test.
    The functions run in this process, with no limit on their time.
    """
    pair = {"maximin": maximin, "minimax": minimax}

    def solution(name: str, tree: Tree, *window: int) -> Outcome:
        function = pair[name]
        if not callable(function):
            return Fault(Trouble.MISSING, f"{name} is {reprlib.repr(function)}")
        try:
            result = function(checked(tree), *window)
        except (Exception, SystemExit) as error:
            return _fault(error)
        result = result.tolist() if hasattr(result, "tolist") else result  # NumPy's
        items = list(result[:3]) if isinstance(result, NODE) else [result]
        return answer(items, isinstance(result, NODE), lambda: printable(reprlib.repr(result)))

    skipped = [skip] if isinstance(skip, str) else list(skip)
    own = trees.values() if isinstance(trees, Mapping) else trees
    return grade(solution, cases(skipped, own), skipped)


def _fault(error: BaseException) -> Fault:
    frames = list(traceback.walk_tb(error.__traceback__))[1:]
    # The deepest line in the solution's own file, and not one in a library that it called.
    files = [frame.f_code.co_filename for frame, _ in frames]
    own = [(file, line) for file, (_, line) in zip(files, frames, strict=True) if file == files[0]]
    place = own[-1] if own else ()
    if isinstance(error, RecursionError):
        return Fault(Trouble.RECURSION, "it recurses without end", *place)
    return Fault(Trouble.ERROR, printable(f"{type(error).__name__}: {error}")[:300], *place)
