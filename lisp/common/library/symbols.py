"""Symbols, with their values, functions and properties."""

from lisp.common.compiler.special_forms import function_name
from lisp.common.library.lists import drop_property, getf, put_property
from lisp.common.library.sequences import elt
from lisp.common.runtime.data import (
    MISSING,
    QUOTE,
    Symbol,
    Value,
    WrongType,
    character,
    contents,
    intern,
    is_keyword,
    name_of,
    natural,
    string,
    text_of,
    truth,
)
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.operators import MACROS, SPECIAL_FORMS, find, function, setter
from lisp.common.runtime.printer import brief
from lisp.common.runtime.world import World

_COUNTER = intern("*GENSYM-COUNTER*")


def symbol(value: Value) -> Value:
    if name_of(value) is None:
        raise WrongType(value, "a symbol")
    return value


def variable(env: World, name: Value) -> Symbol:
    """A symbol that can be given a value."""
    if symbol(name) is None or is_keyword(name):
        raise ProgramError(f"{brief(name)} is a constant, so it cannot be set")
    env.check_settable(name)
    found: Symbol = name
    return found


@function("SYMBOL-NAME")
def symbol_name(name: Value) -> Value:
    return string(name.name if type(name) is Symbol else text_of(symbol(name)))


@function("%LETTER-OF-NAME")
def letter_of_name(name: Value, index: Value) -> Value:
    return character("N") if name is None and index == 0 else elt(symbol_name(name), index)


@function("GENTEMP")
def gentemp(env: World, prefix: Value = MISSING) -> Value:
    counts = env.table("gentemp")
    while True:
        counts[None] = counts.get(None, 0) + 1
        name = f"{'T' if prefix is MISSING else contents(prefix)}{counts[None]}"
        if env.package.find(name) is MISSING:
            return env.package.intern(name)


@function("MAKE-SYMBOL")
def make_symbol(name: Value) -> Value:
    return Symbol(contents(name))


@function("GENSYM")
def gensym(env: World, prefix: Value = MISSING) -> Value:
    if type(prefix) is int:
        return Symbol(f"G{natural(prefix)}")
    serial = natural(env.value(_COUNTER))
    env.globals[_COUNTER.value_id] = serial + 1
    return Symbol(f"{'G' if prefix is MISSING else contents(prefix)}{serial}")


@function("SYMBOL-VALUE")
def symbol_value(env: World, name: Value) -> Value:
    return env.value(symbol(name))


@function("SET")
def set_(env: World, name: Value, new: Value) -> Value:
    env.set_value(variable(env, name), new)
    return new


setter("SYMBOL-VALUE")(lambda env, new, name: set_(env, name, new))
function("BOUNDP")(lambda env, name: truth(env.is_bound(symbol(name))))


@function("MAKUNBOUND")
def makunbound(env: World, name: Value) -> Value:
    env.bind(variable(env, name).value_id, MISSING)
    return name


@function("CONSTANTP")
def constantp(env: World, form: Value) -> Value:
    if type(form) is Symbol:
        return truth(is_keyword(form) or form in env.constants)
    return truth(type(form) is not list or form[0] is QUOTE)


@function("SYMBOL-FUNCTION FDEFINITION")
def symbol_function(env: World, name: Value) -> Value:
    return env.function(function_name(name))


@setter("SYMBOL-FUNCTION FDEFINITION")
def set_symbol_function(env: World, new: Value, name: Value) -> Value:
    if not callable(new):
        raise WrongType(new, "a function")
    env.define(function_name(name), new)
    return new


@function("FBOUNDP")
def fboundp(env: World, name: Value) -> Value:
    if name is None:
        return None
    name = function_name(name)
    is_syntax = name in env.macros or find(MACROS, name) or find(SPECIAL_FORMS, name)
    return truth(is_syntax or env.link(name) in env.globals)


@function("FMAKUNBOUND")
def fmakunbound(env: World, name: Value) -> Value:
    env.undefine(function_name(name))
    return name


@function("SYMBOL-PLIST")
def symbol_plist(env: World, name: Value) -> Value:
    return env.properties.get(name if type(name) is Symbol else symbol(name))


@setter("SYMBOL-PLIST")
def set_symbol_plist(env: World, new: Value, name: Value) -> Value:
    env.properties[symbol(name)] = new
    return new


@function("DOCUMENTATION")
def documentation(env: World, name: Value, kind: Value) -> Value:
    return env.table("documentation").get((symbol(name), symbol(kind)))


@setter("DOCUMENTATION")
def set_documentation(env: World, new: Value, name: Value, kind: Value) -> Value:
    env.table("documentation")[symbol(name), symbol(kind)] = new
    return new


@function("GET")
def get(env: World, name: Value, indicator: Value, default: Value = None) -> Value:
    cell = env.properties.get(name) if type(name) is Symbol else symbol_plist(env, name)
    while type(cell) is list and type(indicator) is Symbol and type(rest := cell[1]) is list:
        if cell[0] is indicator:
            return rest[0]
        cell = rest[1]
    return default if cell is None else getf(cell, indicator, default)


@setter("GET")
def set_get(env: World, new: Value, name: Value, indicator: Value, default: Value = None) -> Value:
    env.properties[name] = put_property(symbol_plist(env, name), indicator, new)
    return new


@function("REMPROP")
def remprop(env: World, name: Value, indicator: Value) -> Value:
    was_there, env.properties[name] = drop_property(symbol_plist(env, name), indicator)
    return was_there
