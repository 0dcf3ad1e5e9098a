"""Evaluating a form that will run once, as a file's forms and EVAL's do.

Calls and conditionals are run straight from the form, which is a hundred times as quick as
compiling them. A loop, a function or anything else is compiled.
"""

from collections.abc import Mapping

from lisp.common.compiler.analysis import Scope
from lisp.common.compiler.codegen import compiled
from lisp.common.compiler.errors import FAULTS
from lisp.common.compiler.image import Image
from lisp.common.compiler.nodes import Lambda, Origin
from lisp.common.runtime.calls import Function, spread
from lisp.common.runtime.data import QUOTE, Symbol, Value, code, intern, is_keyword, split
from lisp.common.runtime.operators import FUNCTIONS, find
from lisp.common.runtime.world import REGISTER, Definition

_IF, _AND, _OR, _PROGN, _SETQ, _LET, _FUNCTION = map(
    intern, ("IF", "AND", "OR", "PROGN", "SETQ", "LET", "FUNCTION")
)
_STEPS = frozenset({_PROGN, _AND, _OR})
_SYNTAX = _STEPS | {QUOTE, _IF}
MAX_PARTS = 1 << 20  # past which a form is checked for a cycle


def evaluate(
    env: Image, form: Value, origin: Origin | None = None, lexical: Mapping[Symbol, Value] = {}
) -> Value:
    """A form's value. Its other values are left in the register."""
    if type(form) is not list:
        env.globals[REGISTER] = None
        if type(form) is not Symbol:
            return form
        return lexical[form] if form in lexical else env.value(form)
    origin = env.origins.get(id(form), origin)
    head, rest = form
    parts: list[Value] = []
    while type(rest) is list and len(parts) < MAX_PARTS:
        part, rest = rest
        parts.append(part)
    if type(head) is not Symbol or rest is not None:
        return _compile_and_run(env, form, origin)
    function = env.globals.get(head.function_id)
    if function is None and head not in _SYNTAX and _is_function(env, head):
        function = env.function(head)
    if function is not None:
        for index, part in enumerate(parts):
            if type(part) is list or type(part) is Symbol:
                parts[index] = evaluate(env, part, origin, lexical)
        env.globals[REGISTER] = None
        return spread(function, parts)
    if head not in env.macros:
        if head is QUOTE and len(parts) == 1:
            env.globals[REGISTER] = None
            return parts[0]
        if head in _STEPS and parts:
            for part in parts[:-1]:
                value = evaluate(env, part, origin, lexical)
                if head is (_AND if value is None else _OR):
                    env.globals[REGISTER] = None
                    return value
            return evaluate(env, parts[-1], origin, lexical)
        if head is _IF and len(parts) in (2, 3):
            is_false = evaluate(env, parts[0], origin, lexical) is None
            return evaluate(env, [*parts, None][1 + is_false], origin, lexical)
        if head is _FUNCTION and len(parts) == 1 and type(parts[0]) is Symbol:
            env.globals[REGISTER] = None
            return env.function(parts[0])
        if head is _SETQ and len(parts) == 2 and _is_variable(parts[0]):
            env.check_settable(parts[0])
            env.set_value(parts[0], evaluate(env, parts[1], origin))
            return evaluate(env, parts[0])
        if head is _LET and len(parts) == 2 and (bindings := _plain_let(env, *parts)):
            values = {name: evaluate(env, first, origin) for name, first in bindings.items()}
            return evaluate(env, parts[1], origin, values)
    scope = Scope(env, Lambda(""), origin)
    try:
        expansion = scope.expand_once(form)
    except FAULTS as error:  # the place to show is the call's, and not one inside the macro
        raise scope.failure(error, form) from None
    if expansion is form:
        return _compile_and_run(env, form, origin)
    return evaluate(env, expansion, origin, lexical)


def _is_function(env: Image, name: Symbol) -> bool:
    return name.function_id in env.globals or bool(name not in env.macros and find(FUNCTIONS, name))


def _is_variable(name: Value) -> bool:
    return type(name) is Symbol and not is_keyword(name)


def _plain_let(env: Image, bindings: Value, body: Value) -> dict[Symbol, Value]:
    """The bindings of a LET around a formula, as programs build for EVAL. Any other has none."""
    pairs = [split(binding)[0] for binding in split(bindings)[0]]
    if not all(len(pair) == 2 and _is_variable(pair[0]) for pair in pairs):
        return {}
    named = {pair[0]: pair[1] for pair in pairs}

    def is_plain(form: Value) -> bool:
        if type(form) is not list:
            return type(form) is not Symbol or form in named or env.is_bound(form)
        (head, *parts), end = split(form)
        if type(head) is not Symbol or head in env.macros or end is not None:
            return False
        if head is QUOTE or head is _IF:
            return (
                len(parts) == 1 if head is QUOTE else len(parts) == 3 and all(map(is_plain, parts))
            )
        return (head in _STEPS or _is_function(env, head)) and all(map(is_plain, parts))

    is_lexical = env.specials.isdisjoint(named) and env.constants.isdisjoint(named)
    return named if is_lexical and is_plain(body) else {}


def _compile_and_run(env: Image, form: Value, origin: Origin | None) -> Value:
    top = Lambda("")
    top.body = Scope(env, top, origin).analyze(form)
    return env.call_last(compiled(top, env))


def definition(env: Image, form: Value, origin: Origin | None) -> Definition:
    """A function that is not compiled until it is called.

    As in CLISP, the program's own macros are expanded at once, and those expansions stand.
    """
    expansions: dict[int, tuple[Value, Value]] = {}
    if env.macros and _mentions(form, env.macros):
        Scope(env, Lambda(""), origin, expansions=expansions).analyze(form)

    def compile(mentioned: set[Symbol]) -> Function:
        top = Lambda("")
        top.body = Scope(env, top, origin, mentioned, {**expansions}).analyze(form)
        return compiled(top.body, env) if type(top.body) is Lambda else compiled(top, env)()

    return Definition(compile)


def _mentions(form: Value, names: Mapping[Symbol, Value]) -> bool:
    if type(form[0]) is Symbol and (form[0] is QUOTE or form[0] in names):
        return form[0] is not QUOTE
    return True in [_mentions(part, names) for part in split(form)[0] if type(part) is list]


def expander(env: Image, name: Value, rest: list[Value], origin: Origin | None) -> Function:
    """The function of a local macro."""
    found: Function = evaluate(env, code(("%EXPANDER", name, *rest)), origin)
    return found
