"""The classes that objects belong to, and their order from the narrowest to the widest."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from lisp.common.runtime.calls import Function
from lisp.common.runtime.data import Printable, Symbol, Value, intern
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.operators import standard_name
from lisp.common.runtime.printer import brief
from lisp.common.runtime.world import World

# The parents of each standard class that has any but T.
_PARENTS = {
    child: parents.split()
    for parents, children in {
        "SYMBOL LIST": "NULL",
        "LIST": "CONS",
        "SEQUENCE": "LIST",
        "ARRAY SEQUENCE": "VECTOR",
        "VECTOR": "STRING BIT-VECTOR",
        "RATIONAL": "INTEGER RATIO",
        "REAL": "RATIONAL FLOAT",
        "NUMBER": "REAL COMPLEX",
        "STREAM": "FILE-STREAM STRING-STREAM BROADCAST-STREAM",
        "CONDITION": "SERIOUS-CONDITION WARNING SIMPLE-CONDITION",
        "SERIOUS-CONDITION": "ERROR STORAGE-CONDITION",
        "SIMPLE-CONDITION ERROR": "SIMPLE-ERROR",
        "SIMPLE-CONDITION WARNING": "SIMPLE-WARNING",
        "WARNING": "STYLE-WARNING",
        "ERROR": """TYPE-ERROR PROGRAM-ERROR CONTROL-ERROR CELL-ERROR ARITHMETIC-ERROR FILE-ERROR
            STREAM-ERROR PARSE-ERROR PACKAGE-ERROR""",
        "CELL-ERROR": "UNBOUND-VARIABLE UNDEFINED-FUNCTION UNBOUND-SLOT",
        "ARITHMETIC-ERROR": "DIVISION-BY-ZERO",
        "STREAM-ERROR": "END-OF-FILE",
        "PARSE-ERROR STREAM-ERROR": "READER-ERROR",
        "STANDARD-OBJECT": "CONDITION CLASS",
        "T": """SYMBOL SEQUENCE ARRAY NUMBER CHARACTER FUNCTION HASH-TABLE STREAM PACKAGE PATHNAME
            RANDOM-STATE READTABLE STANDARD-OBJECT STRUCTURE-OBJECT""",
        "": "T",
    }.items()
    for child in children.split()
}


class SlotDefinition(NamedTuple):
    name: Symbol
    initargs: list[Value]
    initform: Value  # a function, or NIL
    cell: list[Value] | None  # which holds its value, if the whole class shares it


class Class(Printable):
    """What DEFCLASS defines. For any other class, it stands for the name."""

    kind = "CLASS"

    def __init__(self, name: Symbol, origin: str, parents: Sequence[Symbol] = ()) -> None:
        self.name, self.origin, self.parents = name, origin, parents
        self.slots: list[SlotDefinition] = []
        self.defaults: list[tuple[Value, Function]] = []  # of initargs
        self.report: Value = None  # how a condition describes itself

    def printed(self, escape: bool) -> str:
        return f"#<{self.origin}-CLASS {brief(self.name)}>"


def is_class(env: World, name: Value) -> bool:
    if type(name) is not Symbol:
        return False
    return name in env.table("classes") or name in env.layouts or standard_name(name) in _PARENTS


def find_class(env: World, name: Value) -> Class:
    if not is_class(env, name):
        raise ProgramError(f"{brief(name)} is not the name of a class")
    if name not in env.table("classes"):
        env.table("classes")[name] = Class(name, "STRUCTURE" if name in env.layouts else "BUILT-IN")
    found: Class = env.table("classes")[name]
    return found


def forget_classes(env: World) -> None:
    """Drop all that has been worked out from the classes and methods as they were."""
    env.table("ancestors").clear()
    env.table("effective methods").clear()


def _parents(env: World, name: Symbol) -> Sequence[Symbol]:
    if own := find_class(env, name).parents:
        return own
    if layout := env.layouts.get(name):
        return [layout.lineage[1].name if layout.lineage[1:] else intern("STRUCTURE-OBJECT")]
    return [*map(intern, _PARENTS.get(standard_name(name), ["T"]))]


def ancestors(env: World, name: Symbol) -> list[Symbol]:
    """A class precedence list: each class comes before its parents, and they keep their order."""
    known: dict[Symbol, list[Symbol]] = env.table("ancestors")
    if name not in known:
        family = [name]
        for member in family:
            family += [parent for parent in _parents(env, member) if parent not in family]
        before = {pair for c in family for pair in itertools.pairwise([c, *_parents(env, c)])}
        order: list[Symbol] = []
        while len(order) < len(family):
            waiting = {later for earlier, later in before if earlier not in order}
            nearest = [parent for c in reversed(order) for parent in _parents(env, c)] or [name]
            ready = [c for c in nearest if c not in waiting and c not in order]
            if not ready:
                raise ProgramError(f"the superclasses of {brief(name)} cannot be put in order")
            order.append(ready[0])
        known[name] = order
    return known[name]
