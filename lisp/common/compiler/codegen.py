"""Nodes to Python's syntax tree, and so to bytecode.

Python has statements where Lisp has only expressions. So each method appends statements to `out`,
and what it returns is an expression that holds none.
"""

import ast
import warnings
from collections.abc import Callable, Sequence
from types import CodeType
from typing import NamedTuple, TypeAlias

from lisp.common.compiler import nodes, templates
from lisp.common.compiler.image import Image
from lisp.common.compiler.inference import facts
from lisp.common.compiler.nodes import NIL, Call, Constant, Lambda, Node, Variable
from lisp.common.compiler.python_ast import LOAD, STORE, Builder
from lisp.common.compiler.shortcuts import direct, shortened
from lisp.common.runtime import data
from lisp.common.runtime.calls import Function, Throw
from lisp.common.runtime.data import MISSING, Symbol
from lisp.common.runtime.errors import unsupported
from lisp.common.runtime.operators import FUNCTIONS, Operator, find, standard_name
from lisp.common.runtime.watchdog import ALARM
from lisp.common.runtime.world import REGISTER

Out: TypeAlias = list[ast.stmt]


class Destination(NamedTuple):
    """Where a value goes: to the caller, to a variable, or nowhere."""

    variable: str | None = None
    wants_all: bool = False  # the register must be right when the value arrives


RETURN, DISCARD = Destination(wants_all=True), Destination()


def compiled(function: Lambda, env: Image) -> Function:
    names: dict[str, str] = {}
    definition = Generator(env, function, names).definition()
    try:
        with warnings.catch_warnings(action="ignore", category=SyntaxWarning):  # as for `5 is None`
            module = compile(ast.Module([definition], []), "<lisp>", "exec")
    except SyntaxError as error:
        if "nested" not in error.msg:
            raise
        raise unsupported("nesting this many loops and bindings in one function") from None
    made: dict[str, Function] = {}
    exec(_named(module, names), env.globals, made)
    return made[definition.name]


def _named(code: CodeType, names: dict[str, str]) -> CodeType:
    inner = [_named(c, names) if type(c) is CodeType else c for c in code.co_consts]
    return code.replace(co_consts=(*inner,), co_qualname=names.get(code.co_name, ""))


def _is_fixed(node: Node) -> bool:
    return type(node) is Constant or (type(node) is Variable and not node.assigned)


class _Loop:
    """A Python loop around the code being written. A block that is left early is one too."""

    def __init__(self, block: nodes.Block | None = None, to: Destination = DISCARD) -> None:
        self.block, self.destination = block, to
        self.flag: str | None = None  # set by an exit that must break out of inner loops first
        self.passing: set[str] = set()  # the flags of exits that break through here


