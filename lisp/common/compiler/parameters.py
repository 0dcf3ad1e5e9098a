"""Lambda lists, and the declarations at the start of a body."""

from collections.abc import Sequence
from typing import NamedTuple

from lisp.common.runtime.data import (
    MISSING,
    Sketch,
    String,
    Symbol,
    Value,
    head_name,
    items,
    keyword,
    name_of,
    split,
    truth,
)
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.printer import brief

_ORDER = ["", "&OPTIONAL", "&REST", "&KEY", "&ALLOW-OTHER-KEYS", "&AUX"]


class Parameter(NamedTuple):
    name: Value
    default: Value = None
    supplied: Value = None


class LambdaList:
    def __init__(self, rest: Value) -> None:
        self.required: list[Value] = []
        self.optional: list[Parameter] = []
        self.rest = rest
        self.keys: list[Parameter] | None = None
        self.other_keys = False
        self.aux: list[Parameter] = []
        self.whole: Value = None


def parse(lambda_list: Value) -> LambdaList:
    parts, end = split(lambda_list)
    if end is not None and not parts:
        raise ProgramError(f"the parameters must be a list, not {brief(lambda_list)}")
    found, section = LambdaList(rest=end), ""
    if parts[1:] and name_of(parts[0]) == "&WHOLE":
        _, found.whole, *parts = parts
    for part in parts:
        marker = (name_of(part) or "").replace("&BODY", "&REST")
        if marker == "&ENVIRONMENT":
            raise ProgramError(f"{marker} is out of place in {brief(lambda_list)}")
        if marker and marker in _ORDER:
            if _ORDER.index(marker) <= _ORDER.index(section):
                raise ProgramError(f"{marker} is out of place in {brief(lambda_list)}")
            section = marker
            found.keys = [] if marker == "&KEY" else found.keys
            found.other_keys |= marker == "&ALLOW-OTHER-KEYS"
        elif not section:
            found.required.append(part)
        elif section == "&REST" and found.rest is None:
            found.rest = part
        else:
            group = {"&OPTIONAL": found.optional, "&KEY": found.keys, "&AUX": found.aux}.get(
                section
            )
            fields = items(part) if type(part) is list else [part]
            if group is None or len(fields) > 3:
                raise ProgramError(f"{brief(part)} is out of place in {brief(lambda_list)}")
            group.append(Parameter(*fields))
    return found


def defaulted(parameter: Parameter, raw: Value) -> list[Sketch]:
    """LET* bindings for a parameter whose argument, in the variable `raw`, may be missing."""
    value = (parameter.name, ("IF", ("%SUPPLIED", raw), raw, parameter.default))
    return [value, (parameter.supplied, ("%SUPPLIED", raw))] if parameter.supplied else [value]


def later_bindings(shape: LambdaList, rest: Value, owner: Value) -> list[Sketch]:
    """LET* bindings for &REST, &KEY and &AUX, given the variable with the remaining arguments."""
    bindings: list[Sketch] = [(shape.rest, rest)] if shape.rest else []
    if shape.keys is not None:
        named = [_keyed(parameter) for parameter in shape.keys]
        known, values = ("QUOTE", tuple(key for key, _ in named)), Symbol("VALUES")
        found = ("%KEY-VALUES", ("QUOTE", owner), rest, known, truth(shape.other_keys))
        bindings.append((values, ("IF", rest, found, ("QUOTE", (MISSING,) * len(named)))))
        for _, parameter in named:
            raw = Symbol("KEY")
            bindings += [(raw, ("%HEAD", values)), (values, ("%TAIL", values))]
            bindings += defaulted(parameter, raw)
    return bindings + [(parameter.name, parameter.default) for parameter in shape.aux]


def _keyed(parameter: Parameter) -> tuple[Value, Parameter]:
    if type(parameter.name) is Symbol:
        return keyword(parameter.name.name), parameter
    pair, end = split(parameter.name)
    if len(pair) != 2 or end is not None:
        raise ProgramError(f"{brief(parameter.name)} is not a keyword parameter")
    return pair[0], parameter._replace(name=pair[1])


def destructure(pattern: Value, form: Sketch, owner: Value) -> list[Sketch]:
    """LET* bindings that take a form's value apart by a nested lambda list."""
    if type(pattern) is Symbol:
        return [(pattern, form)]
    shape, rest = parse(pattern), Symbol("REST")
    least = len(shape.required)
    most = None if shape.rest or shape.keys is not None else least + len(shape.optional)
    checked = ("%CHECK-SHAPE", form, least, most, ("QUOTE", pattern), ("QUOTE", owner))
    bindings: list[Sketch] = [(rest, checked), *([(shape.whole, rest)] if shape.whole else [])]
    for part in shape.required:
        bindings += destructure(part, ("%POP", rest), owner)
    for name, default, supplied in shape.optional:
        present = Symbol("PRESENT")
        bindings.append((present, ("%CONSP", rest)))
        bindings += destructure(name, ("IF", present, ("%POP", rest), default), owner)
        bindings += [(supplied, present)] if supplied else []
    return bindings + later_bindings(shape, rest, owner)


def declarations(body: Sequence[Value]) -> tuple[list[Value], Sequence[Value]]:
    """A body's DECLARE forms, and what follows them and its docstring."""
    found = []
    for index, form in enumerate(body):
        if head_name(form) == "DECLARE":
            found.append(form)
        elif type(form) is not String or index == len(body) - 1:
            return found, body[index:]
    return found, ()


def declared_special(declares: list[Value]) -> list[Value]:
    clauses = [clause for form in declares for clause in items(form[1])]
    return [
        name for clause in clauses if head_name(clause) == "SPECIAL" for name in items(clause[1])
    ]
