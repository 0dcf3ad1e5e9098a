"""Expressions."""

import ast
import sys
from collections.abc import Sequence
from functools import partial

from ..codegen import memory
from ..codegen.control import Join, Point, attempt
from ..codegen.dispatch import condition, identical, narrowed
from ..codegen.emitter import Emitter
from ..codegen.ir import Condition
from ..codegen.profile import ENOUGH
from ..codegen.values import NONE, Constant, Display, Dynamic, Value
from ..frontend.scopes import Comprehension
from ..runtime import protocols
from . import objects, operators
from .arguments import Arguments
from .frames import Frame, lowers
from .functions import Closure, call_closure, call_helper, default_nodes, expand, started
from .iteration import as_tuple

OPERATORS: dict[type, str] = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.FloorDiv: "floordiv",
    ast.Mod: "mod", ast.Pow: "pow", ast.MatMult: "matmul", ast.LShift: "lshift",
    ast.RShift: "rshift", ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor",
    ast.USub: "neg", ast.UAdd: "pos", ast.Invert: "invert",
    ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge",
}  # fmt: skip
Paths = tuple[Point | None, Point | None]  # where control is if a test holds, and if it does not


@lowers(ast.Constant)
def _constant(node: ast.Constant, f: Frame) -> Value:
    return Constant(node.value)


@lowers(ast.Name)
def _name(node: ast.Name, f: Frame) -> Value:
    return f.get(node.id)


@lowers(ast.NamedExpr)
def _walrus(node: ast.NamedExpr, f: Frame) -> Value:
    value = kept(f.g, f.evaluate(node.value))
    f.set(node.target.id, value)
    return value


def kept(g: Emitter, value: Value) -> Value:
    """A value in the form in which it can be both stored and used again."""
    return value if isinstance(value, Constant) else g.real(value)


@lowers(ast.BinOp)
def _binary(node: ast.BinOp, f: Frame) -> Value:
    left, right = f.evaluate(node.left), f.evaluate(node.right)
    return observed(f.g, operators.binary(f.g, OPERATORS[type(node.op)], left, right))


def observed(g: Emitter, result: Value) -> Value:
    return result if isinstance(result, Dynamic) and result.loose else g.observe(result)


@lowers(ast.UnaryOp)
def _unary(node: ast.UnaryOp, f: Frame) -> Value:
    operand = f.evaluate(node.operand)
    if isinstance(node.op, ast.Not):
        return operators.negation(f.g, operators.truth(f.g, operand))
    return observed(f.g, operators.unary(f.g, OPERATORS[type(node.op)], operand))


# Tests


def branch(node: ast.expr, f: Frame) -> Paths:
    """Test an expression, without making the values of `and`, `or` and `not`."""
    g = f.g
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yes, no = branch(node.operand, f)
        return no, yes
    if isinstance(node, ast.BoolOp):
        decided, is_or = Join(g), isinstance(node.op, ast.Or)
        onward: Point | None = Point(g.block, g.facts)
        for part in node.values:
            yes, no = branch_from(onward, part, f)
            onward, early = (no, yes) if is_or else (yes, no)
            decided.run(early, lambda: None)
        return (decided.point(), onward) if is_or else (onward, decided.point())
    value = f.evaluate(node)
    here, g.here = g.here, f.site(node)
    paths = fork_on(f, value)
    g.here = here
    return paths


def branch_from(point: Point | None, node: ast.expr, f: Frame) -> Paths:
    paths: list[Paths] = [(None, None)]
    if point:
        f.g.resume(point)
        attempt(f.g, lambda: paths.append(branch(node, f)))
    return paths[-1]


def fork_on(f: Frame, value: Value) -> Paths:
    """Test a value, and note on each path what that tells of the variables' types."""
    g = f.g
    test = g.at("truth", lambda: operators.truth(g, value))
    yes, no = g.fork(_expected(g, test) if f.code.is_library else condition(g, test))
    if isinstance(test, Dynamic) and test.narrows:
        tested, passing = test.narrows
        failing = (g.type_of(tested).tags or frozenset()) - passing
        known = {each: each.fixed for each in f.variables.values()} | g.facts
        for variable in [each for each, fact in known.items() if fact is tested]:
            for point, tags in (yes, passing), (no, failing):
                if point:
                    point.facts[variable] = narrowed(g, tested, tags)
    return yes, no


def _expected(g: Emitter, test: Value) -> Condition:
    """A test in the library, which is guarded if at this call site it has always gone one way."""
    holds = condition(g, test)
    if isinstance(test, Dynamic):
        seen = g.sample("branch", g.integer(test.bits))
        if seen and seen.count >= ENOUGH and seen.least == seen.most:
            g.require(holds if seen.most else g.negate(holds))
            return bool(seen.most)
    return holds


@lowers(ast.IfExp)
def _conditional(node: ast.IfExp, f: Frame) -> Value:
    join = Join(f.g)
    for point, arm in zip(branch(node.test, f), (node.body, node.orelse), strict=True):
        join.run(point, partial(f.evaluate, arm))
    return join.finish()


