"""Printing."""

from lisp.common.library.characters import letter
from lisp.common.library.sequences import bounds
from lisp.common.library.styled_printer import (
    CASE,
    CIRCLE,
    ESCAPE,
    LENGTH,
    LEVEL,
    MARGIN,
    PRETTY,
    StyledPrinter,
)
from lisp.common.runtime.data import (
    MISSING,
    T,
    Value,
    contents,
    expect,
    intern,
    string,
    truth,
)
from lisp.common.runtime.errors import ProgramError, unsupported
from lisp.common.runtime.operators import function
from lisp.common.runtime.streams import OutputStream, Stream, StringOutputStream
from lisp.common.runtime.world import World


def out(env: World, stream: Value = None, variable: str = "*STANDARD-OUTPUT*") -> OutputStream:
    """The stream that an argument stands for."""
    if stream is None or stream is T:
        stream = env.value(intern(variable if stream is None else "*TERMINAL-IO*"))
    found: OutputStream = expect(stream, OutputStream, "a stream to write to")
    if not found.is_open:
        raise ProgramError("this stream has been closed", kind="STREAM-ERROR")
    return found


def shown(env: World, value: Value, escape: bool = True) -> str:
    """The text of an object, as the printer's variables have it."""
    return StyledPrinter(env, escape).text(value)


def put(env: World, stream: OutputStream, value: Value, escape: bool) -> None:
    StyledPrinter(env, escape).put(value, stream)


def _define_printer(name: str, escape: bool, before: str = "", after: str = "") -> None:
    @function(name)
    def print_(env: World, value: Value, stream: Value = None) -> Value:
        (target := out(env, stream)).write(before)
        put(env, target, value, escape)
        target.write(after)
        return value


_define_printer("PRINC", escape=False)
_define_printer("PRIN1", escape=True)
_define_printer("PRINT", escape=True, before="\n", after=" ")
function("PRINC-TO-STRING")(lambda env, value: string(shown(env, value, False)))
function("PRIN1-TO-STRING")(lambda env, value: string(shown(env, value)))


@function("PPRINT", multivalued=True)
def pprint(env: World, value: Value, stream: Value = None) -> Value:
    out(env, stream).write("\n")
    write(env, value, stream=stream, escape=T, pretty=T)
    return env.values()


@function("WRITE")
@function("WRITE-TO-STRING", stream=MISSING)
def write(
    env: World,
    value: Value,
    *,
    stream: Value = None,
    escape: Value = MISSING,
    pretty: Value = MISSING,
    case: Value = MISSING,
    length: Value = MISSING,
    level: Value = MISSING,
    right_margin: Value = MISSING,
    circle: Value = MISSING,
    array: Value = T,
) -> Value:
    settings = {ESCAPE: escape, PRETTY: pretty, CASE: case, LENGTH: length, LEVEL: level}
    bindings = {
        name: x
        for name, x in (settings | {MARGIN: right_margin, CIRCLE: circle}).items()
        if x is not MISSING
    }
    if array is None:
        raise unsupported("WRITE with :ARRAY NIL")
    text = StringOutputStream()
    target = text if stream is MISSING else out(env, stream)
    env.call_with(bindings, lambda: put(env, target, value, env.value(ESCAPE) is not None))
    return string(text.take()) if stream is MISSING else value


@function("PRINT-OBJECT")
def print_object(env: World, value: Value, stream: Value) -> Value:
    """How an object prints if the program has no method for it."""
    printer = StyledPrinter(env, env.value(ESCAPE) is not None)
    printer.plain = value
    printer.put(value, out(env, stream))
    return value


def _define_writer(name: str, ending: str) -> None:
    @function(name)
    def write_text(
        env: World, value: Value, stream: Value = None, *, start: Value = 0, end: Value = None
    ) -> Value:
        text = contents(value)
        out(env, stream).write(text[bounds(text, start, end)] + ending)
        return value


_define_writer("WRITE-STRING", "")
_define_writer("WRITE-LINE", "\n")


@function("WRITE-CHAR")
def write_char(env: World, c: Value, stream: Value = None) -> Value:
    out(env, stream).write(letter(c))
    return c


function("TERPRI")(lambda env, stream=None: out(env, stream).write("\n"))
function("FRESH-LINE")(lambda env, stream=None: truth(out(env, stream).fresh_line()))
function("FINISH-OUTPUT FORCE-OUTPUT")(lambda env, stream=None: out(env, stream).flush())
function("MAKE-STRING-OUTPUT-STREAM")(lambda: StringOutputStream())


@function("GET-OUTPUT-STREAM-STRING")
def get_output_stream_string(stream: Value) -> Value:
    return string(expect(stream, StringOutputStream, "a string stream").take())


@function("MAKE-BROADCAST-STREAM")
def make_broadcast_stream(env: World, *streams: Value) -> Value:
    targets = [out(env, stream) for stream in streams]

    def write_to_all(text: str) -> None:
        for target in targets:
            target.write(text)

    return OutputStream(write_to_all, lambda: [*map(OutputStream.flush, targets)])


@function("CLOSE")
def close(env: World, stream: Value, *, abort: Value = None) -> Value:
    if expect(stream, Stream, "a stream") is not env.output:
        stream.close()
    return T


function("OPEN-STREAM-P")(lambda stream: truth(expect(stream, Stream, "a stream").is_open))
