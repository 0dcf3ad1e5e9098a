"""Reading, from a string, a file, or whatever the environment has for standard input."""

from lisp.common.compiler.image import Image
from lisp.common.library.characters import letter
from lisp.common.library.formatting import formatted
from lisp.common.library.output import out
from lisp.common.library.reading import READTABLE, Features, Readtable, readtable, to_data
from lisp.common.library.sequences import bounds
from lisp.common.runtime.data import (
    MISSING,
    T,
    Value,
    WrongType,
    character,
    contents,
    expect,
    intern,
    string,
    truth,
)
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.operators import function
from lisp.common.runtime.streams import InputStream
from lisp.common.runtime.world import World
from lisp.errors import ReadError, UnfinishedError
from lisp.reader.parser import Reader
from lisp.reader.source import Source


def _stream(env: World, stream: Value) -> InputStream:
    """The stream that an argument stands for. A prompt is shown before anything is read."""
    if stream is None or stream is T or stream is env.output:
        stream = env.value(intern("*STANDARD-INPUT*"))
        env.output.flush()
    found: InputStream = expect(stream, InputStream, "a stream to read from")
    if not found.is_open:
        raise ProgramError("this stream has been closed", kind="STREAM-ERROR")
    return found


def _at_end(is_error: Value, result: Value) -> Value:
    if is_error is not None:
        raise ProgramError("there is no more input to read", kind="END-OF-FILE")
    return result


def _next_form(env: Image, stream: InputStream) -> Value:
    while True:
        source = Source(stream.text, "<input>")
        try:
            found = Reader(source, stream.position, features=Features(env)).read()
        except ReadError as error:
            is_unfinished = isinstance(error, UnfinishedError)
            if is_unfinished and stream.fill():
                continue
            stream.position = len(stream.text)
            kind = "END-OF-FILE" if is_unfinished else "READER-ERROR"
            raise ProgramError(f"READ: {error.message}", kind=kind) from None
        if found:
            readtable(env).check(stream.text[found.start : found.end])
            last, following = stream.text[found.end - 1], stream.text[found.end : found.end + 1]
            stream.position = found.end + (last not in ')"' and following.isspace())
            return to_data(env, found.form, source, {})
        stream.position = len(stream.text)
        if not stream.fill():
            return MISSING


@function("READ")
def read(
    env: Image, stream: Value = None, is_error: Value = T, at_end: Value = None, inner: Value = None
) -> Value:
    form = _next_form(env, _stream(env, stream))
    return _at_end(is_error, at_end) if form is MISSING else form


@function("READ-FROM-STRING", multivalued=True)
def read_from_string(
    env: Image,
    value: Value,
    is_error: Value = T,
    at_end: Value = None,
    *,
    start: Value = 0,
    end: Value = None,
) -> Value:
    stream = make_string_input_stream(value, start, end)
    form = _next_form(env, stream)
    return env.values(
        _at_end(is_error, at_end) if form is MISSING else form, start + stream.position
    )


@function("READ-LINE", multivalued=True)
def read_line(env: World, stream: Value = None, is_error: Value = T, at_end: Value = None) -> Value:
    source = _stream(env, stream)
    if not source.peek():
        return env.values(_at_end(is_error, at_end), T)
    end = source.text.find("\n", source.position) + 1 or len(source.text)
    line, source.position = source.text[source.position : end], end
    return env.values(string(line.removesuffix("\n")), truth(not line.endswith("\n")))


@function("READ-CHAR")
def read_char(env: World, stream: Value = None, is_error: Value = T, at_end: Value = None) -> Value:
    if not (text := (source := _stream(env, stream)).peek()):
        return _at_end(is_error, at_end)
    source.position += 1
    return character(text)


@function("UNREAD-CHAR")
def unread_char(env: World, c: Value, stream: Value = None) -> Value:
    source = _stream(env, stream)
    if not source.text.endswith(letter(c), 0, source.position):
        raise WrongType(c, "the last character that was read")
    source.position -= 1
    return None


@function("PEEK-CHAR")
def peek_char(
    env: World, skip: Value = None, stream: Value = None, is_error: Value = T, at_end: Value = None
) -> Value:
    source = _stream(env, stream)
    while text := source.peek():
        if skip is None or (not text.isspace() if skip is T else text == letter(skip)):
            return character(text)
        source.position += 1
    return _at_end(is_error, at_end)


def _define_question(name: str, yes: str, no: str) -> None:
    @function(name)
    def ask(env: World, control: Value = None, *arguments: Value) -> Value:
        stream = out(env, variable="*QUERY-IO*")
        if control is not None:
            stream.fresh_line()
            stream.write(f"{formatted(env, control, arguments)} ({yes}/{no}) ")
        while (answer := read_line(env).text.strip().lower()[: len(yes)]) not in (yes, no):
            stream.write(f"Please answer with {yes} or {no} : ")
        return truth(answer == yes)


_define_question("Y-OR-N-P", "y", "n")
_define_question("YES-OR-NO-P", "yes", "no")


@function("MAKE-STRING-INPUT-STREAM")
def make_string_input_stream(value: Value, start: Value = 0, end: Value = None) -> InputStream:
    text = contents(value)
    return InputStream(text[bounds(text, start, end)])


def _readtable(env: World, table: Value) -> Readtable:
    found: Readtable = expect(
        env.value(READTABLE) if table is MISSING else table or Readtable(), Readtable, "a readtable"
    )
    return found


@function("COPY-READTABLE")
def copy_readtable(env: World, table: Value = MISSING) -> Value:
    return Readtable(_readtable(env, table).macros)


@function("SET-MACRO-CHARACTER")
def set_macro_character(
    env: World, c: Value, f: Value, is_constituent: Value = None, table: Value = MISSING
) -> Value:
    _readtable(env, table).macros.add(letter(c))
    return T


@function("SET-DISPATCH-MACRO-CHARACTER")
def set_dispatch_macro_character(
    env: World, c: Value, second: Value, f: Value, table: Value = MISSING
) -> Value:
    _readtable(env, table).macros.add(letter(c) + letter(second))
    return T
