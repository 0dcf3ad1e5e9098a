"""The core of the language. Every other form is a macro or a call."""

from collections.abc import Sequence

from lisp.common.compiler import nodes, parameters
from lisp.common.compiler.analysis import Scope
from lisp.common.compiler.evaluation import expander
from lisp.common.compiler.inference import not_nil
from lisp.common.compiler.nodes import NIL, Constant, Lambda, Node, Variable
from lisp.common.runtime.data import (
    LAMBDA,
    Sketch,
    Symbol,
    Value,
    code,
    head_name,
    is_keyword,
    items,
    split,
)
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.operators import special_form
from lisp.common.runtime.printer import brief


@special_form("QUOTE")
def quote(scope: Scope, value: Value) -> Node:
    return Constant(value)


@special_form("IF")
def if_(scope: Scope, test: Value, then: Value, otherwise: Value = None) -> Node:
    condition = scope.analyze(test)

    def branch(form: Value, is_true: bool) -> Node:
        found = dict.fromkeys(not_nil(condition, is_true, scope.env.defined))
        return (scope.having("not nil", found) if found else scope).analyze(form)

    return nodes.If(condition, branch(then, True), branch(otherwise, False))


@special_form("OR")
def or_(scope: Scope, *forms: Value) -> Node:
    *others, node = [scope.analyze(form) for form in forms] or [NIL]
    for other in reversed(others):
        node = nodes.Or(other, node)
    return node


@special_form("PROGN")
def progn(scope: Scope, *body: Value) -> Node:
    return scope.progn(body)


def variable_name(scope: Scope, name: Value) -> Symbol:
    if type(name) is not Symbol or is_keyword(name):
        raise ProgramError(f"{brief(name)} cannot be the name of a variable")
    scope.mentioned.add(name)
    if name.package != "#":
        scope.env.variable_names.add(name.name)
    scope.env.check_settable(name)
    return name


@special_form("SETQ")
def setq(scope: Scope, *pairs: Value) -> Node:
    if len(pairs) % 2:
        raise ProgramError("SETQ needs a value for each variable")
    steps = [_assign(scope, pairs[i], pairs[i + 1]) for i in range(0, len(pairs), 2)]
    return nodes.Progn(steps or [NIL])


def _assign(scope: Scope, name: Value, form: Value) -> Node:
    meaning = scope.names.get(("variable", variable_name(scope, name)))
    if isinstance(meaning, tuple):
        return scope.sketch("SETF", meaning[0], form)
    value = scope.analyze(form)
    if isinstance(meaning, Variable):
        scope.use(meaning).values.append(value)
    return nodes.Assign(meaning or name, value)


def binding(form: Value) -> tuple[Value, Value]:
    parts, end = split(form)
    if not parts:
        return end, None
    if len(parts) > 2 or end is not None or type(parts[0]) is list:
        raise ProgramError(f"{brief(form)} is not a binding, which looks like (name value)")
    return parts[0], parts[1] if parts[1:] else None


def _bind(scope: Scope, groups: list[list[tuple[Value, Value]]], body: Sequence[Value]) -> Node:
    """Bind each group in parallel, and the groups in turn."""
    declares, body = parameters.declarations(body)
    special = parameters.declared_special(declares)
    lets = []
    for group in groups:
        values = [scope.analyze(form) for _, form in group]
        names = [variable_name(scope, name) for name, _ in group]
        targets: list[Variable | Symbol] = [
            name if name in special or name in scope.env.specials else scope.new_variable(value)
            for name, value in zip(names, values, strict=True)
        ]
        scope = scope.having("variable", dict(zip(names, targets, strict=True)))
        lets.append((targets, values))
    node = scope.having("variable", {variable_name(scope, name): name for name in special}).progn(
        body
    )
    for targets, values in reversed(lets):
        node = nodes.Let(targets, values, node)
    return node


