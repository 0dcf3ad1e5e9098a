"""The trees that a program has named so far, and which of them its code may have changed.

No code is run, so the answer errs towards "changed": a tree is dropped, with a notice, rather
than answered as it no longer is.
"""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field

from lisp.errors import Notice
from lisp.reader.source import Place, Source
from lisp.tree import AnyTree

MAX_NOTICES = 50


@dataclass
class Effects:
    """What running some code could do to global variables."""

    mentioned: set[str] = field(default_factory=set)
    assigned: set[str] = field(default_factory=set)
    edited: set[str] = field(default_factory=set)  # names whose own list it changes in place
    stores: bool = False  # it keeps a value somewhere, so that two names may now share a list
    destroys: bool = False  # it changes in place a list that could be any

    def add(self, other: "Effects") -> None:
        self.mentioned |= other.mentioned
        self.assigned |= other.assigned
        self.edited |= other.edited
        self.stores |= other.stores
        self.destroys |= other.destroys


class Bindings:
    """A program's names, one top-level statement after another."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.trees: dict[str, AnyTree] = {}
        self.numbers: dict[str, AnyTree] = {}  # `(defvar count 0)` is no tree, but may be a leaf
        self.functions: dict[str, Effects] = {}
        self.empty: set[str] = set()  # names that began as an empty list, which no tree holds
        self._sharing: dict[str, list[str]] = {}  # the names that may share a list have one group
        self._notices = 0

    def is_bound(self, name: str) -> bool:
        return name in self._sharing

    def bind(self, name: str, made_of: Iterable[str] = ()) -> None:
        """Note that a name has a new value, which may hold the values of these others."""
        groups = [self._sharing[other] for other in made_of if other in self._sharing]
        self._sharing[name] = [name]
        self.empty.discard(name)
        self._merge([self._sharing[name], *groups])

    def run(self, effects: Effects, at: int) -> set[str]:
        """Drop whatever this code, or a function that it names, may change. Gives all it names."""
        called: set[str] = set()
        while pending := (effects.mentioned & self.functions.keys()) - called:
            called |= pending
            for name in pending:
                effects.add(self.functions[name])
        for name in effects.assigned:
            self._sharing.setdefault(name, [name])
        self.empty -= effects.assigned
        effects.destroys |= bool(effects.edited - self.empty)
        names = effects.mentioned | effects.assigned
        groups = [self._sharing[name] for name in names if name in self._sharing]
        changed = effects.assigned.union(*groups) if effects.destroys else effects.assigned
        for name in sorted(changed):
            if name in effects.assigned:
                self.numbers.pop(name, None)
            if self.trees.pop(name, None) is not None:
                reason = "this may change it, and only running the file would tell how"
                self.notice(at, f"skipped {name}: {reason}")
        if effects.stores and groups:
            self._merge(groups)
        return effects.mentioned

    def notice(self, at: int, message: str) -> None:
        self._notices += 1
        if self._notices <= MAX_NOTICES:  # finding a line takes a pass over the text
            message = f"{Place(self.source, at)}: {message}"
        warnings.warn(Notice(message), stacklevel=2)

    def _merge(self, groups: list[list[str]]) -> None:
        largest = max(groups, key=len)
        for group in groups:
            if group is not largest:
                members = [name for name in group if self._sharing[name] is group]
                largest += members
                self._sharing.update(dict.fromkeys(members, largest))
