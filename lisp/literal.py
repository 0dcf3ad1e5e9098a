"""A tree written out: from its form, or straight from its text."""

import re
from contextlib import suppress
from math import inf

from lisp.errors import ReadError, TreeError
from lisp.notation import rich
from lisp.reader.atoms import number
from lisp.reader.forms import BACKQUOTE, QUOTE, Form, List
from lisp.reader.layout import plain_typography, refuse_page_numbers, without_furniture
from lisp.reader.parser import read
from lisp.reader.source import Place, Source
from lisp.tree import MAX_DEPTH, TOO_DEEP, AnyTree, Leaf, Tree, checked, leaf

_SHORTCUT_DEPTH = 8  # of the grammar's TREE


def parse_leaf(word: str) -> Leaf | None:
    """The number or the infinity that someone has typed, if that is what it is."""
    word = plain_typography(word).strip()
    if re.fullmatch(r"[-+]?(∞|inf|infinity)", word, re.IGNORECASE):
        return -inf if word.startswith("-") else inf
    with suppress(ValueError):
        return leaf(number(word))
    return None


def unquoted(form: Form) -> tuple[Form, int] | None:
    """What a form quotes, and the offset of that, if it is a quotation."""
    if isinstance(form, List) and len(form) == 2 and form[0] in (QUOTE, BACKQUOTE):
        return form[1], form.starts[1]
    return None


def tree_of(
    form: Form, source: Source, at: int, levels: int = MAX_DEPTH, placed: bool = False
) -> AnyTree:
    """The tree that a piece of data is, validated whole.

    A plain tree comes as plain lists, unless each node is to be `placed` for a later complaint.
    """
    if placed or not _is_plain(form):
        return rich(form, Place(source, at))
    try:
        return _lists(form, levels)
    except TreeError:
        raise TreeError(TOO_DEEP, Place(source, at)) from None


def _is_plain(form: Form) -> bool:
    pending = [form]
    while pending:
        form = pending.pop()
        if isinstance(form, List) and form:
            pending += form
        elif not (isinstance(form, Leaf) or (type(form) is list and form)):
            return False
    return True


def _lists(form: Form, levels: int) -> Tree:
    if type(form) is list and levels >= _SHORTCUT_DEPTH:
        return form  # the grammar has vouched for it
    if isinstance(form, List) and levels:
        return [_lists(child, levels - 1) for child in form]
    return checked(form, levels)


def parse_tree(source: Source, placed: bool = False) -> AnyTree:
    """The one tree that a text spells, in Lisp's notation or in Python's."""
    text = without_furniture(Source(plain_typography(source.text), source.name)).text
    refuse_page_numbers(Source(text, source.name), 0, len(text))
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
        return tree_of(form, source, at, placed=placed)
    except ReadError as error:
        error.place = error.place and Place(source, error.place.offset)  # show what was typed
        raise
