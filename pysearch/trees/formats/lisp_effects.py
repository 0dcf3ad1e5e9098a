"""What a Lisp form could do to global variables, judged from its text alone."""

import re

from lisp.reader.document import DECLARATIONS, operator
from lisp.reader.forms import Dotted, Form, List, Symbol
from lisp.reader.source import printable
from pysearch.trees.formats.bindings import Effects

_PAIRS, _FIRST, _SECOND = slice(1, None, 2), slice(1, 2), slice(2, 3)
_PLACES = {  # which of a form's items are the places that it sets
    **dict.fromkeys(["SETQ", "SETF", "PSETQ", "PSETF"], _PAIRS),
    **dict.fromkeys(["POP", "INCF", "DECF", "REMF", "SET", "MAKUNBOUND", *DECLARATIONS], _FIRST),
    **dict.fromkeys(["PUSH", "PUSHNEW"], _SECOND),
    **dict.fromkeys(["ROTATEF", "SHIFTF"], slice(1, None)),
}
_DESTRUCTIVE = re.compile(
    r"RPLAC[AD]|(STABLE-)?SORT|MERGE|FILL|REPLACE|MAP-INTO|MAPC[AO]N|DELETE(-IF.*|-DUPLICATES)?"
    r"|N(CONC|CONCING|RECONC|REVERSE|BUTLAST|UNION|INTERSECTION|SET-.*|SUBST.*|SUBLIS)"
    r"|MULTIPLE-VALUE-SETQ|DEFINE-MODIFY-MACRO|DEFINE-SYMBOL-MACRO|SYMBOL-MACROLET"
)
_OUTERMOST_LIST = re.compile(  # these change, or reach, only a list's own cells
    r"C[AD]D*R|FIRST|SECOND|THIRD|REST|NTH|ELT|RPLAC[AD]|(STABLE-)?SORT|DELETE.*|NREVERSE|NCONC"
)
_NOT_IN_A_LIST = {"GETHASH", "AREF", "SVREF", "CHAR", "GET", "SLOT-VALUE", "SYMBOL-FUNCTION"}
_MAKES_A_LIST = {"LIST", "MAKE-LIST", "COPY-LIST", "COPY-SEQ", "COPY-TREE", "MAPCAR", "REVERSE"}
_PARAMETERS = {"DEFUN": 2, "DEFMACRO": 2, "DEFMETHOD": 2, "LAMBDA": 1}

Scope = dict[str, bool]  # each local variable, and whether it began as a new list


def name_of(form: Form) -> str:
    return printable(form.name.lower()) if isinstance(form, Symbol) else "?"


def effects_of(form: Form) -> Effects:
    effects = Effects()
    reassigned: set[str] = set()  # locals that may have come to hold anything
    changed: set[str] = set()  # locals whose new list is changed in place

    def change(call: List, scope: Scope) -> None:
        """It does no harm to change a list that the code has just made."""
        effects.destroys |= not _OUTERMOST_LIST.fullmatch(operator(call) or "")
        for argument in call[1:]:
            if scope.get(name_of(argument)):
                changed.add(name_of(argument))
            elif not (_is_new(argument) or operator(argument) in ("FUNCTION", "LAMBDA")):
                effects.destroys = True

    pending: list[tuple[Form, Scope]] = [(form, {})]
    while pending:
        form, scope = pending.pop()
        if isinstance(form, Symbol) and name_of(form) not in scope:
            effects.mentioned.add(name_of(form))
            # As in (apply #'nconc …), or a macro's (list 'push …).
            effects.destroys |= form.name in _PLACES or bool(_DESTRUCTIVE.fullmatch(form.name))
        elif isinstance(form, Dotted):
            pending += [(item, scope) for item in (*form.items, form.tail)]
        elif isinstance(form, List) and form:
            head = operator(form) or ""
            if _DESTRUCTIVE.fullmatch(head):
                change(form, scope)
            for place in form[_PLACES.get(head, slice(0))]:
                effects.stores = True
                if head in ("SET", "MAKUNBOUND"):
                    place = place[1] if operator(place) == "QUOTE" and place[1:] else List([place])
                if name_of(place) in scope:
                    reassigned.update([name_of(place)] * (head not in ("PUSH", "PUSHNEW", "POP")))
                elif isinstance(place, Symbol):
                    effects.assigned.add(name_of(place))
                    effects.destroys |= head == "REMF"
                elif isinstance(place, List) and operator(place) not in _NOT_IN_A_LIST:
                    change(place, scope)
            effects.mentioned.add(head.lower())
            pending += _parts(form, head, scope)
    effects.destroys |= bool(changed & reassigned)
    return effects


def _is_new(form: Form) -> bool:
    is_constant = not isinstance(form, Symbol | list) or name_of(form) == "nil" or form == []
    is_keyword = isinstance(form, Symbol) and form.package == "KEYWORD"
    return is_constant or is_keyword or operator(form) in _MAKES_A_LIST


def _parts(form: List, head: str, scope: Scope) -> list[tuple[Form, Scope]]:
    """The forms inside a form, each with the local variables that it sees."""
    at = 1 if head in ("LET", "LET*") else _PARAMETERS.get(head, len(form))
    if at >= len(form) or not isinstance(form[at], List):
        return [(item, scope) for item in form[bool(head) :]]
    inner, parts = dict(scope), []
    for variable in form[at]:
        name, *values = variable if isinstance(variable, List) and variable else [variable]
        parts += [(value, scope) for value in values]
        if isinstance(name, Symbol):
            inner[name_of(name)] = head not in _PARAMETERS and all(map(_is_new, values))
    return parts + [(item, inner) for item in form[at + 1 :]]
