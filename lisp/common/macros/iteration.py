"""DO and its kin, and TAGBODY."""

from collections.abc import Sequence

from lisp.common.compiler.parameters import declarations
from lisp.common.runtime.data import Sketch, Symbol, Value, items
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.operators import macro
from lisp.common.runtime.printer import brief


@macro("TAGBODY")
def tagbody(*body: Value) -> Sketch:
    """Each GO sets a counter and starts the body again, which skips the parts before that tag."""
    counter, again = Symbol("PART"), Symbol("AGAIN")
    parts: list[list[Value]] = [[]]
    jumps = []
    for form in body:
        if type(form) in (Symbol, int):
            jumps.append((form, ("PROGN", ("SETQ", counter, len(parts)), ("RETURN-FROM", again))))
            parts.append([])
        elif form is None or type(form) is list:
            parts[-1].append(form)
        else:
            raise ProgramError(
                f"{brief(form)} stands alone in a body, where a form or a tag should"
            )
    if not jumps:
        return ("PROGN", *body, None)
    steps = [("%WHEN", ("%<=", counter, index), *part) for index, part in enumerate(parts)]
    run = ("%WITH-TAGS", (*jumps,), ("PROGN", *steps, ("SETQ", counter, None)))
    return ("LET", ((counter, 0),), ("%WHILE", counter, ("BLOCK", again, run)))


def _define_prog(name: str, let: str) -> None:
    @macro(name)
    def prog(bindings: Value, *body: Value) -> Sketch:
        declares, forms = declarations(body)
        return ("BLOCK", None, (let, bindings, *declares, ("%TAGBODY", *forms)))


_define_prog("PROG", "LET")
_define_prog("PROG*", "LET*")


def _repeat(
    let: str,
    bindings: Sequence[Sketch],
    going: Sketch,
    body: Sequence[Value],
    steps: Sketch,
    results: Sequence[Sketch],
    first: Sketch = None,
) -> Sketch:
    declares, forms = declarations(body)
    loop = ("%WHILE", going, first, ("%TAGBODY", *forms), steps)
    return ("BLOCK", None, (let, (*bindings,), *declares, loop, *results))


def _head(owner: str, head: Value, what: str) -> list[Value]:
    parts = items(head) if type(head) is list else []
    if len(parts) not in (2, 3):
        raise ProgramError(f"{owner} starts with (variable {what}), not {brief(head)}")
    return parts


@macro("DOLIST")
def dolist(head: Value, *body: Value) -> Sketch:
    (name, form, *result), rest = _head("DOLIST", head, "list"), Symbol("REST")
    take, step = ("SETQ", name, ("%HEAD", rest)), ("SETQ", rest, ("%TAIL", rest))
    return _repeat("LET", [(rest, form), name], rest, body, step, [("LET", (name,), *result)], take)


@macro("DOTIMES")
def dotimes(head: Value, *body: Value) -> Sketch:
    (name, form, *result), count = _head("DOTIMES", head, "count"), Symbol("COUNT")
    step = ("SETQ", name, ("%1+", name))
    return _repeat("LET", [(count, form), (name, 0)], ("%<", name, count), body, step, result)


def _define_do(name: str, let: str, assign: str) -> None:
    @macro(name)
    def do(variables: Value, ending: Value, *body: Value) -> Sketch:
        specs = [items(spec) if type(spec) is list else [spec] for spec in items(variables)]
        if type(ending) is not list or any(len(spec) > 3 for spec in specs):
            raise ProgramError(
                f"{name} looks like ({name} ((name first next)...) (test result) ...)"
            )
        test, *results = items(ending)
        steps = [form for spec in specs if len(spec) == 3 for form in spec[::2]]
        bindings = [(*spec[:2],) for spec in specs]
        return _repeat(let, bindings, ("%NOT", test), body, (assign, *steps), results)


_define_do("DO", "LET", "%PSETQ")
_define_do("DO*", "LET*", "SETQ")