@special_form("LET")
def let(scope: Scope, bindings: Value, *body: Value) -> Node:
    return _bind(scope, [[binding(form) for form in items(bindings)]], body)


@special_form("LET*")
def let_star(scope: Scope, bindings: Value, *body: Value) -> Node:
    return _bind(scope, [[binding(form)] for form in items(bindings)], body)


@special_form("%LAMBDA-NAMED")
def named_lambda(scope: Scope, name: Value, lambda_list: Value, *body: Value) -> Lambda:
    """A function, whose body is a block of the same name unless that is NIL."""
    shape = parameters.parse(lambda_list)
    declares, forms = parameters.declarations(body)
    special = parameters.declared_special(declares)
    function = Lambda(brief(name) if name else "LAMBDA", scope.function)
    function.source = (":LAMBDA", lambda_list, *body)
    if name is not None:
        marker, start = ("DECLARE", ("%IN-DEFUN", name)), body[: len(body) - len(forms)]
        function.source = (name, lambda_list, *start, marker, ("BLOCK", name, *forms))
    scope = scope.inner()
    scope.function, scope.loops = function, 0
    variables: dict[Value, Variable] = {}
    bindings: list[Sketch] = []

    def parameter(symbol: Symbol) -> Variable:
        if symbol in variables:
            raise ProgramError(f"{function.name} has two parameters named {brief(symbol)}")
        variables[symbol] = scope.new_variable()
        return variables[symbol]

    for symbol in shape.required:
        if variable_name(scope, symbol) in special or symbol in scope.env.specials:
            bindings.append((symbol, symbol := Symbol("SPECIAL")))
        function.required.append(parameter(symbol))
    for optional in shape.optional:
        function.optional.append(parameter(raw := Symbol("OPTIONAL")))
        bindings += parameters.defaulted(optional, raw)
    rest = Symbol("REST")
    if shape.rest or shape.keys is not None:
        function.rest = parameter(rest)
    bindings += parameters.later_bindings(shape, rest, name or LAMBDA)
    inner = [("BLOCK", name, *forms)] if type(name) is Symbol else [("PROGN", *forms)]
    function.body = scope.having("variable", variables).sketch(
        "LET*", (*bindings,), *declares, *inner
    )
    return function


@special_form("%THUNK")
def thunk(scope: Scope, form: Value) -> Lambda:
    """A function of no arguments, which is left out of backtraces."""
    function = named_lambda(scope, None, None, code(("PROGN", form)))
    function.name = ""
    return function


@special_form("MULTIPLE-VALUE-LIST")
def multiple_value_list(scope: Scope, form: Value) -> Node:
    return nodes.Receive(scope.analyze(form))


def function_name(name: Value) -> Symbol:
    """The symbol under which a function is kept. (SETF F) has one of its own."""
    if head_name(name) == "SETF" and len(parts := items(name)) == 2 and type(parts[1]) is Symbol:
        is_own = parts[1].package not in (None, "SYSTEM")
        name = code(f"%(SETF {brief(parts[1], 1000) if is_own else parts[1].name})")
    if type(name) is not Symbol:
        raise ProgramError(f"{brief(name)} cannot be the name of a function")
    return name


@special_form("FUNCTION")
def function(scope: Scope, name: Value) -> Node:
    if head_name(name) == "LAMBDA":
        return scope.analyze(name)
    local = scope.names.get(("function", symbol := function_name(name)))
    if isinstance(local, Variable):
        return scope.use(local)
    return scope.call("%CALLABLE", Constant(symbol))


def _definitions(forms: Value) -> dict[Symbol, list[Value]]:
    definitions = [split(form)[0] for form in items(forms)]
    if any(len(parts) < 2 for parts in definitions):
        raise ProgramError("a local definition looks like (name (parameters) body)")
    return {function_name(name): rest for name, *rest in definitions}


