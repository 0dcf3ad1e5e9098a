"""Statements, but for loops and `match`."""

import ast
import sys
from collections.abc import Callable
from functools import partial
from importlib.util import resolve_name
from typing import Any

from ..codegen import memory
from ..codegen.control import Join, Point, Unreachable, raises
from ..codegen.ir import Operand
from ..codegen.values import NONE, Constant, Display, Value
from ..runtime import layout, protocols
from ..runtime.tags import UNSET_VALUE
from . import objects, operators
from .arguments import Arguments
from .expressions import OPERATORS, branch, branch_from, closure, kept, observed
from .frames import Frame, lowers
from .functions import call_helper
from .iteration import unpack

MOST_HANDLERS = 62


@lowers(ast.Pass, ast.Global, ast.Nonlocal)
def _nothing(node: ast.stmt, f: Frame) -> None:
    pass


@lowers(ast.Expr)
def _expression(node: ast.Expr, f: Frame) -> None:
    f.evaluate(node.value)


@lowers(ast.Return)
def _return(node: ast.Return, f: Frame) -> None:
    value = f.evaluate(node.value) if node.value else NONE
    f.returns.leave(NONE if f.code.scope.is_generator else value)


@lowers(ast.If)
def _if(node: ast.If, f: Frame) -> None:
    join = Join(f.g)
    otherwise: Point | None = Point(f.g.block, f.g.facts)
    rest: list[ast.stmt] = [node]
    while otherwise and len(rest) == 1 and isinstance(clause := rest[0], ast.If):
        f.g.resume(otherwise)
        if clause is not node:
            f.mark(clause)
        yes, otherwise = branch_from(otherwise, clause.test, f)
        join.run(yes, partial(f.execute, clause.body))
        rest = clause.orelse
    join.run(otherwise, partial(f.execute, rest))
    join.finish()


# Assignment


def assign(target: ast.expr, value: Value, f: Frame) -> None:
    g = f.g
    here, g.here = g.here, f.site(target)
    if isinstance(target, ast.Name):
        f.set(target.id, value)
    elif isinstance(target, ast.Attribute):
        objects.set_attribute(g, f.evaluate(target.value), target.attr, value)
    elif isinstance(target, ast.Subscript):
        operators.set_item(g, f.evaluate(target.value), f.evaluate(target.slice), value)
    else:
        assert isinstance(target, ast.Tuple | ast.List)
        value = g.observe(value)
        parts = [each.value if isinstance(each, ast.Starred) else each for each in target.elts]
        for star, each in enumerate(target.elts):
            if isinstance(each, ast.Starred):
                counts = Constant(star), Constant(len(parts) - star - 1)
                gather = partial(call_helper, g, protocols.gathered, value, *counts)
                value = g.at("star", lambda: g.observe(gather()))  # noqa: B023
        for part, item in zip(parts, unpack(g, value, len(parts)), strict=True):
            assign(part, item, f)
    g.here = here


@lowers(ast.Assign)
def _assign(node: ast.Assign, f: Frame) -> None:
    value = f.evaluate(node.value)
    for target in node.targets:
        value = kept(f.g, value) if len(node.targets) > 1 else value
        assign(target, value, f)


@lowers(ast.AnnAssign)
def _annotated(node: ast.AnnAssign, f: Frame) -> None:
    if node.value:
        assign(node.target, f.evaluate(node.value), f)


@lowers(ast.AugAssign)
def _augmented(node: ast.AugAssign, f: Frame) -> None:
    g, target = f.g, node.target

    def updated(old: Value) -> Value:
        name, operand = OPERATORS[type(node.op)], f.evaluate(node.value)
        return observed(g, operators.binary(g, name, old, operand, in_place=True))

    if isinstance(target, ast.Name):
        f.set(target.id, updated(g.at("old", partial(f.get, target.id))))
    elif isinstance(target, ast.Attribute):
        owner = f.evaluate(target.value)
        new = updated(g.at("old", lambda: g.observe(objects.attribute(g, owner, target.attr))))
        g.at("new", lambda: objects.set_attribute(g, owner, target.attr, new))
    else:
        assert isinstance(target, ast.Subscript)
        owner, key = f.evaluate(target.value), f.evaluate(target.slice)
        new = updated(g.at("old", lambda: g.observe(operators.get_item(g, owner, key))))
        g.at("new", lambda: operators.set_item(g, owner, key, new))


