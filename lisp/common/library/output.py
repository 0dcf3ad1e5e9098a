"""Printing."""

from lisp.common.calls import values
from lisp.common.data import T, Value, expect, intern, keyword, string, truth
from lisp.common.errors import unsupported
from lisp.common.library.characters import letter
from lisp.common.library.equality import eql
from lisp.common.library.sequences import bounds
from lisp.common.library.strings import contents
from lisp.common.operators import function
from lisp.common.printer import brief, show
from lisp.common.streams import OutputStream, StringOutputStream
from lisp.common.world import World

# The printer's variables that can be left at one value only.
SETTINGS = {
    intern("*PRINT-BASE*"): 10,
    intern("*PRINT-CASE*"): keyword("UPCASE"),
    intern("*PRINT-CIRCLE*"): None,
    intern("*PRINT-LENGTH*"): None,
    intern("*PRINT-LEVEL*"): None,
    intern("*PRINT-ESCAPE*"): T,
}


def shown(env: World, value: Value, escape: bool = True) -> str:
    for name, usual in SETTINGS.items():
        if (setting := env.globals.get(name.value_id)) is not usual and not eql(setting, usual):
            raise unsupported(f"printing with {name.name} set to {brief(setting)}")
    return show(value, escape)


def out(env: World, stream: Value = None, variable: str = "*STANDARD-OUTPUT*") -> OutputStream:
    """The stream that an argument stands for."""
    if stream is None or stream is T:
        stream = env.value(intern(variable if stream is None else "*TERMINAL-IO*"))
    found: OutputStream = expect(stream, OutputStream, "a stream")
    return found


def _define_printer(name: str, escape: bool, before: str = "", after: str = "") -> None:
    @function(name)
    def print_(env: World, value: Value, stream: Value = None) -> Value:
        out(env, stream).write(before + shown(env, value, escape) + after)
        return values() if name == "PPRINT" else value


_define_printer("PRINC", escape=False)
_define_printer("PRIN1", escape=True)
_define_printer("PRINT", escape=True, before="\n", after=" ")
_define_printer("PPRINT", escape=True, before="\n")
function("PRINC-TO-STRING")(lambda env, value: string(shown(env, value, False)))
function("PRIN1-TO-STRING")(lambda env, value: string(shown(env, value)))


@function("WRITE")
def write(
    env: World, value: Value, *, stream: Value = None, escape: Value = T, pretty: Value = None
) -> Value:
    out(env, stream).write(shown(env, value, escape is not None))
    return value


@function("WRITE-TO-STRING")
def write_to_string(env: World, value: Value, *, escape: Value = T, pretty: Value = None) -> Value:
    return string(shown(env, value, escape is not None))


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
