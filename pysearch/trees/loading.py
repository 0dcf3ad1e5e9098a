"""The trees that a file defines, taken without running any of it."""

import gc
import os
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from lisp.errors import Notice, ReadError, TreeError
from lisp.reader.document import ASSIGNMENTS, DECLARATIONS, Document, is_definition, operator, scan
from lisp.reader.forms import Form, List, Symbol
from lisp.reader.literal import NotATreeError, parse_tree, tree_of, unquoted
from lisp.reader.source import Place, Source, printable
from lisp.tree import MAX_DEPTH, TOO_DEEP, Tree

MAX_BUILT_LEAVES = 10_000_000  # names let a few lines double a tree again and again
MAX_NOTICES = 50

_BRACKETS_OR_NUMBER = re.compile(r"\s*+(?:\[[-−+\s\d.,/eE\[\]]*+|[-−+]?[\d.][\d./eE+-]*+\s*+)")


def load_trees(path: str | os.PathLike[str]) -> dict[str, Tree]:
    """The trees in a Lisp file or a handout, by lower-case name, in the file's order.

    Whatever is passed over that its owner might miss is named in a `lisp.Notice` warning.
    """
    return read_trees(Source.open(path))


def read_trees(source: Source) -> dict[str, Tree]:
    """The trees in a text. Those without names are `tree1`, `tree2` and so on."""
    if _BRACKETS_OR_NUMBER.fullmatch(source.text):
        return {"tree1": parse_tree(source)}
    with _collector_paused():
        document = scan(source)
    forms = list(_top_level([(found.form, found.start) for found in document.forms]))
    if not document.has_prose and not any(is_definition(form) for form, _ in forms):
        return _bare_trees(document, forms)
    definitions = _Definitions(document.source)
    for form, at in forms:
        definitions.take(form)
        if not document.has_prose and _bare(form, at):
            definitions.notice(at, "skipped a list with no name, since the file has definitions")
    return definitions.trees


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Trees have no cycles, yet Python would spend two thirds of a large load looking for some."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def _top_level(forms: list[tuple[Form, int]]) -> Iterator[tuple[Form, int]]:
    """As in Lisp, the forms inside a top-level `progn` or `eval-when` are top-level too."""
    pending = forms[::-1]
    while pending:
        form, at = pending.pop()
        if body := {"PROGN": 1, "EVAL-WHEN": 2}.get(operator(form) or ""):
            pending += reversed([*zip(form, form.starts, strict=True)][body:])
        else:
            yield form, at


def _bare(form: Form, at: int) -> tuple[Form, int] | None:
    """The list that a top-level form is or quotes, unless it is code."""
    data, at = unquoted(form) or (form, at)
    return (data, at) if isinstance(data, list) and not operator(data) else None


def _bare_trees(document: Document, forms: list[tuple[Form, int]]) -> dict[str, Tree]:
    if document.loose is not None:
        raise ReadError("this is outside every list", Place(document.source, document.loose))
    lists = [found for form, at in forms if (found := _bare(form, at))]
    return {f"tree{n}": tree_of(data, document.source, at) for n, (data, at) in enumerate(lists, 1)}


