"""Calls of standard functions that can be made more directly than they are written."""

from functools import reduce

from lisp.common.compiler.nodes import Call, Constant, Global, Lambda, Node, Variable
from lisp.common.runtime.data import Symbol, code, is_keyword
from lisp.common.runtime.operators import Keywords, Operator, standard_name
from lisp.common.runtime.world import World

_CALLABLE = code("%CALLABLE")
_FOLDS = ("+", "-", "*", "MAX", "MIN")


def shortened(call: Call, operator: Operator | None) -> Call:
    """The same call, made of others that have templates."""
    head, arguments, site = call
    if not operator or not operator.arity.accepts(len(arguments)):
        return call
    name = standard_name(head)
    if name == "FUNCALL":
        return Call(Call(_CALLABLE, arguments[:1], site), arguments[1:], site)
    if head is _CALLABLE and type(named := arguments[0]) is Constant:
        if type(named.value) is not Symbol:
            return call
        return Call(code("%COMPILED"), [Global(named.value, site, is_function=True), named], site)
    if name in _FOLDS and 2 < len(arguments) < 10:
        first = Call(head, arguments[:2], site)
        return reduce(lambda a, b: Call(head, [a, b], site), arguments[2:], first)
    return call


def direct(call: Call, operator: Operator, env: World) -> Call:
    """A call of the Python function behind an operator, with nothing in between."""
    if not operator.arity.accepts(len(call.arguments)):
        return call
    function, arguments = operator.function, call.arguments
    if operator.keywords:
        ordered = _by_position(arguments, operator.arity.least, operator.keywords)
        if ordered is not None:
            function, arguments = operator.keywords.positional, ordered
    hidden: list[Node] = [Constant(env)] if operator.takes_env else []
    return Call(Constant(function), hidden + arguments, call.site)


def _is_plain(node: Node) -> bool:
    """Does it make no difference when this is evaluated?"""
    if type(node) is Call:
        return node.function is _CALLABLE and type(node.arguments[0]) is Constant
    return type(node) in (Constant, Variable, Lambda)


def _by_position(arguments: list[Node], least: int, keywords: Keywords) -> list[Node] | None:
    """Match keywords to parameters now, if they are written out and can be reordered."""
    required, pairs = arguments[:least], arguments[least:]
    keys = [node.value if type(node) is Constant else None for node in pairs[::2]]
    slots = [keywords.slots.get(key, -1) if is_keyword(key) else -1 for key in keys]
    if len(pairs) % 2 or -1 in slots or len({*slots}) < len(slots) or (slots and keywords.optional):
        return None
    if slots != sorted(slots) and not all(map(_is_plain, pairs[1::2])):
        return None
    given = dict(zip(slots, pairs[1::2], strict=True))
    return required + [given.get(slot, Constant(x)) for slot, x in enumerate(keywords.defaults)]
