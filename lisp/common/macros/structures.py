"""DEFSTRUCT."""

import functools
from collections.abc import Callable, Sequence
from functools import partial

from lisp.common.compiler import parameters
from lisp.common.compiler.analysis import Scope
from lisp.common.compiler.special_forms import function_name
from lisp.common.library.lists import getf
from lisp.common.library.structures import OpenCoder
from lisp.common.library.symbols import constantp
from lisp.common.runtime.data import (
    MISSING,
    Layout,
    Sketch,
    Slot,
    String,
    Symbol,
    Value,
    code,
    expect,
    from_items,
    is_keyword,
    items,
    keyword,
    name_of,
    text_of,
)
from lisp.common.runtime.errors import ProgramError, unsupported
from lisp.common.runtime.operators import macro
from lisp.common.runtime.printer import brief
from lisp.common.runtime.world import World

_OPTIONS = (
    """CONC-NAME CONSTRUCTOR COPIER PREDICATE INCLUDE TYPE NAMED PRINT-FUNCTION PRINT-OBJECT"""
)


def _parts(form: Value) -> list[Value]:
    """A name alone stands for the list of that name."""
    parts = items(form) if type(form) is list else [form]
    expect(parts[0], Symbol, "a name")
    return parts


class _Structure:
    """Writes the definitions for one structure, which a :TYPE makes a list or a vector."""

    def __init__(self, env: World, head: Value, slots: Sequence[Value]) -> None:
        self.env = env
        self.name, *written = _parts(head)
        self.listed = [(option.name, rest) for option, *rest in map(_parts, written)]
        for option, _ in self.listed:
            if option not in _OPTIONS.split():
                raise unsupported(f"DEFSTRUCT with :{option}")
        self.options = dict(self.listed)
        self.maker = self._maker()
        self.layout = self._layout(slots)

    def _maker(self) -> str | None:
        """The function that makes a structure with a :TYPE."""
        kind = (self.options.get("TYPE") or [None])[0]
        return kind and ("%LIST" if name_of(kind) == "LIST" else "%VECTOR")

    def _layout(self, slots: Sequence[Value]) -> Layout:
        included, *changed = self.options.get("INCLUDE") or [None]
        known = self.env.table("typed structures") if self.maker else self.env.layouts
        parent = known.get(included) if type(included) is Symbol else None
        if included is not None and not parent:
            raise ProgramError(f"there is no structure {brief(included)} to include")
        described = dict(parent.slots) if parent else {}
        if self.maker and "NAMED" in self.options:
            described[Symbol("NAME")] = [code(("QUOTE", self.name))]
        self.tag = len(described) - 1  # the index of its name, if it has one
        for slot, *rest in [_parts(x) for x in (*changed, *slots) if type(x) is not String]:
            same = [old for old in described if old.name == slot.name and old.package != "#"]
            described[same[0] if same else slot] = rest or [None]
        return Layout(self.name, described, parent)

    def _named(self, option: str, usual: str) -> Value:
        return (self.options.get(option) or [self.env.package.intern(usual)])[0]

    def expansion(self) -> Sketch:
        name, x = self.name.name, Symbol("X")
        constructors = [rest for option, rest in self.listed if option == "CONSTRUCTOR" and rest]
        steps = [
            self._constructor(constructor, lambda_list)
            for constructor, *lambda_list in constructors or [[self._named("", f"MAKE-{name}")]]
            if constructor is not None
        ]
        if (predicate := self._named("PREDICATE", f"{name}-P")) and (test := self._test(x)):
            steps.append(("%DEFUN", predicate, (x,), test))
        if copier := self._named("COPIER", f"COPY-{name}"):
            steps.append(
                ("%DEFUN", copier, (x,), ("%COPY-SEQ" if self.maker else "%COPY-STRUCTURE", x))
            )
        prefix = f"{name}-"
        if "CONC-NAME" in self.options:
            prefix = "".join([text_of(part) for part in self.options["CONC-NAME"] if part])
        for index, (slot, (_, *options)) in enumerate(self.layout.slots.items()):
            if slot.package != "#":
                accessor = self.env.package.intern(prefix + slot.name)
                steps += self._accessors(
                    accessor, index, getf(from_items(options), keyword("READ-ONLY"))
                )
        if self.maker:
            self.env.table("typed structures")[self.name] = self.layout
            return ("PROGN", *steps, ("QUOTE", self.name))
        return ("PROGN", *steps, ("%DEFINE-LAYOUT", self.layout, self._printer()))

    def _test(self, x: Symbol) -> Sketch:
        name = ("QUOTE", self.name)
        if not self.maker:
            return ("%STRUCTURE-P", x, name)
        if "NAMED" not in self.options:
            return None
        if self.maker == "%VECTOR":
            fits = ("%VECTORP", x), ("%>", ("%LENGTH", x), self.tag)
            return ("%AND", *fits, ("%EQ", ("%AREF", x, self.tag), name))
        steps = [("%CONSP", ("%NTHCDR", index, x)) for index in range(self.tag + 1)]
        return ("%AND", *steps, ("%EQ", ("%NTH", self.tag, x), name))

    def _printer(self) -> Sketch:
        arguments = [Symbol("OBJECT"), Symbol("STREAM"), Symbol("DEPTH")]
        for option, count in ("PRINT-FUNCTION", 3), ("PRINT-OBJECT", 2):
            for f in self.options.get(option, ()):
                return ("%LAMBDA", (*arguments,), (f, *arguments[:count]))
        return None

    def _made(self, fields: Sequence[Sketch]) -> Sketch:
        if self.maker:
            return (self.maker, *fields)
        new, slots = Symbol("NEW"), [Slot(self.name, name) for name in self.layout.attributes]
        stores = [("%(SETF SLOT)", x, new, slot) for x, slot in zip(fields, slots, strict=True)]
        return ("LET", ((new, ("%ALLOCATE", self.layout)),), *stores, new)

    def _constructor(self, name: Value, lambda_list: list[Value]) -> Sketch:
        """A constructor takes each slot by keyword, unless it has a lambda list of its own."""
        defaults = {slot: default for slot, (default, *_) in self.layout.slots.items()}
        if not lambda_list:
            self.layout.constructor = self.layout.constructor or name
            names = {slot: Symbol(slot.name) for slot in defaults if slot.package != "#"}
            keys = [((keyword(slot.name), names[slot]), defaults[slot]) for slot in names]
            made = self._made([names.get(slot, default) for slot, default in defaults.items()])
            define = ("%DEFUN", name, ("&KEY", *keys), made)
            return ("%OPEN-CODE", define, OpenCoder(partial(self._by_keyword, defaults)))
        shape = parameters.parse(lambda_list[0])
        later = [parameter.name for parameter in (*shape.optional, *(shape.keys or ()), *shape.aux)]
        written = [
            (p, defaults.get(p)) if type(p) is Symbol and p in later else p
            for p in items(lambda_list[0])
        ]
        bound = [*shape.required, shape.rest, *later]
        fields = [slot if slot in bound else default for slot, default in defaults.items()]
        return ("%DEFUN", name, (*written,), self._made(fields))

    def _by_keyword(self, defaults: dict[Symbol, Value], forms: list[Value]) -> Sketch:
        """A constructor's call, if its keywords are written out and the rest are constants."""
        slots = {keyword(slot.name): slot for slot in defaults}
        keys = forms[::2]
        if len(forms) % 2 or not all(is_keyword(key) and key in slots for key in keys):
            return MISSING
        given = {slots[key]: Symbol(key.name) for key in keys}
        others = [default for slot, default in defaults.items() if slot not in given]
        if len(given) < len(keys) or not all(constantp(self.env, form) for form in others):
            return MISSING
        made = self._made([given.get(slot, default) for slot, default in defaults.items()])
        return ("LET", (*zip(given.values(), forms[1::2], strict=True),), made)

    def _accessors(self, name: Symbol, index: int, is_read_only: Value) -> list[Sketch]:
        def place(x: Value) -> Sketch:
            if self.maker == "%LIST":
                return ("%CAR", functools.reduce(lambda cell, _: ("%CDR", cell), range(index), x))
            slot = Slot(self.name, self.layout.attributes[index])
            return ("%AREF", x, index) if self.maker else ("%SLOT", x, slot)

        def read(forms: list[Value]) -> Sketch:
            return place(forms[0]) if len(forms) == 1 else MISSING

        def write(forms: list[Value]) -> Sketch:
            if len(forms) != 2:
                return MISSING
            operator, *parts = place(forms[1])
            return (f"%(SETF {operator[1:]})", forms[0], *parts)

        new, x, writer = Symbol("NEW"), Symbol("X"), function_name(code(("SETF", name)))
        reader = _in_line(name, (x,), read([x]), read)
        return (
            [reader]
            if is_read_only
            else [reader, _in_line(writer, (new, x), write([new, x]), write)]
        )


def _in_line(
    name: Value, lambda_list: Sketch, body: Sketch, write: Callable[[list[Value]], Sketch]
) -> Sketch:
    """Define an accessor, which has no place in the text, and how to do without a call of it."""
    form = ("QUOTE", ("%LAMBDA-NAMED", name, lambda_list, body))
    return ("%OPEN-CODE", ("%DEFINE-FUNCTION", ("QUOTE", name), form, None), OpenCoder(write))


@macro("DEFSTRUCT")
def defstruct(scope: Scope, head: Value, *slots: Value) -> Sketch:
    return _Structure(scope.env, head, slots).expansion()
