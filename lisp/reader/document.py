"""Finding the Lisp in a document: a handout with its prose, or a plain Lisp file.

Prose may hold anything, so it is never read as Lisp. A definition is read strictly wherever it
stands, and its surroundings are checked for the signs of a slipped parenthesis.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lisp.errors import ReadError, UnfinishedError
from lisp.reader.forms import Form, Symbol
from lisp.reader.layout import plain_typography, refuse_page_numbers, without_furniture
from lisp.reader.parser import (
    Read,
    Reader,
    definition_name,
    end_of_block_comment,
    stray_parenthesis,
)
from lisp.reader.source import Place, Source, printable

DECLARATIONS = ("DEFCONSTANT", "DEFPARAMETER", "DEFVAR")
ASSIGNMENTS = ("SETQ", "SETF")

_WORD = r"(?:cl:)?(?:def(?:constant|parameter|var|un|macro|struct)|set[qf])(?![^\s(])"
_CERTAIN = re.compile(rf"\(\(?\s*{_WORD}|#[+-][\w(:]", re.IGNORECASE)
_DECLARATION_LINE = re.compile(r"\n[ \t\f]*\(\s*def(?:constant|parameter|var)\s", re.IGNORECASE)
_UNOPENED = re.compile(rf"{_WORD}\s+([^\s()]+)\s*(?:['`]\s*\(|\((?:list|quote)\s)", re.IGNORECASE)
_GAP = re.compile(r"(?>(?:[\s\x1a]++|;[^\n]*+)*)")
_FORM_START = re.compile(r"['`]?\s*\(")
_END_OF_PROSE = re.compile(rf"\n|;|#\||#[+-][\w(:]|\(\s*{_WORD}|\Z", re.IGNORECASE)
_NEXT_PARAGRAPH = re.compile(r"\n(?:\(def|[A-Za-z])", re.IGNORECASE)
_LETTERS = re.compile(r"[^\W\d_]{2}")
_STRING = re.compile(r'"[^"]*"')


class Document(NamedTuple):
    """The forms in a text, and what lies between them."""

    source: Source  # repaired; the forms' offsets suit the original too
    forms: list[Read]
    has_prose: bool
    loose: int | None  # the offset of the first number or mark outside all forms and prose


def read_document(source: Source) -> Iterator[Read]:
    """The definitions among a document's prose. With no prose, every call is meant too."""
    document = scan(source)
    is_wanted = is_definition if document.has_prose else operator
    return (found for found in document.forms if is_wanted(found.form))


def operator(form: Form) -> str | None:
    """The name at the head of a form, if there is one."""
    is_call = isinstance(form, list) and form and isinstance(form[0], Symbol)
    return form[0].name if is_call else None


def is_definition(form: Form) -> bool:
    return operator(form) in (*DECLARATIONS, *ASSIGNMENTS, "DEFUN", "DEFMACRO", "DEFSTRUCT")


def scan(original: Source) -> Document:
    """Take a text apart into forms and prose."""
    plain = Source(plain_typography(original.text), original.name)
    scanner = _Scanner(without_furniture(plain))
    at = 0
    while (at := _skip_comments(scanner.source, at)) < len(original.text):
        at = scanner.take_form(at) or scanner.pass_over(at)
    if scanner.fault and not scanner.has_prose:
        raise scanner.fault
    for form, start, end in scanner.forms:
        may_be_a_tree = _is_data(form) or not (scanner.has_prose or is_definition(form))
        if may_be_a_tree or operator(form) in (*DECLARATIONS, *ASSIGNMENTS, "PROGN", "EVAL-WHEN"):
            refuse_page_numbers(scanner.source, start, end)
    return Document(scanner.source, scanner.forms, scanner.has_prose, scanner.loose)


class _Scanner:
    """What is known so far about a document. Each step returns the offset to go on from."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.forms: list[Read] = []
        self.has_prose = False
        self.loose: int | None = None
        self.fault: ReadError | None = None  # forgiven if the text turns out to have prose
        self.previous: Read | None = None  # the last code, while only data follows it
        self.unreadable_until = 0  # only definitions are tried again before here

    def take_form(self, at: int) -> int | None:
        text = self.source.text
        certain = _CERTAIN.match(text, at)
        if not (certain or (at >= self.unreadable_until and _FORM_START.match(text, at))):
            return None
        reader = Reader(self.source, at)
        try:
            found = reader.read()
            if found:
                _check(self.source, found)
        except ReadError as error:
            is_sketch = error.place and text.startswith("...", error.place.offset)
            if certain and not (self.has_prose and is_sketch):
                raise _earlier_cause(self.source, at) or error from None
            self.fault, self.previous = self.fault or error, None
        else:
            if found is None:
                return len(text)
            if not (self.has_prose and _is_prose_around_definitions(text, found)):
                self.forms.append(found)
                self.previous = self.previous if _is_data(found.form) else found
                return found.end
        self.unreadable_until = reader.offset
        return None

    def pass_over(self, at: int) -> int:
        text, previous = self.source.text, self.previous
        if unopened := _UNOPENED.match(text, at):
            name = printable(unopened[1].lower())
            message = f"the definition of {name} is missing its opening parenthesis"
            raise ReadError(message, Place(self.source, at))
        end = _END_OF_PROSE.search(text, at + 1).start()  # type: ignore[union-attr]
        has_words = _LETTERS.search(_STRING.sub("", text[at:end]))
        trails = previous and text.find("\n", previous.end, at) < 0
        if (trails or not has_words) and (stray := _stray(self.source, at, end, previous)):
            if previous and is_definition(previous.form):
                raise stray
            self.fault = self.fault or stray
        if not has_words:
            self.loose = at if self.loose is None else self.loose
        elif at >= self.unreadable_until or (text[at - 1] == "\n" and text[at].isalpha()):
            self.has_prose, self.previous = True, None
        return end


def _is_data(form: Form) -> bool:
    return operator(form) in (None, "QUOTE", "BACKQUOTE")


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


def _check(source: Source, found: Read) -> None:
    """Refuse a definition with parts that only a slipped parenthesis explains."""
    form = found.form
    if isinstance(form, list) and form and is_definition(form[0]):
        name = definition_name(source, found.start)
        raise ReadError(f"the definition of {name} has a ( too many", Place(source, found.start))
    extra = None
    if is_definition(form) and len(form) == 4 and isinstance(form[3], str):
        return
    if operator(form) in DECLARATIONS and len(form) > 3:
        extra = 4 if isinstance(form[3], str) else 3
    elif operator(form) in ASSIGNMENTS:
        extra = next((i for i in range(3, len(form), 2) if not _is_place(source, form, i)), None)
    if extra is None:
        return
    name = definition_name(source, found.start) or "this name"
    message = f"the definition of {name} goes on after its value: a parenthesis is out of place"
    raise ReadError(message, Place(source, form.starts[extra]))


def _is_place(source: Source, form: Form, index: int) -> bool:
    """Can this item be the next thing that a `setq` sets? Prose starts at the margin."""
    if index + 1 == len(form) or is_definition(form[index]):
        return False
    at_margin = source.text[form.starts[index] - 1] == "\n"
    if isinstance(form[index], Symbol):
        return not at_margin or isinstance(form[index + 1], list)
    return operator(form[index]) is not None
