"""Defining functions, macros and global variables."""

from lisp.common.compiler import parameters
from lisp.common.compiler.analysis import Scope
from lisp.common.compiler.special_forms import function_name, variable_name
from lisp.common.library.lists import nthcdr
from lisp.common.runtime.data import (
    MISSING,
    Sketch,
    String,
    Symbol,
    Value,
    code,
    expect,
    from_items,
    items,
    name_of,
    split,
)
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.operators import macro
from lisp.common.runtime.printer import brief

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
    define = ("%DEFINE-FUNCTION", ("QUOTE", name), ("QUOTE", form), scope.origin)
    if body[1:] and type(body[0]) is String and symbol is name:
        return (
            "PROGN",
            ("%(SETF DOCUMENTATION)", body[0], ("QUOTE", name), ("QUOTE", "FUNCTION")),
            define,
        )
    return define


@macro("DEFMACRO")
def defmacro(name: Value, lambda_list: Value, *body: Value) -> Sketch:
    return ("%DEFINE-MACRO", ("QUOTE", name), ("%EXPANDER", name, lambda_list, *body))


@macro("%EXPANDER")
def expander(name: Value, lambda_list: Value, *body: Value) -> Sketch:
    """A function from a macro's call, and the scope that it stands in, to its expansion."""
    form, scope, named = Symbol("FORM"), Symbol("SCOPE"), []
    parts, end = split(lambda_list)
    for marker, value in ("&WHOLE", form), ("&ENVIRONMENT", scope):
        if marker in (names := [*map(name_of, parts[:-1])]):
            at = names.index(marker)
            named.append((parts[at + 1], value))
            del parts[at : at + 2]
    bindings = parameters.destructure(from_items(parts, end), ("%CDR", form), name)
    declares, forms = parameters.declarations(body)
    return ("%LAMBDA-NAMED", name, (form, scope), ("LET*", (*named, *bindings), *declares, *forms))


@macro("DEFTYPE")
def deftype(name: Value, lambda_list: Value, *body: Value) -> Sketch:
    """An optional parameter that is given no default has *, which stands for anything."""
    optional = [parameter.name for parameter in parameters.parse(lambda_list).optional]
    starred = [
        (p, ("QUOTE", "*")) if type(p) is Symbol and p in optional else p
        for p in items(lambda_list)
    ]
    return ("%DEFINE-TYPE", ("QUOTE", name), ("%EXPANDER", name, (*starred,), *body))


macro("DEFINE-COMPILER-MACRO")(lambda name, *definition: ("QUOTE", name))  # which Lisp may ignore


@macro("DEFPACKAGE")
def defpackage(name: Value, *options: Value) -> Sketch:
    clauses = [
        (name_of(kind), rest)
        for kind, *rest in [items(expect(x, list, "an option")) for x in options]
    ]
    package, steps = ("QUOTE", name), []
    if "USE" not in dict(clauses):
        clauses.append(("USE", [code("COMMON-LISP")]))
    for kind, _ in clauses:
        if kind not in (*_PACKAGE_STEPS, "NICKNAMES", "DOCUMENTATION", "SIZE"):
            raise ProgramError(f"DEFPACKAGE has no option :{kind}")
    for step, operator in _PACKAGE_STEPS.items():
        for rest in [rest for kind, rest in clauses if kind == step]:
            source, names = (("QUOTE", *rest[:1]), rest[1:]) if "FROM" in step else (package, rest)
            listed: Sketch = ("QUOTE", (*names,))
            listed = listed if step in ("SHADOW", "USE") else ("%SYMBOLS-NAMED", listed, source)
            steps.append((operator, listed, package))
    nicknames = [x for kind, rest in clauses if kind == "NICKNAMES" for x in rest]
    made = ("%ENSURE-PACKAGE", package, ("QUOTE", (*nicknames,)))
    return ("PROGN", made, *steps, made)


# DEFPACKAGE's options, in the order in which they take effect.
_PACKAGE_STEPS = {
    "SHADOW": "%SHADOW",
    "SHADOWING-IMPORT-FROM": "%SHADOWING-IMPORT",
    "USE": "%USE-PACKAGE",
    "IMPORT-FROM": "%IMPORT",
    "INTERN": "%IMPORT",
    "EXPORT": "%EXPORT",
}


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
