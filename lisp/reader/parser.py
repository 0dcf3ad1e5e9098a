"""Text to forms, by the grammar in `grammar.lark`. Nothing is evaluated."""

import re
from collections.abc import Container, Iterator
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path
from typing import NamedTuple

from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken
from lark.lexer import LexerState, LineCounter
from lark.parsers.lalr_interactive_parser import InteractiveParser
from lark.utils import TextSlice

from lisp.errors import ReadError, UnfinishedError
from lisp.reader import forms
from lisp.reader.atoms import MEANINGS
from lisp.reader.forms import Form, Symbol
from lisp.reader.source import Place, Source, printable

MAX_NESTING = 1000
FEATURES = ("PYSEARCH", "LOOP", "CLOS", "CLISP", "ANSI-CL", "COMMON-LISP", "UNICODE", "UNIX")

_ABBREVIATIONS = {
    "'": forms.QUOTE,
    "#'": forms.FUNCTION,
    "`": forms.BACKQUOTE,
    ",": forms.UNQUOTE,
    ",@": forms.SPLICE,
    ",.": forms.SPLICE,
}
_NAMED = re.compile(r"\(\(?\s*(?:def[\w-]+|set[qf])\s+([^\s()'\";]{1,80})", re.IGNORECASE)
_COMMENT_MARK = re.compile(r"#\||\|#")


class Read(NamedTuple):
    """A form, and the offsets of the text that it came from."""

    form: Form
    start: int
    end: int


def read(source: Source, start: int = 0, features: Container[str] = FEATURES) -> Iterator[Read]:
    """Each top-level form in turn. A fault in the text is raised only when it is reached."""
    reader = Reader(source, start, features=features)
    while found := reader.read():
        yield found


def definition_name(source: Source, start: int) -> str | None:
    """The name that the form at this offset defines, even if the form cannot be read."""
    match = _NAMED.match(source.text, start)
    return match and printable(match[1].lower())


def end_of_block_comment(source: Source, start: int) -> int:
    """The offset after the `|#` that matches the `#|` at this one."""
    depth = 0
    for mark in _COMMENT_MARK.finditer(source.text, start):
        depth += 1 if mark[0] == "#|" else -1
        if depth == 0:
            return mark.end()
    raise UnfinishedError("this comment is never closed with |#", Place(source, start))


def stray_parenthesis(source: Source, offset: int, previous: int | None) -> ReadError:
    """The error for a `)` that closes nothing, after the form that starts at `previous`."""
    name = previous is not None and definition_name(source, previous)
    cause = f": the definition of {name} has a ) too many, or a ( too few" if name else ""
    return ReadError(f"this ) closes nothing{cause}", Place(source, offset))


class _Node(NamedTuple):
    """A form on the parser's stack. It has the two fields of a token that the rules use."""

    value: Form
    start_pos: int


class _Rules:
    """One method for each of the grammar's rules."""

    def proper(self, nodes: list[_Node]) -> _Node:
        return self._list(nodes[1:-1], nodes[0].start_pos)

    def dotted(self, nodes: list[_Node]) -> _Node:
        opening, *items, _, tail, _ = nodes
        rest = [] if tail.value == Symbol("NIL") else tail.value
        if isinstance(rest, list):  # (a . (b c)) is (a b c)
            return self._list(items + [_Node(x, tail.start_pos) for x in rest], opening.start_pos)
        more, end = (rest.items, rest.tail) if isinstance(rest, forms.Dotted) else ([], rest)
        return _Node(forms.Dotted([item.value for item in items] + more, end), opening.start_pos)

    def vector(self, nodes: list[_Node]) -> _Node:
        return _Node(forms.Vector([node.value for node in nodes[1:-1]]), nodes[0].start_pos)

    def abbreviation(self, nodes: list[_Node]) -> _Node:
        mark, form = nodes
        return self._list([_Node(_ABBREVIATIONS[mark.value], mark.start_pos), form], mark.start_pos)

    def sharp(self, nodes: list[_Node]) -> _Node:
        mark, form = nodes
        return _Node(forms.Sharp(mark.value.upper(), form.value), mark.start_pos)

    def _list(self, nodes: list[_Node], start: int) -> _Node:
        form = forms.List([node.value for node in nodes])
        form.start, form.starts = start, [node.start_pos for node in nodes]
        return _Node(form, start)


@cache
def _grammar() -> Lark:
    text = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    keep = _KeepTerminals()
    # Lark keeps its tables beside this module's bytecode, if it can write there.
    saved = Path(cache_from_source(__file__)).with_suffix(".lark")
    tables = str(saved) if saved.parent.is_dir() else False
    return Lark(
        text, parser="lalr", lexer="basic", transformer=_Rules(), postlex=keep, cache=tables
    )


@cache
def _fresh_parser() -> InteractiveParser:
    """A parser to copy, since that is ten times as quick as making one."""
    return _grammar().parse_interactive()


class _KeepTerminals:
    """Lark drops a terminal that no rule uses, unless a post-lexer asks for it."""

    always_accept = ("BLOCK_COMMENT", "FEATURE")

    def process(self, tokens: Iterator[Token]) -> Iterator[Token]:
        return tokens


