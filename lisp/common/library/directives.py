"""A FORMAT string, taken apart into text and directives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeAlias

from lisp.common.runtime.data import Value, character
from lisp.common.runtime.errors import ProgramError

_PARAMETER = r"(?:[-+]?\d{1,9}|'.|[vV#])"
_PIECE = re.compile(
    rf"[^~]+|~(?P<parameters>(?>(?:{_PARAMETER}?,)*){_PARAMETER}?)"
    r"(?P<marks>[:@]*)(?P<name>\n[ \t]*|.|)",
    re.DOTALL,
)
_CLOSERS = {"{": "}", "[": "]", "(": ")", "<": ">"}


@dataclass
class Directive:
    """One `~` and what follows it. One that opens a bracket has what is inside as its clauses."""

    name: str
    parameters: list[Value]  # each a Lisp object, "V" or "#"
    colon: bool
    at: bool
    clauses: list["Clause"] = field(default_factory=list)
    dividers: list["Directive"] = field(default_factory=list)  # the ~; or closer after each clause


Clause: TypeAlias = list[str | Directive]


def _parameter(text: str) -> Value:
    if text.startswith("'"):
        return character(text[1])
    return text.upper() if text in ("v", "V", "#") else int(text) if text else None


def _pieces(control: str) -> Iterator[str | Directive]:
    for match in _PIECE.finditer(control):
        name, marks = match["name"], match["marks"]
        if name is None:
            yield match[0]
        elif not name:
            raise ProgramError("FORMAT: the string ends in the middle of a ~ directive")
        elif name[0] == "\n":  # which joins two lines
            yield "\n" * ("@" in marks) + name[1:] * (":" in marks)
        else:
            written = re.findall(rf"({_PARAMETER}?),", match["parameters"] + ",", re.DOTALL)
            yield Directive(name.upper(), [*map(_parameter, written)], ":" in marks, "@" in marks)


@lru_cache(maxsize=1024)
def parse(control: str) -> Clause:
    opened = [Directive("", [], False, False, [[]])]
    for piece in _pieces(control):
        inner = opened[-1]
        if isinstance(piece, Directive) and piece.name in (";", *_CLOSERS.values()):
            if piece.name != _CLOSERS.get(inner.name) and piece.name + inner.name not in (
                ";[",
                ";<",
            ):
                raise ProgramError(f"FORMAT: a ~{piece.name} is out of place")
            inner.dividers.append(piece)
            if piece.name == ";":
                inner.clauses.append([])
            else:
                opened.pop()
            continue
        inner.clauses[-1].append(piece)
        if isinstance(piece, Directive) and piece.name in _CLOSERS:
            piece.clauses.append([])
            opened.append(piece)
    if len(opened) > 1:
        raise ProgramError(f"FORMAT: a ~{opened[-1].name} is never closed")
    return opened[0].clauses[0]
