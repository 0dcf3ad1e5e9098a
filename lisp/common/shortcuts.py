"""Calls of standard functions that can be made more directly than they are written."""

from functools import reduce
from typing import TYPE_CHECKING

from lisp.common.data import Symbol, code, is_keyword
from lisp.common.nodes import Call, Constant, Global, Lambda, Node, Variable
from lisp.common.operators import FUNCTIONS, Keywords, Operator, find, standard_name

if TYPE_CHECKING:
    from lisp.common.world import World

_CALLABLE = code("%CALLABLE")
_FOLDS = ("+", "-", "*", "MAX", "MIN")


def shortened(call: Call, env: "World") -> Call:
    head, arguments, site = call
    operator = find(FUNCTIONS, head)
    if not operator or head in env.defined or not operator.accepts(len(arguments)):
        return call
    name = standard_name(head)
    if name == "FUNCALL":
        return Call(Call(_CALLABLE, arguments[:1], site), arguments[1:], site)
    if (
        head is _CALLABLE
        and type(named := arguments[0]) is Constant
        and type(named.value) is Symbol
    ):
        return Call(code("%COMPILED"), [Global(named.value, site, is_function=True), named], site)
    if name in _FOLDS and 2 < len(arguments) < 10:
        return reduce(
            lambda a, b: Call(head, [a, b], site), arguments[2:], Call(head, arguments[:2], site)
        )
    if operator.keywords:
        return _by_position(call, operator, operator.keywords, env)
    return call


def _is_plain(node: Node) -> bool:
    """Does it make no difference when this is evaluated?"""
    if type(node) is Call:
        return node.function is _CALLABLE and type(node.arguments[0]) is Constant
    return type(node) in (Constant, Variable, Lambda)


def _by_position(call: Call, operator: Operator, keywords: Keywords, env: "World") -> Call:
    """Match keywords to parameters now, if they are written out and can be reordered."""
    required, pairs = call.arguments[: operator.least], call.arguments[operator.least :]
    keys = [node.value if type(node) is Constant else None for node in pairs[::2]]
    slots = [keywords.slots.get(key, -1) if is_keyword(key) else -1 for key in keys]
    if len(pairs) % 2 or -1 in slots or len({*slots}) < len(slots) or (slots and keywords.optional):
        return call
    if len(slots) > 1 and not all(map(_is_plain, pairs[1::2])):
        return call
    given = dict(zip(slots, pairs[1::2], strict=True))
    needed = keywords.defaults[: max([-1, *given]) + 1]
    others = [given.get(slot, Constant(default)) for slot, default in enumerate(needed)]
    hidden = [Constant(env)] * operator.takes_env
    return Call(Constant(keywords.positional), hidden + required + others, call.site)
