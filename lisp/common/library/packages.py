"""Making packages, and moving symbols among them."""

from lisp.common.library.symbols import symbol
from lisp.common.runtime.data import (
    MISSING,
    Symbol,
    T,
    Value,
    contents,
    from_items,
    items,
    keyword,
    string,
    text_of,
)
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.operators import function, given
from lisp.common.runtime.packages import Package
from lisp.common.runtime.printer import brief
from lisp.common.runtime.world import PACKAGE, World
from lisp.reader.source import printable


def package(env: World, name: Value = MISSING) -> Package:
    """The package that an argument stands for."""
    if name is MISSING:
        return env.package
    found: Package | None = find_package(env, name)
    if found is None:
        raise ProgramError(f"there is no package {brief(name)}", kind="PACKAGE-ERROR")
    return found


def _listed(value: Value) -> list[Value]:
    return items(value) if value is None or type(value) is list else [value]


@function("FIND-PACKAGE")
def find_package(env: World, name: Value) -> Value:
    return name if type(name) is Package else env.packages.get(text_of(name))


@function("MAKE-PACKAGE")
def make_package(
    env: World, name: Value, *, nicknames: Value = None, use: Value = MISSING
) -> Value:
    new = env.packages.add(Package(text_of(name)), *map(text_of, items(nicknames)))
    use_package(env, given(use, env.packages.common), new)
    return new


@function("%ENSURE-PACKAGE")
def ensure_package(env: World, name: Value, nicknames: Value) -> Value:
    found = find_package(env, name) or Package(text_of(name))
    return env.packages.add(found, *map(text_of, items(nicknames)))


@function("%ENTER-PACKAGE")
def enter_package(env: World, name: Value) -> Value:
    entered = env.globals[PACKAGE.value_id] = package(env, name)
    return entered


function("PACKAGE-NAME")(lambda env, name: string(package(env, name).name))
function("PACKAGE-USE-LIST")(lambda env, name: from_items(package(env, name).uses))
function("SYMBOL-PACKAGE")(lambda env, name: env.packages.home(symbol(name)))


@function("FIND-SYMBOL", multivalued=True)
def find_symbol(env: World, name: Value, where: Value = MISSING) -> Value:
    home, text = package(env, where), contents(name)
    if (found := home.find(text)) is MISSING:
        return env.values(None, None)
    status = "EXTERNAL" if text in home.exported else "INTERNAL"
    return env.values(found, keyword("INHERITED" if home.own(text) is MISSING else status))


@function("INTERN", multivalued=True)
def intern_(env: World, name: Value, where: Value = MISSING) -> Value:
    if package(env, where).find(contents(name)) is MISSING:
        return env.values(package(env, where).intern(name.text), None)
    return find_symbol(env, name, where)


def _check_clash(home: Package, name: str, new: Value) -> None:
    if name not in home.shadowing and home.find(name) not in (MISSING, new):
        message = f"{home.name} has another symbol named {printable(name)} already"
        raise ProgramError(message, kind="PACKAGE-ERROR")


def _changeable(env: World, name: Value) -> Package:
    if (home := package(env, name)) in (env.packages.common, env.packages.extensions):
        raise ProgramError(f"the package {home.name} is locked", kind="PACKAGE-ERROR")
    return home


@function("USE-PACKAGE")
def use_package(env: World, used: Value, where: Value = MISSING) -> Value:
    home = _changeable(env, where)
    for other in [package(env, name) for name in _listed(used)]:
        for name in sorted(other.exported):
            if name in home.present or any(name in old.exported for old in home.uses):
                _check_clash(home, name, other.own(name))
        home.uses += [] if other in home.uses else [other]
    return T


@function("IMPORT")
def import_(env: World, symbols: Value, where: Value = MISSING) -> Value:
    home = _changeable(env, where)
    for each in map(symbol, _listed(symbols)):
        _check_clash(home, text_of(each), each)
        home.present[text_of(each)] = each
    return T


@function("SHADOWING-IMPORT")
def shadowing_import(env: World, symbols: Value, where: Value = MISSING) -> Value:
    _changeable(env, where).shadowing.update(map(text_of, _listed(symbols)))
    return import_(env, symbols, where)


@function("SHADOW")
def shadow(env: World, names: Value, where: Value = MISSING) -> Value:
    home = _changeable(env, where)
    for name in map(text_of, _listed(names)):
        home.shadowing.add(name)
        if home.own(name) is MISSING:
            home.present[name] = Symbol(name, home.name)
    return T


@function("EXPORT")
def export(env: World, symbols: Value, where: Value = MISSING) -> Value:
    home = _changeable(env, where)
    for each in map(symbol, _listed(symbols)):
        for user in env.packages.values():
            if home in user.uses:
                _check_clash(user, text_of(each), each)
        import_(env, [each, None], home)
        home.exported.add(text_of(each))
    return T


@function("%SYMBOLS-NAMED")
def symbols_named(env: World, names: Value, where: Value) -> Value:
    return from_items([package(env, where).intern(text_of(name)) for name in items(names)])