class Reader:
    """Reads forms one at a time, from `start` and no further than `end`."""

    def __init__(
        self,
        source: Source,
        start: int = 0,
        end: int | None = None,
        features: Container[str] = FEATURES,
    ) -> None:
        self.source, self._features = source, features
        self._cursor = LineCounter("\n")
        self._cursor.char_pos = start
        state = LexerState(TextSlice(source.text, start, end or len(source.text)), self._cursor)
        self._tokens: Iterator[Token] = _grammar().parser.lexer.lexer.lex(state, None)
        self._previous: int | None = None
        self._tests = 0

    @property
    def offset(self) -> int:
        """How far the text has been read."""
        return self._cursor.char_pos

    def read(self) -> Read | None:
        """The next form, or None at the end of the text."""
        found = self._form(wanted=True)
        self._previous = found and found.start
        return found

    def _form(self, wanted: bool) -> Read | None:
        """Feed the parser one form. One that is not wanted need only have a form's shape."""
        parser = _fresh_parser().copy(deepcopy_values=False)
        stack = parser.parser_state.value_stack
        start, depth = None, 0
        while (token := self._token(wanted)) is not None:
            offset = token.start_pos or 0
            if start is None and token.type == "CLOSE":
                raise stray_parenthesis(self.source, offset, self._previous)
            start = offset if start is None else start
            depth += (token.type in ("OPEN", "VECTOR")) - (token.type == "CLOSE")
            try:
                if token.type in MEANINGS:
                    token.value = MEANINGS[token.type](token) if wanted else None
                parser.feed_token(token)
                if wanted and token.type == "COMMA":
                    _check_comma(stack)
                if depth > MAX_NESTING or len(stack) > 3 * MAX_NESTING:
                    raise ValueError(f"this is nested past the limit of {MAX_NESTING:,} levels")
            except ValueError as error:
                raise self._error(str(error), offset, start) from None
            except UnexpectedToken:
                message = "a form is missing before this )" if token == ")" else _MISPLACED_DOT
                raise self._error(message, offset, start) from None
            if depth == 0 and (token.type == "CLOSE" or token.type in MEANINGS):
                return Read(parser.feed_eof().value, start, self.offset)
        if start is not None:
            raise self._unfinished(start, depth)
        return None

    def _token(self, wanted: bool) -> Token | None:
        """The next token that is not commented out or ruled out by `#+` or `#-`."""
        try:
            for token in self._tokens:
                if token.type == "BLOCK_COMMENT":
                    self._cursor.char_pos = end_of_block_comment(self.source, self.offset - 2)
                elif token.type == "FEATURE":
                    self._apply_feature_test(token)
                else:
                    return token
        except UnexpectedCharacters as error:
            place = Place(self.source, self.offset)
            if error.char == "#":
                raise ReadError("this # syntax is not supported", place) from None
            what = {'"': "string", "|": "name"}.get(error.char, "escape")
            raise UnfinishedError(f"this {what} is never closed", place) from None
        return None

    def _apply_feature_test(self, mark: Token) -> None:
        place = Place(self.source, self.offset - 2)
        self._tests += 1
        try:
            if self._tests > 50:
                raise ReadError("feature tests are nested too deeply", place)
            test = self._form(wanted=True)
            if test and _holds(test.form, self._features, place) == (mark == "#+"):
                return
            if not self._form(wanted=False):
                raise UnfinishedError(f"a form is missing after this {mark}", place)
        finally:
            self._tests -= 1

    def _error(self, message: str, offset: int, start: int) -> ReadError:
        name = definition_name(self.source, start)
        where = f", in the definition of {name}" if name else ""
        return ReadError(message + where, Place(self.source, offset))

    def _unfinished(self, start: int, depth: int) -> UnfinishedError:
        name = definition_name(self.source, start)
        what = f"the definition of {name}" if name else "this form"
        missing = {0: "its end", 1: "a )"}.get(depth, f"{depth} closing parentheses")
        return UnfinishedError(f"{what} is missing {missing}", Place(self.source, start))


_MISPLACED_DOT = "a dot goes between a list's items and one last form"


def _check_comma(stack: list[object]) -> None:
    """The marks still on the parser's stack are those that enclose the newest."""
    marks = [item.type for item in stack if isinstance(item, Token)]
    if marks.count("COMMA") > marks.count("BACKQUOTE"):
        raise ValueError("a comma is allowed only inside a backquote (spaces separate items)")


def _holds(test: Form, features: Container[str], place: Place, depth: int = 0) -> bool:
    match test:
        case Symbol(name):
            return name in features
        case []:
            return False
        case [Symbol("NOT"), inner] if depth < 50:
            return not _holds(inner, features, place, depth + 1)
        case [Symbol("AND" | "OR" as word), *tests] if depth < 50:
            return (all if word == "AND" else any)(
                _holds(t, features, place, depth + 1) for t in tests
            )
    raise ReadError("a feature test is a name, or AND, OR or NOT of such tests", place)