class Generator(Builder):
    """Writes one function. `names` gains the Lisp name of each, under its identifier."""

    def __init__(self, env: Image, function: Lambda, names: dict[str, str]) -> None:
        super().__init__(env)
        self.function, self.names = function, names
        self.globals = {REGISTER}  # that it sets
        self.nonlocals: set[str] = set()
        self.loops: list[_Loop] = []
        self.aliases: dict[Variable, Node] = {}  # variables that need no place of their own
        self.is_stale = False  # a call whose other values were not wanted may have been made
        self.calls = 0  # how many such have been written

    def definition(self) -> ast.FunctionDef:
        function, at = self.function, self.at
        self.names[name := f"d{next(self.env.serials)}"] = function.name
        self.env.table("sources")[name] = function.source
        out: Out = []
        positional = function.required + function.optional
        out += [self.assign(v.original, self.name(v.identifier)) for v in positional if v.assigned]
        if rest := function.rest and function.rest.identifier:
            listed = self.call(self.constant(data.from_items), [self.name(rest)])
            value = ast.IfExp(self.name(rest), listed, self.literal(None), **at)
            out.append(self.assign(rest, value))
        if function.calls_out:
            ring = self.do(self.call(self.name(ALARM), []))
            out.append(self.if_(self.is_not_none(self.name(ALARM)), [ring]))
        # A default is evaluated when the closure is made, so it keeps this turn's variable.
        kept = [v.identifier for v in function.free if v.in_loop and v.owner is function.parent]
        parameters = ast.arguments(
            posonlyargs=[ast.arg(variable.identifier, **at) for variable in positional],
            args=[],
            vararg=ast.arg(rest, **at) if rest else None,
            kwonlyargs=[ast.arg(identifier, **at) for identifier in kept],
            kw_defaults=[self.name(identifier) for identifier in kept],
            defaults=[self.constant(MISSING) for _ in function.optional],
        )
        self.emit(function.body, RETURN, out)
        out[:0] = [ast.Global(sorted(self.globals), **at)]
        out[:0] = [ast.Nonlocal(sorted(self.nonlocals), **at)] if self.nonlocals else []
        return ast.FunctionDef(name, parameters, out, [], **at)

    def emit(self, node: Node, to: Destination, out: Out) -> None:
        """Write statements that send a node's value to a destination."""
        match node:
            case Call():
                self._emit_call(node, to, out)
            case nodes.If(test, then, otherwise):
                self._branch(self.test(test, out), then, otherwise, to, out)
            case nodes.Progn(steps):
                self.emit(self._last(steps, out), to, out)
            case nodes.Let():
                self._let(node, to, out)
            case nodes.Assign(target, value):
                self._assign(target, self.value(value, out), to, out)
            case nodes.Or(first, second):
                found = self.temporary(self.value(first, out), out)
                self._branch(self.is_not_none(found), found, second, to, out)
            case nodes.While():
                self._while(node, out)
                self.emit(NIL, to, out)
            case nodes.Block():
                self._block(node, to, out)
            case nodes.Leave(block, value):
                self._leave(block, value, out)
            case nodes.Catch():
                self._catch(node, to, out)
            case nodes.Protect(body, cleanup, site):
                thunk, statements = self.value(cleanup, out), self._statements(body, to)
                self.enter(site)
                out.append(self.finally_(statements, self.method("clean_up", thunk)))
            case _:
                self._send(self.value(node, out), to, out)

    def value(self, node: Node, out: Out) -> ast.expr:
        """An expression for a node's first value."""
        match node:
            case Variable() if node in self.aliases:
                return self.value(self.aliases[node], out)
            case Variable():
                name = self.name(node.identifier)
                if not node.assigned:
                    self.settled.add(name.id)
                return ast.Subscript(name, self.literal(0), LOAD, **self.at) if node.boxed else name
            case Call():
                return self._call(node, out)[0]
            case Constant(value):
                return self.constant(value)
            case nodes.Global(symbol, site, is_function):
                identifier = self.env.link(symbol) if is_function else symbol.value_id
                self.env.symbols[identifier] = symbol
                self.enter(site)
                return self.name(identifier)
            case Lambda():
                out.append(definition := Generator(self.env, node, self.names).definition())
                return self.name(definition.name)
            case nodes.Progn(steps):
                return self.value(self._last(steps, out), out)
            case nodes.If(test, then, otherwise):
                return self._choose(self.test(test, out), then, otherwise, self.value, out)
            case nodes.Receive(form):
                out.append(self.assign(REGISTER, self.literal(None)))
                self.is_stale = False
                self.emit(form, Destination(first := self.fresh(), wants_all=True), out)
                self.is_stale = True
                return self.temporary(self.method("received", self.name(first)), out)
        self.emit(node, Destination(result := self.fresh()), out)
        return self.name(result)

    def test(self, node: Node, out: Out) -> ast.expr:
        """An expression that Python finds true when a node's value is not NIL."""
        match node:
            case Call(_, arguments, site) if (found := self._template(node)) and found.is_test:
                if found.name in ("NOT", "NULL"):
                    return ast.UnaryOp(ast.Not(), self.test(arguments[0], out), **self.at)
                test: ast.expr = self.filled(found, self._operands(arguments, out), site)
                return test
            case Constant(value):
                return self.literal(value is not None)
            case nodes.If(condition, then, otherwise):
                return self._choose(self.test(condition, out), then, otherwise, self.test, out)
            case nodes.Or(first, second):
                return self._choose(self.test(first, out), Constant(1), second, self.test, out)
            case nodes.Progn(steps):
                return self.test(self._last(steps, out), out)
            case nodes.Let(targets, _, body) if all(type(target) is Variable for target in targets):
                self._let(node._replace(body=NIL), DISCARD, out)
                return self.test(body, out)
        return self.is_not_none(self.value(node, out))

    # Choices

    def _branch(
        self, test: ast.expr, then: Node | ast.expr, otherwise: Node, to: Destination, out: Out
    ) -> None:
        was_stale = self.is_stale
        left: Out = []
        if isinstance(then, ast.expr):
            self._send(then, to, left)
        else:
            self.emit(then, to, left)
        left_stale, self.is_stale = self.is_stale, was_stale
        if to is RETURN:  # not nested, since a COND may have very many clauses
            out.append(self.if_(test, left))
            self.emit(otherwise, to, out)
        else:
            out.append(self.if_(test, left, self._statements(otherwise, to)))
        self.is_stale |= left_stale

    def _choose(
        self,
        condition: ast.expr,
        then: Node,
        otherwise: Node,
        write: Callable[[Node, Out], ast.expr],
        out: Out,
    ) -> ast.expr:
        left: Out = []
        right: Out = []
        was_stale, yes = self.is_stale, write(then, left)
        left_stale, self.is_stale = self.is_stale, was_stale
        no = write(otherwise, right)
        self.is_stale |= left_stale
        if left or right:
            result = self.fresh()
            left.append(self.assign(result, yes))
            out.append(self.if_(condition, left, [*right, self.assign(result, no)]))
            return self.name(result)
        if type(no) is ast.Constant and no.value is False:
            return ast.BoolOp(ast.And(), [condition, yes], **self.at)
        if type(yes) is ast.Constant and yes.value is True:
            return ast.BoolOp(ast.Or(), [condition, no], **self.at)
        return ast.IfExp(condition, yes, no, **self.at)

    # Calls

    def _operands(self, operands: Sequence[Node], out: Out) -> list[ast.expr]:
        """Expressions for several nodes, which keep their order of evaluation."""
        written: list[ast.expr] = []
        for node in operands:
            statements: Out = []
            expression = self.value(node, statements)
            if statements:
                written = [self.temporary(earlier, out) for earlier in written]
                out += statements
            written.append(expression)
        return written

    def _standard(self, call: Call) -> Operator | None:
        if type(call.function) is not Symbol or call.function in self.env.defined:
            return None
        return find(FUNCTIONS, call.function)

    def _template(self, call: Call) -> templates.Template | None:
        name, defined = standard_name(call.function), self.env.defined
        if not templates.has_template(name, len(call.arguments)) or not self._standard(call):
            return None
        return templates.template(name, [facts(x, call.site, defined) for x in call.arguments])

    def _emit_call(self, call: Call, to: Destination, out: Out) -> None:
        expression, has_all = self._call(call, out, to.wants_all)
        self._send(expression, to, out, has_all)

    def _call(self, call: Call, out: Out, wants_all: bool = False) -> tuple[ast.expr, bool]:
        """An expression for a call, and whether that leaves the register right by itself."""
        call = shortened(call, self._standard(call))
        operator, template = self._standard(call), self._template(call)
        has_all = wants_all and (operator is None or operator.multivalued)
        if template and not has_all:
            expression = self._in_line(template, call, out)
            self._note_call(bool(operator and operator.multivalued))
            return expression, False
        call = direct(call, operator, self.env) if operator else call
        before = self.calls
        if isinstance(call.function, Symbol):
            parts = self._operands(call.arguments, out)
        else:
            parts = self._operands([call.function, *call.arguments], out)
        if has_all and self.calls > before:  # the operands must be evaluated first
            parts = [self.temporary(part, out) for part in parts]
        if has_all:
            self._empty_register(out)
        line = self.enter(call.site)
        if isinstance(call.function, Symbol):
            parts.insert(0, self.name(self.env.link(call.function)))
        if type(parts[0]) is not ast.Name:
            parts[0] = ast.NamedExpr(ast.Name(self.fresh(), STORE, **self.at), parts[0], **self.at)
        callee = parts[0].target if type(parts[0]) is ast.NamedExpr else parts[0]
        self.env.callees[line] = getattr(callee, "id", "")
        self._note_call(operator is None or operator.takes_env)
        return self.call(parts[0], parts[1:]), has_all

    def _note_call(self, may_fill_register: bool) -> None:
        self.is_stale |= may_fill_register
        self.calls += may_fill_register

    def _in_line(self, template: templates.Template, call: Call, out: Out) -> ast.expr:
        if template.is_test:
            test = self.test(call, out)
            return ast.IfExp(test, self.constant(data.T), self.literal(None), **self.at)
        operands = self._operands(call.arguments, out)
        if not template.is_setter:
            expression: ast.expr = self.filled(template, operands, call.site)
            return expression
        operands = [self.temporary(operand, out) for operand in operands]
        out.append(self.filled(template, operands, call.site))
        return operands[0]

    # Variables

    def _let(self, let: nodes.Let, to: Destination, out: Out) -> None:
        dynamic: list[tuple[str, ast.expr]] = []
        for target, value in zip(let.targets, let.values, strict=True):
            if isinstance(target, Symbol):
                dynamic.append((target.value_id, self.temporary(self.value(value, out), out)))
            elif not target.assigned and not target.captured and _is_fixed(value):
                self.aliases[target] = value
            elif target.boxed:
                out.append(self.assign(target.identifier, self.box(self.value(value, out))))
            else:
                self.emit(value, Destination(target.identifier), out)
        if not dynamic:
            return self.emit(let.body, to, out)
        restoring = []
        for identifier, new in dynamic:
            old = self.temporary(self.method("bind", self.literal(identifier), new), out)
            restoring.append(self.method("bind", self.literal(identifier), old))
        last = ast.Tuple(restoring[::-1], LOAD, **self.at) if restoring[1:] else restoring[0]
        return out.append(self.finally_(self._statements(let.body, to), last))

    def _assign(
        self, target: Variable | Symbol, value: ast.expr, to: Destination, out: Out
    ) -> None:
        if isinstance(target, Symbol):
            self.globals.add(target.value_id)
            self.env.assigned.add(target)
            out.append(self.assign(target.value_id, value))
            return self._send(self.name(target.value_id), to, out) if to != DISCARD else None
        if target.boxed:
            box = ast.Subscript(self.name(target.identifier), self.literal(0), STORE, **self.at)
            out.append(ast.Assign([box], value, **self.at))
        else:
            if target.owner is not self.function:
                self.nonlocals.add(target.identifier)
            out.append(self.assign(target.identifier, value))
        return self.emit(target, to, out) if to != DISCARD else None

    # Loops and exits

    def _while(self, loop: nodes.While, out: Out) -> None:
        self.loops.append(_Loop())
        self.is_stale = True  # from the turn before
        self.enter(loop.site)
        at = self.at
        body: Out = []
        done = ast.UnaryOp(ast.Not(), self.test(loop.test, body), **at)
        body.append(self.if_(done, [ast.Break(**at)]))
        self.emit(loop.body, DISCARD, body)
        self.at, self.is_stale = at, True
        self._close(self.forever(body), out)

    def _block(self, block: nodes.Block, to: Destination, out: Out) -> None:
        self.loops.append(loop := _Loop(block, to))
        body = self._statements(block.body, to)
        self.is_stale = True  # from any of its exits
        if to is RETURN:
            self.loops.pop()
            return out.extend(body)
        out += [self.assign(loop.flag, self.literal(False))] if loop.flag else []
        return self._close(self.forever([*body, ast.Break(**self.at)]), out)

    def _close(self, loop: ast.stmt, out: Out) -> None:
        out.append(loop)
        for flag in sorted(self.loops.pop().passing):
            out.append(self.if_(self.name(flag), [ast.Break(**self.at)]))

    def _leave(self, block: nodes.Block, value: Node, out: Out) -> None:
        index = [loop.block for loop in self.loops].index(block)
        target, *inner = self.loops[index:]
        self.emit(value, target.destination, out)
        if target.destination is RETURN:
            return
        if inner:
            target.flag = target.flag or self.fresh()
            out.append(self.assign(target.flag, self.literal(True)))
            for loop in inner:
                loop.passing.add(target.flag)
        out.append(ast.Break(**self.at))

    def _catch(self, catch: nodes.Catch, to: Destination, out: Out) -> None:
        catcher = self.temporary(self.box(self.value(catch.tag, out)), out)
        catchers = self.constant(self.env.catchers)
        out.append(self.do(self.call(self.constant(list.append), [catchers, catcher])))
        body, throw = self._statements(catch.body, to), self.fresh()
        self.enter(catch.site)
        # A throw from a cleanup cancels any exit that was on its way.
        results = [self.assign(loop.flag, self.literal(False)) for loop in self.loops if loop.flag]
        self._send(self.method("caught", self.name(throw), catcher), to, results, has_all=True)
        self.is_stale = True
        handler = ast.ExceptHandler(self.constant(Throw), throw, results, **self.at)
        out.append(self.finally_(body, self.call(self.constant(list.pop), [catchers]), handler))

    # Sending values

    def _statements(self, node: Node, to: Destination) -> Out:
        out: Out = []
        self.emit(node, to, out)
        return out

    def _last(self, steps: list[Node], out: Out) -> Node:
        for step in steps[:-1]:
            self.emit(step, DISCARD, out)
        return steps[-1]

    def _send(self, expression: ast.expr, to: Destination, out: Out, has_all: bool = False) -> None:
        if to.wants_all and self.is_stale and not has_all:
            if type(expression) is not ast.Name:
                expression = self.temporary(expression, out)
            self._empty_register(out)
        if to is RETURN:
            out.append(ast.Return(expression, **self.at))
        elif to.variable:
            out.append(self.assign(to.variable, expression))
        elif type(expression) is not ast.Constant and getattr(expression, "id", "v")[0] == "v":
            out.append(self.do(expression))  # which may fail, or have an effect

    def _empty_register(self, out: Out) -> None:
        if self.is_stale:
            empty = self.assign(REGISTER, self.literal(None))
            out.append(self.if_(self.is_not_none(self.name(REGISTER)), [empty]))
