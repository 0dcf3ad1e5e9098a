"""The Solution tab's requests: running a student's code, and grading it."""

import sys
import traceback
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from lisp.common import Environment, InMemory, Quit
from lisp.errors import Error as PlacedError
from lisp.reader.printer import show
from lisp.reader.source import Source
from lisp.tree import Tree, checked
from pysearch.errors import Error
from pysearch.grading import Assignment, Counterexample, check_text
from pysearch.grading.runners.guest.limits import Limits
from pysearch.site.browser.trees import Draft, draft_of, read

EXPRESSION = "<expression>"


def prepare() -> dict[str, object]:
    """Nothing: it is asked early, so that this module is loaded by the time that it is needed."""
    return {}


def check(text: str, name: str, assignment: str) -> dict[str, object]:
    report = check_text(text, name, Assignment.parse(assignment), seconds=Limits().seconds)
    fault, example = report.fault, report.counterexample
    return {
        "passed": report.passed,
        "headline": str(report).partition("\n")[0],
        "diagnosis": report.diagnosis if report.graded else None,
        "place": {"line": fault.line, "column": fault.column} if fault else {},
        "example": example and {"lines": dict(example.lines), "draft": _drawn(example)},
        "table": report.table(),
        "remarks": [*report.reckoning(), *(f"warning: {each}" for each in report.warnings)],
    }


def run(text: str, name: str, expression: str, drafts: Sequence[Draft]) -> dict[str, object]:
    """Load a solution, and print the value of an expression, which may name the drafts' trees."""
    runner = _run_lisp if name.endswith(".lsp") else _run_python
    try:
        return runner(Source(text, name), expression.strip(), _named_trees(drafts, expression))
    finally:
        sys.stdout.flush()
        sys.stderr.flush()


def _drawn(example: Counterexample) -> Draft:
    options = {
        name.replace("_", "-"): "no" if value is False else str(value)
        for name, value in example.options.items()
    }
    return draft_of(example.tree, "The right search") | {"options": options}


def _named_trees(drafts: Sequence[Draft], expression: str) -> dict[str, Tree]:
    """The plain trees that an expression mentions."""
    found = {}
    for draft in drafts:
        with suppress(Error), warnings.catch_warnings(action="ignore"):
            chosen = read(draft["text"], {})
            trees = chosen.trees if chosen.is_named else {draft.get("title", ""): chosen.tree}
            for name, tree in trees.items():
                if name and name.replace("-", "_") in expression.lower().replace("-", "_"):
                    found[name] = checked(tree)
    return found


def _run_lisp(source: Source, expression: str, trees: Mapping[str, Tree]) -> dict[str, object]:
    lisp = Environment(input=None, find=None, write=InMemory(), pair=False)
    try:
        lisp.load(source)
        for name, tree in trees.items():
            lisp.load(Source(f"(unless (boundp '{name}) (set '{name} '{show(tree)}))"))
        for values in lisp.answers(Source(expression, EXPRESSION)):
            lisp.output.fresh_line()
            lisp.output.write(" ;\n".join(values) + "\n")
    except Quit:
        pass
    except PlacedError as error:
        if error.place and error.place.source == source:
            raise
        return {"error": {"message": error.message}}  # it has no place in the editor
    return {}


def _run_python(source: Source, expression: str, trees: Mapping[str, Tree]) -> dict[str, object]:
    """Run Python or Hy as a script is run."""
    scope: dict[str, Any] = {"__name__": "__main__"}
    scope |= {name.replace("-", "_"): tree for name, tree in trees.items()}
    try:
        if source.name.endswith(".hy"):
            import hy

            hy.eval(hy.read_many(source.text, source.name), scope)
            value = expression and hy.repr(hy.eval(hy.read_many(expression, EXPRESSION), scope))
        else:
            exec(compile(source.text, source.name, "exec"), scope)
            value = expression and repr(eval(compile(expression, EXPRESSION, "eval"), scope))
        sys.stdout.write(value and f"{value}\n")
    except SystemExit:
        pass
    except Exception as error:
        message = traceback.format_exception_only(error)[-1].strip()
        return {"error": {"message": message, "line": _line_of(error, source.name)}}
    return {}


def _line_of(error: Exception, file: str) -> int | None:
    if isinstance(error, SyntaxError):
        return error.lineno if error.filename == file else None
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == file]
    return lines[-1] if lines else None
