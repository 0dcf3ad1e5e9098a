"""Grading in this process: functions that the caller has, or a solution's text."""

import math
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

from lisp.reader.source import Source
from pysearch.grading.assignment import CHANCE, PAIR, Assignment
from pysearch.grading.examination import Examination
from pysearch.grading.grader import grade_solution, with_depth_for
from pysearch.grading.judge.cases import cases
from pysearch.grading.reports.report import Report
from pysearch.grading.runners.guest.limits import Limits
from pysearch.grading.runners.local import FunctionRunner, in_this_process
from pysearch.grading.submissions.solutions import Solution
from pysearch.grading.submissions.syntax import Language

AssignmentOrPath: TypeAlias = Assignment | str | os.PathLike[str] | None


def check(
    maximin: Callable[..., Any] | None,
    minimax: Callable[..., Any] | None,
    expectiminimax: Callable[..., Any] | None = None,
    *,
    assignment: AssignmentOrPath = None,
    trees: Iterable[Any] | Mapping[str, Any] = (),
    skip: Iterable[str] = (),
    notation: Language = "python",
) -> Report:
    """Grade two functions of `(tree, alpha, beta)` that should return `[value, leaves]`.

    Each call gets a fresh tree of nested lists. `assignment` is a file that asks for something
    else, `trees` adds cases of your own, and `skip` names groups to leave out. The report is true
    only for a pass, so `assert check(…)` is a whole test. The functions run in this process, with
    no limit on their time. A failing call is shown in the `notation` of Python, Lisp or Hy.
    """
    asked = _assignment(assignment, skip, trees)
    given = dict(zip((*PAIR, CHANCE), (maximin, minimax, expectiminimax), strict=True))
    runner = FunctionRunner({name: given[role] for role, name in asked.names.items()})
    return Examination(runner, asked, cases(asked), notation=notation).report()


def check_text(
    text: str,
    name: str = "solution.lsp",
    assignment: AssignmentOrPath = None,
    *,
    skip: Iterable[str] = (),
    seconds: float | None = None,
) -> Report:
    """Grade a solution in Lisp, Python or Hy, as its name shows, with no process or thread.

    This is for a browser, which is a sandbox already: Python runs here with the caller's rights.
    To have `seconds` kept, the caller must deliver SIGINT every few milliseconds meanwhile.
    """
    asked = _assignment(assignment, skip, ())
    chosen = cases(asked)
    solution = Solution.of(Source(text.replace("\r\n", "\n"), name))
    start = partial(in_this_process, limits=with_depth_for(chosen, Limits(seconds or math.inf)))
    return replace(grade_solution(solution, start, asked, chosen), file=name)


def _assignment(
    given: AssignmentOrPath, skip: Iterable[str], trees: Iterable[Any] | Mapping[str, Any]
) -> Assignment:
    if not isinstance(given, Assignment):
        given = Assignment() if given is None else Assignment.load(given)
    own = trees.values() if isinstance(trees, Mapping) else trees
    return given.amended([skip] if isinstance(skip, str) else list(skip), own)
