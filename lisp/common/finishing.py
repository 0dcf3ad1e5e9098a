"""The last pass over the Python that Hy produces, which fills in `open_coding`'s templates."""

import ast
from typing import TYPE_CHECKING, Any, NamedTuple

from lisp.common import data
from lisp.common.open_coding import TEMPLATES, Template
from lisp.common.operators import FUNCTIONS, Operator

if TYPE_CHECKING:
    from lisp.common.world import World

_SOURCES = {ast.Constant: "value", ast.Name: "id"}


class Replay(NamedTuple):
    """How to make a template's call again. An operand is a constant, an identifier or a replay."""

    function: Operator
    operands: list[Any]


def finish(node: Any, env: "World", line: int = 1) -> Any:
    """Fill in the templates, and give every node the line of the site that it is in."""
    if hasattr(node, "lineno"):
        line = node.lineno if node.lineno > 1 else line
        node.lineno = node.end_lineno = line
        node.col_offset = node.end_col_offset = 0
    for name in node._fields:
        child = getattr(node, name, None)
        if type(child) is list:
            parts = [finish(x, env, line) if isinstance(x, ast.AST) else x for x in child]
            if name in ("body", "orelse", "finalbody") and parts:
                idle = [ast.copy_location(ast.Pass(), parts[0])] if name != "orelse" else []
                parts = [statement for statement in parts if not _is_idle(statement)] or idle
            setattr(node, name, parts)
        elif isinstance(child, ast.AST) and child._fields:
            setattr(node, name, finish(child, env, line))
    if type(node) is ast.Call and type(node.func) is ast.Name and node.func.id[0] == "p":
        return _filled(TEMPLATES[int(node.func.id[1:])], node.args, env, line)
    return _for_effect(node.value) if type(node) is ast.Expr else node


def _for_effect(expression: ast.expr) -> ast.stmt:
    """An expression as a statement, in which a template's `Put` can be Python's own assignment."""
    statement: ast.stmt = ast.Expr(expression)
    match expression:
        case ast.BoolOp(ast.Or(), [ast.Call(ast.Name("Put"), [holder, index, value]), _]):
            place = ast.copy_location(ast.Subscript(holder, index, ast.Store()), expression)
            statement = ast.Assign([place], value)
        case ast.IfExp(test, ast.BoolOp() as then, otherwise):
            statement = ast.If(test, [_for_effect(then)], [_for_effect(otherwise)])
    return ast.copy_location(statement, expression)


def _is_idle(statement: ast.stmt) -> bool:
    """Hy keeps the value of every `if` and `try` in a variable, which nothing here reads."""
    match statement:
        case ast.Assign([ast.Name(target)], value) if target.startswith("_hy"):
            return _is_idle(ast.Expr(value))
        case ast.Expr(ast.Name(name)):
            return name[0] != "v"
        case ast.Expr(ast.Constant()):
            return True
    return False


def _filled(template: Template, operands: list[Any], env: "World", line: int) -> Any:
    at: Any = {"lineno": line, "end_lineno": line, "col_offset": 0, "end_col_offset": 0}
    meanings = {"F": ast.Name(env.link(data.code(f"%{template.name}")), ast.Load(), **at)}
    replay = Replay(FUNCTIONS.get(template.name) or FUNCTIONS[f"%{template.name}"], [])
    for index, (letter, operand) in enumerate(zip("ABCD", operands, strict=False)):
        again = operand
        if _must_be_kept(template, letter, operands[index:]):
            again = ast.Name(f"x{next(env.serials)}", ast.Load(), **at)
            operand = ast.NamedExpr(ast.Name(again.id, ast.Store(), **at), operand, **at)
        meanings[letter], meanings[letter.lower()] = operand, again
        replay.operands.append(getattr(again, _SOURCES.get(type(again), "replay"), None))
    env.replays[line] = replay

    def copy(node: Any) -> Any:
        if type(node) is list:
            return [copy(item) for item in node]
        if type(node) is ast.Name and node.id in meanings:
            return meanings[node.id]
        if not isinstance(node, ast.expr):
            return node
        return type(node)(*[copy(getattr(node, name)) for name in node._fields], **at)

    filled = copy(template.tree)
    if template.is_pure and all(map(_is_repeatable, operands)):
        filled.replay = replay
    return filled


def _is_repeatable(operand: Any) -> bool:
    """Does it change nothing, so that it gives the same until something else does?"""
    return type(operand) in _SOURCES or hasattr(operand, "replay")


def _must_be_kept(template: Template, letter: str, onward: list[Any]) -> bool:
    """Does the first of these operands need a variable, for the template or for its replay?"""
    operand = onward[0]
    if type(operand) is ast.Constant or (type(operand) is ast.Name and operand.id[0] in "xk"):
        return False
    is_used_again = letter.lower() in template.names
    return is_used_again or (template.can_fail and not all(map(_is_repeatable, onward)))