@lowers(ast.BoolOp)
def _and_or(node: ast.BoolOp, f: Frame) -> Value:
    g, join = f.g, Join(f.g)

    def parts() -> Value:
        for part in node.values[:-1]:
            value = started(g, f.evaluate(part))
            yes, no = g.at(part, partial(fork_on, f, value))
            early, onward = (yes, no) if isinstance(node.op, ast.Or) else (no, yes)
            join.run(early, partial(_decided, g, value, isinstance(node.op, ast.Or)))
            g.resume(onward)
        return f.evaluate(node.values[-1])

    join.run(Point(g.block, g.facts), parts)
    return join.finish()


def _decided(g: Emitter, value: Value, truth: bool) -> Value:
    return Constant(truth) if g.type_of(value).only is g.tags.bool else value


@lowers(ast.Compare)
def _compare(node: ast.Compare, f: Frame) -> Value:
    g, join = f.g, Join(f.g)

    def chain() -> Value:
        left = f.evaluate(node.left)
        for n, (operator, part) in enumerate(zip(node.ops, node.comparators, strict=True)):
            is_in = isinstance(operator, ast.In | ast.NotIn)
            right = evaluate_iterable(part, f) if is_in else f.evaluate(part)
            result = g.at(("comparison", n), partial(_comparison, g, operator, left, right))
            if n < len(node.ops) - 1:
                yes, no = g.at(("link", n), partial(fork_on, f, result))
                join.run(no, partial(_decided, g, result, False))
                g.resume(yes)
            left = right
        return result

    join.run(Point(g.block, g.facts), chain)
    return join.finish()


def _comparison(g: Emitter, operator: ast.cmpop, left: Value, right: Value) -> Value:
    if isinstance(operator, ast.Is | ast.IsNot):
        result = identical(g, left, right)
    elif isinstance(operator, ast.In | ast.NotIn):
        result = operators.contains(g, right, left)
    else:
        return g.observe(operators.binary(g, OPERATORS[type(operator)], left, right))
    return operators.negation(g, result) if isinstance(operator, ast.IsNot | ast.NotIn) else result


# Displays


def evaluate_iterable(node: ast.expr, f: Frame) -> Value:
    """Evaluate what is only to be looked through, for which a tuple does as well as a list."""
    if isinstance(node, ast.List):
        here, f.g.here = f.g.here, f.site(node)
        value = _tuple(node, f)
        f.g.here = here
        return value
    return f.evaluate(node)


@lowers(ast.Tuple)
def _tuple(node: ast.Tuple | ast.List, f: Frame) -> Value:
    if all(map(_is_literal, node.elts)):
        if node not in f.g.unit.memo:
            f.g.unit.memo[node] = tuple(map(ast.literal_eval, node.elts))
        return Constant(f.g.unit.memo[node])
    return tuple_of(node.elts, f)


def _is_literal(node: ast.expr) -> bool:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return isinstance(node.operand, ast.Constant) and type(node.operand.value) in (int, float)
    return isinstance(node, ast.Constant) or (
        isinstance(node, ast.Tuple) and all(map(_is_literal, node.elts))
    )


def tuple_of(nodes: Sequence[ast.expr], f: Frame) -> Value:
    """A tuple of expressions, of which some may be starred."""
    g = f.g
    parts: list[Value] = []
    for node in nodes:
        if isinstance(node, ast.Starred):
            parts.append(g.at(node, partial(as_tuple, g, f.evaluate(node.value))))
        else:
            parts.append(Display(g.tags.tuple, [started(g, f.evaluate(node))]))
    if all(isinstance(part, Display) for part in parts):
        return Display(g.tags.tuple, [each for part in parts for each in part.items])  # type: ignore[attr-defined]
    return parts[0] if len(parts) == 1 else memory.concatenation(g, g.tags.tuple, parts)


@lowers(ast.List)
def _list(node: ast.List, f: Frame) -> Value:
    items = tuple_of(node.elts, f)
    if isinstance(items, Display):
        return memory.sequence_of(f.g, f.g.tags.list, items.items)
    return memory.concatenation(f.g, f.g.tags.list, [items])


@lowers(ast.Set)
def _set(node: ast.Set, f: Frame) -> Value:
    items = [tuple_of(node.elts, f)] if node.elts else []
    return f.g.observe(objects.call(f.g, Constant(set), Arguments(items)))


@lowers(ast.Dict)
def _dict(node: ast.Dict, f: Frame) -> Value:
    g = f.g
    result = g.observe(objects.call(g, Constant(dict), Arguments()))
    for key, value in zip(node.keys, node.values, strict=True):
        parts = Arguments([f.evaluate(each) for each in (key, value) if each])
        g.at(value, partial(objects.send, g, result, "__setitem__" if key else "update", parts))
    return result