class _Definitions:
    """The names that a file has given values so far."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.trees: dict[str, Tree] = {}
        self._numbers: dict[str, Tree] = {}  # `(defvar count 0)` is no tree, but may be a leaf
        self._shapes: dict[int, tuple[Tree, int, int]] = {}
        self._notices = 0

    def take(self, form: Form) -> None:
        kind = operator(form)
        if kind in DECLARATIONS or kind in ASSIGNMENTS:
            for index in range(1, len(form) if kind in ASSIGNMENTS else min(len(form), 2), 2):
                if isinstance(form[index], Symbol):
                    self._define(form, index)
                elif index == 1 and (kind != "SETF" or unquoted(form[1]) or not operator(form[1])):
                    self.notice(form.start, "skipped a definition that has no name")
        elif kind and kind.startswith("DEF") and any(map(unquoted, form[2:3])):
            self.notice(form.start, f"skipped {_name(form[1])}: {_name(form[0])} is not known")
        elif not unquoted(form):
            for inner in _declarations_inside(form):
                self.notice(inner.start, f"skipped {_name(inner[1])}: it is inside another form")

    def notice(self, at: int, message: str) -> None:
        self._notices += 1
        if self._notices <= MAX_NOTICES:  # finding a line takes a pass over the text
            message = f"{Place(self.source, at)}: {message}"
        warnings.warn(Notice(message), stacklevel=2)

    def _define(self, form: List, index: int) -> None:
        name, at = _name(form[index]), form.starts[index]
        if operator(form) == "DEFVAR" and (name in self.trees or name in self._numbers):
            self.notice(at, f"skipped this {name}: defvar keeps the value that it already has")
            return
        try:
            if index + 1 == len(form):
                raise NotATreeError("it has no value")
            value = form[index + 1]
            tree = self._evaluate(value, form.starts[index + 1], MAX_DEPTH)
            if isinstance(tree, list) or unquoted(value) or _name(value) in self.trees:
                if self.trees.get(name, tree) != tree:
                    self.notice(at, f"this {name} replaces the earlier one")
                self.trees[name] = tree
                return
            self._numbers[name] = tree
            self.notice(at, f"skipped {name}: it is a number; quote it to make it a tree")
        except NotATreeError as error:
            self._numbers.pop(name, None)
            self.notice(
                error.place.offset if error.place else at, f"skipped {name}: {error.message}"
            )
        except TreeError as error:
            raise TreeError(f"{error.message}, in the definition of {name}", error.place) from None
        self.trees.pop(name, None)

    def _evaluate(self, form: Form, at: int, room: int) -> Tree:
        """The value of a quotation, a number, an earlier name, or a `list` of these."""
        place = Place(self.source, at)
        if quoted := unquoted(form):
            return tree_of(quoted[0], self.source, quoted[1], room)
        if isinstance(form, Symbol) and form.name != "NIL":
            tree = self.trees.get(_name(form), self._numbers.get(_name(form)))
            if tree is None:
                raise NotATreeError(f"{_name(form)} is not an earlier tree", place)
            if self._shape(tree)[1] > room:
                raise TreeError(TOO_DEEP, place)
            return tree
        if operator(form) == "LIST" and len(form) > 1:
            if room == 0:
                raise TreeError(TOO_DEEP, place)
            tree = []
            for child, start in zip(form[1:], form.starts[1:], strict=True):
                tree.append(self._evaluate(child, start, room - 1))
            if self._shape(tree)[0] > MAX_BUILT_LEAVES:
                raise TreeError(f"the tree is over the limit of {MAX_BUILT_LEAVES:,} leaves", place)
            return tree
        if isinstance(form, list) and form:
            reason = (
                "only running it would give its value" if operator(form) else "it needs a quote"
            )
            raise NotATreeError(reason, place)
        return tree_of(form, self.source, at)

    def _shape(self, tree: Tree) -> tuple[int, int]:
        """A tree's leaves and depth, counted once however often it is shared."""
        if not isinstance(tree, list):
            return 1, 0
        if id(tree) not in self._shapes:  # the entry holds the tree, so that its id stays its own
            sizes, depths = zip(*map(self._shape, tree), strict=True)
            self._shapes[id(tree)] = tree, sum(sizes), 1 + max(depths)
        return self._shapes[id(tree)][1:]


def _name(form: Form) -> str:
    return printable(form.name.lower()) if isinstance(form, Symbol) else "?"


def _declarations_inside(form: Form) -> Iterator[List]:
    pending = [form]
    while pending:
        form = pending.pop()
        if operator(form) in DECLARATIONS and len(form) > 2:
            yield form
        elif isinstance(form, List) and not unquoted(form):
            pending += reversed(form)
