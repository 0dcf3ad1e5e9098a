"""Reading, from a string or from whatever the environment has for standard input."""

from lisp.common.calls import values
from lisp.common.data import MISSING, T, Value, character, expect, intern, string, truth
from lisp.common.errors import ProgramError, unsupported
from lisp.common.library.output import out
from lisp.common.library.sequences import bounds
from lisp.common.library.strings import contents
from lisp.common.operators import function
from lisp.common.reading import to_data
from lisp.common.streams import InputStream
from lisp.common.world import World
from lisp.errors import ReadError, UnfinishedError
from lisp.reader.parser import Reader
from lisp.reader.source import Source


def _stream(env: World, stream: Value) -> InputStream:
    """The stream that an argument stands for. A prompt is shown before anything is read."""
    if stream is None or stream is T or stream is env.value(intern("*TERMINAL-IO*")):
        stream = env.value(intern("*STANDARD-INPUT*"))
    out(env, T).flush()
    found: InputStream = expect(stream, InputStream, "a stream to read from")
    return found


def _at_end(is_error: Value, result: Value) -> Value:
    if is_error is not None:
        raise ProgramError("there is no more input to read")
    return result


def _next_form(stream: InputStream) -> Value:
    while True:
        source = Source(stream.text, "<input>")
        try:
            found = Reader(source).read()
        except ReadError as error:
            if isinstance(error, UnfinishedError) and stream.fill():
                continue
            stream.text = ""
            raise ProgramError(f"READ: {error.message}") from None
        if found:
            ends_a_token = stream.take(found.end)[-1] not in ')"' and stream.text[:1].isspace()
            stream.take(ends_a_token)
            return to_data(found.form, source, {})
        stream.text = ""
        if not stream.fill():
            return MISSING


@function("READ")
def read(env: World, stream: Value = None, is_error: Value = T, at_end: Value = None) -> Value:
    form = _next_form(_stream(env, stream))
    return _at_end(is_error, at_end) if form is MISSING else form


@function("READ-FROM-STRING")
def read_from_string(
    value: Value, is_error: Value = T, at_end: Value = None, *, start: Value = 0, end: Value = None
) -> Value:
    stream = make_string_input_stream(value, start, end)
    stop = start + len(stream.text)
    form = _next_form(stream)
    return values(_at_end(is_error, at_end) if form is MISSING else form, stop - len(stream.text))


@function("READ-LINE")
def read_line(env: World, stream: Value = None, is_error: Value = T, at_end: Value = None) -> Value:
    source = _stream(env, stream)
    if not source.text and not source.fill():
        return values(_at_end(is_error, at_end), T)
    line, newline, source.text = source.text.partition("\n")
    return values(string(line), truth(not newline))


@function("READ-CHAR")
def read_char(env: World, stream: Value = None, is_error: Value = T, at_end: Value = None) -> Value:
    source = _stream(env, stream)
    return character(source.take(1)) if source.text or source.fill() else _at_end(is_error, at_end)


@function("PEEK-CHAR")
def peek_char(
    env: World, skip: Value = None, stream: Value = None, is_error: Value = T, at_end: Value = None
) -> Value:
    if skip is not None:
        raise unsupported("PEEK-CHAR that skips characters")
    source = _stream(env, stream)
    return character(source.text[0]) if source.text or source.fill() else _at_end(is_error, at_end)


@function("MAKE-STRING-INPUT-STREAM")
def make_string_input_stream(value: Value, start: Value = 0, end: Value = None) -> InputStream:
    text = contents(value)
    return InputStream(text[bounds(text, start, end)])
