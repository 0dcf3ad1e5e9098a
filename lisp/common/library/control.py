"""Calling, evaluating and leaving, and what the expansions of macros call."""

from collections.abc import Callable

from lisp.common.analysis import Scope
from lisp.common.calls import Throw, receive, spread, transparent, values
from lisp.common.data import (
    MISSING,
    Value,
    expect,
    from_items,
    head_name,
    items,
    keyword,
    split,
    truth,
)
from lisp.common.errors import ProgramError
from lisp.common.library.equality import eql, identity
from lisp.common.library.lists import getf
from lisp.common.library.symbols import symbol, variable
from lisp.common.nodes import Lambda
from lisp.common.operators import function, qualified
from lisp.common.printer import brief
from lisp.common.reading import Origin
from lisp.common.special_forms import function_name
from lisp.common.world import Definition, World

_ALLOW = keyword("ALLOW-OTHER-KEYS")

function("IDENTITY")(identity)
function("%CALLABLE")(lambda env, designator: env.function(designator))
function("%COMPILED")(lambda env, stand_in, name: env.function(name))


@function("FUNCALL")
@transparent
def funcall(env: World, f: Value, *arguments: Value) -> Value:
    return spread(env.function(f), arguments)


@function("APPLY")
@transparent
def apply(env: World, f: Value, first: Value, *others: Value) -> Value:
    *arguments, rest = first, *others
    return spread(env.function(f), arguments + items(rest))


@function("EVAL")
@transparent
def eval_(env: World, form: Value) -> Value:
    return env.evaluate(form)


def _anonymous(f: Callable[..., Value]) -> Value:
    f.__qualname__ = qualified("LAMBDA", 0, None)
    return f


@function("COMPLEMENT")
def complement(env: World, f: Value) -> Value:
    f = env.function(f)
    return _anonymous(lambda *arguments: truth(spread(f, arguments) is None))


@function("CONSTANTLY")
def constantly(value: Value) -> Value:
    return _anonymous(lambda *_: value)


@function("VALUES")
def values_(*results: Value) -> Value:
    return values(*results)


@function("VALUES-LIST")
def values_list(results: Value) -> Value:
    return values(*items(results))


@function("%RECEIVE")
def receive_list(thunk: Value) -> Value:
    return from_items(receive(thunk))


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
    found = expect(error, ProgramError, "an error")
    copy = type(found)(found.message, found.place)
    copy.calls = found.calls
    raise copy


def _scope(env: World) -> Scope:
    return Scope(env, Lambda(""), None)


@function("MACROEXPAND-1")
def macroexpand_1(env: World, form: Value) -> Value:
    expansion = _scope(env).expand_once(form)
    return values(expansion, truth(expansion is not form))


@function("MACROEXPAND")
def macroexpand(env: World, form: Value) -> Value:
    expansion = _scope(env).expand(form)
    return values(expansion, truth(expansion is not form))


@function("%DEFINE-FUNCTION")
def define_function(env: World, name: Value, form: Value, origin: Value) -> Value:
    place = origin and expect(origin, Origin, "an origin")
    env.define(function_name(name), Definition(form, place))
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
    env.declare_special(name)
    return name


@function("PROCLAIM")
def proclaim(env: World, declaration: Value) -> Value:
    """Only SPECIAL changes what a program means."""
    for name in items(declaration[1]) if head_name(declaration) == "SPECIAL" else ():
        env.declare_special(variable(env, name))
    return None


@function("COMPILE")
def compile_(env: World, name: Value) -> Value:
    env.function(symbol(name))
    return values(name, None, None)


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
