"""Functions, lambdas and comprehensions, each as a list of statements with its names sorted out."""

import ast
import copy
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from .source import Definition

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Nested = Definition | Comprehension
ITERABLE, RESULT = ".iterable", ".result"  # names that no user's variable can have


class Scope:
    """A body of code with variables of its own. A comprehension is rewritten as its loops."""

    def __init__(self, node: Nested, parent: "Scope | None" = None) -> None:
        self.node, self.parent = node, parent
        self.is_comprehension = not isinstance(node, Definition)
        self.arguments, self.body = _signature_and_body(node)
        a = self.arguments
        self.positional = [each.arg for each in a.posonlyargs + a.args]
        rest = [each.arg for each in (a.vararg, *a.kwonlyargs, a.kwarg) if each]
        self.parameters = self.positional + rest
        nodes = list(walk(self.body))
        self.is_generator = any(isinstance(each, ast.Yield | ast.YieldFrom) for each in nodes)
        self.has_try = any(isinstance(each, ast.Try) for each in nodes)
        self.globals = {n for each in nodes if isinstance(each, ast.Global) for n in each.names}
        self.nonlocals = {n for each in nodes if isinstance(each, ast.Nonlocal) for n in each.names}
        if self.is_comprehension:
            self.nonlocals = _walrus_targets(node)
        self.children = {each: Scope(each, self) for each in nodes if isinstance(each, Nested)}
        self.assigned = assigned_names(self.body)
        names = dict.fromkeys([*self.parameters, *self.assigned])
        self.locals = [name for name in names if name not in self.globals | self.nonlocals]
        self.uses = Counter(each.id for each in nodes if isinstance(each, ast.Name))
        inner = [name for child in self.children.values() for name in child.free]
        used = dict.fromkeys([*self.uses, *sorted(self.nonlocals), *inner])
        self.free: list[str] = [n for n in used if n not in self.locals and n not in self.globals]
        self.deleted = {name for each in nodes for name in _deleted(each)}

    @property
    def is_expanded(self) -> bool:
        """Whether this runs where it stands, as a list, set or dict comprehension does."""
        return self.is_comprehension and not self.is_generator

    @cached_property
    def captured(self) -> list[str]:
        """The variables of enclosing scopes that this one uses."""
        return [name for name in self.free if self.parent and self.parent.binds(name)]

    def binds(self, name: str) -> bool:
        if name in self.globals:
            return False
        return name in self.locals or bool(self.parent and self.parent.binds(name))

    @cached_property
    def volatile(self) -> set[str]:
        """The names that may change, or be unbound, behind the back of straight-line code."""
        return self.deleted.union(
            *(child.nonlocals | child.volatile for child in self.children.values())
        )

    @cached_property
    def escaping(self) -> set[str]:
        """The names that inner functions and generators use."""
        parts = (c.escaping if c.is_expanded else c.free for c in self.children.values())
        return set().union(*parts)

    @cached_property
    def weight(self) -> int:
        return weight(self.body)