def _local_functions(scope: Scope, forms: Value, body: Sequence[Value], recursive: bool) -> Node:
    definitions = _definitions(forms)
    variables = {name: scope.new_variable() for name in definitions}
    inner = scope.having("function", variables)
    home = inner if recursive else scope
    steps: list[Node] = []
    for name, rest in definitions.items():
        value = home.sketch("%LAMBDA-NAMED", name, *rest)
        variables[name].values.append(value)
        steps.append(nodes.Assign(variables[name], value))
    steps.append(_bind(inner, [], body))
    return nodes.Let([*variables.values()], [NIL for _ in variables], nodes.Progn(steps))


@special_form("FLET")
def flet(scope: Scope, definitions: Value, *body: Value) -> Node:
    return _local_functions(scope, definitions, body, recursive=False)


@special_form("LABELS")
def labels(scope: Scope, definitions: Value, *body: Value) -> Node:
    return _local_functions(scope, definitions, body, recursive=True)


@special_form("MACROLET")
def macrolet(scope: Scope, definitions: Value, *body: Value) -> Node:
    named = _definitions(definitions).items()
    expanders = {name: expander(scope.env, name, rest, scope.origin) for name, rest in named}
    return _bind(scope.having("function", expanders), [], body)


@special_form("SYMBOL-MACROLET")
def symbol_macrolet(scope: Scope, definitions: Value, *body: Value) -> Node:
    pairs = map(binding, items(definitions))
    expansions = {variable_name(scope, name): (form,) for name, form in pairs}
    return _bind(scope.having("variable", expansions), [], body)


@special_form("%WHILE")
def while_(scope: Scope, test: Value, *body: Value) -> Node:
    scope = scope.inner()
    scope.loops += 1
    return nodes.While(scope.analyze(test), scope.progn(body), scope.site)


def _block_name(name: Value) -> Value:
    if name is not None and type(name) is not Symbol:
        raise ProgramError(f"{brief(name)} cannot be the name of a block")
    return name


@special_form("BLOCK")
def block(scope: Scope, name: Value, *body: Value) -> Node:
    node = nodes.Block(scope.new_variable())
    node.body = scope.having("block", {_block_name(name): node}).progn(body)
    inner: Node = node if node.is_left else node.body
    if not node.tag.captured:
        return inner
    tag = scope.call("%LIST", Constant(name))
    return nodes.Let([node.tag], [tag], nodes.Catch(node.tag, inner, scope.site))


@special_form("RETURN-FROM")
def return_from(scope: Scope, name: Value, form: Value = None) -> Node:
    target = scope.names.get(("block", _block_name(name)))
    if target is None:
        hint = "; RETURN leaves a loop, and RETURN-FROM a function" if name is None else ""
        raise ProgramError(f"there is no block named {brief(name)} to return from{hint}")
    if target.tag.owner is not scope.function:
        results = scope.sketch("MULTIPLE-VALUE-LIST", form)
        return scope.call("%THROW-LIST", scope.use(target.tag), results, Constant(name))
    target.is_left = True
    return nodes.Leave(target, scope.analyze(form))


@special_form("%WITH-TAGS")
def with_tags(scope: Scope, jumps: Value, form: Value) -> Node:
    """Say what form each GO stands for. TAGBODY is a macro over this."""
    return scope.having("tag", dict(map(binding, items(jumps)))).analyze(form)


@special_form("GO")
def go(scope: Scope, tag: Value) -> Node:
    if type(tag) is list or ("tag", tag) not in scope.names:
        raise ProgramError(f"there is no tag named {brief(tag)} to go to")
    return scope.analyze(scope.names["tag", tag])


@special_form("CATCH")
def catch(scope: Scope, tag: Value, *body: Value) -> Node:
    return nodes.Catch(scope.analyze(tag), scope.progn(body), scope.site)


@special_form("UNWIND-PROTECT")
def unwind_protect(scope: Scope, form: Value, *cleanup: Value) -> Node:
    return nodes.Protect(scope.analyze(form), thunk(scope, code(("PROGN", *cleanup))), scope.site)
