"""What is sure to hold of a value, so that compiled code need not check it."""

from collections.abc import Container
from enum import IntEnum

from lisp.common import nodes
from lisp.common.data import Symbol
from lisp.common.nodes import Call, Constant, Node, Variable
from lisp.common.operators import standard_name

_KEEP_NATURAL = {"+", "*", "1+", "ABS", "MAX", "MIN"}
_ARITHMETIC = {*_KEEP_NATURAL, "-", "1-", "MOD"}


class Kind(IntEnum):
    """Each is a part of the one before."""

    ANY = 0
    NUMBER = 1
    NATURAL = 2


def _called(node: Node, redefined: Container[Symbol]) -> str:
    """The name of the standard function that a node calls, if any."""
    is_named = type(node) is Call and type(node.function) is Symbol
    return standard_name(node.function) if is_named and node.function not in redefined else ""


def kind(node: Node, redefined: Container[Symbol], assumed: Variable | None = None) -> Kind:
    """The narrowest kind that a node's value must have, taking one variable to be natural."""
    match node:
        case Constant(value) if type(value) is int:
            return Kind.NATURAL if value >= 0 else Kind.NUMBER
        case Variable() if node is assumed:
            return Kind.NATURAL
        case Variable():
            if node.kind is None:
                # By induction: it starts as its first value, and each later one comes from it.
                node.kind = Kind.ANY  # meanwhile, for any other variable that it depends on
                node.kind = min([kind(value, redefined, node) for value in node.values])
            return Kind(node.kind)
        case nodes.If(_, then, otherwise):
            return min(kind(then, redefined, assumed), kind(otherwise, redefined, assumed))
    name = _called(node, redefined)
    if name in _KEEP_NATURAL:
        kinds = [kind(argument, redefined, assumed) for argument in node.arguments]
        return max(Kind.NUMBER, min(kinds, default=Kind.NUMBER))
    return Kind.NATURAL if name == "LENGTH" else Kind.NUMBER if name in _ARITHMETIC else Kind.ANY


def not_nil(test: Node, is_true: bool, redefined: Container[Symbol]) -> list[Variable]:
    """The variables that were not NIL, given how a test came out."""
    match test, _called(test, redefined), is_true:
        case Variable(), _, True:
            return [test]
        case Call(_, [negated]), "NOT" | "NULL" | "ENDP", _:
            return not_nil(negated, not is_true, redefined)
        case (Call(_, [cell]), "CONSP", True) | (Call(_, [cell]), "ATOM", False):
            return not_nil(cell, True, redefined)
        case (nodes.If(a, b, Constant(None)), _, True) | (nodes.Or(a, b), _, False):
            return not_nil(a, is_true, redefined) + not_nil(b, is_true, redefined)
    return []
