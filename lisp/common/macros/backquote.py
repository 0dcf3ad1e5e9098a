"""Backquote."""

from lisp.common.runtime.data import Sketch, Value, Vector, code, from_items
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.operators import macro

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
    parts = []
    while type(template) is list and not any(
        _is(m, template) for m in (_UNQUOTE, _SPLICE, _BACKQUOTE)
    ):
        item, template = template
        parts.append(item)
    if not parts:
        return ("QUOTE", template)
    built: Sketch = None if template is None else backquote(template)
    for item in reversed(parts):
        # An inner backquote's ,,@ puts any number of forms where one stood.
        if _is(_SPLICE, item):
            built = ("%APPEND", item[1][0], *([] if built is None else [built]))
        elif _splices(part := backquote(item)) or _splices(built):
            built = ("%APPEND", ("%LIST", part), built)
        else:
            built = ("%CONS", part, built)
    return built


def _splices(form: Sketch) -> bool:
    return _is(_SPLICE, form) or (_is(_UNQUOTE, form) and _splices(form[1][0]))
