"""Nodes to Hy models.

Python has statements where Lisp has only expressions, and Hy would hoist them ahead of the
operands to their left. So this places every statement itself: each method appends statements to
`out`, and what it returns is an expression that holds none.

Identifiers are a letter and a number, and never come from the program's text: `x` is a variable
that cannot change while an expression is evaluated, `y` one that can, `v` a global variable, `f` a
global function, `k` a constant, and `p` a function that `open_coding` will write in line.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from hy import models

from lisp.common import calls, data, nodes, open_coding
from lisp.common.data import MISSING, Symbol
from lisp.common.nodes import NIL, Call, Constant, Lambda, Node, Variable
from lisp.common.shortcuts import shortened

if TYPE_CHECKING:
    from lisp.common.world import World

Model: TypeAlias = Any
Out: TypeAlias = list[Model]

# Where a value goes, when it is not to the identifier of that name.
RETURN, DISCARD = "<return>", "<discard>"


def hy(*parts: Any) -> Model:
    """A Hy expression, in which a `str` is a symbol."""
    return models.Expression([_name(part) if type(part) is str else part for part in parts])


def _name(text: str) -> Model:
    return models.Symbol(text, from_parser=True)


def identifier(variable: Variable) -> str:
    return f"{'y' if variable.assigned and variable.captured else 'x'}{variable.serial}"


def original(parameter: Variable) -> str:
    """The identifier under which a parameter's first value is kept, for a backtrace to show."""
    return f"o{parameter.serial}" if parameter.assigned else identifier(parameter)


@dataclass
class _Loop:
    """A Python loop around the code being written. A block that is left early is one too."""

    block: nodes.Block | None = None
    destination: str = DISCARD
    flag: str | None = None  # set by an exit that must break out of inner loops first
    passing: list[str] = field(default_factory=list)  # the flags of exits that break through here


