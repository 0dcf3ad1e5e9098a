"""The trees that a Lisp file or a handout defines."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from lisp.errors import ReadError, TreeError
from lisp.literal import tree_of, unquoted
from lisp.notation import MAX_RICH_DEPTH, MAX_RICH_NODES, NotATreeError, rich
from lisp.reader.document import ASSIGNMENTS, DECLARATIONS, Document, is_definition, operator, scan
from lisp.reader.forms import Form, List, Symbol
from lisp.reader.source import Place, Source
from lisp.tree import MAX_DEPTH, TOO_DEEP, AnyTree, RichTree, size
from pysearch.trees.formats.bindings import Bindings
from pysearch.trees.formats.lisp_effects import effects_of, name_of

MAX_BUILT_LEAVES = 10_000_000  # names let a few lines double a tree again and again


def lisp_trees(source: Source, placed: bool) -> dict[str, AnyTree]:
    """The trees that are defined or, where nothing is, the bare lists."""
    with _collector_paused():
        document = scan(source)
    forms = list(_top_level([(found.form, found.start) for found in document.forms]))
    if not document.has_prose and not any(is_definition(form) for form, _ in forms):
        return _bare_trees(document, forms, placed)
    definitions = _Definitions(document.source, placed)
    for form, at in forms:
        definitions.take(form, at)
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


def _bare_trees(
    document: Document, forms: list[tuple[Form, int]], placed: bool
) -> dict[str, AnyTree]:
    """A list that begins with a name may be a tree or a call, such as (print 5)."""
    source, trees = document.source, []
    if document.loose is not None:
        message = "this is outside every list; a tree looks like ((1 2) (3 4))"
        raise ReadError(message, Place(source, document.loose))
    for form, at in forms:
        data, start = unquoted(form) or (form, at)
        is_certain = bool(_bare(form, at) or unquoted(form)) or len(forms) == 1
        try:
            tree = tree_of(data, source, start, placed=placed)
        except NotATreeError as error:
            if is_certain:
                raise
            Bindings(source).notice(at, f"skipped this list: {error.message}")
            continue
        if is_certain or size(tree) > 1:
            trees.append(tree)
    return {f"tree{number}": tree for number, tree in enumerate(trees, 1)}


class _Definitions(Bindings):
    """The names that a Lisp file has given values so far."""

    def __init__(self, source: Source, placed: bool) -> None:
        super().__init__(source)
        self._placed = placed
        self._shapes: dict[int, tuple[AnyTree, int, int]] = {}

    def take(self, form: Form, at: int) -> None:
        kind = operator(form)
        if kind in DECLARATIONS or kind in ASSIGNMENTS:
            for index in range(1, len(form) if kind in ASSIGNMENTS else min(len(form), 2), 2):
                if isinstance(form[index], Symbol):
                    self._define(form, index)
                elif index == 1 and (kind != "SETF" or unquoted(form[1]) or not operator(form[1])):
                    self.notice(form.start, "skipped a definition that has no name")
                else:
                    self.run(effects_of(List([form[0], *form[index : index + 2]])), at)
        elif kind and kind.startswith("DEF") and any(map(unquoted, form[2:3])):
            self.notice(at, f"skipped {name_of(form[1])}: {name_of(form[0])} is not known")
        elif not unquoted(form):
            for inner in _declarations_inside(form):
                self.notice(inner.start, f"skipped {name_of(inner[1])}: it is inside another form")
            if kind and kind.startswith("DEF") and len(form) > 1:
                self.functions[name_of(form[1])] = effects_of(form)
            elif kind or (form and isinstance(form, List) and operator(form[0]) == "LAMBDA"):
                self.run(effects_of(form), at)

    def _define(self, form: List, index: int) -> None:
        name, at = name_of(form[index]), form.starts[index]
        if operator(form) == "DEFVAR" and self.is_bound(name):
            self.notice(at, f"skipped this {name}: defvar keeps the value that it already has")
            return
        if index + 1 == len(form):
            self.notice(at, f"skipped {name}: it has no value")
            return
        value, earlier = form[index + 1], self.trees.get(name)
        try:
            tree = self._evaluate(value, form.starts[index + 1], MAX_DEPTH)
        except NotATreeError as error:
            where = error.place.offset if error.place else at
            self.notice(where, f"skipped {name}: {error.message}")
            self.trees.pop(name, None)
            self.numbers.pop(name, None)
            self.bind(name, self.run(effects_of(value), at))
            if operator(value) in ("LAMBDA", "FUNCTION"):
                self.functions[name] = effects_of(value)
            return
        except TreeError as error:
            raise TreeError(f"{error.message}, in the definition of {name}", error.place) from None
        self.bind(name, () if unquoted(value) else effects_of(value).mentioned)
        if isinstance(value, list) or name_of(value) in self.trees:
            if earlier is not None and earlier != tree:
                self.notice(at, f"this {name} replaces the earlier one")
            self.trees[name] = tree
            self.numbers.pop(name, None)
        else:
            self.numbers[name] = tree
            self.trees.pop(name, None)
            self.notice(at, f"skipped {name}: it is a number; quote it to make it a tree")

    def _evaluate(self, form: Form, at: int, levels: int) -> AnyTree:
        """The value of a quotation, a number, an earlier name, or a `list` of these."""
        place = Place(self.source, at)
        if quoted := unquoted(form):
            return tree_of(quoted[0], self.source, quoted[1], levels, self._placed)
        if isinstance(form, Symbol) and form.name != "NIL":
            tree = self.trees.get(name_of(form), self.numbers.get(name_of(form)))
            if tree is None:
                raise NotATreeError(f"{name_of(form)} is not an earlier tree", place)
            if self._shape(tree)[1] > levels:
                raise TreeError(TOO_DEEP, place)
            return tree
        if operator(form) == "LIST" and len(form) > 1:
            if levels == 0:
                raise TreeError(TOO_DEEP, place)
            children = []
            for child, start in zip(form[1:], form.starts[1:], strict=True):
                children.append(self._evaluate(child, start, levels - 1))
            return self._joined(children, place)
        if isinstance(form, list) and form:
            reason = (
                "only running it would give its value" if operator(form) else "it needs a quote"
            )
            raise NotATreeError(reason, place)
        return tree_of(form, self.source, at, placed=self._placed)

    def _joined(self, children: list[Form], place: Place) -> AnyTree:
        is_rich = any(isinstance(child, RichTree) for child in children)
        most, deepest = (
            (MAX_RICH_NODES, MAX_RICH_DEPTH) if is_rich else (MAX_BUILT_LEAVES, MAX_DEPTH)
        )
        leaves, depth = self._shape(children)
        if leaves > most or depth > deepest:
            message = f"the tree is over the limit of {most:,} leaves or {deepest} levels"
            raise TreeError(message, place)
        return RichTree(tuple(map(rich, children)), place=place) if is_rich else children

    def _shape(self, tree: AnyTree) -> tuple[int, int]:
        """A tree's leaves and depth, counted once however often it is shared."""
        children = tree.children if isinstance(tree, RichTree) else tree
        if not (isinstance(children, list | tuple) and children):
            return 1, 0
        if id(tree) not in self._shapes:  # the entry holds the tree, so that its id stays its own
            sizes, depths = zip(*map(self._shape, children), strict=True)
            self._shapes[id(tree)] = tree, sum(sizes), 1 + max(depths)
        return self._shapes[id(tree)][1:]


def _declarations_inside(form: Form) -> Iterator[List]:
    pending = [form]
    while pending:
        form = pending.pop()
        if operator(form) in DECLARATIONS and len(form) > 2:
            yield form
        elif isinstance(form, List) and not unquoted(form):
            pending += reversed(form)