@lowers(ast.Delete)
def _delete(node: ast.Delete, f: Frame) -> None:
    g = f.g
    for target in node.targets:
        if isinstance(target, ast.Subscript):
            parts = f.evaluate(target.value), "__delitem__", f.evaluate(target.slice)
            g.at(target, partial(objects.send_special, g, *parts))
        elif isinstance(target, ast.Name):
            f.get(target.id)
            f.set(target.id, Constant(UNSET_VALUE))
        else:
            if not isinstance(target, ast.Attribute):
                g.trap("deletes a tuple of targets, which is not compiled")
            objects.delete_attribute(g, f.evaluate(target.value), target.attr)


@lowers(ast.FunctionDef)
def _define(node: ast.FunctionDef, f: Frame) -> None:
    g = f.g
    decorators = [(each, f.evaluate(each)) for each in node.decorator_list]
    function = closure(node, f)
    for each, decorator in reversed(decorators):
        function = g.at((each, "call"), partial(objects.call, g, decorator, Arguments([function])))
    f.set(node.name, function)


@lowers(ast.Import, ast.ImportFrom)
def _import(node: ast.Import | ast.ImportFrom, f: Frame) -> None:
    def loaded(name: str) -> Value:
        if name not in sys.modules:
            f.g.trap(f"imports {name}, which has not been imported before")
        return Constant(sys.modules[name])

    for alias in node.names:
        if isinstance(node, ast.ImportFrom):
            package = f.code.function.__globals__.get("__package__")
            module = loaded(resolve_name("." * node.level + (node.module or ""), package))
            f.set(alias.asname or alias.name, objects.attribute(f.g, module, alias.name))
        else:
            module, top = loaded(alias.name), alias.name.partition(".")[0]
            f.set(alias.asname or top, module if alias.asname else loaded(top))


# Exceptions. An exception is only its class, so nothing can be done with one but to catch it.


@lowers(ast.Assert)
def _assert(node: ast.Assert, f: Frame) -> None:
    if not sys.flags.optimize:
        holds, fails = branch(node.test, f)
        Join(f.g).run(fails, lambda: f.g.throw(AssertionError))
        f.g.resume(holds)


@lowers(ast.Raise)
def _raise(node: ast.Raise, f: Frame) -> None:
    g = f.g
    if node.exc is None:
        _raise_again(f, f.caught() if f.caught else g.trap("raises with nothing to raise"))
    assert node.exc
    called = node.exc if isinstance(node.exc, ast.Call) else None
    cls = f.evaluate(called.func if called else node.exc)
    if not (isinstance(cls, Constant) and _is_exception(cls.value)):
        g.trap("raises an exception that it has kept")
    for argument in called.args if called else ():
        if not any(isinstance(getattr(each, "value", None), str) for each in ast.walk(argument)):
            f.evaluate(argument)  # for its effects, unless it is a message
    g.fail(raises(cls.value))


def _is_exception(cls: object) -> bool:
    return isinstance(cls, type) and issubclass(cls, BaseException)


def _raise_again(f: Frame, reason: Operand) -> None:
    memory.store(f.g, f.g.header(layout.REASON), reason)
    f.g.propagate(False)


def _attempt(f: Frame, body: partial[None], finished: Join) -> Point | None:
    """Write statements that lead to `finished`, and give the point to which their failures lead."""
    g = f.g
    outer, failures = g.handler, Join(g)
    g.handler = failures
    finished.run(Point(g.block, g.facts), body)
    g.handler = outer
    return failures.point()


