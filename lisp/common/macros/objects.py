"""Defining classes, conditions, generic functions and methods."""

from collections.abc import Callable, Sequence

from lisp.common.compiler import parameters
from lisp.common.runtime.data import (
    Sketch,
    String,
    Symbol,
    T,
    Value,
    code,
    expect,
    from_items,
    head_name,
    intern,
    items,
    name_of,
    split,
    truth,
)
from lisp.common.runtime.errors import ProgramError, unsupported
from lisp.common.runtime.operators import macro
from lisp.common.runtime.printer import brief

_NEXT_METHOD = intern("CALL-NEXT-METHOD"), intern("NEXT-METHOD-P")
_SLOT_OPTIONS = "INITARG INITFORM READER WRITER ACCESSOR ALLOCATION TYPE DOCUMENTATION"


def _pairs(forms: Sequence[Value]) -> list[tuple[Value, Value]]:
    if len(forms) % 2:
        raise ProgramError(f"the options {brief(from_items(forms))} do not come in pairs")
    return [*zip(forms[::2], forms[1::2], strict=True)]


def _slot(owner: Value, slot: Value) -> tuple[Sketch, list[Sketch]]:
    """A form that describes a slot, and the definitions of its accessors."""
    name, *rest = items(slot) if type(slot) is list else [slot]
    options = [(name_of(key) or "", value) for key, value in _pairs(rest)]
    new, x = Symbol("NEW"), Symbol("OBJECT")
    place = ("%SLOT-VALUE", x, ("QUOTE", name))
    methods: list[Sketch] = []
    for key, f in options:
        if key not in _SLOT_OPTIONS.split():
            raise ProgramError(f"a slot has no option :{key}")
        if key in ("READER", "ACCESSOR"):
            methods.append(("%DEFMETHOD", f, ((x, owner),), place))
        if key in ("WRITER", "ACCESSOR"):
            writer = f if key == "WRITER" else ("SETF", f)
            methods.append(("%DEFMETHOD", writer, (new, (x, owner)), ("%SETF", place, new)))
    initargs = [value for key, value in options if key == "INITARG"]
    initform = next((("%THUNK", value) for key, value in options if key == "INITFORM"), None)
    is_shared = truth(name_of(dict(options).get("ALLOCATION")) == "CLASS")
    return ("%LIST", ("QUOTE", name), ("QUOTE", (*initargs,)), initform, is_shared), methods


def _class(name: Value, parents: Sketch, slots: Value, options: Sequence[Value]) -> Sketch:
    described = [_slot(name, slot) for slot in items(slots)]
    chosen = {
        name_of(key): rest for key, *rest in [items(expect(x, list, "an option")) for x in options]
    }
    for key in chosen.keys() - {"DOCUMENTATION", "DEFAULT-INITARGS", "REPORT"}:
        raise unsupported(f"a class with :{key}")
    pairs = _pairs(chosen.get("DEFAULT-INITARGS", []))
    defaults = [("%CONS", ("QUOTE", key), ("%THUNK", form)) for key, form in pairs]
    report: Sketch = (chosen.get("REPORT") or [None])[0]
    if type(report) is String:
        stream = Symbol("STREAM")
        report = ("LAMBDA", (Symbol("CONDITION"), stream), ("%WRITE-STRING", report, stream))
    forms = ("%LIST", *[form for form, _ in described]), ("%LIST", *defaults)
    define = (
        "%DEFINE-CLASS",
        ("QUOTE", name),
        ("QUOTE", parents),
        *forms,
        report and ("FUNCTION", report),
    )
    return ("PROGN", define, *[method for _, methods in described for method in methods])


@macro("DEFCLASS")
def defclass(name: Value, parents: Value, slots: Value, *options: Value) -> Sketch:
    define = _class(name, parents or ("STANDARD-OBJECT",), slots, options)
    return ("PROGN", define, ("%FIND-CLASS", ("QUOTE", name)))


@macro("DEFINE-CONDITION")
def define_condition(name: Value, parents: Value, slots: Value, *options: Value) -> Sketch:
    return ("PROGN", _class(name, parents or ("CONDITION",), slots, options), ("QUOTE", name))


@macro("DEFGENERIC")
def defgeneric(name: Value, lambda_list: Value, *options: Value) -> Sketch:
    for option in options:
        if head_name(option) not in ("METHOD", "DOCUMENTATION", "DECLARE"):
            raise unsupported(f"DEFGENERIC with {brief(option)}")
    methods = [("%DEFMETHOD", name, *items(x[1])) for x in options if head_name(x) == "METHOD"]
    define = ("%DEFINE-GENERIC", ("QUOTE", name), len(parameters.parse(lambda_list).required))
    return ("PROGN", define, *methods, define)


def _mentions(form: Value, symbols: Sequence[Symbol]) -> bool:
    parts, end = split(form)
    return end in symbols or True in [_mentions(part, symbols) for part in parts]


@macro("DEFMETHOD")
def defmethod(name: Value, first: Value, *others: Value) -> Sketch:
    is_qualified = type(first) is Symbol and others
    qualifier, lambda_list, *body = (first, *others) if is_qualified else (None, first, *others)
    if name_of(qualifier) not in ("NIL", "BEFORE", "AFTER", "AROUND"):
        raise unsupported(f"a method that is qualified with {brief(qualifier)}")
    shape = parameters.parse(lambda_list)
    required = [[*items(p), T][:2] if type(p) is list else [p, T] for p in shape.required]
    specializers = [
        ("%LIST", items(kind)[-1]) if head_name(kind) == "EQL" else ("QUOTE", kind)
        for _, kind in required
    ]
    rest = items(lambda_list)[len(required) :]
    if shape.keys is not None and not shape.other_keys:  # another method may want the others
        rest.insert(len(rest) - len(shape.aux) - bool(shape.aux), code("&ALLOW-OTHER-KEYS"))
    block = name[1][0] if head_name(name) == "SETF" and name[1] else name
    method: Sketch = (
        "%LAMBDA-NAMED",
        block,
        (*[variable for variable, _ in required], *rest),
        *body,
    )
    following = Symbol("NEXT")
    if _mentions(from_items(body), _NEXT_METHOD):
        old, new = Symbol("ARGUMENTS"), Symbol("NEW")
        call = ("%APPLY", ("OR", following, ("%NO-NEXT-METHOD", ("QUOTE", name))), ("OR", new, old))
        local = (
            (_NEXT_METHOD[0], ("&REST", new), call),
            (_NEXT_METHOD[1], None, ("IF", following, T)),
        )
        method = ("%LAMBDA", ("&REST", old), ("FLET", local, ("%APPLY", method, old)))
    make = ("%LAMBDA", (following,), method)
    return ("%DEFINE-METHOD", ("QUOTE", name), ("QUOTE", qualifier), ("%LIST", *specializers), make)


def _define_with(name: str, place: Callable[[Value, Symbol], Sketch]) -> None:
    @macro(name)
    def with_(entries: Value, form: Value, *body: Value) -> Sketch:
        x = Symbol("OBJECT")
        pairs = [items(entry) if type(entry) is list else [entry] for entry in items(entries)]
        places = [(pair[0], place(pair[-1], x)) for pair in pairs]
        return ("LET", ((x, form),), ("SYMBOL-MACROLET", (*places,), *body))


_define_with("WITH-SLOTS", lambda slot, x: ("%SLOT-VALUE", x, ("QUOTE", slot)))
_define_with("WITH-ACCESSORS", lambda accessor, x: (accessor, x))
