"""Backquote."""

from lisp.common.data import Sketch, Value, Vector, code, from_items
from lisp.common.errors import ProgramError
from lisp.common.operators import macro

_BACKQUOTE, _UNQUOTE, _SPLICE = map(code, ("%BACKQUOTE", "%UNQUOTE", "%SPLICE"))


def _is(mark: Value, form: Value) -> bool:
    return type(form) is list and form[0] is mark and type(form[1]) is list


@macro("%BACKQUOTE")
def backquote(template: Value) -> Sketch:
    """Code that builds a template. Of nested backquotes, the innermost is expanded first."""
    if type(template) is Vector:
        return ("%COERCE", backquote(from_items(template.active)), ("QUOTE", "VECTOR"))
    if _is(_BACKQUOTE, template):
        return backquote(code(backquote(template[1][0])))
    if _is(_UNQUOTE, template):
        return template[1][0]
    if _is(_SPLICE, template):
        raise ProgramError(",@ needs a list around it to splice into")
    runs: list[Sketch] = []
    while type(template) is list and not any(
        _is(m, template) for m in (_UNQUOTE, _SPLICE, _BACKQUOTE)
    ):
        item, template = template
        runs.append(item[1][0] if _is(_SPLICE, item) else ("%LIST", backquote(item)))
    if not runs:
        return ("QUOTE", template)
    return ("%APPEND", *runs) if template is None else ("%APPEND", *runs, backquote(template))
