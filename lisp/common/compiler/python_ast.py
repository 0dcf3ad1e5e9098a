"""Building Python's syntax tree, in which each node carries the line number of its site."""

import ast
from collections.abc import Sequence
from itertools import count
from typing import TypedDict

from lisp.common.compiler.image import Image, Replay
from lisp.common.compiler.nodes import Site
from lisp.common.compiler.templates import Template
from lisp.common.runtime.data import Value, code
from lisp.common.runtime.operators import FUNCTIONS

LOAD, STORE = ast.Load(), ast.Store()


class Position(TypedDict):
    lineno: int
    col_offset: int


class Builder:
    """Makes the nodes of one function.

    Identifiers are a letter and a number, and never come from the program's text: `x` is a
    variable that cannot change while an expression is evaluated, `y` one that can, `v` a global
    variable, `f` a global function, and `k` a constant.
    """

    def __init__(self, env: Image) -> None:
        self.env = env
        self.at = Position(lineno=1, col_offset=0)
        self.settled: set[str] = set()  # identifiers whose value no later operand can change
        self._temporaries = count()
        self._repeatable: dict[ast.AST, Replay] = {}

    def enter(self, site: Site) -> int:
        """Give the nodes from here on a new line, by which a Python frame tells where it is."""
        self.at = Position(lineno=len(self.env.sites), col_offset=0)
        self.env.sites.append(site)
        return self.at["lineno"]

    def name(self, identifier: str) -> ast.Name:
        return ast.Name(identifier, LOAD, **self.at)

    def literal(self, value: int | str | None) -> ast.expr:
        return ast.Constant(value, **self.at)

    def constant(self, value: Value) -> ast.expr:
        if value is None or (type(value) is int and value.bit_length() < 64):
            return self.literal(value)
        self.env.globals[name := f"k{id(value)}"] = value
        self.settled.add(name)
        return self.name(name)

    def method(self, name: str, *arguments: ast.expr) -> ast.expr:
        """A call of one of the world's methods."""
        return self.call(self.constant(getattr(Image, name)), [self.constant(self.env), *arguments])

    def call(self, function: ast.expr, arguments: list[ast.expr]) -> ast.expr:
        return ast.Call(function, arguments, [], **self.at)

    def is_not_none(self, value: ast.expr) -> ast.expr:
        return ast.Compare(value, [ast.IsNot()], [self.literal(None)], **self.at)

    def box(self, value: ast.expr) -> ast.expr:
        return ast.List([value], LOAD, **self.at)

    def assign(self, identifier: str, value: ast.expr) -> ast.stmt:
        return ast.Assign([ast.Name(identifier, STORE, **self.at)], value, **self.at)

    def do(self, expression: ast.expr) -> ast.stmt:
        return ast.Expr(expression, **self.at)

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        return statements or [ast.Pass(**self.at)]

    def if_(
        self, test: ast.expr, then: list[ast.stmt], otherwise: Sequence[ast.stmt] = ()
    ) -> ast.stmt:
        return ast.If(test, self.block(then), [*otherwise], **self.at)

    def forever(self, body: list[ast.stmt]) -> ast.stmt:
        """Python 3.11 speeds a function up as it goes round a `while True`, but no other."""
        return ast.While(self.literal(True), self.block(body), [], **self.at)

    def finally_(
        self, body: list[ast.stmt], last: ast.expr, *handlers: ast.ExceptHandler
    ) -> ast.stmt:
        return ast.Try(self.block(body), [*handlers], [], [self.do(last)], **self.at)

    def fresh(self) -> str:
        self.settled.add(name := f"x_{next(self._temporaries)}")
        return name

    def temporary(self, expression: ast.expr, out: list[ast.stmt]) -> ast.expr:
        """An expression that has this one's present value, whatever is evaluated meanwhile."""
        is_settled = type(expression) is ast.Name and expression.id in self.settled
        if is_settled or type(expression) is ast.Constant:
            return expression
        out.append(self.assign(name := self.fresh(), expression))
        return self.name(name)

    def filled(self, template: Template, operands: list[ast.expr], site: Site) -> Value:
        """A template's expression or statement, with these operands in it."""
        line, at = self.enter(site), self.at
        function = FUNCTIONS.get(template.name) or FUNCTIONS[f"%{template.name}"]
        meanings: dict[str, ast.expr] = {}
        if "F" in template.names:
            meanings["F"] = self.name(self.env.link(code(f"%{template.name}")))
        replay = self.env.replays[line] = Replay(function, [])
        for index, (letter, operand) in enumerate(zip("ABCD", operands, strict=False)):
            again = operand
            if self._must_be_kept(template, letter, operands[index:]):
                again = self.name(self.fresh())
                operand = ast.NamedExpr(ast.Name(again.id, STORE, **at), operand, **at)
            meanings[letter], meanings[letter.lower()] = operand, again
            source = again.id if type(again) is ast.Name else self._repeatable.get(again)
            replay.operands.append(again.value if type(again) is ast.Constant else source)

        def copy(node: Value) -> Value:
            kind = type(node)
            if kind is list:
                return [copy(item) for item in node]
            if kind is ast.Name and node.id in meanings:
                return meanings[node.id]
            if node == "slot":  # the attribute is that of the last operand, a constant `Slot`
                return self.env.globals[replay.operands[-1]].attribute
            if not isinstance(node, ast.expr | ast.stmt):
                return node
            return kind(*[copy(getattr(node, name)) for name in node._fields], **at)

        filled = copy(template.tree)
        if template.is_pure and all(map(self._is_repeatable, operands)):
            self._repeatable[filled] = replay
        return filled

    def _is_repeatable(self, operand: ast.expr) -> bool:
        """Does it change nothing, so that it gives the same until something else does?"""
        return type(operand) in (ast.Constant, ast.Name) or operand in self._repeatable

    def _must_be_kept(self, template: Template, letter: str, onward: list[ast.expr]) -> bool:
        """Does the first of these operands need a variable, for the template or its replay?"""
        operand = onward[0]
        if type(operand) is ast.Constant or (type(operand) is ast.Name and operand.id[0] in "xk"):
            return False
        is_used_again = letter.lower() in template.names
        return is_used_again or (template.can_fail and not all(map(self._is_repeatable, onward)))
