"""What is sure to hold of a value, so that compiled code need not check it."""

from collections.abc import Container

from lisp.common.compiler import nodes
from lisp.common.compiler.nodes import Call, Constant, Kind, Node, Site, Variable
from lisp.common.runtime.data import Character, Slot, Symbol
from lisp.common.runtime.operators import standard_name

# The narrowest kind that each function's result has when all of its arguments have it too.
_KEEPS = {
    **dict.fromkeys(["+", "*", "1+", "ABS", "MAX", "MIN", "MOD", "REM"], Kind.NATURAL),
    **dict.fromkeys(["-", "1-"], Kind.INTEGER),
    "/": Kind.NUMBER,
}
_GIVES = {"LENGTH": Kind.NATURAL, "CHAR-CODE": Kind.NATURAL}
_GIVES |= dict.fromkeys(["FLOOR", "CEILING", "TRUNCATE", "ROUND", "ASH", "LOGAND"], Kind.INTEGER)
_FACTS = [{"?", *["number", "integer", "natural"][:kind]} for kind in Kind]


def _called(node: Node, redefined: Container[Symbol]) -> str:
    """The name of the standard function that a node calls, if any."""
    if type(node) is Call and type(node.function) is Symbol and node.function not in redefined:
        return standard_name(node.function)
    return ""


def facts(node: Node, site: Site, redefined: Container[Symbol]) -> set[str]:
    """The words by which a template can ask for this operand."""
    known = _FACTS[_kind(node, redefined)]
    if type(node) is Constant and (node.value is None or type(node.value) in (Symbol, Character)):
        return known | {"unique"}
    if type(node) is Constant and type(node.value) is int:
        return known | {"literal"}
    if type(node) is Constant and type(node.value) is Slot:
        return known | {"slot"}
    if type(node) is Variable and not node.assigned and ("not nil", node) in site.names:
        return known | {"true"}
    return known


def _kind(
    node: Node | None, redefined: Container[Symbol], assumed: dict[Variable, Kind] | None = None
) -> Kind:
    """The narrowest kind that a node's value must have, given what is assumed of a variable."""
    if type(node) is Constant:
        if type(node.value) is int:
            return Kind.NATURAL if node.value >= 0 else Kind.INTEGER
        return Kind.NUMBER if isinstance(node.value, float) else Kind.ANY
    if type(node) is Variable:
        return assumed[node] if assumed and node in assumed else _variable_kind(node, redefined)
    if type(node) is nodes.If:
        return min(_kind(node.then, redefined, assumed), _kind(node.otherwise, redefined, assumed))
    if type(node) is not Call:
        return Kind.ANY
    if (name := _called(node, redefined)) in _KEEPS:
        kinds = [_kind(argument, redefined, assumed) for argument in node.arguments]
        return max(Kind.NUMBER, min([_KEEPS[name], *kinds]))
    return _GIVES.get(name, Kind.ANY)


def _variable_kind(variable: Variable, redefined: Container[Symbol]) -> Kind:
    """By induction: it starts as its first value, and each later one keeps the kind."""
    if variable.kind is None:
        variable.kind = Kind.ANY  # meanwhile, for any other variable that it depends on
        first, *later = variable.values
        guess = _kind(first, redefined)
        while guess and any(_kind(value, redefined, {variable: guess}) < guess for value in later):
            guess = Kind(guess - 1)
        variable.kind = guess
    return variable.kind


def not_nil(test: Node, is_true: bool, redefined: Container[Symbol]) -> list[Variable]:
    """The variables that were not NIL, given how a test came out."""
    match test, _called(test, redefined), is_true:
        case Variable() as variable, _, True:
            return [variable]
        case Call(_, [negated]), "NOT" | "NULL" | "ENDP", _:
            return not_nil(negated, not is_true, redefined)
        case (Call(_, [cell]), "CONSP", True) | (Call(_, [cell]), "ATOM", False):
            return not_nil(cell, True, redefined)
        case (nodes.If(a, b, Constant(None)), _, True) | (nodes.Or(a, b), _, False):
            return not_nil(a, is_true, redefined) + not_nil(b, is_true, redefined)
    return []
