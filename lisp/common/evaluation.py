"""Running nodes: compiled by way of Hy, or directly when they will run only once."""

import warnings
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import TYPE_CHECKING, Any

from hy.compiler import hy_compile

from lisp.common import nodes
from lisp.common.calls import spread, transparent
from lisp.common.data import Symbol, Value
from lisp.common.errors import unsupported
from lisp.common.finishing import finish
from lisp.common.generation import Generator
from lisp.common.nodes import Lambda, Node, Variable
from lisp.common.operators import qualified

if TYPE_CHECKING:
    from lisp.common.world import World

_NO_MACROS = ModuleType("lisp_program")


def compiled(function: Lambda, env: "World") -> Callable[..., Value]:
    name, model = Generator(env, function).definition()
    tree = finish(hy_compile(model, _NO_MACROS, import_stdlib=False), env)
    try:
        with warnings.catch_warnings(action="ignore", category=SyntaxWarning):  # as for `5 is None`
            module = compile(tree, "<lisp>", "exec")
    except SyntaxError as error:
        if "nested" not in error.msg:
            raise
        raise unsupported("nesting this many loops and bindings in one function") from None
    exec(_labelled(module, env), env.globals)
    result: Callable[..., Value] = env.globals.pop(name)
    return result


def _labelled(code: CodeType, env: "World") -> CodeType:
    inner = [_labelled(c, env) if type(c) is CodeType else c for c in code.co_consts]
    code = code.replace(co_consts=(*inner,))
    if function := env.lambdas.pop(code.co_name, None):
        least = len(function.required)
        most = None if function.rest else least + len(function.optional)
        return code.replace(co_qualname=qualified(function.name, least, most))
    return code


@transparent
def interpret(node: Node, env: "World", bound: dict[Any, Value]) -> Value:
    """Run code with no loops or functions in it. Compiling would take a hundred times as long."""
    match node:
        case nodes.Constant(value):
            return value
        case Variable():
            return bound[node]
        case nodes.Global(symbol, site):
            return env.value(symbol, site.names)
        case nodes.Call(symbol, operands):
            function = env.function(symbol)
            return spread(function, [_first(operand, env, bound) for operand in operands])
        case nodes.If(test, then, otherwise):
            return interpret(otherwise if _first(test, env, bound) is None else then, env, bound)
        case nodes.Or(first, second):
            value = _first(first, env, bound)
            return interpret(second, env, bound) if value is None else value
        case nodes.Progn(steps):
            for step in steps[:-1]:
                _first(step, env, bound)
            return interpret(steps[-1], env, bound)
        case nodes.Assign(target, form):
            value = _first(form, env, bound)
            if isinstance(target, Symbol):
                env.set_value(target, value)
            else:
                bound[target] = value
            return value
    dynamic: list[Any] = []
    for target, form in zip(node.targets, node.values, strict=True):
        bound[target] = _first(form, env, bound)
        dynamic += [target, bound[target]] if isinstance(target, Symbol) else []
    saved = env.bind(dynamic)
    try:
        return interpret(node.body, env, bound)
    finally:
        env.unbind(saved)


def _first(node: Node, env: "World", bound: dict[Any, Value]) -> Value:
    """A frame that is not transparent, so that only the first value gets by."""
    return interpret(node, env, bound)