@lowers(ast.Slice)
def _slice(node: ast.Slice, f: Frame) -> Value:
    parts = [f.evaluate(each) if each else NONE for each in (node.lower, node.upper, node.step)]
    return Display(f.g.tags.of_class(slice), parts)


@lowers(ast.JoinedStr)
def _formatted_string(node: ast.JoinedStr, f: Frame) -> Value:
    return f.g.observe(
        objects.send(f.g, Constant(""), "join", Arguments([tuple_of(node.values, f)]))
    )


@lowers(ast.FormattedValue)
def _formatted_value(node: ast.FormattedValue, f: Frame) -> Value:
    g, value = f.g, f.evaluate(node.value)
    if convert := {ord("s"): str, ord("r"): repr, ord("a"): ascii}.get(node.conversion):
        value = g.at(
            "convert", lambda: g.observe(objects.call(g, Constant(convert), Arguments([value])))
        )
    specification = f.evaluate(node.format_spec) if node.format_spec else Constant("")
    return g.observe(objects.call(g, Constant(format), Arguments([value, specification])))


# Inner scopes


@lowers(ast.Lambda)
def closure(node: ast.Lambda | ast.FunctionDef, f: Frame) -> Value:
    code = f.code.inner(node)
    return Closure(code, f, {n: kept(f.g, f.evaluate(v)) for n, v in default_nodes(code).items()})


@lowers(ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
def _comprehension(node: Comprehension, f: Frame) -> Value:
    code = f.code.inner(node)
    iterable = evaluate_iterable(node.generators[0].iter, f)
    if code.scope.is_generator:
        return f.g.observe(call_closure(f.g, code, Closure(code, f, {}), Arguments([iterable])))
    return expand(f.g, code, Closure(code, f, {}), [iterable], f.context, lambda frame: None)


# Attributes, subscripts and calls


@lowers(ast.Attribute)
def _attribute(node: ast.Attribute, f: Frame) -> Value:
    if found := _super(node.value, f):
        return f.g.observe(objects.from_super(f.g, *found, node.attr, None))
    return f.g.observe(objects.attribute(f.g, f.evaluate(node.value), node.attr))


@lowers(ast.Subscript)
def _subscript(node: ast.Subscript, f: Frame) -> Value:
    is_table = not isinstance(node.slice, ast.Slice) and isinstance(node.value, ast.List)
    is_table = is_table and isinstance(node.slice, ast.Constant | ast.BinOp | ast.Compare)
    container = evaluate_iterable(node.value, f) if is_table else f.evaluate(node.value)
    return f.g.observe(operators.get_item(f.g, container, f.evaluate(node.slice)))


@lowers(ast.Call)
def _call(node: ast.Call, f: Frame) -> Value:
    g, callee = f.g, node.func
    match node:  # Hy's `:left` is a literal, though Hy writes it as a call
        case ast.Call(ast.Attribute(attr="Keyword"), [ast.Constant(str(name))], []) if (
            ast.unparse(callee) == "hy.models.Keyword" and "hy" in sys.modules
        ):
            keyword = sys.modules["hy"].models.Keyword(name)
            return Constant(g.unit.memo.setdefault(keyword, keyword))
    if not isinstance(callee, ast.Attribute):
        result = objects.call(g, f.evaluate(callee), _arguments(node, f))
    elif found := _super(callee.value, f):
        result = objects.from_super(g, *found, callee.attr, _arguments(node, f))
    else:
        receiver, arguments = f.evaluate(callee.value), _arguments(node, f)
        if f.code.is_library and callee.attr == "__hash__":  # which may be asked of a class
            result = objects.send_special(g, receiver, callee.attr)
        else:
            result = objects.send(g, receiver, callee.attr, arguments)
    return g.observe(result)


def _arguments(node: ast.Call, f: Frame) -> Arguments:
    stars = [n for n, each in enumerate(node.args) if isinstance(each, ast.Starred)]
    plain = stars[0] if stars else len(node.args)
    positional = [f.evaluate(each) for each in node.args[:plain]]
    spread = tuple_of(node.args[plain:], f) if stars else None
    keywords, mapping = {}, None
    for each in node.keywords:
        value = f.evaluate(each.value)
        if each.arg:
            keywords[each.arg] = value
        else:
            merge = partial(call_helper, f.g, protocols.merged, mapping or NONE, value)
            mapping = f.g.observe(f.g.at(each, merge), f.site(each))
    return Arguments(positional, keywords, spread, mapping)


def _super(node: ast.expr, f: Frame) -> tuple[type, Value] | None:
    """The class and the instance, if this is a call of `super`."""
    if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Name)):
        return None
    name = node.func.id
    if f.variable(name) or f.g.unit.names.outer(f.code.function, name) is not super:
        return None
    if len(node.args) == 2:
        cls, first = map(f.evaluate, node.args)
    elif f.code.scope.positional and not f.code.scope.parent:
        cls, first = f.get("__class__"), f.get(f.code.scope.positional[0])
    else:
        return None
    return (cls.value, first) if isinstance(cls, Constant) else None
