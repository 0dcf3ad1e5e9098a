"""A tree written out: from its form, or straight from its text."""

import re

from lisp.errors import ReadError, TreeError
from lisp.reader.forms import BACKQUOTE, QUOTE, Form, List, Symbol
from lisp.reader.layout import plain_typography, without_furniture
from lisp.reader.parser import read
from lisp.reader.source import Place, Source, printable
from lisp.tree import MAX_DEPTH, TOO_DEEP, Tree, checked

_SHORTCUT_DEPTH = 8  # of the grammar's TREE


class NotATreeError(TreeError):
    """Good Lisp, but not a tree."""


def unquoted(form: Form) -> tuple[Form, int] | None:
    """What a form quotes, and the offset of that, if it is a quotation."""
    if isinstance(form, List) and len(form) == 2 and form[0] in (QUOTE, BACKQUOTE):
        return form[1], form.starts[1]
    return None


def tree_of(form: Form, source: Source, at: int, room: int = MAX_DEPTH) -> Tree:
    """The tree that a piece of data is, validated whole."""
    if type(form) is int:
        return form
    if type(form) is list and room >= _SHORTCUT_DEPTH:
        return form  # the grammar has vouched for it
    if isinstance(form, List) and form and room:
        tree = []
        for child, start in zip(form, form.starts, strict=True):
            tree.append(tree_of(child, source, start, room - 1))
        return tree
    place = Place(source, at)
    if form in ([], Symbol("NIL")):
        raise NotATreeError("the tree has an empty list, which has no value", place)
    try:
        return checked(form, room)
    except TreeError:
        if isinstance(form, list):
            raise TreeError(TOO_DEEP, place) from None
        what = f": {printable(form.name.lower()[:40])}" if isinstance(form, Symbol) else ""
        raise NotATreeError(f"a leaf is not a number{what}", place) from None


def parse_tree(source: Source) -> Tree:
    """The one tree that a text spells, in Lisp's notation or in Python's."""
    text = without_furniture(Source(plain_typography(source.text), source.name)).text
    if "[" in text:
        text = text.replace("[", "(").replace("]", ")").replace(",", " ")
    text = re.sub(r",(?=[\s()])", " ", text)  # but 1,000 may be one number, and is refused
    try:
        found = list(read(Source(text, source.name)))
        if len(found) != 1:
            place = Place(source, found[1].start if found else 0)
            hint = "; are the outer parentheses missing?" if found else ""
            raise ReadError(f"expected one tree, but found {len(found)}{hint}", place)
        form, at = unquoted(found[0].form) or found[0][:2]
        return tree_of(form, source, at)
    except ReadError as error:
        error.place = error.place and Place(source, error.place.offset)  # show what was typed
        raise
