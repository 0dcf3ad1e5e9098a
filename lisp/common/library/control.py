"""Calling, evaluating and leaving, and what the expansions of macros call."""

from lisp.common.compiler.analysis import Scope
from lisp.common.compiler.evaluation import definition, evaluate
from lisp.common.compiler.image import Image
from lisp.common.compiler.nodes import Lambda, Origin
from lisp.common.compiler.special_forms import function_name
from lisp.common.library.equality import eql, identity
from lisp.common.library.lists import getf
from lisp.common.library.symbols import symbol, variable
from lisp.common.runtime.calls import Throw, named, spread
from lisp.common.runtime.data import (
    MISSING,
    T,
    Value,
    expect,
    from_items,
    head_name,
    items,
    keyword,
    split,
    truth,
)
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.operators import MACROS, SPECIAL_FORMS, find, function, setter
from lisp.common.runtime.printer import brief
from lisp.common.runtime.world import REGISTER, World

_ALLOW = keyword("ALLOW-OTHER-KEYS")

function("IDENTITY")(identity)
function("%CALLABLE")(lambda env, designator: env.function(designator))
function("%COMPILED")(lambda env, stand_in, name: env.function(name))


@function("FUNCALL", multivalued=True)
def funcall(env: World, f: Value, *arguments: Value) -> Value:
    return spread(env.function(f), arguments)


@function("APPLY", multivalued=True)
def apply(env: World, f: Value, first: Value, *others: Value) -> Value:
    arguments = [first, *others[:-1], *items(others[-1])] if others else items(first)
    return spread(f if callable(f) else env.function(f), arguments)


@function("EVAL", multivalued=True)
def eval_(env: Image, form: Value) -> Value:
    return evaluate(env, form)


@function("COMPLEMENT")
def complement(env: World, f: Value) -> Value:
    f, registers = env.function(f), env.globals

    def opposite(*a: Value) -> Value:
        result = f(a[0], a[1]) if len(a) == 2 else spread(f, a)  # a :TEST, most often
        registers[REGISTER] = None
        return T if result is None else None

    return named("LAMBDA", opposite)


@function("CONSTANTLY")
def constantly(value: Value) -> Value:
    return named("LAMBDA", lambda *_: value)


function("VALUES", multivalued=True)(lambda env, *results: env.values(*results))
function("VALUES-LIST", multivalued=True)(lambda env, results: env.values(*items(results)))


@function("%CALL-WITH", multivalued=True)
def call_with(env: World, names: Value, values: Value, body: Value) -> Value:
    """What PROGV does."""
    variables = [variable(env, name) for name in items(names)]
    padded = items(values) + [MISSING] * len(variables)
    return env.call_with(dict(zip(variables, padded, strict=False)), env.function(body))


@function("%THROW-LIST")
def throw(env: World, tag: Value, results: Value, block: Value = MISSING) -> Value:
    for catcher in reversed(env.catchers):
        if eql(catcher[0], tag):
            raise Throw(catcher, items(results))
    if block is MISSING:
        raise ProgramError(f"THROW: there is no CATCH for the tag {brief(tag)}")
    raise ProgramError(f"the block {brief(block)} has already been left")


@function("%FAIL")
def fail(error: Value) -> Value:
    """Raise a copy of an error, since each one gains the place and the calls that led to it."""
    raise expect(error, ProgramError, "an error").copy()


def _scope(env: Image, scope: Value) -> Scope:
    """The scope that &ENVIRONMENT gave, or else the global one."""
    found = Scope(env, Lambda(""), None)
    if scope is not None:
        found.names = expect(scope, Scope, "an environment").names
    return found


@function("MACROEXPAND-1", multivalued=True)
def macroexpand_1(env: Image, form: Value, within: Value = None) -> Value:
    expansion = _scope(env, within).expand_once(form)
    return env.values(expansion, truth(expansion is not form))