def _keep_reason(f: Frame) -> Callable[[], Operand]:
    slot = f.g.slot()
    memory.store(f.g, slot, memory.load(f.g, f.g.header(layout.REASON)))
    return partial(memory.load, f.g, slot)


@lowers(ast.Try)
def _try(node: ast.Try, f: Frame) -> None:
    if not node.finalbody:
        _try_except(node, f)
        return
    g = f.g
    exits = f.returns, f.breaks, f.continues
    f.returns, f.breaks, f.continues = detours = Join(g), Join(g), Join(g)
    normal, done = Join(g), Join(g)
    failed = _attempt(f, partial(_try_except, node, f), normal)
    f.returns, f.breaks, f.continues = exits

    def finalise(arrivals: Join) -> Value:
        value = f.keep(kept(g, arrivals.finish()))
        f.execute(node.finalbody)
        return value()

    def after_failure() -> None:
        reason = _keep_reason(f)
        is_exception = g.compare("ne", _handlers_of(f, reason()), 0)
        g.choose(is_exception, partial(f.execute, node.finalbody), lambda: None)
        _raise_again(f, reason())

    _bit(f, BaseException)
    for arrivals, target in zip((normal, *detours), (done, *exits), strict=True):
        if arrivals.arrivals and target:
            target.run(arrivals.arrivals[0][0], partial(finalise, arrivals))
    done.run(failed, after_failure)
    done.finish()


def _try_except(node: ast.Try, f: Frame) -> None:
    g = f.g
    normal, done = Join(g), Join(g)
    failed = _attempt(f, partial(f.execute, node.body), normal)
    done.run(normal.point(), partial(f.execute, node.orelse))

    def handle() -> None:
        reason = _keep_reason(f)
        for handler in node.handlers:
            bits = sum({_bit(f, cls) for cls in _caught_classes(handler, f)})
            matches = g.op(f"and i64 {_handlers_of(f, reason())}, {bits}")
            yes, no = g.fork(g.compare("ne", matches, 0))
            outer, f.caught = f.caught, reason
            done.run(yes, partial(_handler, handler, f))
            f.caught = outer
            g.resume(no)
        _raise_again(f, reason())

    done.run(failed, handle)
    done.finish()


def _handler(handler: ast.ExceptHandler, f: Frame) -> None:
    uses = (each for statement in handler.body for each in ast.walk(statement))
    raised = {id(each.cause) for each in ast.walk(handler) if isinstance(each, ast.Raise)}
    if any(isinstance(e, ast.Name) and e.id == handler.name and id(e) not in raised for e in uses):
        f.g.trap("uses an exception that it has caught, which is not compiled")
    if handler.name:
        f.set(handler.name, Constant(UNSET_VALUE))
    f.execute(handler.body)


def _caught_classes(handler: ast.ExceptHandler, f: Frame) -> list[type]:
    named = f.evaluate(handler.type) if handler.type else Constant(BaseException)
    classes: list[Any] = []
    for each in named.items if isinstance(named, Display) else [named]:
        value = each.value if isinstance(each, Constant) else None
        classes += value if isinstance(value, tuple) else [value]
    if not all(map(_is_exception, classes)):
        f.g.trap("catches a class that is not a constant")
    return classes


def _bit(f: Frame, cls: type) -> int:
    caught = f.g.unit.caught
    if cls not in caught and len(caught) == MOST_HANDLERS:
        f.g.trap("catches too many classes of exception")
    return caught.setdefault(cls, 1 << len(caught))


def _handlers_of(f: Frame, reason: Operand) -> Operand:
    return memory.load(f.g, f.g.op(f"getelementptr i64, ptr @handlers, i64 {reason}"))


@lowers(ast.Break, ast.Continue)
def _jump(node: ast.Break | ast.Continue, f: Frame) -> None:
    target = f.breaks if isinstance(node, ast.Break) else f.continues
    assert target
    target.add()
    raise Unreachable
