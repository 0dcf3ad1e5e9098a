"""The reader's forms as run-time objects, with a record of where each list was written."""

from collections.abc import Iterable
from fractions import Fraction

from lisp.common.compiler.evaluation import evaluate
from lisp.common.compiler.image import Image
from lisp.common.compiler.nodes import Origin
from lisp.common.runtime import data
from lisp.common.runtime.calls import spread
from lisp.common.runtime.data import (
    Printable,
    Symbol,
    Value,
    code,
    expect,
    from_items,
    intern,
    items,
    keyword,
    name_of,
    text_of,
)
from lisp.common.runtime.errors import ProgramError, UnsupportedError, unsupported
from lisp.common.runtime.numeric import double, rational, single
from lisp.common.runtime.printer import brief
from lisp.common.runtime.world import World
from lisp.reader import forms
from lisp.reader.source import Place, Source, printable

READTABLE = intern("*READTABLE*")


class Readtable(Printable):
    """A program may prepare macro characters, but text that uses one is refused."""

    kind = "READTABLE"

    def __init__(self, macros: Iterable[str] = ()) -> None:
        self.macros = {*macros}

    def check(self, text: str) -> None:
        if used := [mark for mark in sorted(self.macros) if mark.upper() in text.upper()]:
            raise unsupported(f"reading {printable(used[0])} as a macro character of one's own")


class Features:
    """The names that #+ finds true, which are those in *FEATURES* at the moment that it asks."""

    def __init__(self, env: World) -> None:
        self._env = env

    def __contains__(self, name: object) -> bool:
        return name in [*map(name_of, items(self._env.value(intern("*FEATURES*"))))]


def readtable(env: World) -> Readtable:
    found: Readtable = expect(env.value(READTABLE), Readtable, "a readtable")
    return found


def to_data(env: Image, form: forms.Form, source: Source, origins: dict[int, Origin]) -> Value:
    """Convert a form. In a DEFUN, syntax that is not supported is an error only on a call."""
    package, start = env.package, getattr(form, "start", 0)

    def convert(form: forms.Form) -> Value:
        match form:
            case int():
                return form
            case forms.Symbol():
                return (
                    _symbol(env, form)
                    if form.package or form.qualifier
                    else package.intern(form.name)
                )
            case list():
                cell = data.from_items(parts := [convert(item) for item in form])
                if cell and isinstance(form, forms.List):
                    origins[id(cell)] = Origin(Place(source, form.start), form, cell)
                    for item, part, at in zip(form, parts, form.starts, strict=True):
                        if type(item) is list and part:  # a tree of numbers does not know its place
                            origins[id(part)] = Origin(Place(source, at), None, part)
                return cell
            case str():
                return data.string(form)
            case Fraction():
                return rational(form)
            case float():
                return (
                    single(form or 0.0) if isinstance(form, forms.Single) else double(form or 0.0)
                )
            case forms.Char(char):
                return data.character(char)
            case forms.Dotted(heads, tail):
                return data.from_items([convert(item) for item in heads], convert(tail))
            case forms.Vector(cells):
                return data.Vector([convert(item) for item in cells])
        if form.dispatch[1:-1].isdigit() and form.dispatch.endswith("A"):
            return _array(int(form.dispatch[1:-1]), convert(form.form))
        if form.dispatch == "#.":
            return evaluate(
                env, convert(form.form), Origin(Place(source, start)) if start else None
            )
        if form.dispatch == "#S":
            return _structure(env, items(convert(form.form)))
        if form.dispatch == "#P":
            return env.function(code("%PATHNAME"))(convert(form.form))
        raise unsupported(f"the syntax {form.dispatch}")

    try:
        return convert(form)
    except UnsupportedError as error:
        if isinstance(form, list) and len(form) > 3 and form[0] == forms.Symbol("DEFUN"):
            return data.from_items(
                [*map(convert, form[:2]), _ANYTHING, code(("%FAIL", error.copy()))]
            )
        raise


_ANYTHING = data.code(("&REST", "ARGUMENTS"))


def _symbol(env: World, written: forms.Symbol) -> Value:
    """A symbol whose name comes after a colon."""
    name, home = written.name, written.qualifier.rstrip(":") or written.package or ""
    if home == "#":
        return Symbol(name)
    if home not in env.packages:  # which may be that of another Lisp, in code that is never run
        raise UnsupportedError(
            f"there is no package {printable(home)}, for {printable(home)}:{printable(name)}"
        )
    package = env.packages[home]
    is_private = name not in package.exported and home not in ("KEYWORD", "SYSTEM", "SYS")
    if is_private and not written.qualifier.endswith("::"):
        message = f"{package.name} does not export {name}; export it, or write {home}::{name}"
        raise ProgramError(printable(message), kind="PACKAGE-ERROR")
    return package.intern(name)


def _structure(env: World, parts: list[Value]) -> Value:
    layout = parts and type(parts[0]) is Symbol and env.layouts.get(parts[0])
    if not layout or not layout.constructor:
        raise ProgramError(f"#S{brief(from_items(parts))} names no structure that it can make")
    arguments = [x if i % 2 else keyword(text_of(x)) for i, x in enumerate(parts[1:])]
    return spread(env.function(layout.constructor), arguments)


def _array(rank: int, contents: Value) -> Value:
    dimensions, flat = [], [contents]
    for _ in range(min(rank, 64)):
        rows = [items(row) for row in flat]
        if len(lengths := {len(row) for row in rows}) > 1:
            raise ProgramError("the rows of this array differ in length")
        dimensions.append(max(lengths, default=0))
        flat = [item for row in rows for item in row]
    return data.Vector(flat) if rank == 1 else data.Array(dimensions, flat)