class Generator:
    """Writes one function."""

    def __init__(self, env: "World", function: Lambda) -> None:
        self.env, self.function = env, function
        self.outer: dict[str, str] = {}  # the outer variables that it sets, and how to declare them
        self.loops: list[_Loop] = []
        self.settled: set[str] = {"None"}  # identifiers whose value no later operand can change

    def definition(self) -> tuple[str, Model]:
        function, out = self.function, []
        name = f"d{next(self.env.serials)}"
        self.env.lambdas[name] = function
        parameters = [_name(identifier(variable)) for variable in function.required]
        for variable in function.optional:
            parameters.append(models.List([_name(identifier(variable)), self._constant(MISSING)]))
        for variable in function.required + function.optional:
            if variable.assigned:
                out.append(hy("setv", original(variable), identifier(variable)))
        if function.rest:
            rest = identifier(function.rest)
            parameters.append(hy("unpack-iterable", rest))
            out.append(hy("setv", rest, hy(self._constant(data.from_items), rest)))
        # A default is evaluated when the closure is made, so it keeps this turn's variable.
        kept = [identifier(v) for v in function.free if v.in_loop and v.owner is function.parent]
        parameters += [_name("*")] if kept and not function.rest else []
        parameters += [models.List([_name(variable)] * 2) for variable in kept]
        self.emit(function.body, RETURN, out)
        declared = [hy(how, variable) for variable, how in self.outer.items()]
        return name, hy("defn", name, models.List(parameters), *declared, *out, "None")

    def emit(self, node: Node, to: str, out: Out) -> None:
        """Write statements that send a node's value to a destination."""
        match node:
            case nodes.If(test, then, otherwise) if to == RETURN:
                # Not nested, since Hy's time grows with the square of the depth.
                out.append(hy("if", self.test(test, out), self._do(then, to), "None"))
                self.emit(otherwise, to, out)
            case nodes.If(test, then, otherwise):
                condition = self.test(test, out)
                out.append(hy("if", condition, self._do(then, to), self._do(otherwise, to)))
            case nodes.Or(first, second):
                found = self._temporary(self.value(first, out), out)
                done: Out = []
                self._send(found, to, done)
                out.append(hy("if", hy("is", found, "None"), self._do(second, to), hy("do", *done)))
            case nodes.Progn(steps):
                self.emit(self._last(steps, out), to, out)
            case nodes.Let():
                self._let(node, to, out)
            case nodes.Assign(target, value):
                self._assign(target, self.value(value, out), to, out)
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
                last = hy(self._constant(calls.clean_up), self.value(cleanup, out))
                last = self._at(site, last, is_tail=True)
                out.append(hy("try", self._do(body, to), hy("finally", last)))
            case Call():
                self._send(self._call(node, out, is_tail=to == RETURN), to, out)
            case _:
                self._send(self.value(node, out), to, out)

    def value(self, node: Node, out: Out) -> Model:
        """An expression for a node's value."""
        match node:
            case Constant(value):
                return self._constant(value)
            case Variable():
                name = identifier(node)
                if not node.assigned:
                    self.settled.add(name)
                return hy("get", name, models.Integer(0)) if node.boxed else _name(name)
            case nodes.Global(symbol, site, is_function):
                name = self.env.link(symbol) if is_function else symbol.value_id
                self.env.symbols[name] = symbol
                return self._at(site, _name(name))
            case Call():
                return self._call(node, out)
            case Lambda():
                name, definition = Generator(self.env, node).definition()
                out.append(definition)
                return _name(name)
            case nodes.Progn(steps):
                return self.value(self._last(steps, out), out)
            case nodes.If(test, then, otherwise):
                return self._choose(self.test(test, out), then, otherwise, self.value, out)
        result = self._fresh()
        self.emit(node, result, out)
        return _name(result)

    def test(self, node: Node, out: Out) -> Model:
        """An expression that Python finds true when a node's value is not NIL."""
        match node:
            case Constant(value):
                return _name(str(value is not None))
            case nodes.If(test, then, otherwise):
                return self._choose(self.test(test, out), then, otherwise, self.test, out)
            case nodes.Or(first, second):
                return self._choose(self.test(first, out), Constant(True), second, self.test, out)
            case Call(_, arguments) if template := self._template(node):
                if template.is_negation:
                    return hy("not", self.test(arguments[0], out))
                if template.is_test:
                    return self._in_line(template, node, out)
        return hy("is-not", self.value(node, out), "None")

    def _choose(self, condition: Model, then: Node, otherwise: Node, write: Any, out: Out) -> Model:
        left: Out = []
        right: Out = []
        yes, no = write(then, left), write(otherwise, right)
        if not left and not right:
            if no == _name("False"):
                return hy("and", condition, yes)
            return hy("or", condition, no) if yes == _name("True") else hy("if", condition, yes, no)
        result = self._fresh()
        branches = (
            hy("do", *left, hy("setv", result, yes)),
            hy("do", *right, hy("setv", result, no)),
        )
        out.append(hy("if", condition, *branches))
        return _name(result)

    def _operands(self, operands: Sequence[Node], out: Out) -> list[Model]:
        """Expressions for several nodes, which keep their order of evaluation."""
        written: list[Model] = []
        for node in operands:
            statements: Out = []
            expression = self.value(node, statements)
            if statements:
                written = [self._temporary(earlier, out) for earlier in written]
                out += statements
            written.append(expression)
        return written

    def _template(self, call: Call) -> open_coding.Template | None:
        if type(call.function) is not Symbol or call.function in self.env.defined:
            return None
        return open_coding.template(call, self.env.defined)

    def _in_line(self, template: open_coding.Template, call: Call, out: Out) -> Model:
        operands = self._operands(call.arguments, out)
        return self._at(call.site, hy(f"p{template.serial}", *operands))

    def _call(self, call: Call, out: Out, is_tail: bool = False) -> Model:
        call = shortened(call, self.env)
        template = self._template(call)
        if template and template.is_test:
            return hy("if", self.test(call, out), self._constant(data.T), "None")
        if template and not (is_tail and template.drops_values):
            return self._in_line(template, call, out)
        if type(call.function) is Symbol:
            parts = [self.env.link(call.function), *self._operands(call.arguments, out)]
        else:
            parts = self._operands([call.function, *call.arguments], out)
        return self._at(call.site, hy(*parts), is_tail)

    def _let(self, let: nodes.Let, to: str, out: Out) -> None:
        dynamic: list[Model] = []
        for target, value in zip(let.targets, let.values, strict=True):
            if isinstance(target, Symbol):
                dynamic += self._constant(target), self._temporary(self.value(value, out), out)
            elif target.boxed:
                self._send(models.List([self.value(value, out)]), identifier(target), out)
            else:
                self.emit(value, identifier(target), out)
        if not dynamic:
            return self.emit(let.body, to, out)
        saved = self._temporary(hy(self._constant(self.env.bind), models.List(dynamic)), out)
        unbind = hy(self._constant(self.env.unbind), saved)
        return out.append(hy("try", self._do(let.body, to), hy("finally", unbind)))

    def _assign(self, target: Variable | Symbol, value: Model, to: str, out: Out) -> None:
        if isinstance(target, Symbol):
            self.outer[target.value_id] = "global"
            self.env.assigned.add(target)
            place = _name(target.value_id)
        else:
            if target.owner is not self.function and not target.boxed:
                self.outer[identifier(target)] = "nonlocal"
            place = self.value(target, out)
        out.append(hy("setv", place, value))
        if to != DISCARD:
            self._send(place, to, out)

    def _while(self, loop: nodes.While, out: Out) -> None:
        self.loops.append(_Loop())
        body: Out = []
        body.append(hy("if", self.test(loop.test, body), "None", hy("break")))
        self.emit(loop.body, DISCARD, body)
        # Python 3.11 speeds a function up as it goes round a `while True`, but no other `while`.
        self._close(self._at(loop.site, hy("while", "True", *body)), out)

    def _block(self, block: nodes.Block, to: str, out: Out) -> None:
        self.loops.append(loop := _Loop(block, to))
        body = self._do(block.body, to)
        if to == RETURN:
            self.loops.pop()
            return out.append(body)
        out += [hy("setv", loop.flag, "False")] if loop.flag else []
        return self._close(hy("while", "True", body, hy("break")), out)

    def _close(self, loop: Model, out: Out) -> None:
        out.append(loop)
        out += [hy("if", flag, hy("break"), "None") for flag in {*self.loops.pop().passing}]

    def _leave(self, block: nodes.Block, value: Node, out: Out) -> None:
        index = [loop.block for loop in self.loops].index(block)
        target, *inner = self.loops[index:]
        self.emit(value, target.destination, out)
        if target.destination == RETURN:
            return
        if inner:
            target.flag = target.flag or self._fresh()
            out.append(hy("setv", target.flag, "True"))
            for loop in inner:
                loop.passing.append(target.flag)
        out.append(hy("break"))

    def _catch(self, catch: nodes.Catch, to: str, out: Out) -> None:
        catcher = self._temporary(models.List([self.value(catch.tag, out)]), out)
        out.append(hy(self._constant(self.env.catchers.append), catcher))
        throw = self._fresh()
        handler: Out = []
        results = hy(self._constant(calls.caught), throw, catcher)
        self._send(self._at(catch.site, results, is_tail=to == RETURN), to, handler)
        clause = hy("except", models.List([_name(throw), self._constant(calls.Throw)]), *handler)
        cleanup = hy("finally", hy(self._constant(self.env.catchers.pop)))
        out.append(hy("try", self._do(catch.body, to), clause, cleanup))

    def _do(self, node: Node, to: str) -> Model:
        out: Out = []
        self.emit(node, to, out)
        return out[0] if len(out) == 1 else hy("do", *out)

    def _last(self, steps: list[Node], out: Out) -> Node:
        for step in steps[:-1]:
            self.emit(step, DISCARD, out)
        return steps[-1]

    def _send(self, expression: Model, to: str, out: Out) -> None:
        if to == RETURN:
            out.append(hy("return", expression))
        else:
            out.append(expression if to == DISCARD else hy("setv", to, expression))

    def _fresh(self) -> str:
        name = f"x{next(self.env.serials)}"
        self.settled.add(name)
        return name

    def _temporary(self, expression: Model, out: Out) -> Model:
        is_name = isinstance(expression, models.Symbol)
        if isinstance(expression, models.Integer) or (is_name and str(expression) in self.settled):
            return expression
        self._send(expression, name := self._fresh(), out)
        return _name(name)

    def _constant(self, value: Any) -> Model:
        if type(value) is int and value.bit_length() < 64:
            return models.Integer(value)
        name = "None" if value is None else f"k{id(value)}"
        self.env.globals[name] = value
        self.settled.add(name)
        return _name(name)

    def _at(self, site: nodes.Site, model: Model, is_tail: bool = False) -> Model:
        """Give a model a line number of its own, by which a Python frame tells where it is."""
        model.start_line = model.end_line = 2 * len(self.env.sites) + is_tail
        self.env.sites.append(site)
        return model
