"""Defining functions, macros and global variables."""

from lisp.common import parameters
from lisp.common.analysis import Scope
from lisp.common.data import (
    MISSING,
    Sketch,
    String,
    Symbol,
    Value,
    code,
    from_items,
    head_name,
    items,
    name_of,
    split,
)
from lisp.common.errors import ProgramError
from lisp.common.library.lists import nthcdr
from lisp.common.operators import macro
from lisp.common.printer import brief
from lisp.common.special_forms import function_name, variable_name

macro("LAMBDA")(lambda lambda_list, *body: ("%LAMBDA-NAMED", None, lambda_list, *body))
macro("IN-PACKAGE")(lambda name: ("%ENTER-PACKAGE", ("QUOTE", name)))
macro("DECLAIM")(lambda *claims: ("PROGN", *[("%PROCLAIM", ("QUOTE", c)) for c in claims]))


@macro("DECLARE")
def declare(*declarations: Value) -> Sketch:
    raise ProgramError("DECLARE can go only at the start of a body")


@macro("EVAL-WHEN")
def eval_when(situations: Value, *body: Value) -> Sketch:
    now = {"EXECUTE", "EVAL"} & {name_of(situation) for situation in items(situations)}
    return ("PROGN", *body) if now else None


@macro("DEFUN")
def defun(scope: Scope, name: Value, lambda_list: Value, *body: Value) -> Sketch:
    """A function that closes over nothing is not compiled until it is called."""
    required = parameters.parse(lambda_list).required
    # CLISP takes (X TYPE) for X here, as DEFMETHOD would.
    plain = [p[0] if type(p) is list and len(split(p)[0]) == 2 else p for p in required]
    lambda_list = from_items(plain, nthcdr(len(plain), lambda_list))
    for parameter in plain:
        if type(parameter) is not Symbol:
            raise ProgramError(f"{brief(parameter)} cannot be the name of a parameter")
    symbol = function_name(name)
    if symbol is not name:  # (SETF F) is a block named F
        declares, forms = parameters.declarations(body)
        body = (*declares, ("BLOCK", name[1][0], *forms))
    form = ("%LAMBDA-NAMED", symbol, lambda_list, *body)
    if scope.names:
        return ("PROGN", ("%SETF", ("%FDEFINITION", ("QUOTE", name)), form), ("QUOTE", name))
    return ("%DEFINE-FUNCTION", ("QUOTE", name), ("QUOTE", form), scope.origin)


@macro("DEFMACRO")
def defmacro(name: Value, lambda_list: Value, *body: Value) -> Sketch:
    return ("%DEFINE-MACRO", ("QUOTE", name), ("%EXPANDER", name, lambda_list, *body))


@macro("%EXPANDER")
def expander(name: Value, lambda_list: Value, *body: Value) -> Sketch:
    """A function from a macro's call to its expansion."""
    form, whole = Symbol("FORM"), []
    if head_name(lambda_list) == "&WHOLE" and type(lambda_list[1]) is list:
        variable, lambda_list = lambda_list[1]
        whole = [(variable, form)]
    bindings = parameters.destructure(lambda_list, ("%CDR", form), name)
    declares, forms = parameters.declarations(body)
    return ("%LAMBDA-NAMED", name, (form,), ("LET*", (*whole, *bindings), *declares, *forms))


@macro("DESTRUCTURING-BIND")
def destructuring_bind(pattern: Value, form: Value, *body: Value) -> Sketch:
    return ("LET*", (*parameters.destructure(pattern, form, code("DESTRUCTURING-BIND")),), *body)


def _documented(name: Value, documentation: Value) -> Sketch:
    if documentation is not None and type(documentation) is not String:
        raise ProgramError(f"{brief(name)} is given more than one value; is a ( missing?")
    return ("QUOTE", name)


@macro("DEFPARAMETER")
def defparameter(name: Value, form: Value, documentation: Value = None) -> Sketch:
    quoted = _documented(name, documentation)
    return ("PROGN", ("%DECLAIM", ("SPECIAL", name)), ("%SET", quoted, form), quoted)


@macro("DEFVAR")
def defvar(scope: Scope, name: Value, form: Value = MISSING, documentation: Value = None) -> Sketch:
    quoted = _documented(variable_name(scope, name), documentation)
    first = None if form is MISSING else ("%UNLESS", ("%BOUNDP", quoted), ("%SET", quoted, form))
    return ("PROGN", ("%DECLAIM", ("SPECIAL", name)), first, quoted)


@macro("DEFCONSTANT")
def defconstant(name: Value, form: Value, documentation: Value = None) -> Sketch:
    return ("%DEFINE-CONSTANT", _documented(name, documentation), form)