def walk(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """These nodes and all within them that run in the same scope, in order."""
    pending = list(nodes)[::-1]
    while pending:
        node = pending.pop()
        yield node
        inner: Iterable[ast.AST | None]
        if isinstance(node, Definition):
            decorators = getattr(node, "decorator_list", [])
            inner = *decorators, *node.args.defaults, *node.args.kw_defaults
        elif isinstance(node, Comprehension):
            inner = [node.generators[0].iter]
        elif isinstance(node, ast.AnnAssign):
            inner = node.target, node.value
        else:
            inner = ast.iter_child_nodes(node)
        pending += [each for each in inner if each][::-1]


def weight(nodes: Iterable[ast.AST]) -> int:
    """A rough measure of how much code these make."""
    return sum(isinstance(each, ast.expr | ast.stmt) for node in nodes for each in ast.walk(node))


def assigned_names(nodes: Iterable[ast.AST]) -> list[str]:
    names: list[str | None] = []
    for node in walk(nodes):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.append(node.id)
        elif isinstance(node, ast.FunctionDef | ast.ExceptHandler | ast.MatchAs | ast.MatchStar):
            names.append(node.name)
        elif isinstance(node, ast.MatchMapping):
            names.append(node.rest)
        elif isinstance(node, ast.alias):
            names.append(node.asname or node.name.partition(".")[0])
        elif isinstance(node, Comprehension):
            names += sorted(_walrus_targets(node))
    return [name for name in dict.fromkeys(names) if name]


def mangled(node: Definition, class_name: str) -> Definition:
    """A copy in which each `__private` name is spelt as Python spells it inside the class."""
    prefix = class_name.lstrip("_")
    spellings = ("id", "attr", "arg")

    def private(name: object) -> bool:
        return isinstance(name, str) and name.startswith("__") and not name.endswith("__")

    def places(root: ast.AST) -> list[tuple[ast.AST, str]]:
        nodes = (each for each in ast.walk(root) if not isinstance(each, ast.keyword))
        return [(each, s) for each in nodes for s in spellings if private(getattr(each, s, None))]

    if prefix and places(node):
        node = copy.deepcopy(node)
        for each, spelling in places(node):
            setattr(each, spelling, f"_{prefix}{getattr(each, spelling)}")
    return node


def _deleted(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Del):
        return [node.id]
    return [node.name] if isinstance(node, ast.ExceptHandler) and node.name else []


def _walrus_targets(node: ast.AST) -> set[str]:
    """The names that a comprehension assigns in the function around it."""
    found = {node.target.id} if isinstance(node, ast.NamedExpr) else set()
    children = (each for each in ast.iter_child_nodes(node) if not isinstance(each, ast.Lambda))
    return found.union(*map(_walrus_targets, children))


def _signature_and_body(node: Nested) -> tuple[ast.arguments, list[ast.stmt]]:
    if isinstance(node, ast.FunctionDef):
        return node.args, node.body
    if isinstance(node, ast.Lambda):
        return node.args, [ast.copy_location(ast.Return(node.body), node.body)]
    result = ast.Name(RESULT, ast.Load())
    statement: ast.stmt
    if isinstance(node, ast.GeneratorExp):
        statement = ast.Expr(ast.Yield(node.elt))
    else:
        method = {ast.ListComp: "append", ast.SetComp: "add", ast.DictComp: "__setitem__"}
        parts = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        add = ast.Attribute(result, method[type(node)], ast.Load())
        statement = ast.Expr(ast.Call(add, parts, []))
    last = node.generators[-1]
    tests = {clause: clause.ifs for clause in node.generators}
    is_filter = isinstance(node, ast.ListComp) and isinstance(node.elt, ast.Name) and last.ifs
    if is_filter and node.elt.id in assigned_names([last.target]):  # type: ignore[union-attr]
        *tests[last], test = last.ifs
        add = ast.Attribute(result, "__append_if__", ast.Load())
        statement = ast.Expr(ast.Call(add, [*parts, test], []))
    for clause in reversed(node.generators):
        for test in reversed(tests[clause]):
            statement = ast.If(test, [statement], [])
        iterable = ast.Name(ITERABLE, ast.Load()) if clause is node.generators[0] else clause.iter
        statement = ast.For(clause.target, iterable, [statement], [], None)
    body: list[ast.stmt] = [statement]
    if not isinstance(node, ast.GeneratorExp):
        empty = {ast.ListComp: ast.List([], ast.Load()), ast.SetComp: ast.Set([])}
        start = empty.get(type(node), ast.Dict([], []))
        body = [ast.Assign([ast.Name(RESULT, ast.Store())], start), statement, ast.Return(result)]
    return ast.arguments([], [ast.arg(ITERABLE)], None, [], [], None, []), body
