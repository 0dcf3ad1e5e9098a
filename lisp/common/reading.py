"""The reader's forms as run-time objects, with a record of where each list was written."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from lisp.common import data
from lisp.common.data import Value
from lisp.common.errors import ProgramError, unsupported
from lisp.common.numeric import double, rational, single
from lisp.reader import forms
from lisp.reader.source import Place, Source


@dataclass(eq=False, slots=True)  # not a tuple, which a program could take for a cons
class Origin:
    """Where a list was written. It keeps the list alive, since it is filed under the list's id."""

    place: Place
    written: forms.Form = None
    cell: Value = None

    def of(self, symbol: data.Symbol) -> Place:
        """Where the list mentions a variable, or else where it starts."""
        wanted, lists = forms.Symbol(symbol.name, symbol.package), [self.written]
        for form in lists:  # outermost first, and a COND clause's test is its first item
            if isinstance(form, forms.List):
                if wanted in form[(skipped := int(form is self.written)) :]:
                    return Place(self.place.source, form.starts[form.index(wanted, skipped)])
                lists += form
        return self.place


@dataclass(eq=False)
class UnsupportedSyntax:
    """Stands for syntax that cannot be read, so that a function which holds it can still load."""

    error: ProgramError


def to_data(form: forms.Form, source: Source, origins: dict[int, Origin]) -> Value:
    """Convert a form. In a DEFUN, syntax that is not supported is an error only on a call."""

    def convert(form: Any) -> Value:
        match form:
            case int():
                return form
            case forms.Symbol(name, "#"):
                return data.Symbol(name)
            case forms.Symbol(name, package):
                return data.intern(name, package)
            case list():
                cell = data.from_items(parts := [convert(item) for item in form])
                if cell and isinstance(form, forms.List):
                    origins[id(cell)] = Origin(Place(source, form.start), form, cell)
                    for item, part, start in zip(form, parts, form.starts, strict=True):
                        if type(item) is list and part:  # a tree of numbers does not know its place
                            origins[id(part)] = Origin(Place(source, start), None, part)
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
            case forms.Dotted(items, tail):
                return data.from_items([convert(item) for item in items], convert(tail))
            case forms.Vector(items):
                return data.Vector([convert(item) for item in items])
        if form.dispatch[1:-1].isdigit() and form.dispatch.endswith("A"):
            return _array(int(form.dispatch[1:-1]), convert(form.form))
        raise unsupported(f"the syntax {form.dispatch}")

    try:
        return convert(form)
    except ProgramError as error:
        if isinstance(form, list) and len(form) > 3 and form[0] == forms.Symbol("DEFUN"):
            return data.from_items([*map(convert, form[:2]), _ANYTHING, UnsupportedSyntax(error)])
        raise


_ANYTHING = data.code(("&REST", "ARGUMENTS"))


def _array(rank: int, contents: Value) -> Value:
    dimensions, flat = [], [contents]
    for _ in range(min(rank, 64)):
        rows = [data.items(row) for row in flat]
        if len(lengths := {len(row) for row in rows}) > 1:
            raise ProgramError("the rows of this array differ in length")
        dimensions.append(max(lengths, default=0))
        flat = [item for row in rows for item in row]
    return data.Vector(flat) if rank == 1 else data.Array(dimensions, flat)