@function("MACROEXPAND", multivalued=True)
def macroexpand(env: Image, form: Value, within: Value = None) -> Value:
    expansion = _scope(env, within).expand(form)
    return env.values(expansion, truth(expansion is not form))


@function("MACRO-FUNCTION")
def macro_function(env: Image, name: Value, within: Value = None) -> Value:
    is_standard_macro = find(MACROS, symbol(name)) and name not in env.defined
    if name in env.macros or not is_standard_macro:
        return env.macros.get(name)
    return named(name.name, lambda form, scope: env.single(_scope(env, scope).expand_once(form)))


@setter("MACRO-FUNCTION")
def set_macro_function(env: World, new: Value, name: Value) -> Value:
    define_macro(env, name, new)
    return new


function("SPECIAL-OPERATOR-P SPECIAL-FORM-P")(lambda name: truth(find(SPECIAL_FORMS, symbol(name))))


@function("%DEFINE-FUNCTION")
def define_function(env: Image, name: Value, form: Value, origin: Value) -> Value:
    place = origin and expect(origin, Origin, "an origin")
    env.define(function_name(name), definition(env, expect(form, list, "a function"), place))
    return name


@function("%DEFINE-MACRO")
def define_macro(env: World, name: Value, expander: Value) -> Value:
    env.define_macro(function_name(name), env.function(expander))
    return name


@function("%DEFINE-CONSTANT")
def define_constant(env: World, name: Value, value: Value) -> Value:
    if symbol(name) not in env.assigned:  # a program may define its own constant again
        variable(env, name)
    env.set_value(name, value)
    env.constants.add(name)
    env.specials.add(name)
    env.reconsider(name)
    return name


@function("PROCLAIM")
def proclaim(env: World, declaration: Value) -> Value:
    """Only SPECIAL changes what a program means."""
    for name in items(declaration[1]) if head_name(declaration) == "SPECIAL" else ():
        env.declare_special(variable(env, name))
    return None


@function("COMPILE", multivalued=True)
def compile_(env: Image, name: Value, form: Value = None) -> Value:
    f = evaluate(env, form) if head_name(form) == "LAMBDA" else env.function(form or name)
    if name is not None and form is not None:
        env.define(function_name(name), f)
    return env.values(name or f, None, None)


function("%SUPPLIED")(lambda argument: truth(argument is not MISSING))


@function("%KEY-VALUES")
def key_values(owner: Value, arguments: Value, known: Value, allows_others: Value) -> Value:
    """The argument for each of the `known` keywords, in their order.

    Most calls give them in that order, which takes one walk and no table.
    """
    last: Value = [None, None]
    start, rest, keys = last, arguments, known
    while type(keys) is list:
        key, keys = keys
        value = MISSING
        if type(rest) is list and rest[0] is key and type(rest[1]) is list:
            value, rest = rest[1]
        last[1] = last = [value, None]
    return start[1] if rest is None else _in_any_order(owner, arguments, known, allows_others)


def _in_any_order(owner: Value, arguments: Value, known: Value, allows_others: Value) -> Value:
    given, found = items(arguments), dict.fromkeys(items(known), MISSING)
    if len(given) % 2:
        raise ProgramError(f"{brief(owner)}: keyword arguments come in pairs, and one is left over")
    for at in range(len(given) - 2, -1, -2):  # backwards, so that the first of a name wins
        if type(key := given[at]) is not list and key in found:
            found[key] = given[at + 1]
        elif not allows_others and key is not _ALLOW and getf(arguments, _ALLOW) is None:
            choices = " ".join(map(brief, found))
            raise ProgramError(f"{brief(owner)}: {brief(key)} is not among its keywords, {choices}")
    return from_items(found.values())


@function("%CHECK-SHAPE")
def check_shape(value: Value, least: Value, most: Value, pattern: Value, owner: Value) -> Value:
    parts, end = split(value)
    if len(parts) >= least and (most is None or (len(parts) <= most and end is None)):
        return value
    raise ProgramError(f"{brief(owner)}: {brief(value)} does not fit the pattern {brief(pattern)}")
