"""Finding the Lisp in a document: a handout with its prose, or a plain Lisp file.

Prose may hold anything, so it is never read as Lisp. A definition is read strictly wherever it
stands, and its surroundings are checked for the signs of a slipped parenthesis.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lisp.errors import ReadError, UnfinishedError
from lisp.forms import Dotted, Form, Symbol
from lisp.layout import plain_typography, refuse_page_numbers, without_furniture
from lisp.reader import Read, Reader, definition_name, end_of_block_comment, stray_parenthesis
from lisp.source import Place, Source

DECLARATIONS = ("DEFCONSTANT", "DEFPARAMETER", "DEFVAR")
ASSIGNMENTS = ("SETQ", "SETF")

_WORD = r"(?:cl:)?(?:def(?:constant|parameter|var|un|macro|struct)|set[qf])(?![^\s(])"
_DEFINITION = re.compile(rf"\(\s*{_WORD}", re.IGNORECASE)
_DECLARATION_LINE = re.compile(r"\n[ \t\f]*\(\s*def(?:constant|parameter|var)\s", re.IGNORECASE)
_UNOPENED = re.compile(rf"{_WORD}\s+([^\s()]+)\s*(?:['`]\s*\(|\((?:list|quote)\s)", re.IGNORECASE)
_GAP = re.compile(r"(?>(?:[\s\x1a]++|;[^\n]*+)*)")
_FORM_START = re.compile(r"['`]?\s*\(|#[+-][\w(:]")
_END_OF_PROSE = re.compile(rf"\n|;|#\||#[+-][\w(:]|\(\s*{_WORD}|\Z", re.IGNORECASE)
_NEXT_PARAGRAPH = re.compile(r"\n(?:\(def|[A-Za-z])", re.IGNORECASE)
_STRING = re.compile(r'"[^"]*"')


class Document(NamedTuple):
    """The forms in a text, the repaired text that their offsets point into, and if it has prose."""

    source: Source
    forms: list[Read]
    has_prose: bool


def read_document(source: Source) -> Iterator[Read]:
    """The definitions in a document, and nothing else."""
    return (found for found in scan(source).forms if is_definition(found.form))


def operator(form: Form) -> str | None:
    """The name at the head of a form, if there is one."""
    is_call = isinstance(form, list) and form and isinstance(form[0], Symbol)
    return form[0].name if is_call else None


def is_definition(form: Form) -> bool:
    return operator(form) in (*DECLARATIONS, *ASSIGNMENTS, "DEFUN", "DEFMACRO", "DEFSTRUCT")


def scan(original: Source) -> Document:
    """Take a text apart into forms and prose."""
    source = without_furniture(Source(plain_typography(original.text), original.name))
    text = source.text
    forms: list[Read] = []
    has_prose = False
    previous: Read | None = None  # the last form, until prose follows it
    doubt: ReadError | None = None  # a fault, unless what could not be read was prose
    unreadable_until = at = 0
    while (at := _skip_comments(source, at)) < len(text):
        certain = bool(_DEFINITION.match(text, at))
        if certain or (at >= unreadable_until and _FORM_START.match(text, at)):
            reader = Reader(source, at)
            try:
                found = _checked(source, reader.read())
            except ReadError as error:
                if certain or re.match(r"\(def|#[+-]", text[at : at + 4], re.IGNORECASE):
                    raise _earlier_cause(source, at) or error from None
                doubt, unreadable_until = doubt or error, reader.offset
            else:
                if found is None:
                    break
                if not (has_prose and _is_prose_around_definitions(text, found)):
                    forms.append(previous := found)
                    at = found.end
                    continue
                unreadable_until = found.end
        end = _END_OF_PROSE.search(text, at + 1).start()  # type: ignore[union-attr]
        words = re.search(r"[^\W\d_]{2}", _STRING.sub("", text[at:end]))
        if unopened := _UNOPENED.match(text, at):
            message = f"the definition of {unopened[1].lower()} is missing its opening parenthesis"
            raise ReadError(message, Place(source, at))
        if text[at] == ")" or not words:
            stray = _stray(source, at, end, previous)
            if stray and previous and is_definition(previous.form):
                raise stray
            doubt = doubt or stray or ReadError("this is outside any list", Place(source, at))
        else:
            has_prose, previous = True, None
        at = end
    if doubt and not has_prose and not any(is_definition(found.form) for found in forms):
        raise doubt
    return Document(source, forms, has_prose)


def _skip_comments(source: Source, at: int) -> int:
    while True:
        at = _GAP.match(source.text, at).end()  # type: ignore[union-attr]
        if not source.text.startswith("#|", at):
            return at
        at = end_of_block_comment(source, at)


def _is_prose_around_definitions(text: str, found: Read) -> bool:
    """A parenthesis left open in prose can run on to one that closes nothing, pages later."""
    is_code = is_definition(found.form) or operator(found.form) in ("PROGN", "EVAL-WHEN")
    return not is_code and bool(_DECLARATION_LINE.search(text, found.start, found.end))


def _stray(source: Source, start: int, end: int, previous: Read | None) -> ReadError | None:
    """The error for the first `)` in a stretch of text that closes nothing there."""
    depth = 0
    for offset, char in enumerate(source.text[start:end], start):
        depth += (char == "(") - (char == ")")
        if depth < 0:
            return stray_parenthesis(source, offset, previous and previous.start)
    return None


def _earlier_cause(source: Source, start: int) -> ReadError | None:
    """A definition that lacks a `)` runs on into whatever follows, and fails there. Say so."""
    paragraph = _NEXT_PARAGRAPH.search(source.text, start)
    try:
        Reader(source, start, paragraph and paragraph.start()).read()
    except ReadError as error:
        return error if isinstance(error, UnfinishedError) else None
    return None


def _checked(source: Source, found: Read | None) -> Read | None:
    """A form, unless it is a definition with parts that only a slipped parenthesis explains."""
    if found is None:
        return None
    form = found.form
    if operator(form) in (None, "QUOTE", "BACKQUOTE", *DECLARATIONS, *ASSIGNMENTS):
        refuse_page_numbers(source, found.start, found.end)
    extra = None
    if operator(form) in DECLARATIONS:
        parts = 4 if len(form) > 3 and isinstance(form[3], str) else 3
        extra = parts if len(form) > parts else None
    elif operator(form) in ASSIGNMENTS:
        extra = next((i for i in range(3, len(form), 2) if not _is_place(source, form, i)), None)
    if extra is None:
        return found
    name = definition_name(source, found.start) or "this name"
    message = f"the definition of {name} goes on after its value: a parenthesis is out of place"
    raise ReadError(message, Place(source, form.starts[extra]))


def _is_place(source: Source, form: Form, index: int) -> bool:
    """Can this item be the next thing that a `setq` sets? Prose starts at the margin."""
    if index + 1 == len(form) or isinstance(form[index], Dotted) or is_definition(form[index]):
        return False
    at_margin = source.text[form.starts[index] - 1] == "\n"
    if isinstance(form[index], Symbol):
        return not at_margin or isinstance(form[index + 1], list)
    return operator(form[index]) is not None
